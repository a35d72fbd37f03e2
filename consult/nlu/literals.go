package nlu

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"idss/kb/value"
)

// A literal is a number, date, quoted text or list in the sentence, excluding any unit after
// it.
type literal struct {
	span
	kind       value.Kind // Number, Date, Text, or List for a run of numbers
	start, end int        // byte offsets in the text
	// isWeakNumeral is true for a numeral that may equally be an article or part of a word.
	isWeakNumeral bool
	// normalized replaces the text from start to end for a compound literal, such as "1 year and 3
	// months".
	normalized string
}

var literalPatterns = sync.OnceValue(func() map[value.Kind]*regexp.Regexp {
	const month, day = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*`, `\d\d?(st|nd|rd|th)?`
	return map[value.Kind]*regexp.Regexp{
		value.Text: regexp.MustCompile(`^("[^"]+"|“[^”]+”|「[^」]+」)`),
		value.Date: regexp.MustCompile(`^(\d{4}[-/.年]\d\d?[-/.月]\d\d?[日号]?|\d\d?[/.]\d\d?[/.]\d{4}|` + day + ` (of )?` + month + `,? \d{4}|` + month + ` ` + day + `,? \d{4})`),
		value.List: regexp.MustCompile(`^\d+(\.\d+)?(((, |、)\d+(\.\d+)?)+(,? and |和)\d+(\.\d+)?\b|((, |、)\d+(\.\d+)?\b){2,}|((, ?| |、)(\d\d?|\d{4,})(\.\d+)?\b){2,})`),
		// A range, a fraction or a time is one literal, which no fact reads.
		value.Number: regexp.MustCompile(`^(?:[-−负]|minus |零下)?(?:百分之|[$¥€£] ?|(?:rmb|usd|cny|eur|gbp) ?)?` +
			`(\.?\d+(?:\.\d+|,\d{3}\b|e-?\d+|(?:[-~/:到至]| to )\d+)*(?: ?(?:(?:thousand|million|billion|k|bn)\b|[十百千]?[万亿]\d*))?)?`),
	}
})

// hundredMillionsPattern matches the spoken form of 两亿, which is 两个亿.
var hundredMillionsPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([\d.]+|[一两二三四五六七八九十]+)个亿`)
})

// pronounOnePattern matches the text before a "one" that is a pronoun.
var pronounOnePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(this|that|which|other|new|old|next|no) $`) })

// findLiterals fills s.literals, and gives their tokens roleLiteral.
func (s *sentence) findLiterals() {
	for offset := 0; offset < len(s.lower); {
		lit, ok := s.scanLiteral(offset)
		lit.span = s.findTokenSpan(lit.start, lit.end)
		if !ok || lit.from == lit.to {
			_, size := utf8.DecodeRuneInString(s.lower[offset:])
			offset += size
			continue
		}
		for i := lit.from; i < lit.to && !lit.isWeakNumeral; i++ {
			s.tokens[i].role = roleLiteral
		}
		if lit.kind == value.Date || lit.kind == value.Number && s.tokenAt(lit.from+1).role == roleLiteral {
			s.markCompound(lit.start, lit.end)
		}
		for _, end := range s.listUnitEnds(lit) {
			if unit := strings.TrimSpace(s.lower[lit.end:end]); s.tokenAt(lit.to).isHan && value.IsUnit(unit) {
				s.markCompound(end-len(strings.TrimPrefix(unit, "个")), end)
				break
			}
		}
		s.literals = append(s.literals, lit)
		offset = lit.end
	}
	s.mergeDurations()
}

// markCompound marks the tokens between the byte offsets from and to as parts of one compound,
// so that the 公 of 公里 does not match that of 公路.
func (s *sentence) markCompound(from, to int) {
	for tokens := s.findTokenSpan(from, to); tokens.from < tokens.to; tokens.from++ {
		s.tokens[tokens.from].compound = s.lower[from:to]
	}
}

