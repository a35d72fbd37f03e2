package jobspec

import (
	"errors"
	"slices"

	"idss/kb"
	"idss/kb/method/search"
)

// Search is the job that searches the state space Problem.Search.
type Search struct{ *kb.Problem }

// SearchConfig is the [kb.MethodConfig] of a search.
type SearchConfig search.Config

// MethodName returns the name of the search method.
func (c SearchConfig) MethodName() string { return string(c.Method) }

// GetSearchConfig returns a copy of the method and settings that problem declares.
func GetSearchConfig(problem *kb.Search) search.Config {
	return search.Config(problem.MethodConfig.(SearchConfig))
}

// ValidateSearchMethod returns an error if problem lacks a key that the method m requires.
func ValidateSearchMethod(problem *kb.Search, m search.Method) error {
	switch {
	case m == search.AlphaBeta && (problem.Turn == nil || problem.Score == nil):
		return errors.New(`alphabeta requires a game, which has a "turn" and a "score"`)
	case slices.Contains(search.PathMethods, m) && problem.Goal == nil:
		return errors.New(string(m) + ` needs a "goal" to search for`)
	case (m == search.Greedy || m == search.Climb) && problem.Estimate == nil:
		return errors.New(string(m) + ` needs an "estimate" as its heuristic`)
	}
	return nil
}
