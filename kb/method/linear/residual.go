package linear

import (
	"math"
	"math/big"

	"idss/kb/method/simplex"
)

// A residualProgram is a program with its origin moved to an exact basic solution: its bounds are
// relative to that solution, and its costs are the reduced costs. It has the same optimal bases.
type residualProgram struct {
	lower, upper, costs []float64
	// primalError and dualError are the greatest violations of a bound and of a reduced cost's sign.
	primalError, dualError float64
	// isSolved is true if the basic solution is exactly feasible and optimal.
	isSolved bool
	// isApproximate is true if the solution or its duals are, so that their noise must be ignored.
	isApproximate bool
}

// computeResidualProgram sets s.values, and returns the residual program at them.
func (s *exactSolver) computeResidualProgram() (residual residualProgram, ok bool) {
	var basicCosts []*big.Rat
	for _, variable := range s.solver.GetBasis() {
		basicCosts = append(basicCosts, s.costs[variable])
	}
	duals, ok := s.computeMultipliers(basicCosts)
	if !ok || !s.computeValues() {
		return residual, false
	}
	residual.isSolved, residual.isApproximate = true, duals.isApproximate || s.values.isApproximate
	for variable, bounds := range s.bounds {
		negatedCost := s.columns[variable].evaluate(duals).subtract(s.costs[variable])
		residual.addVariable(s.values.get(variable), bounds, negatedCost)
	}
	return residual, true
}

// addVariable adds a variable that has value, bounds and the negation of its reduced cost.
func (r *residualProgram) addVariable(value fraction, bounds Bounds, negatedCost fraction) {
	negatedCost = r.dropNoise(negatedCost)
	lower, upper, cost := math.Inf(-1), math.Inf(1), -negatedCost.toFloat()
	// The signs are those of value minus each bound.
	lowerSign, upperSign := 1, -1
	if bounds.Lower != nil {
		excess := r.dropNoise(value.subtract(bounds.Lower))
		lower, lowerSign = -excess.toFloat(), excess.numerator.Sign()
	}
	if bounds.Upper != nil {
		excess := r.dropNoise(value.subtract(bounds.Upper))
		upper, upperSign = -excess.toFloat(), excess.numerator.Sign()
	}
	if lowerSign < 0 || upperSign > 0 {
		r.primalError = max(r.primalError, lower, -upper)
		r.isSolved = false
	}
	if sign := negatedCost.numerator.Sign(); sign < 0 && lowerSign > 0 || sign > 0 && upperSign < 0 {
		r.dualError = max(r.dualError, math.Abs(cost))
		r.isSolved = false
	}
	r.lower, r.upper, r.costs = append(r.lower, lower), append(r.upper, upper), append(r.costs, cost)
}

func (r *residualProgram) dropNoise(f fraction) fraction {
	if r.isApproximate {
		return f.dropNoise()
	}
	return f
}

// applyTo gives solver the bounds and costs of r, magnified so that it can see their errors.
func (r *residualProgram) applyTo(solver *simplex.Solver) {
	boundUnit, costUnit := solver.GetUnits()
	magnify := func(x, greatestError, unit float64) float64 {
		const maxMagnitude = 1e9 // larger numbers would only add rounding errors
		if greatestError == 0 || math.IsInf(x, 0) {
			return x
		}
		return unit * max(-maxMagnitude, min(maxMagnitude, x/greatestError))
	}
	for variable, cost := range r.costs {
		solver.SetBounds(variable, magnify(r.lower[variable], r.primalError, boundUnit), magnify(r.upper[variable], r.primalError, boundUnit))
		solver.SetCost(variable, magnify(cost, r.dualError, costUnit))
	}
}
