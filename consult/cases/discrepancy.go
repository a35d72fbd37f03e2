package cases

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A Discrepancy pairs the stored result of a case with a different result recomputed from its
// answers. The cause may be another processor, version of idss or version of the base.
type Discrepancy struct{ Saved, Recomputed Conclusion }

// FindDiscrepancy compares the stored result with that of reopened, which is the result of
// [SavedCase.Reopen]. It returns nil if they agree.
func (saved *SavedCase) FindDiscrepancy(reopened *session.Session) *Discrepancy {
	return findDiscrepancy(saved.doc.Conclusion, reopened)
}

func findDiscrepancy(saved Conclusion, sess *session.Session) *Discrepancy {
	recomputed := computeConclusion(sess)
	sameStatus := saved.Status == recomputed.Status || !isFinished(saved.Status) && !isFinished(recomputed.Status)
	sameGoals := slices.EqualFunc(saved.Goals, recomputed.Goals, isSameGoalValue)
	if saved.Goals == nil && len(sess.Goals) > 0 {
		sameGoals = isSameHeadline(saved.Headline, recomputed.Headline, sess.Goals[0].Type.Kind)
	}
	if sameStatus && sameGoals {
		return nil
	}
	return &Discrepancy{saved, recomputed}
}

func isSameGoalValue(a, b GoalValue) bool { return a.Name == b.Name && bytes.Equal(a.Value, b.Value) }

// FormatResults returns each result as one line: its headline, and the other goals that differ.
func (d Discrepancy) FormatResults(printer i18n.Printer) (saved, recomputed string) {
	return formatDifferingGoals(printer, d.Saved, d.Recomputed), formatDifferingGoals(printer, d.Recomputed, d.Saved)
}

// FormatLines returns the lines of FormatResults with their labels.
func (d Discrepancy) FormatLines(printer i18n.Printer) []string {
	saved, recomputed := d.FormatResults(printer)
	return []string{printer.FormatField(printer.Sprintf(catalog.SavedResult), saved), printer.FormatField(printer.Sprintf(catalog.RecomputedResult), recomputed)}
}

// formatDifferingGoals returns one line with the headline of conclusion and its goals that
// differ from other.
func formatDifferingGoals(printer i18n.Printer, conclusion, other Conclusion) string {
	parts := []string{conclusion.FormatHeadline(printer)}
	for index, goal := range conclusion.Goals {
		otherIndex := slices.IndexFunc(other.Goals, func(candidate GoalValue) bool { return candidate.Name == goal.Name })
		switch {
		case otherIndex < 0 || isSameGoalValue(goal, other.Goals[otherIndex]):
		case goal.Text == other.Goals[otherIndex].Text: // rounding hides the difference
			parts = append(parts, goal.Name+" = "+syntax.Truncate(string(goal.Value), maxHeadlineLength))
		case index > 0:
			parts = append(parts, cmp.Or(printer.Localize(goal.Text), printer.FormatField(goal.Name, printer.Sprintf(catalog.CaseUndecided))))
		}
	}
	return value.SanitizeLine(strings.Join(parts, " · "))
}
