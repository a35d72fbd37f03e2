package infer

import (
	"math"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// compileFieldRead compiles record.field, where the record may be symbolic.
func (c *compiler) compileFieldRead(node *formula.Node) evalFunc {
	record, fact := c.compileNode(node.Args[0]), kb.GetReferencedFact(node)
	slot := &c.slots[fact.ID]
	isRecurrence := node.Args[0].Kind == formula.PreviousRecord
	return func(r *Record) value.Value {
		switch v := record(r); {
		case v.IsSymbolic():
			return r.eval.readSymbolicField(v, fact)
		case !v.IsConcrete():
			return v
		case isRecurrence:
			return r.eval.LookupRecord(v).evalRecurrence(slot)
		default:
			return r.eval.LookupRecord(v).getValue(slot)
		}
	}
}

type fieldKey struct {
	records value.Value
	fact    *kb.Fact
}

// A fieldMemo caches a field of a symbolic record. hasCycle is set if the field is read again
// while its evaluation is inProgress.
type fieldMemo struct {
	value                value.Value
	inProgress, hasCycle bool
}

// readSymbolicField returns the union of fact over all records that v may refer to. The result
// is memoized because each of those records may make the same read, as with previous in a list
// whose order is pending.
func (e *Eval) readSymbolicField(v value.Value, fact *kb.Fact) value.Value {
	if e.fields == nil {
		e.fields = map[fieldKey]*fieldMemo{}
	}
	memo := e.fields[fieldKey{v, fact}]
	switch {
	case memo == nil:
		memo = &fieldMemo{}
		e.fields[fieldKey{v, fact}] = memo
	case memo.inProgress:
		memo.hasCycle = true
		return newUnconstrainedValue(fact.Type, v)
	case !memo.value.IsZero():
		return memo.value
	}
	mark := len(e.undoLog)
	memo.inProgress = true
	memo.hasCycle = false
	result := e.evalInRecord(v, fact.Frame, fact.Type, func(r *Record) value.Value { return Ref{r, fact}.Value() })
	memo.inProgress = false
	if memo.hasCycle {
		e.clearMemosSince(mark) // those memos lack some of this value's dependencies
	}
	return e.storeMemo(&memo.value, result)
}

// evalInRecord calls read, whose result has valueType, on the record that v refers to. If v is
// symbolic, it returns the union over the possible records of frame.
func (e *Eval) evalInRecord(v value.Value, frame *kb.Frame, valueType value.Type, read evalFunc) value.Value {
	if v.IsConcrete() {
		return read(e.LookupRecord(v))
	}
	if !v.IsSymbolic() {
		return v
	}
	domain := v.Domain()
	if math.IsInf(domain.Count(), 0) {
		return newUnconstrainedValue(valueType, v)
	}
	var values []value.Value
	for handle := range domain.Intervals.Values() {
		if r := e.LookupRecord(handle); r.Frame == frame { // a large domain is only a hull
			values = append(values, read(r))
		}
	}
	e.walker.Steps += len(values)
	if values == nil {
		return v
	}
	return value.Select(value.TestApplicable(v), value.SelectUnknown(values, v), value.NA)
}

// evalRecurrence evaluates slot in r, which was reached through previous. It detects cycles
// through previous, which the loader cannot. A long recurrence is evaluated from its first
// record, one stride at a time, to limit the stack depth.
func (r *Record) evalRecurrence(slot *compiledSlot) value.Value {
	const stride = 256
	if v := r.memo[slot.index]; !v.IsZero() {
		return v
	}
	if r.position%stride == 0 {
		var pending []*Record
		for p := r.previous; p != nil && p.memo[slot.index].IsZero(); p = p.previous {
			pending = append(pending, p)
		}
		for i := len(pending) - 1; i >= 0; i-- {
			pending[i].getValue(slot)
		}
	}
	r.memo[slot.index] = value.NewError(value.CircularReference).WithOrigin(r.handle, slot.index)
	return r.computeValue(slot)
}
