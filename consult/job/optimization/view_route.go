package optimization

import (
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
)

// A routeViewer is the job.RunViewer of the method "route". Its steps have no phases.
type routeViewer struct{ singleStepViewer }

func (v *routeViewer) Capture() job.Capture {
	best, context := v.captureBest(), v.captureObjectiveContext()
	solutions := v.optimizer.Population()
	caption := func(printer i18n.Printer) string { return printer.Sprintf(catalog.RouteSearchStart) }
	if len(solutions) > 0 {
		current, bestSoFar := copyForPlot(solutions[0]), copyForPlot(solutions[1])
		caption = func(printer i18n.Printer) string {
			return printer.SprintfSpaced(catalog.RouteSearchSummary, context.describeScore(printer, current), context.describeScore(printer, bestSoFar))
		}
	}
	phase := job.Phase{Caption: caption, Panes: best.listPanes(view.MainRegion, view.TabRegion)}
	return job.Capture{Phases: []job.Phase{phase}, ByteCount: best.byteCount + localCaptureByteCount}
}
