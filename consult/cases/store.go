// Package cases saves sessions and reopens them. A saved session is a case.
//
// A [Store] is one SQLite file. Each case has a summary row for listings and a JSON document.
// The document holds the answers by name, and the hashes of all other contents: knowledge
// files, data files, models and solutions. Each content is stored once, however many cases use
// it. Reopening a case reads nothing outside the store. The document also holds the case's
// [Conclusion], and a recomputed one that differs is a [Discrepancy]. The row and the document
// each have a checksum.
//
// Every transaction that changes a case appends the difference to its [AuditLog], a hash chain
// whose entries also hold a digest of the case. [Store.Approve] signs a case off until its next edit.
// [Store.ForUser] restricts a remote user to their own cases.
//
// A [Saver] tracks one session. Observing a change is cheap; the encoding and the transaction
// can run on another goroutine. [Migrate] moves a session's inputs to another version of its
// base.
package cases

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"idss/kb/value"
)

// FormatVersion is the store's user_version. It changes whenever an older program
// would misread a store.
const FormatVersion = 4

const schema = `
create table cases (
	id integer primary key autoincrement,
	name text not null unique,
	base text not null,
	origin text not null,
	title_en text not null, title_zh text not null,
	headline_en text not null, headline_zh text not null,
	status text not null,
	search text not null,
	created integer not null,
	updated integer not null,
	checksum integer not null,
	metadata text not null,
	severity integer not null,
	approval text not null, approver text not null, approved integer not null
);
create index cases_by_time on cases (updated);
create table states (
	id integer primary key references cases on delete cascade,
	revision integer not null,
	document text not null,
	checksum integer not null,
	log_number integer not null, log_hash text not null
);
create table contents (hash text primary key, bytes blob not null);
create table holds (
	id integer not null references cases on delete cascade,
	hash text not null references contents,
	primary key (id, hash)
) without rowid;
create index holds_by_hash on holds (hash);
create trigger release after delete on holds
when not exists (select 1 from holds where hash = old.hash)
begin delete from contents where hash = old.hash; end;` + auditLogSchema + ownersSchema

// connectionOptions keeps the default rollback journal. Unlike a write-ahead log, it is
// deleted after each transaction and lets a store be read on a read-only disk. SQLite gives it
// the store's file mode.
const connectionOptions = "?mode=rw&_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=secure_delete(1)&_pragma=foreign_keys(1)"

// A Store is the database of saved cases. It opens the file on first use, and creates nothing
// until a case is saved. It is safe for concurrent use by goroutines and processes.
type Store struct {
	// CacheDirectory is the [kb.SourceRoot.CacheDirectory] of the bases of reopened cases. Set it
	// before the first use of the store.
	CacheDirectory string

	user  string
	scope scope
	ctx   context.Context // see WithContext
	*database
}

// A database is the part of a Store that all its users share.
type database struct {
	dir string // "" if there is no home directory
	now func() time.Time

	mu sync.Mutex
	db *sql.DB

	// lastBase caches the last base that MigrateTo loaded, which consecutive cases often share.
	lastBase atomic.Pointer[cachedBase]
	programs programCache
	// isVacuumPending is true if a remote user has deleted a case since the last vacuum.
	isVacuumPending atomic.Bool
}

// NewStore returns the store in the directory dir, which dates each change with now. If dir is "",
// every use of the store fails with [ErrNoHome].
func NewStore(dir string, now func() time.Time) *Store {
	return &Store{ctx: context.Background(), database: &database{dir: dir, now: now}}
}

// WithUser returns a handle to the same database, whose savers, copies and approvals are logged
// under the name user. Those of the result of NewStore are logged with an unknown user.
func (s *Store) WithUser(user string) *Store {
	handle := *s
	handle.user = strings.TrimSpace(value.SanitizeLine(user))
	return &handle
}

// WithContext returns a handle to the same database that starts no transaction once ctx is done, and
// returns ctx's error instead. A transaction that has started is completed.
func (s *Store) WithContext(ctx context.Context) *Store {
	handle := *s
	handle.ctx = ctx
	return &handle
}

// Path returns the path of the database file.
func (s *Store) Path() string { return filepath.Join(s.dir, "cases.db") }

