package data

import (
	"fmt"
	"strings"
	"testing"
)

// formatRowsXML returns a <row> for each of rows, whose cells are separated by "|".
func formatRowsXML(rows ...string) string {
	var out strings.Builder
	for _, row := range rows {
		out.WriteString("<row>")
		for cell := range strings.SplitSeq(row, "|") {
			fmt.Fprintf(&out, `<c t="inlineStr"><is><t>%s</t></is></c>`, cell)
		}
		out.WriteString("</row>")
	}
	return out.String()
}

// newMergedSource returns a workbook with rowsXML and the space-separated merged ranges.
func newMergedSource(rowsXML, ranges string) Source {
	var merges strings.Builder
	for reference := range strings.FieldsSeq(ranges) {
		fmt.Fprintf(&merges, `<mergeCell ref="%s"/>`, reference)
	}
	sheet := "<worksheet><sheetData>" + rowsXML + "</sheetData><mergeCells>" + merges.String() + "</mergeCells></worksheet>"
	return NewStreamSource("a.xlsx", strings.NewReader(zipWorksheet(sheet)))
}

func TestMergedCells(t *testing.T) {
	for _, c := range []struct{ name, rows, ranges, expected string }{
		{"vertical", "id|amount a|1 |2 b|3", "A2:A3", "id|amount / 2:a|1 / 3:a|2 / 4:b|3"},
		{"horizontal", "id|amount|x a|1|", "B2:C2", "id|amount|x / 2:a|1|1"},
		{"stale value", "id|amount a|1 old|2", "A2:A3", "id|amount / 2:a|1 / 3:a|2"},
		{"stale value under a blank", "id|amount |1 old|2", "A2:A3", "id|amount / 2:|1 / 3:|2"},
		{"title and section", "id id|amount North|old a|1", "A1:B1 A3:B3", "id|amount / 3:North| / 4:a|1"},
		{"record of two rows", "id|amount a|1 |old b|2", "B2:B3 A2:A3", "id|amount / 2:a|1 / 4:b|2"},
		{"beside a vertical range", "id|amount|x a|1|2 |3", "A2:A3 B3:C3", "id|amount|x / 2:a|1|2 / 3:a|3|3"},
		{"whole sheet", "id|amount a|1", "A1:XFD1048576", "id"},
		{"rest of the sheet", "id|amount a|1 b", "B2:XFD1048576", "id|amount / 2:a|1 / 3:b|1"},
		{"overlap", "id|amount a|1 |2 c|3", "A2:A3 A3:B4", "id|amount / 2:a|1 / 3:a|2 / 4:c|3"},
		{"invalid range", "id|amount a|1", "A0:B2", "corrupt@0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			assertEqual(t, dumpTable(t, newMergedSource(formatRowsXML(strings.Fields(c.rows)...), c.ranges), loanOptions), c.expected)
		})
	}
}

// The range spans several segments of XML.
func TestMergedCellKindsAndOrigins(t *testing.T) {
	const rowCount = 5000
	rows := formatRowsXML("id|amount|x") + `<row><c><v>1</v></c><c t="b"><v>1</v></c></row>` + strings.Repeat(formatRowsXML("a||"), rowCount-1)
	table := must(Open(t.Context(), newMergedSource(rows, fmt.Sprint("B2:C", rowCount+1)), loanOptions))
	defer table.Close()
	count := 0
	for row, err := range table.Rows() {
		requireNoError(t, err)
		count++
		for i := range 3 {
			assertEqual(t, row.IsMergedFromAbove(i), i > 0 && row.Line > 2)
			assertEqual(t, row.IsMergedFromLeft(i), i == 2)
			assertEqual(t, row.kinds[i] == Bool && row.Cells[i] == "true", i > 0)
		}
	}
	assertEqual(t, count, rowCount)
}

func TestOmitColumnAfterMergedCells(t *testing.T) {
	table := must(Open(t.Context(), newMergedSource(formatRowsXML("id|amount|x", "a|1|2", "|3|4"), "A2:A3"), loanOptions))
	defer table.Close()
	table.OmitColumns([]int{2})
	var rows []string
	for row, err := range table.Rows() {
		requireNoError(t, err)
		rows = append(rows, fmt.Sprint(row.Cells, row.IsMergedFromAbove(0)))
	}
	assertEqual(t, strings.Join(rows, ", "), "[a 1] false, [a 3] true")
}
