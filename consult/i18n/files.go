package i18n

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strconv"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

// A LocalizedError can format itself in a Printer's language. It is for error types of the
// packages that import this one.
type LocalizedError interface {
	error
	Localize(Printer) string
}

// FormatError localizes err, prefixed with its file, row and column if it has them. An error of an
// unrecognized type keeps its own message.
func (p Printer) FormatError(err error) string {
	file, line, column, reason := p.SplitError(err)
	if file == "" {
		return reason
	}
	location := value.SanitizeLine(file)
	if line > 0 {
		location = p.Sprintf(catalog.AtRow, location, strconv.Itoa(line))
	}
	if column != "" {
		location = p.Sprintf(catalog.AtColumn, location, p.Quote(column))
	}
	return p.FormatField(location, reason)
}

// SplitError is like FormatError, but returns the location and the reason separately.
func (p Printer) SplitError(err error) (file string, line int, column, reason string) {
	if e, ok := errors.AsType[*columns.Error](err); ok {
		if slices.Contains([]columns.ErrorCode{columns.InvalidCell, columns.EmptyItem, columns.WrongUnit, columns.AmbiguousUnit, columns.MergedNumber, columns.MisspeltKey}, e.Code) {
			column = e.Column
		}
		return e.File, e.Line, column, p.formatColumnError(e)
	}
	if e, ok := errors.AsType[*data.Error](err); ok {
		return e.File, e.Line, e.Column, p.formatFileError(e)
	}
	if validationErr, ok := errors.AsType[*kb.ValidationError](err); ok {
		return "", 0, "", p.FormatValidationError(validationErr)
	}
	if e, ok := errors.AsType[LocalizedError](err); ok {
		return "", 0, "", e.Localize(p)
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Error() == err.Error() {
		return e.Path, 0, "", p.formatCause(e.Err)
	}
	if e, ok := errors.AsType[*catalog.Error](err); ok && e.Error() == err.Error() {
		return "", 0, "", value.Sanitize(p.Sprintf(e.Message))
	}
	return "", 0, "", value.Sanitize(err.Error())
}

func (p Printer) formatFileError(fileErr *data.Error) string {
	names, cause := p.JoinAnd(p.quoteAll(fileErr.Names)), ""
	if fileErr.Code == data.AmbiguousSheet {
		names = p.JoinOr(p.quoteAll(fileErr.Names))
	}
	if fileErr.Err != nil {
		cause = p.formatCause(fileErr.Err)
	}
	return p.Sprintf(fileErr.Code.Message(p.Quote(fileErr.Value), names, p.FormatInt(fileErr.Limit), cause))
}

func (p Printer) quoteAll(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = p.Quote(text)
	}
	return quoted
}

// formatMissingColumns lists the missing columns of columnErr, then the most similar headers, or
// all headers if none is similar.
func (p Printer) formatMissingColumns(columnErr *columns.Error) string {
	text := p.Sprintf(catalog.ColumnMissing, p.Quote(columnErr.Missing[0].Path))
	if len(columnErr.Missing) > 1 {
		text = p.Sprintf(catalog.ColumnsMissing, p.JoinAnd(p.quoteAll(columnErr.MissingPaths())))
	}
	var nearest []string
	for _, missing := range columnErr.Missing {
		if missing.Nearest != "" && !slices.Contains(nearest, missing.Nearest) {
			nearest = append(nearest, missing.Nearest)
		}
	}
	switch len(nearest) {
	case 0:
		return p.Sprintf(catalog.HintHeaders, text, p.JoinAnd(p.quoteAll(columnErr.Headers)))
	case 1:
		return p.Sprintf(catalog.HintNearestHeader, text, p.Quote(nearest[0]))
	}
	return p.Sprintf(catalog.HintNearestHeaders, text, p.JoinAnd(p.quoteAll(nearest)))
}

func (p Printer) formatColumnError(columnErr *columns.Error) string {
	switch columnErr.Code {
	case columns.MissingColumn:
		first := columnErr.Missing[0]
		return p.Sprintf(catalog.HintColumnFlag, p.formatMissingColumns(columnErr), columns.FormatColumnFlag(cmp.Or(first.Nearest, "HEADER"), first.Path))
	case columns.InvalidCell:
		return p.FormatValidationReason(columnErr.Validation)
	}
	text := p.Sprintf(columnErr.Message(p.Quote))
	if unit := p.Localize(columnErr.Fact.Unit); columnErr.Code == columns.WrongUnit && unit != "" {
		return p.Sprintf(catalog.HintExpectedUnit, text, unit)
	}
	return text
}
