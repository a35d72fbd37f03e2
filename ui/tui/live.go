package tui

import (
	"cmp"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"idss/consult/job"
	"idss/consult/live"
	"idss/consult/session"
	"idss/consult/solve"
)

// A Job is the only run that a command performs. Its screen stays open when the run ends, and
// leaving that screen ends the program.
type Job struct {
	// Path names the fact that the run computes.
	Path string
	// StartPaused pauses the run before its first update.
	StartPaused bool
	// IsPlayed has the user play the problem, in place of the run.
	IsPlayed bool

	// History is set when the run's result is stored, and Game when the user starts to play.
	History *session.History
	Game    *solve.Game
}

// ErrRunStopped is an ErrInterrupted that came during a run, whose best result so far is stored.
var ErrRunStopped = fmt.Errorf("%w during a run", ErrInterrupted)

// A liveScreen shows any run as it progresses. It has at most one batch in progress, and renders
// the phase at the cursor of its timeline.
type liveScreen struct {
	noopScreen
	*app
	result  *resultScreen
	path    string
	options []job.Option

	run *live.Run // nil if the run could not start
	// completedRun is the run that run is a replay of, or nil. Its result is the one stored.
	completedRun *live.Run
	timeline     live.Timeline
	err          error // the error that ended the run, or prevented its start
	isBusy       bool  // a batch is in progress
	timerID      int   // identifies the only timer that may still fire
	// queuedMoves holds the forward moves that were requested and await a batch.
	queuedMoves []moveKind

	isPaused   bool
	speedIndex int  // into stepRates
	staysOpen  bool // the end of the run does not close the screen

	// paneIndex and paneTitle identify the pane that has the screen to itself, if any.
	paneIndex  int
	paneTitle  string
	panePager  pager
	paneHeight int           // the height that panePager's text was rendered for
	renderTime time.Duration // of the last call of view
}

// dashboardIndex is the paneIndex of the dashboard, which shows several panes.
const dashboardIndex = -1

// showRun replaces the top screen with the run of the fact at path, which leads to result.
func (a *app) showRun(path string, result *resultScreen, startPaused bool) {
	s := &liveScreen{app: a, paneIndex: dashboardIndex, result: result, path: path, options: live.GetOptions(a.sess, path)}
	if s.isCommandJob() && a.job.IsPlayed {
		// An invalid option is reported by the run, which then fails to start.
		if problem, err := solve.OpenSearchProblem(a.sess, path, s.options); err == nil {
			a.job.Game = problem.NewGame()
			a.replace(newGameScreen(a, path, a.job.Game))
			return
		}
	}
	s.isPaused = startPaused || s.isCommandJob() && a.job.StartPaused
	s.staysOpen = startPaused || s.isCommandJob()
	s.panePager = pager{app: a}
	a.replace(s)
	s.err = s.restart(s.options)
	if s.err != nil && s.isCommandJob() {
		s.leave()
	}
}

func (s *liveScreen) isCommandJob() bool { return s.job != nil && s.job.Path == s.path }

// restart starts the run again with options. If that fails, nothing changes.
func (s *liveScreen) restart(options []job.Option) error {
	run, err := live.Start(s.sess, s.path, options)
	if err != nil {
		return err
	}
	s.discardRun()
	s.run = run
	s.options = options
	s.timeline = live.Timeline{}
	s.err = nil
	s.queuedMoves = nil
	var firstBatch live.Batch
	if run.Traits().HasSetupStep {
		firstBatch.StepCount = 1
	}
	s.startBatch(firstBatch)
	return nil
}

// discardRun closes the run without storing its result.
func (s *liveScreen) discardRun() {
	if s.run != nil {
		s.run.Close()
	}
	s.run, s.completedRun = nil, nil
	s.isBusy = false
}

// storeResult ends the run, and stores its best result in the session.
func (s *liveScreen) storeResult() {
	run := cmp.Or(s.completedRun, s.run)
	s.discardRun()
	live.StoreResult(s.sess, s.path, run, s.err)
	if run != nil && s.isCommandJob() {
		s.job.History = run.CopyHistory()
	}
}

// storeRunResults ends any run in progress when the program exits. Its best result is stored, unless
// it is a replay of a run whose result the session already has.
func (a *app) storeRunResults() {
	for _, screen := range a.stack {
		s, isLive := screen.(*liveScreen)
		if !isLive {
			continue
		}
		if live.HasResult(a.sess, s.path) {
			s.discardRun()
			continue
		}
		s.storeResult()
		if a.err != nil {
			a.err = ErrRunStopped
		}
	}
}

// leave stores the best result and continues the interview, or ends the program if the run is the
// command's job.
func (s *liveScreen) leave() {
	if s.isCommandJob() {
		s.queueCommand(tea.Quit) // storeRunResults stores the result
		return
	}
	s.storeResult()
	newInterview(s.app, s.result).showNextScreen()
}
