package tui

import (
	"math/rand/v2"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/explain"
	"idss/consult/job"
	"idss/consult/learn"
	"idss/consult/session"
	"idss/kb/jobspec"
	"idss/kb/method/model"
	"idss/kb/value"
	"idss/ui/theme"
)

// A liveScenario is one run of a bundled base.
type liveScenario struct {
	// base may instead name a bundled data file, from which a tree learns the column called fact.
	base, fact string
	options    string // NAME=VALUE pairs, separated by spaces
}

// liveScenarios covers every method that has a run.
var liveScenarios = []liveScenario{
	{"peak", "peak", "evaluations=600"},
	{"peak", "peak", "evaluations=600 selection=tournament"},
	{"peak", "peak", "evaluations=600 method=anneal"},
	{"peak", "peak", "evaluations=600 method=climb"},
	{"loan-portfolio", "portfolio", "method=genetic evaluations=600 population=6"},
	{"peak", "peak", "method=enumerate bits=9"},
	{"logistics", "round", "method=genetic evaluations=1000"},
	{"logistics", "round", "method=anneal evaluations=1000"},
	{"logistics", "round", "method=route evaluations=1000"},
	{"eight-puzzle", "puzzle", ""},
	{"tic-tac-toe", "game", ""},
	{"backprop-step", "network", ""},
	{"credit-score", "repayment", "epochs=3"},
	{"iris.csv", "species", ""},
	{"pump-faults", "patterns", ""},
	{"pump-faults", "pairs", ""},
	{"pump-faults", "habits", "epochs=3"},
	{"pump-faults", "warning", ""},
	{"iris-groups", "rivals", ""},
	{"iris-groups", "resonance", ""},
}

func (s liveScenario) String() string {
	return strings.Join(strings.Fields(s.base+" "+s.fact+" "+s.options), "_")
}

