package data

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// journalMagic begins a rollback journal. It also ends one that names a super-journal, which is the
// file that commits a transaction on several databases.
const journalMagic = "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7"

// connectToCopy lets SQLite recover a private copy of the database at path, which t.Close removes.
func (t *Table) connectToCopy(ctx context.Context, path string) (*sql.Conn, error) {
	directory, err := os.MkdirTemp("", "idss-")
	if err != nil {
		return nil, &Error{Code: UncopiedDatabase, Err: err}
	}
	t.closers = append(t.closers, func() error { return os.RemoveAll(directory) })
	copyPath := filepath.Join(directory, "copy.db")
	if err := copyDatabase(ctx, path, copyPath); err != nil {
		return nil, wrapError(UncopiedDatabase, err)
	}
	if namesSuperJournal(copyPath + journalSuffix) { // SQLite would read and delete that file, wherever it is
		return nil, &Error{Code: UnfinishedTransaction}
	}
	conn, err := t.connectDatabase(ctx, formatFileURI(copyPath, "rw"))
	if err != nil {
		return nil, err
	}
	return conn, readSchema(ctx, conn)
}

// copyDatabase copies the database at path, with its journal or log. It holds no lock, so it reads
// the files twice and fails if they differ. The copy then has the files of one instant, as after a
// crash.
func copyDatabase(ctx context.Context, path, copyPath string) error {
	suffixes := []string{"", journalSuffix, logSuffix}
	hashes := make([][]byte, len(suffixes))
	for index, suffix := range suffixes {
		target, err := os.OpenFile(copyPath+suffix, os.O_WRONLY|os.O_CREATE, 0o600)
		if err != nil {
			return err
		}
		hashes[index], err = copyAndHash(ctx, target, path+suffix)
		if err := errors.Join(err, target.Close()); err != nil {
			return err
		}
	}
	for index, suffix := range suffixes {
		hash, err := copyAndHash(ctx, io.Discard, path+suffix)
		if err != nil {
			return err
		}
		if !bytes.Equal(hash, hashes[index]) {
			return &Error{Code: DatabaseInUse}
		}
	}
	return nil
}

// copyAndHash writes the file at path to target, and returns its hash, or nil if it does not exist.
func copyAndHash(ctx context.Context, target io.Writer, path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	stopWatching := context.AfterFunc(ctx, func() { file.Close() })
	defer stopWatching()
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(target, hash), file)
	return hash.Sum(nil), err
}

// namesSuperJournal reports whether the journal at path ends with journalMagic, or is unreadable.
func namesSuperJournal(path string) bool {
	journal, err := os.Open(path)
	if err != nil {
		return true
	}
	defer journal.Close()
	if _, err := journal.Seek(-int64(len(journalMagic)), io.SeekEnd); err != nil {
		return false // it is shorter than the magic
	}
	tail, err := io.ReadAll(journal)
	return err != nil || string(tail) == journalMagic
}
