package data

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"idss/kb/catalog"
)

// An ErrorCode identifies the kind of an Error, so that callers can localize it.
type ErrorCode string

// Errors that end a table. Each comment lists the fields of [Error] that the code sets.
const (
	NotFound          ErrorCode = "not_found"
	Unreadable        ErrorCode = "unreadable" // Err
	OutsideDirectory  ErrorCode = "outside"
	Unsupported       ErrorCode = "unsupported"
	Corrupt           ErrorCode = "corrupt"          // Err
	TooLarge          ErrorCode = "too_large"        // Limit
	RowTooLong        ErrorCode = "row_too_long"     // Line, Limit
	TooManyColumns    ErrorCode = "too_many_columns" // Limit
	NotUTF8           ErrorCode = "not_utf8"         // Line
	WrongEncoding     ErrorCode = "wrong_encoding"   // Line, Value
	NotJSON           ErrorCode = "not_json"         // Line, Err
	UnknownEncoding   ErrorCode = "unknown_encoding" // Value
	NoHeader          ErrorCode = "no_header"
	NoSuchSheet       ErrorCode = "no_such_sheet"       // Value, Names; also a database's table
	AmbiguousSheet    ErrorCode = "ambiguous_sheet"     // Names; also a database's tables
	NoSuchColumn      ErrorCode = "no_such_column"      // Value, Names
	UnknownMappedFact ErrorCode = "unknown_mapped_fact" // Column, Value
	NotDatabase       ErrorCode = "not_database"
	DatabaseInUse     ErrorCode = "database_in_use"
	QueryRejected     ErrorCode = "query_refused"
	QueryFailed       ErrorCode = "query_failed"    // Err
	QueryTimeout      ErrorCode = "query_runaway"   // Limit, in seconds
	QueryTooLarge     ErrorCode = "query_too_large" // Limit
)

// Errors of a database, which also end a table.
const (
	NoTables              ErrorCode = "no_tables"
	IrregularJournal      ErrorCode = "irregular_journal" // Value
	UnfinishedTransaction ErrorCode = "unfinished_transaction"
	UncopiedDatabase      ErrorCode = "uncopied_database" // Err
	MalformedURL          ErrorCode = "malformed_url"
	ConnectionFailed      ErrorCode = "connection_failed" // Err
	ConnectionLost        ErrorCode = "connection_lost"   // Err
	UnboundParameter      ErrorCode = "unbound_parameter" // Value
	NotRecorded           ErrorCode = "not_recorded"
)

// Errors that name a kind of file that can't be read.
const (
	IsOldWorkbook    ErrorCode = "is_old_workbook"
	IsEncrypted      ErrorCode = "is_encrypted"
	IsBinaryWorkbook ErrorCode = "is_binary_workbook"
	IsXMLSpreadsheet ErrorCode = "is_xml_spreadsheet"
	IsOpenDocument   ErrorCode = "is_open_document"
	IsNumbers        ErrorCode = "is_numbers"
	IsHTML           ErrorCode = "is_html"
	IsTextDocument   ErrorCode = "is_text_document"
	IsPresentation   ErrorCode = "is_presentation"
	IsPDF            ErrorCode = "is_pdf"
	IsArchive        ErrorCode = "is_archive"
)

// Errors in one row. Each sets Line.
const (
	StrayQuote   ErrorCode = "stray_quote"
	TooManyCells ErrorCode = "too_many_cells" // Limit
	NotObject    ErrorCode = "not_object"
	DuplicateKey ErrorCode = "repeated_key" // Column
	LateColumn   ErrorCode = "late_column"  // Column
	ErrorCell    ErrorCode = "error_cell"   // Column, Value
	Uncalculated ErrorCode = "uncalculated" // Column
	InvalidDate  ErrorCode = "invalid_date" // Column, Value
)

// Errors in writing.
const (
	Unwritable       ErrorCode = "unwritable" // Err
	UnknownOutput    ErrorCode = "unknown_output"
	SameFile         ErrorCode = "same_file"
	TooManySheetRows ErrorCode = "sheet_full"         // Limit
	CellTooLong      ErrorCode = "cell_too_long"      // Line, Limit
	FormulaInResults ErrorCode = "formula_in_results" // Value
)

