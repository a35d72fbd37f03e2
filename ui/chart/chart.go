// Package chart draws the shapes of package figure as terminal text.
//
// A drawing is a pure function of a theme, data and a size in cells, which it never exceeds. In a
// small size it omits detail, and "… +3" counts the omitted items. NaN and infinite values are
// not drawn.
//
// Callers pass localized text. It is treated as untrusted and stripped of escape sequences, so
// only the theme styles a chart. Series that differ in color also differ in symbol.
package chart

import (
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/kb/figure"
	"idss/ui/canvas"
	"idss/ui/layout"
	"idss/ui/theme"
)

// The data types of package figure. A bar's mark is drawn as ┃, or as ╋ if the bar exceeds it.
type (
	Bar    = figure.Bar
	Mark   = figure.Mark
	Point  = figure.Point
	Series = figure.Series
	Axis   = figure.Axis
	Column = figure.Column
	Tile   = figure.Tile
)

// Draw draws shape in width by height cells. A plot or a route expands to fill its height, and so uses
// plotHeight instead.
func Draw(styles theme.Theme, shape figure.Shape, width, height, plotHeight int) string {
	switch s := shape.(type) {
	case figure.Bars:
		if s.ShowRange {
			return drawGauges(styles, s.Rows, width, height)
		}
		return Bars(styles, s.Rows, width, height)
	case figure.Plot:
		return Plot(styles, s.Series, s.X, s.Y, width, plotHeight)
	case figure.Route:
		return drawRoute(styles, s, width, plotHeight)
	case figure.Table:
		return Table(styles, s.Columns, s.Rows, width, height)
	case figure.Grid:
		return Grid(styles, s, width, height)
	}
	return ""
}

// IsElastic reports whether Draw expands shape to fill its height.
func IsElastic(shape figure.Shape) bool {
	switch shape.(type) {
	case figure.Plot, figure.Route:
		return true
	}
	return false
}

// MeasureWidth returns a width at which Draw neither wraps nor truncates the text in the first
// maxRows rows of shape. It returns 0 for a shape that scales to any width.
func MeasureWidth(shape figure.Shape, maxRows int) (width int) {
	switch s := shape.(type) {
	case figure.Bars:
		var labelWidth, textWidth int
		for _, bar := range s.Rows[:min(len(s.Rows), maxRows)] {
			labelWidth = max(labelWidth, canvas.MeasureText(bar.Label))
			textWidth = max(textWidth, canvas.MeasureText(bar.Text))
		}
		return labelWidth + textWidth + 4 + 2*minBarWidth
	case figure.Table:
		if len(s.Rows) != 1 {
			return measureTable(s.Columns, s.Rows[:min(len(s.Rows), maxRows)])
		}
		for i, column := range s.Columns { // a single row can be transposed
			width = max(width, 2*max(canvas.MeasureText(column.Title), canvas.MeasureText(getCellText(s.Rows[0], i)))+dividerWidth)
		}
	}
	return width
}

// joinBlock joins lines, cropped to width by height cells.
func joinBlock(lines []string, width, height int) string {
	if width <= 0 || height <= 0 {
		return ""
	}
	lines = lines[:min(height, len(lines))]
	for i, line := range lines {
		lines[i] = layout.Truncate(strings.TrimRight(line, " "), width)
	}
	return strings.Join(lines, "\n")
}

// limitRows returns the rows that fit in height lines and, if any are omitted, a line that counts them.
func limitRows[T any](styles theme.Theme, rows []T, height int) (visible []T, overflow []string) {
	if len(rows) <= height {
		return rows, nil
	}
	n := max(0, height-1)
	return rows[:n], []string{formatOverflow(styles, len(rows)-n)}
}

func formatOverflow(styles theme.Theme, n int) string {
	return applyStyle(styles.Muted, "… +"+strconv.Itoa(n))
}

// applyStyle sanitizes text, trims its trailing spaces and renders it in style.
func applyStyle(style lipgloss.Style, text string) string {
	text = strings.TrimRight(layout.Sanitize(text), " ")
	if text == "" {
		return ""
	}
	return style.Render(text)
}

func repeatSpace(n int) string { return strings.Repeat(" ", max(0, n)) }

// drawLegend lays out entries side by side on at most max(1, height) lines.
func drawLegend(styles theme.Theme, entries []string, width, height int) []string {
	var lines []string
	for i, entry := range entries {
		last, overflowWidth := len(lines)-1, 0
		isLastLine := len(lines) >= max(height, 1)
		if isLastLine && i < len(entries)-1 {
			overflowWidth = 1 + canvas.MeasureText(formatOverflow(styles, len(entries)))
		}
		switch {
		case i > 0 && canvas.MeasureText(lines[last])+3+canvas.MeasureText(entry)+overflowWidth <= width:
			lines[last] += "   " + entry
		case !isLastLine:
			lines = append(lines, entry)
		default:
			overflow := " " + formatOverflow(styles, len(entries)-i)
			lines[last] = layout.Truncate(lines[last], width-canvas.MeasureText(overflow)) + overflow
			return lines
		}
	}
	return lines
}

// An axisLabels is a line of labels separated by at least one space.
type axisLabels struct {
	width int
	line  string
}

// addLabel appends label, centered on column as far as the line's ends allow. It reports whether the label
// fit.
func (labels *axisLabels) addLabel(label string, column int) bool {
	n, used := canvas.MeasureText(label), canvas.MeasureText(labels.line)
	start := max(0, min(column-(n-1)/2, labels.width-n))
	if n > labels.width || used > 0 && start <= used {
		return false
	}
	labels.line += repeatSpace(start-used) + label
	return true
}
