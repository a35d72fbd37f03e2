package tui

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// renderAnswer returns the text of answer, highlighted if it needs attention.
func renderAnswer(p renderContext, answer view.Answer) string {
	if answer.NeedsAttention {
		return p.Warning.Render(answer.Text)
	}
	return answer.Text
}

// renderBreadcrumbs returns the titles of groups, or only the current one and its position if they exceed width.
func renderBreadcrumbs(p renderContext, groups []view.QuestionGroup, width int) string {
	var titles []string
	current := ""
	for index, group := range groups {
		switch {
		case group.IsCurrent:
			titles = append(titles, p.Key.Render(group.Title))
			current = titles[index] + p.Muted.Render(fmt.Sprintf(" %d/%d", index+1, len(groups)))
		case group.IsDone:
			titles = append(titles, p.Muted.Render(group.Title)+p.Good.Render(" ✓"))
		default:
			titles = append(titles, p.Muted.Render(group.Title))
		}
	}
	if all := strings.Join(titles, " › "); lipgloss.Width(all) <= width {
		return all
	}
	return current
}

func renderProgressBar(p renderContext, progress view.Progress, width int) string {
	caption := p.FormatPlural(progress.MaxRemaining, catalog.AskLast, catalog.AskRemaining)
	if progress.IsRevisiting {
		caption = p.Sprintf(catalog.AskChanging)
	}
	fraction := float64(progress.AnsweredCount) / float64(max(1, progress.AnsweredCount+progress.MaxRemaining))
	return p.renderProgressRule(fraction, max(0, width-lipgloss.Width(caption)-1)) + " " + p.Muted.Render(caption)
}

// renderAnnouncements returns the summary of the group just completed, and the first goal if
// it is decided. Either may be absent.
func renderAnnouncements(p renderContext, progress view.Progress, width int) string {
	decision := ""
	if progress.CanStop {
		goal := progress.Goals[0]
		style := p.GetSeverityStyle(goal.Severity)
		decision = layout.JoinLines(style.Render(p.FormatField(goal.Label, goal.Text)), p.Muted.Render(p.Sprintf(catalog.AskDecided)))
		decision = layout.HangingIndent(style.Render(view.GetSeveritySymbol(goal.Severity)+" "), decision, width)
	}
	return layout.JoinLines(layout.HangingIndent(p.Good.Render("✓ "), progress.GroupSummary, width), decision)
}
