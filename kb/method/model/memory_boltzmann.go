package model

import "idss/kb/method/classic"

// maxSampleTracedRows is the greatest number of training rows for which a traced step of a Boltzmann
// machine or a clustering network is one sample. With more rows it is an epoch.
const maxSampleTracedRows = 500

// A BoltzmannRun is the run of a Boltzmann machine.
type BoltzmannRun struct {
	*classic.Run[classic.Boltzmann, classic.BoltzmannTrace]
	Layout PatternLayout

	trainingRows    []int
	isTracing       bool
	previousWeights [][]float64
}

// GetBoltzmannRun returns the run of a Boltzmann machine, or nil for another method.
func (t *Training) GetBoltzmannRun() *BoltzmannRun {
	run, _ := t.run.(*BoltzmannRun)
	return run
}

func (t *Training) newBoltzmannRun(run *classic.Run[classic.Boltzmann, classic.BoltzmannTrace], encoding rowEncoding) *BoltzmannRun {
	return &BoltzmannRun{Run: run, Layout: newPatternLayout(encoding, t.template.Inputs), trainingRows: t.trainingRows}
}

// SetSampleTracing makes each Step one sample, unless the data is large. The result is the same.
func (r *BoltzmannRun) SetSampleTracing(isEnabled bool) {
	r.isTracing = isEnabled && len(r.trainingRows) <= maxSampleTracedRows
}

// Step implements method.Run.
func (r *BoltzmannRun) Step() error {
	r.previousWeights = nil
	if !r.isTracing {
		return r.Run.Step()
	}
	r.previousWeights = cropWeights(r.PeekNetwork().Weights)
	r.StepSample()
	return nil
}

// A BoltzmannSnapshot holds the latest update of a Boltzmann machine.
type BoltzmannSnapshot struct {
	HiddenCount int
	// Trace is nil before the first update. Row is the index in the data of its pattern.
	Trace *classic.BoltzmannTrace
	Row   int
	// Weights holds up to 64 by 64 weights, indexed by [hidden][visible]. PreviousWeights holds them
	// as they were before the last step, and is nil unless that was one sample.
	Weights, PreviousWeights [][]float64
}

// TakeSnapshot returns the current state for display.
func (r *BoltzmannRun) TakeSnapshot() BoltzmannSnapshot {
	network := r.PeekNetwork()
	s := BoltzmannSnapshot{HiddenCount: len(network.Hidden), Trace: r.LastTrace(), Weights: cropWeights(network.Weights), PreviousWeights: r.previousWeights}
	if s.Trace != nil {
		s.Row = r.trainingRows[s.Trace.PatternIndex]
	}
	return s
}
