package relation

import (
	"iter"
	"slices"

	"idss/kb/value"
)

// A Table holds the distinct rows of one relation, indexed from 0 in insertion order.
type Table struct {
	symbols  *Symbols
	arity    int
	cells    []uint32
	rowCount int
	bytes    int

	// partitionIndex maps a first-column symbol to its one-based index in partitions.
	partitionIndex hashTable
	lastPartition  hashEntry
	partitions     []partition
	indexes        []*index

	// Each row after the first baseCount has a proof of proofStride words: a rule index, then the
	// row that matched each Match clause.
	baseCount, proofStride int
	proofs                 [][]uint32 // paged, so that growth does not copy them
	// During derivation, rows [deltaStart, deltaEnd) are those added in the last round.
	deltaStart, deltaEnd int
}

// NewTable returns an empty table with arity columns. arity must be at least 1.
func (s *Symbols) NewTable(arity int) *Table { return &Table{symbols: s, arity: arity} }

// AddBaseRow adds a row of concrete values that needs no proof, ignoring a duplicate. It must be
// called before any row is derived.
func (t *Table) AddBaseRow(values []value.Value) {
	row := make([]uint32, 0, 8)
	for _, v := range values {
		row = append(row, t.symbols.intern(v))
	}
	if !t.hasRow(row) {
		t.addRow(row)
		t.baseCount++
	}
}

// Len returns the number of rows.
func (t *Table) Len() int { return t.rowCount }

// BaseCount returns the number of base rows, which precede the derived rows.
func (t *Table) BaseCount() int { return t.baseCount }

// Row returns the values of the row at rowIndex.
func (t *Table) Row(rowIndex int) []value.Value {
	values := make([]value.Value, t.arity)
	for c, symbol := range t.getSymbols(rowIndex) {
		values[c] = t.symbols.values[symbol]
	}
	return values
}

// Proof returns the index of the rule that derived row i, and the index of the row that matched
// each of its Match clauses, in clause order.
func (t *Table) Proof(i int) (rule int, premises []uint32) {
	i -= t.baseCount
	proof := t.proofs[i/proofsPerPage][i%proofsPerPage*t.proofStride:][:t.proofStride]
	return int(proof[0]), proof[1:]
}

const proofsPerPage = 4096

// appendProof stores the proof of the next row.
func (t *Table) appendProof(proof []uint32) {
	i := t.rowCount - t.baseCount
	if i%proofsPerPage == 0 {
		t.proofs = append(t.proofs, make([]uint32, 0, min(i, proofsPerPage)*t.proofStride))
	}
	appendWords(&t.proofs[i/proofsPerPage], proof)
}

// appendCells stores row as the next row, without indexing it.
func (t *Table) appendCells(row []uint32) {
	appendWords(&t.cells, row)
	t.rowCount++
	t.bytes += 4 * (t.arity + t.proofStride + 1)
}

func (t *Table) getSymbols(rowIndex int) []uint32 { return t.cells[rowIndex*t.arity:][:t.arity] }

// appendWords appends more to *words. It writes the slice's pointer only on growth, which avoids a
// write barrier for each row. Growth is fourfold, because spare capacity that is never written takes
// no physical memory, whereas each copy does.
func appendWords(words *[]uint32, more []uint32) {
	n := len(*words)
	if n+len(more) > cap(*words) {
		grown := make([]uint32, n, 4*n+len(more))
		copy(grown, *words)
		*words = grown
	}
	*words = (*words)[:n+len(more)]
	tail := (*words)[n:]
	for i, word := range more { //nolint:staticcheck // faster than copy for a few words
		tail[i] = word
	}
}

// An index maps the hash of some columns to an ascending list of row indexes. Hashes may collide.
type index struct {
	columns  []int
	keys     hashTable
	lists    [][]uint32
	rowCount int // number of rows indexed so far
}

// ensureIndex returns the index on columns, created or extended to cover at least the first
// rowCount rows.
func (t *Table) ensureIndex(columns []int, rowCount int) *index {
	i := slices.IndexFunc(t.indexes, func(x *index) bool { return slices.Equal(x.columns, columns) })
	if i < 0 {
		i = len(t.indexes)
		t.indexes = append(t.indexes, &index{columns: slices.Clone(columns)})
	}
	x := t.indexes[i]
	for ; x.rowCount < rowCount; x.rowCount++ {
		key := x.hashRow(t.getSymbols(x.rowCount))
		list := x.keys.get(key)
		if list == 0 {
			x.lists = append(x.lists, nil)
			list = uint32(len(x.lists))
			t.bytes += x.keys.put(hashEntry{key, list}) + 32
		}
		x.lists[list-1] = append(x.lists[list-1], uint32(x.rowCount))
		t.bytes += 6
	}
	return x
}

func (x *index) hashRow(row []uint32) (key uint32) {
	for _, c := range x.columns {
		key = mixHash(key, row[c])
	}
	return key
}

// findCandidates returns the indexes of the rows that may equal pattern in the indexed columns.
func (x *index) findCandidates(pattern []uint32) []uint32 {
	if list := x.keys.get(x.hashRow(pattern)); list != 0 {
		return x.lists[list-1]
	}
	return nil
}

// Select yields the indexes of the rows that match pattern, in which a zero Value is a wildcard.
func (t *Table) Select(pattern []value.Value) iter.Seq[int] {
	return func(yield func(int) bool) {
		symbolPattern, columns := make([]uint32, t.arity), make([]int, 0, 8)
		for c, v := range pattern {
			if v.IsZero() {
				continue
			}
			symbol, ok := t.symbols.ids[toCanonicalKey(v)]
			if !ok {
				return
			}
			symbolPattern[c] = symbol
			columns = append(columns, c)
		}
		t.yieldMatches(symbolPattern, columns, yield)
	}
}

// yieldMatches yields the indexes of the rows that equal symbolPattern in columns.
func (t *Table) yieldMatches(symbolPattern []uint32, columns []int, yield func(int) bool) {
	switch len(columns) {
	case 0:
		for i := 0; i < t.rowCount && yield(i); i++ {
		}
	case t.arity:
		if i := t.findRow(symbolPattern); i >= 0 {
			yield(i)
		}
	default:
		for _, i := range t.ensureIndex(columns, t.rowCount).findCandidates(symbolPattern) {
			row := t.getSymbols(int(i))
			if !slices.ContainsFunc(columns, func(c int) bool { return row[c] != symbolPattern[c] }) && !yield(int(i)) {
				return
			}
		}
	}
}

// HasEqualColumns reports whether the row at rowIndex has the same value in columnA and columnB.
func (t *Table) HasEqualColumns(rowIndex, columnA, columnB int) bool {
	return t.getSymbols(rowIndex)[columnA] == t.getSymbols(rowIndex)[columnB]
}
