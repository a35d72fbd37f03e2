package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/value"
)

// A RuleProbe expresses properties of the rules of one fact, in one record, as conditions for
// FindWitness. Its methods return Booleans that may be symbolic, and identify a rule by its
// index in Variant.Rules.
type RuleProbe struct {
	Ref
	Variant *kb.Fact
	set     *ruleSet
}

// NewRuleProbe returns a probe of variant, which is the fact or one of its variants.
func (ref Ref) NewRuleProbe(variant *kb.Fact) *RuleProbe {
	set := ref.Record.eval.ruleSets[variant]
	if set == nil { // variant has no rules
		set = &ruleSet{}
	}
	return &RuleProbe{ref, variant, set}
}

// Applies evaluates whether the record exists, selects the variant, and satisfies its when
// condition.
func (p *RuleProbe) Applies() value.Value {
	r := p.Record
	applies := r.EvalCondition(p.Variant.When)
	variantIndex := slices.Index(p.Fact.Variants, p.Variant)
	for i, v := range p.Fact.Variants {
		if i == variantIndex {
			applies = value.And(r.EvalCondition(v.VariantCondition), applies)
			break
		}
		applies = value.And(value.Not(r.EvalCondition(v.VariantCondition)), applies)
	}
	if r.Owner != nil {
		applies = value.And(Ref{r.Owner, r.OwnerFact}.EvalGuard(), applies)
	}
	return applies
}

// AndThen returns the conjunction of first and second, but calls second only if first is true.
// The search then branches on the unknowns of second only inside boxes where first holds.
func AndThen(first value.Value, second Thunk) value.Value {
	if first.IsTrue() {
		return second()
	}
	return value.And(first, value.UnknownIfAnySymbolic(first))
}

// Holds evaluates whether the fact applies and the condition of rule is true.
func (p *RuleProbe) Holds(rule int) value.Value {
	return value.And(p.Applies(), p.set.conditions[rule](p.Record))
}

// anyEarlierHolds evaluates whether some rule with an index below ruleLimit holds and
// satisfies test.
func (p *RuleProbe) anyEarlierHolds(ruleLimit int, test func(rule int) value.Value) value.Value {
	found := value.False
	p.set.scanRules(p.Record, func(rule int, holds value.Value) bool {
		if rule < ruleLimit {
			found = value.Or(found, value.And(holds, test(rule)))
		}
		return rule < ruleLimit && !found.IsTrue()
	})
	return found
}

func acceptAnyRule(int) value.Value { return value.True }

// NoRuleHolds evaluates whether the fact applies and none of its rules holds.
func (p *RuleProbe) NoRuleHolds() value.Value {
	return value.And(p.Applies(), value.Not(p.anyEarlierHolds(len(p.Variant.Rules), acceptAnyRule)))
}

// Fires evaluates whether rule holds and, under the first and unique hit policies, no earlier
// rule does.
func (p *RuleProbe) Fires(rule int) value.Value {
	if p.Variant.HitPolicy > kb.HitUnique {
		return p.Holds(rule)
	}
	return AndThen(p.Holds(rule), func() value.Value { return value.Not(p.anyEarlierHolds(rule, acceptAnyRule)) })
}

// Conflicts evaluates whether rule holds together with an earlier rule that has a different
// conclusion.
func (p *RuleProbe) Conflicts(rule int) value.Value {
	return AndThen(p.Holds(rule), func() value.Value {
		then := p.set.conclusions[rule](p.Record)
		return p.anyEarlierHolds(rule, func(other int) value.Value { return value.Ne.Apply(then, p.set.conclusions[other](p.Record)) })
	})
}

// FailsWith evaluates whether an error with the code cause originates in the fact itself.
func (p *RuleProbe) FailsWith(cause value.ErrorCode) value.Value {
	return AndThen(p.Applies(), func() value.Value {
		v := p.Value()
		if v.IsError() {
			origin, _ := p.Record.eval.FindErrorOrigin(v)
			return value.Bool(origin == p.Ref && v.EvalError().Code == cause)
		}
		return value.TestFailure(v)
	})
}

// AnyHolds evaluates whether some rule holds among those whose index isIncluded accepts.
func (p *RuleProbe) AnyHolds(isIncluded func(rule int) bool) value.Value {
	return p.anyEarlierHolds(len(p.Variant.Rules), func(rule int) value.Value { return value.Bool(isIncluded(rule)) })
}

// FindFirstMatch returns the first rule whose condition is not provably false, or nil.
func (p *RuleProbe) FindFirstMatch() (first *kb.Rule) {
	p.set.scanRules(p.Record, func(rule int, holds value.Value) bool {
		if holds.IsSymbolic() && p.Record.settleCondition(p.Variant.Rules[rule].If).IsFalse() {
			return true
		}
		first = p.Variant.Rules[rule]
		return false
	})
	return first
}
