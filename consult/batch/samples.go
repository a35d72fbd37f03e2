package batch

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// chooseSamples returns values of fact to probe with. complete is true if they represent every
// answer: all of a few choices, or one value from each interval of a number that is only
// compared with constants.
func chooseSamples(fact *kb.Fact, usage factUsage) (samples []value.Value, complete bool) {
	if !usage.needsExactValue {
		parts := (&infer.Unknown{Domain: fact.Domain, Endpoints: usage.endpoints}).Partition()
		for _, part := range parts {
			if within := sampleDomain(part); within != nil {
				samples = append(samples, within[0])
			}
		}
		return samples, len(samples) == len(parts)
	}
	if fact.Domain.Count() <= maxCombinations {
		return slices.Collect(fact.Domain.Intervals.Values()), true
	}
	return sampleDomain(fact.Domain), false
}

// A factUsage describes how formulas read a fact.
type factUsage struct {
	endpoints []value.Endpoint // of the constants that it is compared with
	// needsExactValue is true if the fact is a goal, or is read in any other way.
	needsExactValue bool
}

// findUsages returns the usage of each of goals, and of each fact that a formula of dependencies reads.
func findUsages(dependencies, goals []*kb.Fact) map[*kb.Fact]factUsage {
	usages := map[*kb.Fact]factUsage{}
	addUse := func(fact *kb.Fact, endpoints []value.Endpoint, needsExactValue bool) {
		if fact != nil {
			usage := usages[fact]
			usages[fact] = factUsage{append(usage.endpoints, endpoints...), usage.needsExactValue || needsExactValue}
		}
	}
	visitNode := func(node *formula.Node) {
		if node.Function != nil {
			addUse(kb.GetReferencedFact(node.Function.Body), nil, true)
		}
		subject, endpoints, isTest := node.ToIntervalTest()
		for _, arg := range node.Args {
			addUse(kb.GetReferencedFact(arg), endpoints, !isTest || subject != arg)
		}
	}
	for _, goal := range goals {
		addUse(goal, nil, true)
	}
	for _, reader := range dependencies {
		for _, node := range reader.ListFormulas() {
			addUse(kb.GetReferencedFact(node), nil, true)
			kb.WalkWithCallees(node, visitNode)
		}
	}
	return usages
}

// sampleDomain returns the two ends of allowed and some values between them.
func sampleDomain(allowed value.Domain) (values []value.Value) {
	defaultRange := value.Int(100_000)
	lo, hi := allowed.Intervals.Lo().Value, allowed.Intervals.Hi().Value
	switch {
	case lo.IsInfinite() && hi.IsInfinite():
		lo, hi = value.Sub(value.Int(0), defaultRange), defaultRange
	case lo.IsInfinite():
		lo = value.Sub(hi, defaultRange)
	case hi.IsInfinite():
		hi = value.Add(lo, defaultRange)
	}
	step := value.Div(value.Sub(hi, lo), value.Int(4))
	if allowed.IntegersOnly {
		step = value.Int(int64(step.Float64()))
	}
	for _, v := range [maxProbes]value.Value{hi, lo, value.Add(lo, step), value.Sub(hi, step)} {
		if v.IsConcrete() && allowed.Intervals.Contains(v) && (!allowed.IntegersOnly || v.IsInteger()) {
			values = append(values, v)
		}
	}
	return values
}
