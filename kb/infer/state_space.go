package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A State holds a value for each state variable of a search problem.
type State []value.Value

// A stateSpace is a compiled search problem.
type stateSpace struct {
	*kb.Problem
	moves                       []compiledMove
	goal, estimate, turn, score evalFunc
	starts                      []evalFunc
	boundsChecks                []func(*Record, value.Value) value.Value
	changingSlots               map[*kb.Frame][]int // slots of the state variables and their dependents
}

type compiledMove struct {
	guard, cost evalFunc
	effects     []compiledEffect
}

// A compiledEffect assigns newValue to a state variable, or to one of its items if itemIndex
// is non-nil.
type compiledEffect struct {
	stateIndex          int
	itemIndex, newValue evalFunc
}

// compileSearches compiles every search problem, and must run after the facts are compiled. If
// the user makes the moves, a state variable's original closure gives its start value, and its
// slot is redirected to the value after those moves.
func (p *Program) compileSearches() {
	p.stateSpaces = map[*kb.Fact]*stateSpace{}
	for _, fact := range p.Base.Facts {
		if fact.Search() != nil {
			p.stateSpaces[fact] = p.newCompiler(fact.Frame).compileStateSpace(fact.Problem())
		}
	}
}

// compileStateSpace compiles the goal, heuristics, moves and initial state of a search. For a
// manual problem, it makes each state fact give its value after the user's moves.
func (c *compiler) compileStateSpace(problem *kb.Problem) *stateSpace {
	search := problem.Search
	s := &stateSpace{Problem: problem, changingSlots: map[*kb.Frame][]int{}}
	s.goal = c.compileOptional(search.Goal)
	s.estimate = c.compileOptional(search.Estimate)
	s.turn = c.compileOptional(search.Turn)
	s.score = c.compileOptional(search.Score)
	for _, decl := range search.Moves {
		move := compiledMove{guard: compileAnd(c.compileNodes(decl.If.Conjuncts())), cost: c.compileNode(decl.Cost)}
		for _, e := range decl.Effects {
			move.effects = append(move.effects, compiledEffect{e.StateIndex, c.compileOptional(e.ItemIndex), c.compileNode(e.NewValue)})
		}
		s.moves = append(s.moves, move)
	}
	for i, fact := range search.State {
		start, slot := c.compileFactRead(fact), &c.slots[fact.ID]
		if problem.Fact.IsMoveList() {
			start = slot.run
			slot.run = func(r *Record) value.Value { return s.evalCurrentValue(r, i) }
		}
		s.starts = append(s.starts, start)
		s.boundsChecks = append(s.boundsChecks, c.compileBoundsCheck(fact))
	}
	for _, fact := range slices.Concat(search.State, problem.DependentFacts) {
		// Branch-and-prune cannot branch on a fact whose value differs between states.
		s.changingSlots[fact.Frame] = append(s.changingSlots[fact.Frame], fact.Slot)
		c.slots[fact.ID].isBranchable = false
	}
	return s
}

// compileBoundsCheck compiles a test of whether fact allows a value or a list item.
func (c *compiler) compileBoundsCheck(fact *kb.Fact) func(*Record, value.Value) value.Value {
	lo, hi := c.compileOptional(fact.Min), c.compileOptional(fact.Max)
	return func(r *Record, v value.Value) value.Value {
		ok := value.Bool(fact.Domain.Intervals.Contains(v) && (!fact.Domain.IntegersOnly || v.IsInteger()))
		if lo != nil {
			ok = value.And(ok, value.Not(value.Lt.Apply(v, lo(r))))
		}
		if hi != nil {
			ok = value.And(ok, value.Not(value.Gt.Apply(v, hi(r))))
		}
		return ok
	}
}

// evalStartState returns the initial state in r, with overrides applied.
func (s *stateSpace) evalStartState(r *Record) State {
	state := make(State, len(s.starts))
	for i, fact := range s.Search.State {
		state[i] = valueAt(r.overrides, fact.Slot)
		if state[i].IsZero() {
			state[i] = s.starts[i](r).WithOrigin(r.handle, fact.Slot)
		}
	}
	return state
}

// visitStateMemos calls visit for each state-dependent memo of r and its descendants.
func (s *stateSpace) visitStateMemos(r *Record, visit func(*value.Value)) {
	for _, slot := range s.changingSlots[r.Frame] {
		if valueAt(r.overrides, slot).IsZero() {
			visit(&r.memo[slot])
		}
	}
	if len(s.changingSlots) == 1 {
		return
	}
	for _, children := range r.children {
		for _, handle := range children.handles {
			s.visitStateMemos(r.eval.LookupRecord(handle), visit)
		}
		if children.summaryRecord != nil {
			s.visitStateMemos(children.summaryRecord, visit)
		}
	}
}

