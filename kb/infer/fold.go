package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A fold inside a frame or another fold runs once for each record, so comparing each record
// with its group would take quadratic time. A fold over a long list is therefore memoized by
// the values that its body captures, and one that selects items by equality uses a hash index.

const (
	minCachedListLength = 16
	maxCapturedValues   = 4
	// With a symbolic lookup value, the body is symbolic for every item. Above this length the
	// result is an unconstrained value instead, so that each missing value does not cost a
	// scan of the list.
	maxSymbolicLookupItems = 4096
)

// A foldKey identifies one evaluation of a fold.
type foldKey struct {
	fold     *compiledFold
	list     value.Value
	captured [maxCapturedValues]value.Key
}

// A groupIndex maps each value of a fold's lookupField to the indexes of the items that have
// it.
type groupIndex struct {
	byKey   map[value.Key][]int
	unkeyed []int // items whose value has no unique key, such as a symbolic one
}

// A compiledFold is a call of a list function such as sum or count. body may be nil.
type compiledFold struct {
	builtin    *formula.Builtin
	resultType value.Type
	list, body evalFunc
	// captured evaluates the parts of body that depend on the record or on enclosing folds.
	captured []evalFunc
	// If non-nil, body requires lookupField = lookupValue, and lookupField depends only on the
	// item.
	lookupField, lookupValue evalFunc
	groupingNodes            [2]*formula.Node // the nodes of list and lookupField
}

// compileFold compiles a call of a list function. For a long list, the closure memoizes a call that
// is repeated across records or items, or else reuses an index between incremental evaluations.
func (c *compiler) compileFold(node *formula.Node) evalFunc {
	f := &compiledFold{builtin: node.Builtin, resultType: node.Type, list: c.compileNode(node.Args[0])}
	// A built-in call returns a new list each time, so a memo would only keep that list alive.
	repeated := (c.frame != c.Base.Root || len(c.locals) > 0) && node.Args[0].Kind != formula.Call
	if len(node.Args) > 1 {
		f.body = c.compileInFold(node, node.Args[1])
		captured := c.findCaptured(node.Args[1], node.Locals)
		repeated = repeated && len(captured) <= maxCapturedValues && !slices.ContainsFunc(captured, callsFrameFunction)
		if repeated {
			f.captured = c.compileNodes(captured)
		}
		c.compileLookup(f, node)
	}
	var ranged *rangeFold
	if c.frame != c.Base.Root || len(c.locals) > 0 {
		ranged = c.compileRangeFold(node)
	}
	return func(r *Record) value.Value {
		if ranged != nil {
			if total, ok := ranged.evalTotal(r); ok {
				return total
			}
		}
		list := f.list(r)
		switch m, _ := list.ListView(); {
		case len(m.Items) < minCachedListLength:
		case repeated:
			return f.evalMemoized(r, list)
		case r.eval.incremental != nil: // the index is reused by ResetIncremental
			return f.evalItems(r, list, f.lookupCandidates(r, list))
		}
		return f.evalItems(r, list, nil)
	}
}

// compileInFold compiles node with the locals of fold in scope.
func (c *compiler) compileInFold(fold, node *formula.Node) evalFunc {
	inner := *c
	inner.locals = slices.Concat(c.locals, fold.Locals)
	return inner.compileNode(node)
}

// findCaptured returns the subexpressions of node that can differ between evaluations of its
// fold, because they depend on the record or on locals other than foldLocals.
func (c *compiler) findCaptured(node *formula.Node, foldLocals []*formula.Local) (parts []*formula.Node) {
	node.Walk(func(part *formula.Node) bool {
		root := part
		for root.Kind == formula.Field || root.Kind == formula.Known {
			root = root.Args[0]
		}
		varies := callsFrameFunction(part) || root.IsPositional() ||
			root.Kind == formula.FactRef && kb.GetReferencedFact(root).Frame != c.Base.Root ||
			root.Kind == formula.LocalRef && slices.Contains(c.locals, root.Local) && !slices.Contains(foldLocals, root.Local)
		if varies {
			parts = append(parts, part)
		}
		return !varies
	})
	return parts
}

