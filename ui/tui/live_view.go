package tui

import (
	"slices"
	"strings"
	"time"

	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// minCaptionHeight and maxCaptionHeight limit the lines of a phase's sentence. The minimum keeps the
// panes from moving between phases.
const minCaptionHeight, maxCaptionHeight = 2, 4

func (s *liveScreen) refresh() { s.panePager.refresh() }

func (s *liveScreen) view(width, height int) renderedView {
	startTime := time.Now()
	defer func() { s.renderTime = time.Since(startTime) }()
	run := s.timeline.BuildView(s.Printer)
	title := layout.JoinNonEmpty([]string{present.FormatLabel(s.Printer, s.sess, s.path), run.Method}, " · ")
	if s.err != nil && s.timeline.IsAtEnd() {
		body := renderedView{text: s.RenderError(s.FormatError(s.err), width)}
		return s.renderHeader(title, s.Bad.Render(s.Sprintf(catalog.LiveFailed)), s.renderRule(width), body, width)
	}
	paneIndex := s.findActivePane(run)
	header := slices.Concat([]string{
		layout.Justify(s.Title.Render(title), s.renderStatus(run), width),
		s.renderProgressRule(run.BudgetUsed, width),
		s.renderKeyFigures(run, width),
		s.renderNavigation(run, paneIndex, width),
	}, s.renderCaption(run.Caption, width, height))
	body := s.renderBody(run, paneIndex, width, max(1, height-len(header)))
	return renderedView{text: strings.Join(append(header, body), "\n")}
}

// renderKeyFigures renders the metrics and the counters. To fit width it drops the last counters, and
// then the last metrics.
func (s *liveScreen) renderKeyFigures(run view.Run, width int) string {
	const separator = " · "
	metrics, counters := run.Metrics, run.Counters
	isTooWide := func() bool { return lipgloss.Width(metrics+"  "+strings.Join(counters, separator)) > width }
	for len(counters) > 1 && isTooWide() {
		counters = counters[:len(counters)-1]
	}
	for strings.Contains(metrics, separator) && isTooWide() {
		metrics, _, _ = strings.CutLast(metrics, separator)
	}
	return layout.Justify(metrics, s.Muted.Render(strings.Join(counters, separator)), width)
}

// renderNavigation renders the phases of the step at the left, and the tabs at the right.
func (s *liveScreen) renderNavigation(run view.Run, paneIndex, width int) string {
	const gap = 3
	phases := s.renderPhaseBar(run, width)
	tabsWidth := width - lipgloss.Width(phases) - gap
	return phases + layout.PadLeft(s.renderViewTabs(run, paneIndex, tabsWidth), width-lipgloss.Width(phases))
}

func (s *liveScreen) renderPhaseBar(run view.Run, width int) string {
	names := make([]string, len(run.PhaseNames))
	for i, name := range run.PhaseNames {
		names[i] = s.Muted.Render(name)
		if i == run.PhaseIndex {
			names[i] = s.Focus.Render("● " + name)
		}
	}
	return joinAround(names, run.PhaseIndex, s.Rule.Render(" › "), width)
}

// renderViewTabs renders the tabs of the dashboard and of each pane, as far as they fit in width.
func (s *liveScreen) renderViewTabs(run view.Run, paneIndex, width int) string {
	renderTab := func(name string, index int) string {
		return s.markClickable(s.renderTab(layout.Sanitize(name), index == paneIndex), func() { s.showPane(run, index) })
	}
	tabs := []string{renderTab(s.Sprintf(catalog.LiveOverviewTab), dashboardIndex)}
	for i, pane := range run.Panes {
		tabs = append(tabs, renderTab(pane.Title, i))
	}
	return joinAround(tabs, paneIndex-dashboardIndex, "", width)
}

// joinAround joins the longest run of items that fits in width and includes the one at activeIndex,
// with an ellipsis for each end that it omits. It returns "" if not even that item fits.
func joinAround(items []string, activeIndex int, separator string, width int) string {
	for start, end := 0, len(items); start < end; {
		text := strings.Join(items[start:end], separator)
		if start > 0 {
			text = "… " + text
		}
		if end < len(items) {
			text += " …"
		}
		switch {
		case lipgloss.Width(text) <= width:
			return text
		case end-1 > activeIndex+1 || start == activeIndex:
			end--
		default:
			start++
		}
	}
	return ""
}

// renderCaption returns the lines of caption, or nil if it is empty.
func (s *liveScreen) renderCaption(caption string, width, height int) []string {
	if caption == "" {
		return nil
	}
	maxHeight := max(1, min(maxCaptionHeight, height/6))
	lines := strings.Split(layout.ClipHeight(layout.Wrap(layout.Sanitize(caption), width), width, maxHeight), "\n")
	return append(lines, make([]string, max(0, min(minCaptionHeight, maxHeight)-len(lines)))...)
}

func (s *liveScreen) renderStatus(run view.Run) string {
	switch {
	case run.StopReason != "":
		return s.Good.Render("✓ " + run.StopReason)
	case !s.timeline.IsInLatest() && s.isPaused:
		return s.Warning.Render(s.Sprintf(catalog.LiveEarlier))
	case s.isPaused:
		return s.Warning.Render(s.Sprintf(catalog.LivePaused))
	case s.speedIndex > 0:
		return s.Warning.Render(s.Sprintf(catalog.LiveSlowed, s.FormatInt(stepRates[s.speedIndex])))
	}
	return s.Muted.Render(s.Sprintf(catalog.LiveRunning))
}

func (s *liveScreen) renderBody(run view.Run, paneIndex, width, height int) string {
	if paneIndex == dashboardIndex {
		return s.RenderDashboard(run.Panes, width, height)
	}
	if height != s.paneHeight {
		s.paneHeight = height
		s.panePager.refresh()
	}
	s.panePager.renderText = func(width int) string { return s.RenderPane(run.Panes[paneIndex], width, height) }
	return s.panePager.view(width, height).text
}

// findActivePane returns the index in run of the pane that has the screen to itself, or
// dashboardIndex. The panes differ between phases, so it looks for the title before the index.
func (s *liveScreen) findActivePane(run view.Run) int {
	if s.paneIndex == dashboardIndex {
		return dashboardIndex
	}
	if index := findPane(run, s.paneTitle); index >= 0 {
		return index
	}
	return min(s.paneIndex, len(run.Panes)-1)
}

// findPane returns the index of the pane of run that has title, or -1.
func findPane(run view.Run, title string) int {
	return slices.IndexFunc(run.Panes, func(pane view.Pane) bool { return pane.Title == title })
}
