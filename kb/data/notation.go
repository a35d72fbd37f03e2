package data

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"idss/kb/value"
)

// A column's decimal mark and date order are settled by its own cells. A file is read a second
// time for that, on the first cell that needs it and only as far as necessary. A pipe cannot be,
// so its rows are surveyed as they arrive.
const (
	// MinSurveyRows is how many rows are surveyed even if the first of them settle a column.
	MinSurveyRows = 1000
	// maxStreamSurveyRows is how many rows of a pipe are surveyed at most.
	maxStreamSurveyRows = 100_000
)

// A ColumnNotation finds the notation of one column. It is safe for concurrent use.
type ColumnNotation struct {
	table    *Table
	index    int
	kind     value.Kind // Number or Date
	survey   value.NotationSurvey
	resolved atomic.Pointer[value.Notation]
	// firstSettledLine is the line of a pipe's first evidence, if that is past MinSurveyRows. It does not
	// settle earlier rows, or their results would depend on how far the reader had run ahead.
	firstSettledLine atomic.Int64
}

// A surveyor holds the progress of the surveys of a table's columns.
type surveyor struct {
	mu       sync.Mutex
	pending  []*ColumnNotation // the columns that are not resolved
	rowCount int
	// reopen opens the source again. It is nil for a pipe.
	reopen func() (*Table, error)
	reader *Table // the result of reopen
}

// TrackNotation returns the notation of the column at index, which holds values of kind, Number
// or Date. Call it after OmitColumns and before Next.
func (t *Table) TrackNotation(index int, kind value.Kind) *ColumnNotation {
	c := &ColumnNotation{table: t, index: index, kind: kind}
	if kind == value.Number && t.options.DecimalMark != 0 || kind == value.Date && t.options.DateOrder != "" {
		c.finishSurvey()
		return c
	}
	t.surveyor.mu.Lock()
	defer t.surveyor.mu.Unlock()
	t.surveyor.pending = append(t.surveyor.pending, c)
	return c
}

// ResolveNotation returns the notation of the column at index: that of the options, or else of
// survey, or else of the file's format.
func (t *Table) ResolveNotation(index int, survey value.NotationSurvey) value.Notation {
	defaultMark := t.defaultMark
	if index < len(t.storedMarks) {
		defaultMark = cmp.Or(t.storedMarks[index], defaultMark)
	}
	n := survey.Resolve(defaultMark)
	if t.options.DecimalMark != 0 {
		n.DecimalMark = t.options.DecimalMark
		n.IsMixed = false
	}
	n.DateOrder = cmp.Or(t.options.DateOrder, n.DateOrder)
	return n
}

// chooseDefaultMark returns the decimal mark of a column whose cells allow both. It is a point in
// comma-separated text, JSON and databases. Other formats are used with either mark, so it is 0.
func (t *Table) chooseDefaultMark() value.DecimalMark {
	isWorkbook := t.HasSheets && t.HeaderLine > 0
	switch {
	case t.options.IsArchived && t.DecimalComma:
		return value.DecimalComma
	case !t.options.IsArchived && (isWorkbook || t.delimiter != 0 && t.delimiter != ','):
		return 0
	}
	return value.DecimalPoint
}

// PeekDecimalMark returns the decimal mark of the column's cell in row, or 0 if Normalize is
// needed to find it.
func (c *ColumnNotation) PeekDecimalMark(row *Row) value.DecimalMark {
	if !row.IsText(c.index) {
		return value.DecimalPoint
	}
	if n := c.resolved.Load(); n != nil && !n.IsMixed && !c.precedesEvidence(row) {
		return n.DecimalMark
	}
	return 0
}

// Normalize returns the column's cell in row with a decimal point and no grouping, or with its
// year first. The error says why the column does not settle the cell.
func (c *ColumnNotation) Normalize(row *Row) (string, error) {
	cell := row.Cells[c.index]
	if !row.IsText(c.index) || !value.DependsOnNotation(cell, c.kind) {
		return cell, nil
	}
	notation := c.Get()
	if c.precedesEvidence(row) {
		notation = c.table.ResolveNotation(c.index, value.NotationSurvey{})
	}
	return notation.Normalize(cell, c.kind)
}

