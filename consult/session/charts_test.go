package session_test

import (
	"fmt"
	"testing"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/figure"
	"idss/kb/infer"
	"idss/kb/randbase"
)

const chartBase = `goals = ["top"]
facts.top = { label = "Ceiling", formula = "9" }
facts.days = { list_of = "day", default = [
  { on = 2026-01-30, light = "red", who = "Wu", n = 1 },
  { on = 2026-02-01, light = "green", who = "Li", n = 2 },
  { on = 2026-02-03, light = "red", who = "Wu", n = 3 }] }
[frames.day.facts]
on.type = "date"
light.choices = { green = "Go", red = "Stop" }
who.type = "text"
n.type = "number"
share = { formula = "n / 4", unit = "%" }
cause = { choices = ["a", "b"], certainty = true }
[frames.day.rules.any]
then.cause = "a"
cf = 0.5
[frames.late]
is_a = "day"
when = "n = 3"
rules.more = { then.cause = "b", cf = 0.7 }
[charts.c]
over = "days"
`

func buildShape(t *testing.T, keys string) figure.Shape {
	t.Helper()
	sess := session.New(infer.Compile(randbase.MustLoad(t, chartBase+keys)), session.Unattended)
	chart := session.BuildCharts(sess)[0]
	return chart.Kind.Lower(chart.BuildData(i18n.Printer{}, 9))
}

func TestAxisLabels(t *testing.T) {
	for x, expected := range map[string]string{"on": "2026-02-01", "light": "Go", "who": "Li", "n = 2": "yes", "n": "2"} {
		plot := buildShape(t, fmt.Sprintf("kind = 'line'\nshow = ['n']\nx = %q", x)).(figure.Plot)
		if actual := plot.ComputePlane().X.FormatLabel(plot.Series[0].Points[1].X); actual != expected {
			t.Errorf("x = %s: X.Label() = %q, expected %q", x, actual, expected)
		}
	}
}

func TestChartColorsAndMarks(t *testing.T) {
	plot := buildShape(t, "kind = 'scatter'\nshow = ['n']\ncolor = 'light'\nmarks.n = [1, '=top']").(figure.Plot)
	const expected = "[{Go [{2 2}] true green} {Stop [{1 1} {3 3}] true red}] n [{1 limit 1} {9 Ceiling 9}]"
	if actual := fmt.Sprint(plot.Series, " ", plot.Y.Title, " ", plot.Y.Marks); actual != expected {
		t.Errorf("series, title and marks = %s, expected %s", actual, expected)
	}
	if bars := buildShape(t, "kind = 'bars'\nshow = ['n']\nmarks.n = [1, '=top']").(figure.Bars).Rows; figure.ComputeSharedScale(bars).Hi != 9 {
		t.Errorf("ComputeSharedScale(%v).Hi = %v, expected 9", bars, figure.ComputeSharedScale(bars).Hi)
	}
}

func TestTableChartRanksCertaintiesPerVariant(t *testing.T) {
	rows := buildShape(t, "kind = 'table'\nshow = ['cause']\nx = 'n'").(figure.Table).Rows
	if actual, expected := fmt.Sprint(rows), "[[1 a (0.5)] [2 a (0.5)] [3 b (0.7), a (0.5)]]"; actual != expected {
		t.Errorf("Table.Rows = %s, expected %s", actual, expected)
	}
}

func TestChartShowsPercentSign(t *testing.T) {
	bar := buildShape(t, "kind = 'gauge'\nshow = ['share']\nmarks.share = 0.5").(figure.Bars).Rows[0]
	scale, plot := bar.ResolveScale(figure.Scale{}), buildShape(t, "kind = 'line'\nshow = ['share']").(figure.Plot)
	if actual := fmt.Sprint(bar.Text, " of ", scale.FormatEndpoint(scale.Hi), " at ", plot.ComputePlane().Y.FormatLabel(50)); actual != "25% of 80% at 50%" {
		t.Errorf("labels = %s, expected 25%% of 80%% at 50%%", actual)
	}
}
