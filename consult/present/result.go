package present

import (
	"slices"
	"strings"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
)

// BuildResult returns the goals of sess as they stand, with their assumptions.
func BuildResult(printer i18n.Printer, sess *session.Session) *view.Result {
	result := &view.Result{CaseName: FormatCaseName(printer, sess), Goals: ListGoals(printer, sess)}
	assumptions := sess.Assumptions()
	result.Assumptions = BuildAssumptions(printer, assumptions)
	if len(result.Goals) > 0 {
		result.Headline = buildHeadline(printer, sess.Outcome().Goals[0], result.Goals[0])
		result.Headline.Text = assumptions.TagConclusion(printer, result.Headline.Text)
	}
	return result
}

// FormatCaseName returns the value of the first metadata fact of sess as one line. It returns ""
// if the base declares no metadata, or that fact has no value.
func FormatCaseName(printer i18n.Printer, sess *session.Session) string {
	if len(sess.Base.Metadata) == 0 {
		return ""
	}
	ref := sess.Eval.Root.Ref(sess.Base.Metadata[0])
	if !ref.Value().IsConcrete() {
		return ""
	}
	return strings.TrimSpace(value.SanitizeLine(printer.FormatValue(&ref.Fact.FormatSpec, ref.Value())))
}

// ListGoals returns the goals of sess, in the order of declaration.
func ListGoals(printer i18n.Printer, sess *session.Session) (goals []view.Goal) {
	for _, goal := range sess.Outcome().Goals {
		goals = append(goals, view.Goal{
			Path:            goal.Path(),
			Label:           printer.FormatLabel(goal.Ref),
			Text:            printer.FormatFactVerdict(goal.Ref, goal.Verdict),
			Value:           goal.Verdict.Value,
			IsDecided:       goal.IsDecided(),
			Severity:        goal.Fact.Type.GetSeverity(goal.Verdict.Value),
			UndecidedReason: explain.ExplainUndecided(printer, sess, goal),
		})
	}
	return goals
}

// buildHeadline returns the headline for source, whose view is goal, without assumption tags.
func buildHeadline(printer i18n.Printer, source session.Goal, goal view.Goal) view.Headline {
	if goal.IsDecided {
		headline := view.Headline{
			Severity: goal.Severity,
			Text:     printer.FormatField(goal.Label, goal.Text),
			Reason:   explain.FormatDecidingReasons(printer, source.Ref),
		}
		if source.Fact.Type.IsUndecided(goal.Value) {
			headline.Kind = view.InconclusiveHeadline
		}
		return headline
	}
	headline := view.Headline{
		Kind:   view.ErrorHeadline,
		Text:   printer.SprintfSpaced(catalog.HeadlineUndecided, goal.Label),
		Reason: i18n.Capitalize(goal.UndecidedReason),
	}
	if !goal.Value.IsError() {
		headline.Kind = view.UndecidedHeadline
		headline.StillPossible = printer.FormatStillPossible(goal.Text)
	}
	return headline
}

// BuildAssumptions returns the groups of assumptions that are not empty, the most significant first.
func BuildAssumptions(printer i18n.Printer, assumptions session.Assumptions) (groups []view.AssumptionGroup) {
	for _, source := range assumptions.FormatGroups(printer) {
		group := view.AssumptionGroup{Title: source.Title}
		for _, row := range source.Rows {
			group.Rows = append(group.Rows, view.Assumption(row))
		}
		groups = append(groups, group)
	}
	return groups
}

// IsEditableQuestion reports whether path names a question that applies in sess.
func IsEditableQuestion(sess *session.Session, path string) bool {
	ref, validationErr := sess.FindFact(path)
	return validationErr == nil && ref.Fact.IsQuestion() && slices.Contains(sess.ListFields(ref.Record), ref)
}
