package tui

import (
	"errors"
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/job/optimization"
	"idss/consult/live"
	"idss/kb/jobspec"
	"idss/kb/value"
)

// settle runs cmd and every command that results from it, as a tea.Program would.
func settle(a *app, cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			settle(a, cmd)
		}
	case callbackMsg:
		_, next := a.Update(msg)
		settle(a, next)
	}
}

// typeKeys sends keys to a, and checks that the screen then fits and contains expectedTexts.
func typeKeys(t *testing.T, a *app, keys string, expectedTexts ...string) {
	t.Helper()
	for _, r := range keys {
		msg := tea.KeyPressMsg{Code: r}
		if r == '↓' {
			msg.Code = tea.KeyDown
		} else if r > ' ' && r < 0x7f {
			msg.Text = string(r)
		}
		_, cmd := a.Update(msg)
		settle(a, cmd)
	}
	view := a.View().Content
	if width, height := lipgloss.Size(view); width > a.width || height > a.height {
		t.Fatalf("View() after %q is %d×%d, expected at most %d×%d:\n%s", keys, width, height, a.width, a.height, view)
	}
	for _, text := range expectedTexts {
		if !strings.Contains(view, text) {
			t.Fatalf("View() after %q =\n%s\nexpected it to contain %q", keys, view, text)
		}
	}
}

func openPeak(t *testing.T, job *Job) *app {
	a := newApp(Options{Session: startSession(t, "peak"), Job: job})
	a.width, a.height = 100, 50
	settle(a, tea.Batch(a.cmds...))
	return a
}

func TestConsultationContinuesAfterRun(t *testing.T) {
	a := openPeak(t, nil)
	typeKeys(t, a, "", "Height: 3.85027")
	typeKeys(t, a, "w", "paused", "generation 1 ·", "Population")
	a.storeRunResults()
	if actual := a.sess.Outcome().Goals[0].Verdict.Value.Float64(); actual < 3.85 {
		t.Errorf("height after leaving a replay = %v, expected at least 3.85", actual)
	}
}

func TestSteppingAndRestarting(t *testing.T) {
	a := openPeak(t, &Job{Path: "peak"})
	t.Chdir(t.TempDir())
	typeKeys(t, a, "", "the budget is spent", "best 3.85027")
	typeKeys(t, a, "nn", "generation 2 ·", "Roulette wheel")
	typeKeys(t, a, "nnn", "generation 2 · 20 evaluations", "★ elite")
	typeKeys(t, a, "r↓↓↓↓↓↓x\r", "must be a whole number")
	typeKeys(t, a, string(tea.KeyBackspace)+"4\rNN", "generation 3 · 12 evaluations")
	typeKeys(t, a, "ss", "peak-history.2.csv")
	if saved, _ := os.ReadFile("peak-history.csv"); strings.Count(string(saved), "\n") != 4 {
		t.Errorf("peak-history.csv = %q, expected 4 lines", saved)
	}
	for _, size := range [][2]int{{24, 8}, {60, 12}, {80, 24}, {200, 60}} {
		a.width, a.height = size[0], size[1]
		for a.topScreen().(*liveScreen).paneIndex != dashboardIndex {
			typeKeys(t, a, "\t")
		}
		typeKeys(t, a, "\t")
	}
	a.storeRunResults()
	if actual := a.sess.Eval.Root.Ref(a.sess.Goals[0]).Verdict().Value; actual.IsSymbolic() {
		t.Errorf("goal after storeRunResults() = %v, expected the best result so far", actual)
	}
	if actual := len(a.job.History.Sample(9)); actual != 3 {
		t.Errorf("len(History.Sample(9)) = %d, expected 3", actual)
	}
}

func TestReplayKeepsCompletedResult(t *testing.T) {
	a := openPeak(t, &Job{Path: "peak"})
	typeKeys(t, a, "", "the budget is spent", "best 3.85027")
	expected := a.topScreen().(*liveScreen).timeline.GetLatest().Work()
	typeKeys(t, a, "n", "generation 1 · 10 evaluations")
	a.storeRunResults()
	problem, _ := a.sess.FindFact("peak")
	if actual := optimization.GetReport(problem).Evaluations; actual != expected {
		t.Errorf("Evaluations after leaving a replay = %d, expected %d", actual, expected)
	}
}

func TestJobStartsPaused(t *testing.T) {
	a := openPeak(t, &Job{Path: "peak", StartPaused: true})
	a.width, a.height = 80, 24
	typeKeys(t, a, "", "paused", "generation 1 ·", "The initial population", "-0.81843")
	typeKeys(t, a, "n", "generation 2 ·", "Roulette wheel", "0.095 → ")
	typeKeys(t, a, "n", "one-point, after locus 2")
	typeKeys(t, a, "n", "Of 220 loci, 11 changed")
	typeKeys(t, a, "n\t", "Elitism keeps P7", "more below")
	typeKeys(t, a, "G")
	checkViewOmits(t, a, "more below")
}

func checkViewOmits(t *testing.T, a *app, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if actual := a.View().Content; strings.Contains(actual, text) {
			t.Errorf("View() =\n%s\nexpected it not to contain %q", actual, text)
		}
	}
}

func TestSettingsInChinese(t *testing.T) {
	a := openPeak(t, &Job{Path: "peak"})
	a.Lang = value.Chinese
	typeKeys(t, a, "r", "求解方法", "交叉概率", "genetic（遗传算法）")
	typeKeys(t, a, "↓↓x↓↓\r", "› 计算预算  evaluations", "evaluations 须为 1 到 1000000000000000 的整数，或 auto")
	typeKeys(t, a, string(tea.KeyBackspace), "最多尝试")
}

func TestRunWithoutTraceNeverShowsOne(t *testing.T) {
	a := newApp(Options{Session: startSession(t, "iris-groups"), Job: &Job{}})
	a.job.Path = jobspec.ListModels(a.sess.Base)[0].Fact.Name
	a.width, a.height = 80, 24
	a.showRun(a.job.Path, newResultScreen(a), true)
	settle(a, tea.Batch(a.cmds...))
	for _, key := range []string{"n", "\t", "\t"} {
		typeKeys(t, a, key, "Groups")
	}
}

func TestRunErrorIsShownAndStored(t *testing.T) {
	a := openPeak(t, nil)
	typeKeys(t, a, "w")
	expected := errors.New("step panicked")
	a.topScreen().(*liveScreen).finishBatch(live.Snapshot{Err: expected}, true)
	typeKeys(t, a, "", "failed", "step panicked")
	typeKeys(t, a, "\r")
	if actual := a.sess.Err(); !errors.Is(actual, expected) {
		t.Errorf("Err() = %v, expected %v", actual, expected)
	}
}
