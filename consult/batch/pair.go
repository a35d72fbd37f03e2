package batch

import (
	"context"
	"slices"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

// A Pair is one table that has been matched to two versions of a base.
type Pair [2]*Batch

// NewPairReadOptions is NewReadOptions for a table that both sessions read.
func NewPairReadOptions(sessions [2]*session.Session, fileOptions kb.FileOptions) data.Options {
	first, second := NewReadOptions(sessions[0], fileOptions), NewReadOptions(sessions[1], fileOptions)
	return data.Options{
		IsKnown:      func(name string) bool { return first.IsKnown(name) || second.IsKnown(name) },
		IsRequired:   func(name string) bool { return first.IsRequired(name) || second.IsRequired(name) },
		ReadsAllRows: true,
		FileOptions:  fileOptions,
	}
}

// NewPair is New for each of sessions, except that a question which only one of them asks needs no
// column. table must have been opened with NewPairReadOptions. It omits the columns at omittedIndexes too.
func NewPair(ctx context.Context, sessions [2]*session.Session, table *data.Table, options Options, omittedIndexes []int) (pair Pair, err error) {
	omittedIndexes = slices.Concat(omittedIndexes, findResultColumns(sessions[0], table.Header), findResultColumns(sessions[1], table.Header))
	if len(omittedIndexes) > 0 {
		table.OmitColumns(slices.Compact(slices.Sorted(slices.Values(omittedIndexes))))
	}
	// Matching adds a caption's unit to a header, so each version must start from the original.
	originalHeader, mergedHeader := table.Header, slices.Clone(table.Header)
	for i, sess := range sessions {
		table.Header = originalHeader
		pair[i], err = matchTable(ctx, sess, table, options, sessions[1-i].Base)
		if err != nil {
			return pair, err
		}
		pair[i].omitsGoalCells = true
		for index, header := range table.Header {
			if header != originalHeader[index] {
				mergedHeader[index] = header
			}
		}
	}
	table.Header = mergedHeader
	return pair, nil
}

// isAskedBy reports whether base asks a question with the path of question.
func isAskedBy(base *kb.Base, question columns.Question) bool {
	frame := base.Root
	for _, parent := range question.Parents {
		record := frame.LookupFact(parent.Name)
		if record == nil || record.RecordFrame() == nil {
			return false
		}
		frame = record.RecordFrame()
	}
	fact := frame.LookupFact(question.Fact.Name)
	return fact != nil && fact.IsAsked
}

// ListColumns returns the columns that answer questions.
func (b *Batch) ListColumns() []columns.Column { return b.layout.Columns }

// A PairBuffer collects the results of one chunk of rows. Different buffers are filled concurrently.
type PairBuffer interface {
	// Add receives a row and the result of each version. They are valid only until it returns.
	Add(row *data.Row, results [2]RowResult)
	// Flush delivers the results and empties the buffer. It is called in input order, on the goroutine of Scan.
	Flush() error
}

// Scan scores every row with both versions, as Run does with one, into buffers from newBuffer.
func (pair Pair) Scan(ctx context.Context, newBuffer func() PairBuffer) ([2]*Summary, error) {
	tallies, err := scoreRows(ctx, pair[:], func() rowBuffer { return pairBuffer{newBuffer()} })
	return [2]*Summary{tallies[0].summary, tallies[1].summary}, err
}

// A pairBuffer adapts a PairBuffer to rowBuffer.
type pairBuffer struct{ PairBuffer }

func (b pairBuffer) add(scorers []*scorer, row *data.Row) {
	b.Add(row, [2]RowResult{{scorers[0]}, {scorers[1]}})
}

func (b pairBuffer) flush() error { return b.Flush() }

// A RowResult gives access to the row that a batch has just scored.
type RowResult struct{ scorer *scorer }

// IsValid reports whether the row's answers were accepted.
func (r RowResult) IsValid() bool { return r.scorer.status != Invalid }

// GetSession returns a session that holds the answers of a valid row.
func (r RowResult) GetSession() *session.Session { return r.scorer.getSession() }

// GetValue returns the value of the goal at goalIndex in a valid row. It may be zero if it is undetermined.
func (r RowResult) GetValue(goalIndex int) value.Value { return r.scorer.goals[goalIndex].value }

// GetNote returns the text of the row's note column.
func (r RowResult) GetNote() string { return string(r.scorer.cells[len(r.scorer.goals)+1].Text) }

// IsSkipped reports whether the row is invalid because it is a total or a note.
func (r RowResult) IsSkipped() bool { return r.scorer.isSkipped }

// ConvertRow returns row as out should write it. The result is valid until the next call.
func (r RowResult) ConvertRow(row *data.Row, out *data.Writer) *data.Row {
	return r.scorer.convertRow(row, out)
}

// CaptureSession returns a function that starts a new session with the answers of a valid row. It
// remains valid after the batch has ended.
func (r RowResult) CaptureSession() func() *session.Session {
	shared := r.scorer.shared
	answers := columns.CloneAnswers(shared.Base.Root, r.scorer.row)
	return func() *session.Session {
		sess := shared.Clone()
		sess.Restore(answers, shared.Overrides())
		return sess
	}
}
