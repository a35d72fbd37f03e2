package model

import (
	"math"
	"regexp"
	"slices"
	"strconv"
)

// A Unit identifies what one unit of a classic network encodes.
type Unit struct {
	// Column is the index of an input, or the number of inputs for the target.
	Column int
	// Value is the value of the column for which the unit is on, or NaN if the unit is a scaled number.
	Value float64
	// IsZeroWhenOff is true if the only other value of the column is 0.
	IsZeroWhenOff bool
}

func (c rowEncoding) listUnits() (units []Unit) {
	for column := range c {
		switch values := c[column].Values; len(values) {
		case 0, 1:
			units = append(units, Unit{Column: column, Value: math.NaN()})
		case 2:
			units = append(units, Unit{Column: column, Value: values[1], IsZeroWhenOff: values[0] == 0})
		default:
			for _, value := range values {
				units = append(units, Unit{Column: column, Value: value})
			}
		}
	}
	return units
}

// A PatternLayout arranges a pattern for display: as an image if its inputs form a grid, and otherwise
// as a list of units. It is immutable.
type PatternLayout struct {
	Units []Unit
	// ColumnCount is the width of the image, or 0 if the inputs form no grid.
	ColumnCount int

	encoding     rowEncoding
	pixelIndexes []int // the index in the image of each input
}

func newPatternLayout(encoding rowEncoding, inputs []Field) PatternLayout {
	layout := PatternLayout{Units: encoding.listUnits(), encoding: encoding}
	layout.ColumnCount, layout.pixelIndexes = parseGridNames(inputs)
	if layout.ColumnCount == 0 {
		layout.ColumnCount, layout.pixelIndexes = arrangeSquare(inputs)
	}
	return layout
}

// gridNamePattern matches a name that has a row number and a column number, such as r1c2 or pixel_0_3.
var gridNamePattern = regexp.MustCompile(`^\D*(\d{1,4})\D+(\d{1,4})\D*$`)

// parseGridNames returns the width of the grid that the names of inputs fill, and each input's index in
// it. It returns 0 unless they name every pixel of at least 2 rows and 2 columns once.
func parseGridNames(inputs []Field) (columnCount int, pixelIndexes []int) {
	var rows, columns []int
	for _, input := range inputs {
		match := gridNamePattern.FindStringSubmatch(input.Name)
		if match == nil {
			return 0, nil
		}
		// gridNamePattern admits only valid numbers.
		row, _ := strconv.Atoi(match[1])
		column, _ := strconv.Atoi(match[2])
		rows = append(rows, row)
		columns = append(columns, column)
	}
	firstRow, firstColumn := slices.Min(rows), slices.Min(columns)
	rowCount, columnCount := slices.Max(rows)-firstRow+1, slices.Max(columns)-firstColumn+1
	if min(rowCount, columnCount) < 2 || rowCount*columnCount != len(inputs) {
		return 0, nil
	}
	for i := range inputs {
		index := (rows[i]-firstRow)*columnCount + columns[i] - firstColumn
		if slices.Contains(pixelIndexes, index) {
			return 0, nil
		}
		pixelIndexes = append(pixelIndexes, index)
	}
	return columnCount, pixelIndexes
}

var numberedNamePattern = regexp.MustCompile(`\d$`)

// arrangeSquare is like parseGridNames for inputs in row-major order, whose count is a square. Fewer
// than 25 inputs form a grid only if their names are numbered, because other names are worth showing.
func arrangeSquare(inputs []Field) (columnCount int, pixelIndexes []int) {
	const minSide, minUnnumberedSide = 3, 5
	side := int(math.Sqrt(float64(len(inputs))))
	isUnnumbered := slices.ContainsFunc(inputs, func(input Field) bool { return !numberedNamePattern.MatchString(input.Name) })
	if side*side != len(inputs) || side < minSide || isUnnumbered && side < minUnnumberedSide {
		return 0, nil
	}
	for i := range inputs {
		pixelIndexes = append(pixelIndexes, i)
	}
	return side, pixelIndexes
}

// ArrangePattern returns the pixels of pattern in row-major order, each in [0, 1] or NaN. If the inputs
// form no grid, it returns pattern.
func (l PatternLayout) ArrangePattern(pattern []float64) []float64 {
	if l.ColumnCount == 0 {
		return pattern
	}
	pixels := make([]float64, len(l.pixelIndexes))
	for input, index := range l.pixelIndexes {
		unitCount := l.encoding[input].countUnits()
		pixels[index] = l.encoding[input].decodePixel(pattern[:unitCount])
		pattern = pattern[unitCount:]
	}
	return pixels
}

// decodePixel returns the brightness that units encode. For a one-hot column it is the relative rank
// of the most strongly activated value.
func (c *columnEncoding) decodePixel(units []float64) float64 {
	if len(units) == 1 || math.IsNaN(units[0]) {
		return units[0]
	}
	return float64(argmax(units)) / float64(len(units)-1)
}
