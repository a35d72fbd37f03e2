package chart

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"

	"idss/consult/view"
	"idss/kb/figure"
	"idss/ui/canvas"
	"idss/ui/layout"
	"idss/ui/theme"
)

var shades = []rune("·░▒▓█")

// Grid draws a heat map with a column for each X and a row for each Y. Values are drawn as shades and
// categories as symbols. Tiles that share a square show their most frequent category, or else their mean.
func Grid(styles theme.Theme, grid figure.Grid, width, height int) string {
	legend := gridLegend(grid.ComputeLayout())
	if width <= 0 || height <= 0 || len(legend.Tiles) == 0 {
		return ""
	}
	var above, below []string
	if height >= 3 {
		above, below = []string{""}, drawLegend(styles, legend.listEntries(styles), width, height/4)
	}
	rows := newGridBands(legend.Rows, height-len(above)-len(below))
	margin := min(rows.getMaxHeadingWidth()+1, width/3)
	columns := newGridBands(legend.Columns, width-margin)
	tileWidth := min((width-margin)/len(columns.headings), max(2, min(columns.getMaxHeadingWidth()+1, 16)))
	squares := map[image.Point][]Tile{}
	for _, tile := range legend.Tiles {
		position := image.Pt(columns.indexOf[tile.X], rows.indexOf[tile.Y])
		squares[position] = append(squares[position], tile)
	}
	c := canvas.New(len(columns.headings)*tileWidth, len(rows.headings))
	for position, tiles := range squares {
		legend.drawSquare(c, position, tiles, tileWidth)
	}
	lines := c.RenderLines(styles)
	for y, heading := range rows.headings {
		lines[y] = layout.PadLeft(applyStyle(styles.Muted, layout.Truncate(heading, margin-1))+" ", margin) + lines[y]
	}
	if above != nil {
		above[0] = repeatSpace(margin) + applyStyle(styles.Muted, columns.renderHeader(tileWidth, width-margin))
	}
	return joinBlock(slices.Concat(above, lines, below), width, height)
}

// gridBands are the rows or the columns of a grid.
type gridBands struct {
	indexOf  map[float64]int // maps a coordinate to its band
	headings []string
}

// newGridBands distributes the coordinates that key texts over at most n bands.
func newGridBands(texts map[float64]string, n int) gridBands {
	b := gridBands{indexOf: map[float64]int{}}
	for i, position := range slices.Sorted(maps.Keys(texts)) {
		b.indexOf[position] = i * min(n, len(texts)) / len(texts)
		if b.indexOf[position] == len(b.headings) {
			b.headings = append(b.headings, cmp.Or(layout.Sanitize(texts[position]), figure.Scale{}.FormatLabel(position)))
		}
	}
	return b
}

func (b gridBands) getMaxHeadingWidth() (width int) {
	for _, heading := range b.headings {
		width = max(width, canvas.MeasureText(heading))
	}
	return width
}

// renderHeader aligns each heading with its column, skipping columns evenly if the headings are wider than
// tileWidth.
func (b gridBands) renderHeader(tileWidth, width int) string {
	stride := min(b.getMaxHeadingWidth(), minTruncatedWidth)/tileWidth + 1
	if tileWidth > 4 {
		stride = 1
	}
	var line strings.Builder
	for i := 0; i < len(b.headings); i += stride {
		availableWidth := min(stride*tileWidth-1, width-i*tileWidth)
		if availableWidth == stride*tileWidth-1 || canvas.MeasureText(b.headings[i]) <= availableWidth {
			line.WriteString(layout.Pad(b.headings[i], availableWidth) + " ")
		}
	}
	return strings.TrimRight(line.String(), " ")
}

// A gridLegend maps tiles to shades and symbols.
type gridLegend figure.GridLayout

func (k gridLegend) listEntries(styles theme.Theme) []string {
	var entries []string
	if s := k.Values; s.HasValues {
		entries = append(entries, s.FormatEndpoint(s.Lo)+" "+applyStyle(styles.Series(0), string(shades))+" "+s.FormatEndpoint(s.Hi))
	}
	for i, name := range k.Categories {
		entries = append(entries, applyStyle(styles.Series(i), string(view.SeriesSymbol(i)))+" "+layout.Sanitize(name))
	}
	return entries
}

// drawSquare draws the tiles of the square at position in width cells. The last cell is a gap if
// width exceeds 3.
func (k gridLegend) drawSquare(c *canvas.Canvas, position image.Point, tiles []Tile, width int) {
	filledWidth := width
	if width > 3 {
		filledWidth--
	}
	char, tone := k.mergeTiles(tiles)
	c.FillRow(position.X*width, position.Y, filledWidth, char, tone)
}

// mergeTiles returns one character for tiles: the symbol of their most frequent category, or else the
// shade of their mean value.
func (k gridLegend) mergeTiles(tiles []Tile) (rune, view.Tone) {
	var sum, n float64
	counts, mostFrequent := map[string]int{}, ""
	for _, tile := range tiles {
		if tile.Category != "" {
			counts[tile.Category]++
			if counts[tile.Category] > counts[mostFrequent] {
				mostFrequent = tile.Category
			}
		} else if figure.IsFinite(tile.Value) {
			sum += k.Values.Normalize(tile.Value)
			n++
		}
	}
	if i, found := slices.BinarySearch(k.Categories, mostFrequent); found {
		return view.SeriesSymbol(i), view.SeriesTone(i)
	}
	if n == 0 {
		return 0, view.PlainTone
	}
	return shades[min(len(shades)-1, int(sum/n*float64(len(shades))))], view.SeriesTone(0)
}
