package explain

import (
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// ExplainResult returns a tree that explains result, the result of a run of the job of ref. The
// session does not have to store result.
func ExplainResult(printer i18n.Printer, ref infer.Ref, result *infer.Result) *Node {
	builder := &nodeBuilder{Printer: printer, record: ref.Record}
	return builder.buildPresentedNode(&Node{Kind: Derived, Fact: ref.Path(), ref: ref}, func(node *job.Node) {
		getPresenter(ref.Fact).Explain(node, ref, result)
	})
}

// getPresenter returns the presenter of the job of fact, or nil if it has no job.
func getPresenter(fact *kb.Fact) job.Presenter {
	if spec := fact.JobSpec(); spec != nil {
		return job.GetKind(spec).Presenter
	}
	return nil
}

// getCallPresenter returns the presenter of expr if it is a kb.JobCall, and otherwise nil.
func getCallPresenter(expr *formula.Node) job.CallPresenter {
	call, ok := expr.Extension.(kb.JobCall)
	if !ok {
		return nil
	}
	presenter, _ := getPresenter(call.JobFact()).(job.CallPresenter)
	return presenter
}

// describeJobResult completes node from the result of the job of fact, the variant that gave
// node.ref its value.
func (b *nodeBuilder) describeJobResult(node *Node, fact *kb.Fact) {
	if presenter := getPresenter(fact); presenter != nil {
		b.present(node, func(draft *job.Node) { presenter.Explain(draft, node.ref, node.ref.Result()) })
	}
}

// addManualWork adds the children that explain the answer to node.ref, if it replaces a run.
func (b *nodeBuilder) addManualWork(node *Node) {
	if presenter, ok := getPresenter(node.ref.Fact).(job.AnswerPresenter); ok {
		b.present(node, func(draft *job.Node) { presenter.ExplainAnswer(draft, node.ref) })
	}
}

// addJobCall queues a child that explains expr, if it is a kb.JobCall.
func (b *nodeBuilder) addJobCall(expr *formula.Node) {
	presenter := getCallPresenter(expr)
	if presenter == nil {
		return
	}
	b.addChild(func() *Node {
		child := &nodeBuilder{Printer: b.Printer, record: b.record, bindings: b.bindings}
		return child.buildPresentedNode(&Node{Kind: Step}, func(node *job.Node) { presenter.ExplainCall(node, expr) })
	})
}

// summarizeJobCall returns the caveats of expr, or "" if it is not a kb.JobCall.
func (b *nodeBuilder) summarizeJobCall(expr *formula.Node) string {
	if expr.Kind == formula.Convert {
		expr = expr.Args[0]
	}
	var node Node
	if presenter := getCallPresenter(expr); presenter != nil {
		b.present(&node, func(draft *job.Node) { presenter.SummarizeCall(draft, expr) })
	}
	return node.Text
}

// formatEvalError formats the evaluation error v, with any detail from the job that caused it.
func formatEvalError(printer i18n.Printer, eval *infer.Eval, v value.Value) string {
	node := &Node{Text: printer.FormatEvalError(eval, v)}
	origin, hasOrigin := eval.FindErrorOrigin(v)
	if !hasOrigin {
		return node.Text
	}
	if presenter, ok := getPresenter(origin.Fact).(job.ErrorPresenter); ok && origin.Result() != nil {
		builder := &nodeBuilder{Printer: printer, record: origin.Record}
		builder.present(node, func(draft *job.Node) { presenter.ExplainError(draft, origin.Result()) })
	}
	return node.Text
}
