package value

import (
	"errors"
	"testing"
)

func TestNormalizeGroupedCurrency(t *testing.T) {
	for _, test := range []struct {
		mark           DecimalMark
		text, expected string
		expectedErr    error
	}{
		{0, "$48,753", "$48753", nil},
		{0, "-£1,200", "-£1200", nil},
		{0, "(￥1,200)", "(¥1200)", nil},
		{0, "$48.753", "$48.753", ErrUnknownDecimalMark},
		{0, "R$5,499", "R$5,499", ErrUnknownDecimalMark},
		{0, "€1,799", "€1,799", ErrUnknownDecimalMark},
		{DecimalComma, "$48,753", "$48.753", nil},
	} {
		actual, err := Notation{DecimalMark: test.mark}.Normalize(test.text, Number)
		if actual != test.expected || !errors.Is(err, test.expectedErr) {
			t.Errorf("Normalize(%q) with mark %q = %q, %v; expected %q, %v", test.text, test.mark, actual, err, test.expected, test.expectedErr)
		}
	}
}
