package session

import (
	"testing"

	"idss/kb/method"
)

func TestSmoothAveragesNoiseAndKeepsEnds(t *testing.T) {
	var history History
	for step := 1; step <= 1002; step++ {
		history.Record(method.Progress{Steps: step, Metrics: []method.Metric{{Value: float64(step % 2 * 8)}}})
	}
	curves := history.Smooth(12)
	if len(curves.Points) != 12 || curves.WindowSize != 100 {
		t.Fatalf("Smooth(12) has %d points and a WindowSize of %d, expected 12 and 100", len(curves.Points), curves.WindowSize)
	}
	for i, expected := range []float64{8, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 0} {
		if actual := curves.Points[i].Metrics[0].Value; actual != expected {
			t.Errorf("Smooth(12).Points[%d] = %v, expected %v", i, actual, expected)
		}
	}
	if actual := history.Sample(1002)[500].Metrics[0].Value; actual != 8 {
		t.Errorf("step 501 after Smooth(12) = %v, expected 8", actual)
	}
}
