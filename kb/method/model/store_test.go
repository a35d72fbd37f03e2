package model

import (
	"crypto/sha256"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"
)

// FuzzLoad appends a valid checksum to each input, because a checksum failure would skip all other
// validation.
func FuzzLoad(f *testing.F) {
	for _, name := range ListMethods() {
		config := newTestConfig(f, name)
		config.boltzmann.Hidden, config.boltzmann.Epochs, config.network.Hidden = 2, 1, nil
		data := generateFaultData(12)
		data.Target = adaptTarget(name, data.Target)
		stored, err := mustTrain(f, config, data).Model().Encode()
		if err != nil {
			f.Fatal(err)
		}
		f.Add(stored[:len(stored)-sha256.Size])
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		sum := sha256.Sum256(content)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		m, err := Load(slices.Concat(content, sum[:]))
		runtime.ReadMemStats(&after)
		if after.TotalAlloc-before.TotalAlloc > 64<<20+1000*uint64(len(content)) {
			t.Errorf("Load(%d bytes) allocated %d bytes, expected at most 64 MiB plus 1000 per input byte", len(content), after.TotalAlloc-before.TotalAlloc)
		}
		if _, isVersionErr := errors.AsType[*VersionError](err); err == nil {
			checkAllPredictions(t, m)
		} else if !isVersionErr && !errors.Is(err, ErrCorrupt) {
			t.Errorf("Load() error = %v, expected a VersionError or ErrCorrupt", err)
		}
	})
}

// checkAllPredictions calls every query method of m, and checks that categorical results are valid
// levels.
func checkAllPredictions(t *testing.T, m *Model) {
	row := make([]float64, len(m.Inputs))
	check := func(f *Field, x float64) {
		if f != nil && len(f.Levels) > 0 && !math.IsNaN(x) && !isLevel(x, len(f.Levels)) {
			t.Errorf("prediction for %s = %v, expected a level index", f.Name, x)
		}
	}
	if m.Target != nil {
		check(m.Target, m.Target.PredictBaseline())
	}
	check(m.Target, m.Predict(row))
	m.BuildTable()
	for i := range m.Inputs {
		m.Inputs[i].IsOutOfRange(row[i])
	}
	m.AttributeFeatures(row)
	m.AttributeProbability(row, 0)
	for i := range row {
		if m.Inputs[i].MayBeUnknown {
			row[i] = unknown
		}
		check(&m.Inputs[i], m.Recall(row, i))
	}
}

func TestCacheRejectsForgedFingerprint(t *testing.T) {
	config, data := newTestConfig(t, Tree), generateFaultData(40)
	cache := NewCache("", "", "", config, data)
	data.Inputs = data.Inputs[1:]
	m := mustTrain(t, config, data).Model()
	m.Fingerprint = cache.fingerprint
	if cache.IsCompatible(m) {
		t.Error("IsCompatible(model with a missing input) = true, expected false")
	}
}
