package optimization

import (
	"math"
	"math/big"
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/method"
	"idss/kb/method/linear"
)

// A linearViewer is the job.RunViewer of a linear program. Its picture is the curves of the best
// objective and of the bound.
type linearViewer struct {
	run  *linearRun
	host job.RunHost
	// best shows the solution that has bestObjective, and is rebuilt only when that changes.
	best          *bestSolutionView
	bestObjective *big.Rat
}

func (v *linearViewer) Traits() job.RunTraits {
	return job.RunTraits{Method: i18n.OptimizerNames[v.run.config.Method], StepFormat: catalog.LiveStep, WorkFormat: catalog.LiveIterations}
}

func (v *linearViewer) ListSettings() []method.Setting { return new(v.run.config).Settings() }

func (v *linearViewer) SetTracing(bool) {}

func (v *linearViewer) Capture() job.Capture {
	solution := v.run.GetSolution()
	if v.best == nil || solution.Objective != v.bestObjective {
		v.best, v.bestObjective = &bestSolutionView{}, solution.Objective
		if solution.Objective != nil {
			v.best.formatResult(v.run.Result(), v.host)
		}
	}
	program := &v.run.program.Program
	state := linearState{
		status: solution.Status, objective: v.run.Progress().Metrics[0].Value, bound: solution.Bound,
		columnCount: len(program.Columns), integerCount: program.CountIntegers(), rowCount: len(program.Rows), nodeCount: v.run.CountNodes(),
	}
	panes := slices.Insert(v.best.listPanes(view.SideRegion, view.TabRegion), 0, job.NewPane(catalog.PaneProgram, view.SideRegion, state.buildFields))
	return job.Capture{Phases: []job.Phase{{Caption: state.describe, Panes: panes, IsCurveMain: true}}, ByteCount: v.best.byteCount}
}

// A linearState is what a capture shows besides the solution.
type linearState struct {
	status                                         linear.Status
	objective, bound                               float64 // NaN and infinite while unknown
	columnCount, integerCount, rowCount, nodeCount int
}

func (s linearState) describe(printer i18n.Printer) string {
	objective, bound := i18n.FormatFloat(s.objective), i18n.FormatFloat(s.bound)
	switch {
	case s.status == linear.Optimal:
		return printer.SprintfSpaced(catalog.CaptionLinearDone, objective)
	case s.status == linear.Infeasible:
		return printer.Sprintf(catalog.CaptionInfeasible)
	case s.status == linear.Unbounded:
		return printer.Sprintf(catalog.CaptionUnbounded)
	case math.IsInf(s.bound, 0):
		return printer.Sprintf(catalog.CaptionLinearIdle)
	case s.status == linear.Feasible:
		return printer.SprintfSpaced(catalog.CaptionLinearGap, objective, bound)
	}
	return printer.SprintfSpaced(catalog.CaptionLinearOpen, bound)
}

func (s linearState) buildFields(printer i18n.Printer) view.Content {
	newCountField := func(label catalog.Message, count int) view.Field {
		return view.Field{Label: printer.Sprintf(label), Text: printer.FormatInt(count)}
	}
	fields := view.Fields{newCountField(catalog.FieldColumns, s.columnCount), newCountField(catalog.FieldRows, s.rowCount)}
	if s.integerCount > 0 {
		fields = append(fields, newCountField(catalog.FieldIntegers, s.integerCount), newCountField(catalog.FieldNodes, s.nodeCount))
	}
	if !math.IsNaN(s.objective) && !math.IsInf(s.bound, 0) {
		fields = append(fields, view.Field{Label: printer.Sprintf(catalog.FieldGap), Text: formatGap(s.objective, s.bound), IsEmphasized: true})
	}
	return fields
}
