package tui

import (
	"slices"

	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
)

// A recordsControl edits a list of records as a table. Its menu has a row for each record, then the actions.
type recordsControl struct {
	interview   *interview
	recordCount int
	actions     []menuAction
	menu        menu
	// column is the selected column: 0 for the record's number, and from 1 for its fields.
	column int
	// editor is nil unless the selected cell is being edited.
	editor *answerEditor

	cellsByRow map[int][]view.Cell
	inspector  *session.FieldInspector
	// columnWidths only grow, so that the columns stay still as the rows scroll.
	columnWidths []int
	firstColumn  int
}

// A menuAction is a menu row that calls run when it is chosen.
type menuAction struct {
	label catalog.Message
	run   func()
}

func newRecordsControl(s *interview) *recordsControl {
	c := &recordsControl{interview: s, recordCount: s.question.RecordCount}
	c.actions = c.listActions()
	c.menu = menu{rowCount: c.recordCount + len(c.actions), cursor: c.recordCount}
	return c
}

// listActions returns the actions on the current list, the most likely first.
func (c *recordsControl) listActions() []menuAction {
	s := c.interview
	addRecord := func() { s.finishEdit(s.dialogue.AddRecord()) }
	fileActions := listFileActions(s)
	if s.question.RecordCount > 0 {
		return append([]menuAction{{catalog.AskAddMore, addRecord}, {catalog.AskAll, c.finishList}}, fileActions...)
	}
	entryActions := []menuAction{{catalog.AskAdd, addRecord}, {catalog.AskNone, c.finishList}}
	switch {
	case s.question.HasSample:
		return slices.Concat(fileActions, entryActions)
	case s.question.HasDefault:
		acceptDefault := menuAction{catalog.AskDefaultList, func() { s.submitAnswer(value.AcceptedDefault) }}
		if s.question.IsDefaultEmpty {
			acceptDefault.label = catalog.AskEmptyDefaultList
		}
		return slices.Concat([]menuAction{acceptDefault}, entryActions, fileActions)
	}
	return slices.Concat(entryActions, fileActions)
}

// refresh discards the cached rows, after a change to the list or of the language.
func (c *recordsControl) refresh() {
	s := c.interview
	c.recordCount = s.question.RecordCount
	c.actions = c.listActions()
	c.menu.resize(c.recordCount + len(c.actions))
	c.cellsByRow = map[int][]view.Cell{}
	c.inspector = session.NewFieldInspector(s.sess)
	if cell, ok := c.getSelectedCell(); c.editor != nil && ok && cell.Path == c.editor.question.Path {
		c.editor.sess = s.sess
		c.editor.refresh()
		return
	}
	c.editor = nil
}

// getCells returns the cells of the record at row. They are built when first needed.
func (c *recordsControl) getCells(row int) []view.Cell {
	s := c.interview
	if _, isCached := c.cellsByRow[row]; !isCached {
		c.cellsByRow[row] = present.BuildRecordCells(s.Printer, s.sess, c.inspector, s.question.Path, row)
	}
	return c.cellsByRow[row]
}

// getSelectedCell reports false if the cursor is on an action or on a record's number.
func (c *recordsControl) getSelectedCell() (view.Cell, bool) {
	if c.menu.cursor >= c.recordCount || c.column == 0 || c.column > len(c.getCells(c.menu.cursor)) {
		return view.Cell{}, false
	}
	return c.getCells(c.menu.cursor)[c.column-1], true
}

func (c *recordsControl) isAtEdge(step int) bool { return c.editor == nil && c.menu.isAtEdge(step) }

func (c *recordsControl) keys() []binding {
	if c.editor != nil {
		return c.bindCellKeys()
	}
	s := c.interview
	bindings := slices.Concat(c.menu.keys(false), c.bindYesOrNo(), hideFromHelpLine(s.bindLetterKeys()))
	addRow := bindKey("a", catalog.KeyAddRow, func() { c.selectNewRow(s.dialogue.AddRow()) })
	finish := bindKey("f", catalog.KeyFinishList, c.finishList)
	if c.menu.cursor >= c.recordCount {
		return append(bindings, bindKey("enter", catalog.KeyChoose, c.actions[c.menu.cursor-c.recordCount].run), addRow, finish.hideFromHelpLine())
	}
	return append(bindings,
		bindKey("enter", catalog.KeyChange, c.editSelection),
		bindSteps("right", "left", "←→", catalog.KeyCell, c.moveByColumn),
		addRow,
		bindKey("c", catalog.KeyDuplicateRow, func() { c.selectNewRow(s.dialogue.DuplicateRow(c.menu.cursor)) }),
		bindKeys("d delete", "d", catalog.KeyRemove, func(string) { c.requestRowRemoval() }),
		finish)
}

func (c *recordsControl) moveByColumn(step int) {
	c.column = max(0, min(c.column+step, len(c.getCells(c.menu.cursor))))
}

// selectCell moves the cursor to row and column. An open cell is submitted first, and keeps the
// cursor if it is rejected.
func (c *recordsControl) selectCell(row, column int) {
	move := func() { c.menu.cursor, c.column = row, column }
	if c.editor != nil {
		c.submitCell(move)
		return
	}
	move()
}

// editSelection edits the selected cell, or from the number column, the whole record as a form.
func (c *recordsControl) editSelection() {
	if _, ok := c.getSelectedCell(); ok {
		c.openCell()
		return
	}
	c.interview.dialogue.EditRecord(c.menu.cursor)
	c.interview.finishEdit(nil)
}

// removeRow removes the selected record. A selected cell keeps its position. From the number
// column, the cursor returns to the first action.
func (c *recordsControl) removeRow() {
	if c.isNewRowSelected() {
		c.discardNewRow()
		return
	}
	isRemoved := c.finishChange(c.interview.dialogue.RemoveRow(c.menu.cursor))
	if isRemoved && c.column == 0 {
		c.menu.cursor = c.recordCount
	}
}

// selectNewRow selects the first cell of the record that was appended, unless that failed with err.
func (c *recordsControl) selectNewRow(err error) {
	if c.finishChange(err) {
		c.menu.cursor, c.column = c.recordCount-1, 0
		c.advanceCell()
	}
}

// isNewRowSelected reports whether the cursor is on a row that was just added and is still empty.
func (c *recordsControl) isNewRowSelected() bool {
	s := c.interview
	return c.menu.cursor == c.recordCount-1 && s.dialogue.HasNewRecord(s.question.Path)
}

// discardNewRow undoes the addition of a row that is still empty, if there is one.
func (c *recordsControl) discardNewRow() {
	s := c.interview
	if s.dialogue.DiscardNewRecord(s.question.Path) {
		s.refresh()
	}
}

// finishList declares the list complete. It discards a new row that is still empty, unless that
// row needs no answer.
func (c *recordsControl) finishList() {
	s := c.interview
	isNeeded := func(cell view.Cell) bool { return cell.IsNeeded }
	if s.dialogue.HasNewRecord(s.question.Path) && slices.ContainsFunc(c.getCells(c.recordCount-1), isNeeded) {
		c.discardNewRow()
	}
	s.finishEdit(s.dialogue.EndList())
}

// finishChange shows err, or if it is nil, the changed list. It reports whether err is nil.
func (c *recordsControl) finishChange(err error) bool {
	c.interview.answerErr = err
	if err == nil {
		c.interview.refresh()
	}
	return err == nil
}
