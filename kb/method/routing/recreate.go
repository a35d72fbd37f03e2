package routing

import (
	"cmp"
	"math"
	"slices"
)

const (
	skipProbability       = 0.02 // of ignoring a position, which varies the greedy choice
	newSegmentProbability = 0.05 // of forcing the first item into a segment of its own
	// maxTestedPositions limits the positions inside existing segments that are tested for one item.
	maxTestedPositions = 40
	averagingPeriod    = 50 // insertions of one item
)

// A change replaces the segment at index or, if isNew, inserts a segment there.
type change struct {
	index int
	isNew bool
	segment
}

func (c change) applyTo(segments []segment) []segment {
	if c.isNew {
		return slices.Insert(segments, c.index, c.segment)
	}
	segments[c.index] = c.segment
	return segments
}

func (s *segmentSearch) applyChange(c change) { s.segments = c.applyTo(s.segments) }

// computeAddedViolation returns the amount by which c increases the violation of the constraints.
func (s *segmentSearch) computeAddedViolation(c change) float64 {
	if !s.HasConstraints {
		return 0
	}
	added := s.scoreSegments(c.segment).violation
	if added > 0 && !c.isNew {
		added -= s.scoreSegments(s.segments[c.index]).violation
	}
	if added > 0 || !s.areSegmentsCoupled {
		return added
	}
	start, end := s.findGroup(c.label)
	group := s.segments[start:end]
	c.index -= start
	added = s.scoreSegments(c.applyTo(slices.Clone(group))...).violation
	if added > 0 {
		added -= s.scoreSegments(group...).violation
	}
	return added
}

// An insertion is a position for an item: at itemIndex in a segment, or alone in a new one.
type insertion struct {
	cost                    float64
	segmentIndex, itemIndex int
	label                   int32
	isNew                   bool
}

// insertItems inserts each of items into the plan.
func (s *segmentSearch) insertItems(items []int32) {
	for index, item := range s.sortForInsertion(items) {
		s.insertions = s.insertions[:0]
		s.addNewSegments(item)
		// A new segment is seldom the cheapest position, so it is sometimes forced.
		if index > 0 || !s.hasLabels || s.rng.Float64() >= newSegmentProbability {
			s.addPositions(item)
		}
		s.applyChange(s.chooseInsertion(item))
	}
}

// sortForInsertion returns items in a random order, or with the hardest or the most costly first.
func (s *segmentSearch) sortForInsertion(items []int32) []int32 {
	items = slices.Clone(items)
	s.rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	getHeadCost := func(item int32) float64 { return s.headCosts[item][s.getLowestHeadLabel(item)] }
	switch s.rng.IntN(3) {
	case 0:
		slices.SortStableFunc(items, func(a, b int32) int { return cmp.Compare(s.rejectionCounts[b], s.rejectionCounts[a]) })
	case 1:
		slices.SortStableFunc(items, func(a, b int32) int { return cmp.Compare(getHeadCost(b), getHeadCost(a)) })
	}
	return items
}

// chooseInsertion returns the cheapest of the listed insertions of item that adds no violation, or else the tested
// one that adds the least.
func (s *segmentSearch) chooseInsertion(item int32) (chosen change) {
	leastViolation, testedCount := math.Inf(1), 0
	for ; len(s.insertions) > 0 && leastViolation > 0; testedCount++ {
		if testedCount == maxTestedPositions {
			s.insertions = slices.DeleteFunc(s.insertions, func(i insertion) bool { return !i.isNew })
			continue
		}
		candidate := s.buildChange(item, s.popCheapestInsertion())
		violation := s.computeAddedViolation(candidate)
		if violation < leastViolation || chosen.items == nil {
			chosen, leastViolation = candidate, violation
		}
	}
	s.rejectionCounts[item] += (float64(testedCount-1) - s.rejectionCounts[item]) / averagingPeriod
	return chosen
}

func (s *segmentSearch) popCheapestInsertion() insertion {
	cheapestIndex := 0
	for index := range s.insertions {
		if s.insertions[index].cost < s.insertions[cheapestIndex].cost {
			cheapestIndex = index
		}
	}
	cheapest, lastIndex := s.insertions[cheapestIndex], len(s.insertions)-1
	s.insertions[cheapestIndex] = s.insertions[lastIndex]
	s.insertions = s.insertions[:lastIndex]
	return cheapest
}

func (s *segmentSearch) buildChange(item int32, position insertion) change {
	items := []int32{item}
	if !position.isNew {
		others := s.segments[position.segmentIndex].items
		items = slices.Concat(others[:position.itemIndex], items, others[position.itemIndex:])
	}
	return change{index: position.segmentIndex, isNew: position.isNew, segment: segment{position.label, items}}
}

// addNewSegments lists the insertions of item as a segment of its own. Without labels, a plan has
// only one segment.
func (s *segmentSearch) addNewSegments(item int32) {
	if !s.hasLabels && len(s.segments) > 0 {
		return
	}
	for label := s.getLowestHeadLabel(item); label <= s.Labels[item].Max; label++ {
		start, end := s.findGroup(label)
		if !s.areSegmentsCoupled {
			start = end
		}
		for index := end; index >= start; index-- {
			s.insertions = append(s.insertions, insertion{cost: s.headCosts[item][label], segmentIndex: index, label: label, isNew: true})
		}
	}
}

// addPositions lists the insertions of item into the existing segments.
func (s *segmentSearch) addPositions(item int32) {
	for segmentIndex, seg := range s.segments {
		for itemIndex := range len(seg.items) + 1 {
			if len(s.insertions) > 0 && s.rng.Float64() < skipProbability {
				continue
			}
			cost := s.computeInsertionCost(seg, itemIndex, item, item)
			s.insertions = append(s.insertions, insertion{cost: cost, segmentIndex: segmentIndex, itemIndex: itemIndex, label: seg.label})
		}
	}
}

// computeInsertionCost returns the cost of inserting a path from first to last at index in seg,
// without the links inside the path.
func (s *segmentSearch) computeInsertionCost(seg segment, index int, first, last int32) float64 {
	cost := s.getEntryCost(seg, index, first)
	if index < len(seg.items) {
		cost += s.links[last][seg.items[index]] - s.getEntryCost(seg, index, seg.items[index])
	}
	return cost
}

// getEntryCost returns the cost of item if it follows the first index items of seg.
func (s *segmentSearch) getEntryCost(seg segment, index int, item int32) float64 {
	if index == 0 {
		return s.getHeadCost(item, seg.label)
	}
	return s.links[seg.items[index-1]][item]
}
