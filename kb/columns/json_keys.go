package columns

import (
	"slices"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/typo"
	"idss/kb/value"
)

// A JSON row may omit a key, and then its fact takes a default. This file keeps a late or misspelt
// key from having that effect.

// listNames returns the names by which a header can denote q.
func (q Question) listNames() []string {
	return slices.Concat([]string{q.Path()}, q.Fact.Label[:], q.Fact.Aliases)
}

// isMisspeltAs reports whether header resembles one of the names of q.
func (q Question) isMisspeltAs(header string) bool {
	return slices.ContainsFunc(q.listNames(), func(name string) bool {
		return name != "" && typo.IsSimilar(value.FoldName(header), value.FoldName(name))
	})
}

// findMisspellings records for each column the unmatched keys that resemble its name.
func (l *Layout) findMisspellings() {
	if !l.Table.HasOptionalKeys {
		return
	}
	for _, header := range l.Unmatched {
		index := slices.Index(l.Table.Header, header)
		for i := range l.Columns {
			if c := &l.Columns[i]; l.Table.Names[index].Mapping == nil && c.isMisspeltAs(header) {
				c.misspeltIndexes = append(c.misspeltIndexes, index)
			}
		}
	}
}

// checkMisspellings returns an error if row, which lacks the key of c, has one that resembles it.
func (l *Layout) checkMisspellings(row *data.Row, c *Column) error {
	for _, index := range c.misspeltIndexes {
		if !row.IsKeyMissing(index) {
			return &Error{Code: MisspeltKey, File: l.Table.Name, Line: row.Line, Fact: c.Fact, Column: l.Table.Header[index], Path: c.Path()}
		}
	}
	return nil
}

// ReserveColumns gives table, which must accept late keys, a column for each of questions that has
// none, so that a later row can answer it. A question whose name is misspelt in the header gets none,
// so that the table is rejected at once.
func (find FactFinder) ReserveColumns(table *data.Table, questions []Question) {
	var matched []Question // by column
	for index := range table.Header {
		matched = append(matched, find.resolveColumn(table, index).Question)
	}
	var headers []string
	for _, q := range questions {
		hasColumn := slices.ContainsFunc(matched, func(other Question) bool { return other.Fact != nil && q.overlaps(other) })
		if !hasColumn && !isMisspeltIn(table, matched, q) {
			headers = append(headers, q.Path())
			matched = append(matched, q)
		}
	}
	mappings := table.GetOptions().Columns
	table.ReserveColumns(headers, func(key string) int { return find.findLateColumn(key, mappings, matched) })
}

// isMisspeltIn reports whether a column of table that has no question in matched resembles q.
func isMisspeltIn(table *data.Table, matched []Question, q Question) bool {
	for index, header := range table.Header {
		if matched[index].Fact == nil && table.Names[index].Mapping == nil && q.isMisspeltAs(header) {
			return true
		}
	}
	return false
}

// findLateColumn returns the index in matched of the question that key names, data.Misspelt if key
// resembles one or adds a unit to it, or else -1.
func (find FactFinder) findLateColumn(key string, mappings []kb.ColumnMapping, matched []Question) int {
	if index := slices.IndexFunc(mappings, func(mapping kb.ColumnMapping) bool { return value.FoldName(mapping.Header) == value.FoldName(key) }); index >= 0 {
		key = mappings[index].Fact
	}
	named, unit := find.parseHeader(key)
	for index, q := range matched {
		switch {
		case q.Fact == nil || key == "":
		case named.Fact == nil && q.isMisspeltAs(key):
			return data.Misspelt
		case named.Fact == nil || !named.overlaps(q):
		case named.Fact == q.Fact && unit == "":
			return index
		default:
			return data.Misspelt
		}
	}
	return -1
}
