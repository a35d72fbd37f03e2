package view

// An AuditLog is the history of a saved case. All its text is sanitized.
type AuditLog struct {
	// Approval describes the alteration if IsAltered is true, and otherwise the last sign-off. It is ""
	// if there is neither.
	Approval  string
	IsAltered bool
	Entries   []AuditEntry
	// Overrides holds the latest entry that overrode each fact, by its path.
	Overrides map[string]AuditEntry
}

// An AuditEntry is one event in the history of a case. Fingerprint is abbreviated.
type AuditEntry struct {
	Number                                 int64
	Time, User, Fingerprint, Event, Reason string
}
