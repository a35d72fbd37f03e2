package tui

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/inventory"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

func (s *inventoryScreen) view(width, height int) renderedView {
	const maxListWidth = 56
	title := s.Title.Render(s.Sprintf(catalog.InventoryTitle))
	header := renderedView{text: layout.Justify(title, s.Muted.Render("idss"), width)}
	if s.isFiltering || s.filter.text() != "" {
		header = s.filter.filterView(s.renderContext, width)
	}
	if !s.isFiltering {
		header.cursor = nil
	}
	body := s.RenderHint(s.Sprintf(catalog.InventoryLoading), width)
	if s.inventory != nil {
		body = s.details.renderWithList(s.renderList, min(maxListWidth, width*9/20), width, max(1, height-headerHeight))
	}
	header.text = strings.Join([]string{header.text, s.renderTabs(width), s.renderRule(width), body}, "\n")
	return header
}

// renderTabs renders each section's title and item count. If they exceed width, an inactive section
// shows only its key.
func (s *inventoryScreen) renderTabs(width int) string {
	renderLine := func(isCompact bool) string {
		var tabs []string
		for section := range inventory.SectionCount {
			name := s.Sprintf(section.Title())
			if s.inventory != nil {
				name += fmt.Sprintf(" %d", len(s.visibleRows[section]))
			}
			if isCompact && section != s.section {
				name = fmt.Sprint(section + 1)
			}
			tabs = append(tabs, s.markClickable(s.renderTab(name, section == s.section), func() { s.showSection(section) }))
		}
		return strings.Join(tabs, " ")
	}
	if line := renderLine(false); lipgloss.Width(line) <= width {
		return line
	}
	return layout.Truncate(renderLine(true), width)
}

func (s *inventoryScreen) renderList(width, height int) string {
	rows, m := s.visibleRows[s.section], &s.menus[s.section]
	nameWidth := 0
	for _, row := range rows {
		nameWidth = max(nameWidth, lipgloss.Width(row.Name))
	}
	return m.view(s.renderContext, width, height, func(index int) string {
		row := rows[index]
		line := s.renderMenuRow(s.renderRowText(row, nameWidth, width-2), index == m.cursor, width)
		if index > 0 && rows[index-1].Group == row.Group {
			return line
		}
		return strings.Repeat("\n", min(index, 1)) + s.Title.Render(row.Group) + "\n" + line
	})
}

// renderRowText renders the name of row and its state or, if it has none, its title.
func (s *inventoryScreen) renderRowText(row inventoryRow, nameWidth, width int) string {
	const minTitleWidth = 8
	if row.State == "" && width-nameWidth <= minTitleWidth {
		return row.Name
	}
	if row.State == "" {
		return layout.Pad(row.Name, nameWidth) + " " + s.Muted.Render(row.Title)
	}
	state := s.renderState(row)
	return layout.Pad(layout.Truncate(row.Name, max(1, width-lipgloss.Width(state)-1)), max(1, width-lipgloss.Width(state))) + state
}

func (s *inventoryScreen) renderState(row inventoryRow) string {
	switch row.Tone {
	case view.GoodTone:
		return s.Good.Render("✓ " + row.State)
	case view.WarningTone:
		return s.Warning.Render("! " + row.State)
	case view.BadTone:
		return s.Bad.Render("✗ " + row.State)
	}
	return s.Muted.Render(row.State)
}

// renderDetails renders the selected item: its name, its properties, what uses it and any preview.
func (s *inventoryScreen) renderDetails(width int) string {
	row := s.getSelectedRow()
	if row == nil {
		return ""
	}
	heading := layout.JoinLines(layout.Wrap(s.Title.Render(row.Name), width), layout.Wrap(row.Title, width))
	switch item := row.item.(type) {
	case *inventory.Data:
		return layout.JoinParagraphs(heading, s.renderUses(row, width), s.renderInlinePreview(item, width), s.renderFields(row.Fields, width))
	case *inventory.Base:
		if item.Err != nil {
			return layout.JoinParagraphs(heading, layout.Wrap(s.FormatError(item.Err), width))
		}
	}
	return layout.JoinParagraphs(heading, s.renderFields(row.Fields, width), s.renderUses(row, width))
}

// renderFields renders the fields that have a text, with their labels in one column.
func (rc renderContext) renderFields(fields []inventory.Field, width int) string {
	labelWidth := 0
	for _, field := range fields {
		labelWidth = max(labelWidth, lipgloss.Width(field.Label)+2)
	}
	var lines []string
	for _, field := range fields {
		if field.Text != "" {
			lines = append(lines, layout.HangingIndent(rc.Muted.Render(layout.Pad(field.Label, labelWidth)), field.Text, width))
		}
	}
	return layout.JoinLines(lines...)
}

func (s *inventoryScreen) renderUses(row *inventoryRow, width int) string {
	if row.Uses == nil {
		return layout.Wrap(s.Muted.Render(row.NoUseNote), width)
	}
	var lines []string
	for _, use := range row.Uses {
		lines = append(lines, layout.Truncate(s.Muted.Render(s.Sprintf(catalog.BrowseUsedBy))+" "+s.Accent.Render(use.Base), width),
			s.renderFields([]inventory.Field{
				{Label: "  " + s.Sprintf(catalog.BrowseFacts), Text: use.Facts},
				{Label: "  " + s.Sprintf(catalog.InventoryGoals), Text: use.Goals},
			}, width))
	}
	return layout.JoinLines(lines...)
}

// renderInlinePreview renders the first rows of table, once they have been read.
func (s *inventoryScreen) renderInlinePreview(table *inventory.Data, width int) string {
	const minRowCount, otherLineCount = 3, 17
	previews := s.previews[table]
	if previews == nil {
		return s.renderPlaceholder(width)
	}
	return s.renderPreviews(previews, 0, max(minRowCount, (s.height-otherLineCount)/len(previews)), width)
}
