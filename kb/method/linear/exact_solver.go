package linear

import (
	"math"
	"math/big"
	"slices"

	"idss/kb/method/simplex"
)

// An exactSolver solves the continuous relaxation of a program, and proves its result. Like a
// simplex.Solver, it minimizes, and has a variable for each column and then for each row.
type exactSolver struct {
	solver      *simplex.Solver
	columnCount int
	bounds      []Bounds
	costs       []*big.Rat
	// rows and columns hold the matrix, with the logical variables.
	rows, columns []integerForm

	lastStatus Status // the result of the last solve
	// values is the solution, if solve returned Optimal.
	values exactVector
	// infeasibleRows holds rows that cannot all be met, if solve returned Infeasible.
	infeasibleRows []int
}

// newFloatSolver returns a solver for the relaxation of program, which minimizes its cost or, if it
// is maximized, the negation.
func newFloatSolver(program *Program, onIteration func() bool) *simplex.Solver {
	var problem simplex.Problem
	addBounds := func(bounds Bounds) {
		lower, upper := bounds.toFloats()
		problem.Lower, problem.Upper = append(problem.Lower, lower), append(problem.Upper, upper)
	}
	for _, column := range program.Columns {
		problem.Costs = append(problem.Costs, program.getSense()*toFloat(column.Cost))
		addBounds(column.Bounds)
	}
	for _, row := range program.Rows {
		entries := make([]simplex.Entry, len(row.Terms))
		for i, term := range row.Terms {
			entries[i] = simplex.Entry{Index: term.Index, Value: toFloat(term.Coefficient)}
		}
		problem.Rows = append(problem.Rows, entries)
		addBounds(row.Bounds)
	}
	solver := simplex.New(problem)
	solver.OnIteration = onIteration
	return solver
}

// newExactSolver returns a solver for program, none of whose bounds may be empty.
func newExactSolver(program *Program, onIteration func() bool) *exactSolver {
	s := &exactSolver{solver: newFloatSolver(program, onIteration), columnCount: len(program.Columns)}
	for _, column := range program.Columns {
		cost := column.Cost
		if program.Maximize {
			cost = new(big.Rat).Neg(cost)
		}
		s.bounds, s.costs = append(s.bounds, column.Bounds), append(s.costs, cost)
	}
	columnTerms := make([][]Term, s.columnCount+len(program.Rows))
	for i, row := range program.Rows {
		s.bounds, s.costs = append(s.bounds, row.Bounds), append(s.costs, zero)
		terms := append(slices.Clip(row.Terms), Term{s.columnCount + i, minusOne})
		s.rows = append(s.rows, newIntegerForm(terms))
		for _, term := range terms {
			columnTerms[term.Index] = append(columnTerms[term.Index], Term{i, term.Coefficient})
		}
	}
	for _, terms := range columnTerms {
		s.columns = append(s.columns, newIntegerForm(terms))
	}
	return s
}

func (s *exactSolver) setBounds(variable int, bounds Bounds) {
	s.bounds[variable] = bounds
	lower, upper := bounds.toFloats()
	s.solver.SetBounds(variable, lower, upper)
}

// solve returns Optimal or Infeasible if it proves that, Unbounded if floating point finds a ray, and
// otherwise Unknown. Where rounding hides an error, it magnifies the error and solves again, as in
// Gleixner's iterative refinement.
func (s *exactSolver) solve() (status Status) {
	defer func() { s.lastStatus = status }()
	const maxRefinementCount = 10
	for refinementCount := range maxRefinementCount {
		switch s.solver.Solve(math.Inf(1)) {
		case simplex.Interrupted:
			return Unknown
		case simplex.DualInfeasible:
			return Unbounded
		case simplex.Infeasible:
			if s.proveInfeasibility() {
				return Infeasible
			}
		case simplex.Optimal, simplex.CutOff:
		}
		residual, ok := s.computeResidualProgram()
		switch {
		case !ok:
			return Unknown
		case residual.isSolved:
			return Optimal
		case refinementCount == 0:
			defer s.restoreFloatProgram()
		}
		residual.applyTo(s.solver)
	}
	return Unknown
}

// restoreFloatProgram undoes any refinement.
func (s *exactSolver) restoreFloatProgram() {
	for variable, bounds := range s.bounds {
		s.setBounds(variable, bounds)
		s.solver.SetCost(variable, toFloat(s.costs[variable]))
	}
}

