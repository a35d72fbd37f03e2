package live

import (
	"context"
	"fmt"
	"strings"
	"time"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/method"
)

// reportInterval is the time between a Monitor's lines of progress.
const reportInterval = time.Second

// A Monitor completes runs and reports their progress. A run that ends within reportInterval is
// not reported, unless its history is recorded.
type Monitor struct {
	// Context stops a run after its current step.
	Context context.Context
	// Report receives each line of progress.
	Report func(line job.Localizer[string])
	// MustDiscard reports whether Context was canceled for a reason that forbids keeping a result.
	MustDiscard func() bool
	// KeepsAnyResult keeps the best result of any interrupted run, and not only of an anytime one.
	KeepsAnyResult bool
	// HistoryPath is the path of the fact whose run is recorded in History, or "".
	HistoryPath string

	// History is set when the run of HistoryPath starts.
	History *session.History
	// InterruptErr is the cause of the interrupt after which KeepsAnyResult kept a result, or nil.
	InterruptErr error
}

// RunJob steps run, the job of ref, until it ends. It suits [session.Session.RunJob]. After an
// interrupt it returns nil if the best result so far is to be kept, and otherwise the cause.
func (m *Monitor) RunJob(ref infer.Ref, run job.Run) error {
	isRecorded := ref.Path() == m.HistoryPath
	if isRecorded {
		m.History = &session.History{}
	}
	startTime, nextReport := time.Now(), reportInterval
	for progress := run.Progress(); progress.StopReason == method.Running; {
		if err := run.Step(); err != nil {
			return err
		}
		progress = run.Progress()
		if isRecorded {
			m.History.Record(progress)
		}
		if m.Context.Err() != nil {
			return m.handleInterrupt(run)
		}
		reportsEnd := progress.StopReason != method.Running && (isRecorded || nextReport > reportInterval)
		if elapsed := time.Since(startTime); elapsed >= nextReport || reportsEnd {
			status := newRunStatus(run)
			m.Report(func(printer i18n.Printer) string { return formatProgress(printer, ref, status, elapsed) })
			nextReport = elapsed + reportInterval
		}
	}
	return nil
}

// handleInterrupt decides what becomes of an interrupted run. It returns nil if the result so far
// is to be kept, and otherwise the cause of the interrupt.
func (m *Monitor) handleInterrupt(run job.Run) error {
	_, isAnytime := run.(job.AnytimeRun)
	switch {
	case m.MustDiscard():
		return context.Cause(m.Context)
	case isAnytime:
		m.Report(func(printer i18n.Printer) string { return printer.Sprintf(catalog.LiveStopped) })
		return nil
	case m.KeepsAnyResult:
		m.InterruptErr = context.Cause(m.Context)
		return nil
	}
	return context.Cause(m.Context)
}

func formatProgress(printer i18n.Printer, ref infer.Ref, progress runStatus, elapsed time.Duration) string {
	status := fmt.Sprintf("%.0f%%", 100*getBudgetUsed(progress.Progress))
	if progress.StopReason != method.Running {
		status = printer.Sprintf(progress.stopMessage)
	}
	parts := []string{printer.FormatMeasures(progress.Progress), printer.Sprintf(catalog.LiveSeconds, elapsed.Seconds()), status}
	return printer.FormatField(printer.FormatLabel(ref), strings.Join(parts, " · "))
}
