package chart

import (
	"strings"

	"charm.land/lipgloss/v2"

	"idss/ui/theme"
)

// A TableLayout draws a table one line at a time, for a screen that scrolls its rows.
type TableLayout struct {
	styles  theme.Theme
	columns []Column
	widths  []int
}

// NewTableLayout fits columns into width as Table does, measuring the cells of rows.
func NewTableLayout(styles theme.Theme, columns []Column, rows [][]string, width int) TableLayout {
	return TableLayout{styles, columns, computeColumnWidths(styles, columns, rows, width)}
}

// DrawHeader draws the titles of the columns above a rule.
func (t TableLayout) DrawHeader() string {
	titles := make([]string, len(t.columns))
	for i, column := range t.columns {
		titles[i] = column.Title
	}
	return drawRow(t.styles, t.columns, t.widths, titles, t.styles.Title, 1)[0] + "\n" + drawRule(t.styles, t.widths)
}

// DrawRow draws row on one line, truncating the cells that are too wide.
func (t TableLayout) DrawRow(row []string) string {
	return drawRow(t.styles, t.columns, t.widths, row, lipgloss.Style{}, 1)[0]
}

// drawRule draws the line under the titles of columns that have widths.
func drawRule(styles theme.Theme, widths []int) string {
	rules := make([]string, len(widths))
	for i, width := range widths {
		rules[i] = strings.Repeat("─", width)
	}
	return applyStyle(styles.Rule, strings.Join(rules, "─┼─"))
}
