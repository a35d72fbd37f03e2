// Package scorecard learns a points scorecard for an outcome that is positive or not.
//
// Each number is first cut into fine bins, and each category is a bin. Penalized logistic regression
// fits an effect to every bin, one attribute at a time. The penalty pulls a number's effects towards a
// trend, and its strength is estimated from the data by empirical Bayes. Bins are therefore judged
// by what they add to the other attributes, and not by their own rate of positives.
//
// The effects of a number are then made monotone, unless the data clearly contradicts that. Neighboring
// bins with similar effects are merged, the regression is repeated on the merged bins, and the effects
// are scaled to whole points.
package scorecard

import (
	"math"
	"slices"
)

// The scale: at ReferenceScore there are ReferenceOdds negative cases for each positive one, and the odds
// double with every PointsToDouble points.
const (
	ReferenceScore = 600
	ReferenceOdds  = 50
	PointsToDouble = 20
)

const pointsPerLogit = PointsToDouble / math.Ln2

// evenOddsScore is the score at which both outcomes are equally likely.
var evenOddsScore = ReferenceScore - pointsPerLogit*math.Log(ReferenceOdds)

// GetCutoff returns the least score at which the negative outcome is the more likely.
func GetCutoff() int { return int(math.Ceil(evenOddsScore)) }

// A Card is an immutable scorecard. A case's score is TopScore plus the points of its bin in each
// attribute. It is stored with gob, so its exported fields must not be renamed.
type Card struct {
	TopScore int
	// Attributes omits the inputs that have no effect. The strongest comes first.
	Attributes []Attribute
}

// An Attribute gives points for the value of one input. The best bin has 0 points, and the rest fewer.
type Attribute struct {
	Input int
	// Limits is set for a number: Bins[i] holds the values from Limits[i-1] up to but excluding Limits[i].
	Limits []float64
	// BinIndexes is set for a category, and gives the index in Bins of each level.
	BinIndexes []int
	Bins       []Bin
	Missing    Bin
	// NeutralPoints is the average over the training rows, and is given to a value that none of them had.
	NeutralPoints int
}

// A Bin has points, and counts its training rows.
type Bin struct{ Points, RowCount, PositiveCount int }

// getPoints returns the points for x, which is a number, a level index, or NaN if it is missing.
func (a *Attribute) getPoints(x float64) int {
	switch {
	case math.IsNaN(x):
		return a.Missing.Points
	case a.BinIndexes == nil:
		return a.Bins[findBin(a.Limits, x)].Points
	case x < 0 || x >= float64(len(a.BinIndexes)):
		return a.NeutralPoints
	}
	return a.Bins[a.BinIndexes[int(x)]].Points
}

// ListLevels returns the levels of a category that the bin at binIndex holds.
func (a *Attribute) ListLevels(binIndex int) (levels []int) {
	for level, index := range a.BinIndexes {
		if index == binIndex {
			levels = append(levels, level)
		}
	}
	return levels
}

// findBin returns the number of limits that are at most x. It is a binary search without branches on
// the data, which would be mispredicted.
func findBin(limits []float64, x float64) int {
	if len(limits) == 0 {
		return 0
	}
	first := 0
	for length := len(limits); length > 1; length -= length / 2 {
		first += length / 2 * toInt(limits[first+length/2-1] <= x)
	}
	return first + toInt(limits[first] <= x)
}

func toInt(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// ComputeScore returns the score of row, which has a value for every input.
func (c *Card) ComputeScore(row []float64) int {
	score := c.TopScore
	for i := range c.Attributes {
		score += c.Attributes[i].getPoints(row[c.Attributes[i].Input])
	}
	return score
}

// ComputeProbability returns the probability that the outcome of row is positive.
func (c *Card) ComputeProbability(row []float64) float64 {
	return toProbability((evenOddsScore - float64(c.ComputeScore(row))) / pointsPerLogit)
}

func toProbability(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// IsValid reports whether a decoded card is well formed, given each input's number of levels.
func (c *Card) IsValid(levelCounts []int) bool {
	return !slices.ContainsFunc(c.Attributes, func(a Attribute) bool {
		if a.Input < 0 || a.Input >= len(levelCounts) || len(a.BinIndexes) != levelCounts[a.Input] {
			return true
		}
		if a.BinIndexes == nil {
			return len(a.Bins) != len(a.Limits)+1
		}
		return slices.Min(a.BinIndexes) < 0 || slices.Max(a.BinIndexes) >= len(a.Bins)
	})
}
