package neural

import (
	"slices"

	"idss/kb/method"
)

// An UpdateTrace records one weight update in full.
type UpdateTrace struct {
	// BatchSize is the number of samples in the update. The other fields describe the first
	// sample, except that the weight changes are for the whole batch.
	BatchSize int
	Row       int // zero-based index among the training rows
	Inputs    []float32
	Target    float32
	Layers    []LayerTrace // the hidden layers, then the outputs
	// TargetOutputs holds the value that Target requires of each output unit.
	TargetOutputs []float32
	// Rate is the learning rate that was applied, which for Adam includes the bias correction.
	// DecayFactor multiplied each weight, and is 1 for SGD.
	Rate, DecayFactor float32
}

// A LayerTrace holds the net input, output and error of each unit, and the weights before and
// after the update. Errors have the textbook sign: under SGD a weight increases by rate × error ×
// input.
type LayerTrace struct {
	Net, Output, Error []float32
	Before, After      Layer
	// MeanGradient holds the batch's mean of error × input for each weight and bias.
	MeanGradient Layer
	// FirstMoment and SecondMoment hold Adam's moving averages after the update.
	FirstMoment, SecondMoment Layer
}

// SetTracing makes each Step perform a single update and record an UpdateTrace. With a batch size
// of 1, that is one sample. Tracing does not change the trained result.
func (t *Trainer) SetTracing(enabled bool) { t.tracing = enabled }

// LastTrace returns the trace of the last Step, or nil if it was not traced.
func (t *Trainer) LastTrace() *UpdateTrace { return t.trace }

// traceUpdate calls updateWeights for the batch of rows and records the trace.
func (t *Trainer) traceUpdate(rows []int) error {
	first := t.layers[0]
	t.trace = &UpdateTrace{
		BatchSize: len(rows), Row: rows[0],
		Inputs: slices.Clone(first.in.row(0, first.inputCount)), Target: t.data.Training.Y[rows[0]],
	}
	for _, l := range t.layers {
		copyFirstRow := func(m matrix) []float32 { return slices.Clone(m.row(0, l.unitCount)) }
		t.trace.Layers = append(t.trace.Layers, LayerTrace{
			Net: copyFirstRow(l.net), Output: copyFirstRow(l.out), Error: copyFirstRow(l.errs), Before: l.exportLayer(l.weights),
			MeanGradient: l.computeMeanGradient(len(rows)),
		})
	}
	err := t.updateWeights(len(rows))
	for i, l := range t.layers {
		t.trace.Layers[i].After = l.exportLayer(l.weights)
		t.trace.Layers[i].FirstMoment = l.exportLayer(l.firstMoment)
		t.trace.Layers[i].SecondMoment = l.exportLayer(l.secondMoment)
	}
	t.trace.TargetOutputs = t.getOutputLayer().listTargetOutputs(t.trace.Target)
	t.trace.Rate, t.trace.DecayFactor = float32(t.rate), 1
	if t.config.Optimizer == Adam {
		t.trace.Rate, t.trace.DecayFactor = t.adam.rate, t.adam.decayFactor
	}
	return err
}

// computeMeanGradient returns the mean of input × error over the first sampleCount samples.
func (l *trainingLayer) computeMeanGradient(sampleCount int) Layer {
	gradient := make([]float32, len(l.weights))
	for panelIndex := range l.countPanels() {
		l.addGradient(l.slicePanel(gradient, panelIndex), panelIndex, sampleCount)
	}
	for i := range gradient {
		gradient[i] /= float32(sampleCount)
	}
	return l.exportLayer(gradient)
}

// listTargetOutputs returns the value that target requires of each unit of l, an output layer.
func (l *trainingLayer) listTargetOutputs(target float32) []float32 {
	if l.activation == Linear {
		return []float32{target}
	}
	outputs := make([]float32, l.unitCount)
	for i := range outputs {
		outputs[i] = l.activation.getTargetOutput(i, l.unitCount, int(target))
	}
	return outputs
}

// ListLayerWidths returns the number of units in each layer, starting with the inputs.
func (t *Trainer) ListLayerWidths() []int { return t.config.listLayerWidths(t.data) }

// CountWeights returns the number of weights, excluding biases.
func (t *Trainer) CountWeights() (count int) {
	for _, l := range t.layers {
		count += l.inputCount * l.unitCount
	}
	return count
}

// CopyLayers returns the weights between the first unitLimit units of each layer: the current ones,
// or those of Best once the run has stopped.
func (t *Trainer) CopyLayers(unitLimit int) (layers []Layer) {
	for i, l := range t.layers {
		weights := l.weights
		if t.progress.StopReason != method.Running {
			weights = t.best[i]
		}
		layers = append(layers, l.exportUnits(weights, min(l.inputCount, unitLimit), min(l.unitCount, unitLimit)))
	}
	return layers
}

// AdamEpsilon is added to the root of the second moment, by which Adam divides.
const AdamEpsilon = epsilon