func clearMemo(memo *value.Value) { *memo = value.Value{} }

// loadState makes the formulas of r evaluate in state.
func (s *stateSpace) loadState(r *Record, state State) {
	s.visitStateMemos(r, clearMemo)
	r.eval.clearSharedMemos()
	for i, fact := range s.Search.State {
		r.memo[fact.Slot] = state[i]
	}
}

// saveMemos saves the state-dependent memos of r, and returns a function that restores them
// after calls of loadState. Branch-and-prune must not run in between.
func (s *stateSpace) saveMemos(r *Record) (restore func()) {
	e, saved := r.eval, map[*value.Value]value.Value{}
	shared := e.sharedMemos
	s.visitStateMemos(r, func(memo *value.Value) { saved[memo] = *memo })
	for _, fact := range s.Search.State { // loadState also overwrites overridden slots
		saved[&r.memo[fact.Slot]] = r.memo[fact.Slot]
	}
	return func() {
		s.visitStateMemos(r, clearMemo)
		for memo, v := range saved {
			*memo = v
		}
		e.sharedMemos = shared
	}
}

// tryMove applies move to the state from, which must be loaded in r, and stores the result in
// next. It returns True if the move is legal, and otherwise False, an error or the symbolic
// value that blocks it.
func (s *stateSpace) tryMove(r *Record, move *compiledMove, from State, next *successor) value.Value {
	if guard := move.guard(r); !guard.IsTrue() {
		return guard
	}
	return s.applyMove(r, move, from, next)
}

// A successor is a reusable buffer for the state after a move. Its lists may alias scratch.
type successor struct {
	State
	scratch []value.Value
}

// applyMove is like tryMove, but does not evaluate the guard of move.
func (s *stateSpace) applyMove(r *Record, move *compiledMove, from State, next *successor) value.Value {
	next.State = append(next.State[:0], from...)
	next.scratch = next.scratch[:0]
	for _, e := range move.effects {
		v := e.newValue(r)
		ok := s.checkAllowed(r, e.stateIndex, v)
		if ok.IsTrue() && e.itemIndex != nil {
			v = next.replaceItem(next.State[e.stateIndex], e.itemIndex(r), v)
			ok = CheckConcrete(v)
		}
		if !ok.IsTrue() {
			return ok
		}
		next.State[e.stateIndex] = v
	}
	return value.True
}

// CheckConcrete returns True if v is concrete, an unknown Boolean if it is symbolic, and
// otherwise an error.
func CheckConcrete(v value.Value) value.Value {
	switch {
	case v.IsConcrete():
		return value.True
	case v.IsSymbolic():
		return value.UnknownBool(v)
	case v.IsNA():
		return value.NewError(value.NotApplicable)
	}
	return v
}

// checkAllowed evaluates whether v, or each of its items, is concrete and within the bounds of
// the state variable at stateIndex.
func (s *stateSpace) checkAllowed(r *Record, stateIndex int, v value.Value) value.Value {
	ok := CheckConcrete(v)
	if ok.IsTrue() && !v.IsList() {
		return s.boundsChecks[stateIndex](r, v)
	}
	for _, item := range v.Items() {
		ok = value.And(ok, s.checkAllowed(r, stateIndex, item))
	}
	return ok
}

// replaceItem returns a copy of list, in n.scratch, with item at position. position is
// 1-based, and counts from the end if it is negative.
func (n *successor) replaceItem(list, position, item value.Value) value.Value {
	if !position.IsConcrete() {
		return position
	}
	if old := formula.GetItem(list, position); !old.IsConcrete() {
		return old
	}
	start, i := len(n.scratch), position.Ordinal()-1
	n.scratch = append(n.scratch, list.Items()...)
	items := n.scratch[start:]
	if i < 0 {
		i += len(items) + 1
	}
	items[i] = item
	return value.NewRawList(items)
}

// newSymbolicState returns a state of unconstrained values that depend on cause.
func (s *stateSpace) newSymbolicState(cause value.Value) (state State) {
	for _, fact := range s.Search.State {
		state = append(state, newUnconstrainedValue(fact.Type, cause))
	}
	return state
}

// evalInputs returns a value that depends on every unknown that the start state, or the
// problem's formulas in any state, depend on.
func (s *stateSpace) evalInputs(r *Record) value.Value {
	values := s.evalStartState(r)
	defer s.saveMemos(r)()
	s.loadState(r, s.newSymbolicState(r.newPendingUnknown(s.Fact)))
	for _, expression := range s.Formulas {
		values = append(values, r.EvalFormula(expression))
	}
	return value.UnknownIfAnySymbolic(values...)
}
