package data

import "slices"

// prependLeadingRows makes t.leadingRows, if there are any, the first chunk of t. Each gets the
// header's width. A malformed title is not an error.
func (t *Table) prependLeadingRows() {
	if t.leadingRows == nil {
		return
	}
	for _, row := range t.leadingRows {
		t.normalizeWidth(row)
		row.Err = nil
	}
	readRemaining := t.readChunk
	t.readChunk = func() (Chunk, error) {
		t.readChunk = readRemaining
		return Chunk(slices.Values(t.leadingRows)), nil
	}
}
