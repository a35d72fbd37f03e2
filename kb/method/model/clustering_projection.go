package model

import (
	"cmp"
	"math"
	"slices"
)

// A Position holds the coordinates of a pattern in a Projection, in the units of the data.
type Position [2]float64

// A Box is the extent of a cluster. For competitive learning it is a single position.
type Box struct{ Low, High Position }

// ComputeCentre returns the midpoint of b.
func (b Box) ComputeCentre() Position {
	return Position{(b.Low[0] + b.High[0]) / 2, (b.Low[1] + b.High[1]) / 2}
}

// A Projection selects the units that a scatter plot shows. It is immutable.
type Projection struct {
	// Axes holds two axes, or one if the network has one unit. The second coordinate is then 0.
	Axes      []Axis
	UnitCount int
}

// An Axis is one dimension of a Projection. Its unit's values 0 and 1 are Low and Low + Range in the
// data.
type Axis struct {
	Unit
	Low, Range float64

	unitIndex int
}

// newProjection selects the two units with the greatest variance in patterns, which contribute most
// to the distances between them. A number that takes more than two values precedes any other unit,
// whose rows would coincide in the plot.
func newProjection(encoding rowEncoding, patterns [][]float64) Projection {
	var axes []Axis
	var scores []float64
	for index, unit := range encoding.listUnits() {
		axis := Axis{Unit: unit, Range: 1, unitIndex: index}
		if column := encoding[unit.Column]; len(column.Values) == 0 {
			axis.Low, axis.Range = column.Shift, column.Scale
		}
		axes = append(axes, axis)
		scores = append(scores, scoreUnit(patterns, index))
	}
	slices.SortStableFunc(axes, func(a, b Axis) int { return cmp.Compare(scores[b.unitIndex], scores[a.unitIndex]) })
	selected := slices.Clone(axes[:min(len(axes), 2)])
	slices.SortFunc(selected, func(a, b Axis) int { return cmp.Compare(a.unitIndex, b.unitIndex) })
	return Projection{Axes: selected, UnitCount: len(axes)}
}

// scoreUnit returns the variance of the unit at index, in which a missing value counts as the mean. It
// adds 1 if the unit takes a value other than 0 and 1.
func scoreUnit(patterns [][]float64, index int) float64 {
	var sum, squareSum, knownCount, bonus float64
	for _, pattern := range patterns {
		x := pattern[index]
		if math.IsNaN(x) {
			continue
		}
		sum += x
		squareSum += x * x
		knownCount++
		if x > 0 && x < 1 {
			bonus = 1
		}
	}
	return bonus + (squareSum-sum*sum/max(knownCount, 1))/float64(len(patterns))
}

func (p Projection) projectPattern(pattern []float64) (position Position) {
	for i, axis := range p.Axes {
		position[i] = axis.Low + axis.Range*pattern[axis.unitIndex]
	}
	return position
}
