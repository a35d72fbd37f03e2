package value

import "math"

// Add returns a + b.
func Add(a, b Value) Value {
	if areSmallFractions(a, b) {
		if a.d == b.d {
			return Value{n: a.n + b.n, d: a.d}
		}
		return Value{n: a.n*b.d + b.n*a.d, d: a.d * b.d}
	}
	if canUseFastFloat(a, b) {
		return Float(a.fastFloat64() + b.fastFloat64())
	}
	return addOp.Apply(a, b)
}

// Sub returns a - b.
func Sub(a, b Value) Value {
	if a.d > 0 && b.d > 0 {
		return Add(a, Value{n: -b.n, d: b.d})
	}
	if canUseFastFloat(a, b) {
		return Float(a.fastFloat64() - b.fastFloat64())
	}
	return subOp.Apply(a, b)
}

// Mul returns a × b.
func Mul(a, b Value) Value {
	if areSmallFractions(a, b) {
		return Value{n: a.n * b.n, d: a.d * b.d}
	}
	if canUseFastFloat(a, b) {
		return Float(a.fastFloat64() * b.fastFloat64())
	}
	return mulOp.Apply(a, b)
}

// Div returns a ÷ b.
func Div(a, b Value) Value {
	if areSmallFractions(a, b) && b.n > 0 {
		return Value{n: a.n * b.d, d: a.d * b.n}
	}
	return divOp.Apply(a, b)
}

// Numeric operations. Min and Max accept any ordered type. RequireInteger returns its operand,
// or a NotInteger error if that has a fractional part. ToFloat rounds to the nearest float64.
var (
	Pow, Mod, Min, Max, Abs, Floor, Ceil, Round, RequireInteger, Sqrt, Exp, Ln, Sin, Cos, ToFloat Op

	addOp, subOp, mulOp, divOp Op
)

// The operations are assigned in init because their definitions refer to each other.
func init() {
	addOp = newOp(add, addIntervals, preservesIntegers)
	subOp = newOp(subtract, func(out *Domain, a, b interval) { addIntervals(out, a, b.negate()) }, preservesIntegers)
	mulOp = newOp(multiply, multiplyIntervals, preservesIntegers)
	divOp = newOp(divide, divideIntervals, mayBeFractional)
	Pow = newOp(power, powerIntervals, mayBeFractional)
	Mod = newOp(modulo, moduloIntervals, preservesIntegers)
	Min = newExtremumOp(-1, minEndpoint)
	Max = newExtremumOp(1, maxEndpoint)
	Abs = newOp(adaptUnary(absolute), absoluteInterval, preservesIntegers)
	Floor = newOp(adaptUnary(floor), func(out *Domain, a, _ interval) { out.addClosedInterval(floor(a.lo.Value), lastInteger(a.hi)) }, alwaysInteger)
	Ceil = newOp(adaptUnary(ceil), func(out *Domain, a, _ interval) { out.addClosedInterval(firstInteger(a.lo), ceil(a.hi.Value)) }, alwaysInteger)
	Round = newOp(round, roundInterval, roundsToDecimals)
	RequireInteger = newOp(adaptUnary(requireInteger), requireIntegerInterval, alwaysInteger)
	Sqrt = newIncreasingOp(squareRoot, Endpoint{zero, false}, math.Sqrt)
	Exp = newIncreasingOp(adaptFloatFunc(math.Exp), lowestEndpoint, math.Exp)
	Ln = newIncreasingOp(logarithm, Endpoint{zero, true}, math.Log)
	Sin = newSinusoidOp(math.Sin)
	Cos = newSinusoidOp(math.Cos)
	identity := func(x float64) float64 { return x }
	ToFloat = newIncreasingOp(adaptFloatFunc(identity), lowestEndpoint, identity)
}

// adaptUnary gives f the two-operand signature of Op.concrete. The second operand is ignored.
func adaptUnary(f func(Value) Value) func(a, _ Value) Value {
	return func(a, _ Value) Value { return f(a) }
}

// adaptFloatFunc turns the float64 function f into a function of Values.
func adaptFloatFunc(f func(float64) float64) func(Value) Value {
	return func(v Value) Value { return Float(f(v.Float64())) }
}

// addClosedInterval adds [lo, hi] to the domain. An infinite endpoint is excluded.
func (domain *Domain) addClosedInterval(lo, hi Value) {
	domain.addInterval(Endpoint{lo, lo.IsInfinite()}, Endpoint{hi, !hi.IsInfinite()})
}

