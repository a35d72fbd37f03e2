package tui

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/chart"
	"idss/ui/layout"
)

// An explanationTab shows the trees that explain the goals, and the formula, reason and source
// of the selected node.
type explanationTab struct {
	noopScreen
	result *resultScreen
	worker *sessionWorker
	// buildRoots builds the trees on its first call. Only the worker may call it, or a node's Children.
	buildRoots func() []*view.Tree
	// children is nil until the worker has built the trees.
	children childrenByKey
	rows     []treeRow
	menu     menu
	// isExpanded is indexed by treeRow.key, so that it survives a rebuild of the trees.
	isExpanded map[string]bool
}

// A treeRow is a node whose ancestors are all expanded.
type treeRow struct {
	*view.Tree
	key        string // the child indexes from the root, such as "/0/2"
	depth      int
	isExpanded bool
}

// childrenByKey holds the children of nodes, indexed by treeRow.key. The roots have the key "".
type childrenByKey map[string][]*view.Tree

// addVisible adds nodes under parentKey, and builds and adds the children of each visible descendant.
func (c childrenByKey) addVisible(nodes []*view.Tree, parentKey string, isExpanded map[string]bool) {
	c[parentKey] = nodes
	for i, node := range nodes {
		key := formatChildKey(parentKey, i)
		c[key] = node.Children()
		if isExpanded[key] {
			c.addVisible(c[key], key, isExpanded)
		}
	}
}

func formatChildKey(parentKey string, index int) string { return parentKey + "/" + strconv.Itoa(index) }

func newExplanationTab(result *resultScreen) *explanationTab {
	return &explanationTab{result: result, isExpanded: map[string]bool{"/0": true}}
}

func (t *explanationTab) refresh() {
	printer, sess := t.result.Printer, t.result.sess
	if t.worker.isCurrent() {
		return
	}
	clone := sess.Clone()
	t.worker.cancelCommand()
	t.worker = newSessionWorker(t.result.app, clone)
	t.buildRoots = sync.OnceValue(func() []*view.Tree {
		return append(present.ExplainGoals(printer, clone), present.ExplainAlternatives(printer, clone)...)
	})
	t.children = nil
	t.rows = nil
	t.menu.rowCount = unknownRowCount
	t.loadChildren()
}

// loadChildren builds the children of the visible nodes in a command, and then rebuilds the rows.
func (t *explanationTab) loadChildren() {
	buildRoots, isExpanded, loaded := t.buildRoots, maps.Clone(t.isExpanded), childrenByKey{}
	t.worker.startCommand(func() { loaded.addVisible(buildRoots(), "", isExpanded) }, func() {
		t.children = loaded
		t.rebuildRows()
	})
}

func (t *explanationTab) rebuildRows() {
	t.rows = nil
	t.appendRows("", 0)
	t.menu.resize(len(t.rows))
	if slices.ContainsFunc(t.rows, t.isLoading) {
		t.loadChildren()
	}
}

// isLoading reports whether the children of row have yet to be built.
func (t *explanationTab) isLoading(row treeRow) bool {
	_, isLoaded := t.children[row.key]
	return !isLoaded
}

func (t *explanationTab) appendRows(parentKey string, depth int) {
	for i, node := range t.children[parentKey] {
		key := formatChildKey(parentKey, i)
		isExpanded := t.isExpanded[key] && len(t.children[key]) > 0
		t.rows = append(t.rows, treeRow{node, key, depth, isExpanded})
		if isExpanded {
			t.appendRows(key, depth+1)
		}
	}
}

// toggleRow expands or collapses the selected row. Left on a collapsed row selects its parent
// instead, and right on an expanded row its first child.
func (t *explanationTab) toggleRow(key string) {
	isLeft, isRight := key == "left" || key == "h", key == "right" || key == "l"
	switch row := t.rows[t.menu.cursor]; {
	case row.isExpanded && isRight:
		t.menu.cursor++
	case row.isExpanded || !isLeft:
		t.isExpanded[row.key] = !row.isExpanded
		t.rebuildRows()
	default:
		for row.depth > 0 && t.rows[t.menu.cursor].depth >= row.depth {
			t.menu.cursor--
		}
	}
}

