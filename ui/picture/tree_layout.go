package picture

import (
	"slices"
	"strings"

	"idss/consult/view"
	"idss/ui/canvas"
)

// maxNodeWidth limits the width of a line of a tree's node.
const maxNodeWidth = 26

// A subtreeLayout is a subtree laid out top-down.
type subtreeLayout struct {
	lines    []view.Fragment
	children []*subtreeLayout
	// offset is the column of the node's center, relative to that of its parent.
	offset int
	// contour holds the extent of each row of the subtree, relative to the node's center.
	contour []extent
}

// An extent is the half-open range of columns that a row occupies.
type extent struct{ start, end int }

func truncateNodeText(text string) string {
	if len(text) <= maxNodeWidth {
		return text
	}
	return truncateLabel(text, maxNodeWidth)
}

// layOut returns the layout of the visible subtree of node.
func (w treeWindow) layOut(node *view.DiagramNode) *subtreeLayout { return w.layOutWithLabel(node, "") }

// layOutWithLabel is like layOut, with edgeLabel above the node. Siblings are as close as their
// contours allow.
func (w treeWindow) layOutWithLabel(node *view.DiagramNode, edgeLabel string) *subtreeLayout {
	subtree := &subtreeLayout{lines: w.listLines(node)}
	if edgeLabel != "" {
		subtree.lines = slices.Insert(subtree.lines, 0, view.Fragment{Text: edgeLabel, Tone: view.MutedTone})
	}
	nodeWidth := 1
	for i, line := range subtree.lines {
		subtree.lines[i].Text = truncateNodeText(line.Text)
		nodeWidth = max(nodeWidth, canvas.MeasureText(subtree.lines[i].Text))
	}
	subtree.contour = slices.Repeat([]extent{{-nodeWidth / 2, nodeWidth - nodeWidth/2}}, len(subtree.lines))
	children := w.listChildren(node)
	if len(children) == 0 {
		return subtree
	}
	var contour []extent
	prefix := findCommonWords(children)
	for _, child := range children {
		childLayout := w.layOutWithLabel(child, strings.TrimPrefix(child.EdgeLabel, prefix))
		contour = childLayout.appendTo(contour)
		subtree.children = append(subtree.children, childLayout)
	}
	span := subtree.children[len(children)-1].offset
	for _, child := range subtree.children {
		child.offset -= span / 2
	}
	for _, row := range slices.Insert(contour, 0, extent{0, span + 1}) {
		subtree.contour = append(subtree.contour, extent{row.start - span/2, row.end - span/2})
	}
	return subtree
}

// appendTo sets n.offset to the first column right of contour, and returns the union of both.
func (n *subtreeLayout) appendTo(contour []extent) []extent {
	const gap = 2
	for y := range min(len(contour), len(n.contour)) {
		n.offset = max(n.offset, contour[y].end+gap-n.contour[y].start)
	}
	for y, row := range n.contour {
		if y == len(contour) {
			contour = append(contour, extent{start: row.start + n.offset})
		}
		contour[y].end = row.end + n.offset
	}
	return contour
}

// findCommonWords returns the leading words that the edge labels of all siblings share.
func findCommonWords(siblings []*view.DiagramNode) string {
	label := siblings[0].EdgeLabel
	prefix := label[:strings.LastIndex(label, " ")+1]
	if slices.ContainsFunc(siblings, func(node *view.DiagramNode) bool { return !strings.HasPrefix(node.EdgeLabel, prefix) }) {
		return ""
	}
	return prefix
}

func (n *subtreeLayout) measureExtent() (total extent) {
	for _, row := range n.contour {
		total = extent{min(total.start, row.start), max(total.end, row.end)}
	}
	return total
}

func (n *subtreeLayout) measureWidth() int {
	total := n.measureExtent()
	return total.end - total.start
}

func (n *subtreeLayout) measureHeight() int { return len(n.contour) }

func (w treeWindow) drawTopDown(c *canvas.Canvas) {
	subtree := w.layOut(w.root)
	x := (c.Width-subtree.measureWidth())/2 - subtree.measureExtent().start
	if w.omittedLevelCount > 0 {
		header := w.formatHeader()
		c.DrawCenteredText(x, 0, header.Text, header.Tone)
	}
	subtree.draw(c, x, w.countHeaderRows())
}

// draw draws the subtree with its root centered on column x, from row y.
func (n *subtreeLayout) draw(c *canvas.Canvas, x, y int) {
	for i, line := range n.lines {
		c.DrawText(x-canvas.MeasureText(line.Text)/2, y+i, line.Text, line.Tone)
	}
	if len(n.children) == 0 {
		return
	}
	y += len(n.lines)
	left, right := x+n.children[0].offset, x+n.children[len(n.children)-1].offset
	c.FillRow(left, y, right-left, '─', view.FaintTone)
	junction := '┴'
	for _, child := range n.children {
		c.SetRune(x+child.offset, y, '┬', view.FaintTone)
		child.draw(c, x+child.offset, y+1)
		if child.offset == 0 {
			junction = '┼'
		}
	}
	c.SetRune(left, y, '╭', view.FaintTone)
	c.SetRune(right, y, '╮', view.FaintTone)
	if left == right {
		junction = '│'
	}
	c.SetRune(x, y, junction, view.FaintTone)
}
