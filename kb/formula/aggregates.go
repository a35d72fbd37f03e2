package formula

import (
	"cmp"
	"slices"

	"idss/kb/value"
)

// largeListThreshold is the list length from which concrete items are aggregated separately
// from symbolic ones. The size of a symbolic result is then proportional to the number of
// unknown items, not to the length.
const largeListThreshold = 64

// foldSum implements sum: it adds the keys of the present items.
func foldSum(view value.ListView, keys []value.Value) value.Value {
	total, concreteTotal := zero, zero
	for i, key := range keys {
		if view.Present != nil {
			key = value.Select(view.Present[i], key, zero)
		}
		if len(keys) >= largeListThreshold && total.IsSymbolic() && key.IsExact() {
			concreteTotal = value.Add(concreteTotal, key)
		} else {
			total = value.Add(total, key)
		}
	}
	if concreteTotal != zero {
		total = value.Add(total, concreteTotal)
	}
	if view.Multiplicity == one {
		return total
	}
	return value.Select(testNonzeroMultiplicity(view), value.Mul(value.WidenToHull(total), view.Multiplicity), zero)
}

// testNonzeroMultiplicity returns the condition that view.Multiplicity is positive.
func testNonzeroMultiplicity(view value.ListView) value.Value {
	return value.Gt.Apply(view.Multiplicity, zero)
}

// foldCount implements count: it counts the present items whose key is true. It overwrites
// keys.
func foldCount(view value.ListView, keys []value.Value) value.Value {
	for i, key := range keys {
		if key != value.True && key != value.False { // those are already 1 and 0
			keys[i] = value.Select(key, one, zero)
		}
	}
	return foldSum(view, keys)
}

// countItems returns the length of the list, which may be symbolic.
func countItems(view value.ListView) value.Value {
	if view.Present == nil {
		return value.Mul(value.Int(int64(len(view.Items))), view.Multiplicity)
	}
	return foldCount(value.ListView{Multiplicity: view.Multiplicity}, slices.Clone(view.Present))
}

// foldAny implements any: it tests whether some present item has a true key.
func foldAny(view value.ListView, keys []value.Value) value.Value {
	found := value.False
	for i, key := range keys {
		found = value.Or(found, value.And(view.PresenceAt(i), key))
		if found.IsTrue() {
			break
		}
	}
	return value.And(testNonzeroMultiplicity(view), found)
}

// foldAll implements all: it tests whether every present item has a true key. It overwrites
// keys.
func foldAll(view value.ListView, keys []value.Value) value.Value {
	for i, key := range keys {
		keys[i] = value.Not(key)
	}
	return value.Not(foldAny(view, keys))
}

// selectUnknownItem is like value.SelectUnknown, but returns an IndexOutOfRange error if
// values is empty.
func selectUnknownItem(values []value.Value, dependencies ...value.Value) value.Value {
	if len(values) == 0 {
		return value.NewError(value.IndexOutOfRange)
	}
	return value.SelectUnknown(values, dependencies...)
}

// boundByKeyRange returns an opaque value between the least and the greatest of keys, or an
// EmptyList error in the cases where the list is empty. It bounds an aggregate that cannot be
// computed exactly.
func boundByKeyRange(view value.ListView, keys []value.Value) value.Value {
	n := countItems(view)
	keys = reduceToExtremes(keys)
	bounds := value.WidenToHull(selectUnknownItem(keys, n)).Domain()
	if bounds.MayBeNA {
		bounds = bounds.WithError(value.NotApplicable)
	}
	bounds.MayBeNA = false
	bounds.IntegersOnly = false
	bounds.Intervals = bounds.Intervals.Hull()
	return value.Select(value.Gt.Apply(n, zero), value.NewOpaque(bounds, append([]value.Value{n}, keys...)...), value.NewError(value.EmptyList))
}

