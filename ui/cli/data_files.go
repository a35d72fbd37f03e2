package cli

import (
	"errors"
	"strings"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

// isFileAnswer reports whether text is @FILE, and a file can answer the question at path.
func isFileAnswer(sess *session.Session, path, text string) bool {
	fact := sess.LookUpFact(path)
	return strings.HasPrefix(text, "@") && fact != nil && session.AcceptsFile(fact)
}

// isSampleAnswer reports whether text is @sample, and the question at path has a sample. A file
// of that name is written @./sample.
func isSampleAnswer(sess *session.Session, path, text string) bool {
	fact := sess.LookUpFact(path)
	return text == "@sample" && fact != nil && fact.GetDataSource() != nil
}

// answerWithFile answers the question at path with text, which is @FILE, and notes what was read.
func (f *dataFileFlags) answerWithFile(a *app, sess *session.Session, path, text string) error {
	file := datafile.File{Path: session.NormalizeTypedPath(text[1:], a.homeDirectory)}
	file.FileOptions = f.getAnswerOptions(file.Path)
	if file.Path == "" {
		return usageError{errors.New(a.printer.Sprintf(catalog.FileUnnamed))}
	}
	if isSampleAnswer(sess, path, text) {
		_, err := session.AnswerWithFile(a.ctx, sess, path, datafile.File{})
		return err
	}
	report, err := session.AnswerWithFile(a.ctx, sess, path, file)
	if err != nil {
		return err
	}
	if report.ReadResult == nil { // the file is read once the parameters of its query are known
		f.appliedMappings = append(f.appliedMappings, file.Columns...)
		return nil
	}
	f.recordMappings(report.Table, columns.NewFactFinder(sess.LookUpFact(path)).IsKnownHeader)
	if file.Sheet != "" {
		warnUnusedSheet(a.console, report.Table)
	}
	a.note(strings.Join(a.printer.FormatReadSummary(value.SanitizeLine(file.DisplayName()), report.ReadResult), "\n"))
	return nil
}

// warnUnusedSheet warns if a sheet is named for table and its file has none. That is not an error,
// because --sheet can apply to all the files of a command.
func warnUnusedSheet(out *console, table *data.Table) {
	if table.GetOptions().Sheet != "" && !table.HasSheets {
		out.note(out.printer.Sprintf(catalog.SheetUnused, value.SanitizeLine(table.Name)))
	}
}

// noteInputSheet names the sheet from which table, a command's main input, is read.
func noteInputSheet(out *console, table *data.Table) {
	warnUnusedSheet(out, table)
	if table.Sheet != "" {
		out.note(out.printer.Sprintf(catalog.ReadingSheet, out.printer.FormatSheetOf(value.SanitizeLine(table.Name), table)))
	}
}
