package cli

import (
	"github.com/spf13/cobra"

	"idss/consult/job"
	"idss/consult/live"
	"idss/kb/catalog"
	"idss/ui/signals"
)

// addStepFlag adds --step to a command that shows a run.
func addStepFlag(a *app, cmd *cobra.Command, startPaused *bool) {
	cmd.Flags().BoolVar(startPaused, "step", false, a.printer.Sprintf(catalog.FlagStep))
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *startPaused && !a.isFullScreen() {
			return usageErrorf(catalog.UsageStepNeedsScreen)
		}
		return nil
	}
}

// newMonitor returns a monitor that reports progress on stderr. After Ctrl+C it keeps an
// optimization's best result, and after SIGTERM or SIGHUP it returns a [signals.Termination].
func (c *console) newMonitor() *live.Monitor {
	return &live.Monitor{
		Context:     c.ctx,
		Report:      func(formatLine job.Localizer[string]) { c.note(formatLine(c.printer)) },
		MustDiscard: func() bool { return signals.CheckTermination(c.ctx) != nil },
	}
}

func toJobOptions(assignments []assignment) (options []job.Option) {
	for _, option := range assignments {
		options = append(options, job.Option{Name: option.name, Text: option.text})
	}
	return options
}
