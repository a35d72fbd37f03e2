package formula

import (
	"cmp"
	"slices"

	"idss/kb/value"
)

// Each list function is implemented once, on a ListView whose items are conditionally present.
// A concrete list is the case in which all items are present.

// MaxItems is the maximum length of a list.
const MaxItems = 2_000_000

var zero, one = value.Int(0), value.Int(1)

// foldWhere implements where: it returns the items whose key is true.
func foldWhere(view value.ListView, keys []value.Value) value.Value {
	if view.HasFixedShape() && isFullyConcrete(view, keys) {
		selected := keys[:0]
		for i, key := range keys {
			if key.IsTrue() {
				selected = append(selected, view.Items[i])
			}
		}
		return value.NewRawList(slices.Clone(selected))
	}
	selected := value.ListView{Multiplicity: view.Multiplicity, OrderDependency: view.OrderDependency, Present: []value.Value{}}
	for i, key := range keys {
		if present := value.And(view.PresenceAt(i), key); !present.IsFalse() {
			selected.Items = append(selected.Items, view.Items[i])
			selected.Present = append(selected.Present, present)
		}
	}
	return selected.ToValue()
}

// foldEach implements each: it returns the list of keys.
func foldEach(view value.ListView, keys []value.Value) value.Value {
	if view.HasFixedShape() && isFullyConcrete(view, keys) {
		return value.NewRawList(slices.Clone(keys))
	}
	view.Items = slices.Clone(keys)
	view.Present = slices.Clone(view.Present)
	return view.ToValue()
}

// foldSort implements sort: it returns the items in a stable sort by key.
func foldSort(view value.ListView, keys []value.Value) value.Value {
	for i, key := range keys {
		keys[i] = value.Min.Apply(key, key) // turns an NA key into an error
	}
	byKey := foldEach(view, keys)
	if byKey.IsError() {
		return byKey
	}
	if !byKey.IsList() {
		return value.WithUnknownOrder(foldEach(view, view.Items), byKey)
	}
	sorted := make([]value.Value, len(keys))
	for i, from := range sortIndexes(keys) {
		sorted[i] = view.Items[from]
	}
	return value.NewList(sorted)
}

// sortIndexes returns the indexes of the non-symbolic keys in stable sorted order, with NA
// first.
func sortIndexes(keys []value.Value) []int {
	order := make([]int, len(keys))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := keys[i], keys[j]
		if a.IsNA() || b.IsNA() {
			a, b = value.TestApplicable(a), value.TestApplicable(b)
		}
		return cmp.Or(value.Compare(a, b), i-j)
	})
	return order
}

// foldDistinct implements distinct: it returns the first occurrence of each key, in the
// original order.
func foldDistinct(view value.ListView, keys []value.Value) value.Value {
	all := foldEach(view, keys)
	view.Items = slices.Clone(keys)
	view.Present = slices.Repeat([]value.Value{value.UnknownBool(all)}, len(keys))
	if all.IsList() {
		var last value.Value
		for _, i := range sortIndexes(keys) {
			view.Present[i] = value.Bool(!value.Equal(keys[i], last))
			last = keys[i]
		}
	}
	return value.PropagateListError(all, view.ToValue())
}

// evalRange implements range: it returns the list of integers between from and to, inclusive.
func evalRange(from, to, _ value.Value) value.Value {
	from, to = value.RequireInteger.ApplyUnary(from), value.RequireInteger.ApplyUnary(to)
	n := value.Max.Apply(value.Add(value.Sub(to, from), one), zero)
	switch {
	case n.IsError():
		return n
	case n.IsSymbolic():
		item := value.NewOpaque(value.Domain{Intervals: value.AllValues, IntegersOnly: true}, n)
		return value.ListView{Items: []value.Value{item}, Multiplicity: n}.ToValue()
	case value.Compare(n, value.Int(MaxItems)) > 0:
		return value.NewError(value.ListTooLong)
	}
	list := make([]value.Value, n.Ordinal())
	for i := range list {
		list[i] = value.Add(from, value.Int(int64(i)))
	}
	return value.NewList(list)
}

// positionToIndex converts position, which counts from 1, or from the end if negative, to a
// zero-based index in a list of the given length. The index may be out of range.
func positionToIndex(position value.Value, length int) int {
	n, ok := position.Int64()
	switch {
	case !ok:
		return position.Sign() * 2 * MaxItems
	case n < 0:
		return length + int(n)
	}
	return int(n) - 1
}

// GetItem returns list[position]. position counts from 1, or from the end if negative.
func GetItem(list, position value.Value) value.Value {
	if i, ok := position.FastInt64(); ok && i >= 1 && i <= int64(len(list.Items())) {
		return list.Items()[i-1]
	}
	view, ok := list.ListView()
	position = value.RequireInteger.ApplyUnary(position)
	switch {
	case !ok || position.IsError():
		return value.PropagateListError(list, position)
	case view.HasFixedShape() && position.IsConcrete():
		if i := positionToIndex(position, len(view.Items)); i >= 0 && i < len(view.Items) {
			return value.PropagateListError(list, view.Items[i])
		}
		return value.NewError(value.IndexOutOfRange)
	}
	n := countItems(view)
	isInRange := value.And(value.Ne.Apply(position, zero), value.Le.Apply(value.Abs.ApplyUnary(position), n))
	if view.HasFixedShape() {
		isInRange = value.In(position, value.NewClosedInterval(value.Sub(zero, n), n).Subtract(value.NewPoint(zero)))
	}
	return value.PropagateListError(list, value.Select(isInRange, selectUnknownItem(view.Items, list, position), value.NewError(value.IndexOutOfRange)))
}

// GetSlice returns list[from..to], inclusive and clamped to the list. Position 0, or a
// negative from with a positive to, is an InvalidSlice error: either results from a window
// that extends past the start of the list, and would silently select the wrong items.
func GetSlice(list, from, to value.Value) value.Value {
	from, to = value.RequireInteger.ApplyUnary(from), value.RequireInteger.ApplyUnary(to)
	wrapsAround := value.And(value.Lt.Apply(from, zero), value.Gt.Apply(to, zero))
	isInvalid := value.Or(wrapsAround, value.Or(value.Eq.Apply(from, zero), value.Eq.Apply(to, zero)))
	return value.Select(isInvalid, value.PropagateListError(list, value.NewError(value.InvalidSlice)), takeSlice(list, from, to))
}

// takeSlice implements GetSlice without validating from and to.
func takeSlice(list, from, to value.Value) value.Value {
	view, ok := list.ListView()
	endpointSum := value.Add(from, to)
	switch {
	case !ok || endpointSum.IsError():
		return value.PropagateListError(list, endpointSum)
	case view.HasFixedShape() && from.IsConcrete() && to.IsConcrete():
		lo := min(max(positionToIndex(from, len(view.Items)), 0), len(view.Items))
		part := view.Items[lo:min(max(positionToIndex(to, len(view.Items))+1, lo), len(view.Items))]
		if list.IsList() {
			return value.NewRawList(part)
		}
		return value.PropagateListError(list, value.NewList(part))
	}
	presence := slices.Repeat([]value.Value{value.UnknownBool(list, from, to)}, len(view.Items))
	return value.PropagateListError(list, value.PropagateListError(endpointSum, foldWhere(view, presence)))
}
