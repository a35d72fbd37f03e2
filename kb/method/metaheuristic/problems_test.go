package metaheuristic

import (
	"cmp"
	"encoding/csv"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"idss/kb/method"
)

func newProblem(s Space, maximize bool, f func(Candidate) (objective, violation float64)) Problem {
	return Problem{Space: s, Maximize: maximize, NewEvaluator: func() Evaluator { return newEvaluator(f) }}
}

// newEvaluator adapts f to an Evaluator with no equality constraints.
func newEvaluator(f func(Candidate) (objective, violation float64)) Evaluator {
	return func(c Candidate) (float64, float64, float64) {
		objective, violation := f(c)
		return objective, violation, 0
	}
}

// newTestRun returns a run of p with settings, given as alternating names and values.
func newTestRun(tb testing.TB, p Problem, settings ...string) *Run {
	tb.Helper()
	c := DefaultConfig()
	for pair := range slices.Chunk(settings, 2) {
		if err := findSetting(&c, pair[0]).Set(pair[1]); err != nil {
			tb.Fatal(pair, err)
		}
	}
	r, err := New(p, c)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func findSetting(c *Config, name string) method.Setting {
	all := c.Settings()
	return all[slices.IndexFunc(all, func(s method.Setting) bool { return s.Name == name })]
}

func mustStep(tb testing.TB, r *Run) {
	tb.Helper()
	if err := r.Step(); err != nil {
		tb.Fatal(err)
	}
}

func runToCompletion(tb testing.TB, r *Run) *Run {
	for r.Progress().StopReason == method.Running {
		mustStep(tb, r)
	}
	return r
}

// solve runs p to completion and returns the best solution.
func solve(tb testing.TB, p Problem, settings ...string) Solution {
	tb.Helper()
	return runToCompletion(tb, newTestRun(tb, p, settings...)).Best()[0]
}

func newRNG(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 7)) }

// newPeakProblem maximizes x·sin(10πx) + 2 on [-1, 2].
func newPeakProblem() Problem {
	return newProblem(Space{Genes: []Gene{NewRealGene(-1, 2)}}, true, func(c Candidate) (float64, float64) {
		return c.Values[0]*math.Sin(10*math.Pi*c.Values[0]) + 2, 0
	})
}

func rastrigin(z []float64) (y float64) {
	for _, x := range z {
		y += x*x + 10 - 10*math.Cos(2*math.Pi*x)
	}
	return y
}

func rosenbrock(z []float64) (y float64) {
	for i := 1; i < len(z); i++ {
		a, b := z[i-1]+1, z[i]+1
		y += 100*(b-a*a)*(b-a*a) + (a-1)*(a-1)
	}
	return y
}

// ridge is Schwefel's problem 1.2.
func ridge(z []float64) (y float64) {
	partial := 0.0
	for _, x := range z {
		partial += x
		y += partial * partial
	}
	return y
}

// ellipsoid is a quadratic with an axis ratio of 1000.
func ellipsoid(z []float64) (y float64) {
	weight, ratio := 1.0, math.Pow(1e6, 1/float64(len(z)-1))
	for _, x := range z {
		y += weight * x * x
		weight *= ratio
	}
	return y
}

func ackley(z []float64) float64 {
	var squares, waves float64
	for _, x := range z {
		squares += 36 * x * x / float64(len(z))
		waves += math.Cos(12*math.Pi*x) / float64(len(z))
	}
	return 20 + math.E - 20*math.Exp(-0.2*math.Sqrt(squares)) - math.Exp(waves)
}

// rotateAxes returns f composed with rotations in many coordinate planes.
func rotateAxes(f func([]float64) float64) func([]float64) float64 {
	return func(z []float64) float64 {
		for _, gap := range []int{1, 3, 7} {
			for i := range z {
				j := (i + gap) % len(z)
				z[i], z[j] = 0.8*z[i]-0.6*z[j], 0.6*z[i]+0.8*z[j]
			}
		}
		return f(z)
	}
}

// newShiftedProblem minimizes f in n dimensions, with its optimum shifted away from the origin.
func newShiftedProblem(n int, f func([]float64) float64) Problem {
	shift := make([]float64, n)
	for i := range shift {
		shift[i] = 3 * math.Sin(float64(i+1))
	}
	return Problem{Space: Space{Genes: slices.Repeat([]Gene{NewRealGene(-5.12, 5.12)}, n)}, NewEvaluator: func() Evaluator {
		z := make([]float64, n)
		return func(c Candidate) (float64, float64, float64) {
			for i, x := range c.Values {
				z[i] = x - shift[i]
			}
			return f(z), 0, 0
		}
	}}
}

