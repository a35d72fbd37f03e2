package neural

import (
	"math"
	"slices"
)

// An Activation is the function from a layer's net inputs to its outputs.
type Activation string

// Activation functions. In a perceptron with one unit per class, only the unit with the greatest
// net input fires.
const (
	ReLU     Activation = "relu"
	Logistic Activation = "logistic"
	Tanh     Activation = "tanh"
	Step     Activation = "step"    // perceptron: 1 above zero, else 0
	Sign     Activation = "sign"    // perceptron: 1 above zero, else -1
	Linear   Activation = "linear"  // regression output
	Softmax  Activation = "softmax" // output for three or more classes
)

// differentiableActivations are those allowed in hidden layers.
var differentiableActivations = []Activation{ReLU, Logistic, Tanh}

// isThreshold reports whether a is a perceptron's threshold function.
func (a Activation) isThreshold() bool { return a == Step || a == Sign }

// getOffValue returns the target output of a unit for a sample of another class.
func (a Activation) getOffValue() float32 {
	if a == Sign {
		return -1
	}
	return 0
}

// apply writes the activation of net to out, which may be the same slice.
func (a Activation) apply(out, net []float32) {
	out = out[:len(net)]
	switch a {
	case ReLU:
		for i, x := range net {
			out[i] = selectIfPositive(x, x)
		}
	case Logistic:
		for i, x := range net {
			out[i] = 1 / (1 + clampedExp(-x))
		}
	case Tanh:
		for i, x := range net {
			out[i] = 2/(1+clampedExp(-2*x)) - 1
		}
	case Step, Sign:
		class := selectClass(net)
		for i := range out {
			out[i] = a.getTargetOutput(i, len(out), class)
		}
	case Linear:
		copy(out, net)
	case Softmax:
		top := slices.Max(net)
		for i, x := range net {
			out[i] = clampedExp(x - top)
		}
		normalize(out)
	}
}

// scaleByDerivative multiplies each element of errs by the activation's derivative at the
// corresponding element of out.
func (a Activation) scaleByDerivative(errs, out []float32) {
	errs = errs[:len(out)]
	switch a {
	case ReLU:
		for i, o := range out {
			errs[i] = selectIfPositive(o, errs[i])
		}
	case Logistic:
		for i, o := range out {
			errs[i] *= o * (1 - o)
		}
	case Tanh:
		for i, o := range out {
			errs[i] *= 1 - o*o
		}
	}
}

// getTargetOutput returns the target output of unit, one of unitCount, for a sample of class. A
// single output unit represents class 1.
func (a Activation) getTargetOutput(unit, unitCount, class int) float32 {
	if unitCount == 1 {
		unit = 1
	}
	if unit == class {
		return 1
	}
	return a.getOffValue()
}

// selectClass returns the class predicted by the output layer's net inputs.
func selectClass(net []float32) int {
	if len(net) == 1 && net[0] > 0 {
		return 1
	}
	class := 0
	for i, x := range net {
		if x > net[class] {
			class = i
		}
	}
	return class
}

// selectIfPositive returns y if x > 0, and otherwise 0. It operates on the bits so that it
// compiles without a branch, which would be mispredicted half the time.
func selectIfPositive(x, y float32) float32 {
	bits := math.Float32bits(y)
	if int32(math.Float32bits(x)) <= 0 {
		bits = 0
	}
	return math.Float32frombits(bits)
}

// clampedExp returns exp(x) with x clamped to ±30, which avoids infinities and slow subnormal
// numbers.
func clampedExp(x float32) float32 {
	const limit = 30
	switch {
	case x > limit:
		x = limit
	case x < -limit:
		x = -limit
	}
	return float32(math.Exp(float64(x)))
}

// normalize scales xs in place to sum to 1.
func normalize(xs []float32) {
	var sum float32
	for _, x := range xs {
		sum += x
	}
	for i := range xs {
		xs[i] /= sum
	}
}
