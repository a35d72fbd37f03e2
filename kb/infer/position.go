package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/value"
)

// A Position is the result of replaying moves from the start state of a search.
type Position struct {
	// AppliedMoves holds the moves before the first illegal or undetermined one.
	AppliedMoves []value.Value
	State        State
	// ReplayStatus is True if every move was applied. Otherwise it is False, an error, or the
	// symbolic value that blocks the start state or the next move.
	ReplayStatus value.Value
	// MoveStatuses holds such a status for each move from State.
	MoveStatuses []value.Value
	AtGoal       bool
	// Score is the zero Value unless the search is a game.
	Score      value.Value
	Maximizing bool
}

// CandidateMoves returns the moves whose status is not False: those that are legal, depend on
// a missing answer, or evaluate to an error.
func (p Position) CandidateMoves() (moves []value.Value) {
	for i, status := range p.MoveStatuses {
		if !status.IsFalse() {
			moves = append(moves, value.Int(int64(i)))
		}
	}
	return moves
}

// replayMoves applies moves from start, and leaves the last state loaded in r. The caller must
// call saveMemos first.
func (s *stateSpace) replayMoves(r *Record, start State, moves []value.Value) Position {
	p := Position{State: start, ReplayStatus: value.True}
	s.loadState(r, start)
	if len(moves) > 0 {
		p.ReplayStatus = start.CheckConcrete()
	}
	for i := 0; i < len(moves) && p.ReplayStatus.IsTrue(); i++ {
		var next successor
		p.ReplayStatus = s.tryMove(r, &s.moves[moves[i].Ordinal()], p.State, &next)
		if p.ReplayStatus.IsTrue() {
			p.AppliedMoves = moves[: i+1 : i+1]
			p.State = next.State
			s.loadState(r, p.State)
		}
	}
	return p
}

// CheckConcrete returns the conjunction of CheckConcrete over the values of state.
func (state State) CheckConcrete() value.Value {
	ok := value.True
	for _, v := range state {
		ok = value.And(ok, CheckConcrete(v))
	}
	return ok
}

// evalCurrentValue returns the state variable at stateIndex after the user's moves.
func (s *stateSpace) evalCurrentValue(r *Record, stateIndex int) value.Value {
	moves, start := r.Ref(s.Fact).Value(), s.evalStartState(r)
	if moves.IsError() {
		return moves
	}
	if moves.IsList() && len(moves.Items()) == 0 {
		return start[stateIndex]
	}
	status := value.UnknownIfAnySymbolic(append(slices.Clone(start), moves)...)
	if !moves.IsSymbolic() {
		defer s.saveMemos(r)()
		p := s.replayMoves(r, start, moves.Items())
		status = p.ReplayStatus
		if status.IsTrue() {
			return p.State[stateIndex]
		}
	}
	if fact := s.Search.State[stateIndex]; status.IsSymbolic() && fact.Type.Kind != value.List {
		return value.NewOpaque(fact.Domain.WithError(value.IllegalMove), status)
	} else if status.IsSymbolic() {
		return newUnconstrainedValue(fact.Type, status)
	} else if status.IsFalse() {
		status = value.NewError(value.IllegalMove)
	}
	return status.WithOrigin(r.handle, s.Fact.Slot)
}

// InitialValue returns the fact's value before any of the user's moves.
func (ref Ref) InitialValue() value.Value {
	problem := ref.Fact.ManualProblem
	if problem == nil || ref.Fact.IsMoveList() {
		return ref.Value()
	}
	return ref.Record.eval.stateSpaces[problem.Fact].evalStartState(ref.Record)[slices.Index(problem.Search.State, ref.Fact)]
}

func (ref Ref) getStateSpace() *stateSpace { return ref.Record.eval.stateSpaces[ref.Fact] }

// EvalPosition replays moves in the fact's search without side effects. A game at its goal has
// no MoveStatuses.
func (ref Ref) EvalPosition(moves []value.Value) Position {
	s, r := ref.getStateSpace(), ref.Record
	start := s.evalStartState(r)
	defer s.saveMemos(r)()
	p := s.replayMoves(r, start, moves)
	if blocker := p.State.CheckConcrete(); !blocker.IsTrue() {
		p.ReplayStatus = blocker
		return p
	}
	p.AtGoal = s.goal != nil && s.goal(r).IsTrue()
	if s.turn != nil && s.score != nil {
		p.Score = s.score(r)
		p.Maximizing = s.turn(r).IsTrue()
		if p.AtGoal {
			return p
		}
	}
	var next successor
	for i := range s.moves {
		p.MoveStatuses = append(p.MoveStatuses, s.tryMove(r, &s.moves[i], p.State, &next))
	}
	return p
}

// validateMoves returns an error for the first of moves that is certainly illegal, or nil.
func (ref Ref) validateMoves(moves []value.Value) *kb.ValidationError {
	p := ref.EvalPosition(moves)
	if !p.ReplayStatus.IsFalse() {
		return nil
	}
	return ref.NewIllegalMoveError(p, moves[len(p.AppliedMoves)])
}

// NewIllegalMoveError returns an error that says move is illegal in p, and lists the candidate
// moves.
func (ref Ref) NewIllegalMoveError(p Position, move value.Value) *kb.ValidationError {
	allowed := value.Domain{Intervals: value.NewPointSet(p.CandidateMoves()), IntegersOnly: true}
	fact := ref.Fact
	if !fact.IsMoveList() {
		fact = fact.RecordFrame().Facts[kb.MoveSlot]
	}
	return &kb.ValidationError{Reason: kb.ErrIllegalMove, Text: fact.Type.ItemType().Format(move), Path: ref.Path(), Fact: fact, Allowed: allowed}
}

// ReplayHistory replays the user's moves up to the first that cannot be applied. It returns
// the start state, the steps, and a status as in Position.ReplayStatus.
func (ref Ref) ReplayHistory() (start State, path Path, status value.Value) {
	s, r := ref.getStateSpace(), ref.Record
	moves, start := ref.Value().Items(), s.evalStartState(r)
	defer s.saveMemos(r)()
	p := s.replayMoves(r, start, nil)
	for i := 0; i < len(moves) && p.ReplayStatus.IsTrue(); i++ {
		cost := s.moves[moves[i].Ordinal()].cost(r)
		p = s.replayMoves(r, p.State, moves[i:i+1])
		if p.ReplayStatus.IsTrue() {
			path = append(path, Step{moves[i], cost, p.State})
		}
	}
	return start, path, p.ReplayStatus
}

// A Path is a sequence of moves.
type Path []Step

// A Step is a move, its cost and the resulting state.
type Step struct {
	Move, Cost value.Value
	State      State
}

// Moves returns the move of each step.
func (p Path) Moves() (moves []value.Value) {
	for _, step := range p {
		moves = append(moves, step.Move)
	}
	return moves
}

// Cost returns the sum of the costs of the steps.
func (p Path) Cost() value.Value {
	total := value.Int(0)
	for _, step := range p {
		total = value.Add(total, step.Cost)
	}
	return total
}
