package value

import "slices"

// A ListView describes the items of a list, which may be concrete or symbolic.
type ListView struct {
	Items []Value
	// Present holds, for each item, the condition that it is in the list. Nil means that all items
	// are.
	Present []Value
	// Multiplicity is how many times each item occurs. It is 1 except in a list of unknown length,
	// where one summary item represents all items.
	Multiplicity Value
	// OrderDependency is the symbolic value that the item order depends on. It is the zero Value
	// if the order is that of Items.
	OrderDependency Value
}

// PresenceAt returns the condition that Items[i] is in the list.
func (view ListView) PresenceAt(i int) Value {
	if view.Present == nil {
		return True
	}
	return view.Present[i]
}

// HasFixedShape reports whether every item is definitely present, exactly once and at its
// index in Items.
func (view ListView) HasFixedShape() bool {
	return view.Present == nil && view.Multiplicity == one && view.OrderDependency.IsZero()
}

// isAnyList reports whether v is a concrete or symbolic list.
func (v Value) isAnyList() bool { return v.d == tagList || v.d == tagSymbolic && v.node().list != nil }

// ListView returns the items of the list v. It reports false if v is definitely NA or an
// error.
func (v Value) ListView() (ListView, bool) {
	if v.IsSymbolic() && v.node().list != nil {
		return *v.node().list, true
	}
	return ListView{Items: v.Items(), Multiplicity: one}, v.IsList()
}

// NewList returns a list of items, or the first error among them.
func NewList(items []Value) Value { return ListView{Items: items, Multiplicity: one}.ToValue() }

// ToValue returns the list that view describes. It may retain and modify the slices of view.
func (view ListView) ToValue() Value {
	if view.Present != nil {
		view.removeAbsent()
	}
	var domain Domain
	dependencies := joinDependencies(view.Multiplicity, view.OrderDependency)
	for i, item := range view.Items {
		present := view.PresenceAt(i)
		switch {
		case present.IsError(): // the error applies only if the list is not empty
			return Select(Gt.Apply(view.Multiplicity, zero), present, NewRawList(nil))
		case item.IsError() && present.IsTrue() && view.Multiplicity == one:
			return item
		case present.IsSymbolic() || item.IsSymbolic() || item.IsError():
			domain = domain.Union(Domain{err: item.Domain().err}).Union(Domain{err: toTruthSet(present).err})
			dependencies = joinDependencies(joinDependencies(dependencies, present), item)
		}
	}
	if !dependencies.IsSymbolic() && view.HasFixedShape() {
		return NewRawList(view.Items)
	}
	return view.toSymbolic(domain, dependencies)
}

// removeAbsent deletes, in place, the items that are definitely absent. It sets Present to nil
// if all others are definitely present.
func (view *ListView) removeAbsent() {
	count := 0
	for i, present := range view.Present {
		if !present.IsFalse() {
			view.Items[count] = view.Items[i]
			view.Present[count] = present
			count++
		}
	}
	view.Items = view.Items[:count]
	view.Present = view.Present[:count]
	if !slices.ContainsFunc(view.Present, func(p Value) bool { return !p.IsTrue() }) {
		view.Present = nil
	}
}

// toSymbolic returns view as a symbolic list. domain says whether it may instead be NA or an
// error.
func (view ListView) toSymbolic(domain Domain, dependencies Value) Value {
	return (&symbolicNode{Domain: domain, list: &view, args: [3]Value{dependencies}}).toValue()
}

// WithUnknownOrder returns a symbolic list with the items of list, in an unknown order that
// depends on order.
func WithUnknownOrder(list, order Value) Value {
	view, _ := list.ListView()
	view.OrderDependency = joinDependencies(view.OrderDependency, order)
	domain := list.Domain().Union(Domain{err: order.Domain().err})
	return view.toSymbolic(domain, joinDependencies(list, order))
}

