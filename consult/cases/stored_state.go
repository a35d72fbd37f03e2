package cases

import (
	"database/sql"
	"fmt"
	"slices"
)

// A storedState is the rows of one case in the cases and states tables.
type storedState struct {
	Summary
	id, revision    int64
	encodedDocument []byte
	head            logHead
	// hasValidChecksums is true if both rows match their checksums.
	hasValidChecksums bool
}

// readState returns the case whose keyColumn, which is "id" or "name", equals key, or nil.
func readState[Key int64 | string](tx *sql.Tx, keyColumn string, key Key) (state *storedState, err error) {
	query := "select id, revision, document, states.checksum, log_number, log_hash, " + ownerColumns + summaryColumns +
		" from cases join states using (id) left join owners using (id) where " + keyColumn + " = ?"
	err = forEachRow(tx, query, []any{key}, func(row *sql.Rows) error {
		var checksum int64
		state = &storedState{}
		summary, isIntact, err := scanOwnedSummary(row, &state.id, &state.revision, &state.encodedDocument, &checksum, &state.head.number, &state.head.hash)
		state.Summary = summary
		state.hasValidChecksums = isIntact && checksum == int64(computeDocumentChecksum(summary, state.revision, state.encodedDocument))
		return err
	})
	return state, err
}

// computeDigest returns a SHA-256 hash of the summary, the owner and the document. It covers the case's
// contents too, because the document has their hashes.
func (state *storedState) computeDigest() string {
	encoded := slices.Concat(state.encodeFields(), state.encodedDocument)
	if state.Owner != "" {
		encoded = fmt.Appendf(encoded, "\x00%q%q", state.Owner, state.ownerName)
	}
	return newBlob(encoded).hash
}

// writeHead stores state.head in the existing row of the states table.
func (state *storedState) writeHead(tx *sql.Tx) error {
	_, err := tx.Exec("update states set (log_number, log_hash) = (?, ?) where id = ?", state.head.number, state.head.hash, state.id)
	return err
}
