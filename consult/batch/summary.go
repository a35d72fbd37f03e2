package batch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/value"
)

// A Summary counts the rows by status, by goal value and by cause of failure.
type Summary struct {
	Statuses    [Invalid + 1]int
	Conclusions []ValueCounts // by goal
	failures    map[failureKey]*failureGroup
	// UnfamiliarRowCount counts the rows that have at least one unfamiliar answer.
	UnfamiliarRowCount int
	unfamiliar         map[unfamiliarKey]*failureGroup
}

// ValueCounts counts the values of a goal that is a choice, a Boolean or one of a few texts.
type ValueCounts struct {
	Goal   *kb.Fact
	counts []int          // by ordinal
	texts  map[string]int // stops growing past maxDistinctTexts
}

const (
	maxDistinctTexts = 20
	maxFailureGroups = 1000 // the limit on failure groups that are counted
	maxShownReasons  = 5
)

// A failureKey identifies rows that fail for the same cause, whatever their cell values.
type failureKey struct {
	text  string
	cause error
}

// A failureGroup counts the rows with one failureKey, and keeps the note and line of the
// first.
type failureGroup struct {
	note                string
	firstLine, rowCount int
	varies              bool // some of the rows have a different note
}

func (r *failureGroup) merge(next *failureGroup) {
	r.rowCount += next.rowCount
	r.varies = r.varies || next.varies || next.note != r.note
}

func (r *failureGroup) format(printer i18n.Printer) string {
	if r.varies {
		return printer.Sprintf(catalog.BatchRepeated, r.note, r.firstLine)
	}
	return printer.Sprintf(catalog.BatchFirstRow, r.note, r.firstLine)
}

// newSummary returns an empty summary, with counters for the values of each choice, Boolean or text
// goal.
func (b *Batch) newSummary() *Summary {
	s := &Summary{failures: map[failureKey]*failureGroup{}, unfamiliar: map[unfamiliarKey]*failureGroup{}}
	for _, fact := range b.shared.Goals {
		t := ValueCounts{Goal: fact}
		switch fact.Type.Kind {
		case value.Choice:
			t.counts = make([]int, len(fact.Type.Enum.Options))
		case value.Boolean:
			t.counts = make([]int, 2)
		case value.Text:
			t.texts = map[string]int{}
		}
		s.Conclusions = append(s.Conclusions, t)
	}
	return s
}

func (t *ValueCounts) add(v value.Value) {
	switch {
	case !v.IsConcrete():
	case t.counts != nil:
		t.counts[v.Ordinal()]++
	case t.texts != nil && len(t.texts) <= maxDistinctTexts:
		t.texts[v.Text()]++
	}
}

// recordFailure counts the row at line in the group for key.
func (s *Summary) recordFailure(key failureKey, note string, line int) {
	if s.failures[key] == nil {
		s.failures[key] = &failureGroup{note: note, firstLine: line}
	}
	s.failures[key].merge(&failureGroup{note: note, rowCount: 1})
}

// merge adds the counts of next, which covers the rows that follow those of s.
func (s *Summary) merge(next *Summary) {
	for i, n := range next.Statuses {
		s.Statuses[i] += n
	}
	for i, t := range s.Conclusions {
		for j, n := range next.Conclusions[i].counts {
			t.counts[j] += n
		}
		for text, n := range next.Conclusions[i].texts {
			if len(t.texts) <= maxDistinctTexts {
				t.texts[text] += n
			}
		}
	}
	s.UnfamiliarRowCount += next.UnfamiliarRowCount
	for key, group := range next.unfamiliar {
		s.recordUnfamiliar(key, *group)
	}
	for key, r := range next.failures {
		if old := s.failures[key]; old != nil {
			old.merge(r)
		} else if len(s.failures) < maxFailureGroups {
			s.failures[key] = r
		}
	}
}

// CountRows returns the total number of rows.
func (s *Summary) CountRows() int {
	return s.Statuses[Decided] + s.Statuses[Undetermined] + s.Statuses[Invalid]
}

// HasUndecidedRows reports whether any row is undetermined or invalid.
func (s *Summary) HasUndecidedRows() bool { return s.Statuses[Decided] < s.CountRows() }

