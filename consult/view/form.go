package view

// A Form is a set of questions that are shown together.
type Form struct {
	Title  string
	Fields []FormField
	// FocusIndex is the index in Fields of the question that is being asked.
	FocusIndex int
}

// A FormField is a question on a form. Its FieldContent is built separately, when it is shown.
type FormField struct {
	Path, Label string
	// Depth is greater than 0 for an operand of the derived field above it.
	Depth      int
	IsRequired bool
}

// A FieldContent is the answer to a field, or the reason that it needs none.
type FieldContent struct {
	// Text is the answer or the derived value, or "".
	Text string
	// Note says why the field needs no answer, or is "".
	Note string
	// HasBar is true for a bounded number. Fraction is then its position from 0 to 1 between the bounds.
	HasBar   bool
	Fraction float64

	IsNeeded, IsDerived bool
	// IsDimmed is true if the field can't matter now, and IsDisabled if it also takes no answer.
	IsDimmed, IsDisabled bool
	// NeedsAttention is true for "don't know", and for an answer that no longer fits.
	NeedsAttention bool
}

// A Purpose says briefly why a question is asked.
type Purpose struct {
	// Chain holds the labels of the facts from the question to a goal. If it is empty, Note gives the reason.
	Chain []string
	Note  string
}

// A FormSummary is a form as the outline of a case shows it.
type FormSummary struct {
	Title string
	// Index is the form's position among the forms of the base.
	Index             int
	IsCurrent, IsDone bool
	// Answers holds the first fields. The Text of one without an answer is "".
	Answers []Answer
	// OmittedCount is the number of fields that Answers leaves out.
	OmittedCount int
}
