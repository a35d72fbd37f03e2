package cli

import (
	"github.com/spf13/cobra"

	"idss/consult/session"
	"idss/kb/catalog"
)

type runOptions struct {
	*app
	answers          answerFlags
	explanation      explanationFlags
	showForwardTrace bool
}

func newRunCommand(a *app) *cobra.Command {
	o := &runOptions{app: a}
	cmd := &cobra.Command{
		Use:   "run BASE",
		Short: a.printer.Sprintf(catalog.RunSummary),
		Example: `  idss run trade-credit --set arrears=4 --explain
  idss run loan --answers case.json --json
  idss run loan --answers case.json --set 'loans[1].balance=2000000'
  idss run loan --answers case.json --why-not advice=lend --want advice=lend
  idss run loan --override grade=AA --goal risk --set security=credit`,
		Long:              a.printer.Sprintf(catalog.RunDetails),
		Args:              checkBaseArgument,
		ValidArgsFunction: completer{a}.completeBase,
		RunE:              func(_ *cobra.Command, args []string) error { return o.run(args[0]) },
	}
	o.answers.addFlags(a, cmd)
	o.explanation.addFlags(a, cmd)
	cmd.Flags().BoolVar(&o.showForwardTrace, "forward", false, a.printer.Sprintf(catalog.FlagForward))
	return cmd
}

// run decides the base called baseName from the answers in the flags, and prints the result.
func (o *runOptions) run(baseName string) error {
	sess, err := o.answers.openSession(o.app, baseName, session.Unattended)
	if err != nil {
		return err
	}
	options, err := o.explanation.parse(sess)
	if err != nil {
		return err
	}
	if _, err := sess.ComputeOutcome(o.ctx); err != nil {
		return err
	}
	options.Forward = o.showForwardTrace
	return resultReport{DecisionOptions: options, showCharts: true}.print(o.console, sess)
}
