package model

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"idss/kb/method"
)

// watchStep takes one step of a classic network, with a snapshot before it.
func watchStep(training *Training, isTraced bool) error {
	switch run := training.run.(type) {
	case *MemoryRun:
		run.TakeSnapshot()
	case *BoltzmannRun:
		run.SetSampleTracing(isTraced)
		run.TakeSnapshot()
	case *ClusterRun:
		run.SetSampleTracing(isTraced)
		run.TakeSnapshot()
	}
	return training.Step()
}

// formatNetwork returns every weight of the trained network.
func formatNetwork(training *Training) string {
	switch run := training.run.(type) {
	case *MemoryRun:
		return fmt.Sprint(run.copyWeights(run.Progress().Steps))
	case *BoltzmannRun:
		return fmt.Sprint(run.Network())
	case *ClusterRun:
		return fmt.Sprint(run.getNetwork())
	}
	return ""
}

func TestWatchingDoesNotChangeClassicNetworks(t *testing.T) {
	data := generateFaultData(60)
	for name, settings := range map[Method][]string{Hopfield: nil, BAM: nil, ART: nil, Boltzmann: {"epochs", "4"}, Competitive: {"epochs", "4"}} {
		config := newTestConfig(t, name, settings...)
		unwatched := mustTrain(t, config, data)
		watched, err := Train(config, data)
		for step := 0; err == nil && watched.Progress().StopReason == method.Running; step++ {
			err = watchStep(watched, step%80 != 70)
		}
		if err != nil {
			t.Fatal(err)
		}
		actual, expected := fmt.Sprint(watched.Progress(), formatNetwork(watched)), fmt.Sprint(unwatched.Progress(), formatNetwork(unwatched))
		if actual != expected {
			t.Errorf("%v: the watched run gave %s, expected %s", name, actual, expected)
		}
	}
}

func TestTracedStepIsAnEpochOnLargeData(t *testing.T) {
	for rowCount, expected := range map[int]int64{maxSampleTracedRows: 1, maxSampleTracedRows + 1: maxSampleTracedRows + 1} {
		training, err := Train(newTestConfig(t, Competitive), generateFaultData(rowCount))
		if err == nil {
			err = watchStep(training, true)
		}
		if err != nil {
			t.Fatal(err)
		}
		if actual := training.Progress().Work; actual != expected {
			t.Errorf("Work after a traced step on %d rows = %d, expected %d", rowCount, actual, expected)
		}
	}
}

func TestPatternLayoutFindsGrids(t *testing.T) {
	for names, expected := range map[string]string{
		"r1c1 r1c2 r1c3 r2c1 r2c2 r2c3":           "3 [0 1 2 3 4 5]",
		"pixel_0_0 pixel_1_0 pixel_0_1 pixel_1_1": "2 [0 2 1 3]",
		"p1 p2 p3 p4 p5 p6 p7 p8 p9":              "3 [0 1 2 3 4 5 6 7 8]",
		"a b c d e f g h i":                       "0 []",
		"r1c1 r1c2 r2c1":                          "0 []",
		"r1c1 x1y1 r2c1 r2c2":                     "0 []",
	} {
		var inputs []Field
		for name := range strings.FieldsSeq(names) {
			inputs = append(inputs, Field{Name: name})
		}
		layout := newPatternLayout(make(rowEncoding, len(inputs)), inputs)
		if actual := fmt.Sprint(layout.ColumnCount, layout.pixelIndexes); actual != expected {
			t.Errorf("newPatternLayout(%s) = %s, expected %s", names, actual, expected)
		}
	}
}

func TestArrangePatternDecodesShadesAndConstants(t *testing.T) {
	encoding := rowEncoding{{Values: []float64{0, 1}}, {Values: []float64{0, 8, 16}}, {Values: []float64{1}, IsAlwaysOn: true}, {Values: []float64{0}}}
	layout := newPatternLayout(encoding, []Field{{Name: "r1c1"}, {Name: "r1c2"}, {Name: "r2c1"}, {Name: "r2c2"}})
	actual, expected := layout.ArrangePattern(encoding.encodePattern([]float64{1, 8, 1, 0})), []float64{1, 0.5, 1, 0}
	if !slices.Equal(actual, expected) {
		t.Errorf("ArrangePattern() = %v, expected %v", actual, expected)
	}
}

func TestProjectionPrefersNumbersOfHighVariance(t *testing.T) {
	patterns := [][]float64{{0, 0, 0, 0}, {1, 0.5, 0.1, math.NaN()}, {0, 0.5, 0.9, 0.9}, {1, 1, 1, 1}}
	projection := newProjection(make(rowEncoding, 4), patterns)
	actual, expected := []int{projection.Axes[0].Column, projection.Axes[1].Column}, []int{2, 3}
	if !slices.Equal(actual, expected) {
		t.Errorf("newProjection(%v) has the columns %v, expected %v", patterns, actual, expected)
	}
}
