package chart

import (
	"flag"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"idss/ui/theme"
)

var update = flag.Bool("update", false, "rewrite the golden files in testdata")

func sampleCurve(n int, from, to float64, f func(float64) float64) []Point {
	points := make([]Point, n)
	for i := range points {
		x := from + (to-from)*float64(i)/float64(n-1)
		points[i] = Point{X: x, Y: f(x)}
	}
	return points
}

// drawSamples draws every kind of chart from synthetic data.
func drawSamples(t theme.Theme, width, height int) map[string][]string {
	risk := Bar{Label: "Risk degree", Text: "0.21", Value: 0.21, Max: 1, Marks: []Mark{{Value: 0.6, Caption: "limit 0.6"}}}
	decay := func(rate float64) []Point {
		return sampleCurve(413, 0, 412, func(x float64) float64 { return 7619 + 23000*math.Exp(-x/rate) })
	}
	peak := func(x float64) float64 { return x*math.Sin(10*math.Pi*x) + 2 }
	var heat, advice []Tile
	for i := range 120 {
		x, y := float64(i%20), float64(i/20)
		heat = append(heat, Tile{X: 5 * x, Y: y, Value: math.Sin(x/4) * y})
	}
	for i, category := range strings.Fields("lend lend refer lend refer refuse") {
		advice = append(advice, Tile{
			X: float64(i % 3), XText: []string{"抵押", "pledge", "credit"}[i%3],
			Y: float64(i / 3), YText: []string{"AA", "乙级"}[i/3], Category: category,
		})
	}
	return map[string][]string{
		"bars": {
			Bars(t, []Bar{risk, {Label: "经营管理", Text: "85", Value: 85}, {Label: "Strength", Text: "78", Value: 78}, {Label: "Prospects", Text: "unknown", Value: math.NaN()}}, width, height),
			Bars(t, []Bar{{Label: "2025", Text: "-12", Value: -12}, {Label: "2026", Text: "30", Value: 30, Marks: []Mark{{Value: 20, Caption: "目标 20"}}}, {Label: "Use", Text: "120%", Value: 1.2, Max: 1}}, width, height),
			drawGauge(t, risk, width),
		},
		"plot": {
			Plot(t, []Series{{Name: "best", Points: decay(50)}, {Name: "mean", Points: decay(150)}}, Axis{Title: "generation"}, Axis{}, width, height),
			Plot(t, []Series{{Name: "f(x)", Points: sampleCurve(400, 1, 2, peak)}, {Name: "种群", Points: sampleCurve(8, 1.05, 1.85, peak), IsScatter: true}}, Axis{Marks: []Mark{{Value: 1.5, Caption: "x = 1.5"}}}, Axis{Marks: []Mark{{Value: 3.5, Caption: "target 3.5"}}}, width, height),
			Plot(t, []Series{{Points: sampleCurve(50, 0, 1e5, func(x float64) float64 { return 100 * math.Exp(-x/5000) })}}, Axis{}, Axis{Title: "error", IsLog: true}, width, height),
			drawRoute(t, newRoute([]Point{{X: 0, Y: 0}, {X: 4, Y: 1}, {X: 9, Y: 0}, {X: 10, Y: 5}, {X: 6, Y: 4}, {X: 2, Y: 6}}), width, height),
		},
		"table": {Table(t, []Column{{Title: "贷款"}, {Title: "Balance", Numeric: true}, {Title: "Reason"}, {Title: "Risk", Numeric: true}}, [][]string{
			{"loan", "1,200,000.50", "A mortgage on housing, repaid within three years", "0.21"},
			{"厂房扩建", "80", "信用贷款"},
		}, width, height)},
		"grid": {Grid(t, heat, width, height), Grid(t, advice, width, height)},
	}
}

// Every theme must produce the same text, because color alone carries no meaning.
func TestGolden(t *testing.T) {
	for i, styles := range []theme.Theme{theme.Plain(), theme.Dark(), theme.Light(), theme.NoColor()} {
		narrow := drawSamples(styles, 30, 6)
		for name, wide := range drawSamples(styles, 72, 13) {
			actual := strings.Join(append(wide, narrow[name]...), "\n\n") + "\n"
			if i > 0 {
				actual = ansi.Strip(actual)
			}
			path := "testdata/" + name + ".txt"
			if *update && i == 0 {
				if err := os.WriteFile(path, []byte(actual), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if expected, err := os.ReadFile(path); err != nil || trimLines(actual) != trimLines(string(expected)) {
				t.Errorf("drawSamples(theme %d) =\n%s\nexpected the content of %s (read error: %v)", i, actual, path, err)
			}
		}
	}
}

func trimLines(drawing string) string {
	lines := strings.Split(drawing, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}
