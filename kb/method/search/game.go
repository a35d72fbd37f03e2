package search

import (
	"cmp"
	"math"
	"slices"

	"idss/kb/method"
)

// A Variation is a sequence of game moves and the maximizer's score after them.
type Variation struct {
	Moves []Move
	Score float64
}

// An outcome is the result of a line of play.
type outcome struct {
	score     float64
	plies     int
	variation *moveList
}

type moveList struct {
	Move
	next *moveList
}

// compareOutcomes orders outcomes by their value to the maximizer. With equal scores, an earlier
// win and a later loss are better.
func compareOutcomes(a, b outcome) int {
	return cmp.Or(cmp.Compare(a.score, b.score), cmp.Compare(a.score, 0)*(b.plies-a.plies))
}

// A position caches the callback results for a state.
type position struct {
	moves []Move
	side  int // 1 if the maximizer moves, otherwise -1
}

// A searchKey is a state and the remaining search depth.
type searchKey struct {
	state string
	depth int
}

// A window is the alpha-beta interval of outcomes that can still affect the result.
type window struct{ alpha, beta outcome }

// A ply is a frame of the search stack: a position whose moves are being tried.
type ply struct {
	searchKey
	position
	window
	initialWindow window // the window on entry
	triedCount    int
	best          outcome
	horizonHits   int // gameSearch.horizonHits on entry
	children      []GameNode
}

// A transposition is the cached outcome of a searchKey, with plies counted from that state. An
// outcome outside its window is only a bound.
type transposition struct {
	outcome
	isUpperBound, isLowerBound bool
	hitHorizon                 bool // the horizon cut off some line
}

// A gameSearch is minimax with alpha-beta pruning and iterative deepening, so a best move is
// available whenever the budget runs out. Root moves are not pruned, so each has an exact score
// for the explanation. A transposition table avoids searching the same state and depth twice.
type gameSearch struct {
	progressTracker
	Problem
	maxHorizon, horizon int
	horizonHits         int // lines cut off by the horizon in this iteration
	plies               []ply
	rootOutcomes        []outcome
	positions           map[string]position
	transpositions      map[searchKey]transposition
	usedBytes           int
	result              Result
	record              gameRecord
}

func newGameSearch(problem Problem, config Config) *gameSearch {
	g := &gameSearch{Problem: problem, maxHorizon: config.Plies, positions: map[string]position{}, transpositions: map[searchKey]transposition{}}
	g.progress.Budget = config.Budget
	g.result.Current = problem.Start
	return g
}

func (g *gameSearch) Step() error {
	g.runStep(g.advance, g.advanceTraced)
	return nil
}

func (g *gameSearch) Progress() method.Progress {
	best := math.NaN()
	if len(g.result.Variations) > 0 {
		best = g.result.Variations[0].Score
	}
	return g.withMetrics(method.Metric{Name: MovesMetric, Value: float64(g.horizon)}, method.Metric{Name: method.Best, Value: best})
}

func (g *gameSearch) Findings() Result {
	g.result.StateCount = len(g.positions)
	return g.result
}

// advance performs one transition of the search: it starts an iteration, enters the next move of
// the top ply, or pops that ply.
func (g *gameSearch) advance() {
	if len(g.plies) == 0 {
		g.horizon++
		g.horizonHits = 0
		g.rootOutcomes = nil
		g.record = gameRecord{}
		g.enterState(g.Start, window{outcome{score: math.Inf(-1)}, outcome{score: math.Inf(1)}})
		return
	}
	top := &g.plies[len(g.plies)-1]
	if top.triedCount < len(top.moves) && compareOutcomes(top.alpha, top.beta) < 0 {
		g.enterState(top.moves[top.triedCount].To, top.window)
		return
	}
	g.plies = g.plies[:len(g.plies)-1]
	g.storeTransposition(top)
	g.recordNode(top.toNode(SearchedNode), top.state)
	g.backUpOutcome(top.best)
}

