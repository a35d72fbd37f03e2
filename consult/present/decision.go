package present

import (
	"context"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Decision is the machine-readable result of a session, as "idss run --json" prints it.
// Its values are those of [session.ValueToJSON].
type Decision struct {
	session.OutcomeJSON
	// Question describes the question called Next, if there is one.
	Question *view.QuestionJSON `json:"question,omitzero"`
	// Severity names the severity of the first goal's value, if it has one.
	Severity string `json:"severity,omitzero"`
	// Reasons maps the name of each undecided goal to a sentence that says why.
	Reasons session.Object `json:"reasons,omitzero"`

	Fingerprint string `json:"fingerprint,omitzero"`
	// The remaining fields are set only if DecisionOptions asks for them.

	Explanation []*explain.Node       `json:"explanation,omitzero"`
	Forward     *explain.ForwardTrace `json:"forward,omitzero"`
	WhyNot      *explain.Node         `json:"why_not,omitzero"`
	Want        CounterfactualStatus  `json:"want,omitzero"`
	// Changes holds the counterfactuals, each as new answers by path.
	Changes []session.Object `json:"changes,omitzero"`
}

// DecisionOptions selects the optional parts of a [Decision].
type DecisionOptions struct {
	// Explain adds the explanation tree of each goal, and Forward the forward-chaining trace.
	Explain, Forward bool
	// WhyNot is a target whose failure is to be explained, and Want one for which to find
	// counterfactuals. The zero Target selects nothing.
	WhyNot, Want session.Target
	// Fingerprint identifies the version of the base. It may be "".
	Fingerprint string
}

// A CounterfactualStatus is the result of a search for changes that meet a target.
type CounterfactualStatus string

// The results of a counterfactual search.
const (
	TargetMet                CounterfactualStatus = "met"
	CounterfactualFound      CounterfactualStatus = "found"
	CounterfactualImpossible CounterfactualStatus = "impossible" // proved
	CounterfactualNotFound   CounterfactualStatus = "not_found"  // within the step budget
)

// ComputeDecision is like BuildDecision, but stops as soon as ctx is done. It also returns an error if
// a job has failed.
func ComputeDecision(ctx context.Context, printer i18n.Printer, sess *session.Session, options DecisionOptions) (decision *Decision, err error) {
	if _, err := sess.ComputeOutcome(ctx); err != nil {
		return nil, err
	}
	if err := sess.Err(); err != nil {
		return nil, err
	}
	err = sess.RunWithContext(ctx, func() { decision = BuildDecision(printer, sess, options) })
	return decision, err
}

// BuildDecision returns the current result of sess, with its texts in printer's language.
func BuildDecision(printer i18n.Printer, sess *session.Session, options DecisionOptions) *Decision {
	decision := &Decision{Fingerprint: options.Fingerprint}
	if options.Explain {
		decision.Explanation = explain.ExplainGoals(printer, sess)
		explain.ExpandTrees(printer, decision.Explanation)
	}
	decision.OutcomeJSON = sess.ToJSON()
	if decision.Next != nil {
		decision.Question = BuildQuestionJSON(printer, sess, *decision.Next)
	}
	for i, goal := range sess.Outcome().Goals {
		if i == 0 {
			decision.Severity = value.SeverityNames[goal.Fact.Type.GetSeverity(goal.Verdict.Value)]
		}
		if !goal.IsDecided() {
			decision.Reasons.Add(goal.Fact.Name, explain.ExplainUndecided(printer, sess, goal))
		}
	}
	if options.Forward {
		decision.Forward = explain.TraceForward(printer, sess)
	}
	if options.WhyNot.Fact != nil {
		decision.WhyNot = ExpandUnmetTarget(printer, sess, options.WhyNot)
	}
	if options.Want.Fact != nil {
		advice := explain.FindAdvice(sess, options.Want)
		decision.Want = getCounterfactualStatus(advice)
		decision.Changes = buildChangesJSON(sess, advice.Counterfactuals)
	}
	return decision
}

// ExpandUnmetTarget runs the jobs that target depends on, and returns the fully expanded
// explanation of why sess does not meet it.
func ExpandUnmetTarget(printer i18n.Printer, sess *session.Session, target session.Target) *explain.Node {
	sess.ResolveJobs(target.NewCondition(sess.Eval.Root))
	tree := explain.ExplainUnmetTarget(printer, sess, target)
	explain.ExpandTrees(printer, []*explain.Node{tree})
	return tree
}

func getCounterfactualStatus(advice explain.Advice) CounterfactualStatus {
	switch {
	case advice.IsMet():
		return TargetMet
	case advice.Result == infer.Satisfiable:
		return CounterfactualFound
	case advice.Result == infer.Unsatisfiable:
		return CounterfactualImpossible
	}
	return CounterfactualNotFound
}

func buildChangesJSON(sess *session.Session, counterfactuals []session.Counterfactual) []session.Object {
	changes := make([]session.Object, len(counterfactuals))
	for i, counterfactual := range counterfactuals {
		for _, edit := range counterfactual {
			changes[i].Add(edit.Path, session.ValueToJSON(sess.Eval, &edit.Fact.FormatSpec, edit.Value))
		}
	}
	return changes
}

// BuildAnswersByPath returns the applicable answers of sess as JSON, with the value of each
// accepted default. The fields of a record have paths of their own.
func BuildAnswersByPath(sess *session.Session) (answers session.Object) {
	for _, ref := range sess.ListAnswered() {
		if ref.Fact.RecordFrame() != nil && !isAnsweredWithoutRecords(sess, ref) { // its fields are listed instead
			continue
		}
		answer := sess.DescribeQuestion(ref).CurrentAnswer
		if answer == value.AcceptedDefault {
			answer = ref.Value()
		}
		answers.Add(ref.Path(), session.ValueToJSON(sess.Eval, &ref.Fact.FormatSpec, answer))
	}
	return answers
}

// isAnsweredWithoutRecords reports whether the answer to list is "don't know", or a finished list that is empty.
func isAnsweredWithoutRecords(sess *session.Session, list infer.Ref) bool {
	answer := list.Answer()
	return answer == value.DontKnow || list.Fact.Type.Kind == value.List && answer.IsList() && len(answer.Items()) == 0 && !sess.IsListOpen(list.Path())
}
