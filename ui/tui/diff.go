package tui

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/diff"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// minDiffListHeight is the fewest lines that the list of items keeps below the summary.
const minDiffListHeight = 8

// A diffScreen shows the summary of a comparison above the list of its items. A second tab has the
// whole summary.
type diffScreen struct {
	noopScreen
	app     *app
	source  diff.Source
	result  *view.Diff
	menu    menu
	summary pager
	// titleWidth is the width of the longest title of an item.
	titleWidth int
	// showsSummary is true on the second tab.
	showsSummary bool
}

func newDiffScreen(a *app, source diff.Source) *diffScreen {
	s := &diffScreen{app: a, source: source}
	s.summary = pager{app: a, renderText: func(width int) string { return a.RenderDiffSummary(s.result, width) }}
	return s
}

func (s *diffScreen) refresh() {
	s.result = s.source.BuildView(s.app.Printer)
	s.menu.resize(len(s.result.Items))
	s.summary.refresh()
	s.titleWidth = 0
	for _, item := range s.result.Items {
		s.titleWidth = max(s.titleWidth, lipgloss.Width(item.Title))
	}
}

func (s *diffScreen) keys() []binding {
	switchTab := bindKeys("tab shift+tab", "tab", catalog.KeyView, func(string) { s.showsSummary = !s.showsSummary })
	if s.showsSummary || len(s.result.Items) == 0 {
		return slices.Concat([]binding{switchTab}, s.summary.keys(), s.app.bindLetterKeys())
	}
	openItem := bindKey("enter", catalog.KeyDiffExplain, func() { s.app.push(newDiffItemScreen(s)) })
	return slices.Concat([]binding{openItem, switchTab}, s.menu.keys(false), s.app.bindLetterKeys())
}

func (s *diffScreen) view(width, height int) renderedView {
	a, bodyHeight := s.app, height-headerHeight
	tabs := a.markClickable(a.renderTab(s.result.ItemsTitle, !s.showsSummary), func() { s.showsSummary = false }) +
		a.markClickable(a.renderTab(a.Sprintf(catalog.DiffSummaryTab), s.showsSummary), func() { s.showsSummary = true })
	title := layout.Truncate(strings.Join(s.result.Versions[:], " → "), width-lipgloss.Width(tabs)-2)
	if s.showsSummary {
		return a.renderHeader(title, tabs, a.renderRule(width), s.summary.view(width, bodyHeight), width)
	}
	summary := s.renderShortSummary(width, bodyHeight-1-max(minDiffListHeight, bodyHeight/3))
	body := summary + "\n" + a.renderRule(width) + "\n" + s.renderItems(width, bodyHeight-1-lipgloss.Height(summary))
	return a.renderHeader(title, tabs, a.renderRule(width), renderedView{text: body}, width)
}

// renderShortSummary renders as much of the summary as fits in height lines. It drops the details of
// the warnings, then the later goals, and then the first goal's list of transitions.
func (s *diffScreen) renderShortSummary(width, height int) string {
	short := *s.result
	short.Warnings = nil
	for _, warning := range s.result.Warnings {
		short.Warnings = append(short.Warnings, view.DiffWarning{Text: warning.Text})
	}
	candidates := []view.Diff{*s.result, short}
	if len(short.Goals) > 0 {
		short.Warnings = short.Warnings[:min(1, len(short.Warnings))]
		firstGoal := short.Goals[max(0, slices.IndexFunc(short.Goals, func(goal view.DiffGoal) bool { return goal.Note == "" }))]
		for _, goals := range [][]view.DiffGoal{{firstGoal}, {{Title: firstGoal.Title, Matrix: firstGoal.Matrix}}, {{Title: firstGoal.Title, Transitions: firstGoal.Transitions}}, nil} {
			short.Goals = goals
			candidates = append(candidates, short)
		}
	}
	var summary string
	for _, candidate := range candidates {
		summary = s.app.RenderDiffSummary(&candidate, width)
		if lipgloss.Height(summary) <= height {
			break
		}
	}
	return layout.ClipHeight(summary, width, max(1, height))
}

// renderItems renders the list, and the reasons of the selected item beside or below it.
func (s *diffScreen) renderItems(width, height int) string {
	a := s.app
	if len(s.result.Items) == 0 {
		return ""
	}
	mainWidth, sideWidth := splitPaneWidths(width)
	renderList := func(height int) string {
		return s.menu.view(a.renderContext, mainWidth, height, func(index int) string { return s.renderItem(index, mainWidth, sideWidth == 0) })
	}
	list := renderList(height)
	if s.result.ItemsNote != "" {
		list = renderList(height-1) + "\n" + a.RenderHint(s.result.ItemsNote, width)
	}
	return a.renderPanes(list, func(width int) string { return a.RenderDiffItem(s.result.Items[s.menu.cursor], width) }, width, height)
}

// renderItem renders the item at index on one line, if it fits. If includesReasons, the selected item has
// those of its first change below it.
func (s *diffScreen) renderItem(index, width int, includesReasons bool) string {
	a, item, isSelected := s.app, s.result.Items[index], index == s.menu.cursor
	var changes []string
	for _, change := range item.Changes {
		changes = append(changes, a.FormatDiffChange(change))
	}
	const gapWidth = 2
	titleWidth := min(s.titleWidth, width/2)
	text := layout.Pad(item.Title, titleWidth+gapWidth) + strings.Join(changes, " · ")
	if lipgloss.Width(item.Title) > titleWidth {
		text = layout.ClipHeight(layout.Wrap(item.Title, width-2), width-2, 3) + "\n  " + strings.Join(changes, " · ")
	}
	row := a.renderMenuRow(text, isSelected, width)
	if !isSelected || !includesReasons || len(item.Changes) == 0 {
		return row
	}
	return layout.JoinLines(row, layout.ClipHeight(a.RenderDiffReasons(item.Changes[0], width), width, 4))
}
