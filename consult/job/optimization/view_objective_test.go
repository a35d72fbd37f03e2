package optimization

import (
	"testing"
	"time"
)

func TestSlowObjectiveGetsFewerSamples(t *testing.T) {
	for _, test := range []struct {
		axisCount      int
		evaluationTime time.Duration
		expected       int
	}{{1, 0, 600}, {2, time.Microsecond, 48}, {1, 3 * time.Millisecond, 100}, {2, 3 * time.Millisecond, 10}, {2, time.Second, 6}} {
		if actual := chooseSampleCount(test.axisCount, test.evaluationTime); actual != test.expected {
			t.Errorf("chooseSampleCount(%d, %v) = %d, expected %d", test.axisCount, test.evaluationTime, actual, test.expected)
		}
	}
}
