package model

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"idss/kb/atomicfile"
)

// A Cache stores the model with one fingerprint: next to its knowledge base or, if that is not
// writable, in GlobalDirectory. It is safe for concurrent use.
type Cache struct {
	// DataFiles are the paths of the training data. A stored model is no more readable than they
	// are, and is private if there are none. Set it before concurrent use.
	DataFiles []string
	// GlobalDirectory is the per-user cache directory, or "" if there is none. Set it before
	// concurrent use.
	GlobalDirectory string

	fingerprint string
	method      Method
	inputCount  int
	columns     []Column
	localPath   string

	mu     sync.Mutex
	loaded bool
	model  *Model
}

// NewCache returns the cache for the model called name in base, trained with config on data. dir
// is the base's directory, or "" for a bundled base.
func NewCache(dir, base, name string, config Config, data Dataset) *Cache {
	c := &Cache{fingerprint: computeFingerprint(config, data), method: config.method, inputCount: len(data.Inputs), columns: data.listColumns()}
	if strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		name = url.QueryEscape(name)
	}
	if dir != "" {
		c.localPath = filepath.Join(dir, base+"."+name+".model")
	}
	return c
}

// ErrNoCacheDirectory is the error of storing a model that needs a GlobalDirectory, without one.
var ErrNoCacheDirectory = errors.New("there is no directory to store the model in, as HOME is not set; set IDSS_HOME")

// findGlobalPath returns the model's path in c.GlobalDirectory.
func (c *Cache) findGlobalPath() (string, error) {
	if c.GlobalDirectory == "" {
		return "", ErrNoCacheDirectory
	}
	return filepath.Join(c.GlobalDirectory, "models", c.fingerprint+".model"), nil
}

// ListPaths returns the paths at which the model may be stored.
func (c *Cache) ListPaths() (paths []string) {
	if c.localPath != "" {
		paths = append(paths, c.localPath)
	}
	if path, err := c.findGlobalPath(); err == nil {
		paths = append(paths, path)
	}
	return paths
}

// Get returns the stored model, or nil if none matches the current data, settings and format
// version.
func (c *Cache) Get() *Model {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.loaded {
		c.model = c.loadFile(c.localPath)
		c.loaded = true
		if path, err := c.findGlobalPath(); c.model == nil && err == nil {
			c.model = c.loadFile(path)
		}
	}
	return c.model
}

// loadFile returns the model stored at path, or nil if it is absent, invalid or incompatible.
func (c *Cache) loadFile(path string) *Model {
	const maxBytes = 1 << 30
	if m, err := Load(readPrefix(path, maxBytes)); err == nil && c.IsCompatible(m) {
		return m
	}
	return nil
}

// readPrefix returns the first maxBytes bytes of path, or nil if it is not a readable regular
// file.
func readPrefix(path string, maxBytes int64) []byte {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	content, _ := io.ReadAll(io.LimitReader(f, maxBytes))
	return content
}

// IsCompatible reports whether m was trained on the cache's data and settings. Model files are
// untrusted, so it checks the method and columns as well as the fingerprint.
func (c *Cache) IsCompatible(m *Model) bool {
	return m.Fingerprint == c.fingerprint && m.Method == c.method && len(m.Inputs) == c.inputCount &&
		slices.EqualFunc(m.listFields(), c.columns, func(f Field, column Column) bool { return slices.Equal(f.Levels, column.Levels) })
}

// Put stores m, which must be compatible, and returns its path. It overwrites only model files.
func (c *Cache) Put(m *Model) (path string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.model = m
	c.loaded = true
	output, err := c.PrepareOutput(m)
	if err != nil {
		return "", err
	}
	return output.Path, atomicfile.Write(context.Background(), output)
}

// PrepareOutput returns what Put would write, for a caller that commits it with other files.
func (c *Cache) PrepareOutput(m *Model) (atomicfile.Output, error) {
	target, err := c.FindTarget()
	if err != nil {
		return atomicfile.Output{}, err
	}
	content, err := m.Encode()
	return atomicfile.Output{Target: target, Content: content}, err
}

// FindTarget returns the file to store the model in: the one beside the base if that can be
// written, or else the one in the cache, whose directory it creates.
func (c *Cache) FindTarget() (atomicfile.Target, error) {
	target := atomicfile.Target{Path: c.localPath, Inputs: c.DataFiles, Private: c.DataFiles == nil, IsEarlierOutput: isModelFile}
	if c.localPath != "" && !isIrregularFile(c.localPath) && atomicfile.Check(target) == nil {
		return target, nil
	}
	path, err := c.findGlobalPath()
	if err != nil {
		return atomicfile.Target{}, err
	}
	// Force replaces a damaged model: the cache holds nothing else.
	return atomicfile.Target{Path: path, Private: true, Force: true}, os.MkdirAll(filepath.Dir(path), 0o700)
}

// isIrregularFile reports whether path exists and is not a regular file, such as a symlink or
// device. A base is untrusted, and must not redirect a write outside its directory.
func isIrregularFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && !info.Mode().IsRegular()
}

// isModelFile reports whether the file at path starts with the model header.
func isModelFile(path string) bool {
	signature, _, _ := strings.Cut(headerFormat, "%")
	return bytes.Equal(readPrefix(path, int64(len(signature))), []byte(signature))
}
