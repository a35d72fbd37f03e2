package columns

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/data"
	"idss/kb/totals"
	"idss/kb/value"
)

// findLabel returns how strongly the text of row marks it as a total. A valid choice in its column
// is no label, and rows that a program wrote have only plain ones.
func (l *Layout) findLabel(row *data.Row) totals.Label {
	label, index := totals.FindLabel(row.Cells)
	if label == totals.NoLabel || label < totals.PlainLabel && l.Table.HeaderLine == 0 {
		return totals.NoLabel
	}
	if label == totals.MemoLabel && slices.ContainsFunc(row.Cells[index+1:], hasLetter) { // a record with a memo
		return totals.NoLabel
	}
	isChoice := slices.ContainsFunc(l.Columns, func(c Column) bool {
		if c.Index != index || c.Fact.Type.Kind != value.Choice {
			return false
		}
		_, validationErr := answer.Parse(c.getParsedFact(), row.Cells[index], false)
		return validationErr == nil
	})
	if isChoice {
		return totals.NoLabel
	}
	return label
}

// IsLabeledTotal reports whether the text of row calls it a total, whatever its numbers. The total
// of a group needs a numeric column.
func (l *Layout) IsLabeledTotal(row *data.Row) bool {
	label := l.findLabel(row)
	return label >= totals.PlainLabel || label == totals.GroupLabel && slices.ContainsFunc(l.Columns, Column.isNumeric)
}

// HasPlainTotalLabel reports whether row is labeled with a word such as Total, and no name.
func (l *Layout) HasPlainTotalLabel(row *data.Row) bool { return l.findLabel(row) >= totals.PlainLabel }

// StartsWithMissingAnswer reports whether row has no label, and its first cell is blank in a column
// that answers a question that takes no text. Such a cell need not be a total's missing label.
func (l *Layout) StartsWithMissingAnswer(row *data.Row) bool {
	return len(l.Columns) > 0 && l.Columns[0].Index == 0 && l.Columns[0].Fact.Type.Kind != value.Text && !isFilled(row.Cells[0]) &&
		l.findLabel(row) == totals.NoLabel
}

func hasLetter(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsLetter) && !strings.ContainsAny(cell, "0123456789")
}

func isFilled(cell string) bool {
	return cell != "" && (' ' < cell[0] && cell[0] <= '~' || strings.TrimSpace(cell) != "")
}

// Totals keeps running sums of a table's numeric columns, to detect total rows. Workers may
// each sum a run of rows, and merge the results in order.
type Totals struct {
	layout        *Layout
	columns       []*Column // the numeric columns, in the order of sums
	sums          totals.Sums
	maxima        []float64 // the greatest magnitude in each column, for equalsRunningSum
	rowCount      int
	hasUnnamedRow bool // some row has had an empty first cell
}

// NewTotals returns zero sums for the numeric columns of l.
func (l *Layout) NewTotals() *Totals {
	t := &Totals{layout: l}
	for i := range l.Columns {
		if l.Columns[i].isNumeric() {
			t.columns = append(t.columns, &l.Columns[i])
		}
	}
	t.sums = totals.NewSums(len(t.columns))
	t.maxima = make([]float64, len(t.columns))
	return t
}

// Fork returns zero sums for a later run of rows, to be passed to t.Merge.
func (t *Totals) Fork() *Totals {
	forked := t.layout.NewTotals()
	forked.hasUnnamedRow = t.hasUnnamedRow
	return forked
}

// Add adds row to the sums. It uses answers if isParsed is set, and otherwise parses the
// cells.
func (t *Totals) Add(row *data.Row, answers []value.Value, isParsed bool) {
	t.rowCount++
	t.hasUnnamedRow = t.hasUnnamedRow || !isFilled(row.Cells[0])
	sums := t.sums.Running
	for i, c := range t.columns {
		if row.IsMergedFromAbove(c.Index) { // a spreadsheet counts a merged cell once
			continue
		}
		if !isParsed || c.Parents != nil {
			sums[i] += c.parseUnbounded(row)
		} else if n, isSmall := answers[c.Fact.Slot].FastInt64(); isSmall {
			sums[i] += float64(n)
		} else if answers[c.Fact.Slot].IsConcrete() {
			sums[i] += answers[c.Fact.Slot].Float64()
		}
	}
}