// selectList implements Select for lists. If a and b have fixed shapes of equal length, it
// selects item by item.
func selectList(domain Domain, condition, a, b Value) Value {
	x, aIsList := a.ListView()
	y, bIsList := b.ListView()
	switch {
	case !aIsList:
		x = y
	case !bIsList:
	case x.HasFixedShape() && y.HasFixedShape() && len(x.Items) == len(y.Items):
		items := make([]Value, len(x.Items))
		for i := range items {
			items[i] = Select(condition, x.Items[i], y.Items[i])
		}
		x.Items = items
	default:
		x = mergeBranchLists(condition, x, y)
	}
	return x.toSymbolic(domain, joinDependencies(condition, joinDependencies(a, b)))
}

// mergeBranchLists concatenates a and b, with the items of a present only if condition is
// true, and those of b only if it is false. A result of over maxMergedItems is summarized.
func mergeBranchLists(condition Value, a, b ListView) ListView {
	if min(len(a.Items), len(b.Items)) > 0 && len(a.Items)+len(b.Items) > maxMergedItems {
		return summarizeLists(condition, a, b)
	}
	view := ListView{Multiplicity: one, Present: []Value{}}
	for side, branch := range []ListView{a, b} {
		isTaken := ToBool(condition)
		if side == 1 {
			isTaken = Not(condition)
		}
		if !branch.OrderDependency.IsZero() {
			view.OrderDependency = joinDependencies(view.OrderDependency, branch.OrderDependency)
		}
		for i, item := range branch.Items {
			view.Items = append(view.Items, item)
			view.Present = append(view.Present, And(isTaken, branch.PresenceAt(i)))
		}
		if branch.Multiplicity != one {
			view.Multiplicity = NewOpaque(Domain{Intervals: Ge.ToIntervals(zero), IntegersOnly: true}, view.Multiplicity, branch.Multiplicity, condition)
		}
	}
	return view
}

// maxMergedItems limits the items of a merged list. Without it, a chain of conditional lists would
// double in size at each link.
const maxMergedItems = 64

// summarizeLists returns a list of unknown length whose one summary item may be any item of a or
// b. It depends on condition, so branching on that recovers the exact list.
func summarizeLists(condition Value, a, b ListView) ListView {
	shape := condition
	for _, view := range []ListView{a, b} {
		shape = joinDependencies(shape, joinDependencies(view.Multiplicity, view.OrderDependency))
		for _, present := range view.Present {
			shape = joinDependencies(shape, present)
		}
	}
	length := NewOpaque(Domain{Intervals: Ge.ToIntervals(zero), IntegersOnly: true}, shape)
	summary := SelectUnknown(slices.Concat(a.Items, b.Items), shape)
	if summary.IsSymbolic() && !summary.isAnyList() { // each use may be a different item
		summary = NewOpaque(summary.Domain(), summary)
	}
	return ListView{Items: []Value{summary}, Multiplicity: length}
}

// PropagateListError returns result, which was computed from the items of list, or an error in
// the cases where list is NA or an error.
func PropagateListError(list, result Value) Value {
	switch {
	case list.IsNA():
		return NewError(NotApplicable)
	case list.IsError():
		return list
	case list.IsSymbolic() && (list.node().MayBeNA || list.node().MayFail()):
		return Select(TestApplicable(list), result, NewError(NotApplicable))
	}
	return result
}

// WidenToHull returns a value whose domain is the single interval that covers the domain of v.
func WidenToHull(v Value) Value {
	if !v.IsSymbolic() {
		return v
	}
	domain := v.node().Domain
	domain.Intervals = domain.Intervals.Hull()
	return NewOpaque(domain, v)
}

// UnknownBool returns a symbolic Boolean that depends on dependencies and may be true or
// false.
func UnknownBool(dependencies ...Value) Value { return NewOpaque(boolDomain, dependencies...) }

// UnknownIfAnySymbolic returns UnknownBool(dependencies...) if any of dependencies is
// symbolic, and True otherwise.
func UnknownIfAnySymbolic(dependencies ...Value) Value {
	if slices.ContainsFunc(dependencies, Value.IsSymbolic) {
		return UnknownBool(dependencies...)
	}
	return True
}
