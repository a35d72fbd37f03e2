package model

import (
	"math"
	"slices"
)

// A rowEncoding maps each column of a row to input units of a network.
type rowEncoding []columnEncoding

// A columnEncoding maps one column to units. With more than two Values it is one-hot; with two it
// is a single unit that is 1 for the second value; with one it is a constant unit. Without Values it is
// a single unit, (x - Shift) / Scale.
type columnEncoding struct {
	Values       []float64
	Shift, Scale float64
	Flag         bool // an extra unit indicates a missing value
	IsAlwaysOn   bool // the constant unit is 1 instead of 0
}

func (c *columnEncoding) countUnits() int {
	n := len(c.Values)
	if n <= 2 {
		n = 1
	}
	if c.Flag {
		n++
	}
	return n
}

func (c rowEncoding) countUnits() (n int) {
	for i := range c {
		n += c[i].countUnits()
	}
	return n
}

// encodeRow appends the encoding of row to units. The units of a missing value are set to unknown.
func encodeRow[T float32 | float64](c rowEncoding, row []float64, unknown T, units []T) []T {
	for i := range c {
		c, x, start := &c[i], row[i], len(units)
		units = append(units, make([]T, c.countUnits())...)
		switch columnUnits := units[start:]; {
		case math.IsNaN(x):
			for j := range columnUnits {
				columnUnits[j] = unknown
			}
			if c.Flag {
				columnUnits[len(columnUnits)-1] = 1
			}
		case len(c.Values) == 0:
			columnUnits[0] = T((x - c.Shift) / c.Scale)
		case c.IsAlwaysOn:
			columnUnits[0] = 1
		case len(c.Values) <= 2:
			columnUnits[0] = T(c.findNearestIndex(x))
		default:
			columnUnits[c.findNearestIndex(x)] = 1
		}
	}
	return units
}

// findNearestIndex returns the index of the element of Values nearest to x.
func (c *columnEncoding) findNearestIndex(x float64) int {
	i, _ := slices.BinarySearch(c.Values, x)
	if i == len(c.Values) || i > 0 && x-c.Values[i-1] < c.Values[i]-x {
		i--
	}
	return i
}

// encodePattern encodes row for the classic networks: units clamped to [0, 1], and NaN for a
// missing value.
func (c rowEncoding) encodePattern(row []float64) []float64 {
	units := encodeRow(c, row, math.NaN(), make([]float64, 0, c.countUnits()))
	for i, x := range units {
		units[i] = min(max(x, 0), 1)
	}
	return units
}

// encodePatterns encodes the given rows of data, or returns a *TooLargeError.
func (c rowEncoding) encodePatterns(data Dataset, rows []int, maxUnits int) (patterns [][]float64, err error) {
	if err := c.checkSize(len(rows), maxUnits); err != nil {
		return nil, err
	}
	var row []float64
	for _, r := range rows {
		row = data.copyRow(r, row)
		patterns = append(patterns, c.encodePattern(row))
	}
	return patterns, nil
}

// decodeActivations returns the activation in pattern of each of the Values of column.
func (c rowEncoding) decodeActivations(pattern []float64, column int) []float64 {
	columnUnits := pattern[c[:column].countUnits():][:c[column].countUnits()]
	switch len(c[column].Values) {
	case 1:
		return []float64{1}
	case 2:
		return []float64{1 - columnUnits[0], columnUnits[0]}
	}
	return columnUnits
}

// decodeValue returns the most strongly activated value of column in pattern.
func (c rowEncoding) decodeValue(pattern []float64, column int) float64 {
	return c[column].Values[argmax(c.decodeActivations(pattern, column))]
}

func argmax[T float32 | float64](values []T) (index int) {
	for i, x := range values {
		if x > values[index] {
			index = i
		}
	}
	return index
}

