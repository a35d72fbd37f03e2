// Package i18n formats values, errors and the messages of package catalog in English or Chinese.
// All output of this package is safe to write to a terminal.
package i18n

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"idss/kb/catalog"
	"idss/kb/value"
)

// A Printer formats messages and values in one language. The zero value uses English.
type Printer struct{ Lang value.Lang }

// NewPrinter returns a Printer for locale, such as zh_CN.UTF-8. It uses English for any language
// but Chinese.
func NewPrinter(locale string) Printer {
	if strings.HasPrefix(strings.ToLower(locale), "zh") {
		return Printer{value.Chinese}
	}
	return Printer{value.English}
}

// Sprintf formats message with args in the printer's language.
func (p Printer) Sprintf(message catalog.Message, args ...any) string {
	if len(args) == 0 {
		return message[p.Lang]
	}
	return fmt.Sprintf(message[p.Lang], args...)
}

// Localize returns phrase, a text from a base, in the printer's language.
func (p Printer) Localize(phrase value.LocalizedText) string { return phrase.In(p.Lang) }

// FormatPlural returns the message one if count is 1, and otherwise many filled in with count.
func (p Printer) FormatPlural(count int, one, many catalog.Message) string {
	if count == 1 {
		return p.Sprintf(one)
	}
	return p.Sprintf(many, p.FormatInt(count))
}

// FormatRowCount formats rowCount as "1 row" or "2,000 rows".
func (p Printer) FormatRowCount(rowCount int) string {
	return p.FormatPlural(rowCount, catalog.OneRow, catalog.ManyRows)
}

// FormatInt formats n with thousands separators.
func (p Printer) FormatInt(n int) string { return value.GroupThousands(fmt.Sprint(n)) }

// maxJoinedItems limits the items that JoinOr and JoinAnd list.
const maxJoinedItems = 12

// JoinOr joins items as "a, b or c".
func (p Printer) JoinOr(items []string) string { return p.joinList(items, catalog.JoinOr) }

// JoinAnd joins items as "a, b and c".
func (p Printer) JoinAnd(items []string) string { return p.joinList(items, catalog.JoinAnd) }

// JoinSentences joins sentences, which have their final punctuation, with a space, which Chinese omits.
func (p Printer) JoinSentences(sentences ...string) string {
	if p.Lang == value.Chinese {
		return strings.Join(sentences, "")
	}
	return strings.Join(sentences, " ")
}

func (p Printer) joinList(items []string, last catalog.Message) string {
	switch n := len(items); {
	case n <= 1:
		return strings.Join(items, "")
	case n > maxJoinedItems:
		return p.Sprintf(catalog.JoinTruncated, strings.Join(items[:maxJoinedItems-2], p.Sprintf(catalog.JoinSeparator)), p.FormatInt(n-maxJoinedItems+2))
	default:
		return p.SprintfSpaced(last, strings.Join(items[:n-1], p.Sprintf(catalog.JoinSeparator)), items[n-1])
	}
}

// SprintfSpaced is like Sprintf for a message whose only verb is %s. It inserts a space wherever a
// Chinese character would adjoin a digit or a Latin or Greek letter across an argument's boundary.
func (p Printer) SprintfSpaced(message catalog.Message, args ...string) string {
	var b strings.Builder
	for i, literal := range strings.Split(message[p.Lang], "%s") {
		if i > 0 {
			appendSpaced(&b, args[i-1])
		}
		appendSpaced(&b, literal)
	}
	return b.String()
}

func appendSpaced(b *strings.Builder, text string) {
	last, _ := utf8.DecodeLastRuneInString(b.String())
	first, _ := utf8.DecodeRuneInString(text)
	needsSpace := func(r rune) bool {
		return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '%' || r == '-') || unicode.Is(unicode.Greek, r)
	}
	if unicode.Is(unicode.Han, last) && needsSpace(first) || needsSpace(last) && unicode.Is(unicode.Han, first) {
		b.WriteByte(' ')
	}
	b.WriteString(text)
}

// Capitalize converts the first letter of text to upper case.
func Capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if text == "" || unicode.Is(unicode.Greek, first) { // α and Α are different symbols
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Truncate shortens text to at most maxWidth cells, ending in an ellipsis if it was wider.
func Truncate(text string, maxWidth int) string { return ansi.Truncate(text, maxWidth, "…") }

// FormatInEachLanguage returns the result of format for the printer of each language.
func FormatInEachLanguage(format func(Printer) string) (text value.LocalizedText) {
	for lang := range text {
		text[lang] = format(Printer{Lang: value.Lang(lang)})
	}
	return text
}
