package metaheuristic

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"idss/kb/method/routing"
)

// A Space is the set of candidates.
type Space struct {
	Genes              []Gene
	PermutationLengths []int
	// Routing is the model that the method Route searches, or nil.
	Routing *routing.Model
}

// A Candidate is a point of a Space.
type Candidate struct {
	Values       []float64 // one for each gene
	Permutations [][]int32 // each a permutation of 0 … n-1
}

// A Gene is one scalar decision variable.
type Gene struct {
	kind   geneKind
	lo, hi float64
}

type geneKind uint8

const (
	continuous geneKind = iota
	integral
	nominal // integer-valued, but unordered
)

// NewRealGene returns a continuous gene with range [lo, hi].
func NewRealGene(lo, hi float64) Gene { return Gene{continuous, lo, hi} }

// NewIntegerGene returns a gene over the integers in [lo, hi].
func NewIntegerGene(lo, hi float64) Gene { return Gene{integral, math.Ceil(lo), math.Floor(hi)} }

// NewChoiceGene returns a gene over n unordered choices, indexed from 0.
func NewChoiceGene(n int) Gene { return Gene{nominal, 0, float64(n - 1)} }

// NewBoolGene returns a gene that is 0 for false or 1 for true.
func NewBoolGene() Gene { return NewChoiceGene(2) }

// Range returns the minimum and maximum values of g.
func (g Gene) Range() (lo, hi float64) { return g.lo, g.hi }

// A GeneError reports an invalid gene, by its index in Space.Genes.
type GeneError struct {
	Gene int
	Err  error // its message is meant to follow the gene's name
}

func (e *GeneError) Error() string { return fmt.Sprintf("gene %d %v", e.Gene+1, e.Err) }
func (e *GeneError) Unwrap() error { return e.Err }

// The causes of a GeneError.
var (
	ErrUnbounded     = errors.New("needs a finite min and max")
	ErrEmptyRange    = errors.New("has no possible value")
	ErrRangeTooLarge = errors.New("must have a min and max within ±1e15 if it is whole, or else ±1e300")
	ErrContinuous    = errors.New("is a real number, which can't be enumerated unless bits is set")
)

func (g Gene) validate() error {
	switch {
	case !isFinite(g.lo) || !isFinite(g.hi):
		return ErrUnbounded
	case g.lo > g.hi:
		return ErrEmptyRange
	case max(-g.lo, g.hi) > 1e15 && g.kind != continuous, max(-g.lo, g.hi) > 1e300:
		return ErrRangeTooLarge
	}
	return nil
}

func isFinite(x float64) bool { return x-x == 0 }

// roundToRange returns the valid value of g nearest to x.
func (g Gene) roundToRange(x float64) float64 {
	if x > g.hi {
		x = g.hi
	} else if x < g.lo {
		x = g.lo
	}
	if g.kind != continuous {
		x = float64(int64(math.RoundToEven(x))) // never -0
	}
	return x
}

// A layout maps a Space to a chromosome, which is a sequence of loci. Each gene has one locus, or
// one per bit if it is binary-coded. One locus per permutation element follows the genes.
type layout struct {
	Space
	bits         int
	geneByLocus  []int // gene index of each locus before the permutations
	firstLocus   []int // each gene's first locus
	locusCount   int
	numericCount int     // number of real and integer genes
	size         float64 // number of candidates, possibly +Inf
	maxCode      float64 // the bit string of all ones
}

// newLayout validates the genes of searchSpace, assigns their loci, and computes the number of
// candidates.
func newLayout(searchSpace Space, bits int) (*layout, error) {
	s := &layout{Space: searchSpace, bits: bits, size: 1, maxCode: math.Ldexp(1, bits) - 1}
	for i, g := range s.Genes {
		if err := g.validate(); err != nil {
			return nil, &GeneError{i, err}
		}
		s.firstLocus = append(s.firstLocus, len(s.geneByLocus))
		for range s.countLoci(g) {
			s.geneByLocus = append(s.geneByLocus, i)
		}
		if g.kind != nominal {
			s.numericCount++
		}
		s.size *= s.countValues(g)
	}
	s.locusCount = len(s.geneByLocus)
	for _, n := range s.PermutationLengths {
		s.locusCount += n
		s.size *= math.Round(math.Gamma(float64(n + 1)))
	}
	return s, nil
}

// isBinaryCoded reports whether g is represented as a bit string.
func (s *layout) isBinaryCoded(g Gene) bool { return s.bits > 0 && g.kind == continuous }

func (s *layout) countLoci(g Gene) int {
	if s.isBinaryCoded(g) {
		return s.bits
	}
	return 1
}

// countValues returns the number of distinct values of g, possibly +Inf.
func (s *layout) countValues(g Gene) float64 {
	switch {
	case g.kind != continuous || g.lo == g.hi:
		return g.hi - g.lo + 1
	case s.isBinaryCoded(g):
		return s.maxCode + 1
	}
	return math.Inf(1)
}

// decode returns the value of g with the zero-based index code.
func (s *layout) decode(g Gene, code uint64) float64 {
	if s.isBinaryCoded(g) {
		t := float64(code) / s.maxCode
		return g.roundToRange(g.lo*(1-t) + g.hi*t)
	}
	return g.lo + float64(code)
}

// encode returns the bit string of x, a value of the binary-coded gene g.
func (s *layout) encode(g Gene, x float64) uint64 {
	if g.lo == g.hi {
		return 0
	}
	return uint64(math.Round((x - g.lo) / (g.hi - g.lo) * s.maxCode))
}

// getBitMask returns the mask of locus within its binary-coded gene. The most significant bit
// comes first.
func (s *layout) getBitMask(locus int) uint64 {
	return 1 << (s.bits - 1 - (locus - s.firstLocus[s.geneByLocus[locus]]))
}

// findContinuousGene returns the index of the first real gene with a non-degenerate range, or -1.
func (s *layout) findContinuousGene() int {
	return slices.IndexFunc(s.Genes, func(g Gene) bool { return g.kind == continuous && g.lo < g.hi })
}

// allocateSolutions returns n zeroed solutions with the shape of s.
func (s *layout) allocateSolutions(n int) []*Solution {
	all := make([]*Solution, n)
	for i := range all {
		c := Candidate{make([]float64, len(s.Genes)), make([][]int32, len(s.PermutationLengths))}
		for k, length := range s.PermutationLengths {
			c.Permutations[k] = make([]int32, length)
		}
		all[i] = &Solution{Candidate: c}
	}
	return all
}

func (c Candidate) copyFrom(from Candidate) {
	copy(c.Values, from.Values)
	for k, permutation := range c.Permutations {
		copy(permutation, from.Permutations[k])
	}
}

func (c Candidate) clone() Candidate {
	permutations := make([][]int32, len(c.Permutations))
	for k, permutation := range c.Permutations {
		permutations[k] = slices.Clone(permutation)
	}
	return Candidate{slices.Clone(c.Values), permutations}
}

func (c Candidate) equal(d Candidate) bool {
	return slices.Equal(c.Values, d.Values) && slices.EqualFunc(c.Permutations, d.Permutations, slices.Equal)
}
