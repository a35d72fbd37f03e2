package kb

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"sync"
	"testing/fstest"
)

// MaxSnapshotBytes is the size of the largest file whose content a base or a saved case retains.
const MaxSnapshotBytes = 128 << 20

// ErrSnapshotTooLarge is returned for a file whose content was too large to retain.
var ErrSnapshotTooLarge = fmt.Errorf("is not a regular file of at most %d MB", MaxSnapshotBytes>>20)

// snapshotFS caches each file when it is first read, so that later changes on disk do not affect a
// loaded base.
type snapshotFS struct {
	underlying fs.FS
	read       FileReader

	mu    sync.Mutex
	files map[string][]byte // nil for a file that is too large
}

// A FileReader returns a consistent content of file, which another program may be writing, or nil if
// that exceeds limit bytes.
type FileReader func(ctx context.Context, file fs.File, limit int64) ([]byte, error)

// NewSnapshotFS returns an empty snapshot of underlying, which it fills with read. If underlying is
// itself a snapshot, its cache is bypassed.
func NewSnapshotFS(underlying fs.FS, read FileReader) fs.FS {
	if p, ok := underlying.(*snapshotFS); ok {
		underlying = p.underlying
	}
	return &snapshotFS{underlying: underlying, read: read, files: map[string][]byte{}}
}

// cacheFile returns the cached content of name, reading it if necessary. It returns nil for a file
// that is too large or not regular.
func (p *snapshotFS) cacheFile(name string) ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if content, ok := p.files[name]; ok {
		return content, nil
	}
	info, err := fs.Stat(p.underlying, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	var content []byte
	if info.Size() <= MaxSnapshotBytes {
		content, err = p.readFile(name)
		if err != nil {
			return nil, err
		}
	}
	p.files[name] = content
	return content, nil
}

func (p *snapshotFS) readFile(name string) ([]byte, error) {
	file, err := p.underlying.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return p.read(context.Background(), file, MaxSnapshotBytes)
}

func (p *snapshotFS) Open(name string) (fs.File, error) {
	content, err := p.cacheFile(name)
	if err != nil {
		return nil, err
	}
	if content == nil {
		return p.underlying.Open(name)
	}
	return NewMemoryFS(map[string][]byte{name: content}).Open(name)
}

func (p *snapshotFS) Stat(name string) (fs.FileInfo, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if content := p.files[name]; content != nil {
		return fs.Stat(NewMemoryFS(map[string][]byte{name: content}), name)
	}
	return fs.Stat(p.underlying, name)
}

// NewMemoryFS returns a file system with the contents in files, which is keyed by path.
func NewMemoryFS(files map[string][]byte) fs.FS {
	memoryFS := fstest.MapFS{}
	for name, content := range files {
		memoryFS[name] = &fstest.MapFile{Data: content}
	}
	return memoryFS
}

// ReadSourceFiles returns the snapshot of every knowledge and data file of the base, by path.
// Unreadable data files are omitted. Any error wraps ErrSnapshotTooLarge.
func (b *Base) ReadSourceFiles() (map[string][]byte, error) {
	p := b.SourceRoot.FS.(*snapshotFS)
	for _, fact := range b.Facts {
		if source := fact.GetInputTable(); source != nil {
			_, _ = p.cacheFile(source.File)
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for name, content := range p.files {
		if content == nil {
			return nil, &fs.PathError{Op: "keep", Path: b.SourceRoot.FormatDisplayPath(name), Err: ErrSnapshotTooLarge}
		}
	}
	return maps.Clone(p.files), nil
}
