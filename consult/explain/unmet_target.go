package explain

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// ExplainUnmetTarget explains why sess does not meet target: each rule that could have met it, and
// what prevented that rule. If target is met, it is equivalent to ExplainFact.
func ExplainUnmetTarget(printer i18n.Printer, sess *session.Session, target session.Target) *Node {
	sess = sess.WithoutOpenLists()
	met := target.NewCondition(sess.Eval.Root)
	return unmetTarget{sess.Eval.Root.Ref(target.Fact), target.ToFormula(), target.ToIntervalSet(), sess.Eval.Settle(met)}.buildNode(printer)
}

// ExplainAlternatives explains, for each decided choice or Boolean goal, why it has none of its
// other values.
func ExplainAlternatives(printer i18n.Printer, sess *session.Session) (roots []*Node) {
	for _, goal := range sess.Outcome().Goals {
		if targets := goal.ListAlternativeTargets(); goal.IsDecided() && targets != nil {
			builder := &nodeBuilder{Printer: printer}
			builder.addChildren(len(targets), func(i int) *Node { return ExplainUnmetTarget(printer, sess, targets[i]) })
			roots = append(roots, builder.attachChildren(&Node{Kind: Step, Text: printer.SprintfSpaced(catalog.WhyNotOthers, printer.FormatLabel(goal.Ref))}))
		}
	}
	return roots
}

// A targetExplainer explains what prevents a fact from meeting a target.
type targetExplainer struct{ *nodeBuilder }

// An unmetTarget is a fact with the set of values that would meet a target. met is the value of
// the test that the fact is in that set.
type unmetTarget struct {
	infer.Ref
	subject  *formula.Node // the fact as an operand of the comparison
	accepted value.IntervalSet
	met      value.Value
}

func (u unmetTarget) formatSpec() *value.FormatSpec {
	return &value.FormatSpec{Type: u.subject.Type.ItemType(), Unit: u.Fact.Unit}
}

// mayProduce reports whether expr can evaluate to an accepted value, under any answers.
func (u unmetTarget) mayProduce(expr *formula.Node) bool {
	if expr.Kind == formula.If {
		return u.mayProduce(expr.Args[1]) || u.mayProduce(expr.Args[2])
	}
	return !expr.IsConcrete() || expr.Value.IsList() || u.accepted.Contains(expr.Value)
}

// buildNode explains why the fact has no accepted value, according to the source of its value.
func (u unmetTarget) buildNode(printer i18n.Printer) *Node {
	factNode, trace := ExplainFact(printer, u.Ref), u.Trace()
	if u.met.IsTrue() {
		return factNode
	}
	builder := targetExplainer{&nodeBuilder{Printer: printer, record: u.Record}}
	node := &Node{Kind: Fails, Text: builder.describeUnmetTarget(u), ref: u.Ref}
	node.dedupKey = u.Path() + node.Text
	if u.met.IsSymbolic() {
		node.Kind = MayHold
	}
	fact := trace.Fact
	switch ruled := trace.Source == infer.FromRules || trace.Source == infer.FromElse || trace.Source == infer.NoRule; {
	case trace.Source == infer.NotApplicable && fact.When.Kind != formula.Const:
		builder.addFailingConditions(fact.When, true)
	case trace.Source == infer.Computed && fact.HypothesisType == nil && fact.Formula != nil && fact.Formula.Kind != formula.Const && hasBranches(fact.Formula):
		node.Location = fact.Span.String()
		builder.addFormulaBranches(u, fact.Formula)
	case ruled && fact.HitPolicy <= kb.HitUnique && !hasConflict(u.Ref):
		builder.addOrderedRules(u, fact)
	case ruled:
		builder.addCumulativeRules(u, factNode, fact)
	default:
		builder.addChild(func() *Node { return factNode })
	}
	return builder.attachChildren(node)
}

// hasBranches reports whether expr is an "if" or a condition.
func hasBranches(expr *formula.Node) bool {
	return expr.Kind == formula.If || expr.Type.Kind == value.Boolean
}

