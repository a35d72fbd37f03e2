package load

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/syntax"
	"idss/kb/value"
)

// maxCornerBytes limits the header cells that are searched for the names of two axes.
const maxCornerBytes = 500

// A twoWayGrid is a table that has conditions in its first columns and in its header, and a
// conclusion at each intersection.
type twoWayGrid struct {
	// header has the names of the first keyCount columns, and then a condition on columnAxis above
	// each column of conclusions.
	header     []tableCell
	keyCount   int
	columnAxis *syntax.Node
	rows       []tableRow
}

// findGrid returns layout as a grid, or nil if it is not one. A grid concludes one fact, which has
// no column.
func (r ruleParser) findGrid(layout tableLayout, then []*syntax.Node) *twoWayGrid {
	isConclusion := func(cell tableCell) bool { return r.splitHeader(cell.Node).name == then[0].Text }
	if len(then) > 1 || len(layout.rows) == 0 || slices.ContainsFunc(layout.header.cells, isConclusion) {
		return nil
	}
	for i := range slices.Backward(layout.header.cells[:max(len(layout.header.cells)-1, 0)]) {
		if grid := r.parseCorner(layout, i); grid != nil {
			return grid
		}
	}
	if count := len(layout.captions); count > 0 {
		if grid := r.parseSpanningAxis(layout.captions[count-1], layout.header, layout.rows); grid != nil {
			return grid
		}
	}
	return r.parseSpanningAxis(layout.header, layout.rows[0], layout.rows[1:])
}

// splitCorner returns the offsets of the separator between the two axes that text names. A
// backslash always separates. A slash or a space, which stands for a line break, does so between
// two facts of frame.
func splitCorner(frame *kb.Frame, text string) (from, to int, isCorner bool) {
	if len(text) > maxCornerBytes || matchFactWithUnit(frame, text) != nil {
		return 0, 0, false
	}
	for _, separators := range []string{`\＼`, "/／", " "} {
		for offset, char := range text {
			if !strings.ContainsRune(separators, char) {
				continue
			}
			end := offset + len(string(char))
			if separators[0] == '\\' || matchFactWithUnit(frame, text[:offset]) != nil && matchFactWithUnit(frame, text[end:]) != nil {
				return offset, end, true
			}
		}
	}
	return 0, 0, false
}

// matchFactWithUnit returns the fact of frame that text names, before any unit, or nil.
func matchFactWithUnit(frame *kb.Frame, text string) *kb.Fact {
	if fact := frame.MatchFact(text); fact != nil {
		return fact
	}
	name, unit := data.CutUnit(strings.TrimSpace(text))
	if strings.ContainsAny(unit, ")]）】") {
		return nil
	}
	return frame.MatchFact(name)
}

// parseCorner returns the grid whose header cell at index names both axes, or nil. The rows' axis
// comes first, unless the conditions fit only the other order. Two lines have no conventional order.
func (r ruleParser) parseCorner(layout tableLayout, index int) *twoWayGrid {
	corner := layout.header.cells[index]
	from, to, isCorner := splitCorner(r.builder.frame, corner.Text)
	if !isCorner {
		return nil
	}
	first, second := sliceCell(corner.Node, 0, from), sliceCell(corner.Node, to, len(corner.Text))
	var rowConditions []tableCell
	for _, row := range layout.rows {
		rowConditions = append(rowConditions, row.cells[index])
	}
	columnConditions := slices.DeleteFunc(slices.Clone(layout.header.cells[index+1:]), isSharedColumn)
	fitsInOrder := r.fitsAxis(rowConditions, first) && r.fitsAxis(columnConditions, second)
	fitsSwapped := r.fitsAxis(rowConditions, second) && r.fitsAxis(columnConditions, first)
	switch separator := corner.Text[from:to]; {
	case fitsSwapped && !fitsInOrder:
		first, second = second, first
	case fitsSwapped && separator == " ":
		r.errorf(corner.Span, `either fact could be that of the rows; write "%s \ %s" or "%[2]s \ %[1]s", with the rows' fact first`, first.Text, second.Text)
	case !strings.ContainsAny(separator, `\＼`) && !r.fitsAxis(columnConditions[:min(1, len(columnConditions))], second):
		return nil // a formula such as debt/income, in a table that lacks its conclusion
	}
	header := slices.Clone(layout.header.cells)
	header[index] = tableCell{Node: first}
	return &twoWayGrid{header: header, keyCount: index + 1, columnAxis: second, rows: layout.rows}
}

