package columns

import (
	"errors"
	"fmt"
	"slices"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/value"
)

// A Converter rewrites the rows of a layout for an output, so that each cell that the layout reads
// gives the same answer when the output is read, and an invalid row stays invalid.
//
// It knows little of what the formats do to a cell. It reads each spelling back with the parser that
// a reader of the output would use, and takes the first that gives the original answer. A Converter
// is not safe for concurrent use.
type Converter struct {
	layout        *Layout
	dialect       *data.Dialect
	outputColumns []Column // layout.Columns, as they are read from the output
	formatDefault DefaultFormatter
	answers       []value.Value // of the current row
	converted     data.Row
	probe         data.Row
}

// A DefaultFormatter returns the value that question takes in a row with answers, where it has
// accepted its default. The text is "" if that value is not known.
type DefaultFormatter func(answers []value.Value, question Question) data.TypedText

// A parseResult is the result of parsing one cell.
type parseResult struct {
	answer value.Value
	err    *kb.ValidationError // non-nil if the cell is invalid
}

// NewConverter returns a converter to dialect. answers holds the answers that have no column, and is
// modified by each conversion.
func (l *Layout) NewConverter(dialect *data.Dialect, answers []value.Value, formatDefault DefaultFormatter) *Converter {
	c := &Converter{layout: l, dialect: dialect, outputColumns: slices.Clone(l.Columns), formatDefault: formatDefault, answers: answers}
	for i := range c.outputColumns {
		column := &c.outputColumns[i]
		if column.notation != nil {
			column.notation = dialect.NewColumnNotation(column.Index, column.Fact.Type.Kind)
		} else {
			column.hasDecimalCommas = dialect.HasDecimalCommas
		}
	}
	return c
}

// ConvertRow returns row as it should be written. The result is valid until the next call.
func (c *Converter) ConvertRow(row *data.Row) *data.Row {
	if c.dialect.KeepsInput || c.dialect.MatchesInput && row.Err == nil {
		return row
	}
	c.converted.CopyFrom(row)
	hasInvalidCell, needsDefaults := false, false
	for i := range c.layout.Columns {
		column := &c.layout.Columns[i]
		if row.IsKeyMissing(column.Index) {
			column.SetMissing(c.answers)
			needsDefaults = c.dialect.Format != data.JSONLines
			continue
		}
		original := c.parseCell(column, row)
		column.SetAnswer(c.answers, original.answer)
		hasInvalidCell = hasInvalidCell || original.err != nil
		if !c.dialect.MatchesInput {
			c.converted.SetCell(column.Index, c.convertCell(row, i, original))
		}
	}
	if needsDefaults {
		c.fillMissingKeys(row)
	}
	if row.Err != nil && !hasInvalidCell {
		c.invalidateRow(row)
	}
	return &c.converted
}

// parseCell parses the cell of row in column.
func (c *Converter) parseCell(column *Column, row *data.Row) parseResult {
	if row.IsErrorCell(column.Index) && row.Err != nil {
		return parseResult{value.DontKnow, column.Fact.NewValidationError(row.Cells[column.Index], value.ErrNotText)}
	}
	if answer, ok := column.parseFast(row); ok {
		return parseResult{answer: answer}
	}
	answer, err := c.layout.readCell(row, column)
	if cellErr, isInvalid := errors.AsType[*Error](err); isInvalid {
		return parseResult{value.DontKnow, cellErr.Validation}
	}
	return parseResult{answer: answer}
}

// readsBackAs reports whether cell, in the output's column for layout.Columns[i], is read as
// expected. An invalid cell must be invalid whatever the other cells of its column are, and must not
// affect how they are read.
func (c *Converter) readsBackAs(i int, cell data.TypedText, expected parseResult) bool {
	column := &c.outputColumns[i]
	c.dialect.ReadBack(&c.probe, column.Index, cell)
	actual := c.parseCell(column, &c.probe)
	switch {
	case actual.err != nil:
		return expected.err != nil && !isNotationError(actual.err.Reason)
	case expected.err != nil:
		return false
	case isUnknown(actual.answer) && isUnknown(expected.answer) && !hasBlankValue(column.Fact):
		return true
	}
	return value.Equal(actual.answer, expected.answer)
}

func isNotationError(err error) bool {
	return value.IsUnknownNotation(err) || errors.Is(err, value.ErrWrongDecimalMark) || errors.Is(err, value.ErrWrongDateOrder)
}

func isUnknown(answer value.Value) bool { return answer == value.Blank || answer == value.DontKnow }

