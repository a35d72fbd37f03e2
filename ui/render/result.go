package render

import (
	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/value"
	"idss/ui/chart"
	"idss/ui/layout"
)

// MaxContentWidth limits the width of charts and prose in a wide terminal.
const MaxContentWidth = 100

// The height of a chart in a result.
const (
	plotHeight   = 14
	maxChartRows = 42
)

// RenderResult renders the headline, the other goals and the assumptions of result.
func (c Context) RenderResult(result *view.Result, width int) string {
	return layout.JoinParagraphs(c.RenderHeadline(result, width), c.RenderDetails(result, width))
}

// RenderDetails renders the goals after the first, and the assumptions of result.
func (c Context) RenderDetails(result *view.Result, width int) string {
	return layout.JoinParagraphs(c.renderOtherGoals(result.Goals, width), c.RenderAssumptions(result.Assumptions, width))
}

// GetSeverityStyle returns the style of a conclusion that has severity.
func (c Context) GetSeverityStyle(severity value.Severity) lipgloss.Style {
	return [...]lipgloss.Style{value.NoSeverity: c.Accent, value.Success: c.Good, value.Warning: c.Warning, value.Danger: c.Bad}[severity]
}

// RenderHeadline renders the first goal's line, with its symbol and the case's name, followed by
// what is still possible and why.
func (c Context) RenderHeadline(result *view.Result, width int) string {
	headline := result.Headline
	if headline.Text == "" {
		return ""
	}
	style, reason := c.GetSeverityStyle(headline.Severity), headline.Reason
	if headline.Kind != view.DecidedHeadline && headline.Severity == value.NoSeverity {
		style = c.Warning
	}
	if headline.Kind == view.UndecidedHeadline {
		reason = c.Muted.Render(reason)
	}
	style = style.Bold(c.Key.GetBold()) // the plain theme has no bold
	title := style.Render(headline.Text)
	if result.CaseName != "" {
		title += c.Muted.Render(" · ") + result.CaseName
	}
	return layout.HangingIndent(style.Render(headline.GetSymbol()+" "), layout.JoinLines(title, headline.StillPossible, reason), width)
}

// renderOtherGoals lists the goals after the first. A reason for being undecided is omitted if
// it repeats the previous one, including the headline's.
func (c Context) renderOtherGoals(goals []view.Goal, width int) string {
	var rows []layout.Pair
	previousReason := ""
	for i, goal := range goals {
		text := c.Accent.Render(goal.Text)
		if goal.Severity != value.NoSeverity {
			text = c.GetSeverityStyle(goal.Severity).Render(view.GetSeveritySymbol(goal.Severity) + " " + goal.Text)
		}
		if reason := goal.UndecidedReason; reason != "" {
			text = c.Warning.Render(goal.Text)
			if reason != previousReason {
				text = layout.JoinLines(text, c.Muted.Render(reason))
			}
			previousReason = reason
		}
		if i > 0 {
			rows = append(rows, layout.Pair{Label: goal.Label, Text: text})
		}
	}
	return layout.AlignPairs(rows, width)
}

// RenderAssumptions renders each of groups under its title. It returns "" if there are none.
func (c Context) RenderAssumptions(groups []view.AssumptionGroup, width int) string {
	var blocks []string
	for _, group := range groups {
		var rows []layout.Pair
		for _, row := range group.Rows {
			rows = append(rows, layout.Pair(row))
		}
		blocks = append(blocks, layout.JoinLines(c.RenderHint(group.Title, width), layout.AlignPairs(rows, width)))
	}
	return layout.JoinParagraphs(blocks...)
}

// RenderAnswers renders answers as two unstyled columns.
func (c Context) RenderAnswers(answers []view.Answer, width int) string {
	var rows []layout.Pair
	for _, answer := range answers {
		rows = append(rows, layout.Pair{Label: answer.Label, Text: answer.Text})
	}
	return layout.AlignPairs(rows, width)
}

// MeasureChart returns a width at which item has none of its text wrapped or truncated.
func MeasureChart(item view.Chart) int {
	return chart.MeasureWidth(item.BuildShape(maxChartRows), maxChartRows)
}

// RenderCharts renders each of charts under its title. It returns "" if there are none.
func (c Context) RenderCharts(charts []view.Chart, width int) string {
	var blocks []string
	for _, item := range charts {
		var drawing string
		if !item.IsEmpty {
			drawing = chart.Draw(c.Theme, item.BuildShape(maxChartRows), min(width, MaxContentWidth), maxChartRows, plotHeight)
		}
		blocks = append(blocks, layout.JoinLines(layout.Wrap(c.Title.Render(item.Title), width), drawing))
	}
	return layout.JoinParagraphs(blocks...)
}
