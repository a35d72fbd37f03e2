package model

import (
	"math"
	"strconv"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/jobspec"
	"idss/kb/method"
	learner "idss/kb/method/model"
	"idss/kb/value"
)

const (
	// maxRankedRows limits the lists of stored patterns and of clusters.
	maxRankedRows = 12
	// maxLabeledUnits is the greatest number of units that are drawn as labeled rows.
	maxLabeledUnits = 40
	// maxCaptionNameWidth limits the name of a unit or a pattern in a caption, in cells.
	maxCaptionNameWidth = 16
)

// captureSummaryPanes returns the pane of the confusion matrix once the run has ended. Computing it takes
// hundreds of recalls, which is too slow for every frame.
func (v runViewer) captureSummaryPanes() []job.Localizer[view.Pane] {
	if v.training.Progress().StopReason == method.Running {
		return nil
	}
	return v.captureConfusionPanes()
}

// estimateClassicBytes returns an upper estimate of the memory of a capture that has phaseCount phases,
// valueCount numbers and a summary.
func (v runViewer) estimateClassicBytes(valueCount, phaseCount int) int {
	const bytesPerValue, bytesPerPhase = 16, 2 << 10
	if target := v.training.Spec.Target; target != nil {
		valueCount += len(target.Levels) * len(target.Levels)
	}
	return bytesPerValue*valueCount + bytesPerPhase*phaseCount
}

func countValues[T any](rows [][]T) (count int) {
	for _, row := range rows {
		count += len(row) + 2 // 2 for the slice's header
	}
	return count
}

func listIndexes(count int) []int {
	indexes := make([]int, count)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// shortenName limits the width of name, so that a caption that contains it fits.
func shortenName(name string) string { return i18n.Truncate(name, maxCaptionNameWidth) }

// formatClassicUnit returns the name of the column of unit, and its value unless it is Boolean, scaled,
// constant, or a number whose only alternative is 0.
func formatClassicUnit(printer i18n.Printer, spec *jobspec.Model, unit learner.Unit) string {
	column := spec.Target
	if unit.Column < len(spec.Inputs) {
		column = spec.Inputs[unit.Column]
	}
	isBinaryNumber := unit.IsZeroWhenOff && column.Levels == nil
	if math.IsNaN(unit.Value) || isBinaryNumber || column.Format.Type.Kind == value.Boolean {
		return column.Name
	}
	return column.Name + "=" + printer.FormatEncodedValue(column, unit.Value)
}

// buildPixels arranges pattern for display, and marks where it differs from reference.
func buildPixels(layout learner.PatternLayout, pattern, reference []float64) (pixels []view.Pixel) {
	expected := layout.ArrangePattern(reference)
	for i, x := range layout.ArrangePattern(pattern) {
		pixels = append(pixels, view.Pixel{Value: x, IsWrong: learner.IsDifferent(x, expected[i])})
	}
	return pixels
}

func formatWrongCount(printer i18n.Printer, pattern, reference []float64) string {
	return printer.Sprintf(catalog.MemoryWrongCount, learner.CountDifferences(pattern, reference))
}

// arrangeBitmaps shows panels as images if layout has a grid, and otherwise as labeled rows. Units
// that are too many for that wrap into a square.
func arrangeBitmaps(printer i18n.Printer, spec *jobspec.Model, layout learner.PatternLayout, wrongLabel catalog.Message, panels ...view.Bitmap) view.Bitmaps {
	bitmaps := view.Bitmaps{Panels: panels, ColumnCount: layout.ColumnCount, WrongLabel: printer.Sprintf(wrongLabel)}
	switch {
	case layout.ColumnCount > 0:
	case len(layout.Units) > maxLabeledUnits:
		bitmaps.ColumnCount = int(math.Ceil(math.Sqrt(float64(len(layout.Units)))))
	default:
		for _, unit := range layout.Units {
			bitmaps.RowLabels = append(bitmaps.RowLabels, formatClassicUnit(printer, spec, unit))
		}
	}
	return bitmaps
}

// tabulateBitmaps returns a table with a row for each of the first pixels of bitmaps.
func tabulateBitmaps(bitmaps view.Bitmaps) view.Content {
	table := figure.Table{Columns: []figure.Column{{Title: "#"}}}
	for i := range min(len(bitmaps.Panels[0].Pixels), maxLabeledUnits) {
		label := strconv.Itoa(i + 1)
		if bitmaps.RowLabels != nil {
			label = bitmaps.RowLabels[i]
		}
		table.Rows = append(table.Rows, []string{label})
	}
	for _, panel := range bitmaps.Panels {
		if panel.Pixels == nil {
			continue
		}
		table.Columns = append(table.Columns, figure.Column{Title: panel.Title, Numeric: true})
		for i := range table.Rows {
			table.Rows[i] = append(table.Rows[i], formatUnitValue(panel.Pixels[i].Value))
		}
	}
	return view.Figures{table}
}

func formatUnitValue(x float64) string { return i18n.FormatFloat(i18n.RoundToHundredths(x)) }
