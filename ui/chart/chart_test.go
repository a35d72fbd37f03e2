package chart

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"idss/kb/figure"
	"idss/ui/theme"
)

func TestKnownDrawings(t *testing.T) {
	plain := theme.Plain()
	bar := func(b Bar) string { return strings.TrimSpace(Bars(plain, []Bar{b}, 14, 1)) }
	line := func(ys ...float64) string {
		var s Series
		for x, y := range ys {
			s.Points = append(s.Points, Point{X: float64(x), Y: y})
		}
		return Plot(plain, []Series{s}, Axis{}, Axis{}, 2, 1)
	}
	for name, c := range map[string]struct{ actual, expected string }{
		"a red word in 8 cells": {Table(plain, []Column{{}}, [][]string{{"\x1b[31mAPPROVED\x1b[m"}}, 8, 3), "\n────────\nAPPROVED"},
		"Chinese above Latin":   {Table(plain, []Column{{Title: "贷款"}, {Title: "n", Numeric: true}}, [][]string{{"loan", "10"}}, 9, 3), "贷款 │  n\n─────┼───\nloan │ 10"},
		"rows left out":         {Table(plain, []Column{{Title: "name"}}, [][]string{{"a"}, {"b"}, {"c"}}, 9, 4), "name\n────\na\n… +2"},
		"eighths":               {bar(Bar{Value: 2.375, Max: 10}), "██▍░░░░░░░"},
		"zero":                  {bar(Bar{}), ""},
		"nearly zero":           {bar(Bar{Value: 1e-9, Max: 10}), "▏░░░░░░░░░"},
		"negative":              {bar(Bar{Value: -2.5, Min: -5, Max: 5}), "░░▐██░░░░░"},
		"at the limit":          {bar(Bar{Value: 0.6, Max: 1, Marks: []Mark{{Value: 0.6}}}), "████┃░░░"},
		"just past the limit":   {bar(Bar{Value: 0.6004, Max: 1, Marks: []Mark{{Value: 0.6}}}), "████╋░░░"},
		"two marks":             {bar(Bar{Value: 0.5, Max: 1, Marks: []Mark{{Value: 0.25}, {Value: 0.75}}}), "██╋█░░┃░"},
		"unknown":               {bar(Bar{Text: "?", Value: math.NaN(), Max: 1}), "?"},
		"a rising line":         {line(0, 3), "⡠⠊"},
		"a gap":                 {line(0, math.NaN(), math.Inf(1), 3), "⡀⠈"},
		"tiles share a square":  {Grid(plain, []Tile{{Value: 0}, {X: 1, Value: 9}}, 1, 1), "▒"},
		"the commonest":         {Grid(plain, []Tile{{Category: "a"}, {Category: "b"}, {Category: "b"}}, 1, 1), "×"},
	} {
		if c.actual != c.expected {
			t.Errorf("%s: drawing = %q, expected %q", name, c.actual, c.expected)
		}
	}
}

func TestTicks(t *testing.T) {
	for expected, s := range map[string]figure.Scale{
		"0 0.25 0.5 0.75 1":   {Hi: 1, HasFractions: true},
		"0 0.1 0.2 0.3":       {Hi: 0.3, HasFractions: true},
		"0 1 2":               {Hi: 2},
		"10k 20k 30k":         {Lo: 7619, Hi: 30619},
		"-2M -1M 0 1M":        {Lo: -2e6, Hi: 1.5e6},
		"2020 2022 2024 2026": {Lo: 2020, Hi: 2026},
		"1000001 1000002":     {Lo: 1000001, Hi: 1000002},
		"1e-6 0.0001 0.01 1":  {Lo: 1e-6, Hi: 5, IsLog: true},
		"1 10 100 1k 10k":     {Lo: 1, Hi: 1e4, IsLog: true},
		"-1e308 0 1e308":      {Lo: -math.MaxFloat64, Hi: math.MaxFloat64},
		"0% 50% 100%":         {Hi: 120, Unit: "%"},
		"0.915789":            {Lo: 87.0 / 95, Hi: 87.0 / 95, HasFractions: true},
		"7":                   {Lo: 7, Hi: 7},
	} {
		s.HasValues = true
		var labels []string
		for _, v := range s.ComputeTicks(4) {
			labels = append(labels, s.FormatLabel(v))
		}
		if actual := strings.Join(labels, " "); actual != expected {
			t.Errorf("labels of %+v.ComputeTicks(4) = %q, expected %q", s, actual, expected)
		}
	}
}

