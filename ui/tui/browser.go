package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/browse"
	"idss/consult/loaded"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A browser lists the items of a base, one section at a time or as the results of a search.
type browser struct {
	*app
	version     *loaded.Base
	catalog     *browse.Catalog
	cancelCheck context.CancelFunc
	isChecked   bool
	checkErr    error

	section      browse.Section
	visibleItems []*browse.Item
	menu         menu
	filter       textField
	isFiltering  bool
	// openArticles is the navigation history. The last one is displayed.
	openArticles []*article
}

func newBrowser(a *app, version *loaded.Base) *browser {
	b := &browser{app: a, filter: newTextField(""), cancelCheck: func() {}}
	b.reload(version)
	return b
}

func (b *browser) base() *kb.Base { return b.version.Base }

// reload switches to version, reopens the articles whose items still exist, and restarts the check.
func (b *browser) reload(version *loaded.Base) string {
	b.version = version
	b.catalog = browse.NewCatalog(version.Base)
	previousArticles := b.openArticles
	b.openArticles = nil
	for _, previous := range previousArticles {
		items := b.catalog.Items[previous.item.Section]
		if i := slices.IndexFunc(items, func(item *browse.Item) bool { return item.Name == previous.item.Name }); i >= 0 {
			b.openItem(items[i])
		}
	}
	b.startCheck()
	b.refresh()
	return ""
}

// startCheck cancels any running check, and checks b.version in the background.
func (b *browser) startCheck() {
	b.cancelCheck()
	ctx, cancel := context.WithCancel(context.Background())
	b.cancelCheck = cancel
	b.isChecked = false
	b.checkErr = nil
	version, catalog := b.version, b.catalog
	b.queueCommand(func() tea.Msg {
		findings, err := version.Check(ctx)
		return callbackMsg(func() {
			catalog.AddFindings(findings)
			if b.catalog == catalog {
				b.isChecked = true
				b.checkErr = err
				b.refresh()
			}
		})
	})
}

func (b *browser) refresh() {
	if !b.hasSection(b.section) {
		b.section = browse.Facts
	}
	b.visibleItems = b.catalog.Items[b.section]
	if b.isFiltering {
		b.visibleItems = b.searchItems()
	}
	b.menu.resize(len(b.visibleItems))
	for _, a := range b.openArticles {
		a.refresh()
	}
}

// searchItems returns the items whose name or label matches the filter, followed by those whose text does.
func (b *browser) searchItems() []*browse.Item {
	var nameMatches, textMatches []*browse.Item
	for _, item := range slices.Concat(b.catalog.Items[:]...) {
		if b.filter.matches(append([]string{item.Name}, item.Label[:]...)...) {
			nameMatches = append(nameMatches, item)
		} else if b.filter.matches(item.Text[:]...) {
			textMatches = append(textMatches, item)
		}
	}
	return append(nameMatches, textMatches...)
}

func (b *browser) hasSection(section browse.Section) bool {
	return section == browse.Findings || len(b.catalog.Items[section]) > 0
}

func (b *browser) switchSection(step int) {
	section := b.section
	for moved := false; !moved || !b.hasSection(section); moved = true {
		section = browse.Section(cycleIndex(int(section), step, int(browse.SectionCount)))
	}
	b.showSection(section)
}

func (b *browser) showSection(section browse.Section) {
	b.section = section
	b.menu = menu{}
	b.refresh()
}

func (b *browser) openItem(item *browse.Item) {
	b.openArticles = append(b.openArticles, newArticle(b, item))
}

// getCurrentItem returns the item that is open or selected, or nil.
func (b *browser) getCurrentItem() *browse.Item {
	if len(b.openArticles) > 0 {
		return b.openArticles[len(b.openArticles)-1].item
	}
	if len(b.visibleItems) > 0 {
		return b.visibleItems[b.menu.cursor]
	}
	return nil
}

// setFiltering opens or closes an empty search field.
func (b *browser) setFiltering(isFiltering bool) {
	b.isFiltering = isFiltering
	b.filter = newTextField("")
	b.menu = menu{}
	b.refresh()
}

func (b *browser) goBack() {
	switch {
	case len(b.openArticles) > 0:
		b.openArticles = b.openArticles[:len(b.openArticles)-1]
	case b.isFiltering:
		b.setFiltering(false)
	default:
		b.cancelCheck()
		b.pop()
	}
}

