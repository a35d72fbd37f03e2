package search

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/method"
	algorithm "idss/kb/method/search"
	"idss/kb/value"
)

// A Report is the infer.Report of a state-space search.
type Report struct {
	infer.ReportMarker
	Method         algorithm.Method
	Expanded       int64
	StateCount     int
	StopReason     method.StopReason
	ExpansionError *ExpansionError

	// AssumedMoves holds the moves whose symbolic guards an exploration assumed to be true.
	AssumedMoves []value.Value
	// Unanswered holds the questions that those guards, or the ExpansionError, depend on.
	Unanswered []infer.Ref

	Start infer.State
	Found bool
	Path  infer.Path

	// These fields are as in algorithm.Findings.
	Deadlocks     []infer.Path
	DeadlockCount int
	Variations    []Variation
	Plies         int
	Exact         bool
	// Maximizing reports whether the maximizing player moves first in a game.
	Maximizing bool
}

// A Variation is the best play after one first move of a game, and its final score.
type Variation struct {
	Moves []value.Value
	Score value.Value
}

// FailureCode returns the reason why the search s has no result, or 0 if it has one.
func (r *Report) FailureCode(s *kb.Search) value.ErrorCode {
	switch {
	case r.ExpansionError != nil:
		return r.ExpansionError.Code
	case r.Found || s.Goal == nil && r.StopReason == method.Completed:
		return 0
	}
	return r.getStopReasonCode()
}

// IncompleteCode is like FailureCode, but is also nonzero for an exploration that stopped
// before visiting every state, and so may have missed a deadlock.
func (r *Report) IncompleteCode(s *kb.Search) value.ErrorCode {
	if r.ExpansionError == nil && r.Method == algorithm.Reach && r.StopReason != method.Completed {
		return r.getStopReasonCode()
	}
	return r.FailureCode(s)
}

// getStopReasonCode converts r.StopReason to the error code of an unsuccessful search.
func (r *Report) getStopReasonCode() value.ErrorCode {
	return map[method.StopReason]value.ErrorCode{
		method.Running: value.SearchCanceled, method.BudgetExhausted: value.BudgetExhausted, method.Converged: value.LocalOptimum, method.Completed: value.StatesExhausted,
		method.MemoryExhausted: value.MemoryExhausted,
	}[r.StopReason]
}

// GetReport returns the report of the search of ref, or nil if it has not run.
func GetReport(ref infer.Ref) (report *Report) {
	if result := ref.Result(); result != nil {
		report, _ = result.Report.(*Report)
	}
	return report
}

// DecodeState returns the state that key, a state key from the run's Findings, encodes.
func (sr *Searcher) DecodeState(key string) infer.State { return sr.codec.decode(key) }

// Report returns the results of the run so far.
func (sr *Searcher) Report() *Report {
	p, f := sr.Progress(), sr.Findings()
	r := &Report{Method: sr.Config.Method, Expanded: p.Work, StateCount: f.StateCount, StopReason: p.StopReason, ExpansionError: sr.expansionErr, Start: sr.DecodeState(sr.startKey)}
	r.Unanswered = slices.Clone(sr.unanswered)
	if sr.expansionErr != nil {
		return r
	}
	r.AssumedMoves = slices.Clone(sr.assumedMoves)
	r.Found = f.Found
	r.Path = sr.buildPath(f.Path)
	r.DeadlockCount = f.DeadlockCount
	r.Plies = f.Plies
	r.Exact = f.Exact
	r.Maximizing = sr.newStatePredicate(sr.space.Turn)(sr.startKey)
	for _, moves := range f.Deadlocks {
		r.Deadlocks = append(r.Deadlocks, sr.buildPath(moves))
	}
	for _, line := range f.Variations {
		r.Variations = append(r.Variations, Variation{sr.buildPath(line.Moves).Moves(), sr.space.Score()})
	}
	return r
}

// buildPath converts moves from the start state to a Path, and leaves the last state loaded.
func (sr *Searcher) buildPath(moves []algorithm.Move) (path infer.Path) {
	sr.loadState(sr.startKey)
	for _, m := range moves {
		cost := sr.space.EvalCost(m.ID)
		sr.loadState(m.To)
		path = append(path, infer.Step{Move: value.Int(int64(m.ID)), Cost: cost, State: sr.state})
	}
	return path
}

// Result returns the path as a value of the problem's fact, or an error value if the search
// failed.
func (sr *Searcher) Result() *infer.Result {
	r := sr.Report()
	if cause := r.FailureCode(sr.space.Problem.Search); cause != 0 {
		return &infer.Result{Value: value.NewError(cause), Report: r}
	}
	if sr.space.Problem.Fact.IsMoveList() {
		return &infer.Result{Value: value.NewRawList(r.Path.Moves()), Report: r}
	}
	records := make([]value.Value, len(r.Path))
	for i, step := range r.Path {
		sr.loadState(sr.codec.encode(step.State))
		fields := sr.space.Record.SnapshotFields(sr.space.Problem)
		fields[kb.MoveSlot], fields[kb.CostSlot] = step.Move, step.Cost
		records[i] = value.NewRawList(fields)
	}
	return &infer.Result{Value: value.NewRawList(records), Report: r}
}
