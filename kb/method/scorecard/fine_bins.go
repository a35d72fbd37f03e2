package scorecard

import (
	"math"
	"slices"
	"sort"
	"strconv"
)

// A Column holds finite numbers, or category indexes below LevelCount. NaN is a missing value.
type Column struct {
	Values     []float64
	LevelCount int // 0 for a number
}

const (
	fineBinCount = 36
	// maxSortedRows is the size of the sample from which the limits of the fine bins are chosen.
	maxSortedRows = 6000
)

// fineBins assigns the training rows to the bins of one input. The last bin is for missing values.
type fineBins struct {
	input      int
	isCategory bool
	limits     []float64
	indexes    []uint16 // by training row
	// These have an element for each bin.
	rowCounts, positiveCounts []int
	valueSums                 []float64
}

func newFineBins(input int, column Column, rows []int, labels []float64) *fineBins {
	b := &fineBins{input: input, isCategory: column.LevelCount > 0, indexes: make([]uint16, len(rows))}
	missingIndex := column.LevelCount
	if !b.isCategory {
		b.limits = chooseLimits(sampleSorted(column.Values, rows))
		missingIndex = len(b.limits) + 1
	}
	b.rowCounts = make([]int, missingIndex+1)
	b.positiveCounts = make([]int, missingIndex+1)
	b.valueSums = make([]float64, missingIndex+1)
	for i, row := range rows {
		x, index := column.Values[row], missingIndex
		switch {
		case math.IsNaN(x):
		case b.isCategory:
			index = int(x)
		default:
			index = findBin(b.limits, x)
			b.valueSums[index] += x
		}
		b.indexes[i] = uint16(index)
		b.rowCounts[index]++
		b.positiveCounts[index] += int(labels[i])
	}
	return b
}

// countValueBins returns the number of bins without the one for missing values, which is its index.
func (b *fineBins) countValueBins() int { return len(b.rowCounts) - 1 }

// sampleSorted returns, in order, up to about maxSortedRows of the values in rows that are not missing.
func sampleSorted(values []float64, rows []int) (sample []float64) {
	knownCount := 0
	for _, row := range rows {
		knownCount += toInt(!math.IsNaN(values[row]))
	}
	// The golden ratio spreads the sample without following any period in the rows.
	fraction, phase := maxSortedRows/float64(knownCount), 0.0
	for _, row := range rows {
		phase += math.Phi - 1
		phase -= math.Floor(phase)
		if phase < fraction && !math.IsNaN(values[row]) {
			sample = append(sample, values[row])
		}
	}
	slices.Sort(sample)
	return sample
}

// chooseLimits returns round limits that divide sorted into about fineBinCount bins, none empty. The bins
// are narrower in the tails, and a frequent value has its own.
func chooseLimits(sorted []float64) (limits []float64) {
	getRank := func(position float64) int { // of a position from 0 to fineBinCount
		fraction := (1 - math.Cos(math.Pi*position/fineBinCount)) / 2
		return min(int(fraction*float64(len(sorted))), len(sorted)-1)
	}
	previousRank := 0
	addLimit := func(lowRank, highRank int) {
		if lowRank >= previousRank && highRank < len(sorted) {
			limit := chooseRoundNumber(sorted[lowRank], sorted[highRank])
			limits = append(limits, limit)
			previousRank = sort.SearchFloat64s(sorted, limit)
		}
	}
	for position := 1.0; position < fineBinCount && len(sorted) > 0; position++ {
		lowRank, highRank := max(getRank(position-0.4), previousRank), getRank(position+0.4)
		if lowRank <= highRank && sorted[lowRank] < sorted[highRank] {
			addLimit(lowRank, highRank)
			continue
		}
		start := sort.SearchFloat64s(sorted, sorted[highRank])
		end := sort.SearchFloat64s(sorted, math.Nextafter(sorted[highRank], math.Inf(1)))
		addLimit(start-1, start)
		addLimit(end-1, end)
	}
	return limits
}

// chooseRoundNumber returns a number with few significant digits that exceeds low and is at most high.
func chooseRoundNumber(low, high float64) float64 {
	const maxDigits = 15
	top := int(math.Floor(math.Log10(max(math.Abs(low), math.Abs(high))))) + 1
	for exponent := top; exponent > top-maxDigits; exponent-- {
		for _, multiple := range []float64{5, 1} {
			step := multiple * math.Pow10(exponent)
			below := math.Floor((low/2 + high/2) / step)
			for _, count := range []float64{below + 1, below} {
				// Parsing decimal text gives the float nearest to the decimal value.
				number, _ := strconv.ParseFloat(strconv.FormatFloat(count*multiple, 'f', 0, 64)+"e"+strconv.Itoa(exponent), 64)
				if number > low && number <= high {
					return number + 0 // adding 0 turns -0 into 0
				}
			}
		}
	}
	return high
}
