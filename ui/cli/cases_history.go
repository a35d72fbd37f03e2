package cli

import (
	"github.com/spf13/cobra"

	"idss/consult/cases"
	"idss/kb/catalog"
)

func newCasesHistoryCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "history NAME",
		Short:   a.printer.Sprintf(catalog.CasesHistorySummary),
		Example: "  idss cases history loan-1\n  idss cases history loan-1 --json",
	}
	setCaseAction(a, cmd, func(caseName string) error { return printHistory(a, caseName) })
	return cmd
}

// printHistory prints the audit log of a saved case. If the log was altered, it says so and fails.
func printHistory(a *app, caseName string) error {
	log, err := a.store.ReadAuditLog(caseName)
	if err != nil {
		return err
	}
	if a.json {
		err = a.printJSON(append([]cases.Entry{}, log.Entries...))
		noteViolation(a.console, log)
	} else {
		err = a.printStyled(a.newRenderContext().RenderAuditLog(log.BuildView(a.printer), a.getWidth()))
	}
	return exitIf(log.Violation != nil, exitFailure, err)
}

// noteViolation writes log.Violation to stderr, unless that is nil.
func noteViolation(out *console, log *cases.AuditLog) {
	if log.Violation != nil {
		out.note("! " + log.FormatApproval(out.printer))
	}
}
