package simplex

import (
	"math"
	"slices"
)

// A factorization represents the basis as L × U, with Forrest and Tomlin's update when a column is
// replaced. Each basic variable is identified with its pivot row, so no vector is ever permuted.
type factorization struct {
	lower   []eta // the column operations of Gaussian elimination, in order
	updates []eta // the row operation of each update, in order
	upper   []eta // the columns of U, in pivot order

	updateCount int
	// initialSize and addedSize count the nonzeros at factorization, and those that updates added.
	initialSize, addedSize int

	storage []Entry // backs the entries of lower, updates and the replaced columns
	active  activeMatrix
}

// An eta is a pivot, and the other nonzeros of its column or row.
type eta struct {
	row     int
	pivot   float64 // only in U
	entries []Entry
}

// isStale reports whether factorizing anew is cheaper or safer than a further update.
func (f *factorization) isStale() bool {
	const minUpdateCount, maxUpdateCount = 20, 150
	return f.updateCount >= maxUpdateCount || f.updateCount >= minUpdateCount && f.addedSize > 2*f.initialSize
}

// solve overwrites vector with the basis's inverse times it. If spike is not nil, it receives what
// replaceColumn needs in order to bring vector into the basis.
func (f *factorization) solve(vector, spike []float64) {
	for i := range f.lower {
		if x := vector[f.lower[i].row]; x != 0 {
			addScaled(vector, f.lower[i].entries, -x)
		}
	}
	for i := range f.updates {
		vector[f.updates[i].row] += computeDot(f.updates[i].entries, vector)
	}
	copy(spike, vector)
	for i := len(f.upper) - 1; i >= 0; i-- {
		column := &f.upper[i]
		x := vector[column.row]
		if math.Abs(x) <= minEntry*minEntry {
			vector[column.row] = 0
			continue
		}
		x /= column.pivot
		vector[column.row] = x
		addScaled(vector, column.entries, -x)
	}
}

// solveTransposed overwrites vector with itself times the basis's inverse.
func (f *factorization) solveTransposed(vector []float64) {
	for i := range f.upper {
		column := &f.upper[i]
		vector[column.row] = (vector[column.row] - computeDot(column.entries, vector)) / column.pivot
	}
	for i := len(f.updates) - 1; i >= 0; i-- {
		if x := vector[f.updates[i].row]; x != 0 {
			addScaled(vector, f.updates[i].entries, x)
		}
	}
	for i := len(f.lower) - 1; i >= 0; i-- {
		vector[f.lower[i].row] -= computeDot(f.lower[i].entries, vector)
	}
}

// replaceColumn replaces the column of U whose pivot is in row by spike, and moves it last. A row
// operation then clears row from the columns that it has passed. It overwrites spike and multipliers.
func (f *factorization) replaceColumn(row int, spike, multipliers []float64) {
	index := slices.IndexFunc(f.upper, func(column eta) bool { return column.row == row })
	f.upper = slices.Delete(f.upper, index, index+1)
	clear(multipliers)
	for i := index; i < len(f.upper); i++ {
		column := &f.upper[i]
		removed := removeEntry(&column.entries, row)
		multipliers[column.row] = -(removed + computeDot(column.entries, multipliers)) / column.pivot
	}
	update := eta{row: row, entries: f.storeNonzeros(multipliers)}
	pivot := spike[row] + computeDot(update.entries, spike)
	spike[row] = 0
	column := eta{row, pivot, f.storeNonzeros(spike)}
	f.updates = append(f.updates, update)
	f.upper = append(f.upper, column)
	f.updateCount++
	f.addedSize += len(update.entries) + len(column.entries)
}

func (f *factorization) storeNonzeros(vector []float64) []Entry {
	start := len(f.storage)
	for i, x := range vector {
		if math.Abs(x) > minEntry {
			f.storage = append(f.storage, Entry{i, x})
		}
	}
	return slices.Clip(f.storage[start:])
}

// removeEntry removes the entry at index from entries, and returns its value, or 0 if there is none.
func removeEntry(entries *[]Entry, index int) float64 {
	list := *entries
	for i, entry := range list {
		if entry.Index == index {
			list[i] = list[len(list)-1]
			*entries = list[:len(list)-1]
			return entry.Value
		}
	}
	return 0
}
