package data

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"idss/kb/data/xmlscan"
)

// parallelSegmentCount is the number of segments that are parsed ahead of the current row.
// Decompression is sequential, and can't supply more.
const parallelSegmentCount = 4

// A sheetReader streams the rows of a worksheet's XML. It splits the XML at row ends, and parses
// each segment in a goroutine that ends by itself, so the reader need not be closed. What depends
// on earlier rows is then applied in order: row numbers, merged cells and array formulas.
type sheetReader struct {
	book     *workbook
	segments *xmlscan.SegmentReader
	parsing  []chan parsedSegment // in file order
	isSplit  bool                 // segments has ended or failed
	current  parsedSegment        // without the rows already returned

	line           int
	upcomingMerges []cellRange // ordered by top row
	merges, arrays openRanges
}

// newSheetReader returns a reader of the worksheet XML in source, which has mergedRanges.
func newSheetReader(b *workbook, source io.Reader, mergedRanges []cellRange) *sheetReader {
	return &sheetReader{book: b, segments: xmlscan.NewSegmentReader(source, "row", "sheetData"), upcomingMerges: mergedRanges}
}

// nextRow returns the next row that has content of its own, or io.EOF. The row's ranges are valid
// until the next call.
func (s *sheetReader) nextRow() (sparseRow, error) {
	for {
		switch {
		case len(s.current.rows) > 0:
			row := s.current.rows[0]
			s.current.rows = s.current.rows[1:]
			s.line = cmp.Or(row.line, s.line+1)
			if s.current.isInRow && len(s.current.rows) == 0 {
				continue // to the error, at this line
			}
			s.resolveRow(&row)
			if row.measureWidth() > 0 {
				return row, nil
			}
		case s.current.err != nil:
			dataErr := wrapWorkbookError(s.current.err)
			dataErr.Line = s.line
			return sparseRow{}, dataErr
		case s.current.isLast:
			return sparseRow{}, io.EOF
		default:
			s.startParsing()
			s.current = <-s.parsing[0]
			s.parsing = s.parsing[1:]
		}
	}
}

// startParsing fills s.parsing with the next segments. The end of the XML is queued as an error,
// which nextRow reaches only if no segment ends the rows.
func (s *sheetReader) startParsing() {
	for !s.isSplit && len(s.parsing) < parallelSegmentCount {
		result := make(chan parsedSegment, 1)
		s.parsing = append(s.parsing, result)
		segment, err := s.segments.ReadSegment()
		if err != nil {
			s.isSplit = true
			result <- parsedSegment{err: err}
			return
		}
		text := string(segment)
		go func() { result <- s.book.parseSegment(text) }()
	}
}

// resolveRow gives row the current line, and applies the ranges that intersect it.
func (s *sheetReader) resolveRow(row *sparseRow) {
	startedCount := 0
	for startedCount < len(s.upcomingMerges) && int(s.upcomingMerges[startedCount].top) <= s.line {
		startedCount++
	}
	s.merges.advance(s.line, s.upcomingMerges[:startedCount])
	s.upcomingMerges = s.upcomingMerges[startedCount:]
	s.arrays.advance(s.line, row.newArrays)
	row.line = s.line
	row.merges = s.merges
	row.arrays = s.arrays
	row.applyRanges()
}

// readSample returns up to MaxHeaderRows rows. Their ranges are filled up to the last column in
// which one of them has content.
func (s *sheetReader) readSample() ([]*Row, error) {
	var sparseRows []sparseRow
	width := 0
	for len(sparseRows) < MaxHeaderRows {
		row, err := s.nextRow()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		row.merges = slices.Clone(row.merges)
		row.arrays = slices.Clone(row.arrays)
		sparseRows = append(sparseRows, row)
		width = max(width, row.measureWidth())
	}
	var sample []*Row
	for _, sparse := range sparseRows {
		row, err := sparse.expand(width)
		if err != nil {
			return nil, err
		}
		sample = append(sample, row)
	}
	return sample, nil
}
