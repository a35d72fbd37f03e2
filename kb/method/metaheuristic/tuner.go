package metaheuristic

import "time"

const (
	probeDuration = time.Millisecond // how long each mode is timed
	holdFactor    = 20               // the faster mode runs this many times longer than both probes
)

// A parallelismTuner decides whether a workerPool runs in parallel. With a cheap objective or a
// busy machine, moving candidates between cores costs more than it saves. The tuner times parallel
// steps, then serial steps, uses the faster mode for a while, and repeats. It affects only speed,
// never results.
type parallelismTuner struct {
	phase   phase
	elapsed [3]time.Duration // per phase
	work    [3]float64
}

type phase uint8

const (
	probeParallel phase = iota
	probeSerial
	holdFaster
)

// isSerial reports whether the next step should run on the calling goroutine only.
func (p *parallelismTuner) isSerial() bool {
	if p.phase == holdFaster {
		return p.work[probeSerial]/float64(p.elapsed[probeSerial]) > p.work[probeParallel]/float64(p.elapsed[probeParallel])
	}
	return p.phase == probeSerial
}

// recordStep records that a step performed evaluations in elapsed time, and advances the phase
// when it is due.
func (p *parallelismTuner) recordStep(evaluations int, elapsed time.Duration) {
	p.work[p.phase] += float64(evaluations)
	p.elapsed[p.phase] += elapsed
	switch {
	case p.phase != holdFaster && p.elapsed[p.phase] >= probeDuration:
		p.phase++
	case p.phase == holdFaster && p.elapsed[holdFaster] >= holdFactor*(p.elapsed[probeParallel]+p.elapsed[probeSerial]):
		*p = parallelismTuner{}
	}
}
