package data

import (
	"archive/zip"
	"errors"
	"slices"

	"github.com/xuri/excelize/v2"

	"idss/kb/data/xmlscan"
)

// A sheetUsage describes the cells that a worksheet uses. Rows and columns are numbered from 1.
type sheetUsage struct {
	lastRow int
	// lastColumn is the last column with a value, a formula or a merged range, apart from the
	// columns that are to be replaced. A cell that has only a style doesn't count.
	lastColumn int
	// leadingRowCount is the number of rows at the top that all have a value in column A.
	leadingRowCount int
	// headerStyles holds the style of each nonempty cell in the header row.
	headerStyles []int
	// replacedFormula is the reference of a formula that would be overwritten, or "".
	replacedFormula string
}

// A cellPosition tracks the row and column of a scan. A tag that has no reference follows the
// preceding one.
type cellPosition struct{ row, column int }

func (p *cellPosition) enterRow(in *xmlscan.Stream) {
	p.column = 0
	p.row++
	if row := in.GetIntAttribute("r"); row > 0 {
		p.row = row
	}
}

func (p *cellPosition) enterCell(in *xmlscan.Stream) {
	reference := in.GetAttribute("r")
	p.column++
	if reference != "" {
		p.column, _ = parseCellReference(reference)
	}
}

// formatCellReference returns a reference such as AB12. row and column must be within a sheet.
func formatCellReference(row, column int) string {
	reference, _ := excelize.CoordinatesToCellName(column, row)
	return reference
}

// scanSheetUsage reads the worksheet part. Its cells in replacedColumns, below headerRow, are to be
// overwritten.
func scanSheetUsage(part *zip.File, headerRow int, replacedColumns []int) (usage sheetUsage, err error) {
	content, err := part.Open()
	if err != nil {
		return usage, err
	}
	defer content.Close()
	var position cellPosition
	var style int
	s := xmlscan.NewStream(content)
	for ; s.Current != ""; s.Advance() {
		if !s.IsStartTag() {
			continue
		}
		switch s.GetName() {
		case "row":
			position.enterRow(s)
			if position.row <= usage.lastRow {
				return usage, errors.New("the rows of the input sheet are not in ascending order")
			}
			usage.lastRow = position.row
		case "c":
			position.enterCell(s)
			if position.row == headerRow {
				style = s.GetIntAttribute("s")
			}
		case "v", "is", "f":
			if !slices.Contains(replacedColumns, position.column) {
				usage.addCell(position, position.row == headerRow, style)
			} else if s.GetName() == "f" && position.row > headerRow {
				usage.replacedFormula = formatCellReference(position.row, position.column)
			}
		case "mergeCell":
			merged, _ := parseCellRange(s.GetAttribute("ref")) // the reader has validated it
			if merged.right < MaxColumns {                     // a banner across whole rows leaves no column to its right
				usage.lastColumn = max(usage.lastColumn, int(merged.right))
			}
		case "extLst", "AlternateContent": // their children reuse names such as f and row
			s.ReadChildren()
		}
	}
	return usage, s.Err()
}

// addCell records a nonempty cell.
func (u *sheetUsage) addCell(position cellPosition, isHeader bool, style int) {
	u.lastColumn = max(u.lastColumn, position.column)
	if position.column == 1 && position.row == u.leadingRowCount+1 {
		u.leadingRowCount++
	}
	if isHeader {
		u.headerStyles = append(u.headerStyles, style)
	}
}

// chooseHeaderStyle returns the most frequent style in the header row, or the first of several.
func (u *sheetUsage) chooseHeaderStyle() (chosen int) {
	counts := map[int]int{}
	for _, style := range u.headerStyles {
		counts[style]++
		if counts[style] > counts[chosen] {
			chosen = style
		}
	}
	return chosen
}
