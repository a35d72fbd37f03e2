package columns

import (
	"idss/kb"
	"idss/kb/data"
	"idss/kb/value"
)

// ListFields returns the questions that the columns of a table that holds fact can answer: the
// fields of its records, with those of each nested record in its place, or else one item of fact.
func ListFields(fact *kb.Fact) []Question {
	frame := fact.RecordFrame()
	if frame == nil {
		return []Question{{Fact: NewFactFinder(fact)(fact.Name)}}
	}
	var fields []Question
	for _, field := range frame.Questions {
		fields = appendLeafFields(fields, Question{Fact: field})
	}
	return fields
}

// appendLeafFields appends q to fields or, if it is a single record, its own fields.
func appendLeafFields(fields []Question, q Question) []Question {
	if q.Fact.Type.Kind != value.Record {
		return append(fields, q)
	}
	for _, field := range q.Fact.RecordFrame().Questions {
		fields = appendLeafFields(fields, q.Field(field))
	}
	return fields
}

// ResolveColumns returns the question of each column of table, with a nil Fact if the column is
// not read. Unlike MatchColumns, it accepts several columns for one question, and ignores units.
func (find FactFinder) ResolveColumns(table *data.Table) []Question {
	questions := make([]Question, len(table.Header))
	for index, c := range find.resolveCandidates(table) {
		if c.Fact != nil && c.Fact.IsQuestion() {
			questions[index] = c.Question
		}
	}
	return questions
}

// ParseCell returns the answer that the cell of row in c gives.
func (c *Column) ParseCell(row *data.Row) (value.Value, *kb.ValidationError) { return c.parseCell(row) }
