package answer

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"idss/kb"
	"idss/kb/value"
)

// getSpacedThousandsPattern returns a pattern that matches a space that could group thousands, as
// in "1 200".
var getSpacedThousandsPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[^\d.,])[1-9]\d{0,2} \d{3}(\D|$)`)
})

// parseList parses text as a list of scalar values.
func parseList(fact *kb.Fact, text string, notation Notation) (value.Value, *kb.ValidationError) {
	items, err := splitList(strings.TrimSpace(value.Normalize(text)), fact.Type.Elem.Kind == value.Number, notation.DecimalComma)
	if err != nil {
		return value.Value{}, fact.NewValidationError(text, err)
	}
	var fastParser value.FastParser
	if fact.Type.Elem.Kind == value.Number && fact.Unit == (value.LocalizedText{}) && !notation.DecimalComma {
		fastParser = value.NewFastParser(*fact.Type.Elem, fact.Domain)
	}
	return parseListItems(fact, len(items), func(item *kb.Fact, i int) (value.Value, *kb.ValidationError) {
		if number, ok := fastParser.Parse(items[i], value.DecimalPoint); ok {
			return number, nil
		}
		return ParseWithNotation(item, strings.Trim(items[i], ` '"`), notation)
	})
}

// splitList splits text at semicolons or line breaks if it has any, and otherwise at commas or,
// between unformatted numbers, at spaces.
func splitList(text string, isNumeric, decimalComma bool) ([]string, error) {
	const semicolons, commas = ";；、", ",，"
	switch {
	case strings.ContainsAny(text, semicolons+"\n"):
		return splitItems(joinLines(text, semicolons), semicolons)
	case isNumeric && (decimalComma || strings.Trim(text, "0123456789.-+%e ") == ""):
		if getSpacedThousandsPattern().MatchString(text) {
			return nil, kb.ErrAmbiguousList
		}
		return strings.Fields(text), nil
	case isNumeric && strings.Contains(text, ", "):
		return splitItems(strings.ReplaceAll(strings.TrimSuffix(text, ","), ", ", ";"), semicolons)
	case isNumeric && HasThousandsComma(text):
		return nil, value.ErrAmbiguousNumber
	}
	return splitItems(text, commas)
}

// joinLines replaces each line break with a semicolon, unless a separator precedes it.
func joinLines(text, separators string) string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		lines = append(lines, trimLastSeparator(line, separators))
	}
	return strings.Join(lines, ";")
}

func trimLastSeparator(text, separators string) string {
	for _, separator := range separators {
		if trimmed, found := strings.CutSuffix(text, string(separator)); found {
			return trimmed
		}
	}
	return text
}

// splitItems splits text at each of separators. A final separator ends the list; any other
// empty item is an error, because dropping it would change a count or a mean.
func splitItems(text, separators string) ([]string, error) {
	first := string([]rune(separators)[0])
	for _, separator := range separators {
		text = strings.ReplaceAll(text, string(separator), first)
	}
	items := strings.Split(strings.TrimSuffix(text, first), first)
	if slices.ContainsFunc(items, func(item string) bool { return strings.TrimSpace(item) == "" }) {
		return nil, kb.ErrEmptyItem
	}
	return items, nil
}

var getCommaThousandsPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d[,，]\d{3}(\D|$)`) })

// HasThousandsComma reports whether text has a comma that could group thousands, as in "1,200".
func HasThousandsComma(text string) bool { return getCommaThousandsPattern().MatchString(text) }
