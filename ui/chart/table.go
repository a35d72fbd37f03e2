package chart

import (
	"strings"

	"charm.land/lipgloss/v2"

	"idss/ui/canvas"
	"idss/ui/layout"
	"idss/ui/theme"
)

const (
	dividerWidth      = 3
	minTruncatedWidth = 8
	maxRowHeight      = 4
)

// Table draws rows below the titles of columns; missing cells are blank. If it exceeds width, a single row
// is drawn as a column of titles and a column of cells. Otherwise it wraps the longest text, as far as
// height allows, then drops columns from the right.
func Table(styles theme.Theme, columns []Column, rows [][]string, width, height int) string {
	if len(columns) == 0 {
		return ""
	}
	if len(rows) == 1 && len(columns) > 1 && len(columns) <= height && measureTable(columns, rows) > width {
		return drawTransposedRow(styles, columns, rows[0], width, height)
	}
	visible, overflow := limitRows(styles, rows, height-2)
	widths := computeColumnWidths(styles, columns, visible, width)
	spareHeight := height - 2 - len(visible) - len(overflow)
	titles := make([]string, len(columns))
	for i, column := range columns {
		titles[i] = column.Title
	}
	lines := drawRow(styles, columns, widths, titles, styles.Title, 1+spareHeight)
	spareHeight -= len(lines) - 1
	if dropped := len(columns) - len(widths); dropped > 0 {
		lines[len(lines)-1] += " " + formatOverflow(styles, dropped)
	}
	lines = append(lines, drawRule(styles, widths))
	for _, row := range visible {
		rowLines := drawRow(styles, columns, widths, row, lipgloss.Style{}, 1+spareHeight)
		spareHeight -= len(rowLines) - 1
		lines = append(lines, rowLines...)
	}
	return joinBlock(append(lines, overflow...), width, height)
}

// drawRow draws the cells of row that have widths, in style. It wraps a cell that is too wide onto at
// most maxHeight lines, and truncates the rest.
func drawRow(styles theme.Theme, columns []Column, widths []int, row []string, style lipgloss.Style, maxHeight int) []string {
	cellLines, height := make([][]string, len(widths)), 1
	for i, width := range widths {
		text := layout.Sanitize(getCellText(row, i))
		cellLines[i] = []string{text}
		if maxHeight > 1 && width >= minTruncatedWidth && canvas.MeasureText(text) > width {
			cellLines[i] = strings.Split(layout.ClipHeight(layout.Wrap(text, width), width, min(maxHeight, maxRowHeight)), "\n")
		}
		height = max(height, len(cellLines[i]))
	}
	lines := make([]string, height)
	for lineIndex := range lines {
		cells := make([]string, len(widths))
		for i, width := range widths {
			cells[i] = alignCell(columns[i], applyStyle(style, getCellText(cellLines[i], lineIndex)), width)
		}
		lines[lineIndex] = strings.Join(cells, drawDivider(styles))
	}
	return lines
}

// drawTransposedRow draws each cell of row on a line of its own, after the title of its column.
func drawTransposedRow(styles theme.Theme, columns []Column, row []string, width, height int) string {
	var titleWidth, numberWidth int
	for i, column := range columns {
		titleWidth = max(titleWidth, canvas.MeasureText(column.Title))
		if column.Numeric {
			numberWidth = max(numberWidth, canvas.MeasureText(getCellText(row, i)))
		}
	}
	titleWidth = min(titleWidth, max(width/2, width-numberWidth-dividerWidth))
	var lines []string
	for i, column := range columns {
		cell := layout.Sanitize(getCellText(row, i))
		if column.Numeric {
			cell = layout.PadLeft(cell, numberWidth)
		}
		lines = append(lines, layout.Pad(layout.Sanitize(column.Title), titleWidth)+drawDivider(styles)+cell)
	}
	return joinBlock(lines, width, height)
}

// measureTable returns the width that columns and rows take when nothing is truncated.
func measureTable(columns []Column, rows [][]string) int {
	width := -dividerWidth
	for i, column := range columns {
		_, fullWidth := measureColumn(column, rows, i)
		width += fullWidth + dividerWidth
	}
	return width
}

func drawDivider(styles theme.Theme) string { return " " + styles.Rule.Render("│") + " " }

func alignCell(column Column, text string, width int) string {
	if column.Numeric {
		return layout.PadLeft(text, width)
	}
	return layout.Pad(text, width)
}

func getCellText(row []string, i int) string {
	if i < len(row) {
		return row[i]
	}
	return ""
}

// measureColumn returns the minimum and the untruncated width of the column at index i.
func measureColumn(column Column, rows [][]string, i int) (minWidth, fullWidth int) {
	for _, row := range rows {
		fullWidth = max(fullWidth, canvas.MeasureText(getCellText(row, i)))
	}
	if column.Numeric {
		minWidth = fullWidth
	}
	fullWidth = max(fullWidth, canvas.MeasureText(column.Title))
	for word := range strings.FieldsSeq(column.Title) {
		if len(word) == canvas.MeasureText(word) { // a word in ASCII cannot be wrapped
			minWidth = max(minWidth, min(len(word), 2*minTruncatedWidth))
		}
	}
	return max(minWidth, min(fullWidth, minTruncatedWidth)), fullWidth
}

// computeColumnWidths gives the minimum width to the first column and to each other that fits, and
// distributes the remaining width evenly.
func computeColumnWidths(styles theme.Theme, columns []Column, rows [][]string, width int) []int {
	var widths, fullWidths []int
	spareWidth := width + dividerWidth
	for i := 0; i < len(columns) && spareWidth >= 0; i++ {
		minWidth, fullWidth := measureColumn(columns[i], rows, i)
		widths, fullWidths = append(widths, minWidth), append(fullWidths, fullWidth)
		spareWidth -= minWidth + dividerWidth
	}
	if spareWidth < 0 && len(columns) > 1 {
		spareWidth -= 1 + canvas.MeasureText(formatOverflow(styles, len(columns)))
	}
	for last := len(widths) - 1; spareWidth < 0 && last > 0; last-- {
		spareWidth += widths[last] + dividerWidth
		widths = widths[:last]
	}
	for before := -1; spareWidth > 0 && spareWidth != before; {
		before = spareWidth
		for i := range widths {
			if spareWidth > 0 && widths[i] < fullWidths[i] {
				widths[i]++
				spareWidth--
			}
		}
	}
	return widths
}
