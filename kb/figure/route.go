package figure

import "cmp"

// A Route is a map of round trips from one origin, drawn without axes and at the same scale in both
// dimensions.
type Route struct {
	Origin Stop
	Trips  []Trip
}

// A Stop is a point of a map. Label may be empty.
type Stop struct {
	Point
	Label string
}

// A Trip leaves the origin of its Route, passes through Stops, and returns.
type Trip struct {
	Name  string // for the legend; may be empty
	Stops []Stop
}

// ListPoints returns the closed path of trip.
func (r Route) ListPoints(trip Trip) []Point {
	points := []Point{r.Origin.Point}
	for _, stop := range trip.Stops {
		points = append(points, stop.Point)
	}
	return append(points, r.Origin.Point)
}

// CountStops returns the number of stops in all trips.
func (r Route) CountStops() (stopCount int) {
	for _, trip := range r.Trips {
		stopCount += len(trip.Stops)
	}
	return stopCount
}

// ComputePlane returns the scales that include every point of r.
func (r Route) ComputePlane() Plane {
	plot := Plot{Series: []Series{{Points: []Point{r.Origin.Point}}}}
	for _, trip := range r.Trips {
		plot.Series = append(plot.Series, Series{Points: r.ListPoints(trip)})
	}
	return plot.ComputePlane()
}

// buildRoute lowers d to a map whose origin is the first item, with a trip for each value of d.Color.
func buildRoute(d Data) Shape {
	route := Route{Origin: d.buildStop(0)}
	tripIndexes := map[string]int{} // by name
	for i := 1; i < d.countItems(); i++ {
		name := ""
		if d.Color != nil {
			name = d.Color.FormatValue(i)
		}
		tripIndex, exists := tripIndexes[name]
		if !exists {
			tripIndex = len(route.Trips)
			tripIndexes[name] = tripIndex
			route.Trips = append(route.Trips, Trip{Name: name})
		}
		route.Trips[tripIndex].addStop(d.buildStop(i))
	}
	return route
}

// addStop appends stop to t, or merges it with the last stop if they are at one point.
func (t *Trip) addStop(stop Stop) {
	if len(t.Stops) == 0 || t.Stops[len(t.Stops)-1].Point != stop.Point {
		t.Stops = append(t.Stops, stop)
		return
	}
	last := &t.Stops[len(t.Stops)-1]
	last.Label = cmp.Or(last.Label, stop.Label)
}

func (d Data) buildStop(i int) Stop {
	stop := Stop{Point: Point{d.X.ValueAt(i), d.Plotted[0].ValueAt(i)}}
	if d.Label != nil && d.Label.IsKnown(i) {
		stop.Label = d.Label.FormatValue(i)
	}
	return stop
}
