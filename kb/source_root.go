package kb

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// SourceRoot locates a base's files. A base can read nothing outside FS.
type SourceRoot struct {
	FS fs.FS
	// Directory is the path of FS on disk, or "" if FS is embedded or in memory.
	Directory string
	// MainFile is the path of the base's main file in FS.
	MainFile string
	// CacheDirectory holds the trained models that cannot be stored beside the base. If it is "",
	// such a model is kept only in memory.
	CacheDirectory string
	// IsArchived is true for the copy of a base in a saved case. That copy cannot be edited, so the
	// checks that only guard against an author's error (units, and the ordering of unrelated
	// choices) do not prevent it from loading.
	IsArchived bool
	// HidesDirectory is true if positions and messages must not reveal Directory, as on a server.
	HidesDirectory bool
	// OpenedPath is the argument of OpenSourceRoot, with its symbolic links unresolved, or "".
	OpenedPath string
}

// OpenSourceRoot returns the SourceRoot whose main file is at the path file, following a symbolic
// link.
func OpenSourceRoot(file string) (SourceRoot, error) {
	openedPath := file
	if info, err := os.Lstat(file); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		file, err = filepath.EvalSymlinks(file)
		if err != nil {
			return SourceRoot{}, err
		}
	}
	files, err := openConfinedFS(filepath.Dir(file))
	if err != nil {
		return SourceRoot{}, err
	}
	return SourceRoot{FS: files, Directory: filepath.Dir(file), MainFile: filepath.Base(file), OpenedPath: openedPath}, nil
}

// IsOnDisk reports whether the base is in a directory, rather than embedded or in memory.
func (f SourceRoot) IsOnDisk() bool { return f.Directory != "" }

// Reopen returns f for the file to which f.OpenedPath leads now, after a symbolic link or a directory
// was replaced. It returns f itself if f.OpenedPath is "", and with an error.
func (f SourceRoot) Reopen() (SourceRoot, error) {
	if f.OpenedPath == "" {
		return f, nil
	}
	opened, err := OpenSourceRoot(f.OpenedPath)
	if err == nil {
		f.FS, f.Directory, f.MainFile = opened.FS, opened.Directory, opened.MainFile
	}
	return f, err
}

// FormatPath returns the path of the file name in FS, including Directory.
func (f SourceRoot) FormatPath(name string) string {
	return filepath.Join(f.Directory, filepath.FromSlash(name))
}

// FormatDisplayPath returns the path by which positions and messages refer to the file name in FS.
func (f SourceRoot) FormatDisplayPath(name string) string {
	if f.HidesDirectory {
		return filepath.FromSlash(name)
	}
	return f.FormatPath(name)
}

// ResolveDisplayPath returns the path on disk of displayPath, a result of FormatDisplayPath.
func (f SourceRoot) ResolveDisplayPath(displayPath string) string {
	if f.HidesDirectory {
		return f.FormatPath(displayPath)
	}
	return displayPath
}

// A confinedFS reads the files under one directory. Unlike an [os.Root] alone, it follows
// any symbolic link whose target is under that directory, even an absolute one.
type confinedFS struct {
	root      fs.FS  // from os.Root, which rejects a link that is created after resolvePath
	directory string // absolute, with no symbolic links
}

// openConfinedFS returns a file system of directory from which no path or symbolic link can escape.
func openConfinedFS(directory string) (fs.FS, error) {
	workingDirectory := ""
	if !filepath.IsAbs(directory) {
		var err error
		workingDirectory, err = os.Getwd()
		if err != nil {
			return nil, err
		}
		workingDirectory += string(filepath.Separator)
	}
	// filepath.Abs would remove a leading ".." lexically, though $PWD may end in a link.
	resolved, err := filepath.EvalSymlinks(workingDirectory + directory)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(resolved)
	if err != nil {
		return nil, err
	}
	return confinedFS{root.FS(), resolved}, nil
}

func (c confinedFS) Open(name string) (fs.File, error) {
	resolved, err := c.resolvePath(name)
	if err != nil {
		return nil, err
	}
	return c.root.Open(resolved)
}

// Stat does not open the file, which would block on a named pipe.
func (c confinedFS) Stat(name string) (fs.FileInfo, error) {
	resolved, err := c.resolvePath(name)
	if err != nil {
		return nil, err
	}
	return fs.Stat(c.root, resolved)
}

// resolvePath returns the path, relative to the directory, of the file that name leads to.
func (c confinedFS) resolvePath(name string) (string, error) {
	target, err := filepath.EvalSymlinks(filepath.Join(c.directory, name))
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(c.directory, target)
	if err != nil || !filepath.IsLocal(relative) {
		outside := fmt.Errorf("a symbolic link leads outside the base's directory, to %q", target)
		return "", &fs.PathError{Op: "open", Path: name, Err: outside}
	}
	return filepath.ToSlash(relative), nil
}
