package explain

import (
	"cmp"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// isNotInForce reports whether the case's date is certainly outside the effective period of rule.
func (b *nodeBuilder) isNotInForce(rule *kb.Rule) bool {
	return rule.Effective != nil && b.evalFormula(rule.Effective).IsFalse()
}

// listRulesNotInForce returns the rules of fact that are certainly not in force.
func (e ruleExplainer) listRulesNotInForce(fact *kb.Fact) (rules []infer.RuleEvaluation) {
	for _, rule := range fact.Rules {
		if e.isNotInForce(rule) {
			rules = append(rules, infer.RuleEvaluation{Rule: rule, Holds: value.False})
		}
	}
	return rules
}

// groupRowsNotInForce returns one group for the rows of each table that is not in force as a whole,
// and one for each of the other rules.
func (e ruleExplainer) groupRowsNotInForce(rules []infer.RuleEvaluation) (groups [][]infer.RuleEvaluation) {
	for i, attempt := range rules {
		if i > 0 && attempt.Effective == rules[i-1].Effective && e.isNotInForce(attempt.Rule) {
			groups[len(groups)-1] = append(groups[len(groups)-1], attempt)
		} else {
			groups = append(groups, []infer.RuleEvaluation{attempt})
		}
	}
	return groups
}

// buildNotInForceNode states that rule, or with isWholeTable its table, is not in force.
func (e ruleExplainer) buildNotInForceNode(rule *kb.Rule, isWholeTable bool) *Node {
	name := FormatCitation(e.Printer, rule)
	if isWholeTable {
		name = e.SprintfSpaced(catalog.TableByTitle, e.Quote(cmp.Or(e.Localize(rule.Title), value.SanitizeLine(rule.Name))))
	}
	child := e.newChildBuilder()
	node := &Node{Kind: Fails, value: value.False}
	node.Text = i18n.Capitalize(e.SprintfSpaced(catalog.RuleNotInForce, name, child.describeCondition(rule.Effective)))
	node.setRuleLocation(rule)
	return child.attachChildren(node)
}
