package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"idss/consult/view"
	"idss/kb/catalog"
)

// A mappingScreen shows how a file is read, and lets the user correct that. Its rows are the file's
// columns, then its settings, and then "continue" if there are any columns.
type mappingScreen struct {
	*app
	interview *interview
	draft     *fileDraft
	// preview is the one that the screen was opened from, or nil if that was the picker.
	preview   *filePreview
	isChanged bool

	state view.Mapping
	rows  menu
	// columnList scrolls the columns above the other rows.
	columnList menu
	// chooser is the open list of choices, or nil.
	chooser *mappingChooser
}

// newMappingScreen returns the screen for s.draft, with the cursor on its problem. If the file has
// no columns until an option is chosen, that option's list is open.
func newMappingScreen(s *interview, preview *filePreview) *mappingScreen {
	m := &mappingScreen{app: s.app, interview: s, draft: s.draft, preview: preview}
	m.refresh()
	m.moveToProblem()
	if m.isTableUnknown() {
		m.openChooser(m.state.Problem.Option)
	}
	return m
}

// isTableUnknown reports whether the problem is the file's sheet or encoding.
func (m *mappingScreen) isTableUnknown() bool {
	problem := m.state.Problem
	return problem != nil && (problem.Option.Kind == view.SheetOption || problem.Option.Kind == view.EncodingOption)
}

func (m *mappingScreen) refresh() {
	m.state = m.draft.BuildView(m.ctx, m.Printer)
	m.rows.resize(m.getContinueRow() + min(1, len(m.state.Columns)))
	m.columnList.resize(len(m.state.Columns))
	if m.chooser != nil {
		m.chooser.refresh()
	}
}

func (m *mappingScreen) getContinueRow() int { return len(m.state.Columns) + len(m.state.Settings) }

// findRow returns the row on which option is changed, or 0 if there is none.
func (m *mappingScreen) findRow(option view.MappingOption) int {
	index := slices.IndexFunc(m.state.Settings, func(setting view.MappingSetting) bool { return setting.Kind == option.Kind })
	if index < 0 {
		return option.ColumnIndex
	}
	return len(m.state.Columns) + index
}

// moveToProblem puts the cursor on the row that settles the problem, if there is one.
func (m *mappingScreen) moveToProblem() {
	if m.state.Problem != nil {
		m.rows.move(m.findRow(m.state.Problem.Option) - m.rows.cursor)
	}
}

func (m *mappingScreen) keys() []binding {
	if m.chooser != nil {
		return m.chooser.keys()
	}
	bindings := m.bindRowKeys()
	if len(m.state.Columns) > 0 {
		next := bindKey("c", catalog.KeyMappingContinue, m.showPreview)
		next.isHidden = m.rows.cursor == m.getContinueRow()
		bindings = append(bindings, next)
	}
	bindings = append(bindings, bindKey("esc", catalog.KeyBack, m.goBack))
	return slices.Concat(bindings, m.rows.keys(false), m.bindLetterKeys())
}

// bindRowKeys returns the bindings that act on the row under the cursor.
func (m *mappingScreen) bindRowKeys() []binding {
	row := m.rows.cursor
	bindOption := func(key string, help catalog.Message, option view.MappingOption) binding {
		return bindKey(key, help, func() { m.openChooser(option) })
	}
	switch {
	case row == m.getContinueRow():
		return []binding{bindKey("enter", catalog.KeyMappingContinue, m.showPreview)}
	case row >= len(m.state.Columns):
		return []binding{bindOption("enter", catalog.KeyChange, view.MappingOption{Kind: m.state.Settings[row-len(m.state.Columns)].Kind})}
	}
	bindings := []binding{bindOption("enter", catalog.KeyChange, view.MappingOption{Kind: view.FieldOption, ColumnIndex: row})}
	if m.state.Columns[row].AcceptsUnit {
		bindings = append(bindings, bindOption("u", catalog.KeyMappingUnit, view.MappingOption{Kind: view.UnitOption, ColumnIndex: row}))
	}
	return bindings
}

func (m *mappingScreen) openChooser(option view.MappingOption) {
	m.chooser = newMappingChooser(m, option)
	m.chooser.refresh()
}

func (m *mappingScreen) closeChooser() { m.chooser = nil }

// choose sets option to choice, and moves the cursor to any new problem. If the screen opened
// only to ask for a sheet or an encoding, it goes on to the preview.
func (m *mappingScreen) choose(option view.MappingOption, choice string) {
	previous := m.state.Problem
	wasTableUnknown := m.isTableUnknown() && option == previous.Option
	m.closeChooser()
	m.draft.Choose(m.ctx, option, choice)
	m.isChanged = true
	m.refresh()
	m.rows.move(m.findRow(option) - m.rows.cursor)
	switch {
	case m.state.Problem == nil && wasTableUnknown && m.preview == nil:
		m.showPreview()
	case m.state.Problem != nil && (previous == nil || *previous != *m.state.Problem):
		m.moveToProblem()
	}
}

// showPreview reads the whole file and closes the screen, unless that finds a problem.
func (m *mappingScreen) showPreview() {
	if !m.tryPreview() {
		m.refresh()
		m.moveToProblem()
	}
}

// tryPreview reads the whole file, and reports whether it replaced the screen with the preview.
func (m *mappingScreen) tryPreview() bool {
	reading, err := m.draft.Read(m.ctx)
	if err != nil {
		return false
	}
	preview := &filePreview{interview: m.interview, draft: m.draft, reading: reading, goBack: m.reopen}
	if m.preview != nil {
		preview.goBack = m.preview.goBack
	}
	m.interview.setControl(preview)
	m.pop()
	return true
}

// reopen returns from the preview to this screen.
func (m *mappingScreen) reopen() {
	m.interview.reopenFilePicker()
	m.push(m)
}

// goBack returns to the step before the screen, and keeps the choices. If they leave nothing to
// preview, it returns to the picker, where opening the same file resumes them.
func (m *mappingScreen) goBack() {
	switch {
	case m.preview != nil && !m.isChanged:
		m.pop()
	case m.preview == nil || !m.tryPreview():
		m.interview.reopenFilePicker()
		m.pop()
	}
}

func (m *mappingScreen) update(msg tea.Msg) {
	if m.chooser != nil {
		m.chooser.update(msg)
	}
}
