package datafile

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"idss/kb"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Set holds the data files of a session: the base's own, and the user's replacements for its
// samples. A change of replacements creates a new Set. It is safe for concurrent use.
type Set struct {
	base         *kb.Base
	replacements map[string]File // keyed by the path of the sample
	// unattended is true if the session cannot ask for values that a user's file omits.
	unattended bool

	mu        sync.Mutex
	readCache map[readCacheKey]*cachedRead
	opened    map[string]File
	scans     map[string]*data.TextScan // keyed by the path that the base declares
}

type readCacheKey struct {
	fact   *kb.Fact
	params string
}

// A cachedRead holds the result of one read, or nil until a read has completed.
type cachedRead struct {
	mu     sync.Mutex // held while reading
	result atomic.Pointer[infer.Result]
}

// maxCachedReads bounds readCache, which grows when each row of a batch binds different query
// parameters.
const maxCachedReads = 4096

// NewSet returns the files of base with replacements, which is keyed by the path of the sample and
// must not change afterwards. unattended is true if missing values cannot be asked for.
func NewSet(base *kb.Base, replacements map[string]File, unattended bool) *Set {
	return &Set{base: base, replacements: replacements, unattended: unattended}
}

// Replacements returns the user's files, keyed by the path of the sample. The caller must not
// modify the map.
func (f *Set) Replacements() map[string]File { return f.replacements }

// IsReplaced reports whether a user's file replaces that of source, which may be nil.
func (f *Set) IsReplaced(source *kb.DataSource) bool {
	if source == nil {
		return false
	}
	_, isReplaced := f.replacements[source.File]
	return isReplaced
}

// IsSample reports whether source, which may be nil, names a sample that the user has not replaced.
func (f *Set) IsSample(source *kb.DataSource) bool {
	return source != nil && !f.IsReplaced(source) && f.base.ReadsSample(source)
}

// WithReplacement returns a copy of f in which file replaces sample. A zero file restores the
// sample.
func (f *Set) WithReplacement(sample string, file File) *Set {
	if !f.unattended { // an interactive session can outlive the file, and may be saved
		file = file.withContent()
	}
	picked := map[string]File{sample: file}
	for name, other := range f.replacements {
		if name != sample {
			picked[name] = other
		}
	}
	if file.Path == "" {
		delete(picked, sample)
	}
	return &Set{base: f.base, replacements: picked, unattended: f.unattended}
}

// Locate returns the file to read for source, and whether it is a user's replacement.
func (f *Set) Locate(source *kb.DataSource) (file File, replaced bool) {
	file, replaced = f.replacements[source.File]
	if replaced {
		return file, true
	}
	root := f.base.SourceRoot
	return File{Path: source.File, FS: root.FS, Name: root.FormatDisplayPath(source.File), IsArchived: root.IsArchived}, false
}

// Open opens the table that source names, in the user's replacement if there is one. args holds
// the values of the query's parameters. isKnownHeader, which may be nil, is passed in
// data.Options. The caller must close the table.
func (f *Set) Open(ctx context.Context, source *kb.DataSource, args []value.Value, isKnownHeader func(header string) bool) (*data.Table, error) {
	file, replaced := f.Locate(source)
	f.mu.Lock()
	if f.opened == nil {
		f.opened = map[string]File{}
		f.scans = map[string]*data.TextScan{}
	}
	scan := cmp.Or(f.scans[source.File], &data.TextScan{})
	f.scans[source.File] = scan
	f.opened[source.File] = file
	f.mu.Unlock()
	opts := data.Options{IsKnown: isKnownHeader, FileOptions: source.FileOptions, ReadsAllRows: true}
	if replaced {
		opts.FileOptions = getInheritedOptions(source)
	}
	if index := slices.IndexFunc(f.base.Facts, func(fact *kb.Fact) bool { return fact.GetDataSource() == source }); index >= 0 && replaced && !file.IsArchived {
		opts.IsRequired = f.NewUserOptions(f.base.Facts[index]).IsRequired
	}
	opts.IsArchived = file.IsArchived
	opts.Params = map[string]data.Cell{}
	opts.TextScan = scan
	for i, arg := range args {
		opts.Params[source.Params[i]] = ToCell(nil, source.Values[i].Type, arg)
	}
	table, err := file.Open(ctx, opts)
	if dataErr, ok := errors.AsType[*data.Error](err); ok && dataErr.Code == data.NoSuchSheet && replaced && file.Sheet == "" {
		opts.Sheet = "" // the user's file may name its sheets differently from the sample
		return file.Open(ctx, opts)
	}
	if err != nil || replaced {
		return table, err
	}
	if err := table.CheckMappings(source.Columns, isKnownHeader); err != nil {
		table.Close()
		return nil, err
	}
	return table, nil
}

