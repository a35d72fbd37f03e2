package value

import (
	"cmp"
	"strings"
)

// A NotationSurvey counts the cells of a column that allow only one decimal mark or date order.
type NotationSurvey struct {
	pointCount, commaCount         int
	dayFirstCount, monthFirstCount int
	// groupedCount counts numbers such as 1,200, and typoCount those such as 12,50, which would be
	// among them but for a typing error.
	groupedCount, typoCount int
}

// Add counts text, a value of kind, if it is a number or a date that allows only one notation.
func (s *NotationSurvey) Add(text string, kind Kind) {
	switch kind {
	case Number:
		s.addNumber(text)
	case Date:
		s.addDate(text)
	}
}

// addNumber counts text if it is a number under only one decimal mark, as 0,5 and 1,200.50 are.
func (s *NotationSurvey) addNumber(text string) {
	number := splitNumber(text)
	hasOnlyComma := strings.Contains(text, ",") && !strings.Contains(text, ".")
	switch mark := number.getRequiredMark(); {
	case mark == DecimalPoint:
		s.pointCount++
	case mark == DecimalComma:
		s.commaCount++
		if hasOnlyComma && !strings.HasPrefix(number.withComma, "0") {
			s.typoCount++
		}
	case hasOnlyComma && number.withPoint != "":
		s.groupedCount++
	}
}

// addDate counts text if it is a date in only one order, as 31/01/2026 is.
func (s *NotationSurvey) addDate(text string) {
	dayFirst, monthFirst := parseInBothOrders(text)
	switch {
	case !dayFirst.IsZero() && monthFirst.IsZero():
		s.dayFirstCount++
	case dayFirst.IsZero() && !monthFirst.IsZero():
		s.monthFirstCount++
	}
}

// HasEvidence reports whether s has counted any cell.
func (s *NotationSurvey) HasEvidence() bool {
	return s.pointCount+s.commaCount+s.dayFirstCount+s.monthFirstCount > 0
}

// maxContraryShare is the share of contrary cells above which a column's decimal mark is mixed.
// Fewer than that are typing errors.
const maxContraryShare = 0.1

// Resolve returns the notation that the counted cells show. defaultMark, which may be 0, is the
// decimal mark of the file's format, and applies unless most cells have the other.
func (s *NotationSurvey) Resolve(defaultMark DecimalMark) Notation {
	n := Notation{DecimalMark: defaultMark}
	switch {
	case s.commaCount > s.pointCount:
		n.DecimalMark = DecimalComma
	case s.pointCount > s.commaCount:
		n.DecimalMark = DecimalPoint
	case s.pointCount > 0:
		n.DecimalMark = cmp.Or(defaultMark, DecimalPoint)
	}
	contraryCount := min(s.pointCount, s.commaCount)
	n.IsMixed = float64(contraryCount) > maxContraryShare*float64(s.pointCount+s.commaCount)
	if defaultMark == DecimalPoint && n.DecimalMark == DecimalComma && s.typoCount == s.commaCount && s.typoCount < s.groupedCount {
		n.IsMixed = true
	}
	switch {
	case s.dayFirstCount > 0 && s.monthFirstCount == 0:
		n.DateOrder = DayFirst
	case s.monthFirstCount > 0 && s.dayFirstCount == 0:
		n.DateOrder = MonthFirst
	}
	return n
}
