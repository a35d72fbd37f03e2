package model

import (
	"cmp"
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/jobspec"
	"idss/kb/method/classic"
	learner "idss/kb/method/model"
)

// A boltzmannViewer is the job.RunViewer of a Boltzmann machine.
type boltzmannViewer struct{ runViewer }

func (v boltzmannViewer) SetTracing(isEnabled bool) {
	v.training.GetBoltzmannRun().SetSampleTracing(isEnabled)
}

// A boltzmannStage is a moment in one update.
type boltzmannStage int

const (
	initialStage     boltzmannStage = iota // before the first update
	clampedStage                           // the hidden units are sampled from the data
	reconstructStage                       // the visible units are sampled from them
	respondStage                           // the hidden units respond to the reconstruction
	weightStage                            // the weights change
	epochStage                             // like reconstructStage, for the last sample of an epoch
)

var boltzmannPhaseNames = map[boltzmannStage]catalog.Message{
	clampedStage: catalog.BoltzmannClampedPhase, reconstructStage: catalog.BoltzmannFreePhase,
	respondStage: catalog.BoltzmannFreePhase, weightStage: catalog.BoltzmannUpdatePhase,
}

// A boltzmannCapture holds what every phase of one step shows.
type boltzmannCapture struct {
	learner.BoltzmannSnapshot
	spec       *jobspec.Model
	layout     learner.PatternLayout
	epochCount int
}

// Capture shows the units in the latest update.
func (v boltzmannViewer) Capture() job.Capture {
	run := v.training.GetBoltzmannRun()
	b := &boltzmannCapture{run.TakeSnapshot(), v.training.Spec, run.Layout, run.Progress().Steps}
	stages := []boltzmannStage{epochStage}
	switch {
	case b.Trace == nil:
		stages = []boltzmannStage{initialStage}
	case b.PreviousWeights != nil:
		stages = []boltzmannStage{clampedStage, reconstructStage, respondStage, weightStage}
	}
	summaryPanes := v.captureSummaryPanes()
	var phases []job.Phase
	for _, stage := range stages {
		phases = append(phases, job.Phase{
			Name: boltzmannPhaseNames[stage], Panes: append(b.buildPanes(stage), summaryPanes...),
			Caption: func(printer i18n.Printer) string { return b.describeStage(printer, stage) },
		})
	}
	valueCount := 2*countValues(b.Weights) + 3*(b.HiddenCount+len(b.layout.Units))
	return job.Capture{Phases: phases, ByteCount: v.estimateClassicBytes(valueCount, len(phases))}
}

func (b *boltzmannCapture) describeStage(printer i18n.Printer, stage boltzmannStage) string {
	trace, row := b.Trace, b.Row+1
	switch stage {
	case initialStage:
		return printer.Sprintf(catalog.BoltzmannStart)
	case clampedStage:
		return printer.Sprintf(catalog.BoltzmannClamped, row, int(sumValues(trace.HiddenStates)), b.HiddenCount)
	case reconstructStage:
		return printer.Sprintf(catalog.BoltzmannReconstructed, row, learner.CountDifferences(trace.Data, trace.VisibleStates), len(trace.Data))
	case respondStage:
		count := float64(b.HiddenCount)
		return printer.Sprintf(catalog.BoltzmannResponded, sumValues(trace.FreeProbabilities)/count, sumValues(trace.HiddenProbabilities)/count)
	case weightStage:
		return b.describeUpdate(printer)
	default:
		return printer.Sprintf(catalog.BoltzmannEpoch, b.epochCount, trace.Rate, row, learner.CountDifferences(trace.Data, trace.VisibleStates), len(trace.Data))
	}
}

func (b *boltzmannCapture) describeUpdate(printer i18n.Printer) string {
	edge, trace := b.findLargestChange(), b.Trace
	j, i := edge.Hidden, edge.Visible
	name, previous := shortenName(formatClassicUnit(printer, b.spec, b.layout.Units[i])), b.PreviousWeights[j][i]
	return printer.Sprintf(catalog.BoltzmannUpdated, classic.WeightDecay, j+1, name, trace.Rate,
		trace.HiddenProbabilities[j], trace.Data[i], trace.FreeProbabilities[j], trace.VisibleStates[i],
		classic.WeightDecay, previous, edge.Weight-previous)
}

// findLargestChange returns the edge whose weight the update changed most.
func (b *boltzmannCapture) findLargestChange() view.UnitEdge {
	measureChange := func(edge view.UnitEdge) float64 {
		return math.Abs(edge.Weight - b.PreviousWeights[edge.Hidden][edge.Visible])
	}
	edge := slices.MaxFunc(listUnitEdges(b.Weights), func(x, y view.UnitEdge) int { return cmp.Compare(measureChange(x), measureChange(y)) })
	edge.IsFocused = true
	return edge
}

func listUnitEdges(weights [][]float64) (edges []view.UnitEdge) {
	for hidden, row := range weights {
		for visible, weight := range row {
			edges = append(edges, view.UnitEdge{Hidden: hidden, Visible: visible, Weight: weight})
		}
	}
	return edges
}

func sumValues(values []float64) (sum float64) {
	for _, x := range values {
		sum += x
	}
	return sum
}
