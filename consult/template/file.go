package template

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/xuri/excelize/v2"

	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
)

// ErrFilledIn is the error for a write over a template that has rows.
var ErrFilledIn = catalog.NewError(catalog.TemplateFilledIn)

// IsSupportedPath reports whether the extension of path is that of a format with a header row.
func IsSupportedPath(path string) bool {
	format, isRecognized := data.DetectFormat(path)
	return isRecognized && format != data.JSONLines
}

// Write writes t to target, whose path must be supported. A text file gets only the header. An
// earlier template is replaced while it has no rows. Once it has, even target.Force does not
// replace it.
func (t *Template) Write(ctx context.Context, target atomicfile.Target) error {
	existing := t.inspectFile(ctx, target.Path)
	if existing.hasEveryColumn && existing.hasRows {
		return &fs.PathError{Op: "write", Path: target.Path, Err: ErrFilledIn}
	}
	target.IsEarlierOutput = func(path string) bool { return t.isEmptyTemplate(ctx, path) }
	var content bytes.Buffer
	if err := t.encode(&content, target.Path); err != nil {
		return err
	}
	return atomicfile.Write(ctx, atomicfile.Output{Target: target, Content: content.Bytes()})
}

// encode writes t to out, in the format that the extension of path selects.
func (t *Template) encode(out io.Writer, path string) error {
	format, _ := data.DetectFormat(path)
	if format == data.Excel {
		return t.writeWorkbook(out)
	}
	writer, err := data.NewFileWriter(data.OutputFile{Writer: out, Path: path, Format: format}, &data.Table{Header: t.ListHeaders()}, data.OutputColumns{})
	if err != nil {
		return err
	}
	return writer.Commit()
}

// A fileSummary compares an existing file with a Template. It is zero if the file is unreadable.
type fileSummary struct {
	hasEveryColumn bool // of the template
	// hasOnlyQuestions is true if the header is in row 1, and every column answers a question.
	hasOnlyQuestions bool
	hasRows          bool
	isWorkbook       bool
}

// inspectFile reads the header and the first row of the file at path, if it is a regular file.
func (t *Template) inspectFile(ctx context.Context, path string) fileSummary {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return fileSummary{}
	}
	table, err := data.Open(ctx, data.NewFileSource(path), data.Options{IsKnown: t.find.IsKnownHeader})
	if err != nil {
		return fileSummary{}
	}
	defer table.Close()
	layout, err := columns.MatchColumns(table, t.find)
	if err != nil {
		return fileSummary{}
	}
	summary := fileSummary{
		hasEveryColumn:   !slices.ContainsFunc(t.Columns, func(column Column) bool { return layout.FindColumn(column.Question) == nil }),
		hasOnlyQuestions: table.HeaderLine == 1 && len(layout.Columns) == len(table.Header),
		isWorkbook:       table.HasSheets,
	}
	for _, err := range table.Rows() {
		summary.hasRows = true
		summary.hasEveryColumn = summary.hasEveryColumn && err == nil // Force may replace a damaged file
		break
	}
	return summary
}

// isEmptyTemplate reports whether the file at path has nothing that a user added: no row, no
// column other than a question's, and no other sheet.
func (t *Template) isEmptyTemplate(ctx context.Context, path string) bool {
	existing := t.inspectFile(ctx, path)
	if !existing.hasOnlyQuestions || existing.hasRows {
		return false
	}
	if !existing.isWorkbook {
		return true
	}
	book, err := excelize.OpenFile(path)
	if err != nil {
		return false
	}
	defer book.Close()
	return len(slices.DeleteFunc(book.GetSheetList(), func(sheet string) bool { return sheet == choicesSheet })) == 1
}
