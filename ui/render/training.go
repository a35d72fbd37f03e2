package render

import (
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
	"idss/ui/picture"
)

// RenderTrainedModel renders the method and the quality of model, and then its tables.
func (c Context) RenderTrainedModel(model view.TrainedModel, width int) string {
	const maxTableHeight = 42
	blocks := []string{layout.JoinLines(c.Title.Render(model.Method), layout.Wrap(model.Quality, width))}
	if model.HeldOut != nil {
		blocks = append(blocks, layout.JoinLines(c.Title.Render(c.Sprintf(catalog.HeldOutCases)), c.renderConfusionMatrix(*model.HeldOut, width, maxTableHeight)))
	}
	if model.Parameters != nil {
		blocks = append(blocks, c.RenderContent(view.Figures{*model.Parameters}, width, maxTableHeight))
	}
	return layout.JoinParagraphs(append(blocks, c.RenderContent(model.Trace, width, maxTableHeight))...)
}

// measureConfusionMatrix returns the sizes that suit matrix, whose whole text has height lines. The
// minimum omits none of its first maxRequiredClasses rows and columns.
func measureConfusionMatrix(matrix view.ConfusionMatrix, height int) picture.Size {
	const maxRequiredClasses, maxTextHeight = 6, 4
	classCount := min(len(matrix.Classes), maxRequiredClasses)
	countsWidth := classCount * (1 + len(strconv.Itoa(slices.Max(slices.Concat(matrix.Counts...)))))
	// The class names take up to a third of the width.
	return picture.Size{MinWidth: countsWidth * 3 / 2, MinHeight: min(height, maxTextHeight+classCount), PreferredHeight: height}
}

// renderConfusionMatrix renders matrix with its diagonal marked. To fit width it truncates the class
// names before it drops columns.
func (c Context) renderConfusionMatrix(matrix view.ConfusionMatrix, width, height int) string {
	classes := matrix.Classes[:min(len(matrix.Classes), height)]
	classCount, labelWidth, digitCount := len(classes), 0, 0
	for i, class := range classes {
		labelWidth = max(labelWidth, lipgloss.Width(class))
		digitCount = max(digitCount, len(strconv.Itoa(slices.Max(matrix.Counts[i]))))
	}
	cellWidth := max(digitCount+1, min(labelWidth, (width-min(labelWidth, width/3))/classCount-1))
	labelWidth = min(labelWidth, max(width/3, width-classCount*(cellWidth+1)))
	// The gap may be empty, because each cell has room for a check mark.
	gap := strings.Repeat(" ", max(0, min(1, (width-labelWidth)/classCount-cellWidth)))
	heading, rows := strings.Repeat(" ", labelWidth), make([]string, classCount)
	for i, class := range classes {
		heading += gap + layout.PadLeft(class, cellWidth)
		rows[i] = layout.Pad(class, labelWidth)
		for j, count := range matrix.Counts[i][:classCount] {
			rows[i] += gap + layout.PadLeft(c.renderPredictionCount(count, i == j), cellWidth)
		}
		rows[i] = layout.Truncate(rows[i], width)
	}
	legend := c.Muted.Render(layout.Truncate(c.Sprintf(catalog.ConfusionAxes), width))
	return layout.ClipHeight(layout.JoinLines(legend, layout.Truncate(heading, width), layout.JoinLines(rows...)), width, height)
}

func (c Context) renderPredictionCount(count int, isCorrect bool) string {
	switch {
	case count == 0:
		return c.Rule.Render("·")
	case isCorrect:
		return c.Good.Render("✓" + strconv.Itoa(count))
	}
	return c.Bad.Render(strconv.Itoa(count))
}

func (c Context) renderWeightUpdate(update view.WeightUpdate, width int) string {
	note := layout.Wrap(update.Note, width)
	if update.Heading == "" {
		blocks := []string{note}
		for _, table := range update.Weights {
			blocks = append(blocks, c.RenderWholeTable(table, width))
		}
		return layout.JoinParagraphs(blocks...)
	}
	tables := joinResponsive(c.RenderWholeTable(update.Units, width), c.RenderWholeTable(update.Changes, width), 4, width)
	return layout.JoinLines(c.Title.Render(layout.Truncate(layout.Sanitize(update.Heading), width)), note, tables)
}
