package metaheuristic

import (
	"math"
	"slices"
	"strconv"
	"testing"
)

func computeMedianObjective(t *testing.T, p Problem, runs int, settings ...string) float64 {
	var results []float64
	for seed := range runs {
		results = append(results, solve(t, p, append(settings, "seed", strconv.Itoa(seed))...).Objective)
	}
	slices.Sort(results)
	return results[runs/2]
}

// Except for the first, each limit is the median of five runs of pygmo's sga, with SBX and a
// population of 100, on the same function and budget.
func TestThirtyDimensions(t *testing.T) {
	for _, c := range []struct {
		name  string
		f     func([]float64) float64
		limit float64
	}{
		{"Rastrigin", rastrigin, 1e-6},
		{"rotated Rastrigin", rotateAxes(rastrigin), 66.7},
		{"rotated ellipsoid", rotateAxes(ellipsoid), 16800},
		{"rotated Ackley", rotateAxes(ackley), 1.78},
		{"Rosenbrock", rosenbrock, 73.3},
		{"ridge", ridge, 1.88},
	} {
		if actual := computeMedianObjective(t, newShiftedProblem(30, c.f), 3, "evaluations", "100000"); actual > c.limit {
			t.Errorf("%s: median objective = %g, expected at most %g", c.name, actual, c.limit)
		}
	}
}

func assertNearOptimum(t *testing.T, name string, p Problem, optimum, tolerance float64, settings ...string) {
	t.Helper()
	if actual := solve(t, p, settings...); !actual.IsFeasible() || !(math.Abs(actual.Objective-optimum) <= tolerance) {
		t.Errorf("solve(%s, %v) = %g with violation %g, expected %g ± %g", name, settings, actual.Objective, actual.Violation, optimum, tolerance)
	}
}

func TestNarrowValleys(t *testing.T) {
	for _, seed := range []string{"1", "2", "3"} {
		assertNearOptimum(t, "growth curve", newCurveFitProblem(), 0, 1e-12, "seed", seed)
		assertNearOptimum(t, "Rosenbrock", newShiftedProblem(3, rosenbrock), 0, 1e-12, "seed", seed)
	}
}

func TestBerlin52(t *testing.T) {
	assertNearOptimum(t, "berlin52", newTourProblem(loadBerlin52(t)), 7542, 0.02*7542)
}

func TestPermutations(t *testing.T) {
	// These optima were proved by integer programming.
	for i, optimum := range []float64{5656, 5617, 5915} {
		assertNearOptimum(t, "tour", newTourProblem(generatePoints(50, i+1)), optimum, 0.02*optimum)
	}
	assertNearOptimum(t, "tour", newTourProblem(generatePoints(50, 1)), 5656, 0.05*5656, "method", "anneal")
	p, optimum := newSchedulingProblem(30, 1)
	assertNearOptimum(t, "jobs", p, optimum, 1e-6*optimum)
}

func TestKnapsacks(t *testing.T) {
	for seed := range 4 {
		p, optimum := newKnapsackProblem(60, seed)
		assertNearOptimum(t, "knapsack", p, optimum, 0.005*optimum)
	}
}

// When profit is weight plus a constant, the optimum has the most items that can fit, and a full
// knapsack with one item fewer is a local optimum.
func TestTightKnapsack(t *testing.T) {
	p, optimum := newKnapsackProblem(60, 67)
	assertNearOptimum(t, "knapsack", p, optimum, 0.001*optimum)
}

func TestOptimaOnConstraints(t *testing.T) {
	crescent := newProblem(Space{Genes: []Gene{NewRealGene(13, 100), NewRealGene(0, 100)}}, false, func(c Candidate) (float64, float64) {
		x, y := c.Values[0], c.Values[1]
		return (x-10)*(x-10)*(x-10) + (y-20)*(y-20)*(y-20),
			max(0, 100-(x-5)*(x-5)-(y-5)*(y-5)) + max(0, (x-6)*(x-6)+(y-5)*(y-5)-82.81)
	})
	assertNearOptimum(t, "g06", crescent, -6961.81388, 1e-3)

	// The optimum, x = 21 and y = 35, makes both constraints tight.
	mix := newProblem(Space{Genes: []Gene{NewIntegerGene(0, 1000), NewIntegerGene(0, 1000)}}, true, func(c Candidate) (float64, float64) {
		x, y := c.Values[0], c.Values[1]
		return 5*x + 4*y, max(0, 6*x+4*y-266) + max(0, x+2*y-91)
	})
	assertNearOptimum(t, "product mix", mix, 245, 0)
}

func TestEveryMethodSolvesAMixedProblem(t *testing.T) {
	for _, m := range []string{"genetic", "anneal", "climb"} {
		assertNearOptimum(t, "mixed", newMixedProblem(), 0, 1e-6, "method", m)
		assertNearOptimum(t, "mixed", newMixedProblem(), 0, 1e-6, "method", m, "bits", "4")
	}
}

func TestPeak(t *testing.T) {
	for _, m := range []string{"genetic", "anneal", "climb"} {
		for _, bits := range []string{"0", "22"} {
			actual := solve(t, newPeakProblem(), "method", m, "bits", bits)
			if math.Abs(actual.Values[0]-1.85055) > 5e-5 || math.Abs(actual.Objective-3.85027) > 5e-6 {
				t.Errorf("solve(%s, %s bits) = %v, expected x = 1.85055 and objective 3.85027", m, bits, actual)
			}
		}
	}
}

func TestClassicSettingsFindThePeak(t *testing.T) {
	for _, selection := range findSetting(new(Config), "selection").Choices {
		for _, fitness := range findSetting(new(Config), "fitness").Choices {
			assertNearOptimum(t, "peak", newPeakProblem(), 3.85027, 0.01, "selection", selection, "fitness", fitness,
				"bits", "22", "population", "50", "pc", "0.25", "pm", "0.01", "elite", "1", "evaluations", "20000")
		}
	}
}
