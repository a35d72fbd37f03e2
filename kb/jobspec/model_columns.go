package jobspec

import (
	"slices"

	"idss/kb"
)

// ListColumnFacts describes each input column, and then the target, as a fact that is in no frame.
// It has the column's name and format, and its other headers as aliases.
func (m *Model) ListColumnFacts() (facts []*kb.Fact) {
	for _, column := range append(slices.Clip(m.Inputs), m.Target) {
		if column == nil {
			continue
		}
		aliases := slices.DeleteFunc(slices.Clone(m.headersByColumn[column.Name]), func(header string) bool { return header == "" || header == column.Name })
		facts = append(facts, &kb.Fact{Name: column.Name, FormatSpec: *column.Format, Aliases: aliases})
	}
	return facts
}
