package infer

import (
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// Disagrees evaluates whether rule holds together with a rule that isIncluded accepts and that
// has a different conclusion, whatever their order.
func (p *RuleProbe) Disagrees(rule int, isIncluded func(other int) bool) value.Value {
	return AndThen(p.Holds(rule), func() value.Value {
		conclusion := p.set.conclusions[rule](p.Record)
		return p.anyEarlierHolds(len(p.Variant.Rules), func(other int) value.Value {
			if !isIncluded(other) {
				return value.False
			}
			return value.Ne.Apply(conclusion, p.set.conclusions[other](p.Record))
		})
	})
}

// AnyDisagree evaluates whether a rule that isFirst accepts and one that isSecond accepts both hold,
// with different conclusions.
func (p *RuleProbe) AnyDisagree(isFirst, isSecond func(rule int) bool) value.Value {
	return p.anyEarlierHolds(len(p.Variant.Rules), func(rule int) value.Value {
		if !isFirst(rule) {
			return value.False
		}
		return p.Disagrees(rule, isSecond)
	})
}

// ExtractIntervalTest returns condition as "fact is in intervals", or a nil fact if it has
// another form.
func ExtractIntervalTest(condition *formula.Node) (fact *kb.Fact, intervals value.IntervalSet) {
	return asIntervalTestOrNegation(condition)
}
