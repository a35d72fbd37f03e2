package data

import (
	"context"
	"io"
	"slices"
	"strconv"
)

// A cancelableReaderAt fails each read of source once ctx is done.
type cancelableReaderAt struct {
	ctx    context.Context
	source io.ReaderAt
}

func (r cancelableReaderAt) ReadAt(buffer []byte, offset int64) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.ReadAt(buffer, offset)
}

// openExcel opens the sheet that opts selects in the workbook in. An error without a code becomes
// Corrupt.
func (t *Table) openExcel(in *input, opts Options) error {
	content, err := in.getRandomAccess()
	if err != nil {
		return err
	}
	content = io.NewSectionReader(cancelableReaderAt{t.ctx, content}, 0, content.Size())
	book, err := openWorkbook(content)
	if err == nil {
		err = t.openSheet(book, opts)
	}
	if err != nil {
		return wrapWorkbookError(err)
	}
	return nil
}

// A sheetSample is a sheet and the header detected in its first rows.
type sheetSample struct {
	sheet
	headerGuess
	mergedRanges []cellRange
	rank         int // from Options.rankTable
	width        int // the most cells in a sampled row, from the header onward
}

// sampleSheet reads up to MaxHeaderRows rows of candidate, and detects its header.
func (b *workbook) sampleSheet(candidate sheet, opts Options) (sheetSample, error) {
	mergedRanges, err := b.readMergedRanges(candidate.part)
	if err != nil {
		return sheetSample{}, err
	}
	source, _, err := b.openPart(candidate.part)
	if err != nil {
		return sheetSample{}, err
	}
	sample, err := newSheetReader(b, source, mergedRanges).readSample()
	if err != nil {
		return sheetSample{}, err
	}
	found := sheetSample{sheet: candidate, headerGuess: guessHeader(sample, opts), mergedRanges: mergedRanges}
	found.rank = opts.rankTable(found.names)
	for _, row := range sample[found.rowIndex:] {
		found.width = max(found.width, len(row.Cells))
	}
	return found, nil
}

// computeScore ranks a sheet by its number of known column names. With none, a table of several
// columns ranks above a single column of notes.
func (r sheetSample) computeScore() int {
	if r.rank > 0 {
		return 1 + r.rank
	}
	return min(r.shapeScore, 1)
}

// requiresExplicitName reports whether s is read only if it is named: it is hidden, or is the
// summary in an output workbook.
func (s sheet) requiresExplicitName() bool {
	return s.State != "" && s.State != "visible" || s.Name == SummarySheet
}

// chooseSheet returns opts.Sheet if that is set, and otherwise the visible sheet with the
// highest score. A tie is an error.
func (b *workbook) chooseSheet(opts Options) (sheetSample, error) {
	sheets := slices.DeleteFunc(slices.Clone(b.sheets), sheet.requiresExplicitName)
	if opts.Sheet != "" {
		i, err := opts.findSheet(listSheetNames(b.sheets))
		if err != nil {
			return sheetSample{}, err
		}
		sheets = b.sheets[i : i+1]
	}
	var best sheetSample
	var tied []sheet
	for _, s := range sheets {
		switch r, err := b.sampleSheet(s, opts); {
		case err != nil:
			return r, err
		case r.names == nil:
		case tied == nil || r.computeScore() > best.computeScore():
			best = r
			tied = []sheet{s}
		case r.computeScore() == best.computeScore():
			tied = append(tied, s)
		}
	}
	switch len(tied) {
	case 0:
		return best, &Error{Code: NoHeader}
	case 1:
		return best, nil
	}
	return best, &Error{Code: AmbiguousSheet, Names: listSheetNames(tied)}
}

func listSheetNames(sheets []sheet) (names []string) {
	for _, s := range sheets {
		names = append(names, s.Name)
	}
	return names
}

// openSheet chooses a sheet of b, and prepares t to read the rows after its header.
func (t *Table) openSheet(b *workbook, opts Options) error {
	chosen, err := b.chooseSheet(opts)
	if err != nil {
		return err
	}
	r, size, err := b.openPart(chosen.part)
	if err != nil {
		return err
	}
	rows := newSheetReader(b, t.trackProgress(r, size), chosen.mergedRanges)
	for i := 0; i <= chosen.rowIndex && err == nil; i++ {
		_, err = rows.nextRow()
	}
	t.Sheet = chosen.Name
	t.HasSheets = true
	t.setHeader(chosen.headerGuess, chosen.width) // notes beside the table get an unnamed column
	read := func() (*Row, error) {
		sparse, err := rows.nextRow()
		if err != nil {
			return nil, err
		}
		row, err := sparse.expand(len(t.originalHeader))
		t.flagErrorCells(row)
		t.normalizeWidth(row)
		return row, err
	}
	t.readChunk = func() (Chunk, error) { return collectChunk(read) }
	return err
}

// flagErrorCells sets row.Err if a used column has a spreadsheet error, an uncalculated formula or
// an invalid date.
func (t *Table) flagErrorCells(row *Row) {
	for i, kind := range row.kinds {
		if kind != kindError || !t.IsColumnUsed(i) {
			continue
		}
		t.setRowError(row, Error{Code: classifyErrorCell(row.Cells[i]), Column: t.originalHeader[i], Value: row.Cells[i]})
	}
}

// classifyErrorCell returns the code for a cell of kindError with text.
func classifyErrorCell(text string) ErrorCode {
	if text == "" {
		return Uncalculated
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return InvalidDate
	}
	return ErrorCell
}
