package linearize

import (
	"slices"

	"idss/kb/value"
)

// A direction says which way the objective or a constraint pushes a number.
type direction int

const (
	preferSmaller direction = -1
	preferNeither direction = 0
	preferGreater direction = 1
)

// A usage is the context of a number.
type usage struct {
	direction direction
	// waiver is 0 where the number is evaluated, and at least 1 in a branch that is not taken.
	waiver form
}

// An edge says that a value includes factor × operand.
type edge struct{ operand, factor value.Value }

// listEdges returns the terms of the symbolic v, if it is a sum of constant multiples.
func listEdges(v value.Value) (edges []edge, isSum bool) {
	expression := v.Decompose()
	a, b := expression.Operands[0], expression.Operands[1]
	switch operation := expression.Operation; {
	case operation == value.VariableOperation && !a.IsZero():
		return []edge{{a, one}}, true
	case operation == value.AddOperation:
		return []edge{{a, one}, {b, one}}, true
	case operation == value.SubtractOperation:
		return []edge{{a, one}, {b, minusOne}}, true
	case operation == value.MultiplyOperation && a.IsConcrete():
		return []edge{{b, a}}, true
	case operation == value.MultiplyOperation && b.IsConcrete():
		return []edge{{a, b}}, true
	case operation == value.DivideOperation && b.IsConcrete():
		return []edge{{a, value.Div(one, b)}}, true
	}
	return nil, false
}

// A summand is a symbolic value, and its total factor in the sum that is being expanded.
type summand struct {
	value, factor value.Value
	edges         []edge
	isSum         bool
}

// A sumExpander lists the summands of a value, each after its operands.
type sumExpander struct {
	summands []summand
	indexes  map[value.Value]int
}

func (e *sumExpander) visit(v value.Value) {
	if _, isVisited := e.indexes[v]; isVisited || !v.IsSymbolic() {
		return
	}
	edges, isSum := listEdges(v)
	for _, edge := range edges {
		e.visit(edge.operand)
	}
	e.indexes[v] = len(e.summands)
	e.summands = append(e.summands, summand{v, zero, edges, isSum})
}

// toForm returns the form of the number v. Factors flow from v to its operands, each of which is
// visited once however many sums share it.
func (b *Builder) toForm(v value.Value, use usage) (form, *Error) {
	if v.IsConcrete() {
		return newConstant(v), nil
	}
	if !v.IsSymbolic() { // an error, which a solution must not evaluate
		return newConstant(zero), b.require(value.False, true, use.waiver)
	}
	expander := sumExpander{indexes: map[value.Value]int{}}
	expander.visit(v)
	expander.summands[len(expander.summands)-1].factor = one
	total := newConstant(zero)
	for i := range slices.Backward(expander.summands) {
		next := expander.summands[i]
		for _, edge := range next.edges {
			if factor := value.Mul(next.factor, edge.factor); edge.operand.IsSymbolic() {
				operand := &expander.summands[expander.indexes[edge.operand]]
				operand.factor = value.Add(operand.factor, factor)
			} else {
				total.constant = value.Add(total.constant, value.Mul(factor, edge.operand))
			}
		}
		if next.isSum {
			continue
		}
		part, err := b.convertSummand(next.value, usage{use.direction * direction(next.factor.Sign()), use.waiver})
		if err != nil {
			return total, err
		}
		total.addMultiple(part, next.factor)
	}
	return total, nil
}

