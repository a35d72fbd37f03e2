package live

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/kb/catalog"
	"idss/kb/method"
)

// A runStatus is a copy of a run's progress as it is displayed.
type runStatus struct {
	method.Progress
	// stopMessage describes StopReason.
	stopMessage catalog.Message
	// hasModelMetrics is true if Metrics are those of the trained model, and not of the last step.
	hasModelMetrics bool
}

func newRunStatus(run job.Run) runStatus {
	status := runStatus{Progress: run.Progress()}
	status.Metrics = slices.Clone(status.Metrics)
	status.stopMessage = i18n.StopReasons[status.StopReason]
	training, isTraining := run.(job.TrainingRun)
	if !isTraining || status.StopReason == method.Running {
		return status
	}
	if status.StopReason == method.Completed {
		status.stopMessage = training.GetCompletionMessage()
	}
	if metrics := training.ListModelMetrics(); metrics != nil {
		status.Metrics = metrics
		status.hasModelMetrics = true
	}
	return status
}

// getDisplayName returns the name under which a run that has traits shows the metric called name.
func getDisplayName(traits job.RunTraits, name method.MetricName) method.MetricName {
	if name == method.Mean && traits.HasConstraints {
		return method.FeasibleMean
	}
	return name
}
