package batch

import (
	"context"

	"idss/consult/i18n"
	"idss/kb/data"
	"idss/kb/value"
)

// A ScoredRow is the result of one row, with one of its cells.
type ScoredRow struct {
	Line   int // as in data.Row
	Status Status
	// Value is that of the first goal, if Status is Decided.
	Value value.Value
	// Cell is "" for a spreadsheet error. It retains the text of the row's chunk in memory.
	Cell string
}

// Scan scores every row as Run does, but calls visit with each result instead of writing it. The
// calls are in input order, on the caller's goroutine. columnIndex selects ScoredRow.Cell from the
// table's header, and is negative for none.
func (b *Batch) Scan(ctx context.Context, columnIndex int, visit func(ScoredRow)) (*Summary, error) {
	tallies, err := scoreRows(ctx, []*Batch{b}, func() rowBuffer { return &scanBuffer{columnIndex: columnIndex, visit: visit} })
	return tallies[0].summary, err
}

// A scanBuffer holds rows for the callback of Scan.
type scanBuffer struct {
	columnIndex int
	visit       func(ScoredRow)
	rows        []ScoredRow
}

func (b *scanBuffer) add(scorers []*scorer, row *data.Row) {
	s := scorers[0]
	scored := ScoredRow{Line: row.Line, Status: s.status, Value: s.goals[0].value}
	if b.columnIndex >= 0 && !row.IsErrorCell(b.columnIndex) {
		scored.Cell = row.Cells[b.columnIndex]
	}
	b.rows = append(b.rows, scored)
}

func (b *scanBuffer) flush() error {
	for _, row := range b.rows {
		b.visit(row)
	}
	b.rows = b.rows[:0]
	return nil
}

// ForEachFailure calls visit with the note and the row count of each of the commonest failures, the
// largest first.
func (s *Summary) ForEachFailure(printer i18n.Printer, visit func(note string, rowCount int)) {
	for _, group := range s.listCommonestFailures() {
		visit(group.format(printer), group.rowCount)
	}
}
