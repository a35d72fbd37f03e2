package data

// A mergeOrigin says from which direction a cell of a merged range got its value. It is zero for
// a range's top left cell, and outside a range.
type mergeOrigin uint8

const (
	mergedFromAbove mergeOrigin = 1 << iota
	mergedFromLeft
)

// IsMergedFromAbove reports whether cell i repeats a merged cell that starts in an earlier row.
func (r *Row) IsMergedFromAbove(i int) bool {
	return i < len(r.merges) && r.merges[i]&mergedFromAbove != 0
}

// IsMergedFromLeft reports whether cell i repeats a merged cell that starts in an earlier column.
func (r *Row) IsMergedFromLeft(i int) bool {
	return i < len(r.merges) && r.merges[i]&mergedFromLeft != 0
}

// IsMergedCaption reports whether the row has one value, in a cell that is merged up to the table's
// last column, as a heading between records is.
func (r *Row) IsMergedCaption() bool { return r.isMergedCaption }

// continuesMerge reports whether r repeats a nonblank cell that is merged from the row above.
func (r *Row) continuesMerge() bool {
	for i := range r.Cells {
		if r.IsMergedFromAbove(i) && r.getCell(i) != "" {
			return true
		}
	}
	return false
}
