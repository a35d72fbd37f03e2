// Package finance implements the spreadsheet functions for the time value of money, with Excel's
// sign convention: money received is positive, and money paid is negative.
//
// The functions accept any value.Value. Exact arguments give an exact result if it is rational and
// fits in value.MaxBits, and one floating-point argument moves the whole calculation to floating
// point. The closed forms are composed of the operations of package value, which bound them for
// symbolic arguments. A rate is found numerically (roots.go), and then replaced by a nearby
// fraction if that solves the equation exactly (exact.go).
package finance

import (
	"math"
	"slices"

	"idss/kb/value"
)

var (
	zero, one, minusOne = value.Int(0), value.Int(1), value.Int(-1)

	validRates      = value.Gt.ToIntervals(minusOne)
	validTypes      = value.NewPointSet([]value.Value{zero, one})
	nonzeroNumbers  = value.Ne.ToIntervals(zero)
	positiveNumbers = value.Gt.ToIntervals(zero)
)

// An Annuity holds the terms of the equation
//
//	PresentValue × (1 + Rate)^PeriodCount + Payment × (1 + Rate × Type) × AnnuityFactor + FutureValue = 0
//
// Each Solve method returns one term, which must be left unset, from the others.
type Annuity struct {
	Rate, PeriodCount, Payment, PresentValue, FutureValue value.Value
	// Type is 0 if payments are due at the end of each period, and 1 if at the start.
	Type value.Value
}

func (a Annuity) listTerms() [6]value.Value {
	return [...]value.Value{a.Rate, a.PeriodCount, a.Payment, a.PresentValue, a.FutureValue, a.Type}
}

// validate replaces an invalid Rate or Type with an error value, and returns the first term that is
// an error. If there is none, it returns the zero Value.
func (a *Annuity) validate() (errorValue value.Value) {
	a.Rate = value.RequireInRange(a.Rate, validRates, value.InvalidRate)
	a.Type = value.RequireInRange(a.Type, validTypes, value.InvalidPaymentType)
	terms := a.listTerms()
	if slices.ContainsFunc(terms[:], isFloat) { // an exact power of Rate would only be rounded
		a.Rate = convertToFloat(a.Rate)
	}
	return findError(terms[:]...)
}

// findError returns the error that arithmetic on values would give, or the zero Value.
func findError(values ...value.Value) value.Value {
	for _, v := range values {
		if v.IsError() {
			return v
		}
		if v.IsNA() {
			return value.NewError(value.NotApplicable)
		}
	}
	return value.Value{}
}

func isFloat(number value.Value) bool { return number.IsConcrete() && !number.IsExact() }

func isConcreteZero(number value.Value) bool { return number.IsConcrete() && number.Sign() == 0 }

// convertToFloat returns an exact number as a float, and any other value unchanged.
func convertToFloat(number value.Value) value.Value {
	if number.IsExact() {
		return value.Float(number.Float64())
	}
	return number
}

func negate(number value.Value) value.Value { return value.Sub(zero, number) }

// compound returns amount × (1 + Rate)^periodCount.
func (a Annuity) compound(amount, periodCount value.Value) value.Value {
	if isConcreteZero(amount) {
		return zero
	}
	return value.Mul(amount, value.Pow.Apply(value.Add(one, a.Rate), periodCount))
}

// computeTimingFactor returns the value of a payment of 1 at the end of its period.
func (a Annuity) computeTimingFactor() value.Value {
	if isConcreteZero(a.Type) {
		return one
	}
	return value.Add(one, value.Mul(a.Rate, a.Type))
}

// computePaymentFactor returns the future value of periodCount payments of 1. For a negative
// periodCount, that is minus their present value.
func (a Annuity) computePaymentFactor(periodCount value.Value) value.Value {
	return value.Mul(value.AnnuityFactor.Apply(a.Rate, periodCount), a.computeTimingFactor())
}

// SolvePayment implements PMT.
func (a Annuity) SolvePayment() value.Value {
	a.PeriodCount = value.RequireInRange(a.PeriodCount, nonzeroNumbers, value.InvalidPeriodCount)
	errorValue := a.validate()
	if errorValue.IsError() {
		return errorValue
	}
	exponent := negate(a.PeriodCount)
	principal := value.Add(a.PresentValue, a.compound(a.FutureValue, exponent))
	return value.Div(principal, a.computePaymentFactor(exponent))
}

// SolvePresentValue implements PV.
func (a Annuity) SolvePresentValue() value.Value {
	errorValue := a.validate()
	if errorValue.IsError() {
		return errorValue
	}
	exponent := negate(a.PeriodCount)
	return value.Sub(value.Mul(a.Payment, a.computePaymentFactor(exponent)), a.compound(a.FutureValue, exponent))
}

// SolveFutureValue implements FV.
func (a Annuity) SolveFutureValue() value.Value {
	errorValue := a.validate()
	if errorValue.IsError() {
		return errorValue
	}
	payments := value.Mul(a.Payment, a.computePaymentFactor(a.PeriodCount))
	return negate(value.Add(a.compound(a.PresentValue, a.PeriodCount), payments))
}

