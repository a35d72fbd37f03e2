package chart

import (
	"image"
	"slices"

	"idss/consult/view"
	"idss/kb/figure"
	"idss/ui/canvas"
	"idss/ui/layout"
	"idss/ui/theme"
)

// Plot draws line and scatter series on one pair of axes, below a legend. As the size shrinks, it drops
// the titles and the legend, then the axes.
func Plot(styles theme.Theme, series []Series, x, y Axis, width, height int) string {
	port := viewport{figure.Plot{Series: series, X: x, Y: y}.ComputePlane(), width, height}
	for i, s := range series {
		if s.ColorKey != "" {
			styles = styles.WithHue(i, s.ColorKey)
		}
	}
	return addLegendAndAxes(styles, port, listLegendEntries(styles, series, x, y), x.Title, func(port viewport) []string {
		return drawSeries(port, series, x, y).RenderLines(styles)
	})
}

// addLegendAndAxes draws the legend, the axes and the title of the x axis around the result of
// drawBody, as far as port has room for them.
func addLegendAndAxes(styles theme.Theme, port viewport, legend []string, xTitle string, drawBody func(viewport) []string) string {
	width, height := port.width, port.height
	if width <= 0 || height <= 0 {
		return ""
	}
	var above, below []string
	if height >= 5 {
		above = drawLegend(styles, legend, width, height/4)
	}
	if height >= 8 && xTitle != "" {
		below = []string{layout.PadLeft(applyStyle(styles.Muted, xTitle), width)}
	}
	port.height -= len(above) + len(below)
	return joinBlock(slices.Concat(above, addAxes(styles, port, drawBody), below), width, height)
}

// listLegendEntries returns the y axis's title, and then a key and caption for each named series
// and mark.
func listLegendEntries(styles theme.Theme, series []Series, x, y Axis) []string {
	var entries []string
	add := func(key string, tone view.Tone, text string) {
		if text != "" {
			entries = append(entries, applyStyle(canvas.GetStyle(styles, tone), key)+" "+layout.Sanitize(text))
		}
	}
	if y.Title != "" {
		entries = append(entries, applyStyle(styles.Muted, y.Title))
	}
	needsSymbol := newSymbolTest(series)
	for i, s := range series {
		key := string(view.SeriesSymbol(i))
		switch {
		case !needsSymbol(s):
			key = "⠒⠒"
		case !s.IsScatter:
			key = "⠒" + key + "⠒"
		}
		add(key, view.SeriesTone(i), s.Name)
	}
	for _, mark := range y.Marks {
		add("╌╌", view.WarningTone, mark.Caption)
	}
	for _, mark := range x.Marks {
		add("╎", view.WarningTone, mark.Caption)
	}
	return entries
}

// addAxes draws the axes of port around the result of drawBody, which receives the remaining area. It
// omits the axes if port is too small.
func addAxes(styles theme.Theme, port viewport, drawBody func(viewport) []string) []string {
	inner := port
	inner.height -= 2
	if inner.height < 2 {
		return drawBody(port)
	}
	labels, labelWidth := make([]string, inner.height), 0
	for _, v := range port.Y.ComputeTicks(max(4, inner.height/2)) {
		label := port.Y.FormatLabel(v)
		labels[inner.dotY(v)/canvas.DotRows] = label
		labelWidth = max(labelWidth, len(label))
	}
	inner.width -= labelWidth + 2
	if inner.width < 4 {
		return drawBody(port)
	}
	lines := drawBody(inner)
	for i, label := range labels {
		edge := " ┤"
		if label == "" {
			edge = " │"
		}
		lines[i] = layout.PadLeft(applyStyle(styles.Muted, label), labelWidth) + applyStyle(styles.Rule, edge) + lines[i]
	}
	axis, axisLine := slices.Repeat([]rune{'─'}, inner.width), axisLabels{width: port.width}
	for _, v := range port.X.ComputeTicks(max(4, inner.width/9)) {
		column := inner.dotX(v) / canvas.DotColumns
		isAdded := axisLine.addLabel(port.X.FormatLabel(v), labelWidth+2+column)
		if isAdded {
			axis[column] = '┬'
		}
	}
	return append(lines, repeatSpace(labelWidth+1)+applyStyle(styles.Rule, "└"+string(axis)), applyStyle(styles.Muted, axisLine.line))
}

// drawSeries draws the marks, then the lines with the first on top, then the points and symbols.
func drawSeries(port viewport, series []Series, x, y Axis) *canvas.Canvas {
	c := canvas.New(port.width, port.height)
	drawMarks(c, port, x, y)
	dots := make([][]image.Point, len(series))
	for i, s := range slices.Backward(series) {
		segments := port.listSegments(s.Points)
		dots[i] = slices.Concat(segments...)
		if !s.IsScatter {
			drawPolyline(c, segments, view.SeriesTone(i))
			dots[i] = selectSymbolPoints(dots[i], i, len(series))
		}
	}
	needsSymbol := newSymbolTest(series)
	for i, s := range series {
		hasSymbol := needsSymbol(s)
		for _, p := range dots[i] {
			if hasSymbol {
				c.SetRuneAtDot(p, view.SeriesSymbol(i), view.SeriesTone(i))
			} else if s.IsScatter {
				c.SetDot(p, view.SeriesTone(i))
			}
		}
	}
	return c
}

// newSymbolTest returns a test of whether an item of series needs a symbol to be distinguished from
// the others. The only line, or the only series, does not.
func newSymbolTest(series []Series) func(Series) bool {
	lineCount := 0
	for _, s := range series {
		if !s.IsScatter {
			lineCount++
		}
	}
	return func(s Series) bool { return lineCount > 1 || s.IsScatter && len(series) > 1 }
}

// selectSymbolPoints returns the points at which line i of n shows its symbol. They are staggered, so that
// the symbols of coinciding lines are all visible.
func selectSymbolPoints(line []image.Point, i, n int) []image.Point {
	const count = 3
	var picked []image.Point
	for style := range min(count, len(line)) {
		picked = append(picked, line[len(line)*(style*n+i+1)/(count*n+1)])
	}
	return picked
}

// drawMarks draws a dashed line across the canvas for each mark that its axis can plot.
func drawMarks(c *canvas.Canvas, port viewport, x, y Axis) {
	for _, mark := range y.Marks {
		if port.Y.CanPlot(mark.Value) {
			c.FillRow(0, port.dotY(mark.Value)/canvas.DotRows, c.Width, '╌', view.WarningTone)
		}
	}
	for _, mark := range x.Marks {
		if port.X.CanPlot(mark.Value) {
			for row := range c.Height {
				c.SetRune(port.dotX(mark.Value)/canvas.DotColumns, row, '╎', view.WarningTone)
			}
		}
	}
}
