package model

import (
	"math/rand/v2"
	"slices"

	"idss/kb/method"
	"idss/kb/method/neural"
)

// A Training is a method.Run that trains a Model. Its HeldOutLoss and Accuracy metrics use the
// validation rows that guide early stopping or pruning, never the rows of Report.HeldOut.
type Training struct {
	config                    Config
	data                      Dataset
	template                  Model // the model without its predictor and scores
	trainingRows, heldOutRows []int
	rng                       *rand.Rand // selects held-out and validation rows

	run               method.Run
	newPredictor      func() predictor
	trainer           *neural.Trainer // set only for layered networks
	fittedRows        []int           // the row of data for each of trainer's training rows
	hasValidationRows bool            // trainer has validation rows
	cachedModel       *Model          // the result of Model, until the next step
}

// A DivergedError from Step reports that a network's weights diverged.
type DivergedError = neural.DivergedError

// Train validates data and returns a run that has taken no steps. The run reads data without
// copying it.
func Train(config Config, data Dataset) (*Training, error) {
	if config.method.IsClustering() {
		data.Target = nil
	}
	if err := config.validateData(data); err != nil {
		return nil, err
	}
	data.duplicateGroups = new(data.findDuplicates())
	t := &Training{
		config: config, data: data, rng: rand.New(rand.NewPCG(uint64(config.seed), 1)),
		template: Model{Method: config.method, Fingerprint: computeFingerprint(config, data)},
	}
	usable := data.listUsableRows()
	heldOutFraction := config.heldOutFraction
	if len(usable) < minSplitRows && config.acceptsFewRows() && !config.hasInitialWeights() {
		heldOutFraction = 0
	}
	t.trainingRows, t.heldOutRows = data.splitStratified(usable, heldOutFraction, t.rng)
	if config.method == Linear && !data.canFitLinear(t.trainingRows) {
		t.trainingRows, t.heldOutRows = usable, nil
	}
	t.template.Report.HeldOutCopies = len(t.heldOutRows) - len(data.findDuplicates().SelectRepresentatives(t.heldOutRows))
	t.template.Report.Unlabelled = len(data.Inputs[0].Values) - len(usable)
	for _, column := range data.Inputs {
		t.template.Inputs = append(t.template.Inputs, newField(column, t.trainingRows))
	}
	if data.Target != nil {
		t.template.Target = new(newField(*data.Target, t.trainingRows))
	}
	if err := config.method.findSpec().start(t); err != nil {
		return nil, err
	}
	t.SetTracing(false)
	return t, nil
}

// validateData returns an error if the method cannot be trained on data.
func (c Config) validateData(data Dataset) error {
	if data.Target == nil && c.method.NeedsTarget() {
		return ErrNoTarget
	}
	if err := data.validate(); err != nil {
		return err
	}
	rows, minRows := data.listUsableRows(), c.getMinRows(data)
	switch {
	case len(rows) < minRows:
		return &TooFewRowsError{len(rows), minRows}
	case data.Target == nil:
		return nil
	case len(data.Target.Levels) == 0 && !c.method.SupportsRegression():
		return &NumericTargetError{c.method, data.Target.Name}
	}
	values := data.Target.collectValues(rows)
	if len(data.Target.Levels) == 1 || !c.hasInitialWeights() && slices.Min(values) == slices.Max(values) {
		return &SingleClassError{data.Target.Name, data.Target.formatValue(values[0])}
	}
	return nil
}

// hasInitialWeights reports whether a network starts from given weights, in which case one row is
// enough to train on.
func (c Config) hasInitialWeights() bool { return len(c.network.Weights) > 0 }

func (c Config) getMinRows(data Dataset) int {
	switch {
	case c.hasInitialWeights():
		return 1
	case data.Target == nil || c.heldOutFraction == 0 || c.acceptsFewRows():
		return 2
	}
	return minSplitRows
}

// minSplitRows is the least number of rows from which some are held out. A layered network or a linear model trains on
// all the rows of a smaller table, such as a truth table.
const minSplitRows = 10

func (c Config) acceptsFewRows() bool {
	return c.method == Backprop || c.method == Perceptron || c.method == Linear
}

// Step implements method.Run. After an error, Model still returns the best model so far.
func (t *Training) Step() error {
	t.cachedModel = nil
	return t.run.Step()
}

