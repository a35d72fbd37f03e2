package metaheuristic

import "testing"

// BenchmarkRun calls Progress after every step, as a screen would. The "overhead" objective has
// negligible cost. Set GOMAXPROCS to compare core counts.
func BenchmarkRun(b *testing.B) {
	knapsack, _ := newKnapsackProblem(60, 1)
	for name, p := range map[string]Problem{
		"overhead":  newShiftedProblem(30, func(z []float64) float64 { return z[0]*z[0] + z[1]*z[1] }),
		"rastrigin": newShiftedProblem(30, rastrigin),
		"slow": newShiftedProblem(30, func(z []float64) (y float64) {
			for range 8 {
				y += rastrigin(z)
			}
			return y
		}),
		"tour":     newTourProblem(generatePoints(50, 1)),
		"knapsack": knapsack,
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				solve(b, p, "evaluations", "100000")
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/100_000, "ns/evaluation")
		})
	}
}
