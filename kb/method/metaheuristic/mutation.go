package metaheuristic

import (
	"math"
	"slices"
)

// mutateAtRate mutates each locus of c independently with the given probability.
func (w *worker) mutateAtRate(c Candidate, probability float64) {
	if probability == 0 {
		return
	}
	// The gaps between mutated loci are geometrically distributed, so one draw per mutation
	// suffices.
	rate := -math.Log1p(-probability)
	drawGap := func() float64 { return math.Floor(w.rng.ExpFloat64() / rate) }
	for index := drawGap(); index < float64(w.locusCount); index += 1 + drawGap() {
		w.mutateLocus(c, int(index))
	}
}

// mutateAtLeastOnce mutates one random locus of c, and sometimes more: exchanging two items or
// moving along a constraint requires several changes at once.
func (w *worker) mutateAtLeastOnce(c Candidate) {
	for {
		locus := w.rng.IntN(w.locusCount)
		w.mutateLocus(c, locus)
		repeatProbability := 0.5
		if locus >= len(w.geneByLocus) {
			repeatProbability = 0.1 // one permutation move already changes several indexes
		}
		if !w.drawBernoulli(repeatProbability) {
			return
		}
	}
}

// mutateLocus mutates c in place at locus, which indexes the loci of the genes and then the items
// of the permutations.
func (w *worker) mutateLocus(c Candidate, locus int) {
	if locus < len(w.geneByLocus) {
		x := &c.Values[w.geneByLocus[locus]]
		*x = w.mutateValue(*x, locus)
		return
	}
	index := locus - len(w.geneByLocus)
	for _, permutation := range c.Permutations {
		if index < len(permutation) {
			w.mutatePermutation(permutation, index)
			return
		}
		index -= len(permutation)
	}
}

// mutateValue returns a mutation of x, the current value of the gene at locus.
func (w *worker) mutateValue(x float64, locus int) float64 {
	g := w.Genes[w.geneByLocus[locus]]
	span := g.hi - g.lo
	switch {
	case span == 0:
		return x
	case w.isBinaryCoded(g):
		return w.decode(g, w.encode(g, x)^w.getBitMask(locus))
	case g.kind == nominal:
		return float64(w.pickOtherIndex(int(x), int(span)+1))
	}
	// Half the steps are large enough to reach another basin. The rest span many scales, so that
	// some are suitable at any distance from the optimum.
	step := w.rng.NormFloat64() * span / 5
	if w.drawBernoulli(0.5) {
		step /= float64(int(1) << w.rng.IntN(20))
	}
	if g.kind == integral {
		step = math.Copysign(math.Ceil(math.Abs(step)), step)
	}
	if y := g.roundToRange(x + step); y != x {
		return y
	}
	return g.roundToRange(x - step)
}

// pickOtherIndex returns a random index in [0, n) other than i.
func (w *worker) pickOtherIndex(i, n int) int {
	j := w.rng.IntN(n - 1)
	if j >= i {
		j++
	}
	return j
}

// mutatePermutation changes the segment between index i and another random index. It reverses the
// segment, moves a few elements from one end to the other, or swaps its ends.
func (w *worker) mutatePermutation(permutation []int32, i int) {
	if len(permutation) < 2 {
		return
	}
	j := w.pickOtherIndex(i, len(permutation))
	segment := permutation[min(i, j) : max(i, j)+1]
	last := len(segment) - 1
	switch move := w.rng.IntN(10); {
	case move < 4:
		slices.Reverse(segment)
	case move < 9:
		n := 1
		for n < last && w.drawBernoulli(0.5) {
			n++
		}
		slices.Reverse(segment)
		moved, remainder := segment[:n], segment[n:]
		if i < j {
			remainder, moved = segment[:last+1-n], segment[last+1-n:]
		}
		slices.Reverse(remainder)
		if w.drawBernoulli(0.5) {
			slices.Reverse(moved)
		}
	default:
		segment[0], segment[last] = segment[last], segment[0]
	}
}
