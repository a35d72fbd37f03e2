package value

import (
	"cmp"
	"slices"
)

// A truthSet is the set of possible results of a condition: true, false and an error. NA
// counts as false.
type truthSet struct {
	canBeTrue, canBeFalse bool
	err                   packedError
}

// toTruthSet returns the possible results of the condition v.
func toTruthSet(v Value) truthSet {
	switch v.d {
	case tagError:
		return truthSet{err: packedError(v.n)}
	case tagSymbolic:
		node := v.node()
		hasValues := len(node.Intervals) > 0
		return truthSet{hasValues && node.Intervals.Hi().Value.n == 1, node.MayBeNA || hasValues && node.Intervals.Lo().Value.n == 0, node.err}
	}
	return truthSet{canBeTrue: v.IsTrue(), canBeFalse: !v.IsTrue()}
}

var onlyTrue, onlyFalse = NewPoint(True), NewPoint(False)

// toValue returns the Boolean with the possible results t. If it is symbolic, it records op
// and the operands a and b.
func (t truthSet) toValue(op *Op, a, b Value) Value {
	domain := Domain{IntegersOnly: true, err: t.err}
	switch {
	case t.canBeTrue && t.canBeFalse:
		domain.Intervals = boolDomain.Intervals
	case t.canBeTrue:
		domain.Intervals = onlyTrue
	case t.canBeFalse:
		domain.Intervals = onlyFalse
	}
	return domain.newValue(op, a, b, Value{})
}

// not returns the possible results of the negation of t.
func (t truthSet) not() truthSet { return truthSet{t.canBeFalse, t.canBeTrue, t.err} }

// and returns the possible results of the conjunction of t and u. A false operand makes it
// false, even if the other is an error.
func (t truthSet) and(u truthSet) truthSet {
	r := truthSet{canBeTrue: t.canBeTrue && u.canBeTrue, canBeFalse: t.canBeFalse || u.canBeFalse}
	if u.canBeTrue || u.err != 0 {
		r.err = t.err
	}
	if t.canBeTrue || t.err != 0 {
		r.err = cmp.Or(r.err, u.err)
	}
	return r
}

// PossibleTruths reports whether the condition v can be true, and whether it can be false.
func (v Value) PossibleTruths() (canBeTrue, canBeFalse bool) {
	t := toTruthSet(v)
	return t.canBeTrue, t.canBeFalse
}

// ToBool returns the condition v with NA replaced by False.
func ToBool(v Value) Value {
	if v.IsNA() || v.IsSymbolic() && v.node().MayBeNA {
		return toTruthSet(v).toValue(&identityOp, v, Value{})
	}
	return v
}

// ErrorAsFalse returns the condition v with errors and NA replaced by False.
func ErrorAsFalse(v Value) Value {
	t := toTruthSet(v)
	if t.err == 0 {
		return ToBool(v)
	}
	return truthSet{canBeTrue: t.canBeTrue, canBeFalse: true}.toValue(nil, v, Value{})
}

// Not returns the negation of the condition v. NA counts as false.
func Not(v Value) Value {
	if v.d == 1 {
		return Int(1 - v.n)
	}
	return toTruthSet(v).not().toValue(&notOp, v, Value{})
}

// And returns the conjunction of a and b. A false operand absorbs an error in the other.
func And(a, b Value) Value {
	switch {
	case a.IsTrue():
		return ToBool(b)
	case b.IsTrue():
		return ToBool(a)
	}
	return toTruthSet(a).and(toTruthSet(b)).toValue(&andOp, a, b)
}

// Or returns the disjunction of a and b. A true operand absorbs an error in the other.
func Or(a, b Value) Value {
	switch {
	case a.IsFalse():
		return ToBool(b)
	case b.IsFalse():
		return ToBool(a)
	}
	return toTruthSet(a).not().and(toTruthSet(b).not()).not().toValue(&orOp, a, b)
}

// In returns the condition that v lies in test. Every comparison with a concrete value reduces
// to In, and branch-and-prune takes its branch points from the recorded tests.
func In(v Value, test IntervalSet) Value {
	switch v.d {
	case tagNA:
		return False
	case tagError:
		return v
	case tagSymbolic:
		node := v.node()
		inside, outside := node.Intervals.testOverlap(test, node.IntegersOnly)
		r := truthSet{inside, outside || node.MayBeNA, node.err}.toValue(&inOp, v, Value{})
		if r.IsSymbolic() {
			r.node().test = test
		}
		return r
	}
	return Bool(test.Contains(v))
}

// TestApplicable returns the condition that v is not NA. An error is propagated.
func TestApplicable(v Value) Value {
	switch v.d {
	case tagError:
		return v
	case tagSymbolic:
		node := v.node()
		return truthSet{len(node.Intervals) > 0 || node.list != nil, node.MayBeNA, node.err}.toValue(nil, v, Value{})
	}
	return Bool(!v.IsNA())
}

// Select returns a if condition is true, and b otherwise. An unreachable branch is not
// inspected, and may be the zero Value.
func Select(condition, a, b Value) Value {
	t := toTruthSet(condition)
	switch {
	case !t.canBeTrue && !t.canBeFalse:
		return condition
	case !t.canBeTrue:
		a = b
	case !t.canBeFalse:
		b = a
	}
	if t.err == 0 && Equal(a, b) {
		return a
	}
	domain := b.Domain()
	if a.d != 1 || !domain.Intervals.Contains(a) { // in a long chain of conditionals, a is usually in the domain already
		domain = domain.Union(a.Domain())
	}
	domain.err = cmp.Or(domain.err, t.err)
	if a.isAnyList() || b.isAnyList() {
		return selectList(domain, condition, a, b)
	}
	return domain.newValue(&selectOp, condition, a, b)
}

// SelectUnknown returns a value that may be any of values, as a function of dependencies.
// values must not be empty.
func SelectUnknown(values []Value, dependencies ...Value) Value {
	selector := UnknownBool(dependencies...)
	var scalars, branches []Value
	for _, v := range values {
		if v.IsConcrete() && !v.IsList() {
			scalars = append(scalars, v)
		} else {
			branches = append(branches, v)
		}
	}
	if scalars != nil { // merged in one step, since a long list is mostly concrete scalars
		areIntegers := !slices.ContainsFunc(scalars, func(v Value) bool { return !v.IsExact() || !v.IsInteger() })
		branches = append(branches, NewOpaque(Domain{Intervals: NewPointSet(scalars), IntegersOnly: areIntegers}, selector))
	}
	result := branches[0]
	for _, other := range branches[1:] {
		result = Select(selector, other, result)
	}
	return result
}

// RequireInRange returns v if it lies in allowed, and otherwise an error with the given code.
func RequireInRange(v Value, allowed IntervalSet, code ErrorCode) Value {
	if v.IsConcrete() && !allowed.Contains(v) {
		return NewError(code)
	}
	if !v.IsSymbolic() {
		return v
	}
	node := v.node()
	if _, outside := node.Intervals.testOverlap(allowed, node.IntegersOnly); !outside {
		return v
	}
	return node.Restrict(allowed).WithError(code).newValue(&selectOp, In(v, allowed), v, NewError(code))
}

// TestFailure returns an unknown Boolean that depends on v if v is symbolic and may be an
// error. Otherwise it returns False.
func TestFailure(v Value) Value {
	if !v.IsSymbolic() || !v.node().MayFail() {
		return False
	}
	return boolDomain.newValue(nil, v, Value{}, Value{})
}
