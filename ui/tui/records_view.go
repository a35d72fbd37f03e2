package tui

import (
	"cmp"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/ui/layout"
)

// The widths of the parts of a table of records, in terminal cells.
const minColumnWidth, maxColumnWidth, minEditorWidth, columnGapWidth = 4, 24, 16, 2

// A tableLayout holds the columns that fit on the screen.
type tableLayout struct {
	numberWidth int
	// widths has an entry for every field. Those from first to before end are visible.
	widths     []int
	first, end int
}

// layOutColumns sizes the columns for the rows near the cursor, and scrolls to the selected column.
func (c *recordsControl) layOutColumns(width, height int) tableLayout {
	row := min(c.menu.cursor, c.recordCount-1)
	for index := max(0, row-height); index < min(c.recordCount, row+height); index++ {
		for i, cell := range c.getCells(index) {
			if i == len(c.columnWidths) {
				c.columnWidths = append(c.columnWidths, minColumnWidth)
			}
			c.columnWidths[i] = min(maxColumnWidth, max(c.columnWidths[i], lipgloss.Width(cell.Title), lipgloss.Width(cell.Text)))
		}
	}
	table := tableLayout{numberWidth: len(strconv.Itoa(c.recordCount)), widths: append([]int(nil), c.columnWidths...)}
	selected := max(0, c.column-1)
	if c.editor != nil {
		table.widths[selected] = max(table.widths[selected], minEditorWidth)
	}
	for table.first = min(c.firstColumn, selected); ; table.first++ {
		table.end = table.findEnd(width)
		if table.end > selected || table.first == selected {
			c.firstColumn = table.first
			return table
		}
	}
}

// getOffset returns the x coordinate of the visible column at index.
func (t tableLayout) getOffset(index int) int {
	offset := lipgloss.Width("› ") + t.numberWidth + columnGapWidth
	for _, width := range t.widths[t.first:index] {
		offset += width + columnGapWidth
	}
	return offset
}

// findEnd returns the index after the last column that fits in width. At least one is visible.
func (t tableLayout) findEnd(width int) int {
	end := min(t.first+1, len(t.widths))
	for end < len(t.widths) && t.getOffset(end+1) <= width {
		end++
	}
	return end
}

func alignCell(cell view.Cell, text string, width int) string {
	if cell.IsNumeric {
		return layout.PadLeft(layout.Truncate(text, width), width)
	}
	return layout.Pad(layout.Truncate(text, width), width)
}

// renderTitles draws the column titles, with an arrow on each side that has hidden columns.
func (c *recordsControl) renderTitles(table tableLayout) string {
	s := c.interview
	line := "  " + layout.PadLeft("#", table.numberWidth)
	if table.first > 0 {
		line = "← " + layout.PadLeft("#", table.numberWidth)
	}
	for i, cell := range c.getCells(min(c.menu.cursor, c.recordCount-1)) {
		if table.first <= i && i < table.end {
			line += "  " + alignCell(cell, cell.Title, table.widths[i])
		}
	}
	if table.end < len(table.widths) {
		line += " →"
	}
	return s.Accent.Render(line)
}

// renderRecord draws the record at row. Brackets mark the selected cell.
func (c *recordsControl) renderRecord(table tableLayout, row int) string {
	s := c.interview
	number := layout.PadLeft(strconv.Itoa(row+1), table.numberWidth)
	line := " " + c.frameCell(s.Muted.Render(number), row, 0)
	if row == c.menu.cursor {
		line = s.Key.Render("›") + c.frameCell(number, row, 0)
	}
	for i, cell := range c.getCells(row) {
		if table.first <= i && i < table.end {
			line += c.frameCell(c.renderCell(cell, table.widths[i]), row, i+1)
		}
	}
	return line
}

// frameCell surrounds content with brackets if its cell is selected, and otherwise with spaces.
func (c *recordsControl) frameCell(content string, row, column int) string {
	s := c.interview
	switch {
	case row != c.menu.cursor || column != c.column:
		return s.markClickable(" "+content+" ", func() { c.selectCell(row, column) })
	case c.editor == nil:
		return s.markKey(s.Selected.Render("["+layout.Sanitize(content)+"]"), "enter")
	case s.answerErr != nil:
		return s.Bad.Render("!") + content + s.Bad.Render("!")
	}
	return s.Key.Render("[") + content + s.Key.Render("]")
}

func (c *recordsControl) renderCell(cell view.Cell, width int) string {
	s := c.interview
	switch {
	case c.editor != nil && c.editor.question.Path == cell.Path:
		return layout.Pad(c.editor.field.view(s.renderContext, "", "", width).text, width)
	case cell.IsDimmed:
		return s.Dimmed.Render(alignCell(cell, cmp.Or(cell.Text, "–"), width))
	case cell.NeedsAttention:
		return s.Warning.Render(alignCell(cell, cell.Text, width))
	case cell.Text == "":
		return s.Muted.Render(alignCell(cell, "…", width))
	}
	return alignCell(cell, cell.Text, width)
}

// renderCellNote returns one line about the selected cell: its options, its echo, its hint, or
// why it needs no answer. The line is blank if there is none, so that the table does not move.
func (c *recordsControl) renderCellNote(width int) string {
	s := c.interview
	cell, _ := c.getSelectedCell()
	switch {
	case c.editor == nil:
		return "  " + s.Muted.Render(layout.Truncate(layout.JoinNonEmpty([]string{cell.Title, cell.Text, cell.Note}, " · "), width-2))
	case len(c.editor.question.Options) > 0:
		return layout.Truncate("  "+c.renderOptions(width-2), width)
	case c.editor.echo != "" && s.answerErr == nil:
		return s.Good.Render(layout.Truncate("= "+c.editor.echo, width))
	}
	return "  " + s.Muted.Render(layout.Truncate(cmp.Or(c.editor.hint, c.editor.question.Text), width-2))
}

// renderOptions lists the options of the open cell, scrolled so that the current one fits in width.
func (c *recordsControl) renderOptions(width int) string {
	s, current := c.interview, c.findOption()
	var labels []string
	for i, option := range c.editor.question.Options {
		label := s.Muted.Render("○ " + option.Label)
		if i == current {
			label = s.Good.Render("● " + option.Label)
		}
		labels = append(labels, label)
	}
	first := max(0, current)
	for first > 0 && lipgloss.Width(strings.Join(labels[first-1:current+1], "  ")) < width {
		first--
	}
	return strings.Join(labels[first:], "  ")
}

func (c *recordsControl) view(width, height int) renderedView {
	s := c.interview
	var table tableLayout
	renderRow := func(row int) string {
		if row < c.recordCount {
			return layout.Truncate(c.renderRecord(table, row), width)
		}
		return s.renderMenuRow(s.Sprintf(c.actions[row-c.recordCount].label), row == c.menu.cursor, width)
	}
	if c.recordCount == 0 {
		return renderedView{text: c.menu.view(s.renderContext, width, height, renderRow)}
	}
	table = c.layOutColumns(width, height)
	rows := c.menu.view(s.renderContext, width, max(1, height-2), renderRow)
	rendered := renderedView{text: layout.JoinLines(layout.Truncate(c.renderTitles(table), width), rows, c.renderCellNote(width))}
	if c.editor != nil {
		field := c.editor.field.view(s.renderContext, "", "", table.widths[c.column-1])
		rendered.cursor = tea.NewCursor(table.getOffset(c.column-1)+field.cursor.X, 1+c.menu.cursor-c.menu.firstVisible)
	}
	return rendered
}
