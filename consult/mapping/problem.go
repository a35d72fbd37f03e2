package mapping

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/typo"
	"idss/kb/value"
)

// noColumn is the column index of a problem that no single column causes.
const noColumn = -1

// A notationProblem describes a cell that the decimal mark or the date order does not settle.
type notationProblem struct {
	reason  error
	message catalog.Message
	kind    view.MappingOptionKind
}

var notationProblems = []notationProblem{
	{value.ErrUnknownDecimalMark, catalog.MappingUnknownMark, view.DecimalMarkOption},
	{value.ErrWrongDecimalMark, catalog.MappingWrongMark, view.DecimalMarkOption},
	{value.ErrUnknownDateOrder, catalog.MappingUnknownDateOrder, view.DateOrderOption},
	{value.ErrWrongDateOrder, catalog.MappingWrongDateOrder, view.DateOrderOption},
}

// hasCode reports whether err is a data.Error with one of codes.
func hasCode(err error, codes ...data.ErrorCode) bool {
	dataErr, ok := errors.AsType[*data.Error](err)
	return ok && slices.Contains(codes, dataErr.Code)
}

// getValidationReason returns the reason that a cell is invalid, or nil if err is another error.
func getValidationReason(err error) error {
	columnErr, ok := errors.AsType[*columns.Error](err)
	if !ok || columnErr.Validation == nil {
		return nil
	}
	return columnErr.Validation.Reason
}

// findNotationProblem returns the description of err, if it is a problem of notation.
func findNotationProblem(err error) (notationProblem, bool) {
	for _, problem := range notationProblems {
		if errors.Is(getValidationReason(err), problem.reason) {
			return problem, true
		}
	}
	return notationProblem{}, false
}

// CanSettle reports whether the current problem is one that a choice is meant to settle, rather
// than a fault in the file.
func (m *Mapping) CanSettle() bool {
	if !m.IsEditable() {
		return false
	}
	if columnErr, ok := errors.AsType[*columns.Error](m.err); ok {
		_, isNotation := findNotationProblem(m.err)
		codes := []columns.ErrorCode{columns.MissingColumn, columns.DuplicateColumn, columns.UnmatchedDefault, columns.AmbiguousUnit, columns.WrongUnit}
		return isNotation || slices.Contains(codes, columnErr.Code)
	}
	return hasCode(m.err, data.AmbiguousSheet, data.NotUTF8, data.WrongEncoding)
}

// describeProblem returns the current problem, or nil. Unlike the reader's own messages, it names
// no flags.
func (m *Mapping) describeProblem(printer i18n.Printer) *view.MappingProblem {
	columnErr, isColumnErr := errors.AsType[*columns.Error](m.err)
	switch {
	case m.err == nil:
		return nil
	case hasCode(m.err, data.AmbiguousSheet):
		return newProblem(printer.Sprintf(catalog.MappingSeveralSheets), noColumn, view.SheetOption)
	case hasCode(m.err, data.NotUTF8, data.WrongEncoding):
		return newProblem(printer.Sprintf(catalog.MappingWrongEncoding, formatEncoding(m.file.Encoding)), noColumn, view.EncodingOption)
	case isColumnErr && m.CanSettle():
		return m.describeColumnProblem(printer, columnErr)
	}
	_, line, header, reason := printer.SplitError(m.err)
	return newProblem(prefixRow(printer, line, reason), m.findColumn(header), view.FieldOption)
}

// describeColumnProblem describes columnErr, which CanSettle accepts.
func (m *Mapping) describeColumnProblem(printer i18n.Printer, columnErr *columns.Error) *view.MappingProblem {
	index := m.findColumn(columnErr.Column)
	switch columnErr.Code {
	case columns.MissingColumn:
		return m.describeMissingColumns(printer, columnErr.Missing)
	case columns.DuplicateColumn:
		return m.describeDuplicateColumns(printer, columnErr)
	case columns.UnmatchedDefault:
		return newProblem(printer.Sprintf(catalog.MappingSimilarHeader, printer.Quote(m.formatPath(printer, columnErr.Path))), index, view.FieldOption)
	case columns.AmbiguousUnit:
		return newProblem(printer.Sprintf(catalog.MappingAmbiguousUnit, printer.Quote(columnErr.Unit)), index, view.UnitOption)
	case columns.WrongUnit:
		return newProblem(printer.Sprintf(catalog.MappingWrongUnit, printer.Quote(columnErr.Fact.GetTitle(printer.Lang))), index, view.UnitOption)
	}
	problem, _ := findNotationProblem(columnErr)
	text := printer.Sprintf(problem.message, printer.Quote(columnErr.Validation.Text))
	return newProblem(prefixRow(printer, columnErr.Line, text), index, problem.kind)
}

