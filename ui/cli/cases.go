package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/cases"
	"idss/kb/catalog"
	"idss/kb/value"
)

func newCasesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cases",
		Short: a.printer.Sprintf(catalog.CasesSummary),
		Example: `  idss cases list
  idss cases show loan-1 --current
  idss cases resume loan-1
  idss cases report loan-1 -o loan-1.html
  idss cases history loan-1
  idss cases approve loan-1
  idss cases verify
  idss cases delete loan-1`,
		Long: a.printer.Sprintf(catalog.CasesDetails),
		Args: a.rejectUnknownCommand,
		RunE: func(*cobra.Command, []string) error { return listCases(a, cases.Filter{}) },
	}
	cmd.AddCommand(newCasesListCommand(a), newCasesShowCommand(a), newCasesResumeCommand(a), newCasesReportCommand(a), newCasesDeleteCommand(a))
	cmd.AddCommand(newCasesHistoryCommand(a), newCasesApproveCommand(a), newCasesVerifyCommand(a))
	return cmd
}

// setCaseAction makes cmd take the name of one saved case, and pass it to run.
func setCaseAction(a *app, cmd *cobra.Command, run func(caseName string) error) {
	cmd.Args = cobra.ExactArgs(1)
	cmd.ValidArgsFunction = completeFirstArgument(completer{a}.completeCase)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return run(args[0]) }
}

func newCasesListCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "list [WORD]...",
		Short: a.printer.Sprintf(catalog.CasesListSummary),
		Example: `  idss cases list
  idss cases list loan acme`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Long:              a.printer.Sprintf(catalog.CasesListDetails),
		RunE: func(_ *cobra.Command, args []string) error {
			return listCases(a, cases.Filter{Words: strings.Join(args, " ")})
		},
	}
}

// listCases prints the cases that match filter. A corrupt case is reported after the others.
func listCases(a *app, filter cases.Filter) error {
	summaries, err := a.store.List(filter)
	if err != nil && (summaries == nil || !errors.Is(err, cases.ErrCorruptCase)) {
		return err
	}
	return cmp.Or(printCaseSummaries(a.console, summaries), err)
}

// printCaseSummaries prints summaries as JSON or as aligned columns.
func printCaseSummaries(out *console, summaries []cases.Summary) error {
	if out.json {
		objects := make([]cases.SummaryJSON, len(summaries))
		for i, summary := range summaries {
			objects[i] = summary.BuildJSON(out.printer)
		}
		return out.printJSON(objects)
	}
	if summaries == nil {
		out.note(out.printer.Sprintf(catalog.CaseNone))
		return nil
	}
	rows := make([][]string, len(summaries))
	for i, summary := range summaries {
		outcome := summary.FormatOutcome(out.printer)
		if summary.Severity != value.NoSeverity {
			outcome = summary.GetSymbol() + " " + outcome
		}
		rows[i] = []string{value.SanitizeLine(summary.Name), summary.Updated.Format(cases.TimeLayout), value.SanitizeLine(summary.Base), outcome}
		if details := summary.FormatDetails(out.printer); details != "" {
			rows[i] = append(rows[i], details)
		}
	}
	return out.print(alignColumns(rows, 0))
}

func newCasesDeleteCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "delete NAME...",
		Short:             a.printer.Sprintf(catalog.CasesDeleteSummary),
		Example:           "  idss cases delete loan-1 loan-2",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completer{a}.completeCase,
		RunE:              func(_ *cobra.Command, names []string) error { return deleteCases(a, names) },
	}
}

// deleteCases deletes the saved cases called names, and prints a confirmation of each.
func deleteCases(a *app, names []string) error {
	type deletionJSON struct {
		Name string `json:"deleted"`
	}
	if err := a.store.Delete(names...); err != nil {
		return err
	}
	var deletions []deletionJSON
	var lines []string
	for _, name := range names {
		deletions = append(deletions, deletionJSON{name})
		lines = append(lines, a.printer.Sprintf(catalog.CaseDeleted, name))
	}
	if len(deletions) == 1 {
		return a.printResult(deletions[0], lines[0])
	}
	return a.printResult(deletions, strings.Join(lines, "\n"))
}
