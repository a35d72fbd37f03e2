package load

import (
	"strings"

	"idss/kb/data"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A sheetRenderer renders the cells of a data file as the text of file, each row on its original
// line number, so that diagnostics and rules can have spans in them.
type sheetRenderer struct {
	file      *syntax.File
	text      strings.Builder
	lineCount int
}

// renderTable reads the rest of table, and sets the text of s.file. It fails past maxBytes.
func (s *sheetRenderer) renderTable(table *data.Table, maxBytes int) (*tableLayout, error) {
	var layout tableLayout
	for row, err := range table.Rows() {
		switch {
		case err != nil:
			return nil, err
		case row.Err != nil:
			return nil, row.Err
		case s.text.Len() > maxBytes:
			return nil, &data.Error{Code: data.TooLarge, File: table.Name, Limit: MaxSourceBytes}
		case row.Line < table.HeaderLine:
			layout.captions = append(layout.captions, s.renderRow(row))
		case row.Line == table.HeaderLine:
			layout.header = s.renderRow(row)
		default:
			if layout.header.cells == nil { // JSON and databases have no header row, and an older saved case omits it
				layout.header = s.renderRow(&data.Row{Line: table.HeaderLine, Cells: table.Header})
			}
			layout.rows = append(layout.rows, s.renderRow(row))
		}
	}
	s.file.Text = s.text.String()
	return &layout, nil
}

// renderRow appends the trimmed cells of row to the text.
func (s *sheetRenderer) renderRow(row *data.Row) tableRow {
	for ; s.lineCount < row.Line; s.lineCount++ {
		s.text.WriteByte('\n')
	}
	rendered := tableRow{span: syntax.Span{File: s.file, From: s.text.Len()}}
	for i, cell := range row.Cells {
		if i > 0 {
			s.text.WriteString(syntax.CellSeparator)
		}
		cell = strings.TrimSpace(value.Normalize(value.SanitizeLine(cell)))
		span := syntax.Span{File: s.file, From: s.text.Len(), To: s.text.Len() + len(cell)}
		rendered.cells = append(rendered.cells, tableCell{newCellNode(cell, span), getCellKind(row, i)})
		s.text.WriteString(cell)
	}
	rendered.span.To = s.text.Len()
	s.lineCount++
	s.text.WriteByte('\n')
	return rendered
}

func getCellKind(row *data.Row, index int) cellKind {
	switch {
	case row.IsText(index):
		return textCell
	case row.IsPercentage(index):
		return percentageCell
	case row.IsScaled(index):
		return scaledCell
	}
	return typedCell
}
