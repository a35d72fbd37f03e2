package load

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// declareBelief moves the declared type of an uncertain fact to Belief, and gives the fact its
// numeric storage type. Its variants get the same Belief. It does nothing to other facts.
func (p declarePass) declareBelief(fact *kb.Fact) {
	declaration := p.factDecls[fact]
	prior := declaration.keys.Get("prior")
	for _, variant := range fact.Variants {
		if keys := p.factDecls[variant].keys; keys.Get("certainty") != declaration.keys.Get("certainty") || keys.Get("prior") != prior {
			p.errorf(variant.Span, `frames that share a list must inherit "certainty" and "prior" from the same declaration of %q`, fact.Name)
		}
	}
	if !p.parseBool(declaration.keys.Get("certainty")) && prior == nil {
		return
	}
	declaredType := fact.Type
	if !declaration.isTyped {
		declaredType = boolType
	}
	isComputed := func(variant *kb.Fact) bool {
		keys := p.factDecls[variant].keys
		return keys.Get("formula") != nil || keys.Get("else") != nil || keys.Get("combine") != nil
	}
	switch {
	case slices.ContainsFunc(kb.WithVariants(fact), isComputed):
		p.errorf(fact.Span, `an uncertain fact takes its value from a question or from rules, so it can't have "formula", "else" or "combine"`)
	case prior != nil && (declaredType.Kind != value.Boolean || p.parseBool(declaration.keys.Get("certainty"))):
		p.errorf(prior.KeySpan, `"prior" requires a yes/no fact without certainty factors`)
	case prior != nil:
		openInterval := value.Domain{Intervals: kb.ProbabilityDomain.Intervals.Subtract(value.NewPointSet([]value.Value{zeroNode.Value, oneNode.Value}))}
		probability, ok := p.parseNumber(prior, openInterval, "a probability greater than 0 and less than 1")
		if !ok {
			probability = kb.CertaintyThreshold
		}
		fact.Type = numberType
		fact.HypothesisType = &declaredType
		fact.PriorBelief = probability
		declaration.isTyped = true
	case declaredType.Kind == value.Boolean || declaredType.Kind == value.Choice:
		fact.Type = value.ListType(numberType)
		fact.HypothesisType = &declaredType
		declaration.isTyped = true
		p.hasCertaintyFactors = true
		fact.PriorBelief = value.NewRawList(slices.Repeat([]value.Value{zeroNode.Value}, len(fact.ListHypotheses())))
	case declaredType.Kind != value.Invalid:
		p.errorf(declaration.keys.Get("certainty").KeySpan, "certainty factors require a choice or a yes/no fact")
	}
	for _, variant := range fact.Variants {
		variant.HypothesisType = fact.HypothesisType
		variant.PriorBelief = fact.PriorBelief
	}
}

// setBeliefPolicy sets the Domain and the HitPolicy of an uncertain fact.
func setBeliefPolicy(fact *kb.Fact) {
	fact.Domain = kb.ProbabilityDomain
	fact.HitPolicy = kb.HitOdds
	if fact.HasCertaintyFactors() {
		fact.Domain = kb.FactorDomain
		fact.HitPolicy = kb.HitCertaintyFactors
	}
}

// unwrapUncertainFact returns the uncertain fact and the reference from which ToCrisp built node,
// or nils.
func unwrapUncertainFact(node *formula.Node) (*kb.Fact, *formula.Node) {
	if node.Kind == formula.Convert {
		if fact := kb.GetReferencedFact(node.Args[0]); fact != nil && fact.HypothesisType != nil && node.Type.IsAssignableTo(*fact.HypothesisType) {
			return fact, node.Args[0]
		}
	}
	return nil, nil
}

// newDegreeNode returns a formula for the degree of belief that fact, read through ref, equals v.
func newDegreeNode(fact *kb.Fact, ref *formula.Node, v value.Value) *formula.Node {
	return &formula.Node{Kind: formula.ExtensionCall, Args: []*formula.Node{ref}, Extension: kb.BeliefDegree{Fact: fact, Value: v}, Type: numberType}
}

// checkBeliefCall type-checks certainty(fact, value) or probability(fact). It returns nil if call
// is neither.
func (s scope) checkBeliefCall(checker *formula.Checker, call *formula.Node) *formula.Node {
	if call.Name != "certainty" && call.Name != "probability" {
		return nil
	}
	var fact *kb.Fact
	var ref *formula.Node
	if len(call.Args) > 0 {
		subject := checker.Check(call.Args[0])
		fact, ref = unwrapUncertainFact(subject)
		if subject.Kind == formula.BadNode {
			return subject
		}
	}
	switch {
	case fact == nil || fact.HasCertaintyFactors() != (call.Name == "certainty") || len(call.Args) > 2 || len(call.Args) == 1 && fact.HypothesisType.Kind == value.Choice:
		return checker.Errorf(call, "write certainty(fact, 'value') of a fact with certainty = true, or probability(fact) of one with a prior")
	case len(call.Args) == 1:
		return newDegreeNode(fact, ref, value.True)
	}
	v := checker.CheckAs(call.Args[1], *fact.HypothesisType)
	if v.Kind != formula.BadNode && !v.IsConcrete() {
		return checker.Errorf(call.Args[1], "this must be one of the fact's values, as a literal")
	}
	if v.Kind == formula.BadNode {
		return v
	}
	return newDegreeNode(fact, ref, v.Value)
}

var (
	oneNode  = formula.NewConstant(value.Int(1), numberType)
	zeroNode = formula.NewConstant(value.Int(0), numberType)
)
