package equivalence

import (
	"idss/kb/value"
)

// A term identifies a value's normal form within one evaluation. Values with the same term are equal
// for all answers in the box, unless it is opaqueTerm.
type term int32

// opaqueTerm is the term of a value that depends on an unspecified function. It equals nothing.
const opaqueTerm term = 0

// A termKey is an operation and the terms of its operands.
type termKey struct {
	op      *value.Op
	a, b, c term
}

// These operations have no implementation. Their addresses identify the terms that no value.Op does.
var inputOp, shapeOp, sequenceOp, listOp, endpointOp, productOp, sumOp, quotientOp value.Op

// A termTable assigns terms to the values of one evaluation.
type termTable struct {
	evaluation *evaluation
	byKey      map[termKey]term
	byConstant map[value.Key]term
	byValue    map[value.Value]term // of symbolic values
	fractions  map[value.Value]fraction
	// monomials holds the factors of each product, and atoms a value of each factor.
	monomials map[term][]term
	atoms     map[term]value.Value
	count     term
}

func newTermTable(e *evaluation) *termTable {
	return &termTable{
		evaluation: e, byKey: map[termKey]term{}, byConstant: map[value.Key]term{}, byValue: map[value.Value]term{},
		fractions: map[value.Value]fraction{}, monomials: map[term][]term{}, atoms: map[term]value.Value{},
	}
}

func (t *termTable) allocate() term {
	t.count++
	t.evaluation.stepCount++
	return t.count
}

// intern returns the term of op applied to operands, of which there are at most three.
func (t *termTable) intern(op *value.Op, operands ...term) term {
	var padded [3]term
	for i, operand := range operands {
		if operand == opaqueTerm {
			return opaqueTerm
		}
		padded[i] = operand
	}
	key := termKey{op, padded[0], padded[1], padded[2]}
	id, isKnown := t.byKey[key]
	if !isKnown {
		id = t.allocate()
		t.byKey[key] = id
	}
	return id
}

// areEqual reports whether a and b have the same normal form.
func (t *termTable) areEqual(a, b value.Value) bool {
	if x := t.getTerm(a); x != opaqueTerm && x == t.getTerm(b) {
		return true
	}
	difference, isNumeric := t.subtractValues(a, b)
	return isNumeric && len(difference) == 0
}

// getTerm returns the term of v.
func (t *termTable) getTerm(v value.Value) term {
	if !v.IsSymbolic() && !v.IsList() {
		return t.getConstantTerm(v)
	}
	id, isKnown := t.byValue[v]
	if !isKnown {
		id = t.computeTerm(v)
		t.byValue[v] = id
	}
	return id
}

func (t *termTable) getConstantTerm(v value.Value) term {
	switch {
	case v.IsError():
		v = value.NewError(value.Undefined)
	case v.IsConcrete() && !v.HasCanonicalKey(): // a float or a long fraction
		v = value.FromRat(v.ToRat())
	}
	key := v.Key()
	if v.IsExact() && !v.HasCanonicalKey() {
		key = value.String("\x00" + v.FormatFraction()).Key()
	}
	id, isKnown := t.byConstant[key]
	if !isKnown {
		id = t.allocate()
		t.byConstant[key] = id
	}
	return id
}

func (t *termTable) computeTerm(v value.Value) term {
	if view, isList := v.ListView(); isList {
		if !isTotal(v) {
			return opaqueTerm
		}
		return t.computeListTerm(view)
	}
	expression := v.Decompose()
	operands := expression.Operands
	switch {
	case expression.Operation == value.VariableOperation:
		return t.computeVariableTerm(t.evaluation.lookupVariable(v), operands[0])
	case expression.Op == nil:
		return opaqueTerm
	case expression.Operation == value.InOperation:
		return t.intern(expression.Op, t.getTerm(operands[0]), t.computeIntervalsTerm(expression.Test))
	case isArithmetic(v):
		return t.computeFractionTerm(t.getFraction(v))
	}
	if selected, isDecided := selectExtremum(expression); isDecided {
		return t.getTerm(selected)
	}
	return t.intern(expression.Op, t.getTerm(operands[0]), t.getTerm(operands[1]), t.getTerm(operands[2]))
}

// computeVariableTerm returns the term of variable's definition. If that is opaque, the variable
// identifies itself, as a function of its parameters.
func (t *termTable) computeVariableTerm(variable *Variable, definition value.Value) term {
	switch {
	case variable == nil:
		return opaqueTerm
	case variable.isInput():
		return t.intern(&inputOp, term(variable.index+1))
	}
	if id := t.getTerm(definition); id != opaqueTerm {
		return id
	}
	id := t.intern(&shapeOp, term(variable.site.shape), t.getTerm(value.String(variable.RecordPath)))
	root := t.evaluation.evals[variable.Side].Root
	for _, parameter := range variable.site.parameters {
		id = t.intern(&sequenceOp, id, t.getTerm(root.Ref(parameter).Value()))
	}
	if id == opaqueTerm {
		return t.intern(&inputOp, term(variable.index+1))
	}
	return id
}

func (t *termTable) computeListTerm(view value.ListView) term {
	if !value.Equal(view.Multiplicity, value.Int(1)) || !view.OrderDependency.IsZero() {
		return opaqueTerm
	}
	id := t.intern(&listOp)
	for i, item := range view.Items {
		id = t.intern(&listOp, id, t.getTerm(view.PresenceAt(i)), t.getTerm(item))
	}
	return id
}

func (t *termTable) computeIntervalsTerm(intervals value.IntervalSet) term {
	id := t.intern(&endpointOp)
	for _, endpoint := range intervals {
		side := term(1)
		if endpoint.IsAfter {
			side = 2
		}
		id = t.intern(&endpointOp, id, t.getConstantTerm(endpoint.Value), side)
	}
	return id
}

// selectExtremum returns the operand that a min or max always selects, if the operands' domains
// decide that.
func selectExtremum(expression value.Expression) (selected value.Value, isDecided bool) {
	a, b := expression.Operands[0], expression.Operands[1]
	if expression.Operation != value.MinOperation && expression.Operation != value.MaxOperation || !isTotal(a) || !isTotal(b) {
		return selected, false
	}
	prefersFirst := value.Le
	if expression.Operation == value.MaxOperation {
		prefersFirst = value.Ge
	}
	if prefersFirst.Apply(a, b).IsTrue() {
		return a, true
	}
	return b, prefersFirst.Apply(b, a).IsTrue()
}
