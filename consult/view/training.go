package view

import "idss/kb/figure"

// A TrainedModel summarizes a training. The parts that do not apply to its method are nil.
type TrainedModel struct {
	Method, Quality string
	// HeldOut counts the predictions for the held-out rows.
	HeldOut *ConfusionMatrix
	// Parameters lists the clusters, a scorecard's attributes or a regression's coefficients.
	Parameters *figure.Table
	// Trace shows the last weight update of a worked example.
	Trace Content
}

// A ConfusionMatrix counts a classifier's predictions.
type ConfusionMatrix struct {
	// Caption says which rows were counted, or is "".
	Caption string
	Classes []string
	// Counts is indexed by [true class][predicted class].
	Counts [][]int
}

// A WeightUpdate traces one training step of a neural network.
type WeightUpdate struct {
	// Heading names the sample. Note explains a batch, or why there is no update to show.
	Heading, Note string
	// Units has each unit's net input, output and error, and Changes each weight's change. Both are
	// empty if Heading is "".
	Units, Changes figure.Table
	// Weights has a table for each layer, before the first update.
	Weights []figure.Table
}

func (ConfusionMatrix) isContent() {}
func (WeightUpdate) isContent()    {}
