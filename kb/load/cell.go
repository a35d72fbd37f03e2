package load

import (
	"strings"
	"unicode/utf8"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/columns"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Table cells follow DMN: a value, a comparison, a range, a comma-separated list of those, or
// not(…) around any of them.

// newCellNode returns a cell with text, which may differ from the source text at span.
func newCellNode(text string, span syntax.Span) *syntax.Node {
	return &syntax.Node{Kind: syntax.String, Text: text, Span: span, IsUnquoted: true}
}

// sliceCell returns the trimmed substring cell.Text[from:to] as a cell with its own span.
func sliceCell(cell *syntax.Node, from, to int) *syntax.Node {
	text := strings.TrimSpace(cell.Text[from:to])
	from += strings.Index(cell.Text[from:to], text)
	return newCellNode(text, cell.SubstringSpan(from, from+len(text)))
}

// splitDelimiters returns the first and last characters of cell, and the text between them.
func splitDelimiters(cell *syntax.Node) (first, last rune, inner *syntax.Node) {
	first, head := utf8.DecodeRuneInString(cell.Text)
	last, tail := utf8.DecodeLastRuneInString(cell.Text[head:])
	return first, last, sliceCell(cell, head, len(cell.Text)-tail)
}

const quoteCharacters = `'"“”‘’`

// unquoteCell returns the text between cell's quotes, or cell itself if it is not quoted.
func unquoteCell(cell *syntax.Node) *syntax.Node {
	first, last, inner := splitDelimiters(cell)
	if strings.ContainsRune(quoteCharacters, first) && strings.ContainsRune(quoteCharacters, last) && !strings.ContainsRune(inner.Text, first) {
		return inner
	}
	if text, ok := parseQuotedText(cell); ok { // it has a doubled quote
		return newCellNode(text, cell.Span)
	}
	return cell
}

// cellParser parses the conditions in table cells and in tests' expectations.
type cellParser struct {
	scope
	unit *columns.HeaderUnit // of the cell's column; may be nil
}

// applyUnit returns operand with the column's unit, if it is a number that has none. Otherwise it
// returns operand itself.
func (p cellParser) applyUnit(operand *syntax.Node) *syntax.Node {
	if p.unit == nil {
		return operand
	}
	number := strings.TrimSpace(strings.TrimPrefix(operand.Text, "="))
	if text := p.unit.Apply(number); text != number {
		return newCellNode(text, operand.Span)
	}
	return operand
}

// rejectAmbiguousNumber reports an error and returns true if a numeric cell has text such as
// "1,200", which could be one number or two.
func (p cellParser) rejectAmbiguousNumber(cell *syntax.Node, t value.Type) bool {
	isAmbiguous := t.Kind == value.Number && strings.ContainsAny(cell.Text, ",，") && !strings.HasPrefix(cell.Text, "=") && answer.HasThousandsComma(cell.Text)
	if isAmbiguous {
		p.errorf(cell.Span, "%q is ambiguous: write one number without commas, or put a space after each comma of a list", cell.Text)
	}
	return isAmbiguous
}

// parseCellCondition returns the condition that cell places on subject.
func (p cellParser) parseCellCondition(cell *syntax.Node, subject *formula.Node) *formula.Node {
	spec := kb.GetFormatSpec(subject)
	if spec.Type.IsBottom { // no cell matches, but an error is propagated
		return formula.NewInTest(subject, nil)
	}
	if spec.Type.Kind == value.Invalid || p.rejectAmbiguousNumber(cell, spec.Type) {
		return &formula.Node{}
	}
	if spec.Type.Kind >= value.List {
		p.errorf(cell.Span, "a cell can't test %s; use a formula as the column header, such as count(…)", spec.Type)
		return &formula.Node{}
	}
	if len(cell.Text) > formula.MaxSourceBytes {
		p.errorf(cell.Span, "a cell can be at most %d bytes long", formula.MaxSourceBytes)
		return &formula.Node{}
	}
	cell, negated := stripNegation(cell, spec)
	var options [][]formula.Bound
	for _, item := range splitCellItems(cell, spec) {
		options = append(options, p.parseCellBounds(item, spec))
	}
	if isRangeAsList(options, spec.Type.Kind) {
		p.errorf(cell.Span, "a comma means \"or\", so every value is in %q; write a range, such as [5..10)", cell.Text)
	}
	checker := p.newChecker()
	test := checker.NewMatchAny(subject, options, negated)
	p.addSite(test, cell, wholeText)
	for _, e := range checker.Errors {
		p.errorf(cell.Span, "%s", e.Message)
	}
	return test
}

// isRangeAsList reports whether options are two comparisons that together match every value, as in
// ">= 5, < 10".
func isRangeAsList(options [][]formula.Bound, kind value.Kind) bool {
	if len(options) != 2 || kind != value.Number && kind != value.Date {
		return false
	}
	var union value.IntervalSet
	for _, bounds := range options {
		if len(bounds) != 1 || !bounds[0].Operand.IsConcrete() || bounds[0].Operand.Type.Kind != kind {
			return false
		}
		union = union.Union(bounds[0].Relation.ToIntervals(bounds[0].Operand.Value))
	}
	return len(value.AllValues.Subtract(union)) == 0
}

func isChoice(cell *syntax.Node, spec *value.FormatSpec) bool {
	if spec.Type.Kind != value.Choice {
		return false
	}
	_, err := spec.Parse(cell.Text, false)
	return err == nil
}

// stripNegation removes an enclosing not(…) from cell, and reports whether there was one.
func stripNegation(cell *syntax.Node, spec *value.FormatSpec) (inner *syntax.Node, negated bool) {
	for _, word := range []string{"not", "Not", "NOT", "并非"} {
		if strings.HasPrefix(cell.Text, word) && !isChoice(cell, spec) {
			first, last, inner := splitDelimiters(sliceCell(cell, len(word), len(cell.Text)))
			if strings.ContainsRune("(（", first) && strings.ContainsRune(")）", last) {
				return inner, true
			}
		}
	}
	return cell, false
}

// splitCellItems splits cell at the commas that are outside quotes and brackets.
func splitCellItems(cell *syntax.Node, spec *value.FormatSpec) (items []*syntax.Node) {
	if !strings.ContainsAny(cell.Text, ",，、") || isChoice(cell, spec) {
		return []*syntax.Node{cell}
	}
	start := 0
	depth := 0
	closingQuotes := "" // not empty inside quotes
	for i, r := range cell.Text {
		switch {
		case closingQuotes != "":
			if strings.ContainsRune(closingQuotes, r) {
				closingQuotes = ""
			}
		case strings.ContainsRune(quoteCharacters+"`", r) && (depth > 0 || canStartQuote(cell.Text[start:i], r)):
			closingQuotes = getClosingQuotes(r)
		case strings.ContainsRune("([（", r):
			depth++
		case strings.ContainsRune(")]）", r):
			depth--
		case depth <= 0 && strings.ContainsRune(",，、", r):
			items = append(items, sliceCell(cell, start, i))
			start = i + utf8.RuneLen(r)
			depth = 0
		}
	}
	return append(items, sliceCell(cell, start, len(cell.Text)))
}

var cellOperators = []struct {
	symbol   string
	relation value.Relation
}{
	{"<=", value.Le}, {">=", value.Ge}, {"!=", value.Ne}, {"<>", value.Ne}, {"==", value.Eq}, {"＜＝", value.Le}, {"＞＝", value.Ge},
	{"≤", value.Le}, {"≥", value.Ge}, {"≠", value.Ne}, {"<", value.Lt}, {">", value.Gt}, {"=", value.Eq}, {"＜", value.Lt}, {"＞", value.Gt},
}

// parseCellBounds parses item, which is a value, a comparison or a range, into the bounds that a
// matching value satisfies.
func (p cellParser) parseCellBounds(item *syntax.Node, spec *value.FormatSpec) []formula.Bound {
	if isChoice(item, spec) {
		return []formula.Bound{{Relation: value.Eq, Operand: p.parseLiteral(item, spec)}}
	}
	for _, r := range cellOperators {
		if strings.HasPrefix(item.Text, r.symbol) {
			return []formula.Bound{{Relation: r.relation, Operand: p.parseCellOperand(sliceCell(item, len(r.symbol), len(item.Text)), spec, r.symbol == "=")}}
		}
	}
	if !isRange(item, spec) {
		return []formula.Bound{{Relation: value.Eq, Operand: p.parseCellOperand(item, spec, false)}}
	}
	var open [2]bool
	if first, last, inner := splitDelimiters(item); strings.ContainsRune("[]([（【", first) && strings.ContainsRune("[])）】", last) && strings.Contains(inner.Text, "..") {
		item = inner
		open = [2]bool{strings.ContainsRune("](（", first), strings.ContainsRune("[)）", last)}
	}
	dots := strings.Index(item.Text, "..")
	return formula.NewRangeBounds(p.parseCellOperand(sliceCell(item, 0, dots), spec, false), p.parseCellOperand(sliceCell(item, dots+2, len(item.Text)), spec, false), open)
}

// isRange reports whether a cell's item is a range. In a column of text it is one if it has
// two dots between two ends, and is not quoted as a whole.
func isRange(item *syntax.Node, spec *value.FormatSpec) bool {
	low, high, hasDots := strings.Cut(item.Text, "..")
	if !hasDots || spec.Type.Kind != value.Text {
		return hasDots
	}
	return unquoteCell(item) == item && low != "" && high != "" && !strings.HasPrefix(high, ".") && !strings.Contains(high, "..")
}

// parseCellOperand parses node as a literal in the format spec, or otherwise as a formula. With
// preferFormula, text that is a valid formula is never a literal, even in a text column.
func (p cellParser) parseCellOperand(node *syntax.Node, spec *value.FormatSpec, preferFormula bool) *formula.Node {
	if exact := parseExactText(node, spec.Type); exact != nil {
		return exact
	}
	if inner := unquoteCell(node); inner != node {
		return p.parseLiteral(p.applyUnit(inner), spec)
	}
	_, err := spec.Parse(node.Text, false)
	switch {
	case node.Text == "":
		p.errorf(node.Span, "a value is missing here")
		return &formula.Node{}
	case preferFormula && p.applyUnit(node) == node && p.isValidFormula(node.Text):
	case err == nil:
		return p.parseLiteral(p.applyUnit(node), spec)
	case spec.Type.Kind == value.Number && strings.Contains(node.Text, "-") && strings.Trim(node.Text, "0123456789.- %") == "":
		p.errorf(node.Span, "write a range as [%s]", strings.Replace(node.Text, "-", "..", 1))
		return &formula.Node{}
	case spec.Type.Kind == value.Number && strings.HasSuffix(node.Text, "+") && strings.Trim(node.Text, "0123456789.% ") == "+":
		p.errorf(node.Span, "write this as >= %s", strings.TrimSuffix(node.Text, "+"))
		return &formula.Node{}
	case p.applyUnit(node) != node, spec.Type.Kind != value.Number && !p.isValidFormula(node.Text):
		return p.parseLiteral(p.applyUnit(node), spec)
	}
	return p.parseFormula(node, spec.Type)
}
