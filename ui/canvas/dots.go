package canvas

import (
	"image"
	"math"

	"idss/consult/view"
)

// A cell holds DotColumns by DotRows braille dots, whose spacing is about equal in both directions.
const (
	DotColumns = 2
	DotRows    = 4
)

const blankBraille = '\u2800'

var dotBits = [DotRows][DotColumns]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// IsBraille reports whether char is a pattern of dots.
func IsBraille(char rune) bool { return char&^0xff == blankBraille }

// SetDot adds the braille dot at dot to its cell. It replaces any character that is not braille.
func (c *Canvas) SetDot(dot image.Point, tone view.Tone) {
	if dot.X < 0 || dot.Y < 0 {
		return
	}
	x, y := dot.X/DotColumns, dot.Y/DotRows
	char := c.GetRune(x, y)
	if !IsBraille(char) {
		char = blankBraille
	}
	c.SetRune(x, y, char|dotBits[dot.Y%DotRows][dot.X%DotColumns], tone)
}

// SetRuneAtDot puts char in the cell that contains dot.
func (c *Canvas) SetRuneAtDot(dot image.Point, char rune, tone view.Tone) {
	if dot.X >= 0 && dot.Y >= 0 {
		c.SetRune(dot.X/DotColumns, dot.Y/DotRows, char, tone)
	}
}

// DrawLine draws a line of dots. Its time is proportional to its length, even where it is clipped.
func (c *Canvas) DrawLine(from, to image.Point, tone view.Tone) {
	c.DrawDottedLine(from, to, 1, tone)
}

// DrawDottedLine is like DrawLine, but draws only one in each period dots.
func (c *Canvas) DrawDottedLine(from, to image.Point, period int, tone view.Tone) {
	dx, dy := float64(to.X-from.X), float64(to.Y-from.Y)
	stepCount := max(math.Abs(dx), math.Abs(dy), 1)
	for step := 0.0; step <= stepCount; step += float64(period) {
		offset := image.Pt(int(math.Round(dx*step/stepCount)), int(math.Round(dy*step/stepCount)))
		c.SetDot(from.Add(offset), tone)
	}
}
