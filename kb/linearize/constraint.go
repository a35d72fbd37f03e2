package linearize

import (
	"math/big"

	"idss/kb/method/linear"
	"idss/kb/value"
)

// require adds rows under which condition has the truth value isTrue, wherever waiver is 0.
func (b *Builder) require(condition value.Value, isTrue bool, waiver form) *Error {
	if !condition.IsSymbolic() {
		if condition.IsError() || condition.IsTrue() != isTrue {
			b.addRow(waiver, valueRange{one, fullRange.hi})
		}
		return nil
	}
	expression := condition.Decompose()
	x, y := expression.Operands[0], expression.Operands[1]
	switch operation := expression.Operation; {
	case !isTrue && (x.Domain().MayBeNA || y.IsSymbolic() && y.Domain().MayBeNA) && (operation == value.InOperation || operation == value.CompareOperation):
		return &Error{Value: condition} // a comparison with NA is false, as no row can be
	case operation == value.IdentityOperation, operation == value.NotOperation:
		return b.require(x, isTrue == (operation == value.IdentityOperation), waiver)
	case operation == value.AndOperation && isTrue, operation == value.OrOperation && !isTrue:
		if err := b.require(x, isTrue, waiver); err != nil {
			return err
		}
		return b.require(y, isTrue, waiver)
	case operation == value.AndOperation, operation == value.OrOperation:
		return b.requireEither(x, y, isTrue, waiver)
	case operation == value.SelectOperation:
		return b.requireBranches(expression, isTrue, waiver)
	case operation == value.CompareOperation && isTrue:
		return b.requireMembership(condition, value.Sub(x, y), expression.Relation.ToIntervals(zero), waiver)
	case operation == value.CompareOperation:
		return b.requireMembership(condition, value.Sub(x, y), expression.Relation.Negate().ToIntervals(zero), waiver)
	case operation == value.InOperation && !b.isEnumerated(x) && isTrue:
		return b.requireMembership(condition, x, expression.Test, waiver)
	case operation == value.InOperation && !b.isEnumerated(x):
		return b.requireMembership(condition, x, value.AllValues.Subtract(expression.Test), waiver)
	}
	indicator, err := b.indicateTruthValue(condition, isTrue)
	if err == nil {
		b.addRow(indicator.plus(waiver, one), valueRange{one, fullRange.hi})
	}
	return err
}

func (b *Builder) isEnumerated(v value.Value) bool {
	variable := b.variables[resolveDefinition(v)]
	return variable != nil && variable.Options != nil || b.isBinaryVariable(v)
}

// indicateTruthValue returns the indicator that condition has the truth value isTrue.
func (b *Builder) indicateTruthValue(condition value.Value, isTrue bool) (form, *Error) {
	indicator, err := b.toIndicator(condition)
	if err != nil || isTrue {
		return indicator, err
	}
	return indicator.complement(), nil
}

// requireEither requires x or y to have the truth value isTrue. One of them must have an indicator,
// which then waives the other.
func (b *Builder) requireEither(x, y value.Value, isTrue bool, waiver form) *Error {
	indicator, err := b.indicateTruthValue(y, isTrue)
	if err != nil {
		indicator, err = b.indicateTruthValue(x, isTrue)
		x = y
	}
	if err != nil {
		return err
	}
	return b.require(x, isTrue, waiver.plus(indicator, one))
}

// requireBranches requires the branch that selection takes to have the truth value isTrue.
func (b *Builder) requireBranches(selection value.Expression, isTrue bool, waiver form) *Error {
	indicator, err := b.toIndicator(selection.Operands[0])
	if err == nil {
		err = b.require(selection.Operands[1], isTrue, waiver.plus(indicator.complement(), one))
	}
	if err == nil {
		err = b.require(selection.Operands[2], isTrue, waiver.plus(indicator, one))
	}
	return err
}

// requireMembership requires the number subject to be in test, as condition does.
func (b *Builder) requireMembership(condition, subject value.Value, test value.IntervalSet, waiver form) *Error {
	if !subject.IsSymbolic() {
		return b.require(value.In(subject, test), true, waiver)
	}
	if len(test) != 2 {
		return &Error{Value: condition}
	}
	if quotient := resolveDefinition(subject).Decompose(); quotient.Operation == value.DivideOperation && quotient.Operands[1].IsSymbolic() {
		return b.requireRatio(condition, resolveDefinition(subject), test, waiver)
	}
	lo, hi := test.Lo(), test.Hi()
	use := usage{preferNeither, waiver}
	switch {
	case lo.Value.IsInfinite():
		use.direction = preferSmaller
	case hi.Value.IsInfinite():
		use.direction = preferGreater
	}
	f, err := b.toForm(subject, use)
	if err != nil {
		return err
	}
	bounds, isClosed := b.closeInterval(f, lo, hi)
	if !isClosed {
		return &Error{condition, StrictInequality}
	}
	return b.requireRange(condition, f, bounds, waiver)
}

