package neural

import (
	"math"
	"strings"
	"testing"

	"idss/kb/catalog"
	"idss/kb/method"
)

func trainSmallNetwork(t *testing.T) (*Network, Data) {
	data := generateData(5, 3, 100, 0)
	return runToCompletion(t, newTestTrainer(t, applySettings(t, DefaultConfig(), "hidden", "6", "epochs", "3"), data)).Best(), data
}

func assertErrorContains(t *testing.T, err error, expected string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), expected) {
		t.Errorf("error = %v, expected one containing %q", err, expected)
	}
}

func TestIsValidDetectsCorruption(t *testing.T) {
	for name, corrupt := range map[string]func(*Network){
		"no layers":         func(n *Network) { n.Layers = nil },
		"an input too few":  func(n *Network) { n.Inputs = 4 },
		"no output units":   func(n *Network) { n.Layers[1].Biases = nil },
		"a class too many":  func(n *Network) { n.Classes = 4 },
		"a hidden step":     func(n *Network) { n.Layers[0].Activation = Step },
		"linear classes":    func(n *Network) { n.Layers[1].Activation = Linear },
		"an endless weight": func(n *Network) { n.Layers[1].Weights[2] = float32(math.Inf(1)) },
	} {
		n, _ := trainSmallNetwork(t)
		if !n.IsValid() {
			t.Fatal("IsValid() = false for a trained network, expected true")
		}
		corrupt(n)
		if n.IsValid() {
			t.Errorf("%s: IsValid() = true, expected false", name)
		}
	}
}

func TestPredictIsConcurrentAndAllocationFree(t *testing.T) {
	n, data := trainSmallNetwork(t)
	scratch := make([]float32, n.ScratchSize())
	if allocations := testing.AllocsPerRun(10, func() { n.Predict(data.Training.X[:n.Inputs], scratch) }); allocations > 0 {
		t.Errorf("Predict() made %v allocations, expected 0", allocations)
	}
	expected := computeAccuracy(n, data.Training)
	err := method.RunParallel(4, func(int) {
		if actual := computeAccuracy(n, data.Training); actual != expected {
			t.Errorf("concurrent computeAccuracy() = %v, expected %v", actual, expected)
		}
	})
	if err != nil {
		t.Error(err)
	}
}

func TestNewRejectsInvalidSettingsAndData(t *testing.T) {
	for expected, corrupt := range map[string]func(*Config, *Data){
		"has no gradient":                 func(c *Config, _ *Data) { c.Activation = Sign },
		"the most allowed is 4000000":     func(c *Config, _ *Data) { c.Hidden = []int{4000, 4000} },
		"weights has 1 numbers":           func(c *Config, _ *Data) { c.Weights = []float64{1} },
		"[2 128 1] units need 129":        func(c *Config, _ *Data) { c.Biases = []float64{1} },
		"a perceptron learns classes":     func(c *Config, data *Data) { *c, data.Classes = PerceptronConfig(), 0 },
		"error_rate counts wrong classes": func(c *Config, data *Data) { c.ErrorRate, data.Classes = 0.1, 0 },
		"beyond a network's range":        func(_ *Config, data *Data) { data.Training.X[5] = float32(math.Inf(1)) },
	} {
		c, data := DefaultConfig(), newGateData(0, 1, 1, 0)
		corrupt(&c, &data)
		_, err := New(c, data)
		assertErrorContains(t, err, expected)
	}
}

func TestListSetting(t *testing.T) {
	var units []int
	s := bindList(&units, "hidden", 1, 99, catalog.Message{})
	for text, expected := range map[string]string{"[16, 8]": "[16, 8]", "16,8": "[16, 8]", "4": "[4]", "[]": "[]", "": "[]"} {
		if err := s.Set(text); err != nil || s.Get() != expected {
			t.Errorf("Set(%q): Get() = %s, error = %v, expected %s, nil", text, s.Get(), err, expected)
		}
	}
	for _, text := range []string{"1.5", "100", "many", "NaN"} {
		assertErrorContains(t, s.Set(text), "must be a list of whole numbers from 1 to 99")
	}
}
