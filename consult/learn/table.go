package learn

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/dataset"
	"idss/kb/method/tree"
	"idss/kb/value"
)

// A tableColumn is a condition column of the decision table: an input's value, or whether it
// is known.
type tableColumn struct {
	input      int
	testsKnown bool
}

func getTableColumn(condition tree.Condition) tableColumn {
	return tableColumn{condition.Column, condition.Kind == tree.IsEmpty || condition.Kind == tree.IsFilled}
}

// writeDecisionTable writes the tree as a table with one row for each leaf. The columns that
// most training rows test come first.
func (w *baseWriter) writeDecisionTable() {
	rows, imputedValues := w.model.BuildTable()
	var columns []tableColumn
	support := map[tableColumn]int{}
	for _, row := range rows {
		for _, condition := range row.Conditions {
			if support[getTableColumn(condition)] == 0 {
				columns = append(columns, getTableColumn(condition))
			}
			support[getTableColumn(condition)] += row.Support + 1
		}
	}
	slices.SortStableFunc(columns, func(a, b tableColumn) int { return support[b] - support[a] })
	w.writeImputedFacts(columns, imputedValues)
	grid := [][]string{nil}
	for _, tested := range columns {
		grid[0] = append(grid[0], w.formatColumnHeader(tested))
	}
	conclusionNames := []string{w.GetGoalName()}
	if w.hasProbability() {
		w.writeProbabilityFact("")
		conclusionNames = append(conclusionNames, w.getProbabilityName())
	}
	for _, name := range conclusionNames {
		grid[0] = append(grid[0], quoteName(name))
	}
	grid[0] = append(grid[0], "because.en", "because.zh")
	for _, row := range rows {
		cells := slices.Repeat([]string{"-"}, len(columns))
		for _, condition := range row.Conditions {
			cells[slices.Index(columns, getTableColumn(condition))] = w.formatCondition(w.Inputs[condition.Column], condition)
		}
		cells = append(cells, w.formatConclusion(row.Outcome))
		if w.hasProbability() {
			cells = append(cells, formatProbabilityCell(row.Shares[w.findPositiveClass()]))
		}
		grid = append(grid, append(cells, w.formatReason(value.English, row), w.formatReason(value.Chinese, row)))
	}
	w.writeLine("\n# A pruned decision tree, a row for each leaf, so exactly one row holds for any case.")
	w.writeLine("# Each row gives its support (the training cases that it covers) and its accuracy on")
	w.writeLine("# them, which is optimistic: the figure in \"about\" is from held-out cases.")
	w.writeLine("[tables.learnt]")
	w.writeLocalized("title", func(printer i18n.Printer) string { return printer.Sprintf(catalog.LearnedRules) })
	w.writeLine("then = %s\nrows = '''\n%s'''", formatArray(quoteAll(conclusionNames)), formatGrid(grid))
}

// formatReason returns row's support, and its accuracy or error.
func (w *baseWriter) formatReason(lang value.Lang, row tree.Row) string {
	printer := i18n.Printer{Lang: lang}
	if w.Target.Levels == nil {
		return printer.SprintfSpaced(catalog.RowError, printer.FormatInt(row.Support), i18n.FormatApproximate(row.Error))
	}
	return printer.SprintfSpaced(catalog.RowAccuracy, printer.FormatInt(row.Support), i18n.FormatPercent(row.Accuracy))
}

// writeImputedFacts writes a fact for each compared input that may be unknown. It substitutes
// the input's entry in imputedValues, as the tree does, and its label appears in explanations.
func (w *baseWriter) writeImputedFacts(columns []tableColumn, imputedValues []float64) {
	w.imputedFacts = map[int]string{}
	for _, tested := range columns {
		if tested.testsKnown || !w.model.Inputs[tested.input].MayBeUnknown {
			continue
		}
		column := w.Inputs[tested.input]
		displayText := column.FormatCell(imputedValues[tested.input])
		w.imputedFacts[tested.input] = w.makeInputFactName(tested.input, "filled")
		w.writeLine("\n# This column had empty cells, which count as its typical value.\n[facts.%s]", formatKey(w.imputedFacts[tested.input]))
		w.writeLocalized("label", func(printer i18n.Printer) string {
			return printer.SprintfSpaced(catalog.FilledColumn, column.Name, displayText)
		})
		w.writeLine("formula = %s", quoteString("if known("+quoteName(column.Name)+") then "+quoteName(column.Name)+" else "+formatLiteral(column, displayText)))
	}
}

