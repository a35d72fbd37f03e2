package value

import (
	"errors"
	"strings"
)

// maxQuantityDigits is the maximum number of integer digits that a spreadsheet stores exactly.
const maxQuantityDigits = 15

// IsCode reports whether a cell is an identifier that would lose information as a number:
// its integer part has a leading zero, as in 007, or more than 15 digits. 0 and 0.5 are
// not codes, and neither is a date such as 01/02/2026. One code makes a whole column text
// wherever the column's type is inferred.
func IsCode(cell string) bool {
	if len(cell) < 2 || len(cell) <= maxQuantityDigits && cell[0] >= '1' && cell[0] <= '9' {
		return false
	}
	cell = cleanInput(cell)
	unsigned := strings.TrimLeft(cell, "+-")
	digitCount := len(unsigned) - len(strings.TrimLeft(unsigned, "0123456789"))
	if digitCount > maxQuantityDigits {
		return true
	}
	if digitCount < 2 || unsigned[0] != '0' {
		return false
	}
	if digitCount == len(unsigned) {
		return true
	}
	_, err := parseDate(cell)
	return err != nil && !errors.Is(err, ErrAmbiguousDate)
}
