package explain

import (
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
)

// A nodeBuilder builds one Node from conditions and calculations. Each fact or call that the node's
// text uses is queued in children, which attachChildren attaches to the node. The explainer types
// each use a nodeBuilder to explain one subject: a fact, its rules, a proof or an unmet target.
//
// A build method returns a new node, and an add method queues children. A describe method returns
// or completes a node's text, and may also queue children.
type nodeBuilder struct {
	formatter

	// parentLocation is the row of a file that the text of the parent node cites, and
	// citedLocation the one that the text of this node cites. Either may be zero.
	parentLocation, citedLocation infer.FileLocation

	children      []func() *Node
	addedFacts    map[infer.Ref]bool
	addedFormulas map[*formula.Node]bool
}

// newChildBuilder returns an empty builder for the same record, without bindings.
func (b *nodeBuilder) newChildBuilder() *nodeBuilder {
	return &nodeBuilder{Printer: b.Printer, record: b.record}
}

func (b *nodeBuilder) addChild(build func() *Node) { b.children = append(b.children, build) }

func (b *nodeBuilder) addLeaf(kind Kind, text string) {
	b.addChild(func() *Node { return &Node{Kind: kind, Text: text} })
}

// addChildren queues build(i) for each i below count. Beyond MaxChildren it adds only a count of
// the rest.
func (b *nodeBuilder) addChildren(count int, build func(i int) *Node) {
	for i := range min(count, MaxChildren) {
		b.addChild(func() *Node { return build(i) })
	}
	if count > MaxChildren {
		b.addLeaf(Step, b.SprintfSpaced(catalog.MoreItems, b.FormatInt(count-MaxChildren)))
	}
}

// attachChildren makes the queued children those of node, to be built on demand, and returns node.
func (b *nodeBuilder) attachChildren(node *Node) *Node {
	node.buildChildren = func() (children []*Node) {
		for _, build := range b.children {
			children = append(children, build())
		}
		return children
	}
	return node
}

// addFact queues the explanation of ref, unless it is already queued or belongs to a summary
// record.
func (b *nodeBuilder) addFact(ref infer.Ref) {
	if b.addedFacts == nil {
		b.addedFacts = map[infer.Ref]bool{}
	}
	if !b.addedFacts[ref] && !ref.Record.IsSummary() {
		b.addedFacts[ref] = true
		b.addChild(func() *Node { return explainFactBelow(b.Printer, ref, b.citedLocation) })
	}
}

// unwrapGenerated returns the formula behind expr if the loader generated it as a hidden fact or a
// threshold test, and otherwise expr.
func unwrapGenerated(expr *formula.Node) *formula.Node {
	if fact := kb.GetReferencedFact(expr); expr.Kind == formula.FactRef && fact.IsHidden {
		return fact.Formula
	}
	if thresholdTest, ok := expr.Extension.(kb.ThresholdTest); ok {
		return thresholdTest.Condition
	}
	return expr
}

// addDependency queues, once, a child that explains expr if it is a fact, a fold, a function call
// or a kb.JobCall.
func (b *nodeBuilder) addDependency(expr *formula.Node) {
	if b.addedFormulas[expr] {
		return
	}
	if b.addedFormulas == nil {
		b.addedFormulas = map[*formula.Node]bool{}
	}
	b.addedFormulas[expr] = true
	b.addJobCall(expr)
	switch expr.Kind {
	case formula.FactRef, formula.Field:
		ref, ok := b.resolveRef(expr)
		if ok {
			b.addFact(ref)
		}
		if expr.Kind == formula.Field && (!ok || expr.Args[0].Kind != formula.FactRef || !kb.GetReferencedFact(expr.Args[0]).IsInput) {
			b.formatWithValues(expr.Args[0])
		}
	case formula.Item:
		b.addSelectedItem(expr)
	case formula.Fold:
		b.addChild(func() *Node { return b.buildFoldNode(expr) })
	case formula.Call:
		if expr.IsForecast() {
			b.addForecast(expr)
		}
		if expr.IsReasonCodes() {
			b.addReasonCodes(expr.Args[0])
		}
	case formula.Apply:
		b.addChild(func() *Node { return b.buildCallNode(expr) })
	}
}
