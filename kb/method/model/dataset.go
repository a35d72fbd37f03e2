package model

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"idss/kb/method/duplicates"
)

// A Dataset is training data, stored by column. All columns have the same length.
type Dataset struct {
	Inputs []Column
	Target *Column // nil if there is none

	duplicateGroups *duplicates.Groups // the cached result of findDuplicates, or nil
}

// A Column holds numbers or, if it has Levels, indexes into Levels. NaN is a missing value. A
// Model's input rows and predictions use the same representation.
type Column struct {
	Name   string
	Levels []string
	Values []float64
	// PositiveLevel optionally selects the bad outcome of a target with two levels.
	PositiveLevel string
}

// Limits on a dataset.
const (
	MaxLevels = 1000
	MaxNumber = 1e100 // low enough that a sum of squares cannot overflow
)

// listColumns returns the inputs, followed by the target if there is one.
func (d Dataset) listColumns() []Column {
	if d.Target == nil {
		return d.Inputs
	}
	return append(slices.Clip(d.Inputs), *d.Target)
}

// copyRow copies the inputs of row into buffer, and returns it.
func (d Dataset) copyRow(row int, buffer []float64) []float64 {
	buffer = buffer[:0]
	for _, column := range d.Inputs {
		buffer = append(buffer, column.Values[row])
	}
	return buffer
}

// validate checks that d has inputs, columns of equal length, and values within the limits.
func (d Dataset) validate() error {
	if len(d.Inputs) == 0 {
		return ErrNoInputs
	}
	for _, column := range d.listColumns() {
		if len(column.Levels) > MaxLevels {
			return &TooManyLevelsError{column.Name, len(column.Levels)}
		}
		rows := len(d.Inputs[0].Values)
		if len(column.Values) != rows {
			return &CellError{column.Name, min(rows, len(column.Values))}
		}
		if row := slices.IndexFunc(column.Values, column.isInvalid); row >= 0 {
			return &CellError{column.Name, row}
		}
	}
	return nil
}

// isInvalid reports whether x exceeds MaxNumber or, in a categorical column, is not a level index.
// NaN is valid.
func (c Column) isInvalid(x float64) bool {
	if len(c.Levels) == 0 {
		return math.Abs(x) > MaxNumber
	}
	return !math.IsNaN(x) && !isLevel(x, len(c.Levels))
}

// isLevel reports whether x is an integer in [0, levelCount).
func isLevel(x float64, levelCount int) bool {
	return x >= 0 && x < float64(levelCount) && x == math.Trunc(x)
}

func (c Column) formatValue(x float64) string {
	if len(c.Levels) > 0 {
		return c.Levels[int(x)]
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// collectValues returns the non-missing values of c in rows.
func (c Column) collectValues(rows []int) []float64 {
	values := make([]float64, 0, len(rows))
	for _, row := range rows {
		if x := c.Values[row]; !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	return values
}

// listUsableRows returns the rows that have a target value, or all rows if d has no target.
func (d Dataset) listUsableRows() (rows []int) {
	for row := range d.Inputs[0].Values {
		if d.Target == nil || !math.IsNaN(d.Target.Values[row]) {
			rows = append(rows, row)
		}
	}
	return rows
}

// findDuplicates groups the rows of d that are copies of one another in their inputs.
func (d Dataset) findDuplicates() duplicates.Groups {
	if d.duplicateGroups != nil {
		return *d.duplicateGroups
	}
	var columns [][]float64
	for _, column := range d.Inputs {
		columns = append(columns, column.Values)
	}
	return duplicates.Find(columns)
}

// splitStratified holds out a fraction of rows, stratified by class or, for a numeric target, by
// sorted chunks of 10. Copies of a row stay on one side. It never holds out the last row of a class.
func (d Dataset) splitStratified(rows []int, fraction float64, rng *rand.Rand) (training, heldOut []int) {
	if d.Target == nil || fraction == 0 {
		return rows, nil
	}
	groups := d.findDuplicates()
	training, heldOut = d.splitRepresentatives(groups.SelectRepresentatives(rows), fraction, rng)
	return groups.Expand(training, rows), groups.Expand(heldOut, rows)
}

// splitRepresentatives is splitStratified for rows without copies. It reorders rows.
func (d Dataset) splitRepresentatives(rows []int, fraction float64, rng *rand.Rand) (training, heldOut []int) {
	y := d.Target.Values
	rng.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	strata := make([][]int, len(d.Target.Levels))
	if len(strata) == 0 {
		slices.SortFunc(rows, func(a, b int) int { return cmp.Compare(y[a], y[b]) })
		for chunk := range slices.Chunk(rows, 10) {
			rng.Shuffle(len(chunk), func(i, j int) { chunk[i], chunk[j] = chunk[j], chunk[i] })
			strata = append(strata, chunk)
		}
	} else {
		for _, row := range rows {
			strata[int(y[row])] = append(strata[int(y[row])], row)
		}
	}
	seen := 0
	for _, stratum := range strata {
		seen += len(stratum)
		n := max(min(int(fraction*float64(seen)+0.5)-len(heldOut), len(stratum)-1), 0)
		heldOut = append(heldOut, stratum[:n]...)
		training = append(training, stratum[n:]...)
	}
	slices.Sort(training)
	slices.Sort(heldOut)
	return training, heldOut
}