// newCurveFitProblem fits a logistic curve to points sampled from it, so the minimum error is 0.
func newCurveFitProblem() Problem {
	curve := func(v []float64, t float64) float64 { return v[0] / (1 + v[1]*math.Exp(-v[2]*t)) }
	return newProblem(Space{Genes: []Gene{NewRealGene(0, 1e4), NewRealGene(0, 1e3), NewRealGene(0, 5)}}, false, func(c Candidate) (sum, _ float64) {
		for t := range 12 {
			residual := curve(c.Values, float64(t)) - curve([]float64{800, 60, 0.3}, float64(t))
			sum += residual * residual
		}
		return sum, 0
	})
}

// newTourProblem returns the traveling salesman problem on points, with rounded distances.
func newTourProblem(points [][2]float64) Problem {
	n := len(points)
	distances := make([]float64, n*n)
	for i := range distances {
		a, b := points[i/n], points[i%n]
		distances[i] = math.Round(math.Hypot(a[0]-b[0], a[1]-b[1]))
	}
	return newProblem(Space{PermutationLengths: []int{n}}, false, func(c Candidate) (length, _ float64) {
		from := c.Permutations[0][n-1]
		for _, to := range c.Permutations[0] {
			length += distances[int(from)*n+int(to)]
			from = to
		}
		return length, 0
	})
}

func generatePoints(n, seed int) [][2]float64 {
	points, rng := make([][2]float64, n), newRNG(seed)
	for i := range points {
		points[i] = [2]float64{1000 * rng.Float64(), 1000 * rng.Float64()}
	}
	return points
}

func loadBerlin52(tb testing.TB) (points [][2]float64) {
	dir := os.Getenv("IDSS_REFERENCE_DATA")
	if dir == "" {
		tb.Skip("IDSS_REFERENCE_DATA is not set")
	}
	f, err := os.Open(filepath.Join(dir, "berlin52.csv"))
	if err != nil {
		tb.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	rows, err := csv.NewReader(f).ReadAll()
	if err != nil {
		tb.Fatal(err)
	}
	for _, row := range rows[1:] {
		x, _ := strconv.ParseFloat(row[len(row)-2], 64)
		y, _ := strconv.ParseFloat(row[len(row)-1], 64)
		points = append(points, [2]float64{x, y})
	}
	return points
}

// newKnapsackProblem returns a problem with n items and its optimum, computed by dynamic
// programming. With an odd seed, profit is strongly correlated with weight, which is the hard
// case.
func newKnapsackProblem(n, seed int) (Problem, float64) {
	rng, capacity := newRNG(seed), 50*n*(1+seed%4)
	weights, profits, best := make([]int, n), make([]float64, n), make([]float64, capacity+1)
	for i := range n {
		weights[i], profits[i] = 1+rng.IntN(1000), float64(1+rng.IntN(1000))
		if seed%2 == 1 {
			profits[i] = float64(weights[i] + 100)
		}
		for left := capacity; left >= weights[i]; left-- {
			best[left] = max(best[left], best[left-weights[i]]+profits[i])
		}
	}
	return newProblem(Space{Genes: slices.Repeat([]Gene{NewBoolGene()}, n)}, true, func(c Candidate) (profit, weight float64) {
		for i, x := range c.Values {
			profit += x * profits[i]
			weight += x * float64(weights[i])
		}
		return profit, max(0, weight-float64(capacity))
	}), best[capacity]
}

// newSchedulingProblem returns the problem of ordering n jobs to minimize total weighted
// completion time, and its optimum by Smith's rule.
func newSchedulingProblem(n, seed int) (Problem, float64) {
	work, permutation := generatePoints(n, seed), make([]int32, n)
	cost := func(c Candidate) (total, _ float64) {
		clock := 0.0
		for _, job := range c.Permutations[0] {
			clock += work[job][0]
			total += clock * work[job][1]
		}
		return total, 0
	}
	for i := range permutation {
		permutation[i] = int32(i)
	}
	slices.SortFunc(permutation, func(a, b int32) int { return cmp.Compare(work[a][0]/work[a][1], work[b][0]/work[b][1]) })
	optimum, _ := cost(Candidate{Permutations: [][]int32{permutation}})
	return newProblem(Space{PermutationLengths: []int{n}}, false, cost), optimum
}

// newMixedProblem returns a problem with every kind of gene and a minimum cost of 0.
func newMixedProblem() Problem {
	s := Space{Genes: []Gene{NewRealGene(0, 3), NewIntegerGene(-50, 50), NewChoiceGene(5), NewBoolGene(), NewBoolGene(), NewRealGene(2, 2)}, PermutationLengths: []int{5, 1, 0, 3}}
	return newProblem(s, false, func(c Candidate) (cost, _ float64) {
		for i, expected := range []float64{1.4, -7, 3, 1, 0, 2} {
			cost += (c.Values[i] - expected) * (c.Values[i] - expected)
		}
		for _, permutation := range c.Permutations {
			for i, item := range permutation {
				cost += math.Abs(float64(i) - float64(item))
			}
		}
		return cost, 0
	})
}
