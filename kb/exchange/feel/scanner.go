package feel

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"idss/kb/catalog"
	"idss/kb/syntax"
)

// A scanner reads the tokens of source on demand. It is always at the start of a token, or at the end.
// It reports a syntax error by panicking with a *SyntaxError, which parse recovers.
type scanner struct {
	source string
	offset int
	names  *Names
}

func (s *scanner) getRest() string { return s.source[s.offset:] }

// fail reports that expected, a symbol or a description, should be next.
func (s *scanner) fail(expected catalog.Message) {
	if s.offset == len(s.source) {
		panic(&SyntaxError{s.offset, catalog.FEELEndsEarly.Fill(expected)})
	}
	found, _, _ := strings.Cut(s.getRest(), "\n")
	panic(&SyntaxError{s.offset, catalog.FEELUnexpected.Fill(expected, strconv.Quote(syntax.Truncate(found, 20)))})
}

// advance consumes length bytes, and any white space and comments after them.
func (s *scanner) advance(length int) {
	s.offset += length
	for {
		rest := strings.TrimLeftFunc(s.getRest(), isSpace)
		switch {
		case strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "/*") && strings.Contains(rest[2:], "*/"):
			_, rest, _ = strings.Cut(rest[2:], "*/")
		default:
			s.offset = len(s.source) - len(rest)
			return
		}
		s.offset = len(s.source) - len(rest)
	}
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

// isAt reports whether token, a symbol or a whole word, is next.
func (s *scanner) isAt(token string) bool {
	rest := s.getRest()
	return strings.HasPrefix(rest, token) && (measureWord(token) == 0 || measureWord(rest) == len(token))
}

// acceptAny consumes and returns the first of tokens that is next, or returns "".
func (s *scanner) acceptAny(tokens ...string) string {
	for _, token := range tokens {
		if s.isAt(token) {
			s.advance(len(token))
			return token
		}
	}
	return ""
}

func (s *scanner) accept(token string) bool { return s.acceptAny(token) != "" }

// expect consumes and returns one of tokens.
func (s *scanner) expect(tokens ...string) string {
	token := s.acceptAny(tokens...)
	if token == "" {
		quoted := strconv.Quote(tokens[0])
		s.fail(catalog.Message{quoted, quoted})
	}
	return token
}

// scanName consumes the longest declared name, or else a run of words.
func (s *scanner) scanName() string {
	rest := s.getRest()
	length := s.names.measureLongest(rest)
	first, _ := utf8.DecodeRuneInString(rest)
	if quoted, isQuoted := strings.CutPrefix(rest, "`"); isQuoted && strings.Contains(quoted, "`") { // Camunda's syntax
		name, _, _ := strings.Cut(quoted, "`")
		s.advance(len(name) + 2)
		return NormalizeName(name)
	}
	if isNameStart(first) {
		length = max(length, measureWords(rest))
	}
	if length == 0 {
		s.fail(catalog.FEELValue)
	}
	s.advance(length)
	return NormalizeName(rest[:length])
}

// measureDeclaration returns the length of the name that a key, a parameter or a named argument
// would declare next. Such a name may contain operators.
func (s *scanner) measureDeclaration() int {
	rest := s.getRest()
	if first, _ := utf8.DecodeRuneInString(rest); !isNameStart(first) {
		return 0
	}
	isPart := func(r rune) bool { return isNamePart(r) || unicode.IsSpace(r) || strings.ContainsRune("./-'’+*", r) }
	return len(rest) - len(strings.TrimLeftFunc(rest, isPart))
}

// scanDeclaration consumes a name that is being declared, and adds it to the known names.
func (s *scanner) scanDeclaration() string {
	length := s.measureDeclaration()
	if length == 0 {
		s.fail(catalog.FEELName)
	}
	name := NormalizeName(s.getRest()[:length])
	s.advance(length)
	s.names.Add(name)
	return name
}

var getNumberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d+(\.\d+)?|\.\d+)([eE][-+]?\d+)?`) })

// scanNumber consumes and returns a number, or returns "".
func (s *scanner) scanNumber() string {
	rest := s.getRest()
	if rest == "" || rest[0] != '.' && (rest[0] < '0' || rest[0] > '9') {
		return ""
	}
	digits := getNumberPattern().FindString(rest)
	s.advance(len(digits))
	return digits
}

// scanString consumes a string literal, and returns its value.
func (s *scanner) scanString() string {
	if !s.isAt(`"`) {
		s.expect(`"`)
	}
	var units []uint16 // because \u escapes can form a surrogate pair
	for s.offset++; s.offset < len(s.source) && s.source[s.offset] != '"'; {
		r, length := decodeCharacter(s.getRest())
		if utf16.IsSurrogate(r) {
			units = append(units, uint16(r))
		} else {
			units = utf16.AppendRune(units, r)
		}
		s.offset += length
	}
	s.expect(`"`)
	return string(utf16.Decode(units))
}

// decodeCharacter returns the first character or escape of text, and its length. A backslash that
// starts no escape stands for itself, as regular expressions need.
func decodeCharacter(text string) (r rune, length int) {
	if len(text) < 2 || text[0] != '\\' {
		return utf8.DecodeRuneInString(text)
	}
	if index := strings.IndexByte(`"'\nrt`, text[1]); index >= 0 {
		return rune("\"'\\\n\r\t"[index]), 2
	}
	length = map[byte]int{'u': 6, 'U': 8}[text[1]]
	if length > 0 && length <= len(text) {
		if code, err := strconv.ParseUint(text[2:length], 16, 21); err == nil {
			return rune(code), length
		}
	}
	return '\\', 1
}
