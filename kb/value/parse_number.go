package value

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// MaxDigits limits both the digit count and the exponent of a number literal.
const MaxDigits = 1000

// parseSimpleDecimal parses the common case, such as -123.45, without allocating. It reports
// false for any other syntax, or more than 18 characters after the sign. If mark is 0, it accepts
// only integers.
func parseSimpleDecimal(text string, mark DecimalMark) (Value, bool) {
	digits := strings.TrimPrefix(text, "-")
	if digits == "" || len(digits) > 18 {
		return Value{}, false
	}
	n, length := accumulateDigits(0, digits)
	decimals := 0
	if length < len(digits) {
		fraction := digits[length+1:]
		n, decimals = accumulateDigits(n, fraction)
		if mark == 0 || digits[length] != byte(mark) || decimals == 0 || decimals < len(fraction) {
			return Value{}, false
		}
	}
	if len(digits) < len(text) {
		n = -n
	}
	return Value{n: n, d: powersOfTen[decimals]}, true
}

// accumulateDigits appends the leading digits of text to those of n, and also returns their count.
func accumulateDigits(n int64, text string) (result int64, digitCount int) {
	for ; digitCount < len(text) && text[digitCount]-'0' <= 9; digitCount++ {
		n = n*10 + int64(text[digitCount]-'0')
	}
	return n, digitCount
}

// ParseNumber parses text exactly, as digits with an optional sign, decimal point and
// exponent.
func ParseNumber(text string) (Value, error) {
	if v, ok := parseSimpleDecimal(text, DecimalPoint); ok {
		return v, nil
	}
	mantissa, exponent, scientific := strings.Cut(strings.ToLower(text), "e")
	integerPart, fractionPart, _ := strings.Cut(mantissa, ".")
	power, err := strconv.ParseInt(exponent, 10, 64)
	if len(strings.TrimLeft(integerPart, "+-"))+len(fractionPart) > MaxDigits || power > MaxDigits || power < -MaxDigits {
		return Value{}, ErrTooLong
	}
	n, ok := new(big.Int).SetString(integerPart+fractionPart, 10)
	if !ok || scientific && err != nil || strings.ContainsAny(fractionPart, "+-") {
		return Value{}, ErrNotNumber
	}
	return Mul(fromBigInts(n, big.NewInt(1)), powerOfTen(power-int64(len(fractionPart)))), nil
}

// parseNumber parses a duration, or digits or a numeral with an optional sign or accounting parentheses,
// digit grouping, currency, percent sign, multiplier and unit.
func (spec *FormatSpec) parseNumber(text string, decimalComma bool) (Value, error) {
	if len(text) > 2*MaxDigits {
		return Value{}, ErrTooLong
	}
	text = replaceNumeral(strings.ToLower(strings.ReplaceAll(cleanInput(text), "−", "-")))
	if strings.Contains(text, ":") {
		return spec.parseDuration(text)
	}
	if inner, ok := strings.CutPrefix(text, "("); ok && strings.HasSuffix(inner, ")") {
		text = "-" + strings.TrimSuffix(inner, ")")
	}
	prefix, digits, suffix := cutDigits(text)
	sign := ""
	if i := strings.IndexAny(prefix, "+-"); i >= 0 {
		sign = prefix[i : i+1]
		prefix = strings.TrimSpace(prefix[:i] + prefix[i+1:])
	}
	if digits == "" || prefix != "" && !isCurrency(prefix) && !spec.matchesUnit(prefix) {
		return Value{}, ErrNotNumber
	}
	digits, err := removeGrouping(digits, decimalComma)
	if err != nil {
		return Value{}, err
	}
	v, err := ParseNumber(sign + digits)
	if err != nil {
		return Value{}, err
	}
	if converted, ok := spec.convertUnit(v, suffix); ok && prefix == "" {
		return converted, nil
	}
	power, err := spec.computeScalePower(prefix, suffix)
	return Mul(v, powerOfTen(power)), err
}

