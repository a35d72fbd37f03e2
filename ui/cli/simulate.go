package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"idss/consult/session"
	"idss/consult/simulate"
	"idss/kb/catalog"
	"idss/kb/distribution"
	"idss/kb/value"
	"idss/ui/tui"
)

// simulateOptions holds the flags of simulate.
type simulateOptions struct {
	*app
	answers       answerFlags
	distributions []assignment
	settings      simulate.Settings
}

func newSimulateCommand(a *app) *cobra.Command {
	o := &simulateOptions{app: a, settings: simulate.NewSettings()}
	cmd := &cobra.Command{
		Use:   "simulate BASE",
		Short: a.printer.Sprintf(catalog.SimulateSummary),
		Example: `  idss simulate project-appraisal
  idss simulate project-appraisal --distribution 'price=normal(50, 8)' --trials 100000
  idss simulate loan --answers case.json --distribution 'management=pert(50, 80, 90)' --json`,
		Long:              a.printer.Sprintf(catalog.SimulateDetails),
		Args:              checkBaseArgument,
		ValidArgsFunction: completer{a}.completeBase,
		RunE:              func(_ *cobra.Command, args []string) error { return o.run(args[0]) },
	}
	addAssignmentFlag(cmd, &o.distributions, "distribution", a.printer.Sprintf(catalog.FlagDistribution))
	registerFlagCompletion(cmd, "distribution", completer{a}.completeAssignment(distribution.IsAllowedFor))
	cmd.Flags().Func("trials", a.printer.Sprintf(catalog.FlagTrials), o.setTrialCount)
	cmd.Flags().Func("seed", a.printer.Sprintf(catalog.FlagSimulationSeed), o.setSeed)
	o.answers.addFlags(a, cmd)
	return cmd
}

func (o *simulateOptions) setTrialCount(text string) error {
	number, err := (&value.FormatSpec{Type: value.Type{Kind: value.Number}}).Parse(text, false)
	count, isInteger := number.Int64()
	if err != nil || !isInteger || count < 1 || count > simulate.MaxTrialCount {
		return usageErrorf(catalog.RiskBadTrialCount, o.printer.FormatInt(simulate.MaxTrialCount))
	}
	o.settings.TrialCount = int(count)
	return nil
}

func (o *simulateOptions) setSeed(text string) (err error) {
	o.settings.Seed, err = strconv.ParseUint(text, 10, 64)
	if err != nil {
		return usageErrorf(catalog.RiskBadSeed)
	}
	return nil
}

// run simulates the base called baseName, and prints the result.
func (o *simulateOptions) run(baseName string) error {
	sess, err := o.answers.openSession(o.app, baseName, session.Unattended)
	if err != nil {
		return err
	}
	for _, given := range o.answers.answers {
		o.settings.PreferGivenAnswer(sess, given.name)
	}
	for _, flag := range o.distributions {
		if err := o.settings.SetDistribution(sess, flag.name, flag.text); err != nil {
			return err
		}
	}
	if o.isFullScreen() {
		return o.runScreens(sess)
	}
	simulation, err := simulate.New(o.ctx, sess, o.settings)
	if err != nil {
		return err
	}
	if err := simulation.Run(); err != nil {
		return err
	}
	return exitIf(simulation.HasFailures(), exitUndecided, o.printSimulation(simulation))
}

func (o *simulateOptions) printSimulation(simulation *simulate.Simulation) error {
	if o.json {
		report, err := simulation.BuildJSON(o.printer)
		if err != nil {
			return err
		}
		return o.printJSON(report)
	}
	risk, err := simulation.BuildView(o.printer)
	if err != nil {
		return err
	}
	return o.printStyled(o.newRenderContext().RenderRisk(risk, o.getWidth()))
}

// runScreens asks for the missing answers and simulates live. It then prints the last result, so
// that it stays in the scrollback.
func (o *simulateOptions) runScreens(sess *session.Session) error {
	err := simulate.AnswerWithMedians(o.ctx, sess, o.settings)
	if inputErr, ok := errors.AsType[*simulate.InputError](err); ok && inputErr.MissingPaths == nil {
		return err // the screens can supply a missing answer or distribution
	}
	state := &tui.Simulation{Settings: o.settings}
	if _, err := o.runFullScreen(tui.Options{Session: sess, Simulation: state}); err != nil || state.Result == nil {
		return err
	}
	return exitIf(state.Result.HasFailures, exitUndecided, o.printStyled(o.newRenderContext().RenderRisk(state.Result, o.getWidth())))
}
