package equivalence

import (
	"maps"
	"math/big"
	"slices"
	"strconv"

	"idss/kb/method/linear"
	"idss/kb/value"
)

// solve reports whether the relaxation may have a solution. It returns one's values for the inputs
// that occur linearly.
func (r *relaxation) solve() (point map[*Variable]value.Value, mayBeFeasible bool) {
	constraints, point, mayBeFeasible := r.findFeasibleCase()
	return r.findInteriorPoint(point, constraints), mayBeFeasible
}

// mayBeFeasible is solve without the solution.
func (r *relaxation) mayBeFeasible() bool {
	_, _, mayBeFeasible := r.findFeasibleCase()
	return mayBeFeasible
}

// findFeasibleCase returns the first combination of alternatives that may have a solution.
func (r *relaxation) findFeasibleCase() (constraints conjunction, point map[*Variable]value.Value, mayBeFeasible bool) {
	if len(r.disjunctions) == 0 {
		return nil, nil, true
	}
	for _, constraints := range r.listCases() {
		point, mayBeFeasible = r.solveCase(constraints)
		if mayBeFeasible {
			return constraints, point, true
		}
	}
	return nil, nil, false
}

// listCases returns the combinations of one alternative from each disjunction, up to maxCases.
func (r *relaxation) listCases() []conjunction {
	cases := []conjunction{nil}
	for _, alternatives := range r.disjunctions {
		switch {
		case len(alternatives) == 1:
			for i := range cases {
				cases[i] = append(cases[i], alternatives[0]...)
			}
		case len(cases)*len(alternatives) <= maxCases:
			var extended []conjunction
			for _, constraints := range cases {
				for _, alternative := range alternatives {
					extended = append(extended, slices.Concat(constraints, alternative))
				}
			}
			cases = extended
		}
	}
	return cases
}

// findInteriorPoint returns point, a solution of constraints, if its values are short decimals. Otherwise
// it prefers a solution that is strictly inside, and so survives rounding.
func (r *relaxation) findInteriorPoint(point map[*Variable]value.Value, constraints conjunction) map[*Variable]value.Value {
	needsRounding := func(v value.Value) bool { return !value.Equal(v, value.Round.Apply(v, value.Int(4))) }
	if !slices.ContainsFunc(slices.Collect(maps.Values(point)), needsRounding) {
		return point
	}
	var strict conjunction
	for _, constraint := range constraints {
		isBound := len(constraint.polynomial) <= 2
		strict = append(strict, inequality{constraint.polynomial, constraint.isStrict || !isBound})
	}
	if inner, isFeasible := r.solveCase(strict); isFeasible {
		return inner
	}
	return point
}

// A caseSolution is the result of the linear program of one conjunction.
type caseSolution struct {
	values        []*big.Rat // by column, or nil if there is no exact solution
	mayBeFeasible bool
}

// slackColumn is the column of the amount by which the strict inequalities hold.
const slackColumn = 0

// solveCase is solve for one conjunction. Neighboring boxes often give the same linear program, so
// it caches the solutions.
func (r *relaxation) solveCase(constraints conjunction) (point map[*Variable]value.Value, mayBeFeasible bool) {
	columnByProduct, key := assignColumns(constraints)
	r.stepCount += caseSteps + len(constraints)*(1+len(columnByProduct))
	solution, isCached := r.caseSolutions[key]
	if !isCached {
		solution = maximizeSlack(constraints, columnByProduct)
		r.caseSolutions[key] = solution
	}
	if solution.values == nil {
		return nil, solution.mayBeFeasible
	}
	point = map[*Variable]value.Value{}
	for product, column := range columnByProduct {
		if variable := r.lookupVariable(r.terms.atoms[product]); variable != nil && variable.isInput() {
			point[variable] = value.FromRat(solution.values[column])
		}
	}
	return point, solution.mayBeFeasible
}

// assignColumns numbers the products in constraints from 1. key identifies the resulting linear program.
func assignColumns(constraints conjunction) (columnByProduct map[term]int, key string) {
	columnByProduct = map[term]int{}
	var writer signatureWriter
	for _, constraint := range constraints {
		writer.text = strconv.AppendBool(writer.text, constraint.isStrict)
		for _, m := range constraint.polynomial {
			if m.product != constantProduct && columnByProduct[m.product] == 0 {
				columnByProduct[m.product] = len(columnByProduct) + 1
			}
			writer.writeInt(columnByProduct[m.product])
			writer.writeString(m.coefficient.FormatFraction())
		}
	}
	return columnByProduct, string(writer.text)
}

// maximizeSlack solves constraints, which are feasible only if the slack can be positive.
func maximizeSlack(constraints conjunction, columnByProduct map[term]int) caseSolution {
	zero, one := new(big.Rat), big.NewRat(1, 1)
	program := &linear.Program{Maximize: true, Offset: zero, Columns: []linear.Column{{Lower: zero, Upper: one, Cost: one}}}
	for range columnByProduct {
		program.Columns = append(program.Columns, linear.Column{Cost: zero})
	}
	for _, constraint := range constraints {
		row := linear.Row{Lower: zero}
		if constraint.isStrict {
			row.Terms = append(row.Terms, linear.Term{Index: slackColumn, Coefficient: big.NewRat(-1, 1)})
		}
		for _, m := range constraint.polynomial {
			if m.product == constantProduct {
				row.Lower = new(big.Rat).Neg(m.coefficient.ToRat())
				continue
			}
			row.Terms = append(row.Terms, linear.Term{Index: columnByProduct[m.product], Coefficient: m.coefficient.ToRat()})
		}
		program.Rows = append(program.Rows, row)
	}
	solution := linear.Solve(program)
	if solution.Status != linear.Optimal || solution.IsApproximate {
		return caseSolution{mayBeFeasible: solution.Status != linear.Infeasible}
	}
	return caseSolution{solution.Values, solution.Objective.Sign() > 0}
}
