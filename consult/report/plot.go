package report

import (
	"strings"

	"idss/kb/figure"
)

const plotHeight = 190.0

// A plotArea maps data coordinates to a rectangle of the SVG image.
type plotArea struct {
	figure.Plane
	left, top, width, height float64
}

func (f *plotArea) mapX(x float64) float64 { return f.left + f.X.Normalize(x)*f.width }
func (f *plotArea) mapY(y float64) float64 { return f.top + (1-f.Y.Normalize(y))*f.height }

// buildLinePath returns the SVG path through points, with a gap at each unknown point.
func (f *plotArea) buildLinePath(points []figure.Point) string {
	var path strings.Builder
	command := "M"
	for _, point := range points {
		if !f.CanPlot(point) {
			command = "M"
			continue
		}
		path.WriteString(formatPathCommand(command, f.mapX(point.X), f.mapY(point.Y)))
		command = "L"
	}
	return path.String()
}

// buildMarkerPath returns an SVG path that draws the marker shape at each of points, at most
// once per pixel.
func (f *plotArea) buildMarkerPath(points []figure.Point, shape string) string {
	var path strings.Builder
	seen := map[[2]int]bool{}
	for _, point := range points {
		x, y := f.mapX(point.X), f.mapY(point.Y)
		if pixel := [2]int{int(x), int(y)}; f.CanPlot(point) && !seen[pixel] {
			seen[pixel] = true
			path.WriteString(formatPathCommand("M", x, y) + shape)
		}
	}
	return path.String()
}

// maxMarkedPoints is the point count above which a line has no markers.
const maxMarkedPoints = 40

// drawPlot draws the legend, axes, lines and point markers of plot.
func (s *svgWriter) drawPlot(plot figure.Plot) {
	f, series := plotArea{Plane: plot.ComputePlane(), height: plotHeight}, plot.Series
	var names []string
	for _, current := range series {
		names = append(names, current.Name)
	}
	s.drawLegend(names, func(i int, x, y float64) {
		if !series[i].IsScatter {
			s.strokePath(formatLinePath(x, y, x+22, y), selectStyle(seriesColors, i), selectStyle(dashPatterns, i), 2)
		}
		s.fillPath(formatPathCommand("M", x+11, y)+selectStyle(markerPaths, i), selectStyle(seriesColors, i))
	})
	for _, tick := range f.Y.ComputeTicks(6) {
		f.left = max(f.left, measureText(f.Y.FormatLabel(tick))+16)
	}
	f.top = s.y + 16
	f.width = s.width - f.left - 12
	s.drawAxes(&f, plot.X, plot.Y)
	for i, current := range series {
		if !current.IsScatter {
			s.strokePath(f.buildLinePath(current.Points), selectStyle(seriesColors, i), selectStyle(dashPatterns, i), 2)
		}
		if current.IsScatter || len(current.Points) <= maxMarkedPoints {
			s.fillPath(f.buildMarkerPath(current.Points, selectStyle(markerPaths, i)), selectStyle(seriesColors, i))
		}
	}
}

// drawAxes draws the grid lines, tick labels, marks and x-axis title of the plot area f.
func (s *svgWriter) drawAxes(f *plotArea, x, y figure.Axis) {
	right, bottom := f.left+f.width, f.top+f.height
	for _, tick := range f.Y.ComputeTicks(6) {
		s.strokePath(formatLinePath(f.left, f.mapY(tick), right, f.mapY(tick)), gridColor, "none", 1)
		s.drawText(f.left-10, f.mapY(tick), "end", mutedColor, f.Y.FormatLabel(tick))
	}
	for _, tick := range f.X.ComputeTicks(8) {
		s.strokePath(formatLinePath(f.mapX(tick), f.top, f.mapX(tick), bottom+6), gridColor, "none", 1)
		s.drawCenteredText(f.mapX(tick), bottom+16, mutedColor, f.X.FormatLabel(tick))
	}
	for _, mark := range y.Marks {
		s.strokePath(formatLinePath(f.left, f.mapY(mark.Value), right, f.mapY(mark.Value)), markColor, "5 4", 1.2)
		s.drawText(right, f.mapY(mark.Value)-9, "end", markColor, mark.Caption)
	}
	for _, mark := range x.Marks {
		s.strokePath(formatLinePath(f.mapX(mark.Value), f.top, f.mapX(mark.Value), bottom), markColor, "5 4", 1.2)
		s.drawCenteredText(f.mapX(mark.Value), f.top-9, markColor, mark.Caption)
	}
	s.y = bottom + rowHeight
	if x.Title != "" {
		s.drawCenteredText(f.left+f.width/2, s.y+rowHeight/2, mutedColor, truncateText(x.Title, s.width))
		s.y += rowHeight
	}
}
