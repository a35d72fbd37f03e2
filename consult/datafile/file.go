// Package datafile locates and reads the data files of a session: the base's own, and those that
// the user gives in their place.
package datafile

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"idss/kb"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/infer"
)

// A File identifies a data file, either of the base or of the user.
type File struct {
	// Path is relative to FS, or is an operating-system path if FS is nil. It may also be a connection
	// URL with a password, so it must not be printed or stored without data.RedactPath.
	Path string
	FS   fs.FS
	// Name, if set, replaces Path in messages, unless that is a URL.
	Name string
	kb.FileOptions
	// IsArchived is true if the file comes from a saved case, as in data.Options.
	IsArchived bool
	// Content, if set, is read instead of the file, which may have changed since.
	Content *[]byte
	// Recording, if set, keeps the rows that are read from the server at Path.
	Recording *data.Recording
}

// DisplayName returns the file's name for use in messages.
func (f File) DisplayName() string {
	if data.IsDatabaseURL(f.Path) {
		return data.RedactPath(f.Path)
	}
	return cmp.Or(f.Name, f.Path)
}

func (f File) newSource() data.Source {
	switch {
	case f.FS != nil:
		return data.NewDirectorySource(f.FS, f.Path)
	case f.Content != nil:
		name := "kept" + strings.ToValidUTF8(filepath.Ext(f.Path), "")
		return data.NewDirectorySource(kb.NewMemoryFS(map[string][]byte{name: *f.Content}), name)
	case f.Recording != nil:
		return data.NewRecordedSource(f.Path, f.Recording)
	}
	return data.NewFileSource(f.Path)
}

// Open opens the file's table. f.FileOptions take precedence over those of opts.
func (f File) Open(ctx context.Context, opts data.Options) (*data.Table, error) {
	opts.FileOptions = f.WithDefaults(opts.FileOptions)
	table, err := data.Open(ctx, f.newSource(), opts)
	if dataErr, ok := errors.AsType[*data.Error](err); ok {
		dataErr.File = f.DisplayName()
	} else if err == nil {
		table.Name = f.DisplayName()
	}
	return table, err
}

// A Report is the infer.Report of a value that was read from a file.
type Report struct {
	infer.ReportMarker
	File File
	// Replaced is true if File is a user's file rather than the base's own.
	Replaced bool
	*columns.ReadResult
}

// withContent returns f with Content loaded, if it is a user's file within the size limit. A read
// error is ignored here, and is reported by Open. A database server gets a Recording instead.
func (f File) withContent() File {
	if f.Path == "" || f.FS != nil || f.Content != nil {
		return f
	}
	if data.IsDatabaseURL(f.Path) {
		f.Recording = cmp.Or(f.Recording, &data.Recording{})
		return f
	}
	content, err := data.Snapshot(context.Background(), f.Path, kb.MaxSnapshotBytes)
	if err == nil && content != nil {
		f.Content = &content
	}
	return f
}
