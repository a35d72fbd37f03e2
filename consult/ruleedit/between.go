package ruleedit

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// The words of "between 1 and 5" and "在1到5之间".
var (
	rangePrefixes   = []string{"between", "介于", "在", "不介于", "不在"}
	rangeSeparators = []string{"and", "to", "和", "与", "到", "至", "~", "～"}
	rangeSuffixes   = []string{"之间", "间"}
)

// matchAnyPrefix returns the length of the first of prefixes that text begins with, including
// the spaces around it, or 0.
func matchAnyPrefix(text string, prefixes []string) int {
	remaining := strings.TrimLeft(text, " ")
	i := slices.IndexFunc(prefixes, func(phrase string) bool { return hasWordPrefix(remaining, phrase) })
	if i < 0 {
		return 0
	}
	return len(text) - len(strings.TrimLeft(remaining[len(prefixes[i]):], " "))
}

// scanBetween rewrites "x is between a and b" as x in [a..b], where text starts at "between".
// It returns the bytes consumed, or 0.
func (s *scanner) scanBetween(text string) int {
	offset, verbCount, operator := matchAnyPrefix(text, rangePrefixes), 0, "in"
	verb := s.lookBack(1).text
	if verb == "=" || verb == "!=" || verb == "not" {
		verbCount = 1
	}
	if verb == "!=" || verb == "not" || strings.HasPrefix(text, "不") {
		operator = "not in"
	}
	fact := s.lookBack(verbCount + 1).fact
	if offset == 0 || fact == nil || !isOrdered(fact) || s.isArithmeticOperand(verbCount+1) {
		return 0
	}
	interval, n := s.scanInterval(fact, text[offset:])
	if n == 0 {
		return 0
	}
	s.tokens = append(s.tokens[:len(s.tokens)-verbCount], token{text: operator}, token{text: interval})
	return offset + n
}

// scanInterval parses the two bounds of a range of fact at the start of text. It returns the
// interval in formula syntax and the bytes consumed, or 0.
func (s *scanner) scanInterval(fact *kb.Fact, text string) (string, int) {
	for _, n := range listWordBoundaries(text) {
		separatorLength := matchAnyPrefix(text[n:], rangeSeparators)
		if separatorLength == 0 {
			continue
		}
		remaining := text[n+separatorLength:]
		for _, m := range slices.Backward(listWordBoundaries(remaining)) {
			if end := m + matchAnyPrefix(remaining[m:], rangeSuffixes); isValueTerminator(remaining[end:]) {
				if lo, hi := s.formatBounds(fact, text[:n], remaining[:m]); lo != "" && hi != "" {
					return "[" + lo + ".." + hi + "]", n + separatorLength + end
				}
			}
		}
	}
	return "", 0
}

// formatBounds formats both bounds with formatBound. A unitless first takes the unit of second
// if the order allows, as in "3 and 5 million".
func (s *scanner) formatBounds(fact *kb.Fact, first, second string) (lo, hi string) {
	const digits = "0123456789.,-"
	if spec := getRuleFormat(fact); strings.Trim(first, digits) == "" {
		withUnit := first + strings.TrimLeft(second, digits)
		low, lowErr := spec.Parse(withUnit, false)
		if high, err := spec.Parse(second, false); err == nil && lowErr == nil && value.Compare(low, high) <= 0 {
			first = withUnit
		}
	}
	return s.formatBound(fact, first), s.formatBound(fact, second)
}

// formatBound returns text as a literal of fact's type or as the name of another fact, or ""
// if it is neither.
func (s *scanner) formatBound(fact *kb.Fact, text string) string {
	if v, err := getRuleFormat(fact).Parse(text, false); err == nil {
		return newLiteralToken(getRuleFormat(fact).Type, v).text
	}
	if other, n := s.matchFact(text); n == len(text) {
		return formula.QuoteName(other.Name)
	}
	return ""
}
