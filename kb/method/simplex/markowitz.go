package simplex

import (
	"math"
	"slices"
)

// An activeMatrix is the part of the basis that Gaussian elimination has not yet reached. Its columns
// are indexed like the basis that is being factorized.
type activeMatrix struct {
	columns     [][]Entry
	rowPatterns [][]int   // by row: the columns that have an entry in it
	eliminated  [][]Entry // by column: its entries in the rows that have been pivots
	// columnsBySize and singletonRows may also hold items that have since changed size.
	columnsBySize [][]int
	singletonRows []int
	entryIndexes  []int // by row: 1 + its index in the column being updated, or 0
}

// factorize computes the factorization of the columns that basis lists, and permutes basis so that
// each variable is at its pivot row. A row that has no pivot gets its logical.
func (f *factorization) factorize(columns [][]Entry, basis []int, firstLogical int) {
	f.lower, f.updates, f.upper, f.storage = f.lower[:0], f.updates[:0], f.upper[:0], f.storage[:0]
	f.updateCount, f.addedSize, f.initialSize = 0, 0, len(basis)
	f.active.load(columns, basis)
	variables := slices.Clone(basis)
	for row := range basis {
		basis[row] = -1
	}
	for row, column := f.active.choosePivot(); row >= 0; row, column = f.active.choosePivot() {
		basis[row] = variables[column]
		f.eliminate(row, column)
	}
	for row := range basis {
		if basis[row] < 0 {
			basis[row] = firstLogical + row
			f.upper = append(f.upper, eta{row: row, pivot: -1})
		}
	}
}

// load makes m the matrix of the columns that basis lists, reusing its memory.
func (m *activeMatrix) load(columns [][]Entry, basis []int) {
	size := len(basis)
	if m.columns == nil {
		*m = activeMatrix{
			columns: make([][]Entry, size), rowPatterns: make([][]int, size), eliminated: make([][]Entry, size),
			columnsBySize: make([][]int, size+1), entryIndexes: make([]int, size),
		}
	}
	for i := range size {
		m.rowPatterns[i], m.eliminated[i], m.columnsBySize[i+1] = m.rowPatterns[i][:0], m.eliminated[i][:0], m.columnsBySize[i+1][:0]
	}
	for column, variable := range basis {
		m.columns[column] = append(m.columns[column][:0], columns[variable]...)
		m.indexColumn(column)
		for _, entry := range columns[variable] {
			m.rowPatterns[entry.Index] = append(m.rowPatterns[entry.Index], column)
		}
	}
	m.singletonRows = m.singletonRows[:0]
	for row := range size {
		m.indexRow(row)
	}
}

func (m *activeMatrix) indexColumn(column int) {
	if size := len(m.columns[column]); size > 0 {
		m.columnsBySize[size] = append(m.columnsBySize[size], column)
	}
}

func (m *activeMatrix) indexRow(row int) {
	if len(m.rowPatterns[row]) == 1 {
		m.singletonRows = append(m.singletonRows, row)
	}
}

// A pivotChoice is the best pivot among the columns examined so far. row is -1 if there is none.
type pivotChoice struct{ row, column, maxFill int }

// examineColumn updates choice with the entries of column that are large enough to be stable.
func (m *activeMatrix) examineColumn(choice *pivotChoice, column int) {
	const threshold, minMagnitude = 0.1, 1e-11
	var greatest float64
	for _, entry := range m.columns[column] {
		if magnitude := math.Abs(entry.Value); magnitude > greatest {
			greatest = magnitude
		}
	}
	least := max(threshold*greatest, minMagnitude)
	for _, entry := range m.columns[column] {
		maxFill := (len(m.rowPatterns[entry.Index]) - 1) * (len(m.columns[column]) - 1)
		if maxFill < choice.maxFill && math.Abs(entry.Value) >= least {
			*choice = pivotChoice{entry.Index, column, maxFill}
		}
	}
}

// choosePivot returns a stable pivot that causes little fill, by Markowitz's rule on the singleton
// rows and the few shortest columns. row is -1 if no entry can be a pivot.
func (m *activeMatrix) choosePivot() (row, column int) {
	const maxExaminedCount = 4
	choice, examinedCount := pivotChoice{row: -1, maxFill: math.MaxInt}, 0
	for size := 1; size < len(m.columnsBySize); size++ {
		for size == 2 && len(m.singletonRows) > 0 && choice.maxFill > 0 {
			last := len(m.singletonRows) - 1
			if pattern := m.rowPatterns[m.singletonRows[last]]; len(pattern) == 1 {
				m.examineColumn(&choice, pattern[0])
			}
			m.singletonRows = m.singletonRows[:last]
		}
		for i := len(m.columnsBySize[size]) - 1; i >= 0; i-- {
			if choice.maxFill == 0 || choice.row >= 0 && examinedCount >= maxExaminedCount {
				return choice.row, choice.column
			}
			if bucket := m.columnsBySize[size]; len(m.columns[bucket[i]]) == size {
				m.examineColumn(&choice, bucket[i])
				examinedCount++
			} else {
				m.columnsBySize[size] = slices.Delete(bucket, i, i+1)
			}
		}
		if choice.maxFill == 0 {
			break
		}
	}
	return choice.row, choice.column
}

// eliminate pivots on the active entry at row and column, and appends the results to L and U.
func (f *factorization) eliminate(row, column int) {
	m, start := &f.active, len(f.storage)
	pivot := removeEntry(&m.columns[column], row)
	for _, entry := range m.columns[column] {
		f.storage = append(f.storage, Entry{entry.Index, entry.Value / pivot})
		pattern := m.rowPatterns[entry.Index]
		pattern[slices.Index(pattern, column)] = pattern[len(pattern)-1]
		m.rowPatterns[entry.Index] = pattern[:len(pattern)-1]
	}
	multipliers := slices.Clip(f.storage[start:])
	m.columns[column] = m.columns[column][:0]
	for _, other := range m.rowPatterns[row] {
		if other != column {
			m.updateColumn(other, row, multipliers)
		}
	}
	m.rowPatterns[row] = m.rowPatterns[row][:0]
	for _, multiplier := range multipliers {
		m.indexRow(multiplier.Index)
	}
	if len(multipliers) > 0 {
		f.lower = append(f.lower, eta{row: row, entries: multipliers})
	}
	f.upper = append(f.upper, eta{row, pivot, m.eliminated[column]})
	f.initialSize += len(multipliers) + len(m.eliminated[column])
}

// updateColumn moves the entry of column in pivotRow to U, and subtracts multipliers times it.
func (m *activeMatrix) updateColumn(column, pivotRow int, multipliers []Entry) {
	x := removeEntry(&m.columns[column], pivotRow)
	m.eliminated[column] = append(m.eliminated[column], Entry{pivotRow, x})
	entries := m.columns[column]
	for i, entry := range entries {
		m.entryIndexes[entry.Index] = i + 1
	}
	for _, multiplier := range multipliers {
		if i := m.entryIndexes[multiplier.Index]; i > 0 {
			entries[i-1].Value -= x * multiplier.Value
			continue
		}
		entries = append(entries, Entry{multiplier.Index, -x * multiplier.Value})
		m.rowPatterns[multiplier.Index] = append(m.rowPatterns[multiplier.Index], column)
	}
	for _, entry := range entries {
		m.entryIndexes[entry.Index] = 0
	}
	m.columns[column] = entries
	m.indexColumn(column)
}
