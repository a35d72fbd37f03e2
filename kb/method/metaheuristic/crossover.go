package metaheuristic

import (
	"errors"
	"fmt"
)

// A Crossover is an operator that recombines two parents.
type Crossover string

// Values of the crossover setting. Each operator makes two complementary children from a pair of
// parents. In a space with both genes and permutations, AutoCrossover recombines the other kind.
const (
	// AutoCrossover makes one child from each pair. It uses Inversion for permutations, OnePoint for
	// bit strings, and otherwise Differential or Uniform.
	AutoCrossover Crossover = "auto"
	// OnePoint takes every locus after a cut from the mate.
	OnePoint Crossover = "one_point"
	// TwoPoint takes the loci between two cuts from the mate.
	TwoPoint Crossover = "two_point"
	// Uniform takes each locus from either parent.
	Uniform Crossover = "uniform"
	// Order (Davis's OX) keeps the elements between two cuts, and fills the other indexes, starting
	// after the second cut, in the order that the mate has from there.
	Order Crossover = "order"
	// PartiallyMapped (Goldberg and Lingle's PMX) takes the elements between two cuts from the mate,
	// and repairs duplicates by the mapping between the two segments.
	PartiallyMapped Crossover = "pmx"
)

// Operators that only AutoCrossover uses.
const (
	// Differential moves each numeric gene part of the way to the mate's value, and then along the
	// difference between two other members. Its steps follow the population's distribution, so it
	// can follow a narrow valley in any direction.
	Differential Crossover = "differential"
	// Inversion reverses segments of a permutation so that a few elements get the neighbors that
	// they have in the mate (Tao and Michalewicz's inver-over).
	Inversion Crossover = "inversion"
)

// ErrCrossoverMismatch reports an operator that applies to none of the decision variables.
var ErrCrossoverMismatch = errors.New("does not match the decision variables")

func (c Crossover) isForGenes() bool        { return c == OnePoint || c == TwoPoint || c == Uniform }
func (c Crossover) isForPermutations() bool { return c == Order || c == PartiallyMapped }

// Validate returns an ErrCrossoverMismatch if c applies only to a kind of variable that a problem
// lacks.
func (c Crossover) Validate(hasGenes, hasPermutations bool) error {
	switch {
	case c.isForPermutations() && !hasPermutations:
		return fmt.Errorf(`crossover %q %w: it recombines permutations, and the problem has no "arrange"; use one_point, two_point, uniform or auto`, c, ErrCrossoverMismatch)
	case c.isForGenes() && !hasGenes && hasPermutations:
		return fmt.Errorf(`crossover %q %w: it would duplicate elements of the permutation in "arrange"; use order, pmx or auto`, c, ErrCrossoverMismatch)
	}
	return nil
}

// A crossoverResult describes one application of an operator. The mask of Uniform is in
// worker.crossoverMask.
type crossoverResult struct {
	operator Crossover
	// start and end delimit the loci between the cuts. OnePoint has only start.
	start, end int
}

// applyCrossover recombines mate into child, which starts as a copy of the other parent. A chosen
// operator draws its random numbers first, so that two children with one seed share cuts and mask.
func (w *worker) applyCrossover(operator Crossover, child, mate Candidate, members []*Solution) crossoverResult {
	switch {
	case operator.isForGenes() && len(w.Genes) > 0:
		result := w.crossLoci(operator, child.Values, mate.Values)
		w.crossPermutations(Inversion, child, mate)
		return result
	case operator.isForPermutations():
		result := w.crossPermutations(operator, child, mate)
		w.crossGenes(child.Values, mate.Values, members)
		return result
	}
	result := w.crossPermutations(Inversion, child, mate)
	if len(w.Genes) > 0 {
		result = w.crossGenes(child.Values, mate.Values, members)
	}
	return result
}

