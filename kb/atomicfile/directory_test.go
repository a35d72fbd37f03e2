package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

func TestDirectoryWritesNothingUntilCommit(t *testing.T) {
	for _, commits := range []bool{false, true} {
		path := filepath.Join(t.TempDir(), "output")
		directory, err := OpenDirectory(t.Context(), Target{Path: path})
		if err != nil {
			t.Fatal(err)
		}
		for index := range 3 {
			err = errors.Join(err, directory.Add(strconv.Itoa(index), []byte("content")))
		}
		expectedCount := 0
		if commits {
			err = errors.Join(err, directory.Commit(t.Context()))
			expectedCount = 3
		}
		directory.Discard()
		entries, readErr := os.ReadDir(path)
		if err != nil || len(entries) != expectedCount || commits == errors.Is(readErr, fs.ErrNotExist) {
			t.Errorf("with commit = %t, ReadDir() = %d entries, %v after %v, expected %d entries", commits, len(entries), readErr, err, expectedCount)
		}
	}
}

func TestDirectoryRejectsEscapesAndInputs(t *testing.T) {
	path := t.TempDir()
	inputPath := filepath.Join(path, "input")
	if err := errors.Join(os.WriteFile(inputPath, []byte("a"), 0o600), os.Symlink(filepath.Join(t.TempDir(), "outside"), filepath.Join(path, "link"))); err != nil {
		t.Skip(err)
	}
	directory, err := OpenDirectory(t.Context(), Target{Path: path, Inputs: []string{inputPath}, Force: true})
	if err != nil {
		t.Fatal(err)
	}
	defer directory.Discard()
	for name, expected := range map[string]error{"../a": fs.ErrInvalid, "a/b": fs.ErrInvalid, "link": ErrExists, "input": ErrInput} {
		if actual := directory.Add(name, nil); !errors.Is(actual, expected) {
			t.Errorf("Add(%q) = %v, expected %v", name, actual, expected)
		}
	}
}