// computeValues sets s.values to the solution of the current basis, and reports whether it could.
func (s *exactSolver) computeValues() bool {
	nonbasicValues := make([]*big.Rat, len(s.bounds))
	for variable, bounds := range s.bounds {
		switch s.solver.GetPosition(variable) {
		case simplex.AtLower:
			nonbasicValues[variable] = bounds.Lower
		case simplex.AtUpper:
			nonbasicValues[variable] = bounds.Upper
		case simplex.Basic, simplex.AtZero:
			nonbasicValues[variable] = zero
		}
	}
	s.values = newExactVector(nonbasicValues)
	basis := s.solver.GetBasis()
	system := exactSystem{make([]integerForm, len(basis)), make([]big.Int, len(basis)), s.solver.SolveBasis}
	basisIndexes := make([]int, len(s.bounds))
	for i, variable := range basis {
		basisIndexes[variable] = i
	}
	var product big.Int
	for i, row := range s.rows {
		system.constants[i].Neg(row.computeDot(&system.constants[i], &product, s.values.numerators))
		equation := &system.equations[i]
		equation.scale = row.scale
		for j, variable := range row.indexes {
			if s.solver.GetPosition(variable) == simplex.Basic {
				equation.indexes = append(equation.indexes, basisIndexes[variable])
				equation.coefficients = append(equation.coefficients, row.coefficients[j])
			}
		}
	}
	basicValues, ok := system.solve()
	if !ok {
		return false
	}
	for variable := range s.values.numerators {
		s.values.numerators[variable].Mul(&s.values.numerators[variable], basicValues.denominator)
	}
	for i, variable := range basis {
		s.values.numerators[variable] = basicValues.numerators[i]
	}
	s.values.denominator.Mul(s.values.denominator, basicValues.denominator)
	s.values.isApproximate = basicValues.isApproximate
	return true
}

// computeMultipliers returns the multipliers of the rows whose sum has basicCoefficients for the
// basic variables.
func (s *exactSolver) computeMultipliers(basicCoefficients []*big.Rat) (multipliers exactVector, ok bool) {
	coefficients := newExactVector(basicCoefficients)
	system := exactSystem{constants: coefficients.numerators, solveApproximately: s.solver.SolveBasisTransposed}
	for i, variable := range s.solver.GetBasis() {
		system.equations = append(system.equations, s.columns[variable])
		system.constants[i].Mul(&system.constants[i], s.columns[variable].scale)
	}
	multipliers, ok = system.solve()
	if ok {
		multipliers.denominator.Mul(multipliers.denominator, coefficients.denominator)
	}
	return multipliers, ok
}

// proveInfeasibility reports whether the solver's infeasible row of the tableau, which must be zero,
// has one sign throughout the bounds. That is Farkas's certificate.
func (s *exactSolver) proveInfeasibility() bool {
	unitVector := slices.Repeat([]*big.Rat{zero}, len(s.rows))
	unitVector[s.solver.GetInfeasibleRow()] = one
	multipliers, ok := s.computeMultipliers(unitVector)
	if !ok || multipliers.isApproximate {
		return false
	}
	s.infeasibleRows = nil
	for i := range s.rows {
		if multipliers.numerators[i].Sign() != 0 {
			s.infeasibleRows = append(s.infeasibleRows, i)
		}
	}
	multipliers.denominator = big.NewInt(1) // only signs matter
	activity := Bounds{new(big.Rat), new(big.Rat)}
	for variable, column := range s.columns {
		activity.addMultiple(s.bounds[variable], column.evaluate(multipliers).toRat())
	}
	return activity.Lower != nil && activity.Lower.Sign() > 0 || activity.Upper != nil && activity.Upper.Sign() < 0
}

// addMultiple adds the interval factor × other to b, whose numbers it overwrites.
func (b *Bounds) addMultiple(other Bounds, factor *big.Rat) {
	add := func(sum, bound *big.Rat) *big.Rat {
		if sum == nil || bound == nil {
			return nil
		}
		return sum.Add(sum, new(big.Rat).Mul(factor, bound))
	}
	switch factor.Sign() {
	case 1:
		*b = Bounds{add(b.Lower, other.Lower), add(b.Upper, other.Upper)}
	case -1:
		*b = Bounds{add(b.Lower, other.Upper), add(b.Upper, other.Lower)}
	}
}

// getColumnValues returns the columns' part of s.values.
func (s *exactSolver) getColumnValues() []*big.Rat {
	values := make([]*big.Rat, s.columnCount)
	for column := range values {
		values[column] = s.values.get(column).toRat()
		if s.values.isApproximate && s.solver.GetPosition(column) == simplex.Basic {
			values[column] = s.bounds[column].clamp(s.values.get(column).dropNoise().toFloat())
		}
	}
	return values
}
