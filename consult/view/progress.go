package view

import "idss/kb/value"

// Progress describes how far an interview has come, as seen from one question.
type Progress struct {
	AnsweredCount int
	// MaxRemaining is an upper bound on the number of questions still to be asked.
	MaxRemaining int
	// IsRevisiting is true if the question has an answer already, or if no other remains to be asked.
	// It is false for a list that is still being entered.
	IsRevisiting bool
	// Groups holds the base's question groups in order, except those that were skipped.
	Groups []QuestionGroup
	// GroupSummary is the closing text of the group that the last answer completed, or "".
	GroupSummary string
	// Answers holds the most recent answers that are not on the question's form.
	Answers []Answer
	Goals   []GoalProgress
	// CanStop is true if the first goal is decided, and only the others need more answers.
	CanStop bool
}

// A QuestionGroup is a titled group of questions.
type QuestionGroup struct {
	Title             string
	IsCurrent, IsDone bool
}

// A GoalProgress is a goal's value, or what is still possible for it.
type GoalProgress struct {
	Label, Text string
	IsDecided   bool
	Severity    value.Severity
	// IsPossible has an entry for each choice of an undecided goal, which is true if that choice remains.
	IsPossible []bool
	// Range holds what remains possible for an undecided number. It is nil unless both ends are finite.
	Range *Span
}

// A Span is a closed range of numbers.
type Span struct{ Min, Max float64 }

// Locate returns the position of x from 0 at s.Min to 1 at s.Max, which must differ.
func (s Span) Locate(x float64) float64 { return min(1, max(0, (x/2-s.Min/2)/(s.Max/2-s.Min/2))) }

// Union returns the smallest span that contains s and other.
func (s Span) Union(other Span) Span { return Span{min(s.Min, other.Min), max(s.Max, other.Max)} }
