// Package duplicates finds the rows of training data that are copies of one another, so that a split
// can keep them on one side. Otherwise a model is tested on rows that it has memorized.
//
// Equal rows are not always copies. If the inputs have few combinations, independent cases are often
// equal, and so will new cases be. Such rows are split individually.
package duplicates

import (
	"math"
	"math/bits"
)

// Groups holds, for each row, the index of the first row of which it is a copy, or else its own index.
// It is nil if no row is a copy.
type Groups []int

const (
	// minGroupCount is the least number of distinct rows that can be split by group.
	minGroupCount = 10
	// maxMeanGroupSize is the mean group size above which groups of unrelated sizes are not copies.
	maxMeanGroupSize = 25
	// maxSizeRatio is the multiple of the mean group size above which a group is a common case, such as
	// all zeros, which both sides of a split need. More than maxCommonCaseCount such groups are
	// oversampled rows instead.
	maxSizeRatio       = 10
	maxCommonCaseCount = 3
	// Rows that cover their input space are copies only if there are minRepeatedGroupCount groups, and
	// the whole table is repeated at most maxRepeatCount times.
	minRepeatedGroupCount = 30
	maxRepeatCount        = 10
)

// Find groups the rows that are equal in all columns. There must be at least one column.
func Find(columns [][]float64) Groups {
	rowCount := len(columns[0])
	groups, sizes := make(Groups, rowCount), make([]int, rowCount)
	firstRowByHash := make(map[uint64]int, rowCount)
	for row, hash := range hashRows(columns) {
		firstRow, isDuplicate := firstRowByHash[hash]
		if !isDuplicate {
			firstRow = row
			firstRowByHash[hash] = row
		}
		groups[row] = firstRow
		sizes[firstRow]++
	}
	groupCount := len(firstRowByHash)
	if groupCount == rowCount || !areCopies(columns, sizes, groupCount) {
		return nil
	}
	groups.separateCommonCases(sizes, max(maxMeanGroupSize, maxSizeRatio*rowCount/groupCount))
	return groups
}

// separateCommonCases dissolves the groups of more than maxSize rows, if there are few of them.
func (g Groups) separateCommonCases(sizes []int, maxSize int) {
	largeGroupCount := 0
	for _, size := range sizes {
		if size > maxSize {
			largeGroupCount++
		}
	}
	if largeGroupCount > maxCommonCaseCount {
		return
	}
	for row, firstRow := range g {
		if sizes[firstRow] > maxSize {
			g[row] = row
		}
	}
}

// hashRows returns a hash of each row. A collision only keeps two more rows together.
func hashRows(columns [][]float64) []uint64 {
	const multiplier, increment = 0x9e3779b97f4a7c15, 0xa0761d6478bd642f
	hashes := make([]uint64, len(columns[0]))
	for _, column := range columns {
		for row, x := range column {
			high, low := bits.Mul64((hashes[row]+increment)^toKey(x), multiplier)
			hashes[row] = high ^ low
		}
	}
	return hashes
}

// toKey returns the bits of x, with one representation for zero and one for NaN.
func toKey(x float64) uint64 {
	switch {
	case x == 0:
		return 0
	case math.IsNaN(x):
		return math.MaxUint64
	}
	return math.Float64bits(x)
}

// areCopies reports whether groupCount groups of equal rows come from copying rather than from
// chance. sizes holds each group's size at the index of its first row, and 0 elsewhere.
func areCopies(columns [][]float64, sizes []int, groupCount int) bool {
	rowCount, sizeGCD := len(sizes), 0
	for _, size := range sizes {
		sizeGCD = computeGCD(sizeGCD, size)
	}
	isTableRepeated := sizeGCD > 1 // as when an export was appended to itself
	switch {
	case groupCount < minGroupCount:
		return false
	case hasFewCombinations(columns, rowCount/sizeGCD):
		// Three categories in thousands of rows are equal by chance, but not in groups with a common divisor.
		return isTableRepeated && sizeGCD <= maxRepeatCount && groupCount >= minRepeatedGroupCount
	}
	// Very large groups of unrelated sizes are common cases, such as the products of a price list.
	return isTableRepeated || rowCount <= maxMeanGroupSize*groupCount
}

func computeGCD(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// hasFewCombinations reports whether the columns' values have at most maxCount combinations.
func hasFewCombinations(columns [][]float64, maxCount int) bool {
	combinationCount := 1
	for _, column := range columns {
		distinct := map[uint64]bool{}
		for _, x := range column {
			distinct[toKey(x)] = true
			if combinationCount*len(distinct) > maxCount {
				return false
			}
		}
		combinationCount *= len(distinct)
	}
	return true
}

// SelectRepresentatives returns a new slice of the first of rows in each group.
func (g Groups) SelectRepresentatives(rows []int) []int {
	representatives := make([]int, 0, len(rows))
	if g == nil {
		return append(representatives, rows...)
	}
	isSeen := make([]bool, len(g))
	for _, row := range rows {
		if !isSeen[g[row]] {
			isSeen[g[row]] = true
			representatives = append(representatives, row)
		}
	}
	return representatives
}

// Expand returns those of rows that are in the group of one of representatives. If g is nil, it
// returns representatives itself.
func (g Groups) Expand(representatives, rows []int) (members []int) {
	if g == nil {
		return representatives
	}
	isSelected := make([]bool, len(g))
	for _, row := range representatives {
		isSelected[g[row]] = true
	}
	for _, row := range rows {
		if isSelected[g[row]] {
			members = append(members, row)
		}
	}
	return members
}