// Config returns the configuration passed to Train.
func (t *Training) Config() Config { return t.config }

// Progress implements method.Run.
func (t *Training) Progress() method.Progress { return t.run.Progress() }

// ListModelMetrics returns the metrics of Model, or nil if they are those of Progress. They differ for
// a network, which keeps its best epoch, and for a tree, which is pruned. The run must have stopped.
func (t *Training) ListModelMetrics() []method.Metric {
	if t.trainer != nil {
		return t.trainer.ListBestMetrics()
	}
	if run := t.GetTreeRun(); run != nil {
		return run.ListPrunedMetrics()
	}
	return nil
}

// Model returns the best model so far, with its Report. Scoring takes a pass over the held-out
// rows, so a live screen should use TakeSnapshot instead.
func (t *Training) Model() *Model {
	if t.cachedModel == nil {
		t.cachedModel = t.buildUnscoredModel()
		if t.data.Target != nil {
			t.cachedModel.Report.Training = t.cachedModel.computeScore(t.data, sampleEvenly(t.trainingRows, maxScoredTrainingRows))
			t.cachedModel.Report.HeldOut = t.getScoredModel(t.cachedModel).computeScore(t.data, t.heldOutRows)
		}
		t.cachedModel.Report.Rows = len(t.trainingRows)
		t.cachedModel.Report.Clusters = t.cachedModel.summarizeClusters(t.data, t.trainingRows)
	}
	return t.cachedModel
}

// listAllRows returns the training rows, followed by the held-out ones.
func (t *Training) listAllRows() []int { return slices.Concat(t.trainingRows, t.heldOutRows) }

// A refittingRun fits the training rows, and then the held-out ones too.
type refittingRun interface {
	// getFirstPredictor returns the fit of the training rows alone, or nil while that is the current one.
	getFirstPredictor() predictor
}

// getScoredModel returns the model whose quality the held-out rows measure: m itself, unless it was fitted
// to them too.
func (t *Training) getScoredModel(m *Model) *Model {
	if run, isRefitting := t.run.(refittingRun); isRefitting && run.getFirstPredictor() != nil {
		scored := *m
		scored.predictor = run.getFirstPredictor()
		return &scored
	}
	return m
}

func (t *Training) buildUnscoredModel() *Model {
	m := t.template
	m.predictor = t.newPredictor()
	return &m
}

// SetTracing makes each Step of a layered network a single update, recorded in
// NetworkSnapshot.Trace. It does not change the trained result, and has no effect on other methods.
func (t *Training) SetTracing(enabled bool) {
	if t.trainer != nil {
		t.trainer.SetTracing(enabled || t.IsWorkedExample())
	}
}

// IsWorkedExample reports whether the run is a network with given initial weights and a budget of
// at most 20 samples. Such a run is always traced.
func (t *Training) IsWorkedExample() bool {
	const maxExampleSamples = 20
	return t.config.hasInitialWeights() && t.Progress().Budget <= maxExampleSamples
}

// A Snapshot is a copy of the training state that a live screen shows besides the metrics. Fields
// that do not apply to the method are nil.
type Snapshot struct {
	Classes []string
	// Confusion is indexed by [true class][predicted class]. It counts the validation rows if
	// Validated is set, and otherwise some or all of the Rows training rows.
	Confusion [][]int
	Validated bool
	Rows      int
	Clusters  []Cluster // computed on a sample of the training rows
}

// TakeSnapshot returns the current state for display. Call it once per frame, not once per step.
func (t *Training) TakeSnapshot() Snapshot {
	const sampleSize = 300
	snapshot := Snapshot{Validated: t.hasValidationRows, Rows: len(t.trainingRows)}
	if t.template.Target != nil {
		snapshot.Classes = t.template.Target.Levels
	}
	if t.trainer != nil {
		snapshot.Confusion = t.trainer.Confusion()
		return snapshot
	}
	m, rows := t.buildUnscoredModel(), sampleEvenly(t.trainingRows, sampleSize)
	snapshot.Clusters = m.summarizeClusters(t.data, rows)
	if len(snapshot.Classes) > 0 {
		snapshot.Confusion = m.computeScore(t.data, rows).Confusion
	}
	return snapshot
}