// describeUnmetTarget states the fact's actual value and the accepted values.
func (e targetExplainer) describeUnmetTarget(target unmetTarget) string {
	v, spec := e.evalFormula(target.subject), target.formatSpec()
	label, accepted := e.FormatLabel(target.Ref), e.FormatIntervalSet(spec, target.accepted)
	switch {
	case target.met.IsSymbolic():
		return e.SprintfSpaced(catalog.MayYetBe, label, accepted)
	case !v.IsConcrete():
		return e.SprintfSpaced(catalog.CannotBe, label, accepted)
	case v.IsList():
		spec.Type = target.subject.Type
		return e.SprintfSpaced(catalog.FactIsNot, label, e.formatValue(spec, v), accepted)
	}
	var limits []value.Value
	for _, edge := range target.accepted {
		if spec.Type.Kind == value.Number {
			limits = append(limits, edge.Value)
		}
	}
	return e.appendMargin(e.SprintfSpaced(catalog.FactIsNot, label, e.formatValue(spec, v, limits...), accepted), formula.NewInTest(target.subject, target.accepted))
}

// addOrderedRules adds a child for each rule of fact, and its "else", that could meet target. The
// first rule that holds decides fact, so earlier rules can shadow later ones.
func (e targetExplainer) addOrderedRules(target unmetTarget, fact *kb.Fact) {
	var builders []func() *Node
	var blocking []*kb.Rule // earlier rules that may hold and conclude another value
	isDecided := false      // one of blocking certainly holds
	for _, rule := range fact.Rules {
		holds := e.evalRuleCondition(rule)
		if earlierRules, isShadowed := blocking, isDecided; target.mayProduce(rule.Then) {
			builders = append(builders, func() *Node { return e.buildCandidateNode(target, rule, earlierRules, isShadowed) })
		}
		if !holds.IsFalse() && !value.In(e.evalFormula(rule.Then), target.accepted).IsTrue() {
			blocking = append(blocking, rule)
			isDecided = isDecided || !holds.IsSymbolic()
		}
	}
	if fact.Else != nil && target.mayProduce(fact.Else) {
		builders = append(builders, func() *Node { return e.buildElseNode(target, fact, blocking) })
	}
	if builders == nil {
		e.addLeaf(Step, e.SprintfSpaced(catalog.NoRuleGives, e.FormatIntervalSet(target.formatSpec(), target.accepted)))
	}
	e.addChildren(len(builders), func(i int) *Node { return builders[i]() })
}

// newRuleSummaryNode returns a node whose text is message, filled in with the citation and the
// conclusion of rule.
func (e targetExplainer) newRuleSummaryNode(target unmetTarget, rule *kb.Rule, kind Kind, message catalog.Message) *Node {
	conclusion := e.formatWithLabels(rule.Then)
	if rule.Then.IsConcrete() && !rule.Then.Value.IsList() && rule.Strength == nil {
		conclusion = e.formatValue(target.formatSpec(), rule.Then.Value)
	}
	if rule.Strength != nil {
		conclusion = e.FormatIntervalSet(target.formatSpec(), target.accepted)
	}
	node := &Node{Kind: kind, Text: i18n.Capitalize(e.SprintfSpaced(message, FormatCitation(e.Printer, rule), conclusion)), Because: e.FormatReason(e.record, rule.Because)}
	node.setRuleLocation(rule)
	return node
}

