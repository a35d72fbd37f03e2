// Package figure defines the chart kinds. Each kind lowers [Data], a set of labeled numbers,
// to one of five [Shape]s, which both the terminal and reports can draw. Adding a kind
// therefore takes one entry in [Kinds].
//
// The package depends on neither knowledge bases nor message catalogs. A number that is NaN or
// infinite represents an unknown value.
package figure

import (
	"cmp"
	"slices"
)

// Kinds lists the valid values of a chart's "kind" key.
var Kinds = []Kind{
	{Name: "bars", Lower: func(d Data) Shape { return Bars{Rows: d.buildBars()} }},
	{Name: "gauge", Lower: buildGauges},
	{Name: "line", Lower: func(d Data) Shape { return d.buildPlot(false) }},
	{Name: "scatter", Lower: func(d Data) Shape { return d.buildPlot(true) }},
	{
		Name: "map", Lower: buildRoute,
		Requirement: `"x" for east, and one thing to "show" for north`, IsSatisfied: func(k KeySet) bool { return k.HasX && k.PlottedCount == 1 },
	},
	{Name: "table", Lower: buildTable, Accepts: AnyContent},
	{
		Name: "grid", Lower: buildGrid, Accepts: ValueContent,
		Requirement: `"over", "x" and "y"`, IsSatisfied: func(k KeySet) bool { return k.HasOver && k.HasX && (k.HasY || k.HasColor) },
	},
	{
		Name: "export", Lower: buildTable, Accepts: AnyContent, IsExported: true,
		Requirement: `"over"`, IsSatisfied: func(k KeySet) bool { return k.HasOver },
	},
}

// ListKindNames returns the Name of each entry of Kinds.
func ListKindNames() (names []string) {
	for _, kind := range Kinds {
		names = append(names, kind.Name)
	}
	return names
}

// A Kind is a chart type.
type Kind struct {
	Name    string
	Lower   func(Data) Shape
	Accepts ContentKind
	// IsExported is true if the chart is written to a file on request, and never drawn.
	IsExported bool
	// IsSatisfied, if not nil, reports whether a chart has the required keys. Requirement
	// describes them for the diagnostic.
	Requirement string
	IsSatisfied func(KeySet) bool
}

// IsTable reports whether k is the kind "table".
func (k *Kind) IsTable() bool { return k.Name == "table" }

// A KeySet says which keys a chart sets, and how many variables it plots.
type KeySet struct {
	HasOver, HasX, HasY, HasColor bool
	PlottedCount                  int
}

// A ContentKind is the class of values that a chart kind accepts.
type ContentKind uint8

// Each ContentKind includes the preceding ones.
const (
	NumericContent ContentKind = iota
	ValueContent               // any type; an uncertain fact is plotted as its certainty factors or probability
	AnyContent                 // anything that can be formatted as text
)

// buildBars returns one bar for each item of each plotted variable.
func (d Data) buildBars() (bars []Bar) {
	for i := range d.countItems() {
		for _, variable := range d.Plotted {
			if i >= len(variable.Values) {
				continue
			}
			bar := Bar{Label: variable.Title, Text: variable.FormatValue(i), Value: variable.Values[i], Min: variable.Min, Max: variable.Max, Unit: variable.Unit, Marks: variable.LabeledMarks}
			if hasItems := d.IsOverList || len(variable.Values) > 1; hasItems && len(d.Plotted) == 1 {
				bar.Label = d.FormatItem(i)
			} else if hasItems {
				bar.Label = d.FormatItem(i) + " · " + variable.Title
			}
			bars = append(bars, bar)
		}
	}
	return bars
}

// buildGauges lowers d to bars that show their ranges. A non-negative bar with only positive marks
// and no declared range gets a range from zero to a round number past its marks.
func buildGauges(d Data) Shape {
	bars := d.buildBars()
	for i, b := range bars {
		if !b.HasFixedRange() && b.Value >= 0 && b.Marks != nil && !slices.ContainsFunc(b.Marks, func(m Mark) bool { return m.Value <= 0 }) {
			bars[i].Min, bars[i].Max = 0, roundSignificant(1.6*ComputeSharedScale(bars[i:i+1]).Hi, 1)
		}
	}
	return Bars{Rows: bars, ShowRange: true}
}

// buildTable lowers d to a table. Single values need no column that numbers the rows.
func buildTable(d Data) Shape {
	table := d.ToTable()
	if !d.IsOverList && d.X == nil && len(table.Rows) == 1 && table.Rows[0] != nil {
		table.Columns = table.Columns[1:]
		table.Rows[0] = table.Rows[0][1:]
	}
	return table
}

// buildPlot lowers d to a line plot, or to a scatter plot if isScatter is true.
func (d Data) buildPlot(isScatter bool) (p Plot) {
	if x := d.X; x != nil {
		p.X = Axis{Title: x.Title, Unit: x.Unit, Marks: x.Marks, FormatTick: x.FormatTick}
	}
	p.Y.Unit = d.Plotted[0].Unit
	for _, variable := range d.Plotted {
		if variable.Unit != p.Y.Unit {
			p.Y.Unit = ""
		}
		p.Y.Marks = append(p.Y.Marks, variable.Marks...)
		p.Series = append(p.Series, d.buildSeries(variable, isScatter)...)
	}
	if d.Color != nil && len(d.Plotted) == 1 {
		p.Y.Title = d.Plotted[0].Title
	}
	return p
}

// buildSeries splits variable into one series per value of d.Color, in ascending order of that
// value.
func (d Data) buildSeries(variable *Variable, isScatter bool) (groups []Series) {
	order := make([]int, len(variable.Values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(d.Color.ValueAt(i), d.Color.ValueAt(j)) })
	for _, i := range order {
		group := Series{Name: variable.Title, IsScatter: isScatter}
		if d.Color != nil {
			group.Name = d.Color.FormatValue(i)
			group.ColorKey = d.Color.ChoiceName(i)
			if len(d.Plotted) > 1 {
				group.Name = variable.Title + " · " + group.Name
			}
		}
		if len(groups) == 0 || groups[len(groups)-1].Name != group.Name {
			groups = append(groups, group)
		}
		last := &groups[len(groups)-1]
		last.Points = append(last.Points, Point{d.X.ValueAt(i), variable.Values[i]})
	}
	return groups
}

// buildGrid lowers d to a heat map of its first plotted variable.
func buildGrid(d Data) Shape {
	variable := d.Plotted[0]
	tiles := make(Grid, len(variable.Values))
	for i := range tiles {
		tile := Tile{X: d.X.ValueAt(i), XText: d.X.FormatValue(i), Value: variable.Values[i]}
		if d.Y != nil {
			tile.Y = d.Y.ValueAt(i)
			tile.YText = d.Y.FormatValue(i)
		}
		if !variable.IsNumeric && variable.IsKnown(i) {
			tile.Category = variable.FormatValue(i)
		}
		tiles[i] = tile
	}
	return tiles
}
