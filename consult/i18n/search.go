package i18n

import (
	"strings"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/method/search"
	"idss/kb/value"
)

// SearchMethodNames holds the display name of each search method.
var SearchMethodNames = map[search.Method]catalog.Message{
	search.Breadth:   catalog.SearchMethodBreadth,
	search.Depth:     catalog.SearchMethodDepth,
	search.Greedy:    catalog.SearchMethodGreedy,
	search.AStar:     catalog.SearchMethodAStar,
	search.Climb:     catalog.SearchMethodClimb,
	search.Reach:     catalog.SearchMethodReach,
	search.AlphaBeta: catalog.SearchMethodAlphaBeta,
	search.Manual:    catalog.SearchMethodManual,
}

// SearchResultNames holds a short description of each search result, by error code. Zero is
// success.
var SearchResultNames = map[value.ErrorCode]catalog.Message{
	0:                     catalog.SearchResultFound,
	value.StatesExhausted: catalog.SearchResultStatesExhausted,
	value.BudgetExhausted: catalog.SearchResultBudgetExhausted,
	value.MemoryExhausted: catalog.SearchResultMemoryExhausted,
	value.MissingAnswer:   catalog.SearchResultMissingAnswer,
	value.LocalOptimum:    catalog.SearchResultLocalOptimum,
}

// FormatMove returns the name of move, a move of searchSpec.
func (p Printer) FormatMove(searchSpec *kb.Search, move value.Value) string {
	return value.SanitizeLine(p.FormatValue(&searchSpec.MoveFormat, move))
}

// FormatMoveCount returns count with the word for moves.
func (p Printer) FormatMoveCount(count int) string {
	return p.FormatPlural(count, catalog.OneMove, catalog.ManyMoves)
}

// FormatMoves joins the names of moves with arrows, eliding the middle of a long sequence.
func (p Printer) FormatMoves(searchSpec *kb.Search, moves []value.Value) string {
	const edgeCount = 20
	if len(moves) == 0 {
		return p.Sprintf(catalog.NoMoves)
	}
	if len(moves) > 2*edgeCount {
		return p.FormatMoves(searchSpec, moves[:edgeCount]) + " → … → " + p.FormatMoves(searchSpec, moves[len(moves)-edgeCount:])
	}
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = p.FormatMove(searchSpec, move)
	}
	return strings.Join(names, " → ")
}

// FormatState formats state on one line. If before is not nil, it lists only the facts that differ
// from it. Otherwise it omits the Petri-net places that hold no tokens.
func (p Printer) FormatState(searchSpec *kb.Search, state, before infer.State) string {
	var parts []string
	for i, fact := range searchSpec.State {
		if before == nil && (!searchSpec.Places[fact] || state[i] != value.Int(0)) || before != nil && !value.Equal(state[i], before[i]) {
			parts = append(parts, p.FormatField(fact.GetTitle(p.Lang), p.FormatValue(&fact.FormatSpec, state[i])))
		}
	}
	if parts == nil {
		return p.Sprintf(catalog.None)
	}
	return strings.Join(parts, p.Sprintf(catalog.StateSeparator))
}

// FormatNumber formats x, such as a cost or a score, without a unit.
func (p Printer) FormatNumber(x value.Value) string {
	return p.FormatValue(&value.FormatSpec{Type: value.Type{Kind: value.Number}}, x)
}

// FormatSearchFailure returns a sentence stating that the search of problem failed with cause.
func (p Printer) FormatSearchFailure(problem infer.Ref, cause value.ErrorCode) string {
	return Capitalize(p.SprintfSpaced(evalErrorMessages[cause], p.FormatLabel(problem)))
}

// FormatAvailableMove returns the name of move, annotated if in position it needs an answer first
// or has an evaluation error.
func (p Printer) FormatAvailableMove(searchSpec *kb.Search, position infer.Position, move value.Value) string {
	status := position.MoveStatuses[move.Ordinal()]
	if status.IsSymbolic() {
		return p.Sprintf(catalog.MoveNeedsAnswer, p.FormatMove(searchSpec, move))
	}
	if status.IsError() {
		return "✗ " + p.SprintfSpaced(evalErrorMessages[status.EvalError().Code], p.Quote(p.FormatMove(searchSpec, move)))
	}
	return p.FormatMove(searchSpec, move)
}

// FormatTerminalState returns a message if position is a goal or a deadlock, and otherwise "".
func (p Printer) FormatTerminalState(position infer.Position) string {
	switch {
	case position.AtGoal:
		return p.Sprintf(catalog.GoalReached)
	case position.MoveStatuses != nil && len(position.CandidateMoves()) == 0:
		return p.Sprintf(catalog.Deadlocked)
	}
	return ""
}

// gameResults is keyed by the sign of the user's score.
var gameResults = map[int]catalog.Message{1: catalog.GameWon, 0: catalog.GameDrawn, -1: catalog.GameLost}

// FormatGameResult states whether the user won, lost or drew in the final position.
func (p Printer) FormatGameResult(position infer.Position, userMaximizes bool) string {
	switch {
	case !position.Score.IsConcrete():
		return p.FormatTerminalState(position)
	case userMaximizes:
		return p.Sprintf(gameResults[position.Score.Sign()])
	}
	return p.Sprintf(gameResults[-position.Score.Sign()])
}
