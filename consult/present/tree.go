package present

import (
	"sync"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
)

// ExplainGoals returns a tree for each goal of sess, which explains how it got its value.
func ExplainGoals(printer i18n.Printer, sess *session.Session) []*view.Tree {
	return buildTrees(explain.ExplainGoals(printer, sess))
}

// ExplainAlternatives returns trees that explain why each decided choice or Boolean goal has
// none of its other values.
func ExplainAlternatives(printer i18n.Printer, sess *session.Session) []*view.Tree {
	return buildTrees(explain.ExplainAlternatives(printer, sess))
}

// BuildTree returns the view of node. Descendants are built on demand.
func BuildTree(node *explain.Node) *view.Tree {
	return &view.Tree{
		Kind:     view.TreeKind(node.Kind),
		Text:     node.Text,
		Path:     node.Fact,
		Formula:  node.Formula,
		Because:  node.Because,
		Source:   node.Source(),
		Plot:     node.Plot,
		Children: sync.OnceValue(func() []*view.Tree { return buildTrees(node.Children()) }),
	}
}

func buildTrees(nodes []*explain.Node) (trees []*view.Tree) {
	for _, node := range nodes {
		trees = append(trees, BuildTree(node))
	}
	return trees
}

// TraceForward returns the steps by which forward chaining would derive the facts of sess.
func TraceForward(printer i18n.Printer, sess *session.Session) view.ForwardTrace {
	var trace view.ForwardTrace
	source := explain.TraceForward(printer, sess)
	for _, addition := range source.Given {
		trace.Given = append(trace.Given, view.ForwardStep{Text: addition.Text})
	}
	for _, addition := range source.Steps {
		explainStep := func() *view.Tree { return BuildTree(addition.Explain()) }
		trace.Steps = append(trace.Steps, view.ForwardStep{Text: addition.Text, Origin: addition.Origin, Explain: explainStep})
	}
	return trace
}
