package value

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Numeral is a number parsed from words.
type Numeral struct {
	Value Value
	// HasMultiplier is true if the words include a multiplier such as million or 万. The number is
	// then in base units (yuan), even if the fact's unit is a multiple (万元).
	HasMultiplier bool
}

// CutNumeral parses the English or Chinese numeral at the start of text, which must be
// lowercase, and returns the remainder. If there is no numeral, rest is text.
func CutNumeral(text string) (n Numeral, rest string) {
	n, rest = cutChineseNumeral(text)
	if rest == text {
		return cutEnglishNumeral(text)
	}
	return n, rest
}

// parseChineseDigit returns the value of the digit r, or -1 if r is not a Chinese digit.
func parseChineseDigit(r rune) int64 {
	for _, digits := range []string{"零一二三四五六七八九", "〇壹两叁肆伍陆柒捌玖", "零壹贰"} {
		if i := strings.IndexRune(digits, r); i >= 0 {
			return int64(i / len("一"))
		}
	}
	return -1
}

// parseChinesePower returns the power of ten that r denotes (2 for 百), or 0 if it denotes
// none.
func parseChinesePower(r rune) int64 {
	switch r {
	case '十', '拾':
		return 1
	case '百', '佰':
		return 2
	case '千', '仟':
		return 3
	case '万':
		return 4
	case '亿':
		return 8
	}
	return 0
}

// cutChineseNumeral implements CutNumeral for Chinese.
func cutChineseNumeral(text string) (Numeral, string) {
	if rest, ok := strings.CutPrefix(text, "半"); ok {
		return Numeral{Value: half}, rest
	}
	end := len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return parseChineseDigit(r) >= 0 || parseChinesePower(r) > 0 || r == '点' }))
	words := strings.TrimRight(text[:end], "点")
	if next, _ := utf8.DecodeRuneInString(text[end:]); strings.ContainsRune("克米瓦", next) {
		words = strings.TrimSuffix(words, "千") // 千 belongs to the unit, as in 千克
	}
	if v, ok := parseChineseNumeral(words, 8); ok && len(words) < 200 {
		return Numeral{v, strings.ContainsAny(words, "万亿")}, text[len(words):]
	}
	return Numeral{}, text
}

// parseChineseNumeral parses all of words by splitting recursively at the largest power of
// ten, whose exponent must not exceed maxPower.
func parseChineseNumeral(words string, maxPower int64) (Value, bool) {
	splitIndex, power := -1, int64(0)
	for i, r := range words {
		if p := parseChinesePower(r); p > power {
			splitIndex, power = i, p
		}
	}
	if power < 4 && strings.Contains(words, "点") {
		return parseChineseDecimal(words)
	}
	if splitIndex < 0 {
		digit, size := utf8.DecodeRuneInString(words)
		return Int(parseChineseDigit(digit)), size == len(words) && size > 0
	}
	before, after := words[:splitIndex], words[splitIndex+len("十"):]
	high, ok := parseChineseNumeral(before, power-1)
	if before == "" && power == 1 {
		high, ok = Int(1), true
	}
	ok = ok && power <= maxPower
	if !ok || after == "" {
		return Mul(high, powerOfTen(power)), ok
	}
	low, ok := parseChineseNumeral(strings.TrimPrefix(after, "零"), power-1)
	switch isDigit := len(after) == len("五"); {
	case isDigit && power > 1 && strings.ContainsAny(after, "壹贰叁肆伍陆柒捌玖"): // 壹万伍 is abbreviated, or lacks a 零
		return Value{}, false
	case isDigit: // 两百五 is 250
		low = Mul(low, powerOfTen(power-1))
	case power == 8 && !strings.ContainsAny(after, "零万"): // 一亿二千 could be short for 一亿二千万
		return Value{}, false
	}
	return Add(Mul(high, powerOfTen(power)), low), ok
}

// parseChineseDecimal parses words that contain the decimal point 点, such as 三点一四.
func parseChineseDecimal(words string) (Value, bool) {
	integerPart, decimals, _ := strings.Cut(words, "点")
	v, ok := parseChineseNumeral(integerPart, 3)
	for i, r := range []rune(decimals) {
		ok = ok && parseChineseDigit(r) >= 0
		if ok {
			v = Add(v, Mul(Int(parseChineseDigit(r)), powerOfTen(int64(-1-i))))
		}
	}
	return v, ok
}

