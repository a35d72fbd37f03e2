package present

import (
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// maxRecentAnswers is more than a side pane can show.
const maxRecentAnswers = 80

// BuildProgress describes the interview as seen from the question at path, which is on form.
func BuildProgress(printer i18n.Printer, sess *session.Session, form session.Form, path string) view.Progress {
	question, _ := sess.FindFact(path)
	outcome, answered := sess.Outcome(), sess.ListAnswered()
	scene := session.FindQuestionGroup(question)
	if form.Record.Owner == nil {
		scene = form.Scene
	}
	progress := view.Progress{
		AnsweredCount: len(answered),
		MaxRemaining:  outcome.MaxRemaining,
		IsRevisiting:  question != outcome.Next && !sess.IsListOpen(path) && (!question.Answer().IsZero() || outcome.MaxRemaining == 0),
		Groups:        buildGroups(printer, sess, scene),
		Answers:       buildAnswers(printer, sess, selectRecentAnswers(answered, form)),
	}
	for _, goal := range outcome.Goals {
		progress.Goals = append(progress.Goals, buildGoalProgress(printer, sess, goal))
	}
	if progress.IsRevisiting {
		return progress
	}
	isUndecided := func(goal view.GoalProgress) bool { return !goal.IsDecided }
	progress.CanStop = slices.IndexFunc(progress.Goals, isUndecided) > 0
	if len(answered) > 0 {
		progress.GroupSummary = formatGroupSummary(printer, sess, session.FindQuestionGroup(answered[len(answered)-1]))
	}
	return progress
}

func buildGoalProgress(printer i18n.Printer, sess *session.Session, goal session.Goal) view.GoalProgress {
	variant, _ := goal.SelectVariant()
	text := printer.FormatVerdict(sess.Eval, &variant.FormatSpec, goal.Verdict)
	progress := view.GoalProgress{Label: value.SanitizeLine(printer.FormatLabel(goal.Ref)), Text: text, IsDecided: goal.IsDecided()}
	progress.Severity = goal.Fact.Type.GetSeverity(goal.Verdict.Value)
	if !goal.Verdict.Value.IsSymbolic() {
		return progress
	}
	if variant.Type.Kind == value.Number {
		progress.Range = getFiniteSpan(goal.Possible.Intervals)
	}
	if variant.Type.Kind == value.Choice && variant.HypothesisType == nil {
		for choice := range variant.Type.Domain().Intervals.Values() {
			progress.IsPossible = append(progress.IsPossible, goal.Possible.Intervals.Contains(choice))
		}
	}
	return progress
}

// getFiniteSpan returns the hull of intervals, which hold numbers, or nil if it is empty or unbounded.
func getFiniteSpan(intervals value.IntervalSet) *view.Span {
	if len(intervals) == 0 {
		return nil
	}
	span := view.Span{Min: intervals.Lo().Value.Float64(), Max: intervals.Hi().Value.Float64()}
	if math.IsInf(span.Min, 0) || math.IsInf(span.Max, 0) {
		return nil
	}
	return &span
}

// selectRecentAnswers returns the last of answered that are not on form.
func selectRecentAnswers(answered []infer.Ref, form session.Form) []infer.Ref {
	recent := slices.Clone(answered[max(0, len(answered)-maxRecentAnswers):])
	return slices.DeleteFunc(recent, func(ref infer.Ref) bool { return form.FindField(ref) >= 0 })
}

func buildGroups(printer i18n.Printer, sess *session.Session, current *kb.QuestionGroup) (groups []view.QuestionGroup) {
	for _, group := range sess.Base.Root.QuestionGroups {
		state := sess.Outcome().GetGroupState(group)
		if group == current || state != session.GroupSkipped {
			title := value.SanitizeLine(printer.Localize(group.Title))
			groups = append(groups, view.QuestionGroup{Title: title, IsCurrent: group == current, IsDone: state == session.GroupDone})
		}
	}
	return groups
}

// formatGroupSummary returns the closing text of group if it is done, and otherwise "".
func formatGroupSummary(printer i18n.Printer, sess *session.Session, group *kb.QuestionGroup) string {
	if group == nil || sess.Outcome().GetGroupState(group) != session.GroupDone {
		return ""
	}
	return printer.Interpolate(sess.Eval.Root, group.Summary)
}

// DescribeGroupChange returns what to announce between the questions at previousPath and
// nextPath: the summary of the group that was completed, and the title of the one that
// begins. Either path may be "", and either result may be.
func DescribeGroupChange(printer i18n.Printer, sess *session.Session, previousPath, nextPath string) (summary, title string) {
	previous, next := session.FindGroupOfPath(sess, previousPath), session.FindGroupOfPath(sess, nextPath)
	if previous == next {
		return "", ""
	}
	if next != nil {
		title = printer.Localize(next.Title)
	}
	return formatGroupSummary(printer, sess, previous), title
}