func (c *ColumnNotation) precedesEvidence(row *Row) bool {
	return int64(row.Line) < c.firstSettledLine.Load()
}

// Get returns the column's notation. For a pipe, it is that of the rows that have arrived.
func (c *ColumnNotation) Get() value.Notation {
	if n := c.resolved.Load(); n != nil {
		return *n
	}
	s := &c.table.surveyor
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.reopen != nil && c.resolved.Load() == nil {
		s.surveyNextChunk(c.table)
	}
	return c.table.ResolveNotation(c.index, c.survey)
}

func (c *ColumnNotation) finishSurvey() {
	c.resolved.Store(new(c.table.ResolveNotation(c.index, c.survey)))
}

// surveyNextChunk reads one more chunk of the source of t. An error ends the survey, and is
// reported when t itself reaches it.
func (s *surveyor) surveyNextChunk(t *Table) {
	if s.reader == nil {
		s.openReader(t)
		return
	}
	chunk, err := s.reader.Next()
	if err != nil {
		s.finishSurveys(func(*ColumnNotation) bool { return true })
		return
	}
	s.addRows(chunk)
}

// openReader sets s.reader to a second reader of the source of t. It first resolves the numeric
// columns if they cannot contain a comma, which saves a pass over most files.
func (s *surveyor) openReader(t *Table) {
	if t.delimiter == ',' && t.text != nil && !containsQuote(t.text) {
		s.finishSurveys(func(c *ColumnNotation) bool { return c.kind == value.Number })
	}
	if len(s.pending) == 0 {
		return
	}
	reader, err := s.reopen()
	if err != nil {
		s.finishSurveys(func(*ColumnNotation) bool { return true })
		return
	}
	if t.omittedIndexes != nil {
		reader.OmitColumns(t.omittedIndexes)
	}
	s.reader = reader
}

// containsQuote reports whether text has a double quote, or cannot be read.
func containsQuote(text *io.SectionReader) bool {
	buffer := make([]byte, chunkBytes)
	for offset := int64(0); offset < text.Size(); offset += chunkBytes {
		byteCount, _ := text.ReadAt(buffer, offset)
		if byteCount == 0 || bytes.IndexByte(buffer[:byteCount], '"') >= 0 {
			return true
		}
	}
	return false
}

// addStreamChunk surveys chunk if the source is a pipe.
func (s *surveyor) addStreamChunk(chunk Chunk) {
	if s.reopen != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.addRows(chunk)
	if s.rowCount >= maxStreamSurveyRows {
		s.finishSurveys(func(*ColumnNotation) bool { return true })
	}
}

// addRows adds the rows of chunk to the pending surveys, and finishes those that are settled.
func (s *surveyor) addRows(chunk Chunk) {
	if len(s.pending) == 0 {
		return
	}
	for row := range chunk {
		for _, c := range s.pending {
			hadEvidence := c.survey.HasEvidence()
			c.addCell(row)
			if s.reopen == nil && s.rowCount >= MinSurveyRows && !hadEvidence && c.survey.HasEvidence() {
				c.firstSettledLine.Store(int64(row.Line))
			}
		}
		s.rowCount++
		if s.rowCount%MinSurveyRows == 0 {
			s.finishSurveys(func(c *ColumnNotation) bool { return c.survey.HasEvidence() })
		}
		if len(s.pending) == 0 {
			return
		}
	}
}

func (c *ColumnNotation) addCell(row *Row) {
	if row.Err == nil && row.IsText(c.index) {
		c.survey.Add(row.Cells[c.index], c.kind)
	}
}

// finishSurveys resolves the pending columns that isFinished accepts.
func (s *surveyor) finishSurveys(isFinished func(*ColumnNotation) bool) {
	s.pending = slices.DeleteFunc(s.pending, func(c *ColumnNotation) bool {
		if !isFinished(c) {
			return false
		}
		c.finishSurvey()
		return true
	})
}

// close releases the second reader, if there is one.
func (s *surveyor) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reader == nil {
		return nil
	}
	return s.reader.Close()
}
