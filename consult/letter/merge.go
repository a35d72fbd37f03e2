package letter

import (
	"context"
	"slices"

	"idss/consult/batch"
	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/infer"
)

// A Merge writes a letter for each row of a table.
type Merge struct {
	// Directory is the path of the output directory.
	Directory string
	// Program is the base with the template's formulas. The batch must be of a session of it, with the
	// goals from Template.AppendGoals.
	Program *infer.Program

	template *Template
	table    *data.Table
}

// NewMerge binds template to base and the columns of table, and checks it. outputPath is a directory,
// optionally followed by a file name with formulas.
func NewMerge(template *Template, base *kb.Base, table *data.Table, outputPath string) (*Merge, error) {
	directory, err := template.parseOutputPath(outputPath)
	if err != nil {
		return nil, err
	}
	template.headers = table.Header
	program, err := template.extendBase(base)
	if err != nil {
		return nil, err
	}
	m := &Merge{Directory: directory, Program: program, template: template, table: table}
	return m, m.checkColumns()
}

// checkColumns returns an error if a variable that the template uses could denote two columns.
func (m *Merge) checkColumns() error {
	for _, v := range m.template.variables {
		var columnLabels []string
		for index, header := range m.table.Header {
			if v.header != "" && (header == v.header || toSnakeCase(header) == v.local.Name) {
				columnLabels = append(columnLabels, data.FormatColumnLetter(index))
			}
		}
		if len(columnLabels) > 1 {
			return catalog.NewError(catalog.LetterAmbiguousColumn.Fill(m.table.Name, v.local.Name, columnLabels[0], columnLabels[1]))
		}
	}
	return nil
}

// A RowResult is the outcome of one row. It is also the JSON.
type RowResult struct {
	Line   int    `json:"row"`
	Status string `json:"status"`
	// FileName is "" if the row has no letter.
	FileName string `json:"file,omitempty"`
	// Note gives the cause of a missing letter, or the assumptions behind a written one.
	Note string `json:"note,omitempty"`
	// IsRenamed is true if FileName has a suffix, because an earlier row has the same name.
	IsRenamed bool `json:"renamed,omitzero"`
}

// A renderedRow is a row's letter before it has a file name.
type renderedRow struct {
	RowResult
	stem    string
	content []byte
}

// Run writes the letters of rowBatch, a batch of the merge's table, under the policy of target. No letter
// appears unless it returns nil. The manifest is kept under cacheDirectory.
func (m *Merge) Run(ctx context.Context, rowBatch *batch.Batch, target atomicfile.Target, cacheDirectory string) (*Summary, error) {
	var manifest *Manifest // read once the directory exists and is locked
	target.IsEarlierOutput = func(path string) bool { return manifest.IsEarlierOutput(path) }
	directory, err := atomicfile.OpenDirectory(ctx, target)
	if err != nil {
		return nil, err
	}
	defer directory.Discard()
	manifest = ReadManifest(cacheDirectory, m.Directory)
	summary, names := &Summary{directory: m.Directory}, nameSet{}
	addRow := func(row renderedRow) (err error) {
		if row.Status == batch.Decided.String() {
			row.FileName, row.IsRenamed = names.reserveName(row.stem, m.template.extension, row.Line)
			manifest.Add(row.FileName, row.content)
			err = directory.Add(row.FileName, row.content)
		}
		summary.Rows = append(summary.Rows, row.RowResult)
		return err
	}
	headers := slices.Clone(m.table.Header) // the reader may append to the table's
	renderRow := func(row batch.EvaluatedRow) renderedRow { return m.renderRow(rowBatch.Printer, headers, row) }
	if err := batch.MapRows(ctx, rowBatch, renderRow, addRow); err != nil {
		return nil, err
	}
	if err := directory.Commit(ctx); err != nil {
		return nil, err
	}
	summary.remainingNames = manifest.RetainEarlierLetters()
	manifest.Save()
	return summary, nil
}

func (m *Merge) renderRow(printer i18n.Printer, headers []string, row batch.EvaluatedRow) renderedRow {
	rendered := renderedRow{RowResult: RowResult{Line: row.Line, Status: row.Status.String(), Note: row.Note}}
	if row.Status != batch.Decided {
		return rendered
	}
	r := m.template.newRenderer(printer, row.Session, func(header string) (text string, isError bool) {
		index := slices.Index(headers, header)
		if index < 0 {
			return "", false
		}
		return row.Cells[index], row.IsErrorCell(index) || columns.IsSheetError(row.Cells[index])
	})
	var err error
	rendered.content, err = r.renderBody()
	if err == nil {
		rendered.stem, err = r.renderStem()
	}
	if err != nil {
		rendered.Status = batch.Undetermined.String()
		rendered.Note = err.Error()
	}
	return rendered
}

// ListUsedHeaders returns the headers of the columns that the template reads as variables.
func (m *Merge) ListUsedHeaders() (headers []string) {
	for _, v := range m.template.variables {
		if v.header != "" {
			headers = append(headers, v.header)
		}
	}
	return headers
}
