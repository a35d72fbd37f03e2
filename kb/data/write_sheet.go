package data

import (
	"archive/zip"
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"idss/kb/data/xmlscan"
)

// A sheetEditor streams a copy of a worksheet's XML, and sets cells in ascending order of rows.
// Every other cell is copied byte for byte, so a formula keeps its saved result, or its lack of one.
//
// Write errors are sticky in out, and are reported by the next setRow or finish.
type sheetEditor struct {
	in       *xmlscan.Stream
	out      *bufio.Writer
	cells    cellEncoder
	position cellPosition // of the last row and cell that were read
	hasRows  bool         // false if the source has a self-closing <sheetData/>
}

// A sheetLayout holds the changes to the elements that precede a sheet's rows.
type sheetLayout struct {
	// dimension is the range of used cells, or "" if it is unknown.
	dimension string
	// widths holds the widths of consecutive columns, from the 1-based firstColumn.
	widths      []int
	firstColumn int
}

// editSheet starts to replace the worksheet part, and copies it up to its first row.
func (e *packageEditor) editSheet(part *zip.File, layout sheetLayout, styles *styleEditor) (*sheetEditor, error) {
	content, err := part.Open() // it need not be closed
	if err != nil {
		return nil, err
	}
	replacement, err := e.replacePart(part)
	if err != nil {
		return nil, err
	}
	sheet := &sheetEditor{in: xmlscan.NewStream(content), out: bufio.NewWriterSize(replacement, chunkBytes)}
	sheet.cells = cellEncoder{styles: styles, isDate1904: e.source.date1904}
	return sheet, sheet.copyProlog(layout)
}

func (e *sheetEditor) write(content xmlscan.Markup) { _, _ = e.out.WriteString(string(content)) }

// newTruncationError returns the error for a sheet that ended too early.
func (e *sheetEditor) newTruncationError() error { return cmp.Or(e.in.Err(), io.ErrUnexpectedEOF) }

// copyProlog copies the sheet through the start tag of <sheetData>, and applies layout.
func (e *sheetEditor) copyProlog(layout sheetLayout) error {
	var columnRanges []xmlscan.Markup
	for ; !e.in.IsStartOf("sheetData"); e.in.Advance() {
		switch {
		case e.in.Current == "":
			return e.newTruncationError()
		case e.in.IsStartOf("cols"):
			columnRanges = append(columnRanges, e.in.ReadChildren()...)
		case e.in.IsStartOf("dimension") && layout.dimension == "":
			e.in.ReadChildren()
		case e.in.IsStartOf("dimension"):
			e.write(e.in.Current.WithAttribute("ref", layout.dimension))
		default:
			e.write(e.in.Current)
		}
	}
	e.cells.prefix = e.in.Current.GetPrefix()
	columnRanges = layout.applyWidths(columnRanges, e.cells.prefix)
	if len(columnRanges) > 0 {
		fmt.Fprintf(e.out, "<%[1]scols>%[2]s</%[1]scols>", e.cells.prefix, xmlscan.Join(columnRanges))
	}
	e.hasRows = !e.in.IsSelfClosing()
	e.write(e.in.Current.ToOpenTag())
	e.in.Advance()
	return nil
}

// applyWidths returns the <col> elements in ranges with those for l.widths. A range that overlaps
// those columns, and may hide them, is cut around them.
func (l sheetLayout) applyWidths(ranges []xmlscan.Markup, prefix string) []xmlscan.Markup {
	if len(l.widths) == 0 {
		return ranges
	}
	var before, added, after []xmlscan.Markup
	nextColumn := l.firstColumn + len(l.widths)
	for _, columnRange := range ranges {
		first, last := columnRange.GetIntAttribute("min"), columnRange.GetIntAttribute("max")
		if first < l.firstColumn {
			before = append(before, columnRange.WithAttribute("max", strconv.Itoa(min(last, l.firstColumn-1))))
		}
		if last >= nextColumn {
			after = append(after, columnRange.WithAttribute("min", strconv.Itoa(max(first, nextColumn))))
		}
	}
	for i, width := range l.widths {
		element := fmt.Sprintf(`<%scol min="%[2]d" max="%[2]d" width="%[3]d" customWidth="1"/>`, prefix, l.firstColumn+i, width)
		added = append(added, xmlscan.Markup(element))
	}
	return slices.Concat(before, added, after)
}

