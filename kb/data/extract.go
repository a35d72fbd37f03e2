package data

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"idss/kb/value"
)

// extractSignature begins an encoded Extract. The source's hash and a line break follow,
// and then the JSON.
const extractSignature = "\x00idss extract 1 "

// An Extract is the part of a data file that some readers use, with its cells as they
// were parsed. [Open] reads an encoded Extract in place of the file, for the same readers.
type Extract struct {
	Tables []ExtractedTable `json:"tables,omitempty"`
	// Database serves the queries that have parameters. See [ExtractDatabase].
	Database []byte `json:"database,omitempty"`
}

// An ExtractedTable is what Open gave for one Options.Sheet and Options.Query.
type ExtractedTable struct {
	Sheet string `json:"sheet,omitempty"`
	Query string `json:"query,omitempty"`
	// Failure is the message of the read error, if any. IsMissing is true if that error
	// satisfied [IsMissingTable].
	Failure   string `json:"failure,omitempty"`
	IsMissing bool   `json:"is_missing,omitempty"`

	// SheetName is the sheet that was read, which Sheet need not name.
	SheetName   string       `json:"sheet_name,omitempty"`
	Names       []ColumnName `json:"names,omitempty"`
	StatedUnits []string     `json:"stated_units,omitempty"`
	// DecimalMarks holds the mark of each column, which an omitted row may have settled.
	DecimalMarks    []value.DecimalMark `json:"decimal_marks,omitempty"`
	Header          []string            `json:"header,omitempty"`
	HeaderLine      int                 `json:"header_line,omitempty"`
	DecimalComma    bool                `json:"decimal_comma,omitempty"`
	HasSheets       bool                `json:"has_sheets,omitempty"`
	HasOptionalKeys bool                `json:"has_optional_keys,omitempty"`
	IsDatabase      bool                `json:"is_database,omitempty"`
	Rows            []extractedRow      `json:"rows,omitempty"`
}

type extractedRow struct {
	Line  int      `json:"line"`
	Cells []string `json:"cells"`
	// Kinds has a letter of kindLetters for each cell, or is empty if they are untyped.
	Kinds string          `json:"kinds,omitempty"`
	Error *extractedError `json:"fault,omitempty"`
}

type extractedError struct {
	Code   ErrorCode `json:"code"`
	Column string    `json:"column,omitempty"`
	Value  string    `json:"value,omitempty"`
	Limit  int       `json:"limit,omitempty"`
}

// kindLetters is part of the stored format, so a letter must keep its meaning.
var kindLetters = [...]byte{Empty: 'e', Text: 't', Number: 'n', Bool: 'b', Date: 'd', JSON: 'j', kindNull: '0', kindPercent: 'p', kindScaled: 's', kindQuantity: 'q', kindUntyped: 'u', kindError: 'f'}

// ExtractColumns reads the rest of t, and keeps the columns i for which isUsed[i] is true.
//
// Unless there is only one, it also omits the rows at skippedLines, which are totals or
// notes. If anything is omitted, it puts each row's line number in an unnamed first column. Totals, notes and
// blank rows are recognised by all their cells, and that column keeps a reader from
// mistaking a narrowed row for one.
func (t *Table) ExtractColumns(isUsed []bool, skippedLines map[int]bool) (ExtractedTable, error) {
	extracted := ExtractedTable{HeaderLine: t.HeaderLine, DecimalComma: t.DecimalComma, HasSheets: t.HasSheets, HasOptionalKeys: t.HasOptionalKeys}
	t.isUsed = isUsed // so that an error cell counts in the columns of every reader
	isNarrowed := slices.Contains(isUsed, false) || len(skippedLines) > 0 && len(isUsed) > 1
	extracted.Header = selectUsed(t.Header, isUsed, isNarrowed, "")
	extracted.Names = selectUsed(t.Names, isUsed, isNarrowed, ColumnName{})
	extracted.SheetName = t.Sheet
	extracted.StatedUnits = t.StatedUnits
	var notations []*ColumnNotation
	for index := range t.Header {
		if isUsed[index] {
			notations = append(notations, t.TrackNotation(index, value.Number))
		}
	}
	for row, err := range t.Rows() {
		if err != nil {
			return extracted, err
		}
		if isNarrowed && skippedLines[row.Line] {
			continue
		}
		kept := extractedRow{Line: row.Line, Cells: selectUsed(row.Cells, isUsed, isNarrowed, strconv.Itoa(row.Line))}
		if row.kinds != nil {
			kept.Kinds = encodeKinds(selectUsed(row.kinds, isUsed, isNarrowed, Number))
		}
		if row.Err != nil {
			kept.Error = &extractedError{row.Err.Code, row.Err.Column, row.Err.Value, row.Err.Limit}
		}
		extracted.Rows = append(extracted.Rows, kept)
		extracted.IsDatabase = row.isDatabaseRow
	}
	extracted.DecimalMarks = make([]value.DecimalMark, len(extracted.Header)-len(notations))
	for _, notation := range notations {
		extracted.DecimalMarks = append(extracted.DecimalMarks, notation.Get().DecimalMark)
	}
	return extracted, nil
}

// selectUsed returns the used items, after first if hasFirst is set.
func selectUsed[T any](items []T, isUsed []bool, hasFirst bool, first T) (selected []T) {
	if hasFirst {
		selected = append(selected, first)
	}
	for index, item := range items {
		if isUsed[index] {
			selected = append(selected, item)
		}
	}
	return selected
}

