package value

import (
	"math"
	"slices"
)

// boundDigits is the number of significant digits that widenBigEndpoints keeps.
const boundDigits = 10

// widenBigEndpoints returns a superset of s in which each endpoint that is a big fraction is rounded
// outward. The exact bounds of a long product of unknowns would have thousands of digits.
func (s IntervalSet) widenBigEndpoints() IntervalSet {
	if !slices.ContainsFunc(s, func(e Endpoint) bool { return e.Value.d == tagBig }) {
		return s
	}
	var widened IntervalSet
	for lo, hi := range s.All() {
		widened = widened.Union(NewInterval(lo.roundBig(floor), hi.roundBig(ceil)))
	}
	return widened
}

// hasLongFraction reports whether the least or the greatest endpoint of s is a fraction with about
// boundDigits digits or more, as after many multiplications.
func (s IntervalSet) hasLongFraction() bool {
	isLong := func(v Value) bool { return v.d == tagBig || v.d > 1 && !areSmallFractions(v, v) }
	return len(s) > 0 && (isLong(s.Lo().Value) || isLong(s.Hi().Value))
}

// roundBig returns e, rounded to boundDigits digits by roundToInteger if it is a big fraction.
func (e Endpoint) roundBig(roundToInteger func(Value) Value) Endpoint {
	if e.Value.d != tagBig {
		return e
	}
	n, d := e.Value.toBigInts()
	magnitude := int64(math.Floor((log2(n) - log2(d)) * math.Ln2 / math.Ln10))
	scale := powerOfTen(boundDigits - 1 - magnitude)
	scaled := Mul(e.Value, scale)
	if !scaled.IsExact() { // a float or an overflow, past MaxBits
		return e
	}
	rounded := Div(roundToInteger(scaled), scale)
	if !rounded.IsExact() {
		return e
	}
	return Endpoint{rounded, e.IsAfter}
}