// Merge adds the sums of next, whose rows directly follow those of t, and zeroes them.
func (t *Totals) Merge(next *Totals) {
	t.rowCount += next.rowCount
	t.hasUnnamedRow = t.hasUnnamedRow || next.hasUnnamedRow
	next.rowCount = 0
	for i, sum := range next.sums.Running {
		t.sums.Running[i] += sum
	}
	clear(next.sums.Running)
}

// IsCandidate reports whether row may be a total: it has a label, or it is the first row with a
// blank first cell and contains only numbers.
func (t *Totals) IsCandidate(row *data.Row) bool {
	if t.layout.findLabel(row) != totals.NoLabel {
		return true
	}
	return !t.hasUnnamedRow && !isFilled(row.Cells[0]) && !slices.ContainsFunc(t.layout.Columns, func(c Column) bool {
		return !c.isNumeric() && isFilled(row.Cells[c.Index])
	})
}

// ConsumeTotal reports whether row is a candidate with a number that equals the sum of the rows
// since the start or an earlier total. If so, it starts a new group. It also accepts a memo row.
func (t *Totals) ConsumeTotal(row *data.Row) bool {
	if t.layout.findLabel(row) == totals.MemoLabel {
		return true
	}
	isTotal := t.IsCandidate(row) && (t.rowCount > 1 || t.repeatsOnlyRecord(row)) && t.matchesSum(row, totals.Exact)
	if isTotal {
		t.sums.StartGroup()
	}
	return isTotal
}

// repeatsOnlyRecord reports whether row is labeled as a total, and each of its numbers is that of the
// single record above it.
func (t *Totals) repeatsOnlyRecord(row *data.Row) bool {
	for i, c := range t.columns {
		if number := c.parseUnbounded(row); number != 0 && number != t.sums.Running[i] {
			return false
		}
	}
	return t.layout.IsLabeledTotal(row)
}

// isSuspect reports whether row, which ConsumeTotal has not accepted, looks too much like a total
// to be read as a record.
func (t *Totals) isSuspect(row *data.Row) bool {
	label := t.layout.findLabel(row)
	return label == totals.PlainLabel || label != totals.NoLabel && t.rowCount > 1 && t.matchesSum(row, totals.Approximate)
}

// equalsRunningSum reports whether one of answers is the sum of its column so far. Call it for every
// record. It ignores a sum as small as a record or as the row count, which would often match.
func (t *Totals) equalsRunningSum(answers []value.Value) (isSum bool) {
	for i, c := range t.columns {
		answer := c.GetAnswer(answers)
		if !answer.IsConcrete() {
			continue
		}
		number, sum := answer.Float64(), t.sums.Running[i]
		isLarge := math.Abs(sum) > max(t.maxima[i], float64(t.rowCount))
		isSum = isSum || isLarge && math.Abs(number-sum) <= totals.Exact*math.Abs(sum)
		t.maxima[i] = max(t.maxima[i], math.Abs(number))
	}
	return isSum
}

func (t *Totals) matchesSum(row *data.Row, tolerance float64) bool {
	numbers := make([]float64, len(t.columns))
	for i, c := range t.columns {
		numbers[i] = c.parseUnbounded(row)
	}
	return t.sums.Matches(numbers, tolerance)
}

// parseUnbounded parses the cell of row in c, ignoring the fact's bounds. It returns 0 if the cell
// is not a number.
func (c Column) parseUnbounded(row *data.Row) float64 {
	v, ok := c.parseFast(row)
	if !ok {
		unbounded, validationErr := *c.getParsedFact(), (*kb.ValidationError)(nil)
		unbounded.Domain = value.Domain{Intervals: value.AllValues}
		c.boundFact = &unbounded
		c.Fact = &unbounded
		v, validationErr = c.parseCell(row)
		if validationErr != nil || !v.IsConcrete() {
			return 0
		}
	}
	return v.Float64()
}
