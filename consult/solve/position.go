package solve

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"idss/consult/i18n"
	searchjob "idss/consult/job/search"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Position is the state of a search problem after a sequence of moves.
type Position struct {
	problem  infer.Ref
	position infer.Position
}

// ReplayMoves returns the position after the moves that answer the question at path.
func ReplayMoves(sess *session.Session, path string) Position {
	problem, _ := sess.FindFact(path)
	return Position{problem, session.ReplayMoves(sess, problem)}
}

// IsKnown reports whether the start state is known, and every move could be applied.
func (p Position) IsKnown() bool { return p.position.ReplayStatus.IsTrue() }

// BuildView returns the state and the moves of the position.
func (p Position) BuildView(printer i18n.Printer) view.Position {
	return searchjob.BuildPosition(printer, p.problem.Fact.Search(), p.position)
}

// NewReachabilitySearch returns a search that visits every state reachable from the position.
func (p Position) NewReachabilitySearch() *Search {
	return &Search{p.problem, searchjob.NewReachabilitySearch(p.problem, p.position.State)}
}

// IsMoveName reports whether text is the name or the label of a move.
func (p Position) IsMoveName(text string) bool {
	_, err := p.problem.Fact.Search().MoveFormat.Parse(text, false)
	return err == nil
}

// ParseMoves parses line as one move, or else as a list of moves. A move is given by its name, its
// label or its 1-based number. It does not check that the moves are legal.
func (p Position) ParseMoves(line string) ([]value.Value, *kb.ValidationError) {
	spec := p.problem.Fact.Search()
	if move, err := spec.MoveFormat.Parse(line, false); err == nil {
		return []value.Value{move}, nil
	}
	var moves []value.Value
	for item := range strings.FieldsFuncSeq(width.Fold.String(line), func(r rune) bool { return strings.ContainsRune(",;、", r) }) {
		if number, err := strconv.Atoi(strings.TrimSpace(item)); err == nil && number >= 1 && number <= len(spec.Moves) {
			moves = append(moves, value.Int(int64(number-1)))
			continue
		}
		move, err := spec.MoveFormat.Parse(item, false)
		if err != nil {
			validationErr := p.problem.NewIllegalMoveError(p.position, value.Int(0))
			validationErr.Text = item
			return nil, validationErr
		}
		moves = append(moves, move)
	}
	return moves, nil
}
