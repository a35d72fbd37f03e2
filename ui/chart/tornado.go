package chart

import (
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/ui/layout"
	"idss/ui/theme"
)

// tornadoColumns holds the widths of the columns of a tornado chart.
type tornadoColumns struct{ label, low, bar, high, swing int }

// Tornado draws a bar for each input between the answers that give its ends, and then its swing. As
// width shrinks, it drops those answers, and then the bars.
func Tornado(styles theme.Theme, tornado view.Tornado, width, height int) string {
	bars := tornado.Bars
	if height <= axisHeight || width <= 0 {
		return ""
	}
	var omitted string
	if maxBarCount := height - axisHeight; len(bars) > maxBarCount {
		omitted = "… +" + strconv.Itoa(len(bars)-maxBarCount)
		bars = bars[:maxBarCount]
	}
	columns := measureTornado(bars, width)
	var lines []string
	for _, bar := range bars {
		lines = append(lines, layout.Pad(layout.Sanitize(bar.Label), columns.label)+
			styles.Muted.Render(layout.PadLeft(layout.Sanitize(bar.Low.Label)+" ", columns.low))+
			drawSwing(styles, bar, tornado.Baseline, columns.bar)+
			styles.Muted.Render(layout.Pad(" "+layout.Sanitize(bar.High.Label), columns.high))+
			layout.PadLeft(layout.Sanitize(bar.SwingText), columns.swing))
	}
	if columns.bar > 0 {
		lines = append(lines, layout.JoinColumns(styles.Muted.Render(omitted), columns.label+columns.low, drawTickedAxis(styles, tornado.Ticks, columns.bar)))
	}
	return strings.Join(lines, "\n")
}

func measureTornado(bars []view.TornadoBar, width int) (columns tornadoColumns) {
	const gapWidth, minBarWidth = 2, 14
	measure := func(text string) int { return lipgloss.Width(layout.Sanitize(text)) + gapWidth }
	for _, bar := range bars {
		columns.label = max(columns.label, measure(bar.Label)-1)
		columns.low = max(columns.low, measure(bar.Low.Label))
		columns.high = max(columns.high, measure(bar.High.Label)-1)
		columns.swing = max(columns.swing, measure(bar.SwingText))
	}
	columns.swing = min(columns.swing, width/2)
	columns.label = min(columns.label, width/3)
	columns.bar = width - columns.label - columns.swing
	switch answerWidth := columns.low + columns.high; {
	case columns.bar-answerWidth >= minBarWidth:
		columns.bar -= answerWidth
		return columns
	case columns.bar >= minBarWidth:
		return tornadoColumns{label: columns.label, bar: columns.bar, swing: columns.swing}
	}
	return tornadoColumns{label: width - columns.swing, swing: columns.swing}
}

// drawSwing draws bar in width cells, with different symbols below and above baseline.
func drawSwing(styles theme.Theme, bar view.TornadoBar, baseline float64, width int) string {
	if width == 0 {
		return ""
	}
	center := toColumn(baseline, width)
	drawSide := func(symbol string, firstColumn, endColumn int) string {
		start := min(max(firstColumn, toColumn(bar.Low.Position, width)), endColumn)
		end := max(start, min(endColumn, toColumn(bar.High.Position, width)+1))
		return strings.Repeat(" ", start-firstColumn) + strings.Repeat(symbol, end-start) + strings.Repeat(" ", endColumn-end)
	}
	return styles.Series(1).Render(drawSide("▒", 0, center)) + styles.Muted.Render("│") + styles.Series(0).Render(drawSide("█", center+1, width))
}
