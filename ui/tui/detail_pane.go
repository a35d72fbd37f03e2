package tui

import (
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A detailPane is the scrolling text beside a list, about the list's selected row.
type detailPane struct{ pager }

func newDetailPane(a *app, renderText func(width int) string) detailPane {
	return detailPane{pager{app: a, renderText: renderText, moreKey: "J"}}
}

// reset renders the text again, from its first line.
func (p *detailPane) reset() {
	p.firstVisible = 0
	p.refresh()
}

func (p *detailPane) bindScroll() binding {
	scroll := func(step int) { p.scroll(step * max(1, p.height/2)) }
	return bindSteps("J", "K", "J K", catalog.InventoryKeyDetails, scroll).hideFromHelpLine()
}

// minSplitWidth is the least width at which a detailPane is beside its list, and not below it.
const minSplitWidth = 70

// renderWithList fills width by height cells with a list, listWidth wide, and the pane. A narrow
// terminal has the pane below the list, or omits it if it is also short.
func (p *detailPane) renderWithList(renderList func(width, height int) string, listWidth, width, height int) string {
	const minStackedHeight = 10
	rc := p.app.renderContext
	renderPane := func(width, height int) string {
		return rc.markScrollable(layout.Fit(p.view(width, height).text, width, height), p.scrollByWheel)
	}
	switch {
	case width >= minSplitWidth:
		return rc.renderDivided(renderList(listWidth, height), listWidth, renderPane(width-listWidth-dividerWidth, height), width, height)
	case height < minStackedHeight:
		return renderList(width, height)
	}
	listHeight := height * 2 / 5
	return layout.Fit(renderList(width, listHeight), width, listHeight) + "\n" + rc.renderRule(width) + "\n" + renderPane(width, height-listHeight-1)
}
