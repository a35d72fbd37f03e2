package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
)

// openCell starts editing the selected cell, in the table or as a question of its own.
func (c *recordsControl) openCell() {
	s := c.interview
	cell, _ := c.getSelectedCell()
	s.answerErr = nil
	switch {
	case cell.IsDisabled:
	case cell.IsInline:
		c.editor = newAnswerEditor(&s.renderContext, s.sess, cell.Path)
		c.editor.refresh()
		if prefill, _ := c.editor.question.GetPrefill(); prefill.IsConcrete() {
			c.showOption(slices.IndexFunc(c.editor.question.Options, func(option view.Option) bool { return value.Equal(option.Value, prefill) }))
			c.editor.prefillText = c.editor.field.text()
		}
	default:
		s.dialogue.AskCell(cell.Path)
		s.askCurrent()
	}
}

// bindCellKeys returns the bindings that are active while a cell is edited.
func (c *recordsControl) bindCellKeys() []binding {
	bindings := []binding{
		bindKey("enter", catalog.KeyAnswer, func() { c.submitCell(c.advanceCell) }),
		bindKey("esc", catalog.KeyCancelCell, c.cancelCell),
		bindKey("tab", catalog.DontKnow, func() { c.storeCell(value.DontKnow, c.advanceCell) }),
		bindSteps("ctrl+n", "shift+tab", "shift+tab ctrl+n", catalog.KeyCell, func(step int) { c.submitCell(func() { c.moveByColumn(step) }) }).hideFromHelpLine(),
	}
	isTypingOtherText := c.editor.isModified() && !c.editor.isEmpty() && c.findOption() < 0
	if c.editor.question.Kind == view.BooleanInput && !isTypingOtherText {
		bindings = append(bindings, bindKeys("y n", "y/n", catalog.KeyChoose, c.storeYesOrNo).hideFromHelpLine())
	}
	if len(c.editor.question.Options) > 0 {
		return slices.Insert(bindings, 0, bindSteps("down", "up", "↑↓", catalog.KeyCellOption, c.cycleOption))
	}
	return append(bindings, bindSteps("down", "up", "↑↓", catalog.KeyMove, func(step int) { c.submitCell(func() { c.menu.move(step) }) }))
}

// storeYesOrNo answers the open cell with yes if key is "y", and otherwise with no.
func (c *recordsControl) storeYesOrNo(key string) { c.storeCell(value.Bool(key == "y"), c.advanceCell) }

// bindYesOrNo returns the binding that answers the selected cell while it is closed, or nil if that
// cell does not take yes or no.
func (c *recordsControl) bindYesOrNo() []binding {
	cell, ok := c.getSelectedCell()
	if !ok || cell.IsDisabled || !cell.IsInline {
		return nil
	}
	if ref, _ := c.interview.sess.FindFact(cell.Path); ref.Fact.Type.Kind != value.Boolean {
		return nil
	}
	answerCell := func(key string) {
		c.openCell()
		c.storeYesOrNo(key)
	}
	return []binding{bindKeys("y n", "y/n", catalog.KeyChoose, answerCell).hideFromHelpLine()}
}

// findOption returns the index of the option that the editor's text denotes, or else of the only
// one whose label begins with that text, or -1.
func (c *recordsControl) findOption() int {
	options, text := c.editor.question.Options, c.editor.field.text()
	if index := slices.IndexFunc(options, func(option view.Option) bool { return option.Label == text }); index >= 0 {
		return index
	}
	if answer, validationErr := c.editor.parseAnswer(); validationErr == nil {
		return slices.IndexFunc(options, func(option view.Option) bool { return value.Equal(option.Value, answer) })
	}
	hasPrefix := func(option view.Option) bool {
		return strings.HasPrefix(value.FoldName(option.Label), value.FoldName(text))
	}
	index := slices.IndexFunc(options, hasPrefix)
	if c.editor.isEmpty() || c.editor.question.Kind == view.NumberInput || slices.ContainsFunc(options[index+1:], hasPrefix) {
		return -1
	}
	return index
}

func (c *recordsControl) cycleOption(step int) {
	c.showOption(cycleIndex(c.findOption(), step, len(c.editor.question.Options)))
}

// showOption puts the label of the option at index in the editor, unless index is -1.
func (c *recordsControl) showOption(index int) {
	if index >= 0 {
		c.editor.field = newTextField(c.editor.question.Options[index].Label)
		c.interview.answerErr = nil
	}
}

// submitCell stores the editor's text and then calls move. An empty text clears the cell. If the
// text is rejected, the editor stays open.
func (c *recordsControl) submitCell(move func()) {
	answer, validationErr := c.editor.parseAnswer()
	switch index := c.findOption(); {
	case c.editor.isEmpty() && c.editor.question.Answer.IsZero() && c.editor.question.StaleError == nil:
		c.closeEditor() // storing the zero Value would count as a change to a new row
		move()
	case c.editor.isEmpty():
		c.storeCell(value.Value{}, move)
	case index >= 0 && c.editor.isModified():
		c.storeCell(c.editor.question.Options[index].Value, move)
	case validationErr != nil:
		c.interview.answerErr = validationErr
	default:
		c.storeCell(answer, move)
	}
}

// commitOpenCell closes the open cell, if any, and stores its text if that was modified. It reports
// false if the text is rejected, in which case the cell stays open.
func (c *recordsControl) commitOpenCell() bool {
	switch {
	case c.editor == nil:
	case c.editor.isModified():
		c.submitCell(func() {})
	default:
		c.closeEditor()
	}
	return c.editor == nil
}

func (c *recordsControl) storeCell(answer value.Value, move func()) {
	if c.finishChange(c.interview.dialogue.SetCell(c.editor.question.Path, answer)) {
		c.closeEditor()
		move()
	}
}

// cancelCell closes the editor without storing its text, and removes a new row that is still empty.
func (c *recordsControl) cancelCell() {
	c.closeEditor()
	if c.isNewRowSelected() {
		c.discardNewRow()
	}
}

func (c *recordsControl) closeEditor() {
	c.editor = nil
	c.interview.answerErr = nil
}

// advanceCell selects the next cell of the row that takes an answer, if there is one. It opens
// that cell if it is empty, so that a new row is typed without a pause.
func (c *recordsControl) advanceCell() {
	cells := c.getCells(c.menu.cursor)[c.column:]
	index := slices.IndexFunc(cells, func(cell view.Cell) bool { return !cell.IsDisabled })
	c.column += index + 1
	if index >= 0 && cells[index].IsInline && cells[index].Text == "" {
		c.openCell()
	}
}

// update edits the open cell. A paste, a digit or = opens the selected cell first. Letters do not,
// because some are commands.
func (c *recordsControl) update(msg tea.Msg) {
	key, isKey := msg.(tea.KeyPressMsg)
	_, isPaste := msg.(tea.PasteMsg)
	if cell, ok := c.getSelectedCell(); ok && cell.IsInline && c.editor == nil && (isKey && strings.ContainsAny(key.Text, "0123456789=") || isPaste) {
		c.openCell()
	}
	if c.editor != nil && c.editor.field.edit(msg) {
		c.interview.answerErr = nil
		c.editor.refresh()
	}
}

func (c *recordsControl) hasTypedText() bool { return c.editor != nil && c.editor.field.text() != "" }
