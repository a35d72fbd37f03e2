package session

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/typo"
)

// A Library finds bases: those that are bundled, and those on disk.
//
// A base in the working directory shadows the bundled base of the same name.
type Library struct {
	Bundled fs.FS
	// CacheDirectory is the [kb.SourceRoot.CacheDirectory] of every base that the library finds.
	CacheDirectory string
	// HidesDirectories is the [kb.SourceRoot.HidesDirectory] of every base that the library finds.
	HidesDirectories bool
	// OnShadowed, unless nil, is called when the file at path is used in place of the
	// bundled base called name.
	OnShadowed func(name, path string)
}

// Names lists the bundled bases.
func (l Library) Names() []string {
	names, _ := fs.Glob(l.Bundled, "*.toml")
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".toml")
	}
	return names
}

// IsBundled reports whether a bundled base is called name.
func (l Library) IsBundled(name string) bool {
	_, err := fs.Stat(l.Bundled, name+".toml")
	return err == nil && !strings.Contains(name, "/")
}

// resolveName returns the path of the file that shadows the bundled base called name, and
// calls OnShadowed. If there is no such base or file, it returns name.
func (l Library) resolveName(name string) string {
	path := name + ".toml"
	if !l.IsBundled(name) {
		return name
	}
	info, err := os.Lstat(path) // a dangling link is reported, not skipped
	if err != nil || info.IsDir() {
		return name
	}
	if l.OnShadowed != nil {
		l.OnShadowed(name, path)
	}
	return path
}

// Locate finds the base called name, which is a bundled name or a path with an optional .toml. It
// ignores shadowing, so that a saved case's origin identifies the same base in every directory.
func (l Library) Locate(name string) (kb.SourceRoot, error) {
	if l.IsBundled(name) {
		return l.newBundledRoot(name), nil
	}
	for _, path := range []string{name, name + ".toml"} {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return l.openRoot(path)
		} else if errors.Is(err, fs.ErrPermission) {
			return kb.SourceRoot{}, err
		}
	}
	return kb.SourceRoot{}, &baseNotFoundError{name, l.findNearestName(name), l.Names()}
}

func (l Library) newBundledRoot(name string) kb.SourceRoot {
	return kb.SourceRoot{FS: l.Bundled, MainFile: name + ".toml", CacheDirectory: l.CacheDirectory}
}

// openRoot returns the source root whose main file is at path.
func (l Library) openRoot(path string) (kb.SourceRoot, error) {
	root, err := kb.OpenSourceRoot(path)
	root.CacheDirectory = l.CacheDirectory
	root.HidesDirectory = l.HidesDirectories
	return root, err
}

// findNearestName returns the base name of which name may be a typo, or "". The .toml extension is
// ignored in the comparison.
func (l Library) findNearestName(name string) string {
	files, _ := filepath.Glob(filepath.Join(filepath.Dir(name), "*.toml"))
	stems := l.Names()
	for _, file := range files {
		stems = append(stems, strings.TrimSuffix(file, ".toml"))
	}
	nearest := typo.FindClosest(strings.TrimSuffix(name, ".toml"), stems)
	if nearest != "" && slices.Contains(files, nearest+".toml") {
		return nearest + ".toml"
	}
	return nearest
}

type baseNotFoundError struct {
	name, nearest string
	bundled       []string
}

func (e *baseNotFoundError) Localize(printer i18n.Printer) string {
	return printer.FormatBaseNotFound(e.name, e.nearest, e.bundled)
}
func (e *baseNotFoundError) Error() string { return e.Localize(i18n.Printer{}) }

// Open loads and compiles the base that a user names. NAME.toml in the working directory
// wins over the bundled base NAME.
func (l Library) Open(name string) (*infer.Program, error) { return l.OpenOrigin(l.resolveName(name)) }

// OpenWithContext is like Open, but returns ctx's error as soon as ctx is done.
func (l Library) OpenWithContext(ctx context.Context, name string) (*infer.Program, error) {
	origin := l.resolveName(name)
	return CallOrAbandon(ctx, func() (*infer.Program, error) { return l.OpenOrigin(origin) })
}

// OpenOrigin loads and compiles the base that Locate finds for origin.
func (l Library) OpenOrigin(origin string) (*infer.Program, error) {
	root, err := l.Locate(origin)
	if err != nil {
		return nil, err
	}
	return Load(root)
}

// Load loads and compiles the base at root.
func Load(root kb.SourceRoot) (*infer.Program, error) {
	base, err := load.Load(root)
	if err != nil {
		return nil, err
	}
	return infer.Compile(base), nil
}

// ListRoots returns the source root of each bundled base that is not shadowed.
func (l Library) ListRoots() (roots []kb.SourceRoot) {
	for _, name := range l.Names() {
		if l.resolveName(name) == name {
			roots = append(roots, l.newBundledRoot(name))
		}
	}
	return roots
}

// ListRootsIn returns a source root for each .toml file in dir.
func (l Library) ListRootsIn(dir string) (roots []kb.SourceRoot) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".toml" {
			continue
		}
		if root, err := l.openRoot(filepath.Join(dir, entry.Name())); err == nil {
			roots = append(roots, root)
		}
	}
	return roots
}

// DescribeBundled returns the metadata of the bundled bases, without loading them.
func (l Library) DescribeBundled() []*kb.Base { return describeBases(l.ListRoots()) }

// DescribeDirectory returns the metadata of the bases in dir, without loading them.
func (l Library) DescribeDirectory(dir string) []*kb.Base { return describeBases(l.ListRootsIn(dir)) }

func describeBases(roots []kb.SourceRoot) (bases []*kb.Base) {
	for _, root := range roots {
		if base := load.LoadMetadata(root); base != nil {
			bases = append(bases, base)
		}
	}
	return bases
}
