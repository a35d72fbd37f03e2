package simulate

import (
	"math"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/value"
)

// A numberFormat formats the statistics of a number or a date, without digits that are only noise.
type numberFormat struct {
	printer i18n.Printer
	spec    *value.FormatSpec
	// spread is the size of the differences that matter. If it is 0, spec decides the digits.
	spread float64
	// isInteger omits the decimal places of a value that is a whole number.
	isInteger bool
}

// formatValue formats x to the third significant digit of f.spread.
func (f numberFormat) formatValue(x float64) string {
	if f.spec.Type.Kind == value.Date || f.isInteger && x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return f.printer.FormatValue(f.spec, value.Int(int64(math.Round(x))))
	}
	return f.printer.FormatValue(f.withDigits(f.spread, 3), value.Float(x))
}

// formatDifference formats x, a difference between two values, to at least two significant digits.
func (f numberFormat) formatDifference(x float64) string {
	if f.spec.Type.Kind == value.Date {
		return f.printer.Sprintf(catalog.RiskDays, i18n.FormatApproximate(x))
	}
	if x == 0 {
		return f.formatValue(0)
	}
	return f.printer.FormatValue(f.withDigits(min(f.spread/10, x), 2), value.Float(x))
}

// withDigits returns a spec whose decimal places give size digitCount significant digits.
func (f numberFormat) withDigits(size float64, digitCount int) *value.FormatSpec {
	const maxDecimals = 20
	if size <= 0 || math.IsInf(size, 0) {
		return f.spec
	}
	spec := *f.spec
	magnitude := value.OrderOfMagnitude(size)
	if spec.IsPercent() {
		magnitude += 2
	}
	spec.Decimals = min(max(0, digitCount-1-magnitude), maxDecimals)
	spec.HasDecimals = true
	return &spec
}

// formatShare formats count/total as a percentage, which is never rounded to 0% or 100%.
func formatShare(count, total int) string {
	return i18n.FormatFixedPercent(float64(count)/float64(total), getShareDecimals(count, total))
}

// getShareDecimals returns the decimal places that formatShare uses.
func getShareDecimals(count, total int) int {
	if count == 0 || count == total {
		return 0
	}
	distance := 100 * float64(min(count, total-count)) / float64(total)
	return max(1, -value.OrderOfMagnitude(distance))
}
