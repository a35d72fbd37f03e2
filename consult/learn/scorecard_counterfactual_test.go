package learn

import (
	"slices"
	"testing"

	"idss/consult/session"
	"idss/kb/method/model"
)

func TestScorecardCounterfactualsMatchForProbabilityAndScore(t *testing.T) {
	plan, _ := learnFromText(t, generateLoanCSV(3000), "outcome", model.Scorecard)
	sess := session.New(openProgram(t, plan.request.Output, ""), session.Unattended)
	for name, text := range map[string]string{"debt": "0.95", "age": "69", "noise": "0"} {
		validationErr := sess.SetFromFlag(name, text)
		if validationErr != nil {
			t.Fatal(validationErr)
		}
	}
	findCounterfactuals := func(text string) []session.Counterfactual {
		target, validationErr := session.ParseTarget(sess, text)
		if validationErr != nil {
			t.Fatal(validationErr)
		}
		changes, _ := session.FindCounterfactuals(sess, target)
		return changes
	}
	// The odds are 9 to 1 at a score of 600 + 20 × log2(9 / 50) = 550.5.
	actual, expected := findCounterfactuals("probability<10%"), findCounterfactuals("score>=551")
	if len(actual) == 0 || !slices.EqualFunc(actual, expected, slices.Equal) {
		t.Errorf("FindCounterfactuals(probability<10%%) = %v, expected %v, as for score>=551, and at least one", actual, expected)
	}
}
