package optimization_test

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/i18n"
	"idss/consult/live"
	"idss/consult/view"
	"idss/kb/value"
)

var selectionNames = []string{"tournament", "roulette", "sus", "local", "truncation", "expected"}

// textbookOptions are those of the bundled peak base.
var textbookOptions = []string{
	"bits", "22", "population", "10", "selection", "roulette", "fitness", "proportional", "crossover", "one_point", "pc", "0.6", "pm", "0.05", "elite", "2",
}

// traceFirstGeneration returns the initial population and the phases of the next step.
func traceFirstGeneration(t *testing.T, source string, options ...string) (initial view.Run, phases []view.Run) {
	t.Helper()
	_, run := startLocalRun(t, source, options...)
	initial = takeLocalSteps(t, run, 1, false).BuildView(i18n.Printer{}, 0)
	return initial, listLocalPhases(takeLocalSteps(t, run, 1, true), value.English)
}

func joinLoci(row view.ChromosomeRow) (text string) {
	for _, locus := range row.Loci {
		text += locus.Text
	}
	return text
}

func TestGeneticCaptionsHaveTheNumbersOfTheRun(t *testing.T) {
	initial, phases := traceFirstGeneration(t, localCurveBase, textbookOptions...)
	actual := []string{initial.Caption}
	for _, phase := range phases {
		actual = append(actual, phase.Caption)
	}
	expected := []string{
		"The initial population has 10 random chromosomes. The fittest is P7, with objective 3.16245.",
		"10 spins choose the parents. The fittest, P7, has F ÷ ΣF = 3.162 ÷ 20.18 = 15.7% of the wheel, and wins 0 of them.",
		"With pc = 0.6, crossover makes 6 of 10 children, and copying makes 4. P1 and P9 give C1 and C2 (one-point, after locus 2).",
		"Each locus mutates with pm = 0.05. Of 220 loci, 11 changed, in 6 of 10 children.",
		"The children compete with the best 2 of 10 parents. The next generation has 8 of the children and 2 of the parents. Elitism keeps P7.",
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("captions = %q, expected %q", actual, expected)
	}
}

func TestGeneticTablesDecodeTheirChromosomes(t *testing.T) {
	initial, phases := traceFirstGeneration(t, localCurveBase, textbookOptions...)
	for _, phase := range append(phases, initial) {
		for _, group := range findLocalContent[view.ChromosomeTable](t, phase).Groups {
			for _, row := range group.Rows {
				code, err := strconv.ParseUint(joinLoci(row), 2, 22)
				if err != nil || row.Cells == nil { // markers, or a copy
					continue
				}
				if expected := fmt.Sprintf("%.5f", -1+3*float64(code)/(1<<22-1)); row.Cells[0].Text != expected {
					t.Errorf("decoded value of %s = %s, expected %s", joinLoci(row), row.Cells[0].Text, expected)
				}
			}
		}
		if layers := findLocalContent[view.Scatter](t, phase).Layers; len(layers) < 3 {
			t.Errorf("layers in %q = %v, expected the curve and two sets of individuals", phase.Caption, layers)
		}
	}
}

func TestGeneticChildrenAreBelowTheirParents(t *testing.T) {
	_, phases := traceFirstGeneration(t, localCurveBase, textbookOptions...)
	group := findLocalContent[view.ChromosomeTable](t, phases[1]).Groups[0]
	a, b, cut := joinLoci(group.Rows[0]), joinLoci(group.Rows[1]), group.Cuts[0]
	actual, expected := []string{joinLoci(group.Rows[3]), joinLoci(group.Rows[4])}, []string{a[:cut] + b[cut:], b[:cut] + a[cut:]}
	if !slices.Equal(actual, expected) {
		t.Errorf("children of %s and %s cut at %d = %v, expected %v", a, b, cut, actual, expected)
	}
}

