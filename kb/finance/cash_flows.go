package finance

import (
	"math"
	"slices"

	"idss/kb/value"
)

// ComputeNPV implements NPV. As in Excel, the first item of flows is discounted by one period.
func ComputeNPV(rate, flows value.Value) value.Value {
	growth := value.Add(one, value.RequireInRange(rate, validRates, value.InvalidRate))
	errorValue := findError(growth, flows, findError(flows.Items()...))
	if errorValue.IsError() {
		return errorValue
	}
	if growth.IsConcrete() && flows.IsConcrete() {
		return discountConcreteFlows(growth, flows.Items())
	}
	view, _ := flows.ListView()
	if !view.HasFixedShape() {
		return value.NewOpaque(value.Domain{Intervals: value.AllValues}.WithError(value.Undefined), growth, flows)
	}
	total := zero
	if len(view.Items) == 0 {
		return value.PropagateListError(flows, value.Div(total, growth))
	}
	for _, flow := range slices.Backward(view.Items) {
		total = value.Div(value.Add(total, flow), growth)
	}
	return value.PropagateListError(flows, total)
}

func discountConcreteFlows(growth value.Value, flows []value.Value) value.Value {
	if growth.IsExact() && !slices.ContainsFunc(flows, isFloat) {
		fraction := growth.ToRat()
		if (max(fraction.Num().BitLen(), fraction.Denom().BitLen())-1)*len(flows) <= value.MaxBits {
			exactFlows, isExact := convertToIntegers(flows)
			if isExact {
				return exactFlows.discount(fraction)
			}
		}
	}
	total, divisor := 0.0, growth.Float64()
	for _, flow := range slices.Backward(flows) {
		total = (total + flow.Float64()) / divisor
	}
	return value.Float(total)
}

// ComputeIRR implements IRR. If flows has several, it returns the nearest to guess, or an error if
// guess is the zero Value.
func ComputeIRR(flows, guess value.Value) value.Value {
	guess = value.RequireInRange(guess, validRates, value.InvalidGuess)
	errorValue := findError(flows, findError(flows.Items()...), guess)
	if errorValue.IsError() {
		return errorValue
	}
	if flows.IsSymbolic() || guess.IsSymbolic() {
		return newOpaque(boundIRR(flows), flows, guess)
	}
	var buffer [4]value.Value
	rates, ok := appendIRRs(buffer[:0], flows.Items())
	if !ok {
		return value.NewError(value.TooManySignChanges)
	}
	return selectRate(rates, guess, value.NoIRR, value.MultipleIRRs)
}

// ListIRRs returns the list of all internal rates of return of flows, in ascending order. flows
// must be a concrete list of numbers.
func ListIRRs(flows value.Value) value.Value {
	rates, ok := appendIRRs(nil, flows.Items())
	if !ok {
		return value.NewError(value.TooManySignChanges)
	}
	return value.NewList(rates)
}

// appendIRRs appends the internal rates of return of flows to rates. It reports false if flows has
// too many sign changes.
func appendIRRs(rates, flows []value.Value) ([]value.Value, bool) {
	var termBuffer [64]term
	var rootBuffer [4]float64
	terms := polynomial(termBuffer[:0])
	for time, flow := range flows {
		terms = terms.appendTerm(flow.Float64(), float64(time))
	}
	separators, ok := terms.findSeparators()
	if !ok {
		return nil, false
	}
	exactFlows, isExact := convertToIntegers(flows)
	roots := appendSeparatedRoots(rootBuffer[:0], separators, func(growth float64) (float64, float64) {
		residual, tolerance := terms.evaluate(growth)
		if !isExact || len(separators) == 0 || math.Abs(residual) >= tolerance {
			return residual, tolerance
		}
		// Close roots, a double root and a near miss differ only beyond float64. A separator is within
		// about epsilon of a double root, so the residual there is about epsilon².
		relativeTolerance := 2 * epsilon * float64(len(terms))
		magnitude := tolerance / relativeTolerance
		return exactFlows.evaluatePrecisely(growth) * magnitude, 64 * relativeTolerance * tolerance
	})
	for _, growth := range roots {
		if isExact {
			rates = append(rates, recoverRate(growth, exactFlows.hasRoot))
		} else {
			rates = append(rates, value.Float(growth-1))
		}
	}
	return rates, true
}

// selectRate returns the item of rates that is nearest to guess. It returns the error noneCode if
// rates is empty, and multipleCode if there are several and guess is the zero Value.
func selectRate(rates []value.Value, guess value.Value, noneCode, multipleCode value.ErrorCode) value.Value {
	errorValue := findError(rates...)
	switch {
	case errorValue.IsError():
		return errorValue
	case len(rates) == 0:
		return value.NewError(noneCode)
	case len(rates) == 1:
		return rates[0]
	case guess.IsZero():
		return value.NewErrorWithCandidates(multipleCode, slices.Clone(rates))
	}
	measureDistance := func(rate value.Value) value.Value { return value.Abs.ApplyUnary(value.Sub(rate, guess)) }
	return slices.MinFunc(rates, func(a, b value.Value) int { return value.Compare(measureDistance(a), measureDistance(b)) })
}
