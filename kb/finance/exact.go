package finance

import (
	"math"
	"math/big"
	"slices"

	"idss/kb/value"
)

func areExactlyEqual(a, b value.Value) bool { return a.IsExact() && b.IsExact() && value.Equal(a, b) }

// recoverFraction returns a fraction near x that isSolution accepts, or else x as a float. The
// candidates are the convergents of x's continued fraction, and x rounded to 12 decimal places.
func recoverFraction(x float64, isSolution func(value.Value) bool) value.Value {
	const maxExactInteger, maxDenominator, decimalScale = 1 << 53, 1e9, 1e12
	numerator, previousNumerator := 1.0, 0.0
	denominator, previousDenominator := 0.0, 1.0
	for remainder := x; ; {
		quotient := math.Floor(remainder)
		numerator, previousNumerator = quotient*numerator+previousNumerator, numerator
		denominator, previousDenominator = quotient*denominator+previousDenominator, denominator
		if !(denominator <= maxDenominator && math.Abs(numerator) < maxExactInteger) {
			break
		}
		candidate := value.Div(value.Int(int64(numerator)), value.Int(int64(denominator)))
		if math.Abs(numerator/denominator-x) <= 1e-11*math.Abs(x) && isSolution(candidate) {
			return candidate
		}
		remainder = 1 / (remainder - quotient)
	}
	if math.Abs(x)*decimalScale < maxExactInteger {
		candidate := value.FromRat(big.NewRat(int64(math.Round(x*decimalScale)), decimalScale))
		if isSolution(candidate) {
			return candidate
		}
	}
	return value.Float(x)
}

// recoverRate returns growth - 1, which is exact if isRoot accepts a fraction near growth.
func recoverRate(growth float64, isRoot func(growth value.Value) bool) value.Value {
	return value.Sub(recoverFraction(growth, isRoot), one)
}

// integerFlows holds exact cash flows over a common denominator.
type integerFlows struct {
	numerators  []*big.Int
	denominator *big.Int
}

// convertToIntegers returns flows over their least common denominator. It reports false if a flow
// is not exact, or that denominator exceeds value.MaxBits.
func convertToIntegers(flows []value.Value) (integerFlows, bool) {
	if slices.ContainsFunc(flows, isFloat) {
		return integerFlows{}, false
	}
	fractions := make([]*big.Rat, len(flows))
	denominator, scratch := big.NewInt(1), new(big.Int)
	for i, flow := range flows {
		fractions[i] = flow.ToRat()
		if fractions[i].IsInt() {
			continue
		}
		scratch.GCD(nil, nil, denominator, fractions[i].Denom())
		denominator.Mul(denominator, scratch.Quo(fractions[i].Denom(), scratch))
		if denominator.BitLen() > value.MaxBits {
			return integerFlows{}, false
		}
	}
	numerators := make([]*big.Int, len(flows))
	for i, fraction := range fractions {
		numerators[i] = new(big.Int).Mul(fraction.Num(), scratch.Quo(denominator, fraction.Denom()))
	}
	return integerFlows{numerators, denominator}, true
}

// discount returns the exact net present value of f, with the first flow discounted by one period.
func (f integerFlows) discount(growth *big.Rat) value.Value {
	total, scale, product := new(big.Int), big.NewInt(1), new(big.Int)
	for _, numerator := range slices.Backward(f.numerators) {
		total.Add(total, product.Mul(numerator, scale))
		total.Mul(total, growth.Denom())
		scale.Mul(scale, growth.Num())
	}
	return value.FromRat(new(big.Rat).SetFrac(total, scale.Mul(scale, f.denominator)))
}

// hasRoot reports whether the net present value is exactly zero at growth. By Gauss's lemma, a
// rational root divides the polynomial in integers, so other candidates fail at an early flow.
func (f integerFlows) hasRoot(growth value.Value) bool {
	fraction := growth.ToRat()
	carry, remainder := new(big.Int), new(big.Int)
	for _, numerator := range f.numerators {
		carry.Add(carry.Mul(carry, fraction.Num()), numerator)
		carry.QuoRem(carry, fraction.Denom(), remainder)
		if remainder.Sign() != 0 {
			return false
		}
	}
	return carry.Sign() == 0
}

// evaluatePrecisely returns the net present value at growth, divided by that of the flows' absolute
// values, without the cancellation of float64. growth must be positive and finite.
func (f integerFlows) evaluatePrecisely(growth float64) float64 {
	const precision = 192
	total, magnitude := new(big.Float).SetPrec(precision), new(big.Float).SetPrec(precision)
	factor, flow := big.NewFloat(growth), new(big.Float).SetPrec(precision)
	for _, numerator := range f.numerators {
		flow.SetInt(numerator)
		total.Add(total.Mul(total, factor), flow)
		magnitude.Add(magnitude.Mul(magnitude, factor), flow.Abs(flow))
	}
	ratio, _ := total.Quo(total, magnitude).Float64()
	return ratio
}
