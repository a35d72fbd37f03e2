package value

// RoundHalfEven is like Round, but rounds a tie to the neighbor whose last digit is even.
var RoundHalfEven = newOp(roundHalfEven, roundHalfEvenInterval, roundsToDecimals)

// roundHalfEven rounds v to the given number of decimals, half to even.
func roundHalfEven(v, decimals Value) Value {
	rounded := round(v, decimals)
	if rounded.IsError() {
		return rounded
	}
	scale := powerOfTen(int64(decimals.Ordinal()))
	scaled := multiply(v, scale)
	if scaled.IsError() {
		return rounded
	}
	lower := floor(scaled)
	if !Equal(subtract(scaled, lower), half) {
		return rounded
	}
	return divide(add(lower, modulo(lower, Int(2))), scale)
}

// roundHalfEvenInterval is the interval case of RoundHalfEven, which is monotone in a.
func roundHalfEvenInterval(out *Domain, a, decimals interval) {
	if !isPoint(decimals.lo, decimals.hi) || round(zero, decimals.lo.Value).IsError() {
		roundInterval(out, a, decimals)
		return
	}
	out.addCornerRange(a, decimals, func(x, y bound) bound {
		if x.value.IsInfinite() {
			return x
		}
		return bound{value: roundHalfEven(x.value, y.value)}
	})
}