// Close completes the erasure of the cases that remote users deleted, and closes the database. A later
// operation opens it again.
func (s *Store) Close() error {
	var err error
	if s.isVacuumPending.Swap(false) {
		err = s.vacuum()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db == nil {
		return err
	}
	defer func() { s.db = nil }()
	return errors.Join(err, s.db.Close())
}

// connect opens the database. It returns nil if the file does not exist and create is false.
func (s *Store) connect(create bool) (*sql.DB, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db != nil {
		return s.db, nil
	}
	if s.dir == "" {
		return nil, &Error{ErrNoHome, s.getDisplayPath()}
	}
	_, err := os.Stat(s.Path())
	isMissing := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
	if isMissing && !create {
		return nil, nil
	}
	if isMissing {
		err = s.createFile()
	}
	if err != nil {
		return nil, err
	}
	s.db, err = sql.Open("sqlite", "file:"+url.PathEscape(filepath.ToSlash(s.Path()))+connectionOptions)
	if err == nil {
		s.db.SetMaxOpenConns(1)
	}
	return s.db, err
}

// createFile creates an empty database file with mode 0600, because SQLite would create one
// that others can read.
func (s *Store) createFile() error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(s.Path(), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// An accessMode is what a transaction may do to the store.
type accessMode uint8

const (
	accessRead accessMode = iota
	accessWrite
	accessCreate // implies accessWrite
)

// withTransaction calls work in a transaction, and classifies its error. If the store does not
// exist and mode is not accessCreate, it does nothing.
func (s *Store) withTransaction(mode accessMode, work func(*sql.Tx) error) (err error) {
	defer func() { err = s.classifyError(err) }()
	db, err := s.connect(mode == accessCreate)
	if db == nil || err != nil {
		return err
	}
	err = s.runTransaction(db, mode, work)
	if errors.Is(err, errNeedsMigration) {
		return s.migrateAndRead(db, work)
	}
	return err
}

// runTransaction creates or migrates the schema of db, if mode allows it, and calls work.
func (s *Store) runTransaction(db *sql.DB, mode accessMode, work func(*sql.Tx) error) error {
	conn, err := db.Conn(s.ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	tx, err := conn.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: mode == accessRead})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // a no-op after Commit
	var version, tables int
	err = tx.QueryRow("select user_version, (select count(*) from sqlite_schema) from pragma_user_version").Scan(&version, &tables)
	switch {
	case err != nil:
	case version > FormatVersion:
		err = &Error{ErrNewerFormat, s.getDisplayPath()}
	case version < 1 && tables > 0:
		err = &Error{ErrCorruptStore, s.getDisplayPath()}
	case version < 1 && mode != accessCreate:
		return nil
	case version < 1:
		_, err = tx.Exec(fmt.Sprint(schema, "pragma user_version = ", FormatVersion))
	case version < FormatVersion && mode == accessRead:
		err = errNeedsMigration
	case version < FormatVersion:
		err = migrateFormat(tx, version, s.now())
	}
	if err == nil {
		err = work(tx)
	}
	if err != nil {
		return err
	}
	return tx.Commit()
}

// forEachRow runs query with args and calls scan for each row, stopping at the first error.
func forEachRow(tx *sql.Tx, query string, args []any, scan func(*sql.Rows) error) error {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for err == nil && rows.Next() {
		err = scan(rows)
	}
	return cmp.Or(err, rows.Err())
}

// errBadRow is the error of a row whose columns have the wrong types, or that is missing
// from an index.
var errBadRow = errors.New("malformed row")

// IsDatabaseError reports whether err comes from SQLite, and has no [ErrorCode].
func IsDatabaseError(err error) bool {
	_, isDatabaseErr := errors.AsType[*sqlite.Error](err)
	return isDatabaseErr
}

// classifyError converts err to an *Error if the user can fix its cause, such as a full disk.
func (s *Store) classifyError(err error) error {
	code := 0
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		code = e.Code() & 0xff // the primary result code
		err = fmt.Errorf("%s: %w", s.getDisplayPath(), err)
	}
	switch {
	case code == sqlite3.SQLITE_FULL || errors.Is(err, syscall.ENOSPC):
		return &Error{ErrDiskFull, s.getDisplayPath()}
	case code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_CANTOPEN || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS):
		return &Error{ErrReadOnly, s.getDisplayPath()}
	case code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB || errors.Is(err, errBadRow),
		code == sqlite3.SQLITE_ERROR: // the statements are constant, so the schema must be wrong
		return &Error{ErrCorruptStore, s.getDisplayPath()}
	case code == sqlite3.SQLITE_BUSY:
		return &Error{ErrBusy, s.getDisplayPath()}
	}
	return err
}

// Delete removes the named cases and the contents that no other case uses, and erases their
// bytes from the file. If any name is not found, nothing is removed. For a remote user, Close
// completes the erasure.
func (s *Store) Delete(names ...string) error {
	missing := slices.Compact(slices.Sorted(slices.Values(names)))
	err := s.withTransaction(accessWrite, func(tx *sql.Tx) error {
		for ; len(missing) > 0; missing = missing[1:] {
			if err := s.scope.deleteCase(tx, missing[0]); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(missing) > 0 { // there is no store yet
		return &Error{ErrNotFound, missing[0]}
	}
	if s.scope.isRemote { // a vacuum would block every other user
		s.isVacuumPending.Store(true)
		return nil
	}
	return s.vacuum()
}

// vacuum rewrites the file. secure_delete overwrites deleted rows, but not stale copies left by moving
// rows between pages.
func (s *Store) vacuum() error {
	db, err := s.connect(false)
	if db != nil {
		_, err = db.Exec("vacuum")
	}
	return s.classifyError(err)
}
