package neural

import "math"

// A trainingLayer is a Layer in the memory layout used for training, with the state of one batch.
// Biases are stored as the weights of an extra input that is always 1.
type trainingLayer struct {
	activation            Activation
	inputCount, unitCount int
	// The weights of each panel of units are contiguous, with one row per input.
	weights                   []float32
	firstMoment, secondMoment []float32 // Adam's moving averages, in the same layout
	transposed                matrix    // one row of weights per unit, for backpropagation
	// These have one row per sample. in is the previous layer's out.
	in, net, out, errs matrix
}

// newOutputMatrix returns a matrix for a layer's outputs, with an extra column of ones for the
// next layer's biases.
func newOutputMatrix(batchSize, units int) matrix {
	m := newMatrix(batchSize, units+1)
	for r := range batchSize {
		m.row(r, units+1)[units] = 1
	}
	return m
}

func newTrainingLayer(activation Activation, in matrix, inputs, units, batchSize int) *trainingLayer {
	l := &trainingLayer{
		activation: activation, inputCount: inputs, unitCount: units, transposed: newMatrix(units, inputs),
		in: in, net: newMatrix(batchSize, units), out: newOutputMatrix(batchSize, units), errs: newMatrix(batchSize, units),
	}
	size := l.countPanels() * l.panelSize()
	l.weights = make([]float32, size)
	l.firstMoment = make([]float32, size)
	l.secondMoment = make([]float32, size)
	return l
}

func (l *trainingLayer) countPanels() int { return roundUp(l.unitCount, panelWidth) / panelWidth }
func (l *trainingLayer) panelSize() int   { return roundUp(l.inputCount+1, tileRows) * panelWidth }

// slicePanel returns the part of values, which are weights or moments, that belongs to panelIndex.
func (l *trainingLayer) slicePanel(values []float32, panelIndex int) []float32 {
	return values[panelIndex*l.panelSize():][:l.panelSize()]
}

// getWeightIndex returns the index of the weight from input from to unit to. The bias has from ==
// inputCount.
func (l *trainingLayer) getWeightIndex(from, to int) int {
	return to/panelWidth*l.panelSize() + from*panelWidth + to%panelWidth
}

// computeInitLimit returns the bound of the uniform initial weights, by Glorot and Bengio's rule.
// It is 0 for a perceptron.
func (l *trainingLayer) computeInitLimit(isHidden bool) float64 {
	limit := math.Sqrt(6 / float64(l.inputCount+l.unitCount))
	switch {
	case l.activation.isThreshold():
		return 0
	case l.activation == Logistic && isHidden:
		return 4 * limit
	}
	return limit
}

// forward computes the net inputs of one panel for sampleCount samples.
func (l *trainingLayer) forward(panelIndex, sampleCount int) {
	net := product{
		c: l.net.getPanelView(panelIndex), a: l.in.data, rowStride: l.in.stride, columnStride: 1,
		b: matrix{l.slicePanel(l.weights, panelIndex), panelWidth}, rows: sampleCount, depth: l.inputCount + 1,
	}
	net.accumulate()
}

// backpropagate computes the errors of the previous layer from the errors of l.
func (l *trainingLayer) backpropagate(previous *trainingLayer, sampleCount int) {
	for to := range l.unitCount {
		weights, row := l.weights[l.getWeightIndex(0, to):], l.transposed.row(to, l.inputCount)
		for from := range row {
			row[from] = weights[from*panelWidth]
		}
	}
	clear(previous.errs.data)
	for panelIndex := range previous.countPanels() {
		errs := product{
			c: previous.errs.getPanelView(panelIndex), a: l.errs.data, rowStride: l.errs.stride, columnStride: 1,
			b: l.transposed.getPanelView(panelIndex), rows: sampleCount, depth: l.unitCount,
		}
		errs.accumulate()
	}
	for r := range sampleCount {
		previous.activation.scaleByDerivative(previous.errs.row(r, previous.unitCount), previous.out.row(r, previous.unitCount))
	}
}

// addGradient adds input × error, summed over sampleCount samples, to sum, which has the layout of
// one panel.
func (l *trainingLayer) addGradient(sum []float32, panelIndex, sampleCount int) {
	gradient := product{
		c: matrix{sum, panelWidth}, a: l.in.data, rowStride: 1, columnStride: l.in.stride,
		b: l.errs.getPanelView(panelIndex), rows: l.inputCount + 1, depth: sampleCount,
	}
	gradient.accumulate()
}

// exportLayer converts weights from the training layout of l to a Layer.
func (l *trainingLayer) exportLayer(weights []float32) Layer {
	return l.exportUnits(weights, l.inputCount, l.unitCount)
}

// exportUnits is like exportLayer for only the first inputCount inputs and unitCount units.
func (l *trainingLayer) exportUnits(weights []float32, inputCount, unitCount int) Layer {
	layer := Layer{Activation: l.activation, Weights: make([]float32, 0, inputCount*unitCount), Biases: make([]float32, unitCount)}
	for from := range inputCount {
		for to := range unitCount {
			layer.Weights = append(layer.Weights, weights[l.getWeightIndex(from, to)])
		}
	}
	for to := range unitCount {
		layer.Biases[to] = weights[l.getWeightIndex(l.inputCount, to)]
	}
	return layer
}
