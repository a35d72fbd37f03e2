package data

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const sqliteSignature = "SQLite format 3\x00"

// journalModeOffset is the offset of two header bytes that are 2 if a database uses a
// write-ahead log, and otherwise 1.
const journalModeOffset = 18

// The suffixes of the files that SQLite keeps beside a database.
const (
	journalSuffix  = "-journal"
	logSuffix      = "-wal"
	logIndexSuffix = "-shm"
)

// errNeedsCopy means that SQLite cannot read a database in place without changing it, or without
// leaving files beside it.
var errNeedsCopy = errors.New("the database cannot be read in place")

// Closing any descriptor of a file releases the process's POSIX locks on it, and this package opens
// each file to read its signature. Open file description locks survive that. Only Linux has them.
func init() { _, _ = sqlite.OFDLocking(true) }

// openDatabase returns a connection that reads one committed state of the database in, and its size
// in bytes. A file on disk is read under SQLite's locks, and any other input is copied into memory.
func (t *Table) openDatabase(ctx context.Context, in *input) (conn *sql.Conn, size int64, err error) {
	path := in.findPath()
	if path == "" {
		return t.loadDatabase(ctx, in)
	}
	logSize, err := inspectSidecars(path)
	if err != nil {
		return nil, 0, err
	}
	head, err := in.Peek(journalModeOffset + 1)
	if err != nil {
		return nil, 0, toUnexpectedEOF(err)
	}
	isIdleWAL := head[journalModeOffset] == 2 && logSize == 0
	conn, err = t.connectInPlace(ctx, path, isIdleWAL)
	if errors.Is(err, errNeedsCopy) {
		conn, err = t.connectToCopy(ctx, path)
	}
	return conn, in.section.Size() + logSize, err
}

// findPath returns the path of the input's file without symbolic links, or "" if the input is not a
// regular file that has a path.
func (in *input) findPath() string {
	if in.file == nil {
		return ""
	}
	path, resolveErr := filepath.EvalSymlinks(in.file.Name())
	pathInfo, statErr := os.Stat(path)
	openInfo, openErr := in.file.Stat()
	if errors.Join(resolveErr, statErr, openErr) != nil || !os.SameFile(pathInfo, openInfo) {
		return ""
	}
	return path
}

// inspectSidecars returns the size of the write-ahead log of the database at path. It rejects a
// file beside the database that is not regular: a link could lead outside a base's directory, and a
// named pipe would block.
func inspectSidecars(path string) (logSize int64, err error) {
	for _, suffix := range []string{journalSuffix, logSuffix, logIndexSuffix} {
		info, err := os.Lstat(path + suffix)
		switch {
		case err != nil: // SQLite reports any cause but absence
		case !info.Mode().IsRegular():
			return 0, &Error{Code: IrregularJournal, Value: info.Name()}
		case suffix == logSuffix:
			logSize = info.Size()
		}
	}
	return logSize, nil
}

// connectInPlace connects to the database at path, or returns errNeedsCopy. isIdleWAL is true if
// the database uses a write-ahead log and has none now. Any reader then creates the log's files,
// and only a writable connection removes them, so one is used. It runs no statement that writes.
func (t *Table) connectInPlace(ctx context.Context, path string, isIdleWAL bool) (*sql.Conn, error) {
	mode := "ro"
	if isIdleWAL {
		mode = "rw"
	}
	conn, err := t.connectDatabase(ctx, formatFileURI(path, mode))
	if err != nil {
		return nil, err
	}
	if _, err := os.Lstat(path + journalSuffix); isIdleWAL && (isReadOnly(conn) || !errors.Is(err, fs.ErrNotExist)) {
		return nil, errNeedsCopy
	}
	err = readSchema(ctx, conn)
	if code := getSQLiteCode(err); code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_CANTOPEN {
		return nil, errNeedsCopy // a hot journal, or a directory in which the log's files cannot be created
	}
	return conn, err
}

func isReadOnly(conn *sql.Conn) (isReadOnly bool) {
	err := conn.Raw(func(c any) (err error) {
		isReadOnly, err = c.(interface{ IsReadOnly(string) (bool, error) }).IsReadOnly("main")
		return err
	})
	return isReadOnly || err != nil
}

// readSchema makes SQLite lock the database, recover its journal and parse its schema.
func readSchema(ctx context.Context, conn *sql.Conn) error {
	_, err := conn.ExecContext(ctx, "select count(*) from sqlite_schema")
	return err
}

// loadDatabase copies the database in into memory.
func (t *Table) loadDatabase(ctx context.Context, in *input) (conn *sql.Conn, size int64, err error) {
	content, err := in.readAll()
	if err != nil {
		return nil, 0, err
	}
	copy(content[min(journalModeOffset, len(content)):], "\x01\x01") // an in-memory database has no write-ahead log
	conn, err = t.connectDatabase(ctx, memoryURI)
	if err == nil {
		err = conn.Raw(func(c any) error { return c.(interface{ Deserialize([]byte) error }).Deserialize(content) })
	}
	return conn, int64(len(content)), err
}

// serializeDatabase returns the pages of the database of conn as one file.
func serializeDatabase(conn *sql.Conn) (content []byte, err error) {
	err = conn.Raw(func(c any) (err error) {
		content, err = c.(interface{ Serialize() ([]byte, error) }).Serialize()
		return err
	})
	return content, err
}

const memoryURI = "file::memory:?mode=memory"

func formatFileURI(path, mode string) string {
	return "file:" + url.PathEscape(filepath.ToSlash(path)) + "?mode=" + mode
}

// connectDatabase opens a connection to uri, which t.Close closes.
func (t *Table) connectDatabase(ctx context.Context, uri string) (*sql.Conn, error) {
	if err := registerNormalization(); err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", uri+"&_pragma=busy_timeout(2000)")
	if err != nil {
		return nil, err
	}
	t.closers = append(t.closers, db.Close)
	conn, err := db.Conn(ctx)
	if err == nil {
		t.closers = append(t.closers, conn.Close)
	}
	return conn, err
}

// getSQLiteCode returns the primary result code in the chain of err, or 0.
func getSQLiteCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

// wrapDatabaseError converts err to an *Error, using code unless SQLite's is more specific.
func wrapDatabaseError(code ErrorCode, err error) *Error {
	switch getSQLiteCode(err) {
	case sqlite3.SQLITE_AUTH:
		code = QueryRejected
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_TOOBIG:
		code = QueryTooLarge
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		code = Corrupt
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_READONLY: // the latter if a writer died after the database was opened
		code = DatabaseInUse
	}
	return wrapError(code, err)
}
