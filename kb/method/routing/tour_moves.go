package routing

// maxOrOptLength is the most items that an Or-opt move relocates.
const maxOrOptLength = 3

// tryTwoOpt applies the first improving reversal that makes node adjacent to one of its neighbors.
func (t *tour) tryTwoOpt(node int32) (isImproved bool) {
	next, previous := t.getNext(node), t.getPrevious(node)
	for _, neighbor := range t.neighbors[node] {
		if t.distances[node][neighbor] < t.distances[node][next] && t.tryReversal(next, neighbor) {
			return true
		}
		if t.distances[neighbor][node] < t.distances[previous][node] && t.tryReversal(neighbor, previous) {
			return true
		}
	}
	return false
}

func (t *tour) tryReversal(first, last int32) (isImproved bool) {
	delta := t.computeReversalDelta(first, last)
	if delta >= -t.tolerance {
		return false
	}
	t.reversePath(first, last, delta)
	return true
}

// computeReversalDelta returns the change in cost from reversing the path from first to last.
func (t *tour) computeReversalDelta(first, last int32) float64 {
	d, before, after := t.distances, t.getPrevious(first), t.getNext(last)
	return d[before][last] + d[first][after] - d[before][first] - d[last][after] + t.computeDirectionDelta(first, last)
}

// computeDirectionDelta returns the part of a reversal's change in cost that is inside the path.
func (t *tour) computeDirectionDelta(first, last int32) (delta float64) {
	for node := first; !t.isSymmetric && node != last; node = t.getNext(node) {
		delta += t.distances[t.getNext(node)][node] - t.distances[node][t.getNext(node)]
	}
	return delta
}

func (t *tour) reversePath(first, last int32, delta float64) {
	t.enqueueNodes(t.getPrevious(first), first, last, t.getNext(last))
	t.cost += delta
	t.reverseRange(t.indexes[first], t.countNodes(first, last))
}

// reverseRange reverses nodeCount nodes of the cycle, beginning at start.
func (t *tour) reverseRange(start, nodeCount int) {
	for offset := range nodeCount / 2 {
		i, j := t.wrapIndex(start+offset), t.wrapIndex(start+nodeCount-1-offset)
		t.order[i], t.order[j] = t.order[j], t.order[i]
		t.indexes[t.order[i]], t.indexes[t.order[j]] = i, j
	}
}

// tryOrOpt applies the first improving relocation of a short path that begins or ends at node.
func (t *tour) tryOrOpt(node int32) (isImproved bool) {
	for offset := range min(maxOrOptLength, len(t.order)-2) {
		if t.tryRelocation(node, t.getNodeAfter(node, offset), node) {
			return true
		}
		if offset > 0 && t.tryRelocation(t.getNodeAfter(node, len(t.order)-offset), node, node) {
			return true
		}
	}
	return false
}

// tryRelocation moves the path from first to last beside a neighbor of end, in either direction, if
// that improves the tour.
func (t *tour) tryRelocation(first, last, end int32) (isImproved bool) {
	d, before, after := t.distances, t.getPrevious(first), t.getNext(last)
	gain := d[before][first] + d[last][after] - d[before][after] - t.tolerance
	pathLength, directionDelta := t.countNodes(first, last), t.computeDirectionDelta(first, last)
	for _, neighbor := range t.neighbors[end] {
		if t.isSymmetric && d[end][neighbor] >= gain {
			break
		}
		for _, target := range [2]int32{neighbor, t.getPrevious(neighbor)} {
			if target == before || t.countNodes(first, target) <= pathLength {
				continue
			}
			next := t.getNext(target)
			forwardCost := d[target][first] + d[last][next] - d[target][next]
			reversedCost := d[target][last] + d[first][next] - d[target][next] + directionDelta
			if min(forwardCost, reversedCost) >= gain {
				continue
			}
			t.movePath(first, last, target)
			if reversedCost < forwardCost {
				t.reversePath(first, last, reversedCost-forwardCost)
			}
			return true
		}
	}
	return false
}

// movePath moves the path from first to last so that it follows target, which must be neither on
// the path nor just before it.
func (t *tour) movePath(first, last, target int32) {
	d, before, after, next := t.distances, t.getPrevious(first), t.getNext(last), t.getNext(target)
	t.enqueueNodes(before, first, last, after, target, next)
	t.cost += d[before][after] + d[target][first] + d[last][next] - d[before][first] - d[last][after] - d[target][next]
	pathLength, countAhead, countBehind := t.countNodes(first, last), t.countNodes(after, target), t.countNodes(next, before)
	if countAhead <= countBehind {
		t.exchangeRanges(t.indexes[first], pathLength, countAhead)
	} else {
		t.exchangeRanges(t.indexes[next], countBehind, pathLength)
	}
}

// exchangeRanges exchanges the leftCount nodes from start with the rightCount nodes after them.
func (t *tour) exchangeRanges(start, leftCount, rightCount int) {
	t.reverseRange(start, leftCount+rightCount)
	t.reverseRange(start, rightCount)
	t.reverseRange(t.wrapIndex(start+rightCount), leftCount)
}
