package session

import (
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// An actionableRange is the answers that a counterfactual may give to one question.
type actionableRange struct {
	baseline  value.Value
	intervals value.IntervalSet
}

// findActionableRanges returns, by path, the range of each of inputs that has the key "actionable"
// or a fallback choice. A fallback choice stands for any unlisted answer, so it is allowed only as
// the unchanged value.
func findActionableRanges(sess *Session, inputs []Edit) map[string]actionableRange {
	ranges := map[string]actionableRange{}
	for _, input := range inputs {
		ref, _ := sess.FindFact(input.Path)
		fact, _ := ref.SelectVariant()
		allowed, isRestricted := findDirectionRange(ref, fact, input.Previous)
		fallback, hasFallback := fact.Type.GetFallback()
		if hasFallback && !fact.Type.IsFallback(input.Previous) {
			allowed.intervals = allowed.intervals.Subtract(value.NewPoint(fallback))
			isRestricted = true
		}
		if isRestricted {
			ranges[input.Path] = allowed
		}
	}
	return ranges
}

// findDirectionRange returns the answers that the key "actionable" of fact allows: those on one
// side of the baseline. A question with neither an answer nor a default has no baseline, and is
// unrestricted.
func findDirectionRange(ref infer.Ref, fact *kb.Fact, previous value.Value) (allowed actionableRange, isRestricted bool) {
	if fact.Actionable == kb.AnyDirection {
		return actionableRange{previous, value.AllValues}, false
	}
	baseline := previous
	if baseline.IsZero() && fact.Default != nil { // a follow-up question that does not apply yet
		baseline = ref.Record.EvalFormula(fact.Default)
	}
	switch {
	case !baseline.IsConcrete():
		return actionableRange{previous, value.AllValues}, false
	case fact.Actionable == kb.Decrease:
		return actionableRange{baseline, value.Le.ToIntervals(baseline)}, true
	default:
		return actionableRange{baseline, value.Ge.ToIntervals(baseline)}, true
	}
}

// getRange returns the value that edit should stay close to, which may be zero, and the answers
// that it may take.
func (s *counterfactualSearch) getRange(edit Edit) actionableRange {
	allowed, isRestricted := s.actionable[edit.Path]
	if !isRestricted {
		return actionableRange{edit.Previous, value.AllValues}
	}
	return allowed
}

// listRestrictions returns the restrictions on those of refs that have any.
func (s *counterfactualSearch) listRestrictions(refs ...infer.Ref) (restrictions []infer.Restriction) {
	for _, ref := range refs {
		allowed, isRestricted := s.actionable[ref.Path()]
		if isRestricted {
			restrictions = append(restrictions, infer.Restriction{Ref: ref, Intervals: allowed.intervals})
		}
	}
	return restrictions
}
