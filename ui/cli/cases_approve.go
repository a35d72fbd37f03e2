package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"idss/consult/cases"
	"idss/kb/catalog"
)

func newCasesApproveCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "approve NAME",
		Short:   a.printer.Sprintf(catalog.CasesApproveSummary),
		Example: "  idss cases approve loan-1\n  idss cases approve loan-1 --entry 12",
	}
	reviewedEntry := cmd.Flags().Int("entry", 0, a.printer.Sprintf(catalog.FlagApproveEntry))
	setCaseAction(a, cmd, func(caseName string) error { return approveCase(a, caseName, *reviewedEntry) })
	return cmd
}

// approveCase signs off a saved case, and prints the result that was approved. reviewedEntry is 0 without
// --entry.
func approveCase(a *app, caseName string, reviewedEntry int) error {
	log, err := a.store.ReadAuditLog(caseName)
	if err != nil {
		return err
	}
	if log.Violation == nil { // otherwise Approve reports the violation
		if err := checkSavedResult(a, caseName); err != nil {
			return err
		}
	}
	summary, err := a.store.Approve(caseName, log.GetRevision(cmp.Or(reviewedEntry, len(log.Entries))))
	if err != nil {
		return err
	}
	text := a.printer.FormatField(summary.Name, summary.FormatOutcome(a.printer)) + "\n" + summary.Approval.Format(a.printer)
	return a.printResult(summary.BuildJSON(a.printer), text)
}

// checkSavedResult returns an error if recomputing the case called caseName changes its result.
func checkSavedResult(a *app, caseName string) error {
	saved, sess, err := a.reopenCase(caseName)
	if err != nil {
		return err
	}
	var discrepancy *cases.Discrepancy
	err = sess.RunWithContext(a.ctx, func() { discrepancy = saved.FindDiscrepancy(sess) })
	if err != nil || discrepancy == nil {
		return err
	}
	noteDiscrepancy(a.console, discrepancy)
	return &cases.Error{Code: cases.ErrResultChanged, Subject: caseName}
}
