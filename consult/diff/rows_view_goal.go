package diff

import (
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/value"
)

// The limits on what is shown value by value.
const (
	maxMatrixSize       = 12 // the outcomes of each version
	maxShownTransitions = 20 // of a goal that is not a choice
)

// A goalViewBuilder builds the view of one goal's transitions.
type goalViewBuilder struct {
	i18n.Printer
	report *RowReport
	goal   *sharedGoal
}

func (b goalViewBuilder) build(table *transitionTable) view.DiffGoal {
	result := view.DiffGoal{Title: b.goal.facts[New].GetTitle(b.Lang)}
	changes := listChanges(table)
	if len(changes) == 0 {
		result.Note = b.Sprintf(catalog.DiffGoalUnchanged)
		return result
	}
	if !b.goal.isScalar() || len(changes) > maxShownTransitions && !b.goal.hasKind(value.Choice) {
		table = new(table.group())
		changes = listChanges(table)
	}
	if !table.isGrouped && !b.goal.hasKind(value.Number) {
		result.Matrix = b.buildMatrix(slices.DeleteFunc(table.listTransitions(), func(t *transition) bool { return t.kind == kindUncompared }))
	}
	result.Transitions = b.buildTransitionTable(changes, table.isGrouped)
	return result
}

// listChanges returns the transitions of table that are changes, the commonest first.
func listChanges(table *transitionTable) []*transition {
	changes := slices.DeleteFunc(table.listTransitions(), func(t *transition) bool { return !t.kind.isChange() })
	slices.SortStableFunc(changes, func(a, b *transition) int { return b.rowCount - a.rowCount })
	return changes
}

// buildMatrix returns the row counts with a row for each old outcome and a column for each new one. It
// returns no columns if there are more than maxMatrixSize of either.
func (b goalViewBuilder) buildMatrix(transitions []*transition) (matrix figure.Table) {
	var axes [2][]goalOutcome
	for version := range axes {
		for _, t := range transitions {
			axes[version] = append(axes[version], t.outcomes[version])
		}
		slices.SortFunc(axes[version], compareOutcomes)
		axes[version] = slices.CompactFunc(axes[version], func(a, b goalOutcome) bool { return compareOutcomes(a, b) == 0 })
		if len(axes[version]) > maxMatrixSize {
			return matrix
		}
	}
	matrix.Columns = []figure.Column{{Title: b.Sprintf(catalog.DiffMatrixCorner)}}
	for _, outcome := range axes[New] {
		matrix.Columns = append(matrix.Columns, figure.Column{Title: outcome.format(b.Printer, &b.goal.facts[New].FormatSpec), Numeric: true})
	}
	for _, outcome := range axes[Old] {
		label := outcome.format(b.Printer, &b.goal.facts[Old].FormatSpec)
		matrix.Rows = append(matrix.Rows, append([]string{label}, slices.Repeat([]string{"·"}, len(axes[New]))...))
	}
	for _, t := range transitions {
		rowIndex, _ := slices.BinarySearchFunc(axes[Old], t.outcomes[Old], compareOutcomes)
		columnIndex, _ := slices.BinarySearchFunc(axes[New], t.outcomes[New], compareOutcomes)
		count := b.FormatInt(t.rowCount)
		if !t.kind.isChange() {
			count = "(" + count + ")"
		}
		matrix.Rows[rowIndex][1+columnIndex] = count
	}
	return matrix
}

// buildTransitionTable returns a row for each of changes, with its count and totals.
func (b goalViewBuilder) buildTransitionTable(changes []*transition, isGrouped bool) (table figure.Table) {
	countTitle := catalog.DiffRowsColumn
	if b.report.comparesCases {
		countTitle = catalog.DiffCasesColumn
	}
	table.Columns = []figure.Column{{Title: b.Sprintf(catalog.DiffChangeColumn)}, {Title: b.Sprintf(countTitle), Numeric: true}}
	hasNetChange := isGrouped && slices.ContainsFunc(changes, func(t *transition) bool { return !t.netChange.IsZero() })
	if hasNetChange {
		table.Columns = append(table.Columns, figure.Column{Title: b.Sprintf(catalog.DiffMeanColumn), Numeric: true})
	}
	if b.report.summand != nil {
		table.Columns = append(table.Columns, figure.Column{Title: b.report.summand.getTitle(b.Printer), Numeric: true})
	}
	for _, t := range changes {
		row := []string{b.formatTransition(t, isGrouped), b.FormatInt(t.rowCount)}
		if hasNetChange {
			row = append(row, b.formatMeanChange(t))
		}
		if b.report.summand != nil {
			row = append(row, b.report.formatSums(b.Printer, &t.rowTotal))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (b goalViewBuilder) formatTransition(t *transition, isGrouped bool) string {
	oldStatus, newStatus := t.outcomes[Old].status, t.outcomes[New].status
	switch {
	case !isGrouped:
		texts := b.goal.formatOutcomes(b.Printer, t.outcomes, t.kind)
		return texts[Old] + " → " + texts[New]
	case oldStatus == newStatus:
		return b.Sprintf(kindMessages[t.kind])
	}
	return b.Sprintf(statusMessages[oldStatus]) + " → " + b.Sprintf(statusMessages[newStatus])
}

func (b goalViewBuilder) formatMeanChange(t *transition) string {
	if t.netChange.IsZero() {
		return ""
	}
	const significantDigits = 4
	mean := value.Div(t.netChange, value.Int(int64(t.rowCount)))
	spec := b.goal.facts[New].FormatSpec
	spec.HasDecimals = false
	decimals := max(0, significantDigits-1-value.OrderOfMagnitude(math.Abs(mean.Float64())))
	rounded, _ := value.ParseNumber(mean.FormatFixed(decimals)) // the text is a number
	text := b.FormatValue(&spec, rounded)
	if t.kind == kindIncreased {
		return "+" + text
	}
	return text
}
