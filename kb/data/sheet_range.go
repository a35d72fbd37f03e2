package data

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"idss/kb/data/xmlscan"
)

// A cellRange is a rectangle of cells. Its bounds are 1-based and inclusive.
type cellRange struct{ left, top, right, bottom int32 }

// parseCellReference returns the 1-based column of reference, such as B7 or $B$7, and the text of
// its row number. The column is outside 1 to MaxColumns if reference is invalid.
func parseCellReference(reference string) (column int, line string) {
	line = strings.TrimPrefix(reference, "$")
	for line != "" && column <= MaxColumns {
		letter := line[0] &^ ('a' - 'A')
		if letter < 'A' || letter > 'Z' {
			break
		}
		column = 26*column + int(letter-'A') + 1
		line = line[1:]
	}
	return column, strings.TrimPrefix(line, "$")
}

// parseCellRange parses reference, such as A1:C2 or A1, and reports whether it is valid. As in a
// formula, A:C is whole columns and 1:2 is whole rows.
func parseCellRange(reference string) (cellRange, bool) {
	first, last, _ := strings.Cut(reference, ":")
	left, topText := parseCellReference(first)
	right, bottomText := parseCellReference(cmp.Or(last, first))
	top, topErr := strconv.Atoi(cmp.Or(topText, "1"))
	bottom, bottomErr := strconv.Atoi(cmp.Or(bottomText, strconv.Itoa(excelize.TotalRows)))
	left = cmp.Or(left, 1)
	right = cmp.Or(right, MaxColumns)
	isValid := first != "" && topErr == nil && bottomErr == nil &&
		max(left, right) <= MaxColumns && min(top, bottom) >= 1 && max(top, bottom) <= excelize.TotalRows
	return cellRange{int32(min(left, right)), int32(min(top, bottom)), int32(max(left, right)), int32(max(top, bottom))}, isValid
}

// readMergedRanges returns the merged ranges of the worksheet part, ordered by their top row. They
// are stored after the rows, so it reads the whole part, and fails if that is truncated or has the
// wrong checksum.
func (b *workbook) readMergedRanges(part string) ([]cellRange, error) {
	source, _, err := b.openPart(part)
	if err != nil {
		return nil, err
	}
	var ranges []cellRange
	isComplete := false
	err = xmlscan.NewSegmentReader(source).ForEachSegment([]string{"mergeCell", "worksheet"}, func(s *xmlscan.Scanner) {
		for s.NextTag() {
			isComplete = s.Name == "worksheet" && s.IsEnd
			if s.Name != "mergeCell" || !s.IsStart {
				continue
			}
			merged, isValid := parseCellRange(s.GetAttribute("ref"))
			if !isValid {
				s.Fail(fmt.Errorf("the merged range %.24q is invalid", s.GetAttribute("ref")))
			}
			ranges = append(ranges, merged)
		}
	})
	if err == nil && !isComplete {
		err = io.ErrUnexpectedEOF
	}
	slices.SortStableFunc(ranges, func(a, b cellRange) int { return cmp.Compare(a.top, b.top) })
	return ranges, err
}

// An openRange is a range that intersects the current row.
type openRange struct {
	cellRange
	topLeft decodedCell // of a merged range
}

// openRanges are ordered by column, and do not overlap. No operation on them depends on the size
// of a range.
type openRanges []openRange

// search returns the index of the first range that ends at or after column.
func (o openRanges) search(column int32) int {
	i, _ := slices.BinarySearchFunc(o, column, func(r openRange, column int32) int { return cmp.Compare(r.right, column) })
	return i
}

// find returns the range that contains column, or nil.
func (o openRanges) find(column int32) *openRange {
	if i := o.search(column); i < len(o) && o[i].left <= column {
		return &o[i]
	}
	return nil
}

// advance removes the ranges that end before line, and adds those of started that contain it. It
// ignores one that overlaps an open range, which no spreadsheet allows.
func (o *openRanges) advance(line int, started []cellRange) {
	*o = slices.DeleteFunc(*o, func(r openRange) bool { return int(r.bottom) < line })
	for _, r := range started {
		i := o.search(r.left)
		overlaps := i < len(*o) && (*o)[i].left <= r.right
		if !overlaps && int(r.top) <= line && line <= int(r.bottom) {
			*o = slices.Insert(*o, i, openRange{cellRange: r})
		}
	}
}
