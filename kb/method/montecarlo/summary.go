package montecarlo

import (
	"math"
	"slices"
)

// A Summary describes a sample of numbers.
type Summary struct {
	Count, NegativeCount int
	// Stdev is the sample standard deviation, and 0 for a single value.
	Mean, Stdev  float64
	Min, Max     float64
	P5, P50, P95 float64
	// IsInteger is true if every value is a whole number.
	IsInteger bool
	Histogram Histogram
}

// A Histogram counts values in bins of equal width. Its range may exclude the extreme tails, which
// would otherwise leave most bins empty.
type Histogram struct {
	Min, Max float64 // the outer edges of the first and last bins
	Counts   []int
	// BelowCount and AboveCount are the numbers of values outside the range.
	BelowCount, AboveCount int
}

// GetStandardError returns the standard error of s.Mean.
func (s Summary) GetStandardError() float64 { return s.Stdev / math.Sqrt(float64(s.Count)) }

// GetProportionError returns the standard error of the proportion count/total.
func GetProportionError(count, total int) float64 {
	p := float64(count) / float64(total)
	return math.Sqrt(p * (1 - p) / float64(total))
}

// Summarize describes the elements of sample that are not NaN, with a histogram of at most binCount
// bins. Percentiles are interpolated as Excel's inclusive ones are. It does not modify sample, and
// takes linear time unless most values are nearly equal.
func Summarize(sample []float64, binCount int) Summary {
	s := Summary{Min: math.Inf(1), Max: math.Inf(-1), IsInteger: true}
	for _, x := range sample {
		if math.IsNaN(x) {
			continue
		}
		s.Count++
		s.NegativeCount += int(math.Float64bits(x) >> 63)
		if x < s.Min {
			s.Min = x
		}
		if x > s.Max {
			s.Max = x
		}
		s.IsInteger = s.IsInteger && x == math.Trunc(x)
	}
	if s.Count == 0 {
		return Summary{}
	}
	s.computeMoments(sample)
	const tailFraction = 0.002
	quantiles := s.findQuantiles(sample, []float64{0.05, 0.5, 0.95, tailFraction, 1 - tailFraction})
	s.P5, s.P50, s.P95 = quantiles[0], quantiles[1], quantiles[2]
	s.Histogram = s.newHistogram(quantiles[3], quantiles[4], binCount)
	s.Histogram.addValues(sample)
	return s
}

// computeMoments sets Mean and Stdev. It sums values that are scaled to the range from 0 to 1, so
// that neither a large offset nor a large magnitude loses precision.
func (s *Summary) computeMoments(sample []float64) {
	halfRange := s.Max/2 - s.Min/2
	if halfRange < minNormalFloat {
		s.Mean = s.Min
		return
	}
	scale, halfMin := 1/halfRange, s.Min/2
	sum, sumOfSquares := 0.0, 0.0
	for _, x := range sample {
		if !math.IsNaN(x) {
			sum += (x/2 - halfMin) * scale
		}
	}
	mean := sum / float64(s.Count)
	for _, x := range sample {
		if !math.IsNaN(x) {
			deviation := (x/2-halfMin)*scale - mean
			sumOfSquares += deviation * deviation
		}
	}
	s.Mean = 2 * (halfMin + mean*halfRange)
	s.Stdev = 2 * math.Sqrt(sumOfSquares/float64(s.Count-1)) * halfRange
}

const minNormalFloat = 0x1p-1022

// findQuantiles returns the quantile of sample at each of fractions. It counts the values in buckets,
// and sorts only those buckets that hold a required rank.
func (s *Summary) findQuantiles(sample []float64, fractions []float64) []float64 {
	quantiles := slices.Repeat([]float64{s.Min}, len(fractions))
	if s.Stdev == 0 {
		return quantiles
	}
	var ranks []int
	for _, fraction := range fractions {
		rank := int(fraction * float64(s.Count-1))
		ranks = append(ranks, rank, min(rank+1, s.Count-1))
	}
	values := s.selectRanks(sample, ranks)
	for i, fraction := range fractions {
		lower, upper := values[2*i], values[2*i+1]
		weight := fraction*float64(s.Count-1) - float64(ranks[2*i])
		quantiles[i] = lower + 2*weight*(upper/2-lower/2)
	}
	return quantiles
}

// selectRanks returns the value at each of ranks, counted from 0, in the sorted sample.
func (s *Summary) selectRanks(sample []float64, ranks []int) []float64 {
	const bucketCount = 4096
	halfMin := s.Min / 2
	inverseHalfRange := 1 / (s.Max/2 - halfMin)
	findBucket := func(x float64) int { return int((x/2 - halfMin) * inverseHalfRange * (bucketCount - 1)) }
	firstRanks := make([]int, bucketCount+1)
	for _, x := range sample {
		if !math.IsNaN(x) {
			firstRanks[findBucket(x)+1]++
		}
	}
	for i := range bucketCount {
		firstRanks[i+1] += firstRanks[i]
	}
	buckets := make([][]float64, bucketCount) // nil unless required
	bucketIndexes := make([]int, len(ranks))
	for i, rank := range ranks {
		next, _ := slices.BinarySearch(firstRanks, rank+1)
		bucketIndexes[i] = next - 1
		if buckets[next-1] == nil {
			buckets[next-1] = make([]float64, 0, firstRanks[next]-firstRanks[next-1])
		}
	}
	for _, x := range sample {
		if !math.IsNaN(x) && buckets[findBucket(x)] != nil {
			buckets[findBucket(x)] = append(buckets[findBucket(x)], x)
		}
	}
	values := make([]float64, len(ranks))
	for i, index := range bucketIndexes {
		slices.Sort(buckets[index])
		values[i] = buckets[index][ranks[i]-firstRanks[index]]
	}
	return values
}

// newHistogram returns empty bins that cover at least the values from low to high. If s.IsInteger,
// each bin covers the same number of integers.
func (s *Summary) newHistogram(low, high float64, binCount int) Histogram {
	const maxTailRatio, maxExactInteger = 0.25, 1 << 50
	width := high - low
	if width == 0 || low-s.Min <= maxTailRatio*width {
		low = s.Min
	}
	if width == 0 || s.Max-high <= maxTailRatio*width {
		high = s.Max
	}
	if s.IsInteger && max(-low, high) < maxExactInteger {
		low = math.Floor(low)
		valueCount := math.Ceil(high) - low + 1
		binWidth := math.Ceil(valueCount / float64(binCount))
		binCount = int(math.Ceil(valueCount / binWidth))
		low -= 0.5
		high = low + binWidth*float64(binCount)
	}
	return Histogram{Min: low, Max: high, Counts: make([]int, binCount)}
}

func (h *Histogram) addValues(sample []float64) {
	halfMin, last := h.Min/2, len(h.Counts)-1
	inverseHalfRange := 1 / max(h.Max/2-halfMin, minNormalFloat)
	for _, x := range sample {
		switch {
		case x < h.Min:
			h.BelowCount++
		case x > h.Max:
			h.AboveCount++
		case !math.IsNaN(x):
			h.Counts[min(last, int((x/2-halfMin)*inverseHalfRange*float64(len(h.Counts))))]++
		}
	}
}
