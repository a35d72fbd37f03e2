package columns

import (
	"strings"
	"unicode"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/value"
)

// A HeaderUnit applies a header's unit to the numbers within a cell, for a caller that parses the
// cell itself, as the loader of decision tables does.
type HeaderUnit struct{ column Column }

// NewHeaderUnit returns unit as it applies to values in the format spec. isCompatible is false if
// they cannot be converted from it. Where spec has no unit, a remark such as "net" is accepted.
func NewHeaderUnit(spec *value.FormatSpec, unit string) (headerUnit *HeaderUnit, isCompatible bool) {
	if spec.Type.Kind != value.Number {
		return nil, !value.LooksLikeUnit(unit)
	}
	if unit == "%" && !spec.IsPercent() && spec.Unit != (value.LocalizedText{}) {
		return nil, false
	}
	column := Column{Question: Question{Fact: &kb.Fact{FormatSpec: *spec}}}
	if !column.applyUnit(unit) {
		return nil, false
	}
	return &HeaderUnit{column}, true
}

// Apply returns text with the unit if it is a number that lacks one, and otherwise text itself.
func (u *HeaderUnit) Apply(text string) string {
	if text == "" || strings.IndexFunc(text, unicode.IsLetter) == 0 { // e1 is a name
		return text
	}
	return u.column.appendUnit(&data.Row{}, text)
}

// FormatScaledNumber returns number, a cell for which data.Row.IsScaled is true, in a form that
// every unit with a multiplier converts.
func FormatScaledNumber(number string) string { return restateInThousands(number) }
