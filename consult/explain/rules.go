package explain

import (
	"slices"
	"sync"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// A ruleExplainer explains how the rules of a fact determined its value.
type ruleExplainer struct{ *nodeBuilder }

func isRuleFalse(attempt infer.RuleEvaluation) bool { return attempt.Holds.IsFalse() }

// describeRules completes node for a value that comes from rules. The rules that are false are
// grouped under one child.
func (e ruleExplainer) describeRules(node *Node, trace infer.Trace) {
	fact := trace.Fact
	if hasConflict(node.ref) {
		e.addConflictingRules(fact)
		return
	}
	applicable := slices.DeleteFunc(slices.Clone(trace.Rules), isRuleFalse)
	failed := slices.DeleteFunc(slices.Clone(trace.Rules), func(attempt infer.RuleEvaluation) bool { return !isRuleFalse(attempt) })
	one, many := catalog.OtherFails, catalog.OthersFail
	if fact.HitPolicy <= kb.HitUnique && len(applicable) == 1 && applicable[0].Holds.IsTrue() {
		e.describeFiredRule(node, applicable[0].Rule)
		one = catalog.EarlierFails
		many = catalog.EarlierFail
		if fact.HitPolicy == kb.HitUnique {
			// Rule order is irrelevant under this hit policy, but another version of the policy is not.
			failed = nil
			e.addRules(fact, e.listRulesNotInForce(fact))
		}
	} else {
		hitPolicyMessages := []catalog.Message{catalog.RulesAgree, catalog.RulesAgree, catalog.RulesLeast, catalog.RulesMost, catalog.RulesSum, catalog.RulesAll, catalog.RulesCertain}
		if fact.HitPolicy == kb.HitOdds {
			node.Text = e.SprintfSpaced(catalog.FromPrior, node.Text, e.FormatPrecise(fact.DegreeSpec(), fact.PriorBelief))
		} else if node.value.IsConcrete() {
			node.Text = e.SprintfSpaced(hitPolicyMessages[fact.HitPolicy], node.Text)
		}
		e.addRules(fact, applicable)
		if !slices.ContainsFunc(applicable, func(attempt infer.RuleEvaluation) bool { return !attempt.Holds.IsSymbolic() }) {
			e.addFallback(node.ref, fact)
		}
	}
	if len(failed) > 0 {
		e.addChild(func() *Node {
			group := ruleExplainer{e.newChildBuilder()}
			group.addRules(fact, failed)
			text := e.SprintfSpaced(many, e.FormatInt(len(failed)))
			if len(failed) == 1 {
				text = e.Sprintf(one)
			}
			return group.attachChildren(&Node{Kind: Fails, Text: text})
		})
	}
}

// hasConflict reports whether ref fails because two of its own rules hold and disagree.
func hasConflict(ref infer.Ref) bool {
	actual := ref.Record.Eval().Settle(ref.Value)
	return isErrorOrigin(ref, actual) && actual.EvalError().Code == value.RuleConflict
}

// addConflictingRules adds a child for each rule of fact that holds or may hold. Rule order is
// irrelevant to a conflict, so the list does not stop at the first.
func (e ruleExplainer) addConflictingRules(fact *kb.Fact) {
	var holding []infer.RuleEvaluation
	for _, rule := range fact.Rules {
		holds := e.evalRuleCondition(rule)
		if holds.IsTrue() || holds.IsSymbolic() {
			holding = append(holding, infer.RuleEvaluation{Rule: rule, Holds: holds})
		}
	}
	e.addRules(fact, holding)
}

// addFallback adds a child for the value that ref takes if none of its undecided rules holds.
func (e ruleExplainer) addFallback(ref infer.Ref, fact *kb.Fact) {
	if answer := ref.Answer(); fact.IsInput && answer.IsConcrete() {
		e.addChild(func() *Node {
			node := &Node{Kind: Answer, Text: e.SprintfSpaced(catalog.Otherwise, e.formatValue(&fact.FormatSpec, answer))}
			factExplainer{e.newChildBuilder()}.describeAnswerSource(node, ref)
			return node
		})
	} else if fact.Else != nil {
		e.addChild(func() *Node {
			child := ruleExplainer{e.newChildBuilder()}
			node := &Node{Kind: Step, value: e.evalFormula(fact.Else)}
			node.Text = e.SprintfSpaced(catalog.Otherwise, e.formatValue(&fact.FormatSpec, node.value))
			child.describeFormula(node, fact.Else)
			return child.attachChildren(node)
		})
	}
}

// addRules adds a child for each of rules, which belong to fact.
func (e ruleExplainer) addRules(fact *kb.Fact, rules []infer.RuleEvaluation) {
	// A false rule is described as excluding its conclusion, unless that value is still possible.
	possible := sync.OnceValue(func() value.IntervalSet { return e.record.Ref(fact).Verdict().Possible.Intervals })
	groups := e.groupRowsNotInForce(rules)
	e.addChildren(len(groups), func(i int) *Node {
		attempt := groups[i][0]
		if e.isNotInForce(attempt.Rule) {
			return e.buildNotInForceNode(attempt.Rule, len(groups[i]) > 1)
		}
		then := attempt.Then
		return e.buildRuleNode(fact, attempt, fact.Type.Kind == value.Choice && then.IsConcrete() && !possible().Contains(then.Value))
	})
}

// describeFiredRule completes node with the conclusion, condition and citation of rule.
func (e ruleExplainer) describeFiredRule(node *Node, rule *kb.Rule) {
	e.describeFormula(node, rule.Then)
	if rule.If != nil {
		node.Text = e.SprintfSpaced(catalog.BecauseReason, node.Text, e.describeCondition(rule.If))
	}
	e.setCitation(node, rule)
	node.Because = e.FormatReason(e.record, rule.Because)
}

func (b *nodeBuilder) setCitation(node *Node, rule *kb.Rule) {
	node.setRuleLocation(rule)
	node.Rule = FormatCitation(b.Printer, rule)
	node.isTableRow = rule.RowNumber > 0
	if rule.ReasonCode != "" && node.Kind != Fails {
		node.ReasonCode = rule.ReasonCode
		node.reasonCodeText = b.Sprintf(catalog.ReasonCode, rule.ReasonCode)
	}
}

// setRuleLocation records the reference of rule, and where rule is written: in the base, or in a data
// file.
func (n *Node) setRuleLocation(rule *kb.Rule) {
	n.Reference = rule.Reference
	n.Location = rule.Span.String()
	n.FileLocation = i18n.LocateRule(rule)
}

// FormatCitation returns the name of rule, or its table and row.
func FormatCitation(printer i18n.Printer, rule *kb.Rule) string {
	if rule.RowNumber == 0 {
		return printer.SprintfSpaced(catalog.InRule, value.SanitizeLine(rule.Name))
	}
	return printer.FormatTableRow(rule)
}

// buildRuleNode explains attempt, the evaluation of one rule of fact. ruledOut is true if fact can
// no longer take the rule's conclusion.
func (e ruleExplainer) buildRuleNode(fact *kb.Fact, attempt infer.RuleEvaluation, ruledOut bool) *Node {
	if fires, _ := attempt.Holds.PossibleTruths(); fires && attempt.Strength != nil {
		return e.buildContributionNode(fact, attempt)
	}
	child := ruleExplainer{e.newChildBuilder()}
	spec := fact.FormatSpec
	spec.Type = attempt.Then.Type
	then := e.evalFormula(attempt.Then)
	node := &Node{Kind: Holds, Text: child.formatValue(&spec, then), value: then}
	conclusion := node.Text
	if !attempt.Then.IsConcrete() {
		conclusion = child.formatWithLabels(attempt.Then)
	}
	switch {
	case attempt.Holds.IsTrue():
		if fact.HitPolicy == kb.HitSum && then.IsConcrete() && then.Sign() > 0 {
			node.Text = "+" + node.Text
		}
		if isOutranked(e.record, fact, attempt.Rule) {
			node.Text = e.SprintfSpaced(catalog.Outranked, node.Text)
		}
		child.describeFiredRule(node, attempt.Rule)
	case attempt.Holds.IsFalse() && ruledOut:
		node.Kind = Fails
		node.value = value.False
		node.Text = e.SprintfSpaced(catalog.WouldGive, e.Quote(conclusion), child.describeCondition(attempt.If))
	case attempt.Holds.IsError():
		node.Kind = Error
		node.value = attempt.Holds
		node.setRuleLocation(attempt.Rule)
		node.Text = i18n.Capitalize(e.SprintfSpaced(catalog.RuleEvalFailed, FormatCitation(e.Printer, attempt.Rule), child.describeCondition(attempt.If)))
		return child.attachChildren(node)
	case attempt.Holds.IsFalse():
		node.Kind = Fails
		node.value = value.False
		node.setRuleLocation(attempt.Rule)
		node.Text = i18n.Capitalize(e.SprintfSpaced(catalog.DoesNotHold, FormatCitation(e.Printer, attempt.Rule), child.describeCondition(attempt.If)))
		return child.attachChildren(node)
	default:
		node.Kind = MayHold
		node.value = value.UnknownIfAnySymbolic(attempt.Holds, then)
		node.Text = e.SprintfSpaced(catalog.MayGive, conclusion, child.describePendingConjuncts(attempt.If))
		node.Because = e.formatPendingReason(attempt.Rule)
		child.formatWithValues(attempt.Then)
	}
	child.setCitation(node, attempt.Rule)
	if isOutranked(e.record, fact, attempt.Rule) {
		node.Because = ""
		node.ReasonCode = ""
		node.reasonCodeText = ""
	}
	return child.attachChildren(node)
}

// formatPendingReason returns the reason of rule, which may hold. If the reason mentions an
// undecided value, it returns a sentence that states the rule's condition.
func (e ruleExplainer) formatPendingReason(rule *kb.Rule) string {
	for _, part := range rule.Because.GetParts(e.Lang) {
		if part.Formula != nil && e.evalFormula(part.Formula).IsSymbolic() {
			return e.SprintfSpaced(catalog.RuleAppliesIf, e.newChildBuilder().formatWithLabels(rule.If))
		}
	}
	return e.FormatReason(e.record, rule.Because)
}

// describeElse completes node for a fact none of whose rules holds, and adds those rules as
// children.
func (e ruleExplainer) describeElse(node *Node, trace infer.Trace) {
	e.describeFactFormula(node, trace.Fact, trace.Fact.Else)
	node.Location = trace.Fact.Span.String()
	switch count := len(trace.Rules); {
	case trace.Source == infer.NoRule:
	case count == 1:
		node.Text = e.SprintfSpaced(catalog.BecauseReason, node.Text, e.Sprintf(catalog.RuleFails))
	case count > 1:
		node.Text = e.SprintfSpaced(catalog.BecauseReason, node.Text, e.SprintfSpaced(catalog.RulesFail, e.FormatInt(count)))
	}
	e.addRules(trace.Fact, trace.Rules)
}
