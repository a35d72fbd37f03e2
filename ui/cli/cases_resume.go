package cli

import (
	"github.com/spf13/cobra"

	"idss/kb/catalog"
)

type casesResumeOptions struct {
	*consultation
	useCurrentBase bool
}

func newCasesResumeCommand(a *app) *cobra.Command {
	o := &casesResumeOptions{consultation: newConsultation(a)}
	cmd := &cobra.Command{
		Use:   "resume NAME",
		Short: a.printer.Sprintf(catalog.CasesResumeSummary),
		Example: `  idss cases resume loan-1
  idss cases resume loan-1 --set months=36
  idss cases resume loan-1 --current --name loan-1-again`,
	}
	setCaseAction(a, cmd, o.resumeCase)
	cmd.Flags().BoolVar(&o.useCurrentBase, "current", false, a.printer.Sprintf(catalog.FlagResumeCurrent))
	o.addFlags(cmd)
	o.answers.editsSavedCase = true
	return cmd
}

// resumeCase continues the consultation of a saved case, on its own version of the base, or with
// --current on the latest.
func (o *casesResumeOptions) resumeCase(caseName string) error {
	if o.saver.name != "" && !o.useCurrentBase {
		return usageErrorf(catalog.UsageNameNeedsCurrent)
	}
	saved, sess, err := o.reopenCase(caseName)
	if err != nil {
		return err
	}
	switch {
	case o.useCurrentBase:
		migration, err := migrateToCurrentBase(o.app, saved, sess)
		if err != nil {
			return err
		}
		noteDiscrepancy(o.console, saved.FindDiscrepancy(migration.Before))
		o.note(migration.format(o.printer) + "\n")
		sess = migration.After
		if err := o.saver.beginCopy(saved, sess); err != nil {
			return err
		}
	case o.saver.disabled:
		noteBaseChanges(o.app, saved)
		noteDiscrepancy(o.console, saved.FindDiscrepancy(sess))
	default: // the saver reports any discrepancy when it finishes
		noteBaseChanges(o.app, saved)
		o.saver.Saver = saved.NewSaver(sess)
		o.saver.name = caseName
	}
	sess = sess.Clone() // discards the outcome that was computed with deferred jobs
	sess.DeferJobs = false
	if err := o.answers.applyTo(o.app, sess); err != nil {
		return err
	}
	return o.run(sess)
}
