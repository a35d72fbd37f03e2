package optimization

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

// maxListedTrials limits the candidates in the table.
const maxListedTrials = 32

// An enumerationViewer is the job.RunViewer of an enumeration. A traced step evaluates one
// candidate.
type enumerationViewer struct {
	singleStepViewer
}

// An enumerationState is what the panes and the caption of an enumeration show.
type enumerationState struct {
	objectiveContext
	candidateCount float64
	triedCount     int
	// trials holds the candidates of the step, oldest first, and descriptions the values of the last few.
	trials       []metaheuristic.Solution
	descriptions []value.LocalizedText
	// bestIndex is the index of the best solution in trials, or -1.
	bestIndex       int
	bestDescription value.LocalizedText
}

func (v *enumerationViewer) Capture() job.Capture {
	state, best := v.captureState(), v.captureBest()
	phase := job.Phase{Caption: state.summarizeTrials, HasOwnCurves: v.lacksCurves(), Panes: append([]job.Localizer[view.Pane]{
		job.WithFallback(job.NewPane(catalog.PaneCandidates, view.MainRegion, state.buildPlot), state.buildTable),
		job.NewPane(catalog.PaneRecentTrials, view.MainRegion, state.buildTable),
	}, state.listBestPanes(best)...)}
	if v.isTracing && state.triedCount > 0 {
		phase.Caption = state.describeLastTrial
	}
	return job.Capture{Phases: []job.Phase{phase}, ByteCount: best.byteCount + 2*localCaptureByteCount + maxListedTrials*trialByteCount}
}

func (v *enumerationViewer) captureState() enumerationState {
	state := enumerationState{
		objectiveContext: v.captureObjectiveContext(),
		candidateCount:   v.optimizer.CountCandidates(), triedCount: int(v.optimizer.Progress().Work), bestIndex: -1,
	}
	trials := v.optimizer.PeekPopulation()
	for i, trial := range trials {
		state.trials = append(state.trials, copyForPlot(*trial))
		if i >= len(trials)-maxListedTrials {
			state.descriptions = append(state.descriptions, v.optimizer.fitness.describeCandidate(trial.Candidate))
		}
	}
	if state.best != nil {
		best := v.optimizer.Best()[0]
		state.bestDescription = v.optimizer.fitness.describeCandidate(best.Candidate)
		state.bestIndex = slices.IndexFunc(trials, func(trial *metaheuristic.Solution) bool {
			return slices.Equal(trial.Values, best.Values) && slices.EqualFunc(trial.Permutations, best.Permutations, slices.Equal)
		})
	}
	return state
}

// getTrialNumber returns the 1-based number, in the whole enumeration, of the trial at index.
func (s enumerationState) getTrialNumber(index int) int {
	return s.triedCount - len(s.trials) + index + 1
}

func (s enumerationState) summarizeTrials(printer i18n.Printer) string {
	tried, total := printer.FormatInt(s.triedCount), formatShort(s.candidateCount)
	switch {
	case s.triedCount == 0:
		return printer.SprintfSpaced(catalog.EnumerationStart, total)
	case s.best == nil:
		return printer.SprintfSpaced(catalog.EnumerationNoResult, tried, total)
	}
	return printer.SprintfSpaced(catalog.EnumerationSummary, tried, total, formatCaptionValues(printer, s.bestDescription), s.describeScore(printer, *s.best))
}

func (s enumerationState) describeLastTrial(printer i18n.Printer) string {
	lastIndex := len(s.trials) - 1
	score := s.describeScore(printer, s.trials[lastIndex])
	switch {
	case lastIndex == s.bestIndex:
		score = printer.SprintfSpaced(catalog.EnumerationNewBest, score)
	case s.trials[lastIndex].IsFeasible():
		score = printer.SprintfSpaced(catalog.EnumerationNotBest, score, i18n.FormatFloat(s.best.Objective))
	}
	values := formatCaptionValues(printer, s.descriptions[len(s.descriptions)-1])
	return printer.SprintfSpaced(catalog.EnumerationTrial, printer.FormatInt(s.triedCount), formatShort(s.candidateCount), values, score)
}

// buildPlot shows the trials on the objective's plot if it has one, and otherwise against their
// numbers.
func (s enumerationState) buildPlot(printer i18n.Printer) view.Content {
	feasible := view.Layer{Name: printer.Sprintf(catalog.TrialFeasible), Symbol: '•', Tone: view.AccentTone}
	infeasible := view.Layer{Name: printer.Sprintf(catalog.TrialInfeasible), Symbol: '×', Tone: view.BadTone}
	current := view.Layer{Name: printer.Sprintf(catalog.LegendCurrent), Symbol: '●', Tone: view.FocusTone}
	for i, trial := range s.trials {
		point := s.locateTrial(i)
		current.Points = []figure.Point{point}
		if trial.IsFeasible() {
			feasible.Points = append(feasible.Points, point)
		} else {
			infeasible.Points = append(infeasible.Points, point)
		}
	}
	if s.plot != nil {
		return s.plot.buildScatter(printer, infeasible, feasible, s.buildBestLayer(printer), current)
	}
	first := float64(s.getTrialNumber(0))
	axis := view.ScatterAxis{Title: printer.Sprintf(catalog.AxisCandidate), Lo: first, Hi: min(s.candidateCount, first+float64(max(maxListedTrials, len(s.trials))-1))}
	best := view.Layer{Name: printer.Sprintf(catalog.LegendBestSolution), Tone: view.GoodTone, IsLine: true, IsDotted: true}
	if s.best != nil {
		best.Points = []figure.Point{{X: axis.Lo, Y: s.best.Objective}, {X: axis.Hi, Y: s.best.Objective}}
	}
	return view.Scatter{X: axis, Y: view.ScatterAxis{Title: s.label[printer.Lang]}, Layers: []view.Layer{best, infeasible, feasible, current}}
}

func (s enumerationState) locateTrial(index int) figure.Point {
	if s.plot != nil {
		return s.plot.locateSolutions(s.trials[index])[0]
	}
	return figure.Point{X: float64(s.getTrialNumber(index)), Y: s.trials[index].Objective}
}

// buildTable lists the described trials, the latest first.
func (s enumerationState) buildTable(printer i18n.Printer) view.Content {
	var tones []view.Tone
	table := figure.Table{Columns: []figure.Column{
		{Title: "#", Numeric: true}, {Title: printer.Sprintf(catalog.ColumnMoveOutcome)},
		{Title: printer.Sprintf(catalog.ColumnTrialValues)}, {Title: s.formatCaptionLabel(printer), Numeric: true},
	}}
	for i, description := range slices.Backward(s.descriptions) {
		index := len(s.trials) - len(s.descriptions) + i
		outcome := s.formatOutcome(printer, index)
		tones = append(tones, outcome.Tone)
		table.Rows = append(table.Rows, []string{printer.FormatInt(s.getTrialNumber(index)), outcome.Text, description[printer.Lang], formatShort(s.trials[index].Objective)})
	}
	return view.TrialLog{Table: table, Tones: tones}
}

func (s enumerationState) formatOutcome(printer i18n.Printer, index int) view.Fragment {
	switch {
	case index == s.bestIndex:
		return view.Fragment{Text: "★ " + printer.Sprintf(catalog.LegendBestSolution), Tone: view.GoodTone}
	case s.trials[index].IsFeasible():
		return view.Fragment{Text: "✓ " + printer.Sprintf(catalog.TrialFeasible)}
	}
	return view.Fragment{Text: "✗ " + printer.Sprintf(catalog.TrialInfeasible), Tone: view.BadTone}
}
