package optimization

import (
	"math"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/kb/value"
)

const (
	shortDigitCount = 4
	maxDigitCount   = 17 // distinguishes any two float64 values
)

// localizeText calls format in each language. A capture uses it for text that can be formatted only
// between steps, because that reads the evaluator.
func localizeText(format func(i18n.Printer) string) value.LocalizedText {
	return i18n.FormatInEachLanguage(func(printer i18n.Printer) string { return value.SanitizeLine(format(printer)) })
}

// formatShort formats x to shortDigitCount significant digits.
func formatShort(x float64) string { return formatDigits(x, shortDigitCount) }

// formatDigits formats x to digitCount significant digits. It keeps every digit before the decimal
// point of a number below 1e15, and formats NaN and infinities as i18n.FormatFloat does.
func formatDigits(x float64, digitCount int) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return i18n.FormatFloat(x)
	case size >= 1000 && size < 1e15:
		integerDigitCount := 1 + int(math.Log10(size))
		return value.GroupThousands(strconv.FormatFloat(x, 'f', max(0, digitCount-integerDigitCount), 64))
	}
	return strconv.FormatFloat(x, 'g', digitCount, 64)
}

// formatDistinct formats a and b to digitCount significant digits, or to as many more as show that
// they differ.
func formatDistinct(a, b float64, digitCount int) (textA, textB string) {
	for ; ; digitCount++ {
		textA, textB = formatDigits(a, digitCount), formatDigits(b, digitCount)
		if textA != textB || a == b || digitCount >= maxDigitCount {
			return textA, textB
		}
	}
}

// formatTransition formats a change of a number, as in "2.5 → 2.1".
func formatTransition(from, to float64) string {
	fromText, toText := formatDistinct(from, to, shortDigitCount)
	return fromText + " → " + toText
}

// formatDecimalColumn formats numbers with the same number of decimal places.
func formatDecimalColumn(numbers []float64) []string {
	const maxDecimalCount = 5
	texts, decimalCount := mapSlice(numbers, i18n.FormatFloat), 0
	for _, text := range texts {
		if _, fraction, _ := strings.Cut(text, "."); !strings.Contains(fraction, "e") {
			decimalCount = max(decimalCount, min(len(fraction), maxDecimalCount))
		}
	}
	for i, x := range numbers {
		if !math.IsNaN(x) && !strings.Contains(texts[i], "e") {
			texts[i] = value.GroupThousands(strconv.FormatFloat(x, 'f', decimalCount, 64))
		}
	}
	return texts
}
