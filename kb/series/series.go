// Package series analyzes sequences of floating-point numbers: order statistics, windows, change
// points, least-squares fits and spectra. Each function states the lengths that it requires, and
// its caller validates them.
package series

import (
	"math"
	"slices"
)

// Mean returns the arithmetic mean of values, which must not be empty.
func Mean(values []float64) float64 {
	offsetSum := 0.0
	for _, v := range values {
		offsetSum += v - values[0] // the mean of equal values is then exact
	}
	return values[0] + offsetSum/float64(len(values))
}

// RootMeanSquare returns the quadratic mean of values, which must not be empty.
func RootMeanSquare(values []float64) float64 {
	squareSum := 0.0
	for _, v := range values {
		squareSum += v * v
	}
	return math.Sqrt(squareSum / float64(len(values)))
}

// MovingMean returns the mean of each window of width consecutive values. width must be from 1 to
// len(values).
func MovingMean(values []float64, width int) []float64 {
	means := make([]float64, 0, len(values)-width+1)
	windowSum := 0.0
	for i, v := range values {
		windowSum += v
		if i >= width-1 {
			means = append(means, windowSum/float64(width))
			windowSum -= values[i-width+1]
		}
	}
	return means
}

// FindChangePoint returns the length of the first of the two segments whose means fit values with
// the least squared error. Each segment has at least minLength values, so 2*minLength must be from
// 2 to len(values). The shortest first segment wins a tie.
func FindChangePoint(values []float64, minLength int) int {
	mean := Mean(values)
	bestLength, bestScore := minLength, 0.0
	cumulativeSum := 0.0
	for i, v := range values[:len(values)-minLength] {
		cumulativeSum += v - mean
		length := i + 1
		score := cumulativeSum * cumulativeSum / float64(length*(len(values)-length))
		if length >= minLength && score > bestScore {
			bestLength, bestScore = length, score
		}
	}
	return bestLength
}

// Interpolate returns the value at x of the polyline through knownXs and knownYs, which is constant
// beyond its ends. knownXs must be ascending and not empty.
func Interpolate(x float64, knownXs, knownYs []float64) float64 {
	index, isKnown := slices.BinarySearch(knownXs, x)
	switch {
	case isKnown || index == 0:
		return knownYs[index]
	case index == len(knownXs):
		return knownYs[index-1]
	}
	fraction := (x - knownXs[index-1]) / (knownXs[index] - knownXs[index-1])
	return knownYs[index-1] + fraction*(knownYs[index]-knownYs[index-1])
}
