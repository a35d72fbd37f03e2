package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"idss/consult/job"
	"idss/consult/session"
	"idss/kb/method"
)

func init() { topics["optimise"] = benchmarkOptimization }

const (
	dimensionCount  = 30
	evaluationCount = 100_000
	seedCount       = 9
)

// A testFunction is an objective of 30 variables whose minimum is 0.
type testFunction struct {
	name, formula string
	bound         float64
	pygmoProblem  string // a Python expression for the same problem
}

var testFunctions = []testFunction{
	{"Rastrigin, shifted", "sum(x, ripple(it - shift[index]))", 5.12, "pg.translate(pg.rastrigin(30), shift)"},
	{"Rosenbrock", "sum(x[1..29], 100 * (x[index + 1] - it^2)^2 + (1 - it)^2)", 5, "Bounded(pg.rosenbrock(30))"},
	{"Rastrigin, rotated", "sum(axes, ripple(it.along))", 5.12, "Rotated()"},
}

const testFunctionBase = `goals = ["cost"]
[facts]
x = { list_of = "number", length = 30, min = -%[1]g, max = %[1]g }
shift.formula = "%s"
z.formula = "each(x, it - shift[index])"
axes = { list_of = "axis", default = [%s] }
cost.formula = "%s"
[functions.ripple]
args = ["v"]
formula = "v^2 - 10 * cos(2 * pi * v) + 10"
[frames.axis.facts]
weights.list_of = "number"
along.formula = "sum(z, it * weights[index])"
[problems.least]
vary = ["x"]
minimize = "cost"
evaluations = %d
`

// pygmoScript prints the median best and the median rate of pygmo's GA with SBX.
const pygmoScript = `import time, numpy as np, pygmo as pg
shift, rotation, bound = %s, np.array([%s]), %g
class Bounded:
    def __init__(self, inner): self.inner = pg.problem(inner)
    def fitness(self, x): return self.inner.fitness(x)
    def get_bounds(self): return [-bound] * 30, [bound] * 30
class Rotated(Bounded):
    def __init__(self): super().__init__(pg.rastrigin(30))
    def fitness(self, x): return self.inner.fitness(rotation @ (x - shift))
def run(seed):
    start = time.perf_counter()
    pop = pg.algorithm(pg.sga(gen=999, crossover="sbx", seed=seed)).evolve(pg.population(%s, 100, seed=seed))
    return pop.champion_f[0], pop.problem.get_fevals() / (time.perf_counter() - start)
print(*np.median([run(seed + 1) for seed in range(%d)], axis=0))
`

func benchmarkOptimization(h *harness) {
	rng := rand.New(rand.NewPCG(5, 6))
	shift := make([]float64, dimensionCount)
	for i := range shift {
		shift[i] = 4*rng.Float64() - 2
	}
	rotation := generateRotation(rng)
	for i, f := range testFunctions {
		f.compareWithPygmo(h, formatNumbers(shift), rotation, i == 0)
	}
	benchmarkTours(h)
	benchmarkKnapsacks(h, rng)
}

