package session_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
)

// A costOracle computes the expected cost of deciding a session's goals, given equally likely
// answers to each question.
type costOracle struct {
	sess     *session.Session
	answers  map[*kb.Fact][]value.Value
	minCosts map[string]float64
}

// computeMeanCost returns the cost of asking fact plus the mean of remainingCost over its answers.
func (oracle costOracle) computeMeanCost(fact *kb.Fact, remainingCost func() float64) float64 {
	cost, previousAnswers := fact.Cost, oracle.sess.Answers()
	for _, answer := range oracle.answers[fact] {
		_ = oracle.sess.SetAnswer(fact.Name, answer)
		cost += remainingCost() / float64(len(oracle.answers[fact]))
	}
	oracle.sess.Restore(previousAnswers, nil)
	return cost
}

// computeActualCost returns the expected cost of the session's own question order.
func (oracle costOracle) computeActualCost() float64 {
	if next := oracle.sess.Outcome().Next; next.Fact != nil {
		return oracle.computeMeanCost(next.Fact, oracle.computeActualCost)
	}
	return 0
}

// computeOptimalCost returns the minimum expected cost, by trying every order.
func (oracle costOracle) computeOptimalCost() float64 {
	key := fmt.Sprint(oracle.sess.Answers())
	minCost, isCached := oracle.minCosts[key]
	if isCached || !slices.ContainsFunc(oracle.sess.Goals, func(fact *kb.Fact) bool {
		return oracle.sess.Eval.Settle(oracle.sess.Eval.Root.Ref(fact).Value).IsSymbolic()
	}) {
		return minCost
	}
	minCost = math.Inf(1)
	for fact := range oracle.answers {
		if ref := oracle.sess.Eval.Root.Ref(fact); ref.Answer().IsZero() && oracle.sess.Eval.Settle(ref.EvalGuard).IsTrue() {
			minCost = min(minCost, oracle.computeMeanCost(fact, oracle.computeOptimalCost))
		}
	}
	oracle.minCosts[key] = minCost
	return minCost
}

func (oracle costOracle) checkOptimal() error {
	if actual, optimal := oracle.computeActualCost(), oracle.computeOptimalCost(); actual > optimal*1.0001 {
		return fmt.Errorf("computeActualCost() = %.3f, expected the optimum %.3f", actual, optimal)
	}
	return nil
}

// The numbers are answered in advance, because arithmetic obscures which ranges the rules
// distinguish.
func TestQuestionOrderIsOptimalOnRandomBases(t *testing.T) {
	randbase.ForEachSample(t, 300, func(sample *randbase.Sample) error {
		sample.Base.MinimizeQuestions = true
		oracle := costOracle{session.New(infer.Compile(sample.Base), session.Interactive), map[*kb.Fact][]value.Value{}, map[string]float64{}}
		answers := sample.GenerateAnswers(1, false)
		for _, fact := range sample.Base.Root.Questions {
			fact.Cost = float64(1 + sample.IntN(4))
			if fact.Type.Kind == value.Boolean || fact.Type.Kind == value.Choice {
				oracle.answers[fact] = listDistinctAnswers(fact)
				answers[fact.Slot] = value.Value{}
			}
		}
		oracle.sess.Restore(answers, nil)
		return oracle.checkOptimal()
	})
}

// The rules distinguish each number at 1, 2 and 3, but other answers can eliminate those rules.
func TestQuestionOrderIsOptimalWithCostsRangesAndGuards(t *testing.T) {
	tests := []string{"a", "not a", "b", "not b", "c = 'x'", "c != 'y'", "c = 'z'", "m < 1", "m >= 2", "m < 3", "n >= 1", "n < 2", "n >= 3"}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := fmt.Sprintf(`goals = ["g"]
			order = "fewest"
			facts.g = { type = "integer", else = 0 }
			facts.a = { ask = "?", type = "bool", cost = %d }
			facts.b = { ask = "?", type = "bool", cost = %d, when = "m >= 1" }
			facts.c = { ask = "?", choices = ["x", "y", "z"], cost = %d }
			facts.m = { ask = "?", type = "number", cost = %d }
			facts.n = { ask = "?", type = "number", cost = %d, when = "a or c = 'x'" }
			`, random.IntN(4), 1+random.IntN(4), 1+random.IntN(4), 1+random.IntN(4), 1+random.IntN(4))
		for i, first := range random.Perm(len(tests)) {
			all := []string{tests[first], tests[random.IntN(len(tests))], tests[random.IntN(len(tests))]}
			text += fmt.Sprintf("rules.r%d = { if = %q, then.g = %d }\n", i, strings.Join(all, " and "), random.IntN(3))
		}
		oracle := costOracle{newSession(t, text), map[*kb.Fact][]value.Value{}, map[string]float64{}}
		for _, fact := range oracle.sess.Base.Root.Questions {
			oracle.answers[fact] = []value.Value{value.Int(0), value.Int(1), value.Int(2), value.Int(3)}
			if fact.Type.Kind != value.Number {
				oracle.answers[fact] = listDistinctAnswers(fact)
			}
		}
		oracle.sess.Restore(make([]value.Value, len(oracle.sess.Base.Root.Facts)), nil)
		if err := oracle.checkOptimal(); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestCostOrderedSessionMatchesOracle(t *testing.T) {
	randbase.ForEachSample(t, 300, func(sample *randbase.Sample) error {
		sample.Base.MinimizeQuestions = true
		program, answers := infer.Compile(sample.Base), sample.GenerateAnswers(1, false)
		fullyAnswered, sess := session.New(program, session.Interactive), session.New(program, session.Interactive)
		fullyAnswered.Restore(answers, nil)
		for outcome := sess.Outcome(); outcome.Next.Fact != nil; outcome = sess.Outcome() {
			ref, _ := fullyAnswered.FindFact(outcome.Next.Path())
			requireValid(t, sess.SetAnswer(ref.Path(), ref.Answer()))
		}
		truth, _ := sample.RunOracle(answers, false)
		for i, goal := range sess.Outcome().Goals {
			if expected := truth.Values[i][0]; !expected.IsError() && !value.Equal(goal.Verdict.Value, expected) {
				return fmt.Errorf("%s: %s = %v, expected %v", sample.FormatAnswers(answers), goal.Path(), goal.Verdict.Value, expected)
			}
		}
		return nil
	})
}
