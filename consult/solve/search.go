package solve

import (
	"context"
	"slices"

	"idss/consult/explain"
	"idss/consult/i18n"
	searchjob "idss/consult/job/search"
	"idss/consult/live"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/figure"
	"idss/kb/infer"
	"idss/kb/method/search"
	"idss/kb/value"
)

// A Search is a search that has not run yet. Its result is not stored in any session.
type Search struct {
	problem  infer.Ref
	searcher *searchjob.Searcher
}

// Run completes the search, and may be called on any goroutine. If ctx is done first, it returns
// the result so far and an error.
func (s *Search) Run(ctx context.Context) (*SearchResult, error) {
	report, err := searchjob.RunSearch(ctx, s.searcher)
	return &SearchResult{s.problem, report}, err
}

// RunMonitored is like Run, but monitor reports the progress.
func (s *Search) RunMonitored(monitor *live.Monitor) (*SearchResult, error) {
	err := monitor.RunJob(s.problem, s.searcher)
	return &SearchResult{s.problem, s.searcher.Report()}, err
}

// A SearchResult is the result of one search of a problem.
type SearchResult struct {
	problem infer.Ref
	report  *searchjob.Report
}

// IsComplete reports whether the search found a route or, if it has no goal, visited every state.
func (r *SearchResult) IsComplete() bool {
	return r.report.IncompleteCode(r.problem.Fact.Search()) == 0
}

// BuildRoute returns the view of the result.
func (r *SearchResult) BuildRoute(printer i18n.Printer) view.Route {
	return searchjob.BuildRoute(printer, r.problem.Fact.Search(), r.report, present.BuildTree(r.Explain(printer)))
}

// Explain returns the explanation tree of the result.
func (r *SearchResult) Explain(printer i18n.Printer) *explain.Node {
	return explain.ExplainResult(printer, r.problem, &infer.Result{Report: r.report})
}

// FormatFirstMove returns the name of the route's first move, which must exist.
func (r *SearchResult) FormatFirstMove(printer i18n.Printer) string {
	return printer.FormatMove(r.problem.Fact.Search(), r.report.Path[0].Move)
}

// ToJSON returns the result as solve --json prints it.
func (r *SearchResult) ToJSON(printer i18n.Printer) (object session.Object) {
	spec, report := r.problem.Fact.Search(), r.report
	var cost any
	if report.Found {
		cost = numberToJSON(report.Path.Cost())
	}
	object.Add("found", report.Found)
	object.Add("cost", cost)
	object.Add("moves", listMoveNames(spec, report.Path.Moves()))
	object.Add("expanded", report.Expanded)
	object.Add("method", report.Method)
	if cause := report.IncompleteCode(spec); cause != 0 {
		object.Add("reason", printer.FormatSearchFailure(r.problem, cause))
	}
	if len(report.Variations) > 0 {
		object.Add("score", numberToJSON(report.Variations[0].Score))
	}
	if report.Method == search.Reach {
		deadlocks := [][]string{}
		for _, path := range report.Deadlocks {
			deadlocks = append(deadlocks, listMoveNames(spec, path.Moves()))
		}
		object.Add("states", report.StateCount)
		object.Add("deadlocks", deadlocks)
	}
	if len(report.AssumedMoves) > 0 {
		object.Add("assumed_moves", listMoveNames(spec, report.AssumedMoves))
	}
	var missing []string
	for _, question := range report.Unanswered {
		missing = append(missing, question.Path())
	}
	if missing != nil {
		object.Add("missing", missing)
	}
	return object
}

func numberToJSON(number value.Value) any {
	return session.ValueToJSON(nil, &value.FormatSpec{Type: value.Type{Kind: value.Number}}, number)
}

// listMoveNames returns the names by which files and flags write moves. The result is never nil.
func listMoveNames(spec *kb.Search, moves []value.Value) []string {
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = spec.MoveFormat.Type.Format(move)
	}
	return names
}

// SearchResults holds one or more results of the same problem.
type SearchResults []*SearchResult

// BuildComparison returns a table with a row for each result.
func (results SearchResults) BuildComparison(printer i18n.Printer) figure.Table {
	return searchjob.BuildComparison(printer, results[0].problem.Fact.Search(), results.listReports())
}

// NeedAnswers reports whether any result depends on an unanswered question.
func (results SearchResults) NeedAnswers() bool {
	return slices.ContainsFunc(results, func(result *SearchResult) bool { return len(result.report.Unanswered) > 0 })
}

// DescribeUnanswered names the unanswered questions that the results depend on, or returns "".
func (results SearchResults) DescribeUnanswered(printer i18n.Printer) string {
	return searchjob.DescribeUnanswered(printer, results[0].problem.Fact.Search(), results.listReports())
}

func (results SearchResults) listReports() []*searchjob.Report {
	reports := make([]*searchjob.Report, len(results))
	for i, result := range results {
		reports[i] = result.report
	}
	return reports
}
