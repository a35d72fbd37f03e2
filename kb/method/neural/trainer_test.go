package neural

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"idss/kb/method"
)

func parseSettings(t *testing.T, text string) Config {
	t.Helper()
	return applySettings(t, DefaultConfig(), strings.Fields(text)...)
}

// computeMeanLoss computes the loss from Predict, independently of the trainer's own sums.
func computeMeanLoss(n *Network, loss Loss, rows Rows) float64 {
	sum, scratch := 0.0, make([]float32, n.ScratchSize())
	for i, y := range rows.Y {
		out := n.Predict(rows.X[i*n.Inputs:][:n.Inputs], scratch)
		switch {
		case n.Classes == 0:
			sum += math.Pow(float64(out[0]-y), 2) / 2
		case loss == Squared:
			sum += math.Pow(float64(out[1]-y), 2) / 2
		default:
			sum -= math.Log(float64(out[int(y)]))
		}
	}
	return sum / float64(len(rows.Y))
}

func TestUpdatesMatchNumericalGradient(t *testing.T) {
	for _, trial := range []struct {
		classes  int
		settings string
	}{
		{0, "activation tanh"}, {2, "activation logistic"}, {2, "activation tanh loss squared"}, {18, "activation relu"},
	} {
		data, c := generateData(19, trial.classes, 7, 0), parseSettings(t, "hidden 17,16 optimiser sgd rate 1 "+trial.settings)
		run := newTestTrainer(t, c, data)
		before := run.Current()
		mustStep(t, run)
		for i, l := range before.Layers {
			after := run.Current().Layers[i]
			for _, pair := range [][2][]float32{{l.Weights, after.Weights}, {l.Biases, after.Biases}} {
				const h = 5e-4
				for j, w := range pair[0] {
					pair[0][j] = w - h
					below := computeMeanLoss(before, c.Loss, data.Training)
					pair[0][j] = w + h
					above := computeMeanLoss(before, c.Loss, data.Training)
					pair[0][j] = w
					assertNear(t, trial.settings, []float32{pair[1][j] - w}, 1e-3, float32((below-above)/(2*h)))
				}
			}
		}
	}
}

func TestSeedDeterminesResult(t *testing.T) {
	data := generateData(300, 4, 300, 50)
	train := func(cores int, tracing bool, seed int64) *Network {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		c := parseSettings(t, "hidden 400 batch 128 epochs 2")
		c.Seed = seed
		run := newTestTrainer(t, c, data)
		run.SetTracing(tracing)
		return runToCompletion(t, run).Best()
	}
	expected := train(1, false, 7)
	if !reflect.DeepEqual(train(3, false, 7), expected) {
		t.Error("Best() on 3 cores differs from Best() on 1, expected equal networks")
	}
	if !reflect.DeepEqual(train(2, true, 7), expected) {
		t.Error("Best() with tracing differs from Best() without, expected equal networks")
	}
	if reflect.DeepEqual(train(1, false, 8), expected) {
		t.Error("Best() is the same for seeds 7 and 8, expected different networks")
	}
}

func TestTracingStepsOneSample(t *testing.T) {
	run := newTestTrainer(t, parseSettings(t, "batch 1 order written"), newGateData(0, 1, 1, 0))
	run.SetTracing(true)
	for i := range 9 {
		mustStep(t, run)
		if p := run.Progress(); run.LastTrace().Row != i%4 || p.Work != int64(i+1) || p.Steps != (i+1)/4 {
			t.Fatalf("step %d: LastTrace().Row = %d, Progress() = %+v, expected Row %d, Work %d, Steps %d", i+1, run.LastTrace().Row, p, i%4, i+1, (i+1)/4)
		}
	}
	run.SetTracing(false)
	mustStep(t, run)
	if run.LastTrace() != nil || run.Progress().Steps != 3 {
		t.Errorf("after an untraced step, LastTrace() = %v, Steps = %d, expected nil, 3", run.LastTrace(), run.Progress().Steps)
	}
}

func TestALongEpochTakesSeveralSteps(t *testing.T) {
	data := generateData(50, 2, 30_000, 100)
	run := newTestTrainer(t, DefaultConfig(), data)
	mustStep(t, run)
	if p := run.Progress(); p.Steps != 0 || p.Work == 0 || p.Work >= 30_000 {
		t.Errorf("Progress() after one step = %+v, expected Steps 0 and 0 < Work < 30000", p)
	}
	if actual := computeAccuracy(run.Best(), data.HeldOut); actual < 0.9 {
		t.Errorf("accuracy of Best() after one step = %v, expected at least 0.9", actual)
	}
}

func TestStoppingRules(t *testing.T) {
	for text, expected := range map[string]method.StopReason{
		"epochs 3": method.BudgetExhausted, "error_rate 0.1": method.TargetReached,
		"patience 2": method.Converged, "patience 0 min_change 0.01": method.Converged,
	} {
		run := runToCompletion(t, newTestTrainer(t, parseSettings(t, text), generateData(4, 3, 200, 50)))
		p := run.Progress()
		mustStep(t, run)
		if p.StopReason != expected || (p.Work == p.Budget) != (expected == method.BudgetExhausted) || run.Progress().Work != p.Work {
			t.Errorf("%s: Progress() = %+v, expected StopReason %v and no further work", text, p, expected)
		}
	}
}

