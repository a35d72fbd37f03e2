// Package solve lets a front end work with a base's problems without touching the evaluator: search
// from a position, compare methods, play a game, and report a route or an optimization's solution.
//
// Problems are named by path. Results are opaque values that build views and JSON on request.
package solve

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/job/optimization"
	searchjob "idss/consult/job/search"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/method/search"
)

// A SearchProblem is a state-space problem of a session, with the settings to search it by.
type SearchProblem struct {
	sess   *session.Session
	ref    infer.Ref
	config search.Config
}

// OpenSearchProblem returns the search problem at path. It returns a [job.OptionError] if one of
// options is invalid.
func OpenSearchProblem(sess *session.Session, path string, options []job.Option) (*SearchProblem, error) {
	ref, _ := sess.FindFact(path)
	config, err := searchjob.BuildConfig(ref.Fact.Search(), options)
	if err != nil {
		return nil, err
	}
	return &SearchProblem{sess, ref, config}, nil
}

// Path returns the path of the problem's fact.
func (p *SearchProblem) Path() string { return p.ref.Path() }

// IsManual reports whether the method leaves the moves to the user.
func (p *SearchProblem) IsManual() bool { return p.config.Method == search.Manual }

// IsPlayable reports whether the user makes moves, alone or against the program.
func (p *SearchProblem) IsPlayable() bool { return p.IsManual() || p.config.Method == search.AlphaBeta }

// ResolveInputs runs the jobs that the problem depends on, but not its own. It reports whether the
// problem is then ready to search. If not, the session is left deferring jobs, so that questions
// can be answered before the next call.
func (p *SearchProblem) ResolveInputs() bool {
	p.sess.DeferJobs = true
	for pending := p.sess.Outcome().PendingJob; pending != p.ref; pending = p.sess.Outcome().PendingJob {
		if pending.Fact == nil {
			return false
		}
		p.sess.ResolveJobs(pending.Thunk())
	}
	p.sess.DeferJobs = false
	p.sess.Restore(p.sess.Answers(), p.sess.Overrides())
	return true
}

// BeginMoves makes the problem, whose answer is a list of moves, the session's next question.
func (p *SearchProblem) BeginMoves() *kb.ValidationError { return session.BeginMoves(p.sess, p.ref) }

// SetStateAsGoals replaces the session's goals with the state variables, the first unknown one
// first, so that the session's result explains why the moves cannot be replayed.
func (p *SearchProblem) SetStateAsGoals() {
	goals := slices.Clone(p.ref.Fact.Search().State)
	if i := slices.IndexFunc(goals, func(fact *kb.Fact) bool { return !p.ref.Record.Ref(fact).Value().IsConcrete() }); i > 0 {
		goals[0], goals[i] = goals[i], goals[0]
	}
	p.sess.Goals = goals
	p.sess.Restore(p.sess.Answers(), p.sess.Overrides())
}

// FindAssumptions returns the defaults, samples and overrides that a search depends on.
func (p *SearchProblem) FindAssumptions() session.Assumptions {
	p.ref.EvalStateInputs()
	return session.AssumptionsOf(p.sess, []*kb.Fact{p.ref.Fact})
}

// GetResult returns the result that the session has stored for the problem, or nil.
func (p *SearchProblem) GetResult() *SearchResult {
	report := searchjob.GetReport(p.ref)
	if report == nil {
		return nil
	}
	return &SearchResult{p.ref, report}
}

// NewSearch returns a search by the problem's method.
func (p *SearchProblem) NewSearch() *Search {
	return &Search{p.ref, searchjob.NewSearcher(p.ref, p.config, p.findStartState())}
}

// NewComparisonSearches returns a search by each path-finding method that suits the problem.
func (p *SearchProblem) NewComparisonSearches() (searches []*Search) {
	for _, searcher := range searchjob.NewComparisonSearches(p.ref, p.config, p.findStartState()) {
		searches = append(searches, &Search{p.ref, searcher})
	}
	return searches
}

// findStartState returns the state after the user's moves, or nil for the initial state.
func (p *SearchProblem) findStartState() infer.State {
	if !p.ref.Fact.IsMoveList() {
		return nil
	}
	return session.ReplayMoves(p.sess, p.ref).State
}

// FindSolvedProblem returns the path of the base's first problem that has been optimized or
// searched, or "".
func FindSolvedProblem(sess *session.Session) string {
	for _, fact := range sess.Base.Root.Facts {
		ref := sess.Eval.Root.Ref(fact)
		if fact.Problem() != nil && (optimization.GetReport(ref) != nil || searchjob.GetReport(ref) != nil) {
			return fact.Name
		}
	}
	return ""
}

// ListMethodNames returns the sorted names of the methods of optimization and of search.
func ListMethodNames() (names []string) {
	for _, setting := range slices.Concat(new(jobspec.OptimizationConfig).Settings(), new(search.Config).Settings()) {
		if setting.Name == "method" {
			names = append(names, setting.Choices...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// ListSettings returns the settings that options may change for problem, with their zero values.
func ListSettings(printer i18n.Printer, problem *kb.Fact) []view.Setting {
	if problem.Search() != nil {
		return present.BuildSettings(printer, new(search.Config).Settings())
	}
	return present.BuildSettings(printer, new(jobspec.OptimizationConfig).Settings())
}
