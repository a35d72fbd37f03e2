package cases

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"

	"idss/kb/value"
)

// A caseWriter writes one case and its log entries within one transaction. An id of 0 means a new case.
type caseWriter struct {
	storedState
	doc      document
	contents map[string][]byte
	edit     editContext
	// source is the state that doc was derived from, or nil. A new case inherits its log.
	source *storedState
	// isRenamed is true if Name is new, and so may belong to another case.
	isRenamed bool
	// failsOnConflict makes a concurrent edit or a taken name an error, instead of a reason to save under another name.
	failsOnConflict bool
	scope           scope
}

// writeCase inserts or updates the case, logs the change and increments w.revision. It writes nothing
// if the stored case is the same. In both cases, w.storedState is then what the store holds.
func (w *caseWriter) writeCase(tx *sql.Tx) (err error) {
	w.encodedDocument, err = json.Marshal(w.doc)
	if err != nil {
		return err
	}
	previous, err := w.allocateRow(tx)
	if err != nil {
		return err
	}
	if w.id != 0 && w.edit.mergedEdits.count == 0 && w.Name == previous.Name && bytes.Equal(w.encodedDocument, previous.encodedDocument) {
		w.storedState = *previous
		return nil
	}
	entries, err := w.listEntries(tx, previous)
	if err != nil {
		return err
	}
	w.Approval = Approval{}
	if w.id != 0 && previous.Approval.Status != NotApproved {
		w.Approval = previous.Approval
		w.Approval.Status = ApprovalVoided
	}
	w.revision++
	if err := w.writeOwnedSummary(tx, previous); err != nil {
		return err
	}
	if err := w.writeLog(tx, previous, entries); err != nil {
		return err
	}
	return w.writeDocument(tx)
}

// listEntries returns at least one entry for the change from previous, which is nil for a case
// without a history.
func (w *caseWriter) listEntries(tx *sql.Tx, previous *storedState) ([]Entry, error) {
	diff := documentDiff{editContext: w.edit, after: w.doc, tx: tx, contents: w.contents}
	if previous != nil {
		if err := json.Unmarshal(previous.encodedDocument, &diff.before); err != nil {
			return nil, &Error{ErrCorruptCase, previous.Name}
		}
	}
	entries, err := diff.listEntries()
	switch {
	case err != nil:
		return nil, err
	case previous == nil:
		return append([]Entry{{Action: ActionCreate, New: encodeJSON(w.Name)}}, entries...), nil
	case w.id == 0:
		entries = append([]Entry{{Action: ActionCopy, Old: encodeJSON(previous.Name), New: encodeJSON(w.Name)}}, entries...)
	case w.Name != previous.Name:
		entries = append(entries, Entry{Action: ActionRename, Old: encodeJSON(previous.Name), New: encodeJSON(w.Name)})
	case entries == nil:
		entries = []Entry{{Action: ActionUpdate}}
	}
	if previous.Approval.Status == Approved {
		entries = append(entries, Entry{Action: ActionVoidApproval, Old: encodeJSON(previous.Approval.User)})
	}
	return entries, nil
}

// writeSummary writes the row of the cases table, and sets w.id if that is 0.
func (w *caseWriter) writeSummary(tx *sql.Tx) error {
	var approvedAt int64
	if w.Approval.Status != NotApproved {
		approvedAt = w.Approval.Time.UnixMilli()
	}
	return tx.QueryRow(upsertSummary,
		w.id, w.Name, w.Base, w.Origin,
		w.Title[0], w.Title[1], w.Headline[0], w.Headline[1],
		w.Status, value.FoldName(w.Name)+buildSearchText(w.Summary, w.doc.Answers), w.Created.UnixMilli(), w.Updated.UnixMilli(),
		w.Checksum(), string(w.Metadata), int(w.Severity),
		string(w.Approval.Status), w.Approval.User, approvedAt,
	).Scan(&w.id)
}

// upsertSummary lists its columns in the lines in which writeSummary passes them. An update keeps the time
// of creation, the approver and the time of approval.
const upsertSummary = `insert into cases (
		id, name, base, origin,
		title_en, title_zh, headline_en, headline_zh,
		status, search, created, updated,
		checksum, metadata, severity,
		approval, approver, approved)
	values (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
	on conflict (id) do update set name = excluded.name, base = excluded.base, origin = excluded.origin,
		title_en = excluded.title_en, title_zh = excluded.title_zh, headline_en = excluded.headline_en, headline_zh = excluded.headline_zh,
		status = excluded.status, search = excluded.search, updated = excluded.updated,
		checksum = excluded.checksum, metadata = excluded.metadata, severity = excluded.severity,
		approval = excluded.approval
	returning id`

