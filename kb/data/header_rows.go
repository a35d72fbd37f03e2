package data

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"idss/kb/value"
)

// This file combines a header of several rows: groups above their columns, or units below them.

// maxHeaderDepth limits the rows of a header on each side of its main row.
const maxHeaderDepth = 3

// findHeaderRows returns the range of sample that forms one header with the row at mainIndex.
func findHeaderRows(sample []*Row, mainIndex int) (first, last int) {
	first, last = mainIndex, mainIndex
	for first > 0 && mainIndex-first < maxHeaderDepth && isGroupRow(sample[first-1], sample[first]) {
		first--
	}
	for last+1 < len(sample) && last-mainIndex < maxHeaderDepth {
		if !isSubheaderRow(sample[last], sample[last+1]) && !isUnitRow(sample[last+1:]) {
			break
		}
		last++
	}
	return first, last
}

// isGroupRow reports whether upper, rather than being a title, names groups of the columns of the
// header row lower. Without a merge between them, lower must lack a name of its own for a column.
func isGroupRow(upper, lower *Row) bool {
	if lower.continuesMerge() {
		return true
	}
	isCaption := func(cell string) bool { return strings.ContainsAny(cell, ":：") }
	if slices.ContainsFunc(upper.Cells, isCaption) || countOwnCells(upper) < 2 {
		return false
	}
	seen := map[string]bool{}
	for i := range max(len(upper.Cells), len(lower.Cells)) {
		name := lower.getCell(i)
		if name == "" && upper.getCell(i) != "" || seen[name] && !lower.IsMergedFromLeft(i) {
			return true
		}
		seen[name] = name != ""
	}
	return false
}

// countOwnCells counts the nonblank cells of row, and each merged range once.
func countOwnCells(row *Row) (count int) {
	for i := range row.Cells {
		if row.getCell(i) != "" && !row.IsMergedFromLeft(i) {
			count++
		}
	}
	return count
}

// isSubheaderRow reports whether lower, rather than being a record, names the columns under the
// groups of the header row upper. In text, a group is a name followed by empty cells.
func isSubheaderRow(upper, lower *Row) bool {
	if lower.continuesMerge() {
		return true
	}
	continuesGroup := func(i int) bool {
		hasEmptyCell := upper.getCell(i) == "" && (i < len(upper.Cells) || upper.kinds != nil) // a sheet omits the last ones
		return i > 0 && lower.getCell(i) != "" && lower.getCell(i-1) != "" && !lower.IsMergedFromLeft(i) && (upper.IsMergedFromLeft(i) || hasEmptyCell)
	}
	hasGroup := false
	for i := range max(len(upper.Cells), len(lower.Cells)) {
		isGrouped := continuesGroup(i) || continuesGroup(i+1)
		if !isGrouped && lower.getCell(i) != "" {
			return false
		}
		hasGroup = hasGroup || isGrouped && upper.getCell(i) != ""
	}
	isQuantity := func(cell string) bool { return isNumeric(cell) && !getPeriodPattern().MatchString(cell) }
	return lower.Err == nil && hasGroup && !slices.ContainsFunc(lower.Cells, isQuantity)
}

