package metaheuristic

import (
	"errors"

	"idss/kb/method/routing"
)

// routeWorkPerStep is the work of one step of Route, in the units of routing.Search.
const routeWorkPerStep = 250

// A routeSearch is the strategy that delegates to package routing. Its space has one permutation,
// and either no genes or one for each item, which holds the item's label.
type routeSearch struct {
	*Run
	search    routing.Search // nil before the first step
	solutions []*Solution    // the current solution and the best
	work      int            // of the last step
}

func resolveRouteConfig(c *Config, s *layout) (candidateCount int, err error) {
	if s.Routing == nil {
		return 0, errors.New(`the method "route" requires a routing model`)
	}
	c.Evaluations = replaceAuto(c.Evaluations, s.Routing.GetDefaultBudget())
	return 2, nil
}

func newRouteSearch(r *Run) strategy {
	return &routeSearch{Run: r, solutions: r.layout.allocateSolutions(2)}
}

func (s *routeSearch) population() []*Solution {
	if s.search == nil {
		return nil
	}
	return s.solutions
}

func (s *routeSearch) step(limit int) []*Solution {
	if s.search == nil {
		s.search = s.layout.Routing.NewSearch(s.rng)
	}
	spentFraction := float64(s.progress.Work) / float64(s.progress.Budget)
	s.work = min(limit, s.search.Advance(min(limit, routeWorkPerStep), spentFraction))
	s.evaluateSequence(s.solutions[0], s.search.GetCurrent())
	s.evaluateSequence(s.solutions[1], s.search.GetBest())
	return s.solutions
}

// evaluateSequence sets solution to sequence, and scores it with the problem's own evaluator.
func (s *routeSearch) evaluateSequence(solution *Solution, sequence []routing.Visit) {
	for index, visit := range sequence {
		solution.Permutations[0][index] = visit.Item
		if len(solution.Values) > 0 {
			solution.Values[visit.Item] = s.layout.Genes[visit.Item].roundToRange(float64(visit.Label))
		}
	}
	s.pool.workers[0].evaluate(solution)
}

// countWork returns the work of the step that returned batch.
func (r *Run) countWork(batch []*Solution) int {
	if search, isRoute := r.strategy.(*routeSearch); isRoute {
		return search.work
	}
	return len(batch)
}
