package neural

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"idss/kb/method"
)

// Data is the training data, with at least one input and one training row. A Trainer reads it
// without copying.
type Data struct {
	Inputs  int // values per row
	Classes int // two or more, or 0 for regression
	// HeldOut rows are never trained on; they select the best network and drive early stopping. If
	// there are fewer than ten, the training rows are used for that instead.
	Training, HeldOut Rows
}

// Rows are samples with their targets.
type Rows struct {
	X []float32 // inputs, in row-major order
	Y []float32 // the target of each row: a number or a zero-based class
}

// ErrTooLarge is returned by New for a value that overflows a float32.
var ErrTooLarge = errors.New("a number is beyond a network's range, which is about 1e38 after scaling")

// A Trainer is a method.Run. An epoch trains on every training row, then evaluates the held-out
// rows. A Step is one epoch, or part of a long one. The metrics are Loss, HeldOutLoss and, for
// classification, Accuracy.
type Trainer struct {
	batchLearner
	data     Data
	evalRows Rows // the held-out rows, or the training rows if there are none
	rng      *rand.Rand
	progress method.Progress
	err      error

	order                    []int // permutation of the training rows for this epoch
	trainStats, evalStats    passStats
	epochStart               snapshot // the weights when this epoch began
	confusion, lastConfusion []int    // the confusion matrices of this epoch and the last
	firstLoss                float64

	best           snapshot
	bestLoss       float64
	bestEpoch      int       // one-based, or 0 during the first
	bestStats      passStats // of best on evalRows
	bestConfusion  []int
	stalledUpdates int // updates since bestLoss last improved, at most getMinEpochUpdates per epoch

	tracing bool
	trace   *UpdateTrace
}

// passStats accumulates the loss and misclassifications of one pass over some rows.
type passStats struct {
	rowCount, errorCount int
	loss                 float64
}

func (s *passStats) add(loss float64, predicted int, target float32) {
	s.rowCount++
	s.loss += loss
	if predicted != int(target) {
		s.errorCount++
	}
}

func (s *passStats) meanLoss() float64  { return s.loss / float64(s.rowCount) }
func (s *passStats) errorRate() float64 { return float64(s.errorCount) / float64(s.rowCount) }

const (
	// A Step ends once rows × (weights + rowOverhead) exceeds maxStepWork.
	maxStepWork = 1 << 26
	rowOverhead = 1000
	// maxRowLoss caps the loss of a held-out row, so that one outlier cannot determine the best
	// network.
	maxRowLoss = 16
)

// New validates config and data, and returns a Trainer that has taken no steps.
func New(config Config, data Data) (*Trainer, error) {
	if !isAllFinite(data.Training.X) || !isAllFinite(data.Training.Y) || !isAllFinite(data.HeldOut.X) || !isAllFinite(data.HeldOut.Y) {
		return nil, ErrTooLarge
	}
	if err := config.validate(data); err != nil {
		return nil, err
	}
	rows := len(data.Training.Y)
	t := &Trainer{
		data: data, evalRows: data.HeldOut, rng: rand.New(rand.NewPCG(uint64(config.Seed), 0)),
		order: make([]int, rows), bestLoss: math.Inf(1),
		confusion: make([]int, data.Classes*data.Classes), lastConfusion: make([]int, data.Classes*data.Classes),
	}
	if len(data.HeldOut.Y) == 0 {
		t.evalRows = data.Training
	}
	for i := range t.order {
		t.order[i] = i
	}
	t.batchLearner = newBatchLearner(config, data, t.rng)
	t.epochStart = t.takeSnapshot()
	t.best = t.takeSnapshot()
	t.progress.Budget = int64(config.Epochs) * int64(rows)
	t.setMetrics(math.NaN(), math.NaN(), math.NaN())
	return t, nil
}

// Progress returns the run's progress, with Steps in epochs and Work in training rows.
func (t *Trainer) Progress() method.Progress { return t.progress }

// Best returns a copy of the network with the lowest held-out loss. During the first epoch, it has
// the latest weights.
func (t *Trainer) Best() *Network { return t.buildNetwork(t.best) }

// Current returns a copy of the network with its current weights.
func (t *Trainer) Current() *Network { return t.buildNetwork(t.takeSnapshot()) }

func (t *Trainer) buildNetwork(s snapshot) *Network {
	n := &Network{Inputs: t.data.Inputs, Classes: t.data.Classes}
	for i, l := range t.layers {
		n.Layers = append(n.Layers, l.exportLayer(s[i]))
	}
	return n
}

