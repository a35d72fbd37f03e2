package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// enterTempDirectory changes to a new temporary directory that contains files, a map from name to
// content.
func enterTempDirectory(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		requireNoError(t, os.WriteFile(name, []byte(content), 0o644))
	}
}

func readDirectory(t *testing.T) map[string]string {
	entries, err := os.ReadDir(".")
	requireNoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		content, _ := os.ReadFile(entry.Name()) // a dangling link counts as empty
		files[entry.Name()] = string(content)
	}
	return files
}

func assertDirectory(t *testing.T, call string, expected map[string]string) {
	t.Helper()
	if actual := readDirectory(t); !maps.Equal(actual, expected) {
		t.Errorf("after %s, the directory = %q, expected %q", call, actual, expected)
	}
}

func setStepHook(t *testing.T, hook func(step string) error) {
	original := beforeStep
	beforeStep = hook
	t.Cleanup(func() { beforeStep = original })
}

func TestFailureAtEachStepKeepsOldFiles(t *testing.T) {
	injected := errors.New("injected failure")
	oldFiles := map[string]string{"data": "old data", "base": "old base"}
	for call, write := range map[string]func(context.Context) error{
		"Edit": func(ctx context.Context) error { return Edit(ctx, "base", []byte("old base"), []byte("new")) },
		"Write": func(ctx context.Context) error {
			return Write(ctx,
				Output{Target{Path: "data", Force: true}, []byte("new")},
				Output{Target{Path: "model"}, []byte("new")},
				Output{Target{Path: "base", Force: true}, []byte("new")})
		},
	} {
		enterTempDirectory(t, oldFiles)
		var steps []string
		setStepHook(t, func(step string) error {
			steps = append(steps, step)
			return nil
		})
		requireNoError(t, write(t.Context()))
		expectedSteps := []string{"chmod", "create", "lock", "rename", "sync", "write"}
		if actual := slices.Compact(slices.Sorted(slices.Values(steps))); !slices.Equal(actual, expectedSteps) {
			t.Fatalf("steps of %s = %q, expected %q", call, actual, expectedSteps)
		}
		for failingIndex, step := range steps {
			for _, expected := range []error{injected, context.Canceled} {
				if step == "rename" && errors.Is(expected, context.Canceled) {
					continue // the commit has begun, and completes
				}
				enterTempDirectory(t, oldFiles)
				ctx, cancel := context.WithCancel(t.Context())
				stepCount := 0
				setStepHook(t, func(string) error {
					stepCount++
					if stepCount != failingIndex+1 {
						return nil
					} else if errors.Is(expected, injected) {
						return injected
					}
					cancel()
					return nil
				})
				description := fmt.Sprintf("%s with %q at step %d (%s)", call, expected, failingIndex, step)
				if err := write(ctx); !errors.Is(err, expected) {
					t.Errorf("%s = %v, expected %v", description, err, expected)
				}
				cancel()
				assertDirectory(t, description, oldFiles)
			}
		}
	}
}

func TestReplacementPolicy(t *testing.T) {
	isReport := func(path string) bool { return strings.HasSuffix(path, "report") }
	for _, test := range []struct {
		target   Target
		expected error
	}{
		{Target{Path: "new"}, nil},
		{Target{Path: "empty"}, nil},
		{Target{Path: "report", IsEarlierOutput: isReport}, nil},
		{Target{Path: "notes", IsEarlierOutput: isReport}, ErrNeedsForce},
		{Target{Path: "notes", Force: true}, nil},
		{Target{Path: "locked-report", IsEarlierOutput: isReport}, ErrReadOnly},
		{Target{Path: "empty", Exclusive: true}, ErrExists},
		{Target{Path: "notes", Force: true, Inputs: []string{"./notes"}}, ErrInput},
		{Target{Path: "hard-link", Force: true, Inputs: []string{"notes"}}, ErrInput},
		{Target{Path: "report", Force: true, Protected: []string{"report"}}, ErrInput},
		{Target{Path: "absent", Protected: []string{"./absent"}}, ErrInput},
		{Target{Path: "absent/new"}, os.ErrNotExist},
	} {
		enterTempDirectory(t, map[string]string{"empty": "", "report": "old", "locked-report": "old", "notes": "old"})
		requireNoError(t, os.Chmod("locked-report", 0o444))
		requireNoError(t, os.Link("notes", "hard-link"))
		expectedFiles := readDirectory(t)
		if err := Check(test.target); !errors.Is(err, test.expected) {
			t.Errorf("Check(%+v) = %v, expected %v", test.target, err, test.expected)
		}
		assertDirectory(t, "Check of "+test.target.Path, expectedFiles)
		if err := Write(t.Context(), Output{test.target, []byte("new")}); !errors.Is(err, test.expected) {
			t.Errorf("Write(%+v) = %v, expected %v", test.target, err, test.expected)
		}
		if test.expected == nil {
			expectedFiles[test.target.Path] = "new"
		}
		assertDirectory(t, "Write of "+test.target.Path, expectedFiles)
	}
}

func TestCommitRejectsFileCreatedAfterCreate(t *testing.T) {
	enterTempDirectory(t, nil)
	file, err := Create(Target{Path: "out"})
	requireNoError(t, err)
	requireNoError(t, os.WriteFile("out", []byte("theirs"), 0o644))
	if err := Commit(t.Context(), file); !errors.Is(err, ErrNeedsForce) {
		t.Errorf("Commit = %v, expected %v", err, ErrNeedsForce)
	}
	file.Discard()
	assertDirectory(t, "Commit", map[string]string{"out": "theirs"})
}

func TestConcurrentEditsSucceedOrFailWithErrChanged(t *testing.T) {
	const writerCount, editCount = 6, 8
	enterTempDirectory(t, map[string]string{"base": ""})
	var writers sync.WaitGroup
	for range writerCount {
		writers.Go(func() {
			for successCount := 0; successCount < editCount; {
				before, _ := os.ReadFile("base")
				err := Edit(t.Context(), "base", before, slices.Concat(before, []byte("x")))
				if err == nil {
					successCount++
				} else if !errors.Is(err, ErrChanged) {
					t.Errorf("Edit = %v, expected nil or %v", err, ErrChanged)
					return
				}
			}
		})
	}
	writers.Wait()
	assertDirectory(t, "concurrent edits", map[string]string{"base": strings.Repeat("x", writerCount*editCount)})
}

func TestWriteRemovesOnlyStaleTemporaryFiles(t *testing.T) {
	enterTempDirectory(t, map[string]string{".idss-notes": "the user's"})
	live, err := Create(Target{Path: "live"})
	requireNoError(t, err)
	defer live.Discard()
	killed, err := Create(Target{Path: "killed"})
	requireNoError(t, err)
	lock, err := acquireLock(t.Context(), "killed")
	requireNoError(t, err)
	requireNoError(t, errors.Join(killed.tempFile.Close(), lock.Close())) // as the kernel does after SIGKILL
	requireNoError(t, Write(t.Context(), Output{Target{Path: "next"}, []byte("new")}))
	requireNoError(t, Commit(t.Context(), live))
	assertDirectory(t, "Write", map[string]string{".idss-notes": "the user's", "live": "", "next": "new"})
}
