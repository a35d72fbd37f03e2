package value

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// An Endpoint is a position immediately before Value, or immediately after it if IsAfter is
// true. [1..5) runs from before 1 to before 5, so open and closed bounds need no separate
// cases.
type Endpoint struct {
	Value   Value
	IsAfter bool
}

var lowestEndpoint, highestEndpoint = Endpoint{negativeInfinity, true}, Endpoint{positiveInfinity, false}

// Compare returns -1, 0 or 1 as e is before, at or after f.
func (e Endpoint) Compare(f Endpoint) int {
	if c := Compare(e.Value, f.Value); c != 0 || e.IsAfter == f.IsAfter {
		return c
	}
	if e.IsAfter {
		return 1
	}
	return -1
}

// An IntervalSet is an immutable set of values, stored as endpoints in ascending order. Each
// consecutive pair encloses one interval.
type IntervalSet []Endpoint

// AllValues is the set of all values.
var AllValues = IntervalSet{lowestEndpoint, highestEndpoint}

// NewPoint returns the set that contains only v.
func NewPoint(v Value) IntervalSet { return IntervalSet{{v, false}, {v, true}} }

// NewClosedInterval returns the set of values from lo to hi, inclusive.
func NewClosedInterval(lo, hi Value) IntervalSet {
	return NewInterval(Endpoint{lo, false}, Endpoint{hi, true})
}

// NewInterval returns the set of values between lo and hi, which is empty unless lo is before
// hi.
func NewInterval(lo, hi Endpoint) IntervalSet {
	if lo.Compare(hi) >= 0 {
		return nil
	}
	return IntervalSet{lo, hi}
}

// NewPointSet returns the set that contains exactly values.
func NewPointSet(values []Value) IntervalSet {
	values = slices.CompactFunc(slices.SortedFunc(slices.Values(values), Compare), Equal)
	out := make(IntervalSet, 0, 2*len(values))
	for _, v := range values {
		out = append(out, Endpoint{v, false}, Endpoint{v, true})
	}
	return out
}

// Lo returns the first endpoint of s, which must not be empty.
func (s IntervalSet) Lo() Endpoint { return s[0] }

// Hi returns the last endpoint of s, which must not be empty.
func (s IntervalSet) Hi() Endpoint { return s[len(s)-1] }

// Hull returns the smallest single interval that covers s.
func (s IntervalSet) Hull() IntervalSet {
	if len(s) <= 2 {
		return s
	}
	return IntervalSet{s.Lo(), s.Hi()}
}

// All yields the lower and upper endpoint of each interval.
func (s IntervalSet) All() iter.Seq2[Endpoint, Endpoint] {
	return func(yield func(Endpoint, Endpoint) bool) {
		for i := 0; i < len(s) && yield(s[i], s[i+1]); i += 2 {
		}
	}
}

