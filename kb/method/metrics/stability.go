package metrics

import (
	"math"
	"slices"
	"sort"
)

// A Stability compares the distribution of scores with that of a baseline.
type Stability struct {
	// PSI is the population stability index, the sum of the contributions of Bands.
	PSI   float64
	Bands []StabilityBand
}

// A StabilityBand is a range of scores, with its fraction of each population.
type StabilityBand struct {
	// Min and Max are the least and the greatest score that occur in the band, in either population.
	Min, Max                   float64
	BaselineShare, ActualShare float64
	Contribution               float64
}

// emptyBandCount replaces a count of zero, whose logarithm is infinite.
const emptyBandCount = 0.5

// NewStability compares the scores actual with baseline. Both must be sorted and not empty. The bands
// are the baseline's maxBandCount quantiles, and the outer ones are unbounded.
func NewStability(baseline, actual []float64, maxBandCount int) (stability Stability) {
	baselineCount, actualCount := float64(len(baseline)), float64(len(actual))
	for _, edge := range findBandEdges(baseline, maxBandCount) {
		var baselinePart, actualPart []float64
		baselinePart, baseline = splitAfter(baseline, edge)
		actualPart, actual = splitAfter(actual, edge)
		extremes := slices.Concat(getExtremes(baselinePart), getExtremes(actualPart))
		if len(extremes) == 0 {
			continue
		}
		expected := max(float64(len(baselinePart)), emptyBandCount) / baselineCount
		observed := max(float64(len(actualPart)), emptyBandCount) / actualCount
		band := StabilityBand{
			Min: slices.Min(extremes), Max: slices.Max(extremes),
			BaselineShare: float64(len(baselinePart)) / baselineCount, ActualShare: float64(len(actualPart)) / actualCount,
			Contribution: (observed - expected) * math.Log(observed/expected),
		}
		stability.Bands = append(stability.Bands, band)
		stability.PSI += band.Contribution
	}
	return stability
}

// findBandEdges returns the inclusive upper bound of each band of the sorted scores. If they have at
// most maxBandCount distinct values, each value is a band, and so is each gap around them. A score
// that only the other population has then counts as a shift.
func findBandEdges(scores []float64, maxBandCount int) (edges []float64) {
	var cumulativeCounts []int
	for index, score := range scores {
		if index == len(scores)-1 || score != scores[index+1] {
			cumulativeCounts = append(cumulativeCounts, index+1)
		}
	}
	isDiscrete := len(cumulativeCounts) <= maxBandCount
	for _, index := range findQuantileIndexes(cumulativeCounts, maxBandCount) {
		edge := scores[cumulativeCounts[index]-1]
		if isDiscrete {
			edges = append(edges, math.Nextafter(edge, math.Inf(-1)))
		}
		edges = append(edges, edge)
	}
	if !isDiscrete {
		edges = edges[:len(edges)-1]
	}
	return append(edges, math.Inf(1))
}

// splitAfter divides the sorted scores into those that are at most edge, and the rest.
func splitAfter(scores []float64, edge float64) (lower, upper []float64) {
	index := sort.Search(len(scores), func(index int) bool { return scores[index] > edge })
	return scores[:index], scores[index:]
}

// getExtremes returns the first and the last of scores, or nil if it is empty.
func getExtremes(scores []float64) []float64 {
	if len(scores) == 0 {
		return nil
	}
	return []float64{scores[0], scores[len(scores)-1]}
}
