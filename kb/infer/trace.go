package infer

import (
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A Source identifies the origin of a fact's value.
type Source uint8

// The values of Source.
const (
	Overridden Source = iota
	NotApplicable
	Undecidable // the fact's when condition, or its variant, is undetermined
	Computed    // from its formula
	FromRules   // from the rules that hold or may hold
	FromElse    // from its else, or the empty sum or list
	NoRule
	FromJob          // from a file or a run; see Ref.Result
	FromOptimization // a decision variable
	Answered
	Defaulted
	Derived     // a question without a direct answer, from its Derive formula
	BlankFilled // an empty cell replaced by if_blank
	Unanswered
	AnsweredUnknown // "don't know", or an empty cell
)

// A Trace describes how one fact was evaluated, for explanations.
type Trace struct {
	Source Source
	// Fact is the variant selected for the record.
	Fact *kb.Fact
	// Rules lists the evaluated rules in order. It ends at the first that holds, unless the
	// hit policy aggregates rules.
	Rules []RuleEvaluation
}

// A RuleEvaluation is a rule and the value of its condition.
type RuleEvaluation struct {
	*kb.Rule
	Holds value.Value
}

// settleCondition evaluates condition, using branch-and-prune if it is symbolic.
func (r *Record) settleCondition(condition *formula.Node) value.Value {
	return r.eval.Settle(func() value.Value { return r.EvalCondition(condition) })
}

// SelectVariant returns the first variant of the fact that may apply to its record, or the
// fact itself if none does, and whether that selection is certain.
func (ref Ref) SelectVariant() (fact *kb.Fact, isCertain bool) {
	for _, v := range ref.Fact.Variants {
		if claim := ref.Record.settleCondition(v.VariantCondition); !claim.IsFalse() {
			return v, claim.IsTrue()
		}
	}
	return ref.Fact, true
}

// Trace returns the source of the fact's value, and the rules that were evaluated.
func (ref Ref) Trace() Trace {
	r := ref.Record
	fact, isCertain := ref.SelectVariant()
	t := Trace{Fact: fact}
	switch applies := r.settleCondition(fact.When); {
	case !valueAt(r.overrides, fact.Slot).IsZero():
		t.Source = Overridden
	case isCertain && applies.IsFalse():
		t.Source = NotApplicable
	case !isCertain || !applies.IsTrue():
		t.Source = Undecidable
	case fact.Formula != nil:
		t.Source = Computed
	default:
		t.Source = ref.findFallbackSource(fact)
		// Later rules can explain why a unique fact has no value.
		stopsAtFirst := fact.HitPolicy == kb.HitFirst || fact.HitPolicy == kb.HitUnique && ref.Value().IsConcrete()
		for _, rule := range fact.Rules {
			holds := r.settleCondition(rule.If)
			t.Rules = append(t.Rules, RuleEvaluation{rule, holds})
			if !holds.IsFalse() {
				t.Source = FromRules
			}
			if stopsAtFirst && !holds.IsFalse() && !holds.IsSymbolic() {
				break
			}
		}
	}
	return t
}

// findFallbackSource returns the source of the value of fact when no rule holds.
func (ref Ref) findFallbackSource(fact *kb.Fact) Source {
	switch answer := ref.Answer(); {
	case fact.Job != nil && (!fact.IsInput || ref.Record.usesDefault(fact, answer)):
		return FromJob
	case fact.DecisionVariable != nil && !fact.DecisionVariable.IsPermutation:
		return FromOptimization
	case !fact.IsInput && (fact.Else != nil || fact.HitPolicy >= kb.HitSum):
		return FromElse
	case !fact.IsInput:
		return NoRule
	case ref.isDerived(fact):
		return Derived
	case ref.Record.usesDefault(fact, answer):
		return Defaulted
	case usesIfBlank(fact, answer):
		return BlankFilled
	case answer.IsConcrete() || answer.IsZero() && fact.RecordFrame() != nil && (fact.Length != nil || fact.Type.Kind == value.Record):
		return Answered
	case answer.IsZero():
		return Unanswered
	}
	return AnsweredUnknown
}

// CollectFiredRules adds to rules each rule that certainly contributed to a fact evaluated so
// far.
func (e *Eval) CollectFiredRules(rules map[*kb.Rule]bool) {
	var read []Ref // collected first, because tracing may evaluate more facts
	for _, r := range e.records {
		for _, fact := range r.Frame.Facts {
			if !r.IsSummary() && !r.memo[fact.Slot].IsZero() {
				read = append(read, Ref{r, fact})
			}
		}
	}
	for _, ref := range read {
		if fact := ref.Fact; fact.Formula != nil && fact.IsHidden {
			if s, ok := fact.Formula.Extension.(*kb.Stratum); ok {
				collectStratumFirings(s, ref.Value(), rules)
			}
		} else if fact.Rules != nil || fact.Variants != nil {
			ref.collectFiredRules(rules)
		}
	}
}

// collectFiredRules adds to rules each rule that certainly contributed to ref.
func (ref Ref) collectFiredRules(rules map[*kb.Rule]bool) {
	if rule := ref.findFirstHit(); rule != nil {
		rules[rule] = true
		return
	}
	trace := ref.Trace()
	for _, evaluation := range trace.Rules {
		if evaluation.Holds.IsTrue() {
			rules[evaluation.Rule] = true
		} else if trace.Fact.HitPolicy <= kb.HitUnique && !evaluation.Holds.IsFalse() {
			return
		}
	}
}

// findFirstHit uses the rule index to find the one rule that gives the concrete value of ref. It
// returns nil if there is none, or if only Trace can tell.
func (ref Ref) findFirstHit() (hit *kb.Rule) {
	r, fact := ref.Record, ref.Fact
	set := r.eval.ruleSets[fact]
	if set == nil || fact.HitPolicy != kb.HitFirst && fact.HitPolicy != kb.HitUnique || fact.Variants != nil || !valueAt(r.overrides, fact.Slot).IsZero() || !ref.Value().IsConcrete() {
		return nil
	}
	if fact.When != nil && !r.EvalCondition(fact.When).IsTrue() {
		return nil
	}
	set.scanRules(r, func(rule int, holds value.Value) bool {
		if holds.IsTrue() {
			hit = fact.Rules[rule]
		}
		return false
	})
	return hit
}

// collectStratumFirings adds to rules each rule of s that derived a row of model.
func collectStratumFirings(s *kb.Stratum, model value.Value, rules map[*kb.Rule]bool) {
	if model.IsConcrete() {
		for _, firing := range kb.GetFirings(model) {
			rules[s.Rules[firing.Rule].Rule] = true
		}
	}
}
