package data

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// SummarySheet names the sheet of a new workbook that holds the summary. A reader does not take it
// for the table, unless it is asked for by name.
const SummarySheet = "idss_summary"

// The bounds on a column's width, and the width of a column with no sample, in characters.
const (
	minColumnWidth     = 10
	maxColumnWidth     = 60
	defaultColumnWidth = 30
)

// A SummaryRow is a line of the summary sheet.
type SummaryRow struct {
	Text     string
	RowCount int
	// IsHeading is true for a row that has no count, and introduces those below it.
	IsHeading bool
}

// A workbookWriter writes rows into one sheet of a copy of a workbook. That is either the input,
// which gains the result columns, or an empty workbook, which gains all columns.
type workbookWriter struct {
	archive *packageEditor
	styles  *styleEditor
	input   *Table
	// isNew is false if the input's own cells are already in the sheet.
	isNew bool

	sheetName   string
	headerRow   int
	headerStyle int
	dimension   string // as in sheetLayout
	columns     []sheetColumn

	sheet    *sheetEditor // nil until the first rows have provided the columns' widths
	rowCount int
}

// A sheetColumn is a column of the sheet that the writer sets.
type sheetColumn struct {
	OutputColumn
	number int // from 1
	// cellIndex is the index of the column's cell in a sheetRow, or -1 to clear the column.
	cellIndex int
	// isReused is true for a result column of an earlier batch, which keeps its header and width.
	isReused bool
	// isFixedPoint is true if the column's untyped cells look like amounts, such as 1200.50.
	isFixedPoint bool
}

// A sheetRow holds the cells that a worker has prepared for one row.
type sheetRow struct {
	line  int // of the input
	cells []sheetCell
}

// encode appends row and extra to b as one sheetRow.
func (w *workbookWriter) encode(b *Block, row *Row, extra []Cell) {
	cells := make([]sheetCell, 0, len(w.columns))
	for i := 0; w.isNew && i < len(row.Cells); i++ {
		cells = append(cells, w.convertInputCell(row, i))
	}
	for _, cell := range extra {
		cells = append(cells, sheetCell{kind: cell.Kind, text: string(cell.Text)})
	}
	b.rows = append(b.rows, sheetRow{row.Line, cells})
}

// convertInputCell returns cell i of row for a new workbook. Its kind is kindUntyped if it would
// lose a trailing zero as a number, as 1.10 would.
func (w *workbookWriter) convertInputCell(row *Row, i int) sheetCell {
	kind, text := row.inferCell(i, w.input.DecimalComma)
	switch {
	case row.IsPercentage(i):
		kind = kindPercent
	case kind == Number && row.getKind(i) == kindUntyped && strings.HasSuffix(text, "0") && strings.Contains(text, "."):
		kind = kindUntyped
	}
	return sheetCell{kind: kind, text: text}
}

// writeRows sets rows in the sheet. It fails at Excel's limit on rows or on the length of a cell.
func (w *workbookWriter) writeRows(rows []sheetRow) error {
	if w.sheet == nil && len(rows) > 0 {
		if err := w.startSheet(rows); err != nil {
			return err
		}
	}
	cells := make([]sheetCell, len(w.columns))
	for _, row := range rows {
		w.rowCount++
		if w.isNew {
			row.line = w.headerRow + w.rowCount
		}
		for i, column := range w.columns {
			cells[i] = column.getCell(row)
		}
		if err := w.setRow(row.line, cells); err != nil {
			return err
		}
	}
	return nil
}

func (w *workbookWriter) setRow(line int, cells []sheetCell) error {
	if line > excelize.TotalRows {
		return &Error{Code: TooManySheetRows, Limit: excelize.TotalRows}
	}
	if slices.ContainsFunc(cells, sheetCell.isTooLong) {
		return &Error{Code: CellTooLong, Line: line, Limit: excelize.TotalCellChars}
	}
	return w.sheet.setRow(line, cells)
}

// getCell returns the cell of row in c, with its position and its number format.
func (c *sheetColumn) getCell(row sheetRow) (cell sheetCell) {
	if c.cellIndex >= 0 {
		cell = row.cells[c.cellIndex]
	}
	cell.column = c.number
	if c.isReused {
		cell.style = inheritedStyle
	}
	if cell.kind == kindUntyped && c.isFixedPoint {
		cell.kind = Number
	}
	// A percent format changes how an input cell is read, so the cell's kind must agree with it.
	if !c.isInput || strings.HasSuffix(c.NumberFormat, "%") == (cell.kind == kindPercent) {
		cell.numberFormat = c.NumberFormat
	}
	return cell
}

