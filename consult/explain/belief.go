package explain

import (
	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

var unitlessNumber = &value.FormatSpec{Type: value.Type{Kind: value.Number}}

// buildContributionNode explains the effect on the uncertain fact of a rule that holds or may
// hold.
func (e ruleExplainer) buildContributionNode(fact *kb.Fact, attempt infer.RuleEvaluation) *Node {
	child := ruleExplainer{e.newChildBuilder()}
	node := &Node{Kind: Holds, value: value.UnknownIfAnySymbolic(attempt.Holds, e.evalUnrefined(attempt.Then)), Because: e.FormatReason(e.record, attempt.Because)}
	if node.value.IsSymbolic() {
		node.Kind = MayHold
	}
	if fact.HasCertaintyFactors() {
		node.Text = child.describeCertaintyRule(fact, attempt)
	} else {
		node.Text = child.describeOddsRule(attempt)
	}
	child.setCitation(node, attempt.Rule)
	return child.attachChildren(node)
}

// describeCertaintyRule states a rule's contribution as its certainty factor times its evidence.
func (e ruleExplainer) describeCertaintyRule(fact *kb.Fact, attempt infer.RuleEvaluation) string {
	strength := attempt.Strength
	concluded, cf, degree := i18n.Capitalize(e.FormatValue(fact.HypothesisSpec(), strength.Conclusion)), e.FormatPrecise(unitlessNumber, strength.CF), e.evalFormula(strength.Degree)
	if attempt.Holds.IsSymbolic() {
		return e.SprintfSpaced(catalog.MayContribute, e.FormatValue(fact.HypothesisSpec(), strength.Conclusion), cf, e.describePendingConjuncts(attempt.If))
	}
	if !degree.IsConcrete() {
		return e.SprintfSpaced(catalog.MayContribute, e.FormatValue(fact.HypothesisSpec(), strength.Conclusion), cf, e.describeEvidence(strength))
	}
	text := e.SprintfSpaced(catalog.Contributes, concluded, e.FormatPrecise(unitlessNumber, value.Mul(strength.CF, degree)), cf, e.FormatPrecise(unitlessNumber, degree))
	if attempt.If == nil {
		return text
	}
	return e.SprintfSpaced(catalog.BecauseReason, text, e.describeCondition(attempt.If))
}

// describeOddsRule states the ratio by which a rule multiplies the odds, with its LS and LN.
func (e ruleExplainer) describeOddsRule(attempt infer.RuleEvaluation) string {
	strength, ratio := attempt.Strength, e.evalFormula(attempt.Then)
	ls, ln := e.FormatPrecise(unitlessNumber, strength.LS), e.FormatPrecise(unitlessNumber, strength.LN)
	if !ratio.IsConcrete() {
		return e.SprintfSpaced(catalog.OddsDependOn, ls, ln, e.describeEvidence(strength))
	}
	text := e.SprintfSpaced(catalog.OddsMultiplier, e.FormatPrecise(unitlessNumber, ratio, value.Int(1)), ls, ln)
	if strength.Evidence == nil {
		return text
	}
	chance := e.SprintfSpaced(catalog.ProbabilityOf, e.Quote(e.describeEvidence(strength)))
	return e.SprintfSpaced(catalog.BecauseReason, text, e.formatStatement(chance, unitlessNumber, e.evalVerdict(strength.Degree)))
}

// describeEvidence formats the evidence formula of strength, and adds its dependencies as
// children.
func (e ruleExplainer) describeEvidence(strength *kb.RuleStrength) string {
	e.formatWithValues(strength.Evidence)
	return e.formatWithLabels(strength.Evidence)
}

// describeCertaintyTest states the certainty of the condition expr, compared with the threshold.
func (b *nodeBuilder) describeCertaintyTest(expr *formula.Node, holds value.Value) string {
	b.formatWithValues(expr)
	switch degree := b.evalFormula(expr.Args[0]); {
	case !degree.IsConcrete():
		return b.describeValue(unwrapGenerated(expr))
	case holds.IsTrue():
		return b.SprintfSpaced(catalog.WithCertainty, b.formatWithLabels(expr), b.FormatPrecise(unitlessNumber, degree, kb.CertaintyThreshold))
	default:
		return b.SprintfSpaced(catalog.BelowThreshold, b.formatWithLabels(expr), b.FormatPrecise(unitlessNumber, degree, kb.CertaintyThreshold), b.FormatPrecise(unitlessNumber, kb.CertaintyThreshold))
	}
}

// formatDegreeCall formats expr, a call of certainty() or probability().
func (f *formatter) formatDegreeCall(expr *formula.Node, degree kb.BeliefDegree) string {
	subject := f.formatWithLabels(expr.Args[0])
	if degree.Fact.HypothesisType.Kind == value.Choice || !degree.Value.IsTrue() {
		subject += " = " + f.FormatValue(degree.Fact.HypothesisSpec(), degree.Value)
	}
	if degree.Fact.HasCertaintyFactors() {
		return f.SprintfSpaced(catalog.CertaintyOf, f.Quote(subject))
	}
	return f.SprintfSpaced(catalog.ProbabilityOf, f.Quote(subject))
}

// supportsTopBelief reports whether rule, which holds, concludes the most certain value of ref. It
// is true for an ordinary rule. It is false for a probability rule, which holds whichever way its
// evidence points.
func supportsTopBelief(ref infer.Ref, rule *kb.Rule) bool {
	if rule.Strength == nil || !ref.Fact.HasCertaintyFactors() || !ref.Value().IsConcrete() {
		return rule.Strength == nil
	}
	ranked := i18n.RankFactors(&ref.Fact.FormatSpec, ref.Value())
	return len(ranked) > 0 && value.Equal(ranked[0].Value, rule.Strength.Conclusion)
}
