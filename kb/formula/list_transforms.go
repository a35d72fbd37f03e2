package formula

import (
	"slices"

	"idss/kb/value"
)

// listTransformBuiltins returns the built-in functions that restructure or summarize a list.
func listTransformBuiltins() []Builtin {
	anyList, numberList := value.ListType(value.Type{}), value.ListType(numberType)
	return []Builtin{
		{Name: "flatten", Usage: "flatten(list_of_lists)", Eval: evalFlatten, params: []value.Type{value.ListType(anyList)}, check: checkFlatten},
		{Name: "reverse", Usage: "reverse(list)", Eval: evalReverse, params: []value.Type{anyList}, check: checkReverse},
		newAggregateBuiltin("product", foldProduct),
		{Name: "modes", Usage: "modes(list) or modes(list, it.field)", Fold: foldModes, keyType: numberType, resultType: numberList},
		{Name: "indexes", Usage: "indexes(list, condition)", Fold: foldIndexes, keyType: boolType, resultType: numberList, needsFormula: true},
	}
}

// checkReverse checks reverse(list), which has the type of list.
func checkReverse(c *Checker, n *Node, builtin *Builtin) *Node {
	typed := c.checkScalarCall(n, builtin)
	if typed.Kind == Call {
		typed.Type = typed.Args[0].Type
	}
	return typed
}

// checkFlatten checks flatten(list_of_lists), which has the type of the inner lists.
func checkFlatten(c *Checker, n *Node, builtin *Builtin) *Node {
	typed := c.checkScalarCall(n, builtin)
	if typed.Kind == Call {
		typed.Type = value.ListType(typed.Args[0].Type.ItemType().ItemType())
	}
	return typed
}

// evalReverse implements reverse.
func evalReverse(list, _, _ value.Value) value.Value {
	view, ok := list.ListView()
	if !ok {
		return value.PropagateListError(list, list)
	}
	view.Items = slices.Clone(view.Items)
	view.Present = slices.Clone(view.Present)
	slices.Reverse(view.Items)
	slices.Reverse(view.Present)
	return value.PropagateListError(list, view.ToValue())
}

// evalFlatten implements flatten. An inner list that is NA is a NotApplicable error, like the
// argument of any other list function.
func evalFlatten(lists, _, _ value.Value) value.Value {
	outer, ok := lists.ListView()
	if !ok {
		return value.PropagateListError(lists, lists)
	}
	validity := value.PropagateListError(lists, value.True)
	itemCount, hasUnknownLength := 0, outer.Multiplicity != one
	for i, list := range outer.Items {
		inner, _ := list.ListView()
		itemCount += len(inner.Items)
		hasUnknownLength = hasUnknownLength || inner.Multiplicity != one
		if !list.IsList() {
			isPresent := value.And(testNonzeroMultiplicity(outer), outer.PresenceAt(i))
			validity = value.And(validity, value.Select(isPresent, value.PropagateListError(list, value.True), value.True))
		}
	}
	switch {
	case itemCount > MaxItems && lists.IsList():
		return value.NewError(value.ListTooLong)
	case itemCount > MaxItems:
		return value.PropagateListError(validity, summarizeInnerLists(outer, value.NewOpaque(countDomain.WithError(value.ListTooLong), lists)))
	case hasUnknownLength:
		return value.PropagateListError(validity, summarizeInnerLists(outer, value.NewOpaque(countDomain, lists)))
	}
	return value.PropagateListError(validity, concatenateInnerLists(outer, itemCount))
}

