package model

import (
	"strconv"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/jobspec"
	learner "idss/kb/method/model"
)

// A memoryViewer is the job.RunViewer of a Hopfield network or a BAM.
type memoryViewer struct {
	runViewer
	isTracing bool
}

// Traits distinguishes the run's metric from the energy of the recall that the panes show.
func (v *memoryViewer) Traits() job.RunTraits {
	traits := v.runViewer.Traits()
	traits.MetricsFormat = catalog.MemoryMetrics
	return traits
}

func (v *memoryViewer) SetTracing(isEnabled bool) { v.isTracing = isEnabled }

// Capture shows the pattern that was stored last, and its recall from a noisy cue.
func (v *memoryViewer) Capture() job.Capture {
	run := v.training.GetMemoryRun()
	m := &memoryCapture{
		MemorySnapshot: run.TakeSnapshot(), spec: v.training.Spec, layout: run.Layout, labels: run.Labels,
		isBAM: v.training.Config().Method() == learner.BAM,
	}
	stateCount := len(m.Recall.States)
	phases := []job.Phase{m.buildPhase(stateCount)}
	if v.isTracing && m.StoredCount > 0 {
		phases = nil
		for stage := storeStage; stage <= stateCount; stage++ {
			phase := m.buildPhase(stage)
			phase.Name = m.getPhaseName(stage)
			phases = append(phases, phase)
		}
	}
	summaryPanes := v.captureSummaryPanes()
	for i := range phases {
		phases[i].Panes = append(phases[i].Panes, summaryPanes...)
	}
	valueCount := countValues(m.Weights) + countValues(m.Recall.States) + len(m.Recall.Energies) + len(m.Recall.Scores) + 2*len(m.Cue)
	return job.Capture{Phases: phases, ByteCount: v.estimateClassicBytes(valueCount, len(phases))}
}

// A stage is storeStage, cueStage, or the number of sweeps or passes of the recall that are done.
const (
	storeStage = -1
	cueStage   = 0
)

// A memoryCapture holds what every phase of one step shows.
type memoryCapture struct {
	learner.MemorySnapshot
	spec   *jobspec.Model
	layout learner.PatternLayout
	labels []float64
	isBAM  bool
}

func (m *memoryCapture) getPhaseName(stage int) catalog.Message {
	switch {
	case stage == storeStage:
		return catalog.MemoryStorePhase
	case stage == cueStage:
		return catalog.MemoryCorruptPhase
	case !m.isBAM:
		return catalog.MemorySweepPhase
	case stage == 1:
		return catalog.MemoryForwardPhase
	}
	return catalog.MemoryBackwardPhase
}

func (m *memoryCapture) buildPhase(stage int) job.Phase {
	scoreTitle := catalog.MemoryOverlapPane
	if m.isBAM {
		scoreTitle = catalog.MemoryDistancePane
	}
	phase := job.Phase{
		HasOwnCurves: true,
		Caption:      func(printer i18n.Printer) string { return m.describeStage(printer, stage) },
		Panes: []job.Localizer[view.Pane]{
			job.WithFallback(
				job.NewPane(catalog.MemoryRecallPane, view.MainRegion, func(printer i18n.Printer) view.Content { return m.buildBitmaps(printer, stage) }),
				func(printer i18n.Printer) view.Content { return tabulateBitmaps(m.buildBitmaps(printer, stage)) },
			),
			job.NewPane(catalog.MemoryWeightsPane, view.MainRegion, m.buildWeightMatrix),
			job.NewPane(catalog.MemoryEnergyPane, view.SideRegion, func(printer i18n.Printer) view.Content { return m.buildEnergyCurve(printer, stage) }),
		},
	}
	if m.StoredCount > 0 {
		phase.Panes = append(phase.Panes, job.NewPane(scoreTitle, view.SideRegion, func(printer i18n.Printer) view.Content { return m.buildScores(printer, stage) }))
	}
	return phase
}

