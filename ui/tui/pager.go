package tui

import (
	"slices"
	"strings"

	"idss/kb/catalog"
	"idss/ui/layout"
)

// A pager scrolls the result of renderText, which it caches until the width changes.
type pager struct {
	noopScreen
	app                         *app
	renderText                  func(width int) string
	lines                       []string
	width, height, firstVisible int
	// moreKey, if set, replaces pgdown as the key that shows more text.
	moreKey string
}

func (p *pager) refresh() { p.lines = nil }

func (p *pager) keys() []binding {
	bindings := bindMotions(catalog.KeyScroll, false, p.height, len(p.lines), p.scroll)
	bindings[0].moveCursor = nil
	bindings[0].onWheel = p.scrollByWheel
	return bindings
}

// linesPerWheelStep is the distance that one step of the wheel scrolls text.
const linesPerWheelStep = 3

func (p *pager) scroll(delta int) { p.firstVisible = max(0, p.firstVisible+delta) }

func (p *pager) scrollByWheel(step int) { p.scroll(step * linesPerWheelStep) }

func (p *pager) view(width, height int) renderedView {
	if p.lines == nil || width != p.width {
		p.lines, p.width = strings.Split(p.renderText(width), "\n"), width
	}
	if len(p.lines) <= height {
		return renderedView{text: strings.Join(p.lines, "\n")}
	}
	p.height = max(1, height-1)
	p.firstVisible = min(p.firstVisible, len(p.lines)-p.height)
	last := p.firstVisible + p.height
	footer := p.app.renderScrollPosition(last, len(p.lines))
	if last < len(p.lines) {
		footer += "  " + p.renderMoreHint()
	}
	return renderedView{text: strings.Join(p.lines[p.firstVisible:last], "\n") + "\n" + footer}
}

func (p *pager) renderMoreHint() string {
	if p.moreKey != "" {
		return p.app.markKey(p.app.Accent.Render(p.app.Sprintf(catalog.InventoryMore, p.moreKey)), p.moreKey)
	}
	return p.app.markKey(p.app.Accent.Render(p.app.Sprintf(catalog.ScreenMore)), "pgdown")
}

// A page is a screen of read-only text.
type page struct {
	pager
	title func() string
}

func newPage(a *app, title func() string, renderText func(width int) string) *page {
	return &page{pager{app: a, renderText: renderText}, title}
}

// showErrorPage opens a page with the full text of err. title is formatted with args.
func (a *app) showErrorPage(err error, title catalog.Message, args ...any) {
	a.push(newPage(a, func() string { return a.Sprintf(title, args...) }, func(width int) string { return layout.Wrap(a.FormatError(err), width) }))
}

func (p *page) keys() []binding {
	return slices.Concat([]binding{bindKeys("esc enter q ?", "esc", catalog.KeyBack, func(string) { p.app.pop() })}, p.pager.keys())
}

func (p *page) view(width, height int) renderedView {
	return p.app.renderHeader(p.title(), "", p.app.renderRule(width), p.pager.view(width, height-headerHeight), width)
}
