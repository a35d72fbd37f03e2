package metaheuristic

import (
	"slices"
	"strconv"
	"strings"
)

// A Chromosome holds the text of each locus: a bit, a gene, or a one-based permutation element.
// Each string includes its leading separator, if any.
type Chromosome []string

func (c Chromosome) String() string { return strings.Join(c, "") }

// listAlleles returns the value of c at each locus.
func (s *layout) listAlleles(c Candidate) []float64 {
	row := make([]float64, 0, s.locusCount)
	for locus, i := range s.geneByLocus {
		x := c.Values[i]
		if g := s.Genes[i]; s.isBinaryCoded(g) {
			x = float64(min(s.encode(g, x)&s.getBitMask(locus), 1))
		}
		row = append(row, x)
	}
	for _, item := range slices.Concat(c.Permutations...) {
		row = append(row, float64(item+1))
	}
	return row
}

func (s *layout) findChangedLoci(before, after Candidate) (loci []int) {
	old := s.listAlleles(before)
	for locus, x := range s.listAlleles(after) {
		if x != old[locus] {
			loci = append(loci, locus)
		}
	}
	return loci
}

// formatChromosome returns the text of each locus of c, with a leading space wherever a new value
// begins.
func (s *layout) formatChromosome(c Candidate) Chromosome {
	text := make(Chromosome, s.locusCount)
	for locus, x := range s.listAlleles(c) {
		digits := 16
		if locus < len(s.geneByLocus) && s.Genes[s.geneByLocus[locus]].kind == continuous {
			digits = 6
		}
		text[locus] = strconv.FormatFloat(x, 'g', digits, 64)
		if locus > 0 && !s.continuesBitString(locus) {
			text[locus] = " " + text[locus]
		}
	}
	return text
}

// continuesBitString reports whether locus follows a bit of the same gene, or is a Boolean gene
// that follows another.
func (s *layout) continuesBitString(locus int) bool {
	if locus >= len(s.geneByLocus) {
		return false
	}
	i, before := s.geneByLocus[locus], s.geneByLocus[locus-1]
	return i == before || s.Genes[i] == NewBoolGene() && s.Genes[before] == NewBoolGene()
}

// CountLoci returns the length of a chromosome.
func (r *Run) CountLoci() int { return r.layout.locusCount }
