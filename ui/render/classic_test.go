package render_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"idss/consult/i18n"
	_ "idss/consult/job/builtin"
	"idss/consult/live"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/value"
	"idss/ui/render"
)

var classicMethods = []string{"hopfield", "bam", "boltzmann", "art", "competitive"}

// startClassicRun trains method on table, a CSV file of numbers whose last column is a label.
func startClassicRun(tb testing.TB, method, table string) *live.Run {
	tb.Helper()
	header, _, _ := strings.Cut(table, "\n")
	inputs := strings.Split(strings.TrimSuffix(header, ",label"), ",")
	source := "goals = ['g']\nfacts.g.formula = 'predict(m)'\nfacts.label.type = 'text'\n"
	for _, input := range inputs {
		source += fmt.Sprintf("facts.'%s' = { type = 'number', ask = 'Value?' }\n", input)
	}
	source += fmt.Sprintf("[models.m]\nmethod = '%s'\nfrom = 'a.csv'\ninputs = ['%s']\n", method, strings.Join(inputs, "', '"))
	if method != "art" && method != "competitive" {
		source += "target = 'label'\n"
	}
	program, err := session.Load(kb.SourceRoot{MainFile: "a.toml", FS: kb.NewMemoryFS(map[string][]byte{"a.toml": []byte(source), "a.csv": []byte(table)})})
	if err != nil {
		tb.Fatal(err)
	}
	sess := session.New(program, session.Unattended)
	sess.DeferJobs = true
	run, err := live.Start(sess, "m", nil)
	if err != nil {
		tb.Fatal(err)
	}
	return run
}

// listClassicPhases takes stepCount steps, and returns the phases of the last.
func listClassicPhases(tb testing.TB, run *live.Run, stepCount int, isTraced bool, lang value.Lang) (phases []view.Run) {
	tb.Helper()
	snapshot := run.RunBatch(tb.Context(), live.Batch{StepCount: stepCount, Timeout: time.Hour, IsTraced: isTraced})
	if snapshot.Err != nil {
		tb.Fatal(snapshot.Err)
	}
	var timeline live.Timeline
	timeline.Append(snapshot)
	for hasPhase := true; hasPhase; hasPhase = timeline.MoveForward() {
		phases = append(phases, timeline.BuildView(i18n.Printer{Lang: lang}))
	}
	return phases
}

// generateClassicTable returns 12 rows of random cells, with long labels that contain an escape sequence.
func generateClassicTable(prefix string, inputCount int, cells ...string) string {
	rng := rand.New(rand.NewPCG(1, 2))
	var table strings.Builder
	for i := range inputCount {
		fmt.Fprintf(&table, "%s%d,", prefix, i)
	}
	table.WriteString("label\n")
	for row := range 12 {
		for range inputCount {
			table.WriteString(cells[rng.IntN(len(cells))] + ",")
		}
		fmt.Fprintf(&table, "%d\x1b[2J%s\n", row%3, strings.Repeat("很长的类别", 6))
	}
	return table.String()
}

func TestClassicDashboardsFit(t *testing.T) {
	tables := map[string]string{
		"one input":     generateClassicTable("x", 1, "0", "1"),
		"constant":      generateClassicTable("x", 2, "5"),
		"missing cells": generateClassicTable(strings.Repeat("很长的名字", 6), 4, "0", "1.5", "7", ""),
		"grid":          generateClassicTable("p", 36, "0", "1"),
		"500 inputs":    generateClassicTable("x", 500, "0", "1"),
	}
	for name, table := range tables {
		for _, method := range classicMethods {
			t.Run(name+"/"+method, func(t *testing.T) {
				run := startClassicRun(t, method, table)
				for step, stepCount := range []int{0, 1, 1, 2, 1} {
					lang := []value.Lang{value.English, value.Chinese}[step%2]
					for _, phase := range listClassicPhases(t, run, stepCount, stepCount == 1, lang) {
						checkClassicPhase(t, render.Context{Printer: i18n.Printer{Lang: lang}}, phase)
					}
				}
			})
		}
	}
}

