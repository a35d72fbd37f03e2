// Package columns interprets the cells of a data file. It matches the file's columns to a
// frame's questions, and parses its rows as answers: one set of answers per row for a batch,
// or the whole table as the value of one fact.
//
// Ambiguous input is rejected with an [*Error]: a header that is a near miss for a fact's
// name, a unit that differs from the fact's, or a row that may be a total.
package columns

import (
	"errors"
	"slices"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/typo"
	"idss/kb/value"
)

// A Column is a table column that holds the answers to one question.
type Column struct {
	Question
	Index  int
	Header string
	// AllowsMissing makes a missing-value marker, such as NA, parse as "don't know".
	AllowsMissing bool

	// boundFact is Fact with the unit of its UnitSource, or nil if that is not known.
	boundFact *kb.Fact

	unit string // the header's unit, applied to numbers that have none
	// scaledUnit is the header's unit if that has a multiplier, even where it is the fact's own.
	scaledUnit string
	// durationUnit converts a duration to the header's unit. It is nil if the fact has its own.
	durationUnit *value.FormatSpec
	fastParser   value.FastParser
	// notation is set for a number or a date. If it is nil, hasDecimalCommas applies.
	notation         *data.ColumnNotation
	hasDecimalCommas bool
	misspeltIndexes  []int // of the unmatched JSON keys that resemble this one
}

// A Layout lists the columns of a table that answer questions, in table order.
type Layout struct {
	Table   *data.Table
	Columns []Column
	// Unmatched holds the headers that match no fact.
	Unmatched []string

	// InvalidCellCount counts the invalid cells that a lenient layout has read as "don't
	// know". CellErrors holds the errors of the first maxCellErrors.
	InvalidCellCount int
	CellErrors       []error

	lenient bool
	missing []MissingQuestion
}

const maxCellErrors = 10

// MatchColumns returns the layout of table, using find to resolve its headers. It ignores
// columns that name a computed fact, and adds the unit of a caption to the table's headers.
func MatchColumns(table *data.Table, find FactFinder) (*Layout, error) {
	return MatchColumnsWithUnits(table, find, nil)
}

// MatchColumnsWithUnits is like MatchColumns, for a table with facts that take their units from
// another table. bindUnit, which may be nil, supplies those units.
func MatchColumnsWithUnits(table *data.Table, find FactFinder, bindUnit UnitBinder) (*Layout, error) {
	l := &Layout{Table: table}
	var headerUnits []string
	indexesByFact := map[*kb.Fact][]int{} // indexes in l.Columns, by outermost fact
	for _, c := range find.resolveCandidates(table) {
		if c.Fact == nil && c.Header != "" && !c.isMapped {
			l.Unmatched = append(l.Unmatched, c.Header)
		}
		if c.Fact == nil || !c.Fact.IsQuestion() {
			continue
		}
		outermost := c.getOutermostFact()
		for _, index := range indexesByFact[outermost] {
			if c.overlaps(l.Columns[index].Question) {
				return nil, newDuplicateError(table, l.Columns[index], c.Column)
			}
		}
		indexesByFact[outermost] = append(indexesByFact[outermost], len(l.Columns))
		l.Columns = append(l.Columns, c.Column)
		headerUnits = append(headerUnits, c.headerUnit)
	}
	if err := l.applyUnits(headerUnits, bindUnit); err != nil {
		return nil, err
	}
	for i := range l.Columns {
		l.Columns[i].prepareParsers(table)
	}
	l.findMisspellings()
	return l, nil
}

// A candidate is a column and the fact that it names, which is nil if there is none.
type candidate struct {
	Column
	headerUnit string
	isMapped   bool // the user chose the fact, or that the column is not read
}

// resolveCandidates returns the candidate for each column of table. A column that the user has
// mapped to a fact displaces one that only has its name, which is left with no fact.
func (find FactFinder) resolveCandidates(table *data.Table) (candidates []candidate) {
	var mapped []Question
	for index := range table.Header {
		c := find.resolveColumn(table, index)
		candidates = append(candidates, c)
		if c.isMapped && c.Fact != nil {
			mapped = append(mapped, c.Question)
		}
	}
	for index, c := range candidates {
		if c.Fact != nil && !c.isMapped && slices.ContainsFunc(mapped, c.overlaps) {
			candidates[index].Question = Question{}
		}
	}
	return candidates
}

// resolveColumn returns the candidate for the column at index of table. It ignores a mapping to an
// unknown fact, which may be meant for another file.
func (find FactFinder) resolveColumn(table *data.Table, index int) candidate {
	c := candidate{Column: Column{Index: index, Header: table.Header[index]}}
	name := table.Names[index]
	if name.Mapping != nil {
		c.Question, c.headerUnit = find.parseHeader(name.Mapping.Fact)
		c.isMapped = c.Fact != nil || name.Mapping.Fact == ""
	}
	if !c.isMapped {
		c.Question, c.headerUnit = find.parseHeader(name.Text)
	} else if c.headerUnit == "" {
		c.headerUnit = data.FindUnit(name.Text)
	}
	return c
}

// newDuplicateError returns the error for two columns of one fact. If their headers are the same,
// it adds their letters, by which the user can choose one.
func newDuplicateError(table *data.Table, first, second Column) error {
	err := &Error{Code: DuplicateColumn, File: table.Name, Fact: second.Fact, Path: second.Path(), Column: second.Header, OtherColumn: first.Header}
	if value.FoldName(first.Header) == value.FoldName(second.Header) {
		err.Letters = []string{data.FormatColumnLetter(first.Index), data.FormatColumnLetter(second.Index)}
	}
	return err
}

