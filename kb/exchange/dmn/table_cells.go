package dmn

import (
	"slices"
	"strings"

	"idss/kb/exchange/feel"
	"idss/kb/value"
)

// formatTests returns tests as a cell in the column of subject, or "" if that would change their meaning.
func (tt *tableTranslator) formatTests(subject expression, tests *feel.Node, isChoice bool) string {
	if tests.Kind != feel.Tests || tests.Contains(func(node *feel.Node) bool { return node.Kind == feel.Name && !tt.isIndependentOfSubject(node.Text) }) {
		return ""
	}
	var items []string
	for _, test := range tt.translateAll(tests.Args, tt.scope) {
		bounds := test.bounds
		if bounds == nil {
			bounds = []bound{{"=", test}}
		}
		item := tt.formatBounds(subject, bounds, isChoice)
		// No cell matches "not applicable", whereas null differs from every value.
		if item == "" || subject.mayBeNull() && (tests.Text == "not" || bounds[0].operator == "!=") {
			return ""
		}
		items = append(items, item)
	}
	switch {
	case len(items) == 2 && strings.ContainsAny(items[0][:1], "<>!") && strings.ContainsAny(items[1][:1], "<>!") && mayBeExhaustive(items):
		return ""
	case tests.Text == "not":
		return "not(" + strings.Join(items, ", ") + ")"
	}
	return strings.Join(items, ", ")
}

// isIndependentOfSubject reports whether name can be translated without the value that a cell tests.
func (tt *tableTranslator) isIndependentOfSubject(name string) bool {
	return name != "?" && name != "cellInput" && !slices.ContainsFunc(tt.table.inputs, func(input tableInput) bool { return input.variable == name })
}

// mayBeExhaustive reports whether two comparisons with numbers may together match every value, which
// a base rejects as a likely mistake.
func mayBeExhaustive(items []string) bool {
	lower, upper := min(items[0], items[1]), max(items[0], items[1]) // "<" sorts before ">"
	below, belowErr := value.ParseNumber(strings.Trim(lower, "<>!= "))
	above, aboveErr := value.ParseNumber(strings.Trim(upper, "<>!= "))
	return lower[0] == '!' || lower[0] != upper[0] && (belowErr != nil || aboveErr != nil || value.Compare(below, above) >= 0)
}

// bracketsByOperator is the inverse of operatorsByBracket.
var bracketsByOperator = map[string]string{">=": "[", ">": "(", "<=": "]", "<": ")"}

// formatBounds returns one item of a cell, or "".
func (tt *tableTranslator) formatBounds(subject expression, bounds []bound, isChoice bool) string {
	var operands []string
	for _, b := range bounds {
		tt.inferType(subject.typ, b.typ)
		operand := formatCellConstant(b.expression)
		if operand == "" && len(bounds) == 1 && b.isName() && !b.mayBeNull() && !isChoice {
			operand = "`" + strings.Trim(b.code, "`") + "`"
		}
		isUnlistedChoice := isChoice && (b.operator != "=" || !slices.Contains(listChoices(subject.typ), b.literal))
		isOrderedText := b.operator != "=" && (b.typ.kind == stringKind || b.typ.kind == booleanKind)
		if operand == "" || b.typ.kind != subject.typ.kind || !b.typ.isScalar() || isUnlistedChoice || isOrderedText {
			return ""
		}
		operands = append(operands, operand)
	}
	switch {
	case len(bounds) == 2 && bounds[0].typ.kind == numberKind && isEmptyRange(bounds):
		return ""
	case len(bounds) == 2:
		return bracketsByOperator[bounds[0].operator] + operands[0] + ".." + operands[1] + bracketsByOperator[bounds[1].operator]
	case bounds[0].operator == "=" && bounds[0].isConstant:
		return operands[0]
	}
	return bounds[0].operator + " " + operands[0]
}

func isEmptyRange(bounds []bound) bool {
	lower, _ := value.ParseNumber(bounds[0].literal)
	upper, _ := value.ParseNumber(bounds[1].literal)
	return !lower.IsConcrete() || !upper.IsConcrete() || value.Compare(lower, upper) >= 0
}

// isName reports whether the code of e is only the name of a fact.
func (e expression) isName() bool {
	return e.isFact || e.question == e.code && e.code == quoteName(strings.Trim(e.code, "`"))
}

// formatCellConstant returns e as a literal cell, or "" unless it is a constant that a cell keeps exactly.
func formatCellConstant(e expression) string {
	switch {
	case !e.isConstant || !e.typ.isScalar():
		return ""
	case e.typ.kind != stringKind:
		return e.literal
	case isPlainText(e.literal):
		return "'" + e.literal + "'"
	}
	return ""
}

// isPlainText reports whether text means itself in a quoted cell, or as the name of a choice.
func isPlainText(text string) bool {
	parsed, err := (&value.FormatSpec{Type: value.Type{Kind: value.Text}}).Parse(text, false)
	return err == nil && parsed.Text() == text && text == feel.NormalizeName(text) && text != "" && text[0] != '=' && !strings.ContainsAny(text, "'\"“”‘’＇＂`｜\\")
}
