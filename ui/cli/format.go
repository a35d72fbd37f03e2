package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/explain"
	"idss/kb/figure"
	"idss/kb/value"
	"idss/ui/chart"
	"idss/ui/layout"
	"idss/ui/theme"
)

// The size in cells of a plot in an explanation. Its indentation counts towards plotWidth.
const plotWidth, minPlotWidth, plotHeight = 80, 40, 14

func drawIndentedPlot(plot figure.Plot, indent string) string {
	return chart.Plot(theme.Plain(), plot.Series, plot.X, plot.Y, max(plotWidth-ansi.StringWidth(indent), minPlotWidth), plotHeight)
}

// formatTrees returns expanded explanation trees as sanitized text, with no final newline.
func formatTrees(trees []*explain.Node) string {
	return strings.TrimSuffix(value.Sanitize(explain.FormatTreesWithPlots(trees, drawIndentedPlot)), "\n")
}

// joinParagraphs joins the non-empty texts with blank lines.
func joinParagraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}

const (
	columnGap = 2
	// minWrapWidth is the width of the narrowest column that alignColumns wraps.
	minWrapWidth = 20
)

// alignColumns formats rows as a table. It wraps the last column to fit in width, unless that is 0.
func alignColumns(rows [][]string, width int) string {
	columnWidths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			columnWidths[i] = max(columnWidths[i], ansi.StringWidth(cell)+columnGap)
		}
	}
	lines := make([]string, len(rows))
	for rowIndex, row := range rows {
		line := ""
		for i, cell := range row[:len(row)-1] {
			line += layout.Pad(cell, columnWidths[i])
		}
		lastCell := row[len(row)-1]
		if indent := ansi.StringWidth(line); width-indent >= minWrapWidth {
			lastCell = strings.ReplaceAll(layout.Wrap(lastCell, width-indent), "\n", "\n"+strings.Repeat(" ", indent))
		}
		lines[rowIndex] = strings.TrimRight(line+lastCell, " ")
	}
	return strings.Join(lines, "\n")
}

// formatCount returns count followed by the English noun, in the plural unless count is 1.
func formatCount(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