// getInheritedOptions returns the options of source that also apply to a user's file in its place.
// Its encoding, its notation and the positions of its columns describe only the sample.
func getInheritedOptions(source *kb.DataSource) kb.FileOptions {
	isLetter := func(mapping kb.ColumnMapping) bool {
		return len(mapping.Header) <= 2 && strings.Trim(mapping.Header, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	}
	return kb.FileOptions{Sheet: source.Sheet, Query: source.Query, Columns: slices.DeleteFunc(slices.Clone(source.Columns), isLetter)}
}

// NewUserOptions returns the options for a user's file that holds the value of fact. Every sheet
// that has the columns which the goals need fits, whatever else it has.
func (f *Set) NewUserOptions(fact *kb.Fact) data.Options {
	find := columns.NewFactFinder(fact)
	dependencies := sync.OnceValue(func() []*kb.Fact { return kb.ListDirectDependencies(f.base.Goals) })
	isNeeded := func(field *kb.Fact) bool { return slices.Contains(dependencies(), field) }
	return data.Options{IsKnown: find.IsKnownHeader, IsRequired: find.NewRequiredMatcher(isNeeded), ReadsAllRows: true}
}

// ListUsed returns the files that have been read or chosen, keyed by the path that the base
// declares. Passing each to WithReplacement restores a session's files.
func (f *Set) ListUsed() map[string]File {
	f.mu.Lock()
	defer f.mu.Unlock()
	used := map[string]File{}
	for _, source := range f.base.TableSources {
		used[source.File], _ = f.Locate(source)
	}
	maps.Copy(used, f.opened)
	maps.Copy(used, f.replacements)
	return used
}

// ToCell converts the scalar v to a file cell, whose text is stored in buffer.
func ToCell(buffer []byte, valueType value.Type, v value.Value) data.Cell {
	cell := data.Cell{Kind: data.Text, Text: buffer[:0]}
	switch {
	case !v.IsConcrete():
		cell.Kind = data.Empty
		return cell
	case valueType.Kind == value.Number:
		cell.Kind = data.Number
	case valueType.Kind == value.Boolean:
		cell.Kind = data.Bool
	case valueType.Kind == value.Date:
		cell.Kind = data.Date
	}
	cell.Text = valueType.Append(cell.Text, v)
	return cell
}

// ReadOnce returns the result of read, which it calls at most once for each combination of fact and
// params. params encodes the query's parameters, and is empty if there are none. If ctx is done
// when read returns, the result is not shared with any other call.
func (f *Set) ReadOnce(ctx context.Context, fact *kb.Fact, params string, read func() *infer.Result) *infer.Result {
	entry := f.getCachedRead(readCacheKey{fact, params})
	if result := entry.result.Load(); result != nil {
		return result
	}
	entry.mu.Lock()
	defer entry.mu.Unlock()
	result := entry.result.Load()
	if result == nil {
		result = read()
	}
	if ctx.Err() == nil {
		entry.result.Store(result)
	}
	return result
}

// getCachedRead returns the entry of readCache for key, which it adds if necessary.
func (f *Set) getCachedRead(key readCacheKey) *cachedRead {
	f.mu.Lock()
	defer f.mu.Unlock()
	entry := f.readCache[key]
	if entry == nil {
		if f.readCache == nil {
			f.readCache = map[readCacheKey]*cachedRead{}
		} else if len(f.readCache) >= maxCachedReads {
			maps.DeleteFunc(f.readCache, func(key readCacheKey, _ *cachedRead) bool { return key.params != "" })
		}
		entry = &cachedRead{}
		f.readCache[key] = entry
	}
	return entry
}

// ReadTable reads table as the value of fact, and closes it. A row or a column with two readings
// is an error, except in a saved case, whose result must stay reproducible.
func (f *Set) ReadTable(table *data.Table, fact *kb.Fact, isFromUser bool) (*columns.ReadResult, error) {
	defer table.Close()
	result, err := columns.ReadTable(table, fact, func(field *kb.Fact) bool { return f.IsColumnRequired(field, isFromUser) })
	if err == nil && result.AmbiguityErr != nil && !table.IsArchived() {
		return nil, result.AmbiguityErr
	}
	return result, err
}