// listUnitNames returns a display name for each unit. The Values of c must be the level indexes of
// fields.
func (c rowEncoding) listUnitNames(fields []Field) (names []string) {
	for i, f := range fields {
		switch len(f.Levels) {
		case 0, 1:
			names = append(names, f.Name)
		case 2:
			names = append(names, f.Name+"="+f.Levels[1])
		default:
			for _, level := range f.Levels {
				names = append(names, f.Name+"="+level)
			}
		}
		if c[i].Flag {
			names = append(names, f.Name+"=?")
		}
	}
	return names
}

// newRowEncoding encodes categorical fields by level, and numeric fields with encodeNumeric.
func newRowEncoding(fields []Field, encodeNumeric func(column int) columnEncoding) rowEncoding {
	c := make(rowEncoding, len(fields))
	for i, f := range fields {
		c[i].Values = f.listLevelIndexes()
		if len(f.Levels) == 0 {
			c[i] = encodeNumeric(i)
		}
	}
	return c
}

// newLinearEncoding returns the encoding (x - shift) / scale. It replaces a near-zero scale, as
// from a constant column.
func newLinearEncoding(shift, scale float64) columnEncoding {
	if scale <= 1e-14*math.Abs(shift) {
		scale = max(math.Abs(shift), 1)
	}
	return columnEncoding{Shift: shift, Scale: scale}
}

// newColumnEncoding returns the standardizing encoding of f, or the identity for scalingNone.
func (s scaling) newColumnEncoding(f *Field) columnEncoding {
	if s == scalingNone {
		return newLinearEncoding(0, 1)
	}
	return newLinearEncoding(f.Mean, f.Spread)
}

// newStandardEncoding returns the encoding for layered networks, with an indicator unit for each
// field that may be missing.
func newStandardEncoding(fields []Field, s scaling) rowEncoding {
	c := newRowEncoding(fields, func(i int) columnEncoding { return s.newColumnEncoding(&fields[i]) })
	for i, f := range fields {
		c[i].Flag = f.MayBeUnknown
	}
	return c
}

// newRangeEncoding returns the encoding for clustering, which scales each numeric range to [0, 1].
func newRangeEncoding(fields []Field) rowEncoding {
	return newRowEncoding(fields, func(i int) columnEncoding { return newLinearEncoding(fields[i].Min, fields[i].Max-fields[i].Min) })
}

// newBinaryEncoding returns the encoding for associative memories, whose units are binary. A
// number maps to the nearest distinct value of its column or, if there are more than 12, to the
// nearest of 5 quantiles.
func newBinaryEncoding(fields []Field, data Dataset, rows []int) rowEncoding {
	const maxValues, quantileCount = 12, 5
	return newRowEncoding(fields, func(i int) columnEncoding {
		values := data.Inputs[i].collectValues(rows)
		slices.Sort(values)
		distinct := slices.Compact(slices.Clone(values))
		switch {
		case len(values) == 0:
			return columnEncoding{Values: []float64{0}}
		case len(distinct) > maxValues:
			distinct = slices.Compact(sampleEvenly(values, quantileCount))
		}
		return columnEncoding{Values: distinct, IsAlwaysOn: len(distinct) == 1 && distinct[0] > 0}
	})
}

// isDecodable reports whether an encoding loaded from storage decodes only to values that are
// valid for fields.
func (c rowEncoding) isDecodable(fields []Field) bool {
	return slices.EqualFunc(c, fields, func(c columnEncoding, f Field) bool {
		return len(c.Values) > 0 && !c.Flag && (len(f.Levels) == 0 || slices.Equal(c.Values, f.listLevelIndexes()))
	})
}

// checkSize returns a *TooLargeError if c has more than maxUnits units, or if rowCount encoded
// rows would take too much memory.
func (c rowEncoding) checkSize(rowCount, maxUnits int) error {
	const maxCells = 250_000_000
	switch units := c.countUnits(); {
	case units > maxUnits:
		return &TooLargeError{Units, units, maxUnits}
	case units*rowCount > maxCells:
		return &TooLargeError{Cells, units * rowCount, maxCells}
	}
	return nil
}
