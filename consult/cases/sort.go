package cases

import (
	"cmp"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/kb/value"
)

// A Column is a column of the table of cases.
type Column int

// The columns, from left to right.
const (
	NameColumn Column = iota
	MetadataColumn
	BaseColumn
	ResultColumn
	DateColumn
	ColumnCount
)

// An Order is a sort order for cases.
type Order struct {
	Column       Column
	IsDescending bool
}

// NewestFirst is the order of [Store.List].
var NewestFirst = Order{DateColumn, true}

// FormatCell returns the sanitized text of summary in column.
func (summary Summary) FormatCell(printer i18n.Printer, column Column) string {
	switch column {
	case NameColumn:
		return value.SanitizeLine(summary.Name)
	case MetadataColumn:
		return summary.FormatDetails(printer)
	case BaseColumn:
		return value.SanitizeLine(summary.Base)
	case ResultColumn:
		return summary.FormatOutcome(printer)
	}
	return summary.Updated.Format(TimeLayout)
}

// Sort returns a copy of summaries, which are newest first, in order. Results sort by severity and then by
// text. Text ignores case, and its integers compare by value. Equal rows stay newest first.
func Sort(printer i18n.Printer, summaries []Summary, order Order) []Summary {
	if order.Column == DateColumn {
		sorted := slices.Clone(summaries)
		if !order.IsDescending {
			slices.Reverse(sorted)
		}
		return sorted
	}
	type sortKey struct {
		severity value.Severity
		text     string
		index    int
	}
	keys := make([]sortKey, len(summaries))
	for i, summary := range summaries {
		keys[i] = sortKey{text: buildCollationKey(summary.FormatCell(printer, order.Column)), index: i}
		if order.Column == ResultColumn {
			keys[i].severity = summary.Severity
		}
	}
	slices.SortFunc(keys, func(a, b sortKey) int {
		comparison := cmp.Or(cmp.Compare(a.severity, b.severity), strings.Compare(a.text, b.text))
		if order.IsDescending {
			comparison = -comparison
		}
		return cmp.Or(comparison, a.index-b.index)
	})
	sorted := make([]Summary, len(keys))
	for i, key := range keys {
		sorted[i] = summaries[key.index]
	}
	return sorted
}

// buildCollationKey returns text in lower case, with each integer preceded by its digit count, so that
// "loan-9" sorts before "loan-10" and "900" before "1,000". The digits of a fraction are unchanged.
func buildCollationKey(text string) string {
	var key strings.Builder
	text = strings.ToLower(text)
	for text != "" {
		start := strings.IndexAny(text, "0123456789")
		if start < 0 {
			break
		}
		end := len(text) - len(strings.TrimLeft(text[start:], "0123456789,"))
		digits := strings.ReplaceAll(text[start:end], ",", "")
		key.WriteString(text[:start])
		if text[:start] != "." {
			digits = strings.TrimLeft(digits, "0")
			key.WriteString("0" + string(rune(len(digits))))
		}
		key.WriteString(digits)
		text = text[end:]
	}
	return key.String() + text
}
