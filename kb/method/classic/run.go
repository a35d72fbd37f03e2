package classic

import (
	"math"

	"idss/kb/method"
)

// A Run trains a network of type N. It records the training of one sample in a trace of type T.
type Run[N, T any] struct {
	progress       method.Progress
	samplesPerStep int
	finalReason    method.StopReason // the stop reason once all steps are done

	// trainSample trains on the sample at sampleIndex of the current step. It fills in trace, unless
	// that is nil.
	trainSample func(sampleIndex int, trace *T)
	// finishStep follows the last sample of a step, whose trace it may extend. It sets the values of
	// metrics, and reports whether training has converged.
	finishStep  func(metrics []method.Metric, trace *T) (converged bool)
	copyNetwork func() *N

	network   *N
	lastTrace *T
}

func newRun[N, T any](network *N, stepCount, samplesPerStep int, finalReason method.StopReason, metrics ...method.MetricName) *Run[N, T] {
	r := &Run[N, T]{network: network, samplesPerStep: samplesPerStep, finalReason: finalReason}
	r.progress.Budget = int64(stepCount) * int64(samplesPerStep)
	for _, name := range metrics {
		r.progress.Metrics = append(r.progress.Metrics, method.Metric{Name: name, Value: math.NaN()})
	}
	return r
}

// Step stores one pattern or completes the current epoch, depending on the network.
func (r *Run[N, T]) Step() error {
	r.trainSamples(r.samplesPerStep)
	return nil
}

// StepSample trains on one sample. Any mix of Step and StepSample gives the same network.
func (r *Run[N, T]) StepSample() { r.trainSamples(1) }

// trainSamples trains on up to maxCount samples of the current step, and traces the last of them.
func (r *Run[N, T]) trainSamples(maxCount int) {
	p := &r.progress
	if p.StopReason != method.Running {
		return
	}
	startIndex := int(p.Work % int64(r.samplesPerStep))
	endIndex := min(startIndex+maxCount, r.samplesPerStep)
	for index := startIndex; index < endIndex-1; index++ {
		r.trainSample(index, nil)
	}
	r.lastTrace = new(T)
	r.trainSample(endIndex-1, r.lastTrace)
	p.Work += int64(endIndex - startIndex)
	if endIndex < r.samplesPerStep {
		return
	}
	converged := r.finishStep(p.Metrics, r.lastTrace)
	p.Steps++
	switch {
	case converged:
		p.StopReason = method.Converged
	case p.Work >= p.Budget:
		p.StopReason = r.finalReason
	}
}

// Progress returns the run's progress, with Work counted in patterns.
func (r *Run[N, T]) Progress() method.Progress { return r.progress }

// Network returns a copy of the current network. It is usable even before the first step.
func (r *Run[N, T]) Network() *N { return r.copyNetwork() }

// PeekNetwork returns the network in training without copying it. The next step modifies it, and the
// caller must not.
func (r *Run[N, T]) PeekNetwork() *N { return r.network }

// LastTrace returns the trace of the latest sample, or nil before the first. It is never modified.
func (r *Run[N, T]) LastTrace() *T { return r.lastTrace }
