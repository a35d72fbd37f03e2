package tui

import (
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/view"
	"idss/ui/layout"
)

// minWidthWithOutline is the width of the narrowest screen that has the outline of the case.
const minWidthWithOutline = 130

// hasOutline reports whether a screen of width shows the outline. A table takes its place.
func (s *interview) hasOutline(width int) bool {
	return width >= minWidthWithOutline && !s.hasLargeControl() && len(s.getOutline()) > 1
}

// getOutline returns the summaries of the base's forms, which it builds once for each question.
func (s *interview) getOutline() []view.FormSummary {
	if s.outline == nil {
		s.outline = present.BuildOutline(s.Printer, s.sess, s.navigator.ListForms(), s.navigator.SelectForm(s.question.Path))
	}
	return s.outline
}

// renderOutline draws every form with its answers, scrolled so that the current one is visible.
func (s *interview) renderOutline(width, height int) string {
	var blocks []string
	currentTop := 0
	for _, summary := range s.getOutline() {
		if summary.IsCurrent {
			currentTop = countRowsWithGap(layout.JoinParagraphs(blocks...))
		}
		blocks = append(blocks, s.renderFormSummary(summary, width))
	}
	lines := strings.Split(layout.JoinParagraphs(blocks...), "\n")
	first := max(0, min(currentTop-height*2/3, len(lines)-height))
	return layout.ClipHeight(strings.Join(lines[first:], "\n"), width, height)
}

// renderFormSummary draws the title of summary, and its fields unless it is the current form.
func (s *interview) renderFormSummary(summary view.FormSummary, width int) string {
	marker, style := "  ", lipgloss.NewStyle().Bold(true)
	switch {
	case summary.IsCurrent:
		return layout.HangingIndent(s.Key.Render("▌ "), s.Focus.Render(summary.Title), width)
	case summary.IsDone:
		marker = s.Good.Render("✓ ")
	}
	openForm := func() { s.moveFocus(func() { s.navigator.MoveToForm(summary.Index) }) }
	rows := []string{s.markClickable(layout.HangingIndent(marker, style.Render(summary.Title), width), openForm)}
	for _, answer := range summary.Answers {
		answer.Label = s.Muted.Render(answer.Label)
		row := layout.JoinColumns("", 2, renderAnswerRow(s.renderContext, answer, width-2))
		rows = append(rows, s.markClickable(row, func() { s.moveToField(answer.Path) }))
	}
	if summary.OmittedCount > 0 {
		rows = append(rows, s.Muted.Render("  … +"+s.FormatInt(summary.OmittedCount)))
	}
	return layout.JoinLines(rows...)
}