// enterState pushes a ply for state with window w, or backs up its outcome at once if it is
// cached, terminal or at the horizon.
func (g *gameSearch) enterState(state string, w window) {
	key := searchKey{state, g.horizon - len(g.plies)}
	if o, ok := g.lookUpTransposition(key, w); ok {
		g.recordNode(GameNode{Kind: TransposedNode, Value: o.score}, state)
		g.backUpOutcome(o)
		return
	}
	if !g.consumeBudget() {
		return
	}
	g.result.Current = state
	p := g.getPosition(state)
	if len(p.moves) > 0 && key.depth > 0 {
		g.plies = append(g.plies, ply{searchKey: key, position: p, window: w, initialWindow: w, horizonHits: g.horizonHits})
		g.record.isLastEventEntry = true
		g.record.isNotable = true
		return
	}
	if len(p.moves) > 0 {
		g.horizonHits++
	}
	score := g.Score(state)
	g.recordNode(GameNode{Kind: LeafNode, Value: score}, state)
	g.backUpOutcome(outcome{score: score, plies: len(g.plies)})
}

// storeTransposition caches the outcome of p, which was just popped, if the memory limit allows.
func (g *gameSearch) storeTransposition(p *ply) {
	if g.usedBytes > MaxMemory/2 {
		return
	}
	v := transposition{p.best, compareOutcomes(p.best, p.initialWindow.alpha) <= 0, compareOutcomes(p.best, p.initialWindow.beta) >= 0, g.horizonHits > p.horizonHits}
	v.plies -= len(g.plies)
	g.transpositions[p.searchKey] = v
	g.usedBytes += nodeBytes + len(p.state)
}

// lookUpTransposition returns the cached outcome of key, and whether it is conclusive for window
// w.
func (g *gameSearch) lookUpTransposition(key searchKey, w window) (outcome, bool) {
	v, ok := g.transpositions[key]
	v.plies += len(g.plies)
	ok = ok && (!v.isUpperBound || compareOutcomes(v.outcome, w.alpha) <= 0) && (!v.isLowerBound || compareOutcomes(v.outcome, w.beta) >= 0)
	if ok && v.hitHorizon {
		g.horizonHits++
	}
	return v.outcome, ok
}

// getPosition returns the moves and the side to move in state, and caches them if the memory limit
// allows.
func (g *gameSearch) getPosition(state string) position {
	p, ok := g.positions[state]
	if ok {
		return p
	}
	if !g.IsGoal(state) {
		p = position{slices.Clone(g.ListMoves(state)), -1}
		if g.IsMaximizerTurn(state) {
			p.side = 1
		}
	}
	if g.usedBytes < MaxMemory/4 {
		g.positions[state] = p
		g.usedBytes += (1 + len(p.moves)) * (nodeBytes/2 + len(state))
	}
	return p
}

// backUpOutcome passes the outcome o of a move to the top ply, updating its best outcome and
// window. With an empty stack, it finishes the iteration.
func (g *gameSearch) backUpOutcome(o outcome) {
	if len(g.plies) == 0 {
		g.finishIteration()
		return
	}
	top := &g.plies[len(g.plies)-1]
	o.variation = &moveList{top.moves[top.triedCount], o.variation}
	top.triedCount++
	if top.triedCount == 1 || top.side*compareOutcomes(o, top.best) > 0 {
		top.best = o
		g.record.isNotable = true
	}
	switch {
	case len(g.plies) == 1:
		g.rootOutcomes = append(g.rootOutcomes, o)
	case top.side > 0 && compareOutcomes(o, top.alpha) > 0:
		top.alpha = o
	case top.side < 0 && compareOutcomes(o, top.beta) < 0:
		top.beta = o
	}
}

// finishIteration ranks the root moves and publishes them as the result. It ends the run if they
// are exact or the depth limit is reached.
func (g *gameSearch) finishIteration() {
	result, side := &g.result, g.getPosition(g.Start).side
	slices.SortStableFunc(g.rootOutcomes, func(a, b outcome) int { return side * compareOutcomes(b, a) })
	result.Found = true
	result.Plies = g.horizon
	result.Exact = g.horizonHits == 0
	result.Variations = make([]Variation, len(g.rootOutcomes))
	for i, o := range g.rootOutcomes {
		result.Variations[i].Score = o.score
		for l := o.variation; l != nil; l = l.next {
			result.Variations[i].Moves = append(result.Variations[i].Moves, l.Move)
		}
	}
	if len(result.Variations) > 0 {
		result.Path = result.Variations[0].Moves
	}
	if result.Exact || g.horizon == g.maxHorizon {
		g.progress.StopReason = method.Completed
	}
}
