package picture

import (
	"image"
	"math"
	"strconv"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/canvas"
)

const (
	// unitTextHeight is the number of lines of a unitLayersPicture that are not for its edges.
	unitTextHeight = 9
	// minNumberPitch is the least distance between units at which their numbers are written.
	minNumberPitch = 3
)

var probabilityBars = []rune("▁▂▃▄▅▆▇█")

type unitLayersPicture struct {
	Context
	view.UnitLayers
}

func (p unitLayersPicture) Measure(int) Size {
	return Size{MinWidth: 36, MinHeight: unitTextHeight + 3, PreferredWidth: 4 * len(p.Hidden.Units), PreferredHeight: unitTextHeight + 7, IsElastic: true}
}

// A unitRow spaces the first count units of a layer evenly.
type unitRow struct{ left, pitch, count int }

func newUnitRow(layer view.UnitLayer, width int) unitRow {
	count := max(0, min(len(layer.Units), width))
	pitch := width / max(1, count)
	return unitRow{(width - pitch*count + pitch) / 2, pitch, count}
}

func (r unitRow) getColumn(index int) int { return r.left + index*r.pitch }

func (p unitLayersPicture) Draw(width, height int) string {
	c := canvas.New(width, height)
	hidden, visible := newUnitRow(p.Hidden, width), newUnitRow(p.Visible, width)
	hiddenY, visibleY := 2, height-unitTextHeight+3
	p.drawEdges(c, hidden, visible, hiddenY+1, visibleY)
	p.drawTitle(c, p.Hidden, hidden, 0)
	drawStochasticUnits(c, p.Hidden, hidden, hiddenY, hiddenY-1)
	drawStochasticUnits(c, p.Visible, visible, visibleY, visibleY+1)
	p.drawNames(c, visible, visibleY+2)
	p.drawTitle(c, p.Visible, visible, height-2)
	c.DrawText(0, height-1, truncateLabel(p.Sprintf(catalog.UnitLegend), width), view.MutedTone)
	return c.Render(p.Theme)
}

// drawEdges draws edges in the rows from top to just above bottom, at most one for each row.
func (p unitLayersPicture) drawEdges(c *canvas.Canvas, hidden, visible unitRow, top, bottom int) {
	edges := p.Edges[:max(0, min(len(p.Edges), bottom-top))]
	for i := len(edges) - 1; i >= 0; i-- {
		edge := edges[i]
		if edge.Hidden >= hidden.count || edge.Visible >= visible.count {
			continue
		}
		period, tone := 1, selectWeightTone(edge.Weight)
		if edge.Weight < 0 {
			period = 3
		}
		if edge.IsFocused {
			tone = view.FocusTone
		}
		from := image.Pt(hidden.getColumn(edge.Hidden)*canvas.DotColumns, top*canvas.DotRows)
		to := image.Pt(visible.getColumn(edge.Visible)*canvas.DotColumns, bottom*canvas.DotRows-1)
		c.DrawDottedLine(from, to, period, tone)
	}
}

func (p unitLayersPicture) drawTitle(c *canvas.Canvas, layer view.UnitLayer, row unitRow, y int) {
	title, tone := layer.Title, view.MutedTone
	if row.count < layer.UnitCount {
		title += " (" + strconv.Itoa(row.count) + "/" + strconv.Itoa(layer.UnitCount) + ")"
	}
	if layer.IsFocused {
		title, tone = "▸"+title, view.FocusTone
	}
	c.DrawCenteredText(c.Width/2, y, truncateLabel(title, c.Width), tone)
}

// drawNames writes the names of the visible units on two lines, alternately, if there is room.
func (p unitLayersPicture) drawNames(c *canvas.Canvas, row unitRow, y int) {
	if row.pitch < minNumberPitch {
		return
	}
	for i, name := range p.VisibleNames[:min(row.count, len(p.VisibleNames))] {
		x := row.getColumn(i)
		left, right := max(0, x-row.pitch+1), min(c.Width, x+row.pitch)
		name = truncateLabel(name, right-left)
		width := canvas.MeasureText(name)
		c.DrawText(max(left, min(x-width/2, right-width)), y+i%2, name, view.PlainTone)
	}
}

func drawStochasticUnits(c *canvas.Canvas, layer view.UnitLayer, row unitRow, stateY, probabilityY int) {
	for i, unit := range layer.Units[:row.count] {
		x := row.getColumn(i)
		switch {
		case math.IsNaN(unit.State):
			c.SetRune(x, stateY, '◌', view.MutedTone)
		case unit.State > 0.5:
			c.SetRune(x, stateY, '●', view.GoodTone)
		default:
			c.SetRune(x, stateY, '○', view.PlainTone)
		}
		switch {
		case math.IsNaN(unit.Probability):
		case row.pitch > minNumberPitch:
			c.DrawCenteredText(x, probabilityY, formatFraction(unit.Probability), view.PlainTone)
		default:
			c.SetRune(x, probabilityY, probabilityBars[int(math.Round(unit.Probability*float64(len(probabilityBars)-1)))], view.AccentTone)
		}
	}
}
