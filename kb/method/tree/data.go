package tree

import (
	"math"
	"slices"
	"sync"
)

// trainingData is the data shared by all trees of a run.
type trainingData struct {
	features       []feature
	imputedValues  []float64 // per input
	target         Column
	labels         []label // per row
	getSortedCells func() [][]cell
}

// A feature is a column to split on, without missing values: either an input with missing values
// imputed, or an indicator that is 0 where the input is missing and 1 elsewhere.
type feature struct {
	Column
	input              int
	isMissingIndicator bool
}

// A label is a target value as a vector with one nonzero component: 1 at the class index, or the
// number at index 0. Gini impurity is the squared error of such vectors, so one split search
// serves classification and regression.
type label struct {
	component int
	weight    float64
}

// A cell is a row and the rank of its value in one column. Equal values have equal ranks.
type cell struct{ rank, row int32 }

// hasDistinctValues reports whether the sorted cells have more than one value.
func hasDistinctValues(cells []cell) bool { return cells[0].rank != cells[len(cells)-1].rank }

// newTrainingData encodes the labels and features of rows. The features are sorted lazily.
func newTrainingData(inputs []Column, target Column, rows []int) *trainingData {
	d := &trainingData{target: target, labels: make([]label, len(target.Values))}
	for _, row := range rows {
		if y := target.Values[row]; target.Levels > 0 {
			d.labels[row] = label{int(y), 1}
		} else {
			d.labels[row] = label{0, y}
		}
	}
	for i, c := range inputs {
		d.addFeatures(i, c, rows)
	}
	d.getSortedCells = sync.OnceValue(func() (sorted [][]cell) {
		a, b := make([]keyedRow, len(rows)), make([]keyedRow, len(rows))
		for _, c := range d.features {
			sorted = append(sorted, sortCells(c.Values, rows, a, b))
		}
		return sorted
	})
	return d
}

// addFeatures adds the feature for column c, preceded by a missing-value indicator if c has
// missing values.
func (d *trainingData) addFeatures(input int, c Column, rows []int) {
	imputed := 0.0
	if slices.ContainsFunc(c.Values, math.IsNaN) {
		imputed = c.computeImputedValue(rows)
		indicators := make([]float64, len(c.Values))
		c.Values = slices.Clone(c.Values)
		for row, x := range c.Values {
			if math.IsNaN(x) {
				c.Values[row] = imputed
			} else {
				indicators[row] = 1
			}
		}
		d.features = append(d.features, feature{Column{Values: indicators}, input, true})
	}
	d.features = append(d.features, feature{c, input, false})
	d.imputedValues = append(d.imputedValues, imputed)
}

// computeImputedValue returns the median or most frequent category of c in rows, or 0 if all are
// missing.
func (c Column) computeImputedValue(rows []int) float64 {
	var values []float64
	counts := make([]int, c.Levels)
	for _, row := range rows {
		if x := c.Values[row]; !math.IsNaN(x) {
			values = append(values, x)
			if c.Levels > 0 {
				counts[int(x)]++
			}
		}
	}
	switch {
	case len(values) == 0:
		return 0
	case c.Levels > 0:
		return float64(slices.Index(counts, slices.Max(counts)))
	}
	slices.Sort(values)
	return values[len(values)/2]
}

type keyedRow struct {
	key uint64
	row int32
}

// toSortKey maps x to an unsigned integer with the same ordering.
func toSortKey(x float64) uint64 {
	if x < 0 {
		return ^math.Float64bits(x)
	}
	return math.Float64bits(x) | 1<<63
}

// sortCells returns the ranked cells of rows, sorted by values. It uses a radix sort, which is
// several times faster here than a comparison sort. source and target are scratch buffers.
func sortCells(values []float64, rows []int, source, target []keyedRow) []cell {
	for i, row := range rows {
		source[i] = keyedRow{toSortKey(values[row]), int32(row)}
	}
	const bits, mask = 11, 1<<11 - 1
	for shift := 0; shift < 64; shift += bits {
		var starts [mask + 2]int32
		for _, k := range source {
			starts[k.key>>shift&mask+1]++
		}
		for i := range mask {
			starts[i+1] += starts[i]
		}
		for _, k := range source {
			index := &starts[k.key>>shift&mask]
			target[*index] = k
			*index++
		}
		source, target = target, source
	}
	cells := make([]cell, len(source))
	var rank int32
	for i, k := range source {
		if i > 0 && k.key != source[i-1].key {
			rank++
		}
		cells[i] = cell{rank, k.row}
	}
	return cells
}
