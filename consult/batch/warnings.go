package batch

import (
	"cmp"
	"maps"
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
)

// ListColumnWarnings returns a sentence for each question that has no column, and for the columns
// that are not used.
func (b *Batch) ListColumnWarnings() []string {
	printer, warnings := b.Printer, []string{}
	for _, question := range b.MissingColumns {
		message := catalog.BatchMissingColumn
		if question.Fact.HasDefault() {
			message = catalog.BatchDefault
		}
		warnings = append(warnings, printer.Sprintf(message, printer.Quote(question.Path())))
	}
	if headers := b.ListUnusedHeaders(); headers != nil {
		warnings = append(warnings, printer.FormatNames(catalog.UnusedColumn, headers))
	}
	for _, column := range b.IgnoredColumns {
		message := catalog.BatchIgnored
		if column.Fact.HasUnaskedDefault() {
			message = catalog.BatchSetting
		}
		warnings = append(warnings, printer.Sprintf(message, printer.Quote(column.Header)))
	}
	for _, header := range b.Computed {
		warnings = append(warnings, printer.Sprintf(catalog.BatchComputed, printer.Quote(header)))
	}
	return warnings
}

// An unfamiliarKey identifies the rows whose answers to fact are unfamiliar for the same cause.
type unfamiliarKey struct {
	fact  *kb.Fact
	cause session.UnfamiliarCause
}

// recordUnfamiliar adds the rows of group to those of key.
func (s *Summary) recordUnfamiliar(key unfamiliarKey, group failureGroup) {
	if s.unfamiliar[key] == nil {
		s.unfamiliar[key] = &failureGroup{note: group.note, firstLine: group.firstLine}
	}
	s.unfamiliar[key].merge(&group)
}

// ForEachUnfamiliar calls visit with the note and the row count of each question and cause of
// unfamiliar answers, the commonest first.
func (s *Summary) ForEachUnfamiliar(printer i18n.Printer, visit func(note string, rowCount int)) {
	groups := slices.SortedFunc(maps.Values(s.unfamiliar), func(a, b *failureGroup) int {
		return cmp.Or(b.rowCount-a.rowCount, a.firstLine-b.firstLine, cmp.Compare(a.note, b.note))
	})
	for _, group := range groups {
		visit(group.format(printer), group.rowCount)
	}
}
