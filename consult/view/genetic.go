package view

// A ChromosomeTable shows chromosomes with their loci aligned, beside columns of values.
type ChromosomeTable struct {
	// Heading is the title of the loci.
	Heading string
	Columns []ChromosomeColumn
	// Groups are shown in order, as many as fit. A blank line separates groups of several rows.
	Groups []ChromosomeGroup
	// OmittedCount is the number of groups that Groups lacks.
	OmittedCount int
	Legend       string
}

// A ChromosomeColumn is a column that follows the loci.
type ChromosomeColumn struct {
	Title string
	// IsNumeric aligns the column to the right. IsElastic lets it be truncated.
	IsNumeric, IsElastic bool
	// DropOrder says when to omit the column from a narrow table: the highest first, and 0 never.
	DropOrder int
}

// A ChromosomeGroup is a set of rows that are shown together, such as two parents and their children.
type ChromosomeGroup struct {
	Rows []ChromosomeRow
	// Cuts holds, for each crossover point, the number of loci before it.
	Cuts []int
	// FocusLocus is the index of a locus that stays visible if the chromosomes are truncated.
	FocusLocus int
}

// A ChromosomeRow is an individual, or a line of markers between individuals.
type ChromosomeRow struct {
	Label Fragment
	// Loci holds the text of each locus, with any space that precedes it.
	Loci Line
	// Cells has one fragment for each column, unless Note takes their place.
	Cells Line
	Note  string
}

// A Wheel is a roulette wheel with the draws that were made on it.
type Wheel struct {
	// Slices run clockwise from the top, and their shares add up to 1.
	Slices []WheelSlice
	Draws  []WheelDraw
	// DrawsHeading is the title of the list of draws.
	DrawsHeading string
}

// A WheelSlice is one individual's part of a Wheel.
type WheelSlice struct {
	Label string
	Share float64
}

// A WheelDraw is a position in [0, 1) around a Wheel, and the index of the slice there.
type WheelDraw struct {
	Position   float64
	SliceIndex int
}

// Tournaments lists the contests of tournament selection.
type Tournaments []Tournament

// A Tournament is a contest between two individuals.
type Tournament struct {
	Contestants [2]Contestant
	WinnerIndex int
	// Purpose names the children that the winner is a parent of.
	Purpose string
}

// A Contestant is an individual in a Tournament.
type Contestant struct{ Label, Fitness string }

// SelectionBars shows a value of each individual, such as its fitness, and how it was selected.
type SelectionBars struct {
	Bars []SelectionBar
	// CutoffLabel, if not empty, labels a line after the first CutoffIndex bars.
	CutoffLabel string
	CutoffIndex int
}

// A SelectionBar is one individual of SelectionBars. Value is not negative.
type SelectionBar struct {
	Label string
	Value float64
	Tone  Tone
	Note  Line
}

func (ChromosomeTable) isContent() {}
func (Wheel) isContent()           {}
func (Tournaments) isContent()     {}
func (SelectionBars) isContent()   {}
