package columns

import (
	"cmp"
	"slices"
	"strings"

	"idss/kb/data"
	"idss/kb/totals"
	"idss/kb/value"
)

// This file holds what a tableReader does with rows that may not be records: totals, headings and notes.

// checkTotals records the ambiguities that only the whole table shows. lastLine is that of its last
// record or total.
func (r *tableReader) checkTotals(lastLine int) {
	endsWithTotal := slices.Contains(r.TotalLines, lastLine)
	if r.weakTotalLine > 0 && !endsWithTotal { // the last group would have a total too
		r.recordAmbiguity(Error{Code: AmbiguousTotal, Line: r.weakTotalLine})
	}
	hasSubtotals := len(r.TotalLines) > 1 || len(r.TotalLines) == 1 && r.TotalLines[0] != lastLine
	if r.groupLabelLines != nil && (hasSubtotals || slices.Contains(r.groupLabelLines, lastLine)) {
		r.recordAmbiguity(Error{Code: SuspectedTotal, Line: r.groupLabelLines[0]})
	}
	if r.headingLine > 0 && hasSubtotals {
		r.recordAmbiguity(Error{Code: AmbiguousNote, Line: r.headingLine})
	}
	if !endsWithTotal && r.isLastRecordSum {
		r.recordAmbiguity(Error{Code: UnlabeledTotal, Line: lastLine})
	}
}

// addTrailingRows adds the records among the rows that detector holds at the end of the table, and
// skips the notes.
func (r *tableReader) addTrailingRows(detector *footerDetector) error {
	r.checkTotals(detector.lastLine)
	recordCount, isAmbiguous := detector.classifyTrailingRows(slices.Contains(r.TotalLines, detector.lastLine))
	if isAmbiguous {
		r.recordAmbiguity(Error{Code: AmbiguousNote, Line: detector.buffered[recordCount].Line})
	}
	for _, row := range detector.buffered[recordCount:] {
		r.skipNote(&row)
	}
	return r.addRowSlice(detector.buffered[:recordCount])
}

// checkNoteUnits records an ambiguity if the note in row states a multiplier that may apply to a
// column that has no unit.
func (r *tableReader) checkNoteUnits(row *data.Row) {
	isScaled := func(c Column) bool { return c.isNumeric() && c.scaledUnit != "" }
	for _, unit := range data.FindStatedUnits(row) {
		if value.LooksScaled(unit) && unit != "%" && !slices.ContainsFunc(r.Columns, isScaled) {
			r.recordAmbiguity(Error{Code: UnitInNote, Line: row.Line, Unit: unit})
		}
	}
}

// minRecordsAboveTotal is how many records make it unlikely that the next one is their sum by chance.
const minRecordsAboveTotal = 5

// checkSum notes whether answers, the record that is about to be added, equals the sum of the earlier
// ones in some column. If it is the last, it is probably a total with an unknown label.
func (r *tableReader) checkSum(answers []value.Value) {
	r.isLastRecordSum = r.totals.equalsRunningSum(answers) && r.Table.HeaderLine > 0 && len(r.items) >= minRecordsAboveTotal
}

// skipTotal records row as a total.
func (r *tableReader) skipTotal(row *data.Row) {
	r.TotalLines = append(r.TotalLines, row.Line)
	r.resolveHeading(row)
	switch {
	case r.IsLabeledTotal(row) && (r.totals.rowCount > 1 || r.findLabel(row) != totals.GroupLabel):
	case r.StartsWithMissingAnswer(row):
		r.recordAmbiguity(Error{Code: AmbiguousTotal, Line: row.Line})
	case r.weakTotalLine == 0:
		r.weakTotalLine = row.Line
	}
}

// A heading is a row of text that begins a group of records, and may be the group's name.
type heading struct {
	line, itemIndex int
	ambiguousIndex  int // in ReadResult.AmbiguousLines
	text            string
}

// inspectTextRow notes row, which is about to be read as a record, if it holds only one text.
func (r *tableReader) inspectTextRow(row *data.Row) {
	if r.Table.HeaderLine == 0 || len(r.Columns) < 2 || countFilled(row.Cells) != 1 || !isTextOnly(row.Cells) {
		return
	}
	r.AmbiguousLines = append(r.AmbiguousLines, row.Line)
	if len(r.items) == r.groupStart {
		r.heading = &heading{row.Line, len(r.items), len(r.AmbiguousLines) - 1, strings.TrimSpace(row.Cells[slices.IndexFunc(row.Cells, isFilled)])}
	}
}

// resolveHeading removes the record that began the group of the total row, if the total's label
// repeats its text. Before another total that record is ambiguous.
func (r *tableReader) resolveHeading(total *data.Row) {
	h := r.heading
	r.heading = nil
	switch {
	case h == nil:
	case slices.ContainsFunc(total.Cells, func(cell string) bool { return strings.Contains(cell, h.text) }):
		r.items = slices.Delete(r.items, h.itemIndex, h.itemIndex+1)
		r.Lines = slices.Delete(r.Lines, h.itemIndex, h.itemIndex+1)
		r.AmbiguousLines = slices.Delete(r.AmbiguousLines, h.ambiguousIndex, h.ambiguousIndex+1)
		r.NoteLines = append(r.NoteLines, h.line)
	default:
		r.headingLine = cmp.Or(r.headingLine, h.line)
	}
	r.groupStart = len(r.items)
}

// isCertainNote reports whether row is a note wherever it stands. That needs a single
// text that is merged across the table, or is worded like a note when the previous record's is not.
func (r *tableReader) isCertainNote(row *data.Row, previousCells []string) bool {
	if countFilled(row.Cells) != 1 || !r.IsNote(row) {
		return false
	}
	return previousCells == nil || row.IsMergedCaption() || !isNoteText(previousCells[slices.IndexFunc(row.Cells, isFilled)])
}

// skipNote records row as a note.
func (r *tableReader) skipNote(row *data.Row) {
	r.NoteLines = append(r.NoteLines, row.Line)
	r.checkNoteUnits(row)
}
