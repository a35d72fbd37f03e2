package metaheuristic

import "slices"

// crossPermutations applies Order, PartiallyMapped or Inversion to each permutation of child. The
// result has the cuts of the first permutation that was cut.
func (w *worker) crossPermutations(operator Crossover, child, mate Candidate) crossoverResult {
	result := crossoverResult{operator: operator}
	firstLocus := len(w.geneByLocus)
	w.inversion = InversionChain{}
	for k, permutation := range child.Permutations {
		if operator == Inversion {
			w.crossInversion(permutation, mate.Permutations[k])
		} else if len(permutation) > 1 {
			start, end := w.crossSegment(operator, permutation, mate.Permutations[k])
			if result.end == 0 {
				result = crossoverResult{operator, firstLocus + start, firstLocus + end}
			}
		}
		firstLocus += len(permutation)
	}
	return result
}

// crossSegment applies Order or PartiallyMapped to a random segment [start, end) of child.
func (w *worker) crossSegment(operator Crossover, child, mate []int32) (start, end int) {
	start, end = w.drawIndexPair(len(child) + 1)
	w.indexByElement = slices.Grow(w.indexByElement[:0], len(child))[:len(child)]
	if operator == Order {
		crossOrder(child, mate, start, end, w.indexByElement)
	} else {
		crossPartiallyMapped(child, mate, start, end, w.indexByElement)
	}
	return start, end
}

// crossOrder implements Order for the segment [start, end). indexByElement is scratch of the length
// of child.
func crossOrder(child, mate []int32, start, end int, indexByElement []int) {
	invertPermutation(child, indexByElement)
	next := end
	for offset := range mate {
		element := mate[(end+offset)%len(mate)]
		if index := indexByElement[element]; index < start || index >= end {
			child[next%len(child)] = element
			next++
		}
	}
}

// crossPartiallyMapped implements PartiallyMapped for the segment [start, end), by swapping each of
// the mate's elements into its index. indexByElement is scratch of the length of child.
func crossPartiallyMapped(child, mate []int32, start, end int, indexByElement []int) {
	invertPermutation(child, indexByElement)
	for i := start; i < end; i++ {
		j := indexByElement[mate[i]]
		child[i], child[j] = child[j], child[i]
		indexByElement[child[i]] = i
		indexByElement[child[j]] = j
	}
}

func invertPermutation(permutation []int32, indexByElement []int) {
	for i, element := range permutation {
		indexByElement[element] = i
	}
}

// crossInversion applies inver-over to child. It follows a chain of neighbors in mate, treated
// as a cycle, and stops at an adjacency that child already has, or at random.
func (w *worker) crossInversion(child, mate []int32) {
	n := len(child)
	if n < 2 {
		return
	}
	for index := w.rng.IntN(n); ; {
		element := child[index]
		neighbor := slices.Index(mate, element) + 2*w.rng.IntN(2) - 1
		switch next := slices.Index(child, mate[(neighbor+n)%n]); {
		case next > index+1:
			index++
			slices.Reverse(child[index : next+1])
		case next < index-1:
			index--
			slices.Reverse(child[next : index+1])
		default:
			return
		}
		w.inversion = InversionChain{w.inversion.ReversalCount + 1, int(element), int(child[index])}
		if w.drawBernoulli(0.2) {
			return
		}
	}
}
