package dataset

import "strings"

// A rowBlock holds consecutive rows. Its trimmed cells are concatenated in column-major order, so a pass
// over a column reads contiguous memory, and the garbage collector has no pointers to scan.
type rowBlock struct {
	lines   []int
	text    string
	offsets []int  // in text, of each cell and of the end
	isTyped []bool // for each cell in row-major order; nil in a text file
}

// setCells stores cells, which holds the rows of b in row-major order.
func (b *rowBlock) setCells(cells []string) {
	byteCount := 0
	for _, cell := range cells {
		byteCount += len(cell)
	}
	var text strings.Builder
	text.Grow(byteCount)
	b.offsets = make([]int, 1, len(cells)+1)
	columnCount := len(cells) / len(b.lines)
	for columnIndex := range columnCount {
		for i := columnIndex; i < len(cells); i += columnCount {
			text.WriteString(strings.TrimSpace(cells[i]))
			b.offsets = append(b.offsets, text.Len())
		}
	}
	b.text = text.String()
}

func (b *rowBlock) getCell(rowIndex, columnIndex int) string {
	i := columnIndex*len(b.lines) + rowIndex
	return b.text[b.offsets[i]:b.offsets[i+1]]
}
