package chart

import (
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/ui/layout"
	"idss/ui/theme"
)

// axisHeight is the number of lines that drawTickedAxis returns.
const axisHeight = 2

const minSeparatedBinWidth = 4

// Histogram draws histogram in width by height cells, including its axis. Bins below zero have the
// warning style, and the axis marks zero.
func Histogram(styles theme.Theme, histogram view.Histogram, width, height int) string {
	binCount := len(histogram.Counts)
	if width <= 0 || height <= axisHeight || binCount == 0 {
		return ""
	}
	if width >= 2*binCount {
		width -= width % binCount
	}
	eighths := make([]int, width)
	maxCount, barHeight := max(1, slices.Max(histogram.Counts)), height-axisHeight
	for column := range eighths {
		first := column * binCount / width
		if width >= minSeparatedBinWidth*binCount && (column+1)*binCount/width > first {
			continue // a gap separates wide bars
		}
		count := slices.Max(histogram.Counts[first:max(first+1, (column+1)*binCount/width)])
		eighths[column] = int(math.Ceil(8 * float64(barHeight) * float64(count) / float64(maxCount)))
	}
	blocks := []rune(" ▁▂▃▄▅▆▇█")
	negativeWidth := min(max(0, int(math.Round(histogram.NegativeEnd*float64(width)))), width)
	var lines []string
	for row := barHeight - 1; row >= 0; row-- {
		cells := make([]rune, width)
		for column, level := range eighths {
			cells[column] = blocks[min(max(0, level-8*row), 8)]
		}
		negative, positive := string(cells[:negativeWidth]), strings.TrimRight(string(cells[negativeWidth:]), " ")
		lines = append(lines, styles.Warning.Render(negative)+styles.Series(0).Render(positive))
	}
	ticks := histogram.Ticks
	if negativeWidth > 0 && negativeWidth < width {
		ticks = append(slices.Clone(ticks), view.Tick{Position: histogram.NegativeEnd, Label: "0"})
	}
	return strings.Join(append(lines, drawTickedAxis(styles, ticks, width)), "\n")
}

// toColumn returns the column, below width, of a position from 0 to 1.
func toColumn(position float64, width int) int {
	return min(max(0, int(position*float64(width))), width-1)
}

// drawTickedAxis draws an axis above its labels. A label is omitted if there is no room for it beside
// the earlier ones.
func drawTickedAxis(styles theme.Theme, ticks []view.Tick, width int) string {
	axis := []rune(strings.Repeat("─", width))
	var labels []placedLabel
	for _, tick := range ticks {
		column := toColumn(tick.Position, width)
		if label, fits := placeLabel(layout.Sanitize(tick.Label), column, labels, width); fits {
			axis[column] = '┬'
			labels = append(labels, label)
		}
	}
	slices.SortFunc(labels, func(a, b placedLabel) int { return a.start - b.start })
	line := ""
	for _, label := range labels {
		line = layout.Pad(line, label.start) + label.text
	}
	return styles.Rule.Render(string(axis)) + "\n" + styles.Muted.Render(line)
}

// A placedLabel occupies the columns from start up to end.
type placedLabel struct {
	text       string
	start, end int
}

// placeLabel positions text as near to centered on column as the placed labels allow. fits is false
// if it cannot cover column.
func placeLabel(text string, column int, placed []placedLabel, width int) (label placedLabel, fits bool) {
	const gapWidth = 2
	freeStart, freeEnd := 0, width
	for _, other := range placed {
		if other.start <= column {
			freeStart = max(freeStart, other.end+gapWidth)
		} else {
			freeEnd = min(freeEnd, other.start-gapWidth)
		}
	}
	textWidth := lipgloss.Width(text)
	start := max(freeStart, min(column-textWidth/2, freeEnd-textWidth))
	label = placedLabel{text, start, start + textWidth}
	return label, label.end <= freeEnd && start <= column && column < label.end
}
