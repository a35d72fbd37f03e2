package tui

import (
	"cmp"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/cases"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

func (s *homeScreen) view(width, height int) renderedView {
	body := s.sentence.view(width)
	if s.isFiltering {
		body = s.filter.filterView(s.renderContext, width)
	}
	height -= headerHeight + lipgloss.Height(body.text) + 1
	body.text = layout.JoinParagraphs(body.text, s.renderList(width, height))
	return s.renderHeader("idss", s.Muted.Render(s.formatTagline()), s.renderRule(width), body, width)
}

// formatTagline returns the note in the header, which for a remote user is their name.
func (s *homeScreen) formatTagline() string {
	if s.remote == nil {
		return s.Sprintf(catalog.HomeTagline)
	}
	return s.Sprintf(catalog.HomeSignedIn, value.SanitizeLine(s.remote.UserName))
}

// descriptionHeight is the height of the selected entry's description when it is below the list.
const descriptionHeight = 4

// renderList renders the entries by group. The selected entry's description is beside or below them, or is
// omitted if height is too small.
func (s *homeScreen) renderList(width, height int) string {
	mainWidth, sideWidth := splitPaneWidths(width)
	columns := s.measureColumns(mainWidth)
	renderRows := func(height int) string {
		return layout.Fit(s.menu.view(s.renderContext, mainWidth, height, func(index int) string { return s.renderEntry(index, columns, mainWidth) }), mainWidth, height)
	}
	if len(s.visibleEntries) == 0 || height <= 2*descriptionHeight {
		return renderRows(height)
	}
	entry := s.visibleEntries[s.menu.cursor]
	renderDescription := func(width int) string {
		if entry.summary != nil {
			return s.renderCaseSummary(*entry.summary, width)
		}
		return layout.Wrap(value.SanitizeLine(s.Localize(entry.description)), width)
	}
	if sideWidth == 0 {
		return renderRows(height-descriptionHeight-1) + "\n" + s.renderRule(width) + "\n" + layout.ClipHeight(renderDescription(width), width, descriptionHeight)
	}
	return s.renderPanes(renderRows(height), func(width int) string {
		if entry.summary != nil {
			return renderDescription(width)
		}
		return layout.JoinParagraphs(s.Accent.Render(layout.Wrap(s.formatTitle(entry), width)), renderDescription(width))
	}, width, height)
}

func (s *homeScreen) formatTitle(entry homeEntry) string {
	return cmp.Or(value.SanitizeLine(s.Localize(entry.title)), entry.name)
}

// homeColumns holds the width of each column of a base's row.
type homeColumns struct{ titleWidth, topicWidth, nameWidth int }

// measureColumns gives the topics and names the width that they need, up to a quarter of width each,
// and the titles the rest.
func (s *homeScreen) measureColumns(width int) (columns homeColumns) {
	for _, entry := range s.visibleEntries {
		if entry.base != nil {
			columns.topicWidth = min(width/4, max(columns.topicWidth, lipgloss.Width(s.Localize(entry.topic))))
			columns.nameWidth = min(width/4, max(columns.nameWidth, lipgloss.Width(entry.name)))
		}
	}
	columns.titleWidth = width - 4 - columns.topicWidth - columns.nameWidth
	return columns
}

// renderEntry renders the entry at index, below a heading if it starts a group that has one.
func (s *homeScreen) renderEntry(index int, columns homeColumns, width int) string {
	entry := s.visibleEntries[index]
	row := s.renderMenuRow(s.renderEntryText(entry, columns, width-2), index == s.menu.cursor, width)
	if !s.startsGroup(index) {
		return row
	}
	return strings.Repeat("\n", min(index, 1)) + layout.JoinLines(s.Title.Render(s.Localize(entry.group)), row)
}

// renderEntryText renders a base's title, topic and name. A base with no topic shows its description
// in the remaining space.
func (s *homeScreen) renderEntryText(entry homeEntry, columns homeColumns, width int) string {
	switch {
	case entry.summary != nil:
		text := "↺ " + entry.name + "  " + s.renderCaseOutcome(*entry.summary) + s.Muted.Render(" · "+value.SanitizeLine(entry.summary.Base))
		return layout.Justify(text, s.Muted.Render(entry.summary.Updated.Format(cases.TimeLayout)), width)
	case entry.base == nil:
		return s.Accent.Render(s.formatTitle(entry))
	case entry.topic == (value.LocalizedText{}):
		text := s.formatTitle(entry) + "  " + s.Muted.Render(value.SanitizeLine(s.Localize(entry.description)))
		return layout.Justify(text, s.Muted.Render(layout.Pad(entry.name, max(columns.nameWidth, lipgloss.Width(entry.name)))), width)
	}
	return layout.Pad(s.formatTitle(entry), columns.titleWidth) + " " + layout.Pad(s.Accent.Render(s.Localize(entry.topic)), columns.topicWidth) + " " + s.Muted.Render(entry.name)
}
