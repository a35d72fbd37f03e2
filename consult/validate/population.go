package validate

import (
	"context"
	"errors"
	"slices"

	"idss/consult/batch"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/value"
)

// A Population holds the scores and the outcomes of the rows of one file.
type Population struct {
	fileName       string
	outcomeHeader  string
	samples        []sample
	outcomes       outcomeParser
	summary        *batch.Summary
	assumptions    session.Assumptions
	columnWarnings []string
	// The decided rows whose score does not apply, and the scored rows that have no outcome.
	inapplicable, unlabeled rowGroup
}

// A sample is one row that has a score.
type sample struct {
	score value.Value
	// classIndex is an index in outcomeParser.classes, noClass or baselineClass.
	classIndex int
}

// baselineClass is the class index of each row of a baseline.
const baselineClass = -2

// A rowGroup counts rows, and keeps the line of the first.
type rowGroup struct{ rowCount, firstLine int }

func (g *rowGroup) addRow(line int) {
	if g.rowCount == 0 {
		g.firstLine = line
	}
	g.rowCount++
}

// ReadPopulation scores table with scorer, whose only goal is the score. outcomeIndex is the index of
// the outcome column, or negative for a baseline.
func ReadPopulation(ctx context.Context, scorer *batch.Batch, table *data.Table, outcomeIndex int) (*Population, error) {
	p := &Population{fileName: value.SanitizeLine(table.Name), assumptions: scorer.SharedAssumptions, columnWarnings: scorer.ListColumnWarnings()}
	p.outcomes.indexByCell = map[string]int{}
	if outcomeIndex >= 0 {
		p.outcomeHeader = table.Header[outcomeIndex]
	}
	summary, err := scorer.Scan(ctx, outcomeIndex, func(row batch.ScoredRow) { p.addRow(row, outcomeIndex >= 0) })
	if err != nil {
		return nil, err
	}
	p.summary = summary
	if len(p.samples) == 0 {
		return nil, p.newUnscoredError(scorer.Printer)
	}
	return p, nil
}

func (p *Population) addRow(row batch.ScoredRow, hasOutcomeColumn bool) {
	switch {
	case row.Status != batch.Decided: // the summary counts it
	case !row.Value.IsConcrete():
		p.inapplicable.addRow(row.Line)
	case !hasOutcomeColumn:
		p.samples = append(p.samples, sample{row.Value, baselineClass})
	default:
		classIndex := p.outcomes.addCell(row.Cell, row.Line)
		if classIndex == noClass {
			p.unlabeled.addRow(row.Line)
		}
		p.samples = append(p.samples, sample{row.Value, classIndex})
	}
}

// countUsedRows returns the number of rows that have a score and, except in a baseline, an outcome.
func (p *Population) countUsedRows() int { return len(p.samples) - p.unlabeled.rowCount }

func (p *Population) countExcludedRows() int { return p.summary.CountRows() - p.countUsedRows() }

// A ReasonCount counts the rows that are excluded or flagged for one reason.
type ReasonCount struct {
	Reason   string `json:"reason"`
	RowCount int    `json:"row_count"`
}

// listExclusions returns the reasons for all the rows that are not used, the commonest first.
func (p *Population) listExclusions(printer i18n.Printer) []ReasonCount {
	exclusions := []ReasonCount{}
	remainingCount := p.countExcludedRows()
	add := func(reason string, rowCount int) {
		if rowCount > 0 {
			exclusions = append(exclusions, ReasonCount{reason, rowCount})
			remainingCount -= rowCount
		}
	}
	addGroup := func(reason catalog.Message, group rowGroup) {
		add(printer.Sprintf(catalog.BatchFirstRow, printer.Sprintf(reason), group.firstLine), group.rowCount)
	}
	p.summary.ForEachFailure(printer, add)
	addGroup(catalog.ValidateInapplicable, p.inapplicable)
	addGroup(catalog.ValidateUnlabeled, p.unlabeled)
	slices.SortStableFunc(exclusions, func(a, b ReasonCount) int { return b.RowCount - a.RowCount })
	add(printer.Sprintf(catalog.ValidateOtherReasons), remainingCount)
	return exclusions
}

// listUnfamiliar returns the reasons for which rows are unlike the training data, the commonest first.
func (p *Population) listUnfamiliar(printer i18n.Printer) []ReasonCount {
	counts := []ReasonCount{}
	p.summary.ForEachUnfamiliar(printer, func(reason string, rowCount int) { counts = append(counts, ReasonCount{reason, rowCount}) })
	return counts
}

// formatReasonCounts returns a line for each of counts.
func formatReasonCounts(printer i18n.Printer, counts []ReasonCount) (lines []string) {
	for _, count := range counts {
		lines = append(lines, printer.FormatField(printer.FormatRowCount(count.RowCount), count.Reason))
	}
	return lines
}

// appendExclusions returns message followed by an indented line for each exclusion.
func (p *Population) appendExclusions(printer i18n.Printer, message string) string {
	for _, line := range formatReasonCounts(printer, p.listExclusions(printer)) {
		message += "\n  " + line
	}
	return message
}

func (p *Population) newUnscoredError(printer i18n.Printer) error {
	return errors.New(p.appendExclusions(printer, printer.Sprintf(catalog.ValidateNoScoredRows, p.fileName)))
}

// checkClasses returns an error unless the scored rows have exactly two outcomes.
func (p *Population) checkClasses(printer i18n.Printer) error {
	header, classes := quoteCell(printer, p.outcomeHeader), p.outcomes.formatClasses(printer)
	switch len(p.outcomes.classes) {
	case 0:
		return catalog.NewError(catalog.ValidateNoClass.Fill(p.fileName, header))
	case 1:
		return errors.New(p.appendExclusions(printer, printer.Sprintf(catalog.ValidateOneClass, p.fileName, header, classes)))
	case 2:
		return nil
	}
	return catalog.NewError(catalog.ValidateManyClasses.Fill(p.fileName, header, classes))
}
