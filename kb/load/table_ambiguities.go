package load

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"idss/kb/value"
)

// This file rejects the cells and rows of a table's file that a person reads in another way than the
// loader would. A saved case has already been decided with its table, so it is exempt.

// checkAmbiguities reports the ambiguous rows and cells of table, which comes from file. footnotes
// holds the rows that were dropped from its end.
func (r ruleParser) checkAmbiguities(table *decisionTable, footnotes []tableRow, file *tableFile) {
	if file.isArchived {
		return
	}
	r.checkFootnotes(table, footnotes)
	for rowIndex, row := range table.rows {
		if rowIndex+1 < len(table.rows) {
			r.checkHeading(table, row, table.rows[rowIndex+1])
		}
		for i := range table.columns {
			r.checkBarePercentage(row.cells[i], &table.columns[i])
		}
	}
	if file.impliesDecimalMark || file.options.DecimalMark != 0 {
		return
	}
	for i := range table.columns {
		r.checkGroupedThousands(table, i)
	}
}

// checkFootnotes reports a footnote that states a multiplier, unless a column has a unit.
func (r ruleParser) checkFootnotes(table *decisionTable, footnotes []tableRow) {
	hasMultiplier := func(c tableColumn) bool { return value.GetMultiplierWord(c.header.unit) != "" }
	for _, row := range footnotes {
		for _, cell := range row.cells {
			for _, unit := range value.FindStatedUnits(cell.Text) {
				if value.GetMultiplierWord(unit) != "" && !slices.ContainsFunc(table.columns, hasMultiplier) {
					r.errorf(cell.Span, "this note states the unit %q; write it in the headers that it applies to", unit)
				}
			}
		}
	}
}

// checkHeading reports row if it has a single condition and no conclusion, and the next row leaves
// that condition empty. It is then the heading of a group, but an empty cell means any value.
func (r ruleParser) checkHeading(table *decisionTable, row, next tableRow) {
	isFilled := func(cell tableCell) bool { return cell.Text != "" }
	index := slices.IndexFunc(row.cells, isFilled)
	if index >= 0 && table.columns[index].subject != nil && !slices.ContainsFunc(row.cells[index+1:], isFilled) && !isFilled(next.cells[index]) {
		r.errorf(row.cells[index].Span, "this row concludes nothing; if it is a heading, repeat %q in each of its rows, or merge those cells", row.cells[index].Text)
	}
}

// checkBarePercentage reports a conclusion such as 1.5 for a percentage, which would be 150%.
func (r ruleParser) checkBarePercentage(cell tableCell, column *tableColumn) {
	if column.then == nil || column.spec == nil || !column.spec.IsPercent() || column.unit != nil || cell.kind == percentageCell {
		return
	}
	number, err := value.ParseNumber(strings.Replace(cell.Text, ",", ".", 1))
	if err == nil && value.Compare(value.Abs.ApplyUnary(number), value.Int(1)) > 0 {
		r.errorf(cell.Span, "%s is ambiguous; write its percent sign, or end the header with (%%)", cell.Text)
	}
}

// getGroupedPattern matches a number such as 100.000 or 2.500. A fraction would lack the last zero.
var getGroupedPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^\d.,]|\.\.)([1-9]\d{0,2}\.\d\d0)(?:$|\.\.|[^\d.,% ]| [^%])`)
})

// checkGroupedThousands reports the first text in the column at index whose point may separate
// thousands, unless the column's other cells show its decimal mark.
func (r ruleParser) checkGroupedThousands(table *decisionTable, index int) {
	column := &table.columns[index]
	if column.getKind() != value.Number || column.spec.IsPercent() || column.notation != nil && !column.notation.hasListCommas {
		return
	}
	var survey value.NotationSurvey
	var suspect tableCell
	for _, row := range table.rows {
		cell := row.cells[index]
		if cell.kind != textCell || strings.HasPrefix(cell.Text, "=") {
			continue
		}
		for _, number := range getNumberPattern().FindAllString(cell.Text, -1) {
			survey.Add(number, value.Number)
		}
		if suspect.Node == nil && getGroupedPattern().MatchString(cell.Text) {
			suspect = cell
		}
	}
	if suspect.Node != nil && survey.Resolve(0).DecimalMark != value.DecimalPoint {
		r.errorf(suspect.Span, "%v", describeNotationError(getGroupedPattern().FindStringSubmatch(suspect.Text)[1], value.ErrUnknownDecimalMark))
	}
}
