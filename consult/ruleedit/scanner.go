package ruleedit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/typo"
	"idss/kb/value"
)

// A token is a lexical unit of a sentence. text is its spelling in a formula.
type token struct {
	text string
	fact *kb.Fact // the fact that it names, or nil
	// tomlValue is the token as a TOML value, if it is a literal value of a fact.
	tomlValue string
}

// keywords pairs each word with its spelling in a formula. A word precedes its prefixes.
var keywords = [][2]string{
	{"because", "because"}, {"因为", "because"}, {"if", "if"}, {"如果", "if"}, {"else", "else"}, {"否则", "else"},
	{"then", "then"}, {"那么", "then"}, {"则", "then"}, {"and", "and"}, {"而且", "and"}, {"并且", "and"}, {"且", "and"},
	{"or", "or"}, {"或者", "or"}, {"或", "or"}, {"not", "not"}, {"并非", "not"}, {"没有", "not"}, {"in", "in"},
	{"is not", "!="}, {"不是", "!="}, {"不等于", "!="}, {"is", "="}, {"是", "="}, {"为", "="}, {"等于", "="},
	{"大于等于", ">="}, {"小于等于", "<="}, {"不小于", ">="}, {"不大于", "<="}, {"大于", ">"}, {"小于", "<"},
	{"不低于", ">="}, {"不超过", "<="}, {"超过", ">"}, {"高于", ">"}, {"低于", "<"},
	{">=", ">="}, {"<=", "<="}, {"!=", "!="}, {"<>", "!="}, {"==", "="}, {"≥", ">="}, {"≤", "<="}, {"≠", "!="},
	{"..", ".."}, {"**", "^"}, {"、", ","}, {"【", "["}, {"】", "]"}, {"。", "."},
}

var (
	comparisonOperators = []string{"=", "!=", "<", "<=", ">", ">="}
	closingQuotes       = map[rune]rune{'\'': '\'', '"': '"', '“': '”', '‘': '’'}
)

// A scanner tokenizes a sentence, recognizing facts and their values. The longest match wins,
// so a label may contain a keyword such as "or".
type scanner struct {
	root   *kb.Frame
	tokens []token
	reason string
}

// scan appends the tokens of remaining to s.tokens. Any text after "because" becomes s.reason.
func (s *scanner) scan(remaining string) error {
	for remaining = strings.TrimSpace(remaining); remaining != ""; {
		t, n := s.peekToken(remaining)
		if n == 0 {
			n = s.scanIdiom(remaining)
			if n == 0 {
				return s.newUnknownWordError(remaining)
			}
			remaining = strings.TrimSpace(remaining[n:])
			continue
		}
		remaining = strings.TrimSpace(remaining[n:])
		if t.text == "because" && t.fact == nil {
			s.reason = remaining
			break
		}
		s.tokens = append(s.tokens, t)
	}
	return nil
}

// lookBack returns the token at distance from the end, where 1 is the last, or the zero token.
func (s *scanner) lookBack(distance int) token {
	if distance > len(s.tokens) {
		return token{}
	}
	return s.tokens[len(s.tokens)-distance]
}

// peekToken returns the token that remaining begins with and its length in bytes, which is 0
// if there is none.
func (s *scanner) peekToken(remaining string) (token, int) {
	if t, n := s.matchValue(s.findComparedFact(), remaining); n > 0 {
		return t, n
	}
	first, size := utf8.DecodeRuneInString(remaining)
	name := remaining[:len(remaining)-len(strings.TrimLeftFunc(remaining, isNameRune))]
	word, wordSize := matchKeyword(remaining)
	isField := s.lookBack(1).text == "." && name != ""
	switch fact, n := s.matchFact(remaining); {
	case n > wordSize && !isField && !strings.HasPrefix(remaining[n:], "("):
		return token{text: formula.QuoteName(fact.Name), fact: fact}, n
	case wordSize > 0 && !isField:
		return token{text: word}, wordSize
	case closingQuotes[first] != 0:
		if n := strings.IndexRune(remaining[size:], closingQuotes[first]); n >= 0 {
			return token{text: formula.QuoteText(remaining[size : size+n])}, size + n + utf8.RuneLen(closingQuotes[first])
		}
	case unicode.IsDigit(first):
		n := measureNumber(remaining)
		return token{text: width.Fold.String(remaining[:n])}, n
	case name == "":
		return token{text: width.Fold.String(remaining[:size])}, size
	case isField || strings.HasPrefix(remaining[len(name):], "(") || slices.Contains([]string{"it", "index", "pi", "true", "false", "_"}, name):
		return token{text: name}, len(name)
	}
	return token{}, 0
}

