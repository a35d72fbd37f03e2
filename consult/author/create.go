package author

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
)

//go:embed starter.toml
var starterTemplate string

// CreateBase writes a short, commented starter base to path, which must end in .toml and not
// exist.
func CreateBase(path string) error {
	name := filepath.Base(path)
	text := strings.NewReplacer("FILE", value.SanitizeLine(name), "TITLE", syntax.QuoteString(strings.TrimSuffix(name, ".toml"))).Replace(starterTemplate)
	return createFiles(atomicfile.Output{Target: atomicfile.Target{Path: path}, Content: []byte(text)})
}

// CopyBase writes base's main file to path and its other files beside it, and returns the
// paths of the other files that it wrote. It overwrites nothing, and writes nothing if a file
// conflicts.
func CopyBase(base *kb.Base, path string) (written []string, err error) {
	sources, err := base.ReadSourceFiles()
	if err != nil {
		return nil, err
	}
	newOutput := func(name, destination string) atomicfile.Output {
		target := atomicfile.Target{Path: destination}
		if base.SourceRoot.Directory != "" {
			target.Inputs = []string{base.SourceRoot.FormatPath(name)}
		}
		return atomicfile.Output{Target: target, Content: sources[name]}
	}
	var outputs []atomicfile.Output
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		destination := filepath.Join(filepath.Dir(path), filepath.FromSlash(name))
		switch existing, err := os.ReadFile(destination); {
		case name == base.SourceRoot.MainFile:
		case errors.Is(err, fs.ErrNotExist) && destination != filepath.Clean(path):
			outputs = append(outputs, newOutput(name, destination))
			written = append(written, destination)
		case err != nil || !bytes.Equal(existing, sources[name]):
			return nil, &WriteError{catalog.BasePathConflict, destination}
		}
	}
	if err := createFiles(append(outputs, newOutput(base.SourceRoot.MainFile, path))...); err != nil {
		return nil, err
	}
	return written, nil
}

// createFiles writes all of outputs or none, and fails if any of their paths exists.
func createFiles(outputs ...atomicfile.Output) error {
	for i := range outputs {
		outputs[i].Exclusive = true
		if err := os.MkdirAll(filepath.Dir(outputs[i].Path), 0o777); err != nil {
			return err
		}
	}
	err := atomicfile.Write(context.Background(), outputs...)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, atomicfile.ErrExists) {
		return &WriteError{catalog.BaseExists, pathErr.Path}
	}
	return err
}
