package finance

import (
	"math"
	"slices"

	"idss/kb/value"
)

// newOpaque is value.NewOpaque for a result that is an error if one of args is NA.
func newOpaque(domain value.Domain, args ...value.Value) value.Value {
	if slices.ContainsFunc(args, func(arg value.Value) bool { return arg.Domain().MayBeNA }) {
		domain = domain.WithError(value.NotApplicable)
	}
	return value.NewOpaque(domain, args...)
}

// boundMargin widens a bound that was found numerically, so that it covers rounding errors.
const boundMargin = 1e-9

// widenEndpoint returns the finite number x moved by a margin in direction, which is -1 or 1.
func widenEndpoint(x value.Value, direction float64) value.Endpoint {
	moved := value.Float(x.Float64() + direction*boundMargin*(1+math.Abs(x.Float64())))
	if moved.IsError() {
		moved = x
	}
	return value.Endpoint{Value: moved, IsAfter: direction > 0}
}

// nearZeroRates holds the rates at which ln(1 + rate) is less accurate than boundMargin.
var nearZeroRates = value.NewClosedInterval(value.Float(-1e-6), value.Float(1e-6))

// boundPeriodCount returns the symbolic solution n of (1 + rate)^n = growth.
func boundPeriodCount(growth, rate value.Value) value.Value {
	domain := value.Domain{Intervals: value.AllValues}
	quotient := value.Div(value.Ln.ApplyUnary(growth), value.Ln.ApplyUnary(value.Add(one, rate)))
	intervals := quotient.Domain().Intervals
	if len(intervals) == 0 || len(rate.Domain().Intervals.Intersect(nearZeroRates)) > 0 {
		return value.NewOpaque(domain.WithError(value.NoPeriodCount), growth, rate)
	}
	low, high := intervals.Lo(), intervals.Hi()
	if !low.Value.IsInfinite() {
		low = widenEndpoint(low.Value, -1)
	}
	if !high.Value.IsInfinite() {
		high = widenEndpoint(high.Value, 1)
	}
	domain.Intervals = value.NewInterval(low, high)
	return value.NewOpaque(domain, growth, rate)
}

// anyRate is the domain of a rate about which nothing is known. It includes -1, to which a rate can
// be rounded.
var anyRate = value.Domain{Intervals: value.Ge.ToIntervals(minusOne)}

// maxExpandedPeriods limits the annuities that boundRate expands into cash flows.
const maxExpandedPeriods = 1200

// boundRate returns the result of SolveRate if a term or guess is symbolic.
func (a Annuity) boundRate(guess value.Value) value.Value {
	domain := anyRate.WithError(value.NoRate)
	periodCount, isInteger := a.PeriodCount.Int64()
	if isInteger && periodCount <= maxExpandedPeriods {
		flows := slices.Repeat([]value.Value{a.Payment}, int(periodCount)+1)
		flows[0] = value.Add(a.PresentValue, value.Mul(a.Payment, a.Type))
		flows[periodCount] = value.Add(a.FutureValue, value.Mul(a.Payment, value.Sub(one, a.Type)))
		domain = boundIRR(value.NewList(flows))
	}
	terms := a.listTerms()
	return newOpaque(domain, append(terms[:], guess)...)
}

// boundIRR returns the possible results of ComputeIRR for the list flows.
//
// Every completion's net present value lies between those of the least and the greatest flows. If
// all outflows precede all inflows, or the reverse, its root is therefore between their roots.
func boundIRR(flows value.Value) value.Domain {
	view, isList := flows.ListView()
	if !isList || !view.HasFixedShape() {
		return anyRate.WithError(value.NoIRR)
	}
	var least, greatest []value.Value
	for _, flow := range view.Items {
		domain := flow.Domain()
		if len(domain.Intervals) == 0 || domain.MayBeNA {
			return anyRate.WithError(value.NoIRR)
		}
		least = append(least, domain.Intervals.Lo().Value)
		greatest = append(greatest, domain.Intervals.Hi().Value)
	}
	firstInflow, lastInflow := findSignRange(greatest, 1)
	firstOutflow, lastOutflow := findSignRange(least, -1)
	switch {
	case lastOutflow <= firstInflow:
		return boundBetweenIRRs(least, greatest)
	case lastInflow <= firstOutflow:
		return boundBetweenIRRs(greatest, least)
	}
	return anyRate.WithError(value.NoIRR)
}

// findSignRange returns the first and last index of an item with sign, or len(flows) and -1.
func findSignRange(flows []value.Value, sign int) (first, last int) {
	first, last = len(flows), -1
	for i, flow := range flows {
		if flow.Sign() == sign {
			first, last = min(first, i), i
		}
	}
	return first, last
}

// boundBetweenIRRs returns the rates from the IRR of lowFlows to that of highFlows. Where either
// has none, that side is unbounded and the result may be an error.
func boundBetweenIRRs(lowFlows, highFlows []value.Value) value.Domain {
	domain := anyRate
	endpoints := [...]value.Endpoint{domain.Intervals.Lo(), domain.Intervals.Hi()}
	for side, flows := range [...][]value.Value{lowFlows, highFlows} {
		rate := value.NewError(value.NoIRR)
		if !slices.ContainsFunc(flows, value.Value.IsInfinite) {
			rate = ComputeIRR(value.NewRawList(flows), value.Value{})
		}
		if rate.IsError() {
			domain = domain.WithError(value.NoIRR)
		} else {
			endpoints[side] = widenEndpoint(rate, float64(2*side-1))
		}
	}
	domain.Intervals = value.NewInterval(endpoints[0], endpoints[1])
	return domain
}
