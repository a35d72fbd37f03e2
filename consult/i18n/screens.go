package i18n

import (
	"idss/kb/catalog"
	"idss/kb/value"
)

// FormatStillPossible introduces verdict, a formatted undecided verdict, as the remaining
// possibilities. It returns "" if verdict is NotKnown.
func (p Printer) FormatStillPossible(verdict string) string {
	if verdict == p.Sprintf(catalog.NotKnown) {
		return ""
	}
	return p.Sprintf(catalog.StillPossible, verdict)
}

// FormatBoundsHint returns a hint for a numeric answer: the range allowed, or else the unit, or
// else "".
func (p Printer) FormatBoundsHint(spec *value.FormatSpec, allowed value.IntervalSet) string {
	text, unit := p.FormatRange(spec, allowed), value.SanitizeLine(p.Localize(spec.Unit))
	if text == "" && unit != "" {
		return p.Sprintf(catalog.AskUnit, unit)
	}
	return text
}
