package value

import (
	"cmp"
	"math"
)

// An Op is a unary or binary operation, defined by one function for concrete operands and one
// for intervals. It propagates an error operand, and turns NA into a NotApplicable error.
type Op struct {
	concrete func(a, b Value) Value
	// intervals adds to out every result for operands in the intervals a and b.
	intervals   func(out *Domain, a, b interval)
	integrality integrality
	isMonotone  bool
}

func newOp(concrete func(a, b Value) Value, intervals func(out *Domain, a, b interval), rule integrality) Op {
	return Op{concrete: concrete, intervals: intervals, integrality: rule}
}

// An integrality says when the result of an Op is an integer.
type integrality uint8

const (
	mayBeFractional   integrality = iota
	preservesIntegers             // integer operands give an integer result
	alwaysInteger
	roundsToDecimals // like preservesIntegers, and an integer if the second operand is not positive
)

// yieldsIntegers reports whether every result is an integer, for operands in the domains x and y.
func (rule integrality) yieldsIntegers(x, y Domain) bool {
	if rule == alwaysInteger || rule == roundsToDecimals && len(y.Intervals) > 0 && y.Intervals.Hi().Value.Sign() <= 0 {
		return true
	}
	return rule != mayBeFractional && x.IntegersOnly && y.IntegersOnly
}

// An interval is the contiguous range of values between two endpoints.
type interval struct{ lo, hi Endpoint }

// addInterval adds the values between lo and hi to the domain.
func (domain *Domain) addInterval(lo, hi Endpoint) {
	domain.Intervals = domain.Intervals.Union(NewInterval(lo, hi))
}

// ApplyLifted returns f(a, b, c), where f accepts only concrete values. If an argument is
// symbolic, it returns an opaque value with resultDomain, which must cover every result of f.
// Errors and NA are handled as in Op.
func ApplyLifted(resultDomain Domain, f func(a, b, c Value) Value, a, b, c Value) Value {
	allConcrete := true
	for _, v := range [...]Value{a, b, c} {
		switch {
		case v.IsError():
			return v
		case v.IsNA():
			return NewError(NotApplicable)
		case v.IsSymbolic():
			allConcrete = false
			if v.node().MayBeNA {
				resultDomain = resultDomain.WithError(NotApplicable)
			}
		}
	}
	if allConcrete {
		return f(a, b, c)
	}
	return NewOpaque(resultDomain, a, b, c)
}

// Convert maps v to another type with f, and leaves NA and errors unchanged. A symbolic v is
// mapped value by value if its domain is small, and otherwise gives an opaque value with
// resultDomain.
func Convert(v Value, resultDomain Domain, f func(Value) Value) Value {
	if v.IsConcrete() {
		return f(v)
	}
	if !v.IsSymbolic() {
		return v
	}
	source := v.node().Domain
	if source.Count() <= 4*maxIntervals {
		resultDomain = Domain{IntegersOnly: true}
		for x := range source.Intervals.Values() {
			resultDomain = resultDomain.Union(f(x).Domain())
		}
	}
	resultDomain.MayBeNA = resultDomain.MayBeNA || source.MayBeNA
	return NewOpaque(resultDomain, v)
}

// ApplyUnary applies the unary operation op to v.
func (op *Op) ApplyUnary(v Value) Value { return op.Apply(v, zero) }

