package cases

import (
	"cmp"
	"context"

	"idss/consult/datafile"
	"idss/kb"
	"idss/kb/data"
)

// A recordingVersion identifies the content of a recording, which only grows.
type recordingVersion struct {
	recording   *data.Recording
	resultCount int
}

// addRecording stores an extract of file, the database server that replaces sample, and returns
// its hash.
func (e *documentEncoder) addRecording(file datafile.File, sample string) (string, error) {
	version := recordingVersion{file.Recording, file.Recording.CountResults()}
	return e.addContent(version, func() ([]byte, error) { return extractRecording(e.base, file, sample) })
}

// extractRecording returns an encoded [data.Extract] of the used columns that the facts of base read
// from file in place of sample. A query with parameters has a table for each set of values with
// which it has run.
func extractRecording(base *kb.Base, file datafile.File, sample string) ([]byte, error) {
	readers := bindReaders(listFileReaders(base, sample), file)
	file.Query = "" // each reader has it now
	files := datafile.NewSet(base, map[string]datafile.File{sample: file}, false)
	open := func(source *kb.DataSource, known func(string) bool) (*data.Table, error) {
		return files.Open(context.Background(), source, nil, known)
	}
	var plans []*tablePlan
	for _, reader := range readers {
		plans = mergePlan(plans, planTable(reader, open))
	}
	extract := data.Extract{Tables: extractTables(file, plans, open)}
	return extract.Encode(newBlob([]byte(file.DisplayName())).hash)
}

// bindReaders returns readers, with each one that has parameters or runs file.Query replaced by a
// reader without parameters for each of its recorded results.
func bindReaders(readers []fileReader, file datafile.File) (bound []fileReader) {
	for _, reader := range readers {
		query := cmp.Or(file.Query, reader.source.Query)
		queries := []string{query}
		if params, _ := data.ParseParameters(query); params != nil {
			queries = file.Recording.ListBoundQueries(query)
		}
		for _, query := range queries {
			if query != reader.source.Query {
				reader.source = new(*reader.source)
				reader.source.Query = query
			}
			bound = append(bound, reader)
		}
	}
	return bound
}