// setRow sets cells, which must be in ascending order of columns, in the 1-based row.
func (e *sheetEditor) setRow(row int, cells []sheetCell) error {
	if e.seekRow(row) {
		cells = e.mergeCells(cells)
	} else {
		fmt.Fprintf(e.out, `<%srow r="%d">`, e.cells.prefix, row)
	}
	for _, cell := range cells {
		e.writeCell(row, cell)
	}
	_, err := e.out.WriteString("</" + e.cells.prefix + "row>")
	return err
}

// seekRow copies the rows before row, and reports whether e.in is then at the start of row.
func (e *sheetEditor) seekRow(row int) bool {
	for e.hasRows && e.in.Current != "" && !e.in.IsEndTag() {
		if e.in.IsStartOf("row") {
			next := e.position
			next.enterRow(e.in)
			if next.row > row {
				return false
			}
			e.position = next
			if next.row == row {
				return true
			}
		}
		e.in.CopyElement(e.out)
	}
	return false
}

// mergeCells copies the current row without its end tag, and inserts cells among its own. It
// returns the cells that belong after the last one.
func (e *sheetEditor) mergeCells(cells []sheetCell) (remaining []sheetCell) {
	if e.copyRowTag() {
		return cells
	}
	for e.in.Current != "" && !e.in.IsEndTag() {
		if e.in.IsStartOf("c") {
			e.position.enterCell(e.in)
		} else if e.in.IsStartTag() { // <extLst> must follow all cells
			e.position.column = MaxColumns + 1
		}
		for len(cells) > 0 && cells[0].column < e.position.column {
			e.writeCell(e.position.row, cells[0])
			cells = cells[1:]
		}
		if len(cells) == 0 || cells[0].column != e.position.column {
			e.in.CopyElement(e.out)
			continue
		}
		cell := cells[0]
		cells = cells[1:]
		if cell.style == inheritedStyle {
			cell.style = e.in.GetIntAttribute("s")
		}
		_, _ = e.out.Write(e.cells.appendCell(e.out.AvailableBuffer(), e.position.row, cell))
		e.in.CopyElement(io.Discard)
	}
	e.in.Advance()
	return cells
}

// copyRowTag copies the start tag of the current row, and reports whether the row has no end tag.
func (e *sheetEditor) copyRowTag() (isSelfClosing bool) {
	isSelfClosing = e.in.IsSelfClosing()
	e.write(e.in.Current.WithoutAttribute("spans").ToOpenTag()) // an optional hint of the columns in use
	e.in.Advance()
	return isSelfClosing
}

// writeCell writes cell, which replaces none, unless it is empty.
func (e *sheetEditor) writeCell(row int, cell sheetCell) {
	if cell.style == inheritedStyle {
		cell.style = 0
	}
	if cell.text != "" {
		_, _ = e.out.Write(e.cells.appendCell(e.out.AvailableBuffer(), row, cell))
	}
}

// finish copies the rest of the sheet.
func (e *sheetEditor) finish() error {
	if !e.hasRows {
		fmt.Fprintf(e.out, "</%ssheetData>", e.cells.prefix)
	}
	if e.in.Current == "" {
		return e.newTruncationError()
	}
	for ; e.in.Current != ""; e.in.Advance() {
		e.write(e.in.Current)
	}
	if err := e.in.Err(); err != nil {
		return err
	}
	return e.out.Flush()
}
