// Package classic implements five textbook neural networks. Hopfield and BAM recall a stored
// pattern, a Boltzmann machine completes a partial one, and ART and competitive learning cluster
// patterns.
//
// A pattern is a vector of unit values in [0, 1], with NaN for an unknown unit. Each network is
// immutable data that is safe for concurrent reads. It is produced by a Run, which requires at
// least one pattern, all of the same length.
package classic

import (
	"math"
	"slices"
)

func newMatrix(rows, columns int) [][]float64 {
	m := make([][]float64, rows)
	for i := range m {
		m[i] = make([]float64, columns)
	}
	return m
}

func cloneMatrix(m [][]float64) [][]float64 {
	m = slices.Clone(m)
	for i := range m {
		m[i] = slices.Clone(m[i])
	}
	return m
}

// hasWidth reports whether m is non-empty and every row has length width.
func hasWidth(m [][]float64, width int) bool {
	return len(m) > 0 && !slices.ContainsFunc(m, func(row []float64) bool { return len(row) != width })
}

func dotProduct(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// addScaled computes a += k × b.
func addScaled(a []float64, k float64, b []float64) {
	for i, x := range b {
		a[i] += k * x
	}
}

// fillUnknown returns a copy of pattern with its unknown units set to value.
func fillUnknown(pattern []float64, value float64) []float64 {
	pattern = slices.Clone(pattern)
	for i, x := range pattern {
		if math.IsNaN(x) {
			pattern[i] = value
		}
	}
	return pattern
}

// squaredDistance returns the squared Euclidean distance over the units known in both a and b.
func squaredDistance(a, b []float64) (sum float64) {
	for i, x := range a {
		if d := x - b[i]; !math.IsNaN(d) {
			sum += d * d
		}
	}
	return sum
}

// listSquaredDistances returns the squared distance of each of rows from pattern.
func listSquaredDistances(rows [][]float64, pattern []float64) []float64 {
	distances := make([]float64, len(rows))
	for i, row := range rows {
		distances[i] = squaredDistance(row, pattern)
	}
	return distances
}

// findNearest returns the index of the first row nearest to pattern, and its squared distance.
func findNearest(rows [][]float64, pattern []float64) (index int, minDistance float64) {
	minDistance = math.Inf(1)
	for i, row := range rows {
		if d := squaredDistance(row, pattern); d < minDistance {
			index, minDistance = i, d
		}
	}
	return index, minDistance
}
