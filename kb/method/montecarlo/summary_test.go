package montecarlo

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestSummarizeAgreesWithSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	generators := map[string]func() float64{
		"normal":     rng.NormFloat64,
		"heavy tail": func() float64 { return math.Exp(8 * rng.NormFloat64()) },
		"few values": func() float64 { return float64(rng.IntN(4)) },
		"offset":     func() float64 { return 1e9 + rng.Float64() },
	}
	for name, generate := range generators {
		for _, size := range []int{2, 7, 5000} {
			sorted := make([]float64, size)
			for i := range sorted {
				sorted[i] = generate()
			}
			summary := Summarize(append(slices.Clone(sorted), math.NaN()), 36)
			slices.Sort(sorted)
			interpolate := func(fraction float64) float64 {
				whole, weight := math.Modf(fraction * float64(size-1))
				return sorted[int(whole)]*(1-weight) + sorted[int(whole)+1]*weight
			}
			binnedCount := summary.Histogram.BelowCount + summary.Histogram.AboveCount
			for _, count := range summary.Histogram.Counts {
				binnedCount += count
			}
			mean, stdev := stat.MeanStdDev(sorted, nil)
			actual := []float64{summary.Mean, summary.Stdev, summary.P5, summary.P50, summary.P95, float64(binnedCount)}
			expected := []float64{mean, stdev, interpolate(0.05), interpolate(0.5), interpolate(0.95), float64(size)}
			if !slices.EqualFunc(actual, expected, func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(b) }) {
				t.Errorf("Summarize(%d %s values) gave mean, stdev, P5, P50, P95 and count %v, expected %v", size, name, actual, expected)
			}
		}
	}
}