// crossGenes applies the operator that AutoCrossover chooses for genes.
func (w *worker) crossGenes(child, mate []float64, members []*Solution) crossoverResult {
	switch {
	case w.bits > 0:
		return w.crossLoci(OnePoint, child, mate)
	case w.numericCount > 0 && w.drawBernoulli(0.7):
		from := w.rng.IntN(len(members))
		to := w.pickOtherIndex(from, len(members))
		w.differential = DifferentialStep{From: from, To: to}
		w.crossDifferential(child, mate, members[from].Values, members[to].Values)
		return crossoverResult{operator: Differential}
	}
	return w.crossLoci(Uniform, child, mate)
}

// crossLoci applies OnePoint, TwoPoint or Uniform. If there are too few loci for the cuts, TwoPoint
// falls back to OnePoint, and OnePoint to Uniform.
func (w *worker) crossLoci(operator Crossover, child, mate []float64) crossoverResult {
	locusCount := len(w.geneByLocus)
	switch {
	case operator == TwoPoint && locusCount > 2:
		start, end := w.drawIndexPair(locusCount - 1)
		w.copyLoci(child, mate, start+1, end+1)
		return crossoverResult{TwoPoint, start + 1, end + 1}
	case operator != Uniform && locusCount > 1:
		cut := 1 + w.rng.IntN(locusCount-1)
		w.copyLoci(child, mate, cut, locusCount)
		return crossoverResult{OnePoint, cut, locusCount}
	}
	w.crossoverMask = w.crossoverMask[:0]
	for range (locusCount + 63) / 64 {
		w.crossoverMask = append(w.crossoverMask, w.rng.Uint64())
	}
	w.copyMaskedLoci(child, mate, w.crossoverMask)
	return crossoverResult{operator: Uniform}
}

// drawIndexPair returns two distinct random indexes in [0, n), in ascending order.
func (w *worker) drawIndexPair(n int) (low, high int) {
	i := w.rng.IntN(n)
	j := w.pickOtherIndex(i, n)
	return min(i, j), max(i, j)
}

// copyLoci copies the loci in [start, end) from mate to child. Either bound may fall inside a
// binary-coded gene.
func (s *layout) copyLoci(child, mate []float64, start, end int) {
	for start < end {
		i := s.geneByLocus[start]
		geneLength := s.countLoci(s.Genes[i])
		next := min(end, s.firstLocus[i]+geneLength)
		if next-start == geneLength {
			child[i] = mate[i]
		} else {
			g, mask := s.Genes[i], 2*s.getBitMask(start)-s.getBitMask(next-1)
			child[i] = s.decode(g, s.encode(g, child[i])&^mask|s.encode(g, mate[i])&mask)
		}
		start = next
	}
}

// A locusMask is a set of loci, one bit for each.
type locusMask []uint64

func (m locusMask) getBit(locus int) uint64 { return m[locus>>6] >> (locus & 63) & 1 }

// copyMaskedLoci copies the loci in mask from mate to child.
func (s *layout) copyMaskedLoci(child, mate []float64, mask locusMask) {
	if len(s.geneByLocus) == len(child) { // one locus per gene, which needs no branch
		var bits uint64
		for i := range child {
			if i%64 == 0 {
				bits = mask[i/64]
			}
			child[i] = [2]float64{child[i], mate[i]}[bits&1]
			bits >>= 1
		}
		return
	}
	for locus := range s.geneByLocus {
		if mask.getBit(locus) == 1 {
			s.copyLoci(child, mate, locus, locus+1)
		}
	}
}

// crossDifferential moves child toward mate and along the vector to - from, by random weights. A
// nominal gene is copied from mate at random.
func (w *worker) crossDifferential(child, mate, from, to []float64) {
	mateWeight, differenceWeight := w.rng.Float64(), 0.55+0.5*w.rng.Float64()
	w.differential.MateWeight = mateWeight
	w.differential.DifferenceWeight = differenceWeight
	for i, g := range w.Genes {
		if g.kind != nominal {
			child[i] = g.roundToRange(child[i] + mateWeight*(mate[i]-child[i]) + differenceWeight*(to[i]-from[i]))
		} else if w.drawBernoulli(mateWeight) {
			child[i] = mate[i]
		}
	}
}