// getPeriodPattern matches a year, a month or a date, which can name a column.
var getPeriodPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(19|20)\d\d(-\d\d){0,2}$`) })

// unitRowLabels holds what a row of units may have above a column of text.
var unitRowLabels = []string{"", "-", "—", "unit", "units", "单位"}

// isUnitRow reports whether the first of rows has no number and no name, and has a unit above a number.
func isUnitRow(rows []*Row) bool {
	if len(rows) < 2 || slices.ContainsFunc(rows[0].Cells, isNumeric) {
		return false
	}
	isAboveNumber := func(i int) bool {
		return slices.ContainsFunc(rows[1:], func(row *Row) bool { return isNumeric(row.getCell(i)) })
	}
	for i := range rows[0].Cells {
		if cell := rows[0].getCell(i); !isAboveNumber(i) && !slices.Contains(unitRowLabels, strings.ToLower(cell)) && !strings.ContainsAny(cell, "([（【") {
			return false // a record has a name
		}
	}
	for i, cell := range rows[0].Cells {
		_, isUnit := value.ParseStatedUnit(cell)
		if isUnit && isAboveNumber(i) {
			return len(rows[0].Cells) > 1 && !slices.ContainsFunc(rows[1:], func(row *Row) bool { return isUnitCell(row.getCell(i)) })
		}
	}
	return false
}

func isUnitCell(cell string) bool {
	_, isUnit := value.ParseStatedUnit(cell)
	return isUnit && !isNumeric(cell)
}

// isNumeric reports whether cell has a digit, and otherwise only the punctuation of a number.
func isNumeric(cell string) bool {
	return strings.ContainsAny(cell, "0123456789") && strings.Trim(cell, "0123456789.,+-%() ") == ""
}

// A stackedHeader is the cells above one column, from the top down.
type stackedHeader struct {
	parts []string
	// groupCount is how many of the first parts are shared with other columns.
	groupCount int
	unit       string // in brackets, or ""
}

// stackHeaders returns the header of each column of rows.
func stackHeaders(rows []*Row) []stackedHeader {
	width := 0
	for _, row := range rows {
		width = max(width, len(row.Cells))
	}
	stacks := make([]stackedHeader, width)
	for depth, row := range rows {
		cells, isShared := spreadGroups(row, rows[depth+1:], width)
		for i, cell := range cells {
			stacks[i].add(cell, isShared[i])
		}
	}
	return stacks
}

// spreadGroups returns the cells of row with each group's name in all its columns, and whether each
// is shared by several columns. rowsBelow holds the remaining rows of the header.
func spreadGroups(row *Row, rowsBelow []*Row, width int) (cells []string, isShared []bool) {
	cells, isShared = make([]string, width), make([]bool, width)
	for i := range width {
		cells[i] = row.getCell(i)
		if i == 0 || len(rowsBelow) == 0 {
			continue
		}
		below := rowsBelow[0]
		isImplied := cells[i] == "" && row.merges == nil && below.getCell(i) != "" && below.getCell(i-1) != ""
		if isImplied || row.IsMergedFromLeft(i) {
			cells[i] = cells[i-1]
			isShared[i-1] = true
			isShared[i] = true
		}
	}
	return cells, isShared
}

// add appends cell to the stack, as a unit or as a part of the name. A lower unit replaces a higher.
func (s *stackedHeader) add(cell string, isShared bool) {
	name, unit := CutUnit(cell)
	switch {
	case cell == "" || slices.Contains(s.parts, cell):
		return
	case s.parts != nil && isUnitCell(cell):
		s.unit = " (" + strings.Trim(cell, "([（【)]）】 ") + ")"
		return
	case isUnitCell(unit):
		s.unit = " (" + unit + ")"
		cell = name
	}
	if !slices.Contains(s.parts, cell) {
		s.parts = append(s.parts, cell)
	}
	if isShared {
		s.groupCount = len(s.parts)
	}
}

// joinParts returns the whole header on one line.
func (s *stackedHeader) joinParts() string { return strings.Join(s.parts, " ") + s.unit }

// findKnownPart returns the index of the lowest part that isKnown accepts, or -1.
func (s *stackedHeader) findKnownPart(isKnown func(string) bool) int {
	for i, part := range slices.Backward(s.parts) {
		if isKnown != nil && isKnown(part) {
			return i
		}
	}
	return -1
}

// combineHeaderRows returns for each column of rows the name to match and the header to show. The
// name is the whole header if isKnown accepts that or none of its parts, and otherwise the lowest
// known part. Columns that share a name show their whole headers, so that the user can choose one.
func combineHeaderRows(rows []*Row, isKnown func(string) bool) (names, headers []string) {
	stacks := stackHeaders(rows)
	nameCounts := map[string]int{}
	isFromGroup := make([]bool, len(stacks))
	for i, stack := range stacks {
		name := stack.joinParts()
		partIndex := stack.findKnownPart(isKnown)
		if partIndex >= 0 && !isKnown(name) {
			name = stack.parts[partIndex] + stack.unit
			isFromGroup[i] = partIndex < stack.groupCount
		}
		names = append(names, name)
		bareName, _ := CutUnit(name)
		nameCounts[bareName]++
	}
	headers = slices.Clone(names)
	for i, stack := range stacks {
		bareName, _ := CutUnit(names[i])
		switch {
		case nameCounts[bareName] > 1:
			headers[i] = stack.joinParts()
		case isFromGroup[i]: // the group's other columns have names of their own, so this one is not the group's value
			headers[i] = stack.joinParts()
			names[i] = headers[i]
		}
	}
	return names, headers
}