// FindColumn returns the column of q, or else the first column of a field of q, or nil.
func (l *Layout) FindColumn(q Question) *Column {
	outermost := q.getOutermostFact()
	for i := range l.Columns {
		if c := &l.Columns[i]; c.getOutermostFact() == outermost && c.IsWithin(q) {
			return c
		}
	}
	return nil
}

// maxSuggestions is the number of missing questions for which the unmatched headers are searched.
const maxSuggestions = 50

// RequireColumn records q as missing if it has no column, and either isRequired is set or an
// unmatched header looks like a typo of its name.
func (l *Layout) RequireColumn(q Question, isRequired bool) {
	if l.FindColumn(q) != nil {
		return
	}
	missing := MissingQuestion{Path: q.Path()}
	for _, name := range q.listNames() {
		if name == "" || missing.Nearest != "" || len(l.missing) >= maxSuggestions {
			continue
		}
		if nearest := typo.FindClosest(name, l.Unmatched); isRequired || typo.IsSimilar(value.FoldName(nearest), value.FoldName(name)) {
			missing.Nearest = nearest
		}
	}
	if isRequired || missing.Nearest != "" {
		l.missing = append(l.missing, missing)
	}
}

// CheckRequired returns an error that lists the questions that RequireColumn recorded as
// missing, or nil if there are none.
func (l *Layout) CheckRequired() error {
	if l.missing == nil {
		return nil
	}
	return &Error{Code: MissingColumn, File: l.Table.Name, Missing: l.missing, Headers: l.Table.Header}
}

// ReadRow parses the cells of row into answers, as [Question.SetAnswer] stores them. An empty
// cell becomes value.Blank.
func (l *Layout) ReadRow(row *data.Row, answers []value.Value) error {
	if row.Err != nil && !l.isToleratedError(row.Err) {
		return row.Err
	}
	for i := range l.Columns {
		if err := l.readAnswer(row, &l.Columns[i], answers); err != nil {
			return err
		}
	}
	return nil
}

// ReadRows is ReadRow for each of rows, into the elements of answers and errs at its index. It
// reads a column at a time, because the cells of a column take the same branches.
func (l *Layout) ReadRows(rows []data.Row, answers [][]value.Value, errs []error) {
	for i := range rows {
		errs[i] = nil
		if err := rows[i].Err; err != nil && !l.isToleratedError(err) {
			errs[i] = err
		}
	}
	for i := range l.Columns {
		l.readColumn(rows, &l.Columns[i], answers, errs)
	}
}

// readColumn is readAnswer for each of rows that has no error yet.
func (l *Layout) readColumn(rows []data.Row, c *Column, answers [][]value.Value, errs []error) {
	var mark value.DecimalMark // once known, that of every later row without types
	for i := range rows {
		row := &rows[i]
		if errs[i] != nil {
			continue
		}
		if row.IsUntyped() && c.Parents == nil {
			if mark == 0 && c.notation != nil {
				mark = c.notation.PeekDecimalMark(row)
			}
			if answer, ok := c.fastParser.Parse(row.Cells[c.Index], mark); ok {
				answers[i][c.Fact.Slot] = answer
				continue
			}
		}
		errs[i] = l.readAnswer(row, c, answers[i])
	}
}

// readAnswer parses the cell of row in c, and stores it in answers.
func (l *Layout) readAnswer(row *data.Row, c *Column, answers []value.Value) error {
	answer, ok := c.parseFast(row)
	if !ok && row.IsKeyMissing(c.Index) {
		if err := l.checkMisspellings(row, c); err != nil {
			return err
		}
		c.SetMissing(answers)
		return nil
	}
	if !ok {
		var err error
		answer, err = l.readCell(row, c)
		if err != nil {
			return err
		}
	}
	if c.Parents == nil {
		answers[c.Fact.Slot] = answer
	} else {
		c.SetAnswer(answers, answer)
	}
	return nil
}

// readCell is the slow path of readAnswer for the column c. It also handles missing-value markers
// and lenient layouts.
func (l *Layout) readCell(row *data.Row, c *Column) (value.Value, error) {
	answer, validationErr := c.parseCell(row)
	switch {
	case validationErr == nil:
		return answer, nil
	case c.Fact.Type.Kind == value.Number && data.IsMissingMarker(row.Cells[c.Index]):
		return value.Blank, nil
	case c.AllowsMissing && data.IsMissingMarker(row.Cells[c.Index]):
	case !l.lenient || value.IsUnknownNotation(validationErr.Reason):
		return answer, l.NewCellError(row, c, validationErr)
	default:
		l.InvalidCellCount++
		if l.InvalidCellCount <= maxCellErrors {
			l.CellErrors = append(l.CellErrors, l.NewCellError(row, c, validationErr))
		}
	}
	return value.DontKnow, nil
}

// isToleratedError reports whether l is lenient and err is a spreadsheet error, such as #N/A,
// in a numeric column, or an invalid date. Such a cell is treated like any other invalid text.
func (l *Layout) isToleratedError(err error) bool {
	e, ok := errors.AsType[*data.Error](err)
	return l.lenient && ok && slices.ContainsFunc(l.Columns, func(c Column) bool {
		isInvalidValue := e.Code == data.ErrorCell && c.isNumeric() || e.Code == data.InvalidDate && c.Fact.Type.Kind == value.Date
		return isInvalidValue && (c.Header == e.Column || l.Table.Names[c.Index].Text == e.Column)
	})
}

// NewCellError wraps validationErr with the location of the cell in row and column c.
func (l *Layout) NewCellError(row *data.Row, c *Column, validationErr *kb.ValidationError) error {
	return &Error{Code: InvalidCell, File: l.Table.Name, Line: row.Line, Column: c.Header, Fact: c.Fact, Validation: validationErr}
}