func formatNumbers(xs []float64) string {
	texts := make([]string, len(xs))
	for i, x := range xs {
		texts[i] = strconv.FormatFloat(x, 'f', 6, 64)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// generateRotation returns the formatted rows of a random orthonormal matrix, computed by
// Gram-Schmidt.
func generateRotation(rng *rand.Rand) (rows []string) {
	var basis [][]float64
	dot := func(a, b []float64) (sum float64) {
		for i := range a {
			sum += a[i] * b[i]
		}
		return sum
	}
	for range dimensionCount {
		v := make([]float64, dimensionCount)
		for i := range v {
			v[i] = rng.NormFloat64()
		}
		for _, b := range basis {
			projection := dot(v, b)
			for i := range v {
				v[i] -= projection * b[i]
			}
		}
		length := math.Sqrt(dot(v, v))
		for i := range v {
			v[i] /= length
		}
		basis = append(basis, v)
		rows = append(rows, formatNumbers(v))
	}
	return rows
}

// compareWithPygmo reports the median best value of idss and pygmo. If hasTargets is true, it also
// reports the accuracy and speed targets.
func (f testFunction) compareWithPygmo(h *harness, shift string, rotation []string, hasTargets bool) {
	axes := "{ weights = " + strings.Join(rotation, " }, { weights = ") + " }"
	base := h.writeFile("landscape.toml", fmt.Sprintf(testFunctionBase, f.bound, shift, axes, f.formula, evaluationCount))
	var bests, rates []float64
	for seed := range seedCount {
		best, elapsed := solveBase(base, seed+1)
		bests = append(bests, best)
		rates = append(rates, evaluationCount/elapsed)
	}
	slices.Sort(bests)
	slices.Sort(rates)
	var peerBest, peerRate float64
	if interpreter := findPython("pygmo"); interpreter != "" {
		out := runCommand(interpreter, "-c", fmt.Sprintf(pygmoScript, shift, strings.Join(rotation, ", "), f.bound, f.pygmoProblem, seedCount)).stdout
		peerBest, peerRate = parseLastNumber(strings.Fields(out)[0]), parseLastNumber(out)
	}
	h.reportComparison(f.name+", median best", unitless, bests[seedCount/2], "pygmo", peerBest, 1)
	if hasTargets { // pygmo's other objectives call Python, so their rates are not comparable
		h.reportTarget("  against the target", unitless, bests[seedCount/2], 1e-6)
		h.reportComparison("  evaluations", perSecond, rates[seedCount/2], "pygmo", peerRate, 2)
	}
}

// solveBase runs the problem of base with seed, and returns the best objective and the elapsed
// seconds.
func solveBase(base string, seed int) (best, elapsed float64) {
	sess := session.New(loadBase(base), session.Unattended)
	sess.DeferJobs = true
	run := must(sess.StartJob(context.Background(), sess.Outcome().PendingJob, []job.Option{{Name: "seed", Text: strconv.Itoa(seed)}}))
	elapsed = timeMedian(1, func() { check(job.RunToCompletion(context.Background(), run)) })
	i := slices.IndexFunc(run.Progress().Metrics, func(m method.Metric) bool { return m.Name == method.Best })
	return run.Progress().Metrics[i].Value, elapsed
}

// reportOptimalityGap solves five problems from generateProblem, and reports the largest percentage
// gap from the optimum and the longest time.
func (h *harness) reportOptimalityGap(label string, target float64, generateProblem func() (base string, optimum float64)) {
	const problemCount = 5
	var gap, longest float64
	var base string
	for seed := range problemCount {
		text, optimum := generateProblem()
		base = h.writeFile("problem.toml", text)
		best, elapsed := solveBase(base, seed+1)
		gap = max(gap, 100*math.Abs(best-optimum)/optimum)
		longest = max(longest, elapsed)
	}
	h.reportTarget(fmt.Sprintf("%s, worst gap of %d", label, problemCount), percentGap, gap, target)
	h.reportTarget("  longest", seconds, longest, 3)
	h.reportTarget("  memory", megabytes, h.measurePeakMemory("solve", base), 100)
}

const tourBase = `goals = ["length"]
[facts]
stops = { list_of = "stop", default = [%s] }
length.formula = "sum(stops, it.leg)"
[frames.stop.facts]
x.type = "number"
y.type = "number"
before.formula = "if index = 1 then stops[-1] else previous"
leg.formula = "round(sqrt((x - before.x)^2 + (y - before.y)^2))"
[problems.tour]
arrange = "stops"
minimize = "length"
`

// benchmarkTours solves a 5×10 grid, whose shortest tour has 50 edges of length 100, and berlin52 if
// it is in the directory IDSS_REFERENCE_DATA.
func benchmarkTours(h *harness) {
	var grid, berlin []string
	for i := range 50 {
		grid = append(grid, fmt.Sprintf("{ x = %d, y = %d }", i%10*100, i/10*100))
	}
	h.reportOptimalityGap("50 stops on a grid", 2, func() (string, float64) { return fmt.Sprintf(tourBase, strings.Join(grid, ", ")), 5000 })
	text, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("IDSS_REFERENCE_DATA"), h.dir), "berlin52.csv"))
	if err != nil {
		fmt.Fprintln(h.out, "  berlin52\t\tnot in IDSS_REFERENCE_DATA\t\t")
		return
	}
	for _, row := range must(csv.NewReader(strings.NewReader(string(text))).ReadAll())[1:] {
		berlin = append(berlin, fmt.Sprintf("{ x = %s, y = %s }", row[1], row[2]))
	}
	h.reportOptimalityGap("berlin52", 2, func() (string, float64) { return fmt.Sprintf(tourBase, strings.Join(berlin, ", ")), 7542 })
}

const knapsackBase = `goals = ["worth"]
[facts]
items = { list_of = "item", default = [%s] }
packed.formula = "where(items, it.take)"
worth.formula = "sum(packed, it.worth)"
[frames.item.facts]
weight.type = "number"
worth.type = "number"
take.type = "bool"
[problems.knapsack]
vary = ["items.take"]
maximize = "worth"
such_that = ["sum(packed, it.weight) <= %d"]
`

func benchmarkKnapsacks(h *harness, rng *rand.Rand) {
	h.reportOptimalityGap("60 items", 0.5, func() (string, float64) { return generateKnapsack(rng, func(int) int { return 1 + rng.IntN(1000) }) })
	h.reportOptimalityGap("60 items worth their weight + 100", 0.5, func() (string, float64) { return generateKnapsack(rng, func(w int) int { return w + 100 }) })
}

// generateKnapsack returns a knapsack problem with capacity for about half its items, and its optimum
// by dynamic programming.
func generateKnapsack(rng *rand.Rand, getValue func(weight int) int) (base string, optimum float64) {
	const capacity = 15_000
	best := make([]int, capacity+1)
	var items []string
	for range 60 {
		weight := 1 + rng.IntN(1000)
		itemValue := getValue(weight)
		items = append(items, fmt.Sprintf("{ weight = %d, worth = %d }", weight, itemValue))
		for w := capacity; w >= weight; w-- {
			best[w] = max(best[w], best[w-weight]+itemValue)
		}
	}
	return fmt.Sprintf(knapsackBase, strings.Join(items, ", "), capacity), float64(best[capacity])
}
