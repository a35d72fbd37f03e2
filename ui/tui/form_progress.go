package tui

import (
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A progressPane is the interview's side pane: the results that are still possible, why the focused
// question is asked, and the answers on the other forms.
type progressPane struct {
	view.Progress
	purpose view.Purpose
	// scales holds the widest range that each numeric goal has had, by index. Its bar is drawn on that scale.
	scales map[int]view.Span
}

// maxChainLength is the number of facts above which the middle of a chain is left out.
const maxChainLength = 5

// A goal's text takes at most maxGoalLines lines, and a goal is shortened to no less than minGoalHeight.
const maxGoalLines, minGoalHeight = 10, 3

func (p *progressPane) load(progress view.Progress, purpose view.Purpose) {
	if len(progress.Goals) != len(p.Goals) {
		p.scales = map[int]view.Span{}
	}
	p.Progress = progress
	p.purpose = purpose
	for index, goal := range progress.Goals {
		if goal.Range == nil {
			continue
		}
		scale, hasScale := p.scales[index]
		if !hasScale {
			scale = *goal.Range
		}
		p.scales[index] = scale.Union(*goal.Range)
	}
}

func (p *progressPane) view(rc renderContext, width, height int, showsAnswers bool) string {
	purpose := layout.ClipHeight(renderPaneSection(rc, catalog.PurposeTitle, p.renderPurpose(rc, width)), width, height/3+1)
	goals := renderPaneSection(rc, catalog.AskSoFar, p.renderGoals(rc, width, height-countRowsWithGap(purpose)-1))
	if !showsAnswers {
		return layout.JoinParagraphs(goals, purpose)
	}
	answers := renderPaneSection(rc, catalog.ViewAnswers, p.renderAnswers(rc, width, height-countRowsWithGap(goals)-countRowsWithGap(purpose)-1))
	return layout.JoinParagraphs(goals, purpose, answers)
}

// renderGoals draws the first goals that fit in height. It shortens their texts only if they do not all fit.
func (p *progressPane) renderGoals(rc renderContext, width, height int) string {
	var blocks []string
	for index := range p.Goals[:max(0, min(len(p.Goals), height))] {
		blocks = append(blocks, p.renderGoal(rc, index, width))
	}
	for maxHeight := height; maxHeight >= minGoalHeight && lipgloss.Height(layout.JoinLines(blocks...)) > height; maxHeight-- {
		for index, block := range blocks {
			blocks[index] = layout.ClipHeight(block, width, maxHeight)
		}
	}
	for len(blocks) > 1 && lipgloss.Height(layout.JoinLines(blocks...)) > height {
		blocks = blocks[:len(blocks)-1]
	}
	return layout.ClipHeight(layout.JoinLines(blocks...), width, height)
}

// renderGoal draws the goal at index. If it has a gauge, that is beside its label, above its text.
func (p *progressPane) renderGoal(rc renderContext, index, width int) string {
	goal := p.Goals[index]
	text := layout.Truncate(goal.Text, maxGoalLines*width)
	if goal.IsDecided {
		return renderPaneRow(goal.Label, rc.Key.Render(text), width)
	}
	gauge := p.renderGauge(rc, index, min(width*2/5, width-lipgloss.Width(goal.Label)-1))
	if gauge == "" {
		return renderPaneRow(goal.Label, rc.Muted.Render(text), width)
	}
	return layout.JoinLines(layout.Justify(goal.Label, gauge, width), rc.RenderHint(text, width))
}

// renderGauge draws what remains of the goal at index: a dot for each choice, or a bar for a range.
// It returns "" if there is neither, or if it exceeds width.
func (p *progressPane) renderGauge(rc renderContext, index, width int) string {
	goal, scale := p.Goals[index], p.scales[index]
	if goal.Range != nil && scale.Min < scale.Max && width >= 5 {
		return rc.renderRangeBar(scale.Locate(goal.Range.Min), scale.Locate(goal.Range.Max), width)
	}
	if len(goal.IsPossible) > width {
		return ""
	}
	var dots strings.Builder
	for _, isPossible := range goal.IsPossible {
		if isPossible {
			dots.WriteString(rc.Accent.Render("●"))
		} else {
			dots.WriteString(rc.Rule.Render("○"))
		}
	}
	return dots.String()
}

// renderPurpose draws the chain from the question to a goal. A line breaks before an arrow.
func (p *progressPane) renderPurpose(rc renderContext, width int) string {
	chain := p.purpose.Chain
	if len(chain) == 0 {
		return layout.Wrap(rc.Muted.Render(p.purpose.Note), width)
	}
	if len(chain) > maxChainLength {
		chain = []string{chain[0], chain[1], "…", chain[len(chain)-2], chain[len(chain)-1]}
	}
	lines := []string{rc.Accent.Render(chain[0])}
	for _, label := range chain[1:] {
		link, last := rc.Muted.Render("→ ")+label, len(lines)-1
		if lipgloss.Width(lines[last])+1+lipgloss.Width(link) <= width {
			lines[last] += " " + link
		} else {
			lines = append(lines, layout.HangingIndent(rc.Muted.Render("→ "), label, width))
		}
	}
	return layout.Wrap(strings.Join(lines, "\n"), width)
}

// renderAnswers draws the most recent answers that fit in height.
func (p *progressPane) renderAnswers(rc renderContext, width, height int) (text string) {
	for index := len(p.Answers) - 1; index >= 0; index-- {
		answer := p.Answers[index]
		extended := layout.JoinLines(renderAnswerRow(rc, answer, width), text)
		if lipgloss.Height(extended) > height {
			break
		}
		text = extended
	}
	return text
}

// renderAnswerRow draws answer for a pane, with at most about two lines of its text.
func renderAnswerRow(rc renderContext, answer view.Answer, width int) string {
	return renderPaneRow(answer.Label, layout.Truncate(renderAnswer(rc, answer), 2*(width-2)), width)
}

// renderPaneRow aligns label left and text right, or if they do not fit on a line, indents text below label.
func renderPaneRow(label, text string, width int) string {
	if lipgloss.Width(label)+2+lipgloss.Width(text) <= width {
		return layout.Justify(label, text, width)
	}
	return layout.JoinLines(layout.Wrap(label, width), layout.HangingIndent("  ", text, width))
}

func renderPaneSection(rc renderContext, title catalog.Message, body string) string {
	if body == "" {
		return ""
	}
	return layout.JoinLines(rc.Title.Render(rc.Sprintf(title)), body)
}
