package model

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"idss/kb/method"
)

var unknown = math.NaN()

// newTestConfig returns the defaults of m with settings applied, given as alternating names and
// values.
func newTestConfig(t testing.TB, m Method, settings ...string) Config {
	t.Helper()
	config, err := NewConfig(m)
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(settings, 2) {
		i := slices.IndexFunc(config.Settings(), func(s method.Setting) bool { return s.Name == pair[0] })
		if err := config.Settings()[i].Set(pair[1]); err != nil {
			t.Fatal(err)
		}
	}
	return config
}

func runToCompletion(training *Training) (err error) {
	for err == nil && training.Progress().StopReason == method.Running {
		err = training.Step()
	}
	return err
}

func mustTrain(t testing.TB, config Config, data Dataset) *Training {
	t.Helper()
	training, err := Train(config, data)
	if err == nil {
		err = runToCompletion(training)
	}
	if err != nil {
		t.Fatal(err)
	}
	return training
}

// generateFaultData simulates three fault classes, half of the rows being leaks, which the inputs
// reading, sound and lamp determine. reading is sometimes missing, and age is noise.
func generateFaultData(rows int) Dataset {
	rng := rand.New(rand.NewPCG(1, 1))
	data := Dataset{
		Inputs: []Column{
			{Name: "reading"}, {Name: "sound", Levels: []string{"hiss", "knock", "hum", "roar"}},
			{Name: "lamp", Levels: []string{"off", "on"}}, {Name: "age"},
		},
		Target: &Column{Name: "fault", Levels: []string{"leak", "wear", "short"}},
	}
	for row := range rows {
		fault := float64(row % 4 % 3)
		cells := []float64{1000*fault + 100*rng.Float64(), fault, indicator(fault == 2), rng.Float64()}
		if row%11 == 0 {
			cells[0] = unknown
		}
		for i, x := range cells {
			data.Inputs[i].Values = append(data.Inputs[i].Values, x)
		}
		data.Target.Values = append(data.Target.Values, fault)
	}
	return data
}

