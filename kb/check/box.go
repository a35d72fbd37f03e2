package check

import (
	"iter"
	"math/bits"
	"slices"
)

// A cellRange is the cells of one column from index low up to, but excluding, index high.
type cellRange struct{ column, low, high int32 }

// A box is a conjunction of nonempty ranges in distinct columns. It does not restrict other columns.
type box []cellRange

// intersectBoxes returns the intersection of a and b. ok is false if that is empty.
func intersectBoxes(a, b box) (intersection box, ok bool) {
	intersection = slices.Clone(a)
	for _, r := range b {
		index := slices.IndexFunc(a, func(other cellRange) bool { return other.column == r.column })
		if index < 0 {
			intersection = append(intersection, r)
			continue
		}
		r.low = max(r.low, a[index].low)
		r.high = min(r.high, a[index].high)
		if r.low >= r.high {
			return nil, false
		}
		intersection[index] = r
	}
	return intersection, true
}

// A bitset is a set of indexes.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }

func (b bitset) add(index int) { b[index/64] |= 1 << (index % 64) }

func (b bitset) remove(index int) { b[index/64] &^= 1 << (index % 64) }

const (
	// bucketCount is the number of equal parts into which a boxSet divides an indexed column.
	bucketCount = 64
	// A column is indexed if one box in maxIndexSparsity restricts it. That keeps memory linear.
	maxIndexSparsity = 8
)

// A boxSet is a subset of a fixed list of boxes, with an index for intersection queries.
type boxSet struct {
	boxes   []box
	members bitset
	indexes map[int32]*columnIndex // by column
}

// A columnIndex holds, for each bucket, the boxes that are wholly above it and wholly below it.
type columnIndex struct {
	cellCount    int
	above, below [bucketCount]bitset
}

func (c *columnIndex) getBucket(cell int32) int { return int(cell) * bucketCount / c.cellCount }

// newBoxSet returns an empty subset of boxes. extent has the full range of each column.
func newBoxSet(boxes []box, extent box) *boxSet {
	s := &boxSet{boxes: boxes, members: newBitset(len(boxes)), indexes: map[int32]*columnIndex{}}
	useCounts := make([]int, len(extent))
	for _, b := range boxes {
		for _, r := range b {
			useCounts[r.column]++
		}
	}
	for column, useCount := range useCounts {
		if useCount >= max(bucketCount, len(boxes)/maxIndexSparsity) {
			s.indexes[int32(column)] = newColumnIndex(boxes, extent[column])
		}
	}
	return s
}

// newColumnIndex indexes boxes on the column whose full range is extent.
func newColumnIndex(boxes []box, extent cellRange) *columnIndex {
	c := &columnIndex{cellCount: int(extent.high)}
	for bucket := range bucketCount {
		c.above[bucket] = newBitset(len(boxes))
		c.below[bucket] = newBitset(len(boxes))
	}
	for boxIndex, b := range boxes {
		for _, r := range b {
			if r.column != extent.column {
				continue
			}
			for bucket := range c.getBucket(r.low) {
				c.above[bucket].add(boxIndex)
			}
			for bucket := c.getBucket(r.high-1) + 1; bucket < bucketCount; bucket++ {
				c.below[bucket].add(boxIndex)
			}
		}
	}
	return c
}

// listCandidates yields, in ascending order, the indexes of the members that may intersect query.
func (s *boxSet) listCandidates(query box) iter.Seq[int] {
	var exclusions []bitset
	for _, r := range query {
		if c := s.indexes[r.column]; c != nil {
			exclusions = append(exclusions, c.above[c.getBucket(r.high-1)], c.below[c.getBucket(r.low)])
		}
	}
	return func(yield func(int) bool) {
		for wordIndex, word := range s.members {
			if word == 0 {
				continue
			}
			for _, excluded := range exclusions {
				word &^= excluded[wordIndex]
			}
			for ; word != 0; word &= word - 1 {
				if !yield(wordIndex*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
