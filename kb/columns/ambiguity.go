package columns

import (
	"slices"
	"strings"

	"idss/kb/data"
	"idss/kb/value"
)

// This file finds the columns of a list that have a second reading.

// recordAmbiguity sets r.AmbiguityErr to ambiguity with its file and fact, unless that is set.
func (r *tableReader) recordAmbiguity(ambiguity Error) {
	if r.AmbiguityErr == nil {
		ambiguity.File = r.Table.Name
		ambiguity.Fact = r.fact
		r.AmbiguityErr = &ambiguity
	}
}

// checkDefaults records an ambiguity if a default would fill a numeric field while the table's only
// numbers, as its first row shows them, are in an unmatched column.
func (r *tableReader) checkDefaults(firstRow *data.Row) {
	if slices.ContainsFunc(r.Columns, Column.isNumeric) {
		return
	}
	for _, q := range r.Defaulted {
		for index, header := range slices.Backward(r.Table.Header) {
			c := Column{Question: q, Index: index}
			answer, validationErr := c.parseCell(firstRow)
			if c.isNumeric() && validationErr == nil && answer.IsConcrete() && slices.Contains(r.Unmatched, header) && !isIdentifierHeader(header) {
				r.recordAmbiguity(Error{Code: UnmatchedDefault, Column: header, Path: q.Path()})
			}
		}
	}
}

// isIdentifierHeader reports whether header names a row number or an identifier.
func isIdentifierHeader(header string) bool {
	name := strings.TrimSuffix(value.FoldName(header), ".")
	return slices.Contains([]string{"#", "no", "nr", "row", "index", "code", "number"}, name) || strings.HasSuffix(name, "id") || strings.HasSuffix(name, "号")
}

// checkMergedNumbers records an ambiguity if row shares an amount with the row above, which a sum
// would count twice. A percentage is not an amount.
func (r *tableReader) checkMergedNumbers(row *data.Row) {
	for i := range r.Columns {
		c := &r.Columns[i]
		if row.IsMergedFromAbove(c.Index) && c.isNumeric() && !c.Fact.IsPercent() && !row.IsPercentage(c.Index) && isFilled(row.Cells[c.Index]) {
			r.recordAmbiguity(Error{Code: MergedNumber, Line: row.Line, Column: c.Header})
		}
	}
}
