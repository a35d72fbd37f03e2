package value

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// This file recognizes a unit as a report states it, in a header, a caption or a number format:
// "£'000", "in millions of dollars", "TEUR", "人民币万元".

// scaleSpellings maps the spellings of a multiplier in a report to the word that Parse accepts.
var scaleSpellings = map[string]string{
	"thousands": "thousand", "000": "thousand", "000s": "thousand", "1000": "thousand", "1000s": "thousand",
	"tsd": "thousand", "tausend": "thousand", "milliers": "thousand",
	"millions": "million", "mn": "million", "mio": "million", "mln": "million", "millionen": "million",
	"billions": "billion", "bn": "billion", "mrd": "billion", "milliarden": "billion", "milliards": "billion",
}

// moneyScaleSpellings is like scaleSpellings, for letters that are multipliers only with a currency.
var moneyScaleSpellings = map[string]string{"k": "thousand", "t": "thousand", "m": "million", "mm": "million", "b": "billion"}

// countWords holds the Chinese measure words that can follow a multiplier, as in 万户.
var countWords = []string{"人", "户", "个", "件", "股", "台", "辆", "次"}

// fillerWords add nothing to a unit.
var fillerWords = []string{"in", "of", "us", "sterling", "en", "de"}

var simplifyUnits = strings.NewReplacer("萬", "万", "億", "亿", "圓", "元", "幣", "币", "單", "单", "額", "额", "為", "为", "計", "计")

var (
	getUnitWordPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)us\$|[$€£¥%‰]|人民币|[万亿千百十]+|\d+s?|[^\s$€£¥%‰\d'’.]+\d?`)
	})
	// getScaledCodePattern matches a currency code after the letter of a multiplier, as in TEUR.
	getScaledCodePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b([TkKM])(EUR|USD|GBP|CHF|CNY|RMB|JPY)\b`) })
	// getPercentPattern matches a percentage with its period or kind, as in "% p.a.".
	getPercentPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(in |年化?)?(%|percent|per cent)[ /]*(p\.? ?a|per annum|(per |a )?(year|yr)|apr|年)?$`)
	})
)

// ParseStatedUnit returns text in the form that FormatSpec.Parse accepts after a number. It
// reports false unless all of text is a recognized unit, a multiplier, or both.
func ParseStatedUnit(text string) (unit string, ok bool) {
	text = strings.Trim(simplifyUnits.Replace(cleanInput(text)), "()[]【】 .。")
	if getPercentPattern().MatchString(text) {
		return "%", true
	}
	if _, isMeasure := findMeasure(strings.ToLower(text)); isMeasure || text == "‰" || isBasisPoints(text) {
		return text, true
	}
	words := getUnitWordPattern().FindAllString(getScaledCodePattern().ReplaceAllString(text, "$1 $2"), -1)
	scale, base, ok := classifyUnitWords(words)
	if !isASCII(scale) {
		return scale + base, ok
	}
	return strings.TrimSpace(scale + " " + base), ok && scale+base != ""
}

// classifyUnitWords returns the multiplier and the lowercase unit among words, either of which may
// be "". It reports false if a word is neither.
func classifyUnitWords(words []string) (scale, base string, ok bool) {
	isMoney := func(word string) bool { return isCurrency(strings.ToLower(word)) || isCurrencyCode(word) }
	hasCurrency := slices.ContainsFunc(words, isMoney)
	for _, written := range words {
		word := strings.ToLower(written)
		power, remainder := cutMultiplier(word)
		switch {
		case slices.Contains(fillerWords, word):
		case scale == "" && hasCurrency && moneyScaleSpellings[word] != "":
			scale = moneyScaleSpellings[word]
		case scale == "" && scaleSpellings[word] != "":
			scale = scaleSpellings[word]
		case scale == "" && power > 0 && remainder == "":
			scale = word
		case base == "" && (isMoney(written) || scale != "" && (IsUnit(word) || slices.Contains(countWords, word))):
			base = word
		case !IsSameCurrency(base, word):
			return "", "", false
		}
	}
	return scale, base, true
}

