package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"idss/consult/present"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/ui/tui"
)

// A consultation holds the flags of a command that asks questions and saves the case. A command
// that registers only some of them leaves the others zero.
type consultation struct {
	*app
	answers     answerFlags
	explanation explanationFlags
	saver       caseSaver
	hasSetFlag  bool
}

func newConsultation(a *app) *consultation {
	return &consultation{app: a, saver: caseSaver{Saving: tui.Saving{Store: a.store}, out: a.console}}
}

func (c *consultation) addFlags(cmd *cobra.Command) {
	c.answers.addFlags(c.app, cmd)
	c.explanation.addFlags(c.app, cmd)
	c.saver.addFlags(cmd)
	c.hasSetFlag = true
}

func newConsultCommand(a *app) *cobra.Command {
	c := newConsultation(a)
	cmd := &cobra.Command{
		Use:   "consult BASE",
		Short: a.printer.Sprintf(catalog.ConsultSummary),
		Example: `  idss consult loan --name acme
  idss consult loan --set amount=5000000 --lang zh
  printf 'yes\nno\ndry\n' | idss consult plant`,
		Long:              a.printer.Sprintf(catalog.ConsultDetails),
		Args:              checkBaseArgument,
		ValidArgsFunction: completer{a}.completeBase,
		RunE: func(_ *cobra.Command, args []string) error {
			sess, err := c.answers.openSession(a, args[0], session.Interactive)
			if err != nil {
				return err
			}
			return c.run(sess)
		},
	}
	c.addFlags(cmd)
	return cmd
}

// run asks the remaining questions of sess, on the full screen or else in plain mode. It saves
// the case and prints its result.
func (c *consultation) run(sess *session.Session) error {
	options, err := c.explanation.parse(sess)
	if err != nil {
		return err
	}
	if err := c.saver.begin(); err != nil {
		return err
	}
	if c.saver.Saver != nil {
		c.saver.Saver.SetReason(c.answers.reason)
	}
	if c.isFullScreen() {
		return c.runScreens(tui.Options{Session: sess}, options)
	}
	c.saver.saveSession(sess)
	defer c.saver.finish(sess)
	if err := runPlainInterview(c.app, sess, &c.answers.dataFiles, c.saver.saveSession); err != nil {
		return err
	}
	report := resultReport{DecisionOptions: options, showCharts: true, isInteractive: isTerminal(c.stdin), lacksSetFlag: !c.hasSetFlag}
	return report.print(c.console, sess)
}

// runScreens runs the full-screen program. It then prints the result of the last open session,
// so that it stays in the scrollback.
func (c *consultation) runScreens(screenOptions tui.Options, resultOptions present.DecisionOptions) error {
	if !c.saver.disabled {
		screenOptions.Saving = &c.saver.Saving
	}
	sess, err := c.runFullScreen(screenOptions)
	defer c.saver.finish(nil)
	if sess == nil || err != nil && !errors.Is(err, tui.ErrRunStopped) {
		return err
	}
	return errors.Join(err, resultReport{DecisionOptions: resultOptions, isInteractive: true}.print(c.console, sess))
}
