package simplex

import (
	"cmp"
	"math"
	"slices"
)

// A candidate is a nonbasic variable whose movement reduces the leaving variable's infeasibility.
type candidate struct {
	variable int
	pivot    float64 // the magnitude of its entry in the pivot row
	ratio    float64 // the dual step at which its reduced cost reaches zero
	capacity float64 // the infeasibility that moving it to its other bound removes
}

// getRelaxedRatio returns the dual step at which the reduced cost passes zero by the tolerance.
func (c candidate) getRelaxedRatio() float64 { return max(c.ratio, 0) + dualTolerance/2/c.pivot }

// chooseEntering is the bound-flipping ratio test, with Harris's tolerance. It passes over each group
// of tied candidates whose flips leave some infeasibility, and takes the largest pivot of the next.
// entering is -1 if all the candidates together cannot remove the infeasibility.
func (s *Solver) chooseEntering(infeasibility float64) (entering int, flips []candidate) {
	// minPivotRatio is the least size of a group's best pivot, relative to that of an earlier group.
	const minPivotRatio = 1e-3
	candidates, remaining := s.listCandidates(infeasibility), math.Abs(infeasibility)
	var chosen candidate
	for start, end := 0, 0; start < len(candidates); start = end {
		best, maxRatio := candidates[start], math.Inf(1)
		for ; end < len(candidates) && candidates[end].ratio <= maxRatio; end++ {
			maxRatio = min(maxRatio, candidates[end].getRelaxedRatio())
			remaining -= candidates[end].capacity
			if candidates[end].pivot > best.pivot {
				best = candidates[end]
			}
		}
		if best.pivot >= minPivotRatio*min(1, chosen.pivot) {
			chosen, flips = best, candidates[:start]
		}
		if remaining <= primalTolerance {
			return chosen.variable, flips
		}
	}
	return -1, nil
}

// listCandidates returns the candidates in order of ratio, omitting those beyond one that can remove
// all of infeasibility by itself.
func (s *Solver) listCandidates(infeasibility float64) []candidate {
	it, direction := &s.iteration, math.Copysign(1, infeasibility)
	candidates, maxRatio := it.candidates[:0], math.Inf(1)
	for _, variable := range it.pivotIndexes {
		entry, position := direction*it.pivotRow[variable], s.positions[variable]
		canRise := entry > minPivot && (position == AtLower || position == AtZero)
		canFall := entry < -minPivot && (position == AtUpper || position == AtZero)
		if !canRise && !canFall {
			continue
		}
		next := candidate{variable: variable, pivot: math.Abs(entry), ratio: s.reducedCosts[variable] / entry}
		next.capacity = next.pivot * (s.upper[variable] - s.lower[variable])
		if next.ratio > maxRatio || next.capacity == 0 {
			continue
		}
		if next.capacity >= math.Abs(infeasibility) {
			maxRatio = min(maxRatio, next.getRelaxedRatio())
		}
		candidates = append(candidates, next)
	}
	it.candidates = candidates
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.ratio > maxRatio })
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.ratio, b.ratio) })
	return candidates
}
