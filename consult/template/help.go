package template

import (
	"cmp"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/value"
)

// formatHelp returns the question of column and the instructions for its cells, one on each line.
// The base's own help comes last, because a long input message is truncated.
func (t *Template) formatHelp(column Column) string {
	fact := column.Fact
	question := cmp.Or(t.interpolate(fact, fact.Ask), fact.GetTitle(t.printer.Lang))
	lines := []string{question, t.describeEmptyCell(column), t.describeSyntax(column), t.interpolate(fact, fact.Help)}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	return value.Sanitize(strings.Join(lines, "\n"))
}

// interpolate formats text, a text of fact. A formula that depends on an answer becomes the label
// of the fact that it refers to, or an ellipsis, in brackets.
func (t *Template) interpolate(fact *kb.Fact, text kb.Text) string {
	var result strings.Builder
	for _, part := range text.GetParts(t.printer.Lang) {
		result.WriteString(part.Literal)
		if part.Formula == nil {
			continue
		}
		placeholder := "…"
		if referenced := kb.GetReferencedFact(part.Formula); referenced != nil {
			placeholder = referenced.GetTitle(t.printer.Lang)
		}
		result.WriteString(cmp.Or(t.formatConstant(fact, part.Formula, kb.GetFormatSpec(part.Formula)), "["+placeholder+"]"))
	}
	return strings.TrimSpace(result.String())
}

// formatConstant formats the value of node, a formula of fact, as spec declares. It returns "" if
// node is nil, or if its value may differ between rows.
func (t *Template) formatConstant(fact *kb.Fact, node *formula.Node, spec *value.FormatSpec) string {
	if node == nil {
		return ""
	}
	var constant value.Value
	if node.IsConcrete() {
		constant = node.Value
	} else if fact.Frame == t.sess.Base.Root {
		constant = t.sess.Eval.Root.EvalFormula(node)
	}
	if !constant.IsConcrete() {
		return ""
	}
	return t.printer.FormatValue(spec, constant)
}

// describeEmptyCell says what an empty cell of column means, where a user might expect otherwise.
// A default applies only if the column is absent.
func (t *Template) describeEmptyCell(column Column) string {
	if t.list != nil && t.list.RecordFrame() == nil { // the fact's default is not that of an item
		return ""
	}
	fact := column.Fact
	if blank := t.formatConstant(fact, fact.IfBlank, &fact.FormatSpec); blank != "" {
		return t.printer.SprintfSpaced(catalog.TemplateBlankValue, blank)
	}
	defaultText, hasDefault := t.formatDefault(column)
	switch {
	case fact.IfBlank != nil:
		return t.printer.Sprintf(catalog.TemplateBlankComputed)
	case fact.Type.Kind == value.Text && fact.Default != nil && fact.Default.IsConcrete() && fact.Default.Value.Text() == "":
		return t.printer.Sprintf(catalog.TemplateOptionalText)
	case defaultText != "":
		return t.printer.SprintfSpaced(catalog.TemplateDefaultValue, defaultText)
	case hasDefault:
		return t.printer.Sprintf(catalog.TemplateDefaultComputed)
	case fact.When != nil:
		return t.printer.Sprintf(catalog.TemplateConditional)
	}
	return ""
}

// formatDefault reports whether the question of column has a default, of its own or from an
// enclosing record. text is "" unless the default is a constant.
func (t *Template) formatDefault(column Column) (text string, hasDefault bool) {
	fact := column.Fact
	outermost := append(slices.Clip(column.Parents), fact)[0]
	answers := make([]value.Value, outermost.Slot+1)
	column.SetMissing(answers)
	switch answer := column.GetAnswer(answers); answer {
	case value.DontKnow:
		return "", false
	case value.AcceptedDefault:
		return t.formatConstant(fact, fact.Default, &fact.FormatSpec), true
	default:
		return t.printer.FormatAnswer(fact, answer), true
	}
}

// describeSyntax says what a cell of column may contain, where its drop-down list does not.
func (t *Template) describeSyntax(column Column) string {
	fact := column.Fact
	switch {
	case fact.RecordFrame() != nil && t.list != nil:
		return t.printer.Sprintf(catalog.TemplateRecords)
	case fact.RecordFrame() != nil:
		return t.printer.Sprintf(catalog.TemplateRecords) + "\n" + t.printer.Sprintf(catalog.TemplateSharedList, column.Path())
	case fact.HypothesisType != nil:
		return t.printer.FormatUncertaintyHint(&fact.FormatSpec)
	case fact.Type.IsNested():
		return t.printer.Sprintf(catalog.HintNestedList)
	case fact.Type.Kind == value.List && fact.IsPercent():
		return t.printer.Sprintf(catalog.TemplatePercentages)
	case fact.Type.Kind == value.List:
		return t.printer.Sprintf(catalog.TemplateValues)
	}
	return t.formatBounds(fact)
}

// formatBounds formats the result of getBounds, or returns "" if there are none.
func (t *Template) formatBounds(fact *kb.Fact) string {
	return i18n.Capitalize(t.printer.FormatRange(&fact.FormatSpec, getBounds(fact)))
}

// getBounds returns the range of a single number or date that every answer to fact must be in. It
// is empty for another type, for a number with choices, and if the range depends on a variant.
func getBounds(fact *kb.Fact) value.IntervalSet {
	isOrdered := fact.Type.Kind == value.Number || fact.Type.Kind == value.Date
	if !isOrdered || fact.HypothesisType != nil || fact.IsEnumerated || len(fact.Variants) > 0 {
		return nil
	}
	return fact.Domain.Intervals.Hull()
}
