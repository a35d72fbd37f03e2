package routing

import (
	"cmp"
	"slices"
)

const (
	maxStringLength         = 6 // items in one removed string
	maxStringCount          = 3
	maxNeighborhoodSize     = 30
	neighborhoodProbability = 0.5 // of removing scattered neighbors instead of strings
	costlyCenterProbability = 0.1
	relabelingPeriod        = 8 // one perturbation in this many also moves a whole segment
)

// removeItems removes strings of items near a random item from the plan, and returns their items.
func (s *segmentSearch) removeItems() (removed []int32) {
	if s.hasLabels && s.rng.IntN(relabelingPeriod) == 0 {
		removed = s.moveSegment()
	}
	center := s.drawCenter()
	remainingCount := 1 + s.rng.IntN(maxStringCount)
	if s.rng.Float64() < neighborhoodProbability {
		return append(removed, s.removeNeighborhood(center, removed)...)
	}
	var shortened []int32 // the remaining items of the segments that have lost a string
	for _, item := range append([]int32{center}, s.neighbors[center]...) {
		if slices.Contains(removed, item) || s.hasLabels && slices.Contains(shortened, item) {
			continue
		}
		stringItems, remainder := s.removeString(item, maxStringLength)
		removed = append(removed, stringItems...)
		shortened = append(shortened, remainder...)
		remainingCount--
		if remainingCount == 0 {
			break
		}
	}
	return removed
}

// drawCenter returns a random item, which is sometimes the first of the most costly segment.
func (s *segmentSearch) drawCenter() int32 {
	if len(s.segments) == 0 || s.rng.Float64() >= costlyCenterProbability {
		return s.items[s.rng.IntN(len(s.items))]
	}
	return slices.MaxFunc(s.segments, func(a, b segment) int {
		return cmp.Compare(s.getHeadCost(a.items[0], a.label), s.getHeadCost(b.items[0], b.label))
	}).items[0]
}

// removeNeighborhood removes center and a random selection of the items near it, except for those
// that are already in absent.
func (s *segmentSearch) removeNeighborhood(center int32, absent []int32) (removed []int32) {
	neighbors := s.neighbors[center]
	neighbors = neighbors[:min(len(neighbors), 1+s.rng.IntN(1+s.rng.IntN(maxNeighborhoodSize)))]
	probability := (1 + s.rng.Float64()) / 2
	for _, item := range append([]int32{center}, neighbors...) {
		if !slices.Contains(absent, item) && !slices.Contains(removed, item) && (item == center || s.rng.Float64() < probability) {
			stringItems, _ := s.removeString(item, 1)
			removed = append(removed, stringItems...)
		}
	}
	return removed
}

// removeString removes up to maxLength consecutive items, including item, from their segment.
func (s *segmentSearch) removeString(item int32, maxLength int) (removed, remainder []int32) {
	segmentIndex := slices.IndexFunc(s.segments, func(seg segment) bool { return slices.Contains(seg.items, item) })
	items := s.segments[segmentIndex].items
	length := 1 + s.rng.IntN(min(maxLength, len(items)))
	start := min(max(0, slices.Index(items, item)-s.rng.IntN(length)), len(items)-length)
	remainder = slices.Concat(items[:start], items[start+length:])
	if len(remainder) == 0 || !s.Labels[remainder[0]].contains(s.segments[segmentIndex].label) {
		s.segments = slices.Delete(s.segments, segmentIndex, segmentIndex+1)
		return items, nil
	}
	s.segments[segmentIndex].items = remainder
	return items[start : start+length], remainder
}

// moveSegment gives a random segment a random label, and a random index among the segments of that
// label. If that violates the constraints, it removes the segment instead, and returns its items.
func (s *segmentSearch) moveSegment() (removed []int32) {
	index := s.rng.IntN(len(s.segments))
	moved := s.segments[index]
	s.segments = slices.Delete(s.segments, index, index+1)
	lowest := s.getLowestHeadLabel(moved.items[0])
	moved.label = lowest + s.rng.Int32N(s.Labels[moved.items[0]].Max-lowest+1)
	start, end := s.findGroup(moved.label)
	move := change{index: start + s.rng.IntN(end-start+1), isNew: true, segment: moved}
	if s.computeAddedViolation(move) > 0 {
		return moved.items
	}
	s.applyChange(move)
	return nil
}

// findGroup returns the range of the indexes of the segments that have label.
func (s *segmentSearch) findGroup(label int32) (start, end int) {
	compareLabel := func(seg segment, label int32) int { return cmp.Compare(seg.label, label) }
	start, _ = slices.BinarySearchFunc(s.segments, label, compareLabel)
	end, _ = slices.BinarySearchFunc(s.segments, label+1, compareLabel)
	return start, end
}