// concatenateInnerLists joins the lists in outer, which have itemCount items in total. Every
// Multiplicity must be 1.
func concatenateInnerLists(outer value.ListView, itemCount int) value.Value {
	joined := value.ListView{Items: make([]value.Value, 0, itemCount), Multiplicity: one, OrderDependency: outer.OrderDependency}
	for i, list := range outer.Items {
		inner, _ := list.ListView()
		if joined.Present == nil && (outer.Present != nil || inner.Present != nil) {
			joined.Present = slices.Repeat([]value.Value{value.True}, itemCount)
		}
		if joined.Present != nil {
			for j := range inner.Items {
				joined.Present[len(joined.Items)+j] = value.And(outer.PresenceAt(i), inner.PresenceAt(j))
			}
		}
		if !inner.OrderDependency.IsZero() {
			joined.OrderDependency = value.UnknownBool(joined.OrderDependency, inner.OrderDependency)
		}
		joined.Items = append(joined.Items, inner.Items...)
	}
	return joined.ToValue()
}

// summarizeInnerLists returns a list of the symbolic length, whose summary item may be any item of
// the lists in outer.
func summarizeInnerLists(outer value.ListView, length value.Value) value.Value {
	var items []value.Value
	isVisited := map[value.Value]bool{} // a repeated inner list must not multiply the cost
	for _, list := range outer.Items {
		if !isVisited[list] {
			isVisited[list] = true
			inner, _ := list.ListView()
			items = append(items, inner.Items...)
		}
	}
	if len(items) == 0 {
		return value.NewRawList(nil)
	}
	summary := value.SelectUnknown(items, length)
	if _, isList := summary.ListView(); summary.IsSymbolic() && !isList { // each use may be a different item
		summary = value.NewOpaque(summary.Domain(), summary)
	}
	return newSummaryList(summary, length)
}

// newSummaryList returns a list of the symbolic length in which summary represents every item. It
// is an error in the cases where length is.
func newSummaryList(summary, length value.Value) value.Value {
	return value.PropagateListError(length, value.ListView{Items: []value.Value{summary}, Multiplicity: length}.ToValue())
}

// foldProduct implements product: it multiplies the keys of the present items.
func foldProduct(view value.ListView, keys []value.Value) value.Value {
	total := one
	for i, key := range keys {
		total = value.Mul(total, value.Select(view.PresenceAt(i), key, one))
	}
	if view.Multiplicity == one {
		return total
	}
	power := value.NewOpaque(numberType.Domain().WithError(value.Overflow), total, view.Multiplicity)
	return value.Select(testNonzeroMultiplicity(view), value.PropagateListError(total, power), one)
}

// foldModes implements modes: it returns the most frequent keys in ascending order.
func foldModes(view value.ListView, keys []value.Value) value.Value {
	view.Items = slices.Clone(keys)
	sorted := foldSort(view, keys)
	if sorted.IsList() {
		return value.NewRawList(findModes(sorted.Items()))
	}
	view, _ = sorted.ListView()
	isMode := slices.Repeat([]value.Value{value.UnknownBool(sorted)}, len(view.Items))
	return value.PropagateListError(sorted, foldWhere(view, isMode))
}

// findModes returns the most frequent of the concrete values in sorted.
func findModes(sorted []value.Value) (modes []value.Value) {
	runLength, maxRunLength := 0, 0
	for i, item := range sorted {
		if i > 0 && !value.Equal(item, sorted[i-1]) {
			runLength = 0
		}
		runLength++
		if runLength > maxRunLength {
			maxRunLength = runLength
			modes = modes[:0]
		}
		if runLength == maxRunLength {
			modes = append(modes, item)
		}
	}
	return modes
}

// foldIndexes implements indexes: it returns the 1-based indexes of the items whose key is true.
func foldIndexes(view value.ListView, keys []value.Value) value.Value {
	view.Items = make([]value.Value, len(keys))
	if view.HasFixedShape() {
		for i := range view.Items {
			view.Items[i] = value.Int(int64(i + 1))
		}
		return foldWhere(view, keys)
	}
	indexDomain := countDomain.Restrict(value.Ge.ToIntervals(one))
	index := value.NewOpaque(indexDomain, append([]value.Value{view.Multiplicity, view.OrderDependency}, view.Present...)...)
	view.Items = slices.Repeat([]value.Value{index}, len(keys))
	return foldWhere(view, keys)
}
