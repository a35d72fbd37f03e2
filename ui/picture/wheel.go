package picture

import (
	"fmt"
	"image"
	"math"
	"sort"

	"idss/consult/view"
	"idss/ui/canvas"
	"idss/ui/layout"
)

const (
	// minWheelHeight is the least number of lines for a round wheel. With fewer it is a strip.
	minWheelHeight = 9
	// stripHeight is the number of lines of the strip, with its pointers and labels.
	stripHeight = 3
	// pointerLength is the number of dots that a pointer needs outside the rim.
	pointerLength = 5
)

// A wheelPicture draws a roulette wheel, with a pointer at each draw and a list of the draws.
type wheelPicture struct {
	Context
	view.Wheel
	sliceEnds []float64 // cumulative shares
}

func newWheelPicture(context Context, wheel view.Wheel) wheelPicture {
	p, total := wheelPicture{Context: context, Wheel: wheel}, 0.0
	for _, slice := range wheel.Slices {
		total += slice.Share
		p.sliceEnds = append(p.sliceEnds, total)
	}
	return p
}

func (wheelPicture) Measure(int) Size {
	return Size{MinWidth: 20, MinHeight: stripHeight + 2, PreferredWidth: 53, PreferredHeight: 16, IsElastic: true}
}

func (p wheelPicture) Draw(width, height int) string {
	c, draws := canvas.New(width, height), p.buildDrawCards()
	listWidth, _ := draws.measureCard()
	wheelHeight := min(height, (width-listWidth-cardGap)/2)
	if wheelHeight < minWheelHeight {
		p.drawStrip(c)
		draws.draw(c, p.Context, image.Rect(0, stripHeight, width, max(height, stripHeight)))
		return c.Render(p.Theme)
	}
	p.drawDisc(c, wheelHeight)
	x := 2*wheelHeight + cardGap
	c.DrawText(x, 0, layout.Truncate(p.DrawsHeading, width-x), view.MutedTone)
	x = draws.draw(c, p.Context, image.Rect(x, 1, width, height))
	p.drawRanges(c, image.Rect(x, 1, max(x, width), height))
	return c.Render(p.Theme)
}

func (p wheelPicture) buildDrawCards() (cards cardGrid) {
	for _, draw := range p.Draws {
		cards = append(cards, view.Lines{{
			{Text: fmt.Sprintf("%.3f → ", draw.Position)}, {Text: p.Slices[draw.SliceIndex].Label, Tone: view.SeriesTone(draw.SliceIndex)},
		}})
	}
	return cards
}

// drawRanges lists the interval of each slice, if they all fit in area.
func (p wheelPicture) drawRanges(c *canvas.Canvas, area image.Rectangle) {
	var cards cardGrid
	for i, slice := range p.Slices {
		cards = append(cards, view.Lines{{
			{Text: layout.Pad(slice.Label, 4), Tone: view.SeriesTone(i)},
			{Text: fmt.Sprintf("%.3f–%.3f", max(0, p.sliceEnds[i]-slice.Share), p.sliceEnds[i]), Tone: view.MutedTone},
		}})
	}
	cardWidth, _ := cards.measureCard()
	if cardWidth <= area.Dx() && len(cards) <= area.Dy()*cards.countColumns(area.Dx()) {
		cards.draw(c, p.Context, area)
	}
}

// findSlice returns the index of the slice at position.
func (p wheelPicture) findSlice(position float64) int {
	return sort.Search(len(p.sliceEnds)-1, func(i int) bool { return p.sliceEnds[i] > position })
}

// drawDisc draws the round wheel in the first height lines and 2×height columns of c.
func (p wheelPicture) drawDisc(c *canvas.Canvas, height int) {
	diameter := height * canvas.DotRows
	center := float64(diameter-1) / 2
	radius := center - pointerLength
	locateDot := func(position, distance float64) image.Point {
		sin, cos := math.Sincos(2 * math.Pi * position)
		return image.Pt(int(math.Round(center+distance*sin)), int(math.Round(center-distance*cos)))
	}
	for y := range diameter {
		for x := range diameter {
			if index, isInside := p.findSliceAtOffset(float64(x)-center, float64(y)-center, radius); isInside {
				c.SetDot(image.Pt(x, y), view.SeriesTone(index))
			}
		}
	}
	for i, slice := range p.Slices {
		labelRadius := 0.7 * radius
		if arcLength := 2 * math.Pi * labelRadius * slice.Share; arcLength >= canvas.DotColumns*3 {
			dot := locateDot(p.sliceEnds[i]-slice.Share/2, labelRadius)
			c.DrawCenteredText(dot.X/canvas.DotColumns, dot.Y/canvas.DotRows, slice.Label, view.TitleTone)
		}
	}
	pointers := []rune("▼◀▲▶") // toward the center, from each quarter of the rim
	for _, draw := range p.Draws {
		c.SetRuneAtDot(locateDot(draw.Position, radius+pointerLength-1), pointers[int(4*draw.Position+0.5)%4], view.FocusTone)
	}
}

// findSliceAtOffset returns the slice at dx, dy dots from the center of a wheel of the given radius.
// isInside is false outside the wheel, and in the gaps that separate slices without color.
func (p wheelPicture) findSliceAtOffset(dx, dy, radius float64) (index int, isInside bool) {
	const halfGap = 0.7 // in dots
	distance := math.Sqrt(dx*dx + dy*dy)
	if distance > radius || len(p.Slices) == 0 {
		return 0, false
	}
	position := math.Atan2(-dx, dy)/(2*math.Pi) + 0.5
	index = p.findSlice(position)
	toEnd := p.sliceEnds[index] - position
	return index, min(toEnd, p.Slices[index].Share-toEnd)*2*math.Pi*distance > halfGap
}

// drawStrip draws the wheel unrolled across c, with the pointers above it and the labels below.
func (p wheelPicture) drawStrip(c *canvas.Canvas) {
	scale, fills := float64(c.Width), []rune("█▒") // adjacent slices differ without color
	for i, slice := range p.Slices {
		start, end := int(math.Round((p.sliceEnds[i]-slice.Share)*scale)), int(math.Round(p.sliceEnds[i]*scale))
		if end == start {
			continue
		}
		c.FillRow(start, 1, end-start, fills[0], view.SeriesTone(i))
		fills[0], fills[1] = fills[1], fills[0]
		if canvas.MeasureText(slice.Label) < end-start {
			c.DrawCenteredText((start+end)/2, 2, slice.Label, view.SeriesTone(i))
		}
	}
	for _, draw := range p.Draws {
		c.SetRune(int(draw.Position*scale), 0, '▼', view.FocusTone)
	}
}
