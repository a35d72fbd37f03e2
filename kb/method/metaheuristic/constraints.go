package metaheuristic

import (
	"math"
	"slices"
)

const (
	shrinkFraction    = 0.6  // fraction of the generations over which the tolerance shrinks to 0
	minToleranceWidth = 1e-7 // the last nonzero width, within the tolerance of any equality
)

// An epsilonTolerance is the amount by which a member may violate equality constraints and still
// be ranked by objective. Without it, the population would converge on the first point that
// satisfies a nonlinear equality, because nearly every move from there is infeasible. It shrinks
// each generation (Takahama and Sakai's ε-constrained method).
type epsilonTolerance struct{ width, shrinkFactor float64 }

// newEpsilonTolerance returns a tolerance that admits a fifth of the members of population that
// violate an equality, and shrinks within generations. Its width is 0 if none does.
func newEpsilonTolerance(population []*Solution, generations int64) epsilonTolerance {
	var gaps []float64
	for _, s := range population {
		if s.equalityGap > 0 {
			gaps = append(gaps, s.equalityGap)
		}
	}
	if len(gaps) == 0 {
		return epsilonTolerance{}
	}
	slices.Sort(gaps)
	width := gaps[len(gaps)/5]
	return epsilonTolerance{width, math.Pow(minToleranceWidth/width, 1/(shrinkFraction*float64(generations)))}
}

// shrink reduces the width if at least a quarter of members are within it, so that it does not
// exclude them all. It reports whether the width changed.
func (t *epsilonTolerance) shrink(members []*Solution) bool {
	if t.width == 0 {
		return false
	}
	within := 0
	for _, m := range members {
		if m.equalityGap <= t.width {
			within++
		}
	}
	if 4*within < len(members) {
		return false
	}
	t.width *= t.shrinkFactor
	if t.width <= minToleranceWidth || t.shrinkFactor >= 1 {
		t.width = 0
	}
	return true
}

const (
	penaltyRange          = 4 // the weight runs from balanced/penaltyRange to balanced×penaltyRange
	penaltyDurationFactor = 3 // the penalty's duration, as a multiple of Config.Restart
)

// A dynamicPenalty ranks infeasible members by cost plus a weighted violation. The weight rises
// each generation, until constraints become hard again. The population then approaches the
// constraint boundary from outside, and finds barely feasible solutions that no feasible path
// leads to, such as a knapsack with one more item.
type dynamicPenalty struct {
	weight, growthFactor float64 // cost per unit of violation, and its multiplier per generation
	remainingGenerations int
}

// newDynamicPenalty returns a penalty that lasts for generations and passes through the balanced
// weight, at which the violations and costs of population have equal ranges. It returns an
// inactive penalty if either range is 0.
func newDynamicPenalty(population []*Solution, generations int) dynamicPenalty {
	var costs, violations []float64
	for _, s := range population {
		if isFinite(s.Violation) {
			costs = append(costs, s.cost)
			violations = append(violations, s.Violation)
		}
	}
	if len(costs) == 0 {
		return dynamicPenalty{}
	}
	balancedWeight := (slices.Max(costs) - slices.Min(costs)) / (slices.Max(violations) - slices.Min(violations))
	if balancedWeight == 0 || !isFinite(balancedWeight) {
		return dynamicPenalty{}
	}
	return dynamicPenalty{balancedWeight / penaltyRange, math.Pow(penaltyRange*penaltyRange, 1/float64(generations)), generations}
}

// increase advances the penalty by one generation, and reports whether it was active.
func (p *dynamicPenalty) increase() bool {
	if p.remainingGenerations == 0 {
		return false
	}
	p.weight *= p.growthFactor
	p.remainingGenerations--
	return true
}
