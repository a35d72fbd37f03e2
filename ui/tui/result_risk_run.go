package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"idss/consult/i18n"
	"idss/consult/simulate"
	"idss/consult/view"
)

// riskFrameInterval is the time for which one command of a riskRun should compute.
const riskFrameInterval = 100 * time.Millisecond

// A riskRun advances a simulation in a chain of commands, and reports its state after each.
type riskRun struct {
	*sessionWorker
	printer  i18n.Printer
	settings simulate.Settings
	onUpdate func(*view.Risk)
	onError  func(error)

	// Only the current command uses these.
	simulation   *simulate.Simulation
	batchSize    int
	viewDuration time.Duration // of the last BuildView, which grows with the number of trials
}

// startRiskRun simulates the open session. It calls onUpdate and onError in Update.
func startRiskRun(a *app, settings simulate.Settings, onUpdate func(*view.Risk), onError func(error)) *riskRun {
	r := &riskRun{sessionWorker: newSessionWorker(a, a.sess.Clone()), printer: a.Printer, settings: settings, onUpdate: onUpdate, onError: onError, batchSize: 1}
	r.clone.RunJob = nil
	r.queueBatch()
	return r
}

// isCurrent reports whether r, which may be nil, simulates the open session and has not been stopped.
func (r *riskRun) isCurrent() bool {
	return r != nil && r.ctx.Err() == nil && r.sessionWorker.isCurrent()
}

// stop cancels r, which may be nil.
func (r *riskRun) stop() {
	if r != nil {
		r.cancelCommand()
	}
}

func (r *riskRun) queueBatch() {
	r.app.queueCommand(func() tea.Msg {
		risk, err := r.runBatch()
		return callbackMsg(func() { r.finishBatch(risk, err) })
	})
}

// runBatch runs trials for about riskFrameInterval. The batch size doubles while that takes several
// batches, and affects no result.
func (r *riskRun) runBatch() (_ *view.Risk, err error) {
	startTime := time.Now()
	if r.simulation == nil {
		r.simulation, err = simulate.New(r.ctx, r.clone, r.settings)
		if err != nil {
			return nil, err
		}
	}
	for {
		batchStartTime := time.Now()
		if err := r.simulation.Advance(r.batchSize); err != nil {
			return nil, err
		}
		if time.Since(batchStartTime) < riskFrameInterval/4 {
			r.batchSize = min(2*r.batchSize, simulate.MaxTrialCount)
		}
		if r.simulation.IsComplete() || time.Since(startTime) >= max(riskFrameInterval, 4*r.viewDuration) {
			return r.buildView()
		}
	}
}

func (r *riskRun) buildView() (*view.Risk, error) {
	startTime := time.Now()
	risk, err := r.simulation.BuildView(r.printer)
	r.viewDuration = time.Since(startTime)
	return risk, err
}

func (r *riskRun) finishBatch(risk *view.Risk, err error) {
	switch {
	case !r.isCurrent():
		r.stop()
	case err != nil:
		r.onError(err)
	default:
		r.onUpdate(risk)
		if !risk.IsComplete {
			r.queueBatch()
		}
	}
}
