package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A mappingChooser is the filterable list of the choices for one option of a mappingScreen.
type mappingChooser struct {
	parent  *mappingScreen
	option  view.MappingOption
	list    view.MappingChoiceList
	filter  textField
	matches []view.MappingChoice
	menu    menu
}

func newMappingChooser(parent *mappingScreen, option view.MappingOption) *mappingChooser {
	return &mappingChooser{parent: parent, option: option, filter: newTextField("")}
}

// refresh lists the choices. The first call puts the cursor on the default one.
func (c *mappingChooser) refresh() {
	isFirstCall := c.list.Prompt == ""
	c.list = c.parent.draft.ListChoices(c.parent.ctx, c.parent.Printer, c.option)
	if isFirstCall {
		c.menu.cursor = c.list.DefaultIndex
	}
	c.applyFilter()
}

func (c *mappingChooser) applyFilter() {
	c.matches = slices.DeleteFunc(slices.Clone(c.list.Choices), func(choice view.MappingChoice) bool {
		return !c.filter.matches(choice.Label, choice.Value)
	})
	c.menu.resize(len(c.matches))
}

func (c *mappingChooser) keys() []binding {
	var bindings []binding
	if len(c.matches) > 0 {
		bindings = append(bindings, bindKey("enter", catalog.KeyChoose, func() { c.parent.choose(c.option, c.matches[c.menu.cursor].Value) }))
	}
	escape := bindKey("esc", catalog.KeyBack, c.parent.closeChooser)
	if c.filter.text() != "" {
		escape = bindKey("esc", catalog.KeyClearFilter, c.clearFilter)
	}
	return slices.Concat(bindings, []binding{escape}, c.menu.keys(true))
}

func (c *mappingChooser) clearFilter() {
	c.filter = newTextField("")
	c.menu.cursor = c.list.DefaultIndex
	c.applyFilter()
}

func (c *mappingChooser) update(msg tea.Msg) {
	previousText := c.filter.text()
	c.filter.edit(msg)
	if c.filter.text() != previousText {
		c.menu.cursor = 0
		c.applyFilter()
	}
}

func (c *mappingChooser) view(width, height int) renderedView {
	rc := c.parent.renderContext
	samples := rc.Muted.Render(strings.Join(c.list.Samples, sampleSeparator))
	heading := layout.JoinLines(layout.HangingIndent("  ", rc.Title.Render(c.list.Prompt), width), layout.HangingIndent("  ", layout.Truncate(samples, width-2), width))
	heading = layout.ClipHeight(heading, width, max(1, height/3))
	filter := c.filter.filterView(rc, width).offsetCursor(0, lipgloss.Height(heading)+1)
	labelWidth := 0
	for _, choice := range c.list.Choices {
		labelWidth = max(labelWidth, min(lipgloss.Width(choice.Label), width/2))
	}
	renderRow := func(row int) string {
		choice := c.matches[row]
		return rc.renderMenuRow(layout.Pad(choice.Label, labelWidth)+columnGap+rc.Muted.Render(choice.Detail), row == c.menu.cursor, width)
	}
	choices := c.menu.view(rc, width, max(1, height-lipgloss.Height(heading)-2), renderRow)
	filter.text = layout.JoinParagraphs(heading, layout.JoinLines(filter.text, choices))
	return filter
}