var messages = map[ErrorCode]catalog.Message{
	NoTables:              catalog.DataNoTables,
	IrregularJournal:      catalog.DataIrregularJournal,
	UnfinishedTransaction: catalog.DataUnfinishedTransaction,
	UncopiedDatabase:      catalog.DataUncopiedDatabase,
	MalformedURL:          catalog.DataMalformedURL,
	ConnectionFailed:      catalog.DataConnectionFailed,
	ConnectionLost:        catalog.DataConnectionLost,
	UnboundParameter:      catalog.DataUnboundParameter,
	NotRecorded:           catalog.DataNotRecorded,

	NotFound:          catalog.DataNotFound,
	Unreadable:        catalog.DataUnreadable,
	OutsideDirectory:  catalog.DataOutsideDirectory,
	Unsupported:       catalog.DataUnsupported,
	Corrupt:           catalog.DataCorrupt,
	TooLarge:          catalog.DataTooLarge,
	RowTooLong:        catalog.DataRowTooLong,
	TooManyColumns:    catalog.DataTooManyColumns,
	NotUTF8:           catalog.DataNotUTF8,
	NotJSON:           catalog.DataNotJSON,
	UnknownEncoding:   catalog.DataUnknownEncoding,
	NoHeader:          catalog.DataNoHeader,
	NoSuchSheet:       catalog.DataNoSuchSheet,
	AmbiguousSheet:    catalog.DataAmbiguousSheet,
	NoSuchColumn:      catalog.DataNoSuchColumn,
	UnknownMappedFact: catalog.DataUnknownMappedFact,
	WrongEncoding:     catalog.DataWrongEncoding,
	NotDatabase:       catalog.DataNotDatabase,
	DatabaseInUse:     catalog.DataDatabaseInUse,
	QueryRejected:     catalog.DataQueryRejected,
	QueryFailed:       catalog.DataQueryFailed,
	QueryTimeout:      catalog.DataQueryTimeout,
	QueryTooLarge:     catalog.DataQueryTooLarge,
	IsOldWorkbook:     catalog.DataIsOldWorkbook,
	IsEncrypted:       catalog.DataIsEncrypted,
	IsBinaryWorkbook:  catalog.DataIsBinaryWorkbook,
	IsXMLSpreadsheet:  catalog.DataIsXMLSpreadsheet,
	IsOpenDocument:    catalog.DataIsOpenDocument,
	IsNumbers:         catalog.DataIsNumbers,
	IsHTML:            catalog.DataIsHTML,
	IsTextDocument:    catalog.DataIsTextDocument,
	IsPresentation:    catalog.DataIsPresentation,
	IsPDF:             catalog.DataIsPDF,
	IsArchive:         catalog.DataIsArchive,
	StrayQuote:        catalog.DataStrayQuote,
	TooManyCells:      catalog.DataTooManyCells,
	NotObject:         catalog.DataNotObject,
	DuplicateKey:      catalog.DataDuplicateKey,
	LateColumn:        catalog.DataLateColumn,
	ErrorCell:         catalog.DataErrorCell,
	Uncalculated:      catalog.DataUncalculated,
	InvalidDate:       catalog.DataInvalidDate,
	Unwritable:        catalog.DataUnwritable,
	UnknownOutput:     catalog.DataUnknownOutput,
	SameFile:          catalog.WriteToInput,
	TooManySheetRows:  catalog.DataTooManySheetRows,
	CellTooLong:       catalog.DataCellTooLong,
	FormulaInResults:  catalog.DataFormulaInResults,
}

// Message returns the message of code, with its placeholders replaced by the given texts.
func (code ErrorCode) Message(value, names, limit, cause string) catalog.Message {
	replacer := strings.NewReplacer("{value}", value, "{names}", names, "{limit}", limit, "{cause}", cause)
	message := messages[code]
	for lang, text := range message {
		message[lang] = replacer.Replace(text)
	}
	return message
}

// An Error is a read or write error and its location. Code determines which other fields are
// set.
type Error struct {
	Code   ErrorCode
	File   string
	Line   int      // as in [Row]; 0 for the whole file
	Column string   // a name from the header
	Value  string   // the invalid text
	Names  []string // the available sheets or tables
	Limit  int      // the limit that was exceeded
	Err    error    // the cause
}

func (e *Error) Error() string {
	s := e.File
	if e.Line > 0 {
		s += fmt.Sprintf(":%d", e.Line)
	}
	if e.Column != "" {
		s += fmt.Sprintf(": column %q", e.Column)
	}
	names, cause := make([]string, len(e.Names)), ""
	for i, name := range e.Names {
		names[i] = strconv.Quote(name)
	}
	if e.Err != nil {
		cause = e.Err.Error()
	}
	reason := e.Code.Message(strconv.Quote(e.Value), strings.Join(names, ", "), strconv.Itoa(e.Limit), cause).English()
	if e.Code == Corrupt && cause != "" { // the catalog's message omits the cause, which is technical
		reason += ": " + cause
	}
	return strings.TrimPrefix(s+": ", ": ") + reason
}

func (e *Error) Unwrap() error { return e.Err }

// wrapError returns the *Error in the chain of err, or else wraps err in one with code.
func wrapError(code ErrorCode, err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err // Error.File already holds the path
	}
	return &Error{Code: code, Err: err}
}

// wrapFileError is like wrapError, and also sets File to name. It returns nil if err is nil.
func wrapFileError(name string, code ErrorCode, err error) error {
	if err == nil {
		return nil
	}
	e := wrapError(code, err)
	e.File = name
	return e
}

// IsMissingTable reports whether err means that a valid file lacks the requested sheet or
// table.
func IsMissingTable(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && (e.Code == NoSuchSheet || e.Code == QueryFailed && isMissingTableCause(e.Err))
}

func newRowTooLongError(line int) error {
	return &Error{Code: RowTooLong, Line: line, Limit: MaxRowBytes}
}