// reduceToExtremes returns a subset of keys with the same hull. Of a large list it keeps only
// the least and greatest concrete key, and every other kind of key.
func reduceToExtremes(keys []value.Value) (reduced []value.Value) {
	if len(keys) < largeListThreshold {
		return keys
	}
	var least, greatest value.Value
	for _, key := range keys {
		switch {
		case !key.IsConcrete():
			reduced = append(reduced, key)
		case least.IsZero():
			least, greatest = key, key
		case value.Compare(key, least) < 0:
			least = key
		case value.Compare(key, greatest) > 0:
			greatest = key
		}
	}
	if least.IsZero() {
		return reduced
	}
	return append(reduced, least, greatest)
}

// hasKnownMembership reports whether every item is definitely present exactly once.
func hasKnownMembership(view value.ListView) bool {
	return view.Present == nil && view.Multiplicity == one
}

// newExtremumFold returns the Builtin.Fold for op, which is value.Min or value.Max.
func newExtremumFold(op *value.Op) func(value.ListView, []value.Value) value.Value {
	return func(view value.ListView, keys []value.Value) value.Value {
		if len(keys) >= largeListThreshold && hasKnownMembership(view) {
			keys = reduceToExtremes(keys)
		}
		var best value.Value
		for i, key := range keys {
			if view.PresenceAt(i).IsTrue() && view.Multiplicity == one {
				best = op.Apply(key, cmp.Or(best, key))
			}
		}
		switch {
		case len(keys) == 0:
			return value.NewError(value.EmptyList)
		case view.Multiplicity != one || best.IsZero():
			return inheritIntegrality(boundByKeyRange(view, keys), keys)
		}
		for i, key := range keys {
			if present := view.PresenceAt(i); !present.IsTrue() {
				best = value.Select(present, op.Apply(best, key), best)
			}
		}
		return best
	}
}

// inheritIntegrality restricts v to integers if all keys are integers, as a choice or a date
// requires.
func inheritIntegrality(v value.Value, keys []value.Value) value.Value {
	o := v.Domain()
	o.IntegersOnly = !slices.ContainsFunc(keys, func(key value.Value) bool { return !key.Domain().IntegersOnly })
	return value.NewOpaque(o, v)
}

func foldMean(view value.ListView, keys []value.Value) value.Value {
	switch {
	case len(keys) == 0:
		return value.NewError(value.EmptyList)
	case !hasKnownMembership(view):
		return boundByKeyRange(view, keys)
	}
	return value.Div(foldSum(view, keys), countItems(view))
}

// isFullyConcrete reports whether the list's membership is known and all keys are concrete.
func isFullyConcrete(view value.ListView, keys []value.Value) bool {
	return hasKnownMembership(view) && !slices.ContainsFunc(keys, func(key value.Value) bool { return !key.IsConcrete() })
}

func foldMedian(view value.ListView, keys []value.Value) value.Value {
	if len(keys) > 0 && isFullyConcrete(view, keys) {
		return computePercentile(keys, value.Div(one, value.Int(2)))
	}
	if average := foldMean(view, keys); average.IsError() {
		return average
	}
	return boundByKeyRange(view, keys)
}

// foldStdev implements stdev: the sample standard deviation, as in spreadsheets.
func foldStdev(view value.ListView, keys []value.Value) value.Value {
	average := foldMean(view, keys)
	if average.IsError() {
		return average
	}
	deviation := value.NewOpaque(value.Domain{Intervals: countDomain.Intervals}, append([]value.Value{average}, keys...)...)
	if isFullyConcrete(view, keys) {
		for i, key := range keys {
			d := value.Sub(key, average)
			keys[i] = value.Mul(d, d)
		}
		deviation = value.Sqrt.ApplyUnary(value.Div(foldSum(view, keys), value.Sub(countItems(view), one)))
	}
	return value.Select(value.Gt.Apply(countItems(view), one), deviation, value.NewError(value.EmptyList))
}
