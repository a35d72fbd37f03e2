package neural

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"idss/kb/catalog"
	"idss/kb/method"
)

// Config specifies a network and how to train it. Start from DefaultConfig or PerceptronConfig.
// Settings documents and range-checks every field except Seed.
type Config struct {
	Hidden     []int
	Activation Activation
	Loss       Loss
	Optimizer  Optimizer
	Rate       float64
	Decay      float64
	Batch      int
	Order      Order
	Seed       int64
	Weights    []float64
	Biases     []float64

	Epochs     int
	StallLimit int
	MinChange  float64
	ErrorRate  float64
}

type (
	// A Loss is the function that training minimizes. Regression always uses half the squared
	// error, and a perceptron uses the misclassification rate.
	Loss string
	// An Optimizer converts gradients to weight updates.
	Optimizer string
	// An Order is the order in which an epoch visits the rows.
	Order string
)

// Values of Loss, Optimizer and Order.
const (
	CrossEntropy Loss = "cross_entropy"
	Squared      Loss = "squared" // on logistic outputs, as in the textbooks

	Adam Optimizer = "adam"
	SGD  Optimizer = "sgd" // rate × error × input, as in the textbooks

	Shuffled   Order = "shuffled"
	Sequential Order = "written"
)

const (
	maxLayers  = 16
	maxUnits   = 4096
	maxBatch   = 1024
	maxWeights = 4_000_000
)

// DefaultConfig returns back-propagation settings that suit most tabular data.
func DefaultConfig() Config {
	return Config{
		Hidden: []int{128}, Activation: ReLU, Loss: CrossEntropy, Optimizer: Adam, Decay: 1,
		Batch: 32, Order: Shuffled, Seed: 1, Epochs: 1000, StallLimit: 20,
	}
}

// PerceptronConfig returns the settings for Rosenblatt's perceptron rule. The best weights seen
// are kept, so it also handles classes that are not linearly separable.
func PerceptronConfig() Config {
	c := DefaultConfig()
	c.Hidden = nil
	c.Activation = Step
	c.Optimizer = SGD
	c.Batch = 1
	c.StallLimit = 50
	return c
}

// Settings returns the settings bound to the fields of c.
func (c *Config) Settings() []method.Setting {
	return []method.Setting{
		bindList(&c.Hidden, "hidden", 1, maxUnits, catalog.DescribeHiddenLayers),
		method.BindChoice(&c.Activation, "activation", []Activation{ReLU, Logistic, Tanh, Step, Sign},
			catalog.DescribeActivation),
		method.BindChoice(&c.Loss, "loss", []Loss{CrossEntropy, Squared}, catalog.DescribeLoss),
		method.BindChoice(&c.Optimizer, "optimiser", []Optimizer{Adam, SGD}, catalog.DescribeOptimizer),
		method.BindFloat(&c.Rate, "rate", 0, 1000, catalog.DescribeLearningRate),
		method.BindFloat(&c.Decay, "decay", 0, 100, catalog.DescribeWeightDecay),
		method.BindInt(&c.Batch, "batch", 1, maxBatch, catalog.DescribeBatchSize),
		method.BindChoice(&c.Order, "order", []Order{Shuffled, Sequential}, catalog.DescribeRowOrder),
		bindList(&c.Weights, "weights", -1000, 1000, catalog.DescribeInitialWeights),
		bindList(&c.Biases, "biases", -1000, 1000, catalog.DescribeInitialBiases),
		method.BindInt(&c.Epochs, "epochs", 1, 10_000_000, catalog.DescribeMaxEpochs),
		method.BindInt(&c.StallLimit, "patience", 0, 10_000_000,
			catalog.DescribeEarlyStopping),
		method.BindFloat(&c.MinChange, "min_change", 0, 1000, catalog.DescribeMinChange),
		method.BindFloat(&c.ErrorRate, "error_rate", 0, 1, catalog.DescribeErrorRate),
	}
}

