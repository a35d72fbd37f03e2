package report

import (
	"fmt"
	"html"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"idss/kb/figure"
)

// Dimensions in SVG user units.
const (
	rowHeight = 24.0
	charWidth = 7.5 // approximate, for a Latin letter
)

const (
	textColor, mutedColor, gridColor, markColor = "#1b2027", "#5b6470", "#e3e7ec", "#b3261e"
)

// Series differ by dash pattern and marker as well as color, for monochrome printing.
var (
	seriesColors = []string{"#1f5fa8", "#d9730d", "#2e8b57", "#a23b9b", "#8a6d00", "#00838f", "#c2185b", "#5b6470"}
	dashPatterns = []string{"none", "7 3", "2 3", "9 3 2 3"}
	markerPaths  = []string{"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "m-3-3h6v6h-6z", "m0-4.5l4 8h-8z", "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z", "m0 4.5l4-8h-8z"}
)

// selectStyle returns the style of series i, cycling through styles.
func selectStyle(styles []string, i int) string { return styles[i%len(styles)] }

// renderSVG returns shape as an SVG element labeled title, and its height at width. The element is ""
// if shape should be shown as a table.
func renderSVG(shape figure.Shape, title string, width float64) (element string, height float64) {
	s := &svgWriter{width: width}
	switch shape := shape.(type) {
	case figure.Bars:
		s.drawBars(shape.Rows, shape.ShowRange)
	case figure.Plot:
		s.drawPlot(shape)
	case figure.Route:
		s.drawRoute(shape)
	case figure.Grid:
		s.drawGrid(shape.ComputeLayout())
	}
	if s.Len() == 0 {
		return "", 0
	}
	return fmt.Sprintf(`<svg viewBox="0 0 %g %.0f" role="img" aria-label="%s">%s</svg>`, s.width, s.y+4, html.EscapeString(title), s.String()), s.y + 4
}

// An svgWriter builds an SVG image from top to bottom. y is the height drawn so far.
type svgWriter struct {
	strings.Builder
	width, y float64
}

// measureText estimates the width of text in SVG user units.
func measureText(text string) float64 { return charWidth * float64(ansi.StringWidth(text)) }

func truncateText(text string, maxWidth float64) string {
	return ansi.Truncate(text, int(maxWidth/charWidth), "…")
}

// drawText draws text, vertically centered on y. All text must go through it, because it does
// the escaping.
func (s *svgWriter) drawText(x, y float64, anchor, color, text string) {
	fmt.Fprintf(s, "\n"+`<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s">%s</text>`, x, y+4.5, anchor, color, html.EscapeString(text))
}

// drawCenteredText draws text centered on x, shifted if necessary to stay inside the image.
func (s *svgWriter) drawCenteredText(x, y float64, color, text string) {
	s.drawText(max(measureText(text)/2, min(x, s.width-measureText(text)/2)), y, "middle", color, text)
}

func (s *svgWriter) drawRect(x, y, w, h float64, color string, opacity float64) {
	fmt.Fprintf(s, "\n"+`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s" fill-opacity="%.2f"/>`, x, y, w, h, color, opacity)
}

func (s *svgWriter) strokePath(path, color, dash string, thickness float64) {
	fmt.Fprintf(s, "\n"+`<path d="%s" fill="none" stroke="%s" stroke-dasharray="%s" stroke-width="%g" stroke-linejoin="round"/>`, path, color, dash, thickness)
}

func (s *svgWriter) fillPath(path, color string) {
	fmt.Fprintf(s, "\n"+`<path d="%s" fill="%s"/>`, path, color)
}

func formatPathCommand(command string, x, y float64) string {
	return fmt.Sprintf("%s%.1f %.1f", command, x, y)
}

func formatLinePath(x1, y1, x2, y2 float64) string {
	return formatPathCommand("M", x1, y1) + formatPathCommand("L", x2, y2)
}

// drawBars draws up to maxRows labeled bars. If showScale is true, each bar shows the ends of
// its scale.
func (s *svgWriter) drawBars(all []figure.Bar, showScale bool) {
	bars := all[:min(len(all), maxRows)]
	labelWidth, valueWidth := measureBarColumns(bars)
	labelWidth = min(labelWidth, maxLabelFraction*s.width)
	left, shared := labelWidth+valueWidth+32, figure.ComputeSharedScale(bars)
	for i, bar := range bars {
		s.drawBarLabel(bar.Label, labelWidth)
		s.drawText(left-12, s.y+rowHeight/2, "end", textColor, truncateText(bar.Text, valueWidth))
		// A mark that the next bar shares is captioned there.
		repeated := !showScale && i+1 < len(bars) && bar.HasMark() && bars[i+1].HasMark() && bar.Marks[0] == bars[i+1].Marks[0]
		s.drawBar(bar, bar.ResolveScale(shared), left, showScale, bar.HasMark() && !repeated)
	}
	if len(all) > len(bars) {
		s.drawText(0, s.y+rowHeight/2, "start", mutedColor, "… +"+strconv.Itoa(len(all)-len(bars)))
		s.y += rowHeight
	}
}

// maxLabelFraction is the part of an image's width beyond which the label of a bar is wrapped.
const maxLabelFraction = 0.4

// measureBarColumns returns the widths of the labels and the values of bars.
func measureBarColumns(bars []figure.Bar) (labelWidth, valueWidth float64) {
	for _, bar := range bars {
		labelWidth = max(labelWidth, measureText(bar.Label))
		valueWidth = min(max(valueWidth, measureText(bar.Text)), 170)
	}
	return labelWidth, valueWidth
}

// drawBarLabel draws label wrapped to width, and advances s.y to the row of its last line.
func (s *svgWriter) drawBarLabel(label string, width float64) {
	const lineHeight = 16
	for i, line := range strings.Split(ansi.Wrap(label, int(width/charWidth), ""), "\n") {
		if i > 0 {
			s.y += lineHeight
		}
		s.drawText(0, s.y+rowHeight/2, "start", textColor, line)
	}
}

// drawBar draws bar and its marks, starting at the x coordinate left.
func (s *svgWriter) drawBar(bar figure.Bar, scale figure.Scale, left float64, showScale, showCaptions bool) {
	x := func(v float64) float64 { return left + scale.Normalize(v)*(s.width-left-1) }
	s.drawRect(left, s.y+5, s.width-left-1, rowHeight-10, gridColor, 1)
	if figure.IsFinite(bar.Value) {
		s.drawRect(min(x(0), x(bar.Value)), s.y+5, math.Abs(x(bar.Value)-x(0)), rowHeight-10, seriesColors[0], 1)
	}
	for _, mark := range bar.Marks {
		markPath := formatLinePath(x(mark.Value), s.y+1, x(mark.Value), s.y+rowHeight-1)
		s.strokePath(markPath, "#fff", "none", 5)
		s.strokePath(markPath, markColor, "none", 2)
	}
	s.y += rowHeight
	var captions []caption
	if showCaptions {
		for _, mark := range bar.Marks {
			captions = append(captions, s.newCaption(mark.Caption, x(mark.Value)-measureText(mark.Caption)/2, markColor))
		}
	}
	lines := stackCaptions(captions)
	if showScale {
		lo, hi := scale.FormatEndpoint(scale.Lo), scale.FormatEndpoint(scale.Hi)
		lines = addScaleCaptions(lines, s.newCaption(lo, left, mutedColor), s.newCaption(hi, s.width, mutedColor))
	}
	s.drawCaptions(lines)
}

const maxLegendEntries = 24

// drawLegend draws names in wrapped rows. It calls drawKey to draw the symbol before names[i].
func (s *svgWriter) drawLegend(names []string, drawKey func(i int, x, y float64)) {
	x := 0.0
	for i, name := range names[:min(len(names), maxLegendEntries)] {
		name = truncateText(name, 320)
		if x+measureText(name)+28 > s.width {
			x = 0
			s.y = s.y + rowHeight - 4
		}
		drawKey(i, x, s.y+rowHeight/2)
		s.drawText(x+28, s.y+rowHeight/2, "start", textColor, name)
		x += measureText(name) + 46
	}
	s.y += rowHeight
}

// maxGridSize is the row or column count above which a grid is not drawn.
const maxGridSize = 100

// layoutGridAxis returns the sorted coordinates of headings, and the width to reserve for a
// heading.
func layoutGridAxis(headings map[float64]string) (coordinates []float64, labelWidth float64) {
	for _, text := range headings {
		labelWidth = max(labelWidth, measureText(text))
	}
	return slices.Sorted(maps.Keys(headings)), min(labelWidth, 180)
}

// drawGrid draws layout as a heat map with axis labels and a legend.
func (s *svgWriter) drawGrid(layout figure.GridLayout) {
	xs, labelWidth := layoutGridAxis(layout.Columns)
	ys, left := layoutGridAxis(layout.Rows)
	if len(layout.Tiles) == 0 || max(len(xs), len(ys)) > maxGridSize {
		return
	}
	left += 10
	w, h := min((s.width-left)/float64(len(xs)), max(48, labelWidth+12)), min(32, 800/float64(len(ys)))
	labelStep := max(1, math.Ceil(min(labelWidth+4, 60)/w)) // long headings are truncated before any is skipped
	for i := 0; i < len(xs); i += int(labelStep) {
		s.drawCenteredText(left+w*(float64(i)+0.5), rowHeight/2, mutedColor, truncateText(layout.Columns[xs[i]], labelStep*w-4))
	}
	for i := 0; i < len(ys); i += int(math.Ceil(15 / h)) {
		s.drawText(left-10, rowHeight+h*(float64(i)+0.5), "end", mutedColor, truncateText(layout.Rows[ys[i]], left-10))
	}
	for _, tile := range layout.Tiles {
		s.drawTile(layout, tile, left+w*float64(slices.Index(xs, tile.X)), rowHeight+h*float64(slices.Index(ys, tile.Y)), w-1, h-1)
	}
	s.y = rowHeight + h*float64(len(ys)) + 6
	names, samples := layout.Categories, []figure.Tile{{Value: layout.Values.Lo}, {Value: layout.Values.Hi}}
	if names == nil && layout.Values.HasValues {
		names = []string{layout.Values.FormatEndpoint(layout.Values.Lo), layout.Values.FormatEndpoint(layout.Values.Hi)}
	}
	s.drawLegend(names, func(i int, x, y float64) {
		if layout.Categories != nil {
			s.drawTile(layout, figure.Tile{Category: names[i]}, x, y-7, 22, 14)
		} else {
			s.drawTile(layout, samples[i], x, y-7, 22, 14)
		}
	})
}

// drawTile draws one grid cell: a marker for a category, or a shade for a number.
func (s *svgWriter) drawTile(layout figure.GridLayout, tile figure.Tile, x, y, w, h float64) {
	if i := slices.Index(layout.Categories, tile.Category); i >= 0 {
		s.drawRect(x, y, w, h, selectStyle(seriesColors, i), 0.25)
		s.fillPath(formatPathCommand("M", x+w/2, y+h/2)+selectStyle(markerPaths, i), selectStyle(seriesColors, i))
	} else if figure.IsFinite(tile.Value) {
		s.drawRect(x, y, w, h, seriesColors[0], 0.06+0.6*layout.Values.Normalize(tile.Value))
		if text := layout.Values.FormatEndpoint(tile.Value); measureText(text) < w && h > 14 {
			s.drawText(x+w/2, y+h/2, "middle", textColor, text)
		}
	}
}
