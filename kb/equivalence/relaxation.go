package equivalence

import (
	"slices"

	"idss/kb/value"
)

// A relaxation is a system of linear constraints that every point of a box satisfies. It treats
// each product of atoms as an independent variable, so it can prove that a box is empty, but its
// solutions are only suggestions.
type relaxation struct {
	*evaluation
	// disjunctions holds constraints, each of which is met by any one of its alternatives.
	disjunctions [][]conjunction
	isExpanded   map[term]bool // the atoms whose definitions have been added
}

type conjunction []inequality

// An inequality says that a polynomial is positive, or that it is not negative.
type inequality struct {
	polynomial
	isStrict bool
}

// Limits of a relaxation.
const (
	// maxCases limits the combinations of alternatives. Disjunctions past it are ignored.
	maxCases = 64
	// caseSteps is the cost of solving one combination, apart from its coefficients.
	caseSteps = 1000
)

func (e *evaluation) newRelaxation() *relaxation {
	return &relaxation{evaluation: e, isExpanded: map[term]bool{}}
}

// relaxBox returns the relaxation of the box.
func (e *evaluation) relaxBox() *relaxation {
	r := e.newRelaxation()
	r.addBox()
	return r
}

// relaxDifference returns the relaxation of the part of the box in which the outcomes differ.
func (e *evaluation) relaxDifference() *relaxation {
	r := e.newRelaxation()
	r.addComparison(e.outcomes[Old], value.Ne, e.outcomes[New])
	r.addBox()
	return r
}

// addBox adds the restrictions of computed variables, and the bounds that are formulas.
func (r *relaxation) addBox() {
	for _, restriction := range r.box {
		definition := r.bindings[restriction.Variable].definition
		if definition.IsSymbolic() && isTotal(definition) {
			r.addMembership(definition, restriction.Domain.Intervals)
		}
	}
	for _, variable := range r.variables {
		r.addFormulaBounds(variable)
	}
}

// addFormulaBounds adds the bounds that other answers set for variable, if it is a question that
// always applies.
func (r *relaxation) addFormulaBounds(variable *Variable) {
	bound, isBound := r.bindings[variable]
	if !isBound || !bound.value.IsSymbolic() || variable.Role != value.RoleAnswer {
		return
	}
	fact := bound.record.Frame.LookupFact(variable.Fact.Name)
	if fact == nil || fact.When != nil || fact.Rules != nil || fact.Variants != nil {
		return
	}
	if fact.Min != nil {
		r.addComparison(bound.value, value.Ge, bound.record.EvalFormula(fact.Min))
	}
	if fact.Max != nil {
		r.addComparison(bound.value, value.Le, bound.record.EvalFormula(fact.Max))
	}
}

// addMembership adds the constraint that the total value v is in allowed.
func (r *relaxation) addMembership(v value.Value, allowed value.IntervalSet) {
	expression := v.Decompose()
	isTrue, isFalse := !allowed.Contains(value.False), !allowed.Contains(value.True)
	isCondition := expression.Operation == value.CompareOperation || expression.Operation == value.InOperation
	switch {
	case expression.Operation == value.VariableOperation && expression.Operands[0].IsSymbolic() && isTotal(expression.Operands[0]):
		r.addMembership(expression.Operands[0], allowed)
	case !isCondition:
		r.addIntervals(v, allowed)
	case isTrue == isFalse:
	case expression.Operation == value.InOperation && isTrue:
		r.addIntervals(expression.Operands[0], expression.Test)
	case expression.Operation == value.InOperation:
		r.addIntervals(expression.Operands[0], value.AllValues.Subtract(expression.Test))
	case isTrue:
		r.addComparison(expression.Operands[0], expression.Relation, expression.Operands[1])
	default:
		r.addComparison(expression.Operands[0], expression.Relation.Negate(), expression.Operands[1])
	}
}

