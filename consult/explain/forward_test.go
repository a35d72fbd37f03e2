package explain_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/randbase"
)

// A hornRule concludes a letter from earlier letters. The first questionCount letters are
// questions.
type hornRule struct {
	premises   []string
	conclusion string
}

const questionCount, letters = 4, "ABCDEFGHIJ"

func buildHornBase(random *rand.Rand) (rules []hornRule, text string) {
	text = "goals = ['J']\n"
	for _, i := range random.Perm(len(letters)) {
		text += fmt.Sprintf("facts.%c = { type = 'bool', %s }\n", letters[i], []string{"ask = '?'", "else = false"}[min(1, i/questionCount)])
	}
	for n := range 12 {
		then := questionCount + random.IntN(len(letters)-questionCount)
		rule := hornRule{conclusion: letters[then : then+1]}
		for range 1 + random.IntN(2) {
			rule.premises = append(rule.premises, string(letters[random.IntN(then)]))
		}
		rules = append(rules, rule)
		text += fmt.Sprintf("rules.%d = { if = '%s', then = { %s = true } }\n", n, strings.Join(rule.premises, " and "), rule.conclusion)
	}
	return rules, text
}

func (r hornRule) canFire(memory map[string]bool) bool {
	return !slices.ContainsFunc(r.premises, func(p string) bool { return !memory[p] })
}

// Each step must be valid for a production system, and the final memory must equal its fixed
// point.
func TestForwardTraceMatchesRecognizeActCycle(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 3))
		rules, text := buildHornBase(random)
		sess, memory := session.New(infer.Compile(randbase.MustLoad(t, text)), session.Unattended), map[string]bool{}
		for _, letter := range strings.Split(letters[:questionCount], "") {
			if random.IntN(3) > 0 {
				memory[letter] = true
			}
			if validationErr := sess.SetFromFlag(letter, fmt.Sprint(memory[letter])); validationErr != nil {
				t.Fatal(validationErr)
			}
		}
		expected := maps.Clone(memory)
		for range rules {
			for _, rule := range rules {
				if rule.canFire(expected) {
					expected[rule.conclusion] = true
				}
			}
		}
		for _, step := range explain.TraceForward(i18n.Printer{}, sess).Steps {
			if step.Value == false {
				continue
			}
			var n int
			if _, err := fmt.Sscan(step.Rules[0], &n); err != nil || rules[n].conclusion != step.Fact || !rules[n].canFire(memory) {
				t.Fatalf("%s added %s to %v, expected a rule whose premises hold, in\n%s", step.Origin, step.Fact, memory, text)
			}
			memory[step.Fact] = true
		}
		if !maps.Equal(memory, expected) || sess.Outcome().Goals[0].Verdict.Value.IsTrue() != expected["J"] {
			t.Fatalf("memory = %v, expected %v in\n%s", memory, expected, text)
		}
	}
}

func TestForwardTraceMatchesBackwardChaining(t *testing.T) {
	randbase.ForEachSample(t, 60, func(sample *randbase.Sample) error {
		sess := session.New(infer.Compile(sample.Base), session.Unattended)
		sess.Restore(sample.GenerateAnswers(0.7, true), nil)
		chaining, memory := explain.TraceForward(i18n.Printer{}, sess), map[string]any{}
		for _, addition := range slices.Concat(chaining.Given, chaining.Steps) {
			memory[addition.Fact] = addition.Value
		}
		for _, goal := range sess.Outcome().Goals {
			forward, _ := json.Marshal(memory[goal.Fact.Name])
			backward, _ := json.Marshal(session.ValueToJSON(sess.Eval, &goal.Fact.FormatSpec, goal.Verdict.Value))
			if goal.Fact.RecordFrame() == nil && string(forward) != string(backward) {
				return fmt.Errorf("TraceForward() gives %s = %s, expected %s, given %s", goal.Fact.Name, forward, backward, sample.FormatAnswers(sess.Answers()))
			}
		}
		return nil
	})
}
