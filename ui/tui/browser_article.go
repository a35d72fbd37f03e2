package tui

import (
	"path/filepath"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/author"
	"idss/consult/browse"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// An article shows one item of the browser in full: its source text, and links to related items.
type article struct {
	browser *browser
	item    *browse.Item
	text    pager
	links   []link
	menu    menu
}

// A link refers to a related item. Only the first link of each group has a heading.
type link struct {
	heading string
	target  *browse.Item
}

func newArticle(b *browser, item *browse.Item) *article {
	a := &article{browser: b, item: item}
	a.text = pager{app: b.app, renderText: func(width int) string {
		return layout.JoinLines(b.renderItemHeading(item, width), b.renderItemText(item, width, -1))
	}}
	a.refresh()
	return a
}

func (a *article) refresh() {
	a.links = nil
	addLinks := func(heading catalog.Message, items []*browse.Item) {
		for i, item := range items {
			a.links = append(a.links, link{target: item})
			if i == 0 {
				a.links[len(a.links)-1].heading = a.browser.Sprintf(heading)
			}
		}
	}
	addLinks(catalog.BrowseFindings, a.item.Findings)
	addLinks(catalog.BrowseUses, a.item.Uses)
	addLinks(catalog.BrowseUsedBy, a.item.UsedBy)
	addLinks(catalog.BrowseDependsOn, a.browser.catalog.ListQuestionDependencies(a.item))
	a.menu.resize(len(a.links))
	a.text.refresh()
}

func (a *article) keys() []binding {
	if len(a.links) == 0 {
		return a.text.keys()
	}
	scroll := bindKeys("pgdown pgup", "pgdown pgup", catalog.KeyScroll, func(key string) { a.text.keys()[1].action(key) })
	scroll.isHidden = len(a.text.lines) <= a.text.height || a.text.height == 0
	return append([]binding{bindKey("enter", catalog.KeyOpen, func() { a.browser.openItem(a.links[a.menu.cursor].target) }), scroll}, a.menu.keys(false)...)
}

func (a *article) view(width, height int) renderedView {
	if len(a.links) == 0 {
		return a.text.view(width, height)
	}
	b := a.browser
	text := a.text.view(width, max(2, height-min(len(a.links)+4, height/2))).text
	text = b.markScrollable(layout.Fit(text, width, lipgloss.Height(text)), a.text.scrollByWheel)
	return renderedView{text: text + "\n" + b.renderRule(width) + "\n" + a.menu.view(b.renderContext, width, height-lipgloss.Height(text)-1, func(i int) string {
		return layout.JoinLines(b.Title.Render(a.links[i].heading), b.renderMenuRow(b.renderItem(a.links[i].target, true), i == a.menu.cursor, width))
	})}
}

func (b *browser) renderItemHeading(item *browse.Item, width int) string {
	location := b.Sprintf(item.Section.Title())
	if item.Span.File != nil {
		location = value.SanitizeLine(filepath.Base(item.Span.File.Name)) + ":" + strconv.Itoa(item.Span.Line())
	}
	return layout.Justify(b.Title.Render(item.Name), b.Muted.Render(location), width)
}

// renderItemText renders at most maxLines lines of the source of item, or all if maxLines is negative.
func (b *browser) renderItemText(item *browse.Item, width, maxLines int) string {
	if finding := item.Finding; finding != nil {
		text := layout.HangingIndent("  ", b.Localize(item.Label), width)
		if finding.Example == nil {
			return text
		}
		return layout.JoinLines(text, layout.HangingIndent("  ", b.Sprintf(catalog.BrowseExample, author.FormatInlineTOML(author.BuildAnswersJSON(b.base().Root, finding.Example))), width))
	}
	var lines []string
	for line := range strings.Lines(item.Text.In(b.Lang)) {
		if len(lines) == maxLines {
			break
		}
		line = value.SanitizeLine(strings.TrimRight(line, "\r\n"))
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			line = b.Muted.Render(line)
		}
		lines = append(lines, layout.HangingIndent("  ", line, width))
	}
	return strings.Join(lines, "\n")
}

// renderItemSummary renders the heading of item, the names of related items and the start of its source.
func (b *browser) renderItemSummary(item *browse.Item, width, height int) string {
	renderLinks := func(heading catalog.Message, items []*browse.Item) string {
		var names []string
		for _, item := range items[:min(len(items), width)] {
			names = append(names, item.Name)
		}
		if names == nil {
			return ""
		}
		return layout.Truncate("  "+b.FormatField(b.Muted.Render(b.Sprintf(heading)), b.Accent.Render(strings.Join(names, ", "))), width)
	}
	return layout.JoinLines(b.renderItemHeading(item, width), renderLinks(catalog.BrowseFindings, item.Findings), renderLinks(catalog.BrowseUses, item.Uses),
		renderLinks(catalog.BrowseUsedBy, item.UsedBy), b.renderItemText(item, width, height))
}