// addIntervals adds the constraint that v is in one of intervals.
func (r *relaxation) addIntervals(v value.Value, intervals value.IntervalSet) {
	f := r.terms.getFraction(v)
	if !f.isValid() {
		return
	}
	if v.Domain().IntegersOnly {
		intervals = intervals.ToIntegers()
	}
	r.addDisjunction(listAlternatives(f, intervals))
}

func (r *relaxation) addComparison(a value.Value, relation value.Relation, b value.Value) {
	difference, isNumeric := r.terms.subtractValues(a, b)
	if isNumeric {
		r.addDisjunction(listAlternatives(fraction{difference, unitPolynomial}, relation.ToIntervals(value.Int(0))))
	}
}

// listAlternatives returns, for each of intervals, the inequalities that keep f in it. It ignores an
// endpoint that is not an exact number.
func listAlternatives(f fraction, intervals value.IntervalSet) (alternatives []conjunction) {
	for lo, hi := range intervals.All() {
		var bounds conjunction
		if lo.Value.IsExact() {
			bounds = append(bounds, inequality{f.numerator.subtract(f.denominator.scale(lo.Value)), lo.IsAfter})
		}
		if hi.Value.IsExact() {
			bounds = append(bounds, inequality{f.denominator.scale(hi.Value).subtract(f.numerator), !hi.IsAfter})
		}
		alternatives = append(alternatives, slices.DeleteFunc(bounds, func(bound inequality) bool { return !bound.isExact() }))
	}
	return alternatives
}

// addDisjunction adds alternatives, and the constraints that define their products.
func (r *relaxation) addDisjunction(alternatives []conjunction) {
	r.disjunctions = append(r.disjunctions, alternatives)
	for _, constraint := range slices.Concat(alternatives...) {
		for _, m := range constraint.polynomial {
			if m.product != constantProduct && !r.isExpanded[m.product] {
				r.isExpanded[m.product] = true
				r.expandProduct(m.product)
			}
		}
	}
}

// expandProduct adds the range of product, and the definition of a min, a max or an abs.
func (r *relaxation) expandProduct(product term) {
	v := value.Int(1)
	for _, factor := range r.terms.monomials[product] {
		atom := r.terms.atoms[factor]
		if !hasNumericDomain(atom) {
			return
		}
		v = value.Mul(v, atom)
	}
	own := fraction{polynomial{{product, value.Int(1)}}, unitPolynomial}
	r.addDisjunction(listAlternatives(own, v.Domain().Intervals.Hull()))
	if atom := r.terms.atoms[product]; atom.IsSymbolic() {
		r.expandExtremum(atom)
	}
}

// hasNumericDomain reports whether v is bounded by numbers, or not at all, unlike a text.
func hasNumericDomain(v value.Value) bool {
	return !slices.ContainsFunc(v.Domain().Intervals, func(endpoint value.Endpoint) bool { return endpoint.Value.IsText() })
}

// expandExtremum adds that v equals the operand that it selects, if it is a min, a max or an abs.
func (r *relaxation) expandExtremum(v value.Value) {
	expression := v.Decompose()
	a, b := expression.Operands[0], expression.Operands[1]
	switch expression.Operation {
	case value.MinOperation, value.MaxOperation:
	case value.AbsOperation:
		b = value.Sub(value.Int(0), a)
	default:
		return
	}
	overA, isNumericA := r.terms.subtractValues(v, a)
	overB, isNumericB := r.terms.subtractValues(v, b)
	if !isNumericA || !isNumericB {
		return
	}
	minusOne := value.Int(-1)
	if expression.Operation == value.MinOperation {
		overA, overB = overA.scale(minusOne), overB.scale(minusOne)
	}
	r.addDisjunction([]conjunction{{{overA, false}, {overB, false}}})
	r.addDisjunction([]conjunction{{{overA.scale(minusOne), false}}, {{overB.scale(minusOne), false}}})
}
