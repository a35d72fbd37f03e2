package series

import (
	"math"
	"slices"
)

// FitSlope returns the slope of the least-squares line of ys on xs, which must have the same
// nonzero length. It is NaN if all xs are equal.
func FitSlope(ys, xs []float64) float64 {
	productSum, squareSum := sumDeviations(ys, xs)
	return productSum / squareSum
}

// sumDeviations returns the sum of the products of the deviations of xs and ys from their means,
// and the sum of the squared deviations of xs.
func sumDeviations(ys, xs []float64) (productSum, squareSum float64) {
	meanX, meanY := Mean(xs), Mean(ys)
	for i, x := range xs {
		productSum += (x - meanX) * (ys[i] - meanY)
		squareSum += (x - meanX) * (x - meanX)
	}
	return productSum, squareSum
}

// FitDecayTime returns the time constant t of the least-squares curve a + b*exp(-x/t). It searches
// from a tenth of the mean spacing of xs to 100 times their range. ys and xs must have the same
// nonzero length. The result is NaN if all xs are equal.
func FitDecayTime(ys, xs []float64) float64 {
	origin := slices.Min(xs)
	span := slices.Max(xs) - origin
	if span == 0 {
		return math.NaN()
	}
	basis := make([]float64, len(xs))
	computeExplainedSquares := func(logTime float64) float64 {
		rate := math.Exp(-logTime)
		for i, x := range xs {
			basis[i] = math.Exp((origin - x) * rate)
		}
		productSum, squareSum := sumDeviations(ys, basis)
		return productSum * productSum / squareSum
	}
	return math.Exp(findMaximum(computeExplainedSquares, math.Log(span/float64(10*len(xs))), math.Log(100*span)))
}

// findMaximum returns the argument from low to high at which objective is greatest. A grid finds
// the highest peak, and golden-section search refines it.
func findMaximum(objective func(float64) float64, low, high float64) float64 {
	const gridIntervalCount, refinementCount = 8, 26
	spacing := (high - low) / gridIntervalCount
	best, bestScore := low, math.Inf(-1)
	for i := range gridIntervalCount + 1 {
		x := low + float64(i)*spacing
		if score := objective(x); score > bestScore {
			best, bestScore = x, score
		}
	}
	low, high = max(low, best-spacing), min(high, best+spacing)
	for range refinementCount {
		farEnd, nearEnd := &high, &low
		if best-low > high-best {
			farEnd, nearEnd = &low, &high
		}
		x := best + (*farEnd-best)/(math.Phi*math.Phi)
		if score := objective(x); score > bestScore {
			*nearEnd = best
			best, bestScore = x, score
		} else {
			*farEnd = x
		}
	}
	return best
}
