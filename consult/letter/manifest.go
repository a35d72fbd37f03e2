package letter

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Manifest recognizes the unedited letters that were written to one directory, which later ones may
// replace. A letter goes to its recipient, so it can't hold a marker as a report does. The manifest is a
// file in the user's cache, with one digest for each letter.
type Manifest struct {
	path             string // "" if there is no cache
	directory        string
	earlier, current map[string]bool
}

// ReadManifest returns the manifest of directory, which is kept under cacheDirectory. cacheDirectory is ""
// if it is unknown.
func ReadManifest(cacheDirectory, directory string) *Manifest {
	m := &Manifest{directory: directory, earlier: map[string]bool{}, current: map[string]bool{}}
	resolvedPath, resolveErr := filepath.EvalSymlinks(directory)
	absolutePath, err := filepath.Abs(resolvedPath)
	if cacheDirectory == "" || resolveErr != nil || err != nil {
		return m
	}
	m.path = filepath.Join(cacheDirectory, "outputs", fmt.Sprintf("letters-%x", sha256.Sum256([]byte(absolutePath))))
	content, _ := os.ReadFile(m.path) // without it, no file counts as an earlier letter
	for digest := range strings.FieldsSeq(string(content)) {
		m.earlier[digest] = true
	}
	return m
}

func computeDigest(name string, content []byte) string {
	digest := sha256.Sum256(slices.Concat([]byte(name), []byte{0}, content))
	return fmt.Sprintf("%x", digest[:16])
}

// readDigest returns the digest of the regular file at path, or "" if it can't be a letter.
func readDigest(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > 2*MaxTemplateBytes {
		return ""
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	return computeDigest(filepath.Base(path), content)
}

// IsEarlierOutput reports whether the file at path is an earlier letter, exactly as it was written.
func (m *Manifest) IsEarlierOutput(path string) bool { return m.earlier[readDigest(path)] }

// Add records that the letter called name has been written with content.
func (m *Manifest) Add(name string, content []byte) { m.current[computeDigest(name, content)] = true }

// RetainEarlierLetters adds the earlier letters that are still in the directory and were not replaced, and
// returns their names.
func (m *Manifest) RetainEarlierLetters() (names []string) {
	entries, _ := os.ReadDir(m.directory) // an unreadable directory has no earlier letter
	for _, entry := range entries {
		if _, isLetterFormat := detectFormat(entry.Name()); !isLetterFormat || len(m.earlier) == 0 {
			continue
		}
		if digest := readDigest(filepath.Join(m.directory, entry.Name())); m.earlier[digest] && !m.current[digest] {
			m.current[digest] = true
			names = append(names, entry.Name())
		}
	}
	return names
}

// Save stores the added and retained letters. A cache that can't be written is not an error, because the
// letters themselves are complete.
func (m *Manifest) Save() {
	if m.path != "" && os.MkdirAll(filepath.Dir(m.path), 0o700) == nil {
		_ = os.WriteFile(m.path, []byte(strings.Join(slices.Collect(maps.Keys(m.current)), "\n")), 0o600)
	}
}
