package formula

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"idss/kb/value"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	textToken
	nameToken
	symbolToken // punctuation or a keyword, in its ASCII spelling
)

type token struct {
	kind     tokenKind
	text     string
	value    value.Value
	from, to int
}

// MaxNameBytes is the maximum length of a name.
const MaxNameBytes = 256

// symbolSpellings maps each symbol to its canonical ASCII spelling, longer symbols first.
var symbolSpellings = [][2]string{
	{"..", ".."}, {"->", "->"}, {"<=", "<="}, {">=", ">="}, {"==", "="}, {"!=", "!="}, {"<>", "!="}, {"**", "^"},
	{"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"×", "*"}, {"÷", "/"}, {"−", "-"}, {"【", "["}, {"】", "]"}, {"、", ","},
}

// chineseKeywords maps each Chinese keyword to its English one. They need no surrounding
// spaces. 否则 must precede its suffix 则.
var chineseKeywords = [][2]string{
	{"如果", "if"}, {"否则", "else"}, {"则", "then"}, {"而且", "and"}, {"并且", "and"}, {"或者", "or"}, {"并非", "not"},
}

var closingQuotes = map[rune]string{'\'': "'＇", '"': "\"＂", '“': "”“", '‘': "’‘", '”': "”", '’': "’", '`': "`"}

// IsKeyword reports whether word is reserved, and so needs backquotes to be used as a name.
func IsKeyword(word string) bool {
	switch strings.ToLower(word) {
	case "if", "then", "else", "and", "or", "not", "in", "true", "false":
		return true
	}
	return false
}

// QuoteName returns name in formula syntax, with backquotes if it is not a valid identifier.
func QuoteName(name string) string {
	if tokens, err := tokenize(name, func(s string) bool { return s == name }); err == nil && tokens[0].kind == nameToken && tokens[0].text == name {
		return name
	}
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}

// QuoteText returns text in single quotes, or in double quotes if it contains a single one. It escapes nothing.
func QuoteText(text string) string {
	if strings.Contains(text, "'") {
		return `"` + text + `"`
	}
	return "'" + text + "'"
}

type lexer struct {
	source     string
	offset     int
	isDeclared func(name string) bool
}

// tokenize returns the tokens of source, ending with an endToken, or the first lexical error.
func tokenize(source string, isDeclared func(string) bool) ([]token, *Error) {
	l := lexer{source: source, isDeclared: isDeclared}
	var tokens []token
	for {
		l.offset = len(source) - len(strings.TrimLeftFunc(source[l.offset:], unicode.IsSpace))
		from := l.offset
		t, message := l.scanToken()
		t.from, t.to = from, l.offset
		if message != "" {
			return nil, &Error{from, l.offset, message}
		}
		tokens = append(tokens, t)
		if t.kind == endToken {
			return tokens, nil
		}
	}
}

// peek returns the rune at offset, with full-width forms folded to ASCII, and the offset of
// the next rune.
func (l *lexer) peek(offset int) (r rune, next int) {
	r, size := utf8.DecodeRuneInString(l.source[offset:])
	if r >= '！' && r <= '～' {
		r = width.LookupRune(r).Narrow()
	}
	return r, offset + size
}

// accept consumes symbol if it is next, and reports whether it did.
func (l *lexer) accept(symbol string) bool {
	offset := l.offset
	for _, expected := range symbol {
		var r rune
		r, offset = l.peek(offset)
		if r != expected {
			return false
		}
	}
	l.offset = offset
	return true
}

func (l *lexer) isDigitAt(offset int) bool {
	r, _ := l.peek(offset)
	return r >= '0' && r <= '9'
}

// scanToken consumes one token. A non-empty message describes a lexical error.
func (l *lexer) scanToken() (t token, message string) {
	r, nextOffset := l.peek(l.offset)
	switch {
	case l.offset == len(l.source):
		return token{}, ""
	case l.isDigitAt(l.offset) || r == '.' && l.isDigitAt(nextOffset):
		return l.scanNumber()
	case r == '_' || unicode.IsLetter(r):
		return l.scanWord(), ""
	case closingQuotes[r] != "":
		return l.scanQuoted(r, nextOffset)
	}
	for _, s := range symbolSpellings {
		if l.accept(s[0]) {
			return token{kind: symbolToken, text: s[1]}, ""
		}
	}
	l.offset = nextOffset
	if strings.ContainsRune("+-*/^=<>()[]{}:,.?", r) {
		return token{kind: symbolToken, text: string(r)}, ""
	}
	hint := map[rune]string{'&': `; write "and"`, '|': `; write "or"`, '!': `; write "not"`, '%': "; for a remainder write mod(a, b)"}[r]
	return token{}, fmt.Sprintf("unexpected %q%s", r, hint)
}

// skipDigits consumes digits, and any underscore that precedes a digit.
func (l *lexer) skipDigits() {
	for {
		r, nextOffset := l.peek(l.offset)
		if !l.isDigitAt(l.offset) && (r != '_' || !l.isDigitAt(nextOffset)) {
			return
		}
		l.offset = nextOffset
	}
}

// scanNumber consumes a number with an optional fraction, exponent and suffix (%, 万 or 亿). It
// rejects an unquoted date, which would otherwise parse as subtraction.
func (l *lexer) scanNumber() (token, string) {
	from := l.offset
	if day := l.source[from:min(from+len(time.DateOnly), len(l.source))]; isDate(day) {
		l.offset += len(day)
		return token{}, fmt.Sprintf("write a date as date('%s'), or put spaces around the minus sign", day)
	}
	l.skipDigits()
	if r, nextOffset := l.peek(l.offset); r == '.' && l.isDigitAt(nextOffset) {
		l.offset = nextOffset
		l.skipDigits()
	}
	if mantissaEnd := l.offset; l.accept("e") || l.accept("E") {
		_ = l.accept("-") || l.accept("+")
		if !l.isDigitAt(l.offset) {
			l.offset = mantissaEnd
		} else {
			l.skipDigits()
		}
	}
	_ = l.accept("%") || l.accept("万") || l.accept("亿")
	literal := l.source[from:l.offset]
	v, err := (&value.FormatSpec{Type: numberType}).Parse(strings.ReplaceAll(literal, "_", ""), false)
	if err != nil {
		return token{}, fmt.Sprintf("this number %v", err)
	}
	return token{kind: numberToken, text: literal, value: v}, ""
}

func isDate(text string) bool {
	if strings.Count(text, "-") != 2 {
		return false
	}
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

// scanQuoted consumes a text literal or a backquoted name. from is the offset after the
// opening quote. A doubled closing quote stands for itself.
func (l *lexer) scanQuoted(quote rune, from int) (token, string) {
	var text strings.Builder
	for l.offset = from; ; {
		length := strings.IndexAny(l.source[l.offset:], closingQuotes[quote])
		if length < 0 {
			l.offset = from
			return token{}, "this quote is never closed"
		}
		text.WriteString(l.source[l.offset : l.offset+length])
		_, end := l.peek(l.offset + length)
		closing := l.source[l.offset+length : end]
		l.offset = end
		if !strings.HasPrefix(l.source[end:], closing) {
			break
		}
		text.WriteString(closing)
		l.offset += len(closing)
	}
	t := token{kind: textToken, text: text.String()}
	if quote == '`' {
		t.kind = nameToken
	}
	return t, ""
}

// scanWord consumes a name or a keyword. A Chinese keyword ends a name, unless it is part of a
// declared name such as 规则.
func (l *lexer) scanWord() token {
	remaining := l.source[l.offset:]
	end, keywordOffset := 0, -1
	for i, r := range remaining {
		if r != '_' && r != '＿' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || i > MaxNameBytes {
			break
		}
		if _, ok := matchChineseKeyword(remaining[i:]); ok && keywordOffset < 0 {
			keywordOffset = i
		}
		end = i + utf8.RuneLen(r)
	}
	if keywordOffset >= 0 {
		end = l.findLongestDeclared(remaining[:end], keywordOffset)
	}
	if end == 0 {
		k, _ := matchChineseKeyword(remaining)
		l.offset += len(k[0])
		return token{kind: symbolToken, text: k[1]}
	}
	l.offset += end
	if IsKeyword(remaining[:end]) {
		return token{kind: symbolToken, text: strings.ToLower(remaining[:end])}
	}
	return token{kind: nameToken, text: strings.ReplaceAll(remaining[:end], "＿", "_")}
}

// findLongestDeclared returns the length of the longest declared prefix of word that exceeds
// minLength, or else minLength.
func (l *lexer) findLongestDeclared(word string, minLength int) int {
	for end := len(word); end > minLength; end-- {
		if l.isDeclared(word[:end]) {
			return end
		}
	}
	return minLength
}

// matchChineseKeyword returns the entry of chineseKeywords that text starts with. text must
// not be empty.
func matchChineseKeyword(text string) ([2]string, bool) {
	if text[0] >= utf8.RuneSelf {
		for _, k := range chineseKeywords {
			if strings.HasPrefix(text, k[0]) {
				return k, true
			}
		}
	}
	return [2]string{}, false
}
