package infer

import (
	"slices"
	"strings"

	"idss/kb/value"
)

// An AnswerSource describes the table from which a fact's answer was read. It is immutable. The
// zero AnswerSource means that the user entered the answer.
type AnswerSource struct {
	File  string // the display name
	Sheet string // the worksheet or database table, if any
	// Columns holds the dotted path of each field that has a column, such as firm.age.
	Columns []string
	// Rows holds the row number of each item that is still in the answer. Items beyond its length
	// were added by the user.
	Rows []int
	// RowCount is the number of items that were read.
	RowCount int
}

// AnswerSources holds the source of each answer that was read from a file, by the path of its fact.
// It has a zero AnswerSource for each part of such an answer that the user has changed.
type AnswerSources map[string]AnswerSource

// A FileReport is the Report of a job that reads its value from a file.
type FileReport interface {
	// DescribeSource returns the table and the rows that were read.
	DescribeSource() AnswerSource
}

// A FileLocation identifies a row of a data file, or a whole table if Row is 0. The zero
// FileLocation identifies no file.
type FileLocation struct {
	File  string `json:"file,omitempty"`
	Sheet string `json:"sheet,omitempty"`
	Row   int    `json:"row,omitempty"`
}

// LocateTable returns the location of the whole table.
func (s AnswerSource) LocateTable() FileLocation { return FileLocation{File: s.File, Sheet: s.Sheet} }

// LocateItem returns the location of the item at the 0-based index, or zero if it was not read from
// the file.
func (s AnswerSource) LocateItem(index int) FileLocation {
	if index < 0 || index >= len(s.Rows) {
		return FileLocation{}
	}
	return FileLocation{s.File, s.Sheet, s.Rows[index]}
}

// hasColumn reports whether a column holds the field at the dotted path, a record that contains
// that field, or a field of it.
func (s AnswerSource) hasColumn(path string) bool {
	return slices.ContainsFunc(s.Columns, func(column string) bool {
		return strings.HasPrefix(path+".", column+".") || strings.HasPrefix(column, path+".")
	})
}

// FindAnswerSource returns the source of the fact's own answer or job result. ok is false if none
// is recorded, as for a field that was read with its record.
func (ref Ref) FindAnswerSource() (source AnswerSource, ok bool) {
	if fact, _ := ref.SelectVariant(); fact.GetDataSource() == nil || ref.findFallbackSource(fact) != FromJob {
		source, ok = ref.Record.eval.AnswerSources[ref.Path()]
		return source, ok
	}
	if result := ref.Result(); result != nil {
		if report, isFileReport := result.Report.(FileReport); isFileReport {
			return report.DescribeSource(), true
		}
	}
	return AnswerSource{}, false
}

// Locate returns the row from which r was read, or zero if it was not read from a file.
func (r *Record) Locate() FileLocation {
	source, rowRecord := r.findSource()
	return source.LocateItem(rowRecord.Index - 1)
}

// findSource returns the nearest source that is recorded for the fact that holds r or one of its
// owners, and the record of that fact that contains r.
func (r *Record) findSource() (source AnswerSource, rowRecord *Record) {
	for ; r.Owner != nil; r = r.Owner {
		if source, ok := (Ref{r.Owner, r.OwnerFact}).FindAnswerSource(); ok {
			return source, r
		}
	}
	return AnswerSource{}, r
}

// LocateAnswer returns where the fact's answer was read: a row, or a whole table for a list or a
// table without rows. It is zero if the user entered the answer. hasCell is false for a field that
// the row of its record has no column for.
func (ref Ref) LocateAnswer() (location FileLocation, hasCell bool) {
	if source, ok := ref.FindAnswerSource(); ok {
		if ref.Fact.Type.Kind == value.List && ref.Fact.HypothesisType == nil || len(source.Rows) == 0 {
			return source.LocateTable(), true
		}
		return source.LocateItem(0), true
	}
	source, rowRecord := ref.Record.findSource()
	path := ref.Fact.Name
	for record := ref.Record; record != rowRecord; record = record.Owner {
		path = record.OwnerFact.Name + "." + path
	}
	return source.LocateItem(rowRecord.Index - 1), source.hasColumn(path)
}

// IsEditedFileAnswer reports whether the fact's answer is a record or a list of records that was
// read from a file, and that the user has since changed.
func (ref Ref) IsEditedFileAnswer() bool {
	sources, path := ref.Record.eval.AnswerSources, ref.Path()
	source := sources[path]
	if source.File == "" || !ref.Answer().IsList() || ref.Fact.RecordFrame() == nil {
		return false
	}
	for other := range sources {
		if strings.HasPrefix(other, path+".") || strings.HasPrefix(other, path+"[") {
			return true
		}
	}
	return len(source.Rows) != source.RowCount || len(ref.Records()) != source.RowCount
}
