package simulate

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/method/montecarlo"
	"idss/kb/value"
)

// histogramBinCount suits an 80-column terminal, with two cells for each bin.
const histogramBinCount = 36

// A goalSummary describes one goal over the trials completed so far.
type goalSummary struct {
	*tally
	fact *kb.Fact
	kind goalKind
	// statistics is set for a numeric goal.
	statistics montecarlo.Summary

	// swings is empty until the simulation is complete. They move the mean of a numeric goal, or
	// else the probability of trackedConclusion, from baseline.
	swings            []swing
	trackedConclusion value.Value
	baseline          float64
}

// summarizeGoals returns a summary of each goal.
func (s *Simulation) summarizeGoals() []goalSummary {
	summaries := make([]goalSummary, len(s.goals))
	s.runTasks(len(s.goals), func(_, goalIndex int) { summaries[goalIndex] = s.summarizeGoal(goalIndex) })
	return summaries
}

func (s *Simulation) summarizeGoal(goalIndex int) goalSummary {
	goal := s.goals[goalIndex]
	summary := goalSummary{tally: newTally(), fact: goal.fact, kind: goal.kind}
	for _, counts := range goal.tallies {
		summary.merge(counts)
	}
	switch {
	case summary.hasTooManyConclusions():
		summary.kind = unsupportedGoal
	case goal.kind == numericGoal:
		summary.statistics = montecarlo.Summarize(goal.sample[:s.completedTrialCount], histogramBinCount)
	case goal.kind == conclusionGoal:
		summary.trackedConclusion = summary.selectConclusion()
	}
	if s.IsComplete() && summary.hasValues() {
		summary.swings = s.analysis.listSwings(goalIndex, summary.trackedConclusion)
		summary.baseline = s.analysis.measureScenario(s.analysis.scenarios[0], goalIndex, summary.trackedConclusion)
	}
	return summary
}

// hasValues reports whether some trial gave the goal a value that can be summarized.
func (g goalSummary) hasValues() bool {
	return g.statistics.Count > 0 || g.kind == conclusionGoal && len(g.conclusions) > 0
}

// selectConclusion returns the conclusion whose probability the sensitivity analysis reports: the most
// severe that occurred, or else true, or else the most frequent.
func (g goalSummary) selectConclusion() (selected value.Value) {
	itemType := g.fact.Type.ItemType()
	for _, conclusion := range g.listConclusions() {
		isMoreSevere := itemType.GetSeverity(conclusion.value) > itemType.GetSeverity(selected)
		if selected.IsZero() || isMoreSevere || itemType.Kind == value.Boolean && conclusion.value.IsTrue() {
			selected = conclusion.value
		}
	}
	return selected
}

// findMainGoal returns the index of the goal whose sensitivity is reported first: the first number
// that varies, or else the first goal that has swings. It returns -1 if there is neither.
func findMainGoal(summaries []goalSummary) int {
	if index := slices.IndexFunc(summaries, func(g goalSummary) bool { return g.statistics.Stdev > 0 }); index >= 0 {
		return index
	}
	return slices.IndexFunc(summaries, func(g goalSummary) bool { return len(g.swings) > 0 })
}

// HasFailures reports whether some goal had an error or was undecided in some trial.
func (s *Simulation) HasFailures() bool {
	return slices.ContainsFunc(s.goals, func(goal *goalResults) bool {
		return slices.ContainsFunc(goal.tallies, func(counts *tally) bool { return len(counts.failures) > 0 })
	})
}

// A failureExample is the first trial in which a goal failed for some cause.
type failureExample struct {
	draws []value.Value // by input
	// message describes an error, and missingPaths lists the questions that an undecided goal needs.
	message      string
	missingPaths []string
}

// replayFailure repeats the first trial of failure, a failure of goal.
func (s *Simulation) replayFailure(printer i18n.Printer, goal *kb.Fact, failure *failureCount) (example failureExample) {
	w := s.workers[0]
	err := w.setUpTrial(trial{index: failure.firstTrial})
	for _, in := range s.plan.inputs {
		example.draws = append(example.draws, w.sess.GetInput(in.index))
	}
	var result value.Value
	if err == nil {
		result = w.sess.EvalGoal(goal)
		err = session.FindJobError(w.sess.Eval, result)
	}
	switch {
	case err != nil:
		example.message = printer.FormatError(err)
	case result.IsError():
		example.message = printer.FormatEvalError(w.sess.Eval, result)
	default:
		example.missingPaths = w.sess.ListBlockingPaths(goal)
	}
	return example
}
