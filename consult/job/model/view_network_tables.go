package model

import (
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	learner "idss/kb/method/model"
	"idss/kb/method/neural"
)

// Networks use the textbook notation: units are numbered from 1, inputs first, and w46 is the
// weight from unit 4 to unit 6.

const (
	// maxTabulatedWeights limits the weights that are shown as numbers.
	maxTabulatedWeights = 400
)

// formatFixed formats x with decimalCount decimal places, and never as a negative zero.
func formatFixed(x float32, decimalCount int) string {
	text := strconv.FormatFloat(float64(x), 'f', decimalCount, 32)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// formatUnit returns the 1-based number of the unit at index, and its name if it is an input.
func formatUnit(snapshot learner.NetworkSnapshot, index int) string {
	if index < len(snapshot.InputNames) {
		return strconv.Itoa(index+1) + " " + snapshot.InputNames[index]
	}
	return strconv.Itoa(index + 1)
}

// buildWeightTables returns a table of weights and biases for each layer.
func buildWeightTables(printer i18n.Printer, snapshot learner.NetworkSnapshot) (tables []figure.Table) {
	firstInput, inputCount := 0, snapshot.LayerWidths[0]
	for _, layer := range snapshot.Layers {
		columns, rows := []figure.Column{{Title: printer.Sprintf(catalog.WeightAxes)}}, make([][]string, inputCount+1)
		for from := range inputCount {
			rows[from] = []string{formatUnit(snapshot, firstInput+from)}
		}
		rows[inputCount] = []string{printer.Sprintf(catalog.Bias)}
		for to, bias := range layer.Biases {
			columns = append(columns, figure.Column{Title: formatUnit(snapshot, firstInput+inputCount+to), Numeric: true})
			for from := range inputCount {
				rows[from] = append(rows[from], formatFixed(layer.Weight(from, to), 3))
			}
			rows[inputCount] = append(rows[inputCount], formatFixed(bias, 3))
		}
		tables = append(tables, figure.Table{Columns: columns, Rows: rows})
		firstInput += inputCount
		inputCount = layer.Units()
	}
	return tables
}

// buildWeightHeatMap returns the weights of the first layer that snapshot holds.
func buildWeightHeatMap(snapshot learner.NetworkSnapshot) (grid figure.Grid) {
	layer := snapshot.Layers[0]
	for from := range len(layer.Weights) / layer.Units() {
		for to := range layer.Units() {
			grid = append(grid, figure.Tile{X: float64(from + 1), Y: float64(snapshot.LayerWidths[0] + to + 1), Value: float64(layer.Weight(from, to))})
		}
	}
	return grid
}

// buildWeightUpdate returns the update that snapshot traced, or else the current weights.
func buildWeightUpdate(printer i18n.Printer, snapshot learner.NetworkSnapshot) view.WeightUpdate {
	trace := snapshot.Trace
	switch {
	case snapshot.WeightCount > maxTabulatedWeights:
		return view.WeightUpdate{Note: printer.Sprintf(catalog.TraceTooWide)}
	case trace == nil:
		return view.WeightUpdate{Note: printer.Sprintf(catalog.StepNone), Weights: buildWeightTables(printer, snapshot)}
	}
	update := view.WeightUpdate{
		Heading: printer.SprintfSpaced(catalog.StepSample, printer.FormatInt(snapshot.SampleRow+1), formatSampleTarget(snapshot)),
		Units:   buildNumericTable(printer, listUnitRows(snapshot), catalog.StepUnit, catalog.StepNet, catalog.StepOutput, catalog.StepError),
		Changes: buildNumericTable(printer, listChangeRows(trace), catalog.StepWeight, catalog.StepBefore, catalog.StepChange, catalog.StepAfter),
	}
	if trace.BatchSize > 1 {
		update.Note = printer.SprintfSpaced(catalog.StepBatch, printer.FormatInt(trace.BatchSize))
	}
	return update
}

// formatSampleTarget returns the target of the traced sample, in the units of the data.
func formatSampleTarget(snapshot learner.NetworkSnapshot) string {
	if len(snapshot.Classes) > 0 {
		return snapshot.Classes[int(snapshot.SampleTarget)]
	}
	return i18n.FormatFloat(snapshot.SampleTarget)
}

// buildNumericTable returns a table in which every column but the first is numeric.
func buildNumericTable(printer i18n.Printer, rows [][]string, titles ...catalog.Message) figure.Table {
	table := figure.Table{Rows: rows}
	for i, title := range titles {
		table.Columns = append(table.Columns, figure.Column{Title: printer.Sprintf(title), Numeric: i > 0})
	}
	return table
}

// listUnitRows returns the name, net input, output and error of each unit.
func listUnitRows(snapshot learner.NetworkSnapshot) (rows [][]string) {
	for i, input := range snapshot.Trace.Inputs {
		rows = append(rows, []string{formatUnit(snapshot, i), "", formatFixed(input, 3)})
	}
	for _, layer := range snapshot.Trace.Layers {
		for i := range layer.Net {
			rows = append(rows, []string{formatUnit(snapshot, len(rows)), formatFixed(layer.Net[i], 3), formatFixed(layer.Output[i], 3), formatFixed(layer.Error[i], 4)})
		}
	}
	return rows
}

// listChangeRows returns the name, old value, change and new value of each weight, then of each bias.
func listChangeRows(trace *neural.UpdateTrace) [][]string {
	var weightRows, biasRows [][]string
	formatRow := func(name string, before, after float32) []string {
		return []string{name, formatFixed(before, 3), formatFixed(after-before, 4), formatFixed(after, 3)}
	}
	firstInput, inputCount := 1, len(trace.Inputs)
	for _, layer := range trace.Layers {
		firstUnit, unitCount := firstInput+inputCount, len(layer.Net)
		for i, before := range layer.Before.Weights {
			weightRows = append(weightRows, formatRow(formatWeightName(firstInput+i/unitCount, firstUnit+i%unitCount), before, layer.After.Weights[i]))
		}
		for i, before := range layer.Before.Biases {
			biasRows = append(biasRows, formatRow("θ"+strconv.Itoa(firstUnit+i), before, layer.After.Biases[i]))
		}
		firstInput, inputCount = firstUnit, unitCount
	}
	return append(weightRows, biasRows...)
}

// formatWeightName returns a name such as w46, or w4,10 if to has more than one digit.
func formatWeightName(from, to int) string {
	if to > 9 {
		return "w" + strconv.Itoa(from) + "," + strconv.Itoa(to)
	}
	return "w" + strconv.Itoa(from) + strconv.Itoa(to)
}
