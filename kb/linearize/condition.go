package linearize

import (
	"idss/kb/value"
)

// resolveDefinition returns the value that v copies through derived variables.
func resolveDefinition(v value.Value) value.Value {
	for v.IsSymbolic() {
		expression := v.Decompose()
		if expression.Operation != value.VariableOperation || expression.Operands[0].IsZero() {
			break
		}
		v = expression.Operands[0]
	}
	return v
}

// isBinaryVariable reports whether v is a decision variable that is 0 or 1.
func (b *Builder) isBinaryVariable(v value.Value) bool {
	variable := b.variables[resolveDefinition(v)]
	if variable == nil {
		return false
	}
	domain := variable.Value.Domain()
	return domain.IntegersOnly && value.Equal(domain.Intervals.Lo().Value, zero) && value.Equal(domain.Intervals.Hi().Value, one)
}

// findNumericCondition returns a part of condition that is not made of yes/no variables and choices,
// or the zero Value if there is none. visited holds the parts that have been examined.
func (b *Builder) findNumericCondition(condition value.Value, visited map[value.Value]bool) value.Value {
	if _, isConverted := b.indicators[condition]; isConverted || visited[condition] || !condition.IsSymbolic() {
		return value.Value{}
	}
	visited[condition] = true
	switch expression := condition.Decompose(); expression.Operation {
	case value.VariableOperation:
		if b.variables[condition] != nil {
			return value.Value{}
		}
	case value.InOperation:
		if b.isEnumerated(expression.Operands[0]) {
			return value.Value{}
		}
	case value.IdentityOperation, value.NotOperation, value.AndOperation, value.OrOperation, value.SelectOperation:
		for _, operand := range expression.Operands {
			if numeric := b.findNumericCondition(operand, visited); !numeric.IsZero() {
				return numeric
			}
		}
		if !condition.Domain().MayFail() {
			return value.Value{}
		}
	default:
	}
	return condition
}

// toIndicator returns a form that is 1 where condition is true, and 0 where it is false.
func (b *Builder) toIndicator(condition value.Value) (form, *Error) {
	if numeric := b.findNumericCondition(condition, map[value.Value]bool{}); !numeric.IsZero() {
		return form{}, &Error{Value: numeric}
	}
	return b.buildIndicator(condition), nil
}

// buildIndicator implements toIndicator, for a condition that has no numeric part.
func (b *Builder) buildIndicator(condition value.Value) form {
	condition = resolveDefinition(condition)
	if !condition.IsSymbolic() {
		return newConstant(value.Bool(condition.IsTrue()))
	}
	if indicator, isConverted := b.indicators[condition]; isConverted {
		return indicator
	}
	var indicator form
	expression := condition.Decompose()
	getOperand := func(index int) form { return b.buildIndicator(expression.Operands[index]) }
	switch expression.Operation {
	case value.VariableOperation:
		indicator = b.indicateMembership(b.variables[condition], value.NewPoint(one))
	case value.InOperation:
		indicator = b.indicateMembership(b.variables[resolveDefinition(expression.Operands[0])], expression.Test)
	case value.NotOperation:
		indicator = getOperand(0).complement()
	case value.AndOperation:
		indicator = b.conjoin(getOperand(0), getOperand(1))
	case value.OrOperation:
		indicator = b.conjoin(getOperand(0).complement(), getOperand(1).complement()).complement()
	case value.SelectOperation:
		indicator = b.conjoin(getOperand(0), getOperand(1)).plus(b.conjoin(getOperand(0).complement(), getOperand(2)), one)
	default: // IdentityOperation
		indicator = getOperand(0)
	}
	b.indicators[condition] = indicator
	return indicator
}

// indicateMembership returns the indicator that variable, which is enumerated or binary, is in test.
func (b *Builder) indicateMembership(variable *Variable, test value.IntervalSet) form {
	indicate := func(option value.Value) value.Value { return value.Bool(test.Contains(option)) }
	if variable.Options != nil {
		return variable.sumOptions(indicate)
	}
	return newConstant(indicate(zero)).plus(newColumnForm(variable.FirstColumn), value.Sub(indicate(one), indicate(zero)))
}

// conjoin returns the indicator that both x and y are 1.
func (b *Builder) conjoin(x, y form) form {
	switch {
	case len(x.terms) == 0:
		return newConstant(zero).plus(y, x.constant)
	case len(y.terms) == 0:
		return b.conjoin(y, x)
	}
	both := b.addBinaryColumn()
	b.addDefinition(both.plus(x, minusOne), atMost0)
	b.addDefinition(both.plus(y, minusOne), atMost0)
	b.addDefinition(both.plus(x, minusOne).plus(y.complement(), one), atLeast0)
	return both
}
