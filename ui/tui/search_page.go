package tui

import (
	tea "charm.land/bubbletea/v2"

	"idss/consult/solve"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// openReachabilityPage opens a page of the states and deadlocks reachable from position.
func (a *app) openReachabilityPage(position solve.Position) {
	a.openSearchPage(catalog.Reachability, []*solve.Search{position.NewReachabilitySearch()}, func(results solve.SearchResults, width int) string {
		route := a.RenderRoute(results[0].BuildRoute(a.Printer), width)
		return layout.JoinParagraphs(route, a.RenderUnanswered(results.DescribeUnanswered(a.Printer), width))
	})
}

// openSearchPage runs searches one after another, and opens a page that shows the results so far.
func (a *app) openSearchPage(title catalog.Message, searches []*solve.Search, renderResults func(results solve.SearchResults, width int) string) {
	var results solve.SearchResults
	page := newPage(a, func() string { return a.Sprintf(title) }, func(width int) string {
		var text string
		if len(results) > 0 {
			text = renderResults(results, width)
		}
		if len(results) < len(searches) {
			text = layout.JoinParagraphs(text, a.Muted.Render(a.Sprintf(catalog.Thinking)))
		}
		return text
	})
	var addResult func(*solve.SearchResult)
	addResult = func(result *solve.SearchResult) {
		results = append(results, result)
		page.refresh()
		if len(results) < len(searches) {
			a.startSearch(searches[len(results)], addResult)
		}
	}
	a.push(page)
	a.startSearch(searches[0], addResult)
}

// startSearch runs search on another goroutine, and then calls onResult unless a.ctx was canceled.
func (a *app) startSearch(search *solve.Search, onResult func(*solve.SearchResult)) {
	ctx := a.ctx
	a.queueCommand(func() tea.Msg {
		result, err := search.Run(ctx)
		if err != nil {
			return nil
		}
		return callbackMsg(func() { onResult(result) })
	})
}
