package metaheuristic

import (
	"testing"
	"time"
)

func TestTunerSelectsFasterMode(t *testing.T) {
	var p parallelismTuner
	for _, parallel := range []time.Duration{10 * time.Microsecond, 90 * time.Microsecond, 10 * time.Microsecond} {
		const serial, steps = 30 * time.Microsecond, 100_000
		var total time.Duration
		for range steps {
			elapsed := parallel
			if p.isSerial() {
				elapsed = serial
			}
			p.recordStep(40, elapsed)
			total += elapsed
		}
		if loss := float64(total) / float64(steps*min(parallel, serial)); loss > 1.06 {
			t.Errorf("with parallel steps of %v: total time = %.2f × optimal, expected at most 1.06", parallel, loss)
		}
	}
}
