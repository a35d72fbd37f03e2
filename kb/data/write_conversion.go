package data

import (
	"strconv"

	"idss/kb/value"
)

// Formats differ in what a cell means: 5 is 500% in JSON and ambiguous in CSV, and 1,200 depends on
// the decimal mark. This file lets the caller, which interprets cells, see how a cell of the output
// would be read, and replace it before it is written.

// Percentage is the kind of a number that a workbook displays as a percentage.
const Percentage = kindPercent

// A TypedText is a cell's text and kind.
type TypedText struct {
	Kind Kind
	Text string
}

// A Dialect describes how an output stores cells, and how a reader interprets them.
type Dialect struct {
	Format Format
	// Notation is that of a column of the output, whichever of its cells are present, provided that
	// none contradicts the notation.
	Notation value.Notation
	// HasDecimalCommas is the output's [Table.DecimalComma].
	HasDecimalCommas bool
	// MatchesInput is true if a cell that is copied from the input is read as it was there, given
	// the same options.
	MatchesInput bool
	// KeepsInput is true if the output is a copy of the input, whose cells can't be replaced.
	KeepsInput bool

	input *Table
}

// GetDialect returns the dialect of the output.
func (w *Writer) GetDialect() *Dialect { return &w.dialect }

// newDialect returns the dialect of format, with delimiter if that is CSV, for rows that in reads.
func newDialect(format Format, delimiter byte, in *Table) Dialect {
	d := Dialect{Format: format, Notation: value.Notation{DecimalMark: value.DecimalPoint}, input: in}
	switch format {
	case JSONLines:
		d.MatchesInput = in.HasOptionalKeys
	case Excel:
		d.Notation.IsMixed = true // no decimal mark is implied
	case CSV:
		d.MatchesInput = delimiter == in.delimiter
		d.HasDecimalCommas = delimiter == ';'
		if in.DecimalComma || in.options.DecimalMark == value.DecimalComma {
			d.Notation.DecimalMark = value.DecimalComma
		}
		d.Notation.IsMixed = delimiter != ',' || d.Notation.DecimalMark == value.DecimalComma
	}
	return d
}

// NewColumnNotation returns the notation of the output's column at index, which holds values of kind.
func (d *Dialect) NewColumnNotation(index int, kind value.Kind) *ColumnNotation {
	c := &ColumnNotation{index: index, kind: kind}
	c.resolved.Store(&d.Notation)
	return c
}

// GetCopiedCell returns cell i of row, a row of the input, as the output would have it by default.
func (d *Dialect) GetCopiedCell(row *Row, i int) TypedText {
	switch {
	case d.Format == CSV && row.kinds == nil:
		return TypedText{Text, row.Cells[i]}
	case d.Format == Excel && row.IsPercentage(i):
		return TypedText{Percentage, row.Cells[i]}
	}
	kind, text := row.inferCell(i, d.input.DecimalComma)
	return TypedText{kind, text}
}

// ReadBack sets cell i of probe to what a reader finds where cell was written. probe must be the zero
// Row, or one that only ReadBack has changed.
func (d *Dialect) ReadBack(probe *Row, i int, cell TypedText) {
	if probe.Cells == nil {
		probe.Cells = make([]string, len(d.input.Header))
		probe.kinds = make([]Kind, len(probe.Cells))
		probe.isObject = d.Format == JSONLines
	}
	isNumber := cell.Kind == Number || cell.Kind == Percentage
	switch {
	case d.Format == CSV:
		cell.Kind = Text
	case d.Format == JSONLines && (cell.Kind == Empty || cell.Kind == kindNull):
		cell = TypedText{kindNull, "?"}
	case d.Format == Excel && isNumber && isExactInSheet(cell.Text):
		number, _ := strconv.ParseFloat(cell.Text, 64) // isExactInSheet has parsed it
		cell.Text = strconv.FormatFloat(number, 'f', -1, 64)
	case cell.Kind != Number || d.Format == Excel:
		cell.Kind = Text // any other kind is read like its text
	}
	probe.kinds[i] = cell.Kind
	probe.Cells[i] = cell.Text
}
