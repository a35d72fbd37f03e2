package value

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"idss/kb/catalog"
)

// A DecimalMark is the character between a number's integer part and its fraction.
type DecimalMark byte

// The decimal marks. The zero DecimalMark is unknown.
const (
	DecimalPoint DecimalMark = '.'
	DecimalComma DecimalMark = ','
)

// A DateOrder is the order of the day and the month in a date that ends with its year.
type DateOrder string

// The date orders. The zero DateOrder is unknown.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// ParseDecimalMark parses "." or ",".
func ParseDecimalMark(text string) (mark DecimalMark, ok bool) {
	text = cleanInput(text)
	if text != "." && text != "," {
		return 0, false
	}
	return DecimalMark(text[0]), true
}

// ParseDateOrder parses "dmy" or "mdy", in either case.
func ParseDateOrder(text string) (order DateOrder, ok bool) {
	order = DateOrder(strings.ToLower(cleanInput(text)))
	if order != DayFirst && order != MonthFirst {
		return "", false
	}
	return order, true
}

// The errors that the methods of Notation return.
var (
	ErrUnknownDecimalMark = catalog.NewError(catalog.InputUnknownDecimalMark)
	ErrWrongDecimalMark   = catalog.NewError(catalog.InputWrongDecimalMark)
	ErrUnknownDateOrder   = catalog.NewError(catalog.InputUnknownDateOrder)
	ErrWrongDateOrder     = catalog.NewError(catalog.InputWrongDateOrder)
)

// A Notation says how one column of a file writes its numbers and dates as text.
type Notation struct {
	DecimalMark DecimalMark
	// IsMixed is true if so many cells contradict DecimalMark that it cannot settle a number such
	// as 1.200.
	IsMixed   bool
	DateOrder DateOrder
}

// DependsOnNotation reports whether a Notation can change or reject text as a value of kind, Number
// or Date. It is a fast check, which errs towards true.
func DependsOnNotation(text string, kind Kind) bool {
	if kind == Number {
		return strings.ContainsAny(text, ".,．，")
	}
	return len(text) >= len("1/2/2026") && !isYear(text[:4])
}

// Normalize returns text, a value of kind, in a form that depends on no notation. Only numbers and
// dates change. The error says why n does not settle text.
func (n Notation) Normalize(text string, kind Kind) (string, error) {
	switch kind {
	case Number:
		return n.normalizeNumber(text)
	case Date:
		return n.normalizeDate(text)
	}
	return text, nil
}

// normalizeNumber returns text with a decimal point and without thousands separators. It returns
// text unchanged if that is not a number under either decimal mark.
func (n Notation) normalizeNumber(text string) (string, error) {
	if _, isSimple := parseSimpleDecimal(text, n.DecimalMark); isSimple && !n.IsMixed {
		return strings.Replace(text, ",", ".", 1), nil
	}
	number := splitNumber(text)
	mark := number.getRequiredMark()
	switch {
	case number.withPoint == number.withComma:
		return text, nil
	case mark == 0 && n.DecimalMark == 0 && number.isGroupedCurrency():
		return number.prefix + number.withPoint + number.suffix, nil
	case mark == 0 && (n.DecimalMark == 0 || n.IsMixed):
		return text, ErrUnknownDecimalMark
	case mark != 0 && n.DecimalMark != 0 && mark != n.DecimalMark:
		return text, ErrWrongDecimalMark
	case cmp.Or(mark, n.DecimalMark) == DecimalComma:
		return number.prefix + number.withComma + number.suffix, nil
	}
	return number.prefix + number.withPoint + number.suffix, nil
}

// A markedNumber is the text of a number that has a point or a comma, with its two readings.
type markedNumber struct {
	prefix, suffix string
	// withPoint and withComma are the normalized digits under each decimal mark, or "" if the
	// digits are invalid under it.
	withPoint, withComma string
}