func isNameRune(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

// measureNumber returns the length in bytes of the number that text begins with.
func measureNumber(text string) int {
	for i, r := range text {
		sign := (r == '-' || r == '+') && strings.ContainsAny(text[i-1:i], "eE")
		if !unicode.IsDigit(r) && !sign && !strings.ContainsRune(".．_%％万亿eE", r) || strings.HasPrefix(text[i:], "..") || text[i:] == "." {
			return i
		}
	}
	return len(text)
}

// isWordBoundary reports whether text can be split at offset without breaking a word. Chinese
// can be split anywhere.
func isWordBoundary(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	after, _ := utf8.DecodeRuneInString(text[offset:])
	return !isNameRune(before) || !isNameRune(after) || unicode.Is(unicode.Han, before) || unicode.Is(unicode.Han, after)
}

// maxPhraseBytes limits the length of a label or value that the scanner matches.
const maxPhraseBytes = 2 * formula.MaxNameBytes

// listWordBoundaries returns the offsets in text at which a word ends, in increasing order, up
// to maxPhraseBytes.
func listWordBoundaries(text string) (ends []int) {
	for i, r := range text {
		if end := i + utf8.RuneLen(r); end > maxPhraseBytes {
			break
		} else if !unicode.IsSpace(r) && isWordBoundary(text, end) {
			ends = append(ends, end)
		}
	}
	return ends
}

// matchKeyword returns the formula spelling and the byte length of the keyword that text
// begins with, or a length of 0.
func matchKeyword(text string) (string, int) {
	for _, k := range keywords {
		for _, spelling := range []string{k[0], width.Widen.String(k[0])} {
			if hasWordPrefix(text, spelling) {
				return k[1], len(spelling)
			}
		}
	}
	return "", 0
}

// isSameName compares a and b ignoring only case, width and spacing, so that a - b is not the
// fact a_b.
func isSameName(a, b string) bool {
	normalize := func(s string) string { return strings.Join(strings.Fields(width.Fold.String(s)), " ") }
	return strings.EqualFold(normalize(a), normalize(b))
}

// matchFact returns the fact with the longest name or label that text begins with, and the
// length of the match, or nil and 0.
func (s *scanner) matchFact(text string) (*kb.Fact, int) {
	if first, _ := utf8.DecodeRuneInString(text); strings.ContainsRune("()（）[],=<>+-*/", first) {
		return nil, 0
	}
	for _, n := range slices.Backward(listWordBoundaries(text)) {
		name := text[:n]
		if len(name) > 2 && name[0] == '`' && name[n-1] == '`' {
			name = name[1 : n-1]
		}
		if fact := s.root.MatchFact(name); fact != nil && slices.ContainsFunc(fact.ListNames(), func(candidate string) bool { return isSameName(candidate, name) }) {
			return fact, n
		}
	}
	return nil, 0
}

// findComparedFact returns the fact that the next value is compared with, or nil.
func (s *scanner) findComparedFact() *kb.Fact {
	if slices.Contains(comparisonOperators, s.lookBack(1).text) {
		if s.isArithmeticOperand(2) {
			return nil
		}
		return s.lookBack(2).fact
	}
	n := 1
	for s.lookBack(n).text == "," && s.lookBack(n+1).tomlValue != "" {
		n += 2
	}
	if s.lookBack(n).text != "[" || s.lookBack(n+1).text != "in" {
		return nil
	}
	if s.lookBack(n+2).text == "not" {
		n++
	}
	if fact := s.lookBack(n + 2).fact; fact != nil && getRuleFormat(fact).Type.Kind == value.Choice {
		return fact
	}
	return nil
}

// isArithmeticOperand reports whether the token at lookBack(distance) follows an arithmetic
// operator, in which case the expression does not have that token's unit.
func (s *scanner) isArithmeticOperand(distance int) bool {
	return slices.Contains([]string{"+", "-", "*", "/", "^"}, s.lookBack(distance+1).text)
}

func isOrdered(fact *kb.Fact) bool {
	kind := getRuleFormat(fact).Type.Kind
	return kind == value.Number || kind == value.Date
}

// getRuleFormat returns the format of the values that a rule concludes or tests for fact.
func getRuleFormat(fact *kb.Fact) *value.FormatSpec {
	spec := fact.FormatSpec
	if fact.HypothesisType != nil {
		spec = value.FormatSpec{Type: *fact.HypothesisType}
	} else if fact.HitPolicy == kb.HitCollect {
		spec.Type = fact.Type.ItemType()
	}
	return &spec
}

// matchValue parses the start of text as an answer to fact, which may be nil. It returns the
// literal and its length in bytes, or 0.
func (s *scanner) matchValue(fact *kb.Fact, text string) (token, int) {
	if fact == nil || getRuleFormat(fact).Type.Kind >= value.List {
		return token{}, 0
	}
	spec, ends := getRuleFormat(fact), listWordBoundaries(text)
	if first, _ := utf8.DecodeRuneInString(text); spec.Type.Kind != value.Text {
		slices.Reverse(ends)
	} else if _, n := s.matchFact(text); n > 0 || closingQuotes[first] != 0 || first == '?' {
		return token{}, 0
	}
	for _, n := range ends {
		if !isValueTerminator(text[n:]) || spec.Type.Kind == value.Text && strings.Contains(text[:n], "(") {
			continue
		}
		if v, err := spec.Parse(strings.Trim(text[:n], `'"“”‘’`), false); err == nil {
			return newLiteralToken(spec.Type, v), n
		}
	}
	return token{}, 0
}

// isValueTerminator reports whether remaining begins with something that can follow a complete
// value.
func isValueTerminator(remaining string) bool {
	remaining = strings.TrimSpace(remaining)
	word, _ := matchKeyword(remaining)
	first, _ := utf8.DecodeRuneInString(remaining)
	return remaining == "" || remaining == "." || strings.ContainsRune(")）]】,，、。", first) || slices.Contains([]string{"and", "or", "then", "else", "because"}, word)
}

func newLiteralToken(valueType value.Type, v value.Value) token {
	switch text := valueType.Format(v); valueType.Kind {
	case value.Number, value.Boolean:
		return token{text: text, tomlValue: text}
	case value.Date:
		return token{text: "date('" + text + "')", tomlValue: text}
	default:
		if strings.HasPrefix(text, "=") {
			return token{text: formula.QuoteText(text)}
		}
		return token{text: formula.QuoteText(text), tomlValue: syntax.QuoteString(text)}
	}
}

// newUnknownWordError returns the error for the unrecognized words at the start of text, up to
// the next keyword. It suggests the nearest fact name.
func (s *scanner) newUnknownWordError(text string) error {
	ends := listWordBoundaries(text)
	i := slices.IndexFunc(ends, func(n int) bool {
		remaining := strings.TrimSpace(text[n:])
		_, size := matchKeyword(remaining)
		return size > 0 || isValueTerminator(remaining) || strings.ContainsAny(remaining[:1], "=<>")
	})
	if i >= 0 {
		text = text[:ends[i]]
	}
	if fact := s.findComparedFact(); fact != nil && getRuleFormat(fact).Type.Kind != value.Text {
		if _, validationErr := answer.Parse(fact, text, false); validationErr != nil {
			return validationErr
		}
	}
	var names []string
	for _, name := range s.root.ListFactNames() {
		names = append(names, s.root.LookupFact(name).ListNames()...)
	}
	return &Error{Reason: &catalog.TeachUnknown, Subject: text, Suggestion: typo.FindClosest(text, names)}
}
