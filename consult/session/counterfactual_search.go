package session

import (
	"math"
	"slices"
	"strings"

	"idss/kb/answer"
	"idss/kb/infer"
	"idss/kb/value"
)

// A counterfactualSearch tries subsets of the actionable inputs in order of increasing size, on
// scratch, a copy of the original session.
type counterfactualSearch struct {
	original, scratch *Session
	condition         infer.Thunk
	results           []Counterfactual
	canPrune          bool // a subset of an infeasible set of inputs is also infeasible
	infeasibleCache   map[string]bool
	stepsUsed         int
	actionable        map[string]actionableRange // keyed by path
}

// isInfeasible reports whether a search with no step budget proves that no assignment to inputs
// meets the target. That prunes all their subsets. The result is cached.
func (s *counterfactualSearch) isInfeasible(inputs []Edit) bool {
	var key strings.Builder
	for _, input := range inputs {
		key.WriteString(input.Path + " ")
	}
	infeasible, isCached := s.infeasibleCache[key.String()]
	if !isCached {
		_, satResult := s.findAssignment(inputs, 0)
		infeasible = satResult == infer.Unsatisfiable
		s.infeasibleCache[key.String()] = infeasible
	}
	return infeasible
}

// searchSubsets tries each extension of chosen by remainingCount of inputs, skipping supersets of
// the counterfactuals already found.
func (s *counterfactualSearch) searchSubsets(inputs, chosen []Edit, remainingCount int) {
	isSubsetOfChosen := func(found Counterfactual) bool {
		return !slices.ContainsFunc(found, func(edit Edit) bool { return !Counterfactual(chosen).hasPath(edit.Path) })
	}
	switch {
	case s.scratch.Eval.Context().Err() != nil:
	case s.stepsUsed > counterfactualStepBudget || len(s.results) == maxCandidates || slices.ContainsFunc(s.results, isSubsetOfChosen):
	case remainingCount == 0:
		if change, satResult := s.findAssignment(chosen, subsetStepBudget); satResult == infer.Satisfiable {
			s.minimizeAndAdd(change)
		}
	default:
		for i := range len(inputs) - remainingCount + 1 {
			if s.stepsUsed > counterfactualStepBudget || s.canPrune && remainingCount > 1 && s.isInfeasible(slices.Concat(chosen, inputs[i:])) {
				return
			}
			s.searchSubsets(inputs[i+1:], append(slices.Clip(chosen), inputs[i]), remainingCount-1)
		}
	}
}

func (c Counterfactual) hasPath(path string) bool {
	return slices.ContainsFunc(c, func(edit Edit) bool { return edit.Path == path })
}

// loadScratch sets scratch to the original answers with edits applied, and with the inputs in
// symbolic left as free variables.
func (s *counterfactualSearch) loadScratch(edits, symbolic []Edit) {
	sess := s.original
	all := slices.Concat(edits, symbolic)
	for i := range symbolic {
		all[len(edits)+i].Value = value.AnyAnswer
	}
	s.scratch.RestoreIncremental(applyEdits(sess, all))
	s.stepsUsed += len(sess.Base.Facts) + 4*(len(edits)+len(symbolic))
}

// meetsTarget reports whether change certainly meets the target, makes no further answer stale,
// and can be typed as it is displayed.
func (s *counterfactualSearch) meetsTarget(change Counterfactual) bool {
	s.loadScratch(change, nil)
	if len(s.scratch.staleErrors) > len(s.original.staleErrors) || slices.ContainsFunc(change, Edit.isLossyWhenFormatted) {
		return false
	}
	s.scratch.ResolveJobs(s.condition)
	startSteps := s.scratch.Eval.Steps()
	met := s.scratch.Eval.IsTautology(s.condition, subsetStepBudget)
	s.stepsUsed += s.scratch.Eval.Steps() - startSteps
	return met
}

// isLossyWhenFormatted reports whether formatting e.Value and parsing the text gives a different
// value.
func (e Edit) isLossyWhenFormatted() bool {
	parsed, validationErr := answer.Parse(e.Fact, e.Fact.Type.Format(e.Value), false)
	return validationErr != nil || !value.Equal(parsed, e.Value)
}

// findAssignment searches for values of inputs that meet the target, within budget steps. It
// returns the edits in question order.
func (s *counterfactualSearch) findAssignment(inputs []Edit, budget int) (Counterfactual, infer.SatResult) {
	s.loadScratch(nil, inputs)
	editsByRef, refs := map[infer.Ref]Edit{}, []infer.Ref{}
	for _, input := range inputs {
		if ref, validationErr := s.scratch.FindFact(input.Path); validationErr == nil {
			editsByRef[ref] = input
			refs = append(refs, ref)
		}
	}
	eval := s.scratch.Eval
	startSteps := eval.Steps()
	var found []infer.Assignment
	var satResult infer.SatResult
	eval.WithRestrictions(s.listRestrictions(refs...), func() {
		found, satResult = eval.FindWitness(infer.WitnessQuery{
			Condition: s.condition, Budget: budget,
			IsFree:    func(ref infer.Ref) bool { return ref.Answer() == value.AnyAnswer },
			Preferred: func(ref infer.Ref) value.Value { return s.getRange(editsByRef[ref]).baseline },
		})
	})
	s.stepsUsed += eval.Steps() - startSteps
	if satResult != infer.Satisfiable {
		return nil, satResult
	}
	var change Counterfactual
	slices.SortFunc(refs, compareQuestionOrder)
	for _, ref := range refs {
		edit := editsByRef[ref]
		if i := slices.IndexFunc(found, func(assignment infer.Assignment) bool { return assignment.Ref == ref }); i >= 0 {
			edit.Value = found[i].Value
		} else if edit.Previous.IsZero() { // any value is acceptable, but the question may need an answer
			edit.Value, _ = ref.AllowedDomain(ref.Fact).Restrict(s.getRange(edit).intervals).FindNearest(s.getRange(edit).baseline)
		}
		if edit.Value.IsConcrete() && !value.Equal(edit.Value, getAnswer(s.original.answers, ref)) {
			change = append(change, edit)
		}
	}
	return change, satResult
}

