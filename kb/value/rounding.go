package value

import (
	"math"
	"math/big"
)

func floor(v Value) Value {
	switch v.d {
	case 1, tagInfinite:
		return v
	case tagFloat:
		x := math.Floor(v.Float64())
		if math.Abs(x) >= 1<<62 {
			return v
		}
		return Int(int64(x))
	case tagBig:
		return fromBigInts(new(big.Int).Div(v.toBigInts()), big.NewInt(1))
	}
	q := v.n / v.d
	if v.n%v.d < 0 {
		q--
	}
	return Int(q)
}

func ceil(v Value) Value { return negate(floor(negate(v))) }

// powerOfTen returns 10^n.
func powerOfTen(n int64) Value {
	if n >= 0 && n < int64(len(powersOfTen)) {
		return Int(powersOfTen[n])
	}
	return power(Int(10), Int(n))
}

var powersOfTen = [...]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// round rounds v to the given number of decimals, half away from zero.
func round(v, decimals Value) Value {
	n, ok := decimals.Int64()
	switch {
	case !ok:
		return NewError(NotInteger)
	case n < -300 || n > 300:
		return NewError(TooManyDecimals)
	case n == 0 && v.d == tagFloat && math.Abs(v.fastFloat64()) < 1<<52:
		return Int(int64(math.Round(v.fastFloat64())))
	case v.Sign() < 0:
		return negate(round(negate(v), decimals))
	}
	scale := powerOfTen(n)
	scaled := multiply(v, scale)
	switch {
	case scaled.IsError():
		return v // a float this large has no fractional digits
	case scaled.d > 0 && scale.d == 1:
		q, r := scaled.n/scaled.d, scaled.n%scaled.d
		if r >= scaled.d-r {
			q++
		}
		return Value{n: q, d: scale.n}
	}
	return divide(floor(add(scaled, half)), scale)
}

// modulo returns the remainder of a ÷ b with the sign of b, as spreadsheets do.
func modulo(a, b Value) Value {
	return Sub(a, Mul(b, Floor.ApplyUnary(divide(a, b))))
}

// OrderOfMagnitude returns the exponent of the leading digit of the positive number x: 2 for
// 350.
func OrderOfMagnitude(x float64) int {
	return int(math.Floor(math.Log10(min(max(x, 1e-300), 1e300)) + 1e-12))
}

// PowerOfTen returns 10^power as an exact number.
func PowerOfTen(power int) Value { return powerOfTen(int64(power)) }

// NextMultiple returns the next multiple of step after v, in the direction of the sign of
// step.
func (v Value) NextMultiple(step Value) Value { return Mul(Add(floor(Div(v, step)), Int(1)), step) }
