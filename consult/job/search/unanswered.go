package search

import (
	"slices"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
)

// DescribeUnanswered names the unanswered questions that routes depend on, and the moves
// whose conditions were assumed to hold. It returns "" if there are no such questions.
func DescribeUnanswered(p i18n.Printer, space *kb.Search, routes []*Report) string {
	var questions, moves []string
	for _, route := range routes {
		for _, question := range route.Unanswered {
			if label := p.Quote(p.FormatLabel(question)); !slices.Contains(questions, label) {
				questions = append(questions, label)
			}
		}
		for _, move := range route.AssumedMoves {
			moves = append(moves, p.Quote(p.FormatMove(space, move)))
		}
	}
	switch {
	case questions == nil:
		return ""
	case moves == nil:
		return p.SprintfSpaced(catalog.SearchNeedsAnswers, p.JoinAnd(questions))
	}
	return p.SprintfSpaced(catalog.SearchAssumesMoves, p.JoinAnd(moves), p.JoinAnd(questions))
}
