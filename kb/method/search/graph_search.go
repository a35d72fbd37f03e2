package search

import (
	"slices"

	"idss/kb/method"
)

// A node is one path to a state, linked to its parent.
type node struct {
	Move          // the last move of the path
	pathCost      float64
	estimate      float64
	parent, depth int32
	// The children of a node are adjacent. firstChild is 0 until it is expanded.
	firstChild, childCount int32
	superseded             bool // a cheaper path to the same state was found
}

// nodeBytes is the approximate memory cost of a node in all tables, excluding its state.
const nodeBytes = 160

// A graphSearch is the search loop shared by all methods except alpha-beta.
type graphSearch struct {
	progressTracker
	Problem
	method      Method
	frontier    frontier
	nodes       []node
	nodeByState map[string]int32
	usedBytes   int
	current     int
	goal        int // index of the first goal node, or -1
	deadlocks   []int
	trace       *expansionTrace // of the last step, or nil
}

func newGraphSearch(problem Problem, config Config) *graphSearch {
	g := &graphSearch{Problem: problem, method: config.Method, frontier: newFrontier(config.Method), nodeByState: map[string]int32{}, goal: -1}
	g.progress.Budget = config.Budget
	g.addNode(node{Move: Move{To: problem.Start}})
	return g
}

func (g *graphSearch) Step() error {
	if g.progress.StopReason == method.Running {
		g.trace = nil
	}
	g.runStep(g.expandNext, g.expandTraced)
	return nil
}

func (g *graphSearch) Progress() method.Progress {
	return g.withMetrics(
		method.Metric{Name: FrontierMetric, Value: float64(g.frontier.Len())},
		method.Metric{Name: MovesMetric, Value: float64(g.nodes[g.current].depth)})
}

// expandNext pops the next frontier node, tests it for the goal and adds its successors. It sets
// the stop reason when the search ends.
func (g *graphSearch) expandNext() {
	if g.frontier.Len() == 0 {
		g.progress.StopReason = method.Completed
		if g.method == Climb {
			g.progress.StopReason = method.Converged
		}
		return
	}
	index := g.frontier.pop().node
	if g.nodes[index].superseded {
		return
	}
	g.current = index
	isGoal := g.IsGoal(g.nodes[index].To)
	if isGoal && g.goal < 0 {
		g.goal = index
	}
	switch {
	case isGoal && g.method != Reach:
		g.progress.StopReason = method.TargetReached
	case g.usedBytes > MaxMemory:
		g.progress.StopReason = method.MemoryExhausted
	case g.consumeBudget():
		moveCount := g.addSuccessors(index)
		if moveCount == 0 && !isGoal && g.method == Reach {
			g.deadlocks = append(g.deadlocks, index)
		}
	}
}

// addSuccessors adds a node for each move from the node at index, and returns the number of moves.
func (g *graphSearch) addSuccessors(index int) int {
	parent := g.nodes[index]
	moves := g.ListMoves(parent.To)
	firstChild := int32(len(g.nodes))
	for i, m := range moves {
		if g.method == Depth { // push in reverse, so that the first move is popped first
			m = moves[len(moves)-1-i]
		}
		g.addNode(node{Move: m, pathCost: parent.pathCost + m.Cost, parent: int32(index), depth: parent.depth + 1})
	}
	g.nodes[index].firstChild = firstChild
	g.nodes[index].childCount = int32(len(g.nodes)) - firstChild
	return len(moves)
}

// addNode adds n to the frontier if its state is new or, for A*, if its path is cheaper.
func (g *graphSearch) addNode(n node) {
	if old, ok := g.nodeByState[n.To]; ok {
		if g.method != AStar || g.nodes[old].pathCost <= n.pathCost {
			g.trace.recordDuplicate(&n)
			return
		}
		g.nodes[old].superseded = true
	}
	e := entry{node: len(g.nodes)}
	switch g.method {
	case AStar:
		e.estimate = g.Estimate(n.To)
		e.priority = n.pathCost + e.estimate
	case Greedy, Climb:
		e.estimate = g.Estimate(n.To)
		e.priority = e.estimate
	}
	n.estimate = e.estimate
	g.nodeByState[n.To] = int32(e.node)
	g.nodes = append(g.nodes, n)
	g.usedBytes += nodeBytes + len(n.To)
	g.frontier.push(e)
}

// buildPath returns the moves from the start to the node at index, or nil if index is not
// positive.
func (g *graphSearch) buildPath(index int) (path []Move) {
	for ; index > 0; index = int(g.nodes[index].parent) {
		path = append(path, g.nodes[index].Move)
	}
	slices.Reverse(path)
	return path
}

// listNextEntries returns the first few entries of the frontier.
func (g *graphSearch) listNextEntries() (next []FrontierEntry) {
	const maxPreviewCount = 8
	for _, e := range g.frontier.peek(maxPreviewCount) {
		if n := g.nodes[e.node]; !n.superseded {
			next = append(next, FrontierEntry{n.To, n.pathCost, e.estimate})
		}
	}
	return next
}

func (g *graphSearch) Findings() Result {
	result := Result{Found: g.goal >= 0, Path: g.buildPath(g.goal), Current: g.nodes[g.current].To, StateCount: len(g.nodeByState), DeadlockCount: len(g.deadlocks)}
	result.Next = g.listNextEntries()
	for _, index := range g.deadlocks[:min(result.DeadlockCount, MaxDeadlocks)] {
		result.Deadlocks = append(result.Deadlocks, g.buildPath(index))
	}
	return result
}
