package template

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

// formulaPrefixes are the characters with which a spreadsheet's formula can begin.
const formulaPrefixes = "=+-@"

// chooseHeader returns the most readable header that reads back as question: its label or else its
// name, with its unit if possible.
func (t *Template) chooseHeader(question columns.Question) string {
	var labels []string
	for _, fact := range append(slices.Clip(question.Parents), question.Fact) {
		labels = append(labels, value.SanitizeLine(fact.GetTitle(t.printer.Lang)))
	}
	label := strings.Join(labels, ".")
	unit := t.getHeaderUnit(question.Fact)
	for _, header := range []string{t.appendUnit(label, unit), t.appendUnit(question.Path(), unit), label} {
		matched := matchHeader(t.find, header)
		isSameQuestion := matched.Fact == question.Fact && slices.Equal(matched.Parents, question.Parents)
		if isSameQuestion && strings.IndexAny(header, formulaPrefixes) != 0 {
			return header
		}
	}
	return question.Path()
}

// getHeaderUnit returns the unit to show in the header of fact. It returns "" if the unit would
// change the meaning of the numbers below it, except that 5 under "%" is 5%.
func (t *Template) getHeaderUnit(fact *kb.Fact) string {
	spec := fact.FormatSpec
	if spec.HypothesisType != nil {
		return ""
	}
	if spec.IsPercent() && spec.Type.Kind == value.Number {
		return "%"
	}
	spec.Type = spec.Type.ItemType()
	unit := value.SanitizeLine(t.printer.Localize(spec.Unit))
	one, err := spec.Parse("1 "+unit, false)
	if err != nil || spec.Type.Kind != value.Number || !value.Equal(one, value.Int(1)) {
		return ""
	}
	return unit
}

// appendUnit returns name followed by unit in brackets, unless unit is empty or name already ends
// with it.
func (t *Template) appendUnit(name, unit string) string {
	if unit == "" {
		return name
	}
	for _, suffix := range catalog.Parenthesized.Fill("", unit) {
		if strings.HasSuffix(name, suffix) && unit != "%" { // "%" scales only if it follows the whole label
			return name
		}
	}
	return t.printer.Sprintf(catalog.Parenthesized, name, unit)
}

// matchHeader returns the question that a file's column with this header answers. Its Fact is nil
// if there is none.
func matchHeader(find columns.FactFinder, header string) columns.Question {
	layout, err := columns.MatchColumns(&data.Table{Header: []string{header}, Names: []data.ColumnName{{Text: header}}}, find)
	if err != nil || len(layout.Columns) == 0 {
		return columns.Question{}
	}
	return layout.Columns[0].Question
}