func TestBestAndMetricsAgreeWithPredictions(t *testing.T) {
	data := generateData(30, 3, 60, 40)
	run, minLoss := newTestTrainer(t, parseSettings(t, "decay 0 epochs 60"), data), math.Inf(1)
	for run.Progress().StopReason == method.Running {
		mustStep(t, run)
		metrics, confusion := run.Progress().Metrics, run.Confusion()
		minLoss = min(minLoss, metrics[1].Value)
		network, accuracy := run.Current(), metrics[2].Value
		if run.Progress().StopReason != method.Running {
			network, accuracy = run.Best(), run.ListBestMetrics()[1].Value
		}
		correctCount := confusion[0][0] + confusion[1][1] + confusion[2][2]
		expected := float32(computeAccuracy(network, data.HeldOut))
		assertNear(t, "accuracy", []float32{float32(accuracy), float32(correctCount) / 40}, 1e-6, expected, expected)
	}
	assertNear(t, "the loss of ListBestMetrics", []float32{float32(run.ListBestMetrics()[0].Value)}, 1e-6, float32(minLoss))
	assertNear(t, "the best loss", []float32{float32(computeMeanLoss(run.Best(), CrossEntropy, data.HeldOut))}, 1e-4, float32(minLoss))
	if last := run.Progress().Metrics[1].Value; last <= minLoss {
		t.Errorf("final held-out loss = %v, expected overfitting above the minimum %v", last, minLoss)
	}
}

func TestDivergenceKeepsAUsableNetwork(t *testing.T) {
	for text, classes := range map[string]int{"optimiser sgd rate 50": 0, "optimiser sgd rate 1000": 3, "rate 100": 3} {
		run := newTestTrainer(t, parseSettings(t, text), generateData(6, classes, 500, 50))
		err := run.Step()
		if diverged, ok := errors.AsType[*DivergedError](err); !ok || diverged.Epoch != 1 || !errors.Is(run.Step(), err) {
			t.Errorf("%s: Step() = %v, expected a persistent DivergedError in epoch 1", text, err)
		}
		if !run.Best().IsValid() {
			t.Error("Best().IsValid() = false, expected true")
		}
	}
}

func TestDefaultsLearnRegression(t *testing.T) {
	data := generateData(3, 0, 1000, 200)
	if loss := computeMeanLoss(runToCompletion(t, newTestTrainer(t, DefaultConfig(), data)).Best(), Squared, data.HeldOut); loss > 0.01 {
		t.Errorf("held-out loss = %v, expected at most 0.01 (the baseline is 0.5)", loss)
	}
}

func TestPerceptronSeparatesSeveralClasses(t *testing.T) {
	data := generateData(4, 4, 100, 0)
	if actual := computeAccuracy(runToCompletion(t, newTestTrainer(t, PerceptronConfig(), data)).Best(), data.Training); actual != 1 {
		t.Errorf("computeAccuracy() = %v, expected 1", actual)
	}
}

func TestUnreliableHeldOutRowsDoNotSelectNetwork(t *testing.T) {
	few := newGateData(0, 1, 1, 0)
	few.HeldOut = Rows{X: []float32{0, 0}, Y: []float32{1}}
	outlier := generateData(10, 2, 500, 100)
	outlier.HeldOut.X[0], outlier.HeldOut.Y[0] = 1e6, 1
	for name, data := range map[string]Data{"few": few, "wild": outlier} {
		run := runToCompletion(t, newTestTrainer(t, DefaultConfig(), data))
		if loss := computeMeanLoss(run.Best(), CrossEntropy, data.Training); loss > 0.1 {
			t.Errorf("%s: training loss = %v, expected at most 0.1", name, loss)
		}
	}
}

// One of the twenty inputs determines the true probability, and the rest are noise.
func TestProbabilitiesAreCalibrated(t *testing.T) {
	data, rng := generateData(20, 2, 1500, 300), rand.New(rand.NewPCG(7, 8))
	trueProbability := func(row []float32) float64 { return 1 / (1 + math.Exp(1-1.5*float64(row[0]))) }
	for _, rows := range []Rows{data.Training, data.HeldOut} {
		for i := range rows.Y {
			rows.Y[i] = float32(math.Floor(rng.Float64() + trueProbability(rows.X[i*data.Inputs:])))
		}
	}
	n := runToCompletion(t, newTestTrainer(t, DefaultConfig(), data)).Best()
	meanError, scratch := 0.0, make([]float32, n.ScratchSize())
	for range 1000 {
		row := generateNormals(rng, data.Inputs)
		meanError += math.Abs(float64(n.Predict(row, scratch)[1])-trueProbability(row)) / 1000
	}
	if meanError > 0.08 {
		t.Errorf("mean absolute error of Predict() probabilities = %v, expected at most 0.08", meanError)
	}
}
