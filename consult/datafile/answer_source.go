package datafile

import "idss/kb/infer"

// DescribeSource implements infer.FileReport. r must have a ReadResult.
func (r Report) DescribeSource() infer.AnswerSource {
	source := infer.AnswerSource{File: r.File.DisplayName(), Sheet: r.Table.Sheet, Rows: r.Lines, RowCount: r.RowCount}
	for _, column := range r.Columns {
		source.Columns = append(source.Columns, column.Path())
	}
	return source
}
