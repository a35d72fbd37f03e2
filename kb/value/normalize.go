package value

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Normalize returns text in Unicode NFC, with each non-breaking space replaced by a
// space, so that texts that look equal compare equal. Text that is already in that form
// is returned without copying.
func Normalize(text string) string {
	if isASCII(text) {
		return text
	}
	return norm.NFC.String(strings.Map(replaceNonBreakingSpace, text))
}

func replaceNonBreakingSpace(r rune) rune {
	if r == '\u00a0' || r == '\u2007' || r == '\u202f' {
		return ' '
	}
	return r
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
