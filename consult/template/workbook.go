package template

import (
	"errors"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/xuri/excelize/v2"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// choicesSheet holds the items of the drop-down lists that cannot be stored inline. It is hidden,
// so a reader never takes it for the data.
const choicesSheet = "idss_choices"

// Widths, in characters.
const (
	minColumnWidth = 12
	minTextWidth   = 20
	maxColumnWidth = 44
	columnPadding  = 3
	commentWidth   = 48
)

// The size of a character in a comment.
const (
	characterPixels = 7
	linePixels      = 20
)

// A workbookWriter builds the workbook of a Template.
type workbookWriter struct {
	*Template
	book      *excelize.File
	dataSheet string
}

// writeWorkbook writes t to out as an .xlsx file.
func (t *Template) writeWorkbook(out io.Writer) error {
	w := workbookWriter{Template: t, book: excelize.NewFile(), dataSheet: t.printer.Sprintf(catalog.TemplateSheetName)}
	defer w.book.Close()
	if err := w.book.SetSheetName(w.book.GetSheetName(0), w.dataSheet); err != nil {
		return err
	}
	for i, column := range t.Columns {
		letter, err := excelize.ColumnNumberToName(i + 1)
		if err != nil {
			return err
		}
		err = errors.Join(w.formatColumn(letter, column), w.writeHeader(letter, column), w.addValidation(letter, column))
		if err != nil {
			return err
		}
	}
	panes := excelize.Panes{
		Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft",
		Selection: []excelize.Selection{{SQRef: "A2", ActiveCell: "A2", Pane: "bottomLeft"}},
	}
	if err := w.book.SetPanes(w.dataSheet, &panes); err != nil {
		return err
	}
	return w.book.Write(out)
}

// formatColumn sets the width and the number format of the column called letter.
func (w *workbookWriter) formatColumn(letter string, column Column) error {
	if err := w.book.SetColWidth(w.dataSheet, letter, letter, float64(w.computeWidth(column))); err != nil {
		return err
	}
	return w.setNumberFormat(w.dataSheet, letter, column.Fact)
}

// setNumberFormat formats the whole column called letter of sheet for answers to fact. It adds no
// cells, so the sheet has no empty rows.
func (w *workbookWriter) setNumberFormat(sheet, letter string, fact *kb.Fact) error {
	format := getNumberFormat(fact)
	if format == "" {
		return nil
	}
	style, err := w.book.NewStyle(&excelize.Style{CustomNumFmt: &format})
	if err != nil {
		return err
	}
	return w.book.SetColStyle(sheet, letter, style)
}

// getNumberFormat returns the format code for answers to fact, or "" for the general format. The
// text format keeps a spreadsheet from converting 007 to 7, or 1-2 to a date.
func getNumberFormat(fact *kb.Fact) string {
	decimals := "." + strings.Repeat("0", min(max(fact.Decimals, 2), value.SignificantDigits))
	switch kind := fact.Type.Kind; {
	case kind == value.Boolean, kind == value.Number && fact.HypothesisType != nil:
		return ""
	case kind == value.Date:
		return "yyyy-mm-dd"
	case kind != value.Number:
		return "@"
	case fact.IsPercent():
		return "0" + decimals + "%"
	case fact.IsMoney() && fact.Domain.IntegersOnly:
		return "#,##0"
	case fact.IsMoney():
		return "#,##0" + decimals
	}
	return ""
}

// computeWidth returns a width that fits the header and the choices of column.
func (t *Template) computeWidth(column Column) int {
	width := ansi.StringWidth(column.Header)
	for _, choice := range listChoices(column.Fact) {
		width = max(width, ansi.StringWidth(t.formatChoice(column.Fact, choice)))
	}
	if kind := column.Fact.Type.Kind; kind == value.Text || kind == value.List || column.Fact.IsMoney() {
		width = max(width, minTextWidth)
	}
	return min(max(width+columnPadding, minColumnWidth), maxColumnWidth)
}

// writeHeader writes the header cell of the column called letter, with the full help as its
// comment.
func (w *workbookWriter) writeHeader(letter string, column Column) error {
	style, err := w.book.NewStyle(&excelize.Style{
		Font:      &excelize.Font{Bold: true},
		Fill:      excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"DDE6F0"}},
		Alignment: &excelize.Alignment{WrapText: true, Vertical: "center"},
	})
	if err != nil {
		return err
	}
	cell := letter + "1"
	help := w.formatHelp(column)
	lineCount := 2 + strings.Count(ansi.Wrap(help, commentWidth, ""), "\n")
	comment := excelize.Comment{Author: "idss", Cell: cell, Text: help, Width: commentWidth * characterPixels, Height: uint(lineCount * linePixels)}
	return errors.Join(
		w.book.SetCellStr(w.dataSheet, cell, column.Header),
		w.book.SetCellStyle(w.dataSheet, cell, cell, style),
		w.book.AddComment(w.dataSheet, comment),
	)
}

// writeChoices writes cells, the drop-down items of fact, to the column called letter of
// choicesSheet. It adds that sheet if necessary.
func (w *workbookWriter) writeChoices(letter string, fact *kb.Fact, cells []any) error {
	if _, err := w.book.NewSheet(choicesSheet); err != nil {
		return err
	}
	return errors.Join(
		w.book.SetSheetVisible(choicesSheet, false),
		w.setNumberFormat(choicesSheet, letter, fact),
		w.book.SetSheetCol(choicesSheet, letter+"1", &cells),
	)
}
