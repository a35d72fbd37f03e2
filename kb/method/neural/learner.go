package neural

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"

	"idss/kb/method"
)

// A batchLearner trains a network on one batch: forward, computeOutputErrors, backpropagate, then
// updateWeights.
type batchLearner struct {
	config      Config
	layers      []*trainingLayer
	gradients   [][]float32 // one panel-sized buffer per worker
	rate, decay float64
	updateCount int
	adam        adamStep
}

// minParallelWork is the smallest number of multiplications that justifies another worker.
const minParallelWork = 1 << 22

// newBatchLearner allocates the layers for config and data and a gradient buffer for each worker,
// and initializes the weights from rng.
func newBatchLearner(config Config, data Data, rng *rand.Rand) batchLearner {
	b := batchLearner{config: config, rate: config.getInitialRate(), decay: config.computeWeightDecay(data)}
	widths, in, largest := config.listLayerWidths(data), newOutputMatrix(config.Batch, data.Inputs), 0
	for i, units := range widths[1:] {
		activation := config.Activation
		if i == len(config.Hidden) {
			activation = config.selectOutputActivation(data.Classes)
		}
		l := newTrainingLayer(activation, in, widths[i], units, config.Batch)
		b.layers = append(b.layers, l)
		in = l.out
		largest = max(largest, l.panelSize())
	}
	for range runtime.GOMAXPROCS(0) {
		b.gradients = append(b.gradients, slices.Repeat([]float32{gradientFloor}, largest))
	}
	b.initWeights(rng)
	return b
}

// initWeights uses the configured weights and biases, or draws them from rng if none are given.
func (b *batchLearner) initWeights(rng *rand.Rand) {
	weights, biases := b.config.Weights, b.config.Biases
	for _, l := range b.layers {
		limit := l.computeInitLimit(l != b.getOutputLayer())
		for from := range l.inputCount + 1 {
			given := &weights
			if from == l.inputCount {
				given = &biases
			}
			for to := range l.unitCount {
				w := limit * (2*rng.Float64() - 1)
				if len(*given) > 0 {
					w, *given = (*given)[0], (*given)[1:]
				}
				l.weights[l.getWeightIndex(from, to)] = float32(w)
			}
		}
	}
}

func (b *batchLearner) getOutputLayer() *trainingLayer { return b.layers[len(b.layers)-1] }

// A panelJob processes panel p of a layer, and writes no memory shared with other panels.
type panelJob func(b *batchLearner, l *trainingLayer, panelIndex, sampleCount, worker int)

// forEachPanel runs job on every panel of l, in parallel if the work is large enough. Each worker
// starts at the same panel every time, for cache locality, and then takes any that are unclaimed.
func (b *batchLearner) forEachPanel(l *trainingLayer, sampleCount int, job panelJob) error {
	panels := l.countPanels()
	workers := min(len(b.gradients), panels, sampleCount*len(l.weights)/minParallelWork)
	if workers <= 1 {
		for panelIndex := range panels {
			job(b, l, panelIndex, sampleCount, 0)
		}
		return nil
	}
	claimed := make([]atomic.Bool, panels)
	return method.RunParallel(workers, func(worker int) {
		for i := range panels {
			if panelIndex := (worker*panels/workers + i) % panels; !claimed[panelIndex].Swap(true) {
				job(b, l, panelIndex, sampleCount, worker)
			}
		}
	})
}

// forward computes the outputs of all layers for the first sampleCount samples of the batch.
func (b *batchLearner) forward(sampleCount int) error {
	for _, l := range b.layers {
		clear(l.net.data)
		if err := b.forEachPanel(l, sampleCount, func(_ *batchLearner, l *trainingLayer, panelIndex, sampleCount, _ int) {
			l.forward(panelIndex, sampleCount)
		}); err != nil {
			return err
		}
		for r := range sampleCount {
			l.activation.apply(l.out.row(r, l.unitCount), l.net.row(r, l.unitCount))
		}
	}
	return nil
}

