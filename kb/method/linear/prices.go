package linear

import (
	"math"

	"idss/kb/method/simplex"
)

// maxRepricedRows limits the priced rows of a program for which the prices are directional.
const maxRepricedRows = 300

// A Price is the shadow price of a row: the change in the objective for each unit by which the row's
// bound rises.
type Price struct {
	// IsBinding is true if the row's activity equals a bound.
	IsBinding bool
	Rate      float64
	// Range is a change of the bound over which Rate holds, which may be infinite. It is positive for an
	// upper bound and negative for a lower one, and 0 if it is not known.
	Range float64
}

// computePrices returns the price of each row at the optimum of exact, whose solver it modifies.
//
// At a degenerate optimum the duals are not unique, and that of the basis may overstate what relaxing
// a row gains. So each price is found by optimizing over the directions that are open from the optimum.
func computePrices(program *Program, exact *exactSolver) []Price {
	solver, origin := exact.solver, newTangentCone(exact)
	solver.OnIteration = nil
	solver.Solve(math.Inf(1)) // refinement may have left other reduced costs
	prices := make([]Price, len(program.Rows))
	var pricedRows []int
	for row := range prices {
		logical := exact.columnCount + row
		prices[row].IsBinding = origin.lower[logical] == 0 || origin.upper[logical] == 0
		if rate := solver.GetReducedCost(logical); prices[row].IsBinding && rate != 0 {
			prices[row].Rate = program.getSense() * rate
			pricedRows = append(pricedRows, row)
		}
	}
	if len(pricedRows) > maxRepricedRows {
		return prices
	}
	for variable := range origin.lower {
		origin.shiftBounds(solver, variable, 0)
	}
	for _, row := range pricedRows {
		if price, ok := origin.computePrice(solver, exact.columnCount+row); ok {
			prices[row].Rate, prices[row].Range = program.getSense()*price.Rate, price.Range
		}
	}
	return prices
}

// A tangentCone holds each variable's bounds, relative to its value at the optimum.
type tangentCone struct{ lower, upper []float64 }

func newTangentCone(exact *exactSolver) tangentCone {
	residual := residualProgram{isApproximate: exact.values.isApproximate}
	for variable, bounds := range exact.bounds {
		residual.addVariable(exact.values.get(variable), bounds, fraction{zero.Num(), zero.Denom()})
	}
	return tangentCone{residual.lower, residual.upper}
}

// shiftBounds gives variable only the bounds that it touches at the optimum, moved to shift.
func (c tangentCone) shiftBounds(solver *simplex.Solver, variable int, shift float64) {
	lower, upper := math.Inf(-1), math.Inf(1)
	if c.lower[variable] == 0 {
		lower = shift
	}
	if c.upper[variable] == 0 {
		upper = shift
	}
	solver.SetBounds(variable, lower, upper)
}

// computePrice relaxes the bound that logical touches, and returns the price of the minimized cost. An
// equality is raised if that is feasible, and otherwise lowered. ok is false if neither is.
func (c tangentCone) computePrice(solver *simplex.Solver, logical int) (price Price, ok bool) {
	defer c.shiftBounds(solver, logical, 0)
	unit := solver.GetScaleFactor(logical)
	for _, shift := range []float64{unit, -unit} {
		if shift > 0 && c.upper[logical] != 0 {
			continue
		}
		c.shiftBounds(solver, logical, shift)
		if solver.Solve(math.Inf(1)) == simplex.Optimal {
			return Price{Rate: solver.GetReducedCost(logical), Range: shift * c.findMaxStep(solver)}, true
		}
	}
	return price, false
}

// findMaxStep returns the greatest multiple of the solver's solution that reaches no new bound.
func (c tangentCone) findMaxStep(solver *simplex.Solver) float64 {
	const minMovement = 1e-9
	maxStep := math.Inf(1)
	for variable := range c.lower {
		switch movement := solver.GetValue(variable); {
		case math.Abs(movement) < minMovement*solver.GetScaleFactor(variable):
		case movement > 0 && c.upper[variable] != 0:
			maxStep = min(maxStep, c.upper[variable]/movement)
		case movement < 0 && c.lower[variable] != 0:
			maxStep = min(maxStep, c.lower[variable]/movement)
		}
	}
	return maxStep
}
