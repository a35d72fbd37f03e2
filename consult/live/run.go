// Package live drives a training, an optimization or a search while a front end shows its progress.
//
// A [Run] is stepped in batches, each of which returns an immutable [Snapshot]; the caller pauses,
// throttles and single-steps it by the batches that it asks for. A [Timeline] keeps the latest
// snapshots, for stepping back. A [Monitor] completes runs without interaction, and reports their
// progress as lines of text. None of them depends on the kind of job.
package live

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/session"
	"idss/kb/method"
)

// A Run is a job in progress on a private copy of a session. It is safe for concurrent use.
type Run struct {
	traits        job.RunTraits
	isInterrupted atomic.Bool

	mu       sync.Mutex // held throughout a batch
	run      job.Run
	viewer   job.RunViewer
	history  session.History
	elapsed  time.Duration // excludes the time between batches
	isClosed bool
}

// A Batch is a request to take up to StepCount steps. It ends early after Timeout.
type Batch struct {
	StepCount int
	Timeout   time.Duration
	// IsTraced asks for a snapshot that has the phases of the last step.
	IsTraced bool
	// StopsAtBreakpoint ends the batch at the next event of a job.BreakpointViewer. Such a batch ignores
	// SetInterrupted, so that a repeated key does not end it between two events.
	StopsAtBreakpoint bool
}

// Start starts the job of the fact at path, with options applied to its settings. It takes no step,
// and sess is unchanged until [StoreResult].
func Start(sess *session.Session, path string, options []job.Option) (*Run, error) {
	private := sess.Clone()
	ref, _ := private.FindFact(path)
	run, err := private.StartJob(context.Background(), ref, options)
	if err != nil {
		return nil, err
	}
	viewer := newRunViewer(private, ref, run)
	return &Run{traits: viewer.Traits(), run: run, viewer: viewer}, nil
}

// Traits returns the properties of the run that do not change as it steps.
func (r *Run) Traits() job.RunTraits { return r.traits }

// RunBatch takes the steps of batch, until the run ends or is interrupted or ctx is done. A panic
// becomes the snapshot's Err. After Close it returns the zero Snapshot.
func (r *Run) RunBatch(ctx context.Context, batch Batch) (snapshot Snapshot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.isClosed {
		return snapshot
	}
	panicErr := method.RunParallel(1, func(int) {
		if batch.IsTraced {
			snapshot.before = r.measureProgress()
		}
		snapshot.Err = r.takeSteps(ctx, batch)
		r.capture(&snapshot)
		if !batch.IsTraced {
			snapshot.before = snapshot.after
		}
	})
	if snapshot.Err == nil {
		snapshot.Err = panicErr
	}
	return snapshot
}

// takeSteps steps the run and records its history, until batch's count or timeout is reached, a
// step fails, or the run ends or is interrupted.
func (r *Run) takeSteps(ctx context.Context, batch Batch) (err error) {
	startTime := time.Now()
	r.viewer.SetTracing(batch.IsTraced)
	for i := 0; i < batch.StepCount && err == nil; i++ {
		err = r.run.Step()
		progress := r.run.Progress()
		r.history.Record(progress)
		if progress.StopReason != method.Running || r.isBatchComplete(batch) || ctx.Err() != nil || time.Since(startTime) > batch.Timeout {
			break
		}
	}
	r.elapsed += time.Since(startTime)
	return err
}

// isBatchComplete reports whether a breakpoint or an interrupt ends batch after the last step.
func (r *Run) isBatchComplete(batch Batch) bool {
	if viewer, hasBreakpoints := r.viewer.(job.BreakpointViewer); hasBreakpoints && batch.StopsAtBreakpoint {
		return viewer.IsAtBreakpoint()
	}
	return r.isInterrupted.Load()
}

// capture copies the state of the run to snapshot. A failed run has no phases.
func (r *Run) capture(snapshot *Snapshot) {
	startTime := time.Now()
	snapshot.Traits = r.traits
	snapshot.Elapsed = r.elapsed
	snapshot.settings = r.viewer.ListSettings()
	snapshot.after = r.measureProgress()
	if snapshot.Err != nil {
		return
	}
	snapshot.capture = r.viewer.Capture()
	snapshot.CaptureTime = time.Since(startTime)
}

func (r *Run) measureProgress() progressState {
	status := newRunStatus(r.run)
	for i, metric := range status.Metrics {
		status.Metrics[i].Name = getDisplayName(r.traits, metric.Name)
	}
	return progressState{status, r.history.Smooth(curvePointCount)}
}

// SetInterrupted sets whether a batch, current or future, ends after its next step.
func (r *Run) SetInterrupted(isInterrupted bool) { r.isInterrupted.Store(isInterrupted) }

// lockBetweenSteps interrupts the current batch, and acquires r.mu when it has ended.
func (r *Run) lockBetweenSteps() {
	r.SetInterrupted(true)
	r.mu.Lock()
}

// CopyHistory returns the progress after each step so far.
func (r *Run) CopyHistory() *session.History {
	r.lockBetweenSteps()
	defer r.mu.Unlock()
	return r.history.Clone()
}

// Close waits for the current step to end, and prevents any further batch.
func (r *Run) Close() {
	r.lockBetweenSteps()
	defer r.mu.Unlock()
	r.isClosed = true
	job.CloseRun(r.run)
}

// StoreResult closes run, and stores its best result as the value of the fact at path. A run that
// has taken no step takes one first. If err is not nil the fact fails with it, and run may be nil.
func StoreResult(sess *session.Session, path string, run *Run, err error) {
	if run == nil {
		sess.FinishJob(path, nil, err)
		return
	}
	run.Close()
	if err == nil && run.run.Progress().Steps == 0 {
		err = run.run.Step()
	}
	sess.FinishJob(path, run.run, err)
}

// DescribeStartError formats an error of Start. If an option caused it, optionName is its name.
func DescribeStartError(printer i18n.Printer, err error) (text, optionName string) {
	optionErr, _ := errors.AsType[job.OptionError](err)
	if settingErr, ok := errors.AsType[method.SettingError](err); ok {
		return printer.FormatSettingError(optionErr.Name, settingErr), optionErr.Name
	}
	return printer.FormatError(err), optionErr.Name
}

// HasResult reports whether sess has a result for the job of the fact at path.
func HasResult(sess *session.Session, path string) bool {
	ref, _ := sess.FindFact(path)
	return ref.Result() != nil
}

// GetOptions returns the options of sess that apply to the job of the fact at path.
func GetOptions(sess *session.Session, path string) []job.Option {
	ref, _ := sess.FindFact(path)
	return sess.GetRunOptions(ref)
}

// CanStart reports whether sess has a fact at path that has a job, and no question left to ask.
func CanStart(sess *session.Session, path string) bool {
	ref, err := sess.FindFact(path)
	return err == nil && ref.Fact.Job != nil && sess.Outcome().Next.Fact == nil
}
