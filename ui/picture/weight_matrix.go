package picture

import (
	"fmt"
	"math"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/canvas"
)

// Shades of a weight, from the least magnitude to the greatest.
var positiveShades, negativeShades = []rune("·░▒▓█"), []rune("·-=≡≡")

type weightMatrixPicture struct {
	Context
	view.WeightMatrix
}

func (p weightMatrixPicture) Measure(int) Size {
	height := len(p.Weights) + 1
	return Size{MinWidth: 24, MinHeight: min(height, 5), PreferredWidth: 48, PreferredHeight: height}
}

func (p weightMatrixPicture) Draw(width, height int) string {
	const numberWidth = 6
	if len(p.Weights) == 0 {
		return ""
	}
	c := canvas.New(width, height)
	left := min(measureLabels(p.RowLabels), width/3) + 1
	cellWidth := max(1, min(4, (width-left)/len(p.Weights[0])))
	if numberWidth*len(p.Weights[0]) <= width-left {
		cellWidth = numberWidth
	}
	rowCount, columnCount := max(0, min(len(p.Weights), height-1)), max(0, min(len(p.Weights[0]), (width-left)/cellWidth))
	maxMagnitude := p.findMaxMagnitude()
	for y, row := range p.Weights[:rowCount] {
		if y < len(p.RowLabels) {
			c.DrawText(0, y, truncateLabel(p.RowLabels[y], left-1), view.PlainTone)
		}
		for x, weight := range row[:columnCount] {
			char, tone := chooseWeightShade(weight, maxMagnitude)
			if cellWidth == numberWidth {
				c.DrawRightText(left+(x+1)*cellWidth, y, fmt.Sprintf("%.2f", i18n.RoundToHundredths(weight)), tone)
			} else {
				c.FillRow(left+x*cellWidth, y, cellWidth, char, tone)
			}
		}
	}
	var legend view.Line
	if cellWidth != numberWidth && maxMagnitude > 0 {
		legend = view.Line{{Text: fmt.Sprintf("█ +%.2f  ", maxMagnitude), Tone: selectWeightTone(1)}, {Text: fmt.Sprintf("≡ -%.2f  ", maxMagnitude), Tone: selectWeightTone(-1)}}
	}
	if rowCount < p.RowCount || columnCount < p.ColumnCount {
		legend = append(legend, view.Fragment{Text: p.Sprintf(catalog.MatrixExcerpt, rowCount, columnCount, p.RowCount, p.ColumnCount), Tone: view.MutedTone})
	}
	c.DrawFragments(0, rowCount, legend)
	return c.Render(p.Theme)
}

func (p weightMatrixPicture) findMaxMagnitude() (magnitude float64) {
	for _, row := range p.Weights {
		for _, weight := range row {
			magnitude = max(magnitude, math.Abs(weight))
		}
	}
	return magnitude
}

func chooseWeightShade(weight, maxMagnitude float64) (rune, view.Tone) {
	level := int(math.Round(math.Abs(weight) / max(maxMagnitude, 1e-9) * float64(len(positiveShades)-1)))
	switch {
	case level <= 0:
		return positiveShades[0], view.MutedTone
	case weight < 0:
		return negativeShades[level], selectWeightTone(weight)
	}
	return positiveShades[level], selectWeightTone(weight)
}

// selectWeightTone returns the tone in which every picture shows the sign of weight.
func selectWeightTone(weight float64) view.Tone {
	if weight < 0 {
		return view.WarningTone
	}
	return view.AccentTone
}
