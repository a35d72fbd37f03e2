package explain

import (
	"slices"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
)

// describeDecisionVariable appends to node the problem that chose its value or its list's order,
// and makes that problem the first child.
func (e factExplainer) describeDecisionVariable(node *Node, variable *kb.DecisionVariable) {
	problem, phrase := e.record.Ref(variable.Problem.Fact), catalog.ChosenBy
	if variable.IsPermutation {
		phrase = catalog.OrderedBy
	}
	if node.value.IsConcrete() {
		node.Kind = Derived
		node.Text = e.SprintfSpaced(phrase, node.Text, e.Quote(e.FormatLabel(problem)))
	}
	e.children = slices.Insert(e.children, 0, func() *Node { return ExplainFact(e.Printer, problem) })
}

// isChangedByMoves reports whether ref is a state variable of a manual problem whose move list is
// non-empty or symbolic.
func isChangedByMoves(ref infer.Ref) bool {
	if ref.Fact.ManualProblem == nil || ref.Fact.IsMoveList() {
		return false
	}
	moves := ref.Record.Ref(ref.Fact.ManualProblem.Fact).Value()
	return moves.IsSymbolic() || len(moves.Items()) > 0
}

// describeMovedFact completes node for a state variable ref, and adds its problem as a child.
func (e factExplainer) describeMovedFact(node *Node, ref infer.Ref) {
	problem := ref.Record.Ref(ref.Fact.ManualProblem.Fact)
	e.addFact(problem)
	if node.value.IsConcrete() {
		node.Text = e.SprintfSpaced(catalog.AfterMoves, node.Text, e.FormatMoveCount(len(problem.Value().Items())))
	}
}

// isRunResult reports whether record is part of the result of a run, rather than an answer.
func isRunResult(record *infer.Record) bool {
	return record.OwnerFact != nil && record.OwnerFact.IsRunnable() && !record.OwnerFact.IsInput
}
