package present

import (
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/infer"
)

// DescribeSkipped returns a line for each reason that the interview has passed over questions. It
// omits the paths in reported, and adds the others to it.
func DescribeSkipped(printer i18n.Printer, sess *session.Session, reported map[string]bool) (lines []string) {
	refsBySource := map[infer.Source][]infer.Ref{}
	for _, ref := range sess.ListSkipped() {
		if !reported[ref.Path()] {
			source := ref.Trace().Source
			refsBySource[source] = append(refsBySource[source], ref)
			reported[ref.Path()] = true
		}
	}
	addLine := func(source infer.Source, message catalog.Message) {
		if refs := refsBySource[source]; refs != nil {
			lines = append(lines, printer.SprintfSpaced(message, printer.FormatLabels(refs)))
		}
	}
	addLine(infer.NotApplicable, catalog.SkippedNotApplicable)
	addLine(infer.Derived, catalog.SkippedDerived)
	addLine(infer.Unanswered, catalog.SkippedIrrelevant)
	return lines
}
