package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/chart"
	"idss/ui/layout"
)

// measuredBlockSize is the number of rows in a block. The cursor's block and the two beside it determine
// the widths of the columns, so a long table is never formatted whole.
const measuredBlockSize = 50

// A worklistTab shows one of the base's worklists at a time, or the record that is open.
type worklistTab struct {
	result  *resultScreen
	sources []session.Chart
	tables  []view.Worklist
	active  int

	// rowIndexes holds the rows of the active table that match filter. menu is a cursor in it.
	rowIndexes  []int
	menu        menu
	filter      textField
	isFiltering bool
	// cells caches the formatted rows of the active table, by index.
	cells map[int][]string

	openItem  *workItemPane     // nil while the table is shown
	movedItem *session.WorkItem // nil unless a move has yet to be announced
}

func newWorklistTab(r *resultScreen) *worklistTab {
	return &worklistTab{result: r, filter: newTextField("")}
}

func (t *worklistTab) refresh() {
	t.sources = session.ListWorklists(t.result.sess)
	t.tables = nil
	for _, source := range t.sources {
		t.tables = append(t.tables, present.BuildWorklist(t.result.Printer, source))
	}
	t.active = max(0, min(t.active, len(t.tables)-1))
	t.loadRows()
	if t.openItem != nil && !t.openItem.load() {
		t.openItem = nil
	}
	t.announceMove()
}

// loadRows applies the filter to the active table.
func (t *worklistTab) loadRows() {
	t.rowIndexes = nil
	t.cells = map[int][]string{}
	if len(t.sources) > 0 {
		t.rowIndexes = present.FilterWorklist(t.result.Printer, t.sources[t.active], t.filter.text())
	}
	t.menu.resize(len(t.rowIndexes))
}

// selectTable shows the table at index from its first row. The filter stays, so that a record can be
// followed from table to table.
func (t *worklistTab) selectTable(index int) {
	t.active = index
	t.menu = menu{}
	t.openItem = nil
	t.loadRows()
}

func (t *worklistTab) clearFilter() {
	t.filter = newTextField("")
	t.isFiltering = false
	t.loadRows()
}

// openRow opens the record under the cursor.
func (t *worklistTab) openRow() {
	t.isFiltering = false
	if len(t.rowIndexes) == 0 {
		return
	}
	item, ok := t.sources[t.active].GetWorkItem(t.rowIndexes[t.menu.cursor])
	pane := &workItemPane{tab: t, item: item}
	if ok && pane.load() {
		t.openItem = pane
	}
}

func (t *worklistTab) isTyping() bool { return t.isFiltering }

func (t *worklistTab) keys() []binding {
	if t.openItem != nil {
		return t.openItem.keys()
	}
	if len(t.tables) == 0 {
		return nil
	}
	bindings := t.menu.keys(t.isFiltering)
	open := bindKey("enter", catalog.KeyOpen, t.openRow)
	if len(t.rowIndexes) == 0 {
		open = open.hideFromHelpLine()
	}
	bindings = append(bindings, open)
	if !t.isFiltering {
		switchTable := bindHorizontal(catalog.KeyWorklistTable, func(step int) { t.selectTable(cycleIndex(t.active, step, len(t.tables))) })
		bindings = append(bindings, switchTable, bindKey("/", catalog.KeyFilter, func() { t.isFiltering = true }))
	}
	if t.hasFilter() {
		bindings = append(bindings, bindKey("esc", catalog.KeyClearFilter, t.clearFilter))
	}
	return bindings
}

func (t *worklistTab) hasFilter() bool { return t.isFiltering || t.filter.text() != "" }

func (t *worklistTab) update(msg tea.Msg) {
	if t.isFiltering && t.filter.edit(msg) {
		t.menu = menu{}
		t.loadRows()
	}
}

func (t *worklistTab) view(width, height int) renderedView {
	rc := t.result.renderContext
	if len(t.tables) == 0 {
		return renderedView{text: rc.RenderHint(rc.Sprintf(catalog.WorklistUnavailable), width)}
	}
	headings := t.renderHeadings(width)
	top := lipgloss.Height(headings) + 1
	if t.openItem != nil {
		return renderedView{text: headings + "\n\n" + t.openItem.render(width, height-top)}
	}
	var filter renderedView
	if t.hasFilter() {
		filter = t.filter.filterView(rc, width).offsetCursor(0, top-1)
	}
	rendered := renderedView{text: headings + "\n" + filter.text + "\n" + t.renderTable(width, height-top)}
	if t.isFiltering {
		rendered.cursor = filter.cursor
	}
	return rendered
}

// renderHeadings renders the clickable heading of each table, on as many lines as they need.
func (t *worklistTab) renderHeadings(width int) string {
	rc, lines := t.result.renderContext, []string{""}
	for index, table := range t.tables {
		heading := layout.Truncate(rc.renderTab(layout.Sanitize(table.Name)+" "+rc.FormatInt(table.RowCount), index == t.active), width)
		if last := lines[len(lines)-1]; last != "" && lipgloss.Width(last+heading) > width {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += rc.markClickable(heading, func() { t.selectTable(index) })
	}
	return strings.Join(lines, "\n")
}

func (t *worklistTab) renderTable(width, height int) string {
	rc, table := t.result.renderContext, t.tables[t.active]
	if table.RowCount == 0 {
		return rc.RenderHint(rc.Sprintf(catalog.WorklistEmpty), width)
	}
	var measured [][]string
	first := max(0, t.menu.cursor/measuredBlockSize-1) * measuredBlockSize
	for _, index := range t.rowIndexes[first:min(len(t.rowIndexes), first+3*measuredBlockSize)] {
		measured = append(measured, t.getCells(index))
	}
	tableLayout := chart.NewTableLayout(rc.Theme, table.Columns, measured, width-summaryIndent)
	header := indentBlock(tableLayout.DrawHeader())
	return header + "\n" + t.menu.view(rc, width, height-lipgloss.Height(header), func(row int) string {
		return rc.renderMenuRow(tableLayout.DrawRow(t.getCells(t.rowIndexes[row])), row == t.menu.cursor, width)
	})
}

// getCells returns the formatted row at index in the active table.
func (t *worklistTab) getCells(index int) []string {
	if t.cells[index] == nil {
		t.cells[index] = t.tables[t.active].FormatRow(index)
	}
	return t.cells[index]
}
