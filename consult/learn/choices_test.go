package learn

import (
	"encoding/csv"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"idss/consult/session"
	"idss/kb/method/model"
)

// learnFromCategories learns a base in which the input "kind" determines the class: rareClass for the
// category "Other", and otherwise commonClass. It returns a session that has answered kind.
func learnFromCategories(t *testing.T, method model.Method, rareClass, commonClass, kind string) *session.Session {
	t.Helper()
	var text strings.Builder
	records := [][]string{{"kind", "result"}}
	for i := range 200 {
		records = append(records, [][]string{{"Other", rareClass}, {"flat", commonClass}, {"flat", commonClass}, {"house", commonClass}}[i%4])
	}
	if err := csv.NewWriter(&text).WriteAll(records); err != nil {
		t.Fatal(err)
	}
	directory := t.TempDir()
	request := Request{File: writeFile(t, filepath.Join(directory, "past.csv"), text.String()), Target: "result", Method: method, Output: filepath.Join(directory, "mine.toml")}
	learnBase(t, request)
	sess := session.New(openProgram(t, request.Output, ""), session.Unattended)
	if validationErr := sess.SetFromFlag("kind", kind); validationErr != nil {
		t.Fatal(validationErr)
	}
	return sess
}

func formatPrediction(sess *session.Session) string {
	goal := sess.Outcome().Goals[0]
	if !goal.IsDecided() {
		return "undecided"
	}
	return goal.Fact.Type.Format(goal.Verdict.Value)
}

func TestUnseenCategoryFollowsMajority(t *testing.T) {
	for _, method := range []model.Method{model.Tree, model.Backprop, model.Boltzmann} {
		for kind, expected := range map[string]string{"barge": "keep [{kind unseen_category}]", "other": "sell []"} {
			sess := learnFromCategories(t, method, "sell", "keep", kind)
			if actual := fmt.Sprint(formatPrediction(sess), " ", sess.Assumptions().ToJSON().Unfamiliar); actual != expected {
				t.Errorf("%s with kind %q: prediction and flags = %s, expected %s", method, kind, actual, expected)
			}
		}
	}
}

func TestClassKeepsExactText(t *testing.T) {
	classes := []string{`3" nail`, `3_ nail`, `'a' "b"`, "=", "=A1", "1..2", "a|b", "c｜d", "'''", "“x”", "-", `back\slash`, `end\`, "{x}", "not(a)", "<5", "a, b", "it’s", "`"}
	for _, method := range []model.Method{model.Tree, model.Backprop} {
		for i, class := range classes {
			sess := learnFromCategories(t, method, class, classes[(i+1)%len(classes)], "Other")
			if actual := formatPrediction(sess); actual != class {
				t.Errorf("%s: prediction = %q, expected %q", method, actual, class)
			}
		}
	}
}
