package batch

import (
	"slices"

	"idss/kb"
	"idss/kb/columns"
	"idss/kb/infer"
	"idss/kb/value"
)

// Proving that a goal is undecided takes many steps of branch-and-prune. A probe is a concrete
// evaluation with sample values for a row's unknown inputs. Two probes that give the goal
// different values prove it undecided, and if there are few combinations, probing them all
// settles the goal either way. Probes therefore run first.

// An input is a question that a row may leave unknown.
type input struct {
	fact       *kb.Fact
	slot       int
	hasRecords bool // its fields may be unknown
	// samples holds values to probe with, or nil if substituting a value would have other effects,
	// as with known() or a job.
	samples []value.Value
	// isExhaustive is true if every possible answer is equivalent to one of samples.
	isExhaustive bool
	affectsGoal  []bool // by goal index
}

const (
	maxCombinations = 32 // up to this many combinations are all probed
	maxProbes       = 4  // the number of probes when there are more
)

// findInputs fills b.inputs with the questions among dependencies that a row may leave
// unknown.
func (b *Batch) findInputs(dependencies []*kb.Fact) {
	tested := findKnownOperands(dependencies)
	usages := findUsages(dependencies, b.shared.Goals)
	bounded := slices.ContainsFunc(dependencies, func(fact *kb.Fact) bool { return fact.Min != nil || fact.Max != nil })
	hasDerivation := slices.ContainsFunc(dependencies, func(fact *kb.Fact) bool { // a probe would hide a derived value, or cause one
		return fact.Derive != nil && (fact.Frame.Owner != nil || b.canDerive(columns.Question{Fact: fact}))
	})
	var goalDependencies [][]*kb.Fact
	for _, goal := range b.shared.Goals {
		goalDependencies = append(goalDependencies, kb.ListDependencies([]*kb.Fact{goal}))
	}
	for _, fact := range b.shared.Base.Root.Questions {
		if !slices.Contains(dependencies, fact) || b.layout.FindColumn(columns.Question{Fact: fact}) == nil && b.answers[fact.Slot].IsConcrete() && fact.RecordFrame() == nil {
			continue
		}
		input := input{fact: fact, slot: fact.Slot, hasRecords: fact.RecordFrame() != nil}
		for _, dependencies := range goalDependencies {
			input.affectsGoal = append(input.affectsGoal, slices.Contains(dependencies, fact))
		}
		if !b.hasJobs && !hasDerivation && !bounded && !tested[fact] && fact.HypothesisType == nil && fact.Type.Kind < value.List && fact.Type.Kind != value.Text {
			input.samples, input.isExhaustive = chooseSamples(fact, usages[fact])
		}
		b.inputs = append(b.inputs, input)
	}
}

// findUnknownInputs fills s.unknownInputs for the current row, and reports whether there are
// some and all have samples.
func (s *scorer) findUnknownInputs() (probeable bool) {
	s.unknownInputs = s.unknownInputs[:0]
	probeable = true
	inputs, row := s.inputs, s.row
	for i := range inputs {
		input := &inputs[i]
		if row[input.slot].IsConcrete() && !input.hasRecords {
			continue
		}
		switch answer := row[input.slot]; {
		case (answer.IsZero() || answer == value.AcceptedDefault) && input.fact.Default != nil:
		case input.fact.Derive != nil && s.sess.Eval.Root.Ref(input.fact).Value().IsConcrete():
		case answer == value.Blank && input.fact.IfBlank != nil:
		default:
			s.unknownInputs = append(s.unknownInputs, input)
			probeable = probeable && input.samples != nil
		}
	}
	return probeable && len(s.unknownInputs) > 0
}

// probeGoals evaluates the goals with several combinations of samples. It marks the goals that
// vary, and sets the value of those that it proves constant.
func (s *scorer) probeGoals() {
	combinationCount, exhaustive := s.countCombinations()
	s.probeRow = append(s.probeRow[:0], s.row...)
	for n, needsMoreProbes := 0, true; n < combinationCount && needsMoreProbes; n++ {
		quotient := n
		for _, unknown := range s.unknownInputs {
			s.probeRow[unknown.slot] = unknown.samples[quotient%len(unknown.samples)]
			if exhaustive {
				quotient /= len(unknown.samples)
			}
		}
		s.probeEval.ResetIncremental(s.probeRow)
		needsMoreProbes = s.compareProbe(n == 0)
	}
	for i := range s.goals {
		if goal := &s.goals[i]; !goal.varies && (exhaustive || !goal.dependsOnUnknown) && (goal.firstProbeValue.IsConcrete() || goal.firstProbeValue.IsNA()) {
			goal.value = goal.firstProbeValue
		}
	}
}

// countCombinations returns the number of probes to run, and whether they cover every
// combination.
func (s *scorer) countCombinations() (n int, exhaustive bool) {
	product, maxSamples := 1, 1
	for _, unknown := range s.unknownInputs {
		product = min(product*len(unknown.samples), maxCombinations+1)
		maxSamples = max(maxSamples, len(unknown.samples))
		if !unknown.isExhaustive {
			product = maxCombinations + 1
		}
	}
	if product <= maxCombinations {
		return product, true
	}
	return min(maxSamples, maxProbes), false
}

// compareProbe compares the current probe's goals with the first probe's, and reports whether
// another probe could show that one varies.
func (s *scorer) compareProbe(isFirst bool) (needsMoreProbes bool) {
	for i := range s.goals {
		goal := &s.goals[i]
		if isFirst {
			goal.firstProbeValue = value.Value{}
			goal.dependsOnUnknown = slices.ContainsFunc(s.unknownInputs, func(input *input) bool { return input.affectsGoal[i] })
		}
		if goal.varies || !isFirst && !goal.dependsOnUnknown || goal.fact.RecordFrame() != nil {
			continue
		}
		v := infer.Ref{Record: s.probeEval.Root, Fact: goal.fact}.Value()
		if isFirst || v.IsSymbolic() {
			goal.firstProbeValue = v
		}
		goal.varies = areDistinct(goal.firstProbeValue, v)
		needsMoreProbes = needsMoreProbes || goal.dependsOnUnknown && !goal.varies
	}
	return needsMoreProbes
}

// areDistinct reports whether a and b are certainly different results. All evaluation errors
// count as equal.
func areDistinct(a, b value.Value) bool {
	switch {
	case a.IsSymbolic() || b.IsSymbolic():
		return false
	case a.IsConcrete() && b.IsConcrete():
		return !value.Equal(a, b)
	}
	return a.IsError() != b.IsError() || a.IsNA() != b.IsNA()
}
