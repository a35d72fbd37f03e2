package session_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
	"idss/knowledge"
)

// listDistinctAnswers returns the answers to fact that the formulas of a random base can
// distinguish.
func listDistinctAnswers(fact *kb.Fact) (values []value.Value) {
	if fact.Domain.IntegersOnly {
		return slices.Collect(fact.Domain.Intervals.Values())
	}
	for n := range int64(7) {
		values = append(values, value.Div(value.Int(n), value.Int(2)))
	}
	return values
}

// isActionable reports whether fact's key actionable allows a change from before to after.
func isActionable(fact *kb.Fact, before, after value.Value) bool {
	if fact.Actionable == kb.AnyDirection || !before.IsConcrete() {
		return true
	}
	order := value.Compare(after, before)
	return order == 0 || order < 0 == (fact.Actionable == kb.Decrease)
}

// canMeetTarget reports, by brute force, whether editCount edits to the facts in free certainly
// meet target.
func canMeetTarget(sample *randbase.Sample, answers []value.Value, free []*kb.Fact, editCount int, target session.Target) bool {
	if editCount == 0 {
		truth, ok := sample.RunOracle(answers, true)
		return ok && !slices.ContainsFunc(truth.Values[0], func(v value.Value) bool { return !target.Relation.Apply(v, target.Value).IsTrue() })
	}
	for i, fact := range free {
		edited := slices.Clone(answers)
		for _, edited[fact.Slot] = range listDistinctAnswers(fact) {
			if isActionable(fact, answers[fact.Slot], edited[fact.Slot]) && canMeetTarget(sample, edited, free[i+1:], editCount-1, target) {
				return true
			}
		}
	}
	return false
}

// checkTypedCounterfactual applies change to a copy of sess through its displayed text, and
// returns an error unless it is allowed and meets target.
func checkTypedCounterfactual(sess *session.Session, change session.Counterfactual, target session.Target) error {
	sess = sess.Clone()
	for _, edit := range change {
		if edit.Fact.IsFixed {
			return fmt.Errorf("the counterfactual edits the fixed fact %s, expected only actionable inputs", edit.Path)
		}
		if !isActionable(edit.Fact, edit.Previous, edit.Value) {
			return fmt.Errorf("the edit %s violates its key actionable, expected the allowed direction", formatCounterfactuals(session.Counterfactual{edit}))
		}
		if validationErr := sess.SetFromFlag(edit.Path, english.FormatAnswer(edit.Fact, edit.Value)); validationErr != nil {
			return validationErr
		}
	}
	if len(sess.ListStaleErrors()) > 0 || !sess.Eval.Settle(target.NewCondition(sess.Eval.Root)).IsTrue() {
		return fmt.Errorf("%s does not meet the target, expected it to", formatCounterfactuals(change))
	}
	return nil
}

func formatCounterfactuals(changes ...session.Counterfactual) string {
	var all []string
	for _, change := range changes {
		var texts []string
		for _, edit := range change {
			texts = append(texts, edit.Path+"="+edit.Fact.Type.Format(edit.Value))
		}
		all = append(all, strings.Join(texts, " "))
	}
	return strings.Join(all, "; ")
}

// checkCounterfactuals verifies each result of FindCounterfactuals, and that the first is as small
// as brute force finds.
func checkCounterfactuals(sample *randbase.Sample, sess *session.Session, free []*kb.Fact, target session.Target) error {
	minEditCount := 0
	for minEditCount <= len(free) && !canMeetTarget(sample, sess.Answers(), free, minEditCount, target) {
		minEditCount++
	}
	changes, satResult := session.FindCounterfactuals(sess, target)
	if minEditCount <= len(free) && (satResult != infer.Satisfiable || len(changes[0]) > minEditCount) {
		return fmt.Errorf("FindCounterfactuals() = %q, %d, expected at most %d edits", formatCounterfactuals(changes...), satResult, minEditCount)
	}
	for _, change := range changes {
		if err := checkTypedCounterfactual(sess, change, target); err != nil {
			return err
		}
	}
	return nil
}

