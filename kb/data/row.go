package data

import (
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"idss/kb/value"
)

// A Kind is the type of a cell in its file.
type Kind uint8

// The kinds of cell, with the syntax of their text.
const (
	Empty  Kind = iota
	Text        // any UTF-8
	Number      // as in JSON: -1200.5, 4e-7
	Bool        // true or false
	Date        // 2026-01-02 or 2026-01-02T15:04:05
	JSON        // one JSON value

	kindNull     // JSON's null, read as "?"
	kindPercent  // a Number that a spreadsheet shows as a percentage
	kindScaled   // a Number that a spreadsheet shows in thousands or another multiple
	kindQuantity // a Number followed by the unit that its format displays: 5 years
	kindUntyped  // from CSV, which has no types
	kindError    // a spreadsheet error, or a formula with no saved result
)

// A Cell is a typed value to write, or to bind to a query parameter. Text is a byte slice so
// that a worker can reuse its buffers for every row.
type Cell struct {
	Kind Kind
	Text []byte
}

// A Row is one row of a table. It is valid until its chunk yields the next row. Its strings
// remain valid, and retain the chunk's text in memory.
type Row struct {
	Line  int      // first line in a text file; row number in a sheet, array or query
	Cells []string // one untrimmed cell for each column, even if Err is set
	Err   *Error   // non-nil if the row is malformed

	isObject      bool // read from JSON
	isDatabaseRow bool // read from a database
	// isMergedCaption is true if the only content is in a cell that is merged up to the last column.
	isMergedCaption bool
	kinds           []Kind        // nil if the cells are untyped
	merges          []mergeOrigin // nil or short if the remaining cells are not merged
	raw             string        // the original line, if it is exactly the cells joined by the delimiter
}

// IsPercentage reports whether a spreadsheet displays cell i as a percentage: 0.05 as 5%.
func (r *Row) IsPercentage(i int) bool { return r.kinds != nil && r.kinds[i] == kindPercent }

// FormatPercentage returns cell i, for which IsPercentage is true, as it is displayed: 0.05 as 5%.
func (r *Row) FormatPercentage(i int) string {
	fraction, _ := value.ParseNumber(r.Cells[i]) // the cell is a number
	return value.Mul(fraction, value.Int(100)).FormatDecimal(value.MaxDigits) + "%"
}

// IsText reports whether cell i is text, rather than a value whose type the file declares.
func (r *Row) IsText(i int) bool { return r.kinds == nil || r.kinds[i] == Text }

// IsUntyped reports whether the file declares no type for the row's cells, as CSV does not.
func (r *Row) IsUntyped() bool { return r.kinds == nil }

// IsScaled reports whether a spreadsheet displays cell i divided by a power of ten: 250000 as 250.
func (r *Row) IsScaled(i int) bool { return r.kinds != nil && r.kinds[i] == kindScaled }

// CutMeasure returns cell i without the measure that its format displays, such as "years", for a
// reader whose numbers have no unit. It keeps a multiplier or a percent sign, which changes the value.
func (r *Row) CutMeasure(i int) string {
	number, unit, _ := strings.Cut(r.Cells[i], " ")
	if r.kinds == nil || r.kinds[i] != kindQuantity || value.GetMultiplierWord(unit) != "" {
		return r.Cells[i]
	}
	return number
}

// IsDeclaredNumber reports whether cell i is a JSON or database number, which a program wrote,
// rather than one typed into a sheet.
func (r *Row) IsDeclaredNumber(i int) bool {
	return (r.isObject || r.isDatabaseRow) && r.kinds[i] == Number
}

// IsKeyMissing reports whether the row is a JSON object that has no key for column i.
func (r *Row) IsKeyMissing(i int) bool { return r.isObject && r.kinds[i] == Empty }

// IsErrorCell reports whether cell i is a spreadsheet error, or a formula with no saved result.
func (r *Row) IsErrorCell(i int) bool { return r.getKind(i) == kindError }

// getCell returns the trimmed cell at index, or "" if the row is shorter.
func (r *Row) getCell(index int) string {
	if index >= len(r.Cells) {
		return ""
	}
	return strings.TrimSpace(r.Cells[index])
}

// CopyFrom makes r a copy of source whose cells can be replaced. It reuses the buffers of r.
func (r *Row) CopyFrom(source *Row) {
	*r = Row{Line: source.Line, Cells: r.Cells[:0], kinds: r.kinds[:0], isObject: source.isObject}
	r.Cells = append(r.Cells, source.Cells...)
	r.kinds = append(r.kinds, source.kinds...)
	for len(r.kinds) < len(r.Cells) {
		r.kinds = append(r.kinds, kindUntyped)
	}
}

