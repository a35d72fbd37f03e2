package view

// A Cell is one field of one record in the table of a list.
type Cell struct {
	FieldContent
	Path, Title string
	IsNumeric   bool
	// IsInline is true if the cell is edited in the table, and false if it opens as a question.
	IsInline bool
}
