package ets

import (
	"encoding/csv"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

// A process generates a series from an additive state space model. If isExponential is true, the
// series is the exponential of that, and so is multiplicative.
type process struct {
	name                string
	length, period      int
	alpha, beta, gamma  float64
	slope, seasonHeight float64 // in standard deviations of the error
	isExponential       bool
}

func (p process) generate(random *rand.Rand, length int) []float64 {
	level, slope := 1000.0, p.slope
	seasons, values := make([]float64, p.period), make([]float64, length)
	for position := range seasons {
		seasons[position] = p.seasonHeight * math.Cos(2*math.Pi*float64(position)/float64(p.period))
	}
	for t := range values {
		innovation := random.NormFloat64()
		values[t] = level + slope + seasons[t%p.period] + innovation
		level += slope + p.alpha*innovation
		slope += p.beta * innovation
		seasons[t%p.period] += p.gamma * innovation
		if p.isExponential {
			values[t] = 100 * math.Exp((values[t]-1000)/40)
		}
	}
	return values
}

var processes = []process{
	{name: "white noise", length: 40, period: 1},
	{name: "short white noise", length: 8, period: 1},
	{name: "noisy line", length: 20, period: 1, slope: 1},
	{name: "local level", length: 60, period: 1, alpha: 0.4},
	{name: "random walk", length: 60, period: 1, alpha: 1},
	{name: "local trend", length: 80, period: 1, alpha: 0.5, beta: 0.1, slope: 1},
	{name: "quarterly", length: 24, period: 4, alpha: 0.3, slope: 0.5, seasonHeight: 5},
	{name: "daily", length: 70, period: 7, alpha: 0.3, gamma: 0.2, seasonHeight: 4},
	{name: "three years", length: 36, period: 12, alpha: 0.2, slope: 0.3, seasonHeight: 6},
	{name: "weekly", length: 156, period: 52, alpha: 0.1, seasonHeight: 8},
	{name: "five years", length: 60, period: 12, alpha: 0.2, seasonHeight: 4},
	{name: "multiplicative", length: 96, period: 12, alpha: 0.3, gamma: 0.1, slope: 0.3, seasonHeight: 8, isExponential: true},
}

func TestIntervalCoverage(t *testing.T) {
	const trialCount, horizon = 200, 6
	for _, p := range processes {
		random, coveredCount := rand.New(rand.NewPCG(1, 2)), 0
		for range trialCount {
			values := p.generate(random, p.length+horizon)
			lower, upper := Fit(values[:p.length], p.period).ComputeInterval(horizon)
			for step, value := range values[p.length:] {
				if lower[step] <= value && value <= upper[step] {
					coveredCount++
				}
			}
		}
		coverage := float64(coveredCount) / (trialCount * horizon)
		t.Logf("%s: coverage %.3f", p.name, coverage)
		if coverage < 0.88 || coverage > 0.98 {
			t.Errorf("ComputeInterval(%d) covers %.3f of %s, expected 0.88 to 0.98", horizon, coverage, p.name)
		}
	}
}

func TestDetectPeriod(t *testing.T) {
	const trialCount, minCount = 500, 495
	for _, p := range processes {
		random, correctCount := rand.New(rand.NewPCG(3, 4)), 0
		for range trialCount {
			if detectPeriod(p.generate(random, p.length)) == p.period {
				correctCount++
			}
		}
		t.Logf("%s: %d correct", p.name, correctCount)
		if correctCount < minCount {
			t.Errorf("detectPeriod(%s) = %d in %d of %d trials, expected at least %d", p.name, p.period, correctCount, trialCount, minCount)
		}
	}
}

func TestGivenPeriodNeedsOnlyTwoCycles(t *testing.T) {
	values := []float64{100, 152, 121, 79, 111, 160, 133, 90}
	actual, _ := Fit(values, 4).Forecast(4)
	expected := []float64{121, 171, 143, 100}
	if MeasureAccuracy(actual, expected).MAE > 4 {
		t.Errorf("Fit(%v, 4).Forecast(4) = %v, expected about %v", values, actual, expected)
	}
}

func TestShortSeriesKeepsItsTrend(t *testing.T) {
	values := []float64{100, 110, 125, 133, 148}
	actual, _ := Fit(values, AutoPeriod).Forecast(1)
	if math.Abs(actual[0]-159) > 3 {
		t.Errorf("Fit(%v).Forecast(1) = %v, expected about 159", values, actual)
	}
}

func TestNonPositiveSeriesIsAdditive(t *testing.T) {
	for _, first := range []float64{0, -1} {
		values := processes[len(processes)-1].generate(rand.New(rand.NewPCG(5, 6)), 96)
		values[0] = first
		form := Fit(values, 12).Form
		if form.Error != Additive || form.Season != Additive {
			t.Errorf("Fit(series from %v, 12) = %v, expected additive error and season", first, form)
		}
	}
}

func TestOnlyNonNegativeSeriesIsClamped(t *testing.T) {
	for _, last := range []float64{1, -1} {
		values := []float64{61, 49, 41, 30, 19, 11, last}
		forecasts, isClamped := Fit(values, AutoPeriod).Forecast(3)
		if isClamped != (last > 0) || (forecasts[2] == 0) != isClamped || forecasts[2] > 0 {
			t.Errorf("Fit(%v).Forecast(3) = %v, %v, expected clamping = %v", values, forecasts, isClamped, last > 0)
		}
	}
}

func TestIrregularSeriesGiveFiniteIntervals(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	generators := []func(index int) float64{
		func(int) float64 { return float64(random.IntN(5) / 4) },
		func(int) float64 { return math.Exp(8 * random.NormFloat64()) },
		func(int) float64 { return 1e300 * random.Float64() },
		func(int) float64 { return 1e-300 * random.NormFloat64() },
		func(index int) float64 { return math.Pow(0.1, float64(index)) },
		func(index int) float64 { return float64(1+index%3) * float64(1+index) },
		func(index int) float64 { return 1e12 + float64(index*index) },
	}
	for trial := range 700 {
		values := make([]float64, MinLength+random.IntN(30))
		for i := range values {
			values[i] = generators[trial%len(generators)](i)
		}
		period := random.IntN(len(values)/2 + 1)
		model := Fit(values, period)
		forecasts, _ := model.Forecast(5)
		lower, upper := model.ComputeInterval(5)
		for step, forecast := range forecasts {
			isOrdered := lower[step] <= forecast && forecast <= upper[step]
			if !isOrdered || math.IsInf(forecast, 0) || math.IsInf(upper[step], 0) || math.IsInf(lower[step], 0) {
				t.Fatalf("Fit(%v, %d) forecasts %v from %v to %v, expected finite and ordered", values, period, forecast, lower[step], upper[step])
			}
		}
	}
}

func TestHoldoutIsFittedWithoutItsValues(t *testing.T) {
	values := []float64{1, 2, 3, 4, 5, 6, 7, 8, 8, 8, 8, 8}
	holdout := EvaluateHoldout(values, AutoPeriod, 4, Fit(values, AutoPeriod))
	if holdout.Length != 4 || holdout.Model.MAE != 2.5 || holdout.Naive.MAE != 0 {
		t.Errorf("EvaluateHoldout(%v) = %+v, expected length 4, and errors 2.5 and 0", values, holdout)
	}
}

func TestCacheFitsOnce(t *testing.T) {
	var cache Cache
	values := []float64{3, 1, 4, 1, 5, 9}
	first := cache.Fit(values, 1)
	if second := cache.Fit(slices.Clone(values), 1); second != first {
		t.Errorf("Fit(equal values, 1) = %p, expected the cached %p", second, first)
	}
	if cache.Fit(values, 2) == first || cache.Fit(values[1:], 1) == first {
		t.Error("Fit(other arguments) = the cached model, expected a new one")
	}
}

func TestAirlinePassengers(t *testing.T) {
	file, err := os.Open(filepath.Join(os.Getenv("IDSS_REFERENCE_DATA"), "airline.csv"))
	if err != nil {
		t.Skip("airline.csv is not in IDSS_REFERENCE_DATA")
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	values := make([]float64, len(rows)-1)
	for i := range values {
		values[i], err = strconv.ParseFloat(rows[i+1][1], 64)
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, period := range []int{12, AutoPeriod} {
		forecasts, _ := Fit(values[:132], period).Forecast(12)
		mape := *MeasureAccuracy(forecasts, values[132:]).MAPE
		if mape > 0.03 {
			t.Errorf("Fit(1949 to 1959, %d) has a MAPE of %.4f in 1960, expected at most 0.03", period, mape)
		}
	}
}
