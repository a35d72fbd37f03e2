package model

import (
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/method"
	learner "idss/kb/method/model"
	"idss/kb/method/neural"
)

// A networkViewer is the job.RunViewer of back-propagation and the perceptron.
type networkViewer struct{ runViewer }

// A networkPhase is a part of one weight update, or the state between updates.
type networkPhase int

const (
	untracedPhase networkPhase = iota
	forwardPhase
	errorPhase
	updatePhase
	resultPhase // follows the last update if the weights of an earlier epoch are kept
)

var networkPhaseNames = [...]catalog.Message{
	forwardPhase: catalog.NetworkForwardPhase, errorPhase: catalog.NetworkErrorPhase, updatePhase: catalog.NetworkUpdatePhase,
	resultPhase: catalog.DecisionResultPhase,
}

// A networkView is a network in one phase.
type networkView struct {
	*learner.NetworkSnapshot
	phase    networkPhase
	progress method.Progress // without its metrics
}

// SetTracing has no effect on a large network, which steps by epoch.
func (v networkViewer) SetTracing(isEnabled bool) {
	v.training.SetTracing(isEnabled && v.training.CountWeights() <= maxTabulatedWeights)
}

// Capture returns the three phases of a traced update, or else the current weights.
func (v networkViewer) Capture() (capture job.Capture) {
	snapshot, progress := v.training.TakeNetworkSnapshot(), v.training.Progress()
	progress.Metrics = nil
	phases := []networkPhase{forwardPhase, errorPhase, updatePhase}
	if snapshot.Trace == nil || snapshot.WeightCount > maxTabulatedWeights {
		snapshot.Trace = nil
		phases = []networkPhase{untracedPhase}
	} else if progress.StopReason != method.Running && snapshot.BestEpoch < progress.Steps {
		phases = append(phases, resultPhase)
	}
	scorePanes := v.captureConfusionPanes()
	for _, phase := range phases {
		phaseView := networkView{&snapshot, phase, progress}
		if phase == resultPhase {
			phaseView.NetworkSnapshot = new(snapshot)
			phaseView.Trace = nil
		}
		capture.Phases = append(capture.Phases, job.Phase{
			Name: networkPhaseNames[phase], Caption: phaseView.formatCaption, Panes: phaseView.listPanes(scorePanes),
			HasOwnCurves: snapshot.Config.Epochs == 1, // one epoch gives no curve
		})
	}
	capture.ByteCount = estimateNetworkBytes(snapshot)
	return capture
}

func estimateNetworkBytes(snapshot learner.NetworkSnapshot) int {
	const baseBytes, bytesPerWeight, bytesPerTracedWeight, bytesPerItem = 8192, 4, 64, 48
	byteCount := baseBytes + bytesPerItem*len(snapshot.InputNames) + 8*len(snapshot.Classes)*len(snapshot.Classes)
	for _, layer := range snapshot.Layers {
		byteCount += bytesPerWeight * (len(layer.Weights) + len(layer.Biases))
	}
	if snapshot.Trace != nil {
		byteCount += bytesPerTracedWeight * snapshot.WeightCount
	}
	if snapshot.Plane != nil {
		byteCount += bytesPerItem * len(snapshot.Plane.Rows)
	}
	return byteCount
}

// listPanes returns the panes of f, among which it arranges scorePanes.
func (f networkView) listPanes(scorePanes []job.Localizer[view.Pane]) (panes []job.Localizer[view.Pane]) {
	const maxLegibleWidth = 8
	// The plot says more than the diagram of a single layer, or of one too wide to draw whole.
	isPlotFirst := f.Plane != nil && (len(f.Layers) == 1 || slices.Max(f.LayerWidths) > maxLegibleWidth)
	diagramRegion, plotRegion := view.MainRegion, view.TopSideRegion
	if isPlotFirst {
		diagramRegion, plotRegion = plotRegion, diagramRegion
	}
	panes = append(panes, job.WithFallback(job.NewPane(catalog.NetworkPane, diagramRegion, f.buildDiagram), f.buildWeightFigures))
	formulaRegion, scoreRegion := view.TopSideRegion, view.TopSideRegion
	if f.Plane != nil {
		panes = append(panes, f.newPlotPane(plotRegion))
		formulaRegion, scoreRegion = view.MainRegion, view.SideRegion
	}
	switch {
	case f.Trace != nil:
		scoreRegion = view.TabRegion
	case f.progress.Work > 0:
		formulaRegion = view.TabRegion
	}
	if f.WeightCount <= maxTabulatedWeights {
		panes = append(panes, job.NewPane(catalog.NetworkFormulasPane, formulaRegion, f.buildFormulas))
	}
	panes = append(panes, job.NewPane(catalog.Weights, view.TabRegion, f.buildWeightFigures))
	return append(panes, job.MovePanes(scorePanes, scoreRegion)...)
}

// listLayers returns the weights as they are in the phase of f.
func (f networkView) listLayers() (layers []neural.Layer) {
	if f.Trace == nil {
		return f.Layers
	}
	for _, layer := range f.Trace.Layers {
		if f.phase == updatePhase {
			layers = append(layers, layer.After)
		} else {
			layers = append(layers, layer.Before)
		}
	}
	return layers
}

