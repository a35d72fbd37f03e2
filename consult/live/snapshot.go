package live

import (
	"fmt"
	"math"
	"slices"
	"time"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/method"
)

const (
	// minTimedDuration is the shortest time from which a rate is computed.
	minTimedDuration = 100 * time.Millisecond
	// baseSnapshotBytes is an upper estimate of the memory of a snapshot's curves and settings.
	baseSnapshotBytes = 48 << 10
)

// A progressState is a run's progress at one moment, and its curves until then.
type progressState struct {
	runStatus
	curves session.Curves
}

// A Snapshot is the state of a run after a batch, in no particular language. The zero Snapshot is
// that of a run before its first batch.
type Snapshot struct {
	// Err is the error that ended the run, or nil.
	Err    error
	Traits job.RunTraits
	// Elapsed is the time spent in steps, and CaptureTime the time that taking the snapshot took.
	Elapsed, CaptureTime time.Duration

	// before is shown in every phase but the last, so that the step's outcome is not shown early.
	before, after progressState
	settings      []method.Setting
	capture       job.Capture
}

// IsOver reports whether the run has completed or failed.
func (s *Snapshot) IsOver() bool { return s.after.StopReason != method.Running || s.Err != nil }

// Work returns the number of evaluations, samples or expansions so far.
func (s *Snapshot) Work() int64 { return s.after.Work }

func (s *Snapshot) getLastPhaseIndex() int { return max(0, len(s.capture.Phases)-1) }

func (s *Snapshot) estimateByteCount() int { return baseSnapshotBytes + s.capture.ByteCount }

// HasSettings reports whether BuildSettings returns any.
func (s *Snapshot) HasSettings() bool { return len(s.settings) > 0 }

// BuildSettings returns the settings that the run was started with.
func (s *Snapshot) BuildSettings(printer i18n.Printer) []view.Setting {
	return present.BuildSettings(printer, s.settings)
}

// BuildView returns the run's progress and panes in the phase at phaseIndex.
func (s *Snapshot) BuildView(printer i18n.Printer, phaseIndex int) view.Run {
	state := s.after
	if phaseIndex < s.getLastPhaseIndex() {
		state = s.before
	}
	run := view.Run{Method: i18n.Capitalize(printer.Sprintf(s.Traits.Method)), BudgetUsed: getBudgetUsed(state.Progress)}
	if state.StopReason != method.Running {
		run.StopReason = printer.Sprintf(state.stopMessage)
		run.BudgetUsed = 1
	}
	if state.Steps > 0 || state.Work > 0 {
		run.Metrics = s.formatMetrics(printer, state.runStatus)
	}
	run.Counters = s.formatCounters(printer, state.Work)
	var phase job.Phase
	if len(s.capture.Phases) > 0 {
		phase = s.capture.Phases[phaseIndex]
	}
	if phase.Caption != nil {
		run.Caption = phase.Caption(printer)
	}
	run.PhaseNames, run.PhaseIndex = listPhaseNames(printer, s.capture.Phases, phaseIndex)
	run.Panes = s.buildPanes(printer, phase, state.curves)
	return run
}

// listPhaseNames returns a name for each run of phases that have the same name, and the index of the
// run that contains currentIndex. That one also counts its phases, as in "Cross 2/5".
func listPhaseNames(printer i18n.Printer, phases []job.Phase, currentIndex int) (names []string, nameIndex int) {
	for start, end := 0, 0; start < len(phases); start = end {
		for end < len(phases) && phases[end].Name == phases[start].Name {
			end++
		}
		if phases[start].Name == (catalog.Message{}) {
			continue
		}
		name := i18n.Capitalize(printer.Sprintf(phases[start].Name))
		if start <= currentIndex && currentIndex < end {
			nameIndex = len(names)
			if end-start > 1 {
				name += fmt.Sprintf(" %d/%d", currentIndex-start+1, end-start)
			}
		}
		names = append(names, name)
	}
	return names, nameIndex
}

// buildPanes returns the panes of phase and of curves, in the order of their regions. The main curve
// precedes the phase's side panes, and the other curves follow them.
func (s *Snapshot) buildPanes(printer i18n.Printer, phase job.Phase, curves session.Curves) []view.Pane {
	var curvePanes []view.Pane
	if !phase.HasOwnCurves {
		curvePanes = buildCurvePanes(printer, s.Traits, curves)
	}
	byRegion := map[view.Region][]view.Pane{}
	if phase.IsCurveMain && len(curvePanes) > 0 {
		curvePanes[0].Region = view.MainRegion
		byRegion[view.MainRegion], curvePanes = curvePanes[:1:1], curvePanes[1:]
	}
	for _, buildPane := range phase.Panes {
		pane := buildPane(printer)
		byRegion[pane.Region] = append(byRegion[pane.Region], pane)
	}
	mainCurveCount := min(1, len(curvePanes))
	return slices.Concat(
		byRegion[view.MainRegion], byRegion[view.MainOrSideRegion], byRegion[view.TopSideRegion], curvePanes[:mainCurveCount],
		byRegion[view.SideRegion], curvePanes[mainCurveCount:], byRegion[view.TabRegion],
	)
}

func getBudgetUsed(progress method.Progress) float64 {
	return float64(progress.Work) / float64(max(1, progress.Budget))
}

func (s *Snapshot) formatMetrics(printer i18n.Printer, status runStatus) string {
	metrics := printer.FormatMeasures(status.Progress)
	if status.hasModelMetrics {
		return printer.Sprintf(catalog.LiveModelMetrics, metrics)
	}
	if s.Traits.MetricsFormat == (catalog.Message{}) {
		return metrics
	}
	return printer.Sprintf(s.Traits.MetricsFormat, metrics)
}

// formatCounters formats the number of the snapshot's step, work, and the run's rate and time.
func (s *Snapshot) formatCounters(printer i18n.Printer, work int64) (counters []string) {
	if s.after.Steps > 0 { // a traced step may be a part of the first
		counters = append(counters, printer.Sprintf(s.Traits.StepFormat, printer.FormatInt(s.after.Steps)))
	}
	if work > 1 {
		counters = append(counters, printer.Sprintf(s.Traits.WorkFormat, printer.FormatInt(int(work))))
	}
	if s.Elapsed < minTimedDuration {
		return counters
	}
	rate := float64(s.after.Work) / s.Elapsed.Seconds()
	precision := math.Pow(10, math.Floor(math.Log10(max(rate, 1)))-2) // three significant digits
	rate = math.Round(rate/precision) * precision
	return append(counters, printer.Sprintf(catalog.LiveRate, i18n.FormatFloat(rate)), printer.Sprintf(catalog.LiveSeconds, s.Elapsed.Seconds()))
}
