package relation

import (
	"strconv"

	"idss/kb/value"
)

// Symbols interns values: equal values get the same ID. The zero value is ready to use.
type Symbols struct {
	ids    map[value.Key]uint32
	values []value.Value
	bytes  int
}

// symbolBytes is the approximate amortized memory cost of one interned value.
const symbolBytes = 160

// keyDigits is the number of decimal digits used as the key of a fraction that does not fit in two
// words.
const keyDigits = 200

// toCanonicalKey returns a map key that is the same for equal values. A float gets the key of the
// exact number that it equals.
func toCanonicalKey(v value.Value) value.Key {
	if !v.HasCanonicalKey() && !v.IsExact() {
		if exact, err := value.ParseNumber(strconv.FormatFloat(v.Float64(), 'g', -1, 64)); err == nil {
			v = exact
		}
	}
	if !v.HasCanonicalKey() {
		v = value.String("\xff" + v.FormatDecimal(keyDigits)) // no valid string has this prefix
	}
	return v.Key()
}

// intern returns the ID of v, assigning a new one if necessary.
func (s *Symbols) intern(v value.Value) uint32 {
	key := toCanonicalKey(v)
	n, ok := s.ids[key]
	if !ok {
		if s.ids == nil {
			s.ids = map[value.Key]uint32{}
		}
		n = uint32(len(s.values))
		s.ids[key] = n
		s.values = append(s.values, v)
		s.bytes += symbolBytes + len(v.Text())
		if !v.HasCanonicalKey() {
			s.bytes += 2 * keyDigits
		}
	}
	return n
}

// truncate removes all but the first n values.
func (s *Symbols) truncate(n int) {
	for _, v := range s.values[n:] {
		delete(s.ids, toCanonicalKey(v))
	}
	clear(s.values[n:])
	s.values = s.values[:n]
}

// A hashTable is an open-addressing table from 32-bit keys to nonzero IDs. A key may have several
// entries.
type hashTable struct {
	entries    []hashEntry
	entryCount uint32
	shift      uint8
}

type hashEntry struct{ key, id uint32 }

// getBucket returns the index at which probing for key starts.
func (h *hashTable) getBucket(key uint32) int { return int(key * 0x9E3779B1 >> (h.shift & 31)) }

// get returns the first ID stored for key, or 0.
func (h *hashTable) get(key uint32) uint32 {
	if len(h.entries) == 0 {
		return 0
	}
	for i := h.getBucket(key); ; i = (i + 1) & (len(h.entries) - 1) {
		if e := h.entries[i]; e.key == key || e.id == 0 {
			return e.id
		}
	}
}

// put inserts e, resizing if necessary, and returns the number of bytes by which the table grew.
func (h *hashTable) put(e hashEntry) (grown int) {
	h.entryCount++
	if 2*int(h.entryCount) > len(h.entries) {
		old := h.entries
		h.shift--
		if old == nil {
			h.shift = 31
		}
		h.entries = make([]hashEntry, 1<<(32-h.shift))
		for _, e := range old {
			if e.id != 0 {
				h.insertEntry(e)
			}
		}
		grown = 8 * (len(h.entries) - len(old))
	}
	h.insertEntry(e)
	return grown
}

// insertEntry stores e in the first free bucket, by linear probing.
func (h *hashTable) insertEntry(e hashEntry) {
	i := h.getBucket(e.key)
	for h.entries[i].id != 0 {
		i = (i + 1) & (len(h.entries) - 1)
	}
	h.entries[i] = e
}

// mixHash combines symbol into the hash key. The hash of a single symbol is the symbol itself.
func mixHash(key, symbol uint32) uint32 { return (key^key>>15)*0x85EBCA6B + symbol }