func encodeKinds(kinds []Kind) string {
	letters := make([]byte, len(kinds))
	for index, kind := range kinds {
		letters[index] = kindLetters[kind]
	}
	return string(letters)
}

// Encode returns the extract as a file. sourceHash identifies the file that it came from.
func (e Extract) Encode(sourceHash string) ([]byte, error) {
	encoded, err := json.Marshal(e)
	return append([]byte(extractSignature+sourceHash+"\n"), encoded...), err
}

// ReadSourceHash returns the argument of [Extract.Encode], if content is an extract.
func ReadSourceHash(content []byte) (sourceHash string, isExtract bool) {
	remaining, isExtract := bytes.CutPrefix(content, []byte(extractSignature))
	if !isExtract {
		return "", false
	}
	hash, _, _ := bytes.Cut(remaining, []byte("\n"))
	return string(hash), true
}

// openExtract opens the table that opts selects in a saved case's extract. A query with no stored
// result runs on the extract's database.
func (t *Table) openExtract(ctx context.Context, in *input, opts Options) error {
	content, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	var extract Extract
	_, encoded, _ := bytes.Cut(content, []byte("\n"))
	if err := json.Unmarshal(encoded, &extract); err != nil {
		return &Error{Code: Corrupt, Err: err}
	}
	candidates := slices.DeleteFunc(extract.Tables, func(table ExtractedTable) bool { return table.Sheet != opts.Sheet || table.Query != opts.Query })
	switch {
	case len(candidates) > 0:
		return t.replayTable(chooseTable(candidates, opts.IsKnown), opts)
	case extract.Database != nil:
		database := bytes.NewReader(extract.Database)
		return t.openSQLite(ctx, t.newSectionInput(io.NewSectionReader(database, 0, database.Size())), opts)
	case opts.Query != "":
		return &Error{Code: NotDatabase}
	}
	return &Error{Code: NoSuchSheet, Value: opts.Sheet}
}

// openBoundExtract is openExtract for a query that may have parameters. The extract of a server has
// a table for each set of their values. That of a SQLite file runs the query, comments and all.
func (t *Table) openBoundExtract(ctx context.Context, in *input, opts Options) error {
	opts.Query = formatBoundQuery(opts)
	err := t.openExtract(ctx, in, opts)
	if dataErr, ok := errors.AsType[*Error](err); ok && dataErr.Code == NotDatabase && len(opts.Params) > 0 {
		return &Error{Code: NotRecorded}
	}
	return err
}

// chooseTable returns the narrowest of the candidates that have the most known columns.
func chooseTable(candidates []ExtractedTable, isKnown func(string) bool) ExtractedTable {
	return slices.MaxFunc(candidates, func(a, b ExtractedTable) int {
		return cmp.Or(a.countKnownColumns(isKnown)-b.countKnownColumns(isKnown), len(b.Header)-len(a.Header))
	})
}

func (extracted ExtractedTable) countKnownColumns(isKnown func(string) bool) int {
	names := slices.Clone(extracted.Header)
	for _, name := range extracted.Names {
		names = append(names, name.Resolve())
	}
	return countKnownNames(&Row{Cells: names}, isKnown)
}

// replayTable makes t yield the header and rows of extracted, or returns the error that was stored
// in their place.
func (t *Table) replayTable(extracted ExtractedTable, opts Options) error {
	switch {
	case extracted.IsMissing:
		return &Error{Code: NoSuchSheet, Value: cmp.Or(extracted.Sheet, extracted.Query)}
	case extracted.Failure != "":
		return errors.New(extracted.Failure)
	case len(extracted.Header) == 0:
		return &Error{Code: NoHeader}
	}
	t.isExtract = true
	t.options.IsArchived = true
	t.Header = extracted.Header
	t.Names = extracted.Names[:min(len(extracted.Names), len(t.Header))]
	t.Sheet = extracted.SheetName
	t.StatedUnits = extracted.StatedUnits
	t.storedMarks = extracted.DecimalMarks
	t.HeaderLine = extracted.HeaderLine
	t.DecimalComma = extracted.DecimalComma
	t.HasSheets = extracted.HasSheets
	t.HasOptionalKeys = extracted.HasOptionalKeys
	rows := make([]*Row, len(extracted.Rows))
	for index, stored := range extracted.Rows {
		if len(stored.Cells) != len(t.Header) || len(stored.Kinds) != len(t.Header) && (stored.Kinds != "" || t.HasOptionalKeys || extracted.IsDatabase) {
			return &Error{Code: Corrupt, Err: fmt.Errorf("line %d does not have %d cells", stored.Line, len(t.Header))}
		}
		row := &Row{Line: stored.Line, Cells: stored.Cells, isObject: t.HasOptionalKeys, isDatabaseRow: extracted.IsDatabase}
		for _, letter := range []byte(stored.Kinds) {
			row.kinds = append(row.kinds, Kind(max(0, slices.Index(kindLetters[:], letter))))
		}
		if dataErr := stored.Error; dataErr != nil && (dataErr.Column == "" || opts.isColumnUsed(dataErr.Column)) {
			t.setRowError(row, Error{Code: dataErr.Code, Column: dataErr.Column, Value: dataErr.Value, Limit: dataErr.Limit})
		}
		rows[index] = row
	}
	t.readChunk = func() (Chunk, error) {
		t.readChunk = func() (Chunk, error) { return nil, io.EOF }
		return Chunk(slices.Values(rows)), nil
	}
	return nil
}
