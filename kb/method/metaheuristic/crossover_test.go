package metaheuristic

import (
	"errors"
	"fmt"
	"slices"
	"testing"
)

// The parents and cuts are those of the worked examples in Michalewicz's textbook, zero-based.
func TestPermutationCrossoverKnownAnswers(t *testing.T) {
	a, b := []int32{0, 1, 2, 3, 4, 5, 6, 7, 8}, []int32{3, 4, 1, 0, 7, 6, 5, 8, 2}
	for _, test := range []struct {
		name                   string
		cross                  func(child, mate []int32, start, end int, scratch []int)
		parent, mate, expected []int32
	}{
		{"crossOrder", crossOrder, a, b, []int32{1, 0, 7, 3, 4, 5, 6, 8, 2}},
		{"crossOrder", crossOrder, b, a, []int32{2, 3, 4, 0, 7, 6, 5, 8, 1}},
		{"crossPartiallyMapped", crossPartiallyMapped, a, b, []int32{3, 1, 2, 0, 7, 6, 5, 4, 8}},
		{"crossPartiallyMapped", crossPartiallyMapped, b, a, []int32{0, 7, 1, 3, 4, 5, 6, 8, 2}},
	} {
		actual := slices.Clone(test.parent)
		test.cross(actual, test.mate, 3, 7, make([]int, 9))
		if !slices.Equal(actual, test.expected) {
			t.Errorf("%s(%v, %v, 3, 7) = %v, expected %v", test.name, test.parent, test.mate, actual, test.expected)
		}
	}
}

func TestLocusCrossoverKnownAnswers(t *testing.T) {
	s, _ := newLayout(Space{Genes: []Gene{NewRealGene(0, 15), NewIntegerGene(0, 9), NewRealGene(0, 15)}}, 4)
	mate := []float64{15, 7, 15}
	for expected, cross := range map[string]func(child []float64){
		"0011 7 1111": func(child []float64) { s.copyLoci(child, mate, 2, 9) },
		"0001 7 1100": func(child []float64) { s.copyLoci(child, mate, 3, 7) },
		"0110 2 0000": func(child []float64) { s.copyLoci(child, mate, 1, 3) },
		"1010 7 0001": func(child []float64) { s.copyMaskedLoci(child, mate, locusMask{0b1000_1_0101}) },
	} {
		child := Candidate{Values: []float64{0, 2, 0}}
		cross(child.Values)
		if actual := s.formatChromosome(child).String(); actual != expected {
			t.Errorf("crossover of 0000 2 0000 with 1111 7 1111 = %s, expected %s", actual, expected)
		}
	}
}

// forEachGeneration calls check with the trace of each of 15 generations of 10 seeds.
func forEachGeneration(t *testing.T, problem Problem, settings []string, check func(*Run, *GenerationTrace)) {
	t.Helper()
	for seed := range 10 {
		r := newTestRun(t, problem, append([]string{"seed", fmt.Sprint(seed), "restart", "0"}, settings...)...)
		mustStep(t, r)
		for range 15 {
			mustStep(t, r)
			check(r, r.TraceGeneration())
		}
	}
}

func TestPairsHaveComplementaryChildren(t *testing.T) {
	knapsack, _ := newKnapsackProblem(70, 1)
	for operator, cutCount := range map[Crossover]int{OnePoint: 1, TwoPoint: 2, Uniform: 0} {
		for _, problem := range []Problem{newPeakProblem(), knapsack} {
			forEachGeneration(t, problem, []string{"crossover", string(operator), "bits", "22", "population", "7", "pc", "1"}, func(_ *Run, trace *GenerationTrace) {
				for i, child := range trace.Children {
					expected := slices.Clone(trace.Parents[child.Parent].Chromosome)
					for locus, isFromMate := range child.IsFromMate {
						if isFromMate {
							expected[locus] = trace.Parents[child.Mate].Chromosome[locus]
						}
					}
					if child.Crossover != operator || len(child.Cuts) != cutCount || !slices.Equal(child.Recombined.Chromosome, expected) {
						t.Fatalf("%s: child = %+v, expected %d cuts and %s before mutation", operator, child, cutCount, expected)
					}
					checkSibling(t, trace, i)
				}
			})
		}
	}
}

// checkSibling checks that every second child has the cuts and mask of the previous one, with the
// parents exchanged.
func checkSibling(t *testing.T, trace *GenerationTrace, index int) {
	t.Helper()
	if index%2 == 0 {
		return
	}
	first, second := trace.Children[index-1], trace.Children[index]
	if !second.IsSibling || second.Parent != first.Mate || second.Mate != first.Parent || !slices.Equal(second.IsFromMate, first.IsFromMate) {
		t.Fatalf("Children[%d] = %+v, expected the complement of %+v", index, second, first)
	}
}

func TestPermutationCrossoverPreservesTheSegment(t *testing.T) {
	problem := newTourProblem(generatePoints(9, 1))
	for _, operator := range []Crossover{Order, PartiallyMapped} {
		forEachGeneration(t, problem, []string{"crossover", string(operator), "population", "6", "pc", "1"}, func(_ *Run, trace *GenerationTrace) {
			for i, child := range trace.Children {
				source := trace.Parents[child.Parent]
				if operator == PartiallyMapped {
					source = trace.Parents[child.Mate]
				}
				start, end := child.Cuts[0], child.Cuts[1]
				actual, expected := child.Recombined.Permutations[0], source.Permutations[0][start:end]
				if !isInSpace(problem.Space, child.Recombined.Candidate) || !slices.Equal(actual[start:end], expected) {
					t.Fatalf("%s: child = %v, expected a permutation with %v at index %d", operator, actual, expected, start)
				}
				checkSibling(t, trace, i)
			}
		})
	}
}

func TestCrossoverMustMatchTheVariables(t *testing.T) {
	tour := newTourProblem(generatePoints(5, 1))
	for operator, problem := range map[Crossover]Problem{OnePoint: tour, TwoPoint: tour, Uniform: tour, Order: newPeakProblem(), PartiallyMapped: newPeakProblem()} {
		config := DefaultConfig()
		config.Crossover = operator
		if _, err := New(problem, config); !errors.Is(err, ErrCrossoverMismatch) {
			t.Errorf("New() with crossover %s = %v, expected %v", operator, err, ErrCrossoverMismatch)
		}
	}
}
