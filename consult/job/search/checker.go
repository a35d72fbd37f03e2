package search

import (
	"context"
	"fmt"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/method"
	algorithm "idss/kb/method/search"
	"idss/kb/value"
)

type checker struct{}

// Check explores a Petri net or a manual problem, and reports whether it can deadlock.
func (checker) Check(ctx context.Context, eval *infer.Eval, fact *kb.Fact) ([]check.Finding, error) {
	space := fact.Search()
	searchMethod := jobspec.GetSearchConfig(space).Method
	isProcess := len(space.Places) > 0 || searchMethod == algorithm.Manual || searchMethod == algorithm.Reach
	if space.Turn != nil || !isProcess {
		return nil, nil
	}
	route, err := RunSearch(ctx, NewExplorer(eval.Program, fact))
	if err != nil {
		return nil, err
	}
	return reportDeadlocks(fact, route), nil
}

// reportDeadlocks returns a finding for the nearest deadlock in route, which is a non-goal
// state with no move, or for an inconclusive search. It returns nil if fact cannot deadlock.
func reportDeadlocks(fact *kb.Fact, route *Report) []check.Finding {
	finding := check.Finding{Kind: check.Inconclusive, Span: fact.Span, Fact: fact}
	switch {
	case route.DeadlockCount > 0:
		moves := route.Deadlocks[0].Moves()
		finding.Kind = check.Deadlock
		finding.Message = fmt.Sprintf("%q can deadlock, after %s", fact.Name, i18n.Printer{}.FormatMoves(fact.Search(), moves))
		if fact.IsMoveList() && fact.Frame.Owner == nil {
			finding.Example = append(make([]value.Value, fact.Slot), value.NewRawList(moves))
		}
	case route.ExpansionError != nil:
		finding.Message = fmt.Sprintf("couldn't determine whether %q can deadlock: its initial state or a move can't be computed from the defaults", fact.Name)
	case route.StopReason != method.Completed:
		finding.Message = fmt.Sprintf("couldn't determine whether %q can deadlock: none in the first %d states", fact.Name, route.StateCount)
	case len(route.AssumedMoves) > 0:
		moves := i18n.Printer{}.FormatMoves(fact.Search(), route.AssumedMoves)
		finding.Message = fmt.Sprintf("couldn't determine whether %q can deadlock: none if the conditions of %s hold, but they depend on answers", fact.Name, moves)
	default:
		return nil
	}
	return []check.Finding{finding}
}
