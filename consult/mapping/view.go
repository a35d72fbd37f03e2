package mapping

import (
	"context"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Limits on the cells that are shown for a column.
const (
	maxShownCellCount  = 5
	maxShownCellLength = 40
)

// BuildView describes the current state. It does not access the file.
func (m *Mapping) BuildView(ctx context.Context, printer i18n.Printer) view.Mapping {
	result := view.Mapping{
		FileName:     value.SanitizeLine(m.file.DisplayName()),
		Settings:     m.listSettings(ctx, printer),
		Problem:      m.describeProblem(printer),
		IsRemembered: m.isRemembered,
		Warnings:     m.ListWarnings(printer),
	}
	if m.sample == nil {
		return result
	}
	for index := range m.questions {
		result.Columns = append(result.Columns, m.describeColumn(printer, index))
	}
	for _, field := range columns.ListFields(m.fact) {
		result.Fields = append(result.Fields, m.describeField(printer, field))
	}
	switch {
	case m.err != nil:
	case m.sample.IsComplete:
		result.Status = printer.Sprintf(catalog.MappingAllRowsRead, printer.FormatRowCount(m.rowCount))
	default:
		result.Status = printer.Sprintf(catalog.MappingFirstRowsRead, printer.FormatInt(sampleRowCount))
	}
	return result
}

func (m *Mapping) describeColumn(printer i18n.Printer, index int) view.MappedColumn {
	column := view.MappedColumn{Letter: data.FormatColumnLetter(index), Header: formatCell(m.sample.Table.Header[index]), Samples: m.listSampleCells(index)}
	q := m.questions[index]
	if !isUsed(q) {
		return column
	}
	column.Field = formatField(printer, q)
	column.AcceptsUnit = q.Fact.Type.Kind == value.Number
	if unit := m.getChosenUnit(index); unit != "" {
		column.Field = printer.Sprintf(catalog.MappingFieldWithUnit, column.Field, formatUnit(printer, unit))
	}
	return column
}

func (m *Mapping) describeField(printer i18n.Printer, field columns.Question) view.MappedField {
	isOptional := func(fact *kb.Fact) bool { return !m.sess.Files().IsColumnRequired(fact, true) }
	result := view.MappedField{
		Label:      formatField(printer, field),
		IsRequired: m.fact.RecordFrame() == nil || !isOptional(field.Fact) && !slices.ContainsFunc(field.Parents, isOptional),
	}
	if index := slices.IndexFunc(m.questions, func(q columns.Question) bool { return isUsed(q) && field.IsWithin(q) }); index >= 0 {
		result.Letter = data.FormatColumnLetter(index)
	}
	return result
}

// listSampleCells returns the first distinct cells of the column at index that are not blank.
func (m *Mapping) listSampleCells(index int) (cells []string) {
	for _, row := range m.sample.Rows {
		cell := formatCell(row.Cells[index])
		if cell != "" && !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
		if len(cells) == maxShownCellCount {
			break
		}
	}
	return cells
}

// formatCell returns text from a file as one short line without control characters.
func formatCell(text string) string {
	return value.SanitizeLine(syntax.Truncate(strings.TrimSpace(text), maxShownCellLength))
}

// listSettings returns the options of the whole file that apply to its format.
func (m *Mapping) listSettings(ctx context.Context, printer i18n.Printer) (settings []view.MappingSetting) {
	addSetting := func(kind view.MappingOptionKind, title catalog.Message, choice view.MappingChoice) {
		settings = append(settings, view.MappingSetting{Kind: kind, Title: printer.Sprintf(title), Choice: choice})
	}
	switch {
	case m.sample != nil && m.sample.Table.HasSheets:
		addSetting(view.SheetOption, catalog.MappingSheet, view.MappingChoice{Label: formatCell(m.sample.Table.Sheet)})
	case m.file.Sheet != "":
		addSetting(view.SheetOption, catalog.MappingSheet, view.MappingChoice{Label: formatCell(m.file.Sheet)})
	case hasCode(m.err, data.AmbiguousSheet):
		addSetting(view.SheetOption, catalog.MappingSheet, view.MappingChoice{Label: printer.Sprintf(catalog.MappingNotChosen)})
	default:
		addSetting(view.EncodingOption, catalog.MappingEncoding, view.MappingChoice{Label: formatEncoding(m.file.Encoding), Detail: findNonASCIICell(m.sample)})
	}
	if m.sample != nil {
		addSetting(view.DecimalMarkOption, catalog.MappingDecimalMark, m.describeNotation(ctx, printer, view.DecimalMarkOption, formatMark(m.file.DecimalMark)))
		addSetting(view.DateOrderOption, catalog.MappingDateOrder, m.describeNotation(ctx, printer, view.DateOrderOption, string(m.file.DateOrder)))
	}
	return settings
}
