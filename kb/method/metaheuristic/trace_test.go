package metaheuristic

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func TestBinaryEncoding(t *testing.T) {
	s, err := newLayout(newPeakProblem().Space, 22)
	if err != nil {
		t.Fatal(err)
	}
	for code, expected := range map[uint64]string{0b1000101110110101000111: "0.637197", 0: "-1.000000", 1<<22 - 1: "2.000000"} {
		x := s.decode(s.Genes[0], code)
		text := s.formatChromosome(Candidate{Values: []float64{x}}).String()
		if fmt.Sprintf("%.6f", x) != expected || text != fmt.Sprintf("%022b", code) {
			t.Errorf("decode(%022b) = %g, formatChromosome() = %s, expected %s and the same bits", code, x, text, expected)
		}
	}
}

func TestChromosomeText(t *testing.T) {
	c := Candidate{[]float64{1.4, -7, 3, 1, 0, 2}, [][]int32{{4, 0, 1, 2, 3}, {0}, {}, {2, 1, 0}}}
	for bits, expected := range map[int]string{0: "1.4 -7 3 10 2 5 1 2 3 4 1 3 2 1", 4: "0111 -7 3 10 0000 5 1 2 3 4 1 3 2 1"} {
		s, _ := newLayout(newMixedProblem().Space, bits)
		if actual := s.formatChromosome(c).String(); actual != expected {
			t.Errorf("formatChromosome() = %q, expected %q", actual, expected)
		}
	}
}

func TestTraceGenerationReportsEveryBit(t *testing.T) {
	r := newTestRun(t, newPeakProblem(), "bits", "22", "population", "10", "selection", "roulette", "fitness", "proportional",
		"pc", "0.6", "pm", "0.05", "elite", "1", "restart", "0")
	mustStep(t, r)
	if r.TraceGeneration() != nil {
		t.Errorf("TraceGeneration() after the first step = %+v, expected nil", r.TraceGeneration())
	}
	var crossings, mutations float64
	for range 200 {
		before := listObjectives(r.Population())
		mustStep(t, r)
		g, selected := r.TraceGeneration(), make([]int, 10)
		var survivors []float64
		for _, c := range g.Children {
			expected := slices.Clone(g.Parents[c.Parent].Chromosome)
			selected[c.Parent]++
			if c.Mate >= 0 {
				copy(expected[c.Cuts[0]:], g.Parents[c.Mate].Chromosome[c.Cuts[0]:])
				selected[c.Mate]++
				crossings++
			}
			for _, locus := range c.Mutated {
				expected[locus] = map[string]string{"0": "1", "1": "0"}[expected[locus]]
				mutations++
			}
			if !slices.Equal(c.Chromosome, expected) || len(c.Crossed) > 0 && c.Crossed[0] < c.Cuts[0] {
				t.Fatalf("child = %+v, expected chromosome %s and no crossed locus before the cut", c, expected)
			}
			if c.Survival.HasSurvived() {
				survivors = append(survivors, c.Objective)
			}
		}
		for i, p := range g.Parents {
			if p.Objective != before[i] || p.Fitness != p.Objective || p.Probability != p.Objective/sum(before) || p.SelectionCount != selected[i] {
				t.Fatalf("Parents[%d] = %+v, expected objective and fitness %v, proportional probability and %d selections", i, p, before[i], selected[i])
			}
			if p.Survival.HasSurvived() {
				survivors = append(survivors, p.Objective)
			}
		}
		after := listObjectives(r.Population())
		slices.Sort(after)
		slices.Sort(survivors)
		if !slices.Equal(survivors, after) {
			t.Fatalf("objectives of Survived individuals = %v, expected %v", survivors, after)
		}
	}
	if pc, pm := crossings/2000, mutations/2000/22; math.Abs(pc-0.6) > 0.04 || math.Abs(pm-0.05) > 0.005 {
		t.Errorf("observed crossover and mutation rates = %g, %g, expected 0.6 ± 0.04, 0.05 ± 0.005", pc, pm)
	}
}

func TestGenerationReplaysEveryCrossover(t *testing.T) {
	seen := map[Crossover]bool{}
	for _, p := range []Problem{newMixedProblem(), newTourProblem(generatePoints(8, 1))} {
		r := newTestRun(t, p, "pm", "0")
		mustStep(t, r)
		mustStep(t, r)
		for _, c := range r.TraceGeneration().Children {
			seen[c.Crossover] = seen[c.Crossover] || len(c.Crossed) > 0
			if len(c.Mutated) > 0 {
				t.Errorf("child with pm 0 = %+v, expected no Mutated loci", c)
			}
		}
	}
	if actual := fmt.Sprint(seen); actual != "map[:false differential:true inversion:true uniform:true]" {
		t.Errorf("crossovers that changed a child = %s, expected differential, inversion and uniform", actual)
	}
}

func TestDiversityFallsAsThePopulationConverges(t *testing.T) {
	for _, p := range []Problem{newShiftedProblem(5, ridge), newTourProblem(generatePoints(30, 1))} {
		r := newTestRun(t, p, "evaluations", "30000", "restart", "0")
		mustStep(t, r)
		first := r.Progress().Metrics[2].Value
		if last := runToCompletion(t, r).Progress().Metrics[2].Value; !(first > 0.2 && first <= 1 && last < first/2) {
			t.Errorf("diversity went from %g to %g, expected it to start in (0.2, 1] and at least halve", first, last)
		}
	}
}
