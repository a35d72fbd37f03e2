package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

type casesShowOptions struct {
	*app
	explanation    explanationFlags
	useCurrentBase bool
}

func newCasesShowCommand(a *app) *cobra.Command {
	o := &casesShowOptions{app: a}
	cmd := &cobra.Command{
		Use:   "show NAME",
		Short: a.printer.Sprintf(catalog.CasesShowSummary),
		Example: `  idss cases show loan-1 --explain
  idss cases show loan-1 --want advice=lend
  idss cases show loan-1 --current`,
	}
	setCaseAction(a, cmd, o.showCase)
	cmd.Flags().BoolVar(&o.useCurrentBase, "current", false, a.printer.Sprintf(catalog.FlagShowCurrent))
	o.explanation.addFlags(a, cmd)
	return cmd
}

// caseDetailsJSON holds the members that "cases show" adds to a decision.
type caseDetailsJSON struct {
	Case        cases.SummaryJSON  `json:"case"`
	Answers     session.Object     `json:"answers"`
	Current     *caseMigrationJSON `json:"current,omitzero"`
	SavedResult session.Object     `json:"saved_result,omitzero"`
}

// A shownCase is a reopened case, with the texts that surround its result.
type shownCase struct {
	saved                  *cases.SavedCase
	sess                   *session.Session
	discrepancy            *cases.Discrepancy // nil if recomputing gives the saved result
	details                caseDetailsJSON
	heading, resumeCommand string
}

// showCase prints the answers and result of a saved case, and any difference from the result that
// was saved. With --current it uses the latest base.
func (o *casesShowOptions) showCase(caseName string) error {
	saved, sess, err := o.reopenCase(caseName)
	if err != nil {
		return err
	}
	log, err := o.store.ReadAuditLog(caseName)
	if err != nil {
		return err
	}
	if log.Violation != nil {
		saved.Approval = cases.Approval{}
	}
	defer noteViolation(o.console, log)
	shown := &shownCase{saved: saved, sess: sess, resumeCommand: "idss cases resume " + i18n.QuoteForShell(caseName)}
	shown.details = caseDetailsJSON{Case: saved.BuildJSON(o.printer), Answers: present.BuildAnswersByPath(sess)}
	if err := sess.RunWithContext(o.ctx, func() { shown.discrepancy = saved.FindDiscrepancy(sess) }); err != nil {
		return err
	}
	shown.heading = o.formatHeading(saved, saved.Approval.Format(o.printer), shown.discrepancy)
	if !o.useCurrentBase {
		defer noteBaseChanges(o.app, saved)
	} else if err := o.migrateCase(shown); err != nil {
		return err
	}
	return o.printCase(shown)
}

// migrateCase moves shown to the latest version of its base, and adds the changes to its heading and details.
func (o *casesShowOptions) migrateCase(shown *shownCase) error {
	saved := shown.saved
	migration, err := migrateToCurrentBase(o.app, saved, shown.sess)
	if err != nil {
		return err
	}
	if migration.currentBase.ChangedFiles != nil && saved.Approval.Status == cases.Approved { // it does not cover this result
		approvalText := o.printer.Sprintf(catalog.ApprovalOtherVersion, value.SanitizeLine(saved.Approval.User))
		shown.heading = o.formatHeading(saved, approvalText, shown.discrepancy)
		saved.Approval = cases.Approval{}
		shown.details.Case = saved.BuildJSON(o.printer)
	}
	shown.details.Current = migration.buildJSON(o.printer)
	if shown.discrepancy != nil {
		shown.details.SavedResult = shown.discrepancy.Saved.BuildJSON(o.printer)
	}
	shown.heading += "\n" + migration.format(o.printer)
	shown.resumeCommand += " --current"
	shown.sess = migration.After
	return nil
}

// printCase prints the heading, the answers and the result of shown.
func (o *casesShowOptions) printCase(shown *shownCase) error {
	sess := shown.sess
	options, err := o.explanation.parse(sess)
	if err != nil {
		return err
	}
	options.Fingerprint = shown.saved.Fingerprint
	answers := o.newRenderContext().RenderAnswers(present.ListAnswers(o.printer, sess), o.getWidth())
	heading := value.Sanitize(joinParagraphs(strings.TrimSpace(shown.heading), answers))
	report := resultReport{DecisionOptions: options, heading: heading, showCharts: true, lacksSetFlag: true, extraJSON: shown.details}
	if shown.discrepancy != nil && !o.useCurrentBase {
		return o.printDiscrepancy(report, sess, shown.discrepancy.Saved)
	}
	err = report.print(o.console, sess)
	if !o.json && o.ctx.Err() == nil && isUnfinished(sess.Outcome().Status) {
		o.note("\n" + o.printer.Sprintf(catalog.ContinueWith, shown.resumeCommand))
	}
	return err
}

// formatHeading identifies saved, and describes discrepancy unless that is nil.
func (o *casesShowOptions) formatHeading(saved *cases.SavedCase, approvalText string, discrepancy *cases.Discrepancy) string {
	title := value.SanitizeLine(o.printer.Localize(saved.Title))
	heading := strings.Join([]string{saved.Name, title, saved.Updated.Format(cases.TimeLayout), saved.Fingerprint[:12]}, " · ")
	heading = layout.JoinLines(heading, approvalText)
	if discrepancy == nil {
		return heading
	}
	return heading + "\n\n" + formatDiscrepancy(o.printer, discrepancy) + "\n" + o.printer.Sprintf(catalog.DetailsRecompute) + "\n"
}

// printDiscrepancy prints report for a case whose saved result differs from that of sess. The
// exit status and the top-level JSON members are those of the saved result.
func (o *casesShowOptions) printDiscrepancy(report resultReport, sess *session.Session, saved cases.Conclusion) error {
	isUndecided := saved.Status != session.Decided
	if !o.json {
		return exitIf(isUndecided, exitUndecided, report.printText(o.console, sess))
	}
	result := saved.BuildJSON(o.printer)
	result.Add("fingerprint", report.Fingerprint)
	result.Add("recomputed", present.BuildDecision(o.printer, sess, report.DecisionOptions))
	return exitIf(isUndecided, exitUndecided, o.printJSON(mergedJSON{result, report.extraJSON}))
}
