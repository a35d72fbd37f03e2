package neural

import (
	"fmt"
	"math"

	"idss/kb/method"
)

// A DivergedError reports that the weights or the loss diverged.
type DivergedError struct {
	Epoch int // one-based
	Rate  float64
}

func (e *DivergedError) Error() string {
	return fmt.Sprintf("training diverged in epoch %d: try a rate below %g", e.Epoch, e.Rate)
}

const (
	// A short epoch makes little progress, so StallLimit counts epochs of at least this many
	// updates. The minimum is higher when only the training loss is monitored, because that stalls
	// on plateaus and never reveals overfitting.
	minEpochUpdatesHeldOut, minEpochUpdatesTraining = 20, 200
	// minImprovement is the smallest decrease in loss that resets the stall count.
	// minFittedImprovement replaces it once every training row is classified correctly.
	minImprovement, minFittedImprovement = 1e-4, 2e-3
	// rateDecayFactor multiplies an automatic learning rate for each stalled epoch.
	rateDecayFactor = 0.9
	// With fewer held-out rows than this, model selection would be dominated by noise.
	minHeldOutRows = 10
	// Training has diverged if an epoch's loss exceeds the first batch's by this factor.
	divergenceFactor = 100
)

// endEpoch checks for divergence, updates the metrics and the best weights, applies the stopping
// rules, and resets the per-epoch state.
func (t *Trainer) endEpoch() error {
	maxChange, loss := t.computeMaxChange(t.epochStart), t.evalStats.meanLoss()
	if !isBounded(maxChange) || !isBounded(loss) || t.trainStats.meanLoss() > divergenceFactor*(1+t.firstLoss) {
		return t.newDivergedError()
	}
	t.progress.Steps++
	t.setMetrics(t.trainStats.meanLoss(), loss, 1-t.evalStats.errorRate())
	if n := len(t.data.HeldOut.Y); n > 0 && n < minHeldOutRows {
		loss = t.trainStats.meanLoss()
	}
	threshold := minImprovement
	if t.hasFitted() {
		threshold = minFittedImprovement
	}
	t.trackStall(loss < t.bestLoss-threshold)
	if loss <= t.bestLoss {
		t.bestLoss = loss
		t.bestEpoch = t.progress.Steps
		t.bestStats = t.evalStats
		t.bestConfusion = append(t.bestConfusion[:0], t.confusion...)
		t.copyWeightsTo(t.best)
	}
	t.progress.StopReason = t.findStopReason(maxChange)

	t.copyWeightsTo(t.epochStart)
	t.trainStats = passStats{}
	t.evalStats = passStats{}
	t.confusion, t.lastConfusion = t.lastConfusion, t.confusion
	clear(t.confusion)
	return nil
}

// trackStall updates the stall count after an epoch. After a quarter of StallLimit, it lowers an
// automatic learning rate, so that the weights can converge despite the noise between batches.
func (t *Trainer) trackStall(improved bool) {
	if improved {
		t.stalledUpdates = 0
		return
	}
	c := t.config
	updates := min(c.countBatches(t.data), t.getMinEpochUpdates())
	t.stalledUpdates += updates
	if c.Rate == 0 && c.StallLimit > 0 && t.stalledUpdates > c.StallLimit*t.getMinEpochUpdates()/4 {
		t.rate *= math.Pow(rateDecayFactor, float64(updates)/float64(t.getMinEpochUpdates()))
	}
}

// getMinEpochUpdates returns the number of updates that StallLimit counts as one epoch.
func (t *Trainer) getMinEpochUpdates() int {
	if len(t.data.HeldOut.Y) < minHeldOutRows && !t.hasFitted() {
		return minEpochUpdatesTraining
	}
	return minEpochUpdatesHeldOut
}

// hasFitted reports whether there are no held-out rows and every training row is classified
// correctly. There is then no plateau to escape, and a lower loss only makes the probabilities
// more extreme.
func (t *Trainer) hasFitted() bool {
	return len(t.data.HeldOut.Y) == 0 && t.data.Classes > 0 && t.evalStats.errorCount == 0
}

// findStopReason applies the stopping rules to the epoch just completed, in which the largest
// weight change was maxChange.
func (t *Trainer) findStopReason(maxChange float64) method.StopReason {
	c := t.config
	switch {
	case t.trainStats.errorRate() < c.ErrorRate, c.Activation.isThreshold() && t.trainStats.errorCount == 0:
		return method.TargetReached
	case maxChange < c.MinChange, c.StallLimit > 0 && t.stalledUpdates >= c.StallLimit*t.getMinEpochUpdates():
		return method.Converged
	case t.progress.Steps == c.Epochs:
		return method.BudgetExhausted
	}
	return method.Running
}

func (t *Trainer) setMetrics(loss, heldOutLoss, accuracy float64) {
	if len(t.data.HeldOut.Y) == 0 {
		heldOutLoss = math.NaN()
	}
	t.progress.Metrics = append(t.progress.Metrics[:0],
		method.Metric{Name: method.Loss, Value: loss}, method.Metric{Name: method.HeldOutLoss, Value: heldOutLoss})
	if t.data.Classes > 0 {
		t.progress.Metrics = append(t.progress.Metrics, method.Metric{Name: method.Accuracy, Value: accuracy})
	}
}

func (t *Trainer) newDivergedError() error {
	return &DivergedError{Epoch: t.progress.Steps + 1, Rate: t.config.getInitialRate()}
}

// isBounded reports whether x is within the finite float32 range.
func isBounded(x float64) bool { return math.Abs(x) <= math.MaxFloat32 }
