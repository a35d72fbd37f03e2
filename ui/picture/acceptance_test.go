package picture

import (
	"math"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/view"
	"idss/kb/figure"
	"idss/ui/theme"
)

func TestDrawIsMarkedOnTheSideOnWhichItFell(t *testing.T) {
	for draw, expected := range map[float64]string{
		0.509: "     ▼ u\n██████░░░░",
		0.511: "     ▼ u\n█████░░░░░",
		0.95:  "       u ▼\n█████░░░░░",
	} {
		test := view.AcceptanceTest{Probability: 0.51, Draw: draw, DrawLabel: "u"}
		if actual := New(Context{Theme: theme.Plain()}, test).Draw(10, 2); actual != expected {
			t.Errorf("Draw() with u = %v:\n%s\nexpected:\n%s", draw, actual, expected)
		}
	}
}

func TestAcceptanceTestAndTrialLogFitEverySize(t *testing.T) {
	long := strings.Repeat("很长\x1b[2J", 30)
	log := view.TrialLog{Tones: []view.Tone{view.GoodTone}, Table: figure.Table{
		Columns: []figure.Column{{Title: "#", Numeric: true}, {Title: "Outcome"}, {Title: "Change"}, {Title: long, Numeric: true}},
		Rows:    [][]string{{"1", "✓", long, "2.5"}},
	}}
	unknown := view.AcceptanceTest{Probability: math.NaN(), Draw: math.NaN(), Header: view.Lines{{{Text: long}}}}
	for _, content := range []view.Content{log, unknown, view.AcceptanceTest{Probability: 1, Draw: 1, DrawLabel: long}} {
		for width := range 90 {
			height := width % 9
			actual := New(Context{Theme: theme.Plain()}, content).Draw(width, height)
			for i, line := range strings.Split(actual, "\n") {
				if i >= max(1, height) || ansi.StringWidth(line) > width || strings.Contains(line, "\x1b") {
					t.Fatalf("Draw(%d, %d) of %T = %q, expected plain text within that size", width, height, content, actual)
				}
			}
		}
	}
}
