package present

import (
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/value"
)

// BuildRecordCells returns the table row for the record at index, counted from 0, of the list at path.
func BuildRecordCells(printer i18n.Printer, sess *session.Session, inspector *session.FieldInspector, path string, index int) (cells []view.Cell) {
	for _, ref := range sess.ListCells(path, index) {
		fact := ref.Fact
		cell := view.Cell{
			FieldContent: BuildFieldContent(printer, sess, inspector, ref.Path()),
			Path:         ref.Path(),
			Title:        value.SanitizeLine(fact.GetTitle(printer.Lang)),
			IsNumeric:    fact.Type.Kind == value.Number,
			IsInline:     fact.Type.Kind < value.List && fact.HypothesisType == nil,
		}
		cell.Text = value.SanitizeLine(cell.Text)
		cells = append(cells, cell)
	}
	return cells
}