var (
	englishOnes = []string{
		"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
		"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
	}
	englishTens   = []string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}
	englishScales = []string{"thousand", "million", "billion"}
)

// An englishScanner is the unconsumed input of an English numeral. A method that fails
// consumes nothing.
type englishScanner string

// accept consumes the first of words that comes next and returns its index, or -1 if none
// does.
func (e *englishScanner) accept(words ...string) int64 {
	for i, word := range words {
		rest, ok := strings.CutPrefix(strings.TrimLeft(string(*e), " -"), word)
		if next, _ := utf8.DecodeRuneInString(rest); ok && !unicode.IsLetter(next) {
			*e = englishScanner(rest)
			return int64(i)
		}
	}
	return -1
}

// scanBelowHundred consumes a numeral from 0 to 99 and returns its value, or -1.
func (e *englishScanner) scanBelowHundred() int64 {
	if tens := e.accept(englishTens...); tens >= 0 {
		return 20 + 10*tens + e.accept(englishOnes[1:10]...) + 1
	}
	return e.accept(englishOnes...)
}

// scanGroup consumes a group that can precede a scale word such as "thousand", as in "two
// hundred and five".
func (e *englishScanner) scanGroup() (Value, bool) {
	if e.accept("half an", "half a", "half") >= 0 {
		return half, true
	}
	n := e.scanBelowHundred()
	if lookahead := *e; n < 0 && lookahead.accept("a") == 0 && new(lookahead).accept(slices.Concat(englishScales, []string{"hundred"})...) >= 0 {
		n = 1
		*e = lookahead
	}
	if n > 0 && e.accept("hundred") == 0 {
		n *= 100
		lookahead := *e
		lookahead.accept("and")
		if more := lookahead.scanBelowHundred(); more > 0 {
			n += more
			*e = lookahead
		}
	}
	return Add(Int(n), e.scanFraction()), n >= 0
}

// scanFraction consumes "and a half", or "point" and digit words, and returns the value, or 0.
func (e *englishScanner) scanFraction() Value {
	v, lookahead := Int(0), *e
	if e.accept("and a half") == 0 {
		return half
	}
	if lookahead.accept("point") < 0 {
		return v
	}
	for exponent := int64(-1); exponent > -20; exponent-- {
		if digit := lookahead.accept(englishOnes[:10]...); digit >= 0 {
			v = Add(v, Mul(Int(digit), powerOfTen(exponent)))
			*e = lookahead
		}
	}
	return v
}

// cutEnglishNumeral implements CutNumeral for English. Scale words must be in decreasing
// order.
func cutEnglishNumeral(text string) (Numeral, string) {
	n, e, rest := Numeral{Value: Int(0)}, englishScanner(text), text
	for scales := englishScales; !strings.HasPrefix(text, "-"); e.accept("and") {
		group, ok := e.scanGroup()
		if !ok {
			break
		}
		scale := e.accept(scales...)
		n = Numeral{Add(n.Value, Mul(group, powerOfTen(3*scale+3))), n.HasMultiplier || scale > 0}
		rest = string(e)
		if scale < 0 {
			break
		}
		scales = scales[:scale]
	}
	return n, rest
}

// replaceNumeral rewrites a leading numeral in text, with its sign and percent prefix, as
// digits. The remainder of text is unchanged.
func replaceNumeral(text string) string {
	words, sign, percent := text, "", ""
	for _, minus := range []string{"minus ", "负", "零下"} {
		if rest, ok := strings.CutPrefix(words, minus); ok {
			words = rest
			sign = "-"
		}
	}
	if rest, ok := strings.CutPrefix(words, "百分之"); ok {
		words = rest
		percent = "%"
	}
	n, rest := CutNumeral(words)
	if unit := strings.TrimPrefix(strings.TrimPrefix(words, "a "), "an "); rest == words && unit != words {
		n = Numeral{Value: Int(1)}
		rest = unit
	}
	switch number := (Type{Kind: Number}); {
	case rest == words:
		return sign + words + percent
	case n.HasMultiplier:
		return sign + number.Format(Div(n.Value, powerOfTen(4))) + "万" + rest
	default:
		return sign + number.Format(n.Value) + " " + rest + percent
	}
}
