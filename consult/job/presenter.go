package job

import (
	"context"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/check"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/method"
	"idss/kb/value"
)

// A Presenter describes the jobs of one kind to users and authors.
type Presenter interface {
	// Explain completes node, which already states the value of ref, from the result of its job.
	// result is nil while the job is pending.
	Explain(node *Node, ref infer.Ref, result *infer.Result)
	// ListMethods returns the methods that an author can choose, for the base's browser.
	ListMethods() []Method
}

// A Method is an algorithm that an author can choose for a job.
type Method struct {
	// Section is the TOML table under which such a job is declared, such as "models".
	Section  string
	Name     string
	Label    catalog.Message
	Settings []method.Setting // with their default values
}

// An ErrorPresenter is a Presenter that can add detail to the evaluation error of a result.
type ErrorPresenter interface {
	// ExplainError completes node.Text, the message of the error in result.
	ExplainError(node *Node, result *infer.Result)
}

// A CallPresenter is the Presenter of a kind whose results formulas query with a kb.JobCall.
type CallPresenter interface {
	// ExplainCall makes the empty node the explanation of call.
	ExplainCall(node *Node, call *formula.Node)
	// SummarizeCall sets node.Text to what a user should know before relying on call, if anything.
	SummarizeCall(node *Node, call *formula.Node)
}

// An AnswerPresenter is the Presenter of a kind whose work the user can do by hand, as the answer to
// the job's fact.
type AnswerPresenter interface {
	// ExplainAnswer adds to node the children that explain the answer to ref.
	ExplainAnswer(node *Node, ref infer.Ref)
}

// A Checker finds the defects of a job that static analysis cannot.
type Checker interface {
	// Check returns the findings about the job of fact. eval has the defaults as its answers. It
	// returns an error only if ctx is done or the analysis itself fails.
	Check(ctx context.Context, eval *infer.Eval, fact *kb.Fact) ([]check.Finding, error)
}

// A Node is a sentence of an explanation while a Presenter writes it.
type Node struct {
	i18n.Printer
	NodeBuilder
	// Record is the record in which the node evaluates formulas.
	Record *infer.Record

	Kind view.TreeKind
	Text string
	// Location is the file and line of the declaration that the node explains.
	Location string
	// Value is the value of the fact or formula that the node explains.
	Value value.Value
}

// A NodeBuilder gives a Node its children, and phrases formulas for it. Package explain implements
// it. The build functions are called lazily, each with an empty node.
type NodeBuilder interface {
	// AddFact adds the explanation of ref as a child, unless it is one already.
	AddFact(ref infer.Ref)
	// AddLeaf adds a child that has no children.
	AddLeaf(kind view.TreeKind, text string)
	// AddChild adds a child that evaluates its formulas in record.
	AddChild(record *infer.Record, build func(child *Node))
	// AddChildren adds count children. Of a long list it shows the first items and a count.
	AddChildren(count int, build func(child *Node, index int))

	// DescribeFact makes the empty node the explanation of ref.
	DescribeFact(ref infer.Ref)
	// DescribeFormula makes the empty node the explanation of expr, which it calls label unless expr
	// only names a fact.
	DescribeFormula(label string, expr *formula.Node)
	// StateValue makes the empty node state that expr, called label, has its value in format.
	StateValue(label string, format *value.FormatSpec, expr *formula.Node)
	// DescribeFileResult completes the node of a fact with the file and the rows that its job read.
	// The Report of the job's result must be an infer.FileReport.
	DescribeFileResult()
	// ExcludeFact removes ref from the node's descendants.
	ExcludeFact(ref infer.Ref)

	// DescribeCondition returns a clause that says why condition holds or fails, and adds the facts
	// that it mentions as children.
	DescribeCondition(condition *formula.Node) string
	// FormatFormula returns expr with labels in place of names.
	FormatFormula(expr *formula.Node) string
	// EvalFormula evaluates expr, and refines a symbolic result by branch-and-prune.
	EvalFormula(expr *formula.Node) value.Value
}

// ExplainPending completes node for ref, whose run has not started, and adds the unknown inputs of
// that run as children.
func ExplainPending(node *Node, ref infer.Ref) {
	node.Text = node.SprintfSpaced(catalog.NotYetSolved, node.FormatLabel(ref))
	for _, unknown := range node.Record.Eval().FindUnknownRefs(EvalInputs(ref)) {
		if unknown != ref {
			node.AddFact(unknown)
		}
	}
}
