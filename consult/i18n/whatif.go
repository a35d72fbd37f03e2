package i18n

import (
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// FormatAnswer formats x, an answer to fact, without rounding, so that the text parses back to x.
func (p Printer) FormatAnswer(fact *kb.Fact, x value.Value) string {
	spec := fact.FormatSpec
	spec.HasDecimals = false
	return p.FormatValue(&spec, x)
}

// FormatIntervalSet formats intervals as a phrase that can follow "is": "Lend or Refer", "at most
// 0.6".
func (p Printer) FormatIntervalSet(spec *value.FormatSpec, intervals value.IntervalSet) string {
	kind, all := spec.Type.Kind, spec.Type.Domain()
	domain := all.Restrict(intervals)
	if kind == value.Choice || kind == value.Boolean {
		return p.FormatDomain(spec, domain)
	}
	if complement := all.Restrict(value.AllValues.Subtract(intervals)); complement.Count() == 1 {
		return p.SprintfSpaced(catalog.OtherThan, p.FormatDomain(spec, complement))
	}
	var parts []string
	for lo, hi := range intervals.All() {
		parts = append(parts, p.FormatRange(spec, value.IntervalSet{lo, hi}))
	}
	return p.JoinOr(parts)
}