var (
	// getCaptionSeparator matches what separates a unit from the other words of a caption.
	getCaptionSeparator = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[,、;:()\[\]【】\n。]| [-–—] |\b(in|units?|amounts?|figures|values)\b|为?单位为?|币种|均?[以为]|[计列]示?$`)
	})
	getExplicitKeyword = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)单位|\b(units?|amounts|figures)\b`) })
	getUnitKeyword     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)单位|币种|\b(units?|in|currency)\b`) })
)

// FindStatedUnits returns the units that caption states, as "单位：万元" and "Loans (in thousands)"
// do, in the form of ParseStatedUnit. A unit without a multiplier counts only beside a word such
// as "unit", because a title may name a currency or a month for other reasons.
func FindStatedUnits(caption string) (units []string) {
	caption = thresholdWords.Replace(simplifyUnits.Replace(cleanInput(caption)))
	hasKeyword := getUnitKeyword().MatchString(caption)
	isExplicit := getExplicitKeyword().MatchString(caption)
	phrases := slices.DeleteFunc(getCaptionSeparator().Split(caption, -1), func(phrase string) bool { return strings.TrimSpace(phrase) == "" })
	for i, phrase := range phrases {
		unit, ok := ParseStatedUnit(phrase)
		labelsNumber := i+1 < len(phrases) && isFigure(phrases[i+1]) // as in "Budget (EUR m): 2.5"
		switch {
		case isFigure(phrase), !isExplicit && (labelsNumber || unit == "k"):
		case ok && (hasKeyword || GetMultiplierWord(unit) != ""):
			units = append(units, unit)
		case !ok:
			units = append(units, findEmbeddedUnits(phrase)...)
		}
	}
	return units
}

// thresholdWords hides the 以 of "or more" and the like, which makes 万元以上 a threshold and no unit.
var thresholdWords = strings.NewReplacer("以上", "上", "以下", "下", "以内", "内", "以外", "外")

// isFigure reports whether phrase is a number other than a year, as in "Branch: 1000".
func isFigure(phrase string) bool {
	phrase = strings.TrimSpace(phrase)
	isRecentYear := isYear(phrase) && strings.HasPrefix(phrase, "20")
	return strings.Trim(phrase, "0123456789.") == "" && !isRecentYear
}

// maxUnitWords is the most words that a unit has, as in "thousands of US dollars".
const maxUnitWords = 4

// findEmbeddedUnits returns the first multiplier among the other words of phrase, with its
// currency. Alone it must be a plural, since "Thousand Oaks" is a name. One that follows a number
// belongs to that number.
func findEmbeddedUnits(phrase string) []string {
	words := strings.Fields(phrase)
	for start := range words {
		if start > 0 && strings.ContainsAny(words[start-1], "0123456789") && !isYear(words[start-1]) {
			return nil
		}
		for end := min(start+maxUnitWords, len(words)); end > start; end-- {
			text := strings.Join(words[start:end], " ")
			unit, ok := ParseStatedUnit(text)
			isPlural := strings.HasSuffix(text, "s") || strings.HasSuffix(text, "'000")
			if multiplier := GetMultiplierWord(unit); ok && multiplier != "" && (multiplier != unit || isPlural) && !strings.Contains(text, "1000") {
				return []string{unit}
			}
		}
	}
	return nil
}

// FindTrailingUnit returns the unit that ends header without brackets, as in "Saldo in TEUR" and
// "余额/万元", in the form of ParseStatedUnit, or "".
func FindTrailingUnit(header string) string {
	header = cleanInput(header)
	for offset, r := range header {
		isAfterSeparator := offset > 0 && strings.ContainsRune(" /,_\n", rune(header[offset-1]))
		if !isAfterSeparator && (offset == 0 || !strings.ContainsRune("%万亿", r)) {
			continue
		}
		unit, ok := ParseStatedUnit(header[offset:])
		measure, isMeasure := findMeasure(strings.ToLower(unit))
		isSymbol := isMeasure && (measure.isSymbolOnly || len(unit) == 1)
		if ok && !isSymbol && strings.Trim(header[offset:], "0123456789") != "" {
			return unit
		}
	}
	return ""
}

// GetMultiplierWord returns the multiplier that begins unit, such as "thousand" or 万, or "".
func GetMultiplierWord(unit string) string {
	stated, ok := ParseStatedUnit(unit)
	if _, hasMultiplier := ParseUnit(LocalizedText{stated}).Multiplier(); !ok || !hasMultiplier {
		return ""
	}
	_, remainder := cutMultiplier(stated)
	return strings.TrimSpace(strings.TrimSuffix(stated, remainder))
}

// AppendUnit returns text followed by unit if it is a number that has none. To a number that has only
// a currency, it adds the multiplier of unit. It returns any other text unchanged.
func AppendUnit(text, unit string) string {
	number := replaceNumeral(strings.ToLower(strings.ReplaceAll(cleanInput(text), "−", "-")))
	if inner, ok := strings.CutPrefix(number, "("); ok && strings.HasSuffix(inner, ")") {
		number = "-" + strings.TrimSuffix(inner, ")")
	}
	prefix, digits, suffix := cutDigits(number)
	currency := strings.Trim(prefix, "+- ") + suffix
	switch {
	case digits == "":
	case strings.Trim(currency, "0123456789.,+-() ") == "": // arithmetic gets the unit too, and so is rejected
		return number + " " + unit
	case strings.HasSuffix(suffix, "元"): // the word is a unit of its own, unlike the symbol ¥
	case isCurrency(currency) && GetMultiplierWord(unit) != "":
		return prefix + digits + " " + GetMultiplierWord(unit) + " " + suffix
	}
	return text
}

func isBasisPoints(unit string) bool {
	return slices.Contains([]string{"bp", "bps", "基点", "个基点"}, strings.ToLower(unit))
}

// LooksScaled reports whether unit has a multiplier or a percent sign, even if it is not recognized.
func LooksScaled(unit string) bool {
	return GetMultiplierWord(unit) != "" || isBasisPoints(unit) || slices.ContainsFunc([]string{"000", "thousand", "illion", "千", "万", "亿", "%"}, func(word string) bool {
		return strings.Contains(strings.ToLower(unit), word)
	})
}

// LooksLikeUnit reports whether text, which a header has in brackets, is a unit rather than a remark.
func LooksLikeUnit(text string) bool {
	_, isStated := ParseStatedUnit(text)
	return isStated || LooksScaled(text) || !ParseUnit(LocalizedText{text}).IsZero()
}
