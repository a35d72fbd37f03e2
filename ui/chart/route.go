package chart

import (
	"math"
	"slices"

	"idss/consult/view"
	"idss/kb/figure"
	"idss/ui/canvas"
	"idss/ui/layout"
	"idss/ui/theme"
)

const (
	originSymbol      = '◆'
	maxStopLabelWidth = 12
	// minCellsPerStop is the area below which symbols and labels would hide the route.
	minCellsPerStop = 8
)

// drawRoute draws each trip of route in its own tone and symbol, below a legend. It omits the labels
// that do not fit.
func drawRoute(styles theme.Theme, route figure.Route, width, height int) string {
	port := viewport{Plane: route.ComputePlane()}
	if width <= 0 || height <= 0 || !port.X.HasValues {
		return ""
	}
	var legend []string
	if height >= 5 {
		legend = drawLegend(styles, listRouteLegend(styles, route), width, height/4)
	}
	port.fitEqualScales(width, height-len(legend))
	c := canvas.New(width, port.height)
	for i, trip := range route.Trips {
		drawPolyline(c, port.listSegments(route.ListPoints(trip)), view.SeriesTone(i))
	}
	layers := []view.Layer{newStopLayer([]figure.Stop{route.Origin}, originSymbol, view.PlainTone)}
	if route.CountStops()*minCellsPerStop <= port.width*port.height {
		for i, trip := range route.Trips {
			stops := slices.DeleteFunc(slices.Clone(trip.Stops), func(stop figure.Stop) bool { return stop == route.Origin })
			layers = append(layers, newStopLayer(stops, selectStopSymbol(route, i), view.SeriesTone(i)))
		}
	}
	for _, layer := range slices.Backward(layers) { // the origin is drawn last, and labeled first
		drawLayer(c, port, layer)
	}
	for _, layer := range layers {
		drawLabels(c, port, layer)
	}
	return joinBlock(slices.Concat(legend, c.RenderLines(styles)), width, height)
}

// fitEqualScales sets the size of v to the largest within width by height that has one scale on both
// axes. Braille dots have about the same horizontal and vertical spacing.
func (v *viewport) fitEqualScales(width, height int) {
	perDot := max(v.X.HalfWidth()/float64(width*canvas.DotColumns), v.Y.HalfWidth()/float64(height*canvas.DotRows), 1e-300)
	v.width = max(1, min(width, int(math.Round(v.X.HalfWidth()/perDot/canvas.DotColumns))))
	v.height = max(1, min(height, int(math.Round(v.Y.HalfWidth()/perDot/canvas.DotRows))))
}

// selectStopSymbol returns the symbol of the trip at index. A lone trip has a small one.
func selectStopSymbol(route figure.Route, index int) rune {
	if len(route.Trips) == 1 {
		return '•'
	}
	return view.SeriesSymbol(index)
}

func newStopLayer(stops []figure.Stop, symbol rune, tone view.Tone) view.Layer {
	layer := view.Layer{Symbol: symbol, Tone: tone}
	for _, stop := range stops {
		layer.Points = append(layer.Points, stop.Point)
		layer.Labels = append(layer.Labels, layout.Truncate(layout.Sanitize(stop.Label), maxStopLabelWidth))
	}
	return layer
}

func listRouteLegend(styles theme.Theme, route figure.Route) (entries []string) {
	for i, trip := range route.Trips {
		if trip.Name != "" {
			key := applyStyle(canvas.GetStyle(styles, view.SeriesTone(i)), string(selectStopSymbol(route, i)))
			entries = append(entries, key+" "+layout.Sanitize(trip.Name))
		}
	}
	return entries
}
