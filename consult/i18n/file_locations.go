package i18n

import (
	"cmp"
	"path/filepath"
	"strconv"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/value"
)

// FormatFileLocation formats location, as in "book.xlsx › Loans, row 5". The location of a row
// omits the file's directory, because an explanation repeats it on many lines.
func (p Printer) FormatFileLocation(location infer.FileLocation) string {
	text := location.File
	if location.Row > 0 && !data.IsDatabaseURL(text) {
		text = filepath.Base(text)
	}
	if location.Sheet != "" {
		text += " › " + location.Sheet
	}
	if location.Row > 0 {
		text = p.SprintfSpaced(catalog.FileRow, text, strconv.Itoa(location.Row))
	}
	return value.SanitizeLine(text)
}

// LocateRule returns the row of a data file from which rule was read, or zero if rule is written in
// the base.
func LocateRule(rule *kb.Rule) infer.FileLocation {
	file := rule.Span.File
	if file == nil || !file.IsGrid {
		return infer.FileLocation{}
	}
	return infer.FileLocation{File: file.Name, Sheet: file.Sheet, Row: rule.Span.Line()}
}

// FormatTableRow cites rule, a row of a decision table, by the table's title. It gives the row's
// location if the table is in a data file, and otherwise its position in the table.
func (p Printer) FormatTableRow(rule *kb.Rule) string {
	title := cmp.Or(p.Localize(rule.Title), value.SanitizeLine(rule.Name))
	if location := LocateRule(rule); location.File != "" {
		return p.Sprintf(catalog.Parenthesized, title, p.FormatFileLocation(location))
	}
	return p.SprintfSpaced(catalog.InRow, title, strconv.Itoa(rule.RowNumber))
}
