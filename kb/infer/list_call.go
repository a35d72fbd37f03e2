package infer

import (
	"slices"

	"idss/kb/formula"
	"idss/kb/value"
)

// A call that reduces a whole list to a number, such as percentile(incomes, 90%), would take quadratic
// time if each record repeated it. It is memoized by its arguments, as a fold is. rank(income, incomes)
// has other arguments in each record, so it is answered from a sorted copy of the list instead.

// isRepeatedListCall reports whether node, a call of a built-in function, reduces lists that several
// records or items may share.
func (c *compiler) isRepeatedListCall(node *formula.Node) (hasSharedList bool) {
	if c.frame == c.Base.Root && len(c.locals) == 0 || node.Type.Kind != value.Number || len(node.Args) > maxCapturedValues {
		return false
	}
	for _, arg := range node.Args {
		if arg.Type.Kind == value.List && arg.Kind == formula.Call { // a new list each time
			return false
		}
		hasSharedList = hasSharedList || arg.Type.Kind == value.List
	}
	return hasSharedList
}

// compileListCall compiles a call for which isRepeatedListCall holds.
func compileListCall(builtin *formula.Builtin, args []evalFunc) evalFunc {
	call := &compiledFold{builtin: builtin} // identifies the call in a foldKey
	return func(r *Record) value.Value {
		e := r.eval
		start := len(e.scratchValues)
		for _, arg := range args {
			v := arg(r)
			e.scratchValues = append(e.scratchValues, v)
		}
		result := e.evalListCall(call, e.scratchValues[start:])
		e.scratchValues = e.scratchValues[:start]
		return result
	}
}

// evalListCall applies the built-in function of call to args.
func (e *Eval) evalListCall(call *compiledFold, args []value.Value) value.Value {
	listIndex := slices.IndexFunc(args, func(arg value.Value) bool { return len(arg.Items()) >= minCachedListLength })
	if listIndex < 0 {
		return applyBuiltin(call.builtin, args)
	}
	list := args[listIndex]
	areConcrete := !slices.ContainsFunc(args, func(arg value.Value) bool { return !arg.IsConcrete() })
	if call.builtin.EvalSorted != nil && areConcrete {
		index := e.getRangeIndex(foldKey{fold: call, list: list}, func() *rangeIndex { return sortNumbers(list) })
		if index != nil {
			var arguments formula.Arguments
			copy(arguments[:], args)
			return call.builtin.EvalSorted(arguments, index.fields)
		}
	}
	key := foldKey{fold: call}
	for i, arg := range args {
		key.captured[i] = arg.Key()
	}
	memo := e.getFoldMemo(key)
	switch {
	case !memo.IsZero():
		return *memo
	case !e.chargeItems(len(list.Items())):
		return value.NewError(value.StepLimitExceeded)
	}
	return e.storeMemo(memo, applyBuiltin(call.builtin, args))
}

// sortNumbers returns an index with only the fields set, or nil unless the items of list are concrete
// numbers that are all exact or all floating-point. A mixture has no consistent order.
func sortNumbers(list value.Value) *rangeIndex {
	items := list.Items()
	isUnordered := func(item value.Value) bool { return !item.IsConcrete() || item.IsExact() != items[0].IsExact() }
	if slices.ContainsFunc(items, isUnordered) {
		return nil
	}
	return &rangeIndex{fields: slices.SortedFunc(slices.Values(items), value.Compare)}
}
