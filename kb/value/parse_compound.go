package value

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// parseQuantity parses text as one term, a financial numeral or a compound of several terms. If
// it is none of them, the error is the one for a single term.
func (spec *FormatSpec) parseQuantity(text string, decimalComma bool) (Value, error) {
	v, err := spec.parseNumber(text, decimalComma)
	if err == nil || errors.Is(err, ErrTooLong) {
		return v, err
	}
	text = strings.ToLower(cleanInput(text))
	if sum, ok := spec.parseCompoundMeasure(text); ok {
		return sum, nil
	}
	if term, ok := rewriteCompoundMultipliers(text); ok {
		return spec.parseNumber(term, false)
	}
	if term, ok := rewriteFinancialNumeral(text); ok {
		return spec.parseNumber(term, false)
	}
	if amount, ok := strings.CutSuffix(text, "元整"); ok { // as in 320万元整
		return spec.parseNumber(amount+"元", decimalComma)
	}
	return v, err
}

// cutSign returns the factor, 1 or -1, for the sign at the start of text, and the remainder.
func cutSign(text string) (sign Value, rest string) {
	for _, minus := range []string{"-", "−", "负", "負"} {
		if rest, ok := strings.CutPrefix(text, minus); ok {
			return Int(-1), rest
		}
	}
	return Int(1), text
}

// cutCount parses the unsigned decimal or the numeral at the start of text.
func cutCount(text string) (count Value, rest string, ok bool) {
	rest = strings.TrimLeft(text, "0123456789.")
	if rest == text {
		numeral, rest := CutNumeral(text)
		return numeral.Value, rest, rest != text
	}
	count, err := ParseNumber(text[:len(text)-len(rest)])
	return count, rest, err == nil
}

const maxMeasureNameBytes = 12

// cutMeasure returns the longest name of a measure at the start of text, and the remainder. name
// is "" if there is none. If followsHour is true, m and 分 are minutes.
func cutMeasure(text string, followsHour bool) (name, rest string) {
	for end := min(len(text), maxMeasureNameBytes); end > 0; end-- {
		name, rest = text[:end], text[end:]
		if followsHour && (name == "m" || name == "分") {
			name = "min"
		}
		_, isMeasure := findMeasure(name)
		splitsWord := rest != "" && 'a' <= rest[0] && rest[0] <= 'z'
		if isMeasure && !splitsWord {
			return name, rest
		}
	}
	return "", text
}

var getTermSeparatorPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^,? *(and |零|又)? *`) })

// parseCompoundMeasure converts text such as "2 years 3 months" to the unit of spec. Each term
// must convert exactly, and be less than one unit of the term before it.
func (spec *FormatSpec) parseCompoundMeasure(text string) (Value, bool) {
	sign, text := cutSign(text)
	sum, termCount := Int(0), 0
	var previous measure
	var previousSize Value
	for ; text != ""; termCount++ {
		if termCount > 0 {
			text = text[len(getTermSeparatorPattern().FindString(text)):]
		}
		count, rest, isCount := cutCount(text)
		if !isCount {
			return Value{}, false
		}
		followsHour := previous.dimension == timeDimension && Equal(previous.size, Int(3600))
		name, rest := cutMeasure(strings.TrimLeft(rest, " "), followsHour)
		size, isConvertible := spec.convertUnit(Int(1), name)
		isCalendarYear := name == "年" && count.Float64() >= 100 // as in 2025年3月
		if !isConvertible || isCalendarYear {
			return Value{}, false
		}
		term := Mul(count, size)
		if termCount > 0 && (Compare(size, previousSize) >= 0 || Compare(term, previousSize) >= 0) {
			return Value{}, false
		}
		sum = Add(sum, term)
		previous, _ = findMeasure(name)
		previousSize = size
		text = rest
	}
	return Mul(sign, sum), termCount > 1
}

var getMultipliedTermPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^ *(零?)(\d+(?:\.\d+)?) *(万亿|[千百十]?万|[亿千百十]?)`)
})

// rewriteCompoundMultipliers rewrites text such as ¥3万5千 as the single term ¥3.5万. It reports
// false for 1万2, whose last term could be 2 or 2,000, and likewise for 1亿2千.
func rewriteCompoundMultipliers(text string) (string, bool) {
	start := max(0, strings.IndexAny(text, "0123456789"))
	prefix, rest := text[:start], text[start:]
	sum, termCount, previousPower := Int(0), 0, int64(0)
	for ; ; termCount++ {
		match := getMultipliedTermPattern().FindStringSubmatch(rest)
		if match == nil {
			break
		}
		count, err := ParseNumber(match[2])
		var power int64
		for _, r := range match[3] {
			power += parseChinesePower(r)
		}
		if err != nil {
			return "", false
		}
		term := Mul(count, powerOfTen(power))
		hasAllDigits := power == 0 && int64(len(match[2])) == previousPower
		isAbbreviated := match[1] == "" && !hasAllDigits && (power == 0 || power < 4 && previousPower >= 8)
		if termCount > 0 && (isAbbreviated || power >= previousPower || Compare(term, powerOfTen(previousPower)) >= 0) {
			return "", false
		}
		sum = Add(sum, term)
		previousPower = power
		rest = rest[len(match[0]):]
	}
	next, _ := utf8.DecodeRuneInString(rest)
	return prefix + Type{Kind: Number}.Format(Div(sum, powerOfTen(4))) + "万" + rest, termCount > 1 && parseChinesePower(next) == 0
}

var getFinancialVariantReplacer = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("貳", "贰", "貮", "贰", "參", "叁", "叄", "叁", "参", "叁", "陸", "陆", "兩", "两",
		"萬", "万", "億", "亿", "圓", "元", "圆", "元", "幣", "币", " ", "")
})

var getFinancialPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(.+)元)?零?(?:(.)角)?零?(?:(.)分)?$`)
})

// rewriteFinancialNumeral rewrites an amount as a cheque states it, such as 人民币伍元陆角整, as a
// single term.
func rewriteFinancialNumeral(text string) (string, bool) {
	if strings.ContainsAny(text, "0123456789") && strings.Contains(text, " ") {
		return "", false // removing the spaces could join two numbers
	}
	words := getFinancialVariantReplacer().Replace(text)
	words, hasCurrency := strings.CutPrefix(words, "人民币")
	words = strings.TrimSuffix(strings.TrimSuffix(words, "整"), "正")
	sign, unsigned := cutSign(words)
	if hasCurrency && !strings.ContainsAny(unsigned, "元角分") {
		unsigned += "元"
	}
	match := getFinancialPattern().FindStringSubmatch(unsigned)
	if match == nil || !hasCurrency && !strings.ContainsAny(unsigned, "元角") { // 五分 alone could be a score
		numeral, rest := cutChineseNumeral(unsigned)
		return words, rest == "" && !numeral.Value.IsZero()
	}
	sum := Int(0)
	for i, part := range match[1:] {
		if part == "" {
			continue
		}
		count, rest, ok := cutCount(part)
		if !ok || rest != "" {
			return "", false
		}
		sum = Add(sum, Mul(count, powerOfTen(int64(-i))))
	}
	return Type{Kind: Number}.Format(Mul(sign, sum)) + "元", match[1]+match[2]+match[3] != ""
}
