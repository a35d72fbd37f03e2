package cases

import (
	"time"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/value"
)

// SummaryJSON is the machine-readable form of a [Summary].
type SummaryJSON struct {
	Name     string            `json:"name"`
	Owner    string            `json:"owner,omitzero"`
	Base     string            `json:"base"`
	Title    string            `json:"title"`
	Status   session.Status    `json:"status"`
	Headline string            `json:"headline"`
	Severity string            `json:"severity,omitempty"`
	Metadata map[string]string `json:"metadata"` // formatted values, by fact name
	Created  string            `json:"created"`
	Updated  string            `json:"updated"`
	Approval *ApprovalJSON     `json:"approval,omitzero"`
}

// ApprovalJSON is the machine-readable form of an [Approval].
type ApprovalJSON struct {
	Status    ApprovalStatus `json:"status"`
	User      string         `json:"user"`
	Timestamp string         `json:"timestamp"`
}

// buildJSON returns nil for a case that has never been approved.
func (a Approval) buildJSON() *ApprovalJSON {
	if a.Status == NotApproved {
		return nil
	}
	return &ApprovalJSON{a.Status, a.User, a.Time.Format(time.RFC3339)}
}

// BuildJSON returns summary in the language of printer. It omits Origin, which may be a path.
func (summary Summary) BuildJSON(printer i18n.Printer) SummaryJSON {
	metadata := map[string]string{}
	for _, field := range summary.Metadata.ListFields() {
		metadata[field.Name] = printer.Localize(field.Text)
	}
	return SummaryJSON{
		Name: summary.Name, Owner: summary.Owner, Base: summary.Base, Title: printer.Localize(summary.Title),
		Status: summary.Status, Headline: printer.Localize(summary.Headline), Severity: value.SeverityNames[summary.Severity],
		Metadata: metadata, Approval: summary.Approval.buildJSON(),
		Created: summary.Created.Format(time.RFC3339), Updated: summary.Updated.Format(time.RFC3339),
	}
}
