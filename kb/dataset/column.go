package dataset

import (
	"math"
	"slices"
	"strconv"

	"idss/kb/value"
)

// A Column describes the type of a column of training data, and its numeric encoding.
type Column struct {
	Name   string
	Format *value.FormatSpec
	// Levels holds the category names. It is nil for numbers and dates.
	Levels []string

	indexByLevel map[string]int
}

// NewColumn returns a column with format. levels lists the categories of text, or of numbers
// used as classes. It is ignored for choices and Booleans, whose type defines them. A fallback
// choice is not a level.
func NewColumn(name string, format *value.FormatSpec, levels []value.Value) *Column {
	c := &Column{Name: name, Format: format, indexByLevel: map[string]int{}}
	if kind := format.Type.Kind; kind == value.Choice || kind == value.Boolean {
		levels = slices.DeleteFunc(slices.Collect(format.Type.Domain().Intervals.Values()), format.Type.IsFallback)
	}
	for i, v := range levels {
		c.Levels = append(c.Levels, format.Type.Format(v))
		c.indexByLevel[c.Levels[i]] = i
	}
	return c
}

// isPlainNumber reports whether c holds numbers that are neither classes nor in a unit.
func (c *Column) isPlainNumber() bool {
	return c.Format.Type.Kind == value.Number && c.Levels == nil && c.Format.Unit == value.LocalizedText{} && !c.Format.UsesFractions
}

// DistinctValues returns the sorted distinct values of a column, parsed with format. It skips
// invalid cells.
func (t *Table) DistinctValues(columnIndex int, format *value.FormatSpec) (values []value.Value) {
	seen := map[string]bool{"": true}
	parser := t.newCellParser(columnIndex, format)
	for c := range t.iterateCells(columnIndex) {
		if seen[c.text] {
			continue
		}
		seen[c.text] = true
		if v, err := parser.parse(c); err == nil {
			values = append(values, v)
		}
	}
	slices.SortFunc(values, value.Compare)
	return slices.CompactFunc(values, value.Equal)
}

// Encode converts v, of valueType, to a model's number. It returns false if v is not one of
// the column's categories, as a fallback choice is not.
func (c *Column) Encode(valueType value.Type, v value.Value) (float64, bool) {
	fallback, hasFallback := valueType.GetFallback()
	isOrdinalLevel := valueType.Kind == value.Choice && valueType.Enum == c.Format.Type.Enum && (!hasFallback || v.Ordinal() < fallback.Ordinal())
	if c.Levels == nil || valueType.Kind == value.Boolean || isOrdinalLevel {
		return v.Float64(), true
	}
	index, ok := c.indexByLevel[valueType.Format(v)]
	return float64(index), ok
}

// Decode is the inverse of Encode. It returns an error value if valueType has no value for x.
func (c *Column) Decode(valueType value.Type, x float64) value.Value {
	switch {
	case math.IsNaN(x) || c.Levels == nil && valueType.Kind == value.Number:
		return value.Float(x)
	case c.Levels == nil:
		return value.Int(int64(math.Round(x)))
	}
	v, err := (&value.FormatSpec{Type: valueType}).Parse(c.Levels[int(x)], false)
	if err != nil {
		return value.NewError(value.InvalidChoice)
	}
	return v
}

// FormatCell formats the encoded number x as a cell that parses back to x.
func (c *Column) FormatCell(x float64) string {
	switch {
	case math.IsNaN(x):
		return ""
	case c.Levels != nil:
		return c.Levels[int(x)]
	case c.Format.Type.Kind == value.Date:
		return c.Format.Type.Format(c.Decode(c.Format.Type, x))
	case x != 0 && (math.Abs(x) < 1e-6 || math.Abs(x) > 1e15):
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
