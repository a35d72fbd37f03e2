package picture

import (
	"strconv"
	"strings"

	"idss/consult/view"
	"idss/ui/canvas"
	"idss/ui/layout"
)

// MinTextHeight is the least number of lines to which a pane's text is clipped.
const MinTextHeight = 3

// maxRowLabelWidth limits the labels at the left of a picture, in cells.
const maxRowLabelWidth = 18

type linesPicture struct {
	Context
	lines view.Lines
}

func (p linesPicture) Measure(width int) (size Size) {
	for _, line := range p.lines {
		size.PreferredWidth = max(size.PreferredWidth, canvas.MeasureFragments(line))
		size.PreferredHeight += 1 + strings.Count(p.renderLine(line, width), "\n")
	}
	size.MinHeight = min(size.PreferredHeight, MinTextHeight)
	return size
}

func (p linesPicture) Draw(width, height int) string {
	// One line more than fits makes ClipHeight mark the omission.
	blocks := make([]string, min(len(p.lines), height+1))
	for i := range blocks {
		blocks[i] = p.renderLine(p.lines[i], width)
	}
	return layout.ClipHeight(strings.Join(blocks, "\n"), width, height)
}

// renderLine renders line, wrapped with a hanging indent if it exceeds width.
func (p linesPicture) renderLine(line view.Line, width int) string {
	const indent = "  "
	c := canvas.New(canvas.MeasureFragments(line), 1)
	c.DrawFragments(0, 0, line)
	text := c.Render(p.Theme)
	if c.Width <= width {
		return text
	}
	return strings.TrimPrefix(layout.HangingIndent(indent, text, width), indent)
}

// measureLabels returns the width of the widest of labels, up to maxRowLabelWidth.
func measureLabels(labels []string) (width int) {
	for _, label := range labels {
		width = max(width, canvas.MeasureText(label))
	}
	return min(width, maxRowLabelWidth)
}

func truncateLabel(label string, width int) string {
	return layout.Truncate(layout.Sanitize(label), max(0, width))
}

// formatFraction formats x, from 0 to 1, in three cells.
func formatFraction(x float64) string {
	if x >= 0.995 {
		return "1.0"
	}
	return strconv.FormatFloat(x, 'f', 2, 64)[1:]
}