// normalizeNumerals returns a copy of s in which a numeral such as "six" is keyed as 6, if baseLexicon
// has only the digit form.
func (s sentence) normalizeNumerals(baseLexicon lexicon) *sentence {
	s.tokens = slices.Clone(s.tokens)
	for _, number := range s.literals {
		digits, first := convertNumeral(s.lower[number.start:number.end]), &s.tokens[number.from]
		if first.key != digits && baseLexicon.frequencies[digits] > 0 && baseLexicon.frequencies[first.key] == 0 {
			for i := number.from + 1; i < number.to; i++ {
				s.tokens[i].role = roleStopWord
			}
			first.key = digits
			first.isHan = false
			first.compound = ""
		}
	}
	return &s
}

// convertNumeral rewrites a spelled-out integer at the start of text in digits. Other text is
// unchanged.
func convertNumeral(text string) string {
	if numeral, remaining := value.CutNumeral(text); remaining != text && numeral.Value.IsInteger() {
		return value.Type{Kind: value.Number}.Format(numeral.Value) + remaining
	}
	return text
}

// scanLiteral returns the literal that starts at the byte offset, if there is one. It does not
// set the token span.
func (s *sentence) scanLiteral(offset int) (literal, bool) {
	text := s.lower[offset:]
	before, _ := utf8.DecodeLastRuneInString(s.lower[:offset])
	if first, _ := utf8.DecodeRuneInString(text); first == ' ' || (isLetter(before) || isDigit(before)) && !isHan(first) {
		return literal{}, false
	}
	for _, kind := range []value.Kind{value.Text, value.Date, value.List} {
		if found := literalPatterns()[kind].FindString(text); found != "" {
			return literal{kind: kind, start: offset, end: offset + len(found)}, true
		}
	}
	if tenths, ok := s.readTenths(offset); ok {
		return tenths, true
	}
	if count := hundredMillionsPattern().FindStringSubmatch(text); count != nil {
		return literal{kind: value.Number, start: offset, end: offset + len(count[0]), normalized: count[1] + "亿"}, true
	}
	found := literalPatterns()[value.Number].FindStringSubmatch(text)
	lit := literal{kind: value.Number, start: offset, end: offset + len(found[0])}
	if found[1] != "" {
		return lit, true
	}
	words := s.lower[lit.end:]
	_, remaining := value.CutNumeral(words)
	if article, after, _ := strings.Cut(words, " "); remaining == words && (article == "a" || article == "an") && measureDigits(after) == 0 {
		remaining = " " + after
	}
	numeral := words[:len(words)-len(remaining)]
	if numeral == "one" && pronounOnePattern().MatchString(s.lower[max(0, offset-10):offset]) {
		return literal{}, false
	}
	lit.end += len(numeral)
	lit.isWeakNumeral = utf8.RuneCountInString(numeral) == 1 || numeral == "one" || numeral == "an" || strings.HasPrefix(numeral, "half") && len(numeral) < 8
	return lit, numeral != ""
}

// getLiteralText returns the text from the start of lit to the byte offset end, normalized for
// the answer parser.
func (s *sentence) getLiteralText(lit literal, end int) string {
	if lit.normalized != "" {
		return lit.normalized + s.text[lit.end:end]
	}
	text := s.text[lit.start:end]
	switch lit.kind {
	case value.Text:
		return strings.Trim(text, `"“”「」`)
	case value.Date:
		return strings.Replace(text, " of ", " ", 1)
	case value.List:
		return strings.Join(strings.FieldsFunc(text, func(char rune) bool { return !isDigit(char) && char != '.' }), ";")
	}
	return text
}

// listUnitEnds returns the byte offsets at which a unit after lit could end, the furthest
// first.
func (s *sentence) listUnitEnds(lit literal) (ends []int) {
	if remaining := strings.TrimLeft(s.lower[lit.end:], " "); strings.HasPrefix(remaining, "%") {
		return []int{len(s.lower) - len(remaining) + 1}
	}
	for i := lit.to; i < lit.to+5 && s.tokenAt(i).role != roleClauseBreak && lit.kind == value.Number; i++ {
		ends = append([]int{s.tokens[i].to}, ends...)
	}
	return ends
}
