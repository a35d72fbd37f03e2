package formula

import (
	"cmp"
	"slices"
	"sort"

	"idss/kb/finance"
	"idss/kb/value"
)

// Arguments holds the arguments of Builtin.EvalArguments. An omitted one is the zero Value. It is
// an array so that a call does not allocate.
type Arguments [6]value.Value

// getOrZero returns the argument at index, or the number 0 if it was omitted.
func (args *Arguments) getOrZero(index int) value.Value { return cmp.Or(args[index], zero) }

// listFinanceBuiltins returns the built-in functions for the time value of money, and rank.
func listFinanceBuiltins() []Builtin {
	list := value.ListType(numberType)
	numbers := slices.Repeat([]value.Type{numberType}, len(Arguments{}))
	return []Builtin{
		{Name: "pmt", Usage: "pmt(rate, nper, pv) or pmt(rate, nper, pv, fv, type)", EvalArguments: evalPayment, params: numbers[:5], optionalCount: 2, resultType: numberType},
		{Name: "pv", Usage: "pv(rate, nper, pmt) or pv(rate, nper, pmt, fv, type)", EvalArguments: evalPresentValue, params: numbers[:5], optionalCount: 2, resultType: numberType},
		{Name: "fv", Usage: "fv(rate, nper, pmt) or fv(rate, nper, pmt, pv, type)", EvalArguments: evalFutureValue, params: numbers[:5], optionalCount: 2, resultType: numberType},
		{Name: "nper", Usage: "nper(rate, pmt, pv) or nper(rate, pmt, pv, fv, type)", EvalArguments: evalPeriodCount, params: numbers[:5], optionalCount: 2, resultType: numberType},
		{Name: "rate", Usage: "rate(nper, pmt, pv) or rate(nper, pmt, pv, fv, type, guess)", EvalArguments: evalRate, params: numbers, optionalCount: 3, resultType: numberType},
		{Name: "npv", Usage: "npv(rate, flows), where flows is a list", EvalArguments: evalNPV, params: []value.Type{numberType, list}, resultType: numberType},
		{Name: "irr", Usage: "irr(flows) or irr(flows, guess), where flows is a list", EvalArguments: evalIRR, params: []value.Type{list, numberType}, optionalCount: 1, resultType: numberType},
		{Name: "irr_roots", Usage: "irr_roots(flows)", Eval: liftSeries(list, evalIRRRoots), params: []value.Type{list}, resultType: list},
		{Name: "rank", Usage: "rank(x, list) or rank(x, list, order)", EvalArguments: evalRank, EvalSorted: findRank, params: []value.Type{numberType, list, numberType}, optionalCount: 1, resultType: numberType},
	}
}

func evalPayment(args Arguments) value.Value {
	annuity := finance.Annuity{Rate: args[0], PeriodCount: args[1], PresentValue: args[2], FutureValue: args.getOrZero(3), Type: args.getOrZero(4)}
	return annuity.SolvePayment()
}

func evalPresentValue(args Arguments) value.Value {
	annuity := finance.Annuity{Rate: args[0], PeriodCount: args[1], Payment: args[2], FutureValue: args.getOrZero(3), Type: args.getOrZero(4)}
	return annuity.SolvePresentValue()
}

func evalFutureValue(args Arguments) value.Value {
	annuity := finance.Annuity{Rate: args[0], PeriodCount: args[1], Payment: args[2], PresentValue: args.getOrZero(3), Type: args.getOrZero(4)}
	return annuity.SolveFutureValue()
}

func evalPeriodCount(args Arguments) value.Value {
	annuity := finance.Annuity{Rate: args[0], Payment: args[1], PresentValue: args[2], FutureValue: args.getOrZero(3), Type: args.getOrZero(4)}
	return annuity.SolvePeriodCount()
}

func evalRate(args Arguments) value.Value {
	annuity := finance.Annuity{PeriodCount: args[0], Payment: args[1], PresentValue: args[2], FutureValue: args.getOrZero(3), Type: args.getOrZero(4)}
	return annuity.SolveRate(args[5])
}

func evalNPV(args Arguments) value.Value { return finance.ComputeNPV(args[0], args[1]) }

func evalIRR(args Arguments) value.Value { return finance.ComputeIRR(args[0], args[1]) }

func evalIRRRoots(flows, _, _ value.Value) value.Value { return finance.ListIRRs(flows) }

// evalRank implements rank as the spreadsheet function RANK.EQ: tied items share the best rank.
func evalRank(args Arguments) value.Value {
	number, list := value.Add(args[0], zero), args[1] // the addition turns NA into an error
	view, isList := list.ListView()
	if number.IsError() || !isList {
		return value.PropagateListError(list, number)
	}
	isDescending := value.Eq.Apply(value.Add(args.getOrZero(2), zero), zero)
	keys := make([]value.Value, len(view.Items))
	for i, item := range view.Items {
		keys[i] = value.Eq.Apply(item, number)
	}
	isListed := foldAny(view, keys)
	for i, item := range view.Items {
		keys[i] = value.Select(isDescending, value.Gt.Apply(item, number), value.Lt.Apply(item, number))
	}
	rank := value.Add(one, foldCount(view, keys))
	return value.PropagateListError(list, value.Select(isListed, rank, value.NewError(value.NotInList)))
}

// findRank is evalRank by binary search.
func findRank(args Arguments, sortedItems []value.Value) value.Value {
	lessCount, isListed := slices.BinarySearchFunc(sortedItems, args[0], value.Compare)
	switch {
	case !isListed:
		return value.NewError(value.NotInList)
	case args.getOrZero(2).Sign() != 0:
		return value.Int(int64(1 + lessCount))
	}
	firstGreater := sort.Search(len(sortedItems), func(i int) bool { return value.Compare(sortedItems[i], args[0]) > 0 })
	return value.Int(int64(1 + len(sortedItems) - firstGreater))
}
