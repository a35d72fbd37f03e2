package session_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"idss/consult/datafile"
	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/method/model"
)

const fruitBase = `
[models.ripe]
method = "tree"
from = "fruit.csv"
target = "state"
inputs = ["days", "colour"]

[facts]
days.type = "number"
colour.choices = ["green", "red", "blue"]
basket.list_of = "fruit"
state.formula = "predict(ripe)"
risk.formula = "chance(ripe, 'raw')"
ready.formula = "count(basket, it.state = 'ripe')"

[frames.fruit.facts]
colour.choices = ["red", "green"]
state.formula = "predict(ripe)"
`

// loadFruitBase loads fruitBase with training rows that are ripe if older than five days and not
// green. Only the column colour has empty cells. replacements holds pairs of old and new text for
// both files.
func loadFruitBase(goal string, replacements ...string) (*infer.Program, error) {
	rows := "Days,colour,state\n"
	for i := range 300 {
		days, colour, state := 1+i%10, []string{"green", "red", ""}[i%3], "raw"
		if days > 5 && colour != "green" {
			state = "ripe"
		}
		rows += fmt.Sprintf("%d,%s,%s\n", days, colour, state)
	}
	replacer := strings.NewReplacer(replacements...)
	return session.Load(kb.SourceRoot{MainFile: "b.toml", FS: fstest.MapFS{
		"b.toml":    {Data: []byte(replacer.Replace(`goals = ["` + goal + `"]` + fruitBase))},
		"fruit.csv": {Data: []byte(replacer.Replace(rows))},
	}})
}

func TestModelPredictions(t *testing.T) {
	for _, test := range []struct{ goal, given, expected, how string }{
		{"state", "days=8 colour=red", "decided ripe", `Right on 100.0% of 60 held-out cases; always guessing "raw" gets 66.7%`},
		{"risk", "days=8 colour=green", "decided 0.985818429392414", "colour is green, as answered: raises it by"},
		{"state", "days=80 colour=red", "decided ripe", "days 80 is outside the range seen in training, 1 to 10"},
		{"state", "days=2 colour=blue", "decided raw", `no training case had colour as "blue"`},
		{"state", "days=8", "asking colour", ""},
		{"state", "days=8 colour=?", "decided ripe", ""},
		{"state", "days=? colour=red", "undetermined", "The model can't do without days"},
		{"state", "days=?", "undetermined", ""},
		{"ready", `days=8 basket=[{"colour":"red"},{"colour":"green"},{"colour":"red"}]`, "decided 2", ""},
	} {
		program, err := loadFruitBase(test.goal)
		if err != nil {
			t.Fatal(err)
		}
		sess := session.New(program, session.Unattended)
		for answer := range strings.FieldsSeq(test.given) {
			name, text, _ := strings.Cut(answer, "=")
			if validationErr := sess.SetFromFlag(name, text); validationErr != nil {
				t.Fatal(validationErr)
			}
		}
		outcome := sess.Outcome()
		actual := string(outcome.Status)
		if goal := outcome.Goals[0]; goal.IsDecided() {
			actual += " " + goal.Fact.Type.Format(goal.Verdict.Value)
		} else if outcome.Next.Fact != nil {
			actual += " " + outcome.Next.Path()
		}
		trees := explain.ExplainGoals(i18n.Printer{}, sess)
		explain.ExpandTrees(i18n.Printer{}, trees)
		if how := explain.FormatTrees(trees); actual != test.expected || !strings.Contains(how, test.how) {
			t.Errorf("%s: outcome = %s with explanation\n%s\nexpected %s and %q", test.given, actual, how, test.expected, test.how)
		}
	}
}

func TestModelDiagnostics(t *testing.T) {
	for _, test := range [][3]string{
		{"'raw')", "'rav')", `did you mean "raw"`},
		{"chance(ripe", "chance(ripen", `there is no [models.ripen]; did you mean "ripe"`},
		{"chance(ripe, 'raw')", "recall(ripe, 'days')", "recall needs a hopfield"},
		{`"tree"`, `"perceptron"`, "chance needs a tree"},
		{`"tree"`, `"tree"` + "\nhidden = [3]", `a model has no key "hidden"`},
		{`target = "state"`, `target = "stat"`, `b.toml:5:10: fruit.csv has no column "stat"`},
		{`"colour"]`, `"size"]`, `input "size" must also be a fact`},
		{`"colour"]`, `"state"]`, "already the target"},
		{`"fruit.csv"`, `"../fruit.csv"`, "outside the base's directory"},
		{`"fruit.csv"`, `"none.csv"`, "no such file"},
		{"\n2,red,", "\n2,pink,", `fruit.csv:3: in the column "colour", "pink" is not one of the choices`},
		{`colour.choices = ["red", "green"]`, `colour.type = "number"`, "of the same type wherever"},
		{"models.ripe", "models.days", "a model needs a unique name"},
	} {
		if _, err := loadFruitBase("state", test[0], test[1]); !strings.Contains(fmt.Sprint(err), test[2]) {
			t.Errorf("Load(base with %s) = %v, expected an error containing %s", test[1], err, test[2])
		}
	}
}

func TestFailedTrainingIsEvalError(t *testing.T) {
	program, err := loadFruitBase("risk", ",ripe\n", ",raw\n", "= 'ripe'", "= 'raw'")
	if err != nil {
		t.Fatal(err)
	}
	sess := session.New(program, session.Unattended)
	if _, ok := errors.AsType[*model.SingleClassError](sess.Err()); !ok || !sess.Outcome().Goals[0].Verdict.Value.IsError() {
		t.Errorf("Err() = %v, expected a SingleClassError and a goal that is an evaluation error", sess.Err())
	}
}

func TestModelLearnsFromTheUsersFile(t *testing.T) {
	program, err := loadFruitBase("state", "[facts]", "[frames.old.facts]\ndays.type = 'number'\n[facts]\npast = { ask = 'Which?', list_of = 'old', from = 'fruit.csv' }")
	if err != nil {
		t.Fatal(err)
	}
	sess := session.New(program, session.Unattended)
	if sess.SetFromFlag("days", "2") != nil || sess.SetFromFlag("colour", "red") != nil {
		t.Fatal("SetFromFlag(days or colour) failed, expected no error")
	}
	state := func() string { return sess.Goals[0].Type.Format(sess.Outcome().Goals[0].Verdict.Value) }
	sample := state()
	userRows := "days,colour,state\n" + strings.Repeat("2,red,ripe\n9,red,raw\n", 30)
	sess.ReplaceFile("fruit.csv", datafile.File{Path: "theirs.csv", FS: fstest.MapFS{"theirs.csv": {Data: []byte(userRows)}}})
	if actual := sample + " " + state(); actual != "raw ripe" {
		t.Errorf("predictions before and after ReplaceFile = %s (error %v), expected raw ripe", actual, sess.Err())
	}
}
