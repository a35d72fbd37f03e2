package tui

import (
	"slices"

	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
)

// A fieldControl is a control that the vertical arrows and the page keys can leave.
type fieldControl interface {
	// isAtEdge reports whether the control's own cursor can't move up, if step is -1, or down, if it is 1.
	isAtEdge(step int) bool
}

// A typingControl is a control with a text field.
type typingControl interface{ hasTypedText() bool }

// A draftControl is a control whose input is kept when the focus leaves it.
type draftControl interface {
	// getDraft returns the answer that the input gives, which is zero if the input was erased.
	// isModified is false if the user has not changed it.
	getDraft() (answer value.Value, isModified bool, err error)
}

var (
	_ draftControl = (*textControl)(nil)
	_ draftControl = (*choiceControl)(nil)
	_ draftControl = (*certaintyControl)(nil)
)

func (m *menu) isAtEdge(step int) bool { return m.cursor+step < 0 || m.cursor+step >= m.rowCount }

func (c *textControl) isAtEdge(int) bool           { return true }
func (c *choiceControl) isAtEdge(step int) bool    { return c.menu.isAtEdge(step) }
func (c *certaintyControl) isAtEdge(step int) bool { return c.menu.isAtEdge(step) }
func (m *actionMenu) isAtEdge(step int) bool       { return m.menu.isAtEdge(step) }

func (c *textControl) hasTypedText() bool   { return c.editor.field.text() != "" }
func (c *choiceControl) hasTypedText() bool { return c.filter.text() != "" }
func (p *filePicker) hasTypedText() bool    { return p.field.text() != "" }

func (c *textControl) getDraft() (answer value.Value, isModified bool, err error) {
	if !c.editor.isModified() || c.editor.isEmpty() {
		return value.Value{}, c.editor.isModified() && c.editor.prefillText != "", nil
	}
	answer, validationErr := c.editor.parseAnswer()
	if validationErr != nil {
		return value.Value{}, true, validationErr
	}
	return answer, true, nil
}

func (c *choiceControl) getDraft() (answer value.Value, isModified bool, err error) {
	return value.NewRawList(slices.Clone(c.checked)), c.isToggled, nil
}

func (c *certaintyControl) getDraft() (answer value.Value, isModified bool, err error) {
	return c.buildAnswer(), c.isAdjusted && c.certainties != nil, nil
}

// bindEdgeMotions returns the bindings that leave the control past either of its ends.
func (s *interview) bindEdgeMotions() (bindings []binding) {
	control, ok := s.control.(fieldControl)
	if !ok {
		return nil
	}
	byField, byForm := bindSteps("down", "up", "↑↓", catalog.KeyField, s.moveByField), bindSteps("pgdown", "pgup", "pgup pgdown", catalog.KeyScene, s.moveByForm)
	for _, b := range []binding{byField, byForm} {
		forwardKey, backwardKey := b.keys[0], b.keys[1]
		b.keys = nil
		if control.isAtEdge(1) {
			b.keys = append(b.keys, forwardKey)
		}
		if control.isAtEdge(-1) {
			b.keys = append(b.keys, backwardKey)
		}
		if b.keys != nil {
			bindings = append(bindings, b.hideFromHelpLine())
		}
	}
	return bindings
}

// bindFormMotions returns the bindings that leave any control.
func (s *interview) bindFormMotions() []binding {
	if _, isTyping := s.control.(*textControl); isTyping {
		return []binding{bindSteps("down ctrl+n", "up shift+tab", "↑↓", catalog.KeyField, s.moveByField).withWheel(s.form.scrollByWheel)}
	}
	return []binding{bindSteps("ctrl+n", "shift+tab", "shift+tab ctrl+n", catalog.KeyField, s.moveByField).hideFromHelpLine()}
}

func (s *interview) moveByField(step int) { s.moveFocus(func() { s.navigator.MoveByField(step) }) }

func (s *interview) moveByForm(step int) { s.moveFocus(func() { s.navigator.MoveByForm(step) }) }

func (s *interview) moveToField(path string) { s.moveFocus(func() { s.navigator.MoveToField(path) }) }

// moveFocus keeps the input of the focused field, and then calls move. If the input is rejected,
// the focus stays.
func (s *interview) moveFocus(move func()) {
	s.form.isScrolled = false
	if !s.leaveTable() {
		return
	}
	hasDraft := s.hasDraft()
	if hasDraft {
		s.keepDraft()
		if s.answerErr != nil {
			return
		}
	}
	move()
	if hasDraft || s.dialogue.CurrentPath() != s.question.Path {
		s.jump = session.Jump{}
		s.askCurrent()
	}
}

// leaveTable prepares a table of records, if that is the control, to lose the focus. It reports
// false if the text of the open cell is rejected, in which case the focus must stay.
func (s *interview) leaveTable() bool {
	table, isTable := s.control.(*recordsControl)
	if !isTable {
		return true
	}
	if !table.commitOpenCell() {
		return false
	}
	table.discardNewRow()
	return true
}

// discardNewRow undoes the addition of a row that is still empty, if the control is a table.
func (s *interview) discardNewRow() {
	if table, isTable := s.control.(*recordsControl); isTable {
		table.discardNewRow()
	}
}

// hasDraft reports whether the control has input that is not yet an answer.
func (s *interview) hasDraft() bool {
	control, ok := s.control.(draftControl)
	if !ok {
		return false
	}
	_, isModified, _ := control.getDraft()
	return isModified
}

// keepDraft stores the input of the control, which must have a draft, as the answer. It sets
// s.answerErr to the reason that the input is rejected, or to nil.
func (s *interview) keepDraft() {
	answer, _, err := s.control.(draftControl).getDraft()
	if err == nil {
		err = s.navigator.SetFocusedAnswer(answer)
	}
	s.answerErr = err
}

// canLeaveEmpty reports whether enter may pass over the focused field while it has no text.
func (s *interview) canLeaveEmpty() bool {
	content := s.form.getContent(s.form.FocusIndex)
	return !content.IsNeeded && (s.question.IsMetadata || !s.hasDraft())
}

// leaveEmpty moves on from a field that has no text. It clears an answer that the user has erased.
func (s *interview) leaveEmpty() {
	if s.hasDraft() {
		s.submitAnswer(value.Value{})
		return
	}
	s.submitAnswer(s.question.Answer)
}
