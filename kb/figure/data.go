package figure

import "math"

// Data holds the evaluated keys of a chart, in one language. Plotted, from the key "show", is
// not empty.
type Data struct {
	Plotted     []*Variable
	X, Y, Color *Variable // nil if not given
	Label       *Variable // nil if not given
	IsOverList  bool      // the chart has the key "over", and one item per list element
	FormatItem  func(i int) string
	MaxRows     int // the maximum number of table rows to format
}

// A Variable has one value per item, or a single value if its chart is not over a list.
type Variable struct {
	Title string
	// Values are axis coordinates, also for dates, choices and texts.
	Values      []float64
	IsNumeric   bool
	Unit        string                          // the suffix of a number on an axis
	IsKnown     func(i int) bool                // whether value i is known, even if it has no coordinate
	FormatValue func(i int) string              // formats value i for display
	ChoiceName  func(i int) string              // the name of value i in the base, if it is a choice
	FormatTick  func(coordinate float64) string // nil if IsNumeric
	// Min and Max are the declared range, if Min < Max.
	Min, Max float64
	// Marks are the variable's thresholds. LabeledMarks are the same thresholds, for a bar that
	// has its own label.
	Marks, LabeledMarks []Mark
}

// ValueAt returns Values[i], or NaN if i is out of range. A nil variable returns the position
// i + 1.
func (variable *Variable) ValueAt(i int) float64 {
	if variable == nil {
		return float64(i + 1)
	}
	if i >= len(variable.Values) {
		return math.NaN()
	}
	return variable.Values[i]
}

// countItems returns the length of the longest plotted variable.
func (d Data) countItems() (n int) {
	for _, variable := range d.Plotted {
		n = max(n, len(variable.Values))
	}
	return n
}

// ToTable formats d as a table with one row per item. Rows from index MaxRows on are nil.
func (d Data) ToTable() Table {
	t, variables := Table{Columns: []Column{{}}, Rows: make([][]string, d.countItems())}, d.Plotted
	if d.X != nil {
		t.Columns[0].Title = d.X.Title
	}
	if d.Y != nil {
		variables = append([]*Variable{d.Y}, variables...)
	}
	for _, variable := range variables {
		t.Columns = append(t.Columns, Column{variable.Title, variable.IsNumeric})
	}
	for i := range min(len(t.Rows), d.MaxRows) {
		t.Rows[i] = []string{d.FormatItem(i)}
		for _, variable := range variables {
			t.Rows[i] = append(t.Rows[i], variable.FormatValue(i))
		}
	}
	return t
}
