package data

import (
	"slices"
	"strings"
	"unicode/utf8"

	"idss/kb/value"
)

// openCSV decodes in, finds its header and delimiter, and prepares t to read the rows.
func (t *Table) openCSV(in *input, opts Options) error {
	reader, err := newTextReader(in, opts.Encoding)
	if err != nil {
		return err
	}
	layout, err := t.readCSVHeader(reader, opts)
	switch {
	case err != nil:
		return err
	case layout.names == nil:
		return &Error{Code: NoHeader}
	case strings.Contains(reader.pending[:layout.headerEnd], "\x00"): // UTF-16 without a byte-order mark
		return &Error{Code: NotUTF8, Line: 1}
	}
	t.setHeader(layout.headerGuess, 0)
	if slices.Contains(t.Header, StatusColumn) {
		unescapeFormulas(&Row{Cells: t.Header})
		for i := range t.Names {
			t.Names[i].Text = t.Header[i]
		}
	}
	t.text = in.section
	t.delimiter = layout.delimiter
	t.DecimalComma = layout.delimiter == ';' && len(t.Header) > 1 && opts.DecimalMark != value.DecimalPoint
	t.readChunk = func() (Chunk, error) {
		rows, line, err := reader.readRows(t.measureCompleteRows)
		return t.newCSVChunk(rows, line), err
	}
	return reader.consume(layout.headerEnd)
}

// A csvLayout is the header that one candidate delimiter gives a text.
type csvLayout struct {
	headerGuess
	delimiter   byte
	headerEnd   int // byte offset of the line after the header
	sampledRows int
}

// readCSVHeader buffers input until a row has a name that opts.IsKnown accepts, or there are enough
// rows to detect the header by their shape, and returns the best layout.
func (t *Table) readCSVHeader(reader *textReader, opts Options) (csvLayout, error) {
	for {
		if err := reader.fillBuffer(); err != nil {
			return csvLayout{}, err
		}
		best := t.detectLayout(reader.completeLines(), opts)
		switch isTooLong := len(reader.pending) > MaxRowBytes; {
		case isTooLong && reader.completeLines() == "":
			return best, newRowTooLongError(1)
		case isTooLong, reader.eof, best.knownCount > 0, best.sampledRows == MaxHeaderRows:
			return best, reader.checkEncoding(reader.completeLines(), 1)
		}
	}
}

// detectLayout returns the layout of lines under the best delimiter: comma, semicolon, tab, or
// the one named by an Excel "sep=" line.
func (t *Table) detectLayout(lines string, opts Options) csvLayout {
	delimiters, body := ",;\t", lines
	if getExtension(t.Name) == ".tsv" {
		delimiters = "\t,;"
	}
	first, remaining := cutLine(lines)
	if hint, ok := strings.CutPrefix(strings.ToLower(strings.Trim(first, `" `)), "sep="); ok && hint != "" && hint[0] < utf8.RuneSelf {
		delimiters = hint[:1]
		body = remaining
	}
	var layouts []csvLayout
	for _, delimiter := range []byte(delimiters) {
		s := csvScanner{table: t, remaining: body, line: 1 + countLines(lines[:len(lines)-len(body)]), delimiter: delimiter}
		var sample []*Row
		var ends []int
		for row := new(Row); len(sample) < MaxHeaderRows && s.scanRow(row); row = new(Row) {
			sample = append(sample, row)
			ends = append(ends, len(lines)-len(s.remaining))
		}
		l := csvLayout{headerGuess: guessHeader(sample, opts), delimiter: delimiter, sampledRows: len(sample)}
		if l.names != nil {
			l.headerEnd = ends[l.rowIndex]
		}
		layouts = append(layouts, l)
	}
	best := slices.MaxFunc(layouts, func(a, b csvLayout) int { return compareGuesses(a.headerGuess, b.headerGuess) })
	if len(best.names) == 1 && best.delimiter == ',' && hasCommasOnlyInNumbers(lines[best.headerEnd:]) {
		best.delimiter = ';'
	}
	return best
}

// hasCommasOnlyInNumbers reports whether some of lines have a comma, and each of those is a number.
// A spreadsheet with decimal commas writes a single column in that way, with no delimiter.
func hasCommasOnlyInNumbers(lines string) bool {
	for line := range strings.Lines(lines) {
		line = strings.TrimSpace(line)
		if strings.Contains(line, ",") && (!isNumeric(line) || strings.HasSuffix(line, ",")) {
			return false
		}
	}
	return strings.Contains(lines, ",")
}

// measureCompleteRows returns the length in bytes of the prefix of lines that precedes any row
// with an unclosed quote. It parses only the rows that contain a quote.
func (t *Table) measureCompleteRows(lines string) int {
	for remaining := lines; ; {
		quote := strings.IndexByte(remaining, '"')
		if quote < 0 {
			return len(lines)
		}
		remaining = remaining[findLastLineStart(remaining[:quote]):]
		switch end, ok := walkRow(remaining, t.delimiter, len(t.originalHeader), func(string, bool) {}); {
		case ok && !spansCompleteRows(remaining[:end], t.delimiter, len(t.originalHeader)):
			remaining = remaining[end:]
		case !ok && end == len(remaining):
			return len(lines) - len(remaining)
		default:
			_, remaining = cutLine(remaining)
		}
	}
}

// newCSVChunk returns a chunk that lazily parses the text rows, which starts at line.
func (t *Table) newCSVChunk(rows string, line int) Chunk {
	return func(yield func(*Row) bool) {
		s := csvScanner{table: t, remaining: rows, line: line, delimiter: t.delimiter}
		row := &Row{Cells: make([]string, 0, len(t.originalHeader))}
		isBatchOutput := slices.Contains(t.originalHeader, StatusColumn)
		for s.scanRow(row) {
			t.normalizeWidth(row)
			if isBatchOutput {
				unescapeFormulas(row)
			}
			if !yield(row) {
				return
			}
		}
	}
}

// StatusColumn is the header that identifies the output of a batch.
const StatusColumn = "idss_status"

// unescapeFormulas removes the apostrophe that a Writer puts before text that a spreadsheet would
// evaluate.
func unescapeFormulas(row *Row) {
	for i, cell := range row.Cells {
		unquoted := strings.TrimLeft(cell, "'")
		if unquoted != cell && unquoted != "" && isFormulaPrefix[unquoted[0]] {
			row.Cells[i] = cell[1:]
			row.raw = ""
		}
	}
}
