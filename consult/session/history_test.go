package session

import (
	"math"
	"strings"
	"testing"

	"idss/kb/method"
)

func TestHistoryAsCSV(t *testing.T) {
	var h History
	measures := []method.Metric{{Name: method.Best, Value: math.NaN()}}
	for _, step := range []int{0, 1, 1, 2} {
		h.Record(method.Progress{Steps: step, Work: int64(10 * step), Metrics: measures})
		if step == 1 {
			measures[0].Value = 0.5
		}
	}
	var b strings.Builder
	if err := h.writeCSV(&b); err != nil || b.String() != "step,work,best\n1,10,\n2,20,0.5\n" {
		t.Errorf("writeCSV() = %q, %v, expected a header and steps 1 and 2", b.String(), err)
	}
}

func TestLongHistoryIsDownsampledEvenly(t *testing.T) {
	var h History
	const steps = 5*maxHistorySteps + 3
	for step := range steps {
		h.Record(method.Progress{Steps: step + 1})
	}
	s := h.Sample(3)
	if len(h.steps) > maxHistorySteps || s[0].Steps != 1 || s[2].Steps != steps || math.Abs(float64(s[1].Steps)/steps-0.5) > 0.01 {
		t.Errorf("Sample(3) = %v of %d entries, expected the first, middle and last step of at most %d", s, len(h.steps), maxHistorySteps)
	}
}
