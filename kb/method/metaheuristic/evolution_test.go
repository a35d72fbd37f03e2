package metaheuristic

import (
	"slices"
	"testing"
)

func TestFittestParentSurvives(t *testing.T) {
	knapsack, _ := newKnapsackProblem(23, 1)
	for _, problem := range []Problem{knapsack, newPeakProblem(), newMixedProblem(), newTourProblem(generatePoints(8, 1))} {
		for _, settings := range [][]string{{"population", "6"}, {"population", "2"}, {"population", "9", "elite", "1", "fitness", "proportional"}} {
			forEachGeneration(t, problem, settings, func(r *Run, trace *GenerationTrace) {
				fittest := slices.MinFunc(trace.Parents, func(a, b Parent) int { return a.Rank - b.Rank })
				if slices.ContainsFunc(trace.Parents, func(p Parent) bool { return p.Fitness > fittest.Fitness }) {
					t.Fatalf("%v: Parents = %+v, expected the highest fitness at rank 0", settings, trace.Parents)
				}
				population := r.Population()
				if fittest.Survival != SurvivedAsElite || !slices.ContainsFunc(population, func(s Solution) bool { return s.equal(fittest.Candidate) }) {
					t.Fatalf("%v: Population() = %v, expected it to include %+v", settings, population, fittest)
				}
			})
		}
	}
}

func TestPicksExplainTheParents(t *testing.T) {
	for _, selection := range findSetting(new(Config), "selection").Choices {
		for _, crossover := range []string{"auto", "one_point"} {
			settings := []string{"selection", selection, "crossover", crossover, "bits", "22", "population", "7"}
			forEachGeneration(t, newPeakProblem(), settings, func(r *Run, trace *GenerationTrace) {
				var actual, expected []int
				for _, pick := range trace.Picks {
					actual = append(actual, pick.Index)
					if !isValidPick(r.Config().Selection, trace.Parents, pick) {
						t.Fatalf("%v: pick = %+v, expected one that follows from %+v", settings, pick, trace.Parents)
					}
				}
				for _, child := range trace.Children {
					if child.Mate < 0 {
						expected = append(expected, child.Parent)
					} else if !child.IsSibling {
						expected = append(expected, child.Parent, child.Mate)
					}
				}
				if !slices.Equal(actual, expected) {
					t.Fatalf("%v: indexes of Picks = %v, expected %v", settings, actual, expected)
				}
			})
		}
	}
}

func isValidPick(selection Selection, parents []Parent, pick Pick) bool {
	chosen := parents[pick.Index]
	switch selection {
	case Tournament, Local:
		return slices.Contains(pick.Contestants[:], pick.Index) &&
			chosen.Fitness == max(parents[pick.Contestants[0]].Fitness, parents[pick.Contestants[1]].Fitness)
	case Truncation:
		return chosen.Rank < CountTruncationParents(len(parents))
	case ExpectedValue:
		return pick.Credit >= -1 && pick.Credit < chosen.Probability*float64(len(parents))
	}
	sliceStart := 0.0
	for _, parent := range parents[:pick.Index] {
		sliceStart += parent.Probability
	}
	return sliceStart-1e-12 <= pick.Draw && pick.Draw <= sliceStart+chosen.Probability+1e-12
}
