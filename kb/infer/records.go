package infer

import (
	"idss/kb"
	"idss/kb/value"
)

// childRecords holds the records of one fact. They are allocated once, so their handles and
// variables stay the same however often branch-and-prune evaluates the fact.
type childRecords struct {
	handles       []value.Value
	summaryRecord *Record
	positions     map[*Record]int // 1-based, for a list whose records have a decision variable
}

// getChildRecords returns the childRecords of fact in r, creating it if necessary.
func (r *Record) getChildRecords(fact *kb.Fact) *childRecords {
	if r.children[fact.Slot] == nil {
		if r.children == nil {
			r.children = map[int]*childRecords{}
		}
		r.children[fact.Slot] = &childRecords{}
	}
	return r.children[fact.Slot]
}

// ensureChildren returns the handles of the first count records of fact, and creates the
// missing ones from answers, which may be shorter than count.
func (r *Record) ensureChildren(fact *kb.Fact, count int, answers []value.Value) []value.Value {
	children, e := r.getChildRecords(fact), r.eval
	for i := len(children.handles); i < count; i++ {
		child := e.newRecord(fact.RecordFrame(), r, fact.GetPrimary(), i+1)
		child.answers = valueAt(answers, i).Items()
		child.summaryCause = r.summaryCause
		if valueAt(answers, i) == value.DontKnow {
			child.answers = newDontKnowAnswers(child.Frame)
		}
		if i > 0 {
			child.previous = e.LookupRecord(children.handles[i-1])
		}
		children.handles = append(children.handles, child.Handle())
	}
	return children.handles[:count]
}

func newDontKnowAnswers(frame *kb.Frame) []value.Value {
	answers := make([]value.Value, len(frame.Facts))
	for i := range answers {
		answers[i] = value.DontKnow
	}
	return answers
}

// MaxRecords limits the number of records in one Eval.
const MaxRecords = 5_000_000

// compileRecordInput compiles a question whose answer is a record or a list of records. A list
// with a declared length needs no answer: that many records are created.
func (c *compiler) compileRecordInput(fact *kb.Fact) evalFunc {
	length := c.compileOptional(fact.Length)
	var jobResult evalFunc
	if fact.Job != nil {
		jobResult = c.compileJobResult(fact)
	}
	return func(r *Record) value.Value {
		answer := r.getAnswer(fact.Slot)
		if r.usesDefault(fact, answer) {
			if jobResult != nil {
				return jobResult(r)
			}
			answer = fact.DefaultAnswer
		}
		if usesIfBlank(fact, answer) {
			answer = value.NewRawList(nil)
		}
		switch {
		case fact.Type.Kind == value.Record:
			return r.ensureChildren(fact, 1, []value.Value{answer})[0]
		case answer.IsList():
			return value.NewRawList(r.ensureChildren(fact, len(answer.Items()), answer.Items()))
		case length == nil || !answer.IsZero():
			list := r.newListUnknown(fact)
			return r.newSymbolicList(fact, list, value.NewOpaque(countDomain, list))
		}
		switch n := value.RequireInRange(value.RequireInteger.ApplyUnary(length(r)), countDomain.Intervals, value.OutOfRange); {
		case n.IsSymbolic():
			return r.newSymbolicList(fact, n, n)
		case n.IsError():
			return n
		case n.Float64() > float64(MaxRecords-len(r.eval.records)):
			return value.NewError(value.TooManyRecords)
		default:
			return value.NewRawList(r.ensureChildren(fact, n.Ordinal(), nil))
		}
	}
}

// newSymbolicList returns a list of the given length whose items are all represented by one
// summary record of fact. The record's unknowns depend on cause.
func (r *Record) newSymbolicList(fact *kb.Fact, cause, length value.Value) value.Value {
	children := r.getChildRecords(fact)
	if children.summaryRecord == nil {
		children.summaryRecord = r.eval.newRecord(fact.RecordFrame(), r, fact.GetPrimary(), 0)
		children.summaryRecord.summaryCause = value.UnknownBool(cause)
	}
	return value.ListView{Items: []value.Value{children.summaryRecord.Handle()}, Multiplicity: length}.ToValue()
}

// positionDomain is the positive integers.
var positionDomain = value.Domain{Intervals: value.Ge.ToIntervals(value.Int(1)), IntegersOnly: true}

// evalIndex evaluates the keyword index: the 1-based position of r in its list.
func (r *Record) evalIndex() value.Value {
	if r.IsSummary() {
		return value.NewOpaque(positionDomain, r.summaryCause)
	}
	if !r.possiblePredecessors.IsZero() {
		return value.NewOpaque(positionDomain, r.possiblePredecessors)
	}
	return value.Int(int64(r.position))
}

// evalOriginalIndex evaluates the keyword original_index, which no arrangement changes.
func (r *Record) evalOriginalIndex() value.Value {
	if r.IsSummary() {
		return value.NewOpaque(positionDomain, r.summaryCause)
	}
	return value.Int(int64(r.Index))
}

// evalPrevious evaluates the keyword previous: the record before r, or NA for the first.
func (r *Record) evalPrevious() value.Value {
	switch {
	case r.IsSummary():
		return newUnconstrainedValue(value.Type{Kind: value.Record}, r.summaryCause)
	case !r.possiblePredecessors.IsZero():
		return r.possiblePredecessors
	case r.previous == nil:
		return value.NA
	}
	return r.previous.Handle()
}

// newUnconstrainedValue returns a symbolic value that depends on cause, and may be any value
// of valueType, NA or an error.
func newUnconstrainedValue(valueType value.Type, cause value.Value) value.Value {
	if valueType.Kind == value.List {
		list := value.ListView{Items: []value.Value{newUnconstrainedValue(*valueType.Elem, cause)}, Multiplicity: value.NewOpaque(countDomain, cause)}.ToValue()
		return value.Select(value.UnknownBool(cause), list, value.NA)
	}
	if valueType.Kind == value.Struct {
		fields := make([]value.Value, len(valueType.Fields.Types))
		for i, fieldType := range valueType.Fields.Types {
			fields[i] = newUnconstrainedValue(fieldType, cause)
		}
		mayFail := value.NewOpaque(value.Type{Kind: value.Boolean}.Domain().WithError(value.Undefined), cause)
		return value.Select(mayFail, value.NewList(fields), value.NA)
	}
	domain := valueType.Domain().WithError(value.Undefined)
	domain.MayBeNA = true
	return value.NewOpaque(domain, cause)
}

// Records returns the records that the fact holds, even if it is not applicable.
func (ref Ref) Records() []*Record {
	ref.Value()
	handles := ref.Record.getChildRecords(ref.Fact).handles
	if answer := ref.Answer(); ref.Fact.Type.Kind == value.Record && ref.Fact.Job == nil {
		handles = ref.Record.ensureChildren(ref.Fact, 1, []value.Value{answer})
	} else if answer.IsList() && ref.Fact.Type.Kind == value.List {
		handles = ref.Record.ensureChildren(ref.Fact, len(answer.Items()), answer.Items())
	} else if fact := ref.Fact; fact.Length != nil && !fact.HasDefault() && !ref.Record.EvalFormula(fact.Length).IsConcrete() {
		return nil // any children were created inside a box, for one possible length
	}
	records := make([]*Record, len(handles))
	for i, handle := range handles {
		records[i] = ref.Record.eval.LookupRecord(handle)
	}
	return records
}
