package cases

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"idss/consult/session"
	"idss/consult/valuecodec"
	"idss/kb"
	"idss/kb/infer"
)

// addChecksumColumns turns the tables of format 1 into those of format 2.
const addChecksumColumns = `
alter table cases add column checksum integer not null default 0;
alter table states add column checksum integer not null default 0;`

// addMetadataColumns turns format 2 into format 3. The bases of older cases have no metadata and no
// severities, so the defaults are correct, and [Summary.Checksum] is unchanged.
const addMetadataColumns = `
alter table cases add column metadata text not null default '';
alter table cases add column severity integer not null default 0;`

// addAuditLog turns the tables of format 3 into those of format 4.
const addAuditLog = `
alter table cases add column approval text not null default '';
alter table cases add column approver text not null default '';
alter table cases add column approved integer not null default 0;
alter table states add column log_number integer not null default 0;
alter table states add column log_hash text not null default '';` + auditLogSchema + ownersSchema

// schemaUpgrades holds the statements that upgrade each format to the next, from format 1.
var schemaUpgrades = []string{addChecksumColumns, addMetadataColumns, addAuditLog}

// errNeedsMigration is the error of a read-only transaction on a store of an older format.
var errNeedsMigration = errors.New("the store needs a migration")

// migrateAndRead migrates the store and then calls read. If the file cannot be written,
// it migrates and reads a copy in memory instead.
func (s *Store) migrateAndRead(db *sql.DB, read func(*sql.Tx) error) error {
	err := s.classifyError(s.runTransaction(db, accessWrite, func(*sql.Tx) error { return nil }))
	if err == nil {
		return s.runTransaction(db, accessRead, read)
	}
	if !errors.Is(err, ErrReadOnly) && !errors.Is(err, ErrDiskFull) {
		return err
	}
	memoryDB, err := sql.Open("sqlite", "file::memory:?_pragma=foreign_keys(1)")
	if err != nil {
		return err
	}
	defer memoryDB.Close()
	if err := copyDatabase(db, memoryDB); err != nil {
		return err
	}
	return s.runTransaction(memoryDB, accessWrite, read)
}

// serializer is the part of the SQLite driver's connection that copies a whole database.
type serializer interface {
	Serialize() ([]byte, error)
	Deserialize([]byte) error
}

func copyDatabase(source, destination *sql.DB) error {
	var content []byte
	err := useSerializer(source, func(conn serializer) (err error) {
		content, err = conn.Serialize()
		return err
	})
	if err != nil {
		return err
	}
	return useSerializer(destination, func(conn serializer) error { return conn.Deserialize(content) })
}

// useSerializer calls use with the driver's raw connection to db.
func useSerializer(db *sql.DB, use func(serializer) error) error {
	conn, err := db.Conn(context.Background())
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(driverConn any) error { return use(driverConn.(serializer)) })
}

// A formatMigration converts a store from format 1 within one transaction.
type formatMigration struct {
	tx *sql.Tx
	// programs caches each loaded base by its main file and fingerprint.
	programs map[[2]string]*infer.Program
}

// migrateFormat upgrades the schema and every case from format version to the current one. The log
// of each case starts with an entry that is dated now.
func migrateFormat(tx *sql.Tx, version int, now time.Time) error {
	if _, err := tx.Exec(fmt.Sprint(strings.Join(schemaUpgrades[version-1:], ""), "pragma user_version = ", FormatVersion)); err != nil {
		return err
	}
	var ids []int64
	err := forEachRow(tx, "select id from cases join states using (id)", nil, func(row *sql.Rows) error {
		ids = append(ids, 0)
		return row.Scan(&ids[len(ids)-1])
	})
	if err != nil {
		return err
	}
	m := formatMigration{tx, map[[2]string]*infer.Program{}}
	for _, id := range ids {
		if version == 1 {
			if err := m.migrateCase(id); err != nil {
				return err
			}
		}
		if err := logMigration(tx, id, now); err != nil {
			return err
		}
	}
	return nil
}

