package check

import (
	"context"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// generatorBudget limits the branch-and-prune search for one example, after sampling has failed.
const generatorBudget = 10 * quickBudget

// A TestGenerator finds plausible answers that fire given rules. It changes no setting.
type TestGenerator struct{ *prover }

// NewTestGenerator returns a TestGenerator for program. Its searches fail once ctx is done.
func NewTestGenerator(ctx context.Context, program *infer.Program) TestGenerator {
	p := newProver(ctx, program)
	p.typical = NewTypicalValues(program.Base)
	return TestGenerator{p}
}

// GetTypicalAnswer returns a plausible answer to fact, or the zero Value if it has none.
func (g TestGenerator) GetTypicalAnswer(fact *kb.Fact) value.Value { return g.typical.Get(fact) }

// FindFiringAnswers returns answers, by slot, under which the rule at ruleIndex of fact fires, and
// the path of the fact in which it does. path is "" if the search fails. If fact combines its
// rules, the answers also try to fire the later rules that isUnfired accepts.
func (g TestGenerator) FindFiringAnswers(fact *kb.Fact, ruleIndex int, isUnfired func(*kb.Rule) bool) (answers []value.Value, path string) {
	firing := g.getGeometry(fact).findFiring(ruleIndex)
	if firing.result == infer.Unsatisfiable {
		return nil, ""
	}
	if s := g.getSampler(fact); s != nil {
		answers = s.sampleFiringAnswers(ruleIndex, g.getGeometry(fact).buildConstraints(firing.box), isUnfired)
		if answers != nil {
			return answers, s.probe.Path()
		}
	}
	answers, result := g.findWitnessWithBudget(generatorBudget, g.getTarget(fact), buildFiresPredicate(fact, ruleIndex), defaultSettings)
	if result != infer.Satisfiable {
		return nil, ""
	}
	return answers, g.replayAnswers(fact, answers).Path()
}

// sampleFiringAnswers is FindFiringAnswers by sampling alone. It returns nil if it fails. hinted is
// tried if the typical answers do not fire the rule.
func (s *sampler) sampleFiringAnswers(ruleIndex int, hinted constraints, isUnfired func(*kb.Rule) bool) []value.Value {
	fact, allowed := s.probe.Variant, constraints{}
	isCombined := fact.HitPolicy > kb.HitUnique
	allowed.add(fact.Rules[ruleIndex].If)
	if isCombined {
		for _, rule := range fact.Rules[ruleIndex+1:] {
			if isUnfired(rule) {
				allowed.add(rule.If)
			}
		}
	}
	firesAndDecides := func(probe *infer.RuleProbe) value.Value {
		return infer.AndThen(probe.Fires(ruleIndex), func() value.Value {
			return value.Bool(!probe.Value().IsSymbolic() && !probe.Value().IsError())
		})
	}
	answers := s.findAnswers(firesAndDecides, allowed, 0)
	if answers == nil && len(hinted) > 0 {
		answers = s.findAnswers(firesAndDecides, hinted, 0)
	}
	if answers == nil {
		answers = s.findAnswers(firesAndDecides, allowed, maxSampleCount)
	}
	if answers != nil && !isCombined {
		s.dropUnneeded(firesAndDecides, answers, allowed)
	}
	return answers
}

// FindDisagreement searches for answers, by slot, under which the rule at ruleIndex of fact holds
// together with a rule that isIncluded accepts, and their conclusions differ. The result is
// Unsatisfiable only if there are none under any settings.
func (g TestGenerator) FindDisagreement(fact *kb.Fact, ruleIndex int, isIncluded func(ruleIndex int) bool) ([]value.Value, infer.SatResult) {
	disagrees := func(probe *infer.RuleProbe) value.Value { return probe.Disagrees(ruleIndex, isIncluded) }
	target := g.getTarget(fact)
	proofTarget := target
	proofTarget.sampleCount = 0
	if _, result := g.findWitnessWithBudget(reducedBudget, proofTarget, disagrees, freeSettings); result == infer.Unsatisfiable {
		return nil, result
	}
	if s := g.getSampler(fact); s != nil {
		allowed := constraints{}
		allowed.add(fact.Rules[ruleIndex].If)
		if answers := s.findAnswers(disagrees, allowed, maxSampleCount); answers != nil {
			s.dropUnneeded(disagrees, answers, allowed)
			return answers, infer.Satisfiable
		}
	}
	if answers, result := g.findWitnessWithBudget(generatorBudget, target, disagrees, defaultSettings); result == infer.Satisfiable {
		return answers, result
	}
	return g.findWitnessWithBudget(generatorBudget, proofTarget, disagrees, freeSettings)
}

// getPreferredAnswer returns the value near which a witness should answer ref, or the zero Value.
func (p *prover) getPreferredAnswer(ref infer.Ref) value.Value {
	if p.typical == nil {
		return value.Value{}
	}
	return p.typical.Get(ref.Fact)
}