// Apply applies op to a and b. If either is symbolic, the domain of the result covers every
// combination of their values.
func (op *Op) Apply(a, b Value) Value {
	switch {
	case a.IsConcrete() && b.IsConcrete():
		return op.concrete(a, b)
	case a.IsError():
		return a
	case b.IsError():
		return b
	case a.IsNA() || b.IsNA():
		return NewError(NotApplicable)
	}
	x, y := a.Domain(), b.Domain()
	out := Domain{IntegersOnly: op.integrality.yieldsIntegers(x, y), err: cmp.Or(x.err, y.err)}
	if x.MayBeNA || y.MayBeNA {
		out = out.WithError(NotApplicable)
	}
	areBothSymbolic := a.IsSymbolic() && b.IsSymbolic()
	isLongProduct := op == &mulOp && areBothSymbolic && (x.Intervals.hasLongFraction() || y.Intervals.hasLongFraction())
	if len(x.Intervals)*len(y.Intervals) > 4*maxIntervalPairs || isLongProduct {
		x.Intervals, y.Intervals = x.Intervals.Hull(), y.Intervals.Hull()
	}
	for alo, ahi := range x.Intervals.All() {
		for blo, bhi := range y.Intervals.All() {
			if !isPoint(alo, ahi) || !isPoint(blo, bhi) {
				op.intervals(&out, interval{alo, ahi}, interval{blo, bhi})
			} else if v := op.concrete(alo.Value, blo.Value); v.IsError() {
				out = out.WithError(v.EvalError().Code)
			} else {
				out.addInterval(Endpoint{v, false}, Endpoint{v, true})
			}
		}
	}
	if areBothSymbolic { // with a constant operand, Walker.traceTest needs the exact image
		out.Intervals = out.Intervals.widenBigEndpoints()
	}
	return out.newValue(op, a, b, Value{})
}

// maxIntervalPairs limits the cost of Apply, which uses the operands' hulls when they have
// more pairs of intervals than this.
const maxIntervalPairs = 8

// A bound is an endpoint in the form that interval arithmetic uses: a value and whether it is
// excluded.
type bound struct {
	value  Value
	isOpen bool
}

// bounds returns the lower and upper bound of s.
func (s interval) bounds() [2]bound {
	return [2]bound{{s.lo.Value, s.lo.IsAfter}, {s.hi.Value, !s.hi.IsAfter}}
}

// addCornerRange adds the range of f over a × b to the domain. f must be monotone in each
// argument, so that its extremes are at the four corners.
func (domain *Domain) addCornerRange(a, b interval, f func(x, y bound) bound) {
	x, y := a.bounds(), b.bounds()
	domain.addRangeOf(f(x[0], y[0]), f(x[0], y[1]), f(x[1], y[0]), f(x[1], y[1]))
}

// addRangeOf adds the values between the least and the greatest of extremes to the domain.
func (domain *Domain) addRangeOf(extremes ...bound) {
	lo, hi := highestEndpoint, lowestEndpoint
	for _, e := range extremes {
		if e.value.IsError() { // overflow
			domain.addInterval(lowestEndpoint, highestEndpoint)
			*domain = domain.WithError(Overflow)
			return
		}
		// A float result can round onto an open bound, so its bound is treated as closed.
		open := e.value.IsInfinite() || e.isOpen && e.value.d != tagFloat
		lo = minEndpoint(lo, Endpoint{e.value, open})
		hi = maxEndpoint(hi, Endpoint{e.value, !open})
	}
	domain.addInterval(lo, hi)
}

// splitAtZero calls visit with the negative and the positive part of s, where they exist, and
// reports whether s contains zero.
func (s interval) splitAtZero(visit func(part interval, sign int)) (hasZero bool) {
	before, after := Endpoint{zero, false}, Endpoint{zero, true}
	if s.lo.Compare(before) < 0 {
		visit(interval{s.lo, minEndpoint(s.hi, before)}, -1)
	}
	if s.hi.Compare(after) > 0 {
		visit(interval{maxEndpoint(s.lo, after), s.hi}, 1)
	}
	return s.lo.Compare(before) <= 0 && s.hi.Compare(after) >= 0
}

func minEndpoint(e, f Endpoint) Endpoint {
	if e.Compare(f) <= 0 {
		return e
	}
	return f
}

func maxEndpoint(e, f Endpoint) Endpoint {
	if e.Compare(f) >= 0 {
		return e
	}
	return f
}

func (s interval) negate() interval {
	return interval{Endpoint{negate(s.hi.Value), !s.hi.IsAfter}, Endpoint{negate(s.lo.Value), !s.lo.IsAfter}}
}

// infiniteBound returns the open bound at -∞ for sign -1, or at +∞ for sign 1.
func infiniteBound(sign int) bound { return bound{Value{n: int64(sign), d: tagInfinite}, true} }

// floatToBound returns a closed bound at x, or an open one if x is infinite.
func floatToBound(x float64) bound {
	if math.IsInf(x, 0) {
		return infiniteBound(cmp.Compare(x, 0))
	}
	return bound{value: Float(x)}
}
