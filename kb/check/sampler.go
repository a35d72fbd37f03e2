package check

import (
	"maps"
	"math/rand/v2"
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// Limits on one sampling search.
const (
	maxSampleCount = 3000
	// sampleBudget limits the number of samples times the size of the fact's dependencies.
	sampleBudget = 400_000
	// maxUndecidedSamples limits the samples whose result depends on a text or a list.
	maxUndecidedSamples = 20
	// Numbers are sampled within a factor of the typical value that grows from minSpread to maxSpread.
	minSpread, maxSpread = 3.0, 30.0
)

// A sampler searches for answers about one root fact by evaluating plausible ones. On arithmetic
// of many unknowns that is far quicker than branch-and-prune, but it proves nothing.
type sampler struct {
	typical   *TypicalValues
	eval      *infer.Eval
	probe     *infer.RuleProbe
	questions []*kb.Fact // the scalar questions that the fact depends on
	size      int        // the number of its dependencies and their rules
}

// getSampler returns the cached result of newSampler.
func (p *prover) getSampler(fact *kb.Fact) *sampler {
	if _, isCached := p.samplers[fact]; !isCached {
		p.samplers[fact] = p.newSampler(fact)
	}
	return p.samplers[fact]
}

// newSampler returns a sampler for fact, or nil if fact is in a frame or depends on a job.
func (p *prover) newSampler(fact *kb.Fact) *sampler {
	if fact.Frame != p.program.Base.Root || p.getTarget(fact).dependsOnJob {
		return nil
	}
	s := &sampler{typical: p.typical, eval: p.newEval()}
	s.eval.Reset(nil, nil)
	s.probe = s.eval.Root.Ref(fact.GetPrimary()).NewRuleProbe(fact)
	for _, other := range kb.TransitiveDependencies([]*formula.Node{formula.NewFactRef(s.probe.Fact)}, nil) {
		s.size += 1 + len(other.Rules)
		if other != s.probe.Fact && other.Frame == fact.Frame && isScalarQuestion(other) {
			s.questions = append(s.questions, other)
		}
	}
	return s
}

// constraints holds the values that conditions allow for the questions that they test directly.
type constraints map[*kb.Fact]value.Domain

// add restricts c by the interval tests of questions in condition, unless that leaves a question
// no value.
func (c constraints) add(condition *formula.Node) {
	restricted := constraints{}
	for _, conjunct := range condition.Conjuncts() {
		fact, intervals := infer.ExtractIntervalTest(conjunct)
		if fact == nil || !isScalarQuestion(fact) {
			continue
		}
		domain, isRestricted := restricted[fact]
		if !isRestricted {
			domain = c.getDomain(fact)
		}
		restricted[fact] = domain.Restrict(intervals)
		if len(restricted[fact].Intervals) == 0 {
			return
		}
	}
	maps.Copy(c, restricted)
}

func (c constraints) getDomain(fact *kb.Fact) value.Domain {
	if domain, isRestricted := c[fact]; isRestricted {
		return domain
	}
	return fact.Domain
}

// buildConstraints returns the constraints of b on scalar questions. g may be nil if b is.
func (g *ruleGeometry) buildConstraints(b box) constraints {
	c := constraints{}
	for _, r := range b {
		fact := g.columns[r.column].fact
		if domain := fact.Domain.Restrict(g.getIntervals(r)); isScalarQuestion(fact) && len(domain.Intervals) > 0 {
			c[fact] = domain
		}
	}
	return c
}

// findAnswers returns valid answers, by slot, that are within allowed and satisfy condition, or
// nil. It tries the typical answers, and then up to sampleCount random ones.
func (s *sampler) findAnswers(condition predicate, allowed constraints, sampleCount int) []value.Value {
	sampleCount = min(sampleCount, sampleBudget/s.size)
	answers := make([]value.Value, len(s.probe.Fact.Frame.Facts))
	r := rand.New(rand.NewPCG(1, 1))
	for attempt, undecidedCount := 0, 0; attempt <= sampleCount && undecidedCount < maxUndecidedSamples; attempt++ {
		spread := minSpread + (maxSpread-minSpread)*float64(attempt)/maxSampleCount
		for _, question := range s.questions {
			answer := s.typical.Get(question)
			if attempt > 0 && r.IntN(4) > 0 {
				answer = s.typical.Sample(question, spread, r)
			}
			if domain, isRestricted := allowed[question]; isRestricted {
				answer, _ = domain.FindNearest(answer)
			}
			answers[question.Slot] = answer
		}
		s.eval.Reset(answers, nil)
		result := condition(s.probe)
		if result.IsTrue() && s.dropInapplicable(answers) {
			return answers
		}
		if result.IsSymbolic() {
			undecidedCount++
		}
	}
	return nil
}

func (s *sampler) isSatisfied(condition predicate, answers []value.Value) bool {
	s.eval.Reset(answers, nil)
	return condition(s.probe).IsTrue()
}

// dropInapplicable removes the answers to questions that do not apply from answers, which s.eval
// must hold. It reports whether the rest are valid.
func (s *sampler) dropInapplicable(answers []value.Value) bool {
	for _, question := range s.questions {
		if s.eval.Root.Ref(question).Value().IsNA() {
			answers[question.Slot] = value.Value{}
		}
	}
	return HasValidAnswers(s.eval.Root)
}

// dropUnneeded removes from answers each one that is not in kept, and that condition holds without.
func (s *sampler) dropUnneeded(condition predicate, answers []value.Value, kept constraints) {
	for _, question := range slices.Backward(s.questions) {
		if _, isKept := kept[question]; isKept {
			continue
		}
		previous := answers[question.Slot]
		answers[question.Slot] = value.Value{}
		if !s.isSatisfied(condition, answers) {
			answers[question.Slot] = previous
		}
	}
}