// edgeCaseData holds random extreme values and hostile text, as the input of each kind of chart.
type edgeCaseData struct {
	bars    []Bar
	series  []Series
	x, y    Axis
	columns []Column
	rows    [][]string
	tiles   []Tile
}

func newEdgeCaseData(r *rand.Rand, n int) edgeCaseData {
	extremes := []float64{0, 1, -1, 1 + 1e-15, 1 + 1e-10, 0.6, 1e-300, 5e-324, 1e300, math.MaxFloat64, -math.MaxFloat64, math.NaN(), math.Inf(1), math.Inf(-1)}
	r.Shuffle(len(extremes), func(i, j int) { extremes[i], extremes[j] = extremes[j], extremes[i] })
	extremes = extremes[:1+r.IntN(4)]
	ordinary := r.IntN(3)
	number := func() float64 {
		if r.IntN(2) < ordinary {
			return r.NormFloat64() * 1000
		}
		return extremes[r.IntN(len(extremes))]
	}
	texts := []string{"", "a", "贷款风险度", "1,200.50", "two\nlines\t", "\x1b[2J\x1b]0;x\a", "\xff\u009b", "👍🏽e\u0301", strings.Repeat("long 长", 9)}
	text := func() string { return texts[r.IntN(len(texts))] }
	axis := func() Axis {
		return Axis{Title: text(), IsLog: r.IntN(3) == 0, Marks: []Mark{{Value: number(), Caption: text()}}[:r.IntN(2)]}
	}
	a := edgeCaseData{x: axis(), y: axis()}
	for range 1 + r.IntN(6) {
		a.series = append(a.series, Series{Name: text(), IsScatter: r.IntN(2) == 0})
		a.columns = append(a.columns, Column{Title: text(), Numeric: r.IntN(2) == 0})
	}
	for range n {
		a.bars = append(a.bars, Bar{Label: text(), Text: text(), Value: number(), Min: number(), Max: number(), Marks: []Mark{{Value: number(), Caption: text()}}[:r.IntN(2)]})
		s := &a.series[r.IntN(len(a.series))]
		s.Points = append(s.Points, Point{X: number(), Y: number()})
		a.rows = append(a.rows, []string{text(), text(), text(), text()}[:r.IntN(5)])
		a.tiles = append(a.tiles, Tile{X: number(), Y: number(), XText: text(), YText: text(), Value: number(), Category: []string{"", text()}[r.IntN(2)]})
	}
	return a
}

func (a edgeCaseData) drawAll(t theme.Theme, width, height int) map[string]string {
	drawings := map[string]string{
		"bars":  Bars(t, a.bars, width, height),
		"plot":  Plot(t, a.series, a.x, a.y, width, height),
		"path":  drawRoute(t, newRoute(a.series[0].Points), width, height),
		"table": Table(t, a.columns, a.rows, width, height),
		"grid":  Grid(t, a.tiles, width, height),
	}
	if len(a.bars) > 0 {
		drawings["gauge"] = drawGauges(t, a.bars[:min(2, len(a.bars))], width, height)
	}
	return drawings
}

func TestAnyDataAtAnySize(t *testing.T) {
	isControl := func(r rune) bool { return r != '\n' && unicode.IsControl(r) }
	for seed := range uint64(1500) {
		r := rand.New(rand.NewPCG(seed, 0))
		n, width, height := r.IntN(12), r.IntN(1+r.IntN(120))-1, r.IntN(20)-1
		if seed == 0 {
			n, width, height = 100_000, 80, 24
		}
		a := newEdgeCaseData(r, n)
		dark := a.drawAll(theme.Dark(), width, height)
		for name, actual := range a.drawAll(theme.Plain(), width, height) {
			switch {
			case actual != "" && (lipgloss.Width(actual) > width || lipgloss.Height(actual) > height):
				t.Fatalf("seed %d: %s drawing is too large, expected at most %d by %d:\n%s", seed, name, width, height, actual)
			case strings.ContainsFunc(actual, isControl), strings.Contains(actual, "NaN"), strings.Contains(actual, "Inf"):
				t.Fatalf("seed %d: %s drawing = %q, expected no control character, NaN or Inf", seed, name, actual)
			case trimLines(ansi.Strip(dark[name])) != trimLines(actual):
				t.Fatalf("seed %d: %s drawing in the plain and dark themes, expected the same text:\n%s\n%s", seed, name, actual, dark[name])
			}
		}
	}
}

func BenchmarkPlot(b *testing.B) {
	series, styles := []Series{{Points: sampleCurve(100_000, 0, 50, math.Sin)}}, theme.Dark()
	for b.Loop() {
		Plot(styles, series, Axis{}, Axis{}, 80, 20)
	}
}
