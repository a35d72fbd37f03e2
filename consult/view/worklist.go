package view

import (
	"idss/kb/figure"
	"idss/kb/value"
)

// A Worklist is a table of records that the user opens one at a time. It may be long, so its rows are
// formatted on demand. It is valid until its session changes.
type Worklist struct {
	Name string
	// Columns starts with the column of the records' names.
	Columns   []figure.Column
	RowCount  int
	FormatRow func(index int) []string
}

// A WorkItem is an open record of a worklist.
type WorkItem struct {
	Name string
	// Actions holds the record's questions, and then its available moves.
	Actions []WorkAction
	// NextAction is the index of the first unanswered question, or else of the first move, or else 0.
	NextAction int
	// History lists the last moves made, and UndoPath is the path of their problem. Both are "" if
	// there are none.
	History, UndoPath string
}

// A WorkAction is a question to answer or a move to make.
type WorkAction struct {
	// Text is a question's answer, or what a move still needs.
	Label, Text    string
	IsMove         bool
	NeedsAttention bool
	// QuestionPath is the question to ask. For a move, it is the question that blocks the move, or ""
	// if Move can be appended to the problem at ProblemPath.
	QuestionPath, ProblemPath string
	Move                      value.Value
}