// callsFrameFunction reports whether node calls a function that reads the calling record.
func callsFrameFunction(node *formula.Node) bool {
	return node.Kind == formula.Apply && node.Function.Frame != nil
}

// usesLocal reports whether node refers to any of locals.
func usesLocal(node *formula.Node, locals ...*formula.Local) (found bool) {
	node.Walk(func(part *formula.Node) bool {
		found = found || slices.Contains(locals, part.Local)
		return !found
	})
	return found
}

// compileLookup sets the lookup fields of f if the body of the fold node has an equality that
// a groupIndex can answer.
func (c *compiler) compileLookup(f *compiledFold, node *formula.Node) {
	for _, test := range node.Args[1].Conjuncts() {
		field, lookupValue, relation := c.splitComparison(test, node.Locals)
		if !node.Builtin.IgnoresFalseKeys || field == nil || relation != value.Eq {
			continue
		}
		f.lookupField = c.compileInFold(node, field)
		f.lookupValue = c.compileNode(lookupValue)
		f.groupingNodes = [2]*formula.Node{node.Args[0], field}
		if c.findCaptured(lookupValue, node.Locals) != nil { // prefer a value that varies between evaluations
			return
		}
	}
}

// splitComparison returns test as "field relation operand", where field depends only on foldLocals,
// and operand depends on none of them and is not a constant. field is nil if test has another form.
func (c *compiler) splitComparison(test *formula.Node, foldLocals []*formula.Local) (field, operand *formula.Node, relation value.Relation) {
	if test.Kind != formula.Compare {
		return nil, nil, 0
	}
	for side, relation := range []value.Relation{test.Relation, test.Relation.Flip()} {
		field, operand := test.Args[side], test.Args[1-side]
		if c.findCaptured(field, foldLocals) == nil && usesLocal(field, foldLocals...) && !usesLocal(operand, foldLocals...) && operand.Kind != formula.Const {
			return field, operand, relation
		}
	}
	return nil, nil, 0
}

// evalMemoized folds list, caching the result by list and the captured values.
func (f *compiledFold) evalMemoized(r *Record, list value.Value) value.Value {
	if f.lookupValue != nil && len(list.Items()) > maxSymbolicLookupItems {
		if lookupValue := f.lookupValue(r); lookupValue.IsSymbolic() {
			return newUnconstrainedValue(f.resultType, lookupValue)
		}
	}
	e := r.eval
	key := foldKey{fold: f, list: list}
	for i, read := range f.captured {
		key.captured[i] = read(r).Key()
	}
	memo := e.getFoldMemo(key)
	if memo.IsZero() {
		e.storeMemo(memo, f.evalItems(r, list, f.lookupCandidates(r, list)))
	}
	return *memo
}

// getFoldMemo returns the memo of key, which holds the zero Value until it is stored.
func (e *Eval) getFoldMemo(key foldKey) *value.Value {
	if e.folds == nil {
		e.folds = map[foldKey]*value.Value{}
	}
	memo := e.folds[key]
	if memo == nil {
		memo = new(value.Value)
		e.folds[key] = memo
	}
	return memo
}

// chargeItems counts a visit to itemCount items, and reports whether the evaluation may continue.
func (e *Eval) chargeItems(itemCount int) bool {
	workBefore := e.work
	e.work += itemCount
	isPollDue := workBefore^e.work >= workPerPoll // work passed a multiple of workPerPoll
	return e.work <= MaxWork && (!isPollDue || !e.pollCancellation())
}

