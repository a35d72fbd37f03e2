package mapping

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"unicode"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

// commonEncodings holds the encodings that are offered in each language, the likeliest first. The
// empty one is UTF-8.
var commonEncodings = [...][]string{
	value.English: {"", "windows-1252", "gb18030", "big5", "shift_jis", "utf-16le"},
	value.Chinese: {"", "gb18030", "big5", "windows-1252", "shift_jis", "utf-16le"},
}

// Showing a row of each sheet opens the file once for each, so it is limited to small files.
const (
	maxDetailedSheetCount = 20
	maxDetailedFileBytes  = 2 << 20
)

// ListChoices returns the values that option can take, each with its effect on a sample cell.
func (m *Mapping) ListChoices(ctx context.Context, printer i18n.Printer, option view.MappingOption) view.MappingChoiceList {
	switch option.Kind {
	case view.FieldOption:
		return m.listFieldChoices(printer, option.ColumnIndex)
	case view.UnitOption:
		return m.listUnitChoices(ctx, printer, option.ColumnIndex)
	case view.SheetOption:
		return m.listSheetChoices(ctx, printer)
	case view.EncodingOption:
		return m.listEncodingChoices(ctx, printer)
	}
	return m.listNotationChoices(ctx, printer, option.Kind)
}

// findChoice returns the index of the choice whose Value is expected, or 0.
func findChoice(choices []view.MappingChoice, expected string) int {
	return max(0, slices.IndexFunc(choices, func(choice view.MappingChoice) bool { return choice.Value == expected }))
}

// newColumnChoiceList returns an empty list that asks prompt about the column at index.
func (m *Mapping) newColumnChoiceList(printer i18n.Printer, prompt catalog.Message, index int) view.MappingChoiceList {
	header := printer.Sprintf(catalog.MappingNoHeader)
	if text := m.sample.Table.Header[index]; text != "" {
		header = printer.Quote(text)
	}
	return view.MappingChoiceList{Prompt: printer.Sprintf(prompt, data.FormatColumnLetter(index), header), Samples: m.listSampleCells(index)}
}

// listFieldChoices returns every field, and then "not used".
func (m *Mapping) listFieldChoices(printer i18n.Printer, index int) view.MappingChoiceList {
	list := m.newColumnChoiceList(printer, catalog.MappingAskField, index)
	likelyPath := m.guessFieldPath(index)
	for _, field := range columns.ListFields(m.fact) {
		described := m.describeField(printer, field)
		choice := view.MappingChoice{Value: field.Path(), Label: described.Label}
		switch {
		case described.Letter != "":
			choice.Detail = printer.Sprintf(catalog.MappingInColumn, described.Letter)
		case described.IsRequired:
			choice.Detail = printer.Sprintf(catalog.MappingRequired)
		}
		if likelyPath == "" && described.Letter == "" {
			likelyPath = choice.Value
		}
		list.Choices = append(list.Choices, choice)
	}
	list.Choices = append(list.Choices, view.MappingChoice{Label: printer.Sprintf(catalog.MappingNotUsed)})
	list.DefaultIndex = findChoice(list.Choices, likelyPath)
	return list
}

// guessFieldPath returns the field of the column at index, or else the one that the current
// problem suggests for it, or "".
func (m *Mapping) guessFieldPath(index int) string {
	columnErr, ok := errors.AsType[*columns.Error](m.err)
	if !ok || isUsed(m.questions[index]) {
		return m.getFieldPath(index)
	}
	for _, missing := range columnErr.Missing {
		if m.findSimilarColumn(missing) == index {
			return missing.Path
		}
	}
	if columnErr.Code == columns.UnmatchedDefault {
		return columnErr.Path
	}
	return ""
}

