package optimization

import (
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

// A singleStepViewer holds what the viewers of local search and enumeration share. A traced step
// evaluates one candidate.
type singleStepViewer struct {
	runViewer
	plotter   *objectivePlotter // nil unless one or two numbers are varied
	isTracing bool
}

// newSingleStepViewer returns the viewer of an optimizer whose method is not Genetic.
func newSingleStepViewer(base runViewer) job.RunViewer {
	shared := singleStepViewer{runViewer: base, plotter: newObjectivePlotter(base.optimizer)}
	if base.optimizer.IsLocalSearch() {
		return &localSearchViewer{singleStepViewer: shared}
	}
	if base.optimizer.Config().Method == metaheuristic.Route {
		return &routeViewer{shared}
	}
	return &enumerationViewer{shared}
}

func (v *singleStepViewer) Traits() job.RunTraits {
	traits := v.runViewer.Traits()
	traits.HasSetupStep = false
	return traits
}

func (v *singleStepViewer) SetTracing(isEnabled bool) {
	v.isTracing = isEnabled
	v.optimizer.SetSingleStepping(isEnabled)
}

// lacksCurves reports whether the run has too few whole steps to plot its metrics. That lasts for
// many traced steps, so the space is better left to other panes.
func (v *singleStepViewer) lacksCurves() bool { return v.optimizer.Progress().Steps < 2 }

// An objectiveContext is the part of a capture that local search and enumeration share.
type objectiveContext struct {
	label value.LocalizedText
	plot  *objectivePlot          // nil unless one or two numbers are varied
	best  *metaheuristic.Solution // nil unless a feasible solution has been found
}

func (v *singleStepViewer) captureObjectiveContext() objectiveContext {
	context := objectiveContext{label: localizeObjectiveLabel(v.optimizer.Problem)}
	if v.plotter != nil {
		context.plot = v.plotter.capturePlot()
	}
	if best := v.optimizer.Best(); len(best) > 0 && best[0].IsFeasible() {
		context.best = new(copyForPlot(best[0]))
	}
	return context
}

// copyForPlot returns a copy of solution that has only the values that a plot needs, so that its
// size is bounded.
func copyForPlot(solution metaheuristic.Solution) metaheuristic.Solution {
	solution.Candidate = metaheuristic.Candidate{Values: slices.Clone(solution.Values[:min(2, len(solution.Values))])}
	return solution
}

// formatCaptionLabel returns the objective's label in its own case, because it may be a symbol.
func (c objectiveContext) formatCaptionLabel(printer i18n.Printer) string {
	return i18n.Truncate(c.label[printer.Lang], maxCaptionLabelWidth)
}

// describeScore states the objective of solution, or why it is infeasible.
func (c objectiveContext) describeScore(printer i18n.Printer, solution metaheuristic.Solution) string {
	switch {
	case math.IsNaN(solution.Objective):
		return printer.Sprintf(catalog.ScoreNotEvaluated)
	case !solution.IsFeasible():
		return printer.SprintfSpaced(catalog.ScoreInfeasible, formatShort(solution.Violation))
	}
	return printer.SprintfSpaced(catalog.ScoreFeasible, c.formatCaptionLabel(printer), i18n.FormatFloat(solution.Objective))
}

// buildBestLayer marks the best solution on the plot, if there is one.
func (c objectiveContext) buildBestLayer(printer i18n.Printer) view.Layer {
	layer := view.Layer{Symbol: '★', Tone: view.GoodTone}
	if c.best != nil {
		layer.Points = c.plot.locateSolutions(*c.best)
		layer.Labels = []string{printer.Sprintf(catalog.LegendBestSolution)}
	}
	return layer
}

// listBestPanes returns the panes of best. The base's first chart is on the dashboard only if there
// is no plot of the objective.
func (c objectiveContext) listBestPanes(best *bestSolutionView) []job.Localizer[view.Pane] {
	if c.plot != nil {
		return best.listPanes(view.TabRegion, view.TabRegion)
	}
	return best.listPanes(view.SideRegion, view.TabRegion)
}
