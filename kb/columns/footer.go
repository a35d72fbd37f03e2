package columns

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"idss/kb/data"
)

var (
	notePrefixPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^([*※(（]|制表|(prepared|compiled|checked|approved|generated|exported|printed|updated) (by|on|at|from)\b|end of |all (figures|amounts) |(figures|amounts|values) (are|in) |unaudited\b|page \d)`)
	})
	captionPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\pL[\pL ]*(：|: |:$|:\p{Han})`) })
)

// A footerDetector buffers text rows that may be notes below a table, until a data row follows
// them or the table ends.
type footerDetector struct {
	buffered   []data.Row
	lastCells  []string // the cells of the last data row
	lastLine   int      // the line of the last data row
	maxLineGap int      // the largest distance in lines between consecutive data rows
	// maxWordCounts holds the most words in each column of the first data rows.
	maxWordCounts []int
	noteLine      int // of the first certain note since the last data row, or 0
	rowCount      int
}

// bufferIfNote buffers a copy of row if it may be a note, and reports whether it did.
func (f *footerDetector) bufferIfNote(row *data.Row) bool {
	if row.Err != nil || len(f.buffered) == data.MaxHeaderRows || !isTextOnly(row.Cells) || countFilled(f.lastCells) < 2 {
		return false
	}
	copied := *row
	copied.Cells = slices.Clone(row.Cells)
	f.buffered = append(f.buffered, copied)
	return true
}

// acceptDataRow records row as a data row, and returns the rows buffered before it, which are
// therefore data too.
func (f *footerDetector) acceptDataRow(row *data.Row) (buffered []data.Row) {
	buffered = f.buffered
	f.buffered = nil
	f.lastCells = append(f.lastCells[:0], row.Cells...)
	f.maxLineGap = max(f.maxLineGap, row.Line-f.lastLine-len(buffered))
	f.lastLine = row.Line
	f.rowCount++
	f.noteLine = 0
	for i := 0; i < len(row.Cells) && f.rowCount <= data.MaxHeaderRows; i++ {
		f.maxWordCounts[i] = max(f.maxWordCounts[i], countWords(row.Cells[i]))
	}
	return buffered
}

// classifyTrailingRows returns how many of the buffered rows are records, and whether the next one
// may be either a record or a note. The rows from there on are otherwise notes.
//
// A row is a note if it follows a total (afterTotal) or a note, or is worded like a note when the last data row
// is not. Two weaker signs, an unusually large gap and unusually long text, are needed together.
func (f *footerDetector) classifyTrailingRows(afterTotal bool) (recordCount int, isAmbiguous bool) {
	line := f.lastLine + strings.Count(strings.Join(f.lastCells, ""), "\n")
	for i, row := range f.buffered {
		column := slices.IndexFunc(row.Cells, isFilled)
		text := row.Cells[column]
		hasGap := row.Line > line+f.maxLineGap
		isLong := countWords(text) > f.maxWordCounts[column]+1 && !isCapitalized(text)
		switch {
		case afterTotal, 0 < f.noteLine && f.noteLine < row.Line, isNoteText(text) && !isNoteText(f.lastCells[column]), hasGap && isLong:
			return i, false
		case hasGap, isLong:
			return i, true
		}
		line = row.Line + strings.Count(text, "\n")
	}
	return len(f.buffered), false
}

// isCapitalized reports whether every word of text begins with a capital, as in a firm's name.
func isCapitalized(text string) bool {
	return !slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return unicode.IsLetter(first) && !unicode.IsUpper(first)
	})
}

// countWords counts the words of text, and every two Chinese characters as one.
func countWords(text string) int {
	count, hanCount, isInWord := 0, 0, false
	for _, r := range text {
		isHan := r > unicode.MaxASCII && unicode.Is(unicode.Han, r)
		if isHan {
			hanCount++
		} else if r != ' ' && !isInWord {
			count++
		}
		isInWord = r != ' ' && !isHan
	}
	return count + (hanCount+1)/2
}

// IsNote reports whether row, from a sheet or a text file, is a note, judging only by its
// text, or by its being merged across the table.
func (l *Layout) IsNote(row *data.Row) bool {
	return l.Table.HeaderLine > 0 && len(row.Cells) > 1 && row.Err == nil && isTextOnly(row.Cells) &&
		(row.IsMergedCaption() || isNoteText(row.Cells[slices.IndexFunc(row.Cells, isFilled)]))
}

// IsNoteOutsideColumns reports whether row is a note, and has nothing in the columns that are read.
func (l *Layout) IsNoteOutsideColumns(row *data.Row) bool {
	for i := range l.Columns {
		if row.Cells[l.Columns[i].Index] != "" {
			return false
		}
	}
	return l.IsNote(row)
}

// isNoteText reports whether cell starts like a footnote or a caption.
func isNoteText(cell string) bool {
	cell = strings.TrimSpace(cell)
	return notePrefixPattern().MatchString(cell) || captionPattern().MatchString(cell)
}

// isTextOnly reports whether cells has a single nonblank cell that contains letters, or only
// captions such as "Checked: Wu". A caption's text may be in the next cell.
func isTextOnly(cells []string) bool {
	switch countFilled(cells) {
	case 0:
		return false
	case 1:
		return strings.ContainsFunc(cells[slices.IndexFunc(cells, isFilled)], unicode.IsLetter)
	}
	expectsText := false
	for _, cell := range cells {
		cell = strings.TrimSpace(cell)
		if cell == "" {
			continue
		}
		if !expectsText && (!strings.ContainsAny(cell, ":：") || !captionPattern().MatchString(cell)) {
			return false
		}
		expectsText = strings.TrimRight(cell, ":：") != cell
	}
	return true
}

func countFilled(cells []string) (n int) {
	for _, cell := range cells {
		if isFilled(cell) {
			n++
		}
	}
	return n
}
