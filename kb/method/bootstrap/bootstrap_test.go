package bootstrap

import (
	"errors"
	"math"
	"slices"
	"testing"

	"idss/kb/method"
)

var unbounded = Parameter{Min: math.Inf(-1), Max: math.Inf(1)}

// newMeanModel returns the model that fits one constant to observations.
func newMeanModel(observations ...float64) Model {
	return func(parameters []float64) (Fit, bool) {
		fit := Fit{Statistic: parameters[0]}
		for _, observation := range observations {
			fit.Residuals = append(fit.Residuals, observation-parameters[0])
		}
		return fit, true
	}
}

func collectStatistics(t *testing.T, model Model, parameter Parameter, config Config) []float64 {
	t.Helper()
	run, err := NewRun(model, []Parameter{parameter}, config)
	for err == nil && run.Progress().StopReason == method.Running {
		err = run.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	return run.Statistics
}

// The mean of n draws has the variance of the rescaled residuals divided by n: 2 × 5/3 / 5.
func TestVarianceOfMean(t *testing.T) {
	statistics := collectStatistics(t, newMeanModel(-2, -1, 0, 1, 2), unbounded, Config{ReplicateCount: 20_005, Seed: 1})
	variance := computeDotProduct(statistics, statistics) / float64(len(statistics))
	if expected := 2.0 / 3; len(statistics) != 20_005 || math.Abs(variance-expected) > 0.02 {
		t.Errorf("variance of %d replicates = %v, expected %v of 20005", len(statistics), variance, expected)
	}
}

func TestSeedDeterminesReplicates(t *testing.T) {
	collect := func(seed int64) []float64 {
		return collectStatistics(t, newMeanModel(-2, -1, 0, 1, 2), unbounded, Config{ReplicateCount: 10, Seed: seed})
	}
	if first, second, other := collect(1), collect(1), collect(2); !slices.Equal(first, second) || slices.Equal(first, other) {
		t.Errorf("replicates for seeds 1, 1 and 2 = %v, %v and %v, expected only the first two to be equal", first, second, other)
	}
}

func TestRefitsRespectBounds(t *testing.T) {
	statistics := collectStatistics(t, newMeanModel(-2, -1, 0, 1, 2), Parameter{Min: -0.25, Max: 0.5}, NewConfig())
	if lowest, highest := slices.Min(statistics), slices.Max(statistics); lowest != -0.25 || highest != 0.5 {
		t.Errorf("range of the replicates = [%v, %v], expected [-0.25, 0.5]", lowest, highest)
	}
}

func TestTooFewResiduals(t *testing.T) {
	if _, err := NewRun(newMeanModel(-1, 1), []Parameter{unbounded}, NewConfig()); !errors.Is(err, ErrTooFewResiduals) {
		t.Errorf("NewRun(2 residuals, 1 parameter) error = %v, expected %v", err, ErrTooFewResiduals)
	}
}

func TestMinimizeRosenbrock(t *testing.T) {
	model := func(p []float64) (Fit, bool) {
		return Fit{Residuals: []float64{10 * (p[1] - p[0]*p[0]), 1 - p[0]}}, true
	}
	start := candidate{parameters: []float64{-1.2, 1}}
	start.Fit, _ = model(start.parameters)
	actual := solver{model, []Parameter{unbounded, unbounded}}.minimize(start, []float64{0, 0}).parameters
	if math.Hypot(actual[0]-1, actual[1]-1) > 1e-6 {
		t.Errorf("minimize(Rosenbrock) = %v, expected [1 1]", actual)
	}
}
