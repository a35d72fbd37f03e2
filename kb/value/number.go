package value

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// A number is a fraction of two int64s, reduced only on overflow, which is more than twice as
// fast as reducing every result. A result that still overflows becomes a bigFraction, and
// beyond MaxBits a float.

// MaxBits is the maximum bit length of an exact numerator or denominator.
const MaxBits = 8192

// A bigFraction is an exact number that overflows int64. It too is left unreduced, since a big
// GCD costs about a hundred multiplications.
type bigFraction struct{ n, d *big.Int }

// toBigInts returns the numerator and denominator of the exact number v. The caller must not
// modify them.
func (v Value) toBigInts() (n, d *big.Int) {
	if v.d == tagBig {
		return v.bigFraction().n, v.bigFraction().d
	}
	return big.NewInt(v.n), big.NewInt(v.d)
}

// fromBigInts returns n/d in the smallest representation that holds it. d must be positive.
func fromBigInts(n, d *big.Int) Value {
	if size := max(n.BitLen(), d.BitLen()); size > 63 && size <= 256 || size > MaxBits {
		if g := new(big.Int).GCD(nil, nil, n, d); g.BitLen() > 1 {
			n, d = new(big.Int).Quo(n, g), new(big.Int).Quo(d, g)
		}
	}
	switch size := max(n.BitLen(), d.BitLen()); {
	case n.Sign() == 0:
		return Int(0)
	case size <= 63:
		return Value{n: n.Int64(), d: d.Int64()}
	case size <= MaxBits:
		return (&bigFraction{n, d}).toValue()
	}
	return Float(divideToFloat(n, d))
}

// divideToFloat returns the float64 nearest to n/d.
func divideToFloat(n, d *big.Int) float64 {
	x, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(n), new(big.Float).SetInt(d)).Float64()
	return x
}

// Float64 returns the float64 nearest to the number v.
func (v Value) Float64() float64 {
	switch v.d {
	case tagBig:
		return divideToFloat(v.toBigInts())
	case tagInfinite:
		return math.Inf(int(v.n))
	}
	return v.fastFloat64()
}

// fastFloat64 is Float64 for a float or an int64 fraction. It is small enough to be inlined.
func (v Value) fastFloat64() float64 {
	if v.d == tagFloat {
		return math.Float64frombits(uint64(v.n))
	}
	return float64(v.n) / float64(v.d)
}

// Int64 returns v as an int64. ok is false if v is not an integer or does not fit.
func (v Value) Int64() (n int64, ok bool) {
	switch {
	case v.d == 1:
		return v.n, true
	case v.d > 0:
		return v.n / v.d, v.n%v.d == 0
	case v.IsInteger():
		w := floor(v)
		return w.n, w.d == 1
	}
	return 0, false
}

// IsInteger reports whether v is a number with no fractional part.
func (v Value) IsInteger() bool {
	if v.d > 0 {
		return v.d == 1 || v.n%v.d == 0
	}
	return (v.d == tagFloat || v.d == tagBig) && Compare(floor(v), v) == 0
}

// Sign returns -1, 0 or 1 as the number v is negative, zero or positive.
func (v Value) Sign() int {
	switch v.d {
	case tagFloat:
		return cmp.Compare(v.Float64(), 0)
	case tagBig:
		return v.bigFraction().n.Sign()
	}
	return cmp.Compare(v.n, 0)
}

func absUint64(n int64) uint64 { return uint64(max(n, -n)) }

// areSmallFractions reports whether a and b are int64 fractions whose cross products fit in an
// int64 with one spare bit.
func areSmallFractions(a, b Value) bool {
	return (absUint64(a.n)|absUint64(b.n)|uint64(a.d-1)|uint64(b.d-1))>>30 == 0
}

// checkedMul returns a × b, and false if that overflows.
func checkedMul(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(absUint64(a), absUint64(b))
	return a * b, hi == 0 && lo <= math.MaxInt64
}

// checkedAdd returns a + b, and false if that overflows or is math.MinInt64.
func checkedAdd(a, b int64) (int64, bool) {
	c := a + b
	return c, (a^c)&(b^c) >= 0 && c != math.MinInt64
}

// gcd returns the greatest common divisor of |a| and |b|, by the binary algorithm.
func gcd(a, b int64) int64 {
	x, y := absUint64(a), absUint64(b)
	if x == 0 || y == 0 {
		return int64(x | y)
	}
	shift := bits.TrailingZeros64(x | y)
	for x >>= bits.TrailingZeros64(x); y != 0; {
		y >>= bits.TrailingZeros64(y)
		x, y = min(x, y), max(x, y)-min(x, y)
	}
	return int64(x << shift)
}