// hasBlankValue reports whether an empty cell of fact may mean something other than "don't know".
func hasBlankValue(fact *kb.Fact) bool {
	return slices.ContainsFunc(kb.WithVariants(fact), func(variant *kb.Fact) bool {
		return variant.IfBlank != nil || variant.Type.Kind == value.Text && variant.HasDefault()
	})
}

// convertCell returns the cell to write for that of row in layout.Columns[i], which is read as
// original.
func (c *Converter) convertCell(row *data.Row, i int, original parseResult) data.TypedText {
	column := &c.layout.Columns[i]
	copied := c.dialect.GetCopiedCell(row, column.Index)
	if column.Fact.Type.Kind == value.Text && row.IsText(column.Index) && copied.Kind == data.Number {
		copied = newTextCell(row.Cells[column.Index])
	}
	if c.dialect.Format == data.Excel && original.answer.IsConcrete() {
		if cell, ok := c.findSpelling(i, column.listSheetValues(row, original.answer), original); ok {
			return cell
		}
	}
	if c.readsBackAs(i, copied, original) {
		return copied
	}
	if cell, ok := c.findSpelling(i, column.listSpellings(row, original.answer, c.dialect), original); ok {
		return cell
	}
	return c.markInvalid(row, i) // never a cell that gives another answer
}

// findSpelling returns the first of cells that reads back as expected in layout.Columns[i].
func (c *Converter) findSpelling(i int, cells []data.TypedText, expected parseResult) (cell data.TypedText, ok bool) {
	index := slices.IndexFunc(cells, func(cell data.TypedText) bool { return c.readsBackAs(i, cell, expected) })
	if index < 0 {
		return cell, false
	}
	return cells[index], true
}

// errorText is invalid for every type of fact.
const errorText = "#VALUE!"

// markInvalid returns an invalid cell for layout.Columns[i]. It includes the text of the cell in
// row, unless the fact would accept that as text. The line number comes first, so that a number in
// that text does not count towards its column's decimal mark.
func (c *Converter) markInvalid(row *data.Row, i int) data.TypedText {
	text := row.Cells[c.layout.Columns[i].Index]
	marked := newTextCell(fmt.Sprintf("%s (row %d) %s", errorText, row.Line, text))
	if text != "" && c.readsBackAs(i, marked, parseResult{err: &kb.ValidationError{}}) {
		return marked
	}
	return newTextCell(errorText)
}

// invalidateRow marks a cell of a malformed row, which the output would otherwise repair. It prefers
// a cell whose text is not lost by that.
func (c *Converter) invalidateRow(row *data.Row) {
	columns := c.layout.Columns
	if len(columns) == 0 {
		return
	}
	i := max(0, slices.IndexFunc(columns, func(column Column) bool { return column.Fact.Type.ItemType().Kind != value.Text }))
	c.converted.SetCell(columns[i].Index, c.markInvalid(row, i))
}

// fillMissingKeys sets each cell for which the JSON object row has no key. An empty cell would not
// take the default, as a missing key does.
func (c *Converter) fillMissingKeys(row *data.Row) {
	for i := range c.layout.Columns {
		column := &c.layout.Columns[i]
		if !row.IsKeyMissing(column.Index) {
			continue
		}
		if c.layout.checkMisspellings(row, column) != nil { // that makes row invalid, but only in JSON
			c.converted.SetCell(column.Index, newTextCell(errorText))
			continue
		}
		var cell data.TypedText
		if column.GetAnswer(c.answers) != value.DontKnow {
			cell = c.formatDefault(c.answers, column.Question)
		}
		c.converted.SetCell(column.Index, c.convertDefault(i, cell))
	}
}

// convertDefault returns the cell to write in layout.Columns[i] for a default, which is in the
// notation of JSON and without the header's unit.
func (c *Converter) convertDefault(i int, cell data.TypedText) data.TypedText {
	column := &c.layout.Columns[i]
	expected := parseResult{answer: value.DontKnow}
	spellings := []data.TypedText{{}, newTextCell("?")}
	switch {
	case cell.Kind == data.Text && cell.Text == "": // an empty cell gives this default too
		return cell
	case cell.Kind != data.Empty:
		expected = column.parseDefault(cell.Text)
		spellings = append([]data.TypedText{cell}, column.listDefaultSpellings(cell, expected.answer, c.dialect)...)
	}
	if spelling, ok := c.findSpelling(i, spellings, expected); ok {
		return spelling
	}
	return newTextCell(errorText)
}
