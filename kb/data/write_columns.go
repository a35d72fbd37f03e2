package data

import (
	"cmp"
	"slices"
)

// OutputColumns describes the columns that a [Writer] writes.
type OutputColumns struct {
	// Results follow the columns of the input.
	Results []OutputColumn
	// InputFormats holds a new workbook's number formats for the input's columns, by index.
	InputFormats map[int]string
	// Earlier holds the result columns that an earlier batch added to the input.
	Earlier []EarlierColumn
}

// An OutputColumn is a column that a [Writer] adds.
type OutputColumn struct {
	Name string
	// Label, if not empty, is the column's header in a workbook.
	Label string
	// NumberFormat is a spreadsheet's format code for the column's numbers, or "".
	NumberFormat string

	isInput bool
}

// An EarlierColumn is a column of the input that [Table.OmitColumns] has removed.
type EarlierColumn struct {
	Name  string // as in OutputColumn
	Index int    // in the file's header
}

// ListResultNames returns the Name of each of c.Results.
func (c OutputColumns) ListResultNames() (names []string) {
	for _, result := range c.Results {
		names = append(names, result.Name)
	}
	return names
}

func (c OutputColumn) getSheetHeader() string { return cmp.Or(c.Label, c.Name) }

// findReusableIndexes returns the indexes of the earlier columns of the leading c.Results. It
// returns nil if a new result precedes an earlier one, because reuse would then change their order.
func (c OutputColumns) findReusableIndexes() (indexes []int) {
	for i, result := range c.Results {
		j := slices.IndexFunc(c.Earlier, func(earlier EarlierColumn) bool { return earlier.Name == result.Name })
		if j < 0 {
			continue
		}
		if len(indexes) < i || slices.Contains(indexes, c.Earlier[j].Index) {
			return nil
		}
		indexes = append(indexes, c.Earlier[j].Index)
	}
	return indexes
}

// GetOriginalHeader returns t.Header as it was before [Table.OmitColumns].
func (t *Table) GetOriginalHeader() []string { return t.originalHeader }
