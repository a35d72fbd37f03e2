package dataset

import (
	"fmt"
	"slices"

	"idss/kb/catalog"
	"idss/kb/totals"
	"idss/kb/value"
)

func (t *Table) isTotal(line int) bool {
	_, found := slices.BinarySearch(t.TotalLines, line)
	return found
}

// A totalCandidate is a row that may total the rows above it.
type totalCandidate struct {
	rowIndex, line int
	label          totals.Label
	// runningSums and numbers hold, for each column, the sum of the earlier rows that are not
	// candidates, and the row's own number.
	runningSums, numbers []float64
}

// findTotalCandidates returns the rows that have a total's label, and the last row if it is the only
// one with an empty first cell.
func (t *Table) findTotalCandidates() (candidates []*totalCandidate) {
	rowIndex, unnamedCount := 0, 0
	cells := make([]string, len(t.Header))
	for _, b := range t.blocks {
		for i, line := range b.lines {
			for columnIndex := range cells {
				cells[columnIndex] = b.getCell(i, columnIndex)
			}
			label, _ := totals.FindLabel(cells)
			isUnnamed := cells[0] == ""
			if isUnnamed {
				unnamedCount++
			}
			if label != totals.NoLabel || isUnnamed && unnamedCount == 1 && rowIndex == t.rowCount-1 {
				candidates = append(candidates, &totalCandidate{rowIndex: rowIndex, line: line, label: label})
			}
			rowIndex++
		}
	}
	return candidates
}

// measureCandidates adds the column at columnIndex to the sums and numbers of candidates.
func (t *Table) measureCandidates(columnIndex int, candidates []*totalCandidate) {
	parser := t.newCellParser(columnIndex, &value.FormatSpec{Type: value.Type{Kind: value.Number}})
	rowIndex, sum := 0, 0.0
	for c := range t.iterateCells(columnIndex) {
		if len(candidates) == 0 {
			return
		}
		number := 0.0
		if v, err := parser.parse(c); err == nil {
			number = v.Float64()
		}
		if next := candidates[0]; next.rowIndex == rowIndex {
			next.runningSums = append(next.runningSums, sum)
			next.numbers = append(next.numbers, number)
			candidates = candidates[1:]
		} else {
			sum += number
		}
		rowIndex++
	}
}

// maxSummaryRows is the most rows, such as Total and Average, that summarize a table.
const maxSummaryRows = 3

// excludeTotals fills t.TotalLines. Training data is large enough for a row to add up by chance, so
// that counts only if most labeled rows do; otherwise the label is a category, such as "total loss".
// A plain label that does not add up is an error, unless it is as common as a category.
func (t *Table) excludeTotals() error {
	candidates := t.findTotalCandidates()
	if candidates == nil || 2*len(candidates) > t.rowCount {
		return nil
	}
	for columnIndex := range t.Header {
		t.measureCandidates(columnIndex, candidates)
	}
	sums := totals.NewSums(len(t.Header))
	var lines []int
	var suspects []*totalCandidate
	for _, candidate := range candidates {
		sums.Running = candidate.runningSums
		if candidate.label == totals.MemoLabel || sums.Matches(candidate.numbers, totals.Exact) {
			sums.StartGroup()
			lines = append(lines, candidate.line)
		} else if candidate.label != totals.NoLabel {
			suspects = append(suspects, candidate)
		}
	}
	plainIndex := slices.IndexFunc(suspects, func(suspect *totalCandidate) bool { return suspect.label == totals.PlainLabel })
	switch {
	case plainIndex >= 0 && len(suspects) <= maxSummaryRows && !t.file.IsArchived():
		return fmt.Errorf("%s:%d: %s", t.Name, suspects[plainIndex].line, catalog.RowLooksLikeTotal.English())
	case len(lines) > len(suspects):
		t.TotalLines = lines
	case len(lines) > 0 && lines[len(lines)-1] == t.getLastLine():
		t.TotalLines = lines[len(lines)-1:]
	}
	t.rowCount -= len(t.TotalLines)
	return nil
}

func (t *Table) getLastLine() int {
	lines := t.blocks[len(t.blocks)-1].lines
	return lines[len(lines)-1]
}
