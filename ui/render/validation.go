package render

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/ui/chart"
	"idss/ui/layout"
)

// The sizes of a validation's plots, in cells.
const (
	minValidationPlotWidth      = 28
	minValidationPlotHeight     = 8
	maxValidationPlotHeight     = 24
	printedValidationPlotHeight = 13
	validationGapWidth          = 3
)

// RenderValidation renders the summary and every panel of validation.
func (c Context) RenderValidation(validation *view.Validation, width int) string {
	width = min(width, MaxContentWidth)
	blocks := []string{layout.JoinLines(c.Title.Render(layout.Wrap(validation.Title, width)), c.RenderValidationSummary(validation, width))}
	for _, panel := range validation.Panels {
		heading := layout.JoinLines(c.Title.Render(panel.Title), c.renderPanelNote(panel, width))
		blocks = append(blocks, layout.JoinLines(heading, c.renderPanelBody(panel, width, printedValidationPlotHeight)))
	}
	return layout.JoinParagraphs(blocks...)
}

// RenderValidationSummary renders the metrics, the setup, the warnings and the assumptions.
func (c Context) RenderValidationSummary(validation *view.Validation, width int) string {
	var metrics, warnings []string
	for _, metric := range validation.Metrics {
		metrics = append(metrics, metric.Label+" "+c.Title.Render(metric.Text))
	}
	var setup []layout.Pair
	for _, field := range validation.Setup {
		setup = append(setup, layout.Pair{Label: c.Muted.Render(field.Label), Text: field.Text})
	}
	for _, warning := range validation.Warnings {
		warnings = append(warnings, layout.HangingIndent(c.Warning.Render("! "), c.Warning.Render(warning.Text), width))
		for _, detail := range warning.Details {
			warnings = append(warnings, c.RenderHint(layout.Sanitize(detail), width))
		}
	}
	return layout.JoinParagraphs(
		layout.Wrap(strings.Join(metrics, c.Muted.Render(" · ")), width),
		layout.JoinLines(layout.AlignPairs(setup, width), layout.JoinLines(warnings...)),
		c.RenderAssumptions(validation.Assumptions, width),
	)
}

// RenderValidationOverview renders the summary, and below it as many plots as fit in width by height
// cells.
func (c Context) RenderValidationOverview(validation *view.Validation, width, height int) string {
	summary := c.RenderValidationSummary(validation, width)
	plotHeight := min(height-lipgloss.Height(summary)-2, maxValidationPlotHeight)
	if plotHeight < minValidationPlotHeight {
		return summary
	}
	const minCellWidth = 36
	columnCount := max(1, min(len(validation.Panels), (width+validationGapWidth)/minCellWidth))
	rowCount := 1
	if columnCount < len(validation.Panels) && plotHeight >= 2*minValidationPlotHeight+2 {
		rowCount = 2
		columnCount = min(columnCount, 2)
		plotHeight = (height-lipgloss.Height(summary))/2 - 2
	}
	blocks := []string{summary}
	for panels := range slices.Chunk(validation.Panels, columnCount) {
		blocks = append(blocks, c.renderPlotRow(panels, (width+validationGapWidth)/columnCount, plotHeight))
	}
	return layout.JoinParagraphs(blocks[:1+rowCount]...)
}

// renderPlotRow renders the titled plots of panels side by side, each in cellWidth columns with its gap.
func (c Context) renderPlotRow(panels []view.ValidationPanel, cellWidth, plotHeight int) (row string) {
	for index, panel := range panels {
		plot := c.Title.Render(panel.Title) + "\n" + c.renderPanelPlot(panel, cellWidth-validationGapWidth, plotHeight)
		row = layout.JoinColumns(row, index*cellWidth, plot)
	}
	return row
}

// RenderValidationPanel renders the note, the table and the plot of panel. It exceeds height only if
// they need more.
func (c Context) RenderValidationPanel(panel view.ValidationPanel, width, height int) string {
	note := c.renderPanelNote(panel, width)
	plotHeight := max(minValidationPlotHeight, min(height-lipgloss.Height(note)-1, maxValidationPlotHeight))
	return layout.JoinParagraphs(note, c.renderPanelBody(panel, width, plotHeight))
}

func (c Context) renderPanelNote(panel view.ValidationPanel, width int) string {
	return layout.HangingIndent("", c.Muted.Render(panel.Note), width)
}

// renderPanelBody renders the plot of panel beside its table, or below it if width is too small.
func (c Context) renderPanelBody(panel view.ValidationPanel, width, plotHeight int) string {
	const maxLinesPerRow = 4
	table := chart.Table(c.Theme, panel.Table.Columns, panel.Table.Rows, width, maxLinesPerRow*(len(panel.Table.Rows)+2))
	tableWidth := lipgloss.Width(table) + validationGapWidth
	if table == "" || width-tableWidth < minValidationPlotWidth {
		return layout.JoinParagraphs(table, c.renderPanelPlot(panel, width, plotHeight))
	}
	return layout.JoinColumns(table, tableWidth, c.renderPanelPlot(panel, width-tableWidth, plotHeight))
}

func (c Context) renderPanelPlot(panel view.ValidationPanel, width, height int) string {
	const maxAspectRatio = 5 // in cells, which are about twice as high as wide
	return chart.Plot(c.Theme, panel.Plot.Series, panel.Plot.X, panel.Plot.Y, min(width, maxAspectRatio*height), height)
}
