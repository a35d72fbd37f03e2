package check

import (
	"slices"

	"idss/kb/infer"
)

// minPivotFraction is the part of a region that the largest box must cover to be the pivot.
// Otherwise the middle box is, so that a sorted table is halved rather than reduced by one row.
const minPivotFraction = 1.0 / 32

// A coverSearch decides whether the members of a boxSet cover a box. It subtracts one member, the
// pivot, and searches each remaining part against the members that intersect that part.
type coverSearch struct {
	set       *boxSet
	extent    box   // the full range of each column
	region    box   // the current part, indexed by column
	stack     []box // the candidates of each active call of searchRegion
	budget    int   // the remaining number of intersection tests
	uncovered box
}

func newCoverSearch(boxes []box, extent box) *coverSearch {
	return &coverSearch{set: newBoxSet(boxes, extent), extent: extent, region: slices.Clone(extent)}
}

// findUncovered returns a box within query that intersects no member. The result is Unsatisfiable
// if there is none, and SatUnknown after budget intersection tests.
func (s *coverSearch) findUncovered(query box, budget int) (box, infer.SatResult) {
	s.stack = s.stack[:0]
	for index := range s.set.listCandidates(query) {
		s.stack = append(s.stack, s.set.boxes[index])
	}
	s.budget = budget
	s.uncovered = nil
	s.setRegion(query)
	result := s.searchRegion(s.stack)
	return s.uncovered, result
}

func (s *coverSearch) setRegion(b box) {
	copy(s.region, s.extent)
	for _, r := range b {
		s.region[r.column] = r
	}
}

// addMember adds the box at index to the set, and removes the members that it contains.
func (s *coverSearch) addMember(index int) {
	added := s.set.boxes[index]
	for other := range s.set.listCandidates(added) {
		if containsBox(added, s.set.boxes[other]) {
			s.set.members.remove(other)
		}
	}
	s.set.members.add(index)
}

// containsBox reports whether each range of outer contains a range of inner.
func containsBox(outer, inner box) bool {
	for _, r := range outer {
		index := slices.IndexFunc(inner, func(other cellRange) bool { return other.column == r.column })
		if index < 0 || inner[index].low < r.low || inner[index].high > r.high {
			return false
		}
	}
	return true
}

// searchRegion is findUncovered for s.region, which it modifies unless the result is Unsatisfiable.
// candidates must include every member that intersects the region.
func (s *coverSearch) searchRegion(candidates []box) infer.SatResult {
	s.budget -= len(candidates)
	if s.budget < 0 {
		return infer.SatUnknown
	}
	start := len(s.stack)
	defer func() { s.stack = s.stack[:start] }()
	var pivot box
	maxFraction := 0.0
	for _, candidate := range candidates {
		fraction, intersects := s.measureOverlap(candidate)
		if !intersects {
			continue
		}
		if fraction == 1 {
			return infer.Unsatisfiable
		}
		s.stack = append(s.stack, candidate)
		if fraction > maxFraction {
			pivot = candidate
			maxFraction = fraction
		}
	}
	candidates = s.stack[start:]
	if len(candidates) == 0 {
		s.recordUncovered()
		return infer.Satisfiable
	}
	if maxFraction < minPivotFraction {
		pivot = candidates[len(candidates)/2]
	}
	return s.searchOutside(pivot, candidates)
}

// measureOverlap returns the fraction of the region's cells that are in b. It is 1 only if all are.
func (s *coverSearch) measureOverlap(b box) (fraction float64, intersects bool) {
	fraction = 1
	for _, r := range b {
		current := s.region[r.column]
		cellCount := min(r.high, current.high) - max(r.low, current.low)
		if cellCount <= 0 {
			return 0, false
		}
		fraction *= float64(cellCount) / float64(current.high-current.low)
	}
	return fraction, true
}

// searchOutside is searchRegion for the part of the region that is outside pivot.
func (s *coverSearch) searchOutside(pivot box, candidates []box) infer.SatResult {
	if len(pivot) == 0 {
		return infer.Unsatisfiable
	}
	r := pivot[0]
	current := s.region[r.column]
	for _, part := range [...]cellRange{{r.column, current.low, r.low}, {r.column, r.high, current.high}} {
		if part.low >= part.high {
			continue
		}
		s.region[r.column] = part
		if result := s.searchRegion(candidates); result != infer.Unsatisfiable {
			return result
		}
	}
	s.region[r.column] = cellRange{r.column, max(r.low, current.low), min(r.high, current.high)}
	result := s.searchOutside(pivot[1:], candidates)
	s.region[r.column] = current
	return result
}

func (s *coverSearch) recordUncovered() {
	for column, r := range s.region {
		if r != s.extent[column] {
			s.uncovered = append(s.uncovered, r)
		}
	}
}
