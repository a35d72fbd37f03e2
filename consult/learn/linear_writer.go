package learn

import (
	"math"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/method/model"
	"idss/kb/value"
)

// writeLinearFormula writes the goal's formula, and then a table for the effect of each category.
func (w *baseWriter) writeLinearFormula() {
	linear := w.model.GetLinearModel()
	terms := []string{w.formatCoefficient(linear.Intercept, 1)}
	for input, term := range linear.Terms {
		if text := w.formatLinearTerm(input, term); text != "" {
			terms = append(terms, text)
		}
	}
	w.writeLine("# The least-squares fit to every row. The error in \"about\" is that of a fit without the held-out rows.")
	if w.Target.Format.Type.Kind == value.Date {
		terms[0] = epochFormula + " + round(" + terms[0]
		terms[len(terms)-1] += ")"
	}
	w.writeLine("formula = %s", formatSum(terms))
	w.writeDecimalPlaces()
	for input, term := range linear.Terms {
		if w.Inputs[input].Format.Type.Kind == value.Choice {
			w.writeEffectTable(input, term)
		}
	}
}

// epochFormula is the date from which a model counts days.
const epochFormula = "date('1970-01-01')"

// formatCoefficient formats a coefficient of a regressor that has the given spread. One whose effect is only
// rounding error becomes 0.
func (w *baseWriter) formatCoefficient(coefficient, spread float64) string {
	const significantDigits, negligibleShare = 12, 1e-12
	if math.Abs(coefficient)*spread <= negligibleShare*w.model.Target.Spread {
		return "0"
	}
	return strconv.FormatFloat(coefficient, 'g', significantDigits, 64)
}

// formatLinearTerm returns the formula for the contribution of the input at index, or "" if it has none.
func (w *baseWriter) formatLinearTerm(index int, term model.LinearTerm) string {
	column, field := w.Inputs[index], w.model.Inputs[index]
	name := quoteName(column.Name)
	text := w.formatCoefficient(term.Slope, field.Spread) + " * " + name
	switch column.Format.Type.Kind {
	case value.Choice:
		return quoteName(w.makeInputFactName(index, "effect"))
	case value.Boolean:
		text = "(if " + name + " then " + w.formatCoefficient(term.Effects[1], 1) + " else " + w.formatCoefficient(term.Effects[0], 1) + ")"
	case value.Date:
		text = w.formatCoefficient(term.Slope, field.Spread) + " * (" + name + " - " + epochFormula + ")"
	}
	if field.MayBeUnknown {
		return "(if known(" + name + ") then " + text + " else " + w.formatCoefficient(term.Missing, 1) + ")"
	}
	if strings.HasPrefix(text, "0 * ") {
		return ""
	}
	return text
}

// writeEffectTable writes the fact and the table for the contribution of the category at index.
func (w *baseWriter) writeEffectTable(index int, term model.LinearTerm) {
	column, name := w.Inputs[index], w.makeInputFactName(index, "effect")
	w.writeLine("\n[facts.%s]", formatKey(name))
	w.writeLocalized("label", func(printer i18n.Printer) string { return printer.SprintfSpaced(catalog.LinearEffectOf, column.Name) })
	w.writeLine("type = \"number\"\ncombine = \"unique\"")
	grid := [][]string{{"known(" + quoteName(column.Name) + ")", quoteName(column.Name), quoteName(name)}}
	for level, effect := range term.Effects {
		grid = append(grid, []string{"true", w.formatChoiceCell(column, []int{level}, false), w.formatCoefficient(effect, 1)})
	}
	missing := term.Neutral
	if w.model.Inputs[index].MayBeUnknown {
		missing = term.Missing
	}
	grid = append(grid, []string{"true", w.getFallbackName(column), w.formatCoefficient(term.Neutral, 1)}, []string{"false", "-", w.formatCoefficient(missing, 1)})
	w.writeLine("\n# Each effect is relative to the most frequent category. An unseen one has the mean effect.")
	w.writeLine("[tables.%s]\nthen = [%s]\nrows = '''\n%s'''", formatKey(name), quoteString(name), formatGrid(grid))
}
