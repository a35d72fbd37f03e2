package session

import (
	"math"
	"slices"

	"idss/kb/method"
)

// Curves is a History reduced to few enough points to plot.
type Curves struct {
	// Points starts with the first step and ends with the last. Each other point has the mean
	// metrics of about WindowSize steps, and the step number of the middle one.
	Points     []method.Progress
	WindowSize int
}

// Smooth reduces h to at most maxCount points. maxCount must exceed 2.
func (h *History) Smooth(maxCount int) Curves {
	if len(h.steps) <= maxCount {
		return Curves{Points: slices.Clone(h.steps), WindowSize: 1}
	}
	inner := h.steps[1 : len(h.steps)-1]
	windowLength := (len(inner) + maxCount - 3) / (maxCount - 2)
	curves := Curves{Points: []method.Progress{h.steps[0]}, WindowSize: windowLength * (h.skipCount + 1)}
	for window := range slices.Chunk(inner, windowLength) {
		curves.Points = append(curves.Points, averageMetrics(window))
	}
	curves.Points = append(curves.Points, h.steps[len(h.steps)-1])
	return curves
}

// averageMetrics returns the middle step of window, with each metric replaced by its mean over the
// steps in which it is not NaN.
func averageMetrics(window []method.Progress) method.Progress {
	average := window[len(window)/2]
	average.Metrics = slices.Clone(average.Metrics)
	for i := range average.Metrics {
		var sum, count float64
		for _, progress := range window {
			if metric := progress.Metrics[i].Value; !math.IsNaN(metric) {
				sum += metric
				count++
			}
		}
		average.Metrics[i].Value = sum / count
	}
	return average
}
