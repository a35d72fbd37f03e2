package load

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// beliefMeasure builds formulas for the degree of belief in a condition, as a certainty factor if
// usesFactors is set and otherwise as a probability.
type beliefMeasure struct {
	usesFactors bool
	// usesPrior selects the degree before any evidence.
	usesPrior bool
}

// buildDegree returns the degree to which node is true, or false if negated is set. A conjunction
// is the minimum of its operands and a disjunction the maximum. uncertain reports whether node
// reads an uncertain fact.
func (m beliefMeasure) buildDegree(node *formula.Node, negated bool) (degree *formula.Node, uncertain bool) {
	switch node.Kind {
	case formula.Not:
		return m.buildDegree(node.Args[0], !negated)
	case formula.And, formula.Or:
		parts := make([]*formula.Node, len(node.Args))
		for i, arg := range node.Args {
			var isPartUncertain bool
			parts[i], isPartUncertain = m.buildDegree(arg, negated)
			uncertain = uncertain || isPartUncertain
		}
		if (node.Kind == formula.Or) != negated {
			return formula.NewMax(parts...), uncertain
		}
		return formula.NewMin(parts...), uncertain
	}
	subject, test, ok := node.ToIntervalTest()
	if !ok {
		subject = node
		test = value.NewPoint(value.True)
	}
	if fact, ref := unwrapUncertainFact(subject); fact != nil && fact.HasCertaintyFactors() == m.usesFactors {
		if negated {
			test = value.AllValues.Subtract(test)
		}
		return m.buildFactDegree(fact, ref, test), true
	}
	yes, no := oneNode, zeroNode
	if m.usesFactors {
		no = formula.NewConstant(value.Int(-1), numberType)
	}
	if negated {
		yes, no = no, yes
	}
	return &formula.Node{Kind: formula.If, Args: []*formula.Node{node, yes, no}, Type: numberType}, false
}

// buildFactDegree returns the degree to which fact, read through ref, has a value in test.
func (m beliefMeasure) buildFactDegree(fact *kb.Fact, ref *formula.Node, test value.IntervalSet) *formula.Node {
	if m.usesPrior {
		ref = formula.NewConstant(fact.PriorBelief, fact.Type)
	}
	all := fact.HypothesisType.Domain()
	var parts []*formula.Node
	for v := range all.Restrict(test).Intervals.Values() {
		parts = append(parts, newDegreeNode(fact, ref, v))
	}
	// A test that excludes exactly one choice is also supported by disbelief in that choice.
	if excluded := all.Restrict(all.Intervals.Subtract(test)); excluded.Count() == 1 && fact.HypothesisType.Kind == value.Choice && test.Lo().Value.IsInfinite() && test.Hi().Value.IsInfinite() {
		parts = append(parts, &formula.Node{Kind: formula.Negate, Args: []*formula.Node{newDegreeNode(fact, ref, excluded.Intervals.Lo().Value)}, Type: numberType})
	}
	if parts == nil {
		return zeroNode
	}
	return formula.NewMax(parts...)
}

// applyCertaintyThreshold returns condition with each conjunct that reads certainty factors
// replaced by a ThresholdTest.
func (r ruleParser) applyCertaintyThreshold(condition *formula.Node) *formula.Node {
	if !r.hasCertaintyFactors || condition == nil || condition.Kind == formula.BadNode {
		return condition
	}
	parts := slices.Clone(condition.Conjuncts())
	for i, part := range parts {
		if degree, uncertain := (beliefMeasure{usesFactors: true}).buildDegree(part, false); uncertain {
			parts[i] = &formula.Node{Kind: formula.ExtensionCall, Type: boolType, Args: []*formula.Node{degree}, Extension: kb.ThresholdTest{Condition: part}}
		}
	}
	if slices.Equal(parts, condition.Conjuncts()) {
		return condition
	}
	return formula.NewAnd(parts...)
}

var thresholdNode = formula.NewConstant(kb.CertaintyThreshold, numberType)

var strengthKeys = []string{"cf", "ls", "ln"}

// parseStrength parses the keys "cf", "ls" and "ln", which it looks up with get. Each defaults to
// 1.
func (r ruleParser) parseStrength(get func(key string) *syntax.Node) kb.RuleStrength {
	read := func(key string, allowed value.Domain, expected string) value.Value {
		if v, ok := r.parseNumber(get(key), allowed, expected); ok {
			return v
		}
		return oneNode.Value
	}
	ratios := value.Domain{Intervals: value.Ge.ToIntervals(zeroNode.Value)}
	return kb.RuleStrength{CF: read("cf", kb.FactorDomain, "a certainty from -1 to 1"), LS: read("ls", ratios, "0 or more"), LN: read("ln", ratios, "0 or more")}
}

// checkStrengthKeys reports each of "cf", "ls" and "ln" that applies to none of the concluded
// facts.
func (r ruleParser) checkStrengthKeys(get func(key string) *syntax.Node, facts []*kb.Fact) {
	for _, key := range strengthKeys {
		acceptsKey := func(fact *kb.Fact) bool {
			return fact == nil || fact.HypothesisType != nil && fact.HasCertaintyFactors() == (key == "cf")
		}
		if node := get(key); node != nil && !slices.ContainsFunc(facts, acceptsKey) {
			r.errorf(node.KeySpan, `%q needs a conclusion with %s`, key, map[bool]string{true: "certainty = true", false: "a prior"}[key == "cf"])
		}
	}
}

