package cases

import (
	"idss/kb/formula"
	"idss/kb/infer"
)

// A storedSource is the stored form of an infer.AnswerSource.
type storedSource struct {
	File     string     `json:"file,omitempty"`
	Sheet    string     `json:"sheet,omitempty"`
	Columns  []string   `json:"columns,omitempty"`
	Rows     []rowRange `json:"rows,omitempty"`
	RowCount int        `json:"row_count,omitempty"`
}

// A rowRange is a run of consecutive row numbers, which keeps the source of a long list small.
type rowRange struct {
	First int `json:"first"`
	Count int `json:"count"`
}

// encodeSources returns the stored form of sources, by the same paths.
func encodeSources(sources infer.AnswerSources) map[string]storedSource {
	stored := map[string]storedSource{}
	for path, source := range sources {
		stored[path] = storedSource{source.File, source.Sheet, source.Columns, encodeRows(source.Rows), source.RowCount}
	}
	return stored
}

func encodeRows(rows []int) (ranges []rowRange) {
	for i, row := range rows {
		if i == 0 || row != rows[i-1]+1 {
			ranges = append(ranges, rowRange{First: row})
		}
		ranges[len(ranges)-1].Count++
	}
	return ranges
}

// decodeSources is the inverse of encodeSources. It returns false if a source has more rows than a
// list can have items.
func decodeSources(stored map[string]storedSource) (infer.AnswerSources, bool) {
	sources := infer.AnswerSources{}
	for path, source := range stored {
		var rows []int
		for _, run := range source.Rows {
			if run.Count > formula.MaxItems-len(rows) {
				return nil, false
			}
			for i := range run.Count {
				rows = append(rows, run.First+i)
			}
		}
		sources[path] = infer.AnswerSource{File: source.File, Sheet: source.Sheet, Columns: source.Columns, Rows: rows, RowCount: source.RowCount}
	}
	return sources, true
}
