package cases

import (
	"database/sql"
	"slices"
	"strings"
	"time"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
)

// An ApprovalStatus says whether a case is signed off.
type ApprovalStatus string

// The approval statuses. Their names are stored, and so must never change.
const (
	NotApproved    ApprovalStatus = ""
	Approved       ApprovalStatus = "approved"
	ApprovalVoided ApprovalStatus = "voided" // the case was edited after its last approval
)

// An Approval is the last sign-off of a case. It is zero if there has been none.
type Approval struct {
	Status ApprovalStatus
	User   string
	Time   time.Time
}

// FormatStatus returns a short phrase for a listing, or "" for NotApproved.
func (a Approval) FormatStatus(printer i18n.Printer) string {
	switch a.Status {
	case Approved:
		return printer.Sprintf(catalog.ApprovalShort, value.SanitizeLine(a.User))
	case ApprovalVoided:
		return printer.Sprintf(catalog.ApprovalVoidedShort)
	}
	return ""
}

// Format returns a phrase with the approver and the time, or "" for NotApproved.
func (a Approval) Format(printer i18n.Printer) string {
	if a.Status == NotApproved {
		return ""
	}
	message := catalog.ApprovalLong
	if a.Status == ApprovalVoided {
		message = catalog.ApprovalVoidedLong
	}
	return printer.Sprintf(message, value.SanitizeLine(a.User), a.Time.Format(TimeLayout))
}

// Approve signs off the case called name as the store's user, and returns its summary. The case must
// be decided, its log must verify, and the user must not have edited it. A repeated approval by the
// same user changes nothing. revision is the [AuditLog.GetRevision] that the user has reviewed, after
// which the case must have no edit, or "" to skip that check.
func (s *Store) Approve(name, revision string) (summary Summary, err error) {
	err = s.withCase(accessWrite, name, func(tx *sql.Tx, saved *SavedCase) error {
		if !s.CanApprove() {
			return &Error{ErrNotApprover, s.user}
		}
		log, err := readAuditLog(tx, saved)
		if err != nil {
			return err
		}
		if err := log.checkApprover(s.user); err != nil {
			return err
		}
		if revision != "" && !log.isUnchangedSince(revision) {
			return &Error{ErrNotReviewed, name}
		}
		summary = saved.Summary
		if summary.Approval.Status == Approved && summary.Approval.User == s.user {
			return nil
		}
		summary.Approval = Approval{Approved, s.user, s.now()}
		return writeApproval(tx, saved, summary)
	})
	return summary, err
}

// checkApprover returns the reason why user may not approve the case, or nil.
func (log *AuditLog) checkApprover(user string) error {
	isOwnEdit := func(entry Entry) bool { return entry.Action != ActionApprove && strings.EqualFold(entry.User, user) }
	switch {
	case log.Violation != nil:
		return &Error{ErrLogAltered, log.Name}
	case log.Status != session.Decided:
		return &Error{ErrNotDecided, log.Name}
	case user == "":
		return &Error{ErrUnknownUser, log.Name}
	case slices.ContainsFunc(log.Entries, isOwnEdit):
		return &Error{ErrSelfApproval, user}
	}
	return nil
}

// isUnchangedSince reports whether the log, which must be intact, has the entry of revision and only approvals
// after it.
func (log *AuditLog) isUnchangedSince(revision string) bool {
	index := slices.Index(log.hashes, revision)
	return index >= 0 && !slices.ContainsFunc(log.Entries[index+1:], func(entry Entry) bool { return entry.Action != ActionApprove })
}

// writeApproval stores and logs summary.Approval. It keeps the revision, so that a session that has
// the case open voids the approval with its next edit, instead of continuing in a copy.
func writeApproval(tx *sql.Tx, saved *SavedCase, summary Summary) error {
	state, approval := *saved.stored, summary.Approval
	state.Summary = summary
	entry := Entry{Action: ActionApprove, New: encodeJSON(summary.Headline[value.English])}
	batch := logBatch{
		entries: []Entry{entry}, timestamp: approval.Time, user: approval.User,
		fingerprint: saved.Fingerprint, digestBefore: saved.stored.computeDigest(),
	}
	if err := batch.appendTo(tx, &state); err != nil {
		return err
	}
	_, err := tx.Exec("update cases set (approval, approver, approved, checksum) = (?, ?, ?, ?) where id = ?",
		string(approval.Status), approval.User, approval.Time.UnixMilli(), summary.Checksum(), state.id)
	if err != nil {
		return err
	}
	return state.writeHead(tx)
}