// computeOutputErrors sets the output layer's errors for the sample at sampleIndex. It returns the
// loss and, for classification, the predicted class.
func (b *batchLearner) computeOutputErrors(sampleIndex int, target float32) (loss float64, predicted int) {
	l := b.getOutputLayer()
	net, out, errs := l.net.row(sampleIndex, l.unitCount), l.out.row(sampleIndex, l.unitCount), l.errs.row(sampleIndex, l.unitCount)
	if l.activation == Linear {
		errs[0] = target - out[0]
		return halfSquaredError(errs), 0
	}
	class, predicted := int(target), selectClass(net)
	for i, o := range out {
		errs[i] = l.activation.getTargetOutput(i, l.unitCount, class) - o
	}
	switch {
	case l.activation.isThreshold():
		if predicted != class {
			loss = 1
		}
	case b.config.Loss == Squared:
		loss = halfSquaredError(errs)
		l.activation.scaleByDerivative(errs, out)
	default:
		loss = crossEntropy(net, out, class, predicted)
	}
	return loss, predicted
}

func halfSquaredError(errs []float32) (sum float64) {
	for _, e := range errs {
		sum += float64(e) * float64(e) / 2
	}
	return sum
}

// crossEntropy returns -ln(probability of class). It derives this from the probability of the
// predicted class, because any other may have underflowed to 0.
func crossEntropy(net, out []float32, class, predicted int) float64 {
	if len(net) == 1 {
		return float64(net[0]*float32(predicted-class)) - math.Log(float64(max(out[0], 1-out[0])))
	}
	return float64(net[predicted]-net[class]) - math.Log(float64(out[predicted]))
}

// backpropagate computes the errors of the hidden layers from those of the output layer.
func (b *batchLearner) backpropagate(sampleCount int) {
	for i := len(b.layers) - 1; i > 0; i-- {
		b.layers[i].backpropagate(b.layers[i-1], sampleCount)
	}
}

// updateWeights applies the optimizer to every layer. It may overwrite the batch's errors.
func (b *batchLearner) updateWeights(sampleCount int) error {
	b.updateCount++
	job := (*batchLearner).applySGD
	if b.config.Optimizer == Adam {
		job = (*batchLearner).applyAdam
		b.adam = newAdamStep(b.rate, b.decay, b.updateCount)
	}
	for _, l := range b.layers {
		if err := b.forEachPanel(l, sampleCount, job); err != nil {
			return err
		}
	}
	return nil
}

// applySGD updates one panel by the batch's mean gradient.
func (b *batchLearner) applySGD(l *trainingLayer, panelIndex, sampleCount, _ int) {
	scale := float32(b.rate) / float32(sampleCount)
	for r := range sampleCount {
		errs := l.errs.getPanelView(panelIndex).row(r, panelWidth)
		for i := range errs {
			errs[i] *= scale
		}
	}
	l.addGradient(l.slicePanel(l.weights, panelIndex), panelIndex, sampleCount)
}

// applyAdam updates one panel with Adam.
func (b *batchLearner) applyAdam(l *trainingLayer, panelIndex, sampleCount, worker int) {
	gradient := b.gradients[worker][:l.panelSize()]
	l.addGradient(gradient, panelIndex, sampleCount)
	b.adam.apply(l.slicePanel(l.weights, panelIndex), gradient, l.slicePanel(l.firstMoment, panelIndex), l.slicePanel(l.secondMoment, panelIndex))
}

// A snapshot is a copy of each layer's weights.
type snapshot [][]float32

func (b *batchLearner) copyWeightsTo(s snapshot) {
	for i, l := range b.layers {
		s[i] = append(s[i][:0], l.weights...)
	}
}

func (b *batchLearner) takeSnapshot() snapshot {
	s := make(snapshot, len(b.layers))
	b.copyWeightsTo(s)
	return s
}

// computeMaxChange returns the largest absolute difference between a current weight and its value
// in s. It is not finite if any weight is not finite.
func (b *batchLearner) computeMaxChange(s snapshot) float64 {
	var maxBits uint32 // absolute values order like their bit patterns, with NaN last
	for i, l := range b.layers {
		for j, w := range l.weights {
			maxBits = max(maxBits, math.Float32bits(w-s[i][j])&math.MaxInt32)
		}
	}
	return float64(math.Float32frombits(maxBits))
}
