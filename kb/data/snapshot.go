package data

import (
	"context"
	"io"
	"io/fs"
	"os"
)

// Snapshot returns the content of the file name. For a SQLite database that is one committed state,
// whatever its journal or log holds. It returns nil if the content exceeds limit bytes or the file
// is not regular.
func Snapshot(ctx context.Context, name string, limit int64) ([]byte, error) {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > limit {
		return nil, err
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadCommitted(ctx, file, limit)
}

// ReadCommitted is [Snapshot] for an open regular file of at most limit bytes.
func ReadCommitted(ctx context.Context, file fs.File, limit int64) ([]byte, error) {
	t := &Table{}
	defer t.Close()
	in, err := t.openInput(NewStreamSource("", file))
	if err != nil {
		return nil, err
	}
	if head, _ := in.Peek(len(sqliteSignature)); string(head) != sqliteSignature || in.file == nil {
		return io.ReadAll(in)
	}
	content, err := t.readCommittedDatabase(ctx, in, limit)
	if err != nil {
		return nil, wrapDatabaseError(Corrupt, err)
	}
	return content, nil
}

func (t *Table) readCommittedDatabase(ctx context.Context, in *input, limit int64) ([]byte, error) {
	conn, size, err := t.openDatabase(ctx, in)
	if err != nil || size > limit {
		return nil, err
	}
	// Serializing would take the lock too, but reports no cause if it cannot.
	if _, err := conn.ExecContext(ctx, "begin"); err != nil {
		return nil, err
	}
	if err := readSchema(ctx, conn); err != nil {
		return nil, err
	}
	return serializeDatabase(conn)
}
