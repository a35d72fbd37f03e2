package atomicfile

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// Commit renames files to their targets, in order. If it fails, or ctx is cancelled,
// every target keeps its old content.
//
// No file system renames several files in one operation. All writing and syncing therefore
// comes first, and a process that is killed between two consecutive renames leaves each
// file intact, but only the earlier ones updated. Pass the file that refers to the others last.
func Commit(ctx context.Context, files ...*File) error {
	files = slices.DeleteFunc(slices.Clone(files), (*File).isStream)
	var paths []string
	for _, file := range files {
		if slices.Contains(paths, file.path) { // two links to one file
			return file.target.wrapError(ErrExists)
		}
		paths = append(paths, file.path)
		if err := file.tempFile.sync(); err != nil {
			return file.target.wrapError(err)
		}
	}
	backups := make([]*tempFile, len(files))
	for i, file := range files {
		lock, err := acquireLock(ctx, file.path)
		if err != nil {
			return file.target.wrapError(err)
		}
		defer lock.discard()
		dest, err := file.target.resolveAndCheck()
		if err == nil && dest.existing != nil && i < len(files)-1 { // the last rename is never rolled back
			backups[i], err = createBackup(dest)
			defer backups[i].discard()
		}
		if err != nil {
			return file.target.wrapError(err)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for i, file := range files {
		if err := file.tempFile.rename(file.path); err != nil {
			return errors.Join(file.target.wrapError(err), rollBack(files[:i], backups))
		}
	}
	for _, file := range files {
		syncDirectory(filepath.Dir(file.path))
	}
	return nil
}

// createBackup copies original to a temporary file, because some file systems lack hard links.
func createBackup(original destination) (*tempFile, error) {
	source, err := os.Open(original.path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	backup, err := createTempFile(Target{isEdit: true, Force: true}, original)
	if err != nil {
		return nil, err
	}
	_, err = io.Copy(backup.File, source)
	if err == nil {
		err = backup.sync()
	}
	if err != nil {
		backup.discard()
		return nil, err
	}
	return backup, nil
}

// rollBack undoes the renames of files. A nil backup means that there was no file before.
func rollBack(files []*File, backups []*tempFile) error {
	var errs []error
	for i, file := range files {
		var err error
		if backups[i] == nil {
			err = os.Remove(file.path)
		} else {
			err = backups[i].rename(file.path)
		}
		errs = append(errs, file.target.wrapError(err))
		syncDirectory(filepath.Dir(file.path))
	}
	return errors.Join(errs...)
}

// syncDirectory makes a rename durable. Its errors are ignored: the rename has taken effect,
// and Windows and some network file systems can't sync a directory.
func syncDirectory(path string) {
	directory, err := os.Open(path)
	if err != nil {
		return
	}
	defer directory.Close()
	_ = directory.Sync()
}
