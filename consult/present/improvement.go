package present

import (
	"slices"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// ListImprovementTargets returns a target for each choice of the first goal of sess that has a
// better severity than its value, the best first. It returns nil unless that goal is decided.
func ListImprovementTargets(sess *session.Session) []session.Target {
	goals := sess.Outcome().Goals
	if len(goals) == 0 || !goals[0].IsDecided() {
		return nil
	}
	getSeverity := goals[0].Fact.Type.GetSeverity
	current := getSeverity(goals[0].Verdict.Value)
	if current <= value.Success {
		return nil
	}
	targets := slices.DeleteFunc(goals[0].ListAlternativeTargets(), func(target session.Target) bool {
		return getSeverity(target.Value) == value.NoSeverity || getSeverity(target.Value) >= current
	})
	slices.SortStableFunc(targets, func(a, b session.Target) int { return int(getSeverity(a.Value)) - int(getSeverity(b.Value)) })
	return targets
}

// FindImprovement returns the counterfactuals for the first of targets that has any. If none has,
// the advice is about the first target, and its note says why. targets must not be empty.
func FindImprovement(printer i18n.Printer, sess *session.Session, targets []session.Target) Advice {
	var first Advice
	for i, target := range targets {
		found := explain.FindAdvice(sess, target)
		advice := buildAdvice(printer, sess, found)
		advice.Heading = FormatImprovementHeading(printer, target)
		if found.Result == infer.Satisfiable {
			advice.Note = ""
			return advice
		}
		if i == 0 {
			first = advice
		}
	}
	return first
}

// FormatImprovementHeading returns the heading of the changes that would meet target.
func FormatImprovementHeading(printer i18n.Printer, target session.Target) string {
	return value.SanitizeLine(printer.Sprintf(catalog.ImprovementTitle, printer.FormatValue(target.FormatSpec(), target.Value)))
}