func TestGeneticSurvivorsAreTheNextPopulation(t *testing.T) {
	_, run := startLocalRun(t, localMapBase, "population", "6", "restart", "0")
	takeLocalSteps(t, run, 1, false)
	var expected []string
	for generation := range 20 {
		phases := listLocalPhases(takeLocalSteps(t, run, 1, true), value.English)
		var actual []string
		for _, group := range findLocalContent[view.ChromosomeTable](t, phases[0]).Groups {
			actual = append(actual, joinLoci(group.Rows[0]))
		}
		slices.Sort(actual)
		if generation > 0 && !slices.Equal(actual, expected) {
			t.Fatalf("parents of generation %d = %v, expected the survivors %v", generation, actual, expected)
		}
		expected = nil
		for _, group := range findLocalContent[view.ChromosomeTable](t, phases[3]).Groups {
			if row := group.Rows[0]; strings.ContainsAny(row.Cells[len(row.Cells)-1].Text, "★✓") {
				expected = append(expected, joinLoci(row))
			}
		}
		slices.Sort(expected)
	}
}

func TestGeneticSelectionHasItsOwnPicture(t *testing.T) {
	expected := []view.Content{view.Tournaments{}, view.Wheel{}, view.Wheel{}, view.Tournaments{}, view.SelectionBars{}, view.SelectionBars{}}
	for i, selection := range selectionNames {
		_, phases := traceFirstGeneration(t, localCurveBase, "selection", selection)
		if actual := phases[0].Panes[0].BuildContent(40); reflect.TypeOf(actual) != reflect.TypeOf(expected[i]) {
			t.Errorf("first pane with selection %s = %T, expected %T", selection, actual, expected[i])
		}
	}
}

func TestGeneticLargePopulationStepsByGeneration(t *testing.T) {
	_, phases := traceFirstGeneration(t, localMapBase, "population", "101")
	if len(phases) != 1 || !strings.HasPrefix(phases[0].Caption, "This generation has 101 members.") {
		t.Fatalf("phases = %v, expected one that sums up the generation", phases)
	}
	if table := findLocalContent[view.ChromosomeTable](t, phases[0]); len(table.Groups)+table.OmittedCount != 101 {
		t.Errorf("table has %d groups and omits %d, expected 101 in all", len(table.Groups), table.OmittedCount)
	}
}

// buildAllPanes builds every pane of snapshot in both languages, and checks the captions.
func buildAllPanes(t *testing.T, snapshot *live.Snapshot) {
	t.Helper()
	for _, lang := range []value.Lang{value.English, value.Chinese} {
		for _, phase := range listLocalPhases(snapshot, lang) {
			if strings.Count(ansi.Wrap(phase.Caption, 78, ""), "\n") > 1 || strings.Contains(phase.Caption, "%s") {
				t.Errorf("caption = %q, expected it filled in, and at most 2 lines of 78 cells", phase.Caption)
			}
			for _, pane := range phase.Panes {
				pane.BuildContent(40)
			}
		}
	}
}

func TestGeneticTracingDoesNotChangeTheRun(t *testing.T) {
	for i, source := range []string{localCurveBase, localMapBase, localRecordsBase, localOrderBase, localSingletonBase} {
		crossovers := []string{"auto", "one_point", "two_point", "uniform"}
		if source == localOrderBase {
			crossovers = []string{"auto", "order", "pmx"}
		}
		for j, selection := range selectionNames {
			options := []string{
				"selection", selection, "crossover", crossovers[j%len(crossovers)], "population", []string{"1", "7", "40"}[(i+j)%3],
				"restart", "2", "evaluations", "333",
			}
			tracedSession, traced := startLocalRun(t, source, options...)
			untracedSession, untraced := startLocalRun(t, source, options...)
			for step := range 11 {
				buildAllPanes(t, takeLocalSteps(t, traced, 1, step%4 != 3))
			}
			takeLocalSteps(t, traced, 1000, false)
			takeLocalSteps(t, untraced, 1000, false)
			if actual, expected := formatLocalOutcome(tracedSession, traced), formatLocalOutcome(untracedSession, untraced); actual != expected {
				t.Errorf("base %d with %v: result of a traced run = %s, expected %s", i, options, actual, expected)
			}
		}
	}
}

func BenchmarkGeneticCapture(b *testing.B) {
	_, run := startLocalRun(b, localRecordsBase, "population", "40", "evaluations", "1000000000")
	for b.Loop() {
		takeLocalSteps(b, run, 1, false)
	}
}
