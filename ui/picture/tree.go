package picture

import (
	"slices"
	"strconv"

	"idss/consult/view"
	"idss/ui/canvas"
)

// A treePicture draws a tree top-down if the focus, its siblings and its children fit, and otherwise
// as an outline. It expands the nodes nearest to the focus while there is room.
type treePicture struct {
	Context
	view.TreeDiagram
	parents map[*view.DiagramNode]*view.DiagramNode
	focus   *view.DiagramNode
}

// A treeWindow is the visible part of a tree.
type treeWindow struct {
	root              *view.DiagramNode
	omittedLevelCount int
	isExpanded        map[*view.DiagramNode]bool
}

func newTreePicture(context Context, diagram view.TreeDiagram) treePicture {
	p := treePicture{context, diagram, map[*view.DiagramNode]*view.DiagramNode{}, diagram.Root}
	for queue := []*view.DiagramNode{diagram.Root}; len(queue) > 0; queue = queue[1:] {
		if queue[0].IsFocus {
			p.focus = queue[0]
		}
		for _, child := range queue[0].Children {
			p.parents[child] = queue[0]
			queue = append(queue, child)
		}
	}
	return p
}

func (p treePicture) Measure(int) Size {
	// A larger tree is assumed to need any width that it can get.
	const maxMeasuredNodes, largeTreeWidth = 40, 200
	size := Size{MinWidth: 24, MinHeight: 5, PreferredWidth: largeTreeWidth, PreferredHeight: 60, IsElastic: true}
	if len(p.parents) <= maxMeasuredNodes {
		whole := treeWindow{root: p.Root, isExpanded: map[*view.DiagramNode]bool{}}
		for _, parent := range p.parents {
			whole.isExpanded[parent] = true
		}
		size.PreferredWidth = whole.layOut(p.Root).measureWidth()
	}
	return size
}

func (p treePicture) Draw(width, height int) string {
	legend := packLegend(p.Legend, width)
	legend = legend[:min(len(legend), max(0, height/7))]
	treeHeight := height - len(legend)
	c := canvas.New(width, height)
	window, fits := p.chooseWindow(func(w treeWindow) bool {
		subtree := w.layOut(w.root)
		return subtree.measureWidth() <= width && w.countHeaderRows()+subtree.measureHeight() <= treeHeight
	})
	if fits {
		window.drawTopDown(c)
	} else {
		window, _ = p.chooseWindow(func(w treeWindow) bool { return len(w.listOutlineRows()) <= treeHeight })
		window.drawOutline(c, treeHeight)
	}
	for i, line := range legend {
		c.DrawText(0, treeHeight+i, line, view.MutedTone)
	}
	return c.Render(p.Theme)
}

// chooseWindow returns the largest window around the focus that fits. If none does, it returns the
// smallest and false.
func (p treePicture) chooseWindow(fits func(treeWindow) bool) (treeWindow, bool) {
	window := treeWindow{p.focus, p.OmittedLevelCount, map[*view.DiagramNode]bool{p.focus: true}}
	for ancestor := p.parents[p.focus]; ancestor != nil; ancestor = p.parents[ancestor] {
		window.omittedLevelCount++
	}
	if parent := p.parents[p.focus]; parent != nil {
		window = window.withRoot(parent)
	}
	if !fits(window) {
		return window, false
	}
	for p.parents[window.root] != nil {
		larger := window.withRoot(p.parents[window.root])
		if !fits(larger) {
			break
		}
		window = larger
	}
	for ancestor := p.focus; ancestor != p.parents[window.root]; ancestor = p.parents[ancestor] {
		window.expandDescendants(ancestor, fits)
	}
	return window, true
}

// withRoot returns w extended upwards to parent, the parent of its root.
func (w treeWindow) withRoot(parent *view.DiagramNode) treeWindow {
	w.isExpanded[parent] = true
	return treeWindow{parent, w.omittedLevelCount - 1, w.isExpanded}
}

