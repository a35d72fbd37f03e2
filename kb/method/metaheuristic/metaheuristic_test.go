package metaheuristic

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"idss/kb/method"
)

// methodNames lists the methods that accept any problem.
var methodNames = slices.DeleteFunc(slices.Clone(findSetting(new(Config), "method").Choices), func(name string) bool { return name == string(Route) })

// newIntegerProblem maximizes an integer in [1, 20], with the given violation function.
func newIntegerProblem(violation func(x float64) float64) Problem {
	return newProblem(Space{Genes: []Gene{NewIntegerGene(1, 20)}}, true, func(c Candidate) (float64, float64) {
		return c.Values[0], violation(c.Values[0])
	})
}

func listObjectives(solutions []Solution) (all []float64) {
	for _, s := range solutions {
		all = append(all, s.Objective)
	}
	return all
}

func isInSpace(s Space, c Candidate) bool {
	for i, g := range s.Genes {
		if x := c.Values[i]; !(g.lo <= x && x <= g.hi) || g.kind != continuous && x != math.Floor(x) {
			return false
		}
	}
	for _, permutation := range c.Permutations {
		for i, item := range slices.Sorted(slices.Values(permutation)) {
			if int(item) != i {
				return false
			}
		}
	}
	return true
}

func TestRandomSettingsAreDeterministicAndWithinBudget(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range 200 {
		rng := newRNG(seed)
		var settings []string
		for _, s := range [][]string{
			{"method", "genetic", "genetic", "genetic", "anneal", "climb"},
			append([]string{"selection"}, findSetting(new(Config), "selection").Choices...),
			{"fitness", "rank", "proportional"}, {"population", "1", "2", "7", "auto"}, {"bits", "0", "0", "1", "48"},
			append([]string{"crossover"}, findSetting(new(Config), "crossover").Choices...),
			{"pc", "0", "0.5", "1"}, {"pm", "0", "0.1", "1", "auto"}, {"elite", "0", "1", "500", "auto"},
			{"restart", "0", "1", "auto"}, {"keep", "1", "5"}, {"evaluations", "1", "5", "33", "301"},
		} {
			settings = append(settings, s[0], s[1+rng.IntN(len(s)-1)])
		}
		if one, three := recordHistory(t, 1, settings), recordHistory(t, 3, settings); one != three {
			t.Fatalf("%v: recordHistory() on 1 core =\n%s\nexpected the same as on 3 cores:\n%s", settings, one, three)
		}
	}
}

// recordHistory runs a mixed problem with constraints and evaluation failures, and returns its
// log. It checks that every candidate is in the space and that the budget is used exactly. Only a
// single-core run is traced, which must not change the log.
func recordHistory(t *testing.T, cores int, settings []string) string {
	runtime.GOMAXPROCS(cores)
	var calls atomic.Int64
	p := newMixedProblem()
	cost := p.NewEvaluator()
	r := newTestRun(t, newProblem(p.Space, false, func(c Candidate) (float64, float64) {
		calls.Add(1)
		if !isInSpace(p.Space, c) {
			t.Errorf("%v: evaluated %v, expected a candidate in the space", settings, c)
		}
		y, _, _ := cost(c)
		return y / c.Values[2], max(0, c.Values[1])
	}), settings...)
	var log strings.Builder
	for r.Progress().StopReason == method.Running {
		mustStep(t, r)
		fmt.Fprintln(&log, r.Progress())
		if cores == 1 {
			r.TraceGeneration()
			r.GetPopulationState(5)
		}
	}
	mustStep(t, r)
	if actual := r.Progress(); actual.Work != actual.Budget || actual.Work != calls.Load() || actual.StopReason != method.BudgetExhausted || r.IsProved() {
		t.Errorf("%v: %d calls, Progress() = %+v, expected Work = Budget = calls, BudgetExhausted and no proof", settings, calls.Load(), actual)
	}
	return fmt.Sprint(log.String(), r.Best(), r.Population())
}

func TestConfigRepeatsARunAndSeedChangesIt(t *testing.T) {
	first := runToCompletion(t, newTestRun(t, newPeakProblem(), "evaluations", "300"))
	again, err := New(newPeakProblem(), first.Config())
	if err != nil {
		t.Fatal(err)
	}
	expected := first.Best()[0].Objective
	if actual := runToCompletion(t, again).Best()[0].Objective; actual != expected {
		t.Errorf("objective of New(first.Config()) = %g, expected %g", actual, expected)
	}
	if solve(t, newPeakProblem(), "evaluations", "300", "seed", "2").Objective == expected {
		t.Errorf("objective with seed 2 = %g, expected it to differ from that with seed 1", expected)
	}
}

