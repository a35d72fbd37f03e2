package data

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"idss/kb"
)

// A Recording keeps what has been read from one database server, so that a session sees the same
// rows each time and can save them. The zero value is empty. It is safe for concurrent use.
type Recording struct {
	mu      sync.Mutex
	tables  []databaseTable
	results map[string]*recordedResult // keyed by the result of formatBoundQuery
}

type recordedResult struct {
	query  string
	header []string
	chunks []Chunk
}

// NewRecordedSource is like [NewFileSource] for a connection URL, but runs each query only once for
// recording.
func NewRecordedSource(url string, recording *Recording) Source {
	src := NewFileSource(url)
	src.recording = recording
	return src
}

// formatBoundQuery returns opts.Query, preceded by a comment with the value of each of its
// parameters that has one. It identifies a result in a Recording and in an Extract.
func formatBoundQuery(opts Options) string {
	var comments strings.Builder
	names, _ := ParseParameters(opts.Query) // an invalid query has no result
	for _, name := range names {
		if cell, isBound := opts.Params[name]; isBound {
			fmt.Fprintf(&comments, "-- %s = %c %+q\n", name, kindLetters[cell.Kind], cell.Text)
		}
	}
	return comments.String() + opts.Query
}

// ListBoundQueries returns a query for each set of parameters with which query has been run. As
// Options.Query, each selects its recorded result without Options.Params.
func (r *Recording) ListBoundQueries(query string) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.results)), func(key string) bool { return r.results[key].query != query })
}

// CountResults returns the number of recorded results. A result never changes.
func (r *Recording) CountResults() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.results)
}

// listTables returns the tables at url. If r is not nil, it asks the server only once.
func (r *Recording) listTables(ctx context.Context, url string) (tables []databaseTable, err error) {
	if r == nil {
		return listPostgresTables(ctx, url)
	}
	r.mu.Lock()
	tables = r.tables
	r.mu.Unlock()
	if tables != nil {
		return tables, nil
	}
	tables, err = listPostgresTables(ctx, url)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.tables == nil {
		r.tables = tables
	}
	return tables, err
}

// openRecorded prepares t to read the result of opts.Query from src.recording.
func (t *Table) openRecorded(ctx context.Context, src Source, opts Options) error {
	result, err := src.recording.getResult(ctx, src.url, opts)
	if err != nil {
		return err
	}
	t.Header = slices.Clone(result.header)
	remaining := result.chunks
	t.readChunk = func() (Chunk, error) {
		if len(remaining) == 0 {
			return nil, io.EOF
		}
		chunk := remaining[0]
		remaining = remaining[1:]
		return chunk, nil
	}
	return nil
}

// getResult returns the result of opts.Query, which it records if necessary. No lock is held during
// the query, so that a slow one blocks no other caller.
func (r *Recording) getResult(ctx context.Context, url string, opts Options) (*recordedResult, error) {
	key := formatBoundQuery(opts)
	r.mu.Lock()
	result := r.results[key]
	r.mu.Unlock()
	if result != nil {
		return result, nil
	}
	result, err := readResult(ctx, url, opts)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.results == nil {
		r.results = map[string]*recordedResult{}
	}
	if r.results[key] == nil {
		r.results[key] = result
	}
	return r.results[key], nil
}

// readResult reads all the rows of opts.Query at url, up to kb.MaxSnapshotBytes of text.
func readResult(ctx context.Context, url string, opts Options) (*recordedResult, error) {
	cursor, err := openCursor(ctx, url, opts)
	if err != nil {
		return nil, err
	}
	defer cursor.close()
	result := &recordedResult{query: opts.Query, header: cursor.header}
	for byteCount := 0; byteCount <= kb.MaxSnapshotBytes; {
		chunk, err := cursor.readChunk()
		if errors.Is(err, io.EOF) {
			return result, nil
		}
		if err != nil {
			return nil, err
		}
		result.chunks = append(result.chunks, chunk)
		for row := range chunk {
			for _, cell := range row.Cells {
				byteCount += len(cell) + 1
			}
		}
	}
	return nil, &Error{Code: QueryTooLarge, Limit: kb.MaxSnapshotBytes}
}
