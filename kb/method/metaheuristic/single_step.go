package metaheuristic

import "math"

// A serialStrategy is a strategy that can also evaluate the candidates of a step one at a time,
// with the same result as step.
type serialStrategy interface {
	strategy
	// beginStep prepares a step of between 1 and limit candidates, and returns their number.
	beginStep(limit int) (trialCount int)
	// evaluateTrial generates and evaluates the step's candidate at index. The calls of one step
	// have consecutive indexes and the same w.
	evaluateTrial(w *worker, index int) *Solution
}

// A partialStep is a step whose candidates are being evaluated one at a time. Its zero value means
// that no step is in progress.
type partialStep struct{ trialCount, doneCount int }

// SetSingleStepping says whether Step evaluates only the next candidate of Anneal, Climb or
// Enumerate, instead of the rest of a batch. Progress counts a step, and tests whether to stop,
// only when a batch is complete, so the result of the run is the same. Genetic ignores it.
func (r *Run) SetSingleStepping(isEnabled bool) {
	_, isSerial := r.strategy.(serialStrategy)
	r.isSingleStepping = isEnabled && isSerial
}

// stepSerially evaluates the next candidate if the run is single-stepping, and otherwise the rest
// of the partial step.
func (r *Run) stepSerially() {
	r.evaluateNextTrial()
	// The starting point of a local search is not a move, so the first move follows it at once.
	for r.partial.trialCount > 0 && (!r.isSingleStepping || r.IsLocalSearch() && r.progress.Work == 1) {
		r.evaluateNextTrial()
	}
}

func (r *Run) evaluateNextTrial() {
	strategy, p := r.strategy.(serialStrategy), &r.progress
	if r.partial.trialCount == 0 {
		r.partial.trialCount = strategy.beginStep(int(min(p.Budget-p.Work, math.MaxInt32)))
		r.stalledSteps++
	}
	r.updateBest(strategy.evaluateTrial(r.pool.workers[0], r.partial.doneCount))
	p.Work++
	r.partial.doneCount++
	if r.partial.doneCount == r.partial.trialCount {
		r.partial = partialStep{}
		p.Steps++
		p.StopReason = r.findStopReason()
	}
}
