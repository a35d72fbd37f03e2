package diff

import (
	"idss/kb/data"
	"idss/kb/value"
)

// A rowCollector compares consecutive rows, and holds the results until it is flushed to its report.
// Collectors of one report may be filled concurrently.
type rowCollector struct {
	report      *RowReport
	tally       rowTally
	changes     []rowChange
	transitions []transition // of the current row, by goal

	output *Output // nil if no file is written
	block  *data.Block
	cells  []data.Cell
}

func newRowCollector(report *RowReport, output *Output) *rowCollector {
	c := &rowCollector{report: report, tally: newRowTally(len(report.goals)), transitions: make([]transition, len(report.goals)), output: output}
	if output != nil {
		c.block = output.writer.NewBlock()
	}
	return c
}

// readSummand returns the summand of a row in each version, and counts the row if it lacks one. row
// is nil for a saved case.
func (c *rowCollector) readSummand(row *data.Row, scored [2]scoredRow) (sums [2]value.Value) {
	if c.report.summand == nil {
		return sums
	}
	sums = c.report.summand.readValues(row, scored)
	if c.report.summand.isIncomplete(sums) {
		c.tally.unsummedCount++
	}
	return sums
}

// compareRow makes scored the current row, counts it, and reports whether it changes.
func (c *rowCollector) compareRow(scored [2]scoredRow, sums [2]value.Value) (isChanged bool) {
	compareGoals(c.report.goals, scored, c.transitions)
	return c.tally.addRow(c.transitions, sums)
}

// describeChanges returns the goals that change in scored, the current row.
func (c *rowCollector) describeChanges(scored [2]scoredRow) []goalChange {
	return describeChanges(c.report.goals, scored, c.transitions)
}

// writeRow encodes row, then leadingCells, and then the results of scored, the current row.
func (c *rowCollector) writeRow(row *data.Row, scored [2]scoredRow, leadingCells ...data.Cell) {
	c.cells = c.output.appendResultCells(append(c.cells[:0], leadingCells...), scored, c.transitions)
	c.block.Add(row, c.cells...)
}

// flushRows moves the results to the report and the output.
func (c *rowCollector) flushRows() error {
	report := c.report
	report.moveRowsFrom(&c.tally)
	report.changes = append(report.changes, c.changes[:min(len(c.changes), report.MaxListedCount-len(report.changes))]...)
	c.changes = nil
	if c.output == nil {
		return nil
	}
	return c.output.writer.Write(c.block)
}
