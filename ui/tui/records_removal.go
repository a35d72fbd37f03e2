package tui

import (
	"idss/kb/catalog"
	"idss/ui/layout"
)

// requestRowRemoval removes the selected record, after a confirmation if it has any answer.
func (c *recordsControl) requestRowRemoval() {
	s, row := c.interview, c.menu.cursor
	if !s.dialogue.HasRowAnswer(row) {
		c.removeRow()
		return
	}
	formatTitle := func() string { return s.Sprintf(catalog.RemoveRowConfirm, row+1) }
	renderBody := func(width int) string {
		var answers []layout.Pair
		for _, cell := range c.getCells(row) {
			if cell.Text != "" {
				answers = append(answers, layout.Pair{Label: cell.Title, Text: cell.Text})
			}
		}
		return layout.AlignPairs(answers, width)
	}
	s.push(&rowRemovalConfirmation{newPage(s.app, formatTitle, renderBody), c})
}

// A rowRemovalConfirmation asks whether to remove the selected record of table. It has no binding
// for d, so that a repeated key can't confirm it.
type rowRemovalConfirmation struct {
	*page
	table *recordsControl
}

// refresh also refreshes the table, whose cached cells the page shows.
func (c *rowRemovalConfirmation) refresh() {
	c.table.refresh()
	c.page.refresh()
}

func (c *rowRemovalConfirmation) keys() []binding {
	s := c.table.interview
	return append([]binding{
		bindKey("y", catalog.KeyRemove, c.removeRow),
		bindKeys("n esc", "n", catalog.KeyKeepRow, func(string) { s.pop() }),
	}, s.bindLetterKeys()...)
}

func (c *rowRemovalConfirmation) removeRow() {
	c.table.interview.pop()
	c.table.removeRow()
}
