// Package routing searches for the best order of items whose cost is a sum over adjacent pairs.
//
// The objective is a black box that also accepts a subset of the items. [Fit] derives the cost of
// each pair from sequences of one and two items, and checks on random whole sequences that those
// costs add up to the objective. A [Search] then evaluates its moves incrementally on that matrix,
// and calls the black box only to test constraints and to score a move that passes.
//
// Each item may also have an integer label. The label 0 joins an item to its predecessor, and any
// other label begins a segment, whose initial cost may depend on the label. Segments are sorted by
// label. In a fleet, a label is a vehicle and a segment is one of its trips.
package routing

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	minItemCount = 3
	// MaxItemCount limits the size of the cost matrix.
	MaxItemCount = 2000
	// MaxLabel limits the labels.
	MaxLabel = 1000

	sampleCount       = 8 // random sequences on which Fit tests a model
	relativeTolerance = 1e-9
)

// A Visit is an item, by its index, with its label.
type Visit struct{ Item, Label int32 }

// A LabelRange holds the labels that an item may have, from Min to Max.
type LabelRange struct{ Min, Max int32 }

func (r LabelRange) contains(label int32) bool { return r.Min <= label && label <= r.Max }

// A Problem is a sequence to minimize.
type Problem struct {
	// Labels has an entry for each item. In a problem without labels, every entry is zero.
	Labels         []LabelRange
	HasConstraints bool
	// Evaluate returns the cost and the constraint violation of sequence, which may omit items. The
	// cost is NaN if it fails to evaluate. Evaluate must not retain sequence.
	Evaluate func(sequence []Visit) (cost, violation float64)
}

// A Model is a problem whose cost is a sum over adjacent pairs.
type Model struct {
	Problem
	// prefix is empty, or holds the item at which a closed tour begins. items holds the others.
	prefix    []Visit
	items     []int32
	hasLabels bool
	// singleCosts holds, by item, the cost of the item alone as newHead labels it.
	singleCosts []float64
	buffer      []Visit
}

// Fit returns the model of problem, or nil if its cost is not a sum over adjacent pairs.
func Fit(problem Problem) *Model {
	if len(problem.Labels) < minItemCount || len(problem.Labels) > MaxItemCount {
		return nil
	}
	open := newModel(problem, nil)
	if open.isAdditive() {
		return open
	}
	if open.hasLabels {
		return nil
	}
	first, isFound := open.findFirstItem()
	if !isFound {
		return nil
	}
	closed := newModel(problem, []Visit{{Item: first}})
	if closed.isAdditive() {
		return closed
	}
	return nil
}

func newModel(problem Problem, prefix []Visit) *Model {
	m := &Model{Problem: problem, prefix: prefix, singleCosts: make([]float64, len(problem.Labels))}
	m.hasLabels = slices.ContainsFunc(problem.Labels, func(labels LabelRange) bool { return labels.Max > 0 })
	for item := range int32(len(problem.Labels)) {
		if !slices.Contains(prefix, Visit{Item: item}) {
			m.items = append(m.items, item)
			m.singleCosts[item] = m.evaluateCost(m.newHead(item))
		}
	}
	return m
}

// findFirstItem returns an item at which a closed tour can begin without loss. With constraints,
// that is the only item that meets them alone.
func (m *Model) findFirstItem() (item int32, isFound bool) {
	if !m.HasConstraints {
		return 0, true
	}
	feasible := slices.DeleteFunc(slices.Clone(m.items), func(item int32) bool {
		_, violation := m.Evaluate([]Visit{{Item: item}})
		return violation > 0
	})
	if len(feasible) != 1 {
		return 0, false
	}
	return feasible[0], true
}

// newHead returns item with the label at which the costs of pairs are measured, its highest.
func (m *Model) newHead(item int32) Visit { return Visit{item, m.Labels[item].Max} }

// getLowestHeadLabel returns the lowest label with which item can begin a segment.
func (m *Model) getLowestHeadLabel(item int32) int32 {
	return min(max(m.Labels[item].Min, 1), m.Labels[item].Max)
}

// evaluateVisits evaluates the prefix followed by visits.
func (m *Model) evaluateVisits(visits []Visit) (cost, violation float64) {
	m.buffer = append(append(m.buffer[:0], m.prefix...), visits...)
	return m.Evaluate(m.buffer)
}

func (m *Model) evaluateCost(visits ...Visit) float64 {
	cost, _ := m.evaluateVisits(visits)
	return cost
}

// evaluateLink returns the cost that to adds when it is appended to a segment that ends in from.
func (m *Model) evaluateLink(from, to int32) float64 {
	return m.evaluateCost(m.newHead(from), Visit{Item: to}) - m.singleCosts[from]
}

// evaluateConstantCost returns the part of singleCosts that a second segment does not repeat.
func (m *Model) evaluateConstantCost() float64 {
	if !m.hasLabels {
		return 0
	}
	a, b := m.items[0], m.items[1]
	return m.singleCosts[a] + m.singleCosts[b] - m.evaluateCost(m.newHead(a), m.newHead(b))
}

// isAdditive reports whether the costs of pairs predict the cost of random sequences, and those
// costs differ.
func (m *Model) isAdditive() bool {
	rng := rand.New(rand.NewPCG(1, 1))
	var costs []float64
	for range sampleCount {
		sequence := m.drawSequence(rng)
		actual := m.evaluateCost(sequence...)
		predicted, magnitude := m.predictCost(sequence)
		if isClose := math.Abs(actual-predicted) <= relativeTolerance*magnitude; !isClose {
			return false
		}
		costs = append(costs, actual)
	}
	return slices.Min(costs) < slices.Max(costs)
}

// drawSequence returns all items in a random order, cut into random segments.
func (m *Model) drawSequence(rng *rand.Rand) (sequence []Visit) {
	for index, drawn := range rng.Perm(len(m.items)) {
		visit := m.newHead(m.items[drawn])
		if index > 0 && m.Labels[visit.Item].Min == 0 && rng.IntN(4) > 0 {
			visit.Label = 0
		}
		sequence = append(sequence, visit)
	}
	return sequence
}

// predictCost returns the cost of sequence by its pairs, and the sum of the terms' absolute values.
func (m *Model) predictCost(sequence []Visit) (cost, magnitude float64) {
	constantCost := m.evaluateConstantCost()
	cost = constantCost
	for index, visit := range sequence {
		term := m.singleCosts[visit.Item] - constantCost
		if index > 0 && visit.Label == 0 {
			term = m.evaluateLink(sequence[index-1].Item, visit.Item)
		}
		cost += term
		magnitude += math.Abs(term) + math.Abs(m.singleCosts[visit.Item])
	}
	return cost, magnitude
}
