package report

import (
	"slices"

	"idss/kb/figure"
)

const originMarkerPath = "m0-8l8 8l-8 8l-8-8z"

// drawRoute draws the trips of route at equal x and y scales, below a legend.
func (s *svgWriter) drawRoute(route figure.Route) {
	const margin, maxHeight = 20, 360
	var names []string
	for _, trip := range route.Trips {
		names = append(names, trip.Name)
	}
	s.drawLegend(names, func(i int, x, y float64) {
		s.strokePath(formatLinePath(x, y, x+22, y), selectStyle(seriesColors, i), selectStyle(dashPatterns, i), 1.6)
		s.fillPath(formatPathCommand("M", x+11, y)+selectStyle(markerPaths, i), selectStyle(seriesColors, i))
	})
	f := plotArea{Plane: route.ComputePlane()}
	unit := max(f.X.HalfWidth()/(s.width-2*margin), f.Y.HalfWidth()/maxHeight, 1e-300)
	f.width, f.height = f.X.HalfWidth()/unit, f.Y.HalfWidth()/unit
	f.left = (s.width - f.width) / 2
	f.top = s.y + margin
	s.y = f.top + f.height + margin
	for i, trip := range route.Trips {
		points := route.ListPoints(trip)
		s.strokePath(f.buildLinePath(points), selectStyle(seriesColors, i), selectStyle(dashPatterns, i), 1.6)
		s.fillPath(f.buildMarkerPath(points, selectStyle(markerPaths, i)), selectStyle(seriesColors, i))
	}
	s.fillPath(f.buildMarkerPath([]figure.Point{route.Origin.Point}, originMarkerPath), mutedColor)
	s.drawStopLabels(&f, route)
}

// drawStopLabels writes each label above its stop, unless it would overlap an earlier label.
func (s *svgWriter) drawStopLabels(f *plotArea, route figure.Route) {
	const maxLabelWidth, labelHeight = 120, 12
	type box struct{ x, y, width float64 }
	stops := []figure.Stop{route.Origin}
	for _, trip := range route.Trips {
		stops = append(stops, trip.Stops...)
	}
	var drawn []box
	for _, stop := range stops {
		if stop.Label == "" || !f.CanPlot(stop.Point) {
			continue
		}
		text := truncateText(stop.Label, maxLabelWidth)
		label := box{f.mapX(stop.X), f.mapY(stop.Y) - labelHeight, measureText(text)}
		isOverlapping := slices.ContainsFunc(drawn, func(other box) bool {
			return max(other.x-label.x, label.x-other.x) < (other.width+label.width)/2 && max(other.y-label.y, label.y-other.y) < labelHeight
		})
		if !isOverlapping {
			s.drawCenteredText(label.x, label.y, mutedColor, text)
			drawn = append(drawn, label)
		}
	}
}
