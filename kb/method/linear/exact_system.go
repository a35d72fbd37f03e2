package linear

import (
	"math"
	"math/big"
	"slices"
)

const (
	// maxFractionBits is the length of the longest denominator that is sought, as in package value.
	maxFractionBits = 8192
	// approximationBits is the precision of a solution that has no such denominator.
	approximationBits = 256
)

// An exactSystem is a square system of linear equations with integer coefficients.
type exactSystem struct {
	equations []integerForm
	constants []big.Int
	// solveApproximately overwrites the constants of the unscaled equations with their solution.
	solveApproximately func([]float64)
}

// solve returns the exact solution, by Wan's method: each floating-point solve of the exact residual
// adds binary digits, until continued fractions recover the fractions that they approximate. If
// they are longer than a value can be, it returns those digits as an approximation. ok is false if the
// system is too ill-conditioned for either.
func (s exactSystem) solve() (solution exactVector, ok bool) {
	const digitBits, maxStallCount, maxPrecision = 40, 20, 2*maxFractionBits + 100
	size := len(s.equations)
	// The solution is (approximation + correction) / 2^precision, where correction solves residuals.
	approximation, residuals, correction := make([]big.Int, size), make([]big.Int, size), make([]float64, size)
	for i := range residuals {
		residuals[i].Set(&s.constants[i])
	}
	digits := make([]big.Int, size)
	var sum, product big.Int
	for precision, nextAttempt, stallCount := 0, digitBits, 0; stallCount < maxStallCount; {
		errorBits, isFinite := s.solveResiduals(residuals, correction)
		if !isFinite {
			break
		}
		if precision >= min(nextAttempt, maxPrecision) {
			solution, ok = reconstructFractions(approximation, precision, errorBits)
			if ok && s.isSolvedBy(solution) {
				return solution, true
			}
			nextAttempt = precision + precision/4
		}
		if precision >= maxPrecision {
			return truncateApproximation(approximation, precision), true
		}
		shift := max(0, digitBits-errorBits)
		if shift == 0 {
			stallCount++
		}
		for i, x := range correction {
			setRounded(&digits[i], math.Ldexp(x, shift))
			approximation[i].Lsh(&approximation[i], uint(shift)).Add(&approximation[i], &digits[i])
		}
		for i, equation := range s.equations {
			residuals[i].Lsh(&residuals[i], uint(shift)).Sub(&residuals[i], equation.computeDot(&sum, &product, digits))
		}
		precision += shift
	}
	return exactVector{}, false
}

// truncateApproximation returns approximation / 2^precision, to approximationBits.
func truncateApproximation(approximation []big.Int, precision int) exactVector {
	for i := range approximation {
		approximation[i].Rsh(&approximation[i], uint(precision-approximationBits))
	}
	return exactVector{approximation, new(big.Int).Lsh(big.NewInt(1), approximationBits), true}
}

// solveResiduals sets correction to the approximate solution for residuals. Its magnitudes are below
// 2^errorBits.
func (s exactSystem) solveResiduals(residuals []big.Int, correction []float64) (errorBits int, isFinite bool) {
	for i, equation := range s.equations {
		correction[i] = fraction{&residuals[i], equation.scale}.toFloat()
	}
	s.solveApproximately(correction)
	greatest := 1.0
	for _, x := range correction {
		greatest = max(greatest, math.Abs(x))
	}
	return math.Ilogb(greatest) + 2, greatest <= math.MaxFloat64
}

// setRounded sets target to an integer within 1 of x, which is finite.
func setRounded(target *big.Int, x float64) {
	if math.Abs(x) < 1<<62 {
		target.SetInt64(int64(math.Round(x)))
		return
	}
	big.NewFloat(x).Int(target)
}

func (s exactSystem) isSolvedBy(solution exactVector) bool {
	var sum, product big.Int
	for i, equation := range s.equations {
		equation.computeDot(&sum, &product, solution.numerators)
		if sum.Cmp(product.Mul(&s.constants[i], solution.denominator)) != 0 {
			return false
		}
	}
	return true
}

// reconstructFractions returns fractions with a small common denominator that are within
// 2^(errorBits-precision) of approximation / 2^precision. ok is false if there are none.
func reconstructFractions(approximation []big.Int, precision, errorBits int) (fractions exactVector, ok bool) {
	fractions = exactVector{numerators: make([]big.Int, len(approximation)), denominator: big.NewInt(1)}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(precision))
	half := new(big.Int).Rsh(modulus, 1)
	var scaled, remainder big.Int
	// roundScaled sets numerator i for the current denominator, and remainder to its rounding error.
	roundScaled := func(i int) {
		numerator := &fractions.numerators[i]
		scaled.Mul(&approximation[i], fractions.denominator)
		numerator.Add(&scaled, half).Rsh(numerator, uint(precision))
		remainder.Sub(&scaled, remainder.Lsh(numerator, uint(precision)))
	}
	lastChange := 0
	for i := range approximation {
		roundScaled(i)
		toleranceBits := errorBits + fractions.denominator.BitLen()
		if remainder.BitLen() <= toleranceBits {
			continue
		}
		fractions.denominator.Mul(fractions.denominator, findDenominator(&remainder, modulus, toleranceBits))
		if 2*fractions.denominator.BitLen()+errorBits+4 > precision {
			return fractions, false
		}
		lastChange = i + 1
	}
	for i := range slices.Backward(approximation[:lastChange]) {
		roundScaled(i)
	}
	return fractions, true
}

// findDenominator returns the denominator q of the first convergent of x / modulus for which q × x is
// within about q × 2^toleranceBits of a multiple of modulus.
func findDenominator(x, modulus *big.Int, toleranceBits int) *big.Int {
	previousRemainder, remainder := new(big.Int).Set(modulus), new(big.Int).Abs(x)
	previous, denominator := new(big.Int), big.NewInt(1)
	var quotient, product big.Int
	for remainder.BitLen() > toleranceBits+denominator.BitLen() {
		quotient.QuoRem(previousRemainder, remainder, previousRemainder)
		previous.Add(previous, product.Mul(&quotient, denominator))
		previousRemainder, remainder = remainder, previousRemainder
		previous, denominator = denominator, previous
	}
	return denominator
}
