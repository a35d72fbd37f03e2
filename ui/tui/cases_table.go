package tui

import (
	"slices"
	"strings"
	"time"

	"charm.land/lipgloss/v2"

	"idss/consult/cases"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

var caseColumnTitles = [cases.ColumnCount]catalog.Message{
	catalog.CasesColumnName, catalog.CasesColumnMetadata, catalog.CasesColumnBase, catalog.CasesColumnResult, catalog.CasesColumnDate,
}

const (
	caseRowIndent = 4 // the pointer and the mark
	caseColumnGap = 2
	// minSidePreviewWidth is the least width at which the preview is beside the table.
	minSidePreviewWidth = 120
	// minPreviewBodyHeight is the least height that holds the table and a preview below it.
	minPreviewBodyHeight = 12
)

func (s *casesScreen) view(width, height int) renderedView {
	var body renderedView
	height -= headerHeight
	if s.isFiltering || s.filter.text() != "" {
		body = s.filter.filterView(s.renderContext, width)
		height--
	}
	if !s.isFiltering {
		body.cursor = nil
	}
	body.text = layout.JoinLines(body.text, s.renderBody(width, max(2, height)))
	note := s.Sprintf(catalog.CasesCount, len(s.rows))
	if s.isLoading {
		note = "…"
	}
	if len(s.markedNames) > 0 {
		note = s.Sprintf(catalog.CasesMarkedCount, len(s.markedNames)) + " · " + note
	}
	return s.renderHeader(s.Sprintf(catalog.SavedCasesTitle), s.Muted.Render(note), s.renderRule(width), body, width)
}

// renderBody renders the table, with the preview beside or below it if there is room.
func (s *casesScreen) renderBody(width, height int) string {
	switch {
	case len(s.rows) == 0 && s.isLoading:
		return s.Muted.Render("  …")
	case len(s.rows) == 0:
		return s.Muted.Render("  " + s.Sprintf(catalog.CaseNone))
	case width >= minSidePreviewWidth:
		tableWidth := width - width*3/10 - dividerWidth
		return s.renderDivided(s.renderTable(tableWidth, height), tableWidth, s.renderPreview(width*3/10, height), width, height)
	case height < minPreviewBodyHeight:
		return s.renderTable(width, height)
	}
	tableHeight := min(len(s.rows)+2, height*3/5)
	return layout.Fit(s.renderTable(width, tableHeight), width, tableHeight) + "\n" + s.renderRule(width) + "\n" + s.renderPreview(width, height-tableHeight-1)
}

func (s *casesScreen) renderTable(width, height int) string {
	s.measureColumns(height)
	widths := fitCaseColumns(s.columnWidths, width)
	header := joinCaseCells(func(column cases.Column) string {
		title := layout.Pad(s.renderColumnTitle(column), widths[column])
		return s.markClickable(title, func() { s.sortBy(column) })
	})
	rows := s.menu.view(s.renderContext, width, height-1, func(index int) string {
		row, mark := s.rows[index], "  "
		if slices.Contains(s.markedNames, row.Name) {
			mark = s.Accent.Render("● ")
		}
		cells := joinCaseCells(func(column cases.Column) string { return s.renderCell(row, column, widths[column]) })
		return s.renderMenuRow(mark+cells, index == s.menu.cursor, width)
	})
	return strings.Repeat(" ", caseRowIndent) + header + "\n" + rows
}

// measureColumns widens s.columnWidths to fit the titles and the rows within distance of the cursor.
func (s *casesScreen) measureColumns(distance int) {
	rows := s.rows[max(0, s.menu.cursor-distance):min(len(s.rows), s.menu.cursor+distance)]
	for column := range cases.ColumnCount {
		width := max(s.columnWidths[column], lipgloss.Width(s.Sprintf(caseColumnTitles[column])+" ▲"))
		for _, row := range rows {
			width = max(width, lipgloss.Width(s.formatCell(row, column)))
		}
		s.columnWidths[column] = width
	}
}

// fitCaseColumns narrows widths until a row fits in tableWidth. It omits the time of day first, and then
// narrows the widest text column. The name and the result keep twice the width of the other two.
func fitCaseColumns(widths [cases.ColumnCount]int, tableWidth int) [cases.ColumnCount]int {
	excess := caseRowIndent + caseColumnGap*(len(widths)-1) - tableWidth
	for _, width := range widths {
		excess += width
	}
	if excess > 0 {
		excess -= widths[cases.DateColumn] - len(time.DateOnly)
		widths[cases.DateColumn] = len(time.DateOnly)
	}
	for ; excess > 0; excess-- {
		weighted := []int{widths[cases.NameColumn], 2 * widths[cases.MetadataColumn], 2 * widths[cases.BaseColumn], widths[cases.ResultColumn]}
		widest := slices.Index(weighted, slices.Max(weighted))
		widths[widest] = max(1, widths[widest]-1)
	}
	return widths
}

func joinCaseCells(renderCell func(cases.Column) string) string {
	cells := make([]string, cases.ColumnCount)
	for column := range cases.ColumnCount {
		cells[column] = renderCell(column)
	}
	return strings.Join(cells, strings.Repeat(" ", caseColumnGap))
}

func (s *casesScreen) renderColumnTitle(column cases.Column) string {
	title := s.Sprintf(caseColumnTitles[column])
	switch {
	case column != s.order.Column:
		return s.Muted.Render(title)
	case s.order.IsDescending:
		return s.Accent.Render(title + " ▼")
	}
	return s.Accent.Render(title + " ▲")
}

func (s *casesScreen) formatCell(row cases.Summary, column cases.Column) string {
	if column == cases.ResultColumn {
		return row.GetSymbol() + " " + row.FormatOutcome(s.Printer)
	}
	return row.FormatCell(s.Printer, column)
}

// renderCell renders one cell in exactly width cells.
func (s *casesScreen) renderCell(row cases.Summary, column cases.Column, width int) string {
	text := s.formatCell(row, column)
	switch column {
	case cases.NameColumn:
		return layout.Pad(text, width)
	case cases.ResultColumn:
		return s.getOutcomeStyle(row).Render(layout.Pad(text, width))
	case cases.DateColumn:
		text = text[:min(len(text), width)]
	}
	return s.Muted.Render(layout.Pad(text, width))
}

// getOutcomeStyle returns the style of the severity of summary, or no style if it has none.
func (rc renderContext) getOutcomeStyle(summary cases.Summary) lipgloss.Style {
	if summary.Severity == value.NoSeverity {
		return lipgloss.NewStyle()
	}
	return rc.GetSeverityStyle(summary.Severity)
}
