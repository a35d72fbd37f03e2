package linear

import (
	"math"
	"math/big"
	"slices"

	"idss/kb/method/simplex"
)

// A Status says what is known about a program. The names are those of the JSON output.
type Status string

const (
	Optimal Status = "optimal"
	// Feasible means that a solution was found, but not proved to be optimal.
	Feasible   Status = "feasible"
	Infeasible Status = "infeasible"
	Unbounded  Status = "unbounded"
	// Unknown means that the search ended with neither a solution nor a proof.
	Unknown Status = "unknown"
)

// A Solution is what a search has established.
type Solution struct {
	Status Status
	// Values holds each column of the best feasible point, and Objective its objective. Both are nil if
	// none is known.
	Values    []*big.Rat
	Objective *big.Rat
	// IsApproximate is true if the exact point has fractions of thousands of digits. It was then verified
	// to about 40 digits, and Values holds the nearest floating-point numbers.
	IsApproximate bool
	// Bound is an objective that no feasible point beats. It is infinite if none is known.
	Bound float64
	// Prices has an item for each row, if the status is Optimal and no column is an integer.
	Prices []Price
	// Conflict is set if the status is Infeasible.
	Conflict Conflict
	// Ray holds each column of a direction in which the objective improves for ever, if the status is
	// Unbounded.
	Ray []*big.Rat
}

// A search solves one program.
type search struct {
	program *Program
	// onIteration is called before each iteration of the simplex method. Once it has returned false, it
	// must continue to.
	onIteration func() bool
	// solution is kept up to date, except for Bound, which getBound estimates until the search ends.
	solution Solution
	getBound func() float64
	// nodeCount is the number of relaxations that branch-and-bound has solved.
	nodeCount int
}

func newSearch(program *Program, onIteration func() bool) *search {
	s := &search{program: program, onIteration: onIteration}
	s.solution = Solution{Status: Unknown, Bound: program.toObjective(math.Inf(-1))}
	s.getBound = func() float64 { return s.solution.Bound }
	return s
}

// solveAndExplain solves the program, and finds a conflict if it is infeasible. hint may be nil.
func (s *search) solveAndExplain(hint *Hint) {
	s.solve(hint)
	if s.solution.Status == Infeasible {
		s.solution.Conflict = minimizeConflict(s.program, s.solution.Conflict.Rows, s.onIteration)
	}
	s.solution.Bound = s.getBound()
	if s.solution.Status == Optimal {
		s.solution.Bound = toFloat(s.solution.Objective)
	}
	s.getBound = func() float64 { return s.solution.Bound }
}

// solve fills s.solution, with a Conflict whose Rows may not be minimal.
func (s *search) solve(hint *Hint) {
	program := tightenIntegerBounds(s.program)
	hasEmptyColumn := slices.ContainsFunc(program.Columns, func(column Column) bool { return column.IsEmpty() })
	emptyRow := slices.IndexFunc(program.Rows, func(row Row) bool { return row.IsEmpty() })
	switch {
	case hasEmptyColumn:
		s.solution.Status = Infeasible
	case emptyRow >= 0:
		s.solution.Status, s.solution.Conflict.Rows = Infeasible, []int{emptyRow}
	case program.CountIntegers() == 0:
		s.solveContinuous(program, hint)
	case hint != nil:
		s.verifyIntegers(program, hint)
	default:
		s.solveIntegers(program)
	}
	if s.solution.Status == Unbounded {
		s.proveUnboundedness(program)
	}
}

// tightenIntegerBounds returns a copy of program in which each bound of an integer column, or of a row
// of such columns, is a value that it can take.
func tightenIntegerBounds(program *Program) *Program {
	tight := &Program{program.Maximize, program.Offset, slices.Clone(program.Columns), slices.Clone(program.Rows)}
	for i, column := range tight.Columns {
		if column.IsInteger {
			tight.Columns[i].Bounds = column.RoundInward(one)
		}
	}
	for i, row := range tight.Rows {
		if step := program.FindStep(row.Terms); step != nil && len(row.Terms) > 0 {
			tight.Rows[i].Bounds = row.RoundInward(step)
		}
	}
	return tight
}

func (s *search) solveContinuous(program *Program, hint *Hint) {
	exact := newExactSolver(program, s.onIteration)
	if hint != nil {
		exact.solver.SetPositions(hint.Positions)
	}
	s.getBound = func() float64 { return program.toObjective(exact.solver.ComputeObjective()) }
	s.solution.Status = exact.solve()
	switch s.solution.Status {
	case Optimal:
		s.storePoint(exact)
		s.getBound = func() float64 { return toFloat(s.solution.Objective) }
		s.solution.Prices = computePrices(program, exact)
	case Infeasible, Unbounded:
		s.solution.Conflict.Rows = exact.infeasibleRows
		s.getBound = func() float64 { return s.solution.Bound }
	case Feasible, Unknown: // the estimate may come from perturbed or magnified costs, so it proves nothing
		s.getBound = func() float64 { return s.solution.Bound }
	}
}

