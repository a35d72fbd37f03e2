package columns

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/data"
	"idss/kb/formula"
	"idss/kb/value"
)

// A ReadResult is a whole table parsed as the value of one fact.
type ReadResult struct {
	// Value has the representation of an answer. It is value.Blank if one row was expected and
	// there was none.
	Value    value.Value
	RowCount int
	// Lines holds the line number of each item, as in data.Row.
	Lines []int
	// TotalLines holds the line numbers of the total rows, which were skipped.
	TotalLines []int
	// AmbiguityErr, if not nil, names the first row or column that has a second reading, such as a
	// total that may be a record. Value has the more likely reading.
	AmbiguityErr error
	// Defaulted holds the fields that have a default and no column.
	Defaulted []Question
	// NoteLines holds the line numbers of the notes and headings, which were skipped.
	// AmbiguousLines holds those of rows that may be notes, but were read as records.
	NoteLines, AmbiguousLines []int
	*Layout
}

// NewFactFinder returns the FactFinder for a table that holds fact. It finds the fields of the
// fact's records, or else the fact itself with the type of one item.
func NewFactFinder(fact *kb.Fact) FactFinder {
	if frame := fact.RecordFrame(); frame != nil {
		return frame.MatchFact
	}
	item := *fact
	item.Slot = 0
	item.IsInput = true
	if isList(fact) {
		item.Type = fact.Type.ItemType()
	}
	return func(name string) *kb.Fact {
		if found := fact.Frame.MatchFact(name); found == nil || found.Slot != fact.Slot {
			return nil
		}
		return &item
	}
}

// isList reports whether fact has one row for each item, which an uncertain fact does not.
func isList(fact *kb.Fact) bool { return fact.Type.Kind == value.List && fact.HypothesisType == nil }

// ReadTable parses table as the value of fact: a record, a scalar, or a list of either. The
// fields that isRequired accepts must have columns.
func ReadTable(table *data.Table, fact *kb.Fact, isRequired func(field *kb.Fact) bool) (*ReadResult, error) {
	r := tableReader{fact: fact, width: 1}
	var err error
	if frame := fact.RecordFrame(); frame != nil {
		r.width = len(frame.Facts)
		err = r.matchFields(table, frame, isRequired)
	} else {
		err = r.matchItems(table)
	}
	if err != nil {
		return nil, err
	}
	from := fact.GetDataSource()
	r.totals = r.NewTotals()
	r.lenient = from != nil && from.IsLenient && fact.RecordFrame() != nil
	if err := r.readRows(); err != nil {
		return nil, cmp.Or(r.AmbiguityErr, err) // an ambiguous row may be the cause
	}
	r.RowCount = len(r.items)
	switch {
	case fact.Length != nil && fact.Length.IsConcrete() && fact.Length.Value.Ordinal() != r.RowCount:
		validationErr := &kb.ValidationError{Reason: kb.ErrWrongLength, Text: strconv.Itoa(r.RowCount), Fact: fact, Allowed: fact.Length.Value.Domain()}
		return nil, &Error{Code: InvalidCell, File: table.Name, Fact: fact, Validation: validationErr}
	case isList(fact):
		r.Value = value.NewRawList(r.items)
	case r.RowCount == 0:
		r.Value = value.Blank
	default:
		r.Value = r.items[0]
	}
	return &r.ReadResult, nil
}

// A tableReader is the state of one call of ReadTable.
type tableReader struct {
	ReadResult
	fact   *kb.Fact
	width  int // the number of answers in a row
	items  []value.Value
	arena  []value.Value // preallocated storage for the answers of later rows
	totals *Totals
	// firstRow is the row that was read as the header but is an item, or nil.
	firstRow *data.Row
	// nextLine is the line that follows the last row.
	nextLine int
	// weakTotalLine is the line of the first total whose label does not prove it one, or 0.
	weakTotalLine   int
	isLastRecordSum bool
	// groupLabelLines holds the lines of the records with a name such as "North Total".
	groupLabelLines []int
	// headingLine is the line of the first record that may instead name its group, or 0.
	headingLine int
	groupStart  int      // the index in items after the last total
	heading     *heading // of the current group, or nil
}

// matchFields matches the columns of table to the fields of frame, and checks that the
// required ones are present.
func (r *tableReader) matchFields(table *data.Table, frame *kb.Frame, isRequired func(*kb.Fact) bool) (err error) {
	r.Layout, err = MatchColumns(table, frame.MatchFact)
	if err != nil {
		return err
	}
	for _, field := range frame.Questions {
		r.requireQuestion(Question{Fact: field}, isRequired)
	}
	return r.CheckRequired()
}

// requireQuestion calls RequireColumn for q, or recursively for its fields if they have
// separate columns.
func (r *tableReader) requireQuestion(q Question, isRequired func(*kb.Fact) bool) {
	if c := r.FindColumn(q); c == nil || len(c.Parents) == len(q.Parents) {
		r.RequireColumn(q, isRequired(q.Fact) || len(r.Columns) == 0)
		if c == nil && q.Fact.HasDefault() && q.Fact.Type.Kind < value.List {
			r.Defaulted = append(r.Defaulted, q)
		}
		return
	}
	for _, field := range q.Fact.RecordFrame().Questions {
		r.requireQuestion(q.Field(field), func(fact *kb.Fact) bool { return isRequired(q.Fact) && isRequired(fact) })
	}
}

