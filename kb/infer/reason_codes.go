package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A ReasonCode is the code of a rule that holds, or may hold, and gives a fact's value.
type ReasonCode struct {
	Rule      *kb.Rule // the first that has the code and may count
	IsCertain bool     // false if that depends on an unknown
}

// A codeCandidate is a rule that has a reason code, and the condition under which it counts.
type codeCandidate struct {
	rule      *kb.Rule
	isPresent value.Value
}

// ListReasonCodes returns the items of reason_codes for the fact, and those that it may have. It
// returns nil unless the fact's value is decided.
func (ref Ref) ListReasonCodes() (codes []ReasonCode) {
	r := ref.Record
	variant, isCertain := ref.SelectVariant()
	if !isCertain || !r.eval.Settle(ref.Value).IsConcrete() {
		return nil
	}
	for _, candidate := range ref.findCodeCandidates(variant) {
		isPresent := candidate.isPresent
		if isPresent.IsSymbolic() {
			isPresent = r.eval.Settle(func() value.Value { return testAnyPresent(ref.findCodeCandidates(variant), candidate.rule.ReasonCode) })
		}
		isListed := slices.ContainsFunc(codes, func(listed ReasonCode) bool { return listed.Rule.ReasonCode == candidate.rule.ReasonCode })
		if !isListed && !isPresent.IsFalse() {
			codes = append(codes, ReasonCode{candidate.rule, isPresent.IsTrue()})
		}
	}
	return codes
}

// compileReasonCodesCall compiles reason_codes(subject), where subject is a FactRef or a Field.
func (c *compiler) compileReasonCodesCall(subject *formula.Node) evalFunc {
	fact := kb.GetReferencedFact(subject)
	listCodes := c.newCompiler(fact.Frame).compileVariants(fact, func(variant *kb.Fact) evalFunc {
		return func(r *Record) value.Value { return Ref{r, fact}.evalReasonCodes(variant) }
	})
	if subject.Kind == formula.FactRef {
		return func(r *Record) value.Value { return listCodes(r.findAncestor(fact.Frame)) }
	}
	record := c.compileNode(subject.Args[0])
	readField := c.compileNode(subject) // detects a cycle through previous
	return func(r *Record) value.Value {
		if field := readField(r); field.IsError() {
			return field
		}
		return r.eval.evalInRecord(record(r), fact.Frame, formula.ReasonCodesType, listCodes)
	}
}

// evalReasonCodes returns the list of the reason codes of the fact, given that variant applies. The
// list is symbolic while a rule with a code may or may not count.
func (ref Ref) evalReasonCodes(variant *kb.Fact) value.Value {
	actual := ref.Value()
	if actual.IsError() {
		return actual
	}
	view := value.ListView{Present: []value.Value{}, Multiplicity: value.Int(1)}
	candidates := ref.findCodeCandidates(variant)
	for i, candidate := range candidates {
		isRepeated := testAnyPresent(candidates[:i], candidate.rule.ReasonCode)
		view.Items = append(view.Items, value.String(candidate.rule.ReasonCode))
		view.Present = append(view.Present, value.And(candidate.isPresent, value.Not(isRepeated)))
	}
	return propagateError(actual, view.ToValue())
}

// propagateError returns result, which then may fail wherever source may. Both branches are result, so the
// condition contributes only its errors.
func propagateError(source, result value.Value) value.Value {
	return value.Select(value.TestApplicable(source), result, result)
}

// testAnyPresent evaluates whether one of candidates has code and is present.
func testAnyPresent(candidates []codeCandidate, code string) value.Value {
	isPresent := value.False
	for _, candidate := range candidates {
		if candidate.rule.ReasonCode == code {
			isPresent = value.Or(isPresent, candidate.isPresent)
		}
	}
	return isPresent
}

// findCodeCandidates returns a candidate for each rule of variant that has a code and may give the
// fact's value, in file order. A rule whose condition is an error does not hold.
func (ref Ref) findCodeCandidates(variant *kb.Fact) (candidates []codeCandidate) {
	r := ref.Record
	set := r.eval.ruleSets[variant]
	applies := value.ErrorAsFalse(r.EvalCondition(variant.When))
	if set == nil || applies.IsFalse() {
		return nil
	}
	// Under HitFirst, a rule that no other precedes gives the value even if that is unknown.
	firstHitCondition := value.Bool(variant.HitPolicy == kb.HitFirst && !ref.isOverridden())
	set.scanRules(r, func(index int, holds value.Value) bool {
		holds = value.ErrorAsFalse(holds)
		if rule := variant.Rules[index]; rule.ReasonCode != "" && !holds.IsFalse() {
			givesValue := firstHitCondition
			if !firstHitCondition.IsTrue() {
				givesValue = value.Or(firstHitCondition, value.ErrorAsFalse(ref.testGivesValue(variant, rule, set.conclusions[index](r))))
			}
			if isPresent := value.And(value.And(applies, holds), givesValue); !isPresent.IsFalse() {
				candidates = append(candidates, codeCandidate{rule, isPresent})
			}
		}
		firstHitCondition = value.And(firstHitCondition, value.Not(holds))
		return true
	})
	return candidates
}

func (ref Ref) isOverridden() bool { return !valueAt(ref.Record.overrides, ref.Fact.Slot).IsZero() }

// testGivesValue evaluates whether conclusion, that of a rule of variant that holds, is the fact's
// value, is a part of it, or supports it.
func (ref Ref) testGivesValue(variant *kb.Fact, rule *kb.Rule, conclusion value.Value) value.Value {
	switch {
	case slices.Contains([]kb.HitPolicy{kb.HitFirst, kb.HitUnique, kb.HitMin, kb.HitMax}, variant.HitPolicy):
		return value.Eq.Apply(conclusion, ref.Value())
	case ref.isOverridden():
		return value.False
	case rule.Strength == nil:
		return value.True
	}
	believed := formula.NewCrispRef(ref.Fact).Converter(ref.Value())
	neutral := value.Int(0)
	if variant.HitPolicy == kb.HitOdds {
		neutral = value.Int(1)
	}
	raisesBelief := value.Gt.Apply(conclusion, neutral)
	if variant.HypothesisType.Kind == value.Choice {
		return value.And(raisesBelief, value.Eq.Apply(believed, rule.Strength.Conclusion))
	}
	return value.Select(believed, raisesBelief, value.Lt.Apply(conclusion, neutral))
}
