package tui

import (
	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// The narrowest screens that have a side pane, beside a form and beside a table or a file.
const minWidthWithPane, minWidthWithTableAndPane = 76, 118

// The number of rows that the other parts of the screen must leave to a control and to the form.
const minControlHeight, minFormHeight = 4, 4

func (s *interview) view(width, height int) renderedView {
	height -= headerHeight
	var body renderedView
	if s.hasOutline(width) {
		outlineWidth := min(width/4, 44)
		body = s.renderFormAndProgress(width-outlineWidth-dividerWidth, height, false).offsetCursor(outlineWidth+dividerWidth, 0)
		body.text = s.renderDivided(s.renderOutline(outlineWidth, height), outlineWidth, body.text, width, height)
	} else {
		body = s.renderFormAndProgress(width, height, true)
	}
	title := present.FormatInterviewTitle(s.Printer, s.sess)
	breadcrumbs := renderBreadcrumbs(s.renderContext, s.progress.Groups, width-lipgloss.Width(title)-2)
	return s.renderHeader(title, breadcrumbs, renderProgressBar(s.renderContext, s.progress.Progress, width), body, width)
}

// renderFormAndProgress draws the form, and the side pane if width has room for it.
func (s *interview) renderFormAndProgress(width, height int, showsAnswers bool) renderedView {
	if width < minWidthWithPane || s.hasLargeControl() && width < minWidthWithTableAndPane {
		return s.renderBody(width, height)
	}
	sideWidth := min(width*7/20, 56)
	mainWidth := width - sideWidth - dividerWidth
	body := s.renderBody(mainWidth, height)
	body.text = s.renderDivided(body.text, mainWidth, s.progress.view(s.renderContext, sideWidth, height, showsAnswers), width, height)
	return body
}

// hasLargeControl reports whether the control shows a table, a file or a board.
func (s *interview) hasLargeControl() bool {
	switch s.control.(type) {
	case *textControl, *choiceControl, *certaintyControl, *actionMenu:
		return false
	}
	return true
}

// renderBody stacks the announcements, the form and the focused field's question. The question
// takes the rows that it needs, and the form scrolls in the rest.
func (s *interview) renderBody(width, height int) renderedView {
	notices := s.renderNotices(width, height-minFormHeight-minControlHeight-3)
	freeHeight := height - countRowsWithGap(notices)
	formHeight := min(len(s.form.Fields)+1, max(minFormHeight, freeHeight/3), max(2, freeHeight-minControlHeight-2))
	if s.hasLargeControl() && freeHeight < 24 {
		formHeight = min(formHeight, minFormHeight)
	}
	question := s.renderQuestion(width, freeHeight-formHeight-1)
	form := s.form.view(width, max(formHeight, freeHeight-countRowsWithGap(question.text)))
	body := form.offsetCursor(0, countRowsWithGap(notices))
	if question.cursor != nil {
		body = question.offsetCursor(0, countRowsWithGap(notices)+countRowsWithGap(form.text))
	}
	body.text = layout.Fit(layout.JoinParagraphs(notices, form.text, question.text), width, height)
	return body
}

// countRowsWithGap returns the number of rows that block takes as a paragraph.
func countRowsWithGap(block string) int {
	if block == "" {
		return 0
	}
	return lipgloss.Height(block) + 1
}

// renderNotices draws what the last answer skipped, after the announcements if those fit too.
func (s *interview) renderNotices(width, height int) string {
	var warnings []string
	for _, sentence := range s.jumpSentences {
		warnings = append(warnings, layout.HangingIndent(s.Warning.Bold(true).Render("! "), s.Warning.Bold(true).Render(sentence), width))
	}
	skipped := layout.JoinLines(warnings...)
	if all := layout.JoinLines(renderAnnouncements(s.renderContext, s.progress.Progress, width), skipped); lipgloss.Height(all) <= height {
		return all
	}
	return layout.ClipHeight(skipped, width, height)
}

// renderQuestion lays out the question and its control first, and the notes in the remaining rows.
func (s *interview) renderQuestion(width, height int) renderedView {
	heading := layout.HangingIndent("  ", s.Title.Render(s.question.Text), width)
	heading = layout.ClipHeight(heading, width, max(1, height/2-1))
	rejection := s.renderAnswerError(width)
	notes := layout.JoinLines(layout.HangingIndent(s.Key.Render("? "), s.whyText, width), s.RenderHint(s.formatKeyHint(), width), s.RenderHint(s.question.Help, width))
	if height <= 2 && rejection != "" {
		return renderedView{text: layout.ClipHeight(rejection, width, max(1, height))}
	}
	controlTop := lipgloss.Height(heading)
	freeHeight := height - controlTop
	body := s.control.view(width, max(1, freeHeight*2/3, freeHeight-countRowsWithGap(layout.JoinLines(rejection, notes)))).offsetCursor(0, controlTop)
	if _, isTyping := s.control.(*textControl); isTyping {
		body.text = layout.JoinLines(heading, body.text, rejection, notes)
	} else {
		body.text = layout.JoinParagraphs(layout.JoinLines(heading, body.text), layout.JoinLines(rejection, notes))
	}
	body.text = layout.ClipHeight(body.text, width, max(1, height))
	return body
}

// formatKeyHint returns a sentence about a key that only this question has, or "".
func (s *interview) formatKeyHint() string {
	control, isTyping := s.control.(*textControl)
	switch {
	case s.question.CanDerive && s.form.getContent(s.form.FocusIndex).IsDerived:
		return s.Sprintf(catalog.FormReplaceHint)
	case s.question.CanDerive:
		return s.Sprintf(catalog.FormDeriveHint)
	case isTyping && control.editor.isEmpty() && s.question.Answer.IsZero() && s.canLeaveEmpty():
		return s.Sprintf(catalog.FormSkipHint)
	}
	return ""
}