// SolvePeriodCount implements NPER. As in Excel, the result can be fractional or negative.
func (a Annuity) SolvePeriodCount() value.Value {
	errorValue := a.validate()
	if errorValue.IsError() {
		return errorValue
	}
	firstChange := value.Add(value.Mul(a.Payment, a.computeTimingFactor()), value.Mul(a.PresentValue, a.Rate))
	firstChange = value.RequireInRange(firstChange, nonzeroNumbers, value.NoPeriodCount)
	annuityFactor := value.Div(negate(value.Add(a.PresentValue, a.FutureValue)), firstChange)
	if isConcreteZero(a.Rate) {
		return annuityFactor
	}
	totalReturn := value.Mul(annuityFactor, a.Rate)
	growth := value.RequireInRange(value.Add(one, totalReturn), positiveNumbers, value.NoPeriodCount)
	if growth.IsError() {
		return growth
	}
	if growth.IsSymbolic() || a.Rate.IsSymbolic() {
		return boundPeriodCount(growth, a.Rate)
	}
	logGrowth := math.Log(growth.Float64())
	if math.Abs(logGrowth) < 0.5 {
		logGrowth = math.Log1p(totalReturn.Float64())
	}
	periodCount := logGrowth / math.Log1p(a.Rate.Float64())
	if !growth.IsExact() {
		return value.Float(periodCount)
	}
	return recoverFraction(periodCount, func(candidate value.Value) bool {
		return areExactlyEqual(a.compound(one, candidate), growth)
	})
}

// SolveRate implements RATE. If several rates solve the equation, it returns the nearest to guess,
// or an error if guess is the zero Value.
func (a Annuity) SolveRate(guess value.Value) value.Value {
	a.PeriodCount = value.RequireInRange(a.PeriodCount, positiveNumbers, value.InvalidPeriodCount)
	guess = value.RequireInRange(guess, validRates, value.InvalidGuess)
	errorValue := findError(a.validate(), guess)
	if errorValue.IsError() {
		return errorValue
	}
	terms := a.listTerms()
	if slices.ContainsFunc(terms[:], value.Value.IsSymbolic) || guess.IsSymbolic() {
		return a.boundRate(guess)
	}
	return selectRate(a.findRates(), guess, value.NoRate, value.MultipleRates)
}

// findRates returns every solution for Rate, in ascending order. The other terms must be concrete.
func (a Annuity) findRates() []value.Value {
	periodCount, payment := a.PeriodCount.Float64(), a.Payment.Float64()
	advancePayment := value.Mul(a.Payment, a.Type)
	first := value.Add(a.PresentValue, advancePayment).Float64()
	last := value.Sub(a.FutureValue, advancePayment).Float64()
	terms := a.listTerms()
	isExact := !slices.ContainsFunc(terms[:], isFloat)
	var rates []value.Value
	for _, growth := range findAnnuityRoots(periodCount, payment, first, last) {
		if !isExact {
			rates = append(rates, value.Float(growth-1))
			continue
		}
		rates = append(rates, recoverRate(growth, func(candidate value.Value) bool {
			a.Rate = value.Sub(candidate, one)
			return areExactlyEqual(a.SolvePayment(), a.Payment)
		}))
	}
	return rates
}

// findAnnuityRoots returns the growth factors at which an annuity in arrears has no net value.
//
// Multiplying its equation by the rate leaves four terms, for any periodCount, and adds a root at
// 1. Those terms separate the roots, and the original equation locates them.
func findAnnuityRoots(periodCount, payment, presentValue, futureValue float64) []float64 {
	var product polynomial
	if periodCount == 1 {
		product = product.appendTerm(presentValue, 0).appendTerm(payment+futureValue, 1)
		return product.appendRoots(nil, nil)
	}
	second, third := term{payment - presentValue, 1}, term{futureValue, periodCount}
	if periodCount < 1 {
		second, third = third, second
	}
	product = product.appendTerm(presentValue, 0).appendTerm(second.coefficient, second.time).
		appendTerm(third.coefficient, third.time).appendTerm(-payment-futureValue, periodCount+1)
	separators, _ := product.findSeparators() // four terms are within its limit
	return appendSeparatedRoots(nil, separators, func(growth float64) (residual, tolerance float64) {
		if growth < 0.5 || growth > 2 {
			residual, tolerance = product.evaluate(growth)
			return residual * math.Copysign(1, growth-1), tolerance
		}
		initial, final, exponent := presentValue, futureValue, periodCount
		if growth > 1 { // discounting can't overflow
			initial, final, exponent = final, initial, -exponent
		}
		compounded := initial * math.Pow(growth, exponent)
		payments := payment * math.Abs(value.FloatAnnuityFactor(growth-1, exponent))
		return compounded + payments + final, 8 * epsilon * (math.Abs(compounded) + math.Abs(payments) + math.Abs(final))
	})
}
