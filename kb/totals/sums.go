package totals

import (
	"math"
	"slices"
)

// Sums holds the running sums of a table's numeric columns.
type Sums struct {
	// Running holds the sum of each column over all records so far. The caller adds to it.
	Running []float64
	// boundaries holds a copy of Running at each of the latest totals, oldest first.
	boundaries [][]float64
}

// maxBoundaries is how many subtotals a total below the grand total can span.
const maxBoundaries = 256

// The relative tolerances of Sums.Matches.
const (
	// Exact allows only for floating-point error.
	Exact = 1e-9
	// Approximate also allows for rounded figures, or a small correction.
	Approximate = 0.02
)

// NewSums returns zero sums for columnCount columns.
func NewSums(columnCount int) Sums { return Sums{Running: make([]float64, columnCount)} }

// Matches reports whether one of numbers, which has an entry for each column, is the nonzero sum
// of the records since the start or since an earlier total.
func (s *Sums) Matches(numbers []float64, tolerance float64) bool {
	for column, number := range numbers {
		running := s.Running[column]
		matchesSince := func(start float64) bool {
			const cancellationError = 1e-13
			return number != 0 && math.Abs(number-(running-start)) <= tolerance*math.Abs(number)+cancellationError*math.Abs(running)
		}
		if matchesSince(0) || slices.ContainsFunc(s.boundaries, func(boundary []float64) bool { return matchesSince(boundary[column]) }) {
			return true
		}
	}
	return false
}

// StartGroup records that a total ends the records so far.
func (s *Sums) StartGroup() {
	if len(s.boundaries) == maxBoundaries {
		s.boundaries = s.boundaries[1:]
	}
	s.boundaries = append(s.boundaries, slices.Clone(s.Running))
}
