package check

import (
	"math/rand/v2"
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// Limits of a relevanceSampler.
const (
	relevanceRoundCount     = 100
	maxTrialsPerQuestion    = 8
	relevanceSamplingBudget = 5_000_000 // in facts and list items evaluated
)

// relevanceBudget is the total steps of the searches that fail to prove a question irrelevant,
// after which only a question that no goal depends on is reported.
const relevanceBudget = 1_000_000

// mayAffectGoals reports whether the answer to fact can change a goal. It returns true if that
// cannot be decided.
func (c *checker) mayAffectGoals(fact *kb.Fact) bool {
	if fact.RecordFrame() != nil || fact.HasDefault() || c.stepCount > softTotalBudget || c.getRelevantQuestions()[fact] {
		return true
	}
	eval := c.getFixture(fixtureKey{frame: c.base.Root, listLength: unknownLength, settingsMode: freeSettings}).eval
	question := infer.Ref{Record: eval.Root, Fact: fact}
	before := eval.Steps()
	isRelevant := slices.ContainsFunc(c.base.Goals, func(goal *kb.Fact) bool {
		thunk := eval.Root.Ref(goal).Thunk()
		if c.relevanceStepCount > relevanceBudget {
			return eval.NewDependencyTest(question)(thunk())
		}
		return eval.IsRelevant(thunk, question)
	})
	c.stepCount += eval.Steps() - before
	if isRelevant {
		c.relevanceStepCount += eval.Steps() - before
	}
	return isRelevant
}

// A relevanceSampler shows that questions are relevant, by finding two sets of answers that differ
// in one question and give different goals. With many questions that is far quicker than
// branch-and-prune, which is then needed only for the remainder.
type relevanceSampler struct {
	eval         *infer.Eval
	random       *rand.Rand
	trialAnswers trialAnswers
	pending      []*kb.Fact // the questions that are not yet known to be relevant
	isRelevant   map[*kb.Fact]bool
	trialsLeft   int
	budget       int
}

// findRelevantQuestions returns a subset of the root's questions that can change a goal.
func (p *prover) findRelevantQuestions() map[*kb.Fact]bool {
	base := p.program.Base
	s := &relevanceSampler{eval: p.newEval(), random: rand.New(rand.NewPCG(1, 1)), isRelevant: map[*kb.Fact]bool{}, budget: relevanceSamplingBudget}
	s.trialAnswers = p.getTrialAnswers()
	for _, question := range base.Root.Questions {
		if len(s.trialAnswers[question.Slot]) > 1 {
			s.pending = append(s.pending, question)
		}
	}
	s.trialsLeft = 2*relevanceRoundCount + maxTrialsPerQuestion*len(s.pending)
	for range relevanceRoundCount {
		if len(s.pending) == 0 || s.budget <= 0 || p.ctx.Err() != nil {
			break
		}
		s.runRound()
		s.pending = slices.DeleteFunc(s.pending, func(question *kb.Fact) bool { return s.isRelevant[question] })
	}
	return s.isRelevant
}

// runRound samples two sets of answers that differ only in pending questions. If their goals
// differ, it moves the first to a decision boundary between them, where a single answer is most
// likely to matter, and changes each pending question there.
func (s *relevanceSampler) runRound() {
	first, other := s.trialAnswers.sampleAnswers(s.random), s.trialAnswers.sampleAnswers(s.random)
	second := slices.Clone(first)
	for _, question := range s.pending {
		second[question.Slot] = other[question.Slot]
	}
	goals := s.evalGoals(first)
	if goals == nil || !s.changesGoals(second, goals) {
		return
	}
	for questions := s.pending; len(questions) > 1; {
		half := questions[:len(questions)/2]
		middle := slices.Clone(first)
		for _, question := range half {
			middle[question.Slot] = second[question.Slot]
		}
		if middleGoals := s.evalGoals(middle); slices.EqualFunc(middleGoals, goals, value.Equal) {
			first = middle
			questions = questions[len(half):]
		} else {
			questions = half
		}
	}
	for _, question := range s.pending {
		s.varyAnswer(question, first, second[question.Slot], goals)
	}
}

// varyAnswer marks question as relevant if replacing its item of answers changes goals. It tries
// alternative, and the two extreme trial answers.
func (s *relevanceSampler) varyAnswer(question *kb.Fact, answers []value.Value, alternative value.Value, goals []value.Value) {
	original, trials := answers[question.Slot], s.trialAnswers[question.Slot]
	for _, answer := range slices.CompactFunc([]value.Value{trials[0], alternative, trials[len(trials)-1]}, value.Equal) {
		answers[question.Slot] = answer
		if !value.Equal(answer, original) && s.changesGoals(answers, goals) {
			s.isRelevant[question] = true
			break
		}
	}
	answers[question.Slot] = original
}

// changesGoals reports whether answers are valid, and decide the goals to be other than goals.
func (s *relevanceSampler) changesGoals(answers, goals []value.Value) bool {
	changed := s.evalGoals(answers)
	return changed != nil && !slices.EqualFunc(changed, goals, value.Equal)
}

// evalGoals returns the value of each goal that has no record. It returns nil if
// answers are invalid, a goal is undecided, or the budget is exhausted.
func (s *relevanceSampler) evalGoals(answers []value.Value) (goals []value.Value) {
	if s.trialsLeft <= 0 || s.budget <= 0 {
		return nil
	}
	s.trialsLeft--
	s.eval.Reset(answers, nil)
	before := s.eval.Steps()
	defer func() { s.budget -= len(answers) + s.eval.Steps() - before }()
	for _, question := range s.eval.Base.Root.Questions {
		hasFormulaBounds := question.Min != nil || question.Max != nil
		if hasFormulaBounds && s.eval.Root.Ref(question).ValidateAnswer() != nil {
			return nil
		}
	}
	for _, goal := range s.eval.Base.Goals {
		if goal.Type.ContainsRecord() { // its handle does not identify its fields
			continue
		}
		v := s.eval.Root.Ref(goal).Value()
		if v.IsSymbolic() {
			return nil
		}
		goals = append(goals, v)
	}
	return goals
}
