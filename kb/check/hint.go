package check

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A hint is a box that may contain a witness, if result is Satisfiable. If result is Unsatisfiable,
// there is no witness.
type hint struct {
	box    box
	result infer.SatResult
}

var noHint = hint{result: infer.SatUnknown}

// findWitnessWithHint is like findWitness for a condition on fact, but first searches within h.
func (p *prover) findWitnessWithHint(fact *kb.Fact, h hint, condition predicate, mode settingsMode) ([]value.Value, infer.SatResult) {
	if example, result := p.searchHint(fact, h, condition, mode); result != infer.SatUnknown {
		return slices.Clone(example), result
	}
	return p.findWitness(p.getTarget(fact), condition, mode)
}

// searchHint is a quick search for condition on fact within h. Its result is SatUnknown if the rest
// of the space must be searched. The next call may overwrite the example.
func (p *prover) searchHint(fact *kb.Fact, h hint, condition predicate, mode settingsMode) ([]value.Value, infer.SatResult) {
	target := p.getTarget(fact)
	if h.result == infer.Unsatisfiable {
		return nil, infer.Unsatisfiable
	}
	if len(h.box) == 0 || target.isExpensive() || p.mustStop() {
		return nil, infer.SatUnknown
	}
	if example := p.answerColumns(fact, h.box, condition); example != nil {
		return example, infer.Satisfiable
	}
	target.sampleCount = 0
	isInside := p.getGeometry(fact).buildBoxPredicate(h.box)
	if example, result := p.findWitnessWithBudget(reducedBudget, target, conjoinPredicates(isInside, condition), mode); result == infer.Satisfiable {
		return example, result
	}
	return nil, infer.SatUnknown
}

// answerColumns returns answers that put each column of b within its range. It returns nil unless
// those columns are plain questions of the root, and their answers alone satisfy condition on fact.
func (p *prover) answerColumns(fact *kb.Fact, b box, condition predicate) []value.Value {
	if fact.Frame.Owner != nil {
		return nil
	}
	grid, root, answers := p.getGeometry(fact).cellGrid, p.hintEval.Root, p.hintAnswers
	clear(answers)
	for _, r := range b {
		question := grid.columns[r.column].fact
		if r == grid.extent[r.column] {
			continue
		}
		answer, ok := question.Domain.Restrict(grid.getIntervals(r)).FindNearest(value.Value{})
		if !ok || !question.IsAsked || question.When != nil || question.Rules != nil || !p.parsedAnswers.survivesRoundTrip(question, answer) {
			return nil
		}
		answers[question.Slot] = answer
	}
	p.hintEval.Reset(answers, nil)
	isInvalid := func(r cellRange) bool { return root.Ref(grid.columns[r.column].fact).ValidateAnswer() != nil }
	if slices.ContainsFunc(b, isInvalid) || !condition(root.Ref(fact).NewRuleProbe(fact)).IsTrue() {
		return nil
	}
	return answers
}