// addIntervals adds to out the range of x + y, for x in a and y in b.
func addIntervals(out *Domain, a, b interval) {
	sum := func(x, y bound, overflow Value) bound {
		if x.value.IsInfinite() || y.value.IsInfinite() {
			return bound{overflow, true}
		}
		if v := Add(x.value, y.value); !v.IsError() {
			return bound{v, (x.isOpen || y.isOpen) && v.IsExact()}
		}
		return bound{overflow, true}
	}
	x, y := a.bounds(), b.bounds()
	lo, hi := sum(x[0], y[0], negativeInfinity), sum(x[1], y[1], positiveInfinity)
	out.addInterval(Endpoint{lo.value, lo.isOpen}, Endpoint{hi.value, !hi.isOpen})
}

// multiplyIntervals adds to out the range of x × y, for x in a and y in b.
func multiplyIntervals(out *Domain, a, b interval) {
	if a.lo.Value.Sign() > 0 && b.lo.Value.Sign() > 0 { // the usual case needs two corners
		x, y := a.bounds(), b.bounds()
		out.addRangeOf(multiplyBounds(x[0], y[0]), multiplyBounds(x[1], y[1]))
		return
	}
	out.addCornerRange(a, b, multiplyBounds)
}

func multiplyBounds(x, y bound) bound {
	switch xs, ys := x.value.Sign(), y.value.Sign(); {
	case xs == 0 || ys == 0:
		return bound{zero, (xs != 0 || x.isOpen) && (ys != 0 || y.isOpen)}
	case x.value.IsInfinite() || y.value.IsInfinite():
		return infiniteBound(xs * ys)
	}
	return bound{Mul(x.value, y.value), x.isOpen || y.isOpen}
}

// divideIntervals adds to out the range of x ÷ y, for x in a and y in b, and a DivisionByZero
// error if b contains zero.
func divideIntervals(out *Domain, a, b interval) {
	hasZero := b.splitAtZero(func(part interval, sign int) {
		out.addCornerRange(a, part, func(x, y bound) bound {
			switch {
			case x.value.Sign() == 0:
				return bound{zero, x.isOpen}
			case y.value.IsInfinite():
				return bound{zero, true}
			case x.value.IsInfinite() || y.value.Sign() == 0:
				return infiniteBound(x.value.Sign() * sign)
			}
			return bound{Div(x.value, y.value), x.isOpen || y.isOpen}
		})
	})
	if hasZero {
		*out = out.WithError(DivisionByZero)
	}
}

// powerIntervals adds to out the range of x ^ y, for x in a and y in b, and the errors that a
// negative or zero base can cause.
func powerIntervals(out *Domain, a, b interval) {
	_, isIntegerExponent := b.lo.Value.Int64()
	isIntegerExponent = isIntegerExponent && isPoint(b.lo, b.hi)
	hasZero := a.splitAtZero(func(part interval, sign int) {
		if sign < 0 && !isIntegerExponent {
			out.addInterval(lowestEndpoint, highestEndpoint)
			*out = out.WithError(Undefined)
			return
		}
		out.addCornerRange(part, b, func(x, y bound) bound {
			if !x.value.IsInfinite() && !y.value.IsInfinite() && x.value.Sign() != 0 {
				return bound{value: power(x.value, y.value)}
			}
			return floatToBound(math.Pow(math.Copysign(x.value.Float64(), float64(sign)), y.value.Float64()))
		})
	})
	if !hasZero {
		return
	}
	hasZeroExponent := b.splitAtZero(func(_ interval, sign int) {
		if sign < 0 {
			*out = out.WithError(DivisionByZero)
		} else {
			out.addClosedInterval(zero, zero)
		}
	})
	if hasZeroExponent {
		out.addClosedInterval(one, one)
	}
}

// moduloIntervals adds to out the range of a remainder for a divisor in b: from zero up to,
// but excluding, the divisor.
func moduloIntervals(out *Domain, _, b interval) {
	hasZero := b.splitAtZero(func(part interval, sign int) {
		if sign < 0 {
			out.addInterval(Endpoint{part.lo.Value, true}, Endpoint{zero, true})
		} else {
			out.addInterval(Endpoint{zero, false}, Endpoint{part.hi.Value, false})
		}
	})
	if hasZero {
		*out = out.WithError(DivisionByZero)
	}
}

