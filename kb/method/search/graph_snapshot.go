package search

import (
	"slices"

	"idss/kb/method"
)

// Limits on a snapshot.
const (
	maxSnapshotChildren  = 16  // per node
	maxSnapshotAncestors = 12  // above the focus
	maxSnapshotNodes     = 150 // of a path search; ancestors and their children may exceed it
)

// A NodeStatus is the role of a node in a path search.
type NodeStatus uint8

// Statuses of a node.
const (
	InFrontier NodeStatus = iota
	Expanded
	Duplicate // another path reaches its state; for A*, at no greater cost
	Discarded // hill climbing did not choose it
	Goal
)

// A TreeNode is a copy of a node of the search tree.
type TreeNode struct {
	MoveID         int
	Cost, Estimate float64
	Depth          int
	Status         NodeStatus
	// IsOnPath is true for the focus and its ancestors.
	IsOnPath, IsFocus bool
	Children          []*TreeNode
	OmittedCount      int // further children
}

// A TreeSnapshot is the part of a search tree around one node, the focus.
type TreeSnapshot struct {
	Root, Focus  *TreeNode
	State        string // of the focus
	Next         []FrontierEntry
	FrontierSize int
	// AddedCount counts the children of the focus. DuplicateCount counts the successors that a traced
	// step rejected.
	AddedCount, DuplicateCount int
}

// A PathRun is the Run of any method but AlphaBeta.
type PathRun interface {
	// ListSnapshots returns the tree before and after the last step if that was traced and selected a
	// node, and otherwise only the current tree.
	ListSnapshots() []TreeSnapshot
}

// An expansionTrace records a traced step.
type expansionTrace struct {
	selection      TreeSnapshot
	duplicates     []*TreeNode
	duplicateCount int
}

// expandTraced expands one node and records it in g.trace.
func (g *graphSearch) expandTraced() {
	for g.frontier.Len() > 0 && g.nodes[g.frontier.peek(1)[0].node].superseded {
		g.frontier.pop()
	}
	if g.frontier.Len() > 0 {
		g.trace = &expansionTrace{selection: g.takeSnapshot(g.frontier.peek(1)[0].node)}
	}
	g.expandNext()
}

// recordDuplicate records that n was rejected, if t is not nil.
func (t *expansionTrace) recordDuplicate(n *node) {
	if t == nil {
		return
	}
	t.duplicateCount++
	if len(t.duplicates) < maxSnapshotChildren {
		t.duplicates = append(t.duplicates, &TreeNode{MoveID: n.ID, Cost: n.pathCost, Depth: int(n.depth), Status: Duplicate})
	}
}

func (g *graphSearch) ListSnapshots() []TreeSnapshot {
	current := g.takeSnapshot(g.current)
	if g.trace == nil {
		return []TreeSnapshot{current}
	}
	current.DuplicateCount = g.trace.duplicateCount
	current.Focus.Children = append(current.Focus.Children, g.trace.duplicates...)
	current.Focus.OmittedCount += g.trace.duplicateCount - len(g.trace.duplicates)
	slices.SortStableFunc(current.Focus.Children, compareMoveIDs)
	return []TreeSnapshot{g.trace.selection, current}
}

func compareMoveIDs(a, b *TreeNode) int { return a.MoveID - b.MoveID }

// takeSnapshot copies the node at index focus, its nearest ancestors, and their descendants breadth
// first.
func (g *graphSearch) takeSnapshot(focus int) TreeSnapshot {
	snapshot := TreeSnapshot{State: g.nodes[focus].To, Next: g.listNextEntries(), FrontierSize: g.frontier.Len(), AddedCount: int(g.nodes[focus].childCount)}
	queue := []int{focus}
	for index := focus; index > 0 && len(queue) <= maxSnapshotAncestors; {
		index = int(g.nodes[index].parent)
		queue = append(queue, index)
	}
	copies := map[int]*TreeNode{}
	for i, index := range queue {
		copies[index] = g.copyNode(index)
		copies[index].IsOnPath = true
		if i > 0 {
			copies[index].addChild(copies[queue[i-1]])
		}
		snapshot.Root = copies[index]
	}
	snapshot.Focus = copies[focus]
	snapshot.Focus.IsFocus = true
	for ; len(queue) > 0 && len(copies) < maxSnapshotNodes; queue = queue[1:] {
		n, parent := g.nodes[queue[0]], copies[queue[0]]
		for i := range int(min(n.childCount, maxSnapshotChildren)) {
			if child := int(n.firstChild) + i; copies[child] == nil {
				copies[child] = g.copyNode(child)
				parent.addChild(copies[child])
				queue = append(queue, child)
			}
		}
		slices.SortStableFunc(parent.Children, compareMoveIDs)
	}
	return snapshot
}

func (n *TreeNode) addChild(child *TreeNode) {
	n.Children = append(n.Children, child)
	n.OmittedCount--
}

// copyNode returns the node at index, with all its children omitted.
func (g *graphSearch) copyNode(index int) *TreeNode {
	n := g.nodes[index]
	result := &TreeNode{MoveID: n.ID, Cost: n.pathCost, Estimate: n.estimate, Depth: int(n.depth), OmittedCount: int(n.childCount)}
	switch {
	case index == g.goal:
		result.Status = Goal
	case n.firstChild > 0:
		result.Status = Expanded
	case n.superseded:
		result.Status = Duplicate
	case g.method == Climb && g.progress.StopReason != method.BudgetExhausted && (g.frontier.Len() == 0 || g.frontier.peek(1)[0].node != index):
		result.Status = Discarded
	}
	return result
}
