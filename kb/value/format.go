package value

import (
	"bytes"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"time"
)

// SignificantDigits is the precision with which floats and non-terminating decimals are
// formatted.
const SignificantDigits = 15

// Append appends the machine-readable form of the concrete value v to out: a choice as its
// name, a date as 2026-01-02, a terminating decimal in full, and any other number to
// SignificantDigits.
func (t Type) Append(out []byte, v Value) []byte {
	switch t.Kind {
	case Boolean:
		return strconv.AppendBool(out, v.IsTrue())
	case Text:
		return append(out, v.Text()...)
	case Date:
		return v.Time().AppendFormat(out, time.DateOnly)
	case Choice:
		return append(out, t.Enum.Options[v.Ordinal()].Name...)
	case Struct:
		return t.Fields.appendFields(out, v)
	case List:
		for i, item := range v.Items() {
			if i > 0 {
				out = append(out, "; "...)
			}
			if item.IsConcrete() {
				out = t.Elem.Append(out, item)
			}
		}
		return out
	}
	return appendNumber(out, v, SignificantDigits)
}

// Format is like Append, but returns a string.
func (t Type) Format(v Value) string { return string(t.Append(nil, v)) }

// FormatDecimal formats v in full if it is a terminating decimal, and otherwise with the given
// number of significant digits.
func (v Value) FormatDecimal(digits int) string { return string(appendNumber(nil, v, digits)) }

// appendNumber appends v to out as FormatDecimal formats it, using int64 arithmetic where
// possible.
func appendNumber(out []byte, v Value, digits int) []byte {
	if v.d == tagFloat {
		return appendSignificant(out, strconv.FormatFloat(v.Float64(), 'e', digits-1, 64))
	}
	if v.d > 0 {
		if formatted, ok := appendTerminating(out, v); ok {
			return formatted
		}
		v = v.reduce()
		if !isTerminatingDenominator(v.d) && digits <= SignificantDigits {
			if formatted, ok := appendRecurring(out, v, digits); ok {
				return formatted
			}
		} else if formatted, ok := appendTerminating(out, v); ok {
			return formatted
		}
	}
	r := new(big.Rat).SetFrac(v.toBigInts())
	if decimals, exact := r.FloatPrec(); exact {
		return append(out, r.FloatString(decimals)...)
	}
	return appendSignificant(out, new(big.Float).SetPrec(uint(4*digits+64)).SetRat(r).Text('e', digits-1))
}

// isTerminatingDenominator reports whether d has no prime factors other than 2 and 5.
func isTerminatingDenominator(d int64) bool {
	d >>= bits.TrailingZeros64(uint64(d))
	for d%5 == 0 {
		d /= 5
	}
	return d == 1
}

// appendTerminating appends the int64 fraction v to out as a decimal. It reports false if the
// denominator divides none of powersOfTen, or on overflow.
func appendTerminating(out []byte, v Value) ([]byte, bool) {
	if v.d == 1 {
		return strconv.AppendInt(out, v.n, 10), true
	}
	decimals := bits.TrailingZeros64(uint64(v.d))
	for decimals < len(powersOfTen) && powersOfTen[decimals]%v.d != 0 {
		decimals++
	}
	if decimals >= len(powersOfTen) {
		return out, false
	}
	n, ok := checkedMul(v.n, powersOfTen[decimals]/v.d)
	if !ok {
		return out, false
	}
	return appendScaled(out, n, decimals), true
}

// appendRecurring appends the int64 fraction v to out, rounded to digits significant digits.
// It reports false if that needs a number of decimals outside 0 to 18.
func appendRecurring(out []byte, v Value, digits int) ([]byte, bool) {
	decimals := digits - 1 - int(math.Floor(math.Log10(math.Abs(v.Float64()))))
	if decimals < 0 || decimals >= len(powersOfTen) {
		return out, false
	}
	hi, lo := bits.Mul64(absUint64(v.n), uint64(powersOfTen[decimals]))
	q, r := bits.Div64(hi, lo, uint64(v.d))
	if r >= uint64(v.d)-r {
		q++
	}
	return appendScaled(out, int64(q)*int64(v.Sign()), decimals), true
}

// appendScaled appends n ÷ 10^decimals to out, without trailing zeros.
func appendScaled(out []byte, n int64, decimals int) []byte {
	for decimals > 0 && n%10 == 0 {
		n /= 10
		decimals--
	}
	if n < 0 {
		out = append(out, '-')
		n = -n
	}
	if decimals == 0 {
		return strconv.AppendInt(out, n, 10)
	}
	scale := powersOfTen[decimals]
	out = strconv.AppendInt(out, n/scale, 10)
	point := len(out)
	out = strconv.AppendInt(out, scale+n%scale, 10) // the leading 1 keeps the zeros after it
	out[point] = '.'
	return out
}

