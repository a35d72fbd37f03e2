package view

import (
	"idss/kb/figure"
	"idss/kb/value"
)

// A State is one state of a search problem.
type State struct {
	// Boards holds the state variables that are square grids, and Variables the others.
	Boards    []Board
	Variables []StateVariable
}

// A Board holds the text of each cell of a square grid, by row.
type Board [][]string

// A StateVariable is the value of one fact in a State.
type StateVariable struct {
	Label, Text string
	IsUnknown   bool
	// IsPlace is true for a place of a Petri net. TokenCount is then its number of tokens, or -1 if
	// that is not a non-negative integer.
	IsPlace    bool
	TokenCount int64
}

// A Position is a state, the moves that led to it and the moves that it offers.
type Position struct {
	State State
	// Moves holds all of the problem's moves in order. It is nil if State is unknown or a game is over.
	Moves []Move
	// AppliedCount is the number of moves made so far. History lists them all, and RecentHistory the
	// last few, or is "" if there are none.
	AppliedCount           int
	History, RecentHistory string
	// TerminalText says that the position is a goal or a deadlock, or is "".
	TerminalText string
	// IsScored is true for a position of a two-player game.
	IsScored bool
}

// A Move is one move of a search problem, as seen from a Position.
type Move struct {
	Value value.Value
	Text  string
	// IsCandidate is false if the move is certainly illegal.
	IsCandidate bool
}

// A Frontier is the state that a search expanded last, and those that it will expand next.
type Frontier struct {
	Current State
	// Columns describes the table of Next: the state, and then each of its Costs.
	Columns []figure.Column
	Next    []FrontierEntry
}

// A FrontierEntry is a state that waits to be expanded.
type FrontierEntry struct {
	// Board is the state if that is a single board. Otherwise Text gives it on one line.
	Board Board
	Text  string
	Costs []string
}

// A Route is the result of a search.
type Route struct {
	Headline string
	IsError  bool
	// Frames holds the start and the board after each move, if the state is a single board.
	// Otherwise Details describes the moves.
	Frames  []RouteFrame
	Details []string
	// OmittedCount is the number of moves after the last of Frames.
	OmittedCount int
}

// A RouteFrame is the board after one move of a Route.
type RouteFrame struct {
	Caption string
	Board   Board
}

func (Frontier) isContent() {}
func (Route) isContent()    {}