// Format returns the counts of each status and goal value, and the most common failures.
func (s *Summary) Format(printer i18n.Printer) string {
	lines := []string{printer.Sprintf(catalog.BatchSummary, printer.FormatPlural(s.CountRows(), catalog.OneRow, catalog.ManyRows),
		printer.FormatInt(s.Statuses[Decided]), printer.FormatInt(s.Statuses[Undetermined]), printer.FormatInt(s.Statuses[Invalid]))}
	line := func(n int, text string) string {
		return fmt.Sprintf("  %*s  %s", len(printer.FormatInt(s.CountRows())), printer.FormatInt(n), text)
	}
	for _, t := range s.Conclusions {
		var counted []string
		for x, n := range t.forEachValue {
			counted = append(counted, line(n, printer.FormatValue(&t.Goal.FormatSpec, x)))
		}
		if counted != nil {
			lines = append(append(lines, t.Goal.GetTitle(printer.Lang)), counted...)
		}
	}
	reasons := s.listCommonestFailures()
	if len(reasons) > 0 {
		lines = append(lines, printer.Sprintf(catalog.BatchReasons))
	}
	for _, r := range reasons {
		lines = append(lines, line(r.rowCount, r.format(printer)))
	}
	return strings.Join(lines, "\n")
}

// listCommonestFailures returns up to maxShownReasons groups, the largest first.
func (s *Summary) listCommonestFailures() []*failureGroup {
	groups := slices.SortedFunc(maps.Values(s.failures), func(a, b *failureGroup) int { return cmp.Or(b.rowCount-a.rowCount, a.firstLine-b.firstLine) })
	return groups[:min(len(groups), maxShownReasons)]
}

// listSheetRows returns the content of Format as the rows of a workbook's summary sheet. No row's
// text is only a fact's name or value, which a reader could take for a header.
func (s *Summary) listSheetRows(printer i18n.Printer) []data.SummaryRow {
	rows := []data.SummaryRow{
		{Text: printer.Sprintf(catalog.SummaryByStatus), IsHeading: true},
		{Text: printer.Sprintf(catalog.SummaryDecided), RowCount: s.Statuses[Decided]},
		{Text: printer.Sprintf(catalog.SummaryUndetermined), RowCount: s.Statuses[Undetermined]},
		{Text: printer.Sprintf(catalog.SummaryInvalid), RowCount: s.Statuses[Invalid]},
		{Text: printer.Sprintf(catalog.SummaryAllRows), RowCount: s.CountRows()},
	}
	addSection := func(heading string, section []data.SummaryRow) {
		if section != nil {
			rows = append(rows, data.SummaryRow{Text: heading, IsHeading: true})
			rows = append(rows, section...)
		}
	}
	for _, counts := range s.Conclusions {
		var section []data.SummaryRow
		title := counts.Goal.GetTitle(printer.Lang)
		for conclusion, rowCount := range counts.forEachValue {
			text := printer.FormatField(title, printer.FormatValue(&counts.Goal.FormatSpec, conclusion))
			section = append(section, data.SummaryRow{Text: text, RowCount: rowCount})
		}
		addSection(printer.SprintfSpaced(catalog.SummaryByGoal, title), section)
	}
	var reasons []data.SummaryRow
	for _, group := range s.listCommonestFailures() {
		reasons = append(reasons, data.SummaryRow{Text: group.format(printer), RowCount: group.rowCount})
	}
	addSection(printer.Sprintf(catalog.BatchReasons), reasons)
	return rows
}

// forEachValue iterates over the values that occurred, with their counts. It yields no texts
// if there are more than maxDistinctTexts.
func (t *ValueCounts) forEachValue(yield func(value.Value, int) bool) {
	for i, n := range t.counts {
		if n > 0 && !yield(value.Int(int64(i)), n) {
			return
		}
	}
	for _, text := range slices.Sorted(maps.Keys(t.texts)) {
		if len(t.texts) > maxDistinctTexts || !yield(value.String(text), t.texts[text]) {
			return
		}
	}
}
