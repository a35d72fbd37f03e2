package report

import (
	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/session"
)

// NewForCase returns the report of saved, whose reopened session is sess and whose audit log is log. It
// includes the saved result if recomputing gives another.
func NewForCase(saved *cases.SavedCase, sess *session.Session, log *cases.AuditLog, printer i18n.Printer) *Report {
	metadata := Metadata{Name: saved.Name, Date: saved.Updated, Fingerprint: saved.Fingerprint, AuditLog: log.BuildView(printer)}
	if discrepancy := saved.FindDiscrepancy(sess); discrepancy != nil {
		metadata.SavedResult, metadata.RecomputedResult = discrepancy.FormatResults(printer)
	}
	return New(sess, printer, metadata)
}
