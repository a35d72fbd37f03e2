package picture

import (
	"image"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/canvas"
)

// cardGap is the number of cells between columns of cards.
const cardGap = 3

// A cardGrid is a list of small blocks of equal height, which flow down and then across.
type cardGrid []view.Lines

// measureCard returns the size of the largest card.
func (g cardGrid) measureCard() (width, height int) {
	for _, card := range g {
		height = max(height, len(card))
		for _, line := range card {
			width = max(width, canvas.MeasureFragments(line))
		}
	}
	return width, max(1, height)
}

// countColumns returns the number of columns that fit in width, at least 1.
func (g cardGrid) countColumns(width int) int {
	cardWidth, _ := g.measureCard()
	return max(1, (width+cardGap)/(cardWidth+cardGap))
}

// draw draws the cards that fit in area, in as few columns as possible, and counts the others on
// its last line. It returns the column that follows them.
func (g cardGrid) draw(c *canvas.Canvas, context Context, area image.Rectangle) int {
	cardWidth, cardHeight := g.measureCard()
	maxColumnCount, rowCount := g.countColumns(area.Dx()), max(1, area.Dy()/cardHeight)
	if maxColumnCount*rowCount < len(g) {
		rowCount = max(1, (area.Dy()-1)/cardHeight)
		omitted := context.SprintfSpaced(catalog.MoreItems, context.FormatInt(len(g)-maxColumnCount*rowCount))
		c.DrawText(area.Min.X, area.Min.Y+rowCount*cardHeight, omitted, view.MutedTone)
		g = g[:maxColumnCount*rowCount]
	}
	columnCount := max(1, divideRoundingUp(len(g), rowCount))
	rowCount = divideRoundingUp(len(g), columnCount)
	for i, card := range g {
		for offset, line := range card {
			c.DrawFragments(area.Min.X+i/rowCount*(cardWidth+cardGap), area.Min.Y+i%rowCount*cardHeight+offset, line)
		}
	}
	return area.Min.X + columnCount*(cardWidth+cardGap)
}

func divideRoundingUp(dividend, divisor int) int { return (dividend + divisor - 1) / divisor }
