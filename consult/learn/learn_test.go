package learn

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/session"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/load"
	"idss/kb/method/model"
	"idss/kb/value"
)

var (
	edgeCaseHeaders = []string{"customer_id", "plant-stand", "年 龄", "because", "a|b `c` {d}", "if", "learnt"}
	edgeCaseChoices = []string{"-", "<0", "a, b", "it's", `5" (disk), 'x'`, "=1+1", "1..2", "not(a)", "x|y", "北京", "1,200"}
)

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// generateEdgeCaseCSV returns simulated rows in which every input affects the target and has
// missing values. The target has classCount classes, at most 11, or is a number if that is 0.
func generateEdgeCaseCSV(seed uint64, classCount int) string {
	r := rand.New(rand.NewPCG(seed, 1))
	var b strings.Builder
	w := csv.NewWriter(&b)
	_ = w.Write(edgeCaseHeaders)
	for i := range 600 {
		word, age, day, yes, size := r.IntN(len(edgeCaseChoices)), r.IntN(80), 1+r.IntN(28), r.IntN(2), r.NormFloat64()*1e-7
		row := []string{fmt.Sprint("C", i), edgeCaseChoices[word], fmt.Sprint(age), fmt.Sprintf("2026-02-%02d", day), []string{"no", "Yes"}[yes], fmt.Sprint(size)}
		class := (word*5+int(seed))%7 + age/40 + day/15 + yes
		if gap := 1 + r.IntN(25); gap < len(row) {
			row[gap] = []string{"", "?"}[i%2]
			class = 10 * (gap % 2)
		}
		if classCount == 0 {
			_ = w.Write(append(row, fmt.Sprint(float64(class)+size*1e6)))
		} else {
			_ = w.Write(append(row, edgeCaseChoices[class*classCount/11]))
		}
	}
	w.Flush()
	return b.String()
}

