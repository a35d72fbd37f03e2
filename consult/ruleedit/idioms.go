package ruleedit

import (
	"strings"

	"idss/kb/value"
)

// comparatives lists each phrase with its operator after "is" and after "is not".
var comparatives = [][3]string{
	{"at least", ">=", "<"}, {"at most", "<=", ">"},
	{"more than", ">", "<="}, {"greater than", ">", "<="}, {"over", ">", "<="}, {"above", ">", "<="}, {"after", ">", "<="},
	{"less than", "<", ">="}, {"fewer than", "<", ">="}, {"under", "<", ">="}, {"below", "<", ">="}, {"before", "<", ">="},
}

// scanIdiom scans a natural-language phrase at the start of text, such as "at least", and
// returns the bytes consumed, or 0. It is tried last, so that it never shadows a fact or a
// choice.
func (s *scanner) scanIdiom(text string) int {
	if hasWordPrefix(text, "the") {
		return len("the")
	}
	operator := s.lookBack(1).text
	for _, c := range comparatives {
		if (operator == "=" || operator == "!=") && hasWordPrefix(text, c[0]) {
			s.tokens[len(s.tokens)-1].text = c[1]
			if operator == "!=" {
				s.tokens[len(s.tokens)-1].text = c[2]
			}
			return len(c[0])
		}
	}
	if n := s.scanBetween(text); n > 0 {
		return n
	}
	return s.scanAlternative(text)
}

// scanAlternative rewrites "x is a or b" as x in [a, b], where text starts at b. It returns
// the bytes consumed, or 0.
func (s *scanner) scanAlternative(text string) int {
	fact, earlier := s.lookBack(4).fact, s.lookBack(2)
	operator := map[string]string{"=": "in", "in": "in", "!=": "not in", "not in": "not in"}[s.lookBack(3).text]
	isList := strings.HasPrefix(earlier.text, "[")
	if s.lookBack(1).text != "or" || fact == nil || getRuleFormat(fact).Type.Kind != value.Choice || operator == "" || earlier.tomlValue == "" && !isList {
		return 0
	}
	t, n := s.matchValue(fact, text)
	if n > 0 {
		list := "[" + strings.Trim(earlier.text, "[]") + ", " + t.text + "]"
		s.tokens = append(s.tokens[:len(s.tokens)-3], token{text: operator}, token{text: list})
	}
	return n
}

// hasWordPrefix reports whether text begins with phrase, ignoring case, and a word boundary
// follows.
func hasWordPrefix(text, phrase string) bool {
	n := len(phrase)
	return n <= len(text) && strings.EqualFold(text[:n], phrase) && isWordBoundary(text, n)
}
