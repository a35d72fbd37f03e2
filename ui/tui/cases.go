package tui

import (
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"idss/consult/cases"
	"idss/kb/catalog"
)

// The casesScreen is the table of saved cases. It lists and sorts them in commands, so that no
// key press waits for more than firstRowCount of them.
type casesScreen struct {
	*app
	// listed is the result of the last query, newest first, and rows is the same in order.
	listed, rows []cases.Summary
	order        cases.Order
	menu         menu
	filter       textField
	isFiltering  bool
	markedNames  []string
	preview      *casePreview
	// columnWidths holds the width of each column's widest cell among the rows drawn so far.
	columnWidths [cases.ColumnCount]int

	isLoading bool
	// needsQuery and needsSort record the changes that rows does not reflect yet.
	needsQuery, needsSort bool
	// keepsSelection is true if the cursor stays on its case when rows is next replaced.
	keepsSelection bool
	// pendingAction is the action of a key that was pressed while rows was stale, or nil.
	pendingAction func(cases.Summary)
}

func newCasesScreen(a *app) *casesScreen {
	return &casesScreen{app: a, order: cases.NewestFirst, filter: newTextField("")}
}

// firstRowCount is the number of cases that the first frame shows while the others are loading.
const firstRowCount = 100

func (s *casesScreen) refresh() {
	s.flush()                  // so that the most recent case is listed
	s.preview = &casePreview{} // a running command fills the previous one, which is stale
	s.keepsSelection = true
	s.markedNames = slices.DeleteFunc(s.markedNames, s.isMissing) // an edit may have renamed a case
	if len(s.rows) == 0 && s.order == cases.NewestFirst {
		firstRows, _ := s.saving.Store.List(cases.Filter{Words: s.filter.text(), Limit: firstRowCount}) // loadRows reports any error
		s.setRows(firstRows)
	}
	s.needsQuery = true
	s.loadRows()
}

// loadRows starts a command that brings s.rows up to date, unless one is running.
func (s *casesScreen) loadRows() {
	if s.isLoading {
		return
	}
	store, printer, order, listed := s.saving.Store, s.Printer, s.order, s.listed
	needsQuery, filter := s.needsQuery, cases.Filter{Words: s.filter.text()}
	s.isLoading = true
	s.needsQuery, s.needsSort = false, false
	s.queueCommand(func() tea.Msg {
		var err error
		if needsQuery {
			listed, err = store.List(filter)
		}
		rows := cases.Sort(printer, listed, order)
		return callbackMsg(func() { s.receiveRows(listed, rows, err) })
	})
}

// receiveRows shows the result of loadRows, or loads again if that is already stale.
func (s *casesScreen) receiveRows(listed, rows []cases.Summary, err error) {
	s.isLoading = false
	s.listed = listed
	if err != nil {
		s.showError(err)
	}
	if s.needsQuery || s.needsSort {
		s.loadRows()
		return
	}
	s.setRows(rows)
	action := s.pendingAction
	s.pendingAction = nil
	if action != nil && s.topScreen() == screen(s) {
		s.applyToSelection(action)
	}
}

func (s *casesScreen) setRows(rows []cases.Summary) {
	if !s.keepsSelection {
		s.menu = menu{}
	} else if len(s.rows) > 0 {
		name := s.rows[s.menu.cursor].Name
		if index := slices.IndexFunc(rows, func(row cases.Summary) bool { return row.Name == name }); index >= 0 {
			s.menu.cursor = index
		}
	}
	s.rows = rows
	s.columnWidths = [cases.ColumnCount]int{}
	s.menu.resize(len(rows))
	s.loadPreview()
}

// applyToSelection calls action with the selected case. If a new filter or order is about to move the
// cursor, it waits for that.
func (s *casesScreen) applyToSelection(action func(cases.Summary)) {
	if s.isLoading && !s.keepsSelection {
		s.pendingAction = action
	} else if len(s.rows) > 0 {
		action(s.rows[s.menu.cursor])
	}
}

// sortBy sorts by column, or reverses the order if the table is already sorted by it.
func (s *casesScreen) sortBy(column cases.Column) {
	if column == s.order.Column {
		s.order.IsDescending = !s.order.IsDescending
	} else {
		s.order = cases.Order{Column: column, IsDescending: column == cases.DateColumn}
	}
	s.keepsSelection = false
	s.needsSort = true
	s.loadRows()
}

