package i18n

import (
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// FormatFormulaValue formats x, the value of node in record, as Interpolate does in a text that has no
// other number.
func (p Printer) FormatFormulaValue(record *infer.Record, node *formula.Node, x value.Value) string {
	spec := record.Eval().BindUnit(inferPlaceholderSpec(node))
	if isRoundedForDisplay(spec, x) {
		return p.FormatNearThresholds(spec, x, findThresholds(record, kb.GetReferencedFact(node), x)...)
	}
	return p.FormatValueIn(record.Eval(), spec, x)
}