func learnBase(t *testing.T, request Request) (*TrainingPlan, *model.Model) {
	t.Helper()
	plan, err := NewTrainingPlan(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	training, err := model.Train(plan.Config, plan.Data)
	if err != nil {
		t.Fatal(err)
	}
	trainAndSave(t, plan, training)
	return plan, training.Model()
}

func trainAndSave(t *testing.T, plan *TrainingPlan, training *model.Training) {
	t.Helper()
	err := job.RunToCompletion(t.Context(), training)
	if err == nil {
		_, err = plan.Save(t.Context(), training)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func openProgram(t *testing.T, path, cacheDirectory string) *infer.Program {
	t.Helper()
	program, err := session.Library{Bundled: fstest.MapFS{}, CacheDirectory: cacheDirectory}.Open(path)
	if err != nil {
		text, _ := os.ReadFile(path)
		t.Fatalf("Open(%q) = %v, expected no error for\n%s", path, err, text)
	}
	return program
}

// checkBaseMatchesModel checks that the written base predicts the same as m for the given
// number of training rows.
func checkBaseMatchesModel(t *testing.T, plan *TrainingPlan, m *model.Model, rows int) {
	t.Helper()
	program := openProgram(t, plan.request.Output, plan.request.CacheDirectory)
	for i := range rows {
		sess := session.New(program, session.Unattended)
		sess.RunJob = func(infer.Ref, job.Run) error { return errors.New("the stored model went unused") }
		var row []float64
		for j, column := range plan.Inputs {
			row = append(row, plan.Data.Inputs[j].Values[i])
			text := column.FormatCell(row[j])
			if text == "" {
				text = "?"
			}
			if validationErr := sess.SetFromFlag(column.Name, text); validationErr != nil {
				t.Fatal(validationErr)
			}
		}
		goal, expected := sess.Outcome().Goals[0], m.Predict(row)
		if m.Method.IsClustering() {
			expected++
		}
		if actual := goal.Verdict.Value; !actual.IsConcrete() || math.Abs(actual.Float64()-expected) > 0.001 {
			t.Fatalf("row %d %v: goal = %s, expected %v (error: %v)", i, row, i18n.Printer{}.FormatVerdict(sess.Eval, &goal.Fact.FormatSpec, goal.Verdict), expected, sess.Err())
		}
	}
}

func TestWrittenBaseAgreesWithItsModel(t *testing.T) {
	for i, method := range append([]model.Method{model.Tree, model.Tree, model.Tree, model.Backprop}, model.ListMethods()...) {
		t.Run(string(method), func(t *testing.T) {
			classCount := 11
			if i == 2 || i == 3 || method == model.Linear {
				classCount = 0
			} else if method == model.Scorecard {
				classCount = 2
			}
			file := writeFile(t, filepath.Join(t.TempDir(), "past.csv"), generateEdgeCaseCSV(uint64(i), classCount))
			plan, m := learnBase(t, Request{File: file, Target: "Learnt", Method: method, Output: filepath.Join(t.TempDir(), "mine.toml")})
			if !slices.Equal(plan.Omitted, []OmittedColumn{{"customer_id", catalog.ExcludedID}}) {
				t.Errorf("Omitted = %v, expected only customer_id", plan.Omitted)
			}
			if err := os.Remove(file); err != nil {
				t.Fatal(err)
			}
			if isSelfContained(method) {
				checkBaseMatchesModel(t, plan, m, 600)
			} else {
				checkBaseMatchesModel(t, plan, m, 30)
			}
		})
	}
}

func TestStoredModelIsInvalidatedByChanges(t *testing.T) {
	for name, change := range map[string][3]string{
		"a cell":    {"past.csv", "2026-02-11", "2026-02-12"},
		"a setting": {"mine.toml", "# seed = 1", "seed = 2"},
		"a format":  {"mine.learnt_.model", "idss model 1", "idss model 9"},
	} {
		dir := t.TempDir()
		request := Request{File: writeFile(t, filepath.Join(dir, "past.csv"), generateEdgeCaseCSV(1, 11)), Target: "learnt", Method: model.BAM, Output: filepath.Join(dir, "mine.toml")}
		learnBase(t, request)
		if jobspec.ListModels(openProgram(t, request.Output, request.CacheDirectory).Base)[0].Cache.Get() == nil {
			t.Fatal("Cache.Get() = nil, expected the stored model")
		}
		text, _ := os.ReadFile(filepath.Join(dir, change[0]))
		writeFile(t, filepath.Join(dir, change[0]), strings.Replace(string(text), change[1], change[2], 1))
		if jobspec.ListModels(openProgram(t, request.Output, request.CacheDirectory).Base)[0].Cache.Get() != nil {
			t.Errorf("Cache.Get() after changing %s = a model, expected nil", name)
		}
	}
}

func TestOverwriteRequiresForce(t *testing.T) {
	file := writeFile(t, filepath.Join(t.TempDir(), "past.csv"), generateEdgeCaseCSV(1, 11))
	for _, name := range []string{"mine.toml", "mine.data.csv"} {
		dir := t.TempDir()
		request := Request{File: file, Target: "learnt", Method: model.BAM, Output: filepath.Join(dir, "mine.toml")}
		writeFile(t, filepath.Join(dir, name), "mine")
		if _, err := NewTrainingPlan(t.Context(), request); !errors.Is(err, atomicfile.ErrNeedsForce) {
			t.Errorf("NewTrainingPlan() with an existing %s = %v, expected ErrNeedsForce", name, err)
		}
		notes := writeFile(t, filepath.Join(dir, "mine.learnt_.model"), "notes")
		request.Force = true
		request.CacheDirectory = t.TempDir()
		plan, m := learnBase(t, request)
		checkBaseMatchesModel(t, plan, m, 1)
		if text, _ := os.ReadFile(notes); string(text) != "notes" {
			t.Errorf("the non-model file after Save = %q, expected %q", text, "notes")
		}
	}
}

func TestTargetsAndBadColumns(t *testing.T) {
	column := func(cell func(i int) any) string {
		text := "x,y\n"
		for i := range 100 {
			text += fmt.Sprintf("%d,%v\n", i%7, cell(i))
		}
		return text
	}
	for _, c := range []struct {
		text, failure string
		kind          value.Kind
		levels        int
	}{
		{text: column(func(i int) any { return i % 10 }), kind: value.Number, levels: 10},
		{text: column(func(i int) any { return i % 30 }), kind: value.Number},
		{text: column(func(i int) any { return []string{"0.5", "15%", "NA"}[i%3] }), kind: value.Number},
		{text: column(func(i int) any { return []string{"yes", "no", "YES"}[i%3] }), kind: value.Choice, levels: 2},
		{text: column(func(i int) any { return i%2 == 0 }), kind: value.Boolean, levels: 2},
		{text: strings.Replace(column(func(i int) any { return i }), ",50\n", ",5O\n", 1), failure: `past.csv:52: in the column "y", "5O" is not a number`},
		{text: column(func(i int) any { return fmt.Sprint("L", i) }), failure: `"y" is an ID`},
		{text: column(func(i int) any { return fmt.Sprint(1+i%12, "/02/2024") }), failure: `past.csv:2: in the column "y", "1/02/2024" may begin with the day or the month`},
		{text: column(func(i int) any { return fmt.Sprint(1+i%28, "/02/2024") }), kind: value.Date},
		{text: "x,z\n1,2\n", failure: `has no column "y"`},
		{text: "x,x,y\n1,2,3\n", failure: `two columns called "x"`},
	} {
		dir := t.TempDir()
		plan, err := NewTrainingPlan(t.Context(), Request{File: writeFile(t, filepath.Join(dir, "past.csv"), c.text), Target: "y", Method: model.Tree, Output: filepath.Join(dir, "b.toml")})
		switch {
		case c.failure != "" || err != nil:
			if c.failure == "" || !strings.Contains(fmt.Sprint(err), c.failure) {
				t.Errorf("NewTrainingPlan() = %v, expected %q", err, c.failure)
			}
		case plan.Target.Format.Type.Kind != c.kind || len(plan.Target.Levels) != c.levels:
			t.Errorf("Target of %.30q = %s with %v, expected kind %v with %d levels", c.text, plan.Target.Format.Type, plan.Target.Levels, c.kind, c.levels)
		}
	}
}

func TestOmittedColumns(t *testing.T) {
	text := "case,name,customer_id,客户编号,amount paid,region_id,day,late,mix,y\n"
	for i := range 30 {
		text += fmt.Sprintf("%d,n%[1]d,%d,%[2]d,%[2]d,%d,%d/01/2024,%d/01/2024,10-2%[3]d-26,%[6]d\n", i, i*i, i%9, 1+i%12, 13+i%9, i%2)
	}
	for text, expected := range map[string][]OmittedColumn{
		text: {{"day", catalog.ExcludedDates}, {"case", catalog.ExcludedID}, {"name", catalog.ExcludedID}, {"customer_id", catalog.ExcludedID}, {"客户编号", catalog.ExcludedID}},
		"x,y\n1,a\n2,a\n3,a\n4,a\n5,a\n6,b\n7,b\n8,b\n9,b\n10,b\n": nil,
	} {
		dir := t.TempDir()
		plan, err := NewTrainingPlan(t.Context(), Request{File: writeFile(t, filepath.Join(dir, "past.csv"), text), Target: "y", Method: model.Tree, Output: filepath.Join(dir, "b.toml")})
		if err != nil {
			t.Fatal(err)
		} else if !slices.Equal(plan.Omitted, expected) {
			t.Errorf("Omitted = %v, expected %v", plan.Omitted, expected)
		}
	}
}

func TestOnlyCountColumnsAreIntegers(t *testing.T) {
	text := "children,income,y\n"
	for i := range 200 {
		text += fmt.Sprintf("%d,%d,%d.5\n", i%4, 1000+i*7, i%4+i/100)
	}
	dir := t.TempDir()
	learnBase(t, Request{File: writeFile(t, filepath.Join(dir, "past.csv"), text), Target: "y", Method: model.Tree, Output: filepath.Join(dir, "b.toml")})
	base, err := load.Open(filepath.Join(dir, "b.toml"))
	if err != nil {
		t.Fatal(err)
	}
	if children, income := base.Root.LookupFact("children").Domain, base.Root.LookupFact("income").Domain; !children.IntegersOnly || income.IntegersOnly {
		t.Errorf("Domain = %v for children and %v for income, expected integers only for children", children, income)
	}
}
