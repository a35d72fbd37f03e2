package atomicfile

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	tempPrefix = ".idss-"
	// tempAlphabet holds the characters allowed after the prefix, so that a user's .idss-notes is never
	// removed.
	tempAlphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

	lockTimeout      = 10 * time.Second
	lockPollInterval = 5 * time.Millisecond
)

// A tempFile is an open .idss-* file on which this process holds the advisory lock.
type tempFile struct {
	*os.File
	path string      // empty once it is renamed or removed
	mode fs.FileMode // applied by sync; until then the owner can write the file
}

// createLocked creates the file at path, and fails with fs.ErrExist if there is one.
func createLocked(path string, mode fs.FileMode) (*tempFile, error) {
	for {
		file, err := openFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return nil, err
		}
		// On a file system with no locks this fails, and so does removeIfStale, which is safe.
		_ = lockFile(file, blockingLock)
		if isAtPath(file, path) {
			return &tempFile{File: file, path: path}, nil
		}
		file.Close() // another process removed it as stale before it was locked
	}
}

func isAtPath(file *os.File, path string) bool {
	fileInfo, fileErr := file.Stat()
	pathInfo, pathErr := os.Lstat(path)
	return fileErr == nil && pathErr == nil && os.SameFile(fileInfo, pathInfo)
}

// createTempFile creates the file that will be renamed to dest.path. Its permissions are set before
// any content is written.
func createTempFile(target Target, dest destination) (created *tempFile, err error) {
	path := filepath.Join(filepath.Dir(dest.path), tempPrefix+rand.Text())
	err = runStep("create", func() error {
		created, err = createLocked(path, target.getCreationMode(dest))
		return err
	})
	if err == nil {
		err = runStep("chmod", func() error { return created.setAccess(target, dest) })
	}
	if err != nil {
		created.discard()
		return nil, err
	}
	return created, nil
}

func (t *tempFile) sync() error {
	if err := t.setMode(t.mode); err != nil {
		return err
	}
	return runStep("sync", t.Sync)
}

func (t *tempFile) rename(path string) error {
	err := runStep("rename", func() error { return os.Rename(t.path, path) })
	if err == nil {
		t.path = ""
	}
	return err
}

// discard removes the file and then releases its lock. It is idempotent, and t may be nil.
func (t *tempFile) discard() {
	if t == nil {
		return
	}
	if t.path != "" {
		os.Remove(t.path)
		t.path = ""
	}
	t.Close()
}

// acquireLock excludes other writers of path until the result is discarded.
func acquireLock(ctx context.Context, path string) (*tempFile, error) {
	if err := beforeStep("lock"); err != nil {
		return nil, err
	}
	digest := sha256.Sum256([]byte(filepath.Base(path)))
	lockPath := filepath.Join(filepath.Dir(path), fmt.Sprintf("%s%X", tempPrefix, digest[:8]))
	timeout := time.After(lockTimeout)
	for {
		lock, err := createLocked(lockPath, 0o666)
		if !errors.Is(err, fs.ErrExist) {
			return lock, err
		}
		removeIfStale(lockPath)
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-timeout:
			return nil, ErrLocked
		case <-time.After(lockPollInterval):
		}
	}
}

// removeStaleFiles removes the unlocked temporary files that killed processes left in directory. It
// ignores errors.
func removeStaleFiles(directory string) {
	entries, _ := os.ReadDir(directory)
	for _, entry := range entries {
		suffix, hasPrefix := strings.CutPrefix(entry.Name(), tempPrefix)
		if hasPrefix && strings.Trim(suffix, tempAlphabet) == "" && entry.Type().IsRegular() {
			removeIfStale(filepath.Join(directory, entry.Name()))
		}
	}
}

func removeIfStale(path string) {
	file, err := openFile(path, os.O_RDWR, 0)
	if err != nil {
		return
	}
	defer file.Close()
	if lockFile(file, nonblockingLock) == nil && isAtPath(file, path) {
		os.Remove(path)
	}
}

// A lockMode says whether lockFile waits for a lock that is held.
type lockMode uint8

const (
	blockingLock lockMode = iota
	nonblockingLock
)
