package view

import "idss/kb/figure"

// A Scenario compares a what-if copy of a session with the original.
type Scenario struct {
	Questions []ScenarioQuestion
	Goals     []ScenarioGoal
	// UndecidedReason says why the first goal is undecided in the scenario, or is "".
	UndecidedReason string
	// AssumptionTags holds markers such as "sample data", or is "".
	AssumptionTags string
}

// A ScenarioQuestion is a question whose answer a scenario can change.
type ScenarioQuestion struct {
	Path, Label, Text string
	IsChanged         bool
	// OriginalText is the original answer, if IsChanged and that answer was known.
	OriginalText string
	// IsNumeric is true for a number or a date.
	IsNumeric bool
}

// A ScenarioGoal is a goal's value in a scenario and in the original session.
type ScenarioGoal struct {
	Label, Text, OriginalText string
	// Trend is 1 if a numeric goal has risen, -1 if it has fallen, and otherwise 0.
	Trend int
}

// A Sweep shows how the goals vary with one answer while the other answers are fixed.
type Sweep struct {
	// NeedsRun is true if nothing can be shown until a job has run again.
	NeedsRun bool
	// Title describes Rows. It is "" if the answer cannot be swept.
	Title string
	// Rows has one row for each option or, if HasRanges, for each range of answers over
	// which the first goal is constant.
	Rows      []SweepRow
	HasRanges bool
	// DetailTitle names the goal in SweepRow.Detail, or is "".
	DetailTitle string
	// Plot is nil unless HasRanges and some numeric goal varies.
	Plot *SweepPlot
}

// A SweepRow gives the goals for one answer or range of answers.
type SweepRow struct {
	Answer string
	// Headline is the first goal's value, and Detail that of a numeric goal that varies, or "".
	Headline, Detail string
	IsCurrent        bool
}

// A SweepPlot plots a numeric goal against the answer.
type SweepPlot struct {
	figure.Plot
	Title string
	// ReplacesRows is true if the plot shows all that Sweep.Rows would.
	ReplacesRows bool
}
