package value

import "strings"

// maxShownDenominator is the greatest denominator with which a number is displayed as a fraction.
const maxShownDenominator = 100

// parseFraction parses text of the form 1/3, and reports whether it has that form and a
// denominator other than zero.
func parseFraction(text string, mark DecimalMark) (Value, bool) {
	numeratorText, denominatorText, _ := strings.Cut(cleanInput(text), "/")
	numerator, hasNumerator := parseSimpleDecimal(strings.TrimSpace(numeratorText), mark)
	denominator, hasDenominator := parseSimpleDecimal(strings.TrimSpace(denominatorText), mark)
	if !hasNumerator || !hasDenominator || denominator.Sign() == 0 {
		return Value{}, false
	}
	return Div(numerator, denominator), true
}

// FormatAsFraction formats the number v as a fraction, such as 1/3. It returns false unless spec
// uses fractions, and v is exact, between -1 and 1, and has a small denominator.
func (spec *FormatSpec) FormatAsFraction(v Value) (string, bool) {
	if !spec.UsesFractions || spec.Type.Kind != Number || !v.IsConcrete() || !v.IsExact() {
		return "", false
	}
	fraction := v.ToRat()
	denominator := fraction.Denom()
	if fraction.Num().CmpAbs(denominator) >= 0 || !denominator.IsInt64() || denominator.Int64() > maxShownDenominator {
		return "", false
	}
	return fraction.RatString(), true
}
