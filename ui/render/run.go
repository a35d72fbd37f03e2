package render

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/figure"
	"idss/ui/chart"
	"idss/ui/layout"
	"idss/ui/picture"
)

// newPicture returns the picture of content. A table in it has at most maxRows rows.
func (c Context) newPicture(content view.Content, maxRows int) picture.Picture {
	if drawn := picture.New(picture.Context(c), content); drawn != nil {
		return drawn
	}
	return textPicture{c, content, maxRows}
}

// A textPicture is the picture.Picture of a content that RenderContent renders.
type textPicture struct {
	Context
	content view.Content
	maxRows int
}

func (p textPicture) Measure(width int) picture.Size {
	if figures, _ := p.content.(view.Figures); slices.ContainsFunc(figures, chart.IsElastic) {
		return picture.Size{MinHeight: 5, PreferredHeight: 9, IsElastic: true}
	}
	height := 1 + strings.Count(p.RenderContent(p.content, width, p.maxRows), "\n")
	if matrix, isMatrix := p.content.(view.ConfusionMatrix); isMatrix {
		return measureConfusionMatrix(matrix, height)
	}
	return picture.Size{MinHeight: min(height, picture.MinTextHeight+1), PreferredHeight: height}
}

func (p textPicture) Draw(width, height int) string {
	return layout.ClipHeight(p.RenderContent(p.content, width, height), width, height)
}

// RenderContent renders content, or returns "" if it is nil. Only the kinds of content that a pane
// has adapt to height; the result may be taller.
func (c Context) RenderContent(content view.Content, width, height int) string {
	switch content := content.(type) {
	case view.Paragraph:
		if content.IsIndented {
			return layout.HangingIndent("  ", content.Text, width)
		}
		return layout.Wrap(content.Text, width)
	case view.Fields:
		return c.renderFields(content, width)
	case view.Figures:
		blocks := make([]string, len(content))
		for i, shape := range content {
			blocks[i] = chart.Draw(c.Theme, shape, width, height, height)
		}
		return layout.JoinParagraphs(blocks...)
	case view.Frontier:
		return c.renderFrontier(content, width, height)
	case view.Route:
		return c.RenderRoute(content, width)
	case view.ConfusionMatrix:
		caption := c.Muted.Render(layout.Wrap(content.Caption, width))
		return layout.JoinLines(caption, c.renderConfusionMatrix(content, width, max(1, height-lipgloss.Height(caption))))
	case view.WeightUpdate:
		return c.renderWeightUpdate(content, width)
	}
	return ""
}

func (c Context) renderFields(fields view.Fields, width int) string {
	pairs := make([]layout.Pair, len(fields))
	for i, field := range fields {
		pairs[i] = layout.Pair{Label: field.Label, Text: field.Text}
		if field.IsEmphasized {
			pairs[i].Text = c.Accent.Render(field.Text)
		}
	}
	return layout.AlignPairs(pairs, width)
}

// RenderWholeTable renders every row of table.
func (c Context) RenderWholeTable(table figure.Table, width int) string {
	const headingHeight = 2
	return chart.Table(c.Theme, table.Columns, table.Rows, width, len(table.Rows)+headingHeight)
}
