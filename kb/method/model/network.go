package model

import (
	"math"
	"slices"
	"sync"

	"idss/kb/catalog"
	"idss/kb/method"
	"idss/kb/method/neural"
)

// networkPredictor is the predictor for back-propagation and the perceptron.
type networkPredictor struct {
	Net    neural.Network
	Coding rowEncoding
	Target columnEncoding // the scaling of a numeric target

	scratch sync.Pool
}

const (
	maxNetworkUnits = 20_000
	// With fewer validation rows than this, early stopping would be dominated by noise.
	minValidationRows = 20
)

// A networkConfig extends neural.Config with the data preparation settings.
type networkConfig struct {
	neural.Config
	validationFraction float64
	scaling            scaling
}

type scaling string

const (
	scalingStandard scaling = "standard"
	scalingNone     scaling = "none"
)

func (c *networkConfig) bindSettings() []method.Setting {
	return append([]method.Setting{
		method.BindFloat(&c.validationFraction, "validation", 0, 0.5, catalog.DescribeValidation),
		method.BindChoice(&c.scaling, "scaling", []scaling{scalingStandard, scalingNone}, catalog.DescribeScaling),
	}, c.Settings()...)
}

// startNetwork splits off validation rows, encodes the data and creates the neural trainer.
func (t *Training) startNetwork() (err error) {
	config := t.config.network
	c, target := newStandardEncoding(t.template.Inputs, config.scaling), newLinearEncoding(0, 1)
	if err := c.checkSize(len(t.trainingRows), maxNetworkUnits); err != nil {
		return err
	}
	if t.template.countClasses() == 0 {
		target = config.scaling.newColumnEncoding(t.template.Target)
	}
	trainingRows, validationRows := t.data.splitStratified(t.trainingRows, config.validationFraction, t.rng)
	if len(validationRows) < minValidationRows {
		trainingRows, validationRows = t.trainingRows, nil
	}
	t.fittedRows = trainingRows
	config.Seed = t.config.seed
	t.hasValidationRows = validationRows != nil
	t.trainer, err = neural.New(config.Config, neural.Data{
		Inputs: c.countUnits(), Classes: t.template.countClasses(),
		Training: encodeSamples(t.data, trainingRows, c, target), HeldOut: encodeSamples(t.data, validationRows, c, target),
	})
	t.run = t.trainer
	t.newPredictor = func() predictor { return &networkPredictor{Net: *t.trainer.Best(), Coding: c, Target: target} }
	return err
}

// encodeSamples encodes the inputs and target of the given rows of data as training samples.
func encodeSamples(data Dataset, rows []int, c rowEncoding, target columnEncoding) neural.Rows {
	s := neural.Rows{X: make([]float32, 0, len(rows)*c.countUnits())}
	var row []float64
	for _, r := range rows {
		row = data.copyRow(r, row)
		s.X = encodeRow(c, row, 0, s.X)
		s.Y = append(s.Y, float32((data.Target.Values[r]-target.Shift)/target.Scale))
	}
	return s
}

// runForward runs the network on row and returns read(outputs), or NaN if an output is not finite.
// read must not retain outputs.
func (n *networkPredictor) runForward(row []float64, read func(outputs []float32) float64) float64 {
	scratch, ok := n.scratch.Get().(*[]float32)
	if !ok {
		scratch = new(make([]float32, n.Net.Inputs+n.Net.ScratchSize()))
	}
	defer n.scratch.Put(scratch)
	outputs := n.Net.Predict(encodeRow(n.Coding, row, 0, (*scratch)[:0]), (*scratch)[n.Net.Inputs:])
	if slices.ContainsFunc(outputs, func(x float32) bool { return x*0 != 0 }) {
		return math.NaN()
	}
	return read(outputs)
}

func (n *networkPredictor) predict(row []float64) float64 {
	return n.runForward(row, func(outputs []float32) float64 {
		if n.Net.Classes == 0 {
			return float64(outputs[0])*n.Target.Scale + n.Target.Shift
		}
		return float64(argmax(outputs))
	})
}

func (n *networkPredictor) predictProbability(row []float64, class int) float64 {
	return n.runForward(row, func(outputs []float32) float64 { return float64(outputs[class]) })
}

func (n *networkPredictor) isValidFor(m *Model) bool {
	return n.Net.IsValid() && n.Net.Classes == m.countClasses() &&
		len(n.Coding) == len(m.Inputs) && n.Coding.countUnits() == n.Net.Inputs
}
