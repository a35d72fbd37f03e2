package chart

import (
	"image"

	"idss/consult/view"
	"idss/kb/figure"
	"idss/ui/canvas"
)

// A viewport maps data coordinates to the dots of a canvas of width by height cells.
type viewport struct {
	figure.Plane
	width, height int
}

func (v viewport) dotX(x float64) int { return v.X.Quantize(x, v.width*canvas.DotColumns) }
func (v viewport) dotY(y float64) int {
	return v.height*canvas.DotRows - 1 - v.Y.Quantize(y, v.height*canvas.DotRows)
}

func (v viewport) toDot(point Point) image.Point { return image.Pt(v.dotX(point.X), v.dotY(point.Y)) }

// toPoint returns the data coordinates of dot.
func (v viewport) toPoint(dot image.Point) Point {
	return Point{
		X: v.X.Interpolate(float64(dot.X) / float64(v.width*canvas.DotColumns-1)),
		Y: v.Y.Interpolate(1 - float64(dot.Y)/float64(v.height*canvas.DotRows-1)),
	}
}

// listSegments converts points to dots, split into segments at each point that cannot be plotted.
func (v viewport) listSegments(points []Point) [][]image.Point {
	var segments [][]image.Point
	for i, point := range points {
		if !v.CanPlot(point) {
			continue
		}
		if i == 0 || !v.CanPlot(points[i-1]) {
			segments = append(segments, nil)
		}
		last := &segments[len(segments)-1]
		*last = append(*last, v.toDot(point))
	}
	return segments
}

func drawPolyline(c *canvas.Canvas, segments [][]image.Point, tone view.Tone) {
	for _, segment := range segments {
		for i, dot := range segment {
			c.DrawLine(segment[max(0, i-1)], dot, tone)
		}
	}
}
