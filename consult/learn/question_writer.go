package learn

import (
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/dataset"
	"idss/kb/method/model"
	"idss/kb/value"
)

// writeType writes the keys that declare column's type, and its header as an alias if that is
// not its name.
func (w *baseWriter) writeType(column *dataset.Column, isInteger bool) {
	if header := w.headers[column.Name]; header != column.Name {
		w.writeLine("aliases = [%s]", quoteString(header))
	}
	switch kind := column.Format.Type.Kind; {
	case kind == value.Choice:
		w.writeChoices(column)
	case kind == value.Boolean:
		w.writeLine(`type = "bool"`)
	case kind == value.Date:
		w.writeLine(`type = "date"`)
	case column.Levels != nil:
		w.writeLine("choices = %s", formatArray(column.Levels))
	case column.Format.IsPercent():
		w.writeLine("type = \"number\"\nunit = \"%%\"")
	case column.Format.Unit != value.LocalizedText{}:
		w.writeLine("type = \"number\"\nunit = %s", quoteString(column.Format.Unit.In(value.English)))
	case isInteger:
		w.writeLine(`type = "integer" # as every past case is; "number" takes fractions too`)
	default:
		w.writeLine(`type = "number"`)
	}
}

// writeChoices declares each level of column under its exact text, with an alias if a table cell
// cannot hold that text. An input also gets a fallback choice.
func (w *baseWriter) writeChoices(column *dataset.Column) {
	names := w.getChoiceNames(column)
	if names.fallback == "" && slices.Equal(names.cells, column.Levels) {
		w.writeLine("choices = %s", formatArray(quoteAll(column.Levels)))
		return
	}
	for i, level := range column.Levels {
		label := "{}"
		if names.cells[i] != level {
			label = "{ aliases = [" + quoteString(names.cells[i]) + "] }"
		}
		w.writeLine("choices.%s = %s", formatKey(level), label)
	}
	if names.fallback != "" {
		english, chinese := i18n.Printer{Lang: value.English}, i18n.Printer{Lang: value.Chinese}
		w.writeLine("choices.%s = { en = %s, zh = %s, fallback = true }", names.fallback,
			quoteString(english.Sprintf(catalog.FallbackChoice)), quoteString(chinese.Sprintf(catalog.FallbackChoice)))
	}
}

var questionNameEscaper = strings.NewReplacer("{", "{{", "}", "}}", "_", " ")

// writeQuestion declares the question for column. Its help text shows the range in stats.
func (w *baseWriter) writeQuestion(column *dataset.Column, stats *model.Field, isInteger bool) {
	w.writeLine("\n[facts.%s]", formatKey(column.Name))
	name, ask := questionNameEscaper.Replace(column.Name), catalog.AskColumn
	if column.Format.Type.Kind == value.Boolean {
		ask = catalog.AskYesNo
	} else if column.Levels != nil {
		ask = catalog.AskChoice
	}
	w.writeLocalized("ask", func(printer i18n.Printer) string { return printer.SprintfSpaced(ask, name) })
	if column.Levels == nil {
		w.writeLocalized("help", func(printer i18n.Printer) string {
			return printer.SprintfSpaced(catalog.TrainingRange, formatAnswer(printer, column, stats.Min), formatAnswer(printer, column, stats.Max))
		})
	}
	w.writeType(column, isInteger)
	switch {
	case column.Levels == nil:
		w.writeLine(`familiar = "[%s..%s]"`, column.FormatCell(stats.Min), column.FormatCell(stats.Max))
	case column.Format.Type.Kind == value.Boolean:
		w.writeLine(`familiar = "true, false" # so that a missing answer is flagged`)
	}
}

// formatAnswer formats x as a user would type it for column.
func formatAnswer(printer i18n.Printer, column *dataset.Column, x float64) string {
	if column.Format.IsPercent() {
		return printer.FormatEncodedValue(column, x)
	}
	return column.FormatCell(x)
}
