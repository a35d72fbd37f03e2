package report

import (
	"math"
	"slices"
)

// A pageSection is the part of a section that is on the first page, or the part that follows it.
type pageSection struct {
	Title  string
	Blocks []block
	Charts []chartRow
	// DeferredCount counts the rows and charts that are left for the continuation.
	DeferredCount int
}

// IsEmpty reports whether the section has no content on any page.
func (s pageSection) IsEmpty() bool { return len(s.Blocks)+len(s.Charts)+s.DeferredCount == 0 }

func (s pageSection) estimateHeight() float64 {
	height := 0.0
	for _, b := range s.Blocks {
		height += b.estimateHeight()
	}
	for _, charts := range s.Charts {
		height += charts.estimateHeight()
	}
	if s.DeferredCount > 0 {
		height += lineHeight
	}
	const titleWidth = pageWidth - contentWidth - 8
	return sectionPadding + max(height, blockGap+lineHeight*countLines(s.Title, textSize, titleWidth))
}

// An allocation records how much of a section is on the first page.
type allocation struct {
	section
	rowCounts   []int // by block: the number of leading rows
	chartRows   []chartRow
	isChartKept []bool // by chart row
}

// split returns the part of the section that is on the first page, and the remainder.
func (a *allocation) split() (first, rest pageSection) {
	first.Title, rest.Title = a.Title, a.Title
	for i, b := range a.Blocks {
		kept, deferred := b.Rows[:a.rowCounts[i]], b.Rows[a.rowCounts[i]:]
		if len(kept) > 0 {
			first.Blocks = append(first.Blocks, block{b.Title, b.Style, kept})
		}
		if len(deferred) > 0 {
			rest.Blocks = append(rest.Blocks, block{b.Title, b.Style, deferred})
		}
		first.DeferredCount += len(deferred)
	}
	for i, charts := range a.chartRows {
		if a.isChartKept[i] {
			first.Charts = append(first.Charts, charts)
		} else {
			rest.Charts = append(rest.Charts, charts)
			first.DeferredCount += len(charts)
		}
	}
	return first, rest
}

// A paginator allocates the height of the first page to sections.
type paginator struct {
	allocations []*allocation
	maxHeight   float64
}

// paginate splits sections into a first page of at most maxHeight and a continuation, which has
// every row and chart that does not fit. Each block gets its first rows before any gets more, and
// text takes precedence over all but the first chart that fits.
func paginate(sections []section, maxHeight float64) (firstPage, continuation []pageSection) {
	p := &paginator{maxHeight: maxHeight}
	for _, s := range sections {
		chartRows := arrangeCharts(s.charts)
		p.allocations = append(p.allocations, &allocation{s, make([]int, len(s.Blocks)), chartRows, make([]bool, len(chartRows))})
	}
	for rowCount := 1; rowCount <= rowsBeforeChart; rowCount++ {
		p.allocateRows(rowCount)
	}
	p.allocateCharts(1)
	for rowCount := rowsBeforeChart + 1; rowCount <= maxFirstPageRows; rowCount++ {
		p.allocateRows(rowCount)
	}
	p.allocateCharts(math.MaxInt)
	for _, a := range p.allocations {
		first, rest := a.split()
		firstPage = append(firstPage, first)
		if !rest.IsEmpty() {
			continuation = append(continuation, rest)
		}
	}
	return firstPage, continuation
}

// maxFirstPageRows limits the rows of one block on the first page.
const maxFirstPageRows = 80

// rowsBeforeChart is the number of rows of each block that take precedence over the first chart.
const rowsBeforeChart = 6

// isOverfull reports whether the allocated content exceeds the page.
func (p *paginator) isOverfull() bool {
	height := 0.0
	for _, a := range p.allocations {
		first, _ := a.split()
		height += first.estimateHeight()
	}
	return height > p.maxHeight
}

// allocateRows extends each block that has rowCount-1 rows on the page by one, if that fits. It
// starts with the last section, so that overrides and assumptions come first.
func (p *paginator) allocateRows(rowCount int) {
	for _, a := range slices.Backward(p.allocations) {
		for i, b := range a.Blocks {
			if a.rowCounts[i] != rowCount-1 || len(b.Rows) < rowCount {
				continue
			}
			a.rowCounts[i]++
			if p.isOverfull() {
				a.rowCounts[i]--
			}
		}
	}
}

// allocateCharts adds up to maxCount chart rows to the page, and skips those that don't fit.
func (p *paginator) allocateCharts(maxCount int) {
	for _, a := range p.allocations {
		for i := range a.chartRows {
			if a.isChartKept[i] || maxCount == 0 {
				continue
			}
			a.isChartKept[i] = true
			if p.isOverfull() {
				a.isChartKept[i] = false
			} else {
				maxCount--
			}
		}
	}
}
