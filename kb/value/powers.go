package value

import (
	"math"
	"math/big"
	"math/bits"
)

// FloatPower returns x^y, with a fast path for squares.
func FloatPower(x, y float64) float64 {
	if y == 2 {
		return x * x
	}
	return math.Pow(x, y)
}

// power returns a^b for concrete numbers. The result is exact if b is an integer and it fits
// in MaxBits, or if tryExactPower succeeds.
func power(a, b Value) Value {
	if b == Int(2) && areSmallFractions(a, a) {
		return Mul(a, a)
	}
	if a.Sign() == 0 && b.Sign() < 0 {
		return NewError(DivisionByZero)
	}
	e, isInteger := b.Int64()
	if !isInteger || !a.IsExact() {
		if v, ok := tryExactPower(a, b); ok {
			return v
		}
		return Float(FloatPower(a.Float64(), b.Float64()))
	}
	if e < 0 {
		a = divide(one, a)
		e = -e
	}
	a = a.reduce()
	if a.d > 0 && e < 63 && int64(bits.Len64(absUint64(a.n)|uint64(a.d)))*e < 63 {
		c := one
		for range e {
			c.n, c.d = c.n*a.n, c.d*a.d
		}
		return c
	}
	n, d := a.toBigInts()
	if size := int64(max(n.BitLen(), d.BitLen()) - 1); size > 0 && e > MaxBits/size {
		return Float(math.Pow(a.Float64(), float64(e)))
	}
	exponent := big.NewInt(e)
	return fromBigInts(new(big.Int).Exp(n, exponent, nil), new(big.Int).Exp(d, exponent, nil))
}

// tryExactPower returns a^b for a fractional b if the root is an int64 fraction, so that
// 1.331^(1/3) is exactly 1.1. Otherwise it reports false.
func tryExactPower(a, b Value) (Value, bool) {
	if a.d <= 0 || b.d <= 0 || a.n <= 0 {
		return Value{}, false
	}
	a, b = a.reduce(), b.reduce()
	if b.d > 62 {
		return Value{}, false
	}
	nearestRoot := func(n int64) int64 { return int64(math.Round(math.Pow(float64(n), 1/float64(b.d)))) }
	root := Value{n: nearestRoot(a.n), d: nearestRoot(a.d)}
	if !Equal(power(root, Int(b.d)), a) {
		return Value{}, false
	}
	return power(root, Int(b.n)), true
}

// squareRoot returns the square root of v, which is exact if it is an int64 fraction.
func squareRoot(v Value) Value {
	if square, ok := checkedMul(v.n, v.d); ok && v.d > 0 && square >= 0 { // √(n/d) = √(nd)/d, which avoids reducing v first
		if root := int64(math.Sqrt(float64(square))); root*root == square {
			return Value{n: root, d: v.d}.reduce()
		}
	} else {
		v = v.reduce()
		if v.d > 0 && v.n >= 0 {
			n, d := int64(math.Sqrt(float64(v.n))), int64(math.Sqrt(float64(v.d)))
			if n*n == v.n && d*d == v.d {
				return Value{n: n, d: d}
			}
		}
	}
	return Float(math.Sqrt(v.Float64()))
}
