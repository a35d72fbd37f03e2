package learn

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"idss/consult/batch"
	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/method/model"
	"idss/kb/value"
)

// generateSparseCSV returns simulated loans, which are bad for young applicants without
// savings. The age and the irrelevant floor are sometimes missing.
func generateSparseCSV() string {
	text := "age,floor,savings,outcome\n"
	for i := range 400 {
		age, floor, savings, outcome := fmt.Sprint(18+i*7%50), fmt.Sprint(i%3), "some", "good"
		if i/50%2 == 0 {
			savings = "none"
		}
		if i%19 == 0 {
			age, floor = "NA", "-"
		} else if age < "35" && savings == "none" {
			outcome = "bad"
		}
		text += strings.Join([]string{age, floor, savings, outcome}, ",") + "\n"
	}
	return text
}

func learnFromSparseCSV(t *testing.T, method model.Method) *infer.Program {
	t.Helper()
	dir := t.TempDir()
	request := Request{File: writeFile(t, filepath.Join(dir, "past.csv"), generateSparseCSV()), Target: "outcome", Method: method, Output: filepath.Join(dir, "mine.toml")}
	learnBase(t, request)
	return openProgram(t, request.Output, request.CacheDirectory)
}

func TestBatchAcceptsMissingValuesSeenInTraining(t *testing.T) {
	for _, method := range []model.Method{model.Tree, model.Backprop} {
		program := learnFromSparseCSV(t, method)
		in := strings.NewReader(generateSparseCSV() + "old,1,some,good\n")
		table, err := data.Open(t.Context(), data.NewStreamSource("in.csv", in), data.Options{IsKnown: batch.NewHeaderMatcher(program.Base)})
		if err != nil {
			t.Fatal(err)
		}
		b, err := batch.New(t.Context(), session.New(program, session.Unattended), table, batch.Options{})
		if err != nil {
			t.Fatal(err)
		}
		w, err := data.NewWriter(io.Discard, data.CSV, table, b.ListOutputColumns())
		if err != nil {
			t.Fatal(err)
		}
		summary, err := b.Run(t.Context(), w)
		if err != nil {
			t.Fatal(err)
		}
		if actual := summary.Statuses; actual[batch.Decided] != 400 || actual[batch.Invalid] != 1 {
			t.Errorf("%s: Statuses = %v, expected 400 decided and 1 invalid", method, actual)
		}
	}
}

func TestTreeHasBothLanguages(t *testing.T) {
	base := learnFromSparseCSV(t, model.Tree).Base
	if len(base.MissingTranslations) > 0 {
		t.Errorf("MissingTranslations = %v, expected none", base.MissingTranslations)
	}
	if f := base.Root.LookupFact("age_filled"); f == nil || !strings.HasSuffix(f.Label.In(value.English), " if not known)") {
		t.Errorf(`LookupFact("age_filled") = %v, expected a fact labeled "… if not known)"`, f)
	}
}

func TestCounterfactualsCoverEveryNetworkInput(t *testing.T) {
	sess := session.New(learnFromSparseCSV(t, model.Backprop), session.Unattended)
	for name, text := range map[string]string{"age": "22", "floor": "1", "savings": "none"} {
		if validationErr := sess.SetFromFlag(name, text); validationErr != nil {
			t.Fatal(validationErr)
		}
	}
	target, validationErr := session.ParseTarget(sess, "outcome=good")
	if validationErr != nil {
		t.Fatal(validationErr)
	}
	changes, _ := session.FindCounterfactuals(sess, target)
	for _, name := range []string{"age", "savings"} {
		if !slices.ContainsFunc(changes, func(ch session.Counterfactual) bool { return len(ch) == 1 && ch[0].Path == name }) {
			t.Errorf("counterfactuals = %v, expected one that changes only %s", changes, name)
		}
	}
	for _, edit := range slices.Concat(changes...) {
		if !edit.Value.IsInteger() {
			t.Errorf("counterfactual value of %s = %v, expected an integer", edit.Path, edit.Value)
		}
	}
}

func TestResultIncludesConfidenceAndRangeWarning(t *testing.T) {
	for method, expectedPrefix := range map[model.Method]string{model.Tree: "Support ", model.Backprop: "The model gives this a chance of "} {
		dir := t.TempDir()
		file := writeFile(t, filepath.Join(dir, "past.csv"), strings.Replace(generateSparseCSV(), "age", "owner's age", 1))
		request := Request{File: file, Target: "outcome", Method: method, Output: filepath.Join(dir, "mine.toml")}
		learnBase(t, request)
		for age, warned := range map[string]bool{"50": false, "300": true} {
			sess := session.New(openProgram(t, request.Output, request.CacheDirectory), session.Unattended)
			if sess.SetFromFlag("owner's age", age) != nil || sess.SetFromFlag("floor", "1") != nil || sess.SetFromFlag("savings", "none") != nil {
				t.Fatal("SetFromFlag() returned a ValidationError, expected nil")
			}
			reason := explain.FormatDecidingReasons(i18n.Printer{}, sess.Outcome().Goals[0].Ref)
			if !strings.HasPrefix(reason, expectedPrefix) || strings.Contains(reason, "outside") {
				t.Errorf("%s at age %s: reason = %q, expected the prefix %q and no range warning", method, age, reason, expectedPrefix)
			}
			var expected []session.AssumptionRow
			if warned {
				expected = []session.AssumptionRow{{Label: "owner's age", Text: "300 is outside the range seen in training, 18 to 67"}}
			}
			if actual := sess.Assumptions().FormatUnfamiliar(i18n.Printer{}); !slices.Equal(actual, expected) {
				t.Errorf("%s at age %s: FormatUnfamiliar() = %q, expected %q", method, age, actual, expected)
			}
		}
	}
}

func TestTargetMatchesWithoutQuestionMark(t *testing.T) {
	dir := t.TempDir()
	for header, expected := range map[string]string{"age,floor,savings,Left?": "Left?", "age,floor,Left?,LEFT": "LEFT", "age,floor,savings,left？": "left？"} {
		file := writeFile(t, filepath.Join(dir, "past.csv"), strings.Replace(generateSparseCSV(), "age,floor,savings,outcome", header, 1))
		plan, err := NewTrainingPlan(t.Context(), Request{File: file, Target: "left", Method: model.Tree, Output: filepath.Join(dir, "mine.toml")})
		if err != nil || plan.GetGoalName() != expected {
			t.Errorf("NewTrainingPlan() with the header %q = %v, expected no error and the goal %s", header, err, expected)
		}
	}
}
