package tui

import (
	"slices"

	"charm.land/lipgloss/v2"

	"idss/consult/validate"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A validationScreen shows an overview of a validation, and a tab for each of its panels.
type validationScreen struct {
	pager
	result     *validate.Result
	validation *view.Validation
	// tabIndex is 0 for the overview, and otherwise one more than the index of the panel.
	tabIndex   int
	bodyHeight int
}

func newValidationScreen(a *app, result *validate.Result) *validationScreen {
	s := &validationScreen{result: result}
	s.pager = pager{app: a, renderText: s.renderBody}
	return s
}

func (s *validationScreen) refresh() {
	s.validation = s.result.BuildView(s.app.Printer)
	s.pager.refresh()
}

func (s *validationScreen) keys() []binding {
	return slices.Concat([]binding{
		bindSteps("tab", "shift+tab", "tab", catalog.KeyView, s.switchTab),
		bindHorizontal(catalog.KeyView, s.switchTab).hideFromHelpLine(),
	}, s.pager.keys(), s.app.bindLetterKeys())
}

func (s *validationScreen) switchTab(step int) {
	tabCount := len(s.validation.Panels) + 1
	s.showTab((s.tabIndex + step + tabCount) % tabCount)
}

func (s *validationScreen) showTab(index int) {
	s.tabIndex = index
	s.firstVisible = 0
	s.pager.refresh()
}

func (s *validationScreen) view(width, height int) renderedView {
	if s.bodyHeight != height-headerHeight {
		s.bodyHeight = height - headerHeight
		s.pager.refresh()
	}
	tabs := s.renderTabs(width)
	title := layout.Truncate(s.validation.Title, width-lipgloss.Width(tabs)-2)
	return s.app.renderHeader(title, tabs, s.app.renderRule(width), s.pager.view(width, s.bodyHeight), width)
}

func (s *validationScreen) renderTabs(width int) string {
	names := []string{s.app.Sprintf(catalog.ValidateOverview)}
	for _, panel := range s.validation.Panels {
		names = append(names, panel.Title)
	}
	tabs := make([]string, len(names))
	for index, name := range names {
		tabs[index] = s.app.markClickable(s.app.renderTab(name, index == s.tabIndex), func() { s.showTab(index) })
	}
	const minTitleWidth = 12
	return joinAround(tabs, s.tabIndex, "", width-minTitleWidth)
}

func (s *validationScreen) renderBody(width int) string {
	if s.tabIndex == 0 {
		return s.app.RenderValidationOverview(s.validation, width, s.bodyHeight)
	}
	return s.app.RenderValidationPanel(s.validation.Panels[s.tabIndex-1], width, s.bodyHeight)
}
