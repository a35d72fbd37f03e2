package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/author"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/check"
	"idss/kb/syntax"
)

func newCheckCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "check BASE",
		Short: a.printer.Sprintf(catalog.CheckSummary),
		Example: `  idss check policy.toml
  idss check loan --json`,
		Long:              a.printer.Sprintf(catalog.CheckDetails),
		Args:              checkBaseArgument,
		ValidArgsFunction: completer{a}.completeBase,
		RunE:              func(_ *cobra.Command, args []string) error { return checkBase(a, args[0]) },
	}
}

type findingJSON struct {
	Severity check.Severity  `json:"severity"`
	Kind     check.Kind      `json:"kind"`
	File     string          `json:"file"`
	Line     int             `json:"line"`
	Message  string          `json:"message"`
	Example  *session.Object `json:"example"`
}

// loadErrorKind is the kind of a finding that prevents a base from loading.
const loadErrorKind check.Kind = "invalid"

// collectFindings checks the base called baseName. With --json, load errors are findings too.
func collectFindings(a *app, baseName string) ([]findingJSON, error) {
	results := []findingJSON{}
	program, err := a.library.OpenWithContext(a.ctx, baseName)
	if diagnostics, ok := errors.AsType[syntax.ErrorList](err); ok && a.json {
		for _, diagnostic := range diagnostics {
			results = append(results, findingJSON{check.Error, loadErrorKind, diagnostic.Span.File.Name, diagnostic.Span.Line(), diagnostic.Message, nil})
		}
		return results, nil
	}
	if err != nil {
		return nil, err
	}
	findings, err := author.Check(a.ctx, program)
	for _, finding := range findings {
		result := findingJSON{finding.Kind.Severity(), finding.Kind, finding.Span.File.Name, finding.Span.Line(), finding.Message, nil}
		if finding.Example != nil {
			result.Example = new(author.BuildAnswersJSON(program.Base.Root, finding.Example))
		}
		results = append(results, result)
	}
	return results, err
}

// checkBase prints the findings about the base called baseName. The exit status is a failure if any
// is an error.
func checkBase(a *app, baseName string) error {
	findings, err := collectFindings(a, baseName)
	if err != nil {
		return err
	}
	var text strings.Builder
	counts := map[check.Severity]int{}
	for _, finding := range findings {
		counts[finding.Severity]++
		fmt.Fprintf(&text, "%s:%d: %s: %s\n", finding.File, finding.Line, finding.Severity, finding.Message)
		if finding.Example != nil && len(*finding.Example) > 0 {
			fmt.Fprintf(&text, "    for example, given = %s\n", author.FormatInlineTOML(finding.Example))
		}
	}
	fmt.Fprintf(&text, "%s, %s, %d unsettled", formatCount(counts[check.Error], "error"), formatCount(counts[check.Warning], "warning"), counts[check.Note])
	return exitIf(counts[check.Error] > 0, exitFailure, a.printResult(findings, text.String()))
}
