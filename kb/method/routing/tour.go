package routing

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	neighborCount     = 10
	maxPerturbedCount = 50 // nodes in each of the two paths that a perturbation exchanges
)

// A tourSearch is an iterated local search for a problem with neither labels nor constraints. It
// exchanges two adjacent paths (a double bridge), and then applies 2-opt and Or-opt moves near the
// changed edges until none improves the tour.
type tourSearch struct {
	model *Model
	rng   *rand.Rand
	tour
	current, best         []int32
	currentCost, bestCost float64
	temperature           float64
}

func newTourSearch(m *Model, rng *rand.Rand) *tourSearch {
	distances := m.computeDistances(m.evaluateLinks())
	nodes := append(slices.Clone(m.items), int32(len(m.Labels)))
	s := &tourSearch{model: m, rng: rng, tour: newTour(distances, nodes)}
	s.temperature = distances.estimateEdgeCost(m.items, s.neighbors)
	rng.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
	s.setOrder(nodes)
	s.enqueueNodes(nodes...)
	s.improveQueuedNodes()
	s.current, s.currentCost = slices.Clone(s.order), s.cost
	s.best, s.bestCost = slices.Clone(s.order), s.cost
	return s
}

func (s *tourSearch) Advance(workLimit int, fraction float64) (work int) {
	for range workLimit {
		s.perturbTour()
		s.improveQueuedNodes()
		if s.cost > s.currentCost+drawThreshold(s.rng, s.temperature, fraction) {
			s.setOrder(s.current)
			s.cost = s.currentCost
			continue
		}
		copy(s.current, s.order)
		s.currentCost = s.cost
		if s.cost < s.bestCost-s.tolerance {
			copy(s.best, s.order)
			s.bestCost = s.cost
		}
	}
	return workLimit
}

func (s *tourSearch) perturbTour() {
	limit := min(maxPerturbedCount, (len(s.order)-1)/2)
	first := s.order[s.rng.IntN(len(s.order))]
	last := s.getNodeAfter(first, s.rng.IntN(limit))
	s.movePath(first, last, s.getNodeAfter(last, 1+s.rng.IntN(limit)))
}

func (s *tourSearch) GetCurrent() []Visit { return s.buildSequence(s.current) }
func (s *tourSearch) GetBest() []Visit    { return s.buildSequence(s.best) }

// buildSequence cuts the cycle order at its boundary node.
func (s *tourSearch) buildSequence(order []int32) []Visit {
	sequence := slices.Clone(s.model.prefix)
	boundaryIndex := slices.Index(order, int32(len(s.model.Labels)))
	for _, item := range slices.Concat(order[boundaryIndex+1:], order[:boundaryIndex]) {
		sequence = append(sequence, Visit{Item: item})
	}
	return sequence
}

// A tour is a cycle of nodes, with a queue of those at which a move may improve it.
type tour struct {
	distances   matrix
	neighbors   [][]int32
	isSymmetric bool
	tolerance   float64 // the least gain that is not a rounding error

	order   []int32
	indexes []int   // of each node in order
	cost    float64 // relative to the first order

	queue    []int32
	isQueued []bool
}

func newTour(distances matrix, nodes []int32) tour {
	t := tour{
		distances: distances, neighbors: distances.listNeighbors(nodes, neighborCount),
		order: make([]int32, len(nodes)), indexes: make([]int, len(distances)), isQueued: make([]bool, len(distances)),
	}
	var largest, asymmetry float64
	for _, a := range nodes {
		for _, b := range nodes {
			if distance := math.Abs(distances[a][b]); distance < failedCost/2 { // a failed link would hide small gains
				largest = max(largest, distance)
			}
			asymmetry = max(asymmetry, math.Abs(distances[a][b]-distances[b][a]))
		}
	}
	t.tolerance = 1e-12 * largest
	t.isSymmetric = asymmetry*float64(len(nodes)) <= t.tolerance
	return t
}

func (t *tour) setOrder(order []int32) {
	copy(t.order, order)
	for index, node := range t.order {
		t.indexes[node] = index
	}
}

// wrapIndex returns index modulo the length of the tour. index must be below twice that length.
func (t *tour) wrapIndex(index int) int {
	if index >= len(t.order) {
		return index - len(t.order)
	}
	return index
}

func (t *tour) getNodeAfter(node int32, offset int) int32 {
	return t.order[t.wrapIndex(t.indexes[node]+offset)]
}

func (t *tour) getNext(node int32) int32     { return t.getNodeAfter(node, 1) }
func (t *tour) getPrevious(node int32) int32 { return t.getNodeAfter(node, len(t.order)-1) }

// countNodes returns the number of nodes on the path from first to last.
func (t *tour) countNodes(first, last int32) int {
	return t.wrapIndex(t.indexes[last]-t.indexes[first]+len(t.order)) + 1
}

func (t *tour) enqueueNodes(nodes ...int32) {
	for _, node := range nodes {
		if !t.isQueued[node] {
			t.isQueued[node] = true
			t.queue = append(t.queue, node)
		}
	}
}

func (t *tour) improveQueuedNodes() {
	for len(t.queue) > 0 {
		node := t.queue[len(t.queue)-1]
		t.queue = t.queue[:len(t.queue)-1]
		t.isQueued[node] = false
		if t.tryTwoOpt(node) || t.tryOrOpt(node) {
			t.enqueueNodes(node)
		}
	}
}
