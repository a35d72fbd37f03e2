// Package metrics measures how well scores rank and predict the outcomes of two classes.
package metrics

import (
	"math"
	"slices"
)

// An ROC is a receiver operating characteristic, with a point for each distinct score from the highest
// to the lowest. A higher score predicts the positive class.
type ROC []ROCPoint

// An ROCPoint counts the cases of each class whose score is at least Score.
type ROCPoint struct {
	Score                        float64
	PositiveCount, NegativeCount int
}

// NewROC returns the ROC of scores, none of which may be NaN.
func NewROC(scores []float64, isPositive []bool) (roc ROC) {
	var positives, negatives []float64
	for i, score := range scores {
		if isPositive[i] {
			positives = append(positives, score)
		} else {
			negatives = append(negatives, score)
		}
	}
	slices.Sort(positives)
	slices.Sort(negatives)
	var point ROCPoint
	for point.PositiveCount+point.NegativeCount < len(scores) {
		positivesLeft, negativesLeft := positives[:len(positives)-point.PositiveCount], negatives[:len(negatives)-point.NegativeCount]
		point.Score = max(getLast(positivesLeft), getLast(negativesLeft))
		point.PositiveCount += countTrailing(positivesLeft, point.Score)
		point.NegativeCount += countTrailing(negativesLeft, point.Score)
		roc = append(roc, point)
	}
	return roc
}

func getLast(scores []float64) float64 {
	if len(scores) == 0 {
		return math.Inf(-1)
	}
	return scores[len(scores)-1]
}

// countTrailing returns the number of elements at the end of scores that equal score.
func countTrailing(scores []float64, score float64) (count int) {
	for count < len(scores) && scores[len(scores)-1-count] == score {
		count++
	}
	return count
}

// GetRates returns the fractions of the negative and of the positive cases that the point at index counts.
func (r ROC) GetRates(index int) (falsePositiveRate, truePositiveRate float64) {
	total := r[len(r)-1]
	return float64(r[index].NegativeCount) / float64(total.NegativeCount), float64(r[index].PositiveCount) / float64(total.PositiveCount)
}

// AUC returns the probability that a positive case scores above a negative one, counting a tie as
// half. It is NaN unless both classes occur.
func (r ROC) AUC() float64 {
	var previous ROCPoint
	doubleArea := 0
	for _, point := range r {
		doubleArea += (point.NegativeCount - previous.NegativeCount) * (point.PositiveCount + previous.PositiveCount)
		previous = point
	}
	return float64(doubleArea) / (2 * float64(previous.PositiveCount) * float64(previous.NegativeCount))
}

// KS returns the Kolmogorov-Smirnov statistic: the greatest distance between the distributions of the
// scores of the two classes. It is NaN if only one class occurs.
func (r ROC) KS() (distance float64) {
	for index := range r {
		falsePositiveRate, truePositiveRate := r.GetRates(index)
		distance = max(distance, math.Abs(truePositiveRate-falsePositiveRate))
	}
	return distance
}
