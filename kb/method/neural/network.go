// Package neural trains layered networks on numeric matrices, by back-propagation or the
// perceptron rule. Inputs and a numeric target should be scaled to a standard deviation of about
// 1.
//
// A Trainer is a method.Run that produces a Network, which is data that can be stored, drawn and
// queried. Per-sample updates are batches of one, and a perceptron is a network without hidden
// layers, so there is one training loop. Nearly all the work is one matrix product, on weights
// stored in panels of 16 units. One worker processes a panel at a time and no sum is split between
// workers, so the number of cores never changes a result.
package neural

import "slices"

// A Network is a trained model, safe for concurrent use. It is stored with gob, so its exported
// fields must not be renamed. Call IsValid after decoding one.
type Network struct {
	Inputs  int
	Classes int     // 0 for regression
	Layers  []Layer // the hidden layers, then the outputs
}

// A Layer is a fully connected layer. Binary classification uses one output unit, which is high
// for class 1.
type Layer struct {
	Activation Activation
	Weights    []float32 // indexed by from*Units() + to
	Biases     []float32 // one per unit
}

// Units returns the number of units in l.
func (l Layer) Units() int { return len(l.Biases) }

// Weight returns the weight from unit from of the previous layer to unit to of l.
func (l Layer) Weight(from, to int) float32 { return l.Weights[from*l.Units()+to] }

// IsValid reports whether a decoded network is consistent, so that Predict is safe to call.
func (n *Network) IsValid() bool {
	if n.Inputs < 1 || len(n.Layers) == 0 || n.Classes < 0 || n.Classes == 1 {
		return false
	}
	width := n.Inputs
	for i, l := range n.Layers {
		allowed := differentiableActivations
		if i == len(n.Layers)-1 {
			allowed = listOutputActivations(n.Classes)
		}
		if !slices.Contains(allowed, l.Activation) || !l.hasInputCount(width) || !isAllFinite(l.Weights) || !isAllFinite(l.Biases) {
			return false
		}
		width = l.Units()
	}
	return width == countOutputUnits(n.Classes)
}

// hasInputCount reports whether l has exactly inputs weights per unit. It divides, because
// multiplying by an untrusted count could overflow.
func (l Layer) hasInputCount(inputs int) bool {
	return l.Units() > 0 && len(l.Weights)%l.Units() == 0 && len(l.Weights)/l.Units() == inputs
}

// ScratchSize returns the length of the scratch buffer that Predict requires.
func (n *Network) ScratchSize() int {
	size := n.Classes
	for _, l := range n.Layers {
		size += l.Units()
	}
	return size
}

// Predict returns the probability of each class, or the single predicted number, for a row of
// Inputs values. A perceptron's probabilities are 0 or 1. The result aliases scratch, and may be
// NaN or infinite if the inputs cause an overflow.
func (n *Network) Predict(row, scratch []float32) []float32 {
	for _, l := range n.Layers {
		net := scratch[:l.Units()]
		copy(net, l.Biases)
		for from, x := range row {
			if x != 0 {
				addScaled(net, x, l.Weights[from*len(net):])
			}
		}
		l.Activation.apply(net, net)
		row, scratch = net, scratch[len(net):]
	}
	if n.Classes == 0 {
		return row
	}
	probabilities := scratch[:n.Classes]
	if n.Classes == 2 {
		probabilities[1] = max(row[0], 0)
		probabilities[0] = 1 - probabilities[1]
		return probabilities
	}
	for class, out := range row {
		probabilities[class] = max(out, 0)
	}
	normalize(probabilities)
	return probabilities
}

func countOutputUnits(classes int) int {
	if classes > 2 {
		return classes
	}
	return 1
}

// listOutputActivations returns the activations that are valid in the output layer. classes is 0
// for regression.
func listOutputActivations(classes int) []Activation {
	switch classes {
	case 0:
		return []Activation{Linear}
	case 2:
		return []Activation{Logistic, Step, Sign}
	}
	return []Activation{Softmax, Logistic, Step, Sign}
}

func isAllFinite(xs []float32) bool {
	return !slices.ContainsFunc(xs, func(x float32) bool { return x*0 != 0 })
}