// CloneInto makes clone an exact copy of r that stays valid after r. It reuses the buffers of clone.
func (r *Row) CloneInto(clone *Row) {
	cells, kinds, merges := copyInto(clone.Cells, r.Cells), copyInto(clone.kinds, r.kinds), copyInto(clone.merges, r.merges)
	*clone = *r
	clone.Cells = cells
	clone.kinds = kinds
	clone.merges = merges
}

// copyInto returns a copy of source in the storage of buffer, or nil if source is nil.
func copyInto[T any](buffer, source []T) []T {
	if source == nil {
		return nil
	}
	return append(buffer[:0], source...)
}

// SetCell replaces cell i of r, which is a result of CopyFrom.
func (r *Row) SetCell(i int, cell TypedText) {
	if cell.Kind == Empty && r.isObject { // Empty would mean that the key is missing
		cell.Kind = kindNull
	}
	r.kinds[i] = cell.Kind
	r.Cells[i] = cell.Text
}

// A Chunk is a possibly empty sequence of consecutive rows. Any goroutine may iterate over it.
type Chunk iter.Seq[*Row]

// setRowError sets row.Err to dataErr with the row's location, unless it is already set.
func (t *Table) setRowError(row *Row, dataErr Error) {
	if row.Err == nil {
		dataErr.File = t.Name
		dataErr.Line = row.Line
		row.Err = &dataErr
	}
}

// normalizeWidth gives row exactly one cell for each column. Extra cells are an error, and are
// joined into the last column so that they still appear in the output.
func (t *Table) normalizeWidth(row *Row) {
	width := len(t.originalHeader)
	if len(row.Cells) == width {
		return
	}
	row.raw = ""
	if len(row.Cells) > width {
		t.setRowError(row, Error{Code: TooManyCells, Limit: width})
		row.Cells[width-1] = strings.Join(row.Cells[width-1:], string(max(t.delimiter, ' ')))
		row.kinds = nil
	}
	row.Cells = resize(row.Cells, width)
	if row.kinds != nil {
		row.kinds = resize(row.kinds, width)
	}
}

// resize truncates s to n items, or pads it with zero values.
func resize[T any](s []T, n int) []T {
	if n <= len(s) {
		return s[:n]
	}
	return append(s, make([]T, n-len(s))...)
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

// isEmpty reports whether r has only blank cells and no error.
func (r *Row) isEmpty() bool {
	for _, cell := range r.Cells {
		if !isBlank(cell) {
			return false
		}
	}
	return r.Err == nil
}

// estimateBytes returns the approximate memory use of r.
func (r *Row) estimateBytes() int {
	n := 96
	for _, cell := range r.Cells {
		n += 16 + len(cell)
	}
	return n
}

// collectChunk calls read until it has about chunkBytes of rows, and omits empty ones. After
// the last row, read must return io.EOF on every call.
func collectChunk(read func() (*Row, error)) (Chunk, error) {
	var rows []*Row
	for size := 0; size < chunkBytes; {
		row, err := read()
		if errors.Is(err, io.EOF) && len(rows) > 0 {
			break
		}
		if err != nil {
			return nil, err
		}
		size += row.estimateBytes()
		if row.isDatabaseRow || !row.isEmpty() { // a row of NULLs is still a record
			rows = append(rows, row)
		}
	}
	return Chunk(slices.Values(rows)), nil
}

// IsMissingMarker reports whether cell is a conventional marker of a missing value, such as NA
// or null. Call it only for a cell that failed to parse.
func IsMissingMarker(cell string) bool {
	return slices.Contains([]string{"", "na", "n/a", "nan", "null", "-", "–", "—", "－"}, strings.ToLower(strings.TrimSpace(cell)))
}

// getKind returns the kind of cell i, with a percentage or a scaled number as Number, and a
// quantity as Text.
func (r *Row) getKind(i int) Kind {
	if r.kinds == nil {
		return kindUntyped
	}
	if r.IsPercentage(i) || r.IsScaled(i) {
		return Number
	}
	if r.kinds[i] == kindQuantity {
		return Text
	}
	return r.kinds[i]
}

// inferCell returns the kind and text of cell i for a typed output format. An untyped cell is
// a Number only if conversion is lossless: 007 and a 16-digit account number are Text.
func (r *Row) inferCell(i int, decimalComma bool) (Kind, string) {
	cell := r.Cells[i]
	if kind := r.getKind(i); kind != kindUntyped {
		return kind, cell
	}
	number := strings.TrimSpace(cell)
	integerPart, fraction, hasFraction := strings.Cut(strings.TrimPrefix(number, "-"), ".")
	if decimalComma && !hasFraction {
		integerPart, fraction, hasFraction = strings.Cut(integerPart, ",")
	} else if decimalComma && len(fraction) == 3 { // the point may be a thousands separator
		return Text, cell
	}
	switch {
	case number == "":
		return Empty, ""
	case !isAllDigits(integerPart), hasFraction && !isAllDigits(fraction), value.IsCode(number):
		return Text, cell
	}
	return Number, strings.Replace(number, ",", ".", 1)
}
