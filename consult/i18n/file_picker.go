package i18n

import (
	"slices"
	"strconv"

	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
)

// FormatReadSummary returns lines that report which rows and columns of file were read or skipped.
func (p Printer) FormatReadSummary(file string, reading *columns.ReadResult) []string {
	lines := []string{p.Sprintf(catalog.FileReadSummary, p.FormatRowCount(reading.RowCount), p.FormatSheetOf(file, reading.Table), p.JoinAnd(p.quoteAll(reading.Headers())))}
	if len(reading.Unmatched) > 0 {
		lines = append(lines, p.FormatNames(catalog.UnusedColumn, reading.Unmatched))
	}
	var defaulted []string
	for _, question := range reading.Defaulted {
		defaulted = append(defaulted, question.Path())
	}
	if defaulted != nil {
		lines = append(lines, p.FormatNames(catalog.FieldsDefaulted, defaulted))
	}
	for _, cellErr := range reading.CellErrors {
		lines = append(lines, p.Sprintf(catalog.CellTreatedAsUnknown, p.FormatError(cellErr)))
	}
	if more := reading.InvalidCellCount - len(reading.CellErrors); more > 0 {
		lines = append(lines, p.Sprintf(catalog.MoreCellsUnknown, strconv.Itoa(more)))
	}
	return slices.Concat(lines, p.FormatRowNote(catalog.TotalsExcluded, reading.TotalLines), p.FormatRowNote(catalog.TextRowIncluded, reading.AmbiguousLines), p.FormatRowNote(catalog.NotesExcluded, reading.NoteLines))
}

// FormatSheetOf returns file, the name of the file of table, followed by its sheet or database table if it has one.
func (p Printer) FormatSheetOf(file string, table *data.Table) string {
	switch {
	case table.Sheet == "":
		return file
	case table.HeaderLine == 0:
		return p.Sprintf(catalog.FileTableName, file, p.Quote(table.Sheet))
	}
	return p.Sprintf(catalog.FileSheetName, file, p.Quote(table.Sheet))
}

// FormatNames returns message filled in with the quoted names.
func (p Printer) FormatNames(message catalog.Message, names []string) string {
	return p.Sprintf(message, p.joinFirst(p.quoteAll(names)))
}

// FormatRowNote returns message filled in with the row numbers in lines, or nil if there are none.
func (p Printer) FormatRowNote(message catalog.Message, lines []int) []string {
	var rows []string
	for _, line := range lines {
		rows = append(rows, strconv.Itoa(line))
	}
	switch len(rows) {
	case 0:
		return nil
	case 1:
		return []string{p.Sprintf(message, p.Sprintf(catalog.RowNumber, rows[0]))}
	}
	return []string{p.Sprintf(message, p.Sprintf(catalog.RowNumbers, p.joinFirst(rows)))}
}

// maxListedItems is how many items of a note are listed before the rest are counted.
const maxListedItems = 20

// joinFirst joins the first of items, and the count of the rest.
func (p Printer) joinFirst(items []string) string {
	if len(items) > maxListedItems {
		items = append(slices.Clip(items[:maxListedItems]), p.Sprintf(catalog.OtherItems, p.FormatInt(len(items)-maxListedItems)))
	}
	return p.JoinAnd(items)
}
