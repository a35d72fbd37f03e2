// Package simplex solves linear programs in floating point, by the bounded-variable dual simplex
// method on a sparse LU factorization.
//
// A program minimizes a linear cost over columns that have bounds, subject to bounds on each row's
// activity. Each row has a logical variable that equals its activity, so that the constraints are
// Ax - s = 0 and all bounds are those of variables. Variables are indexed with the columns first and
// then the logicals. After any change of bounds or costs, a [Solver] continues from its last basis.
//
// Results hold only within tolerances. Package linear verifies them in exact arithmetic.
package simplex

import (
	"math"
	"math/rand/v2"
)

// An Entry is a nonzero of a sparse vector.
type Entry struct {
	Index int
	Value float64
}

// A Problem is the initial state of a Solver.
type Problem struct {
	// Rows holds the coefficients of each row, indexed by column.
	Rows [][]Entry
	// Costs has an item for each column.
	Costs []float64
	// Lower and Upper hold the bounds of each variable, which may be infinite.
	Lower, Upper []float64
}

// A Status is the outcome of Solve.
type Status uint8

const (
	Optimal Status = iota
	// Infeasible means that the basic variable at GetInfeasibleRow cannot reach its bounds.
	Infeasible
	// DualInfeasible means that the program is unbounded if it is feasible.
	DualInfeasible
	// CutOff means that the optimum, if there is one, exceeds the cutoff.
	CutOff
	// Interrupted means that OnIteration returned false.
	Interrupted
)

// A Position says whether a variable is basic, and otherwise where its value is.
type Position uint8

const (
	Basic Position = iota
	AtLower
	AtUpper
	AtZero // nonbasic, with no finite bound
)

// The tolerances apply to the scaled program.
const (
	primalTolerance = 1e-8
	dualTolerance   = 1e-8
	// minPivot is the least magnitude of a pivot, and minEntry that of any other nonzero.
	minPivot = 1e-8
	minEntry = 1e-14
)

// A Solver holds a program and a basis. Its fields are scaled, and its methods are not.
type Solver struct {
	// OnIteration, if not nil, is called before each iteration, and interrupts Solve by returning false.
	OnIteration func() bool

	columnCount, rowCount int
	columns, rows         [][]Entry // the matrix [A -I], by variable and by row
	scaling               scaling

	lower, upper []float64
	costs        []float64
	workingCosts []float64 // costs, with the perturbations and shifts that avoid stalling
	isPerturbed  bool      // workingCosts differs from costs
	rng          *rand.Rand

	basis        []int // the basic variable of each row
	positions    []Position
	values       []float64
	reducedCosts []float64
	edgeWeights  []float64 // by basic variable: the squared norm of its row of the basis's inverse
	factor       factorization

	isSeekingDualFeasibility bool
	infeasibleRow            int
	iteration                iterationBuffers
}

// New returns a solver for problem, with the basis of all logicals.
func New(problem Problem) *Solver {
	columnCount, rowCount := len(problem.Costs), len(problem.Rows)
	variableCount := columnCount + rowCount
	newVector := func() []float64 { return make([]float64, variableCount) }
	s := &Solver{
		columnCount: columnCount, rowCount: rowCount, scaling: computeScaling(problem),
		lower: newVector(), upper: newVector(), costs: newVector(), workingCosts: newVector(),
		values: newVector(), reducedCosts: newVector(), edgeWeights: newVector(),
		positions: make([]Position, variableCount), rng: rand.New(rand.NewPCG(1, 1)),
		iteration: newIterationBuffers(rowCount, variableCount),
	}
	s.storeMatrix(problem.Rows)
	for variable := range variableCount {
		s.SetBounds(variable, problem.Lower[variable], problem.Upper[variable])
		s.edgeWeights[variable] = 1
		if variable < columnCount {
			s.SetCost(variable, problem.Costs[variable])
			s.positions[variable] = AtLower
		} else {
			s.basis = append(s.basis, variable)
		}
	}
	s.refactorize()
	return s
}

