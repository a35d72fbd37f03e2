package explain

import (
	"idss/kb"
	"idss/kb/catalog"
)

// describeTableCall completes node, that of a call whose arguments are the builder's bindings, with the
// row of table that matches. If that is undecided, it adds a child for each row that may.
func (e ruleExplainer) describeTableCall(node *Node, table *kb.FunctionTable) {
	var possible []*kb.Rule
	for _, rule := range table.Rules {
		if rule.If != nil && e.evalUnrefined(rule.If).IsFalse() {
			continue
		}
		isCertain := rule.If == nil || !e.evalUnrefined(rule.If).IsSymbolic()
		if isCertain && possible == nil {
			if rule.If == nil || e.evalUnrefined(rule.If).IsTrue() {
				e.describeFiredRule(node, rule)
			}
			return
		}
		possible = append(possible, rule)
		if isCertain {
			break
		}
	}
	e.addChildren(len(possible), func(i int) *Node { return e.buildPossibleRowNode(possible[i]) })
}

// buildPossibleRowNode explains rule, a row of a function's table that may give the call's result.
func (e ruleExplainer) buildPossibleRowNode(rule *kb.Rule) *Node {
	child := &nodeBuilder{Printer: e.Printer, record: e.record, bindings: e.bindings}
	conclusion := child.formatWithLabels(rule.Then)
	node := &Node{Kind: MayHold, Text: e.SprintfSpaced(catalog.Otherwise, conclusion)}
	if rule.If != nil && child.evalFormula(rule.If).IsSymbolic() {
		node.Text = e.SprintfSpaced(catalog.MayGive, conclusion, child.describePendingConjuncts(rule.If))
	}
	child.setCitation(node, rule)
	return child.attachChildren(node)
}
