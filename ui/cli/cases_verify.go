package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/cases"
	"idss/kb/catalog"
	"idss/kb/value"
)

func newCasesVerifyCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "verify [NAME]...",
		Short:             a.printer.Sprintf(catalog.CasesVerifySummary),
		Example:           "  idss cases verify\n  idss cases verify loan-1",
		ValidArgsFunction: completer{a}.completeCase,
		RunE:              func(_ *cobra.Command, names []string) error { return verifyCases(a, names) },
	}
}

type verificationJSON struct {
	Name       string              `json:"name"`
	IsIntact   bool                `json:"intact"`
	EntryCount int                 `json:"entry_count"`
	Problem    cases.ViolationKind `json:"problem,omitempty"`
	Entry      int64               `json:"entry,omitzero"`
	Message    string              `json:"message"`
}

// verifyCases verifies the cases called names, or all cases if there are no names. In text, an
// intact case is listed only if it is among names.
func verifyCases(a *app, names []string) error {
	results, err := collectVerifications(a, names)
	if err != nil {
		return err
	}
	var lines []string
	alteredCount := 0
	for _, result := range results {
		line := value.SanitizeLine(a.printer.FormatField(result.Name, result.Message))
		if !result.IsIntact {
			alteredCount++
			lines = append(lines, "✗ "+line)
		} else if len(names) > 0 {
			lines = append(lines, "✓ "+line)
		}
	}
	if len(names) == 0 {
		lines = append(lines, a.printer.Sprintf(catalog.AuditVerifiedCount, len(results), alteredCount))
	}
	return exitIf(alteredCount > 0, exitFailure, a.printResult(results, strings.Join(lines, "\n")))
}

func collectVerifications(a *app, names []string) (results []verificationJSON, err error) {
	isWholeStore := len(names) == 0
	if isWholeStore {
		names, err = a.store.ListNames()
		if err != nil {
			return nil, err
		}
	}
	results = []verificationJSON{}
	for _, name := range names {
		if err := a.ctx.Err(); err != nil {
			return nil, err
		}
		log, err := a.store.ReadAuditLog(name)
		switch {
		case err == nil:
			results = append(results, buildVerificationJSON(a.console, log))
		case errors.Is(err, cases.ErrCorruptStore): // the other cases may still be readable
			results = append(results, verificationJSON{Name: name, Problem: "corrupt", Message: a.printer.FormatError(err)})
		case !isWholeStore || !errors.Is(err, cases.ErrNotFound): // another process may delete or rename a case
			return nil, err
		}
	}
	return results, nil
}

func buildVerificationJSON(out *console, log *cases.AuditLog) verificationJSON {
	result := verificationJSON{Name: log.Name, IsIntact: log.Violation == nil, EntryCount: len(log.Entries)}
	if result.IsIntact {
		result.Message = out.printer.Sprintf(catalog.AuditCaseVerified, result.EntryCount)
		return result
	}
	result.Problem = log.Violation.Kind
	result.Entry = log.Violation.EntryNumber
	result.Message = log.Violation.Format(out.printer)
	return result
}
