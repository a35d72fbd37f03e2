package picture

import (
	"image"
	"math"
	"slices"
	"strconv"

	"idss/consult/view"
	"idss/ui/canvas"
)

const (
	// bitmapTextHeight is the number of lines for the titles, the notes and the legend.
	bitmapTextHeight = 3
	bitmapGap        = 2
	minBitmapWidth   = 9
	maxBitmapScale   = 3
)

type bitmapsPicture struct {
	Context
	view.Bitmaps
}

func (p bitmapsPicture) countPixels() int {
	count := len(p.RowLabels)
	for _, panel := range p.Panels {
		count = max(count, len(panel.Pixels))
	}
	return count
}

// measureImage returns the cells of one image at scale, where a pixel is 2×scale by scale cells. At
// scale 0 a pixel is a braille dot.
func (p bitmapsPicture) measureImage(scale int) image.Point {
	rowCount := divideRoundingUp(p.countPixels(), p.ColumnCount)
	if scale == 0 {
		return image.Pt(divideRoundingUp(p.ColumnCount, canvas.DotColumns), divideRoundingUp(rowCount, canvas.DotRows))
	}
	return image.Pt(2*scale*p.ColumnCount, scale*rowCount)
}

// measureGrid returns the cells of the whole picture at scale.
func (p bitmapsPicture) measureGrid(scale int) image.Point {
	size := p.measureImage(scale)
	return image.Pt(len(p.Panels)*(max(size.X, minBitmapWidth)+bitmapGap)-bitmapGap, size.Y+bitmapTextHeight)
}

// chooseScale returns the greatest scale at which the picture fits, or 0.
func (p bitmapsPicture) chooseScale(width, height int) int {
	for scale := maxBitmapScale; scale > 0; scale-- {
		if size := p.measureGrid(scale); size.X <= width && size.Y <= height {
			return scale
		}
	}
	return 0
}

func (p bitmapsPicture) Measure(width int) Size {
	const maxPreferredHeight, maxUnscaledHeight = 20, 32
	if p.ColumnCount == 0 {
		minWidth, height := minBitmapWidth+len(p.Panels)*minBitmapWidth, len(p.RowLabels)+bitmapTextHeight
		return Size{MinWidth: minWidth, MinHeight: min(height, 8), PreferredWidth: minWidth + minBitmapWidth, PreferredHeight: height}
	}
	scale := max(p.chooseScale(width, maxPreferredHeight), min(1, p.chooseScale(width, maxUnscaledHeight)))
	least, preferred := p.measureGrid(0), p.measureGrid(scale)
	if unscaled := p.measureGrid(1); scale > 0 && unscaled.Y <= 15 {
		least = unscaled
	}
	return Size{MinWidth: least.X, MinHeight: least.Y, PreferredWidth: preferred.X, PreferredHeight: preferred.Y}
}

func (p bitmapsPicture) Draw(width, height int) string {
	c := canvas.New(width, height)
	if p.ColumnCount == 0 {
		p.drawRows(c)
	} else {
		p.drawImages(c)
	}
	return c.Render(p.Theme)
}

func (p bitmapsPicture) drawImages(c *canvas.Canvas) {
	scale := p.chooseScale(c.Width, c.Height)
	size, pitch := p.measureImage(scale), (c.Width+bitmapGap)/len(p.Panels)
	for i, panel := range p.Panels {
		area := image.Rect(i*pitch, 1, (i+1)*pitch-bitmapGap, 1+size.Y)
		drawPanelText(c, panel, area)
		origin := image.Pt(area.Min.X+(area.Dx()-size.X)/2, 1)
		for index, pixel := range panel.Pixels {
			drawPixel(c, origin, image.Pt(index%p.ColumnCount, index/p.ColumnCount), scale, pixel)
		}
	}
	if scale > 0 {
		p.drawLegend(c, size.Y+2)
	}
}

