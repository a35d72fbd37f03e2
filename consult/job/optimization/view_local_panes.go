package optimization

import (
	"slices"
	"strconv"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/method/metaheuristic"
)

// minWalkMoveCount is the least number of moves that the axis of the walk spans.
const minWalkMoveCount = 32

func (s localSearchState) listPanes() []job.Localizer[view.Pane] {
	panes := []job.Localizer[view.Pane]{
		job.WithFallback(s.buildSearchPane, s.buildMoveTable),
		job.NewPane(catalog.PaneRecentMoves, view.MainRegion, s.buildMoveTable),
		s.buildDecisionPane,
	}
	if s.isAnnealing {
		panes = append(panes, job.NewPane(catalog.PaneSchedule, view.TopSideRegion, s.buildSchedule))
	}
	return panes
}

// buildSearchPane shows the moves on the objective's plot if it has one, and otherwise against the
// move number.
func (s localSearchState) buildSearchPane(printer i18n.Printer) view.Pane {
	title := printer.SprintfSpaced(catalog.PaneSearchPosition, strconv.Itoa(s.getLastMove().WalkerIndex+1), strconv.Itoa(s.walkerCount))
	return view.Pane{Title: title, BuildContent: func(int) view.Content {
		if s.plot == nil {
			return s.buildWalk(printer)
		}
		return s.buildObjectivePlot(printer)
	}}
}

func (s localSearchState) buildObjectivePlot(printer i18n.Printer) view.Scatter {
	locate := func(_ *loggedMove, solution metaheuristic.Solution) figure.Point {
		return s.plot.locateSolutions(solution)[0]
	}
	// The legend has no room for the other searches and the best solution, so they are labeled.
	others := view.Layer{Points: s.plot.locateSolutions(s.otherWalkers...), Symbol: '○', Tone: view.MutedTone}
	for _, index := range s.otherWalkerIndexes {
		others.Labels = append(others.Labels, strconv.Itoa(index+1))
	}
	layers := append(s.buildHistoryLayers(printer, locate), others, s.buildBestLayer(printer))
	return s.plot.buildScatter(printer, append(layers, s.buildCurrentLayers(printer, locate)...)...)
}

// buildWalk plots the score of each move against its number.
func (s localSearchState) buildWalk(printer i18n.Printer) view.Scatter {
	locate := func(move *loggedMove, solution metaheuristic.Solution) figure.Point {
		return figure.Point{X: float64(move.Number), Y: s.getScore(solution)}
	}
	first := float64(s.moves[0].Number)
	return view.Scatter{
		X:      view.ScatterAxis{Title: printer.Sprintf(catalog.AxisMove), Lo: first, Hi: max(first+minWalkMoveCount, float64(s.getLastMove().Number))},
		Y:      view.ScatterAxis{Title: s.formatScoreLabel(printer)},
		Layers: slices.Concat(s.buildHistoryLayers(printer, locate), s.buildCurrentLayers(printer, locate)),
	}
}

// A moveLocator returns the position in a plot of solution, which belongs to move.
type moveLocator func(move *loggedMove, solution metaheuristic.Solution) figure.Point

// buildHistoryLayers returns the layers of the moves that have been decided.
func (s localSearchState) buildHistoryLayers(printer i18n.Printer, locate moveLocator) (history []view.Layer) {
	trail := view.Layer{Name: printer.Sprintf(catalog.LegendTrail), Tone: view.AccentTone, IsLine: true}
	if s.plot != nil && s.plot.curve != nil { // lines between points of a curve would hide it
		trail.IsLine = false
		trail.Symbol = '•'
	}
	rejected := view.Layer{Name: printer.Sprintf(catalog.LegendRejected), Symbol: '×', Tone: view.BadTone}
	infeasible := view.Layer{Name: printer.Sprintf(catalog.TrialInfeasible), Symbol: '!', Tone: view.BadTone}
	acceptedWorse := view.Layer{Name: printer.Sprintf(catalog.LegendAcceptedWorse), Symbol: '▽', Tone: view.WarningTone}
	for _, move := range s.listDecidedMoves() {
		switch {
		case move.Outcome == metaheuristic.Started:
			trail.Points = nil
		case move.Outcome == metaheuristic.AcceptedWorse:
			acceptedWorse.Points = append(acceptedWorse.Points, locate(move, move.Proposal))
		case move.From.IsFeasible() && !move.Proposal.IsFeasible():
			infeasible.Points = append(infeasible.Points, locate(move, move.Proposal))
		case !move.IsAccepted():
			rejected.Points = append(rejected.Points, locate(move, move.Proposal))
		}
		trail.Points = append(trail.Points, locate(move, move.GetResult()))
	}
	if s.hasConstraints {
		history = append(history, infeasible)
	}
	history = append(history, rejected, trail)
	if s.isAnnealing {
		history = append(history, acceptedWorse)
	}
	return history
}

// buildCurrentLayers returns the layers of the current solution and of any pending proposal.
func (s localSearchState) buildCurrentLayers(printer i18n.Printer, locate moveLocator) []view.Layer {
	last := s.getLastMove()
	position := view.Layer{Name: printer.Sprintf(catalog.LegendCurrent), Points: []figure.Point{locate(last, last.GetResult())}, Symbol: '●', Tone: view.FocusTone}
	proposal := view.Layer{Name: printer.Sprintf(catalog.LegendProposal), Symbol: '◆', Tone: view.SelectedTone}
	if !s.isPending { // the empty layer keeps the legend, and so the plot, the same size
		return []view.Layer{position, proposal}
	}
	from, to := locate(last, last.From), locate(last, last.Proposal)
	position.Points[0] = from
	proposal.Points = []figure.Point{to}
	return []view.Layer{{Points: []figure.Point{from, to}, Tone: view.FocusTone, IsLine: true, IsDotted: true}, position, proposal}
}

// buildSchedule plots the temperature over the whole budget, with a marker at the last move.
func (s localSearchState) buildSchedule(printer i18n.Printer) view.Content {
	if s.schedule == nil {
		return view.Paragraph{Text: printer.Sprintf(catalog.ScheduleUnknown)}
	}
	last := s.getLastMove()
	now := figure.Point{X: float64(last.Evaluation), Y: last.Temperature}
	return view.Scatter{
		X: view.ScatterAxis{Title: printer.Sprintf(catalog.AxisEvaluations)},
		Y: view.ScatterAxis{Hi: s.schedule[0].Y},
		Layers: []view.Layer{
			{Points: s.schedule, Tone: view.WarningTone, IsLine: true},
			{Points: []figure.Point{now}, Symbol: '●', Tone: view.FocusTone, Labels: []string{" T = " + formatShort(last.Temperature) + " "}},
		},
	}
}
