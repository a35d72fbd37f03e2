package present

import (
	"idss/consult/datafile"
	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/value"
)

// BuildFilePreview describes report, the result of reading a file in answer to question. It
// formats the first maxRows rows, with their values as they were parsed.
func BuildFilePreview(printer i18n.Printer, question *view.Question, report datafile.Report, maxRows int) view.FilePreview {
	name := value.SanitizeLine(report.File.DisplayName())
	if report.ReadResult == nil {
		return view.FilePreview{Summary: []string{printer.Sprintf(catalog.FileQueryDeferred, name)}}
	}
	items := []value.Value{report.Value}
	if question.IsList {
		items = report.Value.Items()
	}
	preview := view.FilePreview{
		Summary:   printer.FormatReadSummary(name, report.ReadResult),
		Rows:      make([][]string, max(report.RowCount, len(items))),
		ItemCount: len(items),
	}
	for _, column := range report.Columns {
		fact := column.Fact
		preview.Columns = append(preview.Columns, figure.Column{Title: fact.GetTitle(printer.Lang), Numeric: fact.Type.Kind == value.Number})
		for row, item := range items[:max(0, min(len(items), maxRows))] {
			if question.Kind == view.RecordsInput && item.IsList() {
				item = column.GetAnswer(item.Items())
			}
			cell := "–"
			if item != value.Blank {
				cell = printer.FormatValue(&fact.FormatSpec, item)
			}
			preview.Rows[row] = append(preview.Rows[row], cell)
		}
	}
	return preview
}
