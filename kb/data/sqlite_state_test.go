package data

import (
	"bytes"
	"database/sql"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"idss/kb"
)

// accountsSchema has enough rows that an update of all of them overflows a small page cache.
const accountsSchema = `create table accounts(balance, padding);
	with recursive n(i) as (select 1 union all select i + 1 from n limit 500) insert into accounts select 1, zeroblob(1000) from n;`

const spillingUpdate = "pragma cache_size = 5; begin; update accounts set balance = 1000;"

// openWriter creates a.db in a new directory, and runs script on a connection that stays open.
func openWriter(t *testing.T, script string) (writer *sql.DB, directory string) {
	directory = t.TempDir()
	writer = must(sql.Open("sqlite", filepath.Join(directory, "a.db")))
	writer.SetMaxOpenConns(1)
	t.Cleanup(func() { writer.Close() })
	must(writer.Exec(script))
	return writer, directory
}

// copyDirectory returns a copy of directory, which no process has locked, as after a crash.
func copyDirectory(t *testing.T, directory string) string {
	target := t.TempDir()
	requireNoError(t, os.CopyFS(target, os.DirFS(directory)))
	return target
}

func readDirectory(directory string) map[string]string {
	contents := map[string]string{}
	for _, entry := range must(os.ReadDir(directory)) {
		contents[entry.Name()] = readFile(filepath.Join(directory, entry.Name()))
	}
	return contents
}

// assertBalance reads the total of a.db in directory as a user's file, as a base's and through a
// snapshot.
func assertBalance(t *testing.T, directory, expected string) {
	t.Helper()
	path := filepath.Join(directory, "a.db")
	root := must(kb.OpenSourceRoot(filepath.Join(directory, "base.toml")))
	options := Options{Query: "select sum(balance) as total from accounts"}
	actual := map[string]string{
		"a user's file":       dumpTable(t, NewFileSource(path), options),
		"a base's large file": dumpTable(t, NewDirectorySource(root.FS, "a.db"), options),
		"a base's file":       dumpTable(t, NewDirectorySource(kb.NewSnapshotFS(root.FS, ReadCommitted), "a.db"), options),
	}
	content, err := Snapshot(t.Context(), path, kb.MaxSnapshotBytes)
	if err != nil {
		actual["a snapshot"] = string(wrapError("", err).Code) + "@0"
	} else {
		actual["a snapshot"] = dumpTable(t, NewStreamSource("a.db", bytes.NewReader(content)), options)
	}
	for route, dump := range actual {
		if dump != expected {
			t.Errorf("reading a.db as %s = %s, expected %s", route, dump, expected)
		}
	}
}

func TestHotJournalIsRolledBackInCopy(t *testing.T) {
	_, directory := openWriter(t, accountsSchema+spillingUpdate)
	crashed := copyDirectory(t, directory)
	temporaryDirectory := t.TempDir()
	t.Setenv("TMPDIR", temporaryDirectory)
	before := readDirectory(crashed)
	assertBalance(t, crashed, "total / 1:500")
	if !maps.Equal(readDirectory(crashed), before) {
		t.Error("reading changed the database or its journal")
	}
	assertEqual(t, len(readDirectory(temporaryDirectory)), 0)

	journal := before["a.db-journal"] + "super-journal" + journalMagic
	requireNoError(t, os.WriteFile(filepath.Join(crashed, "a.db-journal"), []byte(journal), 0o600))
	assertBalance(t, crashed, "unfinished_transaction@0")
}

func TestWriterInTransaction(t *testing.T) {
	t.Parallel()
	writer, directory := openWriter(t, accountsSchema+"begin; update accounts set balance = 2;")
	assertBalance(t, directory, "total / 1:500")
	must(writer.Exec("commit;" + spillingUpdate))
	assertBalance(t, directory, "database_in_use@0")
	must(writer.Exec("rollback"))
	assertBalance(t, directory, "total / 1:1000")
}

func TestWriteAheadLog(t *testing.T) {
	writer, directory := openWriter(t, "pragma journal_mode = wal;"+accountsSchema+"update accounts set balance = 2;"+spillingUpdate)
	assertBalance(t, directory, "total / 1:1000")

	crashed := copyDirectory(t, directory)
	before := readDirectory(crashed)
	assertBalance(t, crashed, "total / 1:1000")
	for _, name := range []string{"a.db", "a.db-wal"} {
		if readFile(filepath.Join(crashed, name)) != before[name] {
			t.Errorf("reading changed %s", name)
		}
	}

	requireNoError(t, writer.Close())
	before = readDirectory(directory)
	assertBalance(t, directory, "total / 1:1000")
	if !maps.Equal(readDirectory(directory), before) {
		t.Error("reading changed an idle database, or left files beside it")
	}
}

// Each transaction keeps the total, and each writer checkpoints and removes its log as it closes.
func TestConcurrentCheckpoints(t *testing.T) {
	writer, directory := openWriter(t, "pragma journal_mode = wal;"+accountsSchema)
	requireNoError(t, writer.Close())
	writer = must(sql.Open("sqlite", filepath.Join(directory, "a.db")+"?_pragma=busy_timeout(10000)&_pragma=synchronous(0)"))
	defer writer.Close()
	writer.SetMaxIdleConns(0)
	done := make(chan error, 1)
	go func() {
		var err error
		for count := 0; count < 30 && err == nil; count++ {
			_, err = writer.Exec("update accounts set balance = balance + iif(rowid <= 250, 1, -1)")
		}
		done <- err
	}()
	for len(done) == 0 {
		assertBalance(t, directory, "total / 1:500")
	}
	requireNoError(t, <-done)
}

func TestReadOnlyDirectory(t *testing.T) {
	for _, journalMode := range []string{"delete", "wal"} {
		writer, directory := openWriter(t, "pragma journal_mode = "+journalMode+";"+accountsSchema)
		requireNoError(t, writer.Close())
		requireNoError(t, os.Chmod(directory, 0o500))
		t.Cleanup(func() { requireNoError(t, os.Chmod(directory, 0o700)) })
		assertBalance(t, directory, "total / 1:500")
		requireNoError(t, os.Chmod(directory, 0o700))
		requireNoError(t, os.Chmod(filepath.Join(directory, "a.db"), 0o400))
		assertBalance(t, directory, "total / 1:500")
		assertEqual(t, len(readDirectory(directory)), 1)
	}
}

func TestLinkedJournalIsRejected(t *testing.T) {
	_, outside := openWriter(t, "pragma journal_mode = wal;"+accountsSchema)
	directory := copyDirectory(t, outside)
	requireNoError(t, os.Remove(filepath.Join(directory, "a.db-wal")))
	requireNoError(t, os.Symlink(filepath.Join(outside, "a.db-wal"), filepath.Join(directory, "a.db-wal")))
	assertBalance(t, directory, "irregular_journal@0")
}