func checkClassicPhase(t *testing.T, context render.Context, phase view.Run) {
	t.Helper()
	if caption := ansi.Wrap(phase.Caption, 78, ""); lipgloss.Height(caption) > 2 || caption == "" || strings.Contains(caption, "%!") || strings.Contains(caption, "NaN") {
		t.Errorf("Caption = %q, expected a sentence of at most 2 lines", caption)
	}
	for _, size := range [][2]int{{1, 1}, {30, 8}, {78, 17}, {138, 33}} {
		screen := context.RenderDashboard(phase.Panes, size[0], size[1])
		if lipgloss.Width(screen) > size[0] || lipgloss.Height(screen) > size[1] || strings.Contains(screen, "\x1b[2J") {
			t.Fatalf("RenderDashboard(%v) = %q, expected it to fit and to have no escape sequence of the data", size, screen)
		}
	}
}

// The expected numbers follow by hand from the tables.
func TestClassicCaptionsShowTheRun(t *testing.T) {
	const line = "x,y,label\n0,0,a\n2,1,a\n10,10,b\n"
	const bars = "r1c1,r1c2,r1c3,r2c1,r2c2,r2c3,label\n1,1,1,0,0,0,top\n0,0,0,1,1,1,bottom\n"
	const neighbors = "x,y,label\n0,0,a\n0,1,b\n1,0,c\n1,1,d\n"
	for _, test := range []struct {
		method, table string
		stepCount     int
		expected      []string
	}{
		{"art", line, 2, []string{"= 1.700 / (0.001 + 2.000) = 0.850", "1.700 / 2 = 0.850 ≥ ρ = 0.6", "grows just enough to contain row 2"}},
		{"art", line, 3, []string{"0.000 / 2 = 0.000 < ρ = 0.6", "category 2 is created from row 3"}},
		{"competitive", line, 1, []string{"squared distance of 0.0000", "+ 0.1 × ("}},
		// W = x·xᵀ/6, so a cue with one flipped unit has the energy -½ × 4² / 6.
		{"hopfield", bars, 1, []string{"|r|² = 6.", "1 of its 6 units flipped at random. Its energy is -1.33", `"top" is recalled correctly`}},
		{"hopfield", bars, 2, []string{"the weights do not change"}},
		{"bam", bars, 2, []string{`"bottom" are nearest to the cue (d² = 1)`, "from 0.00 to -4.00", "0.00 → -6.00"}},
		{"bam", neighbors, 4, []string{"The recall is wrong", `not "d"`}},
		{"hopfield", "x,y,z,label\n1,0,0,a\n0,1,0,b\n0,0,1,c\n", 3, []string{"The state is spurious"}},
	} {
		var captions string
		for _, phase := range listClassicPhases(t, startClassicRun(t, test.method, test.table), test.stepCount, true, value.English) {
			captions += phase.Caption + "\n"
		}
		for _, expected := range test.expected {
			if !strings.Contains(captions, expected) {
				t.Errorf("the captions of step %d of %s are\n%sexpected them to contain %q", test.stepCount, test.method, captions, expected)
			}
		}
	}
}

func BenchmarkClassicFrame(b *testing.B) {
	for _, method := range classicMethods {
		b.Run(method, func(b *testing.B) {
			phases := listClassicPhases(b, startClassicRun(b, method, generateClassicTable("p", 64, "0", "1")), 3, true, value.English)
			for b.Loop() {
				render.Context{}.RenderDashboard(phases[1].Panes, 200, 60)
			}
		})
	}
}

func BenchmarkClassicCapture(b *testing.B) {
	for _, method := range classicMethods {
		b.Run(method, func(b *testing.B) {
			run := startClassicRun(b, method, generateClassicTable("p", 64, "0", "1"))
			run.RunBatch(b.Context(), live.Batch{StepCount: 1})
			for b.Loop() {
				run.RunBatch(b.Context(), live.Batch{})
			}
		})
	}
}
