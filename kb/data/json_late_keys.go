package data

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// The first rows of JSON Lines from a pipe define its columns, because each row is processed as it
// arrives. This file lets the caller reserve columns for the keys that later rows may add.

// lateKeys assigns the keys that were not in the first rows to columns.
type lateKeys struct {
	// findColumn returns the index of the column for key, Misspelt or -1. It may be nil.
	findColumn func(key string) int

	mu         sync.Mutex
	indexByKey map[string]int // the results of findColumn
}

// AcceptsLateKeys reports whether t is JSON from a pipe, whose later rows may have other keys than
// those in its header.
func (t *Table) AcceptsLateKeys() bool { return t.lateKeys != nil }

// ReserveColumns appends headers to those of t, for which AcceptsLateKeys must be true. findColumn
// returns the index in the new header of the column that a key belongs in, Misspelt or -1.
// Call it before OmitColumns and Next.
func (t *Table) ReserveColumns(headers []string, findColumn func(key string) int) {
	for _, header := range headers {
		t.Header = append(t.Header, header)
		t.Names = append(t.Names, ColumnName{Text: header})
		t.isUsed = append(t.isUsed, true)
	}
	t.originalHeader = t.Header
	t.lateKeys.findColumn = findColumn
}

// getColumn returns the result of findColumn for key.
func (l *lateKeys) getColumn(key string) int {
	if l == nil || l.findColumn == nil {
		return -1
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	index, isCached := l.indexByKey[key]
	if !isCached {
		index = l.findColumn(key)
	}
	if !isCached && len(l.indexByKey) < MaxColumns {
		l.indexByKey[strings.Clone(key)] = index
	}
	return index
}

// ListDroppedKeys returns the sorted keys that came too late to have a column.
func (t *Table) ListDroppedKeys() []string {
	if t.lateKeys == nil {
		return nil
	}
	t.lateKeys.mu.Lock()
	defer t.lateKeys.mu.Unlock()
	keys := slices.Sorted(maps.Keys(t.lateKeys.indexByKey))
	return slices.DeleteFunc(keys, func(key string) bool { return t.lateKeys.indexByKey[key] != -1 })
}

// Misspelt is the result of ReserveColumns' findColumn for a key that resembles a column's name. It
// makes the row an error.
const Misspelt = -2
