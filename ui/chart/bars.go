package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"idss/consult/view"
	"idss/kb/figure"
	"idss/ui/canvas"
	"idss/ui/layout"
	"idss/ui/theme"
)

const (
	minBarWidth = 6
	maxBarWidth = 60
)

// Bars draws one bar per line, from zero or from the positive minimum of a fixed range. As width shrinks,
// it drops the captions, then truncates the labels, then drops the bars.
func Bars(styles theme.Theme, bars []Bar, width, height int) string {
	sharedScale := figure.ComputeSharedScale(bars)
	visible, overflow := limitRows(styles, bars, height)
	var labelWidth, textWidth, captionWidth int
	for _, bar := range visible {
		labelWidth, textWidth = max(labelWidth, canvas.MeasureText(bar.Label)), max(textWidth, canvas.MeasureText(bar.Text))
		if bar.HasMark() {
			captionWidth = max(captionWidth, 2+canvas.MeasureText(joinCaptions(bar)))
		}
	}
	textWidth = min(textWidth, max(width/2, width-labelWidth-2), width)
	labelWidth = max(0, min(labelWidth, max(width/3, width-textWidth-4-minBarWidth), width-textWidth-2))
	barWidth := width - labelWidth - textWidth - 4
	hasCaptions := barWidth-captionWidth >= minBarWidth
	if hasCaptions {
		barWidth -= captionWidth
	}
	var lines []string
	for _, bar := range visible {
		line := layout.PadLeft(layout.Sanitize(bar.Text), textWidth)
		if labelWidth > 0 {
			line = layout.Pad(layout.Sanitize(bar.Label), labelWidth) + "  " + line
		}
		if figure.IsFinite(bar.Value) && barWidth >= minBarWidth {
			line += "  " + drawBar(styles, bar, bar.ResolveScale(sharedScale), min(barWidth, maxBarWidth))
			if bar.HasMark() && hasCaptions {
				line += "  " + applyStyle(styles.Muted, joinCaptions(bar))
			}
		}
		lines = append(lines, line)
	}
	return joinBlock(append(lines, overflow...), width, height)
}

// joinCaptions returns the captions of all the marks of bar.
func joinCaptions(bar Bar) string {
	captions := make([]string, len(bar.Marks))
	for i, mark := range bar.Marks {
		captions[i] = mark.Caption
	}
	return layout.JoinNonEmpty(captions, " · ")
}

// drawGauges draws each bar as a gauge, or falls back to Bars if height is too small.
func drawGauges(styles theme.Theme, bars []Bar, width, height int) string {
	var drawn []string
	for _, bar := range bars {
		drawn = append(drawn, strings.Split(drawGauge(styles, bar, width), "\n")...)
		if max(len(drawn), 3*len(bars)) > height {
			return Bars(styles, bars, width, height)
		}
	}
	return joinBlock(drawn, width, height)
}

// drawGauge draws the label and text of bar, the bar itself, and the range's endpoints with the captions
// of its marks. It falls back to one line if width is too small or the value is not finite.
func drawGauge(styles theme.Theme, bar Bar, width int) string {
	if width < 2*minBarWidth || !figure.IsFinite(bar.Value) {
		return Bars(styles, []Bar{bar}, width, 1)
	}
	width = min(width, max(maxBarWidth, canvas.MeasureText(bar.Label)+1+canvas.MeasureText(bar.Text)))
	scale := bar.ResolveScale(figure.ComputeSharedScale([]Bar{bar}))
	bar.Min, bar.Max = scale.Lo, scale.Hi
	text := applyStyle(styles.Accent, bar.Text)
	lines := []string{layout.Pad(layout.Sanitize(bar.Label)+" ", width-canvas.MeasureText(text)) + text, drawBar(styles, bar, scale, width)}
	for _, line := range drawGaugeAxis(bar.Marks, scale, width) {
		lines = append(lines, applyStyle(styles.Muted, line))
	}
	return joinBlock(lines, width, len(lines))
}

// drawGaugeAxis returns a line with the endpoints of scale, and each caption of marks under its mark.
// A caption that does not fit on that line goes on a further one.
func drawGaugeAxis(marks []Mark, scale figure.Scale, width int) (lines []string) {
	lo, hi := scale.FormatEndpoint(scale.Lo), scale.FormatEndpoint(scale.Hi)
	rows := []*axisLabels{{width: width - canvas.MeasureText(hi) - 1}}
	rows[0].addLabel(lo, 0)
	marks = slices.DeleteFunc(slices.Clone(marks), func(mark Mark) bool { return !figure.IsFinite(mark.Value) || mark.Caption == "" })
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(a.Value, b.Value) })
	for i, mark := range marks {
		caption, column := layout.Truncate(layout.Sanitize(mark.Caption), width), getCellIndex(scale, mark.Value, width)
		if i == 0 {
			column = max(column, canvas.MeasureText(lo)+1+(canvas.MeasureText(caption)-1)/2)
		}
		if !rows[len(rows)-1].addLabel(caption, column) {
			rows = append(rows, &axisLabels{width: width})
			rows[len(rows)-1].addLabel(caption, column)
		}
	}
	rows[0].width = width
	rows[0].addLabel(hi, width)
	for _, row := range rows {
		lines = append(lines, row.line)
	}
	return lines
}

// getCellIndex returns the index of the cell that contains v, in a bar of width cells.
func getCellIndex(scale figure.Scale, v float64, width int) int {
	return min(width-1, int(scale.Normalize(v)*float64(width)))
}

// drawBar draws bar in width cells, on a track if it has a fixed range or a mark. An arrow indicates a
// value outside scale.
func drawBar(styles theme.Theme, bar Bar, scale figure.Scale, width int) string {
	c := canvas.New(width, 1)
	zero := math.Round(scale.Normalize(0) * float64(width))
	if scale.Lo < 0 && scale.Hi > 0 {
		zero = max(1, min(zero, float64(width-1))) // leave a cell for each sign
	}
	length := (scale.Normalize(bar.Value) - scale.Normalize(0)) * float64(width)
	for i := range width {
		if bar.HasFixedRange() || bar.HasMark() {
			c.SetRune(i, 0, '░', view.FaintTone)
		}
		if r := getBarBlock(length, float64(i)-zero); r != 0 {
			c.SetRune(i, 0, r, view.SeriesTone(0))
		}
	}
	for _, mark := range bar.Marks {
		r := '┃'
		if mark.Value >= 0 && bar.Value > mark.Value || mark.Value < 0 && bar.Value < mark.Value {
			r = '╋'
		}
		if figure.IsFinite(mark.Value) {
			c.SetRune(getCellIndex(scale, mark.Value, width), 0, r, view.WarningTone)
		}
	}
	switch {
	case bar.Value < scale.Lo:
		c.SetRune(0, 0, '◀', view.WarningTone)
	case bar.Value > scale.Hi:
		c.SetRune(width-1, 0, '▶', view.WarningTone)
	}
	return c.RenderLines(styles)[0]
}

// getBarBlock returns the block character for the cell at offset from zero, in a bar of the signed length,
// or 0 if the bar does not reach that cell. Any nonzero length is visible. Unicode has only three
// right-aligned blocks for negative lengths.
func getBarBlock(length, offset float64) rune {
	blocks := "▏▏▎▍▌▋▊▉█"
	if length < 0 {
		blocks, length, offset = "▕▕▕▐▐▐███", -length, -offset-1
	}
	if offset < 0 || length <= offset || offset > 0 && length-offset < 1.0/16 {
		return 0
	}
	return []rune(blocks)[int(math.Round(8*min(1, length-offset)))]
}