// newExtremumOp returns the min operation for direction -1 and the max operation for direction
// 1. selectEndpoint is the same operation on endpoints.
func newExtremumOp(direction int, selectEndpoint func(e, f Endpoint) Endpoint) Op {
	return Op{
		concrete: func(a, b Value) Value {
			if Compare(b, a) == direction {
				return b
			}
			return a
		},
		intervals: func(out *Domain, a, b interval) {
			out.addInterval(selectEndpoint(a.lo, b.lo), selectEndpoint(a.hi, b.hi))
		},
		integrality: preservesIntegers,
	}
}

func absolute(v Value) Value {
	if v.Sign() < 0 {
		return negate(v)
	}
	return v
}

// absoluteInterval adds to out the range of |x|, for x in a.
func absoluteInterval(out *Domain, a, _ interval) {
	hasZero := a.splitAtZero(func(part interval, sign int) {
		if sign < 0 {
			part = part.negate()
		}
		out.addInterval(part.lo, part.hi)
	})
	if hasZero {
		out.addClosedInterval(zero, zero)
	}
}

// roundInterval adds to out the range of round(x, decimals), for x in a. The range is
// unbounded unless decimals is a single valid value.
func roundInterval(out *Domain, a, decimals interval) {
	if !isPoint(decimals.lo, decimals.hi) || round(zero, decimals.lo.Value).IsError() {
		out.addInterval(lowestEndpoint, highestEndpoint)
		*out = out.WithError(NotInteger)
		return
	}
	out.addCornerRange(a, decimals, func(x, y bound) bound {
		if x.value.IsInfinite() {
			return x
		}
		rounded := round(x.value, y.value)
		// A tie rounds away from zero, so the values that approach an open bound from zero do not reach it.
		halfStep := Mul(Int(int64(x.value.Sign())), Mul(half, power(Int(10), negate(y.value))))
		approachesFromZero := x.isOpen && (x.value.Sign() > 0) == (x == a.bounds()[1])
		if approachesFromZero && x.value.IsExact() && Equal(Add(x.value, halfStep), rounded) {
			rounded = Sub(x.value, halfStep)
		}
		return bound{value: rounded}
	})
}

// requireInteger returns v as an exact integer where possible, or a NotInteger error.
func requireInteger(v Value) Value {
	if !v.IsInteger() {
		return NewError(NotInteger)
	}
	return floor(v)
}

// requireIntegerInterval is the interval case of RequireInteger, which can always fail.
func requireIntegerInterval(out *Domain, a, _ interval) {
	out.addInterval(a.lo, a.hi)
	*out = out.WithError(NotInteger)
}

// ToInteger returns v, or a NotInteger error if v has a fractional part. Unlike
// RequireInteger, it preserves NA.
func ToInteger(v Value) Value {
	if v.d == 1 || v.IsNA() || v.IsSymbolic() && v.node().IntegersOnly {
		return v
	}
	if v.IsSymbolic() && v.node().MayBeNA {
		return Select(TestApplicable(v), RequireInteger.ApplyUnary(v), NA)
	}
	return RequireInteger.ApplyUnary(v)
}

// logarithm returns the natural logarithm of v, or an Undefined error if v is not positive.
func logarithm(v Value) Value {
	if v.Sign() <= 0 {
		return NewError(Undefined)
	}
	return Float(math.Log(v.Float64()))
}

// newIncreasingOp returns a non-decreasing unary operation that is Undefined below
// domainStart. concrete evaluates it on a Value, and f on a float64, which gives its limits at
// infinity.
func newIncreasingOp(concrete func(Value) Value, domainStart Endpoint, f func(float64) float64) Op {
	return Op{concrete: adaptUnary(concrete), intervals: func(out *Domain, a, b interval) {
		if a.lo.Compare(domainStart) < 0 {
			*out = out.WithError(Undefined)
			a.lo = domainStart
		}
		if a.lo.Compare(a.hi) < 0 {
			out.addCornerRange(a, b, func(x, _ bound) bound {
				if e := floatToBound(f(x.value.Float64())); e.value.IsInfinite() || x.value.IsInfinite() {
					return e
				}
				return bound{value: concrete(x.value)}
			})
		}
	}}
}

// newSinusoidOp returns the operation for f, whose range must be [-1, 1].
func newSinusoidOp(f func(float64) float64) Op {
	return Op{
		concrete:  func(a, _ Value) Value { return Float(f(a.Float64())) },
		intervals: func(out *Domain, _, _ interval) { out.addClosedInterval(Int(-1), one) },
	}
}
