package job

import (
	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/method"
)

// A LivePresenter is a Presenter that adds panes, settings and phases to the live screen. For any
// other kind, that screen shows only the progress and the metrics.
type LivePresenter interface {
	// NewRunViewer returns the viewer of run, which the kind's Runner started.
	NewRunViewer(run Run, host RunHost) RunViewer
}

// A RunHost gives a RunViewer access to the session of its run.
type RunHost interface {
	// GetRef returns the fact that the run computes.
	GetRef() infer.Ref
	// PreviewResult returns that fact and the base's charts, in a copy of the session in which the
	// fact has result.
	PreviewResult(result *infer.Result) (ref infer.Ref, charts []Localizer[view.Chart])
	// ExplainResult returns the explanation that the fact would have with result. The tree reads
	// the session, so it must not be used during a step.
	ExplainResult(printer i18n.Printer, result *infer.Result) *view.Tree
}

// An AnytimeRun is a Run whose best result so far can stand for its result after an interrupt.
type AnytimeRun interface {
	Run
	// IsAnytime only marks the type.
	IsAnytime()
}

// A TrainingRun is a Run whose result is a model, which its last Progress may not describe.
type TrainingRun interface {
	Run
	// ListModelMetrics returns the metrics of the model once the run has stopped, or nil if they are
	// those of Progress.
	ListModelMetrics() []method.Metric
	// GetCompletionMessage returns the description of the stop reason method.Completed.
	GetCompletionMessage() catalog.Message
}

// A Localizer builds a view in the language of printer. It holds a copy of the data that it needs,
// so it may be called on any goroutine while a run continues.
type Localizer[T any] func(printer i18n.Printer) T

// A RunViewer captures what one kind of run shows. Its methods are called between steps.
type RunViewer interface {
	Traits() RunTraits
	ListSettings() []method.Setting
	// SetTracing says whether the next steps must record their phases. A traced step may do less work
	// than another, but tracing never changes the run's result. A large run may ignore it.
	SetTracing(isEnabled bool)
	// Capture returns what the run shows now. It is also called before the first step.
	Capture() Capture
}

// A BreakpointViewer is a RunViewer whose run has events that are worth skipping to, such as cut-offs.
// It is consulted only if RunTraits.BreakpointName is set.
type BreakpointViewer interface {
	// IsAtBreakpoint reports whether the last traced step ended at such an event.
	IsAtBreakpoint() bool
}

// A Capture is what a run shows after a step. It holds only copies, because it is kept for stepping
// back while the run continues.
type Capture struct {
	// Phases holds each phase of the last step if that was traced, and otherwise one phase that shows
	// the current state.
	Phases []Phase
	// ByteCount is an upper estimate of the memory that Phases retain.
	ByteCount int
}

// A Phase is one part of a step, such as selection or the forward pass.
type Phase struct {
	// Name labels the phase in the list of a step's phases, in which adjacent equal names merge.
	// It is empty if the step is not divided.
	Name catalog.Message
	// Caption, if not nil, returns a sentence that says what happened.
	Caption Localizer[string]
	// Panes holds the most important pane of each region first.
	Panes []Localizer[view.Pane]
	// HasOwnCurves omits the curves of the run's metrics, in favor of those in Panes.
	HasOwnCurves bool
	// IsCurveMain makes the main curve the first pane of the main region.
	IsCurveMain bool
}

// RunTraits holds the properties of a run that do not change as it steps.
type RunTraits struct {
	Method catalog.Message
	// StepFormat and WorkFormat format the counts of steps and of work.
	StepFormat, WorkFormat catalog.Message
	// MetricsFormat, if not empty, qualifies the formatted metrics, except a TrainingRun's model metrics.
	MetricsFormat catalog.Message
	// HasConstraints is true if the metric method.Mean may exclude infeasible members.
	HasConstraints bool
	// BreakpointName, if not empty, labels the key that skips to the next event of a BreakpointViewer.
	BreakpointName catalog.Message
	// HasSetupStep is true if the first step only creates the initial state, so that a run that
	// starts paused takes it at once.
	HasSetupStep bool
	// MovesPaneTitle is the title of the pane that lists a solution's moves, if the run has one.
	MovesPaneTitle catalog.Message
	// IsComparable is true if several methods can be compared on the run's problem.
	IsComparable bool
}

// NewPane returns a pane whose content does not depend on its height.
func NewPane(title catalog.Message, region view.Region, buildContent Localizer[view.Content]) Localizer[view.Pane] {
	return func(printer i18n.Printer) view.Pane {
		return view.Pane{Title: printer.Sprintf(title), Region: region, BuildContent: func(int) view.Content { return buildContent(printer) }}
	}
}

// WithFallback returns buildPane with a table to show if there is no room for its picture.
func WithFallback(buildPane Localizer[view.Pane], buildFallback Localizer[view.Content]) Localizer[view.Pane] {
	return func(printer i18n.Printer) view.Pane {
		pane := buildPane(printer)
		pane.BuildFallback = func(int) view.Content { return buildFallback(printer) }
		return pane
	}
}

// MovePanes returns panes, each in region instead of its own.
func MovePanes(panes []Localizer[view.Pane], region view.Region) (moved []Localizer[view.Pane]) {
	for _, buildPane := range panes {
		moved = append(moved, func(printer i18n.Printer) view.Pane {
			pane := buildPane(printer)
			pane.Region = region
			return pane
		})
	}
	return moved
}
