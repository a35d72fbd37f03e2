package search

import (
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/method"
	algorithm "idss/kb/method/search"
	"idss/kb/value"
)

// A runViewer is the job.RunViewer of a state-space search.
type runViewer struct {
	searcher *Searcher
	host     job.RunHost
}

func (presenter) NewRunViewer(run job.Run, host job.RunHost) job.RunViewer {
	return runViewer{run.(*Searcher), host}
}

func (v runViewer) Traits() job.RunTraits {
	spec := v.host.GetRef().Fact.Search()
	traits := job.RunTraits{
		Method: i18n.SearchMethodNames[v.searcher.Config.Method], StepFormat: catalog.LiveStep, WorkFormat: catalog.LiveExpanded,
		MovesPaneTitle: catalog.LiveMovesTab, IsComparable: spec.Goal != nil && spec.Turn == nil,
	}
	if _, isGame := v.searcher.Run.(algorithm.GameRun); isGame {
		traits.BreakpointName = catalog.KeyNextCutoff
	}
	return traits
}

// IsAtBreakpoint implements job.BreakpointViewer for the cut-offs of a game search.
func (v runViewer) IsAtBreakpoint() bool {
	run, isGame := v.searcher.Run.(algorithm.GameRun)
	return isGame && run.IsAtCutoff()
}

func (v runViewer) ListSettings() []method.Setting { return new(v.searcher.Config).Settings() }

func (v runViewer) SetTracing(isEnabled bool) { v.searcher.SetTracing(isEnabled) }

// Capture shows the search tree or the game tree. Every phase has the tab of moves.
func (v runViewer) Capture() (capture job.Capture) {
	switch run := v.searcher.Run.(type) {
	case algorithm.PathRun:
		capture = v.capturePathSearch(run.ListSnapshots())
	case algorithm.GameRun:
		capture = v.captureGame(run.TakeSnapshot())
	}
	buildRoute, routeByteCount := v.captureRoute()
	capture.ByteCount += routeByteCount
	movesPane := job.NewPane(catalog.LiveMovesTab, view.TabRegion, buildRoute)
	for i := range capture.Phases {
		capture.Phases[i].Panes = append(capture.Phases[i].Panes, movesPane)
	}
	return capture
}

// captureRoute returns the route found so far, and an upper estimate of the memory that it retains.
func (v runViewer) captureRoute() (buildRoute job.Localizer[view.Content], byteCount int) {
	report, host := v.searcher.Report(), v.host
	isRunning := report.StopReason == method.Running
	if isRunning && !report.Found {
		return func(printer i18n.Printer) view.Content {
			return view.Paragraph{Text: printer.Sprintf(catalog.NoPathYet), IsIndented: true}
		}, 0
	}
	buildRoute = func(printer i18n.Printer) view.Content {
		return BuildRoute(printer, host.GetRef().Fact.Search(), report, host.ExplainResult(printer, &infer.Result{Report: report}))
	}
	if !isRunning {
		return buildRoute, estimateReportBytes(report)
	}
	// The explanation reads the evaluator, which the next step uses on another goroutine.
	var routes [len(value.LangCodes)]view.Content
	for lang := range routes {
		routes[lang] = buildRoute(i18n.Printer{Lang: value.Lang(lang)})
	}
	return func(printer i18n.Printer) view.Content { return routes[printer.Lang] }, len(routes) * estimateReportBytes(report)
}

// estimateReportBytes returns an upper estimate of the memory of report, or of its text in one language.
func estimateReportBytes(report *Report) int {
	const baseBytes, bytesPerMove, bytesPerValue = 1 << 10, 128, 32
	valueCount := 0
	for _, x := range report.Start {
		valueCount += 1 + len(x.Items())
	}
	stateCount, moveCount := 1+len(report.Path), len(report.Path)
	for _, path := range report.Deadlocks {
		stateCount += len(path)
		moveCount += len(path)
	}
	for _, variation := range report.Variations {
		moveCount += len(variation.Moves)
	}
	return baseBytes + bytesPerMove*moveCount + bytesPerValue*valueCount*stateCount
}
