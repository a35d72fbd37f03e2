package tui

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

const (
	sampleSeparator = " · "
	columnGap       = "   "
	// minColumnListHeight is the fewest rows in which the columns scroll above the other rows.
	minColumnListHeight = 5
)

// A mappingWidths holds the widths of the parts of a column's row, and of the whole row.
type mappingWidths struct{ letter, header, samples, total int }

func (m *mappingScreen) view(width, height int) renderedView {
	height -= headerHeight + 1 // a blank line separates the rows from the help line
	mainWidth, sideWidth := splitPaneWidths(width)
	if len(m.state.Fields) == 0 {
		mainWidth, sideWidth = width, 0
	}
	var body renderedView
	if m.chooser != nil {
		body = m.chooser.view(mainWidth, height)
	} else {
		body.text = m.renderRows(mainWidth, height, sideWidth == 0)
	}
	if sideWidth > 0 {
		body.text = m.renderDivided(body.text, mainWidth, m.renderFields(sideWidth, height), width, height)
	}
	note := ""
	if m.state.IsRemembered {
		note = m.Muted.Render(m.Sprintf(catalog.MappingRemembered))
	}
	return m.renderHeader(m.Sprintf(catalog.MappingTitle, m.state.FileName), note, m.renderRule(width), body, width)
}

// renderRows scrolls the columns between their heading and the other rows. In a short terminal,
// it scrolls all the rows together, and omits the notes.
func (m *mappingScreen) renderRows(width, height int, listsLackingFields bool) string {
	widths := m.measureColumns(width)
	renderRow := func(row int) string { return m.rows.markRow(m.renderContext, m.renderRow(row, widths), row) }
	var settings, continueRow []string
	for row := len(m.state.Columns); row < m.rows.rowCount; row++ {
		if row < m.getContinueRow() {
			settings = append(settings, renderRow(row))
		} else {
			continueRow = append(continueRow, renderRow(row))
		}
	}
	notes := m.renderNotes(width, listsLackingFields)
	footer := layout.JoinParagraphs(notes, layout.JoinLines(settings...), layout.JoinLines(continueRow...))
	if len(m.state.Columns) == 0 {
		return footer
	}
	listHeight := height - lipgloss.Height(footer) - 2
	if listHeight < minColumnListHeight {
		return m.rows.view(m.renderContext, width, height, renderRow)
	}
	m.columnList.move(m.getVisibleColumn() - m.columnList.cursor)
	columns := m.columnList.view(m.renderContext, width, listHeight, renderRow)
	m.rows.visibleCount = m.columnList.visibleCount
	return layout.JoinParagraphs(layout.JoinLines(m.renderColumnHeading(widths), columns), footer)
}

// getVisibleColumn returns the index of the column that must be in view: that of the cursor, or
// else that of the problem, or else the same as before.
func (m *mappingScreen) getVisibleColumn() int {
	problem := m.state.Problem
	switch {
	case m.rows.cursor < len(m.state.Columns):
		return m.rows.cursor
	case problem != nil && problem.ColumnIndex >= 0:
		return problem.ColumnIndex
	}
	return m.columnList.cursor
}

// measureColumns gives the headers and the fields up to a third of width each, and the samples
// the rest.
func (m *mappingScreen) measureColumns(width int) mappingWidths {
	widths := mappingWidths{total: width, header: lipgloss.Width(m.Sprintf(catalog.MappingColumnHeading))}
	fieldWidth := lipgloss.Width(m.Sprintf(catalog.MappingNotUsed))
	for _, column := range m.state.Columns {
		widths.letter = len(column.Letter)
		widths.header = max(widths.header, lipgloss.Width(cmp.Or(column.Header, m.Sprintf(catalog.MappingNoHeader))))
		fieldWidth = max(fieldWidth, lipgloss.Width(column.Field))
	}
	for _, field := range m.state.Fields { // so that a choice does not move the table
		fieldWidth = max(fieldWidth, lipgloss.Width(field.Label))
	}
	widths.header = min(widths.header, width/4)
	fixedWidth := lipgloss.Width("› "+"  "+columnGap+columnGap+"→ ") + widths.letter
	widths.samples = max(0, width-fixedWidth-widths.header-min(fieldWidth, width/3))
	return widths
}

// joinCells aligns the parts of a column's row.
func (w mappingWidths) joinCells(letter, header, samples, field string) string {
	return layout.Pad(letter, w.letter) + "  " + layout.Pad(header, w.header) + columnGap + layout.Pad(samples, w.samples) + columnGap + field
}

func (m *mappingScreen) renderColumnHeading(widths mappingWidths) string {
	heading := widths.joinCells("", m.Sprintf(catalog.MappingColumnHeading), m.Sprintf(catalog.MappingSamplesHeading), "  "+m.Sprintf(catalog.MappingFieldHeading))
	return m.Title.Render(layout.Truncate("  "+heading, widths.total))
}

