package tui

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"idss/consult/present"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
	"idss/ui/render"
)

const (
	// minSummaryPanesWidth is the width from which the summary has two panes.
	minSummaryPanesWidth = 116
	minRightPaneWidth    = 42
	// maxLeadingLimits is the number of limits above the suggested changes, in a single pane.
	maxLeadingLimits = 6
)

// A summaryTab shows the conclusion, its limits, the changes that would improve it, the other
// goals, the assumptions and the charts.
type summaryTab struct {
	pager
	screen *resultScreen
	result *view.Result
	limits []view.Limit
	charts []view.Chart
	search *improvementSearch

	// changeLines holds, for each line of the improvement block, the number of the change on it, or 0.
	// The block starts at improvementOrigin in the pager's text, and extends to the right edge.
	changeLines       []int
	improvementOrigin image.Point
}

func newSummaryTab(r *resultScreen) *summaryTab {
	t := &summaryTab{screen: r}
	t.pager = pager{app: r.app, renderText: t.renderSummary}
	return t
}

func (t *summaryTab) refresh() {
	a := t.app
	t.pager.refresh()
	t.result = present.BuildResult(a.Printer, a.sess)
	t.limits = present.ListLimits(a.Printer, a.sess)
	t.charts = present.ListCharts(a.Printer, a.sess)
	if t.search != nil && t.search.isStale(a) {
		t.search.cancel()
		t.search = nil
	}
	if t.search == nil {
		t.search = a.startImprovementSearch(t.pager.refresh)
	}
}

func (t *summaryTab) keys() []binding {
	var digits []string
	for index := range t.search.advice.Descriptions {
		digits = append(digits, strconv.Itoa(index+1))
	}
	if len(digits) == 0 {
		return t.pager.keys()
	}
	label := digits[0]
	if len(digits) > 1 {
		label += "-" + digits[len(digits)-1]
	}
	tryChange := bindKeys(strings.Join(digits, " "), label, catalog.KeyTryImprovement, func(digit string) { t.tryChange(int(digit[0] - '1')) })
	return append([]binding{tryChange}, t.pager.keys()...)
}

// tryChange opens the suggested change at index in the what-if tab.
func (t *summaryTab) tryChange(index int) {
	t.screen.selectWhatIf(t.search.advice.Counterfactuals[index])
	t.screen.refresh()
}

// view marks the visible changes as clickable, since the pager's cached text cannot hold markers.
func (t *summaryTab) view(width, height int) renderedView {
	lines := strings.Split(t.pager.view(width, height).text, "\n")
	top, visibleCount := t.improvementOrigin.Y, len(lines)
	if len(t.lines) > height {
		top -= t.firstVisible
		visibleCount-- // the scroll position
	}
	for offset, number := range t.changeLines {
		y, x := top+offset, t.improvementOrigin.X
		if number > 0 && y >= 0 && y < visibleCount {
			lines[y] = ansi.Truncate(lines[y], x, "") + t.app.markKey(ansi.TruncateLeft(lines[y], x, ""), strconv.Itoa(number))
		}
	}
	return renderedView{text: strings.Join(lines, "\n")}
}

func (t *summaryTab) renderSummary(width int) string {
	top := t.app.RenderHeadline(t.result, width)
	if width >= minSummaryPanesWidth {
		t.improvementOrigin.Y = lipgloss.Height(top) + 1
		return layout.JoinParagraphs(top, t.renderPanes(width))
	}
	leadingCount := len(t.limits)
	if t.search.advice.Heading != "" {
		leadingCount = min(leadingCount, maxLeadingLimits)
	}
	top = layout.JoinParagraphs(top, t.renderLimits(t.limits[:leadingCount], width))
	t.improvementOrigin = image.Pt(0, lipgloss.Height(top)+1)
	return layout.JoinParagraphs(
		top,
		t.renderImprovement(width),
		t.renderLimits(t.limits[leadingCount:], width),
		t.app.RenderDetails(t.result, width),
		t.renderCharts(t.charts, width),
	)
}

// renderPanes puts the limits, goals and assumptions on the left, and the changes on the right.
// Each chart goes in the shorter pane, until one is too wide for it. The rest go below both.
func (t *summaryTab) renderPanes(width int) string {
	leftWidth := min(width/2, render.MaxContentWidth)
	leftWidth = min(max(leftWidth, summaryIndent+render.MeasureLimits(t.limits)), width-dividerWidth-minRightPaneWidth)
	rightWidth := width - leftWidth - dividerWidth
	left := layout.JoinParagraphs(t.renderLimits(t.limits, leftWidth), t.app.RenderDetails(t.result, leftWidth))
	right, charts := t.renderImprovement(rightWidth), t.charts
	for ; len(charts) > 0; charts = charts[1:] {
		pane, paneWidth := &right, rightWidth
		if right != "" && lipgloss.Height(left) < lipgloss.Height(right) {
			pane, paneWidth = &left, leftWidth
		}
		if render.MeasureChart(charts[0]) > paneWidth-summaryIndent {
			break
		}
		*pane = layout.JoinParagraphs(*pane, t.renderCharts(charts[:1], paneWidth))
	}
	below := t.renderCharts(charts, width)
	t.improvementOrigin.X = leftWidth + dividerWidth
	if left == "" || right == "" {
		t.improvementOrigin.X = 0
		return layout.JoinParagraphs(left, right, below)
	}
	height := max(lipgloss.Height(left), lipgloss.Height(right))
	return layout.JoinParagraphs(t.app.renderDivided(left, leftWidth, right, width, height), below)
}

func (t *summaryTab) renderLimits(limits []view.Limit, width int) string {
	return indentBlock(t.app.RenderLimits(limits, width-summaryIndent))
}

func (t *summaryTab) renderCharts(charts []view.Chart, width int) string {
	return indentBlock(t.app.RenderCharts(charts, width-summaryIndent))
}

// renderImprovement renders the numbered changes that would improve the result, or why there are
// none, and sets t.changeLines.
func (t *summaryTab) renderImprovement(width int) string {
	a, advice := t.app, t.search.advice
	t.changeLines = nil
	if advice.Heading == "" {
		return ""
	}
	width -= summaryIndent
	block := layout.Wrap(layout.JoinLines(a.Title.Render(advice.Heading), a.Muted.Render(advice.Note)), width)
	t.changeLines = make([]int, lipgloss.Height(block))
	for index, description := range advice.Descriptions {
		change := layout.HangingIndent(a.Key.Render(strconv.Itoa(index+1))+" ", layout.Sanitize(description), width)
		block = layout.JoinLines(block, change)
		t.changeLines = append(t.changeLines, slices.Repeat([]int{index + 1}, lipgloss.Height(change))...)
	}
	return indentBlock(block)
}

// summaryIndent aligns the blocks of the summary with the headline's text.
const summaryIndent = 2

// indentBlock indents block by summaryIndent, unless it is empty.
func indentBlock(block string) string {
	if block == "" {
		return ""
	}
	indent := strings.Repeat(" ", summaryIndent)
	return indent + strings.ReplaceAll(block, "\n", "\n"+indent)
}
