package learn

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/dataset"
	"idss/kb/formula"
	"idss/kb/method/model"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A baseWriter generates the TOML text of a base for a trained model.
type baseWriter struct {
	*TrainingPlan
	model        *model.Model
	config       model.Config
	imputedFacts map[int]string // by input index, the fact that a tree compares instead
	choiceNames  map[*dataset.Column]choiceNames
	out          strings.Builder
}

// formatBase returns the TOML text of the base for training's best model.
func (plan *TrainingPlan) formatBase(training *model.Training) string {
	m := training.Model()
	w := &baseWriter{TrainingPlan: plan, model: m, config: training.Config()}
	w.writeHeader()
	w.writeGoal()
	switch m.Method {
	case model.Tree:
		w.writeLine(`combine = "unique" # so that idss check reports rows that overlap`)
		w.writeDecisionTable()
	case model.Scorecard:
		w.writeScorecard()
	case model.Linear:
		w.writeLinearFormula()
	default:
		w.writeLine("formula = %s", quoteString("predict("+w.getModelName()+")"))
		w.writeDecimalPlaces()
		w.writeModelProbability(training)
		w.writeModel()
	}
	w.writeLine("\n\n# The questions, one for each column. Reword them freely, and add min and max where")
	w.writeLine("# an answer has real limits.")
	for i, column := range plan.Inputs {
		w.writeQuestion(column, &m.Inputs[i], isCountColumn(plan.Data.Inputs[i]))
	}
	return w.out.String()
}

func (w *baseWriter) writeLine(format string, args ...any) { fmt.Fprintf(&w.out, format+"\n", args...) }

// quoteString returns text as a one-line TOML string.
func quoteString(text string) string { return syntax.QuoteString(value.SanitizeLine(text)) }

func formatKey(name string) string { return syntax.QuoteKey(value.SanitizeLine(name)) }

// formatArray returns a TOML array of the already formatted items, wrapped if it is long.
func formatArray(items []string) string {
	const width = 88
	if text := strings.Join(items, ", "); len(text) < width-15 {
		return "[" + text + "]"
	}
	lines := []string{" "}
	for _, item := range items {
		if len(lines[len(lines)-1])+len(item) > width && len(lines[len(lines)-1]) > 1 {
			lines = append(lines, " ")
		}
		lines[len(lines)-1] += " " + item + ","
	}
	return "[\n" + strings.Join(lines, "\n") + "\n]"
}

func quoteAll(texts []string) (items []string) {
	for _, text := range texts {
		items = append(items, quoteString(text))
	}
	return items
}

// writeLocalized writes the key name once for each language, with the text that format
// returns.
func (w *baseWriter) writeLocalized(name string, format func(i18n.Printer) string) {
	for lang, code := range value.LangCodes {
		w.writeLine("%s.%s = %s", name, code, quoteString(format(i18n.Printer{Lang: value.Lang(lang)})))
	}
}

// writeHeader writes the opening comments, the title, the description and the goals.
func (w *baseWriter) writeHeader() {
	file := value.SanitizeLine(filepath.Base(w.request.File))
	if data.IsDatabaseURL(w.request.File) { // a base names neither a host nor a password
		file = value.SanitizeLine(cmp.Or(w.File.Sheet, "PostgreSQL"))
	}
	w.writeLine("# Written by idss learn from %s. It is an ordinary base: edit any of it.", file)
	for _, note := range w.FormatOmissions(i18n.Printer{}) {
		w.writeLine("# %s", note)
	}
	w.writeLine("")
	w.writeLocalized("title", func(printer i18n.Printer) string {
		return printer.SprintfSpaced(catalog.LearnedTitle, w.GetGoalName(), file)
	})
	w.writeLocalized("about", func(printer i18n.Printer) string {
		return printer.Sprintf(i18n.LearnerNames[w.model.Method]) + " · " + printer.FormatModelQuality(w.model, w.Target)
	})
	goals := []string{w.GetGoalName()}
	if w.hasProbability() {
		goals = append(goals, w.getProbabilityName())
	}
	w.writeLine("goals = %s", formatArray(quoteAll(goals)))
}

