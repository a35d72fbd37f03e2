package infer

import (
	"idss/kb"
	"idss/kb/value"
)

// A Verdict is the result of evaluating a thunk with branch-and-prune.
type Verdict struct {
	// Value is symbolic unless every assignment of the unknowns gives the same value, NA or
	// error.
	Value value.Value
	// Possible is a superset of the possible results. It does not describe lists.
	Possible value.Domain
}

// IsDecided reports whether v.Value is concrete or NA.
func (v Verdict) IsDecided() bool { return !v.Value.IsSymbolic() && !v.Value.IsError() }

// tighteningBudget is the steps spent on narrowing the bounds of a number after it is found to
// be undecided.
const tighteningBudget = 10_000

// maxTightenedUnknowns is the number of unknowns above which a large number that is undecided gets
// only the bounds of interval arithmetic.
const maxTightenedUnknowns = 16

// EvalPossible returns the possible values of thunk, whose result has valueType.
func (e *Eval) EvalPossible(thunk Thunk, valueType value.Type) Verdict {
	return e.computeVerdict(thunk, valueType, true)
}

// SetStepBudget limits later calls of EvalPossible and Settle to steps in total, until
// clearBudget is called. Past the limit they return bounds without branching. It is for
// callers that make many such calls.
func (e *Eval) SetStepBudget(steps int) (clearBudget func()) {
	e.stepLimit = e.Steps() + steps
	return func() { e.stepLimit = 0 }
}

// Settle returns the value of thunk if it is the same for every assignment of the unknowns,
// and otherwise a symbolic value. Unlike EvalPossible, it computes no bound.
func (e *Eval) Settle(thunk Thunk) value.Value {
	return e.computeVerdict(thunk, value.Type{}, false).Value
}

// computeVerdict implements EvalPossible. Unless needsBound is set, it stops as soon as the
// thunk is found to be undecided.
func (e *Eval) computeVerdict(thunk Thunk, valueType value.Type, needsBound bool) Verdict {
	if v := thunk(); !v.IsSymbolic() || e.stepLimit > 0 && e.Steps() > e.stepLimit {
		return Verdict{v, v.Domain()}
	}
	s := &verdictSearch{
		branchAndPrune: e.newBranchAndPrune(thunk),
		isNumeric:      valueType.Kind == value.Number || valueType.Kind == value.Date,
		isUnbounded:    valueType.Kind == value.Invalid || valueType.Kind == value.List || valueType.Kind == value.Struct,
		found:          value.Domain{IntegersOnly: true},
	}
	s.needsBound = needsBound && !s.isUnbounded
	s.visitCorners()
	if s.varies && (s.isNumeric || !s.needsBound) { // the corners differ, and no tighter bound is needed or affordable
		return Verdict{s.rootValue, s.rootValue.Domain()}
	}
	finished := s.exploreBoxes(&boxVisitor{canPrune: s.canPrune, visitLeaf: s.visitLeaf, nextBranch: s.selectNextBranch})
	switch {
	case !finished || s.lastLeaf.IsZero():
		return Verdict{s.rootValue, s.rootValue.Domain()}
	case s.varies:
		return Verdict{s.rootValue, s.found}
	}
	return Verdict{s.lastLeaf, s.found}
}

// A verdictSearch is the state of one call of computeVerdict.
type verdictSearch struct {
	*branchAndPrune
	isNumeric   bool
	isUnbounded bool // a Domain can't describe the values of the type
	needsBound  bool // the search continues after varies is set

	lastLeaf value.Value  // the value of the last box that was not divided
	found    value.Domain // covers the boxes so far
	varies   bool         // the thunk is undecided
}

// visitCorners visits the corners of a large thunk as leaves. It skips them for a number with few
// unknowns, whose bounds the search can tighten.
func (s *verdictSearch) visitCorners() {
	lowest, highest, ok := s.findCorners()
	if !ok || s.needsBound && s.isNumeric && len(lowest) <= maxTightenedUnknowns {
		return
	}
	for _, corner := range []point{lowest, highest} {
		if v, ok := s.evalPoint(corner); ok && !s.canPrune(v) {
			s.visitLeaf(v)
		}
	}
}

// canPrune reports whether a box with the value v can't change the verdict, apart from filling
// gaps in s.found, which it then does.
func (s *verdictSearch) canPrune(v value.Value) bool {
	if !s.varies {
		return !s.lastLeaf.IsZero() && value.Equal(v, s.lastLeaf)
	}
	seen := s.found.WithError(value.Undefined) // the thunk is undecided, so errors need not be excluded
	if s.isNumeric {
		seen.Intervals = seen.Intervals.Hull()
	}
	domain := v.Domain()
	if !seen.Covers(domain) {
		return false
	}
	s.found = s.found.Union(domain)
	return true
}