// minimizeAndAdd adds change to results if it meets the target. It first removes unnecessary edits
// and moves the remaining numbers toward their baselines.
func (s *counterfactualSearch) minimizeAndAdd(change Counterfactual) {
	if !s.meetsTarget(change) {
		return
	}
	for i := len(change) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(change), i, i+1); s.meetsTarget(fewer) {
			change = fewer
		}
	}
	var numericIndexes []int
	for i, edit := range change {
		if kind := edit.Fact.Type.Kind; kind == value.Number || kind == value.Date {
			numericIndexes = append(numericIndexes, i)
		}
	}
	for _, i := range numericIndexes {
		// With several numbers, moving one to its exact boundary would leave the next a tiny,
		// unrounded change.
		if len(numericIndexes) > 1 || !s.moveToBoundary(change, i) {
			s.stepTowardBaseline(change, i)
		}
	}
	if !slices.ContainsFunc(s.results, func(other Counterfactual) bool { return slices.Equal(other, change) }) {
		s.results = append(s.results, change)
	}
}

// trySetValue sets change[i] to newValue if that is allowed and change still meets the target. It
// reports whether it did.
func (s *counterfactualSearch) trySetValue(change Counterfactual, i int, newValue value.Value) bool {
	edit := change[i]
	change[i].Value = newValue
	if edit.Fact.Domain.Intervals.Contains(newValue) && s.getRange(edit).intervals.Contains(newValue) && s.meetsTarget(change) {
		return true
	}
	change[i] = edit
	return false
}

// moveToBoundary moves change[i] to the value nearest its baseline that meets the target. It
// returns false unless the rules determine that boundary exactly.
func (s *counterfactualSearch) moveToBoundary(change Counterfactual, i int) bool {
	edit := change[i]
	s.loadScratch(change, change[i:i+1])
	ref, _ := s.scratch.FindFact(edit.Path)
	eval := s.scratch.Eval
	satisfying, exact, startSteps := value.Domain{IntegersOnly: edit.Fact.Domain.IntegersOnly}, true, eval.Steps()
	for _, region := range eval.FindRegions(s.condition, ref) {
		exact = exact && !region.Value.IsSymbolic()
		if region.Value.IsTrue() {
			satisfying.Intervals = satisfying.Intervals.Union(region.Intervals)
		}
	}
	s.stepsUsed += eval.Steps() - startSteps
	nearest, ok := satisfying.Restrict(s.getRange(edit).intervals).FindNearest(s.getRange(edit).baseline)
	return ok && s.trySetValue(change, i, nearest) && exact
}

// stepTowardBaseline moves change[i] toward its baseline one decimal digit at a time, while change
// still meets the target. The last step is between a tenth and a hundredth of the remaining
// distance.
func (s *counterfactualSearch) stepTowardBaseline(change Counterfactual, i int) {
	edit := &change[i]
	baseline := s.getRange(*edit).baseline
	if baseline.IsZero() {
		baseline, _ = edit.Fact.Domain.FindNearest(baseline)
	}
	distance := func() float64 { return math.Abs(value.Sub(edit.Value, baseline).Float64()) }
	if distance() == 0 || edit.Previous.IsZero() && s.trySetValue(change, i, baseline) {
		return
	}
	direction := value.Int(int64(value.Compare(edit.Value, baseline)))
	maxPower := value.OrderOfMagnitude(distance())
	for power := maxPower; power > maxPower-maxSteppedDigits; power-- {
		if whole := edit.Fact.Domain.IntegersOnly; whole && power < 0 || !whole && power < value.OrderOfMagnitude(distance())-1 {
			return
		}
		stepAway, stepBack := value.Mul(direction, value.PowerOfTen(power)), value.Mul(direction, value.Mul(value.Int(-1), value.PowerOfTen(power)))
		s.trySetValue(change, i, edit.Value.NextMultiple(stepBack).NextMultiple(stepAway)) // rounds away from baseline
		for next := edit.Value.NextMultiple(stepBack); value.Compare(next, baseline) == direction.Sign() && s.trySetValue(change, i, next); {
			next = next.NextMultiple(stepBack)
		}
	}
}

// maxSteppedDigits limits the decimal digits that stepTowardBaseline adjusts.
const maxSteppedDigits = 16
