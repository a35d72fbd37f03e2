package value

import "sort"

// maxMonotoneOperand exceeds every date, and every count of months between two dates.
const maxMonotoneOperand = 4_000_000

// NewMonotoneOp returns the operation for f, a function of integers such as dates that is
// monotone in each operand. Monotonicity suffices to bound the result and to invert a test of
// it. Operands are clamped to ±maxMonotoneOperand.
func NewMonotoneOp(f func(a, b int) int) *Op {
	concrete := func(a, b Value) Value { return Int(int64(f(clampOperand(a), clampOperand(b)))) }
	corner := func(x, y bound) bound {
		v := concrete(x.value, y.value)
		if trend := Compare(v, concrete(shrinkInfinity(x.value), shrinkInfinity(y.value))); trend != 0 { // f has not saturated at the clamp, so it is unbounded
			return infiniteBound(trend)
		}
		return bound{value: v}
	}
	return &Op{concrete: concrete, intervals: func(out *Domain, a, b interval) { out.addCornerRange(a, b, corner) }, integrality: alwaysInteger, isMonotone: true}
}

// shrinkInfinity replaces an infinite v with a value slightly inside ±maxMonotoneOperand.
func shrinkInfinity(v Value) Value {
	if v.IsInfinite() {
		return Int(v.n * (maxMonotoneOperand - 1000))
	}
	return v
}

// clampOperand returns v as an int, clamped to ±maxMonotoneOperand.
func clampOperand(v Value) int {
	return int(min(max(v.Float64(), -maxMonotoneOperand), maxMonotoneOperand))
}

// findPreimage returns the integers x for which f(x) lies in test, by binary search. f must be
// monotone.
func findPreimage(f func(Value) Value, test IntervalSet) (preimage IntervalSet) {
	isIncreasing := Compare(f(negativeInfinity), f(positiveInfinity)) <= 0
	invert := func(endpoint Endpoint) Endpoint {
		switch n := sort.Search(2*maxMonotoneOperand+1, func(i int) bool {
			return IntervalSet{endpoint}.Contains(f(Int(int64(i-maxMonotoneOperand)))) == isIncreasing
		}); n {
		case 0:
			return lowestEndpoint
		case 2*maxMonotoneOperand + 1:
			return highestEndpoint
		default:
			return Endpoint{Int(int64(n - maxMonotoneOperand)), false}
		}
	}
	for lo, hi := range test.All() {
		from, to := invert(lo), invert(hi)
		preimage = preimage.Union(NewInterval(minEndpoint(from, to), maxEndpoint(from, to)))
	}
	return preimage
}