func (s liveScenario) startSession(t testing.TB) *session.Session {
	t.Helper()
	if strings.HasSuffix(s.base, ".csv") {
		request := learn.Request{File: "../../knowledge/data/" + s.base, Target: s.fact, Method: model.Tree, Output: t.TempDir() + "/tree.toml"}
		plan, err := learn.NewTrainingPlan(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		return learn.NewTrainingSession(plan.Model, s.base, s.fact, value.LocalizedText{s.fact})
	}
	sess := startSession(t, s.base)
	for _, spec := range jobspec.ListModels(sess.Base) {
		if spec.Fact.Name == s.fact {
			return learn.NewTrainingSession(spec, s.base, s.fact, spec.Fact.Label)
		}
	}
	return sess
}

// open returns an app that shows the run, paused before its first update.
func (s liveScenario) open(t testing.TB) *app {
	t.Helper()
	sess := s.startSession(t)
	sess.Eval.UseDefaults = true
	if err := sess.SetGoals([]string{s.fact}); err != nil {
		t.Fatal(err)
	}
	for option := range strings.FieldsSeq(s.options) {
		name, text, _ := strings.Cut(option, "=")
		sess.Options = append(sess.Options, job.Option{Name: name, Text: text})
	}
	a := newApp(Options{Session: sess, Job: &Job{Path: s.fact, StartPaused: true}})
	a.width, a.height = 80, 24
	a.Theme = theme.Plain()
	settle(a, tea.Batch(a.cmds...))
	if screen, isLive := a.topScreen().(*liveScreen); !isLive || screen.err != nil {
		t.Fatalf("View() =\n%s\nexpected a run", a.View().Content)
	}
	return a
}

// finishRun runs to the end, and returns the explanation of the result and the history. For a search,
// that is only the last row, without its step number.
func finishRun(t *testing.T, a *app) string {
	t.Helper()
	if !a.topScreen().(*liveScreen).isEndShown() {
		typeKeys(t, a, " ", "✓")
	}
	a.storeRunResults()
	ref, _ := a.sess.FindFact(a.job.Path)
	history := strings.TrimSpace(string(a.job.History.FormatCSV()))
	if ref.Fact.Search() != nil { // a traced step of a search is shorter than another
		_, lastRow, _ := strings.CutLast(history, "\n")
		_, history, _ = strings.Cut(lastRow, ",")
	}
	return explain.ExplainResult(a.Printer, ref, ref.Result()).Text + "\n" + history
}

func TestWatchingNeverChangesResult(t *testing.T) {
	for _, scenario := range liveScenarios {
		t.Run(scenario.String(), func(t *testing.T) {
			expected := finishRun(t, scenario.open(t))
			a, rng := scenario.open(t), rand.New(rand.NewPCG(1, 2))
			for i := 0; i < 40 && !a.topScreen().(*liveScreen).isEndShown(); i++ {
				typeKeys(t, a, string("nnnnNb\t"[rng.IntN(7)]))
			}
			if actual := finishRun(t, a); actual != expected {
				t.Errorf("result after stepping =\n%.600s\nexpected\n%.600s", actual, expected)
			}
		})
	}
}

func TestSteppingBackShowsSameFrames(t *testing.T) {
	for _, scenario := range liveScenarios {
		t.Run(scenario.String(), func(t *testing.T) {
			a := scenario.open(t)
			renderBody := func() string { // the first three lines have the status and the elapsed time
				return strings.SplitN(a.View().Content, "\n", 4)[3]
			}
			var frames []string
			for len(frames) < 8 && !a.topScreen().(*liveScreen).isEndShown() {
				frames = append(frames, renderBody())
				typeKeys(t, a, "n")
			}
			for i := len(frames) - 1; i >= 0; i-- {
				typeKeys(t, a, "b")
				if actual := renderBody(); actual != frames[i] {
					t.Fatalf("frame %d after stepping back =\n%s\nexpected\n%s", i, actual, frames[i])
				}
			}
		})
	}
}

func TestEveryPhaseHasSentenceAndFits(t *testing.T) {
	for _, scenario := range liveScenarios {
		t.Run(scenario.String(), func(t *testing.T) {
			a := scenario.open(t)
			screen := a.topScreen().(*liveScreen)
			for range 7 {
				for _, a.Lang = range []value.Lang{value.Chinese, value.English} {
					run := screen.timeline.BuildView(a.Printer)
					if lines := screen.renderCaption(run.Caption, 78, 24); len(lines) != minCaptionHeight || strings.Contains(run.Caption, "%!") {
						t.Errorf("Caption = %q, expected a sentence of one or two lines", run.Caption)
					}
					checkPanesFit(t, screen)
				}
				typeKeys(t, a, "n")
			}
		})
	}
}

// checkPanesFit checks that the dashboard is within each of several sizes.
func checkPanesFit(t *testing.T, screen *liveScreen) {
	t.Helper()
	panes := screen.timeline.BuildView(screen.Printer).Panes
	for _, size := range [][2]int{{22, 3}, {58, 10}, {78, 17}, {138, 33}} {
		actual := screen.RenderDashboard(panes, size[0], size[1])
		if width, height := lipgloss.Size(actual); width > size[0] || height > size[1] {
			t.Fatalf("RenderDashboard(%v) is %d×%d:\n%s", size, width, height, actual)
		}
	}
}

func TestMeanIsQualifiedOnlyUnderConstraints(t *testing.T) {
	typeKeys(t, liveScenario{"loan-portfolio", "portfolio", "method=genetic"}.open(t), "", "feasible mean")
	checkViewOmits(t, liveScenario{"peak", "peak", ""}.open(t), "feasible mean")
}

func TestGeneticOperatorsAreExplained(t *testing.T) {
	typeKeys(t, liveScenario{"peak", "peak", "selection=tournament pc=1"}.open(t), "n", "→ C1+C2")
	typeKeys(t, liveScenario{"logistics", "round", "method=genetic"}.open(t), "nn", "uniform, by a random mask")
}
