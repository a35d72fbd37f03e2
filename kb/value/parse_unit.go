package value

import (
	"slices"
	"strings"
)

// multipliers lists the words that scale a number by a power of ten, longest first.
var multipliers = []struct {
	word  string
	power int64
}{
	{"ten thousand", 4}, {"thousand", 3}, {"million", 6}, {"billion", 9},
	{"万亿", 12}, {"千万", 7}, {"百万", 6}, {"十万", 5}, {"亿", 8}, {"万", 4}, {"千", 3},
}

// currencies lists the spellings of each currency.
var currencies = [][]string{
	{"¥", "yuan", "元", "人民币", "rmb", "cny", "块"},
	{"¥", "yen", "jpy", "日元"},
	{"$", "us$", "dollar", "dollars", "usd", "美元"},
	{"€", "euro", "euros", "eur", "欧元"},
	{"dm", "马克"},
	{"£", "pound", "pounds", "gbp", "英镑"},
}

var currencyNames = slices.Concat(currencies...)

// IsSameCurrency reports whether the lowercase symbols or words a and b can denote one currency.
func IsSameCurrency(a, b string) bool {
	return slices.ContainsFunc(currencies, func(names []string) bool { return slices.Contains(names, a) && slices.Contains(names, b) })
}

func isCurrency(word string) bool { return IsSameCurrency(word, word) }

// cutMultiplier returns the power of ten of the multiplier at the start of text, or 0, and the
// remainder.
func cutMultiplier(text string) (power int64, rest string) {
	for _, m := range multipliers {
		if rest, ok := strings.CutPrefix(text, m.word); ok {
			return m.power, strings.TrimSpace(rest)
		}
	}
	if text == "k" {
		return 3, ""
	}
	return 0, text
}

// getMoneySuffixPower returns the power of ten of a suffix that is a multiplier only for money
// (k, m or bn), or 0.
func getMoneySuffixPower(word string) int64 { return map[string]int64{"k": 3, "m": 6, "bn": 9}[word] }

// splitUnit splits a unit such as 万元, "USD million" or "£k" into its power of ten and its base
// unit.
func splitUnit(unit string) (power int64, base string) {
	for _, currency := range currencyNames {
		rest, ok := strings.CutPrefix(unit, currency)
		rest = strings.TrimSpace(rest)
		power, _ = cutMultiplier(rest)
		if power == 0 {
			power = getMoneySuffixPower(rest)
		}
		if ok && power > 0 {
			return power, currency
		}
	}
	return cutMultiplier(unit)
}

// matchesUnit reports whether word names the unit of spec in any language.
func (spec *FormatSpec) matchesUnit(word string) bool {
	return slices.ContainsFunc(spec.Unit[:], func(unit string) bool { return isSameUnit(word, strings.ToLower(cleanInput(unit))) })
}

// isSameUnit reports whether word is a spelling of unit, such as month for months, 月 for 个月 or
// ¥ for yuan.
func isSameUnit(word, unit string) bool {
	stem := func(s string) string {
		if len(unit) > 3 { // ms is not m
			s = strings.TrimSuffix(s, "s")
		}
		return strings.TrimPrefix(s, "个")
	}
	return unit != "" && (stem(word) == stem(unit) || IsSameCurrency(word, unit))
}

// computeScalePower returns the power of ten that converts a number written between prefix and
// suffix to the unit of spec. With the unit 万元, both 500万 and ¥5,000,000 become 500.
func (spec *FormatSpec) computeScalePower(prefix, suffix string) (int64, error) {
	switch {
	case suffix == "%" || suffix == "percent" || suffix == "per cent":
		return -2, nil
	case suffix == "‰":
		return -3, nil
	case prefix == "" && (suffix == "" || spec.matchesUnit(suffix)):
		return 0, nil
	case spec.IsPercent() && isBasisPoints(suffix):
		return -4, nil
	}
	var unitPower int64
	base := FormatSpec{}
	for lang, unit := range spec.Unit {
		power, rest := splitUnit(strings.ToLower(cleanInput(unit)))
		if power == 3 && strings.HasPrefix(unit, "千") && !isCurrency(rest) {
			return 0, ErrWrongUnit // ambiguous: with the unit 千克, 2万 could be grams or kilograms
		}
		unitPower = max(unitPower, power)
		base.Unit[lang] = rest
	}
	power, suffix := cutMultiplier(suffix)
	if abbreviation, rest, _ := strings.Cut(suffix, " "); power == 0 && (spec.IsMoney() || isCurrency(prefix)) && getMoneySuffixPower(abbreviation) > 0 {
		power = getMoneySuffixPower(abbreviation)
		suffix = rest
	}
	for _, word := range []string{prefix, suffix} {
		switch {
		case word == "" || base.matchesUnit(word) || spec.Unit == LocalizedText{} && isCurrency(word):
		case spec.Unit == LocalizedText{} || strings.ContainsAny(word, "0123456789+-"):
			return 0, ErrNotNumber
		default:
			return 0, ErrWrongUnit
		}
	}
	return power - unitPower, nil
}
