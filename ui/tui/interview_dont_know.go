package tui

import (
	"strings"

	"idss/consult/present"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// answerDontKnow answers "don't know", after a confirmation if that would discard an answer.
func (s *interview) answerDontKnow() {
	if !s.hasAnswer() {
		s.submitAnswer(value.DontKnow)
		return
	}
	title := func() string { return s.Sprintf(catalog.DontKnowConfirm) }
	body := func(width int) string {
		return layout.HangingIndent("  ", present.BuildQuestion(s.Printer, s.sess, s.question.Path).Text, width)
	}
	s.push(&dontKnowConfirmation{newPage(s.app, title, body), s})
}

// hasAnswer reports whether the question has an answer other than "don't know", a record,
// or text that is typed and not yet submitted.
func (s *interview) hasAnswer() bool {
	control, isTyped := s.control.(*textControl)
	if isTyped && control.editor.isModified() && strings.TrimSpace(control.editor.field.text()) != "" {
		return true
	}
	return !s.question.Answer.IsZero() && s.question.Answer != value.DontKnow || s.question.RecordCount > 0
}

// A dontKnowConfirmation asks whether "don't know" is to replace an answer. It has no
// binding for tab, so that a repeated key can't confirm it.
type dontKnowConfirmation struct {
	*page
	interview *interview
}

func (c *dontKnowConfirmation) keys() []binding {
	return append([]binding{
		bindKey("y", catalog.DontKnow, c.replaceAnswer),
		bindKeys("n esc", "n", catalog.KeyKeepAnswer, func(string) { c.interview.pop() }),
	}, c.interview.bindLetterKeys()...)
}

func (c *dontKnowConfirmation) replaceAnswer() {
	c.interview.pop()
	c.interview.submitAnswer(value.DontKnow)
}
