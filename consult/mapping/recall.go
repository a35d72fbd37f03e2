package mapping

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

// hashHeaders identifies the headers of table. They are not stored as text, because the first row
// of a file without a header holds data.
func hashHeaders(table *data.Table) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(table.Header, "\x00"))))
}

// getQuestionKey returns the key of the question, which is the same for each record of a list.
func (m *Mapping) getQuestionKey() questionKey {
	recordIndex := regexp.MustCompile(`\[\d+\]`)
	return questionKey{Base: cases.GetOrigin(m.sess.Base), Question: recordIndex.ReplaceAllString(m.path, "")}
}

// recall applies the newest entry whose layout the file has.
func (m *Mapping) recall(ctx context.Context) {
	m.entries, m.storeErr = m.store.listEntries(m.getQuestionKey())
	if len(m.entries) == 0 {
		return
	}
	table, err := m.readHeader(ctx, kb.FileOptions{})
	hasOneLayout := err == nil && !table.HasSheets // so other entries need not open the file
	for _, e := range m.entries {
		if hasOneLayout && hashHeaders(table) != e.HeadersHash {
			continue
		}
		if m.matchEntry(ctx, e) {
			return
		}
	}
}

// matchEntry applies e if the table that the reader chooses has its headers, and reports whether
// the file has them anywhere. It never selects the sheet of e by name: it only sets m.lastSheet.
func (m *Mapping) matchEntry(ctx context.Context, e entry) bool {
	options := kb.FileOptions{Columns: e.listMappings()}
	table, err := m.readHeader(ctx, options)
	if hasCode(err, data.NotUTF8) && e.Encoding != "" {
		options.Encoding = e.Encoding
		table, err = m.readHeader(ctx, options)
	}
	if err == nil && hashHeaders(table) == e.HeadersHash {
		m.file.Encoding = options.Encoding
		if e.Encoding != "" && hasCode(m.scanRows(ctx, options, func(*data.Row) {}), data.NotUTF8) {
			m.file.Encoding = e.Encoding
		}
		m.isRemembered = m.file.Encoding != ""
		if m.loadSample(ctx, table.Sheet) == nil {
			m.applyEntry(ctx, e)
		}
		return true
	}
	if e.Sheet == "" {
		return false
	}
	table, err = m.readHeader(ctx, kb.FileOptions{Sheet: e.Sheet})
	if err == nil && table.HasSheets && hashHeaders(table) == e.HeadersHash {
		m.lastSheet = table.Sheet
	}
	return m.lastSheet != ""
}

// applyEntry adopts the choices of e for the sampled table, except those that the base or the
// file now contradicts.
func (m *Mapping) applyEntry(ctx context.Context, e entry) {
	m.file.Columns = m.filterColumns(e)
	m.resolveColumns(ctx)
	mark, _ := value.ParseDecimalMark(e.DecimalMark)
	notation := m.filterNotation(ctx, value.Notation{DecimalMark: mark, DateOrder: e.DateOrder})
	m.file.DecimalMark = cmp.Or(m.file.DecimalMark, notation.DecimalMark)
	m.file.DateOrder = cmp.Or(m.file.DateOrder, notation.DateOrder)
	m.isRemembered = m.isRemembered || m.file.Columns != nil || notation != value.Notation{}
}

// filterColumns returns the mappings of e to facts that still exist. They lose their units if the
// units above the header have changed.
func (m *Mapping) filterColumns(e entry) (mappings []kb.ColumnMapping) {
	find := columns.NewFactFinder(m.fact)
	hasSameUnits := slices.Equal(e.StatedUnits, m.sample.Table.StatedUnits)
	hasDroppedUnit := false
	for _, mapping := range e.listMappings() {
		if mapping.Fact != "" && !find.IsKnownHeader(mapping.Fact) {
			continue
		}
		path, unit := data.CutUnit(mapping.Fact)
		if unit != "" && !hasSameUnits {
			mapping.Fact = path
			hasDroppedUnit = true
		}
		mappings = append(mappings, mapping)
	}
	if hasDroppedUnit {
		m.droppedNotes = append(m.droppedNotes, catalog.MappingUnitsDropped)
	}
	return mappings
}

// filterNotation returns remembered without the parts that any cell of a used column contradicts.
func (m *Mapping) filterNotation(ctx context.Context, remembered value.Notation) value.Notation {
	if remembered == (value.Notation{}) {
		return remembered
	}
	kept := remembered
	checkRow := func(row *data.Row) {
		for index, q := range m.questions {
			if q.Fact != nil && index < len(row.Cells) && row.IsText(index) {
				kept = removeContradicted(kept, q.Fact.Type.Kind, row.Cells[index])
			}
		}
	}
	options := m.file.FileOptions
	options.Sheet = m.sample.Table.Sheet
	_ = m.scanRows(ctx, options, checkRow) // Read reports the error
	if kept.DecimalMark != remembered.DecimalMark {
		m.droppedNotes = append(m.droppedNotes, catalog.MappingMarkDropped)
	}
	if kept.DateOrder != remembered.DateOrder {
		m.droppedNotes = append(m.droppedNotes, catalog.MappingDateOrderDropped)
	}
	return kept
}

// removeContradicted returns notation without the part under which cell, a value of kind, is
// invalid.
func removeContradicted(notation value.Notation, kind value.Kind, cell string) value.Notation {
	if !value.DependsOnNotation(cell, kind) {
		return notation
	}
	_, err := notation.Normalize(cell, kind)
	switch {
	case err != nil && kind == value.Number:
		notation.DecimalMark = 0
	case err != nil:
		notation.DateOrder = ""
	}
	return notation
}

// scanRows calls visit for each row of the whole file.
func (m *Mapping) scanRows(ctx context.Context, options kb.FileOptions, visit func(*data.Row)) error {
	table, err := m.openTable(ctx, options)
	if err != nil {
		return err
	}
	defer table.Close()
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		visit(row)
	}
	return nil
}

// Remember stores the choices for the file's layout, in place of any earlier ones.
func (m *Mapping) Remember(ctx context.Context) error {
	if m.sample == nil {
		return nil
	}
	return m.store.putEntry(ctx, entry{
		questionKey: m.getQuestionKey(),
		HeadersHash: hashHeaders(m.sample.Table),
		StatedUnits: m.sample.Table.StatedUnits,
		Sheet:       m.file.Sheet,
		Encoding:    m.file.Encoding,
		DecimalMark: formatMark(m.file.DecimalMark),
		DateOrder:   m.file.DateOrder,
		Columns:     toColumnEntries(m.file.Columns),
	})
}

// formatMark returns mark as text, or "" if it is unknown.
func formatMark(mark value.DecimalMark) string {
	if mark == 0 {
		return ""
	}
	return string(rune(mark))
}

// IsRemembered reports whether any remembered choice was applied.
func (m *Mapping) IsRemembered() bool { return m.isRemembered }

// ListWarnings returns the sentences that say why remembered choices were not applied.
func (m *Mapping) ListWarnings(printer i18n.Printer) (warnings []string) {
	for _, note := range m.droppedNotes {
		warnings = append(warnings, printer.Sprintf(note))
	}
	if m.storeErr != nil {
		warnings = append(warnings, printer.Sprintf(catalog.MappingStoreUnreadable, value.SanitizeLine(printer.FormatError(m.storeErr))))
	}
	return warnings
}