// IsBareNumber reports whether the number in text has no percent sign, unit or multiplier.
func IsBareNumber(text string) bool {
	prefix, _, suffix := cutDigits(replaceNumeral(strings.ToLower(cleanInput(text))))
	return strings.Trim(prefix, "+-−( ") == "" && strings.Trim(suffix, ") ") == ""
}

// FindCurrency returns the lowercase currency before or after the number in text, or "".
func FindCurrency(text string) string {
	if !slices.ContainsFunc([]byte(text), func(b byte) bool { return b > '9' || b == '$' }) {
		return "" // a plain number, as most cells are
	}
	prefix, _, suffix := cutDigits(strings.ToLower(cleanInput(text)))
	_, suffix = cutMultiplier(strings.Trim(suffix, ") "))
	for _, word := range []string{strings.Trim(prefix, "+-−( "), suffix} {
		if word != "" && isCurrency(word) {
			return word
		}
	}
	return ""
}

const groupSeparators = " '’\u00a0\u202f\u2009"

// cutDigits splits text around its first run of digits and separators, including any exponent.
func cutDigits(text string) (prefix, digits, suffix string) {
	start := strings.IndexAny(text, "0123456789.,")
	if start < 0 {
		return text, "", ""
	}
	suffix = strings.TrimLeft(text[start:], "0123456789.,"+groupSeparators)
	if rest, ok := strings.CutPrefix(suffix, "e"); ok {
		exponent := strings.TrimLeft(rest, "+-")
		if after := strings.TrimLeft(exponent, "0123456789"); after != exponent {
			suffix = after
		}
	}
	digits = strings.TrimRight(text[start:len(text)-len(suffix)], groupSeparators)
	return strings.TrimSpace(text[:start]), digits, strings.TrimSpace(suffix)
}

// removeGrouping returns digits without group separators, and with "." as the decimal mark.
func removeGrouping(digits string, decimalComma bool) (string, error) {
	digits, exponent, scientific := strings.Cut(digits, "e")
	if scientific {
		exponent = "e" + exponent
	}
	markIndex, err := findDecimalMark(digits, decimalComma)
	integerPart, fractionPart := digits, ""
	if markIndex >= 0 {
		integerPart, fractionPart = digits[:markIndex], digits[markIndex+1:]
	}
	groups := strings.FieldsFunc(integerPart, func(r rune) bool { return r < '0' || r > '9' })
	joined := strings.Join(groups, "")
	if joined != integerPart && !isGroupedByThousands(groups, integerPart) {
		if strings.Count(integerPart, ",") == 1 && markIndex < 0 {
			return "", ErrAmbiguousNumber
		}
		return "", ErrNotNumber
	}
	return joined + "." + fractionPart + exponent, err
}

// findDecimalMark returns the index of the decimal mark in digits, or -1. It returns
// ErrAmbiguousNumber if a point could also be a group separator.
func findDecimalMark(digits string, decimalComma bool) (int, error) {
	point, comma := strings.LastIndexByte(digits, '.'), strings.LastIndexByte(digits, ',')
	switch {
	case point >= 0 && comma >= 0:
		return max(point, comma), nil
	case strings.Count(digits, ",") == 1 && decimalComma:
		return comma, nil
	case strings.Count(digits, ".") != 1:
		return -1, nil
	case decimalComma && isGroupedByThousands(strings.Split(digits, "."), digits):
		return point, ErrAmbiguousNumber
	}
	return point, nil
}

// isGroupedByThousands reports whether integerPart consists of groups joined by one kind of
// separator, with three digits in each group after the first.
func isGroupedByThousands(groups []string, integerPart string) bool {
	if len(groups) < 2 || groups[0] == "" || len(groups[0]) > 3 || groups[0][0] == '0' {
		return false
	}
	separator, _ := utf8.DecodeRuneInString(integerPart[len(groups[0]):])
	return integerPart == strings.Join(groups, string(separator)) &&
		!slices.ContainsFunc(groups[1:], func(g string) bool { return len(g) != 3 })
}

// ParseFraction parses the output of FormatFraction.
func ParseFraction(text string) (Value, bool) {
	r, ok := new(big.Rat).SetString(text)
	if !ok {
		return Value{}, false
	}
	return fromBigInts(r.Num(), r.Denom()), true
}