// matchItems finds the column of a scalar or a list of scalars. A table with one column may
// have any header, or none if its first cell is a value.
func (r *tableReader) matchItems(table *data.Table) (err error) {
	find := NewFactFinder(r.fact)
	item := find(r.fact.Name)
	r.Layout, err = MatchColumns(table, find)
	if err != nil || len(r.Columns) > 0 {
		return err
	}
	if len(table.Header) > 1 {
		r.RequireColumn(Question{Fact: item}, true)
		return r.CheckRequired()
	}
	r.Columns = []Column{{Question: Question{Fact: item}, Header: table.Header[0]}}
	r.Unmatched = nil
	if err := r.applyUnits([]string{data.FindUnit(table.Header[0])}, nil); err != nil {
		return err
	}
	r.Columns[0].prepareParsers(table)
	if isItem(table.Header[0], item, table.DecimalComma) {
		r.Columns[0].Header = item.Name
		r.firstRow = &data.Row{Line: table.HeaderLine, Cells: table.Header}
	}
	return nil
}

// isItem reports whether cell, the first of a one-column table, is a valid or missing value of
// item rather than a header. It is false for valid text, which could be a header.
func isItem(cell string, item *kb.Fact, decimalComma bool) bool {
	if answer.IsDontKnow(cell) || item.Type.Kind == value.Number && data.IsMissingMarker(cell) {
		return true
	}
	_, err := item.Parse(cell, decimalComma)
	isAmbiguous := errors.Is(err, value.ErrAmbiguousNumber) || errors.Is(err, value.ErrAmbiguousDate)
	return item.Type.Kind != value.Text && (err == nil || isAmbiguous)
}

// readRows adds all rows except the trailing notes, which only a sheet or a text file can
// have.
func (r *tableReader) readRows() error {
	detector := footerDetector{lastLine: r.Table.HeaderLine, maxWordCounts: make([]int, len(r.Table.Header))}
	r.nextLine = r.Table.HeaderLine + 1
	if r.firstRow != nil {
		if err := r.addRow(r.firstRow); err != nil {
			return err
		}
	}
	for row, err := range r.Table.Rows() {
		if err != nil {
			return err
		}
		isTotal := r.IsLabeledTotal(row)
		if !isTotal && r.isCertainNote(row, detector.lastCells) {
			r.skipNote(row)
			detector.noteLine = cmp.Or(detector.noteLine, row.Line)
			continue
		}
		if r.Table.HeaderLine > 0 && !isTotal && detector.bufferIfNote(row) {
			continue
		}
		if err := r.addRowSlice(detector.acceptDataRow(row)); err != nil {
			return err
		} else if err := r.addRow(row); err != nil {
			return err
		}
	}
	return r.addTrailingRows(&detector)
}

func (r *tableReader) addRowSlice(rows []data.Row) error {
	for i := range rows {
		if err := r.addRow(&rows[i]); err != nil {
			return err
		}
	}
	return nil
}

// addRow appends row to r.items, or to r.TotalLines if it is a total.
func (r *tableReader) addRow(row *data.Row) error {
	if len(r.arena) == 0 {
		r.arena = make([]value.Value, r.width*min(len(r.items)+1, 1024))
	}
	answers := r.arena[:r.width:r.width]
	newError := func(code ErrorCode) error {
		return &Error{Code: code, File: r.Table.Name, Line: row.Line, Fact: r.fact, Column: r.Columns[0].Header}
	}
	gapLine := r.nextLine
	r.nextLine = row.Line + 1 + strings.Count(row.Cells[0], "\n")
	switch {
	case r.totals.ConsumeTotal(row):
		r.skipTotal(row)
		return nil
	case r.totals.isSuspect(row):
		r.recordAmbiguity(Error{Code: SuspectedTotal, Line: row.Line})
	case r.IsLabeledTotal(row):
		r.groupLabelLines = append(r.groupLabelLines, row.Line)
	}
	r.checkMergedNumbers(row)
	r.inspectTextRow(row)
	if row.Line > gapLine && r.isBlankLineAnItem() {
		return &Error{Code: EmptyItem, File: r.Table.Name, Line: gapLine, Fact: r.fact, Column: r.Columns[0].Header}
	}
	if err := r.ReadRow(row, answers); err != nil {
		return err
	}
	r.storeHeaderUnits(answers)
	r.checkSum(answers)
	r.totals.Add(row, answers, true)
	if len(r.items) == 0 {
		r.checkDefaults(row)
	}
	item := answers[0]
	switch {
	case r.fact.RecordFrame() != nil:
		item = value.NewRawList(answers)
	case isList(r.fact) && !item.IsConcrete():
		return newError(EmptyItem)
	}
	switch {
	case !isList(r.fact) && len(r.items) > 0:
		return newError(ExtraRow)
	case len(r.items) == formula.MaxItems:
		return newError(TooManyRows)
	}
	r.items = append(r.items, item)
	r.Lines = append(r.Lines, row.Line)
	r.arena = r.arena[r.width:]
	return nil
}

// isBlankLineAnItem reports whether a blank line between rows may be an item without a value,
// as in a one-column table. That excludes records whose only column is a text name.
func (r *tableReader) isBlankLineAnItem() bool {
	isNames := r.fact.RecordFrame() != nil && r.Columns[0].Fact.Type.Kind == value.Text
	return len(r.Table.Header) == 1 && isList(r.fact) && !isNames && !r.Table.HasOptionalKeys
}

// Headers returns the headers of the columns that were read.
func (r *ReadResult) Headers() []string {
	headers := make([]string, len(r.Columns))
	for i, c := range r.Columns {
		headers[i] = c.Header
	}
	return headers
}
