package model

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// generateCoinFlips returns rowCount rows with a random class, each repeated five times.
func generateCoinFlips(rowCount int) Dataset {
	rng := rand.New(rand.NewPCG(3, 4))
	var first, second, classes []float64
	for range rowCount {
		first = append(first, rng.Float64())
		second = append(second, rng.Float64())
		classes = append(classes, float64(rng.IntN(2)))
	}
	return Dataset{
		Inputs: []Column{{Name: "a", Values: slices.Repeat(first, 5)}, {Name: "b", Values: slices.Repeat(second, 5)}},
		Target: &Column{Name: "side", Levels: []string{"heads", "tails"}, Values: slices.Repeat(classes, 5)},
	}
}

func TestRepeatedCoinFlipsAreNotLearnt(t *testing.T) {
	const rowCount = 500
	training := mustTrain(t, newTestConfig(t, Tree), generateCoinFlips(rowCount))
	for _, row := range training.heldOutRows {
		if !slices.Contains(training.heldOutRows, row%rowCount) {
			t.Fatalf("row %d is held out, expected its copy %d to be held out too", row, row%rowCount)
		}
	}
	m := training.Model()
	if m.Report.HeldOut.Accuracy > 0.62 || m.Report.HeldOutCopies != 400 || !m.IsNoBetterThanBaseline() {
		t.Errorf("Report = %+v, expected an accuracy near 0.5, 400 copies and no gain on the baseline", m.Report)
	}
	if loss := training.Progress().Metrics[1].Value; loss < 0.2 {
		t.Errorf("cross-validated loss = %v, expected at least 0.2", loss)
	}
}

func TestIsNoBetterThanBaseline(t *testing.T) {
	number := &Field{}
	twoClasses := &Field{Levels: []string{"a", "b"}, Counts: []int{95, 5}}
	threeClasses := &Field{Levels: []string{"a", "b", "c"}, Counts: []int{90, 5, 5}}
	rareClass := [][]int{{950, 0}, {50, 0}}
	for _, test := range []struct {
		target   *Field
		score    Score
		expected bool
	}{
		{twoClasses, Score{}, false},
		{twoClasses, Score{Rows: 1000, Confusion: rareClass, AUC: 0.75, HasRanking: true}, false},
		{twoClasses, Score{Rows: 1000, Confusion: rareClass, AUC: 0.55, HasRanking: true}, true},
		{twoClasses, Score{Rows: 1000, Confusion: rareClass}, false},
		{threeClasses, Score{Rows: 200, Confusion: [][]int{{180, 0, 0}, {6, 4, 0}, {7, 0, 3}}}, false},
		{threeClasses, Score{Rows: 200, Confusion: [][]int{{175, 3, 2}, {6, 4, 0}, {7, 0, 3}}}, true},
		{number, Score{Rows: 100, Error: 9, BaselineError: 10}, false},
		{number, Score{Rows: 100, Error: 9.95, BaselineError: 10}, true},
	} {
		m := Model{Target: test.target, Report: Report{HeldOut: test.score}}
		if actual := m.IsNoBetterThanBaseline(); actual != test.expected {
			t.Errorf("IsNoBetterThanBaseline() for %+v = %v, expected %v", test.score, actual, test.expected)
		}
	}
}