// reduce returns an int64 fraction in lowest terms, and any other value unchanged.
func (v Value) reduce() Value {
	if v.d <= 1 {
		return v
	}
	g := gcd(v.n, v.d)
	return Value{n: v.n / g, d: v.d / g}
}

func isEitherFloat(a, b Value) bool { return a.d == tagFloat || b.d == tagFloat }

// canUseFastFloat reports whether one of a and b is a float, and the other a float or an int64
// fraction.
func canUseFastFloat(a, b Value) bool {
	return min(a.d, b.d) == tagFloat && a.d != tagNone && b.d != tagNone
}

// add returns a + b for concrete numbers. It tries int64 arithmetic, unreduced and then
// reduced, before big integers.
func add(a, b Value) Value {
	if isEitherFloat(a, b) {
		return Float(a.Float64() + b.Float64())
	}
	if a.d > 0 && b.d > 0 {
		if c, ok := addInt64Fractions(a, b, 1); ok {
			return c
		}
		a, b = a.reduce(), b.reduce()
		if c, ok := addInt64Fractions(a, b, gcd(a.d, b.d)); ok {
			return c
		}
	}
	return addBigFractions(a, b)
}

// addBigFractions returns a + b for exact numbers. One denominator often divides the other, as those
// of decimals do. The sum then keeps the greater one, and is cheaper to reduce.
func addBigFractions(a, b Value) Value {
	an, ad := a.toBigInts()
	bn, bd := b.toBigInts()
	if ad.Cmp(bd) < 0 {
		an, ad, bn, bd = bn, bd, an, ad
	}
	var scale, remainder big.Int
	scale.QuoRem(ad, bd, &remainder)
	if remainder.Sign() == 0 {
		n := multiplyBig(bn, &scale)
		return fromBigInts(n.Add(n, an), ad)
	}
	n := multiplyBig(an, bd)
	return fromBigInts(n.Add(n, multiplyBig(bn, ad)), multiplyBig(ad, bd))
}

// addInt64Fractions returns a + b, and false on overflow. g must divide both denominators.
func addInt64Fractions(a, b Value, g int64) (Value, bool) {
	if a.d == b.d {
		n, ok := checkedAdd(a.n, b.n)
		return Value{n: n, d: a.d}, ok
	}
	x, ok1 := checkedMul(a.n, b.d/g)
	y, ok2 := checkedMul(b.n, a.d/g)
	d, ok3 := checkedMul(a.d, b.d/g)
	n, ok4 := checkedAdd(x, y)
	return Value{n: n, d: d}, ok1 && ok2 && ok3 && ok4
}

func multiplyBig(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

func negate(v Value) Value {
	switch v.d {
	case tagFloat:
		return Float(-v.Float64())
	case tagBig:
		n, d := v.toBigInts()
		return (&bigFraction{new(big.Int).Neg(n), d}).toValue()
	}
	v.n = -v.n
	return v
}

func subtract(a, b Value) Value { return add(a, negate(b)) }

// multiply returns a × b for concrete numbers. It tries int64 arithmetic, unreduced and then
// reduced, before big integers.
func multiply(a, b Value) Value {
	if isEitherFloat(a, b) {
		return Float(a.Float64() * b.Float64())
	}
	if a.d > 0 && b.d > 0 {
		if c, ok := multiplyInt64Fractions(a, b); ok {
			return c
		}
		a, b = a.reduce(), b.reduce()
		a, b = Value{n: a.n, d: b.d}.reduce(), Value{n: b.n, d: a.d}.reduce()
		if c, ok := multiplyInt64Fractions(a, b); ok {
			return c
		}
	}
	an, ad := a.toBigInts()
	bn, bd := b.toBigInts()
	return fromBigInts(multiplyBig(an, bn), multiplyBig(ad, bd))
}

// multiplyInt64Fractions returns a × b, and false on overflow.
func multiplyInt64Fractions(a, b Value) (Value, bool) {
	n, ok1 := checkedMul(a.n, b.n)
	d, ok2 := checkedMul(a.d, b.d)
	return Value{n: n, d: d}, ok1 && ok2
}

// divide returns a ÷ b for concrete numbers, or a DivisionByZero error.
func divide(a, b Value) Value {
	switch sign := b.Sign(); {
	case sign == 0:
		return NewError(DivisionByZero)
	case isEitherFloat(a, b):
		return Float(a.Float64() / b.Float64())
	case sign < 0:
		return divide(negate(a), negate(b))
	case b.d == tagBig:
		return multiply(a, (&bigFraction{b.bigFraction().d, b.bigFraction().n}).toValue())
	}
	return multiply(a, Value{n: b.d, d: b.n})
}

var (
	zero = Int(0)
	one  = Int(1)
	half = Value{n: 1, d: 2}
)
