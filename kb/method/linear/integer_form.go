package linear

import "math/big"

// An integerForm is a sum of terms, multiplied by scale so that its coefficients are integers. Exact
// work uses integers over common denominators, because reducing each fraction would dominate its time.
type integerForm struct {
	indexes      []int
	coefficients []big.Int
	scale        *big.Int
}

func newIntegerForm(terms []Term) integerForm {
	indexes, coefficients := make([]int, len(terms)), make([]*big.Rat, len(terms))
	for i, term := range terms {
		indexes[i], coefficients[i] = term.Index, term.Coefficient
	}
	vector := newExactVector(coefficients)
	return integerForm{indexes, vector.numerators, vector.denominator}
}

// computeDot sets sum to the value of f at values, and returns it. product is overwritten.
func (f integerForm) computeDot(sum, product *big.Int, values []big.Int) *big.Int {
	sum.SetInt64(0)
	for i, index := range f.indexes {
		if values[index].Sign() != 0 {
			sum.Add(sum, product.Mul(&f.coefficients[i], &values[index]))
		}
	}
	return sum
}

// evaluate returns the value at vector of the terms that f was made from.
func (f integerForm) evaluate(vector exactVector) fraction {
	return fraction{f.computeDot(new(big.Int), new(big.Int), vector.numerators), new(big.Int).Mul(f.scale, vector.denominator)}
}

// An exactVector is a list of fractions over one positive denominator.
type exactVector struct {
	numerators  []big.Int
	denominator *big.Int
	// isApproximate is true if the fractions only approximate longer ones, to approximationBits.
	isApproximate bool
}

func newExactVector(values []*big.Rat) exactVector {
	vector := exactVector{numerators: make([]big.Int, len(values)), denominator: big.NewInt(1)}
	var factor big.Int
	for _, value := range values {
		if !value.IsInt() {
			factor.GCD(nil, nil, vector.denominator, value.Denom())
			vector.denominator.Mul(vector.denominator, factor.Quo(value.Denom(), &factor))
		}
	}
	for i, value := range values {
		if value.Sign() != 0 {
			vector.numerators[i].Mul(value.Num(), factor.Quo(vector.denominator, value.Denom()))
		}
	}
	return vector
}

func (v exactVector) get(index int) fraction { return fraction{&v.numerators[index], v.denominator} }

// A fraction is a rational number that need not be in lowest terms. Its denominator is positive.
type fraction struct{ numerator, denominator *big.Int }

func (f fraction) subtract(x *big.Rat) fraction {
	if x.Sign() == 0 {
		return f
	}
	numerator := new(big.Int).Mul(f.numerator, x.Denom())
	numerator.Sub(numerator, new(big.Int).Mul(x.Num(), f.denominator))
	return fraction{numerator, new(big.Int).Mul(f.denominator, x.Denom())}
}

// dropNoise returns zero if f is so small that it may be the error of an approximate vector, and
// otherwise f.
func (f fraction) dropNoise() fraction {
	if f.denominator.BitLen()-f.numerator.BitLen() > approximationBits/2 {
		return fraction{zero.Num(), f.denominator}
	}
	return f
}

func (f fraction) toRat() *big.Rat {
	if f.numerator.Sign() == 0 {
		return zero
	}
	return new(big.Rat).SetFrac(f.numerator, f.denominator)
}

// toFloat approximates f, with the right sign unless it underflows.
func (f fraction) toFloat() float64 {
	if f.numerator.IsInt64() && f.denominator.IsInt64() {
		return float64(f.numerator.Int64()) / float64(f.denominator.Int64())
	}
	const precision = 64
	var numerator, denominator big.Float
	numerator.SetPrec(precision).SetInt(f.numerator)
	denominator.SetPrec(precision).SetInt(f.denominator)
	x, _ := numerator.Quo(&numerator, &denominator).Float64()
	return x
}
