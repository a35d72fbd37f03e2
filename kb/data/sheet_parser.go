package data

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"idss/kb/data/xmlscan"
)

// A rawCell is a cell as a worksheet stores it.
type rawCell struct {
	cellType   string // the t attribute
	styleIndex int
	text       string
	hasValue   bool // it has a <v> or an <is> element, which may be empty
	hasFormula bool
}

// A parsedSegment is the rows in one segment of a worksheet's XML.
type parsedSegment struct {
	rows    []sparseRow
	isLast  bool  // the sheet's rows end in this segment
	err     error // what follows rows is corrupt
	isInRow bool  // err is in the last of rows
}

// A sheetParser parses one segment of a worksheet's XML.
type sheetParser struct {
	xmlscan.Scanner
	book  *workbook
	cells []decodedCell // the backing array of all the rows
}

// parseSegment parses segment, which must begin and end outside a row. It is safe for concurrent
// use.
func (b *workbook) parseSegment(segment string) parsedSegment {
	const typicalCellBytes = 30
	cellCapacity := len(segment) / typicalCellBytes
	rowCapacity := min(cellCapacity, strings.Count(segment, "row>"))
	p := sheetParser{Scanner: xmlscan.NewScanner(segment), book: b, cells: make([]decodedCell, 0, cellCapacity)}
	parsed := parsedSegment{rows: make([]sparseRow, 0, rowCapacity)}
	for !parsed.isLast && p.NextTag() {
		switch {
		case p.Name == "row" && p.IsStart:
			parsed.rows = append(parsed.rows, p.parseRow())
			parsed.isInRow = p.Err() != nil
		case p.Name == "row", p.Name == "c":
			p.Fail(errors.New("a cell is outside any row"))
		case p.Name == "sheetData", p.Name == "worksheet":
			parsed.isLast = p.IsEnd
		}
	}
	parsed.err = p.Err()
	return parsed
}

// parseRow parses the current <row> element. The result's line is 0 if it has no valid number.
func (p *sheetParser) parseRow() sparseRow {
	var row sparseRow
	if line, err := strconv.Atoi(p.GetAttribute("r")); err == nil && 0 < line && line <= excelize.TotalRows {
		row.line = line
	}
	start := len(p.cells)
	for column := 0; p.NextChild("row"); {
		if p.Name != "c" {
			p.SkipElement()
			continue
		}
		column = p.parseColumnNumber(column)
		raw := p.parseCell(&row)
		if !raw.hasValue && !raw.hasFormula {
			continue
		}
		cell, err := p.book.decodeCell(raw)
		if err != nil {
			p.Fail(err)
		}
		cell.column = int32(column)
		p.cells = append(p.cells, cell)
	}
	row.cells = p.cells[start:]
	return row
}

// parseColumnNumber returns the 1-based column of the current <c> element, which is previous+1 if
// it has no reference.
func (p *sheetParser) parseColumnNumber(previous int) int {
	column := previous + 1
	reference := p.GetAttribute("r")
	if reference != "" {
		column, _ = parseCellReference(reference)
	}
	if column < 1 || column > MaxColumns {
		p.Fail(fmt.Errorf("the cell reference %.12q is out of range", reference))
	}
	return column
}

// parseCell parses the current <c> element, and adds the range of its array formula to row.
func (p *sheetParser) parseCell(row *sparseRow) rawCell {
	cell := rawCell{cellType: p.GetAttribute("t"), styleIndex: p.GetIntAttribute("s")}
	var value, inlineText string
	for p.NextChild("c") {
		switch p.Name {
		case "v":
			cell.hasValue = true
			value = p.ReadText()
		case "is":
			cell.hasValue = true
			inlineText = readRichText(&p.Scanner)
		case "f":
			cell.hasFormula = true
			p.parseFormula(row)
		default:
			p.SkipElement()
		}
	}
	cell.text = cmp.Or(value, inlineText) // some programs store both
	if cell.cellType == "inlineStr" {
		cell.text = cmp.Or(inlineText, value)
	}
	return cell
}

// parseFormula skips the current <f> element. If the formula also computes cells that have no <f>
// of their own, it adds their range to row.
func (p *sheetParser) parseFormula(row *sparseRow) {
	if formulaType := p.GetAttribute("t"); formulaType == "array" || formulaType == "dataTable" {
		if array, isValid := parseCellRange(p.GetAttribute("ref")); isValid {
			row.newArrays = append(row.newArrays, array)
		}
	}
	p.SkipElement()
}