// writeLog appends entries to the log of previous, which it first copies if that is another case.
func (w *caseWriter) writeLog(tx *sql.Tx, previous *storedState, entries []Entry) error {
	batch := logBatch{entries: entries, timestamp: w.Updated, user: w.edit.user, fingerprint: fingerprintFiles(w.doc.Files)}
	if previous != nil {
		w.head = previous.head
		batch.digestBefore = previous.computeDigest()
	}
	if previous != nil && previous.id != w.id {
		if err := copyLog(tx, previous, w.id); err != nil {
			return err
		}
	}
	return batch.appendTo(tx, &w.storedState)
}

// writeDocument writes the row of the states table, and the contents.
func (w *caseWriter) writeDocument(tx *sql.Tx) error {
	checksum := computeDocumentChecksum(w.Summary, w.revision, w.encodedDocument)
	_, err := tx.Exec("replace into states values (?, ?, ?, ?, ?, ?)", w.id, w.revision, string(w.encodedDocument), checksum, w.head.number, w.head.hash)
	if err != nil {
		return err
	}
	return w.writeContents(tx)
}

// allocateRow keeps w.id if the stored revision is still w.revision, and otherwise prepares a
// new row. If another process has changed or damaged the case, this one is thus saved as a copy, and
// neither loses an answer. It returns the state whose log the case continues, or nil.
func (w *caseWriter) allocateRow(tx *sql.Tx) (previous *storedState, err error) {
	if w.source == nil {
		return nil, w.allocateNewRow(tx)
	}
	current, err := readState(tx, "id", w.source.id)
	switch {
	case err != nil:
		return nil, err
	case current == nil && w.id != 0:
		return nil, &Error{ErrDeleted, w.Name}
	case current == nil: // the log was deleted with the source
		return nil, w.allocateNewRow(tx)
	case w.id != 0 && !w.scope.canEdit(current.Owner):
		return nil, &Error{ErrNotOwner, w.source.Name}
	case w.failsOnConflict && (current.revision != w.revision || !current.hasValidChecksums):
		return nil, &Error{ErrConflict, w.source.Name}
	case w.id == 0 || current.revision != w.revision || !current.hasValidChecksums:
		return w.source, w.allocateNewRow(tx)
	}
	w.scope.setVisibleName(&current.Summary)
	w.Owner = current.Owner
	w.Created = current.Created
	if w.isRenamed {
		return current, w.assignUniqueName(tx)
	}
	return current, nil
}

func (w *caseWriter) allocateNewRow(tx *sql.Tx) error {
	w.id = 0
	w.Owner = w.scope.owner
	if !w.scope.canEdit(w.Owner) { // a remote user without a name
		return &Error{ErrNotOwner, w.Base}
	}
	w.Created = w.Updated
	return w.assignUniqueName(tx)
}

// assignUniqueName appends a number to w.Name if another case has that name, or to the base's name if
// w.Name is empty.
func (w *caseWriter) assignUniqueName(tx *sql.Tx) error {
	prefix, n := w.Name, 1
	if prefix == "" {
		if err := tx.QueryRow("select coalesce(max(seq), 0) + 1 from sqlite_sequence").Scan(&n); err != nil {
			return err
		}
		prefix = strings.TrimLeft(value.SanitizeLine(w.Base), "-")
		w.Name = fmt.Sprint(prefix, "-", n)
	}
	for {
		isTaken, err := w.scope.isNameTaken(tx, w.Name, w.Owner, w.id)
		// An automatic name must differ from the original's by more than letter case.
		resemblesSource := w.doc.IsNameAutomatic && w.id == 0 && w.source != nil && w.Name != w.source.Name && strings.EqualFold(w.Name, w.source.Name)
		if err != nil || !isTaken && !resemblesSource {
			return err
		}
		if w.failsOnConflict && !w.doc.IsNameAutomatic {
			return &Error{ErrNameTaken, w.Name}
		}
		n++
		w.Name = fmt.Sprint(prefix, "-", n)
	}
}

// writeContents stores each of w.contents that is missing or corrupt in the store, and
// releases the contents that the case no longer uses.
func (w *caseWriter) writeContents(tx *sql.Tx) error {
	var hashes []string
	for hash, bytes := range w.contents {
		var isStored bool
		err := tx.QueryRow("select count(*) from holds where id = ? and hash = ?", w.id, hash).Scan(&isStored)
		if err == nil && !isStored {
			_, err = tx.Exec(`insert into contents values (?, coalesce(?, x''))
				on conflict do update set bytes = excluded.bytes where bytes != excluded.bytes`, hash, bytes)
		}
		if err != nil {
			return err
		}
		hashes = append(hashes, hash)
	}
	list, err := json.Marshal(hashes)
	if err == nil {
		_, err = tx.Exec(`insert or ignore into holds select ?1, value from json_each(?2);
			delete from holds where id = ?1 and hash not in (select value from json_each(?2))`, w.id, string(list))
	}
	return err
}
