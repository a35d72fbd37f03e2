package check

import (
	"context"
	"iter"
	"slices"
	"sync"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// Budgets, in evaluation steps.
const (
	searchBudget = 2_000_000
	// rulePairBudget is the budget for each pair of a fact's rules, because excluding one rule may
	// evaluate all the others.
	rulePairBudget = 10
	// softTotalBudget is the total after which each search gets only reducedBudget.
	softTotalBudget = 30_000_000
	reducedBudget   = 5_000
	// hardTotalBudget is the total after which no search is started.
	hardTotalBudget = 5 * softTotalBudget
	// quickBudget is for a first attempt to fire a rule, before the known test cases are consulted,
	// and for searches that cannot yield a proof.
	quickBudget = 20_000
	// budgetHalfLife is the steps of inconclusive searches that halve the budget of later ones, down
	// to quickBudget. Arithmetic that defeats one search usually defeats all that depend on it.
	budgetHalfLife = 1_000_000
	// stepsPerDependency is the cost of analyzing one dependency of a target.
	stepsPerDependency = 10
	// expensiveTotalBudget is the total for inconclusive searches on expensive targets, after which
	// no such search is started.
	expensiveTotalBudget = 400_000
)

// maxCheapDerivedLists is the number of derived lists that a target may read from a job's result
// before it counts as expensive.
const maxCheapDerivedLists = 3

// predicate is a condition on a fact, evaluated through a probe of that fact.
type predicate func(*infer.RuleProbe) value.Value

// prover searches for answers that satisfy a predicate. Branch-and-prune cannot create records, so
// the prover searches several fixtures, each with a fixed list length.
type prover struct {
	ctx           context.Context
	program       *infer.Program
	fixtures      map[fixtureKey]*searchFixture
	targets       map[*kb.Fact]searchTarget
	samplers      map[*kb.Fact]*sampler
	geometries    map[*kb.Fact]*ruleGeometry
	parsedAnswers answerCache
	stepCount     int
	typical       *TypicalValues // nil unless witnesses should be near typical answers
	// expensiveStepCount is the part of stepCount that counts against expensiveTotalBudget.
	expensiveStepCount int
	// inconclusiveStepCount is the part of stepCount that counts against budgetHalfLife.
	inconclusiveStepCount int
	getTrialAnswers       func() trialAnswers
	// answerColumns reuses these, because their size is that of the base.
	hintEval    *infer.Eval
	hintAnswers []value.Value
}

func newProver(ctx context.Context, program *infer.Program) *prover {
	p := &prover{
		ctx:             ctx,
		program:         program,
		fixtures:        map[fixtureKey]*searchFixture{},
		targets:         map[*kb.Fact]searchTarget{},
		samplers:        map[*kb.Fact]*sampler{},
		geometries:      map[*kb.Fact]*ruleGeometry{},
		parsedAnswers:   answerCache{},
		getTrialAnswers: sync.OnceValue(func() trialAnswers { return newTrialAnswers(program.Base) }),
		hintAnswers:     make([]value.Value, len(program.Base.Root.Facts)),
	}
	p.hintEval = p.newEval()
	return p
}

// mustStop reports whether no further search may start, because of hardTotalBudget or p.ctx.
func (p *prover) mustStop() bool { return p.stepCount > hardTotalBudget || p.ctx.Err() != nil }

// newEval returns an evaluation that polls p.ctx.
func (p *prover) newEval() *infer.Eval {
	eval := p.program.NewEval()
	eval.SetContext(p.ctx)
	return eval
}

// searchTarget is a fact, with the properties of the dependencies of a predicate on it.
type searchTarget struct {
	fact *kb.Fact
	// isGeneralizable is true if a proof for the one record of a fixture holds for any record. It
	// is false if the predicate reads the record's index or other records of its list.
	isGeneralizable bool
	// dependsOnListLength is true if the predicate reads a list whose length varies between
	// fixtures.
	dependsOnListLength bool
	// dependsOnJob is true if the predicate reads a job's result, which example answers cannot
	// control.
	dependsOnJob bool
	// derivedListCount is the number of lists that the predicate reads and formulas compute.
	derivedListCount int
	// sampleCount is the number of fixtures to try with random answers to the questions that
	// branch-and-prune cannot split.
	sampleCount int
	// questionCount is the number of scalar questions of the root that the predicate reads.
	questionCount int
}

// isExpensive reports whether t reads a chain of lists that may be derived from a job's result. One
// box of such a target can cost more than a search's budget, which is tested only between boxes.
// These searches are also seldom conclusive.
func (t searchTarget) isExpensive() bool {
	return t.dependsOnJob && t.derivedListCount > maxCheapDerivedLists
}

// getTarget returns the cached target for predicates on the value of fact.
func (p *prover) getTarget(fact *kb.Fact) searchTarget {
	if _, known := p.targets[fact]; !known {
		p.targets[fact] = p.analyzeTarget(fact, formula.NewFactRef(fact.GetPrimary()))
	}
	return p.targets[fact]
}

// analyzeTarget returns the target for predicates that read only subject, in a record of fact's
// frame.
func (p *prover) analyzeTarget(fact *kb.Fact, subject *formula.Node) searchTarget {
	if p.mustStop() {
		return searchTarget{fact: fact}
	}
	target := searchTarget{fact: fact, isGeneralizable: fact.Frame.Owner == nil || !kb.ReadsRecordPosition(subject)}
	for _, other := range kb.TransitiveDependencies([]*formula.Node{subject}, nil) {
		p.stepCount += stepsPerDependency
		isList := other.Type.Kind == value.List
		isPositional := other.Frame.Owner != nil && slices.ContainsFunc(other.ListFormulas(), kb.ReadsRecordPosition)
		target.isGeneralizable = target.isGeneralizable && !isPositional && (!isList || !containsFrame(other, fact.Frame))
		target.dependsOnListLength = target.dependsOnListLength || isList && other.IsQuestion() && other.RecordFrame() != nil
		target.dependsOnJob = target.dependsOnJob || other.Job != nil && !other.IsAsked
		target.sampleCount = max(target.sampleCount, getSampleCount(other))
		if other.Frame.Owner == nil && isScalarQuestion(other) {
			target.questionCount++
		}
		if isList && !other.IsQuestion() && other.Job == nil {
			target.derivedListCount++
		}
	}
	target.isGeneralizable = fact.Frame.Owner == nil || target.isGeneralizable && p.countContainers(fact.Frame) == 1
	target.dependsOnListLength = target.dependsOnListLength || !target.isGeneralizable
	return target
}

// countContainers counts the facts that directly contain records of frame, or indirectly contain
// them under a guard.
func (p *prover) countContainers(frame *kb.Frame) (n int) {
	for _, fact := range p.program.Base.Facts {
		if containsFrame(fact, frame) && (fact.When != nil || fact.RecordFrame() == frame) {
			n++
		}
	}
	return n
}

// findWitness searches for answers that satisfy condition, with a budget that grows with the number
// of the target's rules.
func (p *prover) findWitness(target searchTarget, condition predicate, mode settingsMode) ([]value.Value, infer.SatResult) {
	if target.isExpensive() || target.dependsOnJob && !target.isGeneralizable { // a proof is unlikely or impossible, so look only for a simple example
		return p.findWitnessWithBudget(quickBudget, target, condition, mode)
	}
	if target.questionCount >= minWalkQuestions && p.stepCount <= softTotalBudget {
		if example, result := p.findWitnessWithBudget(quickBudget, target, condition, mode); result != infer.SatUnknown {
			return example, result
		}
		if example := p.findWitnessByWalk(target, condition); example != nil {
			return example, infer.Satisfiable
		}
	}
	rules := len(target.fact.Rules)
	return p.findWitnessWithBudget(max(searchBudget, min(rulePairBudget*rules*rules, softTotalBudget)), target, condition, mode)
}

// findWitnessWithBudget is like findWitness, but uses budget steps for each fixture.
func (p *prover) findWitnessWithBudget(budget int, target searchTarget, condition predicate, mode settingsMode) (example []value.Value, result infer.SatResult) {
	for key := range p.listFixtureKeys(target, mode) {
		if target.isExpensive() && p.expensiveStepCount > expensiveTotalBudget {
			break
		}
		fixture := p.getFixture(key)
		if fixture.record == nil || p.mustStop() {
			break
		}
		probe := fixture.record.Ref(target.fact).NewRuleProbe(target.fact)
		if p.stepCount > softTotalBudget || key.seed > 0 {
			budget = reducedBudget
		}
		before := fixture.eval.Steps()
		assignments, result := fixture.eval.FindWitness(infer.WitnessQuery{Condition: func() value.Value { return condition(probe) }, Preferred: p.getPreferredAnswer, Budget: p.decayBudget(budget) / fixture.stepWeight})
		stepCount := (fixture.eval.Steps() - before) * fixture.stepWeight
		p.stepCount += stepCount
		switch {
		case result == infer.Satisfiable:
			example = fixture.buildExample(assignments)
			if p.verifyWitness(example, *probe, condition) {
				return example, infer.Satisfiable
			}
		case result == infer.Unsatisfiable && key.listLength == unknownLength && target.isGeneralizable:
			return nil, infer.Unsatisfiable
		}
		if target.isExpensive() {
			p.expensiveStepCount += stepCount
		}
		if budget > quickBudget {
			p.inconclusiveStepCount += stepCount
		}
	}
	return nil, infer.SatUnknown
}

// decayBudget returns budget, reduced according to budgetHalfLife.
func (p *prover) decayBudget(budget int) int {
	return max(min(budget, quickBudget), budget>>(p.inconclusiveStepCount/budgetHalfLife))
}

// listFixtureKeys yields the fixtures to search for target, the most general first.
func (p *prover) listFixtureKeys(target searchTarget, mode settingsMode) iter.Seq[fixtureKey] {
	return func(yield func(fixtureKey) bool) {
		sizes := []int{unknownLength, 0, 1, 2}
		if !target.dependsOnListLength {
			sizes = sizes[:1]
		} else if target.isExpensive() { // the cost of a box grows steeply with the list length
			sizes = sizes[:3]
		}
		for _, size := range sizes {
			if !yield(fixtureKey{frame: target.fact.Frame, listLength: size, settingsMode: mode}) {
				return
			}
		}
		for seed := 1; seed <= target.sampleCount && p.stepCount <= softTotalBudget && yield(fixtureKey{target.fact.Frame, 1, mode, seed}); {
			seed++
		}
	}
}

// buildFiresPredicate returns the predicate that the rule at ruleIndex contributes to fact. It
// excludes the preceding rule first, which in a sorted list of thresholds excludes all earlier
// rules too.
func buildFiresPredicate(fact *kb.Fact, ruleIndex int) predicate {
	if ruleIndex == 0 || fact.HitPolicy > kb.HitUnique {
		return func(probe *infer.RuleProbe) value.Value { return probe.Fires(ruleIndex) }
	}
	return func(probe *infer.RuleProbe) value.Value {
		return infer.AndThen(probe.Holds(ruleIndex), func() value.Value {
			return infer.AndThen(value.Not(probe.Holds(ruleIndex-1)), func() value.Value { return probe.Fires(ruleIndex) })
		})
	}
}
