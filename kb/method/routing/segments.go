package routing

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// maxCachedScores limits the memory of a segmentSearch's cache.
	maxCachedScores = 1 << 19
	// temperatureFactor is the initial temperature, as a multiple of estimateEdgeCost.
	temperatureFactor = 6
)

// A segment is a run of items of which only the first has a label. Its items are never modified in
// place, so plans share them.
type segment struct {
	label int32
	items []int32
}

// A score is the evaluation of a sequence.
type score struct{ cost, violation float64 }

func (a score) isBetterThan(b score) bool {
	return cmp.Or(cmp.Compare(a.violation, b.violation), cmp.Compare(a.cost, b.cost)) < 0
}

// A plan is a sequence as its segments, sorted by label.
type plan struct {
	segments []segment
	score
}

// A segmentSearch is a ruin-and-recreate search with simulated annealing, for a problem with labels
// or constraints. It removes strings of neighboring items, reinserts each at its cheapest feasible
// position, and applies 2-opt and Or-opt moves to the changed segments.
//
// A position is feasible if its segment, evaluated alone, violates the constraints no more than
// before. Once a whole plan shows that segments also constrain each other, all the segments that
// share a label are evaluated together too.
type segmentSearch struct {
	*Model
	rng         *rand.Rand
	links       matrix
	headCosts   matrix // by item and label: the cost of a segment of that item alone
	neighbors   [][]int32
	temperature float64

	current, best plan
	segments      []segment // the plan being changed
	insertions    []insertion
	// rejectionCounts holds, by item, a moving average of the positions rejected in one insertion.
	rejectionCounts []float64

	areSegmentsCoupled bool
	scores             map[uint64]score // by hash of the sequence
	visits             []Visit
	evaluatedItemCount int // not yet counted as work
}

func newSegmentSearch(m *Model, rng *rand.Rand) *segmentSearch {
	s := &segmentSearch{Model: m, rng: rng, links: m.evaluateLinks(), headCosts: m.evaluateHeadCosts(), scores: map[uint64]score{}}
	s.rejectionCounts = make([]float64, len(m.Labels))
	distances := m.computeDistances(s.links)
	s.neighbors = distances.listNeighbors(m.items, 100)
	s.temperature = temperatureFactor * distances.estimateEdgeCost(m.items, s.neighbors)
	for range 2 { // the first plan may show that the segments are coupled
		s.segments = nil
		s.insertItems(slices.Clone(m.items))
		s.current = plan{s.segments, s.scorePlan()}
	}
	s.best = s.current
	s.evaluatedItemCount = 0
	return s
}

func (m *Model) evaluateHeadCosts() matrix {
	costs, constantCost := make(matrix, len(m.Labels)), m.evaluateConstantCost()
	for _, item := range m.items {
		costs[item] = make([]float64, m.Labels[item].Max+1)
		for label := m.getLowestHeadLabel(item); label <= m.Labels[item].Max; label++ {
			costs[item][label] = replaceFailedCost(m.evaluateCost(Visit{item, label}) - constantCost)
		}
	}
	return costs
}

// getHeadCost returns the cost of beginning a segment with item, or failedCost if item cannot have label.
func (s *segmentSearch) getHeadCost(item, label int32) float64 {
	if !s.Labels[item].contains(label) {
		return failedCost
	}
	return s.headCosts[item][label]
}

func (s *segmentSearch) Advance(workLimit int, fraction float64) (work int) {
	for work < workLimit {
		s.tryPerturbation(drawThreshold(s.rng, s.temperature, fraction))
		itemsPerUnit := len(s.Labels)
		if s.areSegmentsCoupled { // each move then takes several times as many evaluations
			itemsPerUnit *= 2
		}
		work += 1 + s.evaluatedItemCount/itemsPerUnit
		s.evaluatedItemCount %= itemsPerUnit
	}
	return work
}

// tryPerturbation changes the current plan, and keeps the result unless its cost rises by more than
// threshold or its violation rises.
func (s *segmentSearch) tryPerturbation(threshold float64) {
	s.segments = slices.Clone(s.current.segments)
	s.insertItems(s.removeItems())
	s.improveChangedSegments()
	if s.current.violation == 0 && s.sumCosts(s.segments) > s.sumCosts(s.current.segments)+threshold {
		return
	}
	trial := plan{s.segments, s.scorePlan()}
	if trial.isBetterThan(score{s.current.cost + threshold, s.current.violation}) {
		s.current = trial
	}
	if trial.isBetterThan(s.best.score) {
		s.best = trial
	}
}

func (s *segmentSearch) sumCosts(segments []segment) (cost float64) {
	for _, seg := range segments {
		cost += s.getHeadCost(seg.items[0], seg.label)
		for i, item := range seg.items[1:] {
			cost += s.links[seg.items[i]][item]
		}
	}
	return cost
}

// scorePlan evaluates the plan being changed, and notes whether its segments are coupled.
func (s *segmentSearch) scorePlan() score {
	result := s.scoreSegments(s.segments...)
	if result.violation > 0 && !s.areSegmentsCoupled && len(s.segments) > 1 {
		separateViolation := 0.0
		for _, seg := range s.segments {
			separateViolation += s.scoreSegments(seg).violation
		}
		s.areSegmentsCoupled = result.violation > separateViolation*(1+relativeTolerance)
	}
	return result
}

// scoreSegments evaluates the sequence that consists of segments.
func (s *segmentSearch) scoreSegments(segments ...segment) score {
	if len(segments) == 0 {
		return score{}
	}
	s.visits = appendVisits(s.visits[:0], segments)
	key := hashVisits(s.visits)
	result, isCached := s.scores[key]
	if isCached {
		return result
	}
	result.cost, result.violation = s.evaluateVisits(s.visits)
	if math.IsNaN(result.cost) || slices.ContainsFunc(s.visits, s.hasInvalidLabel) {
		result = score{failedCost, failedCost}
	}
	if len(s.scores) == maxCachedScores {
		clear(s.scores)
	}
	s.scores[key] = result
	s.evaluatedItemCount += len(s.visits)
	return result
}

func (s *segmentSearch) hasInvalidLabel(visit Visit) bool {
	return !s.Labels[visit.Item].contains(visit.Label)
}

func appendVisits(visits []Visit, segments []segment) []Visit {
	for _, seg := range segments {
		visits = append(visits, Visit{seg.items[0], seg.label})
		for _, item := range seg.items[1:] {
			visits = append(visits, Visit{Item: item})
		}
	}
	return visits
}

// hashVisits needs no random seed, so that a run is reproducible even if two sequences collide.
func hashVisits(visits []Visit) (hash uint64) {
	for _, visit := range visits {
		hash = (hash ^ uint64(visit.Item+1) ^ uint64(visit.Label)<<16) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return hash
}

func (s *segmentSearch) GetCurrent() []Visit {
	return appendVisits(slices.Clone(s.prefix), s.current.segments)
}

func (s *segmentSearch) GetBest() []Visit {
	return appendVisits(slices.Clone(s.prefix), s.best.segments)
}