func (b *browser) keys() (keys []binding) {
	item, back := b.getCurrentItem(), bindKey("esc", catalog.KeyBack, b.goBack)
	if len(b.openArticles) > 0 {
		keys = b.openArticles[len(b.openArticles)-1].keys()
	} else {
		keys = b.menu.keys(b.isFiltering)
		if item != nil {
			keys = append(keys, bindKey("enter", catalog.KeyOpen, func() { b.openItem(item) }))
		}
		if b.isFiltering {
			return append(keys, back)
		}
		keys = append(keys, bindSteps("tab right l", "shift+tab left h", "tab", catalog.BrowseKeyNext, b.switchSection),
			bindKey("/", catalog.BrowseKeySearch, func() { b.setFiltering(true) }))
	}
	if item != nil && item.Span.File != nil {
		keys = append(keys, withHostAccess(b.app, bindKey("e", catalog.BrowseKeyEdit, func() { b.openInEditor(item.Span) }))...)
	}
	teach := bindKey("r", catalog.TeachKey, func() { b.push(newRuleWizard(b.app, b.version, nil)) })
	return slices.Concat(keys, withHostAccess(b.app, teach), []binding{back}, b.bindLetterKeys())
}

func (b *browser) update(msg tea.Msg) {
	if !b.isFiltering || len(b.openArticles) > 0 {
		return
	}
	isEdit := b.filter.edit(msg)
	if isEdit {
		b.menu.cursor = 0
		b.refresh()
	}
}

// renderSectionTabs renders the section names. It omits leading ones if the active one would not fit in
// width.
func (b *browser) renderSectionTabs(width int) string {
	var names []string
	activeIndex := 0
	for section := range browse.SectionCount {
		name := fmt.Sprintf("%s %d", b.Sprintf(section.Title()), len(b.catalog.Items[section]))
		if section == browse.Findings && !b.isChecked {
			name = b.Sprintf(section.Title()) + " …"
		}
		if section == b.section {
			activeIndex = len(names)
		}
		if b.hasSection(section) {
			names = append(names, b.markClickable(b.renderTab(name, section == b.section), func() { b.showSection(section) }))
		}
	}
	ellipsis := ""
	for ; activeIndex > 0 && lipgloss.Width(strings.Join(names[:activeIndex+1], " ")) > width-4; activeIndex-- {
		ellipsis, names = b.Muted.Render("… "), names[1:]
	}
	return layout.Truncate(ellipsis+strings.Join(names, " "), width)
}

// The minimum column widths for an item's name, and for a finding's severity and kind.
const nameColumnWidth, findingColumnWidth = 18, 29

// renderItem renders item as one row of a list, after its section's title if withSection is set.
func (b *browser) renderItem(item *browse.Item, withSection bool) string {
	text := b.Accent.Render(item.Name)
	if len(item.Findings) > 0 {
		text += b.Warning.Render(" !")
	}
	columnWidth := nameColumnWidth
	if item.Finding != nil {
		columnWidth = findingColumnWidth
	}
	text = layout.Pad(text, max(columnWidth, lipgloss.Width(text)))
	if withSection {
		text = b.Muted.Render(layout.Pad(b.Sprintf(item.Section.Title()), 10)) + text
	}
	return text + "  " + b.Localize(item.Label)
}

func (b *browser) renderList(width, height int) string {
	switch {
	case b.isFiltering || len(b.visibleItems) > 0:
		return b.menu.view(b.renderContext, width, height, func(i int) string {
			return b.renderMenuRow(b.renderItem(b.visibleItems[i], b.isFiltering), i == b.menu.cursor, width)
		})
	case b.checkErr != nil:
		return b.RenderError(b.FormatError(b.checkErr), width)
	case b.isChecked:
		return layout.HangingIndent(b.Good.Render("✓ "), b.Sprintf(catalog.BrowseNoFindings), width)
	}
	return b.RenderHint(b.Sprintf(catalog.BrowseChecking), width)
}

func (b *browser) view(width, height int) renderedView {
	title, file := value.SanitizeLine(b.Localize(b.base().Title)), b.Muted.Render(value.SanitizeLine(b.base().SourceRoot.MainFile))
	height -= headerHeight
	if len(b.openArticles) > 0 {
		return b.renderHeader(title, file, b.renderRule(width), b.openArticles[len(b.openArticles)-1].view(width, height), width)
	}
	body := renderedView{text: b.renderSectionTabs(width)}
	if b.isFiltering {
		body = b.filter.filterView(b.renderContext, width)
	}
	body.text += "\n\n" + b.renderListAndSummary(width, max(1, height-2))
	return b.renderHeader(title, file, b.renderRule(width), body, width)
}

// renderListAndSummary renders the list, with a summary of the selected item beside or below it if that
// fits.
func (b *browser) renderListAndSummary(width, height int) string {
	item := b.getCurrentItem()
	renderSummary := func(width, height int) string {
		return layout.ClipHeight(b.renderItemSummary(item, width, height), width, height)
	}
	switch _, sideWidth := splitPaneWidths(width); {
	case item == nil || height < 12:
		return b.renderList(width, height)
	case sideWidth > 0:
		listWidth := width * 2 / 5
		return b.renderDivided(b.renderList(listWidth, height), listWidth, renderSummary(width-listWidth-dividerWidth, height), width, height)
	}
	return layout.Fit(b.renderList(width, height/2), width, height/2) + "\n" + b.renderRule(width) + "\n" + renderSummary(width, height-height/2-1)
}
