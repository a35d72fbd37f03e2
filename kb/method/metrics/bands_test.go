package metrics

import (
	"math"
	"slices"
	"testing"
)

func TestFindQuantileIndexes(t *testing.T) {
	for _, test := range []struct{ cumulativeCounts, expected []int }{
		{[]int{1, 2, 3, 4, 5, 6}, []int{1, 3, 5}},
		{[]int{1, 2, 100}, []int{0, 1, 2}},
		{[]int{1, 2, 3, 100}, []int{2, 3}},
		{[]int{97, 98, 99, 100}, []int{0, 3}},
	} {
		if actual := findQuantileIndexes(test.cumulativeCounts, 3); !slices.Equal(actual, test.expected) {
			t.Errorf("findQuantileIndexes(%v, 3) = %v, expected %v", test.cumulativeCounts, actual, test.expected)
		}
	}
}

func TestCalibrateAndListCutoffs(t *testing.T) {
	roc := NewROC([]float64{0, 0.25, 0.25, 0.5, 0.75, 1}, []bool{false, true, false, true, false, true})
	bands := roc.Calibrate(2, func(score float64) float64 { return 3 * score })
	if expected := []Band{{0, 0.25, 3, 1, 0.5}, {0.5, 1, 3, 2, 2.25}}; !slices.Equal(bands, expected) {
		t.Errorf("Calibrate(2) = %v, expected %v", bands, expected)
	}
	expected := []Cutoff{{0.25, 3, 1, 0.5, 1.0 / 3, 2.0 / 3}, {1, 6, 3, 1, 0.5, 0}}
	if actual := ListCutoffs(bands); !slices.Equal(actual, expected) {
		t.Errorf("ListCutoffs(%v) = %v, expected %v", bands, actual, expected)
	}
}

func TestNewStability(t *testing.T) {
	for _, test := range []struct {
		baseline, actual []float64
		expected         float64
	}{
		{[]float64{1, 2, 3, 4}, []float64{1, 2, 3, 4}, 0},
		{[]float64{1, 2, 3, 4}, []float64{-9, 3, 4, 9}, 0.25 * math.Log(3)},
		{[]float64{1, 2, 3, 4}, []float64{5, 6, 7, 8}, 0.375*math.Log(4) + 0.5*math.Log(2)}, // an empty band
		{[]float64{1, 1}, []float64{2, 2}, 1.5 * math.Log(4)},                               // a constant baseline
	} {
		if actual := NewStability(test.baseline, test.actual, 2).PSI; math.Abs(actual-test.expected) > 1e-12 {
			t.Errorf("NewStability(%v, %v, 2).PSI = %v, expected %v", test.baseline, test.actual, actual, test.expected)
		}
	}
}
