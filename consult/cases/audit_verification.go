package cases

import (
	"idss/consult/i18n"
	"idss/kb/catalog"
)

// A ViolationKind says how a log or its case was altered.
type ViolationKind string

// The kinds of violation.
const (
	EntryEdited    ViolationKind = "edited"
	EntryRemoved   ViolationKind = "removed"
	EntryReordered ViolationKind = "reordered"
	EntryAdded     ViolationKind = "added"
	// CaseMismatch means that the case was changed after the entry, without being logged.
	CaseMismatch ViolationKind = "mismatch"
)

var violationMessages = map[ViolationKind]catalog.Message{
	EntryEdited: catalog.AuditEntryEdited, EntryRemoved: catalog.AuditEntryRemoved, EntryReordered: catalog.AuditEntryReordered,
	EntryAdded: catalog.AuditEntryAdded, CaseMismatch: catalog.AuditCaseMismatch,
}

// A Violation is evidence that a log or its case was altered outside idss.
type Violation struct {
	Kind        ViolationKind
	EntryNumber int64
}

// Format returns a clause that names the entry and the alteration.
func (v Violation) Format(printer i18n.Printer) string {
	return printer.Sprintf(violationMessages[v.Kind], v.EntryNumber)
}

// A logRow is a row of the audit_log table.
type logRow struct {
	logHead
	encoded []byte
	entry   chainedEntry
}

// A logVerifier checks the rows of one log, in order, and keeps the first violation.
type logVerifier struct {
	previous  logRow
	violation *Violation
}

func (v *logVerifier) checkRow(row logRow) {
	if v.violation == nil {
		v.violation = findRowViolation(v.previous, row)
		v.previous = row
	}
}

// findRowViolation checks row against its hash and against previous, which is zero for the first row.
func findRowViolation(previous, row logRow) *Violation {
	switch {
	case row.number != previous.number+1:
		return &Violation{EntryRemoved, previous.number + 1}
	case row.hash != newBlob(row.encoded).hash:
		return &Violation{EntryEdited, row.number}
	case row.entry.Number != row.number:
		return &Violation{EntryReordered, row.number}
	case row.entry.PreviousHash != previous.hash: // the previous entry was edited and hashed again
		return &Violation{EntryEdited, max(1, previous.number)}
	case row.entry.DigestBefore != previous.entry.DigestAfter:
		return &Violation{CaseMismatch, max(1, previous.number)}
	}
	return nil
}

// finish checks the last row against saved, and returns the first violation or nil.
func (v *logVerifier) finish(saved *SavedCase) *Violation {
	last, head := v.previous, saved.stored.head
	switch {
	case v.violation != nil:
		return v.violation
	case last.number < max(1, head.number):
		return &Violation{EntryRemoved, last.number + 1}
	case last.number > head.number:
		return &Violation{EntryAdded, head.number + 1}
	case last.hash != head.hash:
		return &Violation{EntryEdited, last.number}
	case last.entry.DigestAfter != saved.stored.computeDigest() || !saved.isIntact():
		return &Violation{CaseMismatch, last.number}
	}
	return nil
}
