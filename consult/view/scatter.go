package view

import "idss/kb/figure"

// A Scatter draws layers of points and lines on a pair of axes, over an optional background.
type Scatter struct {
	X, Y ScatterAxis
	// Classify, if not nil, returns the index of the class at a point. Each class's region has the
	// tint of its SeriesTone, and a line marks the boundaries.
	Classify func(figure.Point) int
	// Heat, if not nil, returns a value from 0 to 1 to shade a point with, or NaN to leave it blank.
	// HeatLow and HeatHigh label the two ends in the legend.
	Heat              func(figure.Point) float64
	HeatLow, HeatHigh string
	// Layers are drawn in order, so the last is on top.
	Layers []Layer
}

// A ScatterAxis is one dimension of a Scatter. If Lo < Hi they fix its range, and lines are clipped
// to it. Otherwise the range includes every layer.
type ScatterAxis struct {
	Title  string
	Lo, Hi float64
	IsLog  bool
}

// A Layer is a set of points that are drawn alike.
type Layer struct {
	// Name is shown in the legend, unless it is "".
	Name   string
	Points []figure.Point
	Tone   Tone
	// Symbol marks each point, and must be one cell wide. If it is 0, a point is a small dot.
	Symbol rune
	// IsLine joins the points in order, with a gap at each NaN. IsDotted makes that line dotted.
	IsLine, IsDotted bool
	// Labels holds the text beside each point. It may be shorter than Points.
	Labels []string
}

func (Scatter) isContent() {}
