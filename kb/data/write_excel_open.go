package data

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/xuri/excelize/v2"
)

// openWorkbookWriter returns a writer that keeps the workbook in source, which in reads, or else a
// writer of a new workbook. source may be nil.
func openWorkbookWriter(out io.Writer, source *Source, in *Table, columns OutputColumns) (*workbookWriter, error) {
	if source == nil || !in.HasSheets || in.HeaderLine == 0 || in.info == nil || !in.info.Mode().IsRegular() {
		return openNewWorkbook(out, in, columns)
	}
	reopened := &Table{}
	in.closers = append(in.closers, reopened.Close)
	content, err := reopened.openInput(*source)
	if err != nil {
		return nil, err
	}
	if reopened.info == nil || !in.isSameFile(reopened.info) {
		return nil, errors.New("the input file was replaced while it was being read")
	}
	return openKeptWorkbook(out, content.section, in, columns)
}

// openNewWorkbook returns a writer of a new workbook, with the columns of in and then the results.
func openNewWorkbook(out io.Writer, in *Table, columns OutputColumns) (*workbookWriter, error) {
	w := &workbookWriter{input: in, isNew: true, sheetName: "Sheet1", headerRow: 1}
	for i, header := range in.Header {
		w.addColumn(OutputColumn{Name: header, NumberFormat: columns.InputFormats[i], isInput: true}, i+1, i)
	}
	for _, result := range columns.Results {
		w.addColumn(result, len(w.columns)+1, len(w.columns))
	}
	if len(w.columns) > MaxColumns {
		return nil, &Error{Code: TooManyColumns, Limit: MaxColumns}
	}
	empty, err := w.buildEmptyWorkbook()
	if err != nil {
		return nil, err
	}
	return w, w.openArchive(out, bytes.NewReader(empty), int64(len(empty)))
}

// buildEmptyWorkbook returns a workbook with a frozen header row and a summary sheet, and sets
// w.headerStyle to one of its styles.
func (w *workbookWriter) buildEmptyWorkbook() ([]byte, error) {
	book := excelize.NewFile()
	defer book.Close()
	headerStyle, styleErr := book.NewStyle(&excelize.Style{
		Font: &excelize.Font{Bold: true, Family: "Calibri", Size: 11},
		Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"E7E6E6"}},
	})
	w.headerStyle = headerStyle
	_, sheetErr := book.NewSheet(SummarySheet)
	widthErr := book.SetColWidth(SummarySheet, "A", "A", maxColumnWidth)
	paneErr := book.SetPanes(w.sheetName, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
	var content bytes.Buffer
	err := errors.Join(styleErr, sheetErr, widthErr, paneErr, book.Write(&content))
	return content.Bytes(), err
}

// openKeptWorkbook returns a writer of a copy of the workbook in content, which in reads, with the
// result columns added to in's sheet. It returns a new workbook if a copy would not be a valid .xlsx
// file.
func openKeptWorkbook(out io.Writer, content *io.SectionReader, in *Table, columns OutputColumns) (*workbookWriter, error) {
	w := &workbookWriter{input: in, sheetName: in.Sheet, headerRow: in.firstHeaderLine}
	if err := w.openArchive(out, cancelableReaderAt{in.ctx, content}, content.Size()); err != nil {
		return nil, err
	}
	if !w.archive.isPlainWorkbook() {
		return openNewWorkbook(out, in, columns)
	}
	var earlierNumbers []int
	for _, earlier := range columns.Earlier {
		earlierNumbers = append(earlierNumbers, earlier.Index+1)
	}
	usage, err := scanSheetUsage(w.archive.sheets[w.sheetName], w.headerRow, earlierNumbers)
	if err != nil {
		return nil, err
	}
	if usage.replacedFormula != "" {
		return nil, &Error{Code: FormulaInResults, Value: usage.replacedFormula}
	}
	w.positionResults(columns, usage.lastColumn)
	lastColumn := max(usage.lastColumn, w.columns[len(w.columns)-1].number)
	if lastColumn > MaxColumns {
		return nil, &Error{Code: TooManyColumns, Limit: MaxColumns}
	}
	w.headerStyle = usage.chooseHeaderStyle()
	w.dimension = "A1:" + formatCellReference(min(usage.lastRow, excelize.TotalRows), lastColumn)
	return w, nil
}

// openArchive prepares w to copy the workbook in content to out.
func (w *workbookWriter) openArchive(out io.Writer, content io.ReaderAt, size int64) (err error) {
	w.archive, err = newPackageEditor(out, io.NewSectionReader(content, 0, size))
	if err != nil {
		return err
	}
	if w.archive.sheets[w.sheetName] == nil {
		return &Error{Code: Corrupt}
	}
	w.styles, err = newStyleEditor(w.archive.styles)
	return err
}

func (w *workbookWriter) addColumn(column OutputColumn, number, cellIndex int) {
	w.columns = append(w.columns, sheetColumn{OutputColumn: column, number: number, cellIndex: cellIndex})
}

// positionResults fills w.columns, in ascending order. A result reuses its column from an earlier
// batch, or else follows lastUsedColumn. Earlier columns that are not reused are cleared.
func (w *workbookWriter) positionResults(columns OutputColumns, lastUsedColumn int) {
	reusedIndexes := columns.findReusableIndexes()
	for i, result := range columns.Results {
		if i < len(reusedIndexes) {
			w.addColumn(result, reusedIndexes[i]+1, i)
			w.columns[i].isReused = true
		} else {
			w.addColumn(result, lastUsedColumn+1, i)
		}
		lastUsedColumn = max(lastUsedColumn, w.columns[i].number)
	}
	for _, earlier := range columns.Earlier {
		if !slices.ContainsFunc(w.columns, func(column sheetColumn) bool { return column.number == earlier.Index+1 }) {
			w.addColumn(OutputColumn{}, earlier.Index+1, -1)
		}
	}
	slices.SortFunc(w.columns, func(a, b sheetColumn) int { return a.number - b.number })
}
