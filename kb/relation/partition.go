package relation

import "slices"

// A partition indexes the rows that share a first column, by the hash of their other columns.
//
// In a binary table that hash is the second symbol, and a partition that holds a large fraction of
// all symbols also gets a bitmap with one bit per symbol. A million such rows take 125 kB, so the
// duplicate check stays in the CPU cache. Few joins need the row indexes, so they are queued in
// pending and inserted into the hash table on the first lookup.
type partition struct {
	hashTable
	dense *bitmap
}

type bitmap struct {
	bits    []uint64
	pending []rowRange
}

// A rowRange is the row indexes from start up to, but excluding, end.
type rowRange struct{ start, end uint32 }

// addPending queues the rows from index start up to, but excluding, index end.
func (b *bitmap) addPending(start, end int) {
	if last := len(b.pending) - 1; last >= 0 && b.pending[last].end == uint32(start) {
		b.pending[last].end = uint32(end)
	} else if start < end {
		b.pending = append(b.pending, rowRange{uint32(start), uint32(end)})
	}
}

// covers reports whether b is non-nil and has a bit for key.
func (b *bitmap) covers(key uint32) bool { return b != nil && int(key>>6) < len(b.bits) }
func (b *bitmap) has(key uint32) bool    { return b.bits[key>>6]&(1<<(key&63)) != 0 }
func (b *bitmap) set(key uint32)         { b.bits[key>>6] |= 1 << (key & 63) }

// countExisting returns the number of leading items of rows whose symbol is in b. The symbol of row
// i is cells[i*arity].
func (b *bitmap) countExisting(cells []uint32, arity int, rows []uint32) int {
	for count, i := range rows {
		if symbol := cells[int(i)*arity]; !b.covers(symbol) || !b.has(symbol) {
			return count
		}
	}
	return len(rows)
}

// hashTail hashes all columns of row except the first.
func hashTail(row []uint32) (key uint32) {
	for _, symbol := range row[1:] {
		key = mixHash(key, symbol)
	}
	return key
}

// findPartition returns the partition of the rows whose first column is first, or nil. Consecutive
// lookups tend to repeat, so the last one is cached.
func (t *Table) findPartition(first uint32) *partition {
	if t.lastPartition.key != first || t.lastPartition.id == 0 {
		t.lastPartition = hashEntry{first, t.partitionIndex.get(first)}
		if t.lastPartition.id == 0 {
			return nil
		}
	}
	return &t.partitions[t.lastPartition.id-1]
}

// findBitmap returns the bitmap of the partition for first, or nil.
func (t *Table) findBitmap(first uint32) *bitmap {
	if p := t.findPartition(first); p != nil {
		return p.dense
	}
	return nil
}

func (t *Table) hasRow(row []uint32) bool {
	if b := t.findBitmap(row[0]); b.covers(row[len(row)-1]) {
		return b.has(row[1])
	}
	return t.findRow(row) >= 0
}

// findRow returns the index of row, or -1.
func (t *Table) findRow(row []uint32) int {
	p, key := t.findPartition(row[0]), hashTail(row)
	if p == nil {
		return -1
	}
	if p.dense.covers(key) && p.dense.pending != nil {
		for _, rows := range p.dense.pending {
			for i := rows.start; i < rows.end; i++ {
				t.bytes += p.put(hashEntry{t.getSymbols(int(i))[1], i + 1})
			}
		}
		p.dense.pending = nil
	}
	for i := p.getBucket(key); ; i = (i + 1) & (len(p.entries) - 1) {
		e := p.entries[i]
		if e.id == 0 || e.key == key && (t.arity <= 2 || slices.Equal(t.getSymbols(int(e.id-1)), row)) {
			return int(e.id) - 1
		}
	}
}

// addRow appends row, which must not be in the table.
func (t *Table) addRow(row []uint32) {
	p, key := t.findPartition(row[0]), hashTail(row)
	if p == nil {
		t.partitions = append(t.partitions, partition{})
		t.bytes += t.partitionIndex.put(hashEntry{row[0], uint32(len(t.partitions))}) + 40
		p = t.findPartition(row[0])
	}
	t.appendCells(row)
	if p.dense.covers(key) {
		p.dense.set(key)
		p.dense.addPending(t.rowCount-1, t.rowCount)
		return
	}
	t.bytes += p.put(hashEntry{key, uint32(t.rowCount)})
	if words := len(t.symbols.values)/64 + 1; t.arity == 2 && p.dense == nil && len(p.entries) > max(words, 4) {
		p.dense = &bitmap{bits: make([]uint64, words)}
		t.bytes += 8*words + 48
		for _, e := range p.entries {
			if e.id != 0 {
				p.dense.set(e.key)
			}
		}
	}
}
