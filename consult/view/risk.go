package view

import "idss/kb/value"

// A Risk is the state of a simulation.
type Risk struct {
	// Status gives the number of trials and the seed.
	Status string
	// Progress is the fraction of the work that is done.
	Progress   float64
	IsComplete bool
	// HasFailures is true if some trial ended in an error or lacked an answer.
	HasFailures bool
	Goals       []RiskGoal
	// MainGoal is the index of the goal whose tornado chart matters most, or -1.
	MainGoal int
	// Inputs lists the distributions, and the answers that are fixed in place of one.
	Inputs []RiskInput
	// MissingPaths lists questions whose answers some trials needed.
	MissingPaths []string
	// AssumptionTags marks a result that depends on sample data, defaults or overrides.
	AssumptionTags string
	Assumptions    []AssumptionGroup
}

// A RiskGoal describes one goal over the trials.
type RiskGoal struct {
	Label string
	// SummaryText is the result in one line.
	SummaryText string
	// Statistics and Histogram describe a number that varies, and Conclusions any other value.
	Statistics  []string
	Histogram   *Histogram
	Conclusions []Probability
	// Failures describes each cause for which some trials gave no value.
	Failures []string
	// FailureTag is a short form of Failures, or "".
	FailureTag string
	Tornado    *Tornado
}

// A Probability is the share of the trials that gave one conclusion.
type Probability struct {
	Label    string
	Text     string // with its standard error
	Fraction float64
	Severity value.Severity
}

// A Histogram has bins of equal width. Positions in it run from 0 to 1.
type Histogram struct {
	Counts []int
	// NegativeEnd is the position of zero if only some of the values are negative, and otherwise 0.
	NegativeEnd float64
	// Ticks are in order of importance.
	Ticks []Tick
}

// A Tick labels a position from 0 to 1 on an axis.
type Tick struct {
	Position float64
	Label    string
}

// A Tornado shows how far each input moves a goal. Positions in it run from 0 to 1.
type Tornado struct {
	Title string
	Bars  []TornadoBar
	// Baseline is the position of the result when no input is held.
	Baseline float64
	Ticks    []Tick
	Note     string
}

// A TornadoBar is the swing of one input.
type TornadoBar struct {
	Label     string
	SwingText string
	// Low and High are the least and greatest results, labeled with the answers that give them.
	Low, High Tick
}

// A RiskInput is a question that has or could have a distribution.
type RiskInput struct {
	Path, Label string
	// Distribution is "" if the answer is fixed.
	Distribution string
	// Text is Distribution with any remark, or else the fixed answer.
	Text string
	// Suggestion is a distribution around the current answer.
	Suggestion string
}
