package infer

import (
	"slices"
	"sort"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A rank or a running total, such as count(rs, it.v > v) or sum(where(rs, it.day <= day), it.amount),
// captures a different value in each record, so no memo helps. Such a fold instead sorts the items
// once by the compared field, and then finds each record's result by binary search in prefix sums.

// A rangeFold totals weight over the items of list for which filter and "field relation bound" hold.
type rangeFold struct {
	// selector is the fold that has the condition. Its equality, if it has one, selects a group of items.
	selector     *compiledFold
	field, bound evalFunc
	relation     value.Relation
	filter       evalFunc // the rest of the condition
	weight       evalFunc
	isAny        bool // the result is whether the total is positive
}

// A rangeIndex holds the selected items of one list, in ascending order of their field.
type rangeIndex struct {
	fields     []value.Value
	prefixSums []value.Value // element i totals the weights of the first i items
}

// minRangeRequests is the number of evaluations over one list from which it is indexed. An index costs
// several scans, and a list such as xs[1..index] is different in each evaluation.
const minRangeRequests = 8

// A rangeMemo counts the evaluations of a rangeFold over one list, until its index is built.
type rangeMemo struct {
	requestCount int
	index        *rangeIndex // nil before minRangeRequests, or if the list can't be indexed
}

// compileRangeFold returns the rangeFold of node, a call of count, any or sum, or nil if it has another form.
func (c *compiler) compileRangeFold(node *formula.Node) *rangeFold {
	selector, weight := c.splitRangeFold(node)
	if selector == nil || selector.Args[0].Kind == formula.Call {
		return nil
	}
	var ordering, equality *formula.Node
	var filters []*formula.Node
	for _, test := range selector.Args[1].Conjuncts() {
		switch field, _, relation := c.splitComparison(test, selector.Locals); {
		case c.findCaptured(test, selector.Locals) == nil:
			filters = append(filters, test)
		case field != nil && relation == value.Eq && equality == nil:
			equality = test
			filters = append(filters, test)
		case field != nil && relation != value.Eq && relation != value.Ne && ordering == nil:
			ordering = test
		default:
			return nil
		}
	}
	if ordering == nil || readsPreviousRecord(selector.Args[1]) || weight != nil && readsPreviousRecord(weight) {
		return nil
	}
	field, bound, relation := c.splitComparison(ordering, selector.Locals)
	f := &rangeFold{
		selector: &compiledFold{list: c.compileNode(selector.Args[0])}, isAny: node.Builtin.Name == "any",
		field: c.compileInFold(selector, field), bound: c.compileNode(bound), relation: relation,
		filter: c.compileInFold(selector, &formula.Node{Kind: formula.And, Args: filters, Type: ordering.Type}),
	}
	if equality != nil {
		c.compileLookup(f.selector, selector)
	}
	f.weight = compileConstant(value.Int(1))
	if weight != nil {
		f.weight = c.compileInFold(node, weight)
	}
	return f
}

// readsPreviousRecord reports whether node depends on "previous". It may then depend on the fold's
// own result in other records, so it can't be evaluated for all items in advance.
func readsPreviousRecord(node *formula.Node) (found bool) {
	visited := map[*kb.Fact]bool{}
	var visit func(*formula.Node)
	visit = func(node *formula.Node) {
		found = found || node.Kind == formula.PreviousRecord
		if fact := kb.GetReferencedFact(node); fact != nil && !visited[fact] {
			visited[fact] = true
			for _, dependency := range fact.ListFormulas() {
				kb.WalkWithCallees(dependency, visit)
			}
		}
	}
	kb.WalkWithCallees(node, visit)
	return found
}

// splitRangeFold returns the fold whose condition selects the items that node counts or sums, or nil.
// weight is the summand, or nil for a count.
func (c *compiler) splitRangeFold(node *formula.Node) (selector, weight *formula.Node) {
	name, list, hasBody := node.Builtin.Name, node.Args[0], len(node.Args) > 1
	isFiltered := list.Kind == formula.Fold && list.Builtin.Name == "where"
	switch {
	case hasBody && (name == "count" || name == "any"):
		return node, nil
	case isFiltered && !hasBody && name == "count":
		return list, nil
	case isFiltered && hasBody && name == "sum" && c.findCaptured(node.Args[1], node.Locals) == nil && !usesLocal(node.Args[1], node.Locals[1]):
		return list, node.Args[1]
	}
	return nil, nil
}

// evalTotal returns the result of f in r. ok is false if the items must be evaluated one by one.
func (f *rangeFold) evalTotal(r *Record) (result value.Value, ok bool) {
	list := f.selector.list(r)
	if len(list.Items()) < minCachedListLength {
		return result, false
	}
	index := f.getIndex(r, list)
	if index == nil {
		return result, false
	}
	bound := f.bound(r)
	if !bound.IsConcrete() {
		return result, false
	}
	// The items that satisfy the relation are a prefix for < and ≤, and otherwise a suffix.
	isPrefix := f.relation&value.Lt != 0
	split := sort.Search(len(index.fields), func(i int) bool { return f.relation.Apply(index.fields[i], bound).IsTrue() != isPrefix })
	result = index.prefixSums[split]
	if !isPrefix {
		result = value.Sub(index.prefixSums[len(index.fields)], result)
	}
	if f.isAny {
		return value.Bool(result.Sign() > 0), true
	}
	return result, result.IsExact()
}

// getIndex returns the index of the items of list in the group of r, or nil if it has none.
func (f *rangeFold) getIndex(r *Record, list value.Value) *rangeIndex {
	key := foldKey{fold: f.selector, list: list}
	if f.selector.lookupValue != nil {
		group := f.selector.lookupValue(r)
		if !group.HasCanonicalKey() {
			return nil
		}
		key.captured[0] = group.Key()
	}
	return r.eval.getRangeIndex(key, func() *rangeIndex { return f.buildIndex(r, list) })
}

// getRangeIndex returns nil until key has been requested minRangeRequests times, and then the result
// of one call of buildIndex.
func (e *Eval) getRangeIndex(key foldKey, buildIndex func() *rangeIndex) *rangeIndex {
	memo := e.ranges[key]
	if memo.requestCount == minRangeRequests || e.isBranching() { // an index built inside a box is valid only there
		return memo.index
	}
	memo.requestCount++
	if memo.requestCount == minRangeRequests {
		memo.index = buildIndex()
	}
	if e.ranges == nil {
		e.ranges = map[foldKey]rangeMemo{}
	}
	e.ranges[key] = memo
	return memo.index
}

// buildIndex returns nil unless each item is decided, and has an exact field and weight if it is selected.
func (f *rangeFold) buildIndex(r *Record, list value.Value) *rangeIndex {
	type entry struct{ field, weight value.Value }
	var entries []entry
	isValid := true
	addItem := func(r *Record) value.Value {
		holds := f.filter(r)
		if !holds.IsTrue() {
			isValid = isValid && holds.IsFalse()
		} else if field := f.field(r); !field.IsNA() {
			weight := f.weight(r)
			isValid = isValid && (field.IsExact() || field.IsText()) && weight.IsExact()
			entries = append(entries, entry{field, weight})
		}
		return holds
	}
	e, indexes := r.eval, f.selector.lookupCandidates(r, list)
	items := selectItems(list, indexes)
	e.work += len(items)
	start := e.pushBodyValues(r, value.ListView{Items: items, Multiplicity: value.Int(1)}, indexes, addItem)
	e.scratchValues = e.scratchValues[:start]
	if !isValid || e.work > MaxWork {
		return nil
	}
	slices.SortFunc(entries, func(a, b entry) int { return value.Compare(a.field, b.field) })
	index := &rangeIndex{prefixSums: []value.Value{value.Int(0)}}
	for i, entry := range entries {
		index.fields = append(index.fields, entry.field)
		index.prefixSums = append(index.prefixSums, value.Add(index.prefixSums[i], entry.weight))
	}
	return index
}
