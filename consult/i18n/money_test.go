package i18n

import (
	"testing"

	"idss/kb/value"
)

func TestMoneyHasOneFormat(t *testing.T) {
	const undeclared = -1
	for _, test := range []struct {
		unit             string
		places           int
		number, expected string
	}{
		{"€", 2, "4321.5", "€4,321.50"},
		{"€", 2, "4321", "€4,321.00"},
		{"€", 1, "4321.5", "€4,321.5"},
		{"$", undeclared, "-87654.3", "-$87,654.30"},
		{"$", undeclared, "2000", "$2,000"},
		{"$", undeclared, "0.125", "$0.125"},
		{"yuan", undeclared, "1200.5", "1,200.50 yuan"},
		{"CHF", undeclared, "1200.5", "1,200.50 CHF"},
		{"kg", undeclared, "1200.5", "1200.5 kg"},
		{"", undeclared, "2026", "2026"},
	} {
		spec := &value.FormatSpec{Type: value.Type{Kind: value.Number}, Unit: value.LocalizedText{test.unit}, Decimals: max(test.places, 0), HasDecimals: test.places != undeclared}
		amount, err := value.ParseNumber(test.number)
		if err != nil {
			t.Fatal(err)
		}
		if actual := (Printer{}).FormatValue(spec, amount); actual != test.expected {
			t.Errorf("FormatValue(%+v) = %q, expected %q", test, actual, test.expected)
		}
		if actual := (Printer{}).FormatPrecise(spec, amount); actual != test.expected {
			t.Errorf("FormatPrecise(%+v) = %q, expected %q", test, actual, test.expected)
		}
	}
}