func TestCounterfactualsAreValidAndFirstIsMinimal(t *testing.T) {
	randbase.ForEachSample(t, 150, func(sample *randbase.Sample) error {
		goal := sample.Base.Goals[0]
		if goal.Type.Kind == value.List {
			return nil
		}
		var free []*kb.Fact
		for _, fact := range sample.Base.Root.Questions {
			fact.IsFixed = sample.IntN(5) == 0
			if !fact.IsFixed && fact.RecordFrame() == nil {
				free = append(free, fact)
				if fact.Default == nil && fact.Type.Kind < value.List {
					fact.Actionable = kb.Direction(sample.IntN(3))
				}
			}
		}
		for _, chance := range []float64{1, 1, 0.8} {
			sess := session.New(infer.Compile(sample.Base), session.Unattended)
			sess.Restore(sample.GenerateAnswers(chance, chance < 1), nil)
			target := session.Target{Fact: goal, Relation: value.Eq, Value: value.Int(sample.Int64N(2))}
			if goal.Type.Kind == value.Number {
				target.Relation = value.Relation(1 + sample.IntN(6))
			}
			if err := checkCounterfactuals(sample, sess, free, target); err != nil {
				return fmt.Errorf("%s, target %s %v: %w", sample.FormatAnswers(sess.Answers()), target.Relation, target.Value.Ordinal(), err)
			}
		}
		return nil
	})
}

func TestFindCounterfactuals(t *testing.T) {
	const base = `goals = ["ok"]
		[facts]
		x = { ask = "?", type = "number", min = 0, max = "=cap" }
		y = { ask = "?", type = "number", min = 0, max = 10 }
		cap = { ask = "?", type = "number", fixed = true }
		day = { ask = "?", type = "date" }
		name = { ask = "?", type = "text" }
		marks = { ask = "?", list_of = "number" }
		ok.formula = "`
	findings := map[infer.SatResult]string{infer.Unsatisfiable: "none", infer.SatUnknown: "none found"}
	for formula, expected := range map[string]string{
		"x >= 12.5":                "x=12.5",
		"x > 12":                   "x=12.01",
		"x * 3 >= 40":              "x=13.34",
		"x * 3 = 40":               "none found",
		"x > 20":                   "none",
		"cap > 20":                 "none",
		"x + y = 30":               "x=20 y=10",
		"x * x + y >= 109":         "x=10.4",
		"x < 1 or y > 9.5":         "y=9.51; x=0.9",
		"day > date('2026-03-01')": "day=2026-03-02",
		"name = 'Bo'":              "name=Bo",
		"sum(marks) > 9":           "none found",
		"y = 1":                    "",
	} {
		sess := newSession(t, base+formula+`"`)
		for _, answer := range strings.Fields("cap=20 x=11 y=1 day=2026-01-01 name=Al marks=1") {
			path, text, _ := strings.Cut(answer, "=")
			if path == "x" && strings.HasPrefix(formula, "x * ") {
				text = "5"
			}
			requireValid(t, sess.SetFromFlag(path, text))
		}
		target, validationErr := session.ParseTarget(sess, "ok=yes")
		requireValid(t, validationErr)
		if changes, satResult := session.FindCounterfactuals(sess, target); formatCounterfactuals(changes...)+findings[satResult] != expected {
			t.Errorf("FindCounterfactuals(%s) = %s%s, expected %s", formula, formatCounterfactuals(changes...), findings[satResult], expected)
		}
	}
}

func newRandomLoanSession(t testing.TB, program *infer.Program, random *rand.Rand) (*session.Session, session.Target) {
	sess := session.New(program, session.Unattended)
	requireValid(t, sess.SetFromFlag("loans", fmt.Sprintf(`[{"balance": %d, "degree": 0.%d, "state": "bad"}]`, 1e5+random.IntN(1e7), 3+random.IntN(3))))
	top := 1 + random.IntN(100)
	for outcome := sess.Outcome(); outcome.Next.Fact != nil && random.IntN(30) > 0; outcome = sess.Outcome() {
		answer := value.Int(int64(max(1, top-random.IntN(20))))
		if options := sess.DescribeQuestion(outcome.Next).Options; options != nil {
			answer = options[random.IntN(len(options))]
		} else if outcome.Next.Path() == "amount" {
			answer = value.Int(1 + random.Int64N(1e7))
		}
		requireValid(t, sess.SetAnswer(outcome.Next.Path(), answer))
	}
	target, validationErr := session.ParseTarget(sess, []string{"advice=lend", "advice=lend", "advice=refer", "advice=refuse", "risk<=0.1", "book_risk<0.3"}[random.IntN(6)])
	requireValid(t, validationErr)
	return sess, target
}

func TestLoanCounterfactualsAreValid(t *testing.T) {
	program, err := session.Library{Bundled: knowledge.Files}.Open("loan")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	changeCount := 0
	for i := range 100 {
		sess, target := newRandomLoanSession(t, program, random)
		changes, _ := session.FindCounterfactuals(sess, target)
		changeCount += len(changes)
		for _, change := range changes {
			if err := checkTypedCounterfactual(sess, change, target); err != nil {
				t.Errorf("loan %d: %v", i, err)
			}
		}
	}
	if changeCount < 20 {
		t.Errorf("FindCounterfactuals found %d results in 100 loans, expected at least 20", changeCount)
	}
}
