package infer

import (
	"idss/kb"
	"idss/kb/value"
)

// A StateEvaluator evaluates the formulas of a state space in one state after another. It uses a
// private Eval, in which the facts that do not depend on the state are computed once.
type StateEvaluator struct {
	Record  *Record
	Problem *kb.Problem
	// Each of these evaluates a formula in the loaded state, and is nil if the problem omits it.
	Goal, Estimate, Turn, Score func() value.Value

	space *stateSpace
	next  successor
}

// NewStateEvaluator returns an evaluator for the state space of the fact, with the answers of ref.
func (ref Ref) NewStateEvaluator() *StateEvaluator {
	return ref.getStateSpace().newEvaluator(ref.Record.forkEval(ref.Record.eval.Program, ref.Record.eval.Resolver, ref.Fact))
}

// NewDefaultStateEvaluator returns an evaluator for the state space of problem, with defaults as
// the only answers.
func (p *Program) NewDefaultStateEvaluator(problem *kb.Fact) *StateEvaluator {
	e := p.NewEval()
	e.UseDefaults = true
	return p.stateSpaces[problem].newEvaluator(e.newEmptyRecord(problem.Frame))
}

// newEmptyRecord returns a record of frame that has no answers and belongs to no list.
func (e *Eval) newEmptyRecord(frame *kb.Frame) *Record {
	if frame.Owner == nil {
		return e.Root
	}
	return e.newRecord(frame, e.newEmptyRecord(frame.Owner), nil, 1)
}

func (s *stateSpace) newEvaluator(r *Record) *StateEvaluator {
	bind := func(run evalFunc) func() value.Value {
		if run == nil {
			return nil
		}
		return func() value.Value { return run(r) }
	}
	return &StateEvaluator{
		Record: r, Problem: s.Problem, space: s,
		Goal: bind(s.goal), Estimate: bind(s.estimate), Turn: bind(s.turn), Score: bind(s.score),
	}
}

// EvalStartState returns the initial state, with overrides applied.
func (se *StateEvaluator) EvalStartState() State { return se.space.evalStartState(se.Record) }

// LoadState makes later calls evaluate their formulas in state.
func (se *StateEvaluator) LoadState(state State) {
	e := se.Record.eval
	e.work = 0
	e.undoLog = e.undoLog[:0]
	se.space.loadState(se.Record, state)
}

// EvalGuard evaluates the precondition of the move at moveIndex in the loaded state.
func (se *StateEvaluator) EvalGuard(moveIndex int) value.Value {
	return se.space.moves[moveIndex].guard(se.Record)
}

// EvalCost evaluates the cost of the move at moveIndex in the loaded state.
func (se *StateEvaluator) EvalCost(moveIndex int) value.Value {
	return se.space.moves[moveIndex].cost(se.Record)
}

// ApplyMove applies the move at moveIndex to from, the loaded state, without evaluating its guard.
// status is True if next is valid, and otherwise False, an error or the symbolic value that blocks
// the move. The next call overwrites next.
func (se *StateEvaluator) ApplyMove(moveIndex int, from State) (next State, status value.Value) {
	status = se.space.applyMove(se.Record, &se.space.moves[moveIndex], from, &se.next)
	return se.next.State, status
}

// EvalStateInputs evaluates everything that the fact's state space can read in any state. The
// result depends on each unknown among those inputs.
func (ref Ref) EvalStateInputs() value.Value { return ref.getStateSpace().evalInputs(ref.Record) }
