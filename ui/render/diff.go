package render

import (
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/ui/layout"
)

// diffGapWidth separates two tables of a comparison, in cells.
const diffGapWidth = 4

// RenderDiff renders the summary and every item of diff.
func (c Context) RenderDiff(diff *view.Diff, width int) string {
	var items []string
	for _, item := range diff.Items {
		items = append(items, layout.HangingIndent("  ", c.RenderDiffItem(item, width-2), width))
	}
	if items == nil {
		return c.RenderDiffSummary(diff, width)
	}
	list := layout.JoinLines(c.Title.Render(diff.ItemsTitle), layout.JoinLines(items...), c.RenderHint(diff.ItemsNote, width))
	return layout.JoinParagraphs(c.RenderDiffSummary(diff, width), list)
}

// RenderDiffHeadline renders the verdict of diff, after its symbol.
func (c Context) RenderDiffHeadline(diff *view.Diff, width int) string {
	symbol := [...]string{c.Good.Render("= "), c.Warning.Render("≠ "), c.Warning.Render("? ")}[diff.Verdict]
	return layout.HangingIndent(symbol, c.Title.Render(diff.Headline), width)
}

// RenderDiffSummary renders the headline, the transitions of each goal and the warnings.
func (c Context) RenderDiffSummary(diff *view.Diff, width int) string {
	blocks := []string{c.RenderDiffHeadline(diff, width)}
	var unchangedGoals, warnings []string
	for _, goal := range diff.Goals {
		if goal.Note != "" {
			unchangedGoals = append(unchangedGoals, layout.Wrap(c.FormatField(c.Title.Render(goal.Title), c.Muted.Render(goal.Note)), width))
		} else {
			blocks = append(blocks, layout.JoinLines(c.Title.Render(layout.Wrap(goal.Title, width)), c.renderTransitions(goal, width)))
		}
	}
	for _, warning := range diff.Warnings {
		warnings = append(warnings, layout.HangingIndent(c.Warning.Render("! "), c.Warning.Render(warning.Text), width))
		for _, detail := range warning.Details {
			warnings = append(warnings, c.RenderHint(detail, width))
		}
	}
	blocks = append(blocks, layout.JoinLines(unchangedGoals...), layout.JoinLines(warnings...), c.RenderAssumptions(diff.Assumptions, width))
	return layout.JoinParagraphs(blocks...)
}

// renderTransitions renders the matrix of goal, unless it is too wide, and the list of changes beside or below it.
func (c Context) renderTransitions(goal view.DiffGoal, width int) string {
	const unlimitedWidth = 1000
	list, matrix := c.renderOptionalTable(goal.Transitions, width), c.renderOptionalTable(goal.Matrix, unlimitedWidth)
	matrixWidth := lipgloss.Width(matrix)
	switch {
	case matrix == "" || matrixWidth > width:
		return list
	case matrixWidth+diffGapWidth+lipgloss.Width(list) <= width:
		return layout.JoinColumns(matrix, matrixWidth+diffGapWidth, list)
	}
	return layout.JoinParagraphs(matrix, list)
}

func (c Context) renderOptionalTable(table figure.Table, width int) string {
	if table.Columns == nil {
		return ""
	}
	return c.RenderWholeTable(table, width)
}

// RenderDiffItem renders the title of item, and each change with its old and new reasons.
func (c Context) RenderDiffItem(item view.DiffItem, width int) string {
	lines := []string{c.Accent.Render(layout.Wrap(item.Title, width))}
	for _, change := range item.Changes {
		lines = append(lines, layout.HangingIndent("  ", c.FormatDiffChange(change), width), c.RenderDiffReasons(change, width))
	}
	if item.Example != "" {
		lines = append(lines, layout.HangingIndent("    "+c.Muted.Render(c.Sprintf(catalog.DiffExample))+"  ", c.Muted.Render(item.Example), width))
	}
	return layout.JoinLines(lines...)
}

// RenderDiffReasons renders the old and the new reason of change, indented.
func (c Context) RenderDiffReasons(change view.DiffChange, width int) string {
	var lines []string
	for version, label := range []catalog.Message{catalog.DiffOldVersion, catalog.DiffNewVersion} {
		if change.Reasons[version] != "" {
			lines = append(lines, layout.HangingIndent("    "+c.Muted.Render(c.Sprintf(label))+"  ", change.Reasons[version], width))
		}
	}
	return layout.JoinLines(lines...)
}

// FormatDiffChange returns the goal of change with both values, on one line.
func (c Context) FormatDiffChange(change view.DiffChange) string {
	values := strings.Join(change.Values[:], " → ")
	if change.Varies {
		values = c.Sprintf(catalog.Parenthesized, values, c.Sprintf(catalog.DiffVaries))
	}
	return c.FormatField(change.Goal, values)
}
