// Package linear solves linear and mixed-integer programs that are given in exact numbers.
//
// The search runs in floating point, in package simplex. Every solution is then recomputed from its
// basis as exact fractions and checked against the program, so it meets each constraint exactly. For a
// program without integer columns, optimality, infeasibility and unboundedness are proved exactly too.
// With integer columns, the bounds by which branch-and-bound discards a node are floating-point.
package linear

import (
	"math"
	"math/big"
	"slices"
)

// A Program optimizes Offset plus the total cost of its columns, subject to the bounds of its columns
// and rows. Its numbers are never modified, and so may be shared.
type Program struct {
	Maximize bool
	Offset   *big.Rat
	Columns  []Column
	Rows     []Row
}

// A Column is a decision variable.
type Column struct {
	Bounds
	Cost      *big.Rat
	IsInteger bool
}

// A Row bounds the sum of its terms, each of which has a different column.
type Row struct {
	Bounds
	Terms []Term
	// IsDefinition marks a row that only defines a column from others. It is never part of a Conflict.
	IsDefinition bool
}

// A Term is a nonzero coefficient of the variable at Index.
type Term struct {
	Index       int
	Coefficient *big.Rat
}

// Bounds is a closed interval. A nil bound is infinite.
type Bounds struct{ Lower, Upper *big.Rat }

var (
	zero     = new(big.Rat)
	one      = big.NewRat(1, 1)
	minusOne = big.NewRat(-1, 1)
)

// IsEmpty reports whether the lower bound exceeds the upper.
func (b Bounds) IsEmpty() bool { return b.Lower != nil && b.Upper != nil && b.Lower.Cmp(b.Upper) > 0 }

// IsPoint reports whether the bounds are equal.
func (b Bounds) IsPoint() bool { return b.Lower != nil && b.Upper != nil && b.Lower.Cmp(b.Upper) == 0 }

func (b Bounds) toFloats() (lower, upper float64) {
	lower, upper = math.Inf(-1), math.Inf(1)
	if b.Lower != nil {
		lower = toFloat(b.Lower)
	}
	if b.Upper != nil {
		upper = toFloat(b.Upper)
	}
	return lower, upper
}

// clamp returns the number in b that is nearest to x.
func (b Bounds) clamp(x float64) *big.Rat {
	exact := new(big.Rat).SetFloat64(x)
	switch {
	case b.Lower != nil && exact.Cmp(b.Lower) < 0:
		return b.Lower
	case b.Upper != nil && exact.Cmp(b.Upper) > 0:
		return b.Upper
	}
	return exact
}

// RoundInward returns the least and the greatest multiples of step, which is positive, within b.
func (b Bounds) RoundInward(step *big.Rat) Bounds {
	roundDown := func(x, step *big.Rat) *big.Rat {
		if x == nil {
			return nil
		}
		quotient := new(big.Rat).Quo(x, step)
		floor := new(big.Int).Div(quotient.Num(), quotient.Denom())
		return quotient.Mul(quotient.SetInt(floor), step)
	}
	return Bounds{roundDown(b.Lower, new(big.Rat).Neg(step)), roundDown(b.Upper, step)}
}

// CountIntegers returns the number of integer columns.
func (p *Program) CountIntegers() (count int) {
	for _, column := range p.Columns {
		if column.IsInteger {
			count++
		}
	}
	return count
}

// FindStep returns the greatest number of which the sum of terms is always a multiple, or nil if a
// term's column is continuous. With no terms it returns 1.
func (p *Program) FindStep(terms []Term) *big.Rat {
	if len(terms) == 0 {
		return one
	}
	if slices.ContainsFunc(terms, func(term Term) bool { return !p.Columns[term.Index].IsInteger }) {
		return nil
	}
	form, divisor := newIntegerForm(terms), new(big.Int)
	for i := range form.coefficients {
		divisor.GCD(nil, nil, divisor, &form.coefficients[i])
	}
	return new(big.Rat).SetFrac(divisor, form.scale)
}

// listCostTerms returns the nonzero costs.
func (p *Program) listCostTerms() (terms []Term) {
	for index, column := range p.Columns {
		if column.Cost.Sign() != 0 {
			terms = append(terms, Term{index, column.Cost})
		}
	}
	return terms
}

// getSense returns the factor that makes the objective one to minimize.
func (p *Program) getSense() float64 {
	if p.Maximize {
		return -1
	}
	return 1
}

// toObjective converts a total of minimized costs to the program's objective.
func (p *Program) toObjective(cost float64) float64 { return p.getSense()*cost + toFloat(p.Offset) }

// removeCosts returns a copy of p in which any feasible point is optimal.
func (p *Program) removeCosts() *Program {
	feasibility := &Program{Offset: zero, Columns: slices.Clone(p.Columns), Rows: slices.Clone(p.Rows)}
	for i := range feasibility.Columns {
		feasibility.Columns[i].Cost = zero
	}
	return feasibility
}

func toFloat(x *big.Rat) float64 {
	if x.Num().BitLen() <= 53 && x.Denom().BitLen() <= 53 { // the division is then correctly rounded, and far faster
		return float64(x.Num().Int64()) / float64(x.Denom().Int64())
	}
	f, _ := x.Float64()
	return f
}
