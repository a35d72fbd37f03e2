package kb

import (
	"slices"

	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Search specifies a state-space problem: a puzzle, a game or a Petri net. The problem's fact is
// the solution path, with one record for each move. If the user makes the moves, the fact is
// instead a question whose answer lists them.
type Search struct {
	MethodConfig MethodConfig
	State        []*Fact
	Places       map[*Fact]bool // the state facts that are Petri net places
	Moves        []*Move
	// MoveFormat is the format of a choice among Moves.
	MoveFormat value.FormatSpec
	// Any of these may be nil, but a game has both Turn and Score.
	Goal, Estimate, Turn, Score *formula.Node
}

// The first slots of a path's records.
const (
	MoveSlot = iota
	CostSlot
)

// ErrIllegalMove rejects a list of moves in which a move's precondition is false.
var ErrIllegalMove = catalog.NewError(catalog.InputIllegalMove)

// Search returns the search that the fact represents, or nil.
func (f *Fact) Search() *Search {
	if p := f.Problem(); p != nil {
		return p.Search
	}
	return nil
}

// IsMoveList reports whether the fact's answer is the list of moves that the user has made.
func (f *Fact) IsMoveList() bool {
	return f.ManualProblem != nil && f.ManualProblem.Fact == f
}

// Move is a state transition. A declaration with "for" expands to one Move for each combination of
// values.
type Move struct {
	Span     syntax.Span
	If, Cost *formula.Node
	Effects  []Effect
}

// Effect assigns a state fact or, if ItemIndex is not nil, one item of it.
type Effect struct {
	StateIndex          int // the index in Search.State
	ItemIndex, NewValue *formula.Node
}

// listStateDependencies returns the formulas that determine the current value of a state fact in a
// manual search: the moves made, their invariants and the initial state.
func (p *Problem) listStateDependencies() []*formula.Node {
	all := append(slices.Clone(p.Invariants), formula.NewFactRef(p.Fact))
	for _, fact := range p.Search.State {
		all = append(all, fact.ListDeclaredFormulas()...)
	}
	return all
}
