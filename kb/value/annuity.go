package value

import "math"

// AnnuityFactor is ((1 + rate)^n - 1) / rate, the future value of n payments of 1. It is n if rate
// is 0. Its operands are rate, which must be greater than -1, and n.
var AnnuityFactor = newOp(computeAnnuityFactor, addAnnuityFactorIntervals, mayBeFractional)

func computeAnnuityFactor(rate, periodCount Value) Value {
	if rate.Sign() == 0 {
		return periodCount
	}
	if rate.IsExact() && periodCount.IsExact() {
		growth := power(add(one, rate), periodCount)
		if growth.IsExact() {
			return divide(subtract(growth, one), rate)
		}
	}
	return Float(FloatAnnuityFactor(rate.Float64(), periodCount.Float64()))
}

// FloatAnnuityFactor is AnnuityFactor in floating point, without cancellation at a small rate. It
// returns the limit if rate is -1 or an argument is infinite.
func FloatAnnuityFactor(rate, periodCount float64) float64 {
	switch {
	case rate == 0 || periodCount == 0 || periodCount == 1:
		return periodCount
	case math.IsInf(rate, 1):
		return math.Pow(rate, periodCount-1)
	}
	return math.Expm1(periodCount*math.Log1p(rate)) / rate
}

// addAnnuityFactorIntervals adds to out the range of AnnuityFactor, which is monotone in each
// operand while the other is fixed.
func addAnnuityFactorIntervals(out *Domain, rates, periodCounts interval) {
	out.addCornerRange(rates, periodCounts, func(rate, periodCount bound) bound {
		if periodCount.value.Sign() == 0 {
			return periodCount
		}
		if !rate.value.IsInfinite() && !periodCount.value.IsInfinite() && Compare(rate.value, Int(-1)) > 0 {
			return bound{value: computeAnnuityFactor(rate.value, periodCount.value)}
		}
		limit := FloatAnnuityFactor(rate.value.Float64(), periodCount.value.Float64())
		if limit == 0 {
			return bound{zero, true}
		}
		return floatToBound(limit)
	})
}