// writeGoal begins the declaration of the fact that the model predicts.
func (w *baseWriter) writeGoal() {
	w.writeLine("\n[facts.%s]", formatKey(w.GetGoalName()))
	if w.Target != nil {
		w.writeType(w.Target, false)
	}
}

// writeDecimalPlaces writes the "places" of a numeric goal, which show three digits of its spread.
func (w *baseWriter) writeDecimalPlaces() {
	if t := w.model.Target; t != nil && t.Levels == nil && w.Target.Format.Type.Kind == value.Number {
		decimalPlaces := 0
		for spread := t.Spread; spread < 100 && decimalPlaces < 20; spread *= 10 {
			decimalPlaces++
		}
		w.writeLine("places = %d", decimalPlaces)
	}
}

// writeModel writes the [models] entry, for a method that is not self-contained.
func (w *baseWriter) writeModel() {
	w.writeLine("\n# The trained model is stored beside this file, and is trained again if the data or")
	w.writeLine("# these settings change. To watch that: idss train %s", value.SanitizeLine(filepath.Base(w.request.Output)))
	if w.model.Method.IsProbabilistic() && w.Target.Levels != nil {
		w.writeLine("# Your own rules can use chance(%s, %s).", w.getModelName(), formatLiteral(w.Target, w.Target.Levels[0]))
	}
	w.writeLine("[models.%s]\nmethod = %q", w.getModelName(), w.model.Method)
	w.writeLine("from = %s", w.formatDataSource())
	if w.Target != nil {
		w.writeLine("target = %s", quoteString(w.Target.Name))
	}
	var inputs []string
	for _, column := range w.Inputs {
		inputs = append(inputs, quoteString(column.Name))
	}
	w.writeLine("inputs = %s", formatArray(inputs))
	w.writeSettings()
}

// formatDataSource returns the TOML value of the model's "from" key.
func (w *baseWriter) formatDataSource() string {
	file, options := quoteString(w.source.relativePath), ""
	if w.source.copyPath != "" { // a copy is always CSV in UTF-8
		return file
	}
	addOption := func(key, text string) {
		if text != "" {
			options += ", " + key + " = " + quoteString(text)
		}
	}
	if w.request.Query == "" {
		addOption("sheet", w.File.Sheet)
	}
	addOption("query", w.request.Query)
	addOption("encoding", w.request.Encoding)
	addOption("date_order", string(w.request.DateOrder))
	if w.request.DecimalMark != 0 {
		addOption("decimal", string(rune(w.request.DecimalMark)))
	}
	var mappings []string
	for _, mapping := range w.request.Columns {
		mappings = append(mappings, quoteString(mapping.Header)+" = "+quoteString(mapping.Fact))
	}
	if mappings != nil {
		options += ", columns = { " + strings.Join(mappings, ", ") + " }"
	}
	if options == "" {
		return file
	}
	return "{ file = " + file + options + " }"
}

// writeSettings writes the changed settings as keys, and those at their defaults as comments.
func (w *baseWriter) writeSettings() {
	defaults := w.Config.Settings()
	for i, setting := range w.config.Settings() {
		text, prefix := setting.Get(), "# "
		if _, err := strconv.ParseFloat(text, 64); err != nil && !strings.HasPrefix(text, "[") {
			text = quoteString(text)
		}
		if setting.Get() != defaults[i].Get() {
			prefix = ""
		}
		w.writeLine("%-28s # %s", prefix+setting.Name+" = "+text, setting.Description.English())
	}
}

// formatLiteral returns text, a value of column, as a formula literal.
func formatLiteral(column *dataset.Column, text string) string {
	switch kind := column.Format.Type.Kind; {
	case kind == value.Date:
		return "date('" + text + "')"
	case kind != value.Choice:
		return text
	case strings.ContainsAny(text, `'"‘’“”＇＂`):
		text = sanitizeChoiceNames(column.Levels)[slices.Index(column.Levels, text)]
	}
	if strings.Contains(text, "'") {
		return `"` + text + `"`
	}
	return "'" + text + "'"
}

// quoteName returns the fact name quoted as necessary for a formula or a table header.
func quoteName(name string) string {
	if quoted := formula.QuoteName(name); quoted != name || !strings.HasPrefix(strings.ToLower(name), "because") {
		return quoted
	}
	return "`" + name + "`"
}