// closeInterval returns the closed range of the values of f between lo and hi. isClosed is false if
// one of those is open, and f can approach it without limit.
func (b *Builder) closeInterval(f form, lo, hi value.Endpoint) (bounds valueRange, isClosed bool) {
	bounds = valueRange{lo.Value, hi.Value}
	isLoOpen, isHiOpen := lo.IsAfter && !lo.Value.IsInfinite(), !hi.IsAfter && !hi.Value.IsInfinite()
	if !isLoOpen && !isHiOpen {
		return bounds, true
	}
	step := b.Program.FindStep(f.toTerms())
	if step == nil {
		return bounds, false
	}
	// stepInward returns the first value of f that is strictly past end, in the direction of sign.
	stepInward := func(end value.Value, sign int64) value.Value {
		signedStep := value.FromRat(new(big.Rat).Mul(step, big.NewRat(sign, 1)))
		stepCount := value.Floor.ApplyUnary(value.Div(value.FromRat(value.Sub(end, f.constant).ToRat()), signedStep))
		return value.Add(f.constant, value.Mul(value.Add(stepCount, one), signedStep))
	}
	if isLoOpen {
		bounds.lo = stepInward(lo.Value, 1)
	}
	if isHiOpen {
		bounds.hi = stepInward(hi.Value, -1)
	}
	return bounds, true
}

// requireRange keeps f within bounds wherever waiver is 0. Elsewhere each bound moves to the end of
// the range of f.
func (b *Builder) requireRange(condition value.Value, f form, bounds valueRange, waiver form) *Error {
	if len(waiver.terms) == 0 && waiver.constant.Sign() == 0 {
		b.addRow(f, bounds)
		return nil
	}
	ends := b.computeRange(f)
	for _, side := range []struct {
		bound, end value.Value
		isViolable bool
		allowed    valueRange
	}{
		{bounds.lo, ends.lo, value.Compare(ends.lo, bounds.lo) < 0, valueRange{bounds.lo, fullRange.hi}},
		{bounds.hi, ends.hi, value.Compare(ends.hi, bounds.hi) > 0, valueRange{fullRange.lo, bounds.hi}},
	} {
		switch {
		case !side.isViolable:
		case side.end.IsInfinite():
			return &Error{condition, UnboundedCondition}
		default:
			b.addRow(f.plus(waiver, value.Sub(side.bound, side.end)), side.allowed)
		}
	}
	return nil
}

// requireRatio keeps ratio within the interval test, by multiplying out a divisor that is never
// negative. A continuous divisor may still be zero in the solution, which the caller must check.
func (b *Builder) requireRatio(condition, ratio value.Value, test value.IntervalSet, waiver form) *Error {
	operands := ratio.Decompose().Operands
	dividend, divisor := operands[0], operands[1]
	if divisor.Domain().Intervals.Lo().Value.Sign() < 0 {
		return &Error{Value: ratio}
	}
	firstRow := len(b.Program.Rows)
	for i, end := range test {
		if end.Value.IsInfinite() {
			continue
		}
		side := value.IntervalSet{value.AllValues.Lo(), value.AllValues.Hi()}
		side[i] = value.Endpoint{Value: zero, IsAfter: end.IsAfter}
		if err := b.requireMembership(condition, value.Sub(dividend, value.Mul(divisor, end.Value)), side, waiver); err != nil {
			return err
		}
	}
	if divisor.Domain().Intervals.Contains(zero) {
		err := b.requireMembership(condition, divisor, value.Gt.ToIntervals(zero), waiver)
		if err != nil && err.Reason != StrictInequality {
			return err
		}
		if err != nil {
			b.recordDivisor(divisor, waiver)
		}
	}
	for row := firstRow; row < len(b.Program.Rows); row++ {
		b.UnpricedRows[row] = true
	}
	return nil
}

// recordDivisor adds divisor to b.Divisors, if it is linear and no branch avoids it.
func (b *Builder) recordDivisor(divisor value.Value, waiver form) {
	if len(waiver.terms) > 0 || waiver.constant.Sign() != 0 {
		return
	}
	f, err := b.toForm(divisor, usage{preferGreater, waiver})
	if err == nil {
		b.Divisors = append(b.Divisors, linear.Expression{Constant: f.constant.ToRat(), Terms: f.toTerms()})
	}
}

func (f form) toTerms() (terms []linear.Term) {
	for _, t := range f.mergeTerms() {
		terms = append(terms, linear.Term{Index: t.column, Coefficient: t.coefficient.ToRat()})
	}
	return terms
}
