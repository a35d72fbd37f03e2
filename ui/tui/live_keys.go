package tui

import (
	"cmp"
	"slices"

	"idss/consult/solve"
	"idss/consult/view"
	"idss/kb/catalog"
)

func (s *liveScreen) keys() []binding {
	spaceHelp, enterHelp := catalog.KeyPause, catalog.KeyKeepBest
	if s.isEndShown() {
		spaceHelp, enterHelp = catalog.KeyRestart, catalog.KeyContinue
	} else if s.isPaused {
		spaceHelp = catalog.KeyPlay
	}
	bindings := []binding{
		bindKey("enter", enterHelp, s.leave),
		bindKey("space", spaceHelp, s.togglePause),
		bindKeys("n right l", "n", catalog.KeyStep, func(string) { s.stepForward(phaseMove) }),
		bindKeys("b left h", "b", catalog.KeyStepBack, func(string) { s.stepBack() }),
		bindSteps("tab", "shift+tab", "tab", catalog.KeyView, s.switchPane),
	}
	if s.timeline.GetLatest().HasSettings() {
		bindings = append(bindings, bindKey("r", catalog.KeySettings, s.openSettings))
	}
	if s.run != nil && s.run.Traits().MovesPaneTitle != (catalog.Message{}) {
		bindings = append(bindings, bindKey("m", catalog.KeyMoves, s.showMoves))
	}
	if s.run != nil && s.run.Traits().IsComparable {
		bindings = append(bindings, bindKey("c", catalog.KeyCompare, s.openComparison))
	}
	bindings = append(bindings, bindSteps("+ =", "-", "+/-", catalog.KeySpeed, s.changeSpeed))
	bindings = append(bindings, bindKey("N", cmp.Or(s.getBreakpointName(), catalog.KeyWholeStep), func() { s.stepForward(stepMove) }))
	if s.run != nil {
		bindings = append(bindings, withHostAccess(s.app, bindKey("s", catalog.KeyHistory, s.writeHistory))...)
	}
	if s.paneIndex != dashboardIndex {
		bindings = append(bindings, s.panePager.keys()...)
	}
	return slices.Concat(bindings, []binding{bindKey("esc", catalog.KeyBack, s.goBack)}, s.bindLetterKeys())
}

// bindReplay returns the binding that runs a solved problem again, or nil if the session has none.
func (r *resultScreen) bindReplay() []binding {
	path := solve.FindSolvedProblem(r.sess)
	if path == "" {
		return nil
	}
	return []binding{bindKey("w", catalog.KeyWatch, func() { r.showRun(path, r, true) })}
}

func (s *liveScreen) goBack() {
	if len(s.stack) > 1 || len(s.sess.ListAnswered()) > 0 {
		s.discardRun()
		s.result.goBack()
	}
}

// applyUserControl continues the run as the user has changed it. From then on, the screen stays
// open when the run ends.
func (s *liveScreen) applyUserControl() {
	s.staysOpen = true
	s.advance()
}

// togglePause pauses or resumes the run, or replays it if it is over.
func (s *liveScreen) togglePause() {
	s.isPaused = !s.isPaused
	if s.isEndShown() {
		s.isPaused = false
		s.replay()
	}
	s.applyUserControl()
}

// stepForward pauses the run and moves forward by kind, or replays the run if its end is shown.
func (s *liveScreen) stepForward(kind moveKind) {
	s.isPaused = true
	if s.isEndShown() {
		s.replay()
	} else {
		s.queuedMoves = append(s.queuedMoves, kind)
	}
	s.applyUserControl()
}

// stepBack pauses the run and shows the previous phase. The run itself is not rewound.
func (s *liveScreen) stepBack() {
	s.isPaused = true
	if count := len(s.queuedMoves); count > 0 {
		s.queuedMoves = s.queuedMoves[:count-1]
	} else {
		s.timeline.MoveBack()
	}
	s.applyUserControl()
}

// replay restarts a run that is over. Unless it failed, its result remains the one to store.
func (s *liveScreen) replay() {
	previous, hasFailed := s.run, s.err != nil
	if err := s.restart(s.options); err != nil {
		s.err = err
	} else if !hasFailed {
		s.completedRun = previous
	}
}

// changeSpeed selects the next faster rate if delta is 1, and the next slower if it is -1.
func (s *liveScreen) changeSpeed(delta int) {
	s.speedIndex = max(0, min(s.speedIndex-delta, len(stepRates)-1))
	s.applyUserControl()
}

// switchPane moves by delta through the dashboard and the panes.
func (s *liveScreen) switchPane(delta int) {
	run := s.timeline.BuildView(s.Printer)
	s.showPane(run, dashboardIndex+cycleIndex(s.findActivePane(run)-dashboardIndex, delta, len(run.Panes)+1))
}

func (s *liveScreen) showMoves() {
	run := s.timeline.BuildView(s.Printer)
	s.showPane(run, findPane(run, s.Sprintf(s.run.Traits().MovesPaneTitle)))
}

// showPane gives the screen to the pane of run at index, or to the dashboard.
func (s *liveScreen) showPane(run view.Run, index int) {
	s.paneIndex = index
	if index != dashboardIndex {
		s.paneTitle = run.Panes[index].Title
	}
	s.panePager = pager{app: s.app}
	s.staysOpen = true
}

func (s *liveScreen) openSettings() {
	s.staysOpen = true
	s.push(newSettingsScreen(s))
}

func (s *liveScreen) openComparison() {
	s.staysOpen = true
	problem, err := solve.OpenSearchProblem(s.sess, s.path, s.options)
	if err != nil {
		s.showErrorPage(err, catalog.Comparison)
		return
	}
	s.openSearchPage(catalog.Comparison, problem.NewComparisonSearches(), func(results solve.SearchResults, width int) string {
		return s.RenderWholeTable(results.BuildComparison(s.Printer), width)
	})
}
