package render

import (
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/chart"
	"idss/ui/layout"
)

// The heights of a histogram, including its axis.
const minHistogramHeight, printedHistogramHeight, maxHistogramHeight = 4, 7, 16

// maxPrintedRows limits the conclusions and the tornado bars that RenderRisk prints.
const maxPrintedRows = 20

// RenderRisk renders every goal of risk, the tornado chart of its main goal, and its inputs.
func (c Context) RenderRisk(risk *view.Risk, width int) string {
	width = min(width, MaxContentWidth)
	blocks := []string{c.RenderRiskStatus(risk, width)}
	for _, goal := range risk.Goals {
		heading := c.Title.Render(goal.Label)
		if len(goal.Conclusions) == 0 {
			heading += "  " + goal.SummaryText
		}
		height := max(printedHistogramHeight, min(len(goal.Conclusions), maxPrintedRows)+1)
		blocks = append(blocks, layout.JoinLines(layout.Wrap(heading, width), c.renderFailures(goal, width), c.renderSpread(goal, width, height)))
	}
	if risk.MainGoal >= 0 {
		blocks = append(blocks, c.renderTornado(risk.Goals[risk.MainGoal].Tornado, width, maxPrintedRows))
	}
	var inputs []layout.Pair
	for _, input := range risk.Inputs {
		inputs = append(inputs, layout.Pair{Label: input.Label, Text: input.Text})
	}
	blocks = append(blocks, layout.JoinLines(c.Title.Render(c.Sprintf(catalog.RiskInputs)), layout.AlignPairs(inputs, width)))
	return layout.JoinParagraphs(append(blocks, c.RenderAssumptions(risk.Assumptions, width))...)
}

// RenderRiskStatus renders the number of trials, with a progress bar until risk is complete.
func (c Context) RenderRiskStatus(risk *view.Risk, width int) string {
	const barWidth = 20
	status := c.Muted.Render(risk.Status)
	if risk.AssumptionTags != "" {
		status += c.Muted.Render(" · ") + c.Warning.Render(risk.AssumptionTags)
	}
	if risk.IsComplete {
		return layout.Truncate(status, width)
	}
	filledWidth := int(risk.Progress * barWidth)
	return layout.Justify(status, c.Accent.Render(strings.Repeat("━", filledWidth))+c.Rule.Render(strings.Repeat("─", barWidth-filledWidth)), width)
}

// RenderRiskGoal renders the failures, the spread and the tornado chart of goal in width by height
// cells. The charts are side by side if there is room.
func (c Context) RenderRiskGoal(goal view.RiskGoal, width, height int) string {
	const minTwoColumnWidth, gapWidth = 130, 4
	failures := layout.ClipHeight(c.renderFailures(goal, width), width, max(1, height/3))
	if failures != "" {
		height -= lipgloss.Height(failures)
	}
	if width >= minTwoColumnWidth {
		columnWidth := (width - gapWidth) / 2
		spread := c.renderSpread(goal, columnWidth, height)
		return layout.JoinLines(failures, layout.JoinColumns(spread, columnWidth+gapWidth, c.renderTornado(goal.Tornado, columnWidth, height)))
	}
	width = min(width, MaxContentWidth)
	tornado := c.renderTornado(goal.Tornado, width, height/2)
	if tornado != "" {
		height -= lipgloss.Height(tornado) + 1
	}
	return layout.JoinParagraphs(layout.JoinLines(failures, c.renderSpread(goal, width, height)), tornado)
}

func (c Context) renderFailures(goal view.RiskGoal, width int) string {
	var blocks []string
	for _, failure := range goal.Failures {
		blocks = append(blocks, layout.HangingIndent(c.Warning.Render("! "), c.Warning.Render(failure), width))
	}
	return layout.JoinLines(blocks...)
}

// renderSpread renders the histogram of a number, or the probabilities of conclusions.
func (c Context) renderSpread(goal view.RiskGoal, width, height int) string {
	if goal.Histogram == nil {
		return c.renderProbabilities(goal.Conclusions, width, height)
	}
	statistics := c.Muted.Render(layout.Wrap(strings.Join(goal.Statistics, " · "), width))
	histogramHeight := min(height-lipgloss.Height(statistics), maxHistogramHeight)
	if histogramHeight < minHistogramHeight {
		return layout.ClipHeight(statistics, width, height)
	}
	return layout.JoinLines(chart.Histogram(c.Theme, *goal.Histogram, width, histogramHeight), statistics)
}

func (c Context) renderProbabilities(probabilities []view.Probability, width, height int) string {
	if len(probabilities) == 0 || height < 2 {
		return ""
	}
	var bars []chart.Bar
	for _, probability := range probabilities {
		bars = append(bars, chart.Bar{Label: probability.Label, Text: probability.Text, Value: probability.Fraction, Max: 1})
	}
	return layout.JoinLines(chart.Bars(c.Theme, bars, width, height-1), c.Muted.Render(layout.Truncate(c.Sprintf(catalog.RiskProbabilityHint), width)))
}

func (c Context) renderTornado(tornado *view.Tornado, width, height int) string {
	if tornado == nil {
		return ""
	}
	if tornado.Note != "" {
		height--
	}
	drawing := chart.Tornado(c.Theme, *tornado, width, height-1)
	if drawing == "" {
		return ""
	}
	title := layout.Justify(c.Title.Render(tornado.Title), c.Muted.Render(c.Sprintf(catalog.RiskSwing)), width)
	return layout.JoinLines(title, drawing, c.Muted.Render(layout.Truncate(tornado.Note, width)))
}