// buildCandidateNode explains why rule did not meet target. earlierRules holds the rules that may
// take precedence, and isShadowed is true if one of them certainly does.
func (e targetExplainer) buildCandidateNode(target unmetTarget, rule *kb.Rule, earlierRules []*kb.Rule, isShadowed bool) *Node {
	child := targetExplainer{e.newChildBuilder()}
	kind, message := Holds, catalog.RuleHolds
	switch holds := e.evalRuleCondition(rule); {
	case e.isNotInForce(rule):
		child.addFailingConditions(rule.Effective, true)
		return child.attachChildren(e.newRuleSummaryNode(target, rule, Fails, catalog.CandidateNotInForce))
	case holds.IsFalse() || holds.IsError():
		kind = Fails
		message = catalog.RuleConditionFalse
	case isShadowed:
		kind = Fails
		message = catalog.RuleShadowed
	case holds.IsSymbolic():
		kind = MayHold
		message = catalog.RuleMayHold
	}
	if rule.If != nil {
		child.addFailingConditions(rule.If, true)
	}
	if !rule.Then.IsConcrete() && rule.Strength == nil {
		child.addFormulaBranches(target, rule.Then)
	}
	if message == catalog.RuleConditionFalse && isShadowed { // making its condition true would not suffice
		child.addChild(func() *Node {
			shadowing := targetExplainer{e.newChildBuilder()}
			shadowing.addBlockingRules(target, earlierRules)
			return shadowing.attachChildren(&Node{Kind: Step, Text: e.Sprintf(catalog.AlsoShadowed)})
		})
	} else if message != catalog.RuleConditionFalse {
		child.addBlockingRules(target, earlierRules)
	}
	return child.attachChildren(e.newRuleSummaryNode(target, rule, kind, message))
}

// buildElseNode explains why fact did not take its "else" value, by the rules in blocking.
func (e targetExplainer) buildElseNode(target unmetTarget, fact *kb.Fact, blocking []*kb.Rule) *Node {
	child := targetExplainer{e.newChildBuilder()}
	child.addBlockingRules(target, blocking)
	conclusion := e.formatWithLabels(fact.Else)
	if !fact.Else.IsConcrete() {
		child.addFormulaBranches(target, fact.Else)
	}
	return child.attachChildren(&Node{Kind: Step, Text: e.SprintfSpaced(catalog.ElseBlocked, conclusion), Location: fact.Span.String()})
}

// addBlockingRules adds a child for each of rules, with the conditions that make it hold.
func (e targetExplainer) addBlockingRules(target unmetTarget, rules []*kb.Rule) {
	e.addChildren(len(rules), func(i int) *Node {
		child, kind, message := targetExplainer{e.newChildBuilder()}, Holds, catalog.RuleHolds
		holds := e.evalRuleCondition(rules[i])
		if holds.IsSymbolic() {
			kind = MayHold
			message = catalog.RuleMayHold
		}
		if holds.IsError() {
			return ruleExplainer(e).buildRuleNode(target.Fact, infer.RuleEvaluation{Rule: rules[i], Holds: holds}, false)
		}
		if rules[i].If != nil {
			child.addFailingConditions(rules[i].If, false)
		}
		return child.attachChildren(e.newRuleSummaryNode(target, rules[i], kind, message))
	})
}

// addCumulativeRules explains target for a fact that combines all its rules. It adds factNode,
// which explains the rules that hold, and a child for each other rule that could help.
func (e targetExplainer) addCumulativeRules(target unmetTarget, factNode *Node, fact *kb.Fact) {
	e.addChild(func() *Node { return factNode })
	rules := slices.DeleteFunc(slices.Clone(fact.Rules), func(rule *kb.Rule) bool {
		return e.evalRuleCondition(rule).IsTrue() || !target.canBeAdvancedBy(fact, rule)
	})
	e.addChildren(len(rules), func(i int) *Node { return e.buildCandidateNode(target, rules[i], nil, false) })
}

// canBeAdvancedBy reports whether rule, if it held, could move fact toward an accepted value.
func (u unmetTarget) canBeAdvancedBy(fact *kb.Fact, rule *kb.Rule) bool {
	current, then := u.Value(), rule.Then
	switch {
	case fact.HasCertaintyFactors():
		return rule.Strength.CF.Sign() != 0 && (u.accepted.Contains(rule.Strength.Conclusion) || fact.HypothesisType.Kind == value.Boolean)
	case fact.HitPolicy != kb.HitSum:
		return u.mayProduce(then)
	case !current.IsConcrete() || !then.IsConcrete():
		return true
	case then.Value.Sign() > 0:
		return len(u.accepted.Intersect(value.Gt.ToIntervals(current))) > 0
	}
	return len(u.accepted.Intersect(value.Lt.ToIntervals(current))) > 0
}
