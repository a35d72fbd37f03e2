package present

import (
	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// BuildScenario compares the answers and goals of scenario with those of its original session.
func BuildScenario(printer i18n.Printer, scenario *session.Scenario) view.Scenario {
	comparison := view.Scenario{Questions: ListScenarioQuestions(printer, scenario)}
	originalGoals, goals := scenario.Original.Outcome().Goals, scenario.Outcome().Goals
	for i, goal := range goals {
		comparison.Goals = append(comparison.Goals, buildScenarioGoal(printer, originalGoals[i], goal))
	}
	if len(goals) > 0 {
		comparison.UndecidedReason = explain.ExplainUndecided(printer, scenario.Session, goals[0])
	}
	comparison.AssumptionTags = scenario.Assumptions().FormatTags(printer)
	return comparison
}

// ListScenarioQuestions returns the Questions of BuildScenario, without evaluating the goals.
func ListScenarioQuestions(printer i18n.Printer, scenario *session.Scenario) (questions []view.ScenarioQuestion) {
	for _, ref := range scenario.ListQuestions() {
		questions = append(questions, buildScenarioQuestion(printer, scenario, ref))
	}
	return questions
}

// buildScenarioQuestion returns the answer to ref in scenario, with the original answer if that
// differs.
func buildScenarioQuestion(printer i18n.Printer, scenario *session.Scenario, ref infer.Ref) view.ScenarioQuestion {
	kind := ref.Fact.Type.Kind
	question := view.ScenarioQuestion{
		Path:      ref.Path(),
		Label:     printer.FormatLabel(ref),
		Text:      formatEffectiveAnswer(printer, ref),
		IsNumeric: kind == value.Number || kind == value.Date,
	}
	original, validationErr := scenario.Original.FindFact(question.Path)
	if validationErr != nil {
		return question
	}
	originalText := formatEffectiveAnswer(printer, original)
	question.IsChanged = originalText != question.Text
	if question.IsChanged && original.Value().IsConcrete() {
		question.OriginalText = originalText
	}
	return question
}

// formatEffectiveAnswer formats the value in use for the question ref, which may be its default.
func formatEffectiveAnswer(printer i18n.Printer, ref infer.Ref) string {
	variant, _ := ref.SelectVariant()
	switch {
	case ref.Value().IsConcrete():
		return value.SanitizeLine(printer.FormatAnswer(ref.Record.Eval().BindFactUnit(variant), ref.Value()))
	case ref.Answer() == value.DontKnow:
		return printer.Sprintf(catalog.DontKnow)
	}
	return "?"
}

func buildScenarioGoal(printer i18n.Printer, original, current session.Goal) view.ScenarioGoal {
	goal := view.ScenarioGoal{
		Label:        printer.FormatLabel(current.Ref),
		Text:         value.SanitizeLine(printer.FormatFactVerdict(current.Ref, current.Verdict)),
		OriginalText: value.SanitizeLine(printer.FormatFactVerdict(original.Ref, original.Verdict)),
	}
	before, after := original.Verdict.Value, current.Verdict.Value
	if current.Fact.Type.Kind == value.Number && before.IsConcrete() && after.IsConcrete() {
		goal.Trend = value.Compare(after, before)
	}
	return goal
}

// ListAlternativeTargets returns a target for each value that the first goal of sess does not
// have. It returns nil unless that goal is a choice or a Boolean.
func ListAlternativeTargets(sess *session.Session) []session.Target {
	goals := sess.Outcome().Goals
	if len(goals) == 0 {
		return nil
	}
	return goals[0].ListAlternativeTargets()
}

// FormatExampleTarget returns a target on a numeric goal of sess, as a user would type it. If
// there is no such goal, it returns a description of the syntax.
func FormatExampleTarget(printer i18n.Printer, sess *session.Session) string {
	for _, goal := range sess.Outcome().Goals {
		if number := goal.Verdict.Value; goal.Fact.Type.Kind == value.Number && number.IsConcrete() {
			return value.SanitizeLine(printer.FormatLabel(goal.Ref)) + " < " + number.FormatDecimal(2)
		}
	}
	return printer.Sprintf(catalog.CounterfactualSyntax)
}

// Advice describes the counterfactuals that would meet a target.
type Advice struct {
	// Heading states the target. Note remarks on the search, such as that it found nothing, or is "".
	Heading, Note string
	// Descriptions has one sentence for each of Counterfactuals, or is empty if the target is already met.
	Descriptions    []string
	Counterfactuals []session.Counterfactual
}

// FindAdvice searches for the smallest changes to the answers of sess that meet target.
func FindAdvice(printer i18n.Printer, sess *session.Session, target session.Target) Advice {
	return buildAdvice(printer, sess, explain.FindAdvice(sess, target))
}

func buildAdvice(printer i18n.Printer, sess *session.Session, advice explain.Advice) Advice {
	return Advice{
		Descriptions:    advice.FormatCounterfactuals(printer, sess),
		Heading:         advice.FormatHeading(printer),
		Note:            advice.FormatNote(printer),
		Counterfactuals: advice.Counterfactuals,
	}
}

// HasOptions reports whether the question at path, which must exist, is answered by picking an option.
func HasOptions(sess *session.Session, path string) bool {
	ref, _ := sess.FindFact(path)
	return sess.DescribeQuestion(ref).Options != nil
}
