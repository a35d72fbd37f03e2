package picture

import (
	"math"

	"idss/consult/view"
	"idss/ui/canvas"
)

const (
	// acceptanceBarHeight is the number of lines of the bar, with the draw above and the scale below.
	acceptanceBarHeight = 3
	minAcceptanceWidth  = 24
)

type acceptancePicture struct {
	Context
	test view.AcceptanceTest
}

func (p acceptancePicture) Measure(int) Size {
	height := len(p.test.Header) + acceptanceBarHeight + len(p.test.Footer)
	return Size{MinWidth: minAcceptanceWidth, MinHeight: height, PreferredWidth: 2 * minAcceptanceWidth, PreferredHeight: height}
}

func (p acceptancePicture) Draw(width, height int) string {
	c := canvas.New(width, height)
	for y, line := range p.test.Header {
		c.DrawFragments(0, y, line)
	}
	top := len(p.test.Header)
	p.drawBar(c, top+1)
	if !math.IsNaN(p.test.Draw) {
		p.drawMarker(c, top)
	}
	for y, line := range p.test.Footer {
		c.DrawFragments(0, top+acceptanceBarHeight+y, line)
	}
	return c.Render(p.Theme)
}

// drawBar draws the accepting and rejecting parts on row y, and their labels on the next.
func (p acceptancePicture) drawBar(c *canvas.Canvas, y int) {
	c.DrawText(0, y+1, "0 "+p.test.AcceptLabel, view.MutedTone)
	c.DrawRightText(c.Width, y+1, p.test.RejectLabel+" 1", view.MutedTone)
	if math.IsNaN(p.test.Probability) {
		c.FillRow(0, y, c.Width, '─', view.FaintTone)
		return
	}
	c.FillRow(0, y, c.Width, '░', view.BadTone)
	c.FillRow(0, y, p.countAcceptingCells(c.Width), '█', view.GoodTone)
}

// countAcceptingCells returns the length of the accepting part. It is rounded so that the cell of
// the draw is on the side that the draw fell on.
func (p acceptancePicture) countAcceptingCells(width int) int {
	count := int(math.Round(p.test.Probability * float64(width)))
	switch {
	case math.IsNaN(p.test.Draw):
		return count
	case p.test.Draw < p.test.Probability:
		return max(count, p.findDrawColumn(width)+1)
	}
	return min(count, p.findDrawColumn(width))
}

func (p acceptancePicture) findDrawColumn(width int) int {
	return min(width-1, int(p.test.Draw*float64(width)))
}

// drawMarker marks the draw on row y, with its label on whichever side has room.
func (p acceptancePicture) drawMarker(c *canvas.Canvas, y int) {
	x := p.findDrawColumn(c.Width)
	if x+2+canvas.MeasureText(p.test.DrawLabel) <= c.Width {
		c.DrawText(x+2, y, p.test.DrawLabel, view.FocusTone)
	} else {
		c.DrawRightText(x-1, y, p.test.DrawLabel, view.FocusTone)
	}
	c.SetRune(x, y, '▼', view.FocusTone)
}
