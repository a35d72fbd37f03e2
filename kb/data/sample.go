package data

import (
	"context"
	"io"
	"slices"

	"idss/kb"
)

// A Sample is the header and the first rows of a table, held in memory. It can be read any number
// of times under different options, without access to the file.
type Sample struct {
	// Table is closed, and only describes the file.
	Table *Table
	Rows  []Row
	// IsComplete is true if Rows holds every row of the table.
	IsComplete bool
}

// ReadSample reads at most maxRowCount rows of t, and closes it.
func (t *Table) ReadSample(maxRowCount int) (*Sample, error) {
	defer t.Close()
	sample := &Sample{Table: t}
	for row, err := range t.Rows() {
		if err != nil {
			return nil, err
		}
		if len(sample.Rows) == maxRowCount {
			return sample, nil
		}
		cloned := *row
		cloned.Cells = slices.Clone(row.Cells)
		cloned.kinds = slices.Clone(row.kinds)
		cloned.merges = slices.Clone(row.merges)
		sample.Rows = append(sample.Rows, cloned)
	}
	sample.IsComplete = true
	return sample, nil
}

// Open returns a table of the sampled rows, in which the column mappings, decimal mark and date
// order of options take precedence over those with which the sample was read.
func (s *Sample) Open(ctx context.Context, options kb.FileOptions) *Table {
	source := s.Table
	t := &Table{
		Name: source.Name, Header: slices.Clone(source.Header), Names: slices.Clone(source.Names), HeaderLine: source.HeaderLine,
		Sheet: source.Sheet, StatedUnits: source.StatedUnits, DecimalComma: source.DecimalComma,
		HasSheets: source.HasSheets, HasOptionalKeys: source.HasOptionalKeys,
		ctx: ctx, options: source.options, originalHeader: source.originalHeader, delimiter: source.delimiter, defaultMark: source.defaultMark,
	}
	t.options.FileOptions = options.WithDefaults(source.options.FileOptions)
	t.assignNames(t.options)
	t.markUsedColumns(t.options)
	isRead := false
	t.readChunk = func() (Chunk, error) {
		if isRead {
			return nil, io.EOF
		}
		isRead = true
		return func(yield func(*Row) bool) { s.yieldRows(t, yield) }, nil
	}
	return t
}

// yieldRows yields a copy of each row, without any error in a column that t does not use.
func (s *Sample) yieldRows(t *Table, yield func(*Row) bool) {
	for _, row := range s.Rows {
		if row.Err != nil {
			index := slices.Index(t.originalHeader, row.Err.Column)
			if row.Err.Column != "" && index >= 0 && !t.IsColumnUsed(index) {
				row.Err = nil
			}
		}
		if !yield(&row) {
			return
		}
	}
}
