package columns

import (
	"fmt"
	"strconv"
	"strings"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/value"
)

// An ErrorCode identifies the kind of an Error, so that callers can localize it.
type ErrorCode uint8

// The error codes. Each comment lists the fields of [Error] that the code sets in addition to
// File and Fact.
const (
	MissingColumn    ErrorCode = iota // Missing, Headers; Fact is nil
	DuplicateColumn                   // Column, OtherColumn, Path, Letters
	AmbiguousUnit                     // Column, Path, Unit
	UnmatchedDefault                  // Column, Path
	UnlabeledTotal                    // Line
	AmbiguousNote                     // Line
	UnitInNote                        // Line, Unit
	MisspeltKey                       // Line, Column, Path
	MergedNumber                      // Line, Column
	WrongUnit                         // Column
	InvalidCell                       // Line, Column, Validation
	EmptyItem                         // Line, Column
	SuspectedTotal                    // Line
	AmbiguousTotal                    // Line
	ExtraRow                          // Line
	TooManyRows                       // Line
)

// An Error describes a table that does not match its facts.
type Error struct {
	Code                ErrorCode
	File                string
	Line                int // as in data.Row
	Fact                *kb.Fact
	Column, OtherColumn string
	Path                string   // of the fact, as --column accepts it
	Letters             []string // of OtherColumn and Column, if their headers are the same
	Unit                string
	Headers             []string
	Missing             []MissingQuestion
	Validation          *kb.ValidationError
}

// A MissingQuestion is the path of a question without a column, and the most similar header,
// if any.
type MissingQuestion struct{ Path, Nearest string }

// MissingPaths returns the path of each question in e.Missing.
func (e *Error) MissingPaths() (paths []string) {
	for _, missing := range e.Missing {
		paths = append(paths, missing.Path)
	}
	return paths
}

// Message returns the reason for e, without its location. quote formats the name of a fact or a
// column. e.Code must not be MissingColumn or InvalidCell.
func (e *Error) Message(quote func(string) string) catalog.Message {
	switch e.Code {
	case DuplicateColumn:
		if e.Letters != nil {
			return catalog.ColumnRepeated.Fill(e.Letters[0], e.Letters[1], quote(e.Fact.Name), FormatColumnFlag(e.Letters[1], e.Path))
		}
		return catalog.ColumnDuplicate.Fill(quote(e.OtherColumn), quote(e.Column), quote(e.Fact.Name), FormatColumnFlag(e.Column, e.Path))
	case AmbiguousUnit:
		return catalog.ColumnAmbiguousUnit.Fill(quote(e.Unit), FormatColumnFlag(e.Column, e.Path+" ("+e.Unit+")"), FormatColumnFlag(e.Column, e.Path+" (1)"))
	case UnmatchedDefault:
		return catalog.ColumnUnmatchedDefault.Fill(quote(e.Path), quote(e.Column), FormatColumnFlag(e.Column, e.Path), FormatColumnFlag(e.Column, ""))
	case UnlabeledTotal:
		return catalog.RowMayBeUnlabeledTotal
	case AmbiguousNote:
		return catalog.RowMayBeNote
	case UnitInNote:
		return catalog.RowStatesUnit.Fill(quote(e.Unit))
	case MisspeltKey:
		return catalog.ColumnMisspeltKey.Fill(quote(e.Path), FormatColumnFlag(e.Column, ""))
	case MergedNumber:
		return catalog.ColumnMergedNumber
	case WrongUnit:
		return catalog.ColumnWrongUnit.Fill(quote(e.Fact.Name))
	case EmptyItem:
		return catalog.ColumnEmptyItem
	case SuspectedTotal:
		return catalog.RowLooksLikeTotal
	case AmbiguousTotal:
		return catalog.RowMayBeTotal
	case ExtraRow:
		return catalog.RowExtra.Fill(quote(e.Fact.Name))
	}
	return catalog.ListTooLong.Fill(value.GroupThousands(strconv.Itoa(formula.MaxItems)))
}

// FormatColumnFlag returns the flag that maps header to fact, quoted for a POSIX shell.
func FormatColumnFlag(header, fact string) string {
	return "--column '" + strings.ReplaceAll(value.SanitizeLine(header+"="+fact), "'", `'\''`) + "'"
}

func (e *Error) Error() string {
	location := e.File
	if e.Line > 0 {
		location += fmt.Sprintf(":%d", e.Line)
	}
	switch e.Code {
	case MissingColumn:
		return location + ": " + catalog.ColumnMissing.Fill(`"`+strings.Join(e.MissingPaths(), `", "`)+`"`).English()
	case InvalidCell:
		return fmt.Sprintf("%s: column %q: %s", location, e.Column, e.Validation.FormatReason())
	}
	return location + ": " + e.Message(strconv.Quote).English()
}
