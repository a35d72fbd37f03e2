package render

import (
	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/chart"
	"idss/ui/layout"
)

// RenderScenarioGoals renders the goals of scenario in width by height cells. A goal that has
// changed also shows its original value, if that fits.
func (c Context) RenderScenarioGoals(scenario view.Scenario, width, height int) string {
	if text := c.renderGoalChanges(scenario, width, true); lipgloss.Height(text) <= height {
		return text
	}
	return layout.ClipHeight(c.renderGoalChanges(scenario, width, false), width, height)
}

// renderGoalChanges lists the goals. Unless canWrap, it omits an original value that would need another line.
func (c Context) renderGoalChanges(scenario view.Scenario, width int, canWrap bool) string {
	trendArrows := [...]string{"↘", "→", "↗"}
	var rows []string
	for i, goal := range scenario.Goals {
		label, text := goal.Label, c.Accent.Render(goal.Text)
		if i == 0 {
			label, text = c.Title.Render(goal.Label), c.Key.Render(goal.Text)
		}
		if goal.Text != goal.OriginalText {
			text = c.Warning.Render(trendArrows[1+goal.Trend] + " " + goal.Text)
			if withOriginal := c.Muted.Render(goal.OriginalText) + " " + text; canWrap || lipgloss.Width(label+withOriginal)+2 <= width {
				text = withOriginal
			}
		}
		rows = append(rows, layout.JustifyWrapped(label, text, width))
		if i == 0 && scenario.UndecidedReason != "" {
			rows = append(rows, layout.PadLeft(c.Muted.Render(scenario.UndecidedReason), width))
		}
	}
	if scenario.AssumptionTags != "" {
		rows = append(rows, layout.PadLeft(c.Warning.Render(scenario.AssumptionTags), width))
	}
	return layout.JoinLines(rows...)
}

// RenderSweep renders sweep in width by height cells. The plot is omitted if height is too small.
func (c Context) RenderSweep(sweep view.Sweep, width, height int) string {
	const minPlotHeight, maxPlotHeight = 7, 18 // the minimum includes the title
	switch {
	case sweep.NeedsRun:
		return layout.Wrap(c.Sprintf(catalog.ScenarioNeedsRun), width)
	case sweep.Title == "":
		return layout.Wrap(c.Muted.Render(c.Sprintf(catalog.ScenarioNoSweep)), width)
	}
	renderTitle := func(title string) string { return layout.Truncate(c.Muted.Render(title), width) }
	rows, plot := c.renderSweepRows(sweep, width), sweep.Plot
	if plot == nil || height <= minPlotHeight {
		return layout.ClipHeight(layout.JoinLines(renderTitle(sweep.Title), rows), width, height)
	}
	rows = layout.ClipHeight(rows, width, max(2, height/4, height-minPlotHeight))
	if plot.ReplacesRows {
		rows = ""
	}
	drawing := chart.Plot(c.Theme, plot.Series, plot.X, plot.Y, width, min(height-1-lipgloss.Height(rows), maxPlotHeight))
	return layout.JoinLines(renderTitle(plot.Title), drawing, rows)
}

// renderSweepRows returns a line for each swept answer and the goals that it gives, with the
// current answer highlighted.
func (c Context) renderSweepRows(sweep view.Sweep, width int) string {
	const gapWidth, markerWidth = 2, 2
	detailWidth := 0
	for _, row := range sweep.Rows {
		if row.Detail != "" {
			detailWidth = max(detailWidth, gapWidth+lipgloss.Width(row.Detail))
		}
	}
	var lines []string
	if sweep.DetailTitle != "" {
		lines = append(lines, layout.PadLeft(c.Muted.Render(sweep.DetailTitle), width))
	}
	for _, row := range sweep.Rows {
		marker, answer, goals := "", row.Answer, row.Headline+layout.PadLeft(row.Detail, detailWidth)
		if row.IsCurrent {
			marker, answer, goals = c.Accent.Render("▸"), c.Accent.Render(answer), c.Accent.Render(goals)
		}
		lines = append(lines, layout.JoinColumns(marker, markerWidth, layout.JustifyWrapped(answer, goals, width-markerWidth)))
	}
	return layout.JoinLines(lines...)
}
