package render

import (
	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// RenderSolution renders the values and the constraints of solution, and then the runners-up.
func (c Context) RenderSolution(solution view.Solution, width int) string {
	blocks := []string{
		c.renderOutcome(solution.Headline, !solution.IsFeasible, width),
		c.renderFields(solution.Values, width),
		renderList("  · ", solution.Constraints, width),
	}
	for i, fields := range solution.RunnersUp {
		blocks = append(blocks, layout.JoinLines("  "+c.Muted.Render(c.Sprintf(catalog.NthSolution, i+2)), c.renderFields(fields, width)))
	}
	return layout.JoinParagraphs(blocks...)
}

// joinResponsive joins two blocks side by side with gap cells between them, or vertically if they
// would exceed width.
func joinResponsive(first, second string, gap, width int) string {
	if offset := lipgloss.Width(first) + gap; offset+lipgloss.Width(second) <= width {
		return layout.JoinColumns(first, offset, second)
	}
	return layout.JoinParagraphs(first, second)
}
