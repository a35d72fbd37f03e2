// Package model is the common interface to all learning methods.
//
// Train takes a Config and a Dataset and returns a Training, a method.Run that can produce a Model
// after any step. This package holds out rows, encodes and scales columns using only the training
// rows, and scores the result; the packages that implement the methods see only numbers. Each
// method is an entry of methodSpecs, which gives the function that starts its run and the
// predictor that wraps its result.
//
// All values are float64: a number, a level index, or NaN for a missing value.
package model

import (
	"cmp"
	"math"
	"slices"

	"idss/kb/method/tree"
)

// A Model is a trained model. It is immutable and safe for concurrent use. An input row has one
// value for each of Inputs, in order, and may have NaN only where MayBeUnknown is set.
//
// A Model is stored with gob, which matches fields by name, so its exported fields and those of
// the structs under it must not be renamed.
type Model struct {
	Method      Method
	Fingerprint string // hash of the training data and settings
	Inputs      []Field
	Target      *Field // nil if there is none
	Report      Report

	predictor predictor
}

// A predictor holds the trained parameters of one method. Its exported fields are stored with gob.
type predictor interface {
	predict(row []float64) float64
	// isValidFor reports whether a decoded predictor is consistent with m, and so is safe to call.
	isValidFor(m *Model) bool
}

type probabilityPredictor interface {
	predictProbability(row []float64, class int) float64
}

type inputRecaller interface {
	recallInput(row []float64, input int) float64
}

// Predict returns the most probable target level, the predicted number, or a zero-based cluster
// index. It returns NaN for an associative memory without a target, and when inputs far outside
// the training range overflow a network.
func (m *Model) Predict(row []float64) float64 {
	if m.Target == nil && !m.Method.IsClustering() {
		return math.NaN()
	}
	return m.predictor.predict(row)
}

// PredictProbability returns the probability of the target level class. It returns NaN unless the
// method IsProbabilistic and class is a valid level.
func (m *Model) PredictProbability(row []float64, class int) float64 {
	if !m.Method.IsProbabilistic() || class < 0 || class >= m.countClasses() {
		return math.NaN()
	}
	return m.predictor.(probabilityPredictor).predictProbability(row, class)
}

// Recall returns the value of column input in the pattern recalled from row. Hopfield and BAM may
// correct a given value; Boltzmann only fills missing ones. It returns NaN unless the method
// IsAssociative and some training row had a value in that column.
func (m *Model) Recall(row []float64, input int) float64 {
	if !m.Method.IsAssociative() || len(m.Inputs[input].Typical) == 0 {
		return math.NaN()
	}
	return m.predictor.(inputRecaller).recallInput(row, input)
}

// CountClusters returns the number of clusters, or 0 if the method does not cluster.
func (m *Model) CountClusters() int {
	if g, ok := m.predictor.(interface{ countClusters() int }); ok {
		return g.countClusters()
	}
	return 0
}

// BuildTable returns a tree model as a decision table, or nil for other methods. Columns are
// indexes into Inputs, and exactly one row matches any input. In a range or set condition, a
// missing input is compared as its entry in imputedValues.
func (m *Model) BuildTable() (rows []tree.Row, imputedValues []float64) {
	if t, ok := m.predictor.(*treePredictor); ok {
		return t.Tree.BuildTable(countLevels(m.Inputs)), t.Tree.StandIns
	}
	return nil, nil
}

// IsCapped reports whether m is a tree that would have scored better without the limit on leaves.
func (m *Model) IsCapped() bool {
	t, ok := m.predictor.(*treePredictor)
	return ok && t.Tree.Capped
}

// listFields returns the inputs, followed by the target if there is one.
func (m *Model) listFields() []Field {
	if m.Target == nil {
		return m.Inputs
	}
	return append(slices.Clip(m.Inputs), *m.Target)
}

// countClasses returns the number of target levels, or 0 if the target is numeric or absent.
func (m *Model) countClasses() int {
	if m.Target == nil {
		return 0
	}
	return len(m.Target.Levels)
}

// A FeatureAttribution is the effect of one input: the model's output minus its mean output when
// that input is replaced by its Typical values.
type FeatureAttribution struct {
	Input  int
	Effect float64
}

// AttributeFeatures returns the nonzero attributions of Predict(row), by descending magnitude.
// Effects apply to the predicted number, or to the probability of the predicted level. For a
// non-probabilistic method, an effect is the fraction of replacements that change the prediction.
func (m *Model) AttributeFeatures(row []float64) []FeatureAttribution {
	prediction := m.Predict(row)
	switch {
	case math.IsNaN(prediction):
		return nil
	case m.Target != nil && m.countClasses() == 0:
		return m.computeAttributions(row, m.Predict)
	case m.Method.IsProbabilistic():
		return m.AttributeProbability(row, int(prediction))
	}
	return m.computeAttributions(row, func(row []float64) float64 { return indicator(m.Predict(row) == prediction) })
}

// AttributeProbability is like AttributeFeatures, for PredictProbability(row, class).
func (m *Model) AttributeProbability(row []float64, class int) []FeatureAttribution {
	return m.computeAttributions(row, func(row []float64) float64 { return m.PredictProbability(row, class) })
}

// AttributeRecall is like AttributeFeatures, for Recall(row, input).
func (m *Model) AttributeRecall(row []float64, input int) []FeatureAttribution {
	prediction := m.Recall(row, input)
	return m.computeAttributions(row, func(row []float64) float64 { return indicator(m.Recall(row, input) == prediction) })
}

// computeAttributions returns the nonzero effect of each input on predict(row), by descending
// magnitude.
func (m *Model) computeAttributions(row []float64, predict func(row []float64) float64) (attributions []FeatureAttribution) {
	output, perturbed := predict(row), slices.Clone(row)
	for i, f := range m.Inputs {
		if math.IsNaN(row[i]) && m.Method.ignoresUnknowns() {
			continue
		}
		effect, perturbedOutput := 0.0, 0.0
		for j, x := range f.Typical {
			if j == 0 || x != f.Typical[j-1] {
				perturbed[i] = x
				perturbedOutput = predict(perturbed)
			}
			effect += (output - perturbedOutput) / float64(len(f.Typical))
		}
		perturbed[i] = row[i]
		if math.Abs(effect) > 0 {
			attributions = append(attributions, FeatureAttribution{i, effect})
		}
	}
	slices.SortStableFunc(attributions, func(a, b FeatureAttribution) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) })
	return attributions
}

// indicator returns 1 if b is true, and otherwise 0.
func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
