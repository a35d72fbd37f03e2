package mps

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"idss/kb/method/linear"
)

// A Layout is one of the two forms of the format.
type Layout uint8

const (
	Free Layout = iota
	// Fixed limits a name to 8 bytes, and a number to 12.
	Fixed
)

// A writer formats one model.
type writer struct {
	*Model
	layout       Layout
	text         bytes.Buffer
	roundedCount int
}

// AssignGenericNames names the columns C1, C2 and so on, and the rows R1, R2.
func (m *Model) AssignGenericNames() {
	m.ObjectiveName, m.ColumnNames, m.RowNames = "COST", nil, nil
	for i := range m.Columns {
		m.ColumnNames = append(m.ColumnNames, "C"+strconv.Itoa(i+1))
	}
	for i := range m.Rows {
		m.RowNames = append(m.RowNames, "R"+strconv.Itoa(i+1))
	}
}

// Format returns m as a file, and the number of values that had to be rounded. The names must be
// unique, have no spaces, and suit layout. No row's bounds may be empty.
func Format(m *Model, layout Layout) (content []byte, roundedCount int) {
	w := &writer{Model: m, layout: layout}
	fmt.Fprintf(&w.text, "%-14s%s\n", nameSection, m.Name)
	if m.Maximize {
		w.writeHeading(senseSection)
		w.writeLine("", "MAX")
	}
	w.writeRows()
	w.writeColumns()
	w.writeLimits()
	w.writeBounds()
	w.writeHeading(endSection)
	return w.text.Bytes(), w.roundedCount
}

func (w *writer) writeHeading(heading section) { fmt.Fprintln(&w.text, heading) }

// writeLine writes fields at their fixed positions, or further right after one that is too long.
func (w *writer) writeLine(fields ...string) {
	lineStart := w.text.Len()
	for i, field := range fields {
		if field != "" {
			w.text.WriteString(strings.Repeat(" ", max(1, lineStart+fixedFields[i].start-w.text.Len())) + field)
		}
	}
	w.text.WriteByte('\n')
}

// formatNumber formats x exactly if it is a decimal that fits, and otherwise as nearly as fits.
func (w *writer) formatNumber(x *big.Rat) string {
	maxLength := 24
	if w.layout == Fixed {
		maxLength = 12
	}
	if decimalCount, isExact := x.FloatPrec(); isExact && len(x.FloatString(decimalCount)) <= maxLength {
		return x.FloatString(decimalCount)
	}
	approximation, _ := x.Float64()
	text := strconv.FormatFloat(approximation, 'g', -1, 64)
	for digitCount := maxLength; len(text) > maxLength; digitCount-- {
		text = strconv.FormatFloat(approximation, 'g', digitCount, 64)
	}
	if written, isValid := new(big.Rat).SetString(text); !isValid || written.Cmp(x) != 0 {
		w.roundedCount++
	}
	return text
}

func (w *writer) writeRows() {
	w.writeHeading(rowsSection)
	w.writeLine("N", w.ObjectiveName)
	for i, row := range w.Rows {
		switch {
		case row.IsPoint():
			w.writeLine("E", w.RowNames[i])
		case row.Lower != nil:
			w.writeLine("G", w.RowNames[i])
		default:
			w.writeLine("L", w.RowNames[i])
		}
	}
}

func (w *writer) writeColumns() {
	termsByColumn := make([][]linear.Term, len(w.Columns))
	for i, row := range w.Rows {
		for _, term := range row.Terms {
			termsByColumn[term.Index] = append(termsByColumn[term.Index], linear.Term{Index: i, Coefficient: term.Coefficient})
		}
	}
	w.writeHeading(columnsSection)
	for i, column := range w.Columns {
		if column.IsInteger && (i == 0 || !w.Columns[i-1].IsInteger) {
			w.writeLine("", "MARKER", "'MARKER'", "", "'INTORG'")
		}
		if column.Cost.Sign() != 0 || termsByColumn[i] == nil { // only this section declares a column
			w.writeLine("", w.ColumnNames[i], w.ObjectiveName, w.formatNumber(column.Cost))
		}
		for _, term := range termsByColumn[i] {
			w.writeLine("", w.ColumnNames[i], w.RowNames[term.Index], w.formatNumber(term.Coefficient))
		}
		if column.IsInteger && (i == len(w.Columns)-1 || !w.Columns[i+1].IsInteger) {
			w.writeLine("", "MARKER", "'MARKER'", "", "'INTEND'")
		}
	}
}

func (w *writer) writeLimits() {
	w.writeHeading(limitsSection)
	if w.Offset.Sign() != 0 {
		w.writeLine("", "RHS", w.ObjectiveName, w.formatNumber(new(big.Rat).Neg(w.Offset)))
	}
	var rangedRows []int
	for i, row := range w.Rows {
		if limit := cmp.Or(row.Lower, row.Upper, infinity); limit.Sign() != 0 {
			w.writeLine("", "RHS", w.RowNames[i], w.formatNumber(limit))
		}
		if row.Lower != nil && row.Upper != nil && !row.IsPoint() {
			rangedRows = append(rangedRows, i)
		}
	}
	if rangedRows != nil {
		w.writeHeading(rangesSection)
	}
	for _, i := range rangedRows {
		w.writeLine("", "RANGE", w.RowNames[i], w.formatNumber(new(big.Rat).Sub(w.Rows[i].Upper, w.Rows[i].Lower)))
	}
}

// writeBounds states every bound for which readers' defaults differ.
func (w *writer) writeBounds() {
	w.writeHeading(boundsSection)
	for i, column := range w.Columns {
		switch {
		case column.Lower == nil:
			w.writeLine("MI", "BOUND", w.ColumnNames[i])
		case column.Lower.Sign() != 0 || column.IsEmpty():
			w.writeLine("LO", "BOUND", w.ColumnNames[i], w.formatNumber(column.Lower))
		}
		switch {
		case column.Upper != nil:
			w.writeLine("UP", "BOUND", w.ColumnNames[i], w.formatNumber(column.Upper))
		case column.IsInteger || column.Lower == nil:
			w.writeLine("PL", "BOUND", w.ColumnNames[i])
		}
	}
}