func TestBest(t *testing.T) {
	for _, c := range []struct {
		name      string
		violation func(x float64) float64
		expected  []float64
	}{
		{"distinct and feasible", func(x float64) float64 { return max(0, x-10) }, []float64{10, 9, 8}},
		{"fewer than asked", func(x float64) float64 { return max(0, x-2) }, []float64{2, 1}},
		{"least violating", func(x float64) float64 { return 1 + math.Abs(x-6) }, []float64{6}},
		{"faults above 4", func(x float64) float64 { return 0 * math.Sqrt(4-x) }, []float64{4, 3, 2}},
		{"all faults", func(float64) float64 { return math.Inf(1) }, []float64{math.NaN()}},
	} {
		for _, m := range methodNames {
			r := runToCompletion(t, newTestRun(t, newIntegerProblem(c.violation), "method", m, "keep", "3"))
			if actual := listObjectives(r.Best()); fmt.Sprint(actual) != fmt.Sprint(c.expected) {
				t.Errorf("%s with %s: Best() = %v, expected %v", c.name, m, actual, c.expected)
			}
			if plotted := r.Progress().Metrics[0].Value; math.IsNaN(plotted) == r.Best()[0].IsFeasible() {
				t.Errorf("%s with %s: best metric = %g, expected NaN if and only if Best() is infeasible", c.name, m, plotted)
			}
		}
	}
}

func TestStopping(t *testing.T) {
	r := runToCompletion(t, newTestRun(t, newPeakProblem(), "target", "3.8"))
	if p := r.Progress(); p.StopReason != method.TargetReached || p.Metrics[0].Value < 3.8 || p.Work > 5000 {
		t.Errorf("maximizing to 3.8: Progress() = %+v, expected TargetReached within 5000 evaluations", p)
	}
	r = runToCompletion(t, newTestRun(t, newShiftedProblem(2, ridge), "target", "0.001"))
	if p := r.Progress(); p.StopReason != method.TargetReached || p.Metrics[0].Value > 0.001 {
		t.Errorf("minimizing to 0.001: Progress() = %+v, expected TargetReached", p)
	}
	r = runToCompletion(t, newTestRun(t, newIntegerProblem(func(float64) float64 { return 1 }), "target", "1"))
	if p := r.Progress(); p.StopReason != method.BudgetExhausted {
		t.Errorf("target met only by infeasible solutions: Progress() = %+v, expected BudgetExhausted", p)
	}
	flat := newProblem(newPeakProblem().Space, true, func(Candidate) (float64, float64) { return 1, 0 })
	if p := runToCompletion(t, newTestRun(t, flat, "stagnation", "7")).Progress(); p.StopReason != method.Converged || p.Steps != 8 {
		t.Errorf("stagnation 7: Progress() = %+v, expected Converged after 8 steps", p)
	}
}

func TestEliteSurvives(t *testing.T) {
	for elite, expectedLoss := range map[string]bool{"0": true, "1": false} {
		r := newTestRun(t, newPeakProblem(), "elite", elite, "pm", "0.5", "bits", "22", "population", "6", "restart", "0")
		lost := false
		for range 100 {
			mustStep(t, r)
			lost = lost || slices.Max(listObjectives(r.Population())) < r.Best()[0].Objective
		}
		if lost != expectedLoss {
			t.Errorf("elite %s: best solution left the population = %v, expected %v", elite, lost, expectedLoss)
		}
	}
}

func TestOnlyAnnealingAcceptsWorseMoves(t *testing.T) {
	for m, expected := range map[string]bool{"anneal": true, "climb": false} {
		r, worsened, last := newTestRun(t, newPeakProblem(), "method", m, "restart", "0"), false, 0.0
		for range 50 {
			mustStep(t, r)
			now := r.Population()[0].Objective
			worsened = worsened || now < last
			last = now
		}
		if worsened != expected {
			t.Errorf("%s: accepted a worse move = %v, expected %v", m, worsened, expected)
		}
	}
}

func TestEnumerationTriesEachCandidateOnce(t *testing.T) {
	var seen sync.Map
	s := Space{Genes: []Gene{NewIntegerGene(-1.5, 1), NewChoiceGene(3), NewBoolGene(), NewRealGene(2, 2)}, PermutationLengths: []int{4, 2}}
	r := runToCompletion(t, newTestRun(t, newProblem(s, true, func(c Candidate) (float64, float64) {
		if _, again := seen.LoadOrStore(fmt.Sprint(c), true); again || !isInSpace(s, c) {
			t.Errorf("evaluated %v, expected a new candidate in the space", c)
		}
		return 0, 0
	}), "method", "enumerate"))
	if p := r.Progress(); p.Work != 3*3*2*24*2 || p.Budget != p.Work || p.StopReason != method.Completed || !r.IsProved() {
		t.Errorf("Progress() = %+v, expected Work = Budget = 864, Completed and a proof", p)
	}
}