// fitsAxis reports whether each of conditions could test the fact that axis names. It is true if
// axis is a formula.
func (r ruleParser) fitsAxis(conditions []tableCell, axis *syntax.Node) bool {
	fact := r.Lookup(r.splitHeader(axis).name)
	if fact == nil || r.findParameter(axis.Text) != nil {
		return true
	}
	spec := &value.FormatSpec{Type: fact.FactType()}
	isIncompatible := func(item *syntax.Node) bool {
		if spec.Type.Kind == value.Number || spec.Type.Kind == value.Date {
			return !strings.ContainsAny(item.Text, "0123456789<>=≤≥")
		}
		operand, _, _ := strings.Cut(item.Text, "..")
		_, err := spec.Parse(strings.Trim(operand, "<>=!≤≥≠[]( "+quoteCharacters), false)
		return err != nil && !isChoice(item, spec)
	}
	return !slices.ContainsFunc(conditions, func(cell tableCell) bool {
		condition, _ := stripNegation(cell.Node, spec)
		return !isBlank(cell) && slices.ContainsFunc(splitCellItems(condition, spec), isIncompatible)
	})
}

// parseSpanningAxis returns the grid in which a cell of upper names the axis of the conditions below
// it in lower, or nil. Either row may name a column outside that range.
func (r ruleParser) parseSpanningAxis(upper, lower tableRow, rows []tableRow) *twoWayGrid {
	header := slices.Clone(lower.cells)
	for i, cell := range header {
		if cell.Text == "" {
			header[i] = upper.cells[i]
		}
	}
	end := len(header)
	for end > 0 && isSharedColumn(header[end-1]) {
		end--
	}
	start := findLastGroup(upper.cells[:end])
	if start == 0 || end-start < 2 || len(rows) == 0 {
		return nil
	}
	copy(header[start:end], lower.cells[start:end])
	isFactHeader := func(cell tableCell) bool { return r.namesFact(r.splitHeader(cell.Node).name) }
	axis := upper.cells[start]
	if !isFactHeader(axis) || isFactHeader(header[start]) && !r.fitsAxis(header[start:end], axis.Node) {
		return nil
	}
	for i, cell := range upper.cells[:start] {
		if cell.Text != header[i].Text && isFactHeader(cell) {
			return nil // lower is a rule
		}
	}
	return &twoWayGrid{header: header, keyCount: start, columnAxis: axis.Node, rows: rows}
}

// findLastGroup returns the index of the cell that spans the end of cells, or 0. Only empty cells
// follow it, or the copies that a merge leaves.
func findLastGroup(cells []tableCell) (start int) {
	for i, cell := range cells {
		if cell.Text != "" && cell.Text != cells[start].Text {
			start = i
		}
	}
	return start
}

// isSharedColumn reports whether header is that of a column that belongs to a grid's whole row,
// rather than a condition.
func isSharedColumn(header tableCell) bool {
	_, isBecause := parseBecauseHeader(header.Text)
	return isBecause || isIgnoredHeader(header.Text) && value.FoldName(header.Text) != "no" // "no" is a Boolean
}

// lowerGrid returns layout with one row for each conclusion of grid, in reading order. Each has
// the span of its conclusion. then is the name of the concluded fact.
func (r ruleParser) lowerGrid(layout tableLayout, grid *twoWayGrid, then *syntax.Node) tableLayout {
	var sharedIndexes, conclusionIndexes []int
	for i, cell := range grid.header {
		switch {
		case i < grid.keyCount || isSharedColumn(cell) || r.isRuleKeyColumn(cell, grid.columnAxis):
			sharedIndexes = append(sharedIndexes, i)
		case cell.Text == "":
			r.errorf(cell.Span, `this column has no condition; write "-" for any value`)
		default:
			conclusionIndexes = append(conclusionIndexes, i)
		}
	}
	lowered := tableLayout{file: layout.file, header: tableRow{span: layout.header.span}}
	lowered.header.cells = append(selectCells(grid.header, sharedIndexes), tableCell{Node: grid.columnAxis}, r.findConclusionHeader(layout, then))
	loweredBytes := 0
	for _, row := range grid.rows {
		for _, i := range conclusionIndexes {
			cells := append(selectCells(row.cells, sharedIndexes), grid.header[i], row.cells[i])
			for _, cell := range cells {
				loweredBytes += len(cell.Text) + 1
			}
			if loweredBytes > MaxSourceBytes {
				r.abortf(grid.columnAxis.Span, "written with one row for each cell, this grid would be larger than the limit of %d MB", MaxSourceBytes>>20)
				return lowered
			}
			lowered.rows = append(lowered.rows, tableRow{span: row.cells[i].Span, cells: cells})
		}
	}
	return lowered
}

// findConclusionHeader returns the caption of layout that names the concluded fact, as
// "Margin (%)" does, or else a cell with the name then.
func (r ruleParser) findConclusionHeader(layout tableLayout, then *syntax.Node) tableCell {
	for _, caption := range slices.Backward(layout.captions) {
		for _, cell := range caption.cells {
			if header := r.splitHeader(cell.Node); header.name == then.Text && header.unit != "" {
				return cell
			}
		}
	}
	return tableCell{Node: newCellNode(then.Text, layout.header.cells[0].Span)}
}

// selectCells returns a new slice of the cells at indexes.
func selectCells(cells []tableCell, indexes []int) []tableCell {
	selected := make([]tableCell, len(indexes))
	for i, index := range indexes {
		selected[i] = cells[index]
	}
	return selected
}
