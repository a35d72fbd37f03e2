package session

import (
	"errors"
	"maps"
	"os"
	"path/filepath"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/syntax"
)

// A Watcher detects changes to the files of a base on disk, by polling. It is not safe for
// concurrent use.
type Watcher struct {
	Base *kb.Base
	// loadedStamps describes the files at the last load attempt, and is initially nil.
	// polledStamps describes them at the last poll.
	loadedStamps, polledStamps map[string]fileStamp
	// errorPaths holds extra paths to watch after a failed load: the files with diagnostics, and
	// the base's directory, in which a missing file may appear.
	errorPaths []string
}

type fileStamp struct {
	size, modified int64
	// resolvedPath detects a switch of a symbolic link between files of equal size and time.
	resolvedPath string
}

// Poll reloads the base if a file has changed and has been stable since the previous poll, because
// an editor may write in several steps. Otherwise it returns nil, nil.
func (w *Watcher) Poll() (*infer.Program, error) {
	previousStamps := w.polledStamps
	w.polledStamps = w.readStamps()
	if w.loadedStamps == nil && previousStamps == nil && !w.hasContentChanged() {
		w.loadedStamps = w.polledStamps
	}
	if !maps.Equal(w.polledStamps, previousStamps) || maps.Equal(w.polledStamps, w.loadedStamps) {
		return nil, nil
	}
	w.loadedStamps = w.polledStamps
	if w.errorPaths == nil && !w.hasContentChanged() {
		return nil, nil
	}
	var program *infer.Program
	root, err := w.Base.SourceRoot.Reopen()
	if err == nil {
		program, err = Load(root)
	}
	w.errorPaths = nil
	if err != nil {
		w.errorPaths = []string{root.Directory}
		diagnostics, _ := errors.AsType[syntax.ErrorList](err)
		for _, diagnostic := range diagnostics {
			w.errorPaths = append(w.errorPaths, root.ResolveDisplayPath(diagnostic.Span.File.Name))
		}
		w.loadedStamps = w.readStamps()
		maps.Copy(w.loadedStamps, w.polledStamps) // a write during the load must trigger another load
	}
	return program, err
}

// hasContentChanged reports whether a file's content may differ from what the base loaded.
func (w *Watcher) hasContentChanged() bool {
	files, err := w.Base.ReadSourceFiles()
	if err != nil { // a file was too large to retain, so only its stamp can be compared
		return w.loadedStamps != nil
	}
	root, err := w.Base.SourceRoot.Reopen()
	if err != nil || root.MainFile != w.Base.SourceRoot.MainFile || root.Directory != w.Base.SourceRoot.Directory {
		return true
	}
	for name, loaded := range files {
		if current, err := os.ReadFile(root.FormatPath(name)); err != nil || string(current) != string(loaded) {
			return true
		}
	}
	return false
}

// readStamps returns the size and modification time of each watched path. A missing file has a
// zero stamp.
func (w *Watcher) readStamps() map[string]fileStamp {
	stamps := map[string]fileStamp{}
	addStamp := func(path string) {
		stamps[path] = fileStamp{}
		if info, err := os.Stat(path); err == nil {
			resolvedPath, _ := filepath.EvalSymlinks(path)
			stamps[path] = fileStamp{info.Size(), info.ModTime().UnixNano(), resolvedPath}
		}
	}
	addStamp(w.Base.SourceRoot.OpenedPath)
	files, _ := w.Base.ReadSourceFiles() // after an error, Base.Files still lists the knowledge files
	for name := range files {
		addStamp(w.Base.SourceRoot.FormatPath(name))
	}
	for _, f := range w.Base.Files {
		addStamp(w.Base.SourceRoot.ResolveDisplayPath(f.Name))
	}
	for _, path := range w.errorPaths {
		addStamp(path)
	}
	return stamps
}
