package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/author"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/check"
)

type testOptions struct {
	*app
	propose bool
}

func newTestCommand(a *app) *cobra.Command {
	o := &testOptions{app: a}
	saveOptions := &saveTestOptions{app: a}
	cmd := &cobra.Command{
		Use:   "test BASE",
		Short: a.printer.Sprintf(catalog.TestSummary),
		Example: `  idss test loan
  idss test policy.toml --json
  idss test policy.toml --propose
  idss test policy.toml --save late_return --set days=45 --set faulty=no
  idss test policy.toml --save acme --case acme`,
		Long:              a.printer.Sprintf(catalog.TestDetails),
		Args:              checkBaseArgument,
		ValidArgsFunction: completer{a}.completeBase,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("save") {
				return saveOptions.saveTest(args[0])
			}
			if slices.ContainsFunc([]string{"case", "set", "answers", "override", "goal"}, cmd.Flags().Changed) {
				return usageErrorf(catalog.UsageAnswersNeedSave)
			}
			return o.testBase(args[0])
		},
	}
	cmd.Flags().BoolVar(&o.propose, "propose", false, a.printer.Sprintf(catalog.FlagPropose))
	saveOptions.addFlags(cmd)
	markMutuallyExclusive(cmd, "save", "propose")
	return cmd
}

// testBase runs the tests of the base called baseName, and prints the results or, with --propose,
// new tests. The exit status is a failure if any test fails.
func (o *testOptions) testBase(baseName string) error {
	program, err := o.library.OpenWithContext(o.ctx, baseName)
	if err != nil {
		return err
	}
	fired := author.FiredRules{}
	report, err := author.RunTests(o.ctx, program, fired)
	if err != nil {
		return err
	}
	if o.propose {
		report.Proposed = fired.ProposeTests(o.ctx, program)
	}
	switch {
	case o.ctx.Err() != nil:
		return o.ctx.Err()
	case o.propose && !o.json:
		unfired, _ := fired.FindUnfired(program.Base)
		err = o.printProposedTests(report, unfired)
	default:
		err = o.printResult(report, formatTestReport(report))
	}
	return exitIf(report.FailedCount > 0, exitFailure, err)
}

// printProposedTests writes only TOML to stdout, so that it can be appended to the base. unfired
// holds the rules that no proposed test fires either.
func (o *testOptions) printProposedTests(report author.TestReport, unfired []*kb.Rule) error {
	o.note(formatTestReport(report))
	for _, rule := range unfired {
		o.note(fmt.Sprintf("%s: found no case for %s", rule.Span, check.DescribeRule(rule)))
	}
	if report.Proposed == nil {
		return nil
	}
	return o.print("\n# Proposed tests. They expect what the base gives now: see that it is right.\n" + strings.TrimSpace(strings.Join(report.Proposed, "\n")))
}

// formatTestReport returns a line for each test with its failures, the rules that no test fires,
// and the totals.
func formatTestReport(report author.TestReport) string {
	var text strings.Builder
	for _, test := range report.Tests {
		if test.Passed {
			fmt.Fprintf(&text, "ok    %s\n", test.Name)
		} else {
			fmt.Fprintf(&text, "FAIL  %s\n      %s\n", test.Name, strings.Join(test.Failures, "\n      "))
		}
	}
	if len(report.Unfired) > 0 {
		fmt.Fprintf(&text, "No test fires %d of %s (--propose looks for cases that do):\n", len(report.Unfired), formatCount(report.RuleCount, "rule"))
	}
	for _, rule := range report.Unfired {
		fmt.Fprintf(&text, "      %s:%d: %s\n", rule.File, rule.Line, rule.Description)
	}
	if len(report.Tests) == 0 {
		return text.String() + "The base has no tests. Add one as [tests.NAME], with given and expect."
	}
	return fmt.Sprintf("%s%d passed, %d failed", &text, report.PassedCount, report.FailedCount)
}
