package data

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

// A Source is a file, stream or database server that contains a table.
type Source struct {
	name      string
	directory fs.FS
	reader    io.Reader
	url       string     // of a server; unlike name, it may hold a password
	recording *Recording // nil unless url is set
}

// NewFileSource returns a source for path, which is trusted and may be anywhere. It may also be
// a connection URL, as [IsDatabaseURL] tests.
func NewFileSource(path string) Source {
	if IsDatabaseURL(path) {
		return Source{name: RedactPath(path), url: path}
	}
	return Source{name: path}
}

// NewStreamSource returns a source that reads r, such as stdin. name appears in errors, and
// its extension, if any, selects the format.
func NewStreamSource(name string, r io.Reader) Source { return Source{name: name, reader: r} }

// NewDirectorySource returns a source for name, a path from a knowledge base, which must stay
// inside directory. directory must confine symbolic links, as embed.FS and os.Root.FS do and
// os.DirFS does not.
func NewDirectorySource(directory fs.FS, name string) Source {
	return Source{name: name, directory: directory}
}

// open opens the source's file. Within a directory, it rejects a path that escapes, and anything
// but a regular file.
func (s Source) open() (fs.File, error) {
	if s.directory == nil {
		return os.Open(s.name)
	}
	name := path.Clean(s.name)
	if !fs.ValidPath(name) {
		return nil, &Error{Code: OutsideDirectory}
	}
	info, err := fs.Stat(s.directory, name)
	switch {
	case err != nil && strings.HasSuffix(err.Error(), "path escapes from parent"): // os.Root exports no error for it
		return nil, &Error{Code: OutsideDirectory}
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular(): // opening a named pipe could block forever
		return nil, errors.New("not a regular file")
	}
	return s.directory.Open(name)
}

func getExtension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// An input is the buffered content of an open Source.
type input struct {
	*bufio.Reader
	section *io.SectionReader // random access to the same bytes; nil for a pipe
	file    *os.File          // nil unless section is the whole of a file on disk
}

// countingReader counts the bytes that pass through a reader.
type countingReader struct {
	io.Reader
	byteCount *atomic.Int64
}

func (c countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.byteCount.Add(int64(n))
	return n, err
}

// trackProgress returns a buffered reader of r whose position Progress reports. size is the
// length of r, or 0 if it is unknown.
func (t *Table) trackProgress(r io.Reader, size int64) *bufio.Reader {
	t.totalBytes = size
	t.bytesRead.Store(0)
	return bufio.NewReaderSize(countingReader{r, &t.bytesRead}, chunkBytes)
}

// newSectionInput returns an input positioned at the start of content.
func (t *Table) newSectionInput(content *io.SectionReader) *input {
	return &input{Reader: t.trackProgress(io.NewSectionReader(content, 0, content.Size()), content.Size()), section: content}
}

// openInput opens src. The result has random access if src is a regular file.
func (t *Table) openInput(src Source) (*input, error) {
	r := src.reader
	if r == nil {
		f, err := src.open()
		if errors.Is(err, fs.ErrNotExist) {
			return nil, &Error{Code: NotFound}
		}
		if err != nil {
			return nil, err
		}
		r = f
		t.closers = append(t.closers, f.Close)
	}
	if f, ok := r.(fs.File); ok {
		t.info, _ = f.Stat() // on failure, the file is read like a pipe
	}
	f, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok || t.info == nil || !t.info.Mode().IsRegular() {
		return &input{Reader: t.trackProgress(r, 0)}, nil
	}
	start, err := f.Seek(0, io.SeekCurrent)
	in := t.newSectionInput(io.NewSectionReader(f, start, t.info.Size()-start))
	if start == 0 {
		in.file, _ = r.(*os.File)
	}
	return in, err
}

// peekHead returns the buffered bytes without consuming them. It blocks only for the first.
func (in *input) peekHead() ([]byte, error) {
	if _, err := in.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return in.Peek(in.Buffered())
}

// readAll reads the whole input into memory, up to MaxLoadedBytes.
func (in *input) readAll() ([]byte, error) {
	tooLarge := &Error{Code: TooLarge, Limit: MaxLoadedBytes}
	if in.section != nil && in.section.Size() > MaxLoadedBytes {
		return nil, tooLarge
	}
	if in.section != nil { // the size is known, so allocate once
		content := make([]byte, in.section.Size())
		_, err := io.ReadFull(in, content)
		return content, err
	}
	content, err := io.ReadAll(io.LimitReader(in, MaxLoadedBytes+1))
	if len(content) > MaxLoadedBytes {
		return nil, tooLarge
	}
	return content, err
}

// getRandomAccess returns a random-access reader of the input. A pipe is loaded into memory.
func (in *input) getRandomAccess() (*io.SectionReader, error) {
	if in.section != nil {
		return in.section, nil
	}
	content, err := in.readAll()
	return io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), err
}

// openByFormat opens src with the reader that its signature selects, or else its extension.
func (t *Table) openByFormat(ctx context.Context, src Source, opts Options) error {
	if src.url != "" {
		return t.openPostgres(ctx, src, opts)
	}
	in, err := t.openInput(src)
	if err != nil {
		return err
	}
	head, err := in.peekHead()
	if err != nil {
		return err
	}
	hasSignature := func(signature string) bool { return bytes.HasPrefix(head, []byte(signature)) }
	hasExtension := func(extensions ...string) bool { return slices.Contains(extensions, getExtension(t.Name)) }
	unsupportedKind := identifyUnsupportedFile(in, head)
	switch {
	case hasSignature(extractSignature):
		return t.openBoundExtract(ctx, in, opts)
	case hasSignature(sqliteSignature):
		return t.openSQLite(ctx, in, opts)
	case opts.Query != "":
		return &Error{Code: NotDatabase}
	case unsupportedKind != "":
		return &Error{Code: unsupportedKind}
	case hasSignature("PK\x03\x04"), hasExtension(".xlsx", ".xlsm"):
		return t.openExcel(in, opts)
	case hasExtension(".db", ".sqlite", ".sqlite3"):
		return &Error{Code: Corrupt}
	case hasExtension(".json", ".jsonl", ".ndjson"), !hasExtension(".csv", ".tsv") && looksLikeJSON(head):
		return t.openJSON(in, opts)
	}
	return t.openCSV(in, opts)
}
