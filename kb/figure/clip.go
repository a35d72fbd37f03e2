package figure

import "math"

// Interpolate is the inverse of Normalize, without clamping.
func (s Scale) Interpolate(fraction float64) float64 {
	if s.IsLog {
		return s.Lo * math.Pow(s.Hi/s.Lo, fraction)
	}
	return s.Lo*(1-fraction) + s.Hi*fraction
}

// Contains reports whether point can be plotted, and is within both ranges.
func (p Plane) Contains(point Point) bool {
	return p.CanPlot(point) && p.X.Lo <= point.X && point.X <= p.X.Hi && p.Y.Lo <= point.Y && point.Y <= p.Y.Hi
}

// ClipSegment returns the part of the segment between from and to that is within both ranges, by the
// Liang-Barsky algorithm. isVisible is false if there is none.
func (p Plane) ClipSegment(from, to Point) (clippedFrom, clippedTo Point, isVisible bool) {
	if !p.CanPlot(from) || !p.CanPlot(to) {
		return from, to, false
	}
	enterX, exitX := p.X.clipInterval(from.X, to.X)
	enterY, exitY := p.Y.clipInterval(from.Y, to.Y)
	enter, exit := max(0, enterX, enterY), min(1, exitX, exitY)
	interpolate := func(t float64) Point { return Point{from.X*(1-t) + to.X*t, from.Y*(1-t) + to.Y*t} }
	return interpolate(enter), interpolate(exit), enter <= exit
}

// clipInterval returns the fractions of the way between from and to at which a value enters and
// exits the range. enter exceeds exit if it is never within it.
func (s Scale) clipInterval(from, to float64) (enter, exit float64) {
	if from != to {
		atLo, atHi := (s.Lo-from)/(to-from), (s.Hi-from)/(to-from)
		return min(atLo, atHi), max(atLo, atHi)
	}
	if s.Lo <= from && from <= s.Hi {
		return 0, 1
	}
	return 1, 0
}
