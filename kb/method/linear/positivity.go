package linear

import (
	"math/big"
	"slices"
)

// An Expression is a constant plus a sum of terms.
type Expression struct {
	Constant *big.Rat
	Terms    []Term
}

// ExcludesPositive reports whether it is proved, within the default budget, that no feasible point of
// program makes all of expressions positive. program must be feasible, and no expression can be negative.
func ExcludesPositive(program *Program, expressions []Expression) bool {
	margin := program.removeCosts()
	margin.Maximize = true
	marginColumn := len(margin.Columns)
	margin.Columns = append(margin.Columns, Column{Bounds: Bounds{zero, one}, Cost: one})
	for _, expression := range expressions {
		terms := append(slices.Clip(expression.Terms), Term{marginColumn, minusOne})
		margin.Rows = append(margin.Rows, Row{Bounds: Bounds{Lower: new(big.Rat).Neg(expression.Constant)}, Terms: terms})
	}
	solution := Solve(margin)
	return solution.Status == Optimal && solution.Objective.Sign() == 0
}

// Solve solves program in one call, within the default budget.
func Solve(program *Program) Solution {
	remainingWork := ComputeDefaultBudget(program)
	s := newSearch(program, func() bool {
		remainingWork--
		return remainingWork > 0
	})
	s.solve(nil)
	return s.solution
}
