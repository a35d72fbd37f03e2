package explain

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// ExplainGoals returns an explanation tree for each goal of sess.
func ExplainGoals(printer i18n.Printer, sess *session.Session) []*Node {
	var roots []*Node
	sess.Outcome() // runs the jobs that the goals depend on
	rootRecord := sess.WithoutOpenLists().Eval.Root
	for _, goal := range sess.Goals {
		roots = append(roots, ExplainFact(printer, rootRecord.Ref(goal)))
	}
	return roots
}

// questionStepBudget is small, because ExplainQuestion shows none of the bounds that more steps
// would refine.
const questionStepBudget = 20_000

// ExplainQuestion returns sentences that say why question is asked: the facts through which it
// affects a goal, then the "because" text of the nearest rule that depends on it.
func ExplainQuestion(printer i18n.Printer, sess *session.Session, question infer.Ref) []string {
	if !question.Answer().IsZero() { // explain it as if it were unanswered
		path := question.Path()
		sess = sess.Clone()
		_ = sess.SetAnswer(path, value.Value{})
		question, _ = sess.FindFact(path)
	}
	if blocked := session.FindBlockedMove(sess, question); blocked.Problem != nil {
		return []string{blocked.FormatReason(printer)}
	}
	label := printer.FormatLabel(question)
	if question.Fact.Type.Kind == value.List { // the label is probably a plural
		label = printer.Quote(label)
	}
	for _, goal := range sess.Outcome().Goals {
		switch {
		case goal.Ref == question:
			return []string{printer.SprintfSpaced(catalog.SentenceEnd, printer.SprintfSpaced(catalog.IsGoal, label))}
		case goal.Verdict.Value.IsSymbolic() && sess.Eval.IsRelevant(goal.Thunk(), question):
			defer sess.Eval.SetStepBudget(questionStepBudget)()
			return formatDependencyPath(printer, label, findDependencyPath(ExplainFact(printer, goal.Ref), question))
		}
	}
	for _, goal := range sess.Outcome().Goals {
		if job, ok := session.FindJobRequiring(sess, goal, question); ok {
			return formatDependencyPath(printer, label, slices.CompactFunc([]*Node{ExplainFact(printer, goal.Ref), ExplainFact(printer, job)}, func(a, b *Node) bool { return a.ref == b.ref }))
		}
	}
	return []string{printer.SprintfSpaced(catalog.SentenceEnd, printer.SprintfSpaced(catalog.NoLongerNeeded, label))}
}

// findDependencyPath returns the nodes that depend on question, from node down to its parent.
func findDependencyPath(node *Node, question infer.Ref) []*Node {
	path := []*Node{node}
	for len(path) < MaxDepth {
		children := node.Children()
		dependsOnQuestion := question.Record.Eval().NewDependencyTest(question)
		i := slices.IndexFunc(children, func(child *Node) bool { return dependsOnQuestion(child.value) })
		if i < 0 || children[i].ref == question {
			break
		}
		node = children[i]
		path = append(path, node)
	}
	return path
}

// formatDependencyPath formats path, from findDependencyPath, for the question called label.
func formatDependencyPath(printer i18n.Printer, label string, path []*Node) []string {
	var facts []string
	var because string
	for _, node := range slices.Backward(path) {
		if node.Fact != "" {
			facts = append(facts, printer.FormatLabel(node.ref))
		}
		if because == "" && !node.isTableRow {
			because = node.Because
		}
	}
	chain := printer.SprintfSpaced(catalog.NeededFor, label, facts[0])
	if len(facts) > 3 { // keep only the two ends of a long path
		facts = []string{facts[0], facts[len(facts)-2], facts[len(facts)-1]}
	}
	if len(facts) > 1 {
		chain = printer.SprintfSpaced(catalog.NeededForChain, chain, printer.JoinAnd(facts[1:]))
	}
	return slices.DeleteFunc([]string{printer.SprintfSpaced(catalog.SentenceEnd, chain), because}, func(s string) bool { return s == "" })
}

// ExplainUndecided returns the reason that goal is undecided, or "" if it is decided.
func ExplainUndecided(printer i18n.Printer, sess *session.Session, goal session.Goal) string {
	if goal.IsDecided() {
		return ""
	}
	if goal.Verdict.Value.IsError() {
		return formatEvalError(printer, sess.Eval, goal.Verdict.Value)
	}
	if minPrecedence := sess.Outcome().PendingJob; minPrecedence.Fact != nil {
		return printer.SprintfSpaced(catalog.NotYetRun, printer.FormatLabel(minPrecedence))
	}
	unanswered, unknowable := sess.Outcome().ListBlockingQuestions(goal)
	unknown := catalog.DependsOnUnknowns
	if len(unknowable) == 1 {
		unknown = catalog.DependsOnUnknown
	}
	unansweredText, unknowableText := printer.SprintfSpaced(catalog.NeedsAnswer, printer.FormatLabels(unanswered)), printer.SprintfSpaced(unknown, printer.FormatLabels(unknowable))
	switch {
	case unanswered == nil && unknowable == nil:
		return printer.Sprintf(catalog.GuardUndecided)
	case unknowable == nil:
		return unansweredText
	case unanswered == nil:
		return unknowableText
	}
	return printer.SprintfSpaced(catalog.Clauses, unansweredText, unknowableText)
}
