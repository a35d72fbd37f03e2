// Package data reads files as a header and rows of text cells, and writes such tables.
// It reads CSV, TSV, Excel, JSON, SQLite and PostgreSQL. The caller interprets the cells.
//
// All formats have one interface. [Open] finds the header, and [Table.Next] returns the
// rows in chunks, in file order. Next does only the sequential work: a chunk of text is
// split into cells by the goroutine that iterates over it, so workers share that cost.
// A cell is a substring of its chunk's text, and needs no allocation.
//
// Writing is symmetric. Each worker encodes rows into a [Block], and a [Writer] writes
// the blocks in order.
//
// An error in one row is stored in that row's Err, and reading continues. Any other
// error ends the table. Both are an [*Error].
//
// Libraries decode text, unzip, parse number formats, validate JSON and run SQL.
// Three parts are implemented here:
//
//   - Parsing and writing CSV, which dominates the time of a batch. Also, in
//     encoding/csv one stray quote consumes the rows after it.
//   - Reading and writing a sheet's cells. The row reader of excelize discards their types
//     and styles, and silently truncates a corrupt sheet, and encoding/xml is too slow.
//     Next parses the XML in its own goroutines, because a Chunk can't report a corrupt one.
//   - Iterating over a JSON object's members. A map loses their order and hides
//     duplicate keys, and json.Decoder's tokens make a batch four times slower.
//
// # Files
//
// Start with table.go and row.go. The other files are grouped by the prefix of their names.
//
// For every format:
//
//   - source, snapshot, sample: opening an input, and holding all or part of it in memory
//   - header, leading_rows, caption_units: finding the header, and what is above it
//   - mapping, notation: a column's name for matching, its decimal mark and its date order
//   - errors: the error codes
//   - extract: the part of a table that a saved case stores
//
// For reading one format:
//
//   - text, csv, json: decoding text, and parsing its rows
//   - excel: choosing a sheet; workbook: the archive, its index, shared strings and styles;
//     sheet: a sheet's rows and cells
//   - sqlite, collation, postgres: the databases; database_table and query: what they share
//
// For writing:
//
//   - write, write_columns, write_conversion: the [Writer], its columns and its [Dialect]
//   - write_csv, write_json, write_excel: one format each
//   - write_package, write_sheet, write_styles: editing a copy of a workbook
//
// Package [idss/kb/data/xmlscan] tokenizes a workbook's XML for both reading and editing, and
// package [idss/kb/data/numfmt] interprets its number formats.
package data

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"slices"
	"sync/atomic"
	"time"

	"idss/kb"
	"idss/kb/value"
)

// Limits on input.
const (
	MaxRowBytes   = 1 << 20
	MaxColumns    = 16384
	MaxHeaderRows = 100 // the header must be among this many nonblank rows

	// MaxLoadedBytes limits input that must be loaded into memory: a workbook, a database or JSON
	// from a pipe.
	MaxLoadedBytes = 256 << 20

	MaxWorkbookBytes    = 1 << 30 // uncompressed size of a workbook
	MaxCompressionRatio = 100     // of a workbook, beyond the first 16 MB

	// A query's timeout is BaseQueryTimeout plus one second for each MB of its database. Its
	// result is limited to BaseQueryBytes plus QueryGrowthFactor times the database's size.
	BaseQueryTimeout  = 5 * time.Second
	BaseQueryBytes    = 32 << 20
	QueryGrowthFactor = 8
)

// chunkBytes is small enough for a chunk and its output to stay in a core's cache.
const chunkBytes = 128 << 10

// Options control how Open finds the table in a file. The zero value suits most files.
type Options struct {
	// IsKnown reports whether name is a column that the caller reads. It is used to choose the
	// header row, the delimiter and the sheet. If it is nil or accepts no name, the shape of
	// the rows is used instead. It must be safe for concurrent use.
	IsKnown func(name string) bool

	// IsRequired, if not nil, reports whether name is a column without which the caller cannot
	// work. Sheets that have equally many of those are ambiguous, whatever else they have.
	IsRequired func(name string) bool

	// ReadsAllRows is true if the caller needs every row before it can use any. Open may then wait for
	// the end of a pipe.
	ReadsAllRows bool

	// IncludeLeadingRows is for a caller that interprets the layout itself, as that of a decision
	// table. The header is then a single row, every column counts as used, and the rows of a sheet or
	// a text file begin with the header's own and those above it.
	IncludeLeadingRows bool

	kb.FileOptions
	// IsArchived is true for a file in a saved case. It was accepted when the case was saved, so
	// readers take the likelier reading of what they would now refuse as ambiguous.
	IsArchived bool
	Params     map[string]Cell // a value for each name from [ParseParameters]
	// TextScan, if not nil, lets text parameters match stored text that is not normalized.
	TextScan *TextScan
}

