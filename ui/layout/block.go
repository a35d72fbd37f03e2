package layout

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
)

// A Pair is one row for AlignPairs.
type Pair struct{ Label, Text string }

// JoinLines joins the non-empty blocks with line breaks.
func JoinLines(blocks ...string) string { return JoinNonEmpty(blocks, "\n") }

// JoinParagraphs joins the non-empty blocks with blank lines.
func JoinParagraphs(blocks ...string) string { return JoinNonEmpty(blocks, "\n\n") }

// Justify aligns left and right to the ends of a line of width cells. If both do not fit, right keeps up
// to two thirds of it.
func Justify(left, right string, width int) string {
	right = Truncate(right, max(width*2/3, width-lipgloss.Width(left)-2))
	return Pad(left, width-lipgloss.Width(right)-1) + " " + right
}

// JustifyWrapped is like Justify, but wraps instead of truncating.
func JustifyWrapped(left, right string, width int) string {
	lines := strings.Split(Wrap(left, width), "\n")
	if last := &lines[len(lines)-1]; lipgloss.Width(*last)+2+lipgloss.Width(right) <= width {
		*last = Justify(*last, right, width)
		return JoinLines(lines...)
	}
	for line := range strings.SplitSeq(Wrap(right, width), "\n") {
		lines = append(lines, PadLeft(line, width))
	}
	return JoinLines(lines...)
}

// ClipHeight returns the first height lines of block, ending in an ellipsis if any were dropped.
func ClipHeight(block string, width, height int) string {
	lines := strings.Split(block, "\n")
	if height <= 0 {
		return ""
	}
	if len(lines) > height {
		lines[height-1] = Truncate(lines[height-1], width-1) + "…"
	}
	return strings.Join(lines[:min(height, len(lines))], "\n")
}

// AlignPairs lays out rows in two columns, wrapping both.
func AlignPairs(rows []Pair, width int) string {
	labelWidth := 1
	for _, row := range rows {
		labelWidth = max(labelWidth, min(lipgloss.Width(row.Label), width/2))
	}
	var lines []string
	for _, row := range rows {
		label := HangingIndent("  ", row.Label, labelWidth+2)
		for line := range strings.SplitSeq(JoinColumns(label, labelWidth+4, Wrap(row.Text, max(2, width-labelWidth-4))), "\n") {
			lines = append(lines, strings.TrimRight(line, " "))
		}
	}
	return strings.Join(lines, "\n")
}

// JoinColumns puts right beside left, which is padded or truncated to width cells.
func JoinColumns(left string, width int, right string) string {
	return lipgloss.JoinHorizontal(lipgloss.Top, Fit(left, width, lipgloss.Height(left)), right)
}

// HangingIndent wraps text after prefix, and indents the later lines to match. It returns "" for an empty
// text.
func HangingIndent(prefix, text string, width int) string {
	if lipgloss.Width(text) == 0 {
		return ""
	}
	indent := lipgloss.Width(prefix)
	return prefix + strings.ReplaceAll(Wrap(text, max(2, width-indent)), "\n", "\n"+strings.Repeat(" ", indent))
}

// JoinNonEmpty joins the blocks of nonzero width with separator.
func JoinNonEmpty(blocks []string, separator string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(blocks), isEmpty), separator)
}

// isEmpty reports whether block has zero width. It measures only up to the first line that has any.
func isEmpty(block string) bool {
	for line := range strings.SplitSeq(block, "\n") {
		if lipgloss.Width(line) > 0 {
			return false
		}
	}
	return true
}
