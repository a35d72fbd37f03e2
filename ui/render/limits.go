package render

import (
	"math"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/value"
	"idss/ui/layout"
)

// The widths, in cells, of a limit's bar, of the gap between columns, and of the symbol's column.
const (
	minLimitBarWidth = 10
	maxLimitBarWidth = 32
	limitGapWidth    = 2
	limitSymbolWidth = 2
)

// limitColumns holds the width of each column of text in a list of limits.
type limitColumns struct{ label, value, threshold, margin int }

func measureLimitColumns(limits []view.Limit) (widths limitColumns) {
	for _, limit := range limits {
		widths.label = max(widths.label, lipgloss.Width(limit.Label))
		widths.value = max(widths.value, lipgloss.Width(limit.ValueText))
		widths.threshold = max(widths.threshold, lipgloss.Width(limit.LimitText))
		widths.margin = max(widths.margin, lipgloss.Width(limit.MarginText))
	}
	return widths
}

// sumWidths returns the width of a limit's line without its bar.
func (widths limitColumns) sumWidths() int {
	return limitSymbolWidth + widths.label + widths.value + widths.threshold + widths.margin + 4*limitGapWidth
}

// MeasureLimits returns a width at which each of limits takes one line, with an ample bar.
func MeasureLimits(limits []view.Limit) int {
	return measureLimitColumns(limits).sumWidths() + 2*minLimitBarWidth
}

// RenderLimits renders each of limits as its label, value, bar, threshold and margin. It never
// truncates text: where one line is too narrow, the bar and what follows it take a second.
func (c Context) RenderLimits(limits []view.Limit, width int) string {
	widths, gap := measureLimitColumns(limits), strings.Repeat(" ", limitGapWidth)
	barWidth := width - widths.sumWidths()
	secondLineBarWidth := barWidth + widths.label + widths.value + 2*limitGapWidth
	var rows []string
	for _, limit := range limits {
		style, symbol := c.getLimitStyle(limit)
		margin := style.Render(limit.MarginText)
		details := c.Muted.Render(layout.Pad(limit.LimitText, widths.threshold)) + gap + margin
		row := limit.Label + gap + style.Render(limit.ValueText) + "\n"
		switch {
		case barWidth >= minLimitBarWidth:
			row = layout.Pad(limit.Label, widths.label) + gap + style.Render(layout.PadLeft(limit.ValueText, widths.value)) + gap
			row += c.renderLimitBar(limit, style, barWidth) + gap + details
		case secondLineBarWidth >= minLimitBarWidth:
			row += c.renderLimitBar(limit, style, secondLineBarWidth) + gap + details
		default:
			row += c.Muted.Render(limit.LimitText) + gap + margin
		}
		rows = append(rows, layout.HangingIndent(style.Render(symbol)+" ", row, width))
	}
	return layout.JoinLines(rows...)
}

// getLimitStyle returns the style and the symbol for the status of limit.
func (c Context) getLimitStyle(limit view.Limit) (style lipgloss.Style, symbol string) {
	severity := value.Success
	switch limit.Status {
	case view.NeutralLimit:
		return c.Accent, "·"
	case view.ViolatedLimit:
		severity = value.Danger
	case view.SatisfiedLimit:
	}
	return c.GetSeverityStyle(severity), view.GetSeveritySymbol(severity)
}

// renderLimitBar draws the value of limit on a track, with a mark at the threshold. The bar
// passes the mark exactly if the value exceeds the threshold.
func (c Context) renderLimitBar(limit view.Limit, style lipgloss.Style, width int) string {
	width = min(width, maxLimitBarWidth)
	markIndex := int(limit.LimitFraction * float64(width))
	belowCount := int(min(1, limit.ValueFraction/limit.LimitFraction) * float64(markIndex))
	aboveWidth := width - markIndex - 1
	aboveCount := int(math.Ceil(max(0, limit.ValueFraction-limit.LimitFraction) / (1 - limit.LimitFraction) * float64(aboveWidth)))
	renderSegment := func(filledCount, cellCount int) string {
		return style.Render(strings.Repeat("━", filledCount)) + c.Rule.Render(strings.Repeat("┄", cellCount-filledCount))
	}
	return renderSegment(belowCount, markIndex) + "┃" + renderSegment(aboveCount, aboveWidth)
}
