package data

import "slices"

// A decodedCell is a decoded cell of a worksheet.
type decodedCell struct {
	text   string
	column int32 // 1-based
	kind   Kind
	// isPlaceholder is true if the stored value is no result, should the cell have a formula.
	isPlaceholder bool
}

func (c decodedCell) hasContent() bool { return c.kind != Empty }

// markUncalculated makes c a formula with no saved result.
func (c *decodedCell) markUncalculated() {
	c.kind = kindError
	c.text = ""
}

// A sparseRow is a row in sparse form, whose size does not depend on the columns of its cells.
type sparseRow struct {
	line      int
	cells     []decodedCell // those that have a value or a formula
	newArrays []cellRange   // of the array formulas in cells

	merges openRanges // the merged ranges that intersect the row
	arrays openRanges // likewise, the ranges of array formulas
}

// applyRanges records the top left cells of r.merges and removes the cells that they cover, where
// a file may keep stale values. It also marks the placeholders in r.arrays as uncalculated.
func (r *sparseRow) applyRanges() {
	if len(r.merges)+len(r.arrays) == 0 {
		return
	}
	visible := r.cells[:0]
	for _, cell := range r.cells {
		if cell.isPlaceholder && r.arrays.find(cell.column) != nil {
			cell.markUncalculated()
		}
		if merged := r.merges.find(cell.column); merged != nil {
			if int(merged.top) != r.line || merged.left != cell.column {
				continue
			}
			merged.topLeft = cell
		}
		visible = append(visible, cell)
	}
	r.cells = visible
}

// measureWidth returns the last column in which r has content of its own, or 0.
func (r *sparseRow) measureWidth() int {
	width := 0
	for _, cell := range r.cells {
		if cell.hasContent() {
			width = max(width, int(cell.column))
		}
	}
	return width
}

// isCaption reports whether r has content in just one cell, and none merged from above, as a
// title, a section heading or a note does.
func (r *sparseRow) isCaption() bool {
	contentCount := 0
	for _, cell := range r.cells {
		if cell.hasContent() {
			contentCount++
		}
	}
	return contentCount == 1 && !slices.ContainsFunc(r.merges, func(merged openRange) bool {
		return int(merged.top) < r.line && merged.topLeft.hasContent()
	})
}

// expand returns r as a Row, which ends with its last content. Merged and array ranges are filled
// only up to tableWidth, so that one that spans the sheet adds no columns.
func (r *sparseRow) expand(tableWidth int) (*Row, error) {
	width := max(r.measureWidth(), tableWidth)
	row := &Row{Line: r.line, Cells: make([]string, width), kinds: make([]Kind, width)}
	for _, array := range r.arrays {
		for i := int(array.left) - 1; i < min(int(array.right), tableWidth); i++ {
			row.kinds[i] = kindError // unless the file has a value for it
		}
	}
	for _, cell := range r.cells {
		if i := int(cell.column) - 1; i < width {
			row.Cells[i] = cell.text
			row.kinds[i] = cell.kind
		}
	}
	isCaption := len(r.merges) > 0 && r.isCaption()
	row.isMergedCaption = isCaption && slices.ContainsFunc(r.merges, func(merged openRange) bool {
		return merged.topLeft.hasContent() && merged.left < merged.right && int(merged.right) >= tableWidth
	})
	if !isCaption {
		for _, merged := range r.merges {
			merged.fill(row, tableWidth)
		}
	}
	for width > 0 && row.kinds[width-1] == Empty {
		width--
	}
	row.Cells = row.Cells[:width]
	row.kinds = row.kinds[:width]
	return row, checkRowBytes(row)
}

// fill copies the top left cell of the merged range to its cells in row, up to tableWidth.
func (r openRange) fill(row *Row, tableWidth int) {
	end := min(int(r.right), tableWidth)
	if !r.topLeft.hasContent() || int(r.left) > end {
		return
	}
	row.merges = resize(row.merges, tableWidth)
	var origin mergeOrigin
	if int(r.top) < row.Line {
		origin = mergedFromAbove
	}
	for i := int(r.left) - 1; i < end; i++ {
		row.Cells[i] = r.topLeft.text
		row.kinds[i] = r.topLeft.kind
		row.merges[i] = origin
		origin |= mergedFromLeft
	}
}

// checkRowBytes returns an error if the text of row exceeds MaxRowBytes.
func checkRowBytes(row *Row) error {
	byteCount := 0
	for _, cell := range row.Cells {
		byteCount += len(cell)
	}
	if byteCount > MaxRowBytes {
		return newRowTooLongError(row.Line)
	}
	return nil
}
