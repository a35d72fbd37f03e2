package view

import (
	"idss/kb/figure"
	"idss/kb/value"
)

// A Result holds the goals of a session, decided or not, and what they assume.
type Result struct {
	// Headline summarizes the first goal. It is zero if there are no goals.
	Headline Headline
	// CaseName is the value of the base's first metadata fact, or "".
	CaseName    string
	Goals       []Goal
	Assumptions []AssumptionGroup
}

// A HeadlineKind says whether a Headline reports a decision.
type HeadlineKind uint8

// The kinds of headline.
const (
	DecidedHeadline      HeadlineKind = iota
	InconclusiveHeadline              // decided, with the value that the base declares to mean "undecided"
	UndecidedHeadline
	ErrorHeadline
)

// A Headline is the statement of the first goal that opens a result.
type Headline struct {
	Kind HeadlineKind
	// Severity is that of the goal's value. It is value.NoSeverity unless the goal is decided.
	Severity value.Severity
	// Text gives the goal's label and value, tagged if it depends on sample data or overrides.
	Text string
	// Reason says why the goal has its value, or why it has none. It may be "".
	Reason string
	// StillPossible lists the values that remain possible, for UndecidedHeadline.
	StillPossible string
}

// GetSymbol returns the symbol that precedes the headline. An evaluation error has a symbol of its
// own, because a cross would read as a refusal.
func (h Headline) GetSymbol() string {
	switch {
	case h.Kind == ErrorHeadline:
		return "⚠"
	case h.Kind != DecidedHeadline && h.Severity == value.NoSeverity:
		return "?"
	}
	return GetSeveritySymbol(h.Severity)
}

// GetSeveritySymbol returns the one-cell symbol of a conclusion that has severity.
func GetSeveritySymbol(severity value.Severity) string {
	return [...]string{value.NoSeverity: "✓", value.Success: "✓", value.Warning: "!", value.Danger: "✗"}[severity]
}

// A Goal is a fact that a session is to decide.
type Goal struct {
	Path, Label string
	// Text is the formatted value, or the values still possible if the goal is undecided.
	Text string
	// Value is symbolic or an error if the goal is undecided.
	Value     value.Value
	IsDecided bool
	Severity  value.Severity
	// UndecidedReason says why the goal is undecided, or is "".
	UndecidedReason string
}

// An AssumptionGroup is one kind of assumption, such as defaults or overrides.
type AssumptionGroup struct {
	Title string
	Rows  []Assumption
}

// An Assumption is a fact's label and a description of the value that was assumed for it.
type Assumption struct{ Label, Text string }

// A Chart is a titled figure.
type Chart struct {
	Title string
	// IsEmpty is true for a worklist that has no rows. Only its title is shown.
	IsEmpty bool
	// BuildShape returns the figure, formatting at most maxRows rows of it.
	BuildShape func(maxRows int) figure.Shape
}