// bindList returns a Setting that stores a list of numbers in [lo, hi] in field. Brackets and
// commas are optional.
func bindList[T int | float64](field *[]T, name string, lo, hi T, description catalog.Message) method.Setting {
	constraint := catalog.ExpectNumberList
	if _, isInteger := any(lo).(int); isInteger {
		constraint = catalog.ExpectIntegerList
	}
	return method.Setting{
		Name: name, Description: description,
		Get: func() string { return strings.ReplaceAll(fmt.Sprint(*field), " ", ", ") },
		Set: func(text string) error {
			var items []T
			for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("[], \t\n", r) }) {
				x, err := strconv.ParseFloat(field, 64)
				if err != nil || x < float64(lo) || x > float64(hi) || float64(T(x)) != x {
					return method.SettingError{Constraint: constraint.Fill(lo, hi)}
				}
				items = append(items, T(x))
			}
			*field = items
			return nil
		},
	}
}

// listLayerWidths returns the number of units in each layer, starting with the inputs.
func (c Config) listLayerWidths(data Data) []int {
	return slices.Concat([]int{data.Inputs}, c.Hidden, []int{countOutputUnits(data.Classes)})
}

// validate returns an error if the settings are inconsistent with each other or with data.
func (c Config) validate(data Data) error {
	weights, biases, widths := 0, 0, c.listLayerWidths(data)
	for i, units := range widths[1:] {
		weights += widths[i] * units
		biases += units
	}
	switch {
	case c.Activation.isThreshold() && len(c.Hidden) > 0:
		return fmt.Errorf("activation %s has no gradient, so it can't train hidden layers: set hidden to [], or use logistic", c.Activation)
	case c.Activation.isThreshold() && data.Classes == 0:
		return errors.New("a perceptron learns classes, and this target is a number")
	case c.ErrorRate > 0 && data.Classes == 0:
		return errors.New("error_rate counts wrong classes, and this target is a number")
	case len(c.Hidden) > maxLayers:
		return fmt.Errorf("hidden has %d layers, and the most allowed is %d", len(c.Hidden), maxLayers)
	case weights > maxWeights:
		return fmt.Errorf("the network would have %d weights, and the most allowed is %d", weights, maxWeights)
	case len(c.Weights) > 0 && len(c.Weights) != weights:
		return fmt.Errorf("weights has %d numbers, and layers of %v units need %d", len(c.Weights), widths, weights)
	case len(c.Biases) > 0 && len(c.Biases) != biases:
		return fmt.Errorf("biases has %d numbers, and layers of %v units need %d", len(c.Biases), widths, biases)
	}
	return nil
}

// selectOutputActivation returns the activation of the output layer. classes is 0 for regression.
func (c Config) selectOutputActivation(classes int) Activation {
	switch {
	case classes == 0:
		return Linear
	case c.Activation.isThreshold():
		return c.Activation
	case classes == 2 || c.Loss == Squared:
		return Logistic
	}
	return Softmax
}

// getInitialRate returns Rate, or the optimizer's default if Rate is 0.
func (c Config) getInitialRate() float64 {
	switch {
	case c.Rate > 0:
		return c.Rate
	case c.Optimizer == Adam:
		return 0.005
	}
	return 0.05
}

// computeWeightDecay returns the weight decay per update, relative to the learning rate. It grows
// with the number of first-layer weights per batch, as does the risk of overfitting.
func (c Config) computeWeightDecay(data Data) float64 {
	const baseDecay, maxDecay = 0.0025, 2
	weights := data.Inputs * c.listLayerWidths(data)[1]
	return c.Decay * min(maxDecay, baseDecay*float64(weights)/float64(c.countBatches(data)))
}

// countBatches returns the number of updates in an epoch.
func (c Config) countBatches(data Data) int { return roundUp(len(data.Training.Y), c.Batch) / c.Batch }
