package neural

import (
	"math"
	"testing"

	"idss/kb/method"
)

// applySettings returns c with settings applied, given as alternating names and values.
func applySettings(t testing.TB, c Config, settings ...string) Config {
	t.Helper()
	byName := map[string]method.Setting{}
	for _, s := range c.Settings() {
		byName[s.Name] = s
	}
	for i := 0; i < len(settings); i += 2 {
		if err := byName[settings[i]].Set(settings[i+1]); err != nil {
			t.Fatal(settings[i], err)
		}
	}
	return c
}

func newTestTrainer(t testing.TB, c Config, data Data) *Trainer {
	t.Helper()
	run, err := New(c, data)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func mustStep(t testing.TB, run *Trainer) {
	t.Helper()
	if err := run.Step(); err != nil {
		t.Fatal(err)
	}
}

func runToCompletion(t testing.TB, run *Trainer) *Trainer {
	t.Helper()
	for run.Progress().StopReason == method.Running {
		mustStep(t, run)
	}
	return run
}

func assertNear(t *testing.T, name string, actual []float32, tolerance float64, expected ...float32) {
	t.Helper()
	if len(actual) != len(expected) {
		t.Fatalf("%s = %v, expected %v", name, actual, expected)
	}
	for i := range expected {
		if !(math.Abs(float64(actual[i]-expected[i])) <= tolerance) {
			t.Fatalf("%s[%d] = %v, expected %v", name, i, actual[i], expected[i])
		}
	}
}

// computeAccuracy returns the fraction of rows whose true class has the highest predicted
// probability.
func computeAccuracy(n *Network, rows Rows) float64 {
	correctCount, scratch := 0, make([]float32, n.ScratchSize())
	for i, y := range rows.Y {
		if selectClass(n.Predict(rows.X[i*n.Inputs:][:n.Inputs], scratch)) == int(y) {
			correctCount++
		}
	}
	return float64(correctCount) / float64(len(rows.Y))
}

// newGateData returns the truth table of a two-input logic gate with the given outputs.
func newGateData(outputs ...float32) Data {
	return Data{Inputs: 2, Classes: 2, Training: Rows{X: []float32{0, 0, 0, 1, 1, 0, 1, 1}, Y: outputs}}
}

// The worked example in Han and Kamber's Data Mining: Concepts and Techniques.
func TestHanAndKamber(t *testing.T) {
	c := applySettings(t, DefaultConfig(), "hidden", "[2]", "activation", "logistic", "loss", "squared",
		"optimiser", "sgd", "rate", "0.9", "batch", "1", "epochs", "1",
		"weights", "[0.2, -0.3, 0.4, 0.1, -0.5, 0.2, -0.3, -0.2]", "biases", "[-0.4, 0.2, 0.1]")
	run := newTestTrainer(t, c, Data{Inputs: 3, Classes: 2, Training: Rows{X: []float32{1, 0, 1}, Y: []float32{1}}})
	run.SetTracing(true)
	mustStep(t, run)
	hidden, output := run.LastTrace().Layers[0], run.LastTrace().Layers[1]
	assertNear(t, "inputs", run.LastTrace().Inputs, 0, 1, 0, 1)
	assertNear(t, "I4, I5", hidden.Net, 5e-4, -0.7, 0.1)
	assertNear(t, "O4, O5", hidden.Output, 5e-4, 0.332, 0.525)
	assertNear(t, "I6", output.Net, 5e-4, -0.105)
	assertNear(t, "O6", output.Output, 5e-4, 0.474)
	assertNear(t, "Err6", output.Error, 5e-5, 0.1312)
	assertNear(t, "Err4, Err5", hidden.Error, 5e-5, -0.0087, -0.0065)
	assertNear(t, "old w46, w56", output.Before.Weights, 0, -0.3, -0.2)
	assertNear(t, "w46, w56", output.After.Weights, 5e-4, -0.261, -0.138)
	assertNear(t, "w14 to w35", hidden.After.Weights, 5e-4, 0.192, -0.306, 0.4, 0.1, -0.508, 0.194)
	assertNear(t, "θ6", output.After.Biases, 5e-4, 0.218)
	assertNear(t, "θ4, θ5", hidden.After.Biases, 5e-4, -0.408, 0.194)
	assertNear(t, "the best w25", []float32{run.Best().Layers[0].Weight(1, 1)}, 0, 0.1)
	assertNear(t, "the best θ6", run.Best().Layers[1].Biases, 5e-4, 0.218)
}

func TestPerceptronLearnsAndButNotXor(t *testing.T) {
	for _, activation := range []string{"step", "sign"} {
		c := applySettings(t, PerceptronConfig(), "activation", activation)
		and, xor := newGateData(0, 0, 0, 1), newGateData(0, 1, 1, 0)
		run := runToCompletion(t, newTestTrainer(t, c, and))
		if actual := computeAccuracy(run.Best(), and.Training); actual != 1 || run.Progress().StopReason != method.TargetReached {
			t.Errorf("%s on AND: accuracy = %v, StopReason = %v, expected 1, TargetReached", activation, actual, run.Progress().StopReason)
		}
		run = runToCompletion(t, newTestTrainer(t, c, xor))
		if actual := computeAccuracy(run.Best(), xor.Training); actual != 0.75 || run.Progress().StopReason != method.BudgetExhausted {
			t.Errorf("%s on XOR: accuracy = %v, StopReason = %v, expected 0.75, BudgetExhausted", activation, actual, run.Progress().StopReason)
		}
	}
}

func TestDefaultsLearnXor(t *testing.T) {
	xor, c := newGateData(0, 1, 1, 0), DefaultConfig()
	for c.Seed = range 5 {
		if actual := computeAccuracy(runToCompletion(t, newTestTrainer(t, c, xor)).Best(), xor.Training); actual != 1 {
			t.Errorf("seed %d: computeAccuracy() = %v, expected 1", c.Seed, actual)
		}
	}
}

// The textbook network stays near chance accuracy for hundreds of epochs before it converges.
func TestSGDEscapesXorPlateau(t *testing.T) {
	xor := newGateData(0, 1, 1, 0)
	c := applySettings(t, DefaultConfig(), "hidden", "4", "activation", "logistic", "loss", "squared",
		"optimiser", "sgd", "rate", "0.9", "batch", "1", "epochs", "5000")
	for c.Seed = range 5 {
		if actual := computeAccuracy(runToCompletion(t, newTestTrainer(t, c, xor)).Best(), xor.Training); actual != 1 {
			t.Errorf("seed %d: computeAccuracy() = %v, expected 1", c.Seed, actual)
		}
	}
}
