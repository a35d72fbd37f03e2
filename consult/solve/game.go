package solve

import (
	"idss/consult/i18n"
	searchjob "idss/consult/job/search"
	"idss/kb"
	"idss/kb/value"
)

// A Game is a game against the program, or a puzzle that the user solves manually. Its moves are
// not stored in any session.
type Game struct{ play *searchjob.Play }

// NewGame returns a game in which the user moves first. The problem's inputs must be known.
func (p *SearchProblem) NewGame() *Game { return &Game{searchjob.NewPlay(p.ref, p.config)} }

// Position returns the current position.
func (g *Game) Position() Position { return Position{g.play.Problem, g.play.Position} }

// HasOpponent reports whether the program plays against the user.
func (g *Game) HasOpponent() bool { return g.play.IsGame() }

// IsOver reports whether the goal is reached or no move is available.
func (g *Game) IsOver() bool { return g.play.IsOver() }

// MakeUserMove applies move, or returns an error if it is not available.
func (g *Game) MakeUserMove(move value.Value) *kb.ValidationError { return g.play.MakeUserMove(move) }

// Undo reverts to the position before the user's last move.
func (g *Game) Undo() { g.play.Undo() }

// SwapSides exchanges the sides of the user and the program.
func (g *Game) SwapSides() { g.play.SwapSides() }

// NewReplySearch returns a search for the program's move, or nil if it is not the program's turn.
func (g *Game) NewReplySearch() *Search {
	searcher := g.play.NewReplySearch()
	if searcher == nil {
		return nil
	}
	return &Search{g.play.Problem, searcher}
}

// ApplyReply applies the first move of reply, and reports whether it has one.
func (g *Game) ApplyReply(reply *SearchResult) bool { return g.play.ApplyReply(reply.report) }

// LastReply returns the search that chose the program's last move, or nil.
func (g *Game) LastReply() *SearchResult {
	report := g.play.LastReply()
	if report == nil {
		return nil
	}
	return &SearchResult{g.play.Problem, report}
}

// FormatOutcome says who won, or that a goal or a deadlock is reached. Otherwise it returns "".
func (g *Game) FormatOutcome(printer i18n.Printer) string {
	if g.HasOpponent() && g.IsOver() {
		return printer.FormatGameResult(g.play.Position, g.play.UserMaximizes)
	}
	return printer.FormatTerminalState(g.play.Position)
}
