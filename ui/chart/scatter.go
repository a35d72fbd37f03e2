package chart

import (
	"image"
	"math"
	"slices"

	"idss/consult/view"
	"idss/kb/figure"
	"idss/ui/canvas"
	"idss/ui/layout"
	"idss/ui/theme"
)

// heatShades are the characters of a heat map, from low to high.
var heatShades = []rune(" ·:░▒▓")

// Scatter draws scatter in width by height cells.
func Scatter(styles theme.Theme, scatter view.Scatter, width, height int) string {
	port := viewport{computeScatterPlane(scatter), width, height}
	return addLegendAndAxes(styles, port, listScatterLegend(styles, scatter), scatter.X.Title, func(port viewport) []string {
		c := canvas.New(port.width, port.height)
		if scatter.Heat != nil {
			drawHeat(c, port, scatter.Heat)
		}
		if scatter.Classify != nil {
			drawRegions(c, port, scatter.Classify)
		}
		for _, layer := range scatter.Layers {
			drawLayer(c, port, layer)
		}
		for _, layer := range scatter.Layers {
			drawLabels(c, port, layer)
		}
		return c.RenderLines(styles)
	})
}

func computeScatterPlane(scatter view.Scatter) figure.Plane {
	plot := figure.Plot{X: Axis{IsLog: scatter.X.IsLog}, Y: Axis{IsLog: scatter.Y.IsLog}}
	for _, layer := range scatter.Layers {
		plot.Series = append(plot.Series, Series{Points: layer.Points})
	}
	plane := plot.ComputePlane()
	return figure.Plane{X: applyFixedRange(plane.X, scatter.X), Y: applyFixedRange(plane.Y, scatter.Y)}
}

// applyFixedRange returns the range of axis if it has one, and otherwise scale.
func applyFixedRange(scale figure.Scale, axis view.ScatterAxis) figure.Scale {
	if axis.Lo < axis.Hi {
		scale.HasValues = false
		scale.Include(axis.Lo)
		scale.Include(axis.Hi)
	}
	return scale
}

func listScatterLegend(styles theme.Theme, scatter view.Scatter) (entries []string) {
	if scatter.Y.Title != "" {
		entries = append(entries, applyStyle(styles.Muted, "↑ "+scatter.Y.Title))
	}
	for _, layer := range scatter.Layers {
		if layer.Name != "" {
			entries = append(entries, applyStyle(canvas.GetStyle(styles, layer.Tone), formatLayerKey(layer))+" "+layout.Sanitize(layer.Name))
		}
	}
	if scatter.Heat != nil {
		shades := styles.Rule.Render(string(heatShades[1:]))
		entries = append(entries, layout.Sanitize(scatter.HeatLow)+" "+shades+" "+layout.Sanitize(scatter.HeatHigh))
	}
	return entries
}

func formatLayerKey(layer view.Layer) string {
	switch {
	case layer.Symbol != 0:
		return string(layer.Symbol)
	case layer.IsDotted:
		return "⠂⠂⠂"
	case layer.IsLine:
		return "⠒⠒"
	}
	return "⠂"
}

// getCellCenter returns the dot nearest to the center of the cell at column x of row y.
func getCellCenter(x, y int) image.Point {
	return image.Pt(x*canvas.DotColumns+canvas.DotColumns/2, y*canvas.DotRows+canvas.DotRows/2)
}

func drawHeat(c *canvas.Canvas, port viewport, getHeat func(Point) float64) {
	for y := range c.Height {
		for x := range c.Width {
			heat := getHeat(port.toPoint(getCellCenter(x, y)))
			if math.IsNaN(heat) {
				continue
			}
			// The blank shade is reserved for NaN.
			level := 1 + max(0, min(len(heatShades)-2, int(heat*float64(len(heatShades)-1))))
			c.SetRune(x, y, heatShades[level], view.FaintTone)
		}
	}
}

// drawRegions tints each cell by its class, and draws the boundaries between classes. To save calls
// of classify, it examines single dots only in the cells whose corners differ.
func drawRegions(c *canvas.Canvas, port viewport, classify func(Point) int) {
	classifyDot := func(dot image.Point) int { return classify(port.toPoint(dot)) }
	classifyCorners := func(y int) []int {
		classes := make([]int, c.Width+1)
		for x := range classes {
			classes[x] = classifyDot(image.Pt(x*canvas.DotColumns, y*canvas.DotRows))
		}
		return classes
	}
	above := classifyCorners(0)
	for y := range c.Height {
		below := classifyCorners(y + 1)
		for x := range c.Width {
			class := above[x]
			if class != above[x+1] || class != below[x] || class != below[x+1] {
				class = drawBoundaryCell(c, image.Pt(x*canvas.DotColumns, y*canvas.DotRows), classifyDot)
			}
			c.SetTint(x, y, class)
		}
		above = below
	}
}

// drawBoundaryCell sets each dot of the cell at corner whose class differs from that of the next dot
// across or down. It returns the class at the cell's center.
func drawBoundaryCell(c *canvas.Canvas, corner image.Point, classifyDot func(image.Point) int) int {
	var classes [canvas.DotRows + 1][canvas.DotColumns + 1]int
	for dy := range classes {
		for dx := range classes[dy] {
			classes[dy][dx] = classifyDot(corner.Add(image.Pt(dx, dy)))
		}
	}
	for dy := range canvas.DotRows {
		for dx := range canvas.DotColumns {
			if class := classes[dy][dx]; class != classes[dy][dx+1] || class != classes[dy+1][dx] {
				c.SetDot(corner.Add(image.Pt(dx, dy)), view.PlainTone)
			}
		}
	}
	return classes[canvas.DotRows/2][canvas.DotColumns/2]
}

func drawLayer(c *canvas.Canvas, port viewport, layer view.Layer) {
	period := 1
	if layer.IsDotted {
		period = 3
	}
	for i := 1; layer.IsLine && i < len(layer.Points); i++ {
		if from, to, isVisible := port.ClipSegment(layer.Points[i-1], layer.Points[i]); isVisible {
			c.DrawDottedLine(port.toDot(from), port.toDot(to), period, layer.Tone)
		}
	}
	for _, point := range layer.Points {
		switch {
		case !port.Contains(point):
		case layer.Symbol != 0:
			c.SetRuneAtDot(port.toDot(point), layer.Symbol, layer.Tone)
		case !layer.IsDotted || len(layer.Points) == 1:
			c.SetDot(port.toDot(point), layer.Tone)
		}
	}
}

// drawLabels writes each label of layer to the right of its point, or else to the left. It omits a
// label that would cover a symbol or another label.
func drawLabels(c *canvas.Canvas, port viewport, layer view.Layer) {
	for i, label := range layer.Labels {
		if !port.Contains(layer.Points[i]) {
			continue
		}
		dot, width := port.toDot(layer.Points[i]), canvas.MeasureText(label)
		x, y := dot.X/canvas.DotColumns, dot.Y/canvas.DotRows
		for _, start := range []int{x + 1, x - width} {
			if canHoldLabel(c, start, y, width) {
				c.DrawText(start, y, label, layer.Tone)
				break
			}
		}
	}
}

// canHoldLabel reports whether width cells of row y from column x exist, and hold only background.
func canHoldLabel(c *canvas.Canvas, x, y, width int) bool {
	for column := x; column < x+width; column++ {
		char := c.GetRune(column, y)
		if char != 0 && !canvas.IsBraille(char) && !slices.Contains(heatShades[1:], char) {
			return false
		}
	}
	return x >= 0 && x+width <= c.Width
}
