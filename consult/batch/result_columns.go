package batch

import (
	"slices"
	"strings"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/data"
	"idss/kb/value"
)

// The columns that follow the goals.
const (
	statusColumn = data.StatusColumn
	noteColumn   = "idss_note"
	reasonColumn = "idss_because"
	// reasonCodesColumn is written if the rules of the first goal have reason codes.
	reasonCodesColumn = "idss_reason_codes"
)

// findResultColumns returns the indexes in header of the columns that this batch would write
// again: the status, note and reason columns, and the goals among the fact columns just before
// the status.
func findResultColumns(sess *session.Session, header []string) (indexes []int) {
	for i, name := range header {
		if name == statusColumn {
			indexes = append(indexes, findGoalColumns(sess, header[:i])...)
		}
		if isStatusColumn(name) {
			indexes = append(indexes, i)
		}
	}
	slices.Sort(indexes)
	if len(indexes) == len(header) {
		return nil
	}
	return indexes
}

func isStatusColumn(name string) bool {
	return name == statusColumn || name == noteColumn || name == reasonColumn || name == reasonCodesColumn
}

// findGoalColumns returns the indexes of the goals of sess among the results at the end of header.
func findGoalColumns(sess *session.Session, header []string) (indexes []int) {
	seen := map[*kb.Fact]bool{}
	for i, name := range slices.Backward(header) {
		fact := matchResultHeader(sess.Base, name)
		if fact == nil || seen[fact] || fact.IsAsked && !slices.Contains(sess.Goals, fact) {
			break
		}
		seen[fact] = true
		if slices.Contains(sess.Goals, fact) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// matchResultHeader returns the fact whose name, or label in any language, is exactly header, or
// nil.
func matchResultHeader(base *kb.Base, header string) *kb.Fact {
	fact := base.Root.MatchFact(header)
	if fact == nil || header != fact.Name && !slices.Contains(fact.Label[:], header) {
		return nil
	}
	return fact
}

// ListOutputColumns returns the names of the columns that are appended to the table's own.
func (b *Batch) ListOutputColumns() []string { return b.DescribeOutput().ListResultNames() }

// DescribeOutput returns the columns that b writes, with their labels and number formats.
func (b *Batch) DescribeOutput() data.OutputColumns {
	columns := data.OutputColumns{InputFormats: map[int]string{}}
	for _, goal := range b.shared.Goals {
		columns.Results = append(columns.Results, b.describeGoalColumn(goal))
	}
	columns.Results = append(columns.Results, data.OutputColumn{Name: statusColumn}, data.OutputColumn{Name: noteColumn})
	if b.IncludeReason {
		columns.Results = append(columns.Results, data.OutputColumn{Name: reasonColumn})
	}
	if b.hasReasonCodes {
		columns.Results = append(columns.Results, data.OutputColumn{Name: reasonCodesColumn})
	}
	for _, column := range b.layout.Columns {
		columns.InputFormats[column.Index] = buildNumberFormat(&column.Fact.FormatSpec)
	}
	header := b.table.GetOriginalHeader()
	for _, index := range findResultColumns(b.shared, header) {
		name := header[index]
		if !isStatusColumn(name) {
			name = matchResultHeader(b.shared.Base, name).Name
		}
		columns.Earlier = append(columns.Earlier, data.EarlierColumn{Name: name, Index: index})
	}
	return columns
}

// describeGoalColumn returns the column of goal. It has no label if the label could not be
// recognized as the goal's when the output is scored again.
func (b *Batch) describeGoalColumn(goal *kb.Fact) data.OutputColumn {
	column := data.OutputColumn{Name: goal.Name, NumberFormat: buildNumberFormat(&goal.FormatSpec)}
	if column.NumberFormat != "" {
		column.NumberFormat = currencyPrefixes[strings.ToLower(goal.Unit.In(value.English))] + column.NumberFormat
	}
	label := goal.Label.In(b.Printer.Lang)
	if matchResultHeader(b.shared.Base, label) == goal && label == strings.TrimSpace(label) && !isStatusColumn(label) {
		column.Label = label
	}
	return column
}

// currencyPrefixes holds the literal that starts the number format of a lowercase unit.
var currencyPrefixes = map[string]string{
	"$": `"$"`, "usd": `"$"`, "dollars": `"$"`, "美元": `"$"`,
	"€": `"€"`, "eur": `"€"`, "euros": `"€"`, "欧元": `"€"`,
	"£": `"£"`, "gbp": `"£"`, "英镑": `"£"`,
	"¥": `"¥"`, "cny": `"¥"`, "yuan": `"¥"`, "元": `"¥"`,
}

// buildNumberFormat returns a spreadsheet's format code for the numbers of spec, or "" if the
// default suits them.
func buildNumberFormat(spec *value.FormatSpec) string {
	const defaultDecimals, maxDecimals = 2, 15
	decimals := defaultDecimals
	if spec.HasDecimals {
		decimals = min(max(spec.Decimals, 0), maxDecimals)
	}
	digits := strings.TrimSuffix("0."+strings.Repeat("0", decimals), ".")
	switch {
	case spec.Type.Kind != value.Number:
		return ""
	case spec.IsPercent():
		return digits + "%"
	case spec.IsMoney():
		return "#,##" + digits
	case spec.HasDecimals:
		return digits
	}
	return ""
}
