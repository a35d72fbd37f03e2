package simulate

import (
	"math"

	"idss/kb/method/montecarlo"
	"idss/kb/value"
)

// gridDigits is the number of decimal digits to which the spread of a distribution is resolved. More
// would slow the exact arithmetic, and change no result by as much as its standard error.
const gridDigits = 5

const (
	minCellIndex = 1000 // nearer to zero, a ratio or a logarithm needs finer cells
	maxCellIndex = 1e15 // a greater index isn't exact in a float64
)

// A decimalGrid converts draws to short decimals, so that a trial is as exact as a consultation. In
// floating point, an amount capped at 35% of income could fail the test "at most 35% of income".
type decimalGrid struct {
	width     float64 // of a cell; a power of ten
	halfWidth value.Value
}

// newDecimalGrid returns the grid for the draws of sampler.
func newDecimalGrid(sampler *montecarlo.Sampler) decimalGrid {
	return newGridForScale(max(sampler.Quantile(0.75)-sampler.Quantile(0.25), math.Abs(sampler.Quantile(0.5))*1e-9))
}

// newGridForScale returns a grid that resolves scale, which must not be negative, to gridDigits digits.
func newGridForScale(scale float64) decimalGrid {
	const maxExponent = 300 // of a float64, with a margin
	exponent := int(max(-maxExponent, min(maxExponent, math.Floor(math.Log10(scale))-gridDigits+1)))
	return decimalGrid{math.Pow10(exponent), value.Mul(value.Int(5), value.PowerOfTen(exponent-1))}
}

// roundDraw returns the midpoint of the cell of x. Like a continuous quantity, it therefore never equals
// zero or a round threshold.
func (g decimalGrid) roundDraw(x float64) value.Value {
	g = g.adaptTo(x)
	return value.Mul(value.Int(2*int64(math.Floor(x/g.width))+1), g.halfWidth)
}

// roundQuantile returns the edge of a cell that is nearest to x, so that a round quantile stays round.
func (g decimalGrid) roundQuantile(x float64) value.Value {
	g = g.adaptTo(x)
	return value.Mul(value.Int(2*int64(math.Round(x/g.width))), g.halfWidth)
}

// adaptTo returns g, or a grid on the scale of x if x is very near zero or very far from it.
func (g decimalGrid) adaptTo(x float64) decimalGrid {
	if cellIndex := math.Abs(x) / g.width; cellIndex < minCellIndex || cellIndex > maxCellIndex {
		return newGridForScale(math.Abs(x))
	}
	return g
}
