package xmlscan

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// decodeCharacters normalizes the line ends of text, and replaces its entity and character
// references.
func (s *Scanner) decodeCharacters(text string) string {
	for i := range len(text) {
		if text[i] == '&' || text[i] == '\r' {
			return s.replaceReferences(normalizeLineEnds(text))
		}
	}
	return text
}

func normalizeLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func (s *Scanner) replaceReferences(text string) string {
	var decoded strings.Builder
	decoded.Grow(len(text))
	for {
		literal, reference, hasReference := strings.Cut(text, "&")
		decoded.WriteString(literal)
		if !hasReference {
			return decoded.String()
		}
		name, remaining, hasEnd := strings.Cut(reference, ";")
		character := resolveReference(name)
		if !hasEnd || character == 0 {
			s.Fail(fmt.Errorf("the XML reference &%.12s is invalid", name))
			return ""
		}
		decoded.WriteRune(character)
		text = remaining
	}
}

var predefinedEntities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}

// resolveReference returns the character of the reference &name;, or 0 if it is invalid.
func resolveReference(name string) rune {
	digits, isNumeric := strings.CutPrefix(name, "#")
	if !isNumeric {
		return predefinedEntities[name]
	}
	base := 10
	digits, isHexadecimal := strings.CutPrefix(digits, "x")
	if isHexadecimal {
		base = 16
	}
	code, err := strconv.ParseUint(digits, base, 32)
	if err != nil || code > utf8.MaxRune {
		return 0
	}
	return rune(code)
}