// splitNumber returns the zero markedNumber if the first digits in text have no point or comma.
func splitNumber(text string) markedNumber {
	if !DependsOnNotation(text, Number) {
		return markedNumber{}
	}
	text = cleanInput(text)
	_, digits, _ := cutDigits(text)
	digits, _, _ = strings.Cut(digits, "e")
	if !strings.ContainsAny(digits, "0123456789") || !strings.ContainsAny(digits, ".,") {
		return markedNumber{}
	}
	prefix, suffix, _ := strings.Cut(text, digits)
	return markedNumber{prefix, suffix, normalizeDigits(digits, DecimalPoint), normalizeDigits(digits, DecimalComma)}
}

// getRequiredMark returns the only decimal mark under which the number is valid, or 0.
func (number markedNumber) getRequiredMark() DecimalMark {
	switch {
	case number.withPoint != "" && number.withComma == "":
		return DecimalPoint
	case number.withComma != "" && number.withPoint == "":
		return DecimalComma
	}
	return 0
}

// isGroupedCurrency reports whether the number, which is valid under both decimal marks, is an amount
// such as $48,753. Its comma separates thousands, because these currencies are not written with a
// decimal comma and three decimal places.
func (number markedNumber) isGroupedCurrency() bool {
	symbol := strings.ToUpper(strings.Trim(number.prefix, "+-( "))
	return !strings.Contains(number.withPoint, ".") && slices.Contains([]string{"$", "US$", "£", "¥"}, symbol)
}

// normalizeDigits returns digits, whose decimal mark is mark, with a decimal point and without
// grouping. It returns "" if digits is invalid under mark.
func normalizeDigits(digits string, mark DecimalMark) string {
	integerPart, fraction, hasFraction := strings.Cut(digits, string(rune(mark)))
	groups := strings.FieldsFunc(integerPart, func(r rune) bool { return r < '0' || r > '9' })
	joined := strings.Join(groups, "")
	switch {
	case strings.Trim(fraction, "0123456789") != "", joined != integerPart && !isGroupedByThousands(groups, integerPart):
		return ""
	case hasFraction:
		return joined + "." + fraction
	}
	return joined
}

// normalizeDate returns text in ISO 8601 if it is a date whose day and month are both numbers and
// precede its year. It returns any other text unchanged.
func (n Notation) normalizeDate(text string) (string, error) {
	dayFirst, monthFirst := parseInBothOrders(text)
	date := dayFirst
	if n.DateOrder == MonthFirst || n.DateOrder == "" && dayFirst.IsZero() {
		date = monthFirst
	}
	switch {
	case dayFirst == monthFirst:
		return text, nil
	case date.IsZero():
		return text, ErrWrongDateOrder
	case n.DateOrder == "" && !dayFirst.IsZero() && !monthFirst.IsZero():
		return text, ErrUnknownDateOrder
	}
	return Type{Kind: Date}.Format(date), nil
}

// parseInBothOrders returns the readings of a date such as 01/02/2026. An invalid reading is the
// zero Value, and both are if text has another form.
func parseInBothOrders(text string) (dayFirst, monthFirst Value) {
	if !DependsOnNotation(text, Date) {
		return dayFirst, monthFirst
	}
	parts, err := splitDate(cleanInput(text))
	if err != nil || strings.Trim(parts[0]+parts[1], "0123456789") != "" {
		return dayFirst, monthFirst
	}
	dayFirst, _ = parseDateParts(parts[2], parts[1], parts[0])
	monthFirst, _ = parseDateParts(parts[2], parts[0], parts[1])
	return dayFirst, monthFirst
}

// IsUnknownNotation reports whether err means that a column's cells do not settle its notation,
// which is a fault of the whole column rather than of one cell.
func IsUnknownNotation(err error) bool {
	return errors.Is(err, ErrUnknownDecimalMark) || errors.Is(err, ErrUnknownDateOrder)
}