// detectFixedPoint sets c.isFixedPoint, and the matching number format, if c has several different
// numbers in sample, all with the same number of decimals.
func (c *sheetColumn) detectFixedPoint(sample []sheetRow) {
	texts, decimalCounts := map[string]bool{}, map[int]bool{}
	decimalCount := 0
	for _, row := range sample {
		cell := row.cells[c.cellIndex]
		if cell.text == "" {
			continue
		}
		if cell.kind != Number && cell.kind != kindUntyped {
			return
		}
		_, fraction, _ := strings.Cut(cell.text, ".")
		decimalCount = len(fraction)
		decimalCounts[decimalCount] = true
		texts[cell.text] = true
	}
	if len(texts) > 1 && len(decimalCounts) == 1 && decimalCount > 0 && decimalCount < maxSheetDigits {
		c.isFixedPoint = true
		c.NumberFormat = cmp.Or(c.NumberFormat, "0."+strings.Repeat("0", decimalCount))
	}
}

// estimateWidth returns a width that fits the header of c and its cells in sample.
func (c *sheetColumn) estimateWidth(sample []sheetRow) int {
	const padding = 3
	width := 0
	for _, row := range sample {
		width = max(width, c.getCell(row).estimateWidth())
	}
	if width == 0 && !c.isInput {
		width = defaultColumnWidth
	}
	headerWidth := sheetCell{text: c.getSheetHeader()}.estimateWidth()
	return min(max(width+padding, headerWidth+padding, minColumnWidth), maxColumnWidth)
}

// startSheet sizes the added columns by sample, and writes their headers.
func (w *workbookWriter) startSheet(sample []sheetRow) (err error) {
	layout := sheetLayout{dimension: w.dimension}
	var header []sheetCell
	for i := range w.columns {
		column := &w.columns[i]
		if column.isInput {
			column.detectFixedPoint(sample)
		}
		if column.cellIndex < 0 {
			header = append(header, sheetCell{column: column.number})
		} else if !column.isReused {
			header = append(header, sheetCell{column: column.number, kind: Text, text: column.getSheetHeader(), style: w.headerStyle})
			layout.firstColumn = cmp.Or(layout.firstColumn, column.number)
			layout.widths = append(layout.widths, column.estimateWidth(sample))
		}
	}
	w.sheet, err = w.archive.editSheet(w.archive.sheets[w.sheetName], layout, w.styles)
	if err != nil {
		return err
	}
	return w.setRow(w.headerRow, header)
}

// finish completes the workbook, with summary in its summary sheet if it has one.
func (w *workbookWriter) finish(summary []SummaryRow) error {
	if w.sheet == nil {
		if err := w.startSheet(nil); err != nil {
			return err
		}
	}
	if err := w.sheet.finish(); err != nil {
		return err
	}
	if w.archive.sheets[SummarySheet] != nil && w.sheetName != SummarySheet {
		if err := w.writeSummary(summary); err != nil {
			return err
		}
	}
	if len(w.styles.derived) > 0 {
		if err := w.archive.writePart(w.archive.styles, w.styles.encodePart()); err != nil {
			return err
		}
	}
	return w.archive.finish()
}

// writeSummary replaces the rows at the top of the summary sheet, in its first two columns.
func (w *workbookWriter) writeSummary(summary []SummaryRow) error {
	part := w.archive.sheets[SummarySheet]
	usage, err := scanSheetUsage(part, 0, nil)
	if err != nil {
		return err
	}
	sheet, err := w.archive.editSheet(part, sheetLayout{}, w.styles)
	if err != nil {
		return err
	}
	for i, row := range resize(summary, max(len(summary), usage.leadingRowCount)) {
		cells := []sheetCell{{column: 1, kind: Text, text: row.Text}, {column: 2, kind: Number}}
		if row.IsHeading {
			cells[0].style = w.headerStyle
		} else if row.Text != "" {
			cells[1].text = strconv.Itoa(row.RowCount)
		}
		if err := sheet.setRow(i+1, cells); err != nil {
			return err
		}
	}
	return sheet.finish()
}