// renderRow renders a row of m.rows, with the problem below the column that causes it.
func (m *mappingScreen) renderRow(row int, widths mappingWidths) string {
	var text string
	switch {
	case row < len(m.state.Columns):
		text = m.renderColumn(m.state.Columns[row], widths)
	case row < m.getContinueRow():
		text = m.renderSetting(m.state.Settings[row-len(m.state.Columns)])
	default:
		text = m.renderContinue()
	}
	text = m.renderMenuRow(text, row == m.rows.cursor, widths.total)
	if problem := m.state.Problem; problem != nil && problem.ColumnIndex == row {
		indent := widths.letter + 2
		return text + "\n" + layout.JoinColumns("", indent, m.RenderError(problem.Text, widths.total-indent))
	}
	return text
}

func (m *mappingScreen) renderColumn(column view.MappedColumn, widths mappingWidths) string {
	header := cmp.Or(column.Header, m.Muted.Render(m.Sprintf(catalog.MappingNoHeader)))
	field := m.Muted.Render("  " + m.Sprintf(catalog.MappingNotUsed))
	if column.Field != "" {
		field = m.Accent.Render("→ " + column.Field)
	}
	return widths.joinCells(m.Muted.Render(column.Letter), header, m.Muted.Render(strings.Join(column.Samples, sampleSeparator)), field)
}

func (m *mappingScreen) renderSetting(setting view.MappingSetting) string {
	titleWidth, labelWidth := 0, 0
	for _, other := range m.state.Settings {
		titleWidth = max(titleWidth, lipgloss.Width(other.Title))
		labelWidth = max(labelWidth, lipgloss.Width(other.Choice.Label))
	}
	return layout.Pad(setting.Title, titleWidth) + columnGap + m.Accent.Render(layout.Pad(setting.Choice.Label, labelWidth)) + columnGap + m.Muted.Render(setting.Choice.Detail)
}

func (m *mappingScreen) renderContinue() string {
	if m.state.Problem != nil {
		return m.Muted.Render(m.Sprintf(catalog.MappingContinue))
	}
	return m.Sprintf(catalog.MappingContinue) + columnGap + m.Good.Render("✓ "+m.state.Status)
}

// renderNotes renders any problem that no column causes, the warnings, and optionally the fields
// without a column.
func (m *mappingScreen) renderNotes(width int, listsLackingFields bool) string {
	var problemText, lackingText string
	if problem := m.state.Problem; problem != nil && problem.ColumnIndex < 0 {
		problemText = layout.ClipHeight(m.RenderError(problem.Text, width), width, 3)
	}
	var required, optional []string
	for _, field := range m.state.Fields {
		switch {
		case field.Letter != "":
		case field.IsRequired:
			required = append(required, m.Warning.Render(m.Sprintf(catalog.MappingRequiredField, field.Label)))
		default:
			optional = append(optional, field.Label)
		}
	}
	lacking := slices.Concat(required, optional)
	if listsLackingFields && len(lacking) > 0 {
		lackingText = layout.HangingIndent("  ", m.Sprintf(catalog.MappingLackingFields, strings.Join(lacking, sampleSeparator)), width)
		lackingText = layout.ClipHeight(lackingText, width, 2)
	}
	return layout.JoinLines(problemText, lackingText, m.renderWarnings(m.state.Warnings, width))
}

// renderFields renders the side pane, which lists each field with its column. If they don't all
// fit, it lists only those without one.
func (m *mappingScreen) renderFields(width, height int) string {
	lines := []string{m.Title.Render(m.Sprintf(catalog.MappingFieldsHeading))}
	for _, field := range m.state.Fields {
		switch {
		case field.Letter == "" && field.IsRequired:
			lines = append(lines, layout.Justify(m.Warning.Render("! ")+field.Label, m.Warning.Render(m.Sprintf(catalog.MappingRequiredField, m.Sprintf(catalog.MappingNoColumn))), width))
		case field.Letter == "":
			lines = append(lines, layout.Justify("  "+field.Label, m.Muted.Render(m.Sprintf(catalog.MappingNoColumn)), width))
		case len(m.state.Fields) < height:
			lines = append(lines, layout.Justify(m.Good.Render("✓ ")+field.Label, m.Muted.Render(m.Sprintf(catalog.MappingInColumn, field.Letter)), width))
		}
	}
	return layout.ClipHeight(layout.JoinLines(lines...), width, height)
}

// renderWarnings renders each of warnings as a paragraph after an exclamation mark.
func (rc renderContext) renderWarnings(warnings []string, width int) string {
	var blocks []string
	for _, warning := range warnings {
		blocks = append(blocks, layout.HangingIndent(rc.Warning.Render("! "), rc.Warning.Render(warning), width))
	}
	return layout.JoinLines(blocks...)
}
