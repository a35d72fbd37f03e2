package model

import (
	"fmt"
	"math"
	"slices"

	"idss/kb/method/classic"
)

// Size limits. A Hopfield network has quadratically many weights in its units, and a recall scans
// every pattern.
const (
	maxMemoryUnits = 1000
	maxPatterns    = 5000
)

// disableHoldout makes a method train on all rows by default.
func disableHoldout(config *Config) { config.heldOutFraction = 0 }

// encodeTrainingPatterns encodes the inputs of the training rows as binary patterns, followed by
// the target if withTarget is set. It marks every input as MayBeUnknown.
func (t *Training) encodeTrainingPatterns(withTarget bool) (rowEncoding, [][]float64, error) {
	for i := range t.template.Inputs {
		t.template.Inputs[i].MayBeUnknown = true
	}
	data, fields := t.data, t.template.Inputs
	if withTarget {
		data, fields = Dataset{Inputs: data.listColumns()}, t.template.listFields()
	}
	c := newBinaryEncoding(fields, data, t.trainingRows)
	patterns, err := c.encodePatterns(data, t.trainingRows, maxMemoryUnits)
	return c, patterns, err
}

// An associativeNetwork returns the index and values of the stored pattern most similar to a cue.
type associativeNetwork interface {
	Recall(cue []float64) (index int, pattern []float64)
	Count() int
	IsValid(units int) bool
}

// memoryPredictor is the predictor for Hopfield networks and BAM.
type memoryPredictor[N associativeNetwork] struct {
	Net    N
	Coding rowEncoding
	Names  []float64 // the target level of each stored pattern
}

func (m *memoryPredictor[N]) predict(row []float64) float64 {
	index, _ := m.Net.Recall(m.Coding.encodePattern(row))
	return m.Names[index]
}

func (m *memoryPredictor[N]) recallInput(row []float64, input int) float64 {
	_, pattern := m.Net.Recall(m.Coding.encodePattern(row))
	return m.Coding.decodeValue(pattern, input)
}

func (m *memoryPredictor[N]) isValidFor(model *Model) bool {
	isInvalidLabel := func(x float64) bool { return !isLevel(x, model.countClasses()) }
	hasLabels := len(m.Names) >= m.Net.Count() && !slices.ContainsFunc(m.Names, isInvalidLabel)
	return m.Coding.isDecodable(model.Inputs) && m.Net.IsValid(m.Coding.countUnits()) && (model.Target == nil || hasLabels)
}

// startHopfield starts a run that stores each distinct pattern once, labeled with its most
// frequent target level.
func (t *Training) startHopfield() error {
	c, patterns, err := t.encodeTrainingPatterns(false)
	if err != nil {
		return err
	}
	var distinct [][]float64
	var members [][]int
	indexes := map[string]int{}
	for i, p := range patterns {
		key := fmt.Sprint(p)
		if _, seen := indexes[key]; !seen {
			indexes[key] = len(distinct)
			distinct = append(distinct, p)
			members = append(members, nil)
		}
		members[indexes[key]] = append(members[indexes[key]], t.trainingRows[i])
	}
	if len(distinct) > maxPatterns {
		return &TooLargeError{Patterns, len(distinct), maxPatterns}
	}
	var labels []float64
	for _, rows := range members {
		if t.data.Target != nil {
			labels = append(labels, new(newField(*t.data.Target, rows)).PredictBaseline())
		}
	}
	run := classic.TrainHopfield(distinct)
	t.run = t.newHopfieldRun(run, c, distinct, labels)
	t.newPredictor = func() predictor { return &memoryPredictor[*classic.Hopfield]{run.Network(), c, labels} }
	return nil
}

// startBAM starts a run with one label unit for each target level that occurs in the training
// rows.
func (t *Training) startBAM() error {
	c, patterns, err := t.encodeTrainingPatterns(false)
	if err != nil {
		return err
	}
	var labels []float64
	var units []int
	for _, level := range t.data.Target.collectValues(t.trainingRows) {
		if !slices.Contains(labels, level) {
			labels = append(labels, level)
		}
		units = append(units, slices.Index(labels, level))
	}
	run := classic.TrainBAM(patterns, units, len(labels))
	t.run = t.newBAMRun(run, c, patterns, labels)
	t.newPredictor = func() predictor { return &memoryPredictor[*classic.BAM]{run.Network(), c, labels} }
	return nil
}

// boltzmannPredictor is the predictor for a Boltzmann machine. It treats the target, if any, as a
// last column to be inferred.
type boltzmannPredictor struct {
	Net    classic.Boltzmann
	Coding rowEncoding
}

func (t *Training) startBoltzmann() error {
	c, patterns, err := t.encodeTrainingPatterns(true)
	if err != nil {
		return err
	}
	run := classic.TrainBoltzmann(t.config.boltzmann, patterns, uint64(t.config.seed))
	t.run = t.newBoltzmannRun(run, c)
	t.newPredictor = func() predictor { return &boltzmannPredictor{*run.Network(), c} }
	return nil
}

// completeRow returns the activation probabilities of all units given row, with the target
// unknown.
func (b *boltzmannPredictor) completeRow(row []float64) []float64 {
	return b.Net.CompletePattern(b.Coding.encodePattern(append(slices.Clip(row), math.NaN())))
}

func (b *boltzmannPredictor) predict(row []float64) float64 {
	return b.Coding.decodeValue(b.completeRow(row), len(row))
}

func (b *boltzmannPredictor) recallInput(row []float64, input int) float64 {
	if !math.IsNaN(row[input]) {
		return row[input]
	}
	return b.Coding.decodeValue(b.completeRow(row), input)
}

func (b *boltzmannPredictor) predictProbability(row []float64, class int) float64 {
	activations, total := b.Coding.decodeActivations(b.completeRow(row), len(row)), 0.0
	for _, activation := range activations {
		total += activation
	}
	return activations[class] / total
}

func (b *boltzmannPredictor) isValidFor(m *Model) bool {
	return b.Coding.isDecodable(m.listFields()) && b.Net.IsValid(b.Coding.countUnits())
}