// Confusion returns the confusion matrix on the evaluation rows, indexed by [true class][predicted
// class]: that of the last epoch, or that of Best once the run has stopped.
func (t *Trainer) Confusion() [][]int {
	counts := t.lastConfusion
	if t.progress.StopReason != method.Running {
		counts = t.bestConfusion
	}
	return slices.Collect(slices.Chunk(slices.Clone(counts), max(1, t.data.Classes)))
}

// GetBestEpoch returns the one-based epoch that produced Best, or 0 during the first.
func (t *Trainer) GetBestEpoch() int { return t.bestEpoch }

// ListBestMetrics returns the loss and any accuracy of Best on the evaluation rows. It requires a
// completed epoch.
func (t *Trainer) ListBestMetrics() []method.Metric {
	metrics := []method.Metric{{Name: method.Loss, Value: t.bestStats.meanLoss()}}
	if len(t.data.HeldOut.Y) > 0 {
		metrics[0].Name = method.HeldOutLoss
	}
	if t.data.Classes > 0 {
		metrics = append(metrics, method.Metric{Name: method.Accuracy, Value: 1 - t.bestStats.errorRate()})
	}
	return metrics
}

// Step implements method.Run. After a *DivergedError, Best still returns the best network seen.
func (t *Trainer) Step() error {
	if t.err == nil && t.progress.StopReason == method.Running {
		t.err = t.step()
	}
	return t.err
}

// step processes batches until the epoch ends, maxStepWork is reached or an update has been
// traced.
func (t *Trainer) step() error {
	t.trace = nil
	work := rowOverhead
	for _, l := range t.layers {
		work += len(l.weights)
	}
	for range max(1, maxStepWork/(work*max(t.config.Batch, tileRows))) {
		var err error
		switch {
		case t.trainStats.rowCount == len(t.order):
			err = t.evaluateBatch()
		case t.trace == nil:
			err = t.trainBatch()
		default:
			return t.saveFirstEpochWeights()
		}
		if err != nil {
			return err
		}
		if t.evalStats.rowCount == len(t.evalRows.Y) {
			return t.endEpoch()
		}
	}
	return t.saveFirstEpochWeights()
}

// saveFirstEpochWeights copies the current weights to best during the first epoch, so that a run
// stopped then keeps its progress.
func (t *Trainer) saveFirstEpochWeights() error {
	if t.progress.Steps > 0 {
		return nil
	}
	if !isBounded(t.computeMaxChange(t.epochStart)) {
		return t.newDivergedError()
	}
	t.copyWeightsTo(t.best)
	return nil
}

// trainBatch updates the weights from the next batch of training rows.
func (t *Trainer) trainBatch() error {
	if t.trainStats.rowCount == 0 && t.config.Order == Shuffled {
		t.rng.Shuffle(len(t.order), func(i, j int) { t.order[i], t.order[j] = t.order[j], t.order[i] })
	}
	rows := t.order[t.trainStats.rowCount:min(t.trainStats.rowCount+t.config.Batch, len(t.order))]
	for r, row := range rows {
		t.loadSample(r, t.data.Training, row)
	}
	if err := t.forward(len(rows)); err != nil {
		return err
	}
	for r, row := range rows {
		target := t.data.Training.Y[row]
		loss, predicted := t.computeOutputErrors(r, target)
		t.trainStats.add(loss, predicted, target)
	}
	if !isBounded(t.trainStats.loss) {
		return t.newDivergedError()
	}
	if t.updateCount == 0 {
		t.firstLoss = t.trainStats.meanLoss()
	}
	t.progress.Work += int64(len(rows))
	t.backpropagate(len(rows))
	if t.tracing {
		return t.traceUpdate(rows)
	}
	return t.updateWeights(len(rows))
}

// evaluateBatch adds the next batch of evalRows to evalStats and the confusion matrix.
func (t *Trainer) evaluateBatch() error {
	targets := t.evalRows.Y[t.evalStats.rowCount:min(t.evalStats.rowCount+t.config.Batch, len(t.evalRows.Y))]
	for r := range targets {
		t.loadSample(r, t.evalRows, t.evalStats.rowCount+r)
	}
	if err := t.forward(len(targets)); err != nil {
		return err
	}
	for r, target := range targets {
		loss, predicted := t.computeOutputErrors(r, target)
		if t.data.Classes > 0 {
			loss = min(loss, maxRowLoss)
			t.confusion[int(target)*t.data.Classes+predicted]++
		}
		t.evalStats.add(loss, predicted, target)
	}
	return nil
}

// loadSample copies the inputs of row into the batch at sampleIndex.
func (t *Trainer) loadSample(sampleIndex int, rows Rows, row int) {
	copy(t.layers[0].in.row(sampleIndex, t.data.Inputs), rows.X[row*t.data.Inputs:])
}