// storePoint makes the values of exact the solution, unless that is already as good.
func (s *search) storePoint(exact *exactSolver) {
	objective := newIntegerForm(s.program.listCostTerms()).evaluate(exact.values).toRat()
	objective = new(big.Rat).Add(objective, s.program.Offset)
	if s.solution.Objective == nil || float64(objective.Cmp(s.solution.Objective))*s.program.getSense() < 0 {
		s.solution.Values, s.solution.Objective = exact.getColumnValues(), objective
		s.solution.IsApproximate = exact.values.isApproximate
	}
}

// proveUnboundedness looks for a feasible point and a ray, and corrects the status if it lacks either.
func (s *search) proveUnboundedness(program *Program) {
	s.solution.Status = Unknown
	feasibility := newSearch(program.removeCosts(), s.onIteration)
	feasibility.solve(nil)
	if feasibility.solution.Status != Optimal {
		s.solution.Status, s.solution.Conflict = feasibility.solution.Status, feasibility.solution.Conflict
		return
	}
	ray := newSearch(buildRayProgram(program), s.onIteration)
	ray.solve(nil)
	if ray.solution.Status == Optimal && ray.solution.Objective.Sign() != 0 {
		s.solution.Status, s.solution.Ray = Unbounded, scaleRay(program, ray.solution.Values)
	}
}

// scaleRay returns a multiple of ray that moves each integer column of program by a whole number.
func scaleRay(program *Program, ray []*big.Rat) []*big.Rat {
	factor := big.NewRat(1, 1)
	for i, column := range program.Columns {
		if column.IsInteger {
			denominator := new(big.Rat).Mul(ray[i], factor).Denom()
			factor.Mul(factor, new(big.Rat).SetInt(denominator))
		}
	}
	scaled := make([]*big.Rat, len(ray))
	for i, component := range ray {
		scaled[i] = new(big.Rat).Mul(component, factor)
	}
	return scaled
}

// buildRayProgram returns the program of the best direction, within a unit box, that leaves no finite
// bound of program behind.
func buildRayProgram(program *Program) *Program {
	ray := &Program{Maximize: program.Maximize, Offset: zero}
	toRayBounds := func(bounds, unlimited Bounds) Bounds {
		if bounds.Lower != nil {
			unlimited.Lower = zero
		}
		if bounds.Upper != nil {
			unlimited.Upper = zero
		}
		return unlimited
	}
	for _, column := range program.Columns {
		ray.Columns = append(ray.Columns, Column{Bounds: toRayBounds(column.Bounds, Bounds{minusOne, one}), Cost: column.Cost})
	}
	for _, row := range program.Rows {
		ray.Rows = append(ray.Rows, Row{Bounds: toRayBounds(row.Bounds, Bounds{}), Terms: row.Terms})
	}
	return ray
}

// A Hint is another solver's answer, which a run verifies instead of searching.
type Hint struct {
	// Positions is a basis, by column and then by row, of a program that has no integer columns.
	Positions []simplex.Position
	// Values holds each column of a program that has integer columns, or is nil if none was found.
	Values []float64
	// IsOptimal, IsInfeasible and Bound are that solver's claims about such a program.
	IsOptimal, IsInfeasible bool
	Bound                   float64
}

// verifyIntegers completes the integer values of hint to an exact solution. It accepts the claim of
// optimality only if that solution's objective meets the claimed bound.
func (s *search) verifyIntegers(program *Program, hint *Hint) {
	const maxRelativeGap = 1e-8
	if hint.IsInfeasible {
		s.solution.Status, s.solution.Conflict.Rows = Infeasible, listRows(program)
		return
	}
	s.solution.Bound = hint.Bound
	if hint.Values == nil || !s.tryIntegerValues(program, newExactSolver(program, s.onIteration), func(column int) float64 { return hint.Values[column] }) {
		return
	}
	if hint.IsOptimal && math.Abs(toFloat(s.solution.Objective)-hint.Bound) <= maxRelativeGap*max(1, math.Abs(hint.Bound)) {
		s.solution.Status = Optimal
	}
}

// tryIntegerValues fixes each integer column of exact at the integer nearest to getValue, and stores
// the best solution of the other columns. It reports whether there is one.
func (s *search) tryIntegerValues(program *Program, exact *exactSolver, getValue func(column int) float64) bool {
	for i, column := range program.Columns {
		if !column.IsInteger {
			continue
		}
		value := column.clamp(math.Round(getValue(i)))
		exact.setBounds(i, Bounds{value, value})
	}
	if exact.solve() != Optimal {
		return false
	}
	s.storePoint(exact)
	s.solution.Status = Feasible
	return true
}

func listRows(program *Program) []int {
	rows := make([]int, len(program.Rows))
	for i := range rows {
		rows[i] = i
	}
	return rows
}