func (w *baseWriter) formatColumnHeader(tested tableColumn) string {
	name := w.Inputs[tested.input].Name
	if tested.testsKnown {
		return "known(" + quoteName(name) + ")"
	}
	return quoteName(cmp.Or(w.imputedFacts[tested.input], name))
}

// formatConclusion returns the table cell for a leaf's outcome: a choice or a mean.
func (w *baseWriter) formatConclusion(outcome tree.Outcome) string {
	if w.Target.Levels != nil {
		return quoteChoice(w.getChoiceNames(w.Target).cells[int(outcome.Value)])
	}
	// The mean is written to a thousandth of the target's spread, or finer.
	decimalPlaces := max(0, 3-int(math.Floor(math.Log10(w.model.Target.Spread+1e-300))))
	mean, _ := strconv.ParseFloat(strconv.FormatFloat(outcome.Value, 'f', decimalPlaces, 64), 64)
	return w.Target.FormatCell(mean)
}

// formatProbabilityCell returns probability as a percentage that is never rounded to 0 or 100.
func formatProbabilityCell(probability float64) string {
	return fmt.Sprintf("%.2f%%", min(max(100*probability, 0.01), 99.99))
}

// formatCondition returns the table cell that tests column for condition.
func (w *baseWriter) formatCondition(column *dataset.Column, condition tree.Condition) string {
	switch condition.Kind {
	case tree.IsEmpty:
		return "false"
	case tree.IsFilled:
		return "true"
	case tree.InRange:
		return formatInterval(column, condition.Low, condition.High)
	}
	return w.formatChoiceCell(column, condition.Levels, !condition.RejectsUnseen)
}

// formatInterval returns the decision-table cell for the values from low to high, such as "< 5" or
// "[1..3)".
func formatInterval(column *dataset.Column, low, high tree.Bound) string {
	if column.Format.Type.Kind == value.Date { // dates are whole days
		low = tree.Bound{Value: math.Ceil(low.Value), Closed: low.Closed || low.Value != math.Ceil(low.Value)}
		high = tree.Bound{Value: math.Floor(high.Value), Closed: high.Closed || high.Value != math.Floor(high.Value)}
	}
	selectByBound := func(b tree.Bound, closed, open string) string {
		if b.Closed {
			return closed
		}
		return open
	}
	switch {
	case math.IsInf(low.Value, 0):
		return selectByBound(high, "<= ", "< ") + column.FormatCell(high.Value)
	case math.IsInf(high.Value, 0):
		return selectByBound(low, ">= ", "> ") + column.FormatCell(low.Value)
	}
	return selectByBound(low, "[", "(") + column.FormatCell(low.Value) + ".." + column.FormatCell(high.Value) + selectByBound(high, "]", ")")
}

// formatGrid formats grid as an aligned table whose first row is the header. A very long cell
// does not widen its column.
func formatGrid(grid [][]string) string {
	const maxWidth = 40
	widths := make([]int, len(grid[0]))
	for _, row := range grid {
		for i := range row {
			row[i] = strings.ReplaceAll(row[i], "|", `\|`)
			widths[i] = max(widths[i], min(ansi.StringWidth(row[i]), maxWidth))
		}
	}
	var b strings.Builder
	for r, row := range grid {
		for i, text := range row {
			b.WriteString("| " + text + strings.Repeat(" ", max(widths[i]-ansi.StringWidth(text), 0)+1))
		}
		b.WriteString("|\n")
		if r == 0 {
			for _, width := range widths {
				b.WriteString("|" + strings.Repeat("-", width+2))
			}
			b.WriteString("|\n")
		}
	}
	return b.String()
}
