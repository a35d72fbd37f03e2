package metrics

import (
	"math"
	"slices"
)

// A Band is a range of scores, with the counts of its cases.
type Band struct {
	// Min and Max are the least and the greatest score that occur in the band.
	Min, Max                 float64
	CaseCount, PositiveCount int
	// MeanPrediction is the mean of the probabilities predicted for its cases.
	MeanPrediction float64
}

// GetPositiveRate returns the fraction of the cases of b that are positive.
func (b Band) GetPositiveRate() float64 { return float64(b.PositiveCount) / float64(b.CaseCount) }

// Calibrate divides the cases of r into at most maxBandCount bands of about equal size, from the
// lowest score to the highest. Equal scores share a band. predict converts a score to a probability.
func (r ROC) Calibrate(maxBandCount int, predict func(score float64) float64) (bands []Band) {
	cumulativeCounts := make([]int, len(r))
	caseCount := 0
	for index := range r {
		caseCount += r.getAscendingBand(index).CaseCount
		cumulativeCounts[index] = caseCount
	}
	start := 0
	for _, last := range findQuantileIndexes(cumulativeCounts, maxBandCount) {
		band := Band{Min: r.getAscendingBand(start).Min}
		predictionSum := 0.0
		for index := start; index <= last; index++ {
			tie := r.getAscendingBand(index)
			band.Max = tie.Max
			band.CaseCount += tie.CaseCount
			band.PositiveCount += tie.PositiveCount
			predictionSum += float64(tie.CaseCount) * predict(tie.Max)
		}
		band.MeanPrediction = predictionSum / float64(band.CaseCount)
		bands = append(bands, band)
		start = last + 1
	}
	return bands
}

// getAscendingBand returns the band of the one distinct score at index, counted from the lowest.
func (r ROC) getAscendingBand(index int) Band {
	pointIndex := len(r) - 1 - index
	point := r[pointIndex]
	var previous ROCPoint
	if pointIndex > 0 {
		previous = r[pointIndex-1]
	}
	positiveCount := point.PositiveCount - previous.PositiveCount
	caseCount := positiveCount + point.NegativeCount - previous.NegativeCount
	return Band{Min: point.Score, Max: point.Score, CaseCount: caseCount, PositiveCount: positiveCount}
}

// findQuantileIndexes returns the index of the last distinct score of each band. cumulativeCounts
// holds the number of cases up to each distinct score. If there are at most maxBandCount of those,
// each is a band. Otherwise each quantile moves to the nearest end of a tie.
func findQuantileIndexes(cumulativeCounts []int, maxBandCount int) (indexes []int) {
	if len(cumulativeCounts) <= maxBandCount {
		for index := range cumulativeCounts {
			indexes = append(indexes, index)
		}
		return indexes
	}
	caseCount := cumulativeCounts[len(cumulativeCounts)-1]
	for band := 1; band <= maxBandCount; band++ {
		target := int(math.Round(float64(caseCount) * float64(band) / float64(maxBandCount)))
		index, _ := slices.BinarySearch(cumulativeCounts, target)
		if index > 0 && target-cumulativeCounts[index-1] < cumulativeCounts[index]-target {
			index--
		}
		indexes = append(indexes, index)
	}
	return slices.Compact(indexes)
}

// A Cutoff describes the policy of accepting each case whose score is at most Score.
type Cutoff struct {
	Score float64
	// AcceptedCount counts the accepted cases, and PositiveCount the positive ones among them.
	AcceptedCount, PositiveCount int
	// AcceptanceRate is a fraction of all cases, and PositiveRate of the accepted ones.
	AcceptanceRate, PositiveRate float64
	// Recall is the fraction of the positive cases that are rejected.
	Recall float64
}

// ListCutoffs returns the cut-off at the top of each of bands, which are in ascending order.
func ListCutoffs(bands []Band) (cutoffs []Cutoff) {
	var total Cutoff
	for _, band := range bands {
		total.Score = band.Max
		total.AcceptedCount += band.CaseCount
		total.PositiveCount += band.PositiveCount
		cutoffs = append(cutoffs, total)
	}
	for index := range cutoffs {
		cutoff := &cutoffs[index]
		cutoff.AcceptanceRate = float64(cutoff.AcceptedCount) / float64(total.AcceptedCount)
		cutoff.PositiveRate = float64(cutoff.PositiveCount) / float64(cutoff.AcceptedCount)
		cutoff.Recall = float64(total.PositiveCount-cutoff.PositiveCount) / float64(total.PositiveCount)
	}
	return cutoffs
}
