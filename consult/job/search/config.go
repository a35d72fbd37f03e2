package search

import (
	"context"

	"idss/consult/job"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/jobspec"
	algorithm "idss/kb/method/search"
)

// BuildConfig returns the configuration of searchSpec with options applied.
func BuildConfig(searchSpec *kb.Search, options []job.Option) (algorithm.Config, error) {
	config := jobspec.GetSearchConfig(searchSpec)
	if err := job.ApplyOptions(config.Settings(), options); err != nil {
		return config, err
	}
	if err := jobspec.ValidateSearchMethod(searchSpec, config.Method); err != nil {
		return config, job.OptionError{Name: "method", Err: err}
	}
	return config, nil
}

// RunSearch steps run until it ends or ctx is done, and returns its report.
func RunSearch(ctx context.Context, run *Searcher) (*Report, error) {
	err := job.RunToCompletion(ctx, run)
	return run.Report(), err
}

// NewComparisonSearches returns a search of problem for each path-finding method that it supports.
// They begin at start, or at the initial state if start is nil.
func NewComparisonSearches(problem infer.Ref, config algorithm.Config, start infer.State) (runs []*Searcher) {
	for _, config.Method = range algorithm.PathMethods {
		if jobspec.ValidateSearchMethod(problem.Fact.Search(), config.Method) == nil {
			runs = append(runs, NewSearcher(problem, config, start))
		}
	}
	return runs
}

// NewReachabilitySearch returns a search that explores every state of problem reachable from
// start.
func NewReachabilitySearch(problem infer.Ref, start infer.State) *Searcher {
	config := jobspec.GetSearchConfig(problem.Fact.Search())
	config.Method = algorithm.Reach
	return NewSearcher(problem, config, start)
}