// buildWeightFigures returns the tables of the update or of the weights, or a large network's heat map.
func (f networkView) buildWeightFigures(printer i18n.Printer) view.Content {
	switch {
	case f.WeightCount > maxTabulatedWeights:
		return view.Figures{buildWeightHeatMap(*f.NetworkSnapshot)}
	case f.phase == updatePhase:
		return buildWeightUpdate(printer, *f.NetworkSnapshot)
	}
	snapshot := *f.NetworkSnapshot
	snapshot.Layers = f.listLayers()
	var figures view.Figures
	for _, table := range buildWeightTables(printer, snapshot) {
		figures = append(figures, table)
	}
	return figures
}

func (f networkView) formatCaption(printer i18n.Printer) string {
	outputLayer := len(f.Layers) - 1
	switch f.phase {
	case forwardPhase:
		outputs := f.Trace.Layers[outputLayer].Output
		unit := max(0, slices.Index(outputs, slices.Max(outputs)))
		return printer.SprintfSpaced(catalog.NetworkForwardCaption, printer.FormatInt(f.SampleRow+1), formatSampleTarget(*f.NetworkSnapshot), f.deriveOutput(outputLayer, unit).String())
	case errorPhase:
		message := catalog.NetworkErrorCaption
		if outputLayer == 0 {
			message = catalog.NetworkOutputCaption
		}
		unit := max(0, slices.Index(f.Trace.TargetOutputs, 1))
		return printer.SprintfSpaced(message, f.deriveError(outputLayer, unit).String())
	case updatePhase:
		largest := slices.MaxFunc(f.listParameters(), f.compareChanges)
		if f.measureChange(largest) == 0 {
			return printer.Sprintf(catalog.NetworkNoChange)
		}
		return printer.SprintfSpaced(catalog.NetworkUpdateCaption, f.deriveUpdate(largest).String())
	case untracedPhase, resultPhase:
	}
	return f.formatStateCaption(printer)
}

func (f networkView) formatStateCaption(printer i18n.Printer) string {
	var widths []string
	for _, width := range f.LayerWidths {
		widths = append(widths, strconv.Itoa(width))
	}
	shape := strings.Join(widths, "-")
	switch {
	case f.progress.Work == 0:
		return printer.SprintfSpaced(catalog.NetworkInitialCaption, shape)
	case f.progress.StopReason != method.Running:
		return printer.SprintfSpaced(catalog.NetworkFinalCaption, shape, printer.FormatInt(f.BestEpoch))
	}
	return printer.SprintfSpaced(catalog.NetworkEpochCaption, shape, printer.FormatInt(int(f.progress.Work)))
}

// buildDiagram returns the first units of each layer, and the weights between them.
func (f networkView) buildDiagram(i18n.Printer) view.Content {
	inputs := view.NetworkLayer{UnitCount: f.LayerWidths[0]}
	for i := range min(inputs.UnitCount, learner.MaxSnapshotUnits) {
		unit := view.NetworkUnit{Number: i + 1, Name: f.InputNames[i]}
		if f.Trace != nil {
			unit.Value = formatOperand(f.Trace.Inputs[i])
		}
		inputs.Units = append(inputs.Units, unit)
	}
	diagram := view.Network{Layers: []view.NetworkLayer{inputs}}
	for index, weights := range f.listLayers() {
		layer := view.NetworkLayer{UnitCount: f.LayerWidths[index+1]}
		for to := range min(layer.UnitCount, learner.MaxSnapshotUnits) {
			layer.Units = append(layer.Units, f.buildUnit(weights, index, to))
			for from := range diagram.Layers[index].Units {
				label := f.formatParameter(weights, parameter{index, from, to})
				layer.Edges = append(layer.Edges, view.NetworkEdge{From: from, To: to, Weight: float64(weights.Weight(from, to)), Label: label})
			}
		}
		diagram.Layers = append(diagram.Layers, layer)
	}
	return diagram
}

// buildUnit returns the unit at index of the layer at layerIndex, which has weights.
func (f networkView) buildUnit(weights neural.Layer, layerIndex, index int) view.NetworkUnit {
	unit := view.NetworkUnit{Number: f.getUnitNumber(layerIndex, index), Detail: "θ " + f.formatParameter(weights, parameter{layerIndex, biasIndex, index})}
	if f.Trace == nil {
		return unit
	}
	layer := f.Trace.Layers[layerIndex]
	output := "O " + formatOperand(layer.Output[index])
	unit.Value = "δ " + formatError(layer.Error[index])
	if f.phase == forwardPhase {
		unit.Value = output
	}
	if f.phase == errorPhase {
		unit.Detail = output
	}
	return unit
}

// formatParameter returns the value of p in weights, after its old value if the phase changed its text.
func (f networkView) formatParameter(weights neural.Layer, p parameter) string {
	text := formatOperand(p.getValue(weights))
	if f.phase != updatePhase {
		return text
	}
	if oldText := formatOperand(p.getValue(f.Trace.Layers[p.layer].Before)); oldText != text {
		return oldText + "→" + text
	}
	return text
}
