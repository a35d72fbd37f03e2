package model

import (
	"math"
	"slices"
)

// A Field holds the statistics of one column over the training rows.
type Field struct {
	Name         string
	Levels       []string // empty for a numeric column
	Counts       []int    // row count per level
	Min, Max     float64
	Mean, Spread float64 // Spread is the standard deviation
	// MayBeUnknown reports that the model accepts NaN in this column.
	MayBeUnknown bool
	Typical      []float64 // evenly spaced quantiles of a sample

	positiveLevel string // not stored, because it matters only to the base that is written after training
}

const (
	quantileCount      = 16
	quantileSampleSize = 512
)

// newField summarizes the known values of column in rows: range, mean, standard deviation, level
// counts and quantiles.
func newField(column Column, rows []int) Field {
	values := column.collectValues(rows)
	f := Field{Name: column.Name, Levels: column.Levels, Counts: make([]int, len(column.Levels)), MayBeUnknown: len(values) < len(rows)}
	f.positiveLevel = column.PositiveLevel
	if len(values) == 0 {
		return f
	}
	f.Min, f.Max = slices.Min(values), slices.Max(values)
	for _, x := range values {
		f.Mean += x
		if len(f.Counts) > 0 {
			f.Counts[int(x)]++
		}
	}
	f.Mean /= float64(len(values))
	for _, x := range values {
		f.Spread += (x - f.Mean) * (x - f.Mean)
	}
	f.Spread = math.Sqrt(f.Spread / float64(len(values)))
	values = sampleEvenly(values, quantileSampleSize)
	slices.Sort(values)
	f.Typical = sampleEvenly(values, quantileCount)
	return f
}

// sampleEvenly returns at most n evenly spaced elements of items.
func sampleEvenly[T any](items []T, n int) []T {
	sample := make([]T, min(n, len(items)))
	for i := range sample {
		sample[i] = items[(2*i+1)*len(items)/(2*len(sample))]
	}
	return sample
}

// IsOutOfRange reports whether x is a number outside the training range, or a category that no
// training row had.
func (f *Field) IsOutOfRange(x float64) bool {
	if len(f.Levels) == 0 || math.IsNaN(x) {
		return x < f.Min || x > f.Max
	}
	return !isLevel(x, len(f.Levels)) || f.Counts[int(x)] == 0
}

// PredictBaseline returns the prediction that ignores all inputs: the mean, or the most frequent
// level.
func (f *Field) PredictBaseline() float64 {
	if len(f.Levels) == 0 {
		return f.Mean
	}
	return float64(slices.Index(f.Counts, slices.Max(f.Counts)))
}

// FindPositiveClass returns the one of two levels whose probability is estimated: the column's
// PositiveLevel, or else the less frequent, or else the second.
func (f *Field) FindPositiveClass() int {
	if index := slices.Index(f.Levels, f.positiveLevel); index >= 0 {
		return index
	}
	return int(indicator(f.Counts[1] <= f.Counts[0]))
}

// listLevelIndexes returns the index of each level, as a float64.
func (f *Field) listLevelIndexes() (indexes []float64) {
	for level := range f.Levels {
		indexes = append(indexes, float64(level))
	}
	return indexes
}

// countLevels returns the number of levels of each field, which is 0 for a numeric one.
func countLevels(fields []Field) (levels []int) {
	for _, f := range fields {
		levels = append(levels, len(f.Levels))
	}
	return levels
}
