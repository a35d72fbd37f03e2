package inventory

import (
	"context"
	"errors"
	"strings"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

// A Preview holds the first rows of a table. Its texts are safe to write to a terminal.
type Preview struct {
	Sheet string
	// Arguments holds the parameters of a query as "name = value". They are those of the first record.
	Arguments  []string
	Header     []string
	Rows       [][]string
	IsComplete bool
	Err        error
}

// The limits of ReadPreviews.
const maxPreviewRows, maxPreviewSheets = 200, 20

// ReadPreviews returns the preview of d, or one for each sheet or table of an unused file.
func (d *Data) ReadPreviews(ctx context.Context) (previews []Preview) {
	if d.source != nil {
		return []Preview{d.readSource(ctx)}
	}
	readSheet := func(sheet string) Preview {
		return readPreview(datafile.File{Path: d.Path}.Open(ctx, data.Options{FileOptions: kb.FileOptions{Sheet: sheet}}))
	}
	first := readSheet("")
	dataErr, ok := errors.AsType[*data.Error](first.Err)
	if !ok || dataErr.Code != data.AmbiguousSheet {
		return []Preview{first}
	}
	for _, sheet := range dataErr.Names[:min(len(dataErr.Names), maxPreviewSheets)] {
		previews = append(previews, readSheet(sheet))
	}
	return previews
}

// readSource previews the table as its first base reads it.
func (d *Data) readSource(ctx context.Context) Preview {
	sess := d.Uses[0].Base.Version.NewSession(session.Unattended)
	args := make([]value.Value, len(d.source.Values))
	var arguments []string
	err := sess.RunWithContext(ctx, func() { arguments = d.evalArguments(sess, args) })
	if err != nil {
		return Preview{Err: err}
	}
	preview := readPreview(sess.Files().Open(ctx, d.source, args, d.getHeaderMatcher()))
	preview.Arguments = arguments
	return preview
}

// evalArguments sets args to the query's parameters in the first record, and formats them.
func (d *Data) evalArguments(sess *session.Session, args []value.Value) (arguments []string) {
	if len(args) == 0 {
		return nil
	}
	ref, exists := findFirstInstance(sess, d.reader)
	for i, node := range d.source.Values {
		args[i] = value.NA
		if exists {
			args[i] = ref.Record.EvalFormula(node)
		}
		text := "NULL"
		if args[i].IsConcrete() {
			text = string(datafile.ToCell(nil, node.Type, args[i]).Text)
		}
		arguments = append(arguments, value.SanitizeLine(d.source.Params[i]+" = "+text))
	}
	return arguments
}

// getHeaderMatcher returns the test by which the reader finds its header and sheet, or nil.
func (d *Data) getHeaderMatcher() func(header string) bool {
	if d.reader == nil {
		return nil
	}
	if reader, ok := d.reader.Job.(kb.ColumnJob); ok {
		return reader.HasColumn
	}
	return columns.NewFactFinder(d.reader).IsKnownHeader
}

// readPreview takes the results of opening a table, and closes that table.
func readPreview(table *data.Table, err error) Preview {
	if err != nil {
		return Preview{Err: err}
	}
	sample, err := table.ReadSample(maxPreviewRows)
	if err != nil {
		return Preview{Err: err}
	}
	preview := Preview{Sheet: value.SanitizeLine(table.Sheet), Header: sanitizeLines(table.Header), IsComplete: sample.IsComplete}
	for _, row := range sample.Rows {
		preview.Rows = append(preview.Rows, sanitizeLines(row.Cells))
	}
	return preview
}

func sanitizeLines(texts []string) (lines []string) {
	for _, text := range texts {
		lines = append(lines, value.SanitizeLine(strings.TrimSpace(text)))
	}
	return lines
}
