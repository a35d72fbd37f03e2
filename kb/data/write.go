package data

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"slices"
)

// A Format is an output file format.
type Format uint8

// The output formats. CSV keeps the input's delimiter and decimal separator.
const (
	CSV Format = iota
	JSONLines
	Excel
)

// A Writer writes the columns of an input table followed by result columns. The output is complete
// only after Commit.
type Writer struct {
	name string
	out  io.Writer

	encode   func(b *Block, row *Row, results []Cell)
	workbook *workbookWriter // nil unless the format is Excel
	dialect  Dialect
	summary  []SummaryRow
}

// An OutputFile is a file to write.
type OutputFile struct {
	io.Writer
	Path   string
	Format Format
	// Source is the file that the input table reads. If it and the output are workbooks, the output
	// is a copy of it with the result columns added. It is opened again, so it must not be a pipe.
	Source *Source
}

// A Block is a buffer of encoded rows. Different blocks may be filled concurrently.
type Block struct {
	writer *Writer
	text   []byte
	rows   []sheetRow

	_ [128]byte // prevents false sharing between workers
}

// NewWriter returns a writer to out, such as stdout, and writes the header of in followed by
// resultNames. It writes no byte-order mark.
func NewWriter(out io.Writer, format Format, in *Table, resultNames []string) (*Writer, error) {
	w := &Writer{name: "output", out: out}
	var columns OutputColumns
	for _, name := range resultNames {
		columns.Results = append(columns.Results, OutputColumn{Name: name})
	}
	if f, ok := out.(*os.File); ok {
		if info, err := f.Stat(); err == nil && in.isSameFile(info) {
			return nil, w.wrapError(&Error{Code: SameFile})
		}
	}
	return w, w.wrapError(w.start(OutputFile{Format: format}, csvDialect{delimiter: in.delimiter}, in, columns))
}

// DetectFormat returns the format that the extension of path selects, or else CSV and false.
func DetectFormat(path string) (format Format, isRecognized bool) {
	switch getExtension(path) {
	case ".xlsx":
		return Excel, true
	case ".jsonl", ".ndjson":
		return JSONLines, true
	}
	return CSV, getExtension(path) == ".csv" || getExtension(path) == ".tsv"
}

// CheckOutputPath returns an error if the extension of path is that of an unsupported format.
func CheckOutputPath(path string) error {
	switch getExtension(path) {
	case ".json", ".xls", ".xlsm", ".ods", ".db", ".sqlite", ".sqlite3", ".parquet":
		return &Error{Code: UnknownOutput, File: path}
	}
	return nil
}

// NewFileWriter is like NewWriter for a file. CSV gets a byte-order mark, and the extension may
// select its delimiter. The caller opens the file, and commits it after [Writer.Commit].
func NewFileWriter(file OutputFile, in *Table, columns OutputColumns) (*Writer, error) {
	w := &Writer{name: file.Path, out: file.Writer}
	dialect := csvDialect{delimiter: in.delimiter, hasBOM: true}
	switch getExtension(file.Path) {
	case ".tsv":
		dialect.delimiter = '\t'
	case ".csv":
		if dialect.delimiter != ';' { // Excel does not split a .csv file at tabs
			dialect.delimiter = ','
		}
	}
	return w, w.wrapError(w.start(file, dialect, in, columns))
}

// isSameFile reports whether info is the regular file that t reads.
func (t *Table) isSameFile(info fs.FileInfo) bool {
	return info.Mode().IsRegular() && os.SameFile(info, t.info)
}

// start sets up the encoder for file.Format, and writes the header of a text file.
func (w *Writer) start(file OutputFile, dialect csvDialect, in *Table, columns OutputColumns) (err error) {
	w.dialect = newDialect(file.Format, cmp.Or(dialect.delimiter, ','), in)
	switch file.Format {
	case JSONLines:
		w.encode = newJSONEncoder(in, columns.ListResultNames()).encode
		return nil
	case Excel:
		w.workbook, err = openWorkbookWriter(w.out, file.Source, in, columns)
		if err != nil {
			return err
		}
		w.encode = w.workbook.encode
		w.dialect.KeepsInput = !w.workbook.isNew
		return nil
	}
	w.encode = dialect.forInput(in).encode
	header := &Row{Cells: slices.Concat(in.Header, columns.ListResultNames())}
	header.kinds = slices.Repeat([]Kind{Text}, len(header.Cells))
	b := w.NewBlock()
	if dialect.hasBOM {
		b.text = []byte("\ufeff") // without it, Excel decodes UTF-8 as the local code page
	}
	b.Add(header)
	return w.Write(b)
}

// NewBlock returns an empty block, which can be reused after each Write.
func (w *Writer) NewBlock() *Block { return &Block{writer: w} }

// Add encodes the input row followed by results, which has one cell for each result column.
func (b *Block) Add(row *Row, results ...Cell) { b.writer.encode(b, row, results) }

// Write writes the rows of b immediately, and empties b. It is not safe for concurrent use.
func (w *Writer) Write(b *Block) (err error) {
	if w.workbook != nil {
		err = w.workbook.writeRows(b.rows)
	} else if len(b.text) > 0 {
		_, err = w.out.Write(b.text)
	}
	b.text = b.text[:0]
	b.rows = b.rows[:0]
	return w.wrapError(err)
}

// SetSummary sets the rows that Commit writes to a workbook's [SummarySheet].
func (w *Writer) SetSummary(rows []SummaryRow) { w.summary = rows }

// Commit completes the output.
func (w *Writer) Commit() error {
	if w.workbook == nil {
		return nil
	}
	return w.wrapError(w.workbook.finish(w.summary))
}

func (w *Writer) wrapError(err error) error { return wrapFileError(w.name, Unwritable, err) }
