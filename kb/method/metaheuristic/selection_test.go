package metaheuristic

import (
	"math"
	"slices"
	"testing"
)

// newSelectorForObjectives returns a selector for feasible members with the given objectives.
func newSelectorForObjectives(selection Selection, fitness Fitness, sign float64, objectives ...float64) *selector {
	var members []*Solution
	for _, y := range objectives {
		members = append(members, &Solution{Objective: y, cost: sign * y})
	}
	return newSelectorForMembers(selection, fitness, members)
}

func newSelectorForMembers(selection Selection, fitness Fitness, members []*Solution) *selector {
	s := newSelector(newRNG(1), selection, len(members))
	s.assignFitness(new(evolution).rankSolutions(nil, members, false), fitness)
	return s
}

func TestFitness(t *testing.T) {
	const maximize, minimize = -1, 1
	inf := math.Inf(1)
	failed := &Solution{Objective: math.NaN(), Violation: inf, cost: inf}
	for i, c := range []struct {
		actual   *selector
		expected []float64
	}{
		{newSelectorForObjectives(Roulette, Proportional, maximize, 3, 1, 4), []float64{3, 1, 4}},
		{newSelectorForObjectives(Roulette, Proportional, maximize, 3, -1, 4), []float64{4, 0, 5}},
		{newSelectorForObjectives(Roulette, Proportional, minimize, 3, 1, 4), []float64{1, 3, 0}},
		{newSelectorForObjectives(Roulette, Proportional, minimize, 3, 3, 3), []float64{1, 1, 1}},
		{newSelectorForObjectives(Roulette, Proportional, minimize, -1e308, 1e308), []float64{2, 0}},
		{newSelectorForObjectives(Roulette, Rank, maximize, 3, 1, 400), []float64{1, 0, 2}},
		{newSelectorForObjectives(Roulette, Rank, minimize, 3, 1, 3), []float64{0.5, 2, 0.5}},
		{newSelectorForMembers(Roulette, Proportional, []*Solution{{Objective: 2, cost: -2}, {Objective: 9, cost: -9, Violation: 1}, failed}), []float64{2, 0, 0}},
		{newSelectorForMembers(Roulette, Proportional, []*Solution{{Violation: 1}, {Violation: 4}, failed}), []float64{3, 0, 0}},
		{newSelectorForMembers(Roulette, Proportional, []*Solution{failed, failed}), []float64{1, 1}},
	} {
		if !slices.Equal(c.actual.fitness, c.expected) {
			t.Errorf("case %d: assignFitness() = %v, expected %v", i, c.actual.fitness, c.expected)
		}
	}
}

func TestSelectionProbabilities(t *testing.T) {
	const pickCount = 50_000
	for selection, expected := range map[Selection][]float64{
		Roulette:   {1. / 21, 2. / 21, 3. / 21, 4. / 21, 5. / 21, 6. / 21},
		Tournament: {1. / 36, 3. / 36, 5. / 36, 7. / 36, 9. / 36, 11. / 36},
		Truncation: {0, 0, 0, 1. / 3, 1. / 3, 1. / 3},
		Local:      {1. / 25, 3. / 25, 5. / 25, 0, 7. / 25, 9. / 25},
	} {
		s, actual := newSelectorForObjectives(selection, Proportional, -1, 1, 2, 3, 4, 5, 6), make([]float64, 6)
		s.preparePicks(pickCount)
		for range pickCount {
			actual[s.pickParent(0, 1)] += 1.0 / pickCount
		}
		if !slices.EqualFunc(actual, expected, func(a, b float64) bool { return math.Abs(a-b) <= 0.1*b }) {
			t.Errorf("%s: pickParent() frequencies = %.3f, expected %.3f", selection, actual, expected)
		}
	}
}

func TestUniversalSamplingIsProportional(t *testing.T) {
	s, actual := newSelectorForObjectives(Universal, Proportional, -1, 1, 0, 4, 5), make([]int, 4)
	s.preparePicks(10)
	for range 10 {
		actual[s.pickParent(0, 1)]++
	}
	if !slices.Equal(actual, []int{1, 0, 4, 5}) {
		t.Errorf("pickParent() counts = %v, expected [1 0 4 5]", actual)
	}
}

// The credits are 0.2, 0.8, 1.4 and 1.6, so the members are excluded after 1, 2, 3 and 4
// crossovers, or after 1, 1, 2 and 2 copies.
func TestExpectedValueSelectionSpendsCredit(t *testing.T) {
	for creditCost, expected := range map[float64][]int{0.5: {1, 2, 3, 4}, 1: {1, 1, 2, 2}} {
		s, maxCounts := newSelectorForObjectives(ExpectedValue, Proportional, -1, 1, 4, 7, 8), make([]int, 4)
		for range 200 {
			pickCount, actual := int(4/creditCost), make([]int, 4)
			s.preparePicks(pickCount)
			for range pickCount {
				i := s.pickParent(0, creditCost)
				actual[i]++
				maxCounts[i] = max(maxCounts[i], actual[i])
			}
		}
		if !slices.Equal(maxCounts, expected) {
			t.Errorf("creditCost %g: maximum pickParent() counts = %v, expected %v", creditCost, maxCounts, expected)
		}
	}
}