func TestOnlyCompleteEnumerationIsProved(t *testing.T) {
	knapsack, optimum := newKnapsackProblem(12, 3)
	if r := runToCompletion(t, newTestRun(t, knapsack, "method", "enumerate")); !r.IsProved() || r.Best()[0].Objective != optimum {
		t.Errorf("Best() = %v, expected a proved optimum of %g", r.Best(), optimum)
	}
	if r := runToCompletion(t, newTestRun(t, knapsack, "method", "enumerate", "evaluations", "4095")); r.IsProved() || r.Progress().StopReason != method.BudgetExhausted {
		t.Errorf("one evaluation short: Progress() = %+v, expected BudgetExhausted and no proof", r.Progress())
	}
	if r := runToCompletion(t, newTestRun(t, newPeakProblem(), "method", "enumerate", "bits", "10")); r.IsProved() || r.Progress().Work != 1024 {
		t.Errorf("10-bit real gene: Progress() = %+v, expected Work 1024 and no proof", r.Progress())
	}
	emptyProblem := newProblem(Space{PermutationLengths: []int{0}}, true, func(Candidate) (float64, float64) { return 1, 0 })
	if r := runToCompletion(t, newTestRun(t, emptyProblem)); !r.IsProved() || r.Progress().Work != 1 {
		t.Errorf("empty space: Progress() = %+v, expected Work 1 and a proof", r.Progress())
	}
}

func TestNewRejectsInvalidProblems(t *testing.T) {
	for _, c := range []struct {
		gene     Gene
		order    int
		method   Method
		expected error
	}{
		{NewRealGene(0, math.Inf(1)), 0, Genetic, ErrUnbounded},
		{NewIntegerGene(math.NaN(), 1), 0, Genetic, ErrUnbounded},
		{NewRealGene(2, 1), 0, Genetic, ErrEmptyRange},
		{NewIntegerGene(0.2, 0.8), 0, Genetic, ErrEmptyRange},
		{NewChoiceGene(0), 0, Genetic, ErrEmptyRange},
		{NewIntegerGene(0, 1e18), 0, Genetic, ErrRangeTooLarge},
		{NewRealGene(-1e308, 1e308), 0, Genetic, ErrRangeTooLarge},
		{NewRealGene(0, 1), 0, Enumerate, ErrContinuous},
		{NewBoolGene(), 12, Enumerate, ErrTooManyCandidates},
		{NewBoolGene(), 1e9, Anneal, ErrTooManyGenes},
	} {
		config := DefaultConfig()
		config.Method = c.method
		_, err := New(Problem{Space: Space{Genes: []Gene{NewBoolGene(), c.gene}, PermutationLengths: []int{c.order}}}, config)
		gene, named := errors.AsType[*GeneError](err)
		if !errors.Is(err, c.expected) || named != (c.order == 0) || named && gene.Gene != 1 {
			t.Errorf("New(%+v) error = %v, expected %v", c, err, c.expected)
		}
	}
}

func TestSettings(t *testing.T) {
	c := DefaultConfig()
	for _, s := range [][3]string{
		{"population", "0", "must be a whole number from 1 to 10000, or auto"},
		{"pm", "-1", "must be from 0 to 1, or auto"},
		{"target", "best", "must be a number, or none"},
		{"fitness", "linear", "must be one of rank, proportional"},
	} {
		if err := findSetting(&c, s[0]).Set(s[1]); err == nil || err.Error() != s[2] {
			t.Errorf("%s: Set(%q) = %v, expected %q", s[0], s[1], err, s[2])
		}
	}
	for _, s := range [][2]string{{"target", "-1"}, {"target", "none"}, {"elite", "0"}, {"elite", "auto"}} {
		if it := findSetting(&c, s[0]); it.Set(s[1]) != nil || it.Get() != s[1] {
			t.Errorf("%s: after Set(%q), Get() = %q, expected the same text", s[0], s[1], it.Get())
		}
	}
}

func TestPanicEndsTheRunAndKeepsTheBest(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for i := range 20 {
		var calls atomic.Int64
		r := newTestRun(t, newProblem(Space{Genes: []Gene{NewIntegerGene(0, 1e6)}}, true, func(c Candidate) (float64, float64) {
			if calls.Add(1) == int64(1000+37*i) {
				panic("boom")
			}
			return c.Values[0], 0
		}), "method", methodNames[i%4])
		var err error
		for err == nil && r.Progress().StopReason == method.Running {
			err = r.Step()
		}
		before := calls.Load()
		if again := r.Step(); err == nil || err.Error() != "a worker failed: boom" || !errors.Is(again, err) {
			t.Fatalf("Step() = %v, then %v, expected the panic as an error both times", err, again)
		}
		if calls.Load() != before || len(r.Best()) != 1 {
			t.Errorf("after the error: %d more calls, Best() = %v, expected 0 calls and one solution", calls.Load()-before, r.Best())
		}
	}
}

func TestAllocationsDoNotGrowWithEvaluations(t *testing.T) {
	for _, m := range methodNames {
		r := newTestRun(t, newMixedProblem(), "method", m, "bits", "8", "population", "200", "evaluations", "1000000")
		if n := testing.AllocsPerRun(20, func() { _, _ = r.Step(), r.Progress() }); n > 10 {
			t.Errorf("%s: Step() made %g allocations, expected at most 10", m, n)
		}
	}
}