// Rank returns the number of endpoints before the concrete value v. The endpoints must be
// sorted, but need not be paired.
func (s IntervalSet) Rank(v Value) int {
	lo, hi := 0, len(s)
	for lo < hi {
		mid := int(uint(lo+hi) >> 1)
		e, c := &s[mid], 0
		if e.Value.d == v.d && v.d > 0 {
			c = compareFinite(e.Value.n, v.n)
		} else {
			c = Compare(e.Value, v)
		}
		if c < 0 || c == 0 && !e.IsAfter {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

// Contains reports whether the concrete value v is in s.
func (s IntervalSet) Contains(v Value) bool { return s.Rank(v)&1 == 1 }

// sweep calls visit for each endpoint of s or t in ascending order. inS and inT say whether
// the values immediately after the endpoint are in each set.
func (s IntervalSet) sweep(t IntervalSet, visit func(e Endpoint, inS, inT bool)) {
	for i, j := 0, 0; i < len(s) || j < len(t); {
		var c int
		switch {
		case j == len(t):
			c = -1
		case i == len(s):
			c = 1
		default:
			c = s[i].Compare(t[j])
		}
		var e Endpoint
		if c >= 0 {
			e = t[j]
			j++
		}
		if c <= 0 {
			e = s[i]
			i++
		}
		visit(e, i&1 == 1, j&1 == 1)
	}
}

// combine returns the set of values for which keep is true, given their membership in s and t.
func (s IntervalSet) combine(t IntervalSet, keep func(inS, inT bool) bool) IntervalSet {
	out := make(IntervalSet, 0, len(s)+len(t))
	s.sweep(t, func(e Endpoint, inS, inT bool) {
		if keep(inS, inT) != (len(out)&1 == 1) {
			out = append(out, e)
		}
	})
	return out
}

// Union returns the values that are in s or t.
func (s IntervalSet) Union(t IntervalSet) IntervalSet {
	switch {
	case len(s) == 0:
		return t
	case len(t) == 0:
		return s
	}
	return s.combine(t, func(a, b bool) bool { return a || b })
}

// Intersect returns the values that are in both s and t.
func (s IntervalSet) Intersect(t IntervalSet) IntervalSet {
	return s.combine(t, func(a, b bool) bool { return a && b })
}

// Subtract returns the values of s that are not in t.
func (s IntervalSet) Subtract(t IntervalSet) IntervalSet {
	return s.combine(t, func(a, b bool) bool { return a && !b })
}

// testOverlap reports whether s has values inside t, and whether it has values outside t. If
// integersOnly is true, only integers are considered.
func (s IntervalSet) testOverlap(t IntervalSet, integersOnly bool) (inside, outside bool) {
	var previous Endpoint
	var wasInS, wasInT bool
	s.sweep(t, func(e Endpoint, inS, inT bool) {
		if wasInS && (!integersOnly || Compare(firstInteger(previous), lastInteger(e)) <= 0) {
			inside = inside || wasInT
			outside = outside || !wasInT
		}
		previous, wasInS, wasInT = e, inS, inT
	})
	return inside, outside
}

// firstInteger returns the least integer after lo.
func firstInteger(lo Endpoint) Value {
	if lo.IsAfter {
		return addOffset(floor(lo.Value), 1)
	}
	return ceil(lo.Value)
}

// lastInteger returns the greatest integer before hi.
func lastInteger(hi Endpoint) Value {
	if hi.IsAfter {
		return floor(hi.Value)
	}
	return addOffset(ceil(hi.Value), -1)
}

// addOffset returns v + offset, or v if it is infinite.
func addOffset(v Value, offset int64) Value {
	if v.IsInfinite() {
		return v
	}
	return Add(v, Int(offset))
}

// ToIntegers returns the integers of s as closed intervals, merging adjacent ones.
func (s IntervalSet) ToIntegers() IntervalSet {
	if s.isIntegerNormalized() {
		return s
	}
	out := make(IntervalSet, 0, len(s))
	for from, to := range s.All() {
		lo, hi := firstInteger(from), lastInteger(to)
		switch {
		case Compare(lo, hi) > 0:
		case len(out) > 0 && Compare(addOffset(out.Hi().Value, 1), lo) >= 0:
			out[len(out)-1] = Endpoint{hi, !hi.IsInfinite()}
		default:
			out = append(out, Endpoint{lo, lo.IsInfinite()}, Endpoint{hi, !hi.IsInfinite()})
		}
	}
	return out
}

// isIntegerNormalized reports whether s is already in the form that ToIntegers returns.
func (s IntervalSet) isIntegerNormalized() bool {
	for i, e := range s {
		isUpper := i&1 == 1
		if !e.Value.IsInfinite() && (e.Value.d != 1 || e.IsAfter != isUpper || i > 0 && !isUpper && e.Value.n-1 <= s[i-1].Value.n) {
			return false
		}
	}
	return true
}

// isPoint reports whether lo and hi enclose exactly one value.
func isPoint(lo, hi Endpoint) bool {
	return !lo.IsAfter && hi.IsAfter && Compare(lo.Value, hi.Value) == 0
}

// Count returns the number of values in s, or +Inf. If integersOnly is true, s must be a
// result of ToIntegers.
func (s IntervalSet) Count(integersOnly bool) float64 {
	n := 0.0
	for lo, hi := range s.All() {
		switch {
		case isPoint(lo, hi):
			n++
		case integersOnly:
			n += cmp.Or(hi.Value.Float64()-lo.Value.Float64(), math.Inf(1)) + 1
		default:
			return math.Inf(1)
		}
	}
	return n
}

// Values yields each value of s, whose Count must be finite.
func (s IntervalSet) Values() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for lo, hi := range s.All() {
			for v := lo.Value; ; v = addOffset(v, 1) {
				if !yield(v) {
					return
				}
				if Compare(v, hi.Value) >= 0 {
					break
				}
			}
		}
	}
}

// Bisect returns an interval that covers about the lower half of s. It returns nil if s has no
// midpoint, as for an interval of texts.
func (s IntervalSet) Bisect() IntervalSet {
	if len(s) > 2 {
		return IntervalSet{lowestEndpoint, s[len(s)/4*2-1]}
	}
	lo, hi := s.Lo().Value, s.Hi().Value
	var middle Value
	switch {
	case lo.d == tagText || hi.d == tagText:
		return nil
	case lo.IsInfinite() && hi.IsInfinite():
		middle = zero
	case lo.IsInfinite():
		middle = Sub(hi, Add(Abs.ApplyUnary(hi), one))
	case hi.IsInfinite():
		middle = Add(lo, Add(Abs.ApplyUnary(lo), one))
	default:
		middle = Mul(Add(lo, hi), half).reduce()
	}
	if !middle.IsConcrete() {
		return nil
	}
	return Le.ToIntervals(middle)
}
