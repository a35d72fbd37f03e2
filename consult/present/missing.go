package present

import (
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/infer"
)

// ListMissingPaths returns the paths of the unanswered questions that can change a goal.
func ListMissingPaths(sess *session.Session) []string {
	return infer.ListPaths(sess.Outcome().ListMissing())
}

// DescribeWithheldSamples returns a sentence for each sample file that sess did not use.
func DescribeWithheldSamples(printer i18n.Printer, sess *session.Session) (sentences []string) {
	for _, ref := range session.ListWithheldSamples(sess) {
		sentences = append(sentences, printer.SprintfSpaced(catalog.SampleWithheld, printer.FormatLabel(ref), ref.Path()))
	}
	return sentences
}
