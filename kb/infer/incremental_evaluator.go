package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// An IncrementalEvaluator evaluates formulas of a record repeatedly, with different values for
// some facts. It uses a private Eval, in which the unaffected facts are computed once.
type IncrementalEvaluator struct {
	Record *Record

	changingSlots map[*kb.Frame][]int
	memos         []*value.Value
	recordCount   int // the number of records when memos was last extended
}

// NewIncrementalEvaluator returns an evaluator for the candidates of problem in r.
func (r *Record) NewIncrementalEvaluator(problem *kb.Problem) *IncrementalEvaluator {
	return r.newIncrementalEvaluator(r.eval.Program, problem)
}

func (r *Record) newIncrementalEvaluator(program *Program, problem *kb.Problem) *IncrementalEvaluator {
	ie := &IncrementalEvaluator{Record: r.forkEval(program, r.eval.Resolver, problem.Fact), changingSlots: map[*kb.Frame][]int{}}
	e := ie.Record.eval
	e.copyInvariants(r.eval, problem)
	for _, fact := range problem.DependentFacts {
		if fact.Frame != e.Base.Root || valueAt(e.Root.overrides, fact.Slot).IsZero() {
			ie.changingSlots[fact.Frame] = append(ie.changingSlots[fact.Frame], fact.Slot)
		}
	}
	return ie
}

// copyInvariants gives e the invariants of problem that source has computed in its root record, so that
// they need not be computed again. Those that hold records are specific to source.
func (e *Eval) copyInvariants(source *Eval, problem *kb.Problem) {
	if source.isBranching() {
		return
	}
	for _, invariant := range problem.Invariants {
		fact := kb.GetReferencedFact(invariant)
		if fact.Frame == e.Base.Root && fact.Type.ItemType().Kind < value.List && source.Root.memo[fact.Slot].IsConcrete() {
			e.Root.memo[fact.Slot] = source.Root.memo[fact.Slot]
		}
	}
}

// forkEval returns the counterpart of r in a new Eval of program, with the same answers and overrides.
func (r *Record) forkEval(program *Program, resolver JobResolver, activeProblem *kb.Fact) *Record {
	e := program.NewEval()
	e.UseDefaults = r.eval.UseDefaults
	e.AnswerSources = r.eval.AnswerSources
	e.Resolver = resolver
	e.activeProblem = activeProblem
	e.Reset(r.eval.Root.answers, r.eval.Root.overrides)
	return e.findMatchingRecord(r)
}

// findMatchingRecord returns the record of e that has the same path as r, which belongs to
// another Eval.
func (e *Eval) findMatchingRecord(r *Record) *Record {
	if r.Owner == nil {
		return e.Root
	}
	return Ref{e.findMatchingRecord(r.Owner), r.OwnerFact}.Records()[r.Index-1]
}

// Invalidate clears the memos of all changing facts. The caller must then call SetValue for
// every decision variable.
func (ie *IncrementalEvaluator) Invalidate() {
	e := ie.Record.eval
	for _, r := range e.records[ie.recordCount:] {
		for _, slot := range ie.changingSlots[r.Frame] {
			ie.memos = append(ie.memos, &r.memo[slot])
		}
	}
	for _, memo := range ie.memos {
		*memo = value.Value{}
	}
	ie.recordCount = len(e.records)
	e.work = 0
	e.undoLog = e.undoLog[:0]
	e.clearSharedMemos()
}

// SetValue assigns v to fact in r, unless the fact is overridden. r must be ie.Record or a
// descendant.
func (ie *IncrementalEvaluator) SetValue(r *Record, fact *kb.Fact, v value.Value) {
	if valueAt(r.overrides, fact.Slot).IsZero() {
		r.memo[fact.Slot] = v
	}
}

// SetOrder makes items, the handles of the list that variable permutes, the order of that list.
func (ie *IncrementalEvaluator) SetOrder(variable *kb.DecisionVariable, items []value.Value) {
	ie.Record.eval.linkPermutation(variable, items)
}

// Compile returns a function that evaluates node in ie.Record, with args bound to locals.
func (ie *IncrementalEvaluator) Compile(node *formula.Node, locals ...*formula.Local) func(args ...value.Value) value.Value {
	r, e := ie.Record, ie.Record.eval
	c := e.newCompiler(r.Frame)
	c.locals = slices.Clone(locals)
	run := c.compileNode(node)
	return func(args ...value.Value) value.Value {
		e.stack = append(e.stack, args...)
		v := run(r)
		e.stack = e.stack[:len(e.stack)-len(args)]
		return v
	}
}

// SnapshotFields returns the fields of a solution record of problem, with the current value of
// each fact that the problem copies.
func (r *Record) SnapshotFields(problem *kb.Problem) []value.Value {
	fields := make([]value.Value, len(problem.SolutionSources))
	for slot, fact := range problem.SolutionSources {
		if fact != nil {
			fields[slot] = r.Ref(fact).Value()
			if fields[slot].IsSymbolic() {
				fields[slot] = value.DontKnow
			} else if fields[slot].IsError() { // its origin refers to the private Eval
				fields[slot] = value.NewError(fields[slot].EvalError().Code)
			}
		}
	}
	return fields
}
