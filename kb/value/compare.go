package value

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Compare returns -1, 0 or 1 as a is less than, equal to or greater than b. Both must be
// numbers, or both texts; either may be infinite.
func Compare(a, b Value) int {
	switch {
	case a.d == b.d && a.d > 0:
		return compareFinite(a.n, b.n)
	case areSmallFractions(a, b):
		return compareFinite(a.n*b.d, b.n*a.d)
	case canUseFastFloat(a, b):
		return compareFinite(a.fastFloat64(), b.fastFloat64())
	}
	return compareSlow(a, b)
}

// compareFinite is cmp.Compare without its tests for NaN, and without branches.
func compareFinite[T int64 | float64](a, b T) int {
	return boolToInt(a > b) - boolToInt(a < b)
}

// compareSlow implements Compare for infinities, texts, floats and fractions whose cross
// products may overflow int64.
func compareSlow(a, b Value) int {
	switch {
	case a.d == tagInfinite && b.d == tagInfinite:
		return compareFinite(a.n, b.n)
	case a.d == tagInfinite:
		return int(a.n)
	case b.d == tagInfinite:
		return -int(b.n)
	case a.d == tagText:
		return strings.Compare(a.Text(), b.Text())
	case isEitherFloat(a, b):
		return cmp.Compare(a.Float64(), b.Float64())
	case a.Sign() != b.Sign():
		return cmp.Compare(a.Sign(), b.Sign())
	case a.d > 0 && b.d > 0:
		ahi, alo := bits.Mul64(absUint64(a.n), uint64(b.d))
		bhi, blo := bits.Mul64(absUint64(b.n), uint64(a.d))
		return a.Sign() * cmp.Or(cmp.Compare(ahi, bhi), cmp.Compare(alo, blo))
	}
	an, ad := a.toBigInts()
	bn, bd := b.toBigInts()
	if logRatio := log2(an) - log2(ad) - log2(bn) + log2(bd); math.Abs(logRatio) > 1e-9 { // much cheaper than cross-multiplying
		return a.Sign() * cmp.Compare(logRatio, 0)
	}
	return multiplyBig(an, bd).Cmp(multiplyBig(bn, ad))
}

// log2 returns the base-2 logarithm of |x| to within 1e-11. x must not be zero.
func log2(x *big.Int) float64 {
	words, top := x.Bits(), 0.0
	low := max(0, len(words)-3)
	for _, word := range slices.Backward(words[low:]) {
		top = math.Ldexp(top, bits.UintSize) + float64(word)
	}
	return math.Log2(top) + float64(low*bits.UintSize)
}

// Equal reports whether a and b, which must have one type, are the same value. All errors are
// equal, and a symbolic value equals only itself.
func Equal(a, b Value) bool {
	switch {
	case a.d == tagList && b.d == tagList:
		return slices.EqualFunc(a.Items(), b.Items(), Equal)
	case a.IsConcrete() && b.IsConcrete():
		return Compare(a, b) == 0
	}
	return a == b || a.IsError() && b.IsError()
}

// A Key is a comparable form of a Value, for use as a map key. Values with the same Key are
// Equal.
type Key struct {
	value Value
	text  string
}

// HasCanonicalKey reports whether v is an int64 fraction or a text. Among such values, Equal
// ones have the same Key.
func (v Value) HasCanonicalKey() bool { return v.d > 0 || v.d == tagText }

// Key returns the map key of v.
func (v Value) Key() Key {
	if v.d == tagText {
		return Key{Value{d: tagText}, v.Text()}
	}
	return Key{value: v.reduce()}
}

// A Relation is a comparison operator, encoded as the bit set of the orderings that satisfy
// it.
type Relation uint8

// The comparison operators.
const (
	Lt Relation = 1 << iota
	Eq
	Gt
	Le = Lt | Eq
	Ge = Gt | Eq
	Ne = Lt | Gt
)

// Flip returns the relation with its operands swapped: Lt becomes Gt.
func (r Relation) Flip() Relation { return r&Eq | r&Lt<<2 | r&Gt>>2 }

// Negate returns the complement of r for concrete operands: Lt becomes Ge.
func (r Relation) Negate() Relation { return r ^ (Lt | Eq | Gt) }

func (r Relation) String() string { return [...]string{"", "<", "=", "≤", ">", "≠", "≥"}[r] }

// ToIntervals returns the set of values x that satisfy "x r operand".
func (r Relation) ToIntervals(operand Value) IntervalSet {
	endpoints := [...]Endpoint{lowestEndpoint, {operand, false}, {operand, true}, highestEndpoint}
	var out IntervalSet
	for i := range 3 {
		switch {
		case r&(1<<i) == 0:
		case i > 0 && r&(1<<(i-1)) != 0:
			out[len(out)-1] = endpoints[i+1]
		default:
			out = append(out, endpoints[i], endpoints[i+1])
		}
	}
	return out
}

// Apply evaluates "a r b". A comparison with NA is false, and an error operand is propagated.
func (r Relation) Apply(a, b Value) Value {
	if areSmallFractions(a, b) {
		return r.selectResult(compareFinite(a.n*b.d, b.n*a.d))
	}
	return r.applySlow(a, b)
}

// selectResult returns the result of r for operands whose Compare is order.
func (r Relation) selectResult(order int) Value { return Int(int64(r>>uint8(order+1)) & 1) }

// applySlow implements Apply for all values.
func (r Relation) applySlow(a, b Value) Value {
	switch {
	case a.IsConcrete() && b.IsConcrete() && !a.IsList():
		return r.selectResult(Compare(a, b))
	case a.IsError():
		return a
	case b.IsError():
		return b
	case a.IsList() && b.IsList():
		return Bool(Equal(a, b) == (r == Eq))
	case a.IsNA() && b.IsList() || a.IsList() && b.IsNA():
		return False
	case a.isAnyList() || b.isAnyList():
		return NewOpaque(boolDomain, a, b)
	case b.IsConcrete():
		return In(a, r.ToIntervals(b))
	case a.IsConcrete():
		return In(b, r.Flip().ToIntervals(a))
	}
	x, y := a.Domain(), b.Domain()
	var possible Relation
	if len(x.Intervals) > 0 && len(y.Intervals) > 0 {
		if Compare(x.Intervals.Lo().Value, y.Intervals.Hi().Value) < 0 {
			possible |= Lt
		}
		if Compare(x.Intervals.Hi().Value, y.Intervals.Lo().Value) > 0 {
			possible |= Gt
		}
		if overlaps, _ := x.Intervals.testOverlap(y.Intervals, false); overlaps {
			possible |= Eq
		}
	}
	t := truthSet{possible&r != 0, possible&^r != 0 || x.MayBeNA || y.MayBeNA, cmp.Or(x.err, y.err)}
	return t.toValue(&relationOps[r], a, b)
}

// relationOps identifies, by address, the symbolic nodes that each Relation produces.
var relationOps [8]Op

// AppendSignature appends bytes that identify v, which must be neither a list nor symbolic. Exact
// numbers that are Equal have the same bytes.
func (v Value) AppendSignature(out []byte) []byte {
	v = v.reduce()
	switch v.d {
	case tagBig:
		out = append(out, v.ToRat().String()...)
	case tagText:
		out = strconv.AppendQuote(out, v.Text())
	default:
		out = strconv.AppendInt(append(strconv.AppendInt(out, v.n, 10), '/'), v.d, 10)
	}
	return append(out, ';')
}
