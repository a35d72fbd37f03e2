package search

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/method"
	algorithm "idss/kb/method/search"
	"idss/kb/value"
)

// A Searcher is a run of a state-space search. It evaluates a state by loading it into the
// problem's state variables.
type Searcher struct {
	algorithm.Run
	Config algorithm.Config

	space    *infer.StateEvaluator
	startKey string
	codec    stateCodec

	loadedKey    string
	state        infer.State
	moves        []algorithm.Move
	expansionErr *ExpansionError

	assumedMoves []value.Value
	unanswered   []infer.Ref
}

// An ExpansionError describes a formula that had no concrete value in State, which stops the
// search.
type ExpansionError struct {
	State infer.State
	Move  value.Value // zero if the formula does not belong to a move
	Code  value.ErrorCode
}

// NewSearcher returns a run of the search of problem that starts in from, or in the start state if
// from is nil. config.Method must be valid for the problem.
func NewSearcher(problem infer.Ref, config algorithm.Config, from infer.State) *Searcher {
	return newSearcher(problem.NewStateEvaluator(), config, from)
}

// NewExplorer returns a run that visits every reachable state of problem, with defaults as the
// only answers. The run's Report lists the deadlocks.
func NewExplorer(program *infer.Program, problem *kb.Fact) *Searcher {
	config := jobspec.GetSearchConfig(problem.Search())
	config.Method = algorithm.Reach
	return newSearcher(program.NewDefaultStateEvaluator(problem), config, nil)
}

// newSearcher returns a search of space that starts at from, or at the initial state if from is
// nil. A manual problem is explored for reachability.
func newSearcher(space *infer.StateEvaluator, config algorithm.Config, from infer.State) *Searcher {
	if config.Method == algorithm.Manual {
		config.Method = algorithm.Reach
	}
	sr := &Searcher{Config: config, space: space, codec: stateCodec{indexByKey: map[value.Key]int{}}}
	if from == nil {
		from = space.EvalStartState()
	}
	sr.startKey = sr.codec.encode(from)
	sr.state = from
	sr.requireConcrete(from.CheckConcrete(), value.Value{})
	sr.Run = algorithm.New(algorithm.Problem{
		Start:           sr.startKey,
		ListMoves:       sr.expandState,
		IsGoal:          sr.newStatePredicate(space.Goal),
		IsMaximizerTurn: sr.newStatePredicate(space.Turn),
		Estimate:        sr.newStateMetric(space.Estimate),
		Score:           sr.newStateMetric(space.Score),
	}, config)
	return sr
}

// Progress returns the progress of the run, which is complete after an ExpansionError.
func (sr *Searcher) Progress() method.Progress {
	p := sr.Run.Progress()
	if sr.expansionErr != nil {
		p.StopReason = method.Completed
	}
	return p
}

// loadState loads the state that key encodes, unless it is already loaded.
func (sr *Searcher) loadState(key string) {
	if key != sr.loadedKey {
		sr.loadedKey = key
		sr.state = sr.codec.decode(key)
		sr.space.LoadState(sr.state)
	}
}

// requireConcrete records an ExpansionError for move if v is not concrete. It reports whether
// the run is still free of errors.
func (sr *Searcher) requireConcrete(v, move value.Value) bool {
	v = infer.CheckConcrete(v)
	if !v.IsTrue() && sr.expansionErr == nil {
		sr.expansionErr = &ExpansionError{sr.state, move, value.MissingAnswer}
		if v.IsError() {
			sr.expansionErr.Code = v.EvalError().Code
		} else {
			sr.recordUnanswered(v)
		}
	}
	return sr.expansionErr == nil
}

// recordUnanswered adds the questions that the symbolic value v depends on to sr.unanswered.
func (sr *Searcher) recordUnanswered(v value.Value) {
	for _, question := range sr.space.Record.Eval().FindUnknownRefs(v) {
		if !slices.Contains(sr.unanswered, question) {
			sr.unanswered = append(sr.unanswered, question)
		}
	}
}

// recordAssumption records that move was applied although its guard is symbolic.
func (sr *Searcher) recordAssumption(move, guard value.Value) {
	if !slices.Contains(sr.assumedMoves, move) {
		sr.assumedMoves = append(sr.assumedMoves, move)
	}
	sr.recordUnanswered(guard)
}

// newStatePredicate adapts run to a predicate on state keys, which is false if run is nil.
func (sr *Searcher) newStatePredicate(run func() value.Value) func(string) bool {
	return func(key string) bool {
		if run == nil || sr.expansionErr != nil {
			return false
		}
		sr.loadState(key)
		v := value.ToBool(run())
		return sr.requireConcrete(v, value.Value{}) && v.IsTrue()
	}
}

// newStateMetric adapts run to a numeric function of state keys, which is 0 if run is nil.
func (sr *Searcher) newStateMetric(run func() value.Value) func(string) float64 {
	return func(key string) float64 {
		if run == nil || sr.expansionErr != nil {
			return 0
		}
		sr.loadState(key)
		if v := run(); sr.requireConcrete(v, value.Value{}) {
			return v.Float64()
		}
		return 0
	}
}

// validCosts holds the costs that a move may have.
var validCosts = value.Ge.ToIntervals(value.Int(0))

// expandState returns the legal moves from the state that key encodes, in a reused slice. A
// reachability search assumes that a symbolic guard is true, and records the assumption.
func (sr *Searcher) expandState(key string) []algorithm.Move {
	sr.loadState(key)
	sr.moves = sr.moves[:0]
	for i := 0; i < len(sr.space.Problem.Search.Moves) && sr.expansionErr == nil; i++ {
		moveID := value.Int(int64(i))
		guard := sr.space.EvalGuard(i)
		ok := guard
		var next infer.State
		if ok.IsTrue() || ok.IsSymbolic() && sr.Config.Method == algorithm.Reach {
			next, ok = sr.space.ApplyMove(i, sr.state)
		}
		if ok.IsFalse() || !sr.requireConcrete(ok, moveID) {
			continue
		}
		if guard.IsSymbolic() {
			sr.recordAssumption(moveID, guard)
		}
		cost := value.RequireInRange(sr.space.EvalCost(i), validCosts, value.OutOfRange)
		if sr.requireConcrete(cost, moveID) {
			sr.moves = append(sr.moves, algorithm.Move{ID: i, Cost: cost.Float64(), To: sr.codec.encode(next)})
		}
	}
	return sr.moves
}
