package model

import (
	"cmp"
	"fmt"
	"slices"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
)

func (m *memoryCapture) buildBitmaps(printer i18n.Printer, stage int) view.Bitmaps {
	stored := view.Bitmap{Title: printer.Sprintf(catalog.MemoryStored)}
	cue := view.Bitmap{Title: printer.Sprintf(catalog.MemoryCue)}
	recalled := view.Bitmap{Title: printer.Sprintf(catalog.MemoryRecalled)}
	if m.StoredCount == 0 {
		stored.Pixels = buildPixels(m.layout, m.Pattern, m.Pattern)
		stored.Title, stored.Note = printer.Sprintf(catalog.MemoryNext), m.getPatternName(printer, 0)
		return arrangeBitmaps(printer, m.spec, m.layout, catalog.MemoryWrongLegend, stored, cue, recalled)
	}
	stored.Pixels, stored.Note = buildPixels(m.layout, m.Pattern, m.Pattern), m.getPatternName(printer, m.StoredCount-1)
	stored.IsFocused = stage == storeStage
	cue.IsFocused = stage == cueStage
	recalled.IsFocused = stage > cueStage
	if stage >= cueStage {
		cue.Pixels, cue.Note = buildPixels(m.layout, m.Cue, m.Pattern), formatWrongCount(printer, m.Cue, m.Pattern)
	}
	switch {
	case m.isBAM && stage == 1: // the forward pass sets only the label
		recalled.Note = "→ " + m.getPatternName(printer, m.Recall.Index)
	case stage > cueStage:
		state := m.Recall.States[stage-1]
		recalled.Pixels, recalled.Note = buildPixels(m.layout, state, m.Pattern), formatWrongCount(printer, state, m.Pattern)
	}
	return arrangeBitmaps(printer, m.spec, m.layout, catalog.MemoryWrongLegend, stored, cue, recalled)
}

func (m *memoryCapture) buildWeightMatrix(printer i18n.Printer) view.Content {
	unitCount := len(m.layout.Units)
	matrix := view.WeightMatrix{Weights: m.Weights, RowCount: unitCount, ColumnCount: unitCount}
	if m.isBAM {
		matrix.RowCount = m.StoredCount
	}
	if len(m.Weights) == 0 {
		return view.Paragraph{Text: printer.Sprintf(catalog.MemoryNoWeights)}
	}
	for row := range m.Weights {
		if m.isBAM {
			matrix.RowLabels = append(matrix.RowLabels, m.getPatternName(printer, row))
		} else {
			matrix.RowLabels = append(matrix.RowLabels, formatClassicUnit(printer, m.spec, m.layout.Units[row]))
		}
	}
	return matrix
}

// buildEnergyCurve plots the energy up to the end of stage, on axes that suit the whole recall.
func (m *memoryCapture) buildEnergyCurve(printer i18n.Printer, stage int) view.Content {
	const maxPointCount = 300
	if m.StoredCount == 0 {
		return view.Paragraph{Text: printer.Sprintf(catalog.MemoryNoEnergy)}
	}
	stateCount, axisTitle := len(m.Recall.States), catalog.MemorySweepAxis
	if m.isBAM {
		axisTitle = catalog.MemoryPassAxis
	}
	scatter := view.Scatter{
		X: view.ScatterAxis{Title: printer.Sprintf(axisTitle), Hi: float64(stateCount)},
		Y: view.ScatterAxis{Lo: slices.Min(m.Recall.Energies), Hi: slices.Max(m.Recall.Energies)},
	}
	if stage == storeStage {
		return scatter
	}
	energies, valuesPerState := m.Recall.ListEnergies(stage), (len(m.Recall.Energies)-1)/stateCount
	var points []figure.Point
	for i, energy := range energies {
		if i%(1+len(energies)/maxPointCount) == 0 || i == len(energies)-1 {
			points = append(points, figure.Point{X: float64(i) / float64(valuesPerState), Y: energy})
		}
	}
	scatter.Layers = []view.Layer{
		{Points: points, Tone: view.AccentTone, IsLine: true},
		{Points: points[len(points)-1:], Tone: view.FocusTone, Symbol: '●'},
	}
	return scatter
}

// buildScores lists the stored patterns, the best first once the recall has compared them.
func (m *memoryCapture) buildScores(printer i18n.Printer, stage int) view.Content {
	const barWidth = 4
	scores := m.Recall.Scores
	isCompared := stage == len(m.Recall.States) || m.isBAM && stage > cueStage
	indexes := listIndexes(len(scores))
	sign, fullScale := -1.0, 1.0
	if m.isBAM {
		sign, fullScale = 1, slices.Max(scores)
	}
	if isCompared {
		slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(sign*scores[a], sign*scores[b]) })
	}
	var lines view.Lines
	for _, index := range indexes[:min(len(indexes), maxRankedRows)] {
		name := view.Fragment{Text: " " + m.getPatternName(printer, index)}
		if !isCompared {
			lines = append(lines, view.Line{{Text: fmt.Sprintf("%5s %*s", "–", barWidth, ""), Tone: view.MutedTone}, name})
			continue
		}
		if index == m.Recall.Index {
			name = view.Fragment{Text: name.Text + " ◂", Tone: view.FocusTone}
		}
		bar := view.Fragment{Text: formatRatioBar(scores[index]/fullScale, barWidth), Tone: view.AccentTone}
		lines = append(lines, view.Line{{Text: fmt.Sprintf("%5.2f ", i18n.RoundToHundredths(scores[index]))}, bar, name})
	}
	return lines
}
