package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// stagingName is the subdirectory that holds uncommitted files. The lock of a Directory guards it.
const stagingName = tempPrefix + "staging"

// A Directory writes any number of files to one directory, in time proportional to that number. No file
// appears until Commit. Unlike Create, it never follows a symbolic link that has the name of a file. It
// stages by path, in a subdirectory that it creates anew, and so assumes that no other program replaces that
// subdirectory before Commit. The caller defers Discard.
type Directory struct {
	target    Target
	root      *os.Root
	lock      *tempFile
	isCreated bool // by OpenDirectory
	names     []string
}

// OpenDirectory begins a write to the directory at target.Path, which it creates if necessary. The policy
// of target applies to each file.
func OpenDirectory(ctx context.Context, target Target) (*Directory, error) {
	d := &Directory{target: target}
	if err := d.open(ctx); err != nil {
		d.Discard()
		return nil, target.wrapError(err)
	}
	return d, nil
}

func (d *Directory) open(ctx context.Context) (err error) {
	_, err = os.Lstat(d.target.Path)
	d.isCreated = errors.Is(err, fs.ErrNotExist)
	mode := limitMode(fs.ModePerm, d.target.getCreationMode(destination{})) // file names are data too
	if err := os.MkdirAll(d.target.Path, mode); err != nil {
		return err
	}
	d.root, err = os.OpenRoot(d.target.Path)
	if err != nil {
		return err
	}
	d.lock, err = acquireLock(ctx, d.getPath(stagingName))
	if err != nil {
		return err
	}
	if err := d.root.RemoveAll(stagingName); err != nil { // left by a killed process
		return err
	}
	return d.root.Mkdir(stagingName, mode)
}

// getPath returns the path of name in d. filepath.Join would drop a "link/.." from the directory's path.
func (d *Directory) getPath(name string) string {
	if os.IsPathSeparator(d.target.Path[len(d.target.Path)-1]) {
		return d.target.Path + name
	}
	return d.target.Path + string(filepath.Separator) + name
}

func (d *Directory) getFileTarget(name string) Target {
	target := d.target
	target.Path = d.getPath(name)
	return target
}

// checkFile returns the destination of the file called name, or an error if the policy forbids it.
func (d *Directory) checkFile(name string) (destination, error) {
	if !filepath.IsLocal(name) || filepath.Base(name) != name {
		return destination{}, fs.ErrInvalid
	}
	if info, err := d.root.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return destination{}, ErrExists
	}
	return d.getFileTarget(name).resolveAndCheck()
}

// Add writes the uncommitted content of the file called name. It fails if the file system takes name
// for one that was added before.
func (d *Directory) Add(name string, content []byte) error {
	return d.getFileTarget(name).wrapError(d.stageFile(name, content))
}

func (d *Directory) stageFile(name string, content []byte) error {
	dest, err := d.checkFile(name)
	if err != nil {
		return err
	}
	file, err := createLocked(d.getPath(filepath.Join(stagingName, name)), d.target.getCreationMode(dest))
	if err != nil {
		return err
	}
	defer file.Close()
	d.names = append(d.names, name)
	if err := file.setAccess(d.target, dest); err != nil {
		return err
	}
	if _, err := file.Write(content); err != nil {
		return err
	}
	if canSyncFileSystem {
		return errors.Join(file.setMode(file.mode), file.Close())
	}
	return errors.Join(file.sync(), file.Close())
}

// Commit applies the policy again, and then renames the files into place. If a rename fails, or the process
// is killed, each file is intact but only the earlier ones are updated.
func (d *Directory) Commit(ctx context.Context) error {
	if err := syncFileSystem(d.lock.File); err != nil {
		return d.target.wrapError(err)
	}
	for _, name := range d.names {
		if _, err := d.checkFile(name); err != nil {
			return d.getFileTarget(name).wrapError(err)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, name := range d.names {
		if err := d.root.Rename(filepath.Join(stagingName, name), name); err != nil {
			return d.getFileTarget(name).wrapError(err)
		}
	}
	syncDirectory(d.target.Path)
	return nil
}

// Discard removes the uncommitted files, and the directory if it is new and empty.
func (d *Directory) Discard() {
	if d.lock != nil {
		_ = d.root.RemoveAll(stagingName)
		d.lock.discard()
	}
	if d.root != nil {
		d.root.Close()
	}
	if d.isCreated {
		os.Remove(d.target.Path) // fails unless it is empty
	}
}
