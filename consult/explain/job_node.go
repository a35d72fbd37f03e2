package explain

import (
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// A jobNodeBuilder is the job.NodeBuilder through which a job.Presenter writes node.
type jobNodeBuilder struct {
	builder *nodeBuilder
	node    *Node
	draft   job.Node // the presenter's copy of the fields of node
	// isFactNode is true if node is the finished explanation of a fact, with children of its own.
	isFactNode bool
	excluded   []infer.Ref
}

// present lets write complete node, and queues the children that it adds in b.
func (b *nodeBuilder) present(node *Node, write func(*job.Node)) *jobNodeBuilder {
	j := &jobNodeBuilder{builder: b}
	j.draft = job.Node{Printer: b.Printer, NodeBuilder: j, Record: b.record}
	j.setNode(node)
	write(&j.draft)
	j.node.Kind = Kind(j.draft.Kind)
	j.node.Text = j.draft.Text
	j.node.Location = j.draft.Location
	j.node.value = j.draft.Value
	return j
}

// buildPresentedNode returns the node that write makes of node, with its children.
func (b *nodeBuilder) buildPresentedNode(node *Node, write func(*job.Node)) *Node {
	j := b.present(node, write)
	if !j.isFactNode {
		b.attachChildren(j.node)
	}
	for _, ref := range j.excluded {
		excludeFact(ref, j.node)
	}
	return j.node
}

func (j *jobNodeBuilder) setNode(node *Node) {
	j.node = node
	j.draft.Kind = view.TreeKind(node.Kind)
	j.draft.Text = node.Text
	j.draft.Location = node.Location
	j.draft.Value = node.value
}

func (j *jobNodeBuilder) AddFact(ref infer.Ref) { j.builder.addFact(ref) }

func (j *jobNodeBuilder) AddLeaf(kind view.TreeKind, text string) {
	j.builder.addLeaf(Kind(kind), text)
}

func (j *jobNodeBuilder) AddChild(record *infer.Record, build func(*job.Node)) {
	j.builder.addChild(func() *Node {
		child := &nodeBuilder{Printer: j.builder.Printer, record: record}
		return child.buildPresentedNode(&Node{Kind: Step}, build)
	})
}

func (j *jobNodeBuilder) AddChildren(count int, build func(*job.Node, int)) {
	j.builder.addChildren(count, func(index int) *Node {
		return j.builder.newChildBuilder().buildPresentedNode(&Node{Kind: Step}, func(child *job.Node) { build(child, index) })
	})
}

func (j *jobNodeBuilder) DescribeFact(ref infer.Ref) {
	j.setNode(ExplainFact(j.builder.Printer, ref))
	j.isFactNode = true
}

func (j *jobNodeBuilder) DescribeFormula(label string, expr *formula.Node) {
	if ref, ok := j.builder.resolveRef(expr); ok {
		j.DescribeFact(ref)
		return
	}
	node := j.builder.newStepNode(expr, label)
	j.builder.describeFormula(node, expr)
	j.setNode(node)
}

func (j *jobNodeBuilder) StateValue(label string, format *value.FormatSpec, expr *formula.Node) {
	verdict := j.builder.evalVerdict(expr)
	j.draft.Text = j.builder.formatStatement(label, format, verdict)
	j.draft.Value = verdict.Value
}

func (j *jobNodeBuilder) DescribeFileResult() {
	j.builder.describeFileResult(j.node)
	j.setNode(j.node)
}

func (j *jobNodeBuilder) ExcludeFact(ref infer.Ref) { j.excluded = append(j.excluded, ref) }

func (j *jobNodeBuilder) DescribeCondition(condition *formula.Node) string {
	return j.builder.describeCondition(condition)
}

func (j *jobNodeBuilder) FormatFormula(expr *formula.Node) string {
	return j.builder.formatWithLabels(expr)
}

func (j *jobNodeBuilder) EvalFormula(expr *formula.Node) value.Value {
	return j.builder.evalFormula(expr)
}

// excludeFact removes ref from the descendants of node, so that a solution is not explained by
// itself.
func excludeFact(ref infer.Ref, node *Node) *Node {
	if buildChildren := node.buildChildren; buildChildren != nil {
		node.buildChildren = func() (children []*Node) {
			for _, child := range buildChildren() {
				if child.ref != ref {
					children = append(children, excludeFact(ref, child))
				}
			}
			return children
		}
	}
	return node
}
