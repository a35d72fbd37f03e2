package model

import (
	"math"

	"idss/kb/method/metrics"
)

// A Report holds the evaluation results of a model.
type Report struct {
	Rows       int // training rows
	Unlabelled int // rows excluded because their target is missing
	// HeldOutCopies counts the held-out rows that are copies of another, and so add no evidence.
	HeldOutCopies int
	// HeldOut is the score on rows not used for fitting, scaling, early stopping or pruning; its
	// Rows is 0 if there were none. Training is the score on training rows, and is optimistic.
	HeldOut, Training Score
	Clusters          []Cluster
}

// maxScoredTrainingRows limits the sample on which Report.Training is computed.
const maxScoredTrainingRows = 2000

// A Score compares a model with a baseline that always predicts the most frequent level, or the
// mean, of the training rows.
type Score struct {
	Rows                       int
	Accuracy, BaselineAccuracy float64 // classification: fraction correct
	Error, BaselineError       float64 // regression: root mean squared error
	Confusion                  [][]int // indexed by [true level][predicted level]
	// AUC and KS measure how well the model ranks two classes. HasRanking is false, and they are 0, for
	// another target, for rows of one class, and in a model that an earlier version stored.
	AUC, KS    float64
	HasRanking bool
}

// A Cluster summarizes the rows assigned to one cluster.
type Cluster struct {
	Rows int
	// Centre holds the mean or most frequent level of each input, or NaN if all its values are
	// missing.
	Centre []float64
}

// computeScore evaluates the model and its baseline on rows: by accuracy and a confusion matrix for
// classes, and otherwise by root-mean-square error.
func (m *Model) computeScore(data Dataset, rows []int) Score {
	s := Score{Rows: len(rows)}
	if len(rows) == 0 {
		return s
	}
	for range m.countClasses() {
		s.Confusion = append(s.Confusion, make([]int, m.countClasses()))
	}
	var row []float64
	var correctCount, baselineCorrectCount, squaredError, baselineSquaredError float64
	baseline := m.Target.PredictBaseline()
	for _, r := range rows {
		row = data.copyRow(r, row)
		expected, actual := data.Target.Values[r], m.Predict(row)
		correctCount += indicator(actual == expected)
		baselineCorrectCount += indicator(baseline == expected)
		squaredError += (actual - expected) * (actual - expected)
		baselineSquaredError += (baseline - expected) * (baseline - expected)
		if isLevel(actual, m.countClasses()) {
			s.Confusion[int(expected)][int(actual)]++
		}
	}
	if n := float64(len(rows)); m.countClasses() > 0 {
		s.Accuracy, s.BaselineAccuracy = correctCount/n, baselineCorrectCount/n
	} else {
		s.Error, s.BaselineError = math.Sqrt(squaredError/n), math.Sqrt(baselineSquaredError/n)
	}
	if m.countClasses() == 2 {
		s.setRanking(m.computeROC(data, rows))
	}
	return s
}

func (s *Score) setRanking(roc metrics.ROC) {
	if auc := roc.AUC(); !math.IsNaN(auc) {
		s.AUC, s.KS, s.HasRanking = auc, roc.KS(), true
	}
}

// computeROC ranks the given rows of data by the model's estimate for the rarer of its two classes.
func (m *Model) computeROC(data Dataset, rows []int) metrics.ROC {
	scores, isRare := make([]float64, 0, len(rows)), make([]bool, 0, len(rows))
	class := m.Target.FindPositiveClass()
	var row []float64
	for _, r := range rows {
		row = data.copyRow(r, row)
		if score := m.estimateClass(row, class); !math.IsNaN(score) {
			scores = append(scores, score)
			isRare = append(isRare, data.Target.Values[r] == float64(class))
		}
	}
	return metrics.NewROC(scores, isRare)
}

// estimateClass returns the probability of class or, for a method that has none, 1 if it predicts class
// and otherwise 0.
func (m *Model) estimateClass(row []float64, class int) float64 {
	if m.Method.IsProbabilistic() {
		return m.PredictProbability(row, class)
	}
	return indicator(m.Predict(row) == float64(class))
}

// summarizeClusters assigns the given rows of data to clusters and summarizes each. It returns nil
// if m does not cluster.
func (m *Model) summarizeClusters(data Dataset, rows []int) (clusters []Cluster) {
	if m.CountClusters() == 0 {
		return nil
	}
	members := make([][]int, m.CountClusters())
	var row []float64
	for _, r := range rows {
		row = data.copyRow(r, row)
		index := int(m.Predict(row))
		members[index] = append(members[index], r)
	}
	for _, rows := range members {
		c := Cluster{Rows: len(rows)}
		for _, column := range data.Inputs {
			center := math.NaN()
			if f := newField(column, rows); len(f.Typical) > 0 {
				center = f.PredictBaseline()
			}
			c.Centre = append(c.Centre, center)
		}
		clusters = append(clusters, c)
	}
	return clusters
}
