// Package atomicfile is the only code that writes users' files, apart from the case store.
//
// A [Target] specifies which files a write may replace. [Create] applies that policy and opens a
// temporary file in the target's directory, and [Commit] syncs it and renames it to the
// target, so that a reader sees either the old content or all of the new. [Write] does
// both, and [Edit] replaces a file that the caller has read. A symbolic link is followed,
// and stays a link. A device, a pipe or a descriptor such as /dev/stdout is written directly.
//
// Commit applies the policy again while it holds a lock on each path, which detects a file
// that another process has created or changed since Create.
//
// Temporary files and lock files are named .idss-*, and their process holds an advisory
// lock on each. The kernel releases it when the process dies, so Create removes any such
// file that is not locked.
//
// Every error, except that of a cancelled context, is an [fs.PathError] with Target.Path.
package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A File is the uncommitted content of a Target. The caller defers Discard.
type File struct {
	target Target
	destination
	stream   *os.File // the destination itself, if isStream
	tempFile *tempFile
	// dirtySize is the number of bytes written since the last startWriteback.
	dirtySize int
}

const writebackSize = 4 << 20

// beforeStep lets tests inject a failure before each operation on the file system.
var beforeStep = func(string) error { return nil }

func runStep(name string, operation func() error) error {
	if err := beforeStep(name); err != nil {
		return err
	}
	return operation()
}

// Create begins a write to target. Nothing changes at target.Path until Commit.
func Create(target Target) (*File, error) {
	dest, err := target.resolveAndCheck()
	if err != nil {
		return nil, target.wrapError(err)
	}
	file := &File{target: target, destination: dest}
	if dest.isStream() {
		file.stream, err = dest.openStream()
	} else {
		removeStaleFiles(filepath.Dir(dest.path))
		file.tempFile, err = createTempFile(target, dest)
	}
	if err != nil {
		return nil, target.wrapError(err)
	}
	return file, nil
}

// Check returns the error that Create would return for target, so that a command can fail before a
// long computation.
func Check(target Target) error {
	dest, err := target.resolveAndCheck()
	if err != nil || dest.isStream() { // opening a pipe would block, and closing it would send EOF
		return target.wrapError(err)
	}
	file, err := Create(target)
	if err == nil {
		file.Discard()
	}
	return err
}

// Write implements io.Writer.
func (f *File) Write(content []byte) (count int, err error) {
	output := f.stream
	if output == nil {
		output = f.tempFile.File
	}
	err = runStep("write", func() error {
		count, err = output.Write(content)
		return err
	})
	f.dirtySize += count
	if f.stream == nil && f.dirtySize >= writebackSize {
		startWriteback(output)
		f.dirtySize = 0
	}
	return count, f.target.wrapError(err)
}

// Discard releases the file, and removes its content unless that was committed.
func (f *File) Discard() {
	if f.stream != nil {
		f.stream.Close()
	} else {
		f.tempFile.discard()
	}
}

// An Output is a Target with its complete content.
type Output struct {
	Target
	Content []byte
}

// Write creates and commits outputs together, in the order given.
func Write(ctx context.Context, outputs ...Output) error {
	if err := ctx.Err(); err != nil { // a write to a stream bypasses the check in Commit
		return err
	}
	var files []*File
	for _, output := range outputs {
		file, err := Create(output.Target)
		if err != nil {
			return err
		}
		defer file.Discard()
		if _, err := file.Write(output.Content); err != nil {
			return err
		}
		files = append(files, file)
	}
	return Commit(ctx, files...)
}

// Edit replaces the content of the file at path with newContent, preserving its mode, owner and group.
// It returns ErrChanged unless the file still contains oldContent.
func Edit(ctx context.Context, path string, oldContent, newContent []byte) error {
	return Write(ctx, Output{Target{Path: path, isEdit: true, original: oldContent}, newContent})
}

// wrapError returns err as an fs.PathError for t.Path, replacing the path of any temporary file.
func (t Target) wrapError(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	} else if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkError.Err
	}
	return &fs.PathError{Op: "write", Path: t.Path, Err: err}
}
