package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/value"
)

func init() { topics["questions"] = benchmarkQuestions }

// A ruleBase is a random list of rules over Boolean questions. The first matching rule decides.
type ruleBase struct {
	questions int
	rules     []randomRule
}

type randomRule struct {
	questionIndexes, requiredAnswers []int // parallel slices, with one element per condition
	conclusion                       int   // starts at 1; 0 is the default conclusion
}

func newRuleBase(rng *rand.Rand, questions, rules, conclusions, minConditions, maxConditions int) ruleBase {
	b := ruleBase{questions: questions}
	for range rules {
		rule := randomRule{questionIndexes: rng.Perm(questions)[:minConditions+rng.IntN(maxConditions-minConditions+1)], conclusion: 1 + rng.IntN(conclusions)}
		for range rule.questionIndexes {
			rule.requiredAnswers = append(rule.requiredAnswers, rng.IntN(2))
		}
		b.rules = append(b.rules, rule)
	}
	return b
}

func (b ruleBase) formatTOML() string {
	var text strings.Builder
	choices := []string{`"d0"`}
	for i, rule := range b.rules {
		var conditions []string
		for j, q := range rule.questionIndexes {
			conditions = append(conditions, fmt.Sprint([]string{"not q", "q"}[rule.requiredAnswers[j]], q))
		}
		fmt.Fprintf(&text, "rules.r%d = { if = %q, then = { fault = \"d%d\" } }\n", i, strings.Join(conditions, " and "), rule.conclusion)
		choices = append(choices, fmt.Sprintf(`"d%d"`, rule.conclusion))
	}
	for q := range b.questions {
		fmt.Fprintf(&text, "facts.q%d = { ask = \"?\", type = \"bool\" }\n", q)
	}
	slices.Sort(choices)
	return fmt.Sprintf("goals = [\"fault\"]\norder = \"fewest\"\nfacts.fault = { else = \"d0\", choices = [%s] }\n%s", strings.Join(slices.Compact(choices), ", "), &text)
}

// runDepthFirst tries the rules in order, as MYCIN does, and returns the conclusion and the number of
// questions asked. Bit i of answers is the answer to question i.
func (b ruleBase) runDepthFirst(answers int) (conclusion, askedCount int) {
	seen := map[int]bool{}
	for _, rule := range b.rules {
		isViolated := func(j int) bool { return answers>>rule.questionIndexes[j]&1 != rule.requiredAnswers[j] }
		isSatisfied := true
		for j, q := range rule.questionIndexes { // MYCIN first looks for a condition known to be false
			isSatisfied = isSatisfied && (!seen[q] || !isViolated(j))
		}
		for j := 0; isSatisfied && j < len(rule.questionIndexes); j++ {
			seen[rule.questionIndexes[j]] = true
			isSatisfied = !isViolated(j)
		}
		if isSatisfied {
			return rule.conclusion, len(seen)
		}
	}
	return 0, len(seen)
}

// computeOptimalMean returns the minimum mean number of questions, by dynamic programming over all
// partial assignments.
func (b ruleBase) computeOptimalMean() float64 {
	states := 1
	for range b.questions {
		states *= 3 // no, yes or unasked
	}
	cost, outcome := make([]float32, states), make([]int8, states)
	for state := range states {
		answers, minCost, hasUnasked := 0, float32(b.questions), false
		for q, stride, remainingDigits := 0, 1, state; q < b.questions; q, stride, remainingDigits = q+1, stride*3, remainingDigits/3 {
			answers |= remainingDigits % 3 & 1 << q
			if remainingDigits%3 == 2 {
				no, yes := state-2*stride, state-stride
				outcome[state] = outcome[no]
				hasUnasked = true
				if outcome[no] != outcome[yes] {
					outcome[state] = -1
				}
				minCost = min(minCost, 1+(cost[no]+cost[yes])/2)
			}
		}
		if !hasUnasked {
			conclusion, _ := b.runDepthFirst(answers)
			outcome[state] = int8(conclusion)
		} else if outcome[state] < 0 {
			cost[state] = minCost
		}
	}
	return float64(cost[states-1])
}

// computeMeanQuestions returns the mean number of questions that sess asks, over all sequences of
// answers.
func computeMeanQuestions(sess *session.Session) float64 {
	next := sess.Outcome().Next
	if next.Fact == nil {
		return 0
	}
	mean := 1.0
	path := next.Path()
	for _, answer := range []value.Value{value.False, value.True, {}} {
		checkAnswer(sess.SetAnswer(path, answer))
		if !answer.IsZero() {
			mean += computeMeanQuestions(sess) / 2
		}
	}
	return mean
}

func benchmarkQuestions(h *harness) {
	rng := rand.New(rand.NewPCG(5, 6))
	questionUnit := unit{" questions", false}
	for _, size := range []struct{ questions, rules, bases int }{{10, 8, 20}, {13, 12, 6}, {16, 16, 4}} {
		var actualMean, optimalMean, depthFirstMean float64
		for range size.bases {
			b := newRuleBase(rng, size.questions, size.rules, 3, 2, 4)
			actualMean += computeMeanQuestions(session.New(loadBase(h.writeFile("random.toml", b.formatTOML())), session.Interactive))
			optimalMean += b.computeOptimalMean()
			for answers := range 1 << b.questions {
				_, n := b.runDepthFirst(answers)
				depthFirstMean += float64(n) / float64(int(1)<<b.questions)
			}
		}
		n := float64(size.bases)
		h.reportComparison(fmt.Sprintf("random bases of %d questions", size.questions), questionUnit, actualMean/n, "depth-first", depthFirstMean/n, 0)
		h.reportTarget("  above the optimal mean", percentGap, max(0, 100*(actualMean/optimalMean-1)), 2)
	}
	largeBase := h.writeFile("diagnosis.toml", newRuleBase(rng, 200, 1000, 100, 3, 6).formatTOML())
	h.reportTarget("200 questions, 1,000 rules: the first", seconds, h.timeCommand(3, "consult", "--plain", largeBase), 0.3)
	h.reportTarget("  the slowest of the later ones", millis, 1000*timeSlowestAnswer(loadBase(largeBase), rng), 50)
	h.reportTarget("  memory", megabytes, h.measurePeakMemory("run", largeBase), 200)
}

// timeSlowestAnswer returns the seconds of the slowest step in ten random consultations of program.
func timeSlowestAnswer(program *infer.Program, rng *rand.Rand) (slowest float64) {
	for range 10 {
		sess := session.New(program, session.Interactive)
		for sess.Outcome().Next.Fact != nil {
			path, answer := sess.Outcome().Next.Path(), value.Bool(rng.IntN(2) == 0)
			slowest = max(slowest, timeMedian(3, func() {
				checkAnswer(sess.SetAnswer(path, answer))
				sess.Outcome()
			}))
		}
	}
	return slowest
}