func (s *casesScreen) applyFilter() {
	s.keepsSelection = false
	s.needsQuery = true
	s.loadRows()
}

func (s *casesScreen) clearFilter() {
	s.filter = newTextField("")
	s.isFiltering = false
	s.applyFilter()
	s.keepsSelection = true
}

func (s *casesScreen) keys() []binding {
	keys := bindMotions(catalog.KeyMove, s.isFiltering, s.menu.visibleCount, len(s.rows), func(delta int) {
		s.menu.move(delta)
		s.loadPreview()
	})
	keys = append(keys, s.bindSelection("enter", catalog.KeyOpen, func(row cases.Summary) { resumeCase(s.app, row.Name) }))
	if s.isFiltering {
		return append(keys, bindKey("tab", catalog.KeyKeepFilter, func() { s.isFiltering = false }), bindKey("esc", catalog.KeyClearFilter, s.clearFilter))
	}
	back := bindKey("esc", catalog.KeyBack, s.pop)
	if s.filter.text() != "" {
		back = bindKey("esc", catalog.KeyClearFilter, s.clearFilter)
	}
	if s.remote != nil { // an approver's main action must fit in the help line
		keys = append(keys, s.bindApproval()...)
	}
	return slices.Concat(keys, []binding{
		bindKey("/", catalog.KeyFilter, func() { s.isFiltering = true }),
		s.bindSelection("space", catalog.KeyMarkCase, s.toggleMark),
		s.bindSelection("c", catalog.KeyCompareCases, s.compareMarked),
		bindHorizontal(catalog.KeySortColumn, func(step int) {
			s.sortBy(cases.Column(cycleIndex(int(s.order.Column), step, int(cases.ColumnCount))))
		}),
		bindKey("r", catalog.KeyReverseOrder, func() { s.sortBy(s.order.Column) }),
		s.bindSelection("a", catalog.KeyAuditLog, s.openHistory),
	}, withHostAccess(s.app, s.bindApproval()...), []binding{
		s.bindSelection("D", catalog.KeyDuplicate, s.duplicateCase),
		s.bindSelection("d", catalog.KeyDelete, s.confirmDeletion),
		back,
	}, s.bindLetterKeys())
}

func (s *casesScreen) bindSelection(key string, help catalog.Message, action func(cases.Summary)) binding {
	return bindKey(key, help, func() { s.applyToSelection(action) })
}

func (s *casesScreen) update(msg tea.Msg) {
	if !s.isFiltering {
		return
	}
	previousText := s.filter.text()
	s.filter.edit(msg)
	if s.filter.text() != previousText {
		s.applyFilter()
	}
}

// toggleMark marks or unmarks row. A third mark replaces the second.
func (s *casesScreen) toggleMark(row cases.Summary) {
	if slices.Contains(s.markedNames, row.Name) {
		s.removeMark(row.Name)
	} else {
		s.markedNames = append(s.markedNames[:min(1, len(s.markedNames))], row.Name)
	}
}

func (s *casesScreen) isMissing(name string) bool {
	_, err := s.saving.Store.Get(name)
	return errors.Is(err, cases.ErrNotFound)
}

func (s *casesScreen) removeMark(name string) {
	s.markedNames = slices.DeleteFunc(s.markedNames, func(marked string) bool { return marked == name })
}

// compareMarked compares the two marked cases, or the only marked one with selected.
func (s *casesScreen) compareMarked(selected cases.Summary) {
	names := append(slices.Clone(s.markedNames), selected.Name)
	if len(names) < 2 || names[0] == names[1] {
		s.showWarning(func(rc renderContext) string { return rc.Sprintf(catalog.CasesMarkHint) })
		return
	}
	s.push(newCaseComparison(s.app, [2]string(names)))
}

func (s *casesScreen) confirmDeletion(row cases.Summary) {
	s.removeMark(row.Name)
	s.askToDelete(row)
}

func (s *casesScreen) duplicateCase(row cases.Summary) {
	name, err := s.saving.Store.Duplicate(row.Name)
	if err != nil {
		s.showError(err)
		return
	}
	resumeCase(s.app, name)
	s.showSuccess(func(rc renderContext) string { return rc.Sprintf(catalog.CasesDuplicated, name) })
}