// getPatternName returns the target's value for the pattern at index, or else its number.
func (m *memoryCapture) getPatternName(printer i18n.Printer, index int) string {
	if m.labels == nil {
		return "#" + strconv.Itoa(index+1)
	}
	return shortenName(printer.FormatEncodedValue(m.spec.Target, m.labels[index]))
}

func (m *memoryCapture) quotePatternName(printer i18n.Printer, index int) string {
	return printer.Quote(m.getPatternName(printer, index))
}

func (m *memoryCapture) describeStage(printer i18n.Printer, stage int) string {
	switch {
	case m.StoredCount == 0:
		return printer.Sprintf(catalog.MemoryStart, m.PatternCount)
	case stage == storeStage:
		return m.describeStorage(printer)
	case stage == cueStage:
		return printer.Sprintf(catalog.MemoryCorrupted, m.FlippedCount, len(m.Cue), m.formatEnergy(cueStage))
	case stage == len(m.Recall.States):
		return m.describeEnd(printer)
	case m.isBAM:
		winner, distance := m.quotePatternName(printer, m.Recall.Index), i18n.FormatApproximate(m.Recall.Scores[m.Recall.Index])
		return printer.Sprintf(catalog.BAMForward, winner, distance, m.formatEnergy(cueStage), m.formatEnergy(stage))
	}
	wrongCount := learner.CountDifferences(m.Pattern, m.Recall.States[stage-1])
	return printer.Sprintf(catalog.HopfieldSwept, stage, m.formatEnergy(stage-1), m.formatEnergy(stage), wrongCount)
}

func (m *memoryCapture) describeStorage(printer i18n.Printer) string {
	name := m.quotePatternName(printer, m.StoredCount-1)
	switch {
	case m.isBAM:
		return printer.Sprintf(catalog.BAMStored, name, m.StoredCount, m.PatternCount, m.Storage.PatternCount)
	case m.Storage.SquaredResidual == 0:
		return printer.Sprintf(catalog.HopfieldSpanned, name, m.StoredCount, m.PatternCount)
	}
	return printer.Sprintf(catalog.HopfieldStored, name, m.StoredCount, m.PatternCount, i18n.FormatApproximate(m.Storage.SquaredResidual))
}

// describeEnd says how the recall ended, and whether its result is the stored pattern.
func (m *memoryCapture) describeEnd(printer i18n.Printer) string {
	recalled := m.quotePatternName(printer, m.Recall.Index)
	outcome := printer.Sprintf(catalog.RecallCorrect, recalled)
	switch {
	case m.IsSpurious:
		outcome = printer.Sprintf(catalog.RecallSpurious, recalled)
	case m.Recall.Index != m.StoredCount-1:
		outcome = printer.Sprintf(catalog.RecallWrong, m.quoteNumberedName(printer, m.Recall.Index), m.quoteNumberedName(printer, m.StoredCount-1))
	}
	stateCount := len(m.Recall.States)
	first, last := m.formatEnergy(cueStage), m.formatEnergy(stateCount)
	switch {
	case m.isBAM:
		return printer.Sprintf(catalog.BAMBackward, first, last, outcome)
	case m.Recall.HasConverged:
		return printer.Sprintf(catalog.HopfieldSettled, stateCount, first, last, outcome)
	}
	return printer.Sprintf(catalog.HopfieldStopped, stateCount, first, last, outcome)
}

// quoteNumberedName adds the pattern's number if the recalled and the stored pattern share a label.
func (m *memoryCapture) quoteNumberedName(printer i18n.Printer, index int) string {
	name := m.getPatternName(printer, index)
	if m.labels != nil && m.labels[m.Recall.Index] == m.labels[m.StoredCount-1] {
		name += " #" + strconv.Itoa(index+1)
	}
	return printer.Quote(name)
}

// formatEnergy formats the energy at the end of stage.
func (m *memoryCapture) formatEnergy(stage int) string {
	energies := m.Recall.ListEnergies(stage)
	return strconv.FormatFloat(energies[len(energies)-1], 'f', 2, 64)
}
