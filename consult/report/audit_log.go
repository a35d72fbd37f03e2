package report

import (
	"cmp"
	"fmt"

	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
)

// maxAuditEntries is the number of most recent entries that a report lists.
const maxAuditEntries = 500

// addAuditLog adds the approval, the reason for each override of assumptions, and the entries of log.
// The last section of r.Summary must be that of the overrides.
func (r *Report) addAuditLog(log *view.AuditLog, assumptions session.Assumptions) {
	printer := r.printer
	r.Identity = append(r.Identity, row{Label: printer.Sprintf(catalog.ApprovalTitle), Text: cmp.Or(log.Approval, printer.Sprintf(catalog.ApprovalNone))})
	for index, override := range assumptions.Overrides {
		if entry, isLogged := log.Overrides[override.Path()]; isLogged {
			r.Summary[len(r.Summary)-1].Blocks[0].Rows[index].Note = entry.User + " · " + printer.Sprintf(catalog.AuditReason, entry.Reason)
		}
	}
	r.Details = append(r.Details, r.newSection(catalog.AuditTitle, r.buildAuditBlocks(log.Entries)...))
}

// buildAuditBlocks returns a block for each run of entries that have the same version of the base.
func (r *Report) buildAuditBlocks(entries []view.AuditEntry) (blocks []block) {
	if omittedCount := len(entries) - maxAuditEntries; omittedCount > 0 {
		blocks = append(blocks, block{Style: labelStyle, Rows: []row{{Label: r.printer.Sprintf(catalog.AuditOmitted, omittedCount)}}})
		entries = entries[omittedCount:]
	}
	for index, entry := range entries {
		if index == 0 || entry.Fingerprint != entries[index-1].Fingerprint {
			blocks = append(blocks, block{Title: r.printer.Sprintf(catalog.AuditBaseVersion, entry.Fingerprint)})
		}
		entryRow := row{Label: fmt.Sprintf("%d · %s · %s", entry.Number, entry.Time, entry.User), Text: entry.Event}
		if entry.Reason != "" {
			entryRow.Note = r.printer.Sprintf(catalog.AuditReason, entry.Reason)
		}
		last := &blocks[len(blocks)-1]
		last.Rows = append(last.Rows, entryRow)
	}
	return blocks
}
