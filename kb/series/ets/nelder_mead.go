package ets

import (
	"cmp"
	"slices"
)

// The settings of minimize. gonum's optimizer passes each evaluation through channels, which would
// cost more than evaluating a model of a typical series.
const (
	initialStep   = 0.3
	lossTolerance = 1e-5
	maxIterations = 400
)

type vertex struct {
	point []float64
	loss  float64
}

// minimize returns a local minimum of computeLoss near start, by the Nelder-Mead method.
func minimize(computeLoss func([]float64) float64, start []float64) []float64 {
	simplex := []vertex{{start, computeLoss(start)}}
	for i := range start {
		point := slices.Clone(start)
		point[i] += initialStep
		simplex = append(simplex, vertex{point, computeLoss(point)})
	}
	for iteration := 0; ; iteration++ {
		slices.SortStableFunc(simplex, func(a, b vertex) int { return cmp.Compare(a.loss, b.loss) })
		hasConverged := simplex[len(start)].loss <= simplex[0].loss+lossTolerance
		if hasConverged || iteration == maxIterations {
			return simplex[0].point
		}
		updateSimplex(simplex, computeLoss)
	}
}

// updateSimplex replaces the worst vertex of simplex, which is sorted by loss, or else shrinks it.
func updateSimplex(simplex []vertex, computeLoss func([]float64) float64) {
	interpolate := func(from, to []float64, fraction float64) vertex {
		point := make([]float64, len(from))
		for i := range point {
			point[i] = from[i] + fraction*(to[i]-from[i])
		}
		return vertex{point, computeLoss(point)}
	}
	last := len(simplex) - 1
	centroid, worst := make([]float64, last), simplex[last]
	for _, v := range simplex[:last] {
		for i, coordinate := range v.point {
			centroid[i] += coordinate / float64(last)
		}
	}
	reflected := interpolate(centroid, worst.point, -1)
	if reflected.loss < simplex[last-1].loss {
		simplex[last] = reflected
		if reflected.loss < simplex[0].loss {
			expanded := interpolate(centroid, worst.point, -2)
			if expanded.loss < reflected.loss {
				simplex[last] = expanded
			}
		}
		return
	}
	if reflected.loss < worst.loss {
		worst = reflected
	}
	contracted := interpolate(centroid, worst.point, 0.5)
	if contracted.loss < worst.loss {
		simplex[last] = contracted
		return
	}
	for i := 1; i <= last; i++ {
		simplex[i] = interpolate(simplex[0].point, simplex[i].point, 0.5)
	}
}
