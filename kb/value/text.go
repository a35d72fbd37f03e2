package value

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A Lang is a user interface language.
type Lang uint8

// The supported languages.
const (
	English Lang = iota
	Chinese
)

// LangCodes holds the code of each Lang, as used in files and flags.
var LangCodes = [...]string{"en", "zh"}

// A LocalizedText holds a text's translations, indexed by Lang. A missing translation is "".
type LocalizedText [len(LangCodes)]string

// In returns the translation for lang, falling back to English and then Chinese.
func (p LocalizedText) In(lang Lang) string { return cmp.Or(p[lang], p[English], p[Chinese]) }

// Sanitize makes text safe to print on a terminal. It keeps newlines, drops carriage returns,
// replaces tabs with spaces, and replaces other control characters, including bidirectional
// ones, with U+FFFD.
func Sanitize(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case r == '\r':
			return -1
		case r == '\t':
			return ' '
		case IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// IsControl reports whether r is a control character, a bidirectional override or isolate, or
// a line or paragraph separator.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069 || r == 0x2028 || r == 0x2029
}

// SanitizeLine is like Sanitize, but also replaces newlines with spaces.
func SanitizeLine(text string) string { return strings.ReplaceAll(Sanitize(text), "\n", " ") }

// foldWidth converts full-width characters in text to their narrow forms, with a fast path for
// ASCII.
func foldWidth(text string) string {
	if !isASCII(text) {
		return width.Fold.String(text)
	}
	return text
}

// FoldName returns the matching key of name, which ignores case, width, and the spaces,
// underscores and hyphens between words. A separator between digits is significant, as is a
// leading or trailing hyphen, as in the grade A-.
func FoldName(name string) string {
	var out []rune
	var separator rune
	for _, r := range strings.TrimSpace(foldWidth(Normalize(name))) {
		switch {
		case unicode.Is(unicode.Cf, r):
		case len(out) > 0 && (unicode.IsSpace(r) || r == '_' || r == '-'):
			separator = r
		default:
			if separator != 0 && unicode.IsDigit(r) && unicode.IsDigit(out[len(out)-1]) {
				out = append(out, ' ')
			}
			out = append(out, unicode.ToLower(r))
			separator = 0
		}
	}
	if separator == '-' {
		out = append(out, separator)
	}
	return string(out)
}
