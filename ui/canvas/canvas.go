// Package canvas draws text, symbols and braille dots on a grid of terminal cells.
//
// Coordinates start at the top left. Whatever falls outside the grid is clipped, so callers need no
// bounds checks. Text is treated as untrusted, and only the theme styles the result.
package canvas

import (
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/view"
	"idss/ui/layout"
)

// A Canvas is a grid of cells, which are blank at first.
type Canvas struct {
	Width, Height int
	cells         []cell
}

// A cell holds one grapheme cluster, or the second half of a wide one.
type cell struct {
	char   rune   // 0 if the cell is blank
	suffix string // the rest of the cluster, such as combining marks
	tone   view.Tone
	// tint is the series tone whose color shades the background, or view.PlainTone.
	tint view.Tone
}

// continuation is the char of the cell that a wide cluster covers.
const continuation rune = -1

// New returns a canvas of width by height cells. A negative size counts as zero.
func New(width, height int) *Canvas {
	width, height = max(0, width), max(0, height)
	return &Canvas{Width: width, Height: height, cells: make([]cell, width*height)}
}

// getCell returns the cell at column x of row y, or nil if that is outside the grid.
func (c *Canvas) getCell(x, y int) *cell {
	if x < 0 || x >= c.Width || y < 0 || y >= c.Height {
		return nil
	}
	return &c.cells[y*c.Width+x]
}

// GetRune returns the character at column x of row y, or 0 if that cell is blank or outside the grid.
func (c *Canvas) GetRune(x, y int) rune {
	if target := c.getCell(x, y); target != nil {
		return target.char
	}
	return 0
}

// SetRune puts char, which must be one cell wide, at column x of row y.
func (c *Canvas) SetRune(x, y int, char rune, tone view.Tone) {
	target := c.getCell(x, y)
	if target == nil {
		return
	}
	// Overwriting half of a wide cluster erases its other half.
	if target.char == continuation {
		*c.getCell(x-1, y) = cell{tint: target.tint}
	} else if c.GetRune(x+1, y) == continuation {
		c.getCell(x+1, y).char = 0
	}
	*target = cell{char: char, tone: tone, tint: target.tint}
}

// FillRow puts char in count cells of row y, from column x.
func (c *Canvas) FillRow(x, y, count int, char rune, tone view.Tone) {
	for column := max(0, x); column < min(c.Width, x+count); column++ {
		c.SetRune(column, y, char, tone)
	}
}

// SetTint shades the background of a cell with the color of the series at seriesIndex, if the theme
// has tints.
func (c *Canvas) SetTint(x, y, seriesIndex int) {
	if target := c.getCell(x, y); target != nil {
		target.tint = view.SeriesTone(seriesIndex)
	}
}

// DrawText writes text on row y from column x, and returns the column that follows it.
func (c *Canvas) DrawText(x, y int, text string, tone view.Tone) int {
	for rest := layout.Sanitize(text); rest != ""; {
		cluster, width := ansi.FirstGraphemeCluster(rest, ansi.GraphemeWidth)
		rest = rest[len(cluster):]
		if width > 0 && c.getCell(x, y) != nil && x+width <= c.Width {
			c.setCluster(x, y, cluster, width, tone)
		}
		x += width
	}
	return x
}

func (c *Canvas) setCluster(x, y int, cluster string, width int, tone view.Tone) {
	char, size := utf8.DecodeRuneInString(cluster)
	c.FillRow(x, y, width, char, tone)
	c.getCell(x, y).suffix = cluster[size:]
	if width > 1 {
		c.getCell(x+1, y).char = continuation
	}
}

// DrawCenteredText writes text on row y, centered on column x.
func (c *Canvas) DrawCenteredText(x, y int, text string, tone view.Tone) {
	c.DrawText(x-MeasureText(text)/2, y, text, tone)
}

// DrawRightText writes text on row y, so that it ends just before column end.
func (c *Canvas) DrawRightText(end, y int, text string, tone view.Tone) {
	c.DrawText(end-MeasureText(text), y, text, tone)
}

// DrawFragments writes the fragments of line on row y from column x, and returns the column that follows.
func (c *Canvas) DrawFragments(x, y int, line view.Line) int {
	for _, fragment := range line {
		x = c.DrawText(x, y, fragment.Text, fragment.Tone)
	}
	return x
}

// MeasureText returns the number of cells that DrawText uses for text.
func MeasureText(text string) int { return ansi.StringWidth(layout.Sanitize(text)) }

// MeasureFragments returns the number of cells that DrawFragments uses for line.
func MeasureFragments(line view.Line) (width int) {
	for _, fragment := range line {
		width += MeasureText(fragment.Text)
	}
	return width
}