// describeMissingColumns blames the first header that resembles one of missing. If there is none,
// it suggests the first column that is not used.
func (m *Mapping) describeMissingColumns(printer i18n.Printer, missing []columns.MissingQuestion) *view.MappingProblem {
	var labels []string
	for _, question := range missing {
		label := printer.Quote(m.formatPath(printer, question.Path))
		if index := m.findSimilarColumn(question); index != noColumn {
			return newProblem(printer.Sprintf(catalog.MappingSimilarHeader, label), index, view.FieldOption)
		}
		labels = append(labels, label)
	}
	problem := newProblem(printer.Sprintf(catalog.MappingMissingColumn, printer.JoinAnd(labels)), noColumn, view.FieldOption)
	if len(missing) > 1 && !slices.ContainsFunc(m.questions, isUsed) {
		problem.Text = printer.Sprintf(catalog.MappingNoColumnUsed)
	}
	problem.Option.ColumnIndex = max(0, slices.IndexFunc(m.questions, func(q columns.Question) bool { return !isUsed(q) }))
	return problem
}

// findSimilarColumn returns the index of the column whose header may be a misspelling of missing,
// or noColumn. The reader's nearest header can be too distant to suggest.
func (m *Mapping) findSimilarColumn(missing columns.MissingQuestion) int {
	isSimilar := func(name string) bool { return typo.IsSimilar(value.FoldName(missing.Nearest), value.FoldName(name)) }
	for _, field := range columns.ListFields(m.fact) {
		if field.Path() == missing.Path && (isSimilar(missing.Path) || slices.ContainsFunc(field.Fact.ListNames(), isSimilar)) {
			return m.findColumn(missing.Nearest)
		}
	}
	return noColumn
}

// describeDuplicateColumns blames the second of the columns that answer one question.
func (m *Mapping) describeDuplicateColumns(printer i18n.Printer, columnErr *columns.Error) *view.MappingProblem {
	for second, q := range m.questions {
		first := slices.IndexFunc(m.questions[:second], func(other columns.Question) bool {
			return isUsed(q) && isUsed(other) && (q.IsWithin(other) || other.IsWithin(q))
		})
		if first >= 0 {
			letters := printer.JoinAnd([]string{data.FormatColumnLetter(first), data.FormatColumnLetter(second)})
			return newProblem(printer.Sprintf(catalog.MappingDuplicateColumn, letters, printer.Quote(formatField(printer, q))), second, view.FieldOption)
		}
	}
	return newProblem(printer.FormatError(columnErr), noColumn, view.FieldOption)
}

func newProblem(text string, columnIndex int, kind view.MappingOptionKind) *view.MappingProblem {
	return &view.MappingProblem{Text: text, ColumnIndex: columnIndex, Option: view.MappingOption{Kind: kind, ColumnIndex: max(0, columnIndex)}}
}

// prefixRow returns text after the row number line, unless that is 0.
func prefixRow(printer i18n.Printer, line int, text string) string {
	if line == 0 {
		return text
	}
	return printer.Sprintf(catalog.MappingAtRow, strconv.Itoa(line), text)
}

func isUsed(q columns.Question) bool { return q.Fact != nil }

// findColumn returns the index of the column that an error calls header, or noColumn. It prefers
// a used column, whose header the reader may have extended with a unit.
func (m *Mapping) findColumn(header string) int {
	if header == "" || m.sample == nil {
		return noColumn
	}
	headers := m.sample.Table.Header
	withoutUnit, _ := data.CutUnit(header)
	for _, name := range []string{header, withoutUnit} {
		for index, q := range m.questions {
			if isUsed(q) && headers[index] == name {
				return index
			}
		}
	}
	return slices.Index(headers, header)
}

// formatPath returns the label of the field at path, or path if it is not a field.
func (m *Mapping) formatPath(printer i18n.Printer, path string) string {
	for _, field := range columns.ListFields(m.fact) {
		if field.Path() == path {
			return formatField(printer, field)
		}
	}
	return path
}

// formatField returns the label of field, after those of its enclosing records.
func formatField(printer i18n.Printer, field columns.Question) string {
	var labels []string
	for _, fact := range append(slices.Clip(field.Parents), field.Fact) {
		labels = append(labels, value.SanitizeLine(fact.GetTitle(printer.Lang)))
	}
	return strings.Join(labels, " › ")
}

func formatEncoding(encoding string) string { return value.SanitizeLine(cmp.Or(encoding, "UTF-8")) }
