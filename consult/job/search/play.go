package search

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	algorithm "idss/kb/method/search"
	"idss/kb/value"
)

// A Play is a game against the program, or a puzzle solved manually. Its moves are not stored in
// any session.
type Play struct {
	Problem infer.Ref
	Config  algorithm.Config
	infer.Position
	// Replies has an entry for each move: the search that chose it, or nil for a user's move.
	Replies []*Report
	// UserMaximizes is true if the user plays the maximizing side.
	UserMaximizes bool
}

// NewPlay returns a play of problem in which the user moves first. The problem's inputs must be
// known.
func NewPlay(problem infer.Ref, config algorithm.Config) *Play {
	p := &Play{Problem: problem, Config: config, Position: problem.EvalPosition(nil)}
	p.UserMaximizes = p.Maximizing
	return p
}

// IsGame reports whether the program is the user's opponent.
func (p *Play) IsGame() bool { return p.Config.Method == algorithm.AlphaBeta }

// IsOver reports whether the goal state is reached or no move is available.
func (p *Play) IsOver() bool { return p.AtGoal || len(p.CandidateMoves()) == 0 }

// MakeUserMove applies move, or returns an error if it is not available.
func (p *Play) MakeUserMove(move value.Value) *kb.ValidationError {
	if i := move.Ordinal(); i >= len(p.MoveStatuses) || !p.MoveStatuses[i].IsTrue() {
		return p.Problem.NewIllegalMoveError(p.Position, move)
	}
	p.applyMove(move, nil)
	return nil
}

func (p *Play) applyMove(move value.Value, route *Report) {
	p.Position = p.Problem.EvalPosition(append(p.AppliedMoves, move))
	p.Replies = append(p.Replies, route)
}

// NewReplySearch returns a search for the program's move, or nil if it is not the program's turn.
func (p *Play) NewReplySearch() *Searcher {
	if !p.IsGame() || p.IsOver() || p.Maximizing == p.UserMaximizes {
		return nil
	}
	return NewSearcher(p.Problem, p.Config, p.State)
}

// ApplyReply applies the first move of route, the result of a search from NewReplySearch. It
// reports whether route has a move.
func (p *Play) ApplyReply(route *Report) bool {
	if len(route.Path) > 0 {
		p.applyMove(route.Path[0].Move, route)
	}
	return len(route.Path) > 0
}

// SwapSides exchanges the sides of the user and the program.
func (p *Play) SwapSides() { p.UserMaximizes = !p.UserMaximizes }

// Undo reverts to the position before the user's last move, and gives the user the side to move.
func (p *Play) Undo() {
	for i, reply := range slices.Backward(p.Replies) {
		if reply == nil {
			p.Position = p.Problem.EvalPosition(p.AppliedMoves[:i])
			p.Replies = p.Replies[:i]
			p.UserMaximizes = p.Maximizing
			return
		}
	}
}

// LastReply returns the search that chose the program's last move, or nil.
func (p *Play) LastReply() *Report {
	for _, reply := range slices.Backward(p.Replies) {
		if reply != nil {
			return reply
		}
	}
	return nil
}
