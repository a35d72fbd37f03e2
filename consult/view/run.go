package view

import "idss/kb/figure"

// A Run is the state of a training, an optimization or a search in one phase of a step.
type Run struct {
	// Method is the display name of the algorithm.
	Method string
	// StopReason describes why the run ended, or is "" if it has not.
	StopReason string
	// BudgetUsed is the fraction of the work budget that is spent.
	BudgetUsed float64
	// Metrics lists the current metrics on one line. Counters holds the steps, the work, the rate and
	// the time, as far as they are known. Both are empty before the first step.
	Metrics  string
	Counters []string
	// PhaseNames lists the phases of the step, and PhaseIndex is the index of the current one.
	PhaseNames []string
	PhaseIndex int
	// Caption says what happened in the phase, or is "".
	Caption string
	// Panes holds the method's pictures and the curves, the most important of each region first.
	Panes []Pane
}

// A Pane is one titled part of a Run.
type Pane struct {
	Title  string
	Region Region
	// IsFiller keeps the pane off a dashboard on which another pane can use its height.
	IsFiller bool
	// BuildContent returns the pane's content. A table need not have more than maxRows rows.
	BuildContent func(maxRows int) Content
	// BuildFallback, if not nil, returns a table to show if there is no room for the picture.
	BuildFallback func(maxRows int) Content
}

// A Region is the part of a dashboard in which a pane is shown. Every pane also has a tab.
type Region uint8

const (
	MainRegion       Region = iota // the wide column
	SideRegion                     // the narrow column, below the main curve
	TopSideRegion                  // the narrow column, above the main curve
	MainOrSideRegion               // the wide column if it fits below the other panes, or else as TopSideRegion
	TabRegion                      // not on the dashboard
)

// A Content is the body of a Pane: text, tables or a picture.
type Content interface{ isContent() }

// A Paragraph is text to be wrapped.
type Paragraph struct {
	Text       string
	IsIndented bool
}

// Figures is a vertical sequence of charts and tables.
type Figures []figure.Shape

// Fields is a list of labeled values.
type Fields []Field

// A Field is a labeled value.
type Field struct {
	Label, Text  string
	IsEmphasized bool
}

func (Paragraph) isContent() {}
func (Figures) isContent()   {}
func (Fields) isContent()    {}

// A Setting is one parameter of a run's method.
type Setting struct {
	// Name and Value are as a knowledge file or --option writes them.
	Name, Value        string
	Title, Description string
	// Choices holds the valid values of an enumerated setting, and ChoicesText lists them for display.
	Choices     []string
	ChoicesText string
}
