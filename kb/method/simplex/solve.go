package simplex

import (
	"math"
	"slices"
)

// Solve optimizes from the current basis. It stops early once the optimum is known to exceed cutoff.
//
// Each round starts from the true costs and fresh values, so the last round confirms the result of
// the iterations, which may have perturbed the costs.
func (s *Solver) Solve(cutoff float64) Status {
	cutoff /= s.scaling.costUnit
	for round := 0; ; round++ {
		s.restoreCosts()
		if !s.positionNonbasics() {
			if status := s.seekDualFeasibility(round); status != Optimal {
				return status
			}
			round++
		}
		s.computeValues()
		switch {
		case s.computeScaledObjective() > cutoff && !s.isPerturbed:
			return CutOff
		case s.chooseLeavingRow() < 0:
			return Optimal
		}
		status := s.iterate(round, cutoff)
		if status == CutOff && s.isPerturbed { // the bound may not hold for the true costs
			status = s.iterate(round, math.Inf(1))
		}
		if status == Infeasible || status == Interrupted {
			return status
		}
	}
}

// restoreCosts removes any perturbation from the working costs.
func (s *Solver) restoreCosts() {
	if s.isPerturbed {
		copy(s.workingCosts, s.costs)
		s.isPerturbed = false
		s.computeReducedCosts()
	}
}

// getRayBounds returns the bounds that a variable with lower and upper has in a direction along which
// the program may be unbounded.
func getRayBounds(lower, upper float64) (rayLower, rayUpper float64) {
	if math.IsInf(lower, -1) {
		rayLower = -1
	}
	if math.IsInf(upper, 1) {
		rayUpper = 1
	}
	return rayLower, rayUpper
}

// seekDualFeasibility is the first phase. It minimizes the cost over the bounds of getRayBounds, which
// are finite, so that any basis is dual feasible for them. If the minimum is zero, its basis is dual
// feasible for the real bounds, and the result is Optimal.
func (s *Solver) seekDualFeasibility(round int) Status {
	const maxShiftedInfeasibility = 100 * dualTolerance
	lower, upper := slices.Clone(s.lower), slices.Clone(s.upper)
	for variable := range lower {
		s.lower[variable], s.upper[variable] = getRayBounds(lower[variable], upper[variable])
	}
	s.isSeekingDualFeasibility = true
	status := Optimal
	for ; status == Optimal; round++ {
		s.restoreCosts()
		s.positionNonbasics()
		s.computeValues()
		if s.chooseLeavingRow() < 0 {
			break
		}
		status = s.iterate(round, math.Inf(1))
	}
	s.isSeekingDualFeasibility = false
	s.lower, s.upper = lower, upper
	if status == Interrupted {
		return status
	}
	if s.computeScaledObjective() < -maxShiftedInfeasibility {
		return DualInfeasible
	}
	for variable := range s.positions {
		if s.positions[variable] != Basic && !s.positionNonbasic(variable) {
			s.shiftCost(variable, -s.reducedCosts[variable])
		}
	}
	return Optimal
}

// positionNonbasics puts each nonbasic variable at the bound that its reduced cost favors, and
// reports whether each has that bound.
func (s *Solver) positionNonbasics() (isDualFeasible bool) {
	isDualFeasible = true
	for variable, position := range s.positions {
		if position != Basic && !s.positionNonbasic(variable) {
			isDualFeasible = false
		}
	}
	return isDualFeasible
}

func (s *Solver) positionNonbasic(variable int) (isDualFeasible bool) {
	hasLower, hasUpper := s.lower[variable] >= -math.MaxFloat64, s.upper[variable] <= math.MaxFloat64
	favorsLower, favorsUpper := s.reducedCosts[variable] > dualTolerance, s.reducedCosts[variable] < -dualTolerance
	switch {
	case hasUpper && (!hasLower || favorsUpper || !favorsLower && s.positions[variable] == AtUpper):
		s.positions[variable], s.values[variable] = AtUpper, s.upper[variable]
	case hasLower:
		s.positions[variable], s.values[variable] = AtLower, s.lower[variable]
	default:
		s.positions[variable], s.values[variable] = AtZero, 0
	}
	return (hasLower || !favorsLower) && (hasUpper || !favorsUpper)
}

// computeValues computes the basic variables from the nonbasic ones.
func (s *Solver) computeValues() {
	vector := s.iteration.column
	clear(vector)
	for variable, value := range s.values {
		if value != 0 && s.positions[variable] != Basic {
			addScaled(vector, s.columns[variable], -value)
		}
	}
	s.factor.solve(vector, nil)
	for i, variable := range s.basis {
		s.values[variable] = vector[i]
	}
}

func (s *Solver) computeReducedCosts() {
	duals := s.iteration.column
	for i, variable := range s.basis {
		duals[i] = s.workingCosts[variable]
	}
	s.factor.solveTransposed(duals)
	for variable, column := range s.columns {
		s.reducedCosts[variable] = 0
		if s.positions[variable] != Basic {
			s.reducedCosts[variable] = s.workingCosts[variable] - computeDot(column, duals)
		}
	}
}

// shiftCost adds shift to the working cost of the nonbasic variable.
func (s *Solver) shiftCost(variable int, shift float64) {
	s.workingCosts[variable] += shift
	s.reducedCosts[variable] += shift
	s.isPerturbed = true
}

// perturbCosts breaks the ties between reduced costs, which cause stalling. Later rounds perturb less,
// so that they end nearer to the true optimum.
func (s *Solver) perturbCosts(round int) {
	size := max(5e-7/math.Pow(10, float64(round)), dualTolerance/10)
	for variable, position := range s.positions {
		shift := size * (1 + math.Abs(s.costs[variable])) * (1 + s.rng.Float64())
		switch position {
		case AtLower:
			s.shiftCost(variable, shift)
		case AtUpper:
			s.shiftCost(variable, -shift)
		case Basic, AtZero:
		}
	}
}

// refactorize factorizes the basis anew. If that is singular, logicals replace the dependent columns.
func (s *Solver) refactorize() {
	for _, variable := range s.basis {
		s.positions[variable] = AtLower
	}
	s.factor.factorize(s.columns, s.basis, s.columnCount)
	for _, variable := range s.basis {
		s.positions[variable] = Basic
	}
}

// recompute discards the rounding errors that updates have accumulated, and restores dual feasibility.
func (s *Solver) recompute() {
	s.refactorize()
	s.computeReducedCosts()
	for variable, position := range s.positions {
		if position != Basic && !s.positionNonbasic(variable) {
			s.shiftCost(variable, -s.reducedCosts[variable])
		}
	}
	s.computeValues()
}

func addScaled(vector []float64, entries []Entry, factor float64) {
	for _, entry := range entries {
		vector[entry.Index] += factor * entry.Value
	}
}

func computeDot(entries []Entry, vector []float64) (sum float64) {
	for _, entry := range entries {
		sum += entry.Value * vector[entry.Index]
	}
	return sum
}
