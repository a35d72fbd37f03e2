package batch

import (
	"context"
	"slices"

	"idss/consult/session"
	"idss/kb/data"
)

// An EvaluatedRow is a row with the session that has just scored it. Both are valid only during the
// call that receives them.
type EvaluatedRow struct {
	*data.Row
	Status Status
	// Note is the text of the note column: the cause of a failure, and the row's assumptions.
	Note string
	// Session holds the row's answers, unless Status is Invalid.
	Session *session.Session
}

// MapRows scores every row as Run does, and calls convert for each, concurrently. It passes the results
// to visit in input order, on the caller's goroutine, and stops at the first error of visit.
func MapRows[T any](ctx context.Context, b *Batch, convert func(EvaluatedRow) T, visit func(T) error) error {
	_, err := scoreRows(ctx, []*Batch{b}, func() rowBuffer { return &mapBuffer[T]{convert: convert, visit: visit} })
	return err
}

// A mapBuffer holds the converted rows of MapRows.
type mapBuffer[T any] struct {
	convert func(EvaluatedRow) T
	visit   func(T) error
	results []T
}

func (b *mapBuffer[T]) add(scorers []*scorer, row *data.Row) {
	s := scorers[0]
	note := s.cells[len(s.goals)+1].Text
	b.results = append(b.results, b.convert(EvaluatedRow{row, s.status, string(note), s.getSession()}))
}

func (b *mapBuffer[T]) flush() error {
	for _, result := range b.results {
		if err := b.visit(result); err != nil {
			return err
		}
	}
	b.results = b.results[:0]
	return nil
}

// String returns the text of the status column.
func (s Status) String() string { return string(statusNames[s]) }

// MarkColumnsUsed excludes headers, whose cells the caller reads, from the warning about unused columns.
func (b *Batch) MarkColumnsUsed(headers []string) {
	var unmatched []string
	for _, header := range b.layout.Unmatched {
		if !slices.Contains(headers, header) {
			unmatched = append(unmatched, header)
		}
	}
	b.layout.Unmatched = unmatched
}