// A Table is an open file whose header has been read.
type Table struct {
	Name       string       // the file name used in errors
	Header     []string     // trimmed; names may be empty or repeated
	Names      []ColumnName // one for each header
	HeaderLine int          // of the header's last row, as in [Row]; 0 if the format has no header row
	Sheet      string       // the worksheet or database table that is read, if any
	// StatedUnits holds the units that captions above the header state, such as 万元.
	StatedUnits []string
	// DecimalComma is true if the file's format suggests a decimal comma. It applies to lists within
	// a cell and to added columns. A numeric column has its own mark; see [Table.TrackNotation].
	DecimalComma bool
	HasSheets    bool // the file is a workbook or a database
	// HasOptionalKeys is true for JSON, in which a row may omit a column.
	HasOptionalKeys bool

	ctx            context.Context
	options        Options
	originalHeader []string // Header before OmitColumns
	isUsed         []bool   // by index in originalHeader
	omittedIndexes []int
	leadingRows    []*Row
	// firstHeaderLine is the line of the header's first row. A column that is added to a sheet is named
	// there, because in a lower row it would be read as part of the group to its left.
	firstHeaderLine int
	delimiter       byte              // 0 unless the file is CSV
	text            *io.SectionReader // the bytes of a CSV file; nil for a pipe
	info            fs.FileInfo       // nil if the source is not a file
	readChunk       func() (Chunk, error)
	err             error
	closers         []func() error
	bytesRead       atomic.Int64
	totalBytes      int64

	lateKeys    *lateKeys // nil unless the source is JSON Lines from a pipe
	surveyor    surveyor
	defaultMark value.DecimalMark
	storedMarks []value.DecimalMark // each column's mark when an extract was made
	isExtract   bool
}

// Open finds the table in src and reads its header. Once ctx is done, Open and Next return
// its error.
func Open(ctx context.Context, src Source, opts Options) (*Table, error) {
	t := &Table{Name: src.name, ctx: ctx, options: opts}
	err := t.openByFormat(ctx, src, opts)
	if err == nil && len(t.Header) > MaxColumns {
		err = &Error{Code: TooManyColumns, Limit: MaxColumns}
	}
	if err != nil {
		t.Close()
		return nil, cmp.Or[error](ctx.Err(), wrapFileError(t.Name, Unreadable, err))
	}
	t.originalHeader = t.Header
	t.prependLeadingRows()
	t.assignNames(opts)
	t.markUsedColumns(opts)
	t.defaultMark = t.chooseDefaultMark()
	if _, isSeekable := src.reader.(io.ReaderAt); t.info != nil && t.info.Mode().IsRegular() && (src.reader == nil || isSeekable) {
		t.surveyor.reopen = func() (*Table, error) { return Open(ctx, src, opts) }
		t.closers = append(t.closers, t.surveyor.close)
	}
	return t, nil
}

// GetOptions returns the options with which t was opened.
func (t *Table) GetOptions() kb.FileOptions { return t.options.FileOptions }

// IsArchived reports whether t is read from a saved case, as in [Options].
func (t *Table) IsArchived() bool { return t.options.IsArchived }

// HasSheetExtension reports whether the extension of path is that of a workbook or a database.
func HasSheetExtension(path string) bool {
	return slices.Contains([]string{".xlsx", ".xlsm", ".db", ".sqlite", ".sqlite3"}, getExtension(path))
}

// RenameColumn changes the header of the column at index, as a Writer writes it.
func (t *Table) RenameColumn(index int, header string) {
	t.Header = slices.Clone(t.Header)
	t.Header[index] = header
}

// OmitColumns removes the columns at indexes, which must be ascending, from the header and
// every row. Call it at most once, before Next.
func (t *Table) OmitColumns(indexes []int) {
	t.omittedIndexes = indexes
	t.Header = deleteIndexes(slices.Clone(t.Header), indexes)
	t.Names = deleteIndexes(t.Names, indexes)
	next := t.readChunk
	t.readChunk = func() (Chunk, error) {
		chunk, err := next()
		return func(yield func(*Row) bool) {
			var projected Row
			var cells []string
			for row := range chunk {
				cells = deleteIndexes(append(cells[:0], row.Cells...), indexes)
				projected = *row
				projected.Cells = cells
				projected.raw = ""
				projected.kinds = deleteIndexes(slices.Clone(row.kinds), indexes)
				projected.merges = deleteIndexes(slices.Clone(row.merges), indexes)
				if !yield(&projected) {
					return
				}
			}
		}, err
	}
}

// deleteIndexes removes the elements at the ascending indexes from s, in place. It ignores
// those past its end.
func deleteIndexes[T any](s []T, indexes []int) []T {
	for _, i := range slices.Backward(indexes) {
		if i < len(s) {
			s = slices.Delete(s, i, i+1)
		}
	}
	return s
}

// Next returns the next chunk, or io.EOF after the last. For a pipe it returns as soon as a
// complete row has arrived. It is not safe for concurrent use.
func (t *Table) Next() (Chunk, error) {
	if t.err != nil {
		return nil, t.err
	}
	chunk, err := t.readChunk()
	if t.ctx.Err() != nil {
		chunk, err = nil, t.ctx.Err()
	} else if err != nil && !errors.Is(err, io.EOF) {
		err = wrapFileError(t.Name, Unreadable, err)
	}
	if err == nil {
		t.surveyor.addStreamChunk(chunk)
	}
	t.err = err
	return chunk, err
}

// Rows yields the remaining rows. A non-nil error has a nil row, and ends the sequence.
func (t *Table) Rows() iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		chunk, err := t.Next()
		for ; err == nil; chunk, err = t.Next() {
			for row := range chunk {
				if !yield(row, nil) {
					return
				}
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(nil, err)
		}
	}
}

// Progress returns the number of bytes read and the total, which is 0 for a pipe or a
// database. It is safe for concurrent use.
func (t *Table) Progress() (read, total int64) {
	return t.bytesRead.Load(), t.totalBytes
}

// Close releases the file. It does not close the reader passed to [NewStreamSource].
func (t *Table) Close() error {
	var err error
	for _, release := range slices.Backward(t.closers) {
		err = errors.Join(err, release())
	}
	t.closers = nil
	return err
}
