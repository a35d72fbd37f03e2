package model

import (
	"idss/kb/method"
	"idss/kb/method/metrics"
	"idss/kb/method/scorecard"
)

// scorecardPredictor is the predictor for a scorecard.
type scorecardPredictor struct {
	Card scorecard.Card
	// PositiveClass is the rarer class, which a low score predicts.
	PositiveClass int
}

// maxRefitRows is the most rows for which adding the held-out ones measurably improves a scorecard.
const maxRefitRows = 50_000

// A scorecardRun fits a scorecard to the training rows, and then one to all the rows. The first is scored,
// and the second is kept. No setting is tuned, so the score is a fair estimate for both.
type scorecardRun struct {
	*scorecard.Run
	training *Training
	// firstPredictor is nil until the second fit has begun, and firstProgress is where the first ended.
	firstPredictor predictor
	firstProgress  method.Progress
}

func (t *Training) startScorecard() error {
	if target := t.template.Target; len(target.Levels) != 2 {
		return &ClassCountError{target.Name, len(target.Levels)}
	}
	run := &scorecardRun{training: t}
	for i, column := range t.data.Inputs {
		if run.needsRefit() {
			t.template.Inputs[i] = newField(column, t.listAllRows())
		}
		t.template.Inputs[i].MayBeUnknown = true
	}
	t.run = run
	t.newPredictor = run.buildPredictor
	return run.startFit(t.trainingRows)
}

func (r *scorecardRun) needsRefit() bool {
	t := r.training
	return r.firstPredictor == nil && len(t.heldOutRows) > 0 && len(t.trainingRows)+len(t.heldOutRows) <= maxRefitRows
}

func (r *scorecardRun) startFit(rows []int) error {
	t := r.training
	inputs := make([]scorecard.Column, len(t.data.Inputs))
	for i, column := range t.data.Inputs {
		inputs[i] = scorecard.Column{Values: column.Values, LevelCount: len(column.Levels)}
	}
	positiveClass := float64(t.template.Target.FindPositiveClass())
	labels := make([]float64, len(rows))
	for i, row := range rows {
		labels[i] = indicator(t.data.Target.Values[row] == positiveClass)
	}
	run, err := scorecard.New(t.config.scorecard, inputs, rows, labels)
	if err == nil {
		r.Run = run
	}
	return err
}

func (r *scorecardRun) buildPredictor() predictor {
	return &scorecardPredictor{*r.BuildCard(), r.training.template.Target.FindPositiveClass()}
}

// Step implements method.Run.
func (r *scorecardRun) Step() error {
	if r.Run.Progress().StopReason != method.Running && r.needsRefit() {
		r.firstPredictor = r.buildPredictor()
		r.firstProgress = r.Run.Progress()
		if err := r.startFit(r.training.listAllRows()); err != nil {
			return err
		}
	}
	return r.Run.Step()
}

// Progress implements method.Run.
func (r *scorecardRun) Progress() method.Progress {
	progress := r.Run.Progress()
	progress.Steps += r.firstProgress.Steps
	progress.Work += r.firstProgress.Work
	progress.Budget += r.firstProgress.Work
	if r.needsRefit() {
		progress.StopReason = method.Running
	}
	return progress
}

func (r *scorecardRun) getFirstPredictor() predictor { return r.firstPredictor }

func (p *scorecardPredictor) predict(row []float64) float64 {
	if p.Card.ComputeScore(row) < scorecard.GetCutoff() {
		return float64(p.PositiveClass)
	}
	return float64(1 - p.PositiveClass)
}

func (p *scorecardPredictor) predictProbability(row []float64, class int) float64 {
	if class == p.PositiveClass {
		return p.Card.ComputeProbability(row)
	}
	return 1 - p.Card.ComputeProbability(row)
}

func (p *scorecardPredictor) isValidFor(m *Model) bool {
	return m.countClasses() == 2 && isLevel(float64(p.PositiveClass), 2) && p.Card.IsValid(countLevels(m.Inputs))
}

// GetScorecard returns the card of a scorecard model, or nil for another method.
func (m *Model) GetScorecard() *scorecard.Card {
	if p, ok := m.predictor.(*scorecardPredictor); ok {
		return &p.Card
	}
	return nil
}

// A ScorecardSnapshot is the state of a scorecard's training.
type ScorecardSnapshot struct {
	Card          *scorecard.Card
	PositiveClass int
	HasMergedBins bool
	// ROC is measured on a sample of the training rows.
	ROC metrics.ROC
}

// TakeScorecardSnapshot returns the current state for display. The method must be Scorecard.
func (t *Training) TakeScorecardSnapshot() ScorecardSnapshot {
	m := t.buildUnscoredModel()
	return ScorecardSnapshot{
		Card: m.GetScorecard(), PositiveClass: m.Target.FindPositiveClass(), HasMergedBins: t.run.(*scorecardRun).HasMergedBins(),
		ROC: m.computeROC(t.data, sampleEvenly(t.trainingRows, maxScoredTrainingRows)),
	}
}
