package chart

import (
	"math"
	"testing"

	"idss/consult/view"
	"idss/ui/theme"
)

func TestScatter(t *testing.T) {
	unitRange := view.ScatterAxis{Lo: 0, Hi: 1}
	for name, test := range map[string]struct {
		scatter  view.Scatter
		expected string
	}{
		"a line is clipped to the range": {
			view.Scatter{Layers: []view.Layer{{IsLine: true, Points: []Point{{X: -1e9, Y: 1}, {X: 1e9, Y: 1}}}}},
			"⠉⠉⠉⠉⠉⠉\n",
		},
		"a point outside it is omitted, and a label moves left at the edge": {
			view.Scatter{Layers: []view.Layer{{Symbol: '●', Points: []Point{{X: 2, Y: 1}, {X: 1, Y: 0}}, Labels: []string{"a", "中"}}}},
			"\n   中●",
		},
		"a boundary separates classes": {
			view.Scatter{Classify: func(point Point) int { return int(math.Round(point.X)) }},
			"  ⢸\n  ⢸",
		},
		"heat rises, and NaN is blank": {
			view.Scatter{Heat: func(point Point) float64 { return point.X + 0*math.Sqrt(point.Y-0.5) }},
			"·:░▒▓▓\n",
		},
	} {
		test.scatter.X, test.scatter.Y = unitRange, unitRange
		if actual := Scatter(theme.Plain(), test.scatter, 6, 2); actual != test.expected {
			t.Errorf("%s: Scatter() = %q, expected %q", name, actual, test.expected)
		}
	}
}
