package finance

import (
	"math"
	"slices"
)

// epsilon is the distance from 1 to the next float64.
const epsilon = 0x1p-52

// A term is coefficient / growth^time, where growth is 1 + rate.
type term struct{ coefficient, time float64 }

// A polynomial is a sum of nonzero terms in ascending order of time, which can be fractional. Its
// roots are the positive growth factors at which it is zero.
type polynomial []term

// A residualFunc returns a function's value at growth, times any positive factor, and the magnitude
// below which that can't be distinguished from zero. It accepts 0 and +Inf, for the limits.
type residualFunc func(growth float64) (residual, tolerance float64)

func (p polynomial) appendTerm(coefficient, time float64) polynomial {
	if coefficient == 0 {
		return p
	}
	return append(p, term{coefficient, time})
}

// evaluate is the residualFunc of p. It runs Horner's rule in the direction that can't overflow.
func (p polynomial) evaluate(growth float64) (residual, tolerance float64) {
	base, index, step := growth, 0, 1
	if growth > 1 {
		base, index, step = 1/growth, len(p)-1, -1
	}
	var magnitude float64
	for count := range len(p) {
		factor := base
		if count > 0 && math.Abs(p[index].time-p[index-step].time) != 1 {
			factor = math.Pow(base, math.Abs(p[index].time-p[index-step].time))
		}
		residual = residual*factor + p[index].coefficient
		magnitude = magnitude*factor + math.Abs(p[index].coefficient)
		index += step
	}
	return residual, magnitude * (2 * epsilon * float64(len(p)))
}

// countSignChanges returns the number of sign changes in the coefficients, which bounds the number
// of roots by Descartes' rule, and the index of the term after the last of them.
func (p polynomial) countSignChanges() (changeCount, lastIndex int) {
	for i := 1; i < len(p); i++ {
		if (p[i].coefficient < 0) != (p[i-1].coefficient < 0) {
			changeCount++
			lastIndex = i
		}
	}
	return changeCount, lastIndex
}

// hasSimpleBalance reports whether the running total of terms changes sign at most once, and is
// never near zero. By Norstrøm's criterion, there is then at most one root above 1. For terms in
// reverse order, the same holds below 1.
func (p polynomial) hasSimpleBalance(isReversed bool) bool {
	var total, magnitude float64
	changeCount := 0
	for i := range p {
		coefficient := p[i].coefficient
		if isReversed {
			coefficient = p[len(p)-1-i].coefficient
		}
		if i > 0 && (total < 0) != (total+coefficient < 0) {
			changeCount++
		}
		total += coefficient
		magnitude += math.Abs(coefficient)
		if changeCount > 1 || math.Abs(total) < 1e-9*magnitude {
			return false
		}
	}
	return true
}

// differentiate returns a positive multiple of the derivative of growth^pivot × p, scaled to use
// the whole range of float64. It reports false if a coefficient underflows even so.
func (p polynomial) differentiate(pivot float64) (polynomial, bool) {
	var largest float64
	for _, t := range p {
		largest = max(largest, math.Abs(t.coefficient))
	}
	_, exponent := math.Frexp(largest)
	derivative := slices.Clone(p)
	for i, t := range p {
		derivative[i].coefficient = math.Ldexp(t.coefficient, 900-exponent) * (pivot - t.time)
		if math.Abs(derivative[i].coefficient) < 1e-290 {
			return nil, false
		}
	}
	return derivative, true
}

// maxDerivativeTerms limits the terms of all the derivatives of one polynomial.
const maxDerivativeTerms = 4_000_000

// findSeparators returns ascending growth factors that divide (0, +Inf) into intervals with at most
// one root each. It reports false if p has too many sign changes.
//
// By Rolle's theorem, the roots of a derivative are such separators, and they include every
// multiple root. A pivot inside a sign change removes that change, so the recursion ends.
func (p polynomial) findSeparators() ([]float64, bool) {
	changeCount, index := p.countSignChanges()
	switch {
	case changeCount <= 1:
		return nil, true
	case p.hasSimpleBalance(false) && p.hasSimpleBalance(true):
		return []float64{1}, true
	case changeCount*len(p) > maxDerivativeTerms:
		return nil, false
	}
	derivative, ok := p.differentiate((p[index-1].time + p[index].time) / 2)
	if !ok {
		return nil, false
	}
	separators, ok := derivative.findSeparators()
	if !ok {
		return nil, false
	}
	return derivative.appendRoots(nil, separators), true
}

// appendRoots appends the roots of p to roots, given the result of findSeparators.
func (p polynomial) appendRoots(roots, separators []float64) []float64 {
	return appendSeparatedRoots(roots, separators, p.evaluate)
}

// A sample is a point of a residualFunc.
type sample struct{ growth, residual float64 }

// appendSeparatedRoots appends the roots of evaluate to roots in ascending order, each once. There
// must be at most one between consecutive separators.
func appendSeparatedRoots(roots, separators []float64, evaluate residualFunc) []float64 {
	var low sample
	low.residual, _ = evaluate(0)
	for i := 0; i <= len(separators); i++ {
		growth := math.Inf(1)
		if i < len(separators) {
			growth = separators[i]
		}
		residual, tolerance := evaluate(growth)
		high := sample{growth, residual}
		switch {
		case math.Abs(residual) <= tolerance:
			high.residual = 0
			if low.residual != 0 {
				roots = append(roots, growth)
			}
		case low.residual != 0 && (low.residual < 0) != (residual < 0):
			roots = append(roots, findBracketedRoot(low, high, evaluate))
		}
		low = high
	}
	return roots
}

// findBracketedRoot returns the root between low and high, whose residuals have opposite signs. It
// is the Illinois variant of false position, which bisects where that converges slowly.
func findBracketedRoot(low, high sample, evaluate residualFunc) float64 {
	var lastMoved *sample
	previousWidth := math.Inf(1)
	for iteration := 1; ; iteration++ {
		width := high.growth - low.growth
		growth := low.growth + width/(1-high.residual/low.residual)
		growth = max(low.growth*(1+epsilon), min(growth, high.growth*(1-epsilon)))
		if high.growth > 4*low.growth || iteration%4 == 0 && width > previousWidth/2 {
			growth = bisectInterval(low.growth, high.growth)
		}
		if iteration%4 == 0 {
			previousWidth = width
		}
		if !(low.growth < growth && growth < high.growth) {
			return low.growth + width/2
		}
		residual, _ := evaluate(growth)
		if residual == 0 {
			return growth
		}
		moved, retained := &low, &high
		if (residual < 0) == (high.residual < 0) {
			moved, retained = retained, moved
		}
		if moved == lastMoved && retained.residual/2 != 0 {
			retained.residual /= 2
		}
		*moved = sample{growth, residual}
		lastMoved = moved
	}
}

// bisectInterval returns a point inside an interval of growth factors, which can be unbounded. It
// tries the usual rates first.
func bisectInterval(low, high float64) float64 {
	switch {
	case low < 1 && high > 1:
		return 1
	case math.IsInf(high, 1):
		return 1.25 * low * low
	case low == 0:
		return 0.8 * high * high
	case high > 4*low:
		return math.Sqrt(low) * math.Sqrt(high)
	}
	return (low + high) / 2
}
