package figure

import "slices"

// A Shape is a [Bars], [Plot], [Route], [Table] or [Grid].
type Shape interface{ isShape() }

func (Bars) isShape()  {}
func (Plot) isShape()  {}
func (Route) isShape() {}
func (Table) isShape() {}
func (Grid) isShape()  {}

// A Mark is a threshold line. Caption should include the value, as in "limit 0.6".
type Mark struct {
	Value   float64
	Caption string
}

// Bars is a horizontal bar chart.
type Bars struct {
	Rows      []Bar
	ShowRange bool // print the range's endpoints under each bar
}

// A Bar is one labeled value.
type Bar struct {
	Label string
	Text  string  // the value, formatted for display
	Value float64 // NaN if unknown: only Text is shown
	// Min and Max fix the range, if Min < Max. All other bars share one range that includes zero,
	// their values and their marks.
	Min, Max float64
	Unit     string // the suffix of the range's endpoints
	Marks    []Mark // the first is always captioned, and the others if they fit
}

// HasFixedRange reports whether Min and Max define a valid range.
func (b Bar) HasFixedRange() bool { return IsFinite(b.Min) && IsFinite(b.Max) && b.Min < b.Max }

// HasMark reports whether b has a finite mark to draw.
func (b Bar) HasMark() bool { return len(b.Marks) > 0 && IsFinite(b.Marks[0].Value) }

// ComputeSharedScale returns the common scale of the bars that have no fixed range.
func ComputeSharedScale(bars []Bar) (s Scale) {
	s.Include(0)
	for _, b := range bars {
		if !b.HasFixedRange() {
			s.Include(b.Value)
			for _, m := range b.Marks {
				s.Include(m.Value)
			}
		}
	}
	if s.IsDegenerate() {
		s.Include(1)
	}
	return s
}

// ResolveScale returns the fixed range of b if it has one, and otherwise shared, with the unit
// of b.
func (b Bar) ResolveScale(shared Scale) Scale {
	shared.Unit = b.Unit
	if b.HasFixedRange() {
		return Scale{Lo: b.Min, Hi: b.Max, Unit: b.Unit}
	}
	return shared
}

// A Plot is a set of series on one pair of axes.
type Plot struct {
	Series []Series
	X, Y   Axis
}

// A Point is a position in data coordinates.
type Point struct{ X, Y float64 }

// A Series is a sequence of points joined in order, with a gap at each unknown point.
type Series struct {
	Name      string // for the legend; may be empty
	Points    []Point
	IsScatter bool   // draw the points without joining them
	ColorKey  string // the name of the series' choice; a color name selects that color
}

// An Axis describes one dimension of a plot. Its range includes the data and the marks.
type Axis struct {
	Title      string
	Unit       string // the suffix of each label
	IsLog      bool   // values that are not positive count as unknown
	Marks      []Mark
	FormatTick func(float64) string // formats a coordinate; nil for a numeric axis
}

// newScale returns a scale with the settings of a that includes its marks.
func (a Axis) newScale() Scale {
	s := Scale{IsLog: a.IsLog, Unit: a.Unit, FormatTick: a.FormatTick}
	for _, m := range a.Marks {
		s.Include(m.Value)
	}
	return s
}

// A Plane is the pair of scales of a plot or a route.
type Plane struct{ X, Y Scale }

// CanPlot reports whether both coordinates of point can be plotted.
func (p Plane) CanPlot(point Point) bool { return p.X.CanPlot(point.X) && p.Y.CanPlot(point.Y) }

// ComputePlane returns the scales that include every point and mark of p.
func (p Plot) ComputePlane() Plane {
	plane := Plane{p.X.newScale(), p.Y.newScale()}
	for _, s := range p.Series {
		for _, point := range s.Points {
			if plane.CanPlot(point) {
				plane.X.Include(point.X)
				plane.Y.Include(point.Y)
			}
		}
	}
	return plane
}

// A Table is rows of text under headings. Missing cells are blank.
type Table struct {
	Columns []Column
	Rows    [][]string
}

// A Column describes one column of a Table.
type Column struct {
	Title   string
	Numeric bool // right-aligned, and omitted rather than truncated
}

// A Grid is a heat map, with a column for each X and a row for each Y.
type Grid []Tile

// A Tile is one cell of a Grid.
type Tile struct {
	X, Y         float64 // sort keys of the column and row
	XText, YText string  // headings of the column and row; X and Y are printed if empty
	Value        float64
	Category     string // if not empty, displayed instead of Value
}

// A GridLayout holds the tiles of a Grid that have finite coordinates, with their headings and
// legend.
type GridLayout struct {
	Tiles         []Tile
	Columns, Rows map[float64]string // headings by coordinate
	Values        Scale
	Categories    []string // sorted, so that symbols don't depend on the tiles' order
}

// ComputeLayout collects the headings, value range and categories of g.
func (g Grid) ComputeLayout() GridLayout {
	layout := GridLayout{Columns: map[float64]string{}, Rows: map[float64]string{}}
	for _, tile := range g {
		if !IsFinite(tile.X) || !IsFinite(tile.Y) {
			continue
		}
		layout.Tiles = append(layout.Tiles, tile)
		layout.Columns[tile.X] = tile.XText
		layout.Rows[tile.Y] = tile.YText
		if tile.Category == "" {
			layout.Values.Include(tile.Value)
		} else {
			layout.Categories = append(layout.Categories, tile.Category)
		}
	}
	slices.Sort(layout.Categories)
	layout.Categories = slices.Compact(layout.Categories)
	return layout
}
