package optimization

import (
	"slices"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/linearize"
	"idss/kb/syntax"
	"idss/kb/value"
)

var nonlinearMessages = map[linearize.Reason]catalog.Message{
	linearize.NonlinearTerm:      catalog.NotLinearTerm,
	linearize.StrictInequality:   catalog.NotLinearStrict,
	linearize.UnboundedCondition: catalog.NotLinearCondition,
}

// An observation is the symbolic value of a formula or a fact.
type observation struct {
	infer.Origin
	value value.Value
}

// describeNonlinearTerm names the part of a formula that makes ref's problem nonlinear. It repeats the
// evaluation with an observer, which would slow a problem that is linear.
func describeNonlinearTerm(ref infer.Ref) catalog.Message {
	var observations []observation
	evaluator := ref.Record.NewObservedEvaluator(ref.Fact.Problem(), func(origin infer.Origin, v value.Value) {
		observations = append(observations, observation{origin, v})
	})
	_, failure := buildLinearProgram(ref, evaluator)
	message, visited := nonlinearMessages[failure.err.Reason], map[value.Value]bool{}
	// Operands are observed first, so the first value that contains the cause is the innermost.
	first := slices.IndexFunc(observations, func(o observation) bool { return containsValue(o.value, failure.err.Value, visited) })
	if first < 0 {
		return message.Fill(catalog.Objective)
	}
	return message.Fill(describeOrigin(observations[first:]))
}

// containsValue reports whether target is v or one of its operands. visited holds values that do not
// contain it.
func containsValue(v, target value.Value, visited map[value.Value]bool) bool {
	if v == target || !v.IsSymbolic() || visited[v] {
		return v == target
	}
	visited[v] = true
	operands := v.Decompose().Operands
	return slices.ContainsFunc(operands[:], func(operand value.Value) bool { return containsValue(operand, target, visited) })
}

// describeOrigin quotes the first of observations, and names the fact whose formula has it.
func describeOrigin(observations []observation) catalog.Message {
	first := observations[0]
	if first.Node == nil {
		return quoteText(first.Fact.Name)
	}
	for _, next := range observations {
		if next.Node == nil && next.Fact.Name != kb.ObjectiveName && hasNode(next.Fact, first.Node) {
			return catalog.TermInFact.Fill(quoteFormula(first.Node), quoteText(next.Fact.Name))
		}
	}
	return quoteFormula(first.Node)
}

func hasNode(fact *kb.Fact, target *formula.Node) (isFound bool) {
	for _, root := range fact.ListFormulas() {
		kb.WalkWithCallees(root, func(node *formula.Node) { isFound = isFound || node == target })
	}
	return isFound
}

func quoteFormula(node *formula.Node) catalog.Message {
	const maxLength = 120
	return quoteText(syntax.Truncate(node.Text, maxLength))
}

func quoteText(text string) catalog.Message { return catalog.QuotedText.Fill(value.SanitizeLine(text)) }
