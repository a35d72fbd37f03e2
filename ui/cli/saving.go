package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/ui/tui"
)

// A caseSaver saves a consultation as --name and --no-save direct, and reports on stderr.
type caseSaver struct {
	tui.Saving
	out  *console
	name string
	// originalName is the name of the case that this one is a copy of, or "".
	originalName string
	disabled     bool
	hasWarned    bool // that the last write failed
}

func (s *caseSaver) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.name, "name", "", s.out.printer.Sprintf(catalog.FlagName))
	cmd.Flags().BoolVar(&s.disabled, "no-save", false, s.out.printer.Sprintf(catalog.FlagNoSave))
	markMutuallyExclusive(cmd, "name", "no-save")
}

// begin creates s.Saver, unless it exists or saving is disabled. It fails if the name is invalid.
func (s *caseSaver) begin() (err error) {
	if s.Saver == nil && !s.disabled {
		s.Saver, err = s.Store.NewSaver(s.name)
	}
	return err
}

// beginCopy is begin for migrated, the session of saved on another version of its base.
func (s *caseSaver) beginCopy(saved *cases.SavedCase, migrated *session.Session) error {
	if err := s.begin(); err != nil || s.Saver == nil {
		return err
	}
	s.Saver.InheritLog(saved, migrated)
	s.originalName = saved.Name
	return nil
}

// saveSession writes any change to sess.
func (s *caseSaver) saveSession(sess *session.Session) {
	if s.Saver != nil {
		s.Saver.Observe(sess)
		s.flush()
	}
}

// flush writes the pending change. It warns only of the first of consecutive failures.
func (s *caseSaver) flush() {
	err := s.Saver.Flush()
	if err != nil && !s.hasWarned {
		s.out.note("! " + s.out.printer.Sprintf(catalog.CaseNotSaved, s.out.printer.FormatError(err)))
	}
	s.hasWarned = err != nil
}

// finish writes the case for the last time, with any change to sess unless that is nil. It
// notes the case's name if it is a copy, if stderr is a terminal, or if it is not the name that was requested.
func (s *caseSaver) finish(sess *session.Session) {
	if s.Saver == nil {
		return
	}
	if sess != nil {
		s.Saver.Observe(sess)
	}
	s.flush()
	summary := s.Saver.GetSummary()
	if s.hasWarned || summary == nil {
		return
	}
	noteDiscrepancy(s.out, s.Saver.GetDiscrepancy())
	message := catalog.CaseSavedAs
	if isUnfinished(summary.Status) {
		message = catalog.SavedUnfinished
	}
	if s.originalName != "" {
		s.out.note("\n" + s.out.printer.Sprintf(catalog.CaseSavedAsCopy, i18n.QuoteForShell(summary.Name), i18n.QuoteForShell(s.originalName)))
		if !isUnfinished(summary.Status) {
			return
		}
	}
	if isTerminal(s.out.stderr) || s.name != "" && s.name != summary.Name {
		s.out.note("\n" + s.out.printer.Sprintf(message, i18n.QuoteForShell(summary.Name)))
	}
}

func isUnfinished(status session.Status) bool {
	return status == session.NeedsAnswer || status == session.Running
}

func formatDiscrepancy(printer i18n.Printer, discrepancy *cases.Discrepancy) string {
	return "! " + printer.Sprintf(catalog.ResultDiffers) + "\n  " + strings.Join(discrepancy.FormatLines(printer), "\n  ")
}

// noteDiscrepancy writes the saved and the recomputed result to stderr, unless discrepancy is nil.
func noteDiscrepancy(out *console, discrepancy *cases.Discrepancy) {
	if discrepancy != nil {
		out.note("\n" + formatDiscrepancy(out.printer, discrepancy))
	}
}
