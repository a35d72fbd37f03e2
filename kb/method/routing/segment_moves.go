package routing

import "slices"

// maxMoveSpan limits the distance between the two indexes of a move inside a segment.
const maxMoveSpan = 30

// improveChangedSegments applies a 2-opt and an Or-opt move, if there is one, to each segment that
// the current plan does not have.
func (s *segmentSearch) improveChangedSegments() {
	for index, seg := range s.segments {
		isUnchanged := slices.ContainsFunc(s.current.segments, func(other segment) bool { return slices.Equal(other.items, seg.items) })
		if !isUnchanged {
			s.tryItems(index, s.findTwoOpt(seg))
			s.tryItems(index, s.findOrOpt(s.segments[index]))
		}
	}
}

// tryItems gives the segment at index the order items, unless that is nil or adds a violation.
func (s *segmentSearch) tryItems(index int, items []int32) {
	move := change{index: index, segment: segment{s.segments[index].label, items}}
	if items != nil && s.computeAddedViolation(move) <= 0 {
		s.applyChange(move)
	}
}

// findTwoOpt returns the items of seg after the reversal that saves the most, or nil if none saves.
func (s *segmentSearch) findTwoOpt(seg segment) []int32 {
	items, bestDelta := seg.items, -relativeTolerance*s.temperature
	var bestStart, bestEnd int
	for first := range items {
		directionDelta := 0.0
		for last := first + 1; last < min(len(items), first+maxMoveSpan); last++ {
			directionDelta += s.links[items[last]][items[last-1]] - s.links[items[last-1]][items[last]]
			delta := directionDelta + s.getEntryCost(seg, first, items[last]) - s.getEntryCost(seg, first, items[first])
			if last+1 < len(items) {
				delta += s.links[items[first]][items[last+1]] - s.links[items[last]][items[last+1]]
			}
			if delta < bestDelta {
				bestDelta, bestStart, bestEnd = delta, first, last+1
			}
		}
	}
	if bestEnd == 0 {
		return nil
	}
	items = slices.Clone(items)
	slices.Reverse(items[bestStart:bestEnd])
	return items
}

// findOrOpt returns the items of seg after the best relocation of a random short path, or nil if
// none saves.
func (s *segmentSearch) findOrOpt(seg segment) []int32 {
	if len(seg.items) < 2 {
		return nil
	}
	length := 1 + s.rng.IntN(min(maxOrOptLength, len(seg.items)-1))
	start := s.rng.IntN(len(seg.items) - length + 1)
	path := seg.items[start : start+length]
	remainder := segment{seg.label, slices.Concat(seg.items[:start], seg.items[start+length:])}
	bestIndex, bestCost := start, s.computeInsertionCost(remainder, start, path[0], path[length-1])
	for index := range len(remainder.items) + 1 {
		cost := s.computeInsertionCost(remainder, index, path[0], path[length-1])
		if cost < bestCost {
			bestIndex, bestCost = index, cost
		}
	}
	if bestIndex == start {
		return nil
	}
	return slices.Insert(remainder.items, bestIndex, path...)
}
