package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/diff"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A diffItemScreen shows both explanations of the item that is selected in list, side by side.
type diffItemScreen struct {
	pager
	list *diffScreen
	// explanation is that of an earlier item while isLoading is true.
	explanation []view.DiffLine
	isLoading   bool
	cancel      context.CancelFunc
}

func newDiffItemScreen(list *diffScreen) *diffItemScreen {
	s := &diffItemScreen{list: list, cancel: func() {}}
	s.pager = pager{app: list.app, renderText: s.renderBody}
	return s
}

func (s *diffItemScreen) refresh() {
	s.list.refresh()
	s.loadItem()
}

// loadItem builds the explanations of the selected item in a command.
func (s *diffItemScreen) loadItem() {
	s.cancel()
	ctx, cancel := context.WithCancel(s.app.ctx)
	s.cancel = cancel
	s.isLoading = true
	s.pager.refresh()
	printer, source, index := s.app.Printer, s.list.source, s.list.menu.cursor
	s.app.queueCommand(func() tea.Msg {
		explanation, _ := diff.ExplainItem(ctx, printer, source, index) // it fails only if ctx is done
		return callbackMsg(func() {
			if ctx.Err() == nil {
				s.explanation = explanation
				s.isLoading = false
				s.pager.refresh()
			}
		})
	})
}

func (s *diffItemScreen) moveToItem(step int) {
	s.list.menu.move(step)
	s.firstVisible = 0
	s.loadItem()
}

func (s *diffItemScreen) goBack() {
	s.cancel()
	s.app.pop()
}

func (s *diffItemScreen) keys() []binding {
	return slices.Concat([]binding{
		bindKey("esc", catalog.KeyBack, s.goBack),
		bindHorizontal(catalog.KeyDiffNextItem, s.moveToItem),
	}, s.pager.keys(), s.app.bindLetterKeys())
}

func (s *diffItemScreen) view(width, height int) renderedView {
	a, result, index := s.app, s.list.result, s.list.menu.cursor
	position := a.Muted.Render(fmt.Sprintf("%d/%d", index+1, len(result.Items)))
	title := layout.Truncate(result.Items[index].Title, width-lipgloss.Width(position)-2)
	return a.renderHeader(title, position, a.renderRule(width), s.pager.view(width, height-headerHeight), width)
}

func (s *diffItemScreen) renderBody(width int) string {
	a, result := s.app, s.list.result
	item := result.Items[s.list.menu.cursor]
	var blocks []string
	if lipgloss.Width(item.Title) > width*3/4 { // the header may have truncated it
		blocks = append(blocks, layout.Wrap(item.Title, width)+"\n")
	}
	blocks = append(blocks, s.renderPair("  ", width, func(version, width int) string {
		label := a.Sprintf([]catalog.Message{catalog.DiffOldVersion, catalog.DiffNewVersion}[version])
		lines := []string{a.Title.Render(label) + a.Muted.Render(layout.Truncate(" · "+result.Versions[version], width-lipgloss.Width(label)))}
		for _, change := range item.Changes {
			lines = append(lines, a.Accent.Render(layout.Wrap(a.FormatField(change.Goal, change.Values[version]), width)), a.RenderHint(change.Reasons[version], width))
		}
		return layout.JoinLines(lines...)
	}), a.renderRule(width))
	if s.isLoading {
		return strings.Join(append(blocks, a.renderPlaceholder(width)), "\n")
	}
	for _, line := range s.explanation {
		blocks = append(blocks, s.renderLine(line, width))
	}
	return strings.Join(blocks, "\n")
}

// renderLine renders line with a marker if its texts differ, and muted if they do not.
func (s *diffItemScreen) renderLine(line view.DiffLine, width int) string {
	marker, style := "  ", s.app.Muted
	if line.IsDifferent {
		marker, style = s.app.Warning.Render("≠ "), lipgloss.NewStyle()
	}
	return s.renderPair(marker, width, func(version, width int) string {
		indent := strings.Repeat(" ", min(line.Depth, width/6))
		return layout.HangingIndent(indent+s.app.Muted.Render("· "), style.Render(value.SanitizeLine(line.Texts[version])), width)
	})
}

// renderPair renders marker, and then a block for each version in two columns of equal width.
func (s *diffItemScreen) renderPair(marker string, width int, renderVersion func(version, width int) string) string {
	markerWidth := lipgloss.Width(marker)
	columnWidth := max(1, (width-markerWidth-dividerWidth)/2)
	left, right := renderVersion(diff.Old, columnWidth), renderVersion(diff.New, columnWidth)
	columns := s.app.renderDivided(left, columnWidth, right, width-markerWidth, max(lipgloss.Height(left), lipgloss.Height(right)))
	return layout.JoinColumns(marker, markerWidth, columns)
}
