package tui

import (
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/ui/layout"
)

// The widths of the parts of a row, in cells.
const (
	gutterWidth    = 2
	labelGap       = 2
	minAnswerWidth = 20
	maxBarWidth    = 24
	// barOffset is the width that is left for a number before its bar.
	barOffset = 8
)

// renderRow draws the field at index. Its label and its note wrap rather than being cut.
func (f *formPane) renderRow(index, width int) renderedView {
	s, field, content := f.interview, f.Fields[index], f.getContent(index)
	labelWidth := max(4, min(f.maxLabelWidth, max(width/3, min(width*3/5, width-gutterWidth-labelGap-minAnswerWidth))))
	answerLeft := gutterWidth + labelWidth + labelGap
	marker, style := f.getRowStyle(index)
	indent := ""
	if field.Depth > 0 {
		indent = strings.Repeat("  ", field.Depth-1) + "· "
	}
	var labelLines []string
	for line := range strings.SplitSeq(layout.ClipHeight(layout.HangingIndent(indent, formatFieldLabel(field), labelWidth), labelWidth, 3), "\n") {
		labelLines = append(labelLines, marker+style.Render(" "+layout.Pad(line, labelWidth)+" "))
		marker = " "
	}
	answer := renderedView{text: f.renderContent(content, width-answerLeft)}
	if control, isTyping := s.control.(*textControl); isTyping && index == f.FocusIndex {
		answer = control.editor.renderField(formatPlaceholder(content), width-answerLeft)
	} else if index == f.FocusIndex {
		answer.text = layout.JoinColumns(s.Key.Render("›"), 2, f.renderContent(content, width-answerLeft-2))
	}
	row := layout.JoinColumns(strings.Join(labelLines, "\n"), answerLeft, answer.text)
	handler := mouseHandler{onClick: func(*app) { s.moveToField(field.Path) }, onWheel: f.scrollByWheel}
	answer.text = s.mouse.mark(layout.Fit(row, width, lipgloss.Height(row)), handler)
	return answer.offsetCursor(answerLeft, 0)
}

// getRowStyle returns the symbol in the gutter of the field at index, and the style of its label.
func (f *formPane) getRowStyle(index int) (marker string, style lipgloss.Style) {
	s, content := f.interview, f.getContent(index)
	switch {
	case index == f.FocusIndex && s.answerErr != nil:
		return s.Bad.Render("✗"), s.Selected
	case index == f.FocusIndex:
		return s.Key.Render("▌"), s.Selected
	case slices.Contains(s.jump.SkippedPaths, f.Fields[index].Path):
		return s.Warning.Render("!"), s.Warning
	case content.IsDerived:
		return s.Muted.Render("="), style
	case content.NeedsAttention:
		return s.Warning.Render("?"), style
	case content.Text != "" && !content.IsNeeded:
		return s.Good.Render("✓"), style
	case content.IsDimmed:
		return " ", s.Dimmed
	}
	return " ", style
}

// formatPlaceholder returns what a focused text field shows while it is empty.
func formatPlaceholder(content view.FieldContent) string {
	if content.IsDerived || content.NeedsAttention && !content.IsNeeded {
		return layout.JoinNonEmpty([]string{content.Text, content.Note}, " · ")
	}
	return content.Note
}

// renderContent draws a field's answer with its bar and its note, or else the note alone.
func (f *formPane) renderContent(content view.FieldContent, width int) string {
	s := f.interview
	if content.Text == "" {
		return layout.ClipHeight(layout.Wrap(s.Dimmed.Render(content.Note), max(2, width)), width, 3)
	}
	text := renderAnswer(s.renderContext, view.Answer{Text: content.Text, NeedsAttention: content.NeedsAttention})
	note := ""
	if content.Note != "" {
		note = " " + s.Dimmed.Render(content.Note)
	}
	textWidth := max(barOffset/2, lipgloss.Width(text)+1)
	barWidth := min(maxBarWidth, width-max(barOffset, textWidth), width-textWidth-lipgloss.Width(note))
	if content.HasBar && barWidth >= 6 {
		return layout.Pad(text, textWidth) + s.renderRangeBar(0, content.Fraction, barWidth) + note
	}
	return layout.ClipHeight(layout.Wrap(layout.Truncate(text, 3*width)+note, max(2, width)), width, 2)
}

// renderRangeBar draws a track of width cells, filled between the fractions from and to.
func (rc renderContext) renderRangeBar(from, to float64, width int) string {
	first, end := int(math.Round(from*float64(width))), int(math.Round(to*float64(width)))
	if first == end && to > 0 { // a narrow range still takes a cell
		first = max(0, end-1)
		end = first + 1
	}
	return rc.renderRule(first) + rc.Accent.Render(strings.Repeat("━", end-first)) + rc.renderRule(width-end)
}
