package explain

import (
	"idss/consult/i18n"
	"idss/kb/formula"
	"idss/kb/infer"
)

// FormatGuardReason returns the clause that says why ref does not apply, or "" if its own guard is
// not the cause.
func FormatGuardReason(printer i18n.Printer, ref infer.Ref) string {
	trace := ref.Trace()
	if trace.Source != infer.NotApplicable || trace.Fact.When == nil || trace.Fact.When.Kind == formula.Const {
		return ""
	}
	builder := &nodeBuilder{Printer: printer, record: ref.Record}
	return builder.describeCondition(trace.Fact.When)
}