// appendSignificant appends scientific, a number of the form "d.ddde±x", to out without
// trailing zeros. It uses positional notation for exponents from -7 to 20.
func appendSignificant(out []byte, scientific string) []byte {
	mantissa, exponent, _ := strings.Cut(scientific, "e")
	power, _ := strconv.Atoi(exponent)
	if unsigned, negative := strings.CutPrefix(mantissa, "-"); negative {
		mantissa = unsigned
		if strings.Trim(unsigned, "0.") != "" {
			out = append(out, '-')
		}
	}
	digits := strings.TrimRight(strings.Replace(mantissa, ".", "", 1), "0")
	switch {
	case digits == "":
		return append(out, '0')
	case power < -7 || power >= 21:
		out = append(out, strings.TrimSuffix(digits[:1]+"."+digits[1:], ".")...)
		return strconv.AppendInt(append(out, 'e'), int64(power), 10)
	case power < 0:
		return append(append(append(out, "0."...), bytes.Repeat([]byte{'0'}, -power-1)...), digits...)
	case len(digits) <= power+1:
		return append(append(out, digits...), bytes.Repeat([]byte{'0'}, power+1-len(digits))...)
	}
	return append(out, digits[:power+1]+"."+digits[power+1:]...)
}

// FormatFixed formats v rounded to exactly the given number of decimals.
func (v Value) FormatFixed(decimals int) string {
	text := round(v, Int(int64(decimals))).FormatDecimal(SignificantDigits)
	if decimals == 0 || strings.Contains(text, "e") {
		return text
	}
	integerPart, fractionPart, _ := strings.Cut(text, ".")
	return integerPart + "." + fractionPart + strings.Repeat("0", max(0, decimals-len(fractionPart)))
}

// GroupThousands inserts thousands separators into the formatted number. A four-digit number
// is left unchanged, since it is often a year.
func GroupThousands(number string) string { return groupDigits(number, 5) }

// IsShownAsMoney reports whether the unit is a currency, by name or ISO code, or a price such as
// £/month.
func (spec *FormatSpec) IsShownAsMoney() bool {
	unit, _, _ := strings.Cut(spec.Unit.In(English), "/")
	unit, _, _ = strings.Cut(unit, " per ")
	if unit == "" || unit == "%" {
		return false
	}
	_, base := splitUnit(strings.ToLower(unit))
	return isCurrency(base) || isCurrencyCode(unit) || spec.IsMoney()
}

// FormatMoneyDigits formats number, the plain digits of an amount in spec's currency, for
// display. It groups thousands, and pads the fraction to the declared decimal places. A fraction
// has at least two digits, unless spec declares one.
func (spec *FormatSpec) FormatMoneyDigits(number string) string {
	if strings.Contains(number, "e") {
		return number
	}
	integerPart, fractionPart, _ := strings.Cut(number, ".")
	minDecimals := 0
	switch {
	case spec.HasDecimals && spec.Decimals > 0:
		minDecimals = spec.Decimals
	case fractionPart != "":
		minDecimals = 2
	}
	fractionPart += strings.Repeat("0", max(0, minDecimals-len(fractionPart)))
	return strings.TrimSuffix(groupDigits(integerPart, 4)+"."+fractionPart, ".")
}

// groupDigits inserts thousands separators into number, if its integer part has at least
// minDigits digits.
func groupDigits(number string, minDigits int) string {
	start := len(number) - len(strings.TrimLeft(number, "-"))
	end := len(number) - len(strings.TrimLeft(number[start:], "0123456789"))
	if end-start < minDigits {
		return number
	}
	for i := end - 3; i > start; i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	return number
}

// FormatCell formats intervals in the syntax of a decision table's condition cell, such as "<
// 1, (1..5]".
func (t Type) FormatCell(intervals IntervalSet) string {
	var items []string
	for lo, hi := range intervals.All() {
		switch {
		case lo.Value.IsInfinite() && hi.Value.IsInfinite():
			items = append(items, "-")
		case isPoint(lo, hi) || t.Kind == Choice || t.Kind == Boolean:
			for v := range t.Domain().Restrict(IntervalSet{lo, hi}).Intervals.Values() {
				items = append(items, t.Format(v))
			}
		case lo.Value.IsInfinite():
			items = append(items, selectString(hi.IsAfter, "<= ", "< ")+t.Format(hi.Value))
		case hi.Value.IsInfinite():
			items = append(items, selectString(lo.IsAfter, "> ", ">= ")+t.Format(lo.Value))
		default:
			items = append(items, selectString(lo.IsAfter, "(", "[")+t.Format(lo.Value)+".."+t.Format(hi.Value)+selectString(hi.IsAfter, "]", ")"))
		}
	}
	return strings.Join(items, ", ")
}

func selectString(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// FormatFraction formats the exact number v without rounding: as a decimal if it terminates,
// and otherwise as a fraction such as 1/3.
func (v Value) FormatFraction() string {
	r := new(big.Rat).SetFrac(v.toBigInts())
	if decimals, terminates := r.FloatPrec(); terminates {
		return r.FloatString(decimals)
	}
	return r.String()
}
