package chart

import (
	"strings"
	"testing"

	"idss/kb/figure"
	"idss/ui/theme"
)

// newRoute returns a route with one unnamed trip, whose origin is the first of points.
func newRoute(points []Point) (route figure.Route) {
	route.Trips = []figure.Trip{{}}
	for i, point := range points {
		if i == 0 {
			route.Origin.Point = point
		} else {
			route.Trips[0].Stops = append(route.Trips[0].Stops, figure.Stop{Point: point})
		}
	}
	return route
}

func TestRouteHasLegendAndLabels(t *testing.T) {
	route := figure.Route{Trips: []figure.Trip{
		{Name: "Van", Stops: []figure.Stop{{Point: Point{X: -5, Y: 3}, Label: "Acme"}}},
		{Name: "Lorry", Stops: []figure.Stop{{Point: Point{X: 4, Y: -2}, Label: "宏达\x1b[2J"}}},
	}}
	actual := drawRoute(theme.Theme{}, route, 60, 12)
	for _, expected := range []string{"● Van   × Lorry", "●Acme", "×宏达", "◆"} {
		if !strings.Contains(actual, expected) || strings.Contains(actual, "\x1b") {
			t.Errorf("drawRoute() =\n%s\nexpected it to contain %q, and no escape sequence", actual, expected)
		}
	}
}
