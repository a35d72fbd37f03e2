package report

import (
	"html/template"
	"math"
	"slices"

	"idss/kb/figure"
)

// A drawnChart is a chart at its width on the page. SVG is empty if it is shown as a table.
type drawnChart struct {
	chart
	SVG    template.HTML
	height float64
}

// A chartRow is one chart at full width, or two narrow ones side by side.
type chartRow []drawnChart

// arrangeCharts draws charts in order, and pairs the adjacent ones that are narrow.
func arrangeCharts(charts []chart) (rows []chartRow) {
	for i := 0; i < len(charts); i++ {
		if i+1 < len(charts) && charts[i].isNarrow() && charts[i+1].isNarrow() {
			rows = append(rows, chartRow{charts[i].draw(halfWidth), charts[i+1].draw(halfWidth)})
			i++
		} else {
			rows = append(rows, chartRow{charts[i].draw(contentWidth)})
		}
	}
	return rows
}

func (r chartRow) estimateHeight() (height float64) {
	for _, c := range r {
		height = max(height, c.height)
	}
	return height + blockGap
}

// isNarrow reports whether c is legible at halfWidth, with no label on more than two lines.
func (c chart) isNarrow() bool {
	const minBarLength = 120
	switch shape := c.shape.(type) {
	case figure.Bars:
		labelWidth, valueWidth := measureBarColumns(shape.Rows)
		hasSeveralMarks := slices.ContainsFunc(shape.Rows, func(bar figure.Bar) bool { return len(bar.Marks) > 1 })
		const width = halfWidth / svgScale
		const maxLabelWidth = maxLabelFraction * width
		return !hasSeveralMarks && labelWidth <= 1.6*maxLabelWidth && min(labelWidth, maxLabelWidth)+valueWidth+minBarLength+32 <= width
	case figure.Table:
		return measureTableWidth(c.Table) <= halfWidth
	}
	return false
}

func (c chart) draw(width float64) drawnChart {
	element, svgHeight := renderSVG(c.shape, c.Title, math.Round(width/svgScale))
	height := svgHeight * svgScale
	if element == "" {
		linesPerRow := math.Ceil(measureTableWidth(c.Table) / width)
		if linesPerRow > 1 { // the browser does not share the width evenly
			linesPerRow++
		}
		height = float64(len(c.Rows)+1) * (linesPerRow*lineHeight + rowPadding)
	}
	// drawText has escaped the text of element.
	return drawnChart{c, template.HTML(element), height + lineHeight*countLines(c.Title, textSize, width)}
}

// measureTableWidth estimates the width at which no cell of table wraps.
func measureTableWidth(table figure.Table) (width float64) {
	const cellPadding = 10
	for i, column := range table.Columns {
		columnWidth := measureWidth(column.Title, textSize)
		for _, cells := range table.Rows {
			if i < len(cells) {
				columnWidth = max(columnWidth, measureWidth(cells[i], textSize))
			}
		}
		width += columnWidth + cellPadding
	}
	return width
}