func (s *Solver) storeMatrix(rows [][]Entry) {
	s.columns = make([][]Entry, s.columnCount+s.rowCount)
	s.rows = make([][]Entry, s.rowCount)
	for i, row := range rows {
		logical := s.columnCount + i
		s.rows[i] = make([]Entry, 0, len(row)+1)
		for _, entry := range row {
			scaled := entry.Value * s.scaling.units[entry.Index] / s.scaling.units[logical]
			s.rows[i] = append(s.rows[i], Entry{entry.Index, scaled})
		}
		s.rows[i] = append(s.rows[i], Entry{logical, -1})
		for _, entry := range s.rows[i] {
			s.columns[entry.Index] = append(s.columns[entry.Index], Entry{i, entry.Value})
		}
	}
}

// SetBounds sets the bounds of variable. lower must not exceed upper.
func (s *Solver) SetBounds(variable int, lower, upper float64) {
	s.lower[variable] = lower / s.scaling.units[variable]
	s.upper[variable] = upper / s.scaling.units[variable]
}

// GetBounds returns the bounds of variable.
func (s *Solver) GetBounds(variable int) (lower, upper float64) {
	return s.lower[variable] * s.scaling.units[variable], s.upper[variable] * s.scaling.units[variable]
}

// SetCost sets the cost of variable, which may be a logical.
func (s *Solver) SetCost(variable int, cost float64) {
	s.costs[variable] = cost * s.scaling.units[variable] / s.scaling.costUnit
	s.isPerturbed = true
}

// GetValue returns the value of variable in the last basic solution.
func (s *Solver) GetValue(variable int) float64 {
	return s.values[variable] * s.scaling.units[variable]
}

// GetReducedCost returns the rate at which the cost changes with the nonbasic variable. A rate
// that can only be a rounding error is 0.
func (s *Solver) GetReducedCost(variable int) float64 {
	if math.Abs(s.reducedCosts[variable]) < dualTolerance/1000 {
		return 0
	}
	return s.reducedCosts[variable] * s.scaling.costUnit / s.scaling.units[variable]
}

// GetPosition returns the position of variable.
func (s *Solver) GetPosition(variable int) Position { return s.positions[variable] }

// SetPositions replaces the basis by that of positions, which must have a Basic for each row.
func (s *Solver) SetPositions(positions []Position) {
	copy(s.positions, positions)
	s.basis = s.basis[:0]
	for variable, position := range positions {
		if position == Basic {
			s.basis = append(s.basis, variable)
		}
	}
	s.refactorize()
	s.computeReducedCosts()
}

// GetBasis returns the basic variable of each row. The slice is valid until the next Solve.
func (s *Solver) GetBasis() []int { return s.basis }

// GetInfeasibleRow returns the index into GetBasis of the variable that proved infeasibility.
func (s *Solver) GetInfeasibleRow() int { return s.infeasibleRow }

// ComputeObjective returns the cost of the current basic solution. During Solve that estimates a
// lower bound on the optimum, or is -Inf while no bound is known.
func (s *Solver) ComputeObjective() float64 {
	if s.isSeekingDualFeasibility {
		return math.Inf(-1)
	}
	return s.computeScaledObjective() * s.scaling.costUnit
}

func (s *Solver) computeScaledObjective() (objective float64) {
	for variable, cost := range s.workingCosts {
		objective += cost * s.values[variable]
	}
	return objective
}

// SolveBasis overwrites vector, which is indexed by row, with the values of the basic variables
// whose columns sum to it.
func (s *Solver) SolveBasis(vector []float64) {
	for i := range vector {
		vector[i] /= s.scaling.units[s.columnCount+i]
	}
	s.factor.solve(vector, nil)
	for i, variable := range s.basis {
		vector[i] *= s.scaling.units[variable]
	}
}

// SolveBasisTransposed overwrites vector, which is indexed like GetBasis, with the multipliers of the
// rows whose sum has those coefficients.
func (s *Solver) SolveBasisTransposed(vector []float64) {
	for i, variable := range s.basis {
		vector[i] *= s.scaling.units[variable]
	}
	s.factor.solveTransposed(vector)
	for i := range vector {
		vector[i] /= s.scaling.units[s.columnCount+i]
	}
}
