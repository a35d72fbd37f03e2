package model

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
)

func (b *boltzmannCapture) buildPanes(stage boltzmannStage) []job.Localizer[view.Pane] {
	curveRegion := view.TopSideRegion
	if stage == epochStage {
		curveRegion = view.SideRegion // below the energy, which matters more between epochs
	}
	panes := []job.Localizer[view.Pane]{
		job.WithFallback(
			job.NewPane(catalog.BoltzmannUnitsPane, view.MainRegion, func(printer i18n.Printer) view.Content { return b.buildLayers(printer, stage) }),
			func(printer i18n.Printer) view.Content { return tabulateLayers(b.buildLayers(printer, stage)) },
		),
		job.NewPane(catalog.BoltzmannTemperaturePane, curveRegion, func(printer i18n.Printer) view.Content {
			return buildLogisticCurve(printer, b.buildLayers(printer, stage))
		}),
	}
	if b.layout.ColumnCount > 0 && b.Trace != nil {
		panes = append(panes, job.NewPane(catalog.BoltzmannImagePane, view.MainRegion, func(printer i18n.Printer) view.Content { return b.buildBitmaps(printer, stage) }))
	}
	return panes
}

func (b *boltzmannCapture) buildBitmaps(printer i18n.Printer, stage boltzmannStage) view.Bitmaps {
	data, states := b.Trace.Data, b.Trace.VisibleStates
	sampled := view.Bitmap{Title: printer.Sprintf(catalog.BoltzmannSampled)}
	if stage != clampedStage {
		sampled.Pixels, sampled.Note = buildPixels(b.layout, states, data), formatWrongCount(printer, states, data)
	}
	row := view.Bitmap{Title: printer.Sprintf(catalog.BoltzmannRow, b.Row+1), Pixels: buildPixels(b.layout, data, data)}
	return arrangeBitmaps(printer, b.spec, b.layout, catalog.BoltzmannWrongLegend, row, sampled)
}

func (b *boltzmannCapture) buildLayers(printer i18n.Printer, stage boltzmannStage) view.UnitLayers {
	hidden := view.UnitLayer{Title: printer.Sprintf(catalog.BoltzmannHidden), UnitCount: b.HiddenCount}
	visible := view.UnitLayer{Title: printer.Sprintf(catalog.BoltzmannFreeVisible), UnitCount: len(b.layout.Units)}
	hiddenCount, visibleCount := len(b.Weights), len(b.Weights[0])
	switch trace := b.Trace; stage {
	case initialStage:
		visible.Title = printer.Sprintf(catalog.BoltzmannVisible)
		hidden.Units, visible.Units = listStochasticUnits(hiddenCount, nil, nil), listStochasticUnits(visibleCount, nil, nil)
	case clampedStage:
		visible.Title = printer.Sprintf(catalog.BoltzmannClampedVisible, b.Row+1)
		hidden.Units = listStochasticUnits(hiddenCount, trace.HiddenProbabilities, trace.HiddenStates)
		visible.Units = listStochasticUnits(visibleCount, nil, trace.Data)
	case reconstructStage, epochStage:
		hidden.Units = listStochasticUnits(hiddenCount, trace.HiddenProbabilities, trace.HiddenStates)
		visible.Units = listStochasticUnits(visibleCount, trace.VisibleProbabilities, trace.VisibleStates)
	case respondStage, weightStage:
		hidden.Units = listStochasticUnits(hiddenCount, trace.FreeProbabilities, nil)
		visible.Units = listStochasticUnits(visibleCount, trace.VisibleProbabilities, trace.VisibleStates)
	}
	hidden.IsFocused = stage == clampedStage || stage == respondStage
	visible.IsFocused = stage == reconstructStage
	layers := view.UnitLayers{Hidden: hidden, Visible: visible, Edges: b.listEdges(stage)}
	for _, unit := range b.layout.Units[:visibleCount] {
		layers.VisibleNames = append(layers.VisibleNames, formatClassicUnit(printer, b.spec, unit))
	}
	return layers
}

// listStochasticUnits returns the first count units. Either of probabilities and states may be nil.
func listStochasticUnits(count int, probabilities, states []float64) []view.StochasticUnit {
	units := slices.Repeat([]view.StochasticUnit{{Probability: math.NaN(), State: math.NaN()}}, count)
	for i := range units {
		if probabilities != nil {
			units[i].Probability = probabilities[i]
		}
		if states != nil {
			units[i].State = states[i]
		}
	}
	return units
}

// listEdges returns the edge that the caption of stage computes, or else the strongest edges.
func (b *boltzmannCapture) listEdges(stage boltzmannStage) []view.UnitEdge {
	const maxEdgeCount = 12
	if stage == weightStage {
		return []view.UnitEdge{b.findLargestChange()}
	}
	weights := b.Weights
	if b.PreviousWeights != nil {
		weights = b.PreviousWeights
	}
	edges := listUnitEdges(weights)
	slices.SortFunc(edges, func(x, y view.UnitEdge) int { return cmp.Compare(math.Abs(y.Weight), math.Abs(x.Weight)) })
	return edges[:min(len(edges), maxEdgeCount)]
}

// buildLogisticCurve plots the units of the layer in focus on the curve that gives their probabilities.
func buildLogisticCurve(printer i18n.Printer, layers view.UnitLayers) view.Content {
	const maxNetInput, pointsPerUnit = 8.0, 4
	curve := view.Layer{IsLine: true, Tone: view.FaintTone}
	for x := -maxNetInput; x <= maxNetInput; x += 1.0 / pointsPerUnit {
		curve.Points = append(curve.Points, figure.Point{X: x, Y: 1 / (1 + math.Exp(-x))})
	}
	units := layers.Hidden.Units
	if layers.Visible.IsFocused {
		units = layers.Visible.Units
	}
	on, off, unsampled := view.Layer{Symbol: '●', Tone: view.GoodTone}, view.Layer{Symbol: '○'}, view.Layer{Symbol: '◌'}
	for _, unit := range units {
		p := unit.Probability
		point := figure.Point{X: math.Log(p / (1 - p)), Y: p}
		switch {
		case math.IsNaN(point.X) || math.Abs(point.X) > maxNetInput:
		case unit.State == 1:
			on.Points = append(on.Points, point)
		case unit.State == 0:
			off.Points = append(off.Points, point)
		default:
			unsampled.Points = append(unsampled.Points, point)
		}
	}
	return view.Scatter{
		X:      view.ScatterAxis{Title: printer.Sprintf(catalog.BoltzmannNetInput), Lo: -maxNetInput, Hi: maxNetInput},
		Y:      view.ScatterAxis{Title: printer.Sprintf(catalog.BoltzmannProbability), Hi: 1},
		Layers: []view.Layer{curve, unsampled, off, on},
	}
}

// tabulateLayers returns a table of the visible units, then the hidden ones.
func tabulateLayers(layers view.UnitLayers) view.Content {
	table := figure.Table{Columns: []figure.Column{{Title: "#"}, {Title: "p", Numeric: true}, {Title: "0/1", Numeric: true}}}
	names := slices.Clone(layers.VisibleNames)
	for i := range layers.Hidden.Units {
		names = append(names, "h"+strconv.Itoa(i+1))
	}
	for i, unit := range slices.Concat(layers.Visible.Units, layers.Hidden.Units) {
		table.Rows = append(table.Rows, []string{names[i], formatUnitValue(unit.Probability), formatUnitValue(unit.State)})
	}
	return view.Figures{table}
}