// visitLeaf records v, which canPrune has rejected, and reports whether the search must continue.
func (s *verdictSearch) visitLeaf(v value.Value) bool {
	if !s.varies && (v.IsSymbolic() || !s.lastLeaf.IsZero()) {
		s.varies = true
		if s.isNumeric {
			s.budget = s.Steps() - s.startSteps + tighteningBudget
			s.canExtendBudget = false
		}
	}
	s.lastLeaf = v
	s.found = s.found.Union(v.Domain())
	return s.needsBound || !s.varies
}

func (s *verdictSearch) selectNextBranch(v value.Value, maxKind branchKind) (branch, bool) {
	if s.isNumeric && s.varies || s.isUnbounded && s.isContinuous(v) {
		maxKind = branchAtTest
	}
	c, ok := s.selectBranch(v, maxKind, nil)
	return c, ok && (c.kind != branchBisect || !s.hasUnbranchableUnknown(v))
}

// hasUnbranchableUnknown reports whether v depends on an unknown that cannot be branched on,
// such as a list or a job's result. Bisecting the others is then unlikely to decide v.
func (s *branchAndPrune) hasUnbranchableUnknown(v value.Value) (found bool) {
	s.walker.VisitBranchPoints(v, func(c value.BranchPoint) bool {
		_, ok := s.classifyBranch(c)
		found = !ok
		return ok
	})
	return found
}

// isContinuous reports whether v spans a real interval, which bisection can narrow but not
// reduce to one value.
func (s *branchAndPrune) isContinuous(v value.Value) bool {
	domain := v.Domain()
	return !domain.IntegersOnly && len(domain.Intervals) > 0 && domain.Count() > MaxExactCombinations
}

// Thunk returns a thunk that evaluates the fact. For a record, its result is symbolic until
// all the record's fields are concrete.
func (ref Ref) Thunk() Thunk {
	if !ref.Fact.Type.ContainsRecord() {
		return ref.Value
	}
	return func() value.Value { return ref.Record.eval.evalDeep(ref.Value(), ref.Fact.Type, 0) }
}

// MaxNesting limits the depth to which nested records are evaluated and displayed, because
// records may form a cycle.
const MaxNesting = 3

// evalDeep returns v, or a symbolic value if any visible field of the records in v is
// symbolic. depth is the current nesting level.
func (e *Eval) evalDeep(v value.Value, valueType value.Type, depth int) value.Value {
	if valueType.IsNested() && valueType.ContainsRecord() {
		return e.evalParts(v, valueType, depth)
	}
	frame, ok := valueType.ItemType().Frame.(*kb.Frame)
	if !ok || depth > MaxNesting {
		return v
	}
	blockers := []value.Value{v}
	evalFields := func(r *Record) value.Value {
		var fieldValues []value.Value
		for _, fact := range frame.Facts {
			if !fact.IsHidden && (fact.IsInput || fact.RecordFrame() == nil) {
				fieldValues = append(fieldValues, e.evalDeep(Ref{r, fact}.Value(), fact.Type, depth+1))
			}
		}
		return value.UnknownIfAnySymbolic(fieldValues...)
	}
	items := []value.Value{v}
	if m, ok := v.ListView(); ok {
		items = m.Items
	}
	for _, item := range items {
		blockers = append(blockers, e.evalInRecord(item, frame, value.Type{Kind: value.Boolean}, evalFields))
	}
	if blocker := value.UnknownIfAnySymbolic(blockers...); blocker.IsSymbolic() {
		return blocker
	}
	return v
}

// evalParts is evalDeep for a record value, or a list of lists or of record values.
func (e *Eval) evalParts(v value.Value, valueType value.Type, depth int) value.Value {
	view, _ := v.ListView()
	blockers := []value.Value{v}
	for i, part := range view.Items {
		blockers = append(blockers, e.evalDeep(part, valueType.PartType(i), depth))
	}
	if blocker := value.UnknownIfAnySymbolic(blockers...); blocker.IsSymbolic() {
		return blocker
	}
	return v
}

// Verdict returns the possible values of the fact.
func (ref Ref) Verdict() Verdict { return ref.computeVerdict(true) }

// DecidedValue returns ref.Verdict().Value without computing a bound. Unlike Settle, it
// decides every fact that Verdict decides.
func (ref Ref) DecidedValue() value.Value { return ref.computeVerdict(false).Value }

func (ref Ref) computeVerdict(needsBound bool) Verdict {
	valueType := ref.Fact.Type
	if valueType.Kind == value.Record {
		valueType = value.ListType(valueType) // as for a list, no bound is computed
	}
	return ref.Record.eval.computeVerdict(ref.Thunk(), valueType, needsBound)
}

// WithListDependency returns an undecided verdict of valueType with the domain possible. It
// depends on the answer to list as well as on the unknowns of v.
func (v Verdict) WithListDependency(list Ref, valueType value.Type, possible value.Domain) Verdict {
	return Verdict{newUnconstrainedValue(valueType, value.UnknownIfAnySymbolic(list.Record.newListUnknown(list.Fact), v.Value)), possible}
}
