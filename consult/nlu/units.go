package nlu

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"idss/kb"
	"idss/kb/value"
)

// An amount is a literal as parsed in one unit, independent of any fact.
type amount struct {
	text        string // including any unit after it; empty if it does not parse
	unitName    value.LocalizedText
	tokens      span
	matchesUnit bool // the sentence indicates this unit
	isUnitless  bool // no unit is written
	isAge       bool // the sentence states it as an age
}

type amountKey struct {
	start              int
	declaredUnit, unit value.LocalizedText
}

// An amountParser parses the literals of one sentence in the units of a base's facts.
type amountParser struct {
	*sentence
	units map[*kb.Fact]value.LocalizedText
	bands map[*kb.Fact][]band
	cache map[amountKey]amount
}

func newAmountParser(state *parseState) *amountParser {
	return &amountParser{sentence: state.sentence, units: state.units, bands: state.bands, cache: map[amountKey]amount{}}
}

// getAmount returns lit as parsed in fact's unit, or the zero amount. It caches the result,
// because many facts share a unit.
func (parser *amountParser) getAmount(lit literal, fact *kb.Fact) amount {
	isBanded := parser.bands[fact] != nil && lit.kind == value.Number
	if fact.IsHidden || fact.HypothesisType != nil || fact.Type.Kind != lit.kind && !isBanded || fact.RecordFrame() != nil {
		return amount{}
	}
	key := amountKey{lit.start, fact.Unit, parser.units[fact]}
	quantity, ok := parser.cache[key]
	if !ok {
		quantity = parser.readAmount(lit, key.unit, getUnitNumerator(key.declaredUnit))
		parser.cache[key] = quantity
	}
	return quantity
}

// readAmount parses lit, with the longest possible suffix, in the first of units that accepts
// it.
func (parser *amountParser) readAmount(lit literal, units ...value.LocalizedText) amount {
	if lit.kind != value.Number {
		return amount{text: parser.getLiteralText(lit, lit.end), unitName: units[0], tokens: lit.span, matchesUnit: true}
	}
	if end := parser.findAgeEnd(lit); end > 0 {
		return amount{text: parser.getLiteralText(lit, lit.end), tokens: parser.findTokenSpan(lit.start, end), matchesUnit: true, isAge: true}
	}
	if celsius, ok := parser.readFahrenheit(lit, units[0]); ok {
		return celsius
	}
	for _, end := range append(parser.listUnitEnds(lit), lit.end) {
		for _, unit := range units {
			spec, text := &value.FormatSpec{Type: value.Type{Kind: value.Number}, Unit: unit}, parser.getLiteralText(lit, end)
			if parsed, err := spec.Parse(text, false); err == nil {
				return parser.classifyUnit(amount{text: text, unitName: unit, tokens: parser.findTokenSpan(lit.start, end)}, spec, parsed, end > lit.end)
			}
		}
	}
	return amount{}
}

var fahrenheitPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^ ?(℉|华氏度|(°|degrees?)? ?f(ahrenheit)?\b)`)
})

// readFahrenheit converts lit to unit, to two decimal places, if lit is in degrees Fahrenheit and
// unit is degrees Celsius.
func (s *sentence) readFahrenheit(lit literal, unit value.LocalizedText) (amount, bool) {
	suffix := fahrenheitPattern().FindString(s.lower[lit.end:])
	if strings.HasSuffix(s.lower[:lit.start], "华氏") && strings.HasPrefix(s.lower[lit.end:], "度") {
		suffix = "度"
	}
	if suffix == "" || unit.In(value.English) != "°C" {
		return amount{}, false
	}
	degrees, ok := readInUnit(s.getLiteralText(lit, lit.end), "")
	if !ok {
		return amount{}, false
	}
	text := strconv.FormatFloat((degrees.Float64()-32)*5/9, 'f', 2, 64)
	return amount{text: text, unitName: unit, tokens: s.findTokenSpan(lit.start, lit.end+len(suffix)), matchesUnit: true}, true
}

var agePatterns = sync.OnceValues(func() (before, after *regexp.Regexp) {
	return regexp.MustCompile(`\b(i am|i['’]?m|s?he is|s?he['’]s) $`), regexp.MustCompile(`^[- ]?((years?|yrs?)[- ]old|y/?o\b|周?岁)`)
})

// findAgeEnd returns the byte offset at which "17 years old" or "I'm 17" ends, or 0 if lit is
// not an age.
func (s *sentence) findAgeEnd(lit literal) int {
	before, after := agePatterns()
	if words := after.FindString(s.lower[lit.end:]); words != "" {
		return lit.end + len(words)
	}
	if s.tokenAt(lit.to).isContent() || !before.MatchString(s.lower[max(0, lit.start-10):lit.start]) {
		return 0
	}
	return lit.end
}

// getUnitNumerator returns the "kg" of "kg per mu", which is often all that users write. It
// returns a concentration such as "mg/kg" unchanged, because a weight is never one.
func getUnitNumerator(unit value.LocalizedText) value.LocalizedText {
	if numerator, denominator, _ := strings.Cut(unit.In(value.English), "/"); isWeightUnit(numerator) && isWeightUnit(denominator) {
		return unit
	}
	for lang, text := range unit {
		unit[lang], _, _ = strings.Cut(strings.ReplaceAll(text, " per ", "/"), "/")
	}
	return unit
}

func isPercentage(text string) bool {
	return strings.Contains(text, "%") || strings.Contains(strings.ToLower(text), "cent") || strings.Contains(text, "百分之")
}

// isOutOfHundred reports whether fact has no unit and a maximum of 100, so that 80% means 80.
func isOutOfHundred(fact *kb.Fact) bool {
	admits := func(number int64) bool { return fact.ValidateValue(value.Int(number), fact.Domain) == nil }
	return fact.Unit == value.LocalizedText{} && admits(100) && !admits(101)
}

// classifyUnit sets quantity.matchesUnit and quantity.isUnitless for the value parsed that spec has parsed.
// suffixed is true if a unit after the number was parsed too. It returns the zero amount for a
// percentage or a count where spec has another unit.
func (parser *amountParser) classifyUnit(quantity amount, spec *value.FormatSpec, parsed value.Value, suffixed bool) amount {
	text, next, hasUnit := strings.ToLower(quantity.text), parser.tokenAt(quantity.tokens.to), spec.Unit != value.LocalizedText{}
	switch {
	case isPercentage(text):
		quantity.matchesUnit = spec.IsPercent()
		if hasUnit && !quantity.matchesUnit {
			return amount{}
		}
	case suffixed || value.IsUnit(strings.TrimRight(text, "0123456789,. ")) || strings.ContainsAny(text, "$¥€£"):
		quantity.matchesUnit = hasUnit
	case strings.EqualFold(spec.Unit.In(value.English), "°"+next.key):
		quantity.tokens.to += 1
		quantity.matchesUnit = true
	case parser.countsOtherThanUnit(next, spec):
		return amount{}
	case next.isOneOf(measureWords):
		quantity.matchesUnit = next.isOneOf(" degre 度 ") && strings.HasPrefix(spec.Unit.In(value.English), "°")
		quantity.tokens.to += 1
		quantity.isUnitless = true
	default: // a large number is assumed to be money
		large := strings.ContainsAny(text, "万亿k") || strings.Contains(text, "illion") || strings.Contains(text, "bn") || parsed.Float64() >= 100_000
		quantity.matchesUnit = large && spec.IsMoney()
		quantity.isUnitless = true
	}
	return quantity
}

// countsOtherThanUnit reports whether word is a counting word whose noun can't be the unit of spec. For
// hours it is true in 8名稽查员, and false in 600个工时, whose noun ends as 小时 does.
func (parser *amountParser) countsOtherThanUnit(word token, spec *value.FormatSpec) bool {
	const nounLength = 2
	if !word.isOneOf(countingWords) || !value.IsUnit(spec.Unit.In(value.English)) {
		return false
	}
	unitEnd, _ := utf8.DecodeLastRuneInString(spec.Unit.In(value.Chinese))
	noun := []rune(parser.lower[word.to:])
	return !slices.Contains(noun[:min(len(noun), nounLength)], unitEnd)
}

// isUnitEnd reports whether word is the last token of a literal's unit.
func (s *sentence) isUnitEnd(word token) bool {
	return slices.ContainsFunc(s.literals, func(lit literal) bool {
		return lit.end <= word.from && word.from-lit.end < 12 && value.IsUnit(strings.TrimLeft(s.lower[lit.end:word.to], " -"))
	})
}

// inferUnit returns fact's declared unit, or else a unit in its wording, as in "How many
// years?" but not "claims in five years".
func inferUnit(fact *kb.Fact) value.LocalizedText {
	if fact.Unit != (value.LocalizedText{}) || fact.Type.Kind != value.Number {
		return fact.Unit
	}
	for _, text := range slices.Concat(fact.ListNames(), fact.Ask.LocalizedText[:]) {
		counted := false
		for _, word := range strings.FieldsFunc(strings.ToLower(text), func(char rune) bool { return !unicode.IsLetter(char) && !isDigit(char) }) {
			if len(word) > 1 && value.IsUnit(word) && !counted {
				return value.LocalizedText{word}
			}
			_, remaining := value.CutNumeral(word)
			counted = remaining == "" || measureDigits(word) > 0 || slices.Contains([]string{"a", "per", "this", "last"}, word)
		}
	}
	return fact.Unit
}

// isWeightUnit reports whether word is a unit of weight, which a fact with no declared unit
// accepts.
func isWeightUnit(word string) bool {
	_, err := (&value.FormatSpec{Type: value.Type{Kind: value.Number}, Unit: value.LocalizedText{"kg"}}).Parse("1 "+word, false)
	return err == nil && value.IsUnit(word)
}

// isUnitAbbreviation reports whether word abbreviates a compound unit, as "kg" does "kg per
// mu".
func isUnitAbbreviation(unit value.LocalizedText, word string) bool {
	return slices.ContainsFunc(unit[:], func(unitName string) bool {
		return strings.HasPrefix(unitName, word) && (strings.Contains(unitName, "/") || strings.Contains(unitName, " per "))
	})
}