// lookupCandidates returns the sorted indexes of the items that can satisfy the fold's
// equality, or nil if all items must be evaluated.
func (f *compiledFold) lookupCandidates(r *Record, list value.Value) []int {
	if f.lookupField == nil || !list.IsList() {
		return nil
	}
	e, key := r.eval, foldKey{fold: f, list: list}
	index := e.groups[key]
	if index == nil && len(e.box) == 0 { // an index built inside a box is valid only there
		index = f.buildGroupIndex(r, list)
		if e.groups == nil {
			e.groups = map[foldKey]*groupIndex{}
		}
		e.groups[key] = index
	}
	lookupValue := f.lookupValue(r)
	if index == nil || !lookupValue.HasCanonicalKey() {
		return nil
	}
	indexes := append(append([]int{}, index.byKey[lookupValue.Key()]...), index.unkeyed...)
	slices.Sort(indexes)
	return indexes
}

// buildGroupIndex groups the indexes of the items of list by the value of f.lookupField. An item
// whose value has no canonical key is listed apart.
func (f *compiledFold) buildGroupIndex(r *Record, list value.Value) *groupIndex {
	e, index := r.eval, &groupIndex{byKey: map[value.Key][]int{}}
	m, _ := list.ListView()
	start := e.pushBodyValues(r, m, nil, f.lookupField)
	for i, v := range e.scratchValues[start:] {
		if v.HasCanonicalKey() {
			index.byKey[v.Key()] = append(index.byKey[v.Key()], i)
		} else if !v.IsNA() {
			index.unkeyed = append(index.unkeyed, i)
		}
	}
	e.scratchValues = e.scratchValues[:start]
	return index
}

// evalItems folds list. If indexes is non-nil, list must be concrete, and only the items at
// indexes are included.
func (f *compiledFold) evalItems(r *Record, list value.Value, indexes []int) value.Value {
	m, ok := list.ListView()
	if !ok {
		return value.PropagateListError(list, list)
	}
	if indexes != nil {
		m.Items = selectItems(list, indexes)
	}
	e := r.eval
	if !e.chargeItems(len(m.Items)) {
		return value.NewError(value.StepLimitExceeded)
	}
	start := len(e.scratchValues)
	switch {
	case f.body != nil:
		e.pushBodyValues(r, m, indexes, f.body)
	case f.builtin.DefaultKey.IsZero():
		e.scratchValues = append(e.scratchValues, m.Items...)
	case m.HasFixedShape():
		return value.PropagateListError(list, value.Int(int64(len(m.Items))))
	default:
		e.scratchValues = append(e.scratchValues, slices.Repeat([]value.Value{f.builtin.DefaultKey}, len(m.Items))...)
	}
	v := f.builtin.Fold(m, e.scratchValues[start:])
	e.scratchValues = e.scratchValues[:start]
	return value.PropagateListError(list, v)
}

// selectItems returns the items of the concrete list at indexes, or all of them if indexes is nil.
func selectItems(list value.Value, indexes []int) []value.Value {
	if indexes == nil {
		return list.Items()
	}
	items := make([]value.Value, len(indexes))
	for i, index := range indexes {
		items[i] = list.Items()[index]
	}
	return items
}

// pushBodyValues evaluates body for each item of members, pushes the results onto
// e.scratchValues, and returns the offset of the first. indexes, if non-nil, holds the items'
// indexes in the original list.
func (e *Eval) pushBodyValues(r *Record, members value.ListView, indexes []int, body evalFunc) (start int) {
	start, top := len(e.scratchValues), len(e.stack)
	e.stack = append(e.stack, value.Value{}, value.Value{})
	var symbolicIndex value.Value
	if !members.HasFixedShape() {
		symbolicIndex = value.NewOpaque(positionDomain, append([]value.Value{members.Multiplicity, members.OrderDependency}, members.Present...)...)
	}
	for i, item := range members.Items {
		if e.work > MaxWork || (i+1)%workPerPoll == 0 && e.pollCancellation() {
			body = evalCanceled
		}
		e.stack[top] = item
		switch {
		case indexes != nil:
			e.stack[top+1] = value.Int(int64(indexes[i] + 1))
		case symbolicIndex.IsZero():
			e.stack[top+1] = value.Int(int64(i + 1))
		default:
			e.stack[top+1] = symbolicIndex
		}
		key := body(r)
		e.scratchValues = append(e.scratchValues, key)
	}
	e.stack = e.stack[:top]
	return start
}
