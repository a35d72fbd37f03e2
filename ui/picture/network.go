package picture

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/canvas"
)

const (
	// detailedUnitHeight is the number of lines of a unit with its detail above and its value below.
	detailedUnitHeight = 3
	// maxDrawnEdges limits the edges into a layer to the strongest. All are labeled if there are at most
	// maxLabeledEdges and they have room, and otherwise up to strongestLabelCount are.
	maxDrawnEdges, maxLabeledEdges, strongestLabelCount = 24, 12, 3
	// cellsPerLabelCell is the area between two layers that each cell of a label needs to be legible.
	cellsPerLabelCell = 5
	// An edge below weakEdgeFraction of the strongest in its layer is faint.
	weakEdgeFraction = 0.25
)

type networkPicture struct {
	Context
	network view.Network
}

func (p networkPicture) countWidestLayer() (unitCount int) {
	for _, layer := range p.network.Layers {
		unitCount = max(unitCount, len(layer.Units))
	}
	return unitCount
}

func (p networkPicture) Measure(int) Size {
	const minLayerWidth, preferredLayerWidth, minHeight, labeledHeight, maxHeight = 9, 17, 7, 13, 21
	layerCount, unitCount := len(p.network.Layers), p.countWidestLayer()
	size := Size{MinWidth: minLayerWidth * layerCount, MinHeight: minHeight, PreferredWidth: preferredLayerWidth * layerCount, IsElastic: true}
	if layerCount > 2 && unitCount*detailedUnitHeight < labeledHeight {
		size.MinHeight = labeledHeight
	}
	size.PreferredHeight = min(max(size.MinHeight, 5*unitCount+1), maxHeight)
	return size
}

// A networkDrawing is a networkPicture at one size.
type networkDrawing struct {
	networkPicture
	*canvas.Canvas
	// centers holds the cell of each visible unit of each layer.
	centers   [][]image.Point
	nameWidth int
	// isDetailed is true if each unit has detailedUnitHeight lines.
	isDetailed bool
}

func (p networkPicture) Draw(width, height int) string {
	d := &networkDrawing{networkPicture: p, Canvas: canvas.New(width, height)}
	d.arrangeUnits()
	edges := make([][]view.NetworkEdge, len(d.centers))
	for i := 1; i < len(edges); i++ {
		edges[i] = d.listVisibleEdges(i)
		d.drawEdges(i, edges[i])
	}
	for i := range d.centers {
		d.drawUnits(i)
	}
	d.drawLegend()
	for i := 1; i < len(edges); i++ {
		for _, edge := range d.selectLabeledEdges(i, edges[i]) {
			d.drawEdgeLabel(i, edge)
		}
	}
	return d.Render(p.Theme)
}

// arrangeUnits spaces the layers evenly, and as many units of each as fit above the legend.
func (d *networkDrawing) arrangeUnits() {
	const rightMargin = 7
	layers, height := d.network.Layers, d.Height-1
	for _, unit := range layers[0].Units {
		d.nameWidth = max(d.nameWidth, min(canvas.MeasureText(unit.Name), d.Width/5))
	}
	d.isDetailed = d.countWidestLayer()*detailedUnitHeight <= height
	left, right := d.nameWidth+2, d.Width-rightMargin
	for i, layer := range layers {
		slotCount := min(layer.UnitCount, len(layer.Units)+1, max(2, height/2))
		visibleCount := slotCount
		if slotCount < layer.UnitCount {
			visibleCount-- // the last slot counts the others
		}
		centers := make([]image.Point, min(visibleCount, len(layer.Units)))
		for j := range centers {
			centers[j] = image.Pt(left+(right-left)*i/(len(layers)-1), (height*(2*j+1)-1)/(2*slotCount))
		}
		d.centers = append(d.centers, centers)
	}
}