func isSameFloat(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

// adaptTarget returns target as the method called name needs it: as numbers, or as two classes.
func adaptTarget(name Method, target *Column) *Column {
	switch name {
	case Linear:
		return &Column{Name: target.Name, Values: target.Values}
	case Scorecard:
		adapted := &Column{Name: target.Name, Levels: target.Levels[:2]}
		for _, class := range target.Values {
			adapted.Values = append(adapted.Values, math.Mod(class, 2))
		}
		return adapted
	}
	return target
}

func TestEveryMethodTrainsAndRoundTrips(t *testing.T) {
	data := generateFaultData(200)
	for _, name := range ListMethods() {
		t.Run(string(name), func(t *testing.T) {
			config, data := newTestConfig(t, name), data
			if name.IsClustering() {
				data.Target = nil
			}
			data.Target = adaptTarget(name, data.Target)
			config.heldOutFraction = 0.2
			config.boltzmann.Epochs = 20
			config.art.Vigilance = 0.7
			training := mustTrain(t, config, data)
			m, snapshot := training.Model(), training.TakeSnapshot()
			if s := m.Report.HeldOut; name.IsClustering() {
				if len(snapshot.Clusters) != 3 || !slices.ContainsFunc(m.Report.Clusters, func(c Cluster) bool { return c.Rows == 100 && c.Centre[1] == 0 }) {
					t.Errorf("Report.Clusters = %+v, expected 3 clusters, one of 100 rows with Centre[1] = 0", m.Report.Clusters)
				}
			} else if name == Scorecard || name == Linear {
				if s.Rows != 40 || name == Scorecard && s.AUC != 1 || s.Error > 1e-9 {
					t.Errorf("Report.HeldOut = %+v, expected 40 rows and a perfect fit", s)
				}
			} else if s.Rows != 40 || s.Accuracy != 1 || s.BaselineAccuracy != 0.5 || s.Confusion[1][1] != 10 || len(snapshot.Confusion) != 3 {
				t.Errorf("Report.HeldOut = %+v, expected 40 rows, accuracy 1, baseline 0.5 and Confusion[1][1] = 10", s)
			}
			stored, err := m.Encode()
			if retrained, _ := mustTrain(t, config, data).Model().Encode(); err != nil || !bytes.Equal(stored, retrained) {
				t.Fatalf("Encode() error = %v, expected nil and identical bytes after retraining with the same seed", err)
			}
			loaded, err := Load(stored)
			if err != nil || !NewCache("", "", "", config, data).IsCompatible(loaded) {
				t.Fatalf("Load() error = %v, expected nil and a model compatible with the cache", err)
			}
			var wg sync.WaitGroup
			for r := range 12 {
				wg.Go(func() {
					row := data.copyRow(r, nil)
					probability, recalled := m.PredictProbability(row, 1), m.Recall(row, 1)
					if loaded.Predict(row) != m.Predict(row) || !isSameFloat(loaded.PredictProbability(row, 1), probability) || !isSameFloat(loaded.Recall(row, 1), recalled) {
						t.Errorf("loaded model on %v: Predict, PredictProbability, Recall = %v, %v, %v, expected %v, %v, %v",
							row, loaded.Predict(row), loaded.PredictProbability(row, 1), loaded.Recall(row, 1), m.Predict(row), probability, recalled)
					}
					if name.IsProbabilistic() && math.Round(probability) != indicator(row[1] == 1) || name.IsAssociative() && recalled != row[1] {
						t.Errorf("row %v: PredictProbability(1) = %v, Recall(1) = %v, expected about %v and %v", row, probability, recalled, indicator(row[1] == 1), row[1])
					}
				})
			}
			wg.Wait()
		})
	}
}

func TestModelIsUsableAfterEveryStep(t *testing.T) {
	for seed := range uint64(240) {
		rng, name := rand.New(rand.NewPCG(seed, 0)), ListMethods()[int(seed)%len(methodSpecs)]
		rows := 10 + rng.IntN(40)
		column := func(levels int) Column {
			column, missingRate := Column{Levels: make([]string, levels)}, []float64{0, 0, 0.3, 1}[rng.IntN(4)]
			scale := []float64{0, 1e-30, 1, 1e90}[rng.IntN(4)]
			for range rows {
				x := scale * rng.NormFloat64()
				if levels > 0 {
					x = float64(rng.IntN(levels))
				}
				column.Values = append(column.Values, []float64{x, unknown}[int(indicator(rng.Float64() < missingRate))])
			}
			return column
		}
		data := Dataset{Inputs: []Column{column(0), column(rng.IntN(4)), column(30)}, Target: &Column{Levels: make([]string, 5)}}
		for row := range rows {
			data.Target.Values = append(data.Target.Values, float64(row%3+1))
		}
		switch odd := rng.IntN(2) == 0; {
		case odd && name.SupportsRegression():
			data.Target.Levels = nil
		case odd && !name.NeedsTarget():
			data.Target = nil
		}
		data.Target = adaptTarget(name, data.Target)
		training, err := Train(newTestConfig(t, name), data)
		if _, isUnderdetermined := errors.AsType[*TooFewRowsError](err); isUnderdetermined && name == Linear {
			continue
		}
		for step := 0; step < 3 && err == nil; step++ {
			var stored []byte
			var m *Model
			training.TakeSnapshot()
			stored, err = training.Model().Encode()
			if err == nil {
				m, err = Load(stored)
			}
			if err != nil {
				break
			}
			if row := data.copyRow(training.trainingRows[0], nil); data.Target != nil && math.IsNaN(m.Predict(row)) || name.IsAssociative() && !math.IsNaN(row[0]) && math.IsNaN(m.Recall(row, 0)) {
				t.Errorf("seed %d: %s Predict() or Recall() = NaN, expected a number", seed, name)
			}
			err = training.Step()
		}
		if err != nil {
			t.Errorf("seed %d: %s: train, encode and load error = %v, expected nil", seed, name, err)
		}
	}
}

func TestHeldOutRowsDoNotAffectTraining(t *testing.T) {
	for _, name := range []Method{Tree, Backprop} {
		data, config := generateFaultData(400), newTestConfig(t, name)
		before := mustTrain(t, config, data)
		expected := before.Model()
		for _, row := range before.heldOutRows {
			data.Inputs[0].Values[row], data.Inputs[1].Values[row], data.Inputs[3].Values[row] = 1e6+float64(row), 3, unknown
		}
		actual := mustTrain(t, config, data).Model()
		if !reflect.DeepEqual(actual.Inputs, expected.Inputs) || actual.Report.HeldOut.Accuracy > 0.8 || actual.Inputs[3].MayBeUnknown {
			t.Errorf("%s: Inputs = %+v, Report = %+v, expected Inputs %+v and held-out accuracy <= 0.8", name, actual.Inputs, actual.Report, expected.Inputs)
		}
		if row := []float64{700, 1, 1, 0.5}; actual.PredictProbability(row, 0) != expected.PredictProbability(row, 0) {
			t.Errorf("%s: PredictProbability() = %v after changing held-out rows, expected %v", name, actual.PredictProbability(row, 0), expected.PredictProbability(row, 0))
		}
	}
}

func TestRegressionAttributions(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	data := Dataset{Inputs: make([]Column, 3), Target: &Column{}}
	for range 1000 {
		for i := range data.Inputs {
			data.Inputs[i].Values = append(data.Inputs[i].Values, 10*rng.Float64())
		}
		row := data.copyRow(len(data.Target.Values), nil)
		data.Target.Values = append(data.Target.Values, 5e6+100*row[1]-30*row[2])
	}
	data.Target.Values[0] = unknown
	for _, name := range []Method{Tree, Backprop} {
		m := mustTrain(t, newTestConfig(t, name), data).Model()
		if r := m.Report; r.Unlabelled != 1 || r.Rows+r.HeldOut.Rows != 999 || r.HeldOut.Error > 30 || math.Abs(r.HeldOut.BaselineError-301) > 15 {
			t.Errorf("%s: Report = %+v, expected 1 unlabeled row, 999 others, error <= 30 and baseline error 301 ± 15", name, r)
		}
		p := m.AttributeFeatures([]float64{5, 9, 9})
		if p[0].Input != 1 || math.Abs(p[0].Effect-400) > 60 || p[1].Input != 2 || math.Abs(p[1].Effect+120) > 60 {
			t.Errorf("%s: AttributeFeatures() = %v, expected {1 400} then {2 -120}, ± 60", name, p)
		}
	}
}

func TestMemoriesCompleteAPattern(t *testing.T) {
	data := generateFaultData(60)
	for _, name := range []Method{Hopfield, BAM, Boltzmann} {
		m, row := mustTrain(t, newTestConfig(t, name), data).Model(), []float64{unknown, 2, unknown, unknown}
		if m.Predict(row) != 2 || m.Recall(row, 2) != 1 || m.Recall(row, 0) < 2000 || !m.Inputs[2].MayBeUnknown {
			t.Errorf("%s: Predict() = %v, Recall(lamp) = %v, Recall(reading) = %v, expected 2, 1 and at least 2000", name, m.Predict(row), m.Recall(row, 2), m.Recall(row, 0))
		}
		for _, p := range [][]FeatureAttribution{m.AttributeFeatures(row), m.AttributeRecall(row, 2)} {
			if len(p) != 1 || p[0].Input != 1 || p[0].Effect < 0.5 {
				t.Errorf("%s: attributions = %v, expected only input 1, with an effect of at least 0.5", name, p)
			}
		}
	}
}

func TestOutOfRangeAndUnknownInputs(t *testing.T) {
	m := mustTrain(t, newTestConfig(t, Tree), generateFaultData(100)).Model()
	isOutOfRange := []bool{false, true, false, true}
	for i, x := range []float64{unknown, 3, 1, -1} {
		if actual := m.Inputs[i].IsOutOfRange(x); actual != isOutOfRange[i] {
			t.Errorf("Inputs[%d].IsOutOfRange(%v) = %t, expected %t", i, x, actual, isOutOfRange[i])
		}
	}
	if rows, imputedValues := m.BuildTable(); len(rows) != 3 || len(imputedValues) != 4 || !m.Inputs[0].MayBeUnknown || m.Inputs[1].MayBeUnknown {
		t.Errorf("BuildTable() = %+v, Inputs = %+v, expected 3 rows, 4 imputed values and MayBeUnknown on input 0 but not 1", rows, m.Inputs)
	}
}

func TestTextbookBackpropUpdate(t *testing.T) {
	config := newTestConfig(t, Backprop, "scaling", "none", "hidden", "[2]", "activation", "logistic", "loss", "squared",
		"optimiser", "sgd", "rate", "0.9", "batch", "1", "epochs", "1",
		"weights", "[0.2, -0.3, 0.4, 0.1, -0.5, 0.2, -0.3, -0.2]", "biases", "[-0.4, 0.2, 0.1]")
	training, err := Train(config, Dataset{
		Inputs: []Column{{Name: "x1", Values: []float64{1}}, {Name: "x2", Values: []float64{0}}, {Name: "x3", Values: []float64{1}}},
		Target: &Column{Levels: []string{"0", "1"}, Values: []float64{1}},
	})
	if err != nil {
		t.Fatal(err)
	}
	training.SetTracing(true)
	if err := training.Step(); err != nil {
		t.Fatal(err)
	}
	v := training.TakeNetworkSnapshot()
	if out := v.Trace.Layers[1]; math.Abs(float64(out.Output[0])-0.474) > 5e-4 || math.Abs(float64(out.After.Biases[0])-0.218) > 5e-4 || v.InputNames[2] != "x3" {
		t.Errorf("output layer trace = %+v, InputNames = %v, expected output 0.474, updated bias 0.218 and third input x3", out, v.InputNames)
	}
}

func TestTrainRejectsInvalidData(t *testing.T) {
	for _, c := range []struct {
		method   Method
		corrupt  func(data *Dataset)
		expected error
	}{
		{Tree, func(data *Dataset) { data.Target = nil }, ErrNoTarget},
		{ART, func(data *Dataset) { data.Inputs = nil }, ErrNoInputs},
		{Tree, func(data *Dataset) { clear(data.Target.Values) }, &SingleClassError{"fault", "leak"}},
		{Tree, func(data *Dataset) { *data = generateFaultData(9) }, &TooFewRowsError{9, 10}},
		{Hopfield, func(data *Dataset) { *data = generateFaultData(0) }, &TooFewRowsError{0, 2}},
		{Tree, func(data *Dataset) { data.Inputs[1].Levels = make([]string, 1001) }, &TooManyLevelsError{"sound", 1001}},
		{BAM, func(data *Dataset) { data.Inputs[1].Levels = make([]string, 1000) }, &TooLargeError{Units, 1011, 1000}},
		{Tree, func(data *Dataset) { data.Inputs[3].Values[7] = math.Inf(1) }, &CellError{"age", 7}},
		{Tree, func(data *Dataset) { data.Inputs[2].Values[5] = 2 }, &CellError{"lamp", 5}},
		{Perceptron, func(data *Dataset) { data.Target.Levels = nil }, &NumericTargetError{Perceptron, "fault"}},
	} {
		data := generateFaultData(40)
		c.corrupt(&data)
		if _, err := Train(newTestConfig(t, c.method), data); !reflect.DeepEqual(err, c.expected) {
			t.Errorf("Train(%s) error = %v, expected %v", c.method, err, c.expected)
		}
	}
}

func TestDivergence(t *testing.T) {
	data := generateFaultData(100)
	data.Target.Levels = nil
	training, err := Train(newTestConfig(t, Backprop, "optimiser", "sgd", "rate", "900"), data)
	if err != nil {
		t.Fatal(err)
	}
	if _, diverged := errors.AsType[*DivergedError](runToCompletion(training)); !diverged || math.IsNaN(training.Model().Report.HeldOut.Error) {
		t.Errorf("Step() returned a DivergedError: %v, Report = %+v, expected true and a held-out error that is not NaN", diverged, training.Model().Report)
	}
}

func TestLoadRejectsInvalidFiles(t *testing.T) {
	m := mustTrain(t, newTestConfig(t, Backprop, "hidden", "[2]"), generateFaultData(40)).Model()
	stored, _ := m.Encode()
	if _, err := Load(bytes.Replace(stored, []byte("model 1"), []byte("model 2"), 1)); !reflect.DeepEqual(err, &VersionError{2}) {
		t.Errorf("Load(version 2) error = %v, expected a VersionError", err)
	}
	m.Inputs = m.Inputs[1:]
	mismatched, _ := m.Encode()
	flipped := slices.Clone(stored)
	flipped[len(flipped)-sha256.Size-9] ^= 1
	for i, bad := range [][]byte{nil, []byte("title = 'x'"), stored[:len(stored)/2], flipped, mismatched} {
		if _, err := Load(bad); !errors.Is(err, ErrCorrupt) {
			t.Errorf("case %d: Load() error = %v, expected ErrCorrupt", i, err)
		}
	}
}

func TestFingerprintCoversSettingsAndData(t *testing.T) {
	seen := map[string]bool{}
	for i, change := range []func(config *Config, data *Dataset){
		func(*Config, *Dataset) {},
		func(config *Config, _ *Dataset) { config.seed++ },
		func(config *Config, _ *Dataset) { config.tree.Depth++ },
		func(_ *Config, data *Dataset) { data.Inputs[3].Values[19]++ },
		func(_ *Config, data *Dataset) { data.Inputs[0].Name = "pressure" },
		func(_ *Config, data *Dataset) { data.Target.Levels[0] = "drip" },
		func(_ *Config, data *Dataset) { data.Inputs, data.Target = data.listColumns(), nil },
	} {
		config, data := newTestConfig(t, Tree), generateFaultData(20)
		change(&config, &data)
		seen[computeFingerprint(config, data)] = true
		if len(seen) != i+1 {
			t.Fatalf("change %d: computeFingerprint() repeated an earlier value, expected a new one", i)
		}
	}
}

func BenchmarkTree100000By20(b *testing.B) {
	rng := rand.New(rand.NewPCG(3, 3))
	data := Dataset{Inputs: make([]Column, 20), Target: &Column{Levels: []string{"no", "yes"}}}
	for row := range 100_000 {
		for i := range data.Inputs {
			data.Inputs[i].Values = append(data.Inputs[i].Values, rng.NormFloat64())
		}
		x := data.copyRow(row, nil)
		data.Target.Values = append(data.Target.Values, indicator(x[0]*x[1]+x[2]-x[3]+rng.NormFloat64() > 0))
	}
	b.ReportAllocs()
	for b.Loop() {
		mustTrain(b, newTestConfig(b, Tree), data).Model()
	}
}

func BenchmarkPredict(b *testing.B) {
	data := generateFaultData(200)
	for _, name := range ListMethods() {
		m, row := mustTrain(b, newTestConfig(b, name), data).Model(), data.copyRow(1, nil)
		b.Run(string(name), func(b *testing.B) {
			for b.Loop() {
				m.Predict(row)
			}
		})
	}
}
