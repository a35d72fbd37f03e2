package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/value"
)

// EvalGuard evaluates whether the fact should be asked: its record exists, it applies, it has
// no override, and no rule concludes it.
func (ref Ref) EvalGuard() value.Value {
	r := ref.Record
	evalVariantGuard := func(fact *kb.Fact) value.Value {
		applies := value.And(value.Bool(fact.IsInput), r.EvalCondition(fact.When))
		for _, rule := range fact.Rules {
			applies = value.And(applies, value.Not(r.EvalCondition(rule.If)))
		}
		return applies
	}
	guard := evalVariantGuard(ref.Fact)
	for _, v := range slices.Backward(ref.Fact.Variants) {
		guard = value.Select(r.EvalCondition(v.VariantCondition), evalVariantGuard(v), guard)
	}
	if r.Owner != nil {
		guard = value.And(Ref{r.Owner, r.OwnerFact}.EvalGuard(), guard)
	}
	return value.And(value.Bool(valueAt(r.overrides, ref.Fact.Slot).IsZero()), guard)
}

// AllowedDomain returns the valid answers for variant, given the other answers. For a list, it
// returns the domain of each item.
func (ref Ref) AllowedDomain(variant *kb.Fact) value.Domain {
	domain := variant.Domain
	if variant.Min != nil {
		domain = applyLowerBound(domain, ref.Record.EvalFormula(variant.Min))
	}
	if variant.Max != nil {
		domain = applyUpperBound(domain, ref.Record.EvalFormula(variant.Max))
	}
	return domain
}

// ValidateAnswer checks the fact's answer against constraints that depend on other answers,
// which parsing cannot check: bounds, length, legal moves and the variant's choices. It
// returns nil if the answer is valid or the question does not apply.
func (ref Ref) ValidateAnswer() *kb.ValidationError {
	answer := ref.Answer()
	if !answer.IsConcrete() {
		return nil
	}
	fact, isCertain := ref.SelectVariant()
	var validationErr *kb.ValidationError
	if fact.IsMoveList() {
		validationErr = ref.validateMoves(answer.Items())
	} else if fact.RecordFrame() == nil {
		validationErr = fact.ValidateValue(answer, ref.AllowedDomain(fact))
	}
	if fact.Length != nil && validationErr == nil {
		length := ref.Record.EvalFormula(fact.Length).Domain()
		n := value.Int(int64(len(answer.Items())))
		if len(length.Intervals) > 0 && !length.Intervals.Contains(n) {
			validationErr = &kb.ValidationError{Reason: kb.ErrWrongLength, Text: n.FormatDecimal(value.SignificantDigits), Fact: fact, Allowed: length}
		}
	}
	if validationErr == nil || !isCertain || ref.Record.eval.Settle(ref.EvalGuard).IsFalse() {
		return nil
	}
	validationErr.Path = ref.Path()
	return validationErr
}