// listVisibleEdges returns the edges to draw into the layer at index, the strongest first.
func (d *networkDrawing) listVisibleEdges(index int) []view.NetworkEdge {
	edges := slices.DeleteFunc(slices.Clone(d.network.Layers[index].Edges), func(edge view.NetworkEdge) bool {
		return edge.From >= len(d.centers[index-1]) || edge.To >= len(d.centers[index])
	})
	slices.SortStableFunc(edges, func(a, b view.NetworkEdge) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return edges[:min(len(edges), maxDrawnEdges)]
}

// selectLabeledEdges returns those of edges to label in the layer at index. If there is no room for all,
// it returns the strongest, each with the numbers of its units added to its label.
func (d *networkDrawing) selectLabeledEdges(index int, edges []view.NetworkEdge) (labeled []view.NetworkEdge) {
	layers := d.network.Layers
	maxTotalWidth := (d.centers[index][0].X - d.centers[index-1][0].X) * (d.Height - 1) / cellsPerLabelCell
	totalWidth := 0
	for _, edge := range edges {
		totalWidth += canvas.MeasureText(edge.Label)
	}
	if len(layers[index].Edges) <= maxLabeledEdges && totalWidth <= maxTotalWidth {
		return edges
	}
	totalWidth = 0
	for _, edge := range edges[:min(len(edges), strongestLabelCount)] {
		edge.Label = fmt.Sprintf("%d–%d:%s", layers[index-1].Units[edge.From].Number, layers[index].Units[edge.To].Number, edge.Label)
		totalWidth += canvas.MeasureText(edge.Label)
		if len(labeled) > 0 && totalWidth > maxTotalWidth*2/3 {
			break
		}
		labeled = append(labeled, edge)
	}
	return labeled
}

// locateEdge returns the dots at the ends of edge, which leads into the layer at index.
func (d *networkDrawing) locateEdge(index int, edge view.NetworkEdge) (from, to image.Point) {
	const unitRadius = 2
	toDot := func(cell image.Point, offset int) image.Point {
		return image.Pt((cell.X+offset)*canvas.DotColumns, cell.Y*canvas.DotRows+canvas.DotRows/2)
	}
	return toDot(d.centers[index-1][edge.From], unitRadius), toDot(d.centers[index][edge.To], -unitRadius)
}

// drawEdges draws edges, which are sorted by strength, with the strongest on top.
func (d *networkDrawing) drawEdges(index int, edges []view.NetworkEdge) {
	for _, edge := range slices.Backward(edges) {
		tone, period := selectWeightTone(edge.Weight), 1
		if math.Abs(edge.Weight) <= weakEdgeFraction*math.Abs(edges[0].Weight) {
			tone = view.FaintTone
		}
		if edge.Weight < 0 {
			period = 2
		}
		from, to := d.locateEdge(index, edge)
		d.DrawDottedLine(from, to, period, tone)
	}
}

// drawEdgeLabel writes the label of edge on it, at the first position that overwrites no text.
func (d *networkDrawing) drawEdgeLabel(index int, edge view.NetworkEdge) {
	from, to := d.locateEdge(index, edge)
	width := canvas.MeasureText(edge.Label)
	// Edges cross midway, so a label is less ambiguous near the layer that has more units.
	if len(d.centers[index]) > len(d.centers[index-1]) {
		from, to = to, from
	}
	for _, percent := range []int{30, 35, 25, 40, 20, 45, 50, 60, 70, 15, 80} {
		dot := from.Add(to.Sub(from).Mul(percent).Div(100))
		y := dot.Y / canvas.DotRows
		for _, shift := range []int{0, 1, -1, 2, -2, 3, -3} {
			if x := dot.X/canvas.DotColumns - width/2 + shift; d.isFreeOfText(x, y, width) {
				d.DrawText(x, y, edge.Label, selectWeightTone(edge.Weight))
				return
			}
		}
	}
}

// isFreeOfText reports whether width cells from column x of row y, and one on each side, have no text.
func (d *networkDrawing) isFreeOfText(x, y, width int) bool {
	for column := x - 1; column <= x+width; column++ {
		if char := d.GetRune(column, y); char != 0 && !canvas.IsBraille(char) {
			return false
		}
	}
	return x > d.nameWidth && x+width <= d.Width
}

func (d *networkDrawing) drawUnits(index int) {
	layer, centers := d.network.Layers[index], d.centers[index]
	for i, center := range centers {
		unit := layer.Units[i]
		d.DrawRightText(d.nameWidth, center.Y, truncateLabel(unit.Name, d.nameWidth), view.PlainTone)
		d.DrawText(center.X-1, center.Y, "("+strconv.Itoa(unit.Number)+")", view.TitleTone)
		d.drawInside(center.X, center.Y+1, unit.Value, view.AccentTone)
		if d.isDetailed {
			d.drawInside(center.X, center.Y-1, unit.Detail, view.MutedTone)
		}
	}
	if omittedCount := layer.UnitCount - len(centers); omittedCount > 0 {
		d.drawInside(centers[0].X, d.Height-2, "⋮ +"+d.FormatInt(omittedCount), view.MutedTone)
	}
}

// drawInside centers text on column x, or as near to it as the canvas's width allows.
func (d *networkDrawing) drawInside(x, y int, text string, tone view.Tone) {
	width := canvas.MeasureText(text)
	d.DrawText(max(0, min(x-width/2, d.Width-width)), y, text, tone)
}

func (d *networkDrawing) drawLegend() {
	legend := view.Line{
		{Text: "⠒⠒ ", Tone: selectWeightTone(1)}, {Text: d.Sprintf(catalog.NetworkPositive), Tone: view.MutedTone},
		{Text: "  ⠂⠐ ", Tone: selectWeightTone(-1)}, {Text: d.Sprintf(catalog.NetworkNegative), Tone: view.MutedTone},
	}
	end := d.DrawFragments(0, d.Height-1, legend)
	if bias := "  " + d.Sprintf(catalog.NetworkBiasLegend); d.isDetailed && end+canvas.MeasureText(bias) <= d.Width {
		d.DrawText(end, d.Height-1, bias, view.MutedTone)
	}
}
