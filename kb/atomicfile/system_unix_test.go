//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func statFile(t *testing.T, path string) fs.FileInfo {
	info, err := os.Lstat(path)
	requireNoError(t, err)
	return info
}

func TestOutputMode(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	for _, test := range []struct {
		umask                     int
		input, existing, expected fs.FileMode
	}{
		{0o022, 0o644, 0, 0o644},
		{0o002, 0o444, 0, 0o664},
		{0o022, 0o600, 0, 0o600},
		{0o022, 0o640, 0, 0o640},
		{0o077, 0o644, 0, 0o600},
		{0o022, 0o644, 0o600, 0o600},
		{0o022, 0o644, 0o664, 0o664},
		{0o022, 0o644, 0o444, 0o444},
		{0o022, 0o600, 0o644, 0o600},
		{0o077, 0o644, 0o644, 0o600},
	} {
		enterTempDirectory(t, map[string]string{"input": "data"})
		requireNoError(t, os.Chmod("input", test.input))
		if test.existing != 0 {
			requireNoError(t, errors.Join(os.WriteFile("out", nil, 0), os.Chmod("out", test.existing)))
		}
		syscall.Umask(test.umask)
		requireNoError(t, Write(t.Context(), Output{Target{Path: "out", Inputs: []string{"input"}, Force: true}, nil}))
		if actual := statFile(t, "out").Mode(); actual != test.expected {
			t.Errorf("Write with umask %03o, input %v and existing file %v: mode = %v, expected %v", test.umask, test.input, test.existing, actual, test.expected)
		}
	}
}

func TestEditKeepsModeAndLink(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	enterTempDirectory(t, map[string]string{"base": "old"})
	requireNoError(t, errors.Join(os.Chmod("base", 0o764), os.Symlink("base", "link")))
	requireNoError(t, Edit(t.Context(), "link", []byte("old"), []byte("new")))
	assertDirectory(t, "Edit", map[string]string{"base": "new", "link": "new"})
	if actual := statFile(t, "base").Mode(); actual != 0o764 {
		t.Errorf("mode after Edit = %v, expected 0764", actual)
	}
}

func TestOwnerAndGroup(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can change a file's owner")
	}
	enterTempDirectory(t, map[string]string{"base": "old"})
	requireNoError(t, errors.Join(os.Chown("base", 1234, 5678), os.Chmod("base", 0o640)))
	requireNoError(t, Edit(t.Context(), "base", []byte("old"), []byte("new")))
	if userID, groupID := getOwner(statFile(t, "base")); userID != 1234 || groupID != 5678 {
		t.Errorf("owner after Edit = %d:%d, expected 1234:5678", userID, groupID)
	}
	requireNoError(t, Write(t.Context(), Output{Target{Path: "out", Inputs: []string{"base"}}, nil}))
	if actual := statFile(t, "out").Mode(); actual != 0o600 {
		t.Errorf("mode after Write from an input of another group = %v, expected 0600", actual)
	}
}

func TestSymbolicLinks(t *testing.T) {
	enterTempDirectory(t, map[string]string{"input": "data"})
	requireNoError(t, errors.Join(os.Symlink("input", "alias"), os.Symlink("absent", "dangling")))
	if err := Check(Target{Path: "alias", Inputs: []string{"input"}, Force: true}); !errors.Is(err, ErrInput) {
		t.Errorf("Check of a link to an input = %v, expected %v", err, ErrInput)
	}
	requireNoError(t, Write(t.Context(), Output{Target{Path: "dangling"}, []byte("new")}))
	assertDirectory(t, "Write", map[string]string{"input": "data", "alias": "data", "absent": "new", "dangling": "new"})
}

func TestStreamsAreWrittenDirectly(t *testing.T) {
	enterTempDirectory(t, map[string]string{"log": "old "})
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_APPEND, 0)
	requireNoError(t, err)
	defer log.Close()
	reader, writer, err := os.Pipe()
	requireNoError(t, err)
	defer reader.Close()
	for _, path := range []string{os.DevNull, fmt.Sprint("/dev/fd/", log.Fd()), fmt.Sprint("/dev/fd/", writer.Fd())} {
		requireNoError(t, Write(t.Context(), Output{Target{Path: path}, []byte("new")}))
	}
	writer.Close()
	if actual, _ := io.ReadAll(reader); string(actual) != "new" {
		t.Errorf("after Write, the pipe = %q, expected %q", actual, "new")
	}
	assertDirectory(t, "Write", map[string]string{"log": "old new"})
}