// expandDescendants expands, breadth first, each collapsed descendant of ancestor that fits. It
// stops after a few that do not, because each trial lays out the whole window.
func (w treeWindow) expandDescendants(ancestor *view.DiagramNode, fits func(treeWindow) bool) {
	const maxFailureCount = 4
	failureCount := 0
	for queue := slices.Clone(ancestor.Children); len(queue) > 0 && failureCount < maxFailureCount; queue = queue[1:] {
		node := queue[0]
		if w.isExpanded[node] || len(node.Children) == 0 {
			continue
		}
		w.isExpanded[node] = true
		w.isExpanded[node] = fits(w)
		if !w.isExpanded[node] {
			failureCount++
		}
		queue = append(queue, w.listChildren(node)...)
	}
}

func (w treeWindow) listChildren(node *view.DiagramNode) []*view.DiagramNode {
	if w.isExpanded[node] {
		return node.Children
	}
	return nil
}

// listLines returns the text of node, with the focus marked and the count of hidden children.
func (w treeWindow) listLines(node *view.DiagramNode) []view.Fragment {
	lines := slices.Clone(node.Lines)
	if node.IsFocus && len(lines) > 0 {
		lines[0] = view.Fragment{Text: "[" + lines[0].Text + "]", Tone: view.SelectedTone}
	}
	if hiddenCount := node.OmittedCount + len(node.Children) - len(w.listChildren(node)); hiddenCount > 0 {
		lines = append(lines, view.Fragment{Text: "+" + strconv.Itoa(hiddenCount), Tone: view.MutedTone})
	}
	return lines
}

func (w treeWindow) countHeaderRows() int { return min(w.omittedLevelCount, 1) }

// formatHeader returns the mark for the levels above the window.
func (w treeWindow) formatHeader() view.Fragment {
	return view.Fragment{Text: "↑" + strconv.Itoa(w.omittedLevelCount), Tone: view.MutedTone}
}

// An outlineRow is one node of an outline.
type outlineRow struct {
	prefix string
	node   *view.DiagramNode
}

func (w treeWindow) listOutlineRows() (rows []outlineRow) {
	var visit func(node *view.DiagramNode, prefix, indent string)
	visit = func(node *view.DiagramNode, prefix, indent string) {
		rows = append(rows, outlineRow{prefix, node})
		for i, child := range w.listChildren(node) {
			if i == len(node.Children)-1 {
				visit(child, indent+"└ ", indent+"  ")
			} else {
				visit(child, indent+"├ ", indent+"│ ")
			}
		}
	}
	visit(w.root, "", "")
	return rows
}

// drawOutline draws one node per row, scrolled so that the focus is visible.
func (w treeWindow) drawOutline(c *canvas.Canvas, height int) {
	rows := w.listOutlineRows()
	focusIndex := slices.IndexFunc(rows, func(row outlineRow) bool { return row.node.IsFocus })
	start := max(0, min(focusIndex-height/4, len(rows)-height))
	for y, row := range rows[start:min(len(rows), start+max(0, height))] {
		line := view.Line{{Text: row.prefix, Tone: view.FaintTone}}
		parts := w.listLines(row.node)
		if row.node.EdgeLabel != "" {
			parts = slices.Insert(parts, 0, view.Fragment{Text: truncateNodeText(row.node.EdgeLabel), Tone: view.MutedTone})
		}
		if row.node == w.root && w.omittedLevelCount > 0 {
			parts = slices.Insert(parts, 0, w.formatHeader())
		}
		for _, part := range parts {
			line = append(line, part, view.Fragment{Text: " "})
		}
		c.DrawFragments(0, y, line)
	}
}

// packLegend joins entries into lines of at most width cells.
func packLegend(entries []string, width int) (lines []string) {
	for _, entry := range entries {
		last := len(lines) - 1
		if last >= 0 && canvas.MeasureText(lines[last]+"  "+entry) <= width {
			lines[last] += "  " + entry
		} else {
			lines = append(lines, entry)
		}
	}
	return lines
}
