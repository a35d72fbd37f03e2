package load

import (
	"strings"
	"unicode/utf8"

	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// parseQuotedText returns the text of cell if it is one text literal in the syntax of a formula.
func parseQuotedText(cell *syntax.Node) (text string, ok bool) {
	if strings.IndexAny(cell.Text, quoteCharacters) != 0 {
		return "", false
	}
	tree, err := formula.Parse(cell.Text, func(string) bool { return false })
	if err != nil || tree.Kind != formula.Const || tree.Type.Kind != value.Text {
		return "", false
	}
	return tree.Value.Text(), true
}

// canStartQuote reports whether quote opens a quotation after prefix, the start of a cell's item. It
// does at the start of an operand and where it is doubled, but not as an apostrophe.
func canStartQuote(prefix string, quote rune) bool {
	isOperand := strings.HasPrefix(strings.TrimSpace(prefix), "=") && strings.HasSuffix(strings.TrimSpace(prefix), "+")
	return strings.Trim(prefix, " <>=!(") == "" || isOperand || strings.HasSuffix(prefix, string(quote))
}

// getClosingQuotes returns the characters that end a quotation that begins with opening.
func getClosingQuotes(opening rune) string {
	if opening < utf8.RuneSelf {
		return string(opening)
	}
	return quoteCharacters
}

// parseExactText returns the constant for cell if t is text and cell is a quoted text with spaces at
// an end, which parseLiteral would trim. Otherwise it returns nil.
func parseExactText(cell *syntax.Node, t value.Type) *formula.Node {
	if t.Kind != value.Text {
		return nil
	}
	text, ok := parseQuotedText(cell)
	if !ok || text == strings.TrimSpace(text) {
		return nil
	}
	return formula.NewConstant(value.String(value.Normalize(text)), t)
}