// listSheetChoices returns every sheet or table, with its first row if the file is small.
func (m *Mapping) listSheetChoices(ctx context.Context, printer i18n.Printer) view.MappingChoiceList {
	list := view.MappingChoiceList{Prompt: printer.Sprintf(catalog.FileSheet)}
	sheets := m.listSheets(ctx)
	info, err := os.Stat(m.file.Path)
	isDetailed := err == nil && info.Size() <= maxDetailedFileBytes && len(sheets) <= maxDetailedSheetCount
	for _, sheet := range sheets {
		choice := view.MappingChoice{Value: sheet, Label: formatCell(sheet)}
		if sheet == m.lastSheet {
			choice.Label = printer.Sprintf(catalog.MappingLastChoice, choice.Label)
		}
		if isDetailed {
			choice.Detail = m.formatFirstRow(ctx, sheet)
		}
		list.Choices = append(list.Choices, choice)
	}
	list.DefaultIndex = findChoice(list.Choices, m.guessSheet())
	return list
}

// guessSheet returns the current sheet, or else the remembered one, or else the first that fits.
func (m *Mapping) guessSheet() string {
	dataErr, isDataErr := errors.AsType[*data.Error](m.err)
	switch {
	case m.sample != nil:
		return m.sample.Table.Sheet
	case m.lastSheet == "" && isDataErr && len(dataErr.Names) > 0:
		return dataErr.Names[0]
	}
	return m.lastSheet
}

// formatFirstRow returns the first cells below the header of sheet, or "" if it has none.
func (m *Mapping) formatFirstRow(ctx context.Context, sheet string) string {
	sample, err := m.readRows(ctx, sheet, "", 1)
	if err != nil || len(sample.Rows) == 0 {
		return ""
	}
	var cells []string
	for _, cell := range sample.Rows[0].Cells {
		if text := formatCell(cell); text != "" && len(cells) < maxShownCellCount {
			cells = append(cells, text)
		}
	}
	return strings.Join(cells, " · ")
}

// listEncodingChoices returns the common encodings, each with a cell that it decodes. If the
// current one fails, the default is the first that does not.
func (m *Mapping) listEncodingChoices(ctx context.Context, printer i18n.Printer) view.MappingChoiceList {
	list := view.MappingChoiceList{Prompt: printer.Sprintf(catalog.MappingAskEncoding)}
	rowCount := sampleRowCount
	needsDefault := hasCode(m.err, data.NotUTF8, data.WrongEncoding)
	if dataErr, ok := errors.AsType[*data.Error](m.err); ok && needsDefault {
		rowCount = max(rowCount, dataErr.Line)
	}
	encodings := commonEncodings[printer.Lang]
	list.DefaultIndex = max(0, slices.Index(encodings, m.file.Encoding))
	for index, encoding := range encodings {
		sample, err := m.readRows(ctx, "", encoding, rowCount)
		choice := view.MappingChoice{Value: encoding, Label: formatEncoding(encoding), Detail: findNonASCIICell(sample)}
		switch {
		case err != nil:
			choice.Detail = printer.Sprintf(catalog.MappingUnreadable)
		case needsDefault && encoding != m.file.Encoding:
			list.DefaultIndex = index
			needsDefault = false
		}
		list.Choices = append(list.Choices, choice)
	}
	return list
}

// findNonASCIICell returns the first header or cell of sample whose reading depends on the
// encoding, or "". sample may be nil.
func findNonASCIICell(sample *data.Sample) string {
	if sample == nil {
		return ""
	}
	isNonASCII := func(cell string) bool {
		return strings.ContainsFunc(cell, func(r rune) bool { return r > unicode.MaxASCII })
	}
	for _, row := range slices.Concat([]data.Row{{Cells: sample.Table.Header}}, sample.Rows) {
		if index := slices.IndexFunc(row.Cells, isNonASCII); index >= 0 {
			return formatCell(row.Cells[index])
		}
	}
	return ""
}

// formatReading returns a cell with the value that it is read as.
func formatReading(cell, reading string) string {
	return formatCell(cell) + " → " + value.SanitizeLine(reading)
}