// convertSummand returns the form of v, which is not a sum.
func (b *Builder) convertSummand(v value.Value, use usage) (form, *Error) {
	expression := v.Decompose()
	operands := expression.Operands
	switch operation := expression.Operation; {
	case operation == value.VariableOperation && b.variables[v] != nil:
		if variable := b.variables[v]; variable.Options != nil {
			return variable.sumOptions(func(option value.Value) value.Value { return option }), nil
		}
		return newColumnForm(b.variables[v].FirstColumn), nil
	case operation == value.SelectOperation:
		return b.convertSelection(v, operands[0], operands[1], operands[2], use)
	case operation == value.MultiplyOperation && b.isBinaryVariable(operands[0]):
		return b.convertSelection(v, operands[0], operands[1], zero, use)
	case operation == value.MultiplyOperation && b.isBinaryVariable(operands[1]):
		return b.convertSelection(v, operands[1], operands[0], zero, use)
	case operation == value.MaxOperation && use.direction == preferSmaller, operation == value.MinOperation && use.direction == preferGreater:
		return b.convertExtremum(operands[0], operands[1], use)
	case operation == value.AbsOperation && use.direction == preferSmaller:
		return b.convertExtremum(operands[0], value.Sub(zero, operands[0]), use)
	}
	return form{}, &Error{Value: v}
}

// convertSelection returns the form of v, which is then if condition holds, and otherwise the other.
func (b *Builder) convertSelection(v, condition, then, otherwise value.Value, use usage) (form, *Error) {
	// A fact's own bounds give an error outside them, and so constrain it.
	if then.IsError() || otherwise.IsError() {
		result := then
		if then.IsError() {
			result = otherwise
		}
		if err := b.require(condition, otherwise.IsError(), use.waiver); err != nil {
			return form{}, err
		}
		return b.toForm(result, use)
	}
	indicator, err := b.toIndicator(condition)
	if err != nil {
		return form{}, err
	}
	thenForm, err := b.toForm(then, usage{use.direction, use.waiver.plus(indicator.complement(), one)})
	if err != nil {
		return form{}, err
	}
	otherForm, err := b.toForm(otherwise, usage{use.direction, use.waiver.plus(indicator, one)})
	if err != nil {
		return form{}, err
	}
	difference := thenForm.plus(otherForm, minusOne)
	if !b.computeRange(difference).isFinite() {
		return form{}, &Error{v, UnboundedCondition}
	}
	return otherForm.plus(b.multiplyByIndicator(difference, indicator), one), nil
}

// multiplyByIndicator returns the product of f, whose range must be finite, and a form that is 0 or 1.
// McCormick's four inequalities define it exactly.
func (b *Builder) multiplyByIndicator(f, indicator form) form {
	ends := b.computeRange(f)
	if value.Equal(ends.lo, ends.hi) {
		return newConstant(zero).plus(indicator, ends.lo)
	}
	product := b.addContinuousColumn(valueRange{value.Min.Apply(ends.lo, zero), value.Max.Apply(ends.hi, zero)})
	excess := product.plus(f, minusOne)
	b.addDefinition(product.plus(indicator, value.Sub(zero, ends.lo)), atLeast0)
	b.addDefinition(product.plus(indicator, value.Sub(zero, ends.hi)), atMost0)
	b.addDefinition(excess.plus(indicator.complement(), ends.hi), atLeast0)
	b.addDefinition(excess.plus(indicator.complement(), ends.lo), atMost0)
	return product
}

// convertExtremum returns a column that is at least both operands if smaller values are preferred, and
// at most both otherwise. The preference then makes it as good as their maximum or minimum.
func (b *Builder) convertExtremum(first, second value.Value, use usage) (form, *Error) {
	firstForm, err := b.toForm(first, use)
	if err != nil {
		return form{}, err
	}
	secondForm, err := b.toForm(second, use)
	if err != nil {
		return form{}, err
	}
	excessBounds := atLeast0
	if use.direction == preferGreater {
		excessBounds = atMost0
	}
	pickExtremum := func(x, y value.Value) value.Value {
		if value.Compare(x, y) == int(use.direction) {
			return y
		}
		return x
	}
	x, y := b.computeRange(firstForm), b.computeRange(secondForm)
	column := b.addContinuousColumn(valueRange{pickExtremum(x.lo, y.lo), pickExtremum(x.hi, y.hi)})
	b.addDefinition(column.plus(firstForm, minusOne), excessBounds)
	b.addDefinition(column.plus(secondForm, minusOne), excessBounds)
	return column, nil
}
