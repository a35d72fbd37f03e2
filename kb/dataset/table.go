// Package dataset reads a table as training data for a model.
//
// A [Table] holds the cells as text. A [Column] describes one column's type, as a fact
// declares it or [Table.InferColumn] infers it, and converts between values and a model's
// numbers. Cells are parsed by the same code as answers.
package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/method"
	"idss/kb/method/model"
	"idss/kb/value"
)

// MaxCells limits the size of a table, which is held in memory.
const MaxCells = 50_000_000

// A Table holds all the cells of a file, for access by column.
type Table struct {
	Name string
	// Header holds the name of each column: its header, or what the user has mapped that to.
	Header []string
	// TotalLines holds the ascending line numbers of the total rows, which are left out.
	TotalLines []int

	file                          *data.Table    // closed
	mappedUnits                   []string       // by column; the unit in its mapping, or ""
	byExactHeader, byFoldedHeader map[string]int // 1-based index of the first column with each header
	blocks                        []rowBlock
	rowCount                      int
	// inferredNumbers holds, by column, the numbers that type inference parsed without a unit, or nil.
	inferredNumbers [][]float64
}

// GetFile returns the closed table from which t was read.
func (t *Table) GetFile() *data.Table { return t.file }

// GetMappedUnit returns the unit that the user's mapping gives the column at columnIndex, or "".
func (t *Table) GetMappedUnit(columnIndex int) string { return t.mappedUnits[columnIndex] }

// Open reads the whole table in src. Any malformed row is an error.
func Open(ctx context.Context, src data.Source, opts data.Options) (*Table, error) {
	file, err := data.Open(ctx, src, opts)
	if err != nil {
		return nil, err
	}
	return Read(ctx, file)
}

// Read is like Open for a file that is already open. It closes file.
func Read(ctx context.Context, file *data.Table) (*Table, error) {
	defer file.Close()
	t := &Table{Name: file.Name, file: file}
	t.indexHeaders()
	t.inferredNumbers = make([][]float64, len(t.Header))
	blockRows := 1 + 8192/max(len(t.Header), 1)
	cells := make([]string, 0, blockRows*len(t.Header)) // of the last block, until it is full
	for row, err := range file.Rows() {
		switch {
		case err != nil:
			return nil, err
		case t.rowCount%blockRows == 0 && ctx.Err() != nil:
			return nil, ctx.Err()
		case row.Err != nil:
			return nil, row.Err
		case (t.rowCount+1)*len(t.Header) > MaxCells:
			return nil, fmt.Errorf("%s: a model can learn from at most %d million cells", t.Name, MaxCells/1_000_000)
		case t.rowCount%blockRows == 0:
			t.blocks = append(t.blocks, rowBlock{lines: make([]int, 0, blockRows)})
		}
		b := &t.blocks[len(t.blocks)-1]
		b.lines = append(b.lines, row.Line)
		cells = append(cells, row.Cells...)
		for i := 0; i < len(row.Cells) && (file.HasSheets || file.HasOptionalKeys); i++ {
			b.isTyped = append(b.isTyped, !row.IsText(i))
			cells[len(b.isTyped)-1] = getDisplayedText(row, i)
		}
		t.rowCount++
		if len(b.lines) == blockRows {
			b.setCells(cells)
			cells = cells[:0]
		}
	}
	if t.rowCount%blockRows != 0 {
		t.blocks[len(t.blocks)-1].setCells(cells)
	}
	return t, t.excludeTotals()
}

// getDisplayedText returns cell i of row with its percent sign, and without a measure.
func getDisplayedText(row *data.Row, i int) string {
	if row.IsPercentage(i) {
		return row.FormatPercentage(i)
	}
	return row.CutMeasure(i)
}

// indexHeaders names the columns, and indexes their names. A mapped column displaces another of
// the same name.
func (t *Table) indexHeaders() {
	t.Header = slices.Clone(t.file.Header)
	t.mappedUnits = make([]string, len(t.Header))
	for i, name := range t.file.Names {
		if name.Mapping != nil {
			t.Header[i], t.mappedUnits[i] = data.CutUnit(name.Mapping.Fact)
		}
	}
	t.byExactHeader = map[string]int{}
	t.byFoldedHeader = map[string]int{}
	for i, name := range slices.Backward(t.file.Names) {
		isDisplaced := name.Mapping == nil && slices.ContainsFunc(t.file.GetOptions().Columns, func(mapping kb.ColumnMapping) bool {
			mappedName, _ := data.CutUnit(mapping.Fact)
			return mappedName == t.Header[i] && t.file.HasMapping(mapping)
		})
		if isDisplaced {
			t.Header[i] = ""
		}
		t.byExactHeader[t.Header[i]] = i + 1
		t.byFoldedHeader[value.FoldName(value.SanitizeLine(t.Header[i]))] = i + 1 // names in a base have no control characters
	}
}

// FindColumn returns the index of the column whose header is one of names, exactly or else
// ignoring case and spacing, or -1.
func (t *Table) FindColumn(names ...string) int {
	for _, name := range names {
		if position := cmp.Or(t.byExactHeader[name], t.byFoldedHeader[value.FoldName(value.SanitizeLine(name))]); position > 0 && name != "" {
			return position - 1
		}
	}
	return -1
}

// EncodeColumn encodes the column at columnIndex as column describes. A missing value becomes NaN.
func (t *Table) EncodeColumn(columnIndex int, column *Column) (model.Column, error) {
	if numbers := t.inferredNumbers[columnIndex]; numbers != nil && column.isPlainNumber() {
		return model.Column{Name: column.Name, Values: numbers}, nil
	}
	out := model.Column{Name: column.Name, Levels: column.Levels, Values: make([]float64, 0, t.rowCount)}
	parser := t.newCellParser(columnIndex, column.Format)
	for c := range t.iterateCells(columnIndex) {
		x, err := encodeCell(c, &parser, column)
		if err != nil && !data.IsMissingMarker(c.text) {
			return out, t.newCellError(c, columnIndex, err)
		}
		out.Values = append(out.Values, x)
	}
	return out, nil
}

// encodeCell parses c as a value of column, and returns its numeric encoding. An empty cell is NaN,
// and so is one that stands for a fallback choice.
func encodeCell(c cell, parser *cellParser, column *Column) (float64, error) {
	if c.text == "" {
		return math.NaN(), nil
	}
	v, err := parser.parse(c)
	if err != nil {
		c.text = value.SanitizeLine(c.text)
		v, err = parser.parse(c)
	}
	_, hasFallback := column.Format.Type.GetFallback()
	switch {
	case hasFallback && errors.Is(err, value.ErrNotChoice), err == nil && column.Format.Type.IsFallback(v):
		return math.NaN(), nil
	case err != nil:
		return math.NaN(), err
	}
	x, ok := column.Encode(column.Format.Type, v)
	if !ok {
		return math.NaN(), value.ErrNotChoice
	}
	return x, nil
}

func (t *Table) newCellError(c cell, columnIndex int, err error) error {
	return fmt.Errorf("%s:%d: in the column %q, %.40q %w", t.Name, c.line, t.file.Header[columnIndex], c.text, err)
}

// ForEachColumn calls read concurrently for each index below columnCount, and returns the
// error with the lowest index.
func ForEachColumn(columnCount int, read func(i int) error) error {
	errs := make([]error, columnCount)
	return cmp.Or(method.RunParallel(columnCount, func(i int) { errs[i] = read(i) }), cmp.Or(errs...))
}
