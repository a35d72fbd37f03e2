package dataset

import (
	"bytes"
	"cmp"
	"encoding/csv"
)

// FormatCSV returns a CSV file with only the columns at indexes, whose cells parse to the same
// values as in t. columns describes each of them.
func (t *Table) FormatCSV(indexes []int, columns []*Column) []byte {
	records := make([][]string, 1+t.rowCount)
	for i, columnIndex := range indexes {
		records[0] = append(records[0], t.Header[columnIndex])
		parser := t.newCellParser(columnIndex, columns[i].Format)
		rowIndex := 1
		for c := range t.iterateCells(columnIndex) {
			text, _ := parser.normalize(c)                                   // the column has been encoded, so this cannot fail
			records[rowIndex] = append(records[rowIndex], cmp.Or(text, "?")) // a row of empty cells would be skipped
			rowIndex++
		}
	}
	content := bytes.NewBufferString("\ufeff")   // without it, Excel decodes UTF-8 as the local code page
	_ = csv.NewWriter(content).WriteAll(records) // a buffer never fails
	return content.Bytes()
}
