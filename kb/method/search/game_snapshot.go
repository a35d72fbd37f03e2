package search

import (
	"slices"

	"idss/kb/method"
)

const (
	// maxRecordedNodes limits the finished nodes that one iteration keeps below the second ply.
	maxRecordedNodes = 1000
	// maxRecordedDepth is the deepest ply that an untraced step keeps.
	maxRecordedDepth = 3
)

// A GameNodeKind says how a node got its value.
type GameNodeKind uint8

// Kinds of game node.
const (
	OpenNode       GameNodeKind = iota // still being searched
	SearchedNode                       // backed up from its children
	LeafNode                           // scored at the end of the game or at the horizon
	TransposedNode                     // read from the transposition table
)

// A GameNode is an immutable record of a position that alpha-beta visited.
type GameNode struct {
	MoveID               int
	State                string // empty in an OpenNode
	Kind                 GameNodeKind
	IsMaximizer, IsFocus bool
	// Value is the best score so far. It is undefined in an OpenNode whose TriedCount is 0.
	Value, Alpha, Beta float64
	// TriedCount counts the moves that have a value, and Children holds the last few that were entered.
	TriedCount int
	Children   []GameNode
	// Untried holds the moves not entered. In a SearchedNode, they were pruned.
	Untried []Move
}

// A GameSnapshot is the game tree of the current iteration.
type GameSnapshot struct {
	Root GameNode
	// Focus is the node that a traced step entered or finished last, or nil after any other step.
	Focus *GameNode
	// Parent is the open parent of a finished Focus, or nil.
	Parent *GameNode
	State  string // of Focus, or else the start
	// Horizon is the depth of the iteration, to which the counts belong.
	Horizon, CutoffCount, PrunedCount int
}

// A GameRun is the Run of AlphaBeta.
type GameRun interface {
	TakeSnapshot() GameSnapshot
	// IsAtCutoff reports whether the last event finished a node that has pruned moves.
	IsAtCutoff() bool
}

// A gameRecord holds what snapshots need from the current iteration.
type gameRecord struct {
	// lastNode is the node finished last, with its children.
	lastNode GameNode
	// isLastEventEntry is true if a ply was pushed after lastNode was finished.
	isLastEventEntry bool
	// isNotable is true if the last event should end a traced step.
	isNotable                           bool
	nodeCount, cutoffCount, prunedCount int
}

// advanceTraced advances past the leaves that do not change their parent's value.
func (g *gameSearch) advanceTraced() {
	g.record.isNotable = false
	for !g.record.isNotable && g.progress.StopReason == method.Running {
		g.advance()
	}
}

func (p *ply) toNode(kind GameNodeKind) GameNode {
	return GameNode{
		Kind: kind, IsMaximizer: p.side > 0, Value: p.best.score, Alpha: p.alpha.score, Beta: p.beta.score,
		TriedCount: p.triedCount, Children: p.children, Untried: p.moves[p.triedCount:],
	}
}

// recordNode records n, the finished node of state, as a child of the top ply.
func (g *gameSearch) recordNode(n GameNode, state string) {
	record, depth := &g.record, len(g.plies)
	if len(n.Untried) > 0 {
		record.cutoffCount++
		record.prunedCount += len(n.Untried)
	}
	record.isLastEventEntry = false
	record.isNotable = n.Kind == SearchedNode
	n.State = state
	record.lastNode = n
	if depth == 0 {
		return
	}
	top := &g.plies[depth-1]
	n.MoveID = top.moves[top.triedCount].ID
	record.lastNode.MoveID = n.MoveID
	if depth > 1 && (record.nodeCount > maxRecordedNodes || depth >= maxRecordedDepth && !g.isTracing) {
		n.Children = nil
	}
	record.nodeCount += len(n.Children)
	if top.children == nil {
		top.children = make([]GameNode, 0, min(len(top.moves), maxSnapshotChildren))
	}
	top.children = append(top.children[max(0, len(top.children)+1-maxSnapshotChildren):], n)
}

func (g *gameSearch) IsAtCutoff() bool {
	return !g.record.isLastEventEntry && len(g.record.lastNode.Untried) > 0
}

func (g *gameSearch) TakeSnapshot() GameSnapshot {
	record := g.record
	snapshot := GameSnapshot{Root: record.lastNode, State: g.Start, Horizon: g.horizon, CutoffCount: record.cutoffCount, PrunedCount: record.prunedCount}
	if len(g.plies) == 0 {
		return snapshot
	}
	node := &snapshot.Root
	for depth := range g.plies {
		moveID := node.MoveID
		*node = g.plies[depth].toNode(OpenNode)
		node.MoveID = moveID
		node.Children = slices.Clone(node.Children)
		if depth < len(g.plies)-1 {
			node.Children = append(node.Children, GameNode{MoveID: node.Untried[0].ID})
			node.Untried = node.Untried[1:]
			node = &node.Children[len(node.Children)-1]
		}
	}
	switch {
	case !g.wasTraced:
		return snapshot
	case record.isLastEventEntry:
		snapshot.Focus = node
		snapshot.State = g.plies[len(g.plies)-1].state
	default:
		snapshot.Parent = node
		snapshot.Focus = &node.Children[len(node.Children)-1]
		*snapshot.Focus = record.lastNode
		snapshot.State = record.lastNode.State
	}
	snapshot.Focus.IsFocus = true
	return snapshot
}
