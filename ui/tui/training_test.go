package tui

import (
	"fmt"
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"idss/consult/learn"
	"idss/kb/jobspec"
	"idss/kb/method/model"
	"idss/kb/value"
	"idss/ui/theme"
)

func openTraining(spec *jobspec.Model, startPaused bool) *app {
	sess := learn.NewTrainingSession(spec, "base", "model", value.LocalizedText{"Model"})
	a := newApp(Options{Session: sess, Job: &Job{Path: "model", StartPaused: startPaused}})
	a.width, a.height = 80, 24
	a.Theme = theme.Plain()
	settle(a, tea.Batch(a.cmds...))
	return a
}

func TestConfusionMatrixNamesItsRows(t *testing.T) {
	t.Chdir(t.TempDir())
	rows := "x,big\n"
	for i := range 500 {
		rows += fmt.Sprintf("%d,%v\n", i%50, i%50 > 24)
	}
	if err := os.WriteFile("past.csv", []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	for method, expectedTexts := range map[model.Method][]string{
		model.Tree:     {"final model: loss 0 · validation loss", "after pruning", "300 of 300 sampled training", "no leaf is left to split"},
		model.Backprop: {"validation loss", "of 40 validation"},
	} {
		plan, err := learn.NewTrainingPlan(t.Context(), learn.Request{File: "past.csv", Target: "big", Method: method, Output: "mine.toml"})
		if err != nil {
			t.Fatal(err)
		}
		typeKeys(t, openTraining(plan.Model, false), "", append(expectedTexts, strings.Repeat("━", 78))...)
	}
}

func TestWorkedExampleStartsBeforeFirstStep(t *testing.T) {
	a := openTraining(jobspec.ListModels(startSession(t, "backprop-step").Base)[0], true)
	typeKeys(t, a, "", "paused", "initial weights", "x3 (3)", "−0.5", "θ −0.4")
	checkViewOmits(t, a, "0.332", "→")
}

// The expected numbers are those of Han and Kamber's worked example.
func TestWeightUpdateMatchesTextbook(t *testing.T) {
	a := openTraining(jobspec.ListModels(startSession(t, "backprop-step").Base)[0], true)
	typeKeys(t, a, "n", "O 0.332", "O 0.525", "O 0.474", "O4 = σ(−0.7) = 0.332")
	checkViewOmits(t, a, "0.1312")
	typeKeys(t, a, "n", "δ 0.1312", "δ −0.0087", "δ −0.0065")
	typeKeys(t, a, "n", "0.2→0.192", "−0.3→−0.306", "0.4", "−0.5→−0.508", "0.2→0.194", "−0.3→−0.261", "−0.2→−0.138",
		"θ −0.4→−0.408", "θ 0.2→0.194", "θ 0.1→0.218")
}

// openLearning starts to learn the column y of rows, which is the text of a CSV file.
func openLearning(t *testing.T, algorithm model.Method, rows string) *app {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("rows.csv", []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	plan, err := learn.NewTrainingPlan(t.Context(), learn.Request{File: "rows.csv", Target: "y", Method: algorithm, Output: "model.toml"})
	if err != nil {
		t.Fatal(err)
	}
	a := openTraining(plan.Model, true)
	a.width, a.height = 140, 40
	return a
}

func TestFinishedPerceptronShowsItsBestEpoch(t *testing.T) {
	a := openLearning(t, model.Perceptron, "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n")
	typeKeys(t, a, " ", "final model: loss 0.25 · accuracy 0.75", "3 of 4 training cases right")
}

func TestMemoryShowsConstantPixelsWithTheirSign(t *testing.T) {
	const rows = "r1c1,r1c2,r2c1,r2c2,y\n1,1,0,0,p\n1,0,0,1,q\n"
	typeKeys(t, openLearning(t, model.BAM, rows), "n", " 1.00  1.00 -1.00 -1.00")
	a := openLearning(t, model.Hopfield, rows)
	typeKeys(t, a, "n", "r1c1   0.25  0.25 -0.25 -0.25", "r1c2 ")
	typeKeys(t, a, " ", "every pattern is stored")
}
