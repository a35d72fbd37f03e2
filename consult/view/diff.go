package view

import "idss/kb/figure"

// A Diff compares two versions of a base. Each pair in it holds the old version and then the new.
type Diff struct {
	Versions    [2]string
	Verdict     DiffVerdict
	Headline    string
	Warnings    []DiffWarning
	Assumptions []AssumptionGroup
	// Goals holds the transitions of each goal, if rows were compared.
	Goals []DiffGoal
	// Items holds the rows, saved cases or regions that differ. ItemsNote, if set, counts those that are omitted.
	Items                 []DiffItem
	ItemsTitle, ItemsNote string
}

// A DiffVerdict is the overall result of a comparison.
type DiffVerdict uint8

// The verdicts.
const (
	DiffUnchanged DiffVerdict = iota
	DiffChanged
	DiffUndetermined
)

// A DiffWarning is a sentence, with an optional list below it.
type DiffWarning struct {
	Text    string
	Details []string
}

// A DiffGoal counts the rows by the old and the new value of a goal.
type DiffGoal struct {
	// Note replaces the tables if the goal never changes.
	Title, Note string
	// Matrix has no columns if the values are numbers or too many. Transitions lists only the changes.
	Matrix, Transitions figure.Table
}

// A DiffItem is a row, a saved case or a region in which the versions differ.
type DiffItem struct {
	Title   string
	Changes []DiffChange
	// Example holds answers that lie in a region. It is "" for a row or a case.
	Example string
}

// A DiffChange is the two values of a goal, with the reason for each, which may be "".
type DiffChange struct {
	Goal            string
	Values, Reasons [2]string
	// Varies is true if Values are only those of a region's example.
	Varies bool
}

// A DiffLine pairs a line of each version's explanation. A text is "" if that version has no such line.
type DiffLine struct {
	Texts       [2]string
	Kinds       [2]TreeKind
	Depth       int
	IsDifferent bool
}