// logMigration starts the log of the case id. The entry has no user, because the case's authors are
// unknown. A corrupt case stays corrupt, and fails verification.
func logMigration(tx *sql.Tx, id int64, now time.Time) error {
	state, err := readState(tx, "id", id)
	if err != nil {
		return err
	}
	var doc struct {
		Files map[string]string `json:"files"`
	}
	_ = json.Unmarshal(state.encodedDocument, &doc)
	batch := logBatch{entries: []Entry{{Action: ActionMigrate}}, timestamp: now, fingerprint: fingerprintFiles(doc.Files)}
	if err := batch.appendTo(tx, state); err != nil {
		return err
	}
	return state.writeHead(tx)
}

// migrateCase upgrades the case id, keeping its name, times and revision. A case that is
// already corrupt keeps its document, and is rejected when it is opened.
func (m formatMigration) migrateCase(id int64) error {
	state, err := readState(m.tx, "id", id)
	if err != nil {
		return err
	}
	saved, err := readSavedCase(m.tx, state)
	if err != nil {
		return err
	}
	w := caseWriter{storedState: *state}
	if !saved.isDecoded {
		_, err := m.tx.Exec("update cases set checksum = ? where id = ?", w.Checksum(), id)
		return err
	}
	saved.doc.Conclusion = Conclusion{Status: saved.Status, Headline: saved.Headline}
	m.upgradeDocument(saved)
	w.doc = saved.doc
	w.contents = saved.contents
	w.Headline = saved.doc.Conclusion.formatTaggedHeadline()
	if err := w.separateLongAnswers(); err != nil {
		return err
	}
	w.encodedDocument = encodeJSON(w.doc)
	if _, err := m.tx.Exec("update cases set (headline_en, headline_zh, checksum) = (?, ?, ?) where id = ?", w.Headline[0], w.Headline[1], w.Checksum(), id); err != nil {
		return err
	}
	return w.writeDocument(m.tx)
}

// upgradeDocument makes the changes that need the case's base. If the case cannot be
// reopened it makes no more, and opening the case reports the error.
func (m formatMigration) upgradeDocument(saved *SavedCase) {
	key := [2]string{saved.doc.Main, saved.Fingerprint}
	if m.programs[key] == nil {
		program, err := session.Load(saved.newSourceRoot())
		if err != nil {
			return
		}
		m.programs[key] = program
	}
	program := m.programs[key]
	replaceEmptyAnswers(program.Base.Root, saved.doc.Answers)
	reopened, err := saved.resumeSession(program)
	if err == nil && (saved.Headline[0] != "" || isFinished(saved.Status)) {
		saved.doc.Conclusion.setAssumptions(reopened.Assumptions())
	}
}

// replaceEmptyAnswers turns "empty" into "default" for each fact that has a default,
// because that is what an empty cell meant in format 1.
func replaceEmptyAnswers(frame *kb.Frame, answers valuecodec.Record) {
	for name, given := range answers {
		fact := frame.LookupFact(name)
		switch {
		case fact == nil:
		case given.Kind == "empty" && fact.HasDefaultInAnyVariant():
			answers[name] = valuecodec.Value{Kind: "default"}
		case fact.RecordFrame() != nil:
			replaceEmptyAnswers(fact.RecordFrame(), given.Fields)
			for _, item := range given.Items {
				replaceEmptyAnswers(fact.RecordFrame(), item.Fields)
			}
		}
	}
}

// separateLongAnswers moves each long list from w.doc to w.contents, undoing
// [SavedCase.resolveContents].
func (w *caseWriter) separateLongAnswers() error {
	w.doc.Answers = maps.Clone(w.doc.Answers)
	for name, given := range w.doc.Answers {
		if len(given.Items) <= maxInlineItems {
			continue
		}
		encoded, err := json.Marshal(given)
		if err != nil {
			return err
		}
		hash := newBlob(encoded).hash
		w.contents[hash] = encoded
		w.doc.Answers[name] = valuecodec.Value{Kind: valuecodec.KindContentRef, Text: hash}
	}
	return nil
}
