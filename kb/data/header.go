package data

import (
	"cmp"
	"slices"
	"strings"
)

// A headerGuess is the most likely header in a sample of rows, for one delimiter or one sheet.
type headerGuess struct {
	rowIndex    int // index in the sample of the header's last row
	line        int
	firstLine   int      // of the header's first row
	names       []string // for matching, as in ColumnName.Text; nil if the sample is empty
	headers     []string // for display, as in Table.Header
	statedUnits []string
	leadingRows []*Row // nil without Options.IncludeLeadingRows
	knownCount  int    // the number of names that Options.IsKnown accepts
	shapeScore  int    // higher if the rows from there on resemble a multi-column table
}

// guessHeader picks the first row of sample with the most names that opts.IsKnown accepts. If there
// are none, it picks the first row that is not a title. It adds the rows that continue that one.
func guessHeader(sample []*Row, opts Options) headerGuess {
	if len(sample) == 0 {
		return headerGuess{}
	}
	isKnown := opts.applyMappings(opts.IsKnown)
	var g headerGuess
	mainIndex := countTitleRows(sample)
	for i, row := range sample {
		if n := countKnownNames(row, isKnown); n > g.knownCount {
			mainIndex = i
			g.knownCount = n
		}
	}
	first, last := findHeaderRows(sample, mainIndex)
	if opts.IncludeLeadingRows {
		first = mainIndex
		last = mainIndex
		g.leadingRows = sample[:mainIndex+1]
	}
	g.rowIndex = last
	g.line = sample[last].Line
	g.firstLine = sample[first].Line
	g.statedUnits = findStatedUnits(sample[:first])
	g.names = trimCells(sample[mainIndex].Cells)
	g.headers = g.names
	if first < last {
		g.names, g.headers = combineHeaderRows(sample[first:last+1], isKnown)
	}
	g.unnameMergedColumns(sample[last:])
	for _, row := range sample[g.rowIndex:] {
		if row.Err != nil || len(row.Cells) < 2 || len(g.names) < 2 {
			continue
		}
		g.shapeScore++
		if len(row.Cells) == len(g.names) {
			g.shapeScore++
		}
	}
	return g
}

// unnameMergedColumns clears the name of each column that only widens the one before it: in rows,
// which begin with the header's last, it has no value of its own.
func (g *headerGuess) unnameMergedColumns(rows []*Row) {
	for i := range g.names {
		hasOwnValue := func(row *Row) bool { return row.getCell(i) != "" && !row.IsMergedFromLeft(i) }
		if rows[0].IsMergedFromLeft(i) && !slices.ContainsFunc(rows, hasOwnValue) {
			g.names[i] = ""
			g.headers[i] = ""
		}
	}
}

// setHeader gives t the header of g, with unnamed columns up to width.
func (t *Table) setHeader(g headerGuess, width int) {
	t.Header = resize(g.headers, max(width, len(g.headers)))
	t.HeaderLine = g.line
	t.firstHeaderLine = g.firstLine
	t.StatedUnits = g.statedUnits
	t.leadingRows = g.leadingRows
	for _, name := range g.names {
		t.Names = append(t.Names, ColumnName{Text: name})
	}
}

// rankTable returns how well a sheet or a database table with the column names suits the caller.
// Equal ranks are ambiguous. It is 0 if no name is known, and otherwise at least 1.
func (o Options) rankTable(names []string) int {
	knownCount := countKnownNames(&Row{Cells: names}, o.applyMappings(o.IsKnown))
	if o.IsRequired == nil || knownCount == 0 {
		return knownCount
	}
	return 1 + countKnownNames(&Row{Cells: names}, o.applyMappings(o.IsRequired))
}

// compareGuesses orders guesses by known names, then shape, then column count.
func compareGuesses(a, b headerGuess) int {
	return cmp.Or(a.knownCount-b.knownCount, a.shapeScore-b.shapeScore, len(a.names)-len(b.names))
}

// countTitleRows counts the leading rows of sample that have at most half as many nonblank
// cells as the median row.
func countTitleRows(sample []*Row) int {
	filled := make([]int, len(sample))
	for i, row := range sample {
		filled[i] = len(slices.DeleteFunc(slices.Clone(row.Cells), isBlank))
	}
	median := slices.Sorted(slices.Values(filled))[len(filled)/2]
	return max(0, slices.IndexFunc(filled, func(n int) bool { return 2*n > median }))
}

// countKnownNames counts the distinct cells of row that isKnown accepts. isKnown may be nil.
func countKnownNames(row *Row, isKnown func(string) bool) int {
	found := map[string]bool{}
	for _, name := range trimCells(row.Cells) {
		if isKnown != nil && name != "" && isKnown(name) {
			found[name] = true
		}
	}
	return len(found)
}

func trimCells(cells []string) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = strings.TrimSpace(cell)
	}
	return names
}

// findSheet returns the index of o.Sheet in names, ignoring case.
func (o Options) findSheet(names []string) (int, error) {
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, o.Sheet) })
	if i < 0 {
		return 0, &Error{Code: NoSuchSheet, Value: o.Sheet, Names: names}
	}
	return i, nil
}
