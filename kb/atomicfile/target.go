package atomicfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"idss/kb/catalog"
)

// Errors for a rejected write.
var (
	ErrInput      = catalog.NewError(catalog.WriteToInput)
	ErrExists     = catalog.NewError(catalog.WriteExists)
	ErrNeedsForce = catalog.NewError(catalog.WriteNeedsForce)
	ErrReadOnly   = catalog.NewError(catalog.WriteReadOnly)
	ErrChanged    = catalog.NewError(catalog.WriteChanged)
	ErrLocked     = catalog.NewError(catalog.WriteLocked)
	ErrOwner      = catalog.NewError(catalog.WriteWrongOwner)
)

// A Target is a path to write, and the policy for a file that is already there. By default
// only an empty, writable file is replaced.
type Target struct {
	Path string
	// Inputs are the files from which the content is derived. None is ever replaced, under
	// any name, and the output is no more readable than any of them, or than the umask.
	Inputs []string
	// Protected files are never replaced either, but have no effect on the output's mode.
	Protected []string
	// IsEarlierOutput, if set, reports whether the file at a path was written by the same
	// command, and so may be replaced.
	IsEarlierOutput func(path string) bool
	// Force allows any file to be replaced, even a read-only one, except Inputs and Protected.
	Force bool
	// Exclusive fails the write if Path exists, even as a dangling symbolic link.
	Exclusive bool
	// Private denies all access to the group and to others.
	Private bool

	isEdit   bool
	original []byte // the content that an edit expects
}

// A destination is the resolved path of a Target.
type destination struct {
	path       string      // with symbolic links resolved
	existing   fs.FileInfo // nil if there is no file
	descriptor int         // the N of /dev/fd/N, or noDescriptor
}

const noDescriptor = -1

func (d destination) isStream() bool {
	return d.descriptor != noDescriptor || d.existing != nil && !d.existing.Mode().IsRegular()
}

func (d destination) openStream() (*os.File, error) {
	if d.descriptor != noDescriptor { // reopening it would lose the offset of a shell's > or >>
		return duplicateDescriptor(d.descriptor, d.path)
	}
	return os.OpenFile(d.path, os.O_WRONLY, 0)
}

// resolveAndCheck resolves t.Path, and returns an error if the policy of t forbids writing there.
func (t Target) resolveAndCheck() (destination, error) {
	if _, err := os.Lstat(t.Path); err == nil && t.Exclusive {
		return destination{}, ErrExists
	}
	dest, err := findDestination(t.Path)
	switch {
	case err != nil:
		return dest, err
	case dest.existing != nil && dest.existing.IsDir():
		return dest, syscall.EISDIR
	case slices.ContainsFunc(slices.Concat(t.Inputs, t.Protected), dest.isSameFile):
		return dest, ErrInput
	case dest.isStream(), t.Force:
		return dest, nil
	case dest.existing != nil && isReadOnly(dest):
		return dest, ErrReadOnly
	case t.isEdit:
		return dest, checkContent(dest.path, t.original)
	case dest.existing == nil, dest.existing.Size() == 0, t.IsEarlierOutput != nil && t.IsEarlierOutput(dest.path):
		return dest, nil
	}
	return dest, ErrNeedsForce
}

func findDestination(path string) (destination, error) {
	resolved, err := ResolvePath(path)
	if err != nil {
		return destination{}, err
	}
	existing, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return destination{}, err
	}
	return destination{resolved, existing, parseDescriptor(resolved)}, nil
}

// ResolvePath returns the path at which a write to path takes effect. Unlike
// filepath.EvalSymlinks, it follows a link to a file that doesn't exist yet.
func ResolvePath(path string) (string, error) {
	const maxLinkCount = 40
	for range maxLinkCount {
		directory, name := filepath.Split(path) // not Dir, which would drop "link/.."
		directory, err := filepath.EvalSymlinks(directory + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(directory, name)
		link, err := os.Readlink(path)
		if err != nil || parseDescriptor(path) != noDescriptor {
			return path, nil
		}
		path = link
		if !filepath.IsAbs(link) {
			path = directory + string(filepath.Separator) + link
		}
	}
	return "", syscall.ELOOP
}

// parseDescriptor returns N if path is /dev/fd/N, or else noDescriptor.
func parseDescriptor(path string) int {
	descriptor, err := strconv.Atoi(filepath.Base(path))
	if err != nil || !haveSameIdentity(filepath.Dir(path), "/dev/fd") {
		return noDescriptor
	}
	return descriptor
}

func haveSameIdentity(firstPath, secondPath string) bool {
	first, firstErr := os.Stat(firstPath)
	second, secondErr := os.Stat(secondPath)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// isSameFile reports whether a write to d would change, or create, the regular file at path.
func (d destination) isSameFile(path string) bool {
	if d.existing != nil {
		return d.existing.Mode().IsRegular() && haveSameIdentity(d.path, path)
	}
	return filepath.Base(d.path) == filepath.Base(path) && haveSameIdentity(filepath.Dir(d.path), filepath.Dir(path))
}

// isReadOnly reports whether the file at d is not writable. It also tests the mode, because root can
// open any file.
func isReadOnly(d destination) bool {
	file, err := os.OpenFile(d.path, os.O_WRONLY, 0)
	if err == nil {
		file.Close()
	}
	return errors.Is(err, fs.ErrPermission) || d.existing.Mode().Perm()&0o200 == 0
}

func checkContent(path string, expected []byte) error {
	actual, err := os.ReadFile(path)
	if err == nil && !bytes.Equal(actual, expected) {
		return ErrChanged
	}
	return err
}