func (t *explanationTab) keys() (keys []binding) {
	if t.children == nil {
		return t.menu.keys(false)
	}
	if len(t.rows) == 0 {
		return nil
	}
	if path := t.rows[t.menu.cursor].Path; present.IsEditableQuestion(t.result.sess, path) {
		keys = append(keys, bindKey("enter", catalog.KeyChange, func() { t.result.changeAnswer(path) }))
	}
	return slices.Concat(keys, t.menu.keys(false), []binding{bindKeys("enter space left right h l", "←→", catalog.KeyFold, t.toggleRow)})
}

// renderRow returns the tree's row at index, indented by its depth and styled by its kind.
func (t *explanationTab) renderRow(index, width int) string {
	rc, row := t.result.renderContext, t.rows[index]
	marker := "· "
	switch {
	case row.isExpanded:
		marker = "▾ "
	case len(t.children[row.key]) > 0:
		marker = "▸ "
	case t.isLoading(row):
		marker = "  "
	}
	text := value.SanitizeLine(row.Text)
	switch row.Kind {
	case view.ErrorNode:
		text = rc.Bad.Render(text)
	case view.UnknownNode, view.RuleMayHoldNode:
		text = rc.Warning.Render(text)
	case view.RuleFailsNode:
		text = rc.Muted.Render(text)
	case view.AnswerNode:
		text = rc.Good.Render(text)
	}
	indent := strings.Repeat("  ", min(row.depth, width/6))
	return rc.renderMenuRow(layout.HangingIndent(indent+rc.Accent.Render(marker), text, width-2), index == t.menu.cursor, width)
}

// minDetailHeight is the height reserved for a node's details when they are below the tree.
const minDetailHeight = 4

// maxNodePlotHeight limits the plot of the selected node, which replaces its details.
const maxNodePlotHeight = 18

// renderDetails returns the selected node's formula, reason and source, any of which may be "".
func (t *explanationTab) renderDetails(width int) []string {
	rc, node := t.result.renderContext, t.rows[t.menu.cursor]
	formula := value.SanitizeLine(strings.TrimPrefix(node.Formula, "= "))
	return []string{
		layout.HangingIndent(rc.Muted.Render("= "), rc.Accent.Render(formula), width),
		layout.HangingIndent("  ", node.Because, width),
		rc.RenderHint(value.SanitizeLine(node.Source), width),
	}
}

func (t *explanationTab) view(width, height int) renderedView {
	if t.children == nil {
		return renderedView{text: t.result.renderPlaceholder(width)}
	}
	if len(t.rows) == 0 {
		return renderedView{}
	}
	rc := t.result.renderContext
	mainWidth, sideWidth := splitPaneWidths(width)
	renderTree := func(height int) string {
		return t.menu.view(rc, mainWidth, height, func(index int) string { return t.renderRow(index, mainWidth) })
	}
	if plot := t.rows[t.menu.cursor].Plot; plot != nil && height >= 2*minDetailHeight {
		plotHeight := min(height*2/3, maxNodePlotHeight)
		treeHeight := height - plotHeight - 1
		drawing := chart.Plot(rc.Theme, plot.Series, plot.X, plot.Y, width, plotHeight)
		return renderedView{text: layout.Fit(renderTree(treeHeight), width, treeHeight) + "\n" + rc.renderRule(width) + "\n" + drawing}
	}
	if sideWidth > 0 || height < 2*minDetailHeight {
		renderSide := func(width int) string { return layout.JoinParagraphs(t.renderDetails(width)...) }
		return renderedView{text: rc.renderPanes(renderTree(height), renderSide, width, height)}
	}
	details := layout.ClipHeight(layout.JoinLines(t.renderDetails(width)...), width, height/2)
	treeHeight := height - max(minDetailHeight, lipgloss.Height(details)) - 1
	return renderedView{text: layout.Fit(renderTree(treeHeight), width, treeHeight) + "\n" + rc.renderRule(width) + "\n" + details}
}
