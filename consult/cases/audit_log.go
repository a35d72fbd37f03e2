package cases

import (
	"database/sql"
	"encoding/json"
	"slices"
	"time"
)

const auditLogSchema = `
create table audit_log (
	id integer not null references cases on delete cascade,
	number integer not null,
	entry text not null,
	hash text not null,
	primary key (id, number)
) strict, without rowid;`

// An Action is the kind of an [Entry].
type Action string

// The actions. Their names are stored, and so must never change.
const (
	ActionCreate         Action = "create"
	ActionMigrate        Action = "migrate" // the case was saved before the store had a log
	ActionCopy           Action = "copy"    // the preceding entries are those of the case called Old
	ActionRename         Action = "rename"
	ActionChangeBase     Action = "change_base"
	ActionAnswer         Action = "answer"
	ActionChange         Action = "change"
	ActionRemove         Action = "remove"
	ActionOverride       Action = "override"
	ActionRemoveOverride Action = "remove_override"
	ActionMerge          Action = "merge" // the transaction holds the net effect of New edits
	ActionEndList        Action = "end_list"
	ActionFile           Action = "file"
	ActionRun            Action = "run"
	ActionResult         Action = "result"
	ActionUpdate         Action = "update" // any other change, such as the source of an answer
	ActionApprove        Action = "approve"
	ActionVoidApproval   Action = "void_approval"
)

// An Entry is one event in the audit log of a case.
type Entry struct {
	Timestamp time.Time `json:"timestamp"`
	// User is "" if it is unknown.
	User   string `json:"user"`
	Action Action `json:"action"`
	// Fact is a path such as "loans[2].balance", or "" for an event of the whole case.
	Fact string `json:"fact"`
	// Old and New are nil or JSON's null if there is no such value.
	Old    json.RawMessage `json:"old"`
	New    json.RawMessage `json:"new"`
	Reason string          `json:"reason"`
	// Fingerprint identifies the version of the base. See [ComputeFingerprint].
	Fingerprint string `json:"fingerprint"`
}

// A chainedEntry is the stored form of an Entry.
type chainedEntry struct {
	Number int64 `json:"number"` // from 1
	Entry
	PreviousHash string `json:"previous_hash,omitempty"`
	// DigestBefore is set in the first entry of a transaction, and DigestAfter in the last. Each is
	// the digest of the stored case at that moment. A change that bypasses the log thus leaves a
	// mismatch between two entries, which no later transaction removes.
	DigestBefore string `json:"digest_before,omitempty"`
	DigestAfter  string `json:"digest_after,omitempty"`
}

// A logHead identifies the last entry of a log. It is stored outside the log, so that the removal
// of that entry is detected.
type logHead struct {
	number int64
	hash   string
}

// A logBatch is the part of a transaction that appends to the log of one case.
type logBatch struct {
	// entries is not empty. Their Timestamp, User and Fingerprint are replaced by the fields below.
	entries           []Entry
	timestamp         time.Time
	user, fingerprint string
	// digestBefore is "" for a new log.
	digestBefore string
}

// appendTo appends the entries after state.head, and advances that head. The rest of state must
// be final, and the caller must then store the head.
func (b logBatch) appendTo(tx *sql.Tx, state *storedState) error {
	var lastNumber int64 // exceeds that of the head only in a log that was altered
	err := tx.QueryRow("select coalesce(max(number), 0) from audit_log where id = ?", state.id).Scan(&lastNumber)
	if err != nil {
		return err
	}
	state.head.number = max(state.head.number, lastNumber)
	for index, entry := range b.entries {
		entry.Timestamp = b.timestamp.UTC().Truncate(time.Millisecond)
		entry.User = b.user
		entry.Fingerprint = b.fingerprint
		chained := chainedEntry{Number: state.head.number + 1, Entry: entry, PreviousHash: state.head.hash}
		if index == 0 {
			chained.DigestBefore = b.digestBefore
		}
		if index == len(b.entries)-1 {
			chained.DigestAfter = state.computeDigest()
		}
		state.head, err = insertEntry(tx, state.id, chained)
		if err != nil {
			return err
		}
	}
	return nil
}

// insertEntry stores entry in the log of the case id, and returns the new head.
func insertEntry(tx *sql.Tx, id int64, entry chainedEntry) (logHead, error) {
	encoded, err := json.Marshal(entry)
	if err != nil {
		return logHead{}, err
	}
	head := logHead{entry.Number, newBlob(encoded).hash}
	_, err = tx.Exec("insert into audit_log values (?, ?, ?, ?)", id, head.number, string(encoded), head.hash)
	return head, err
}

// copyLog gives the case id the entries of source, up to its head. It copies them unchanged, so
// the copy of an altered log fails verification too.
func copyLog(tx *sql.Tx, source *storedState, id int64) error {
	_, err := tx.Exec("insert into audit_log select ?, number, entry, hash from audit_log where id = ? and number <= ?", id, source.id, source.head.number)
	return err
}

// An AuditLog is the log of a case, with the result of its verification.
type AuditLog struct {
	// Summary is that of the case, as stored.
	Summary
	// Entries holds the entries that can be decoded, oldest first.
	Entries []Entry
	// Violation is the first evidence of an alteration, or nil.
	Violation *Violation

	numbers []int64  // of Entries
	hashes  []string // of Entries
}

// GetRevision returns the hash of the entry with the 1-based entryNumber, which identifies the case and
// its state after that entry. For a missing entry it returns a text that is no revision of any case.
func (log *AuditLog) GetRevision(entryNumber int) string {
	if entryNumber < 1 || entryNumber > len(log.hashes) {
		return "none"
	}
	return log.hashes[entryNumber-1]
}

// GetLastRevision returns the revision of the last entry.
func (log *AuditLog) GetLastRevision() string { return log.GetRevision(len(log.Entries)) }

// ReadAuditLog reads and verifies the log of the case called name. An altered log or case is not an
// error: see AuditLog.Violation.
func (s *Store) ReadAuditLog(name string) (log *AuditLog, err error) {
	err = s.withCase(accessRead, name, func(tx *sql.Tx, saved *SavedCase) (err error) {
		log, err = readAuditLog(tx, saved)
		return err
	})
	return log, err
}

// ListNames returns the name of every case, including those that [Store.List] rejects as corrupt.
func (s *Store) ListNames() (names []string, err error) {
	err = s.withTransaction(accessRead, func(tx *sql.Tx) error {
		condition, args := s.scope.buildCondition()
		query := "select " + s.scope.getNameColumn() + " from cases not indexed left join owners using (id) where " + condition
		return forEachRow(tx, query, args, func(row *sql.Rows) error {
			names = append(names, "")
			return row.Scan(&names[len(names)-1])
		})
	})
	slices.Sort(names)
	return names, err
}

func readAuditLog(tx *sql.Tx, saved *SavedCase) (*AuditLog, error) {
	log := &AuditLog{Summary: saved.Summary}
	var verifier logVerifier
	err := forEachRow(tx, "select number, entry, hash from audit_log where id = ? order by number", []any{saved.stored.id}, func(rows *sql.Rows) error {
		var row logRow
		if err := rows.Scan(&row.number, &row.encoded, &row.hash); err != nil {
			return err
		}
		if json.Unmarshal(row.encoded, &row.entry) == nil {
			log.Entries = append(log.Entries, row.entry.Entry)
			log.numbers = append(log.numbers, row.number)
			log.hashes = append(log.hashes, row.hash)
		}
		verifier.checkRow(row)
		return nil
	})
	log.Violation = verifier.finish(saved)
	return log, err
}
