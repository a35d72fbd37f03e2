package mapping

import (
	"context"
	"slices"

	"idss/consult/view"
	"idss/kb"
	"idss/kb/data"
	"idss/kb/value"
)

// Choose sets option to choice, the Value of one of its view.MappingChoices, and updates the
// current problem.
func (m *Mapping) Choose(ctx context.Context, option view.MappingOption, choice string) {
	switch option.Kind {
	case view.FieldOption:
		m.assignField(option.ColumnIndex, choice)
	case view.UnitOption:
		m.setColumnMapping(option.ColumnIndex, appendUnit(m.questions[option.ColumnIndex].Path(), choice))
	case view.SheetOption:
		m.file.Sheet = choice
		m.switchTable(ctx)
	case view.EncodingOption:
		m.file.Encoding = choice
		m.switchTable(ctx)
	case view.DecimalMarkOption:
		m.file.DecimalMark, _ = value.ParseDecimalMark(choice)
	case view.DateOrderOption:
		m.file.DateOrder, _ = value.ParseDateOrder(choice)
	}
	if m.sample != nil {
		m.checkSample(ctx)
	}
}

// assignField makes the column at index the only one for the field at path. If path is "", the
// column is not used. A column that keeps its field also keeps its unit.
func (m *Mapping) assignField(index int, path string) {
	unit := ""
	if path != "" && m.getFieldPath(index) == path {
		unit = m.getChosenUnit(index)
	}
	for otherIndex := range m.questions {
		if otherIndex != index && path != "" && m.getFieldPath(otherIndex) == path {
			m.setColumnMapping(otherIndex, "")
		}
	}
	m.setColumnMapping(index, appendUnit(path, unit))
}

// setColumnMapping replaces the mapping of the column at index with one to fact.
func (m *Mapping) setColumnMapping(index int, fact string) {
	header := m.identifyColumn(index)
	m.file.Columns = slices.DeleteFunc(slices.Clone(m.file.Columns), func(c kb.ColumnMapping) bool { return c.Header == header })
	m.file.Columns = append(m.file.Columns, kb.ColumnMapping{Header: header, Fact: fact})
}

// identifyColumn returns the header of the column at index, or its letter if the header is empty
// or would also select another column.
func (m *Mapping) identifyColumn(index int) string {
	headers := m.sample.Table.Header
	key := value.FoldName(headers[index])
	for otherIndex, other := range headers {
		name, _ := data.CutUnit(other)
		if key == "" || otherIndex != index && (key == value.FoldName(other) || key == value.FoldName(name)) {
			return data.FormatColumnLetter(index)
		}
	}
	return headers[index]
}

// getFieldPath returns the path of the field of the column at index, or "" if it is not used.
func (m *Mapping) getFieldPath(index int) string {
	if m.questions[index].Fact == nil {
		return ""
	}
	return m.questions[index].Path()
}

// getChosenUnit returns the unit that the user gave the column at index, or "".
func (m *Mapping) getChosenUnit(index int) string {
	header := m.identifyColumn(index)
	for _, mapping := range m.file.Columns {
		if mapping.Header == header {
			_, unit := data.CutUnit(mapping.Fact)
			return unit
		}
	}
	return ""
}

// appendUnit returns path as a header with unit, or unchanged if unit is "".
func appendUnit(path, unit string) string {
	if unit == "" {
		return path
	}
	return path + " (" + unit + ")"
}

// switchTable loads the sample for a new sheet or encoding. The column mappings become those that
// its headers had earlier in this edit, or else the remembered ones.
func (m *Mapping) switchTable(ctx context.Context) {
	if m.sample != nil {
		m.columnsByLayout[hashHeaders(m.sample.Table)] = m.file.Columns
	}
	m.file.Columns = nil
	m.err = m.loadSample(ctx, m.file.Sheet)
	if m.err != nil {
		return
	}
	layout := hashHeaders(m.sample.Table)
	if earlier, wasVisited := m.columnsByLayout[layout]; wasVisited {
		m.file.Columns = earlier
		return
	}
	m.isRemembered = false
	m.droppedNotes = nil
	if index := slices.IndexFunc(m.entries, func(e entry) bool { return e.HeadersHash == layout }); index >= 0 {
		m.applyEntry(ctx, m.entries[index])
	}
}