// lowerUncertainRule rewrites rule, which concludes the uncertain fact, so that Then yields its
// contribution: a certainty factor or a likelihood ratio.
func (r ruleParser) lowerUncertainRule(fact *kb.Fact, rule *kb.Rule, strength kb.RuleStrength) {
	concluded := rule.Then
	if !concluded.IsConcrete() {
		if concluded.Kind != formula.BadNode {
			r.errorf(rule.Span, "a rule's conclusion for an uncertain fact must be a literal, not a formula")
		}
		return
	}
	measure := beliefMeasure{usesFactors: fact.HasCertaintyFactors()}
	strength.Degree = oneNode
	strength.Conclusion = concluded.Value
	rule.Strength = &strength
	var uncertain bool
	if strength.Evidence != nil {
		strength.Degree, uncertain = measure.buildDegree(strength.Evidence, false)
	}
	if !measure.usesFactors {
		if !strength.Conclusion.IsTrue() && (strength.LS.Sign() == 0 || strength.LN.Sign() == 0) {
			r.errorf(rule.Span, "an ls or ln of 0 against %q would make its odds infinite; give a small number instead", fact.Name)
			return
		}
		prior := value.Div(oneNode.Value, value.Int(2)) // arbitrary: certain evidence does not use it
		if uncertain {
			priorDegree, _ := beliefMeasure{usesPrior: true}.buildDegree(strength.Evidence, false)
			prior = evalPrior(priorDegree)
		}
		rule.If = nil
		rule.Then = &formula.Node{
			Kind: formula.Convert, Args: []*formula.Node{strength.Degree}, Type: numberType,
			Converter: buildLikelihoodRatio(strength, fact.PriorBelief, prior, concluded.Value.IsTrue()),
			Value:     value.NewRawList([]value.Value{strength.LS, strength.LN, fact.PriorBelief, prior, concluded.Value}),
		}
		return
	}
	cf := strength.CF
	if fact.HypothesisType.Kind == value.Choice {
		strength.FactorIndex = strength.Conclusion.Ordinal()
	} else if !strength.Conclusion.IsTrue() {
		cf = value.Sub(zeroNode.Value, cf)
	}
	rule.Then = formula.NewConstant(cf, numberType)
	if uncertain {
		firing := formula.NewMax(strength.Degree, thresholdNode) // equal to Degree if the rule fires, and a tighter bound while that is unknown
		rule.Then = &formula.Node{Kind: formula.Multiply, Args: []*formula.Node{firing, rule.Then}, Type: numberType}
	}
}

// evalPrior evaluates node, a degree that was built with usesPrior. Operands that are not uncertain
// are ignored, and yield the zero Value.
func evalPrior(node *formula.Node) (prior value.Value) {
	switch node.Kind {
	case formula.ExtensionCall:
		return node.Extension.(kb.BeliefDegree).Apply([]value.Value{node.Args[0].Value})
	case formula.Call:
		for _, arg := range node.Args {
			if p := evalPrior(arg); prior.IsZero() {
				prior = p
			} else if !p.IsZero() {
				prior = node.Builtin.Eval(prior, p, p)
			}
		}
	}
	return prior
}

// buildLikelihoodRatio returns the function from the evidence's probability to the factor by which
// the rule multiplies the odds. hypothesis and evidence are the priors P(H) and P(E). The posterior
// is interpolated linearly through (0, P(H|¬E)), (P(E), P(H)) and (1, P(H|E)).
func buildLikelihoodRatio(strength kb.RuleStrength, hypothesis, evidence value.Value, supports bool) func(value.Value) value.Value {
	unit := oneNode.Value
	if !supports {
		hypothesis = value.Sub(unit, hypothesis)
	}
	priorOdds := value.ProbabilityToOdds(hypothesis)
	ratio := func(p, _, _ value.Value) value.Value {
		likelihoodRatio := strength.LS
		extreme := unit
		if value.Compare(p, evidence) < 0 {
			likelihoodRatio = strength.LN
			extreme = zeroNode.Value
		}
		delta := value.Sub(value.OddsToProbability(value.Mul(priorOdds, likelihoodRatio)), hypothesis)
		posterior := value.Add(hypothesis, value.Mul(delta, value.Div(value.Sub(p, evidence), value.Sub(extreme, evidence))))
		if supports {
			return value.Div(value.ProbabilityToOdds(posterior), priorOdds)
		}
		return value.Div(priorOdds, value.ProbabilityToOdds(posterior))
	}
	return func(p value.Value) value.Value {
		var ends []value.Value // the ratio is monotonic between these points
		if spans := p.Domain().Intervals.Hull(); p.IsSymbolic() && len(spans) > 0 {
			ends = append(ends, ratio(spans.Lo().Value, unit, unit), ratio(spans.Hi().Value, unit, unit))
			if spans.Contains(evidence) {
				ends = append(ends, unit)
			}
		}
		return value.ApplyLifted(value.Domain{Intervals: value.NewPointSet(ends).Hull()}, ratio, p, unit, unit)
	}
}
