package diff

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"idss/consult/batch"
	"idss/consult/session"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

// A FileComparison is a table that has been matched to two versions of a base.
type FileComparison struct {
	batch.Pair
	report *RowReport
	table  *data.Table
	// labelIndex is the index of the column that identifies a row, or -1.
	labelIndex int
	// listedCount is the length of report.changes, for the workers.
	listedCount atomic.Int64
}

// NewFileComparison matches table to two unattended sessions, whose answers apply to all rows. It
// restricts their goals to those that they share. table must be opened with batch.NewPairReadOptions.
func NewFileComparison(ctx context.Context, sessions [2]*session.Session, table *data.Table, options RowOptions) (*FileComparison, error) {
	report, err := newRowReport(sessions, options)
	if err != nil {
		return nil, err
	}
	c := &FileComparison{report: report, table: table}
	c.Pair, err = batch.NewPair(ctx, sessions, table, batch.Options{Printer: options.Printer}, findOutputColumns(table.Header))
	if err != nil {
		return nil, err
	}
	if options.SumName != "" {
		report.summand, err = findFileSummand(options.Printer, report.bases, options.SumName, c.Pair, table)
		if err != nil {
			return nil, err
		}
	}
	for version, b := range c.Pair {
		report.assumptions[version] = b.SharedAssumptions
		for _, warning := range b.ListColumnWarnings() {
			report.warnings = appendVersionNote(report.warnings, version, warning, 0)
		}
	}
	c.labelIndex = c.findLabelColumn()
	return c, nil
}

// findLabelColumn returns the index of the column of the metadata that names a case, or else of the
// first column if it answers no question, or -1.
func (c *FileComparison) findLabelColumn() int {
	answerColumns := slices.Concat(c.Pair[New].ListColumns(), c.Pair[Old].ListColumns())
	metadata := c.report.bases[New].Metadata
	for _, column := range answerColumns {
		if len(metadata) > 0 && column.Fact == metadata[0] {
			return column.Index
		}
	}
	if len(c.table.Header) == 0 || slices.ContainsFunc(answerColumns, func(column columns.Column) bool { return column.Index == 0 }) {
		return -1
	}
	return 0
}

// NewOutput returns the layout of the file of changed rows.
func (c *FileComparison) NewOutput() *Output {
	output := newOutput(c.report, c.table, rowNumberColumn)
	goalColumns := output.columns.Results[1:]
	for version, b := range c.Pair {
		batchColumns := b.DescribeOutput()
		output.columns.InputFormats = batchColumns.InputFormats
		for i := range c.report.goals {
			goalColumns[2*i+version].NumberFormat = batchColumns.Results[i].NumberFormat
		}
	}
	return output
}

// Run decides every row with both versions. It writes the rows that change to output, unless that is nil.
func (c *FileComparison) Run(ctx context.Context, output *Output) (*RowReport, error) {
	report := c.report
	summaries, err := c.Scan(ctx, func() batch.PairBuffer {
		return &chunkBuffer{comparison: c, rowCollector: newRowCollector(report, output)}
	})
	if err == nil && report.summand != nil && report.summand.column != nil {
		err = report.summand.column.checkCurrencies(report.Printer)
	}
	if err != nil {
		return nil, err
	}
	for version, summary := range summaries {
		summary.ForEachFailure(report.Printer, func(note string, rowCount int) {
			report.failures = appendVersionNote(report.failures, version, note, rowCount)
		})
	}
	return report, nil
}

// A chunkBuffer compares the rows of one chunk.
type chunkBuffer struct {
	*rowCollector
	comparison *FileComparison
}

// Add implements batch.PairBuffer.
func (b *chunkBuffer) Add(row *data.Row, results [2]batch.RowResult) {
	scored := [2]scoredRow{results[Old], results[New]}
	var sums [2]value.Value
	if !results[Old].IsSkipped() || !results[New].IsSkipped() { // a total would count its rows twice
		sums = b.readSummand(row, scored)
	}
	if !b.compareRow(scored, sums) {
		return
	}
	if b.output != nil {
		b.writeRow(results[New].ConvertRow(row, b.output.writer), scored, newNumberCell(row.Line))
	}
	if int(b.comparison.listedCount.Load())+len(b.changes) < b.report.MaxListedCount {
		b.listRow(row, results, scored)
	}
}

func (b *chunkBuffer) listRow(row *data.Row, results [2]batch.RowResult, scored [2]scoredRow) {
	change := rowChange{line: row.Line, goals: b.describeChanges(scored)}
	if b.comparison.labelIndex >= 0 {
		change.label = strings.Clone(strings.TrimSpace(row.Cells[b.comparison.labelIndex]))
	}
	for version, result := range results {
		if result.IsValid() {
			change.openSessions[version] = result.CaptureSession()
		}
	}
	b.changes = append(b.changes, change)
}

// Flush implements batch.PairBuffer.
func (b *chunkBuffer) Flush() error {
	err := b.flushRows()
	b.comparison.listedCount.Store(int64(len(b.report.changes)))
	return err
}
