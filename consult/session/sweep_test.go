package session_test

import (
	"testing"

	"idss/consult/session"
	"idss/kb/value"
	"idss/knowledge"
)

// A count that moves have changed occurs more than once among the goal's dependencies.
func TestSweepFindsRegionsAfterMoves(t *testing.T) {
	program, err := session.Library{Bundled: knowledge.Files}.Open("shared-tools")
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range program.Base.Tests {
		sess, _, _ := session.RunTest(t.Context(), program, test)
		scenario := session.NewScenario(sess)
		for _, ref := range scenario.ListQuestions() {
			if ref.Fact.Type.Kind == value.Number && len(scenario.ComputeSweep(ref).Regions) == 0 {
				t.Errorf("%s: ComputeSweep(%s) has no regions, expected at least one", test.Name, ref.Path())
			}
		}
	}
}

func TestParseTargetAcceptsChoiceStartingWithOperator(t *testing.T) {
	sess := newSession(t, `goals = ["savings"]
facts.savings = { ask = "?", choices = ["<100", "100", ">=1000"] }
`)
	for text, expected := range map[string]struct {
		relation value.Relation
		ordinal  int
	}{"savings=<100": {value.Eq, 0}, "savings = >=1000": {value.Eq, 2}, "savings<100": {value.Lt, 1}} {
		target, validationErr := session.ParseTarget(sess, text)
		requireValid(t, validationErr)
		if target.Relation != expected.relation || target.Value.Ordinal() != expected.ordinal {
			t.Errorf("ParseTarget(%q) = %v %v, expected %v", text, target.Relation, target.Value, expected)
		}
	}
}