// drawPixel draws the pixel at position in an image whose top left cell is origin.
func drawPixel(c *canvas.Canvas, origin, position image.Point, scale int, pixel view.Pixel) {
	char, tone := choosePixelRune(pixel)
	x, y := origin.X+2*scale*position.X, origin.Y+scale*position.Y
	switch {
	case scale == 0 && pixel.Value > 0.5:
		c.SetDot(image.Pt(origin.X*canvas.DotColumns, origin.Y*canvas.DotRows).Add(position), tone)
	case scale == 0:
	case char == '·':
		c.SetRune(x+scale-1, y+(scale-1)/2, char, tone)
	default:
		for row := range scale {
			c.FillRow(x, y+row, 2*scale, char, tone)
		}
	}
}

func choosePixelRune(pixel view.Pixel) (rune, view.Tone) {
	switch {
	case math.IsNaN(pixel.Value):
		return '?', view.MutedTone
	case pixel.IsWrong && pixel.Value > 0.5:
		return '▒', view.BadTone
	case pixel.IsWrong:
		return '×', view.BadTone
	case pixel.Value > 0.75:
		return '█', view.AccentTone
	case pixel.Value > 0.5:
		return '▓', view.AccentTone
	}
	return '·', view.MutedTone
}

// drawRows draws each pixel on a labeled row, with its value if that is neither 0 nor 1.
func (p bitmapsPicture) drawRows(c *canvas.Canvas) {
	const maxPitch, blockWidth = 20, 3
	rowCount := max(0, min(len(p.RowLabels), c.Height-bitmapTextHeight))
	labelWidth := min(measureLabels(p.RowLabels), c.Width-len(p.Panels)*minBitmapWidth-1)
	pitch := min(maxPitch, (c.Width-labelWidth-1)/len(p.Panels))
	for y, label := range p.RowLabels[:rowCount] {
		c.DrawText(0, 1+y, truncateLabel(label, labelWidth), view.PlainTone)
	}
	if rowCount < len(p.RowLabels) {
		c.DrawText(0, 1+rowCount, "… +"+strconv.Itoa(len(p.RowLabels)-rowCount), view.MutedTone)
	}
	for i, panel := range p.Panels {
		left := labelWidth + 1 + i*pitch
		drawPanelText(c, panel, image.Rect(left, 1, left+pitch, 1+rowCount))
		x := left + (pitch-blockWidth)/2 - 1
		for y, pixel := range panel.Pixels[:min(rowCount, len(panel.Pixels))] {
			char, tone := choosePixelRune(pixel)
			if char == '█' {
				char = '▇' // leaves a gap between rows
			}
			c.FillRow(x, 1+y, blockWidth, char, tone)
			if pixel.Value > 0.005 && pixel.Value < 0.995 {
				c.DrawText(x+blockWidth+1, 1+y, formatFraction(pixel.Value), view.MutedTone)
			}
		}
	}
	p.drawLegend(c, rowCount+2)
}

// drawPanelText draws the title of panel above area, and its note below.
func drawPanelText(c *canvas.Canvas, panel view.Bitmap, area image.Rectangle) {
	title, tone, x := panel.Title, view.MutedTone, area.Min.X+area.Dx()/2
	if panel.IsFocused {
		title, tone = "▸"+title, view.FocusTone
	}
	c.DrawCenteredText(x, area.Min.Y-1, truncateLabel(title, area.Dx()), tone)
	c.DrawCenteredText(x, area.Max.Y, truncateLabel(panel.Note, area.Dx()), view.PlainTone)
}

func (p bitmapsPicture) drawLegend(c *canvas.Canvas, y int) {
	legend := view.Line{{Text: "█", Tone: view.AccentTone}, {Text: " 1  · 0", Tone: view.MutedTone}}
	hasWrongPixel := slices.ContainsFunc(p.Panels, func(panel view.Bitmap) bool {
		return slices.ContainsFunc(panel.Pixels, func(pixel view.Pixel) bool { return pixel.IsWrong })
	})
	if hasWrongPixel {
		legend = append(legend, view.Fragment{Text: "  ▒ × ", Tone: view.BadTone}, view.Fragment{Text: p.WrongLabel, Tone: view.MutedTone})
	}
	c.DrawFragments(0, y, legend)
}
