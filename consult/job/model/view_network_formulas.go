package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/method/neural"
)

// A derivation is a formula with its numbers filled in.
type derivation struct{ name, expression, result string }

func (d derivation) String() string { return d.name + " = " + d.expression + " = " + d.result }

func (d derivation) buildLine() view.Line {
	return view.Line{{Text: d.name, Tone: view.TitleTone}, {Text: " = " + d.expression + " = "}, {Text: d.result, Tone: view.AccentTone}}
}

// A parameter is a weight, or a bias if from is biasIndex. Layer 0 is the first after the inputs.
type parameter struct{ layer, from, to int }

const biasIndex = -1

func (p parameter) getValue(layer neural.Layer) float32 {
	if p.from == biasIndex {
		return layer.Biases[p.to]
	}
	return layer.Weight(p.from, p.to)
}

// formatRounded formats x with at most decimalCount decimal places, or in exponent notation if that
// would hide or lengthen it.
func formatRounded(x float32, decimalCount int) string {
	text := strings.TrimSuffix(strings.TrimRight(formatFixed(x, decimalCount), "0"), ".")
	if text == "0" && x != 0 || math.Abs(float64(x)) >= 1e6 {
		text = strconv.FormatFloat(float64(x), 'g', 2, 32)
	}
	return strings.ReplaceAll(text, "-", "−")
}

func formatOperand(x float32) string { return formatRounded(x, 3) }
func formatError(x float32) string   { return formatRounded(x, 4) }

// formatMoment keeps three significant digits, because Adam divides one small moment by another.
func formatMoment(x float32) string {
	return strings.ReplaceAll(i18n.FormatApproximate(float64(x)), "-", "−")
}

// parenthesizeNegative returns number as it is written after an operator.
func parenthesizeNegative(number string) string {
	if strings.HasPrefix(number, "−") {
		return "(" + number + ")"
	}
	return number
}

func formatProduct(factors ...string) string {
	product := factors[0]
	for _, factor := range factors[1:] {
		product += "×" + parenthesizeNegative(factor)
	}
	return product
}

// formatSum joins terms, and elides the middle of a long sum.
func formatSum(terms ...string) string {
	const maxTermCount = 6
	if len(terms) > maxTermCount {
		terms = slices.Concat(terms[:maxTermCount-3], []string{"…"}, terms[len(terms)-1:])
	}
	return strings.ReplaceAll(strings.Join(terms, " + "), "+ −", "− ")
}

// getUnitNumber returns the 1-based number of the unit at index of layer. Layer -1 is the inputs.
func (f networkView) getUnitNumber(layer, index int) int {
	for _, width := range f.LayerWidths[:layer+1] {
		index += width
	}
	return index + 1
}

func (f networkView) formatSymbol(prefix string, layer, index int) string {
	return prefix + strconv.Itoa(f.getUnitNumber(layer, index))
}

// listLayerInputs returns the values that layer received.
func (f networkView) listLayerInputs(layer int) []float32 {
	if layer == 0 {
		return f.Trace.Inputs
	}
	return f.Trace.Layers[layer-1].Output
}

func (f networkView) deriveNetInput(layer, unit int) derivation {
	trace := f.Trace.Layers[layer]
	var terms []string
	for from, input := range f.listLayerInputs(layer) {
		terms = append(terms, formatProduct(formatOperand(trace.Before.Weight(from, unit)), formatOperand(input)))
	}
	terms = append(terms, formatOperand(trace.Before.Biases[unit]))
	return derivation{f.formatSymbol("net", layer, unit), formatSum(terms...), formatOperand(trace.Net[unit])}
}

var activationFormats = map[neural.Activation]string{
	neural.ReLU: "max(0, %s)", neural.Logistic: "σ(%s)", neural.Tanh: "tanh(%s)", neural.Step: "step(%s)",
	neural.Sign: "sign(%s)", neural.Linear: "%s", neural.Softmax: "exp(%s) ÷ Σexp(net)",
}

// formatActivation returns the activation function of layer, applied to net.
func (f networkView) formatActivation(layer int, net string) string {
	weights := f.Trace.Layers[layer].Before
	if weights.Units() > 1 && (weights.Activation == neural.Step || weights.Activation == neural.Sign) {
		// Only the unit with the greatest net input fires.
		return "argmax(" + net + ")"
	}
	return fmt.Sprintf(activationFormats[weights.Activation], net)
}

func (f networkView) deriveOutput(layer, unit int) derivation {
	trace := f.Trace.Layers[layer]
	return derivation{f.formatSymbol("O", layer, unit), f.formatActivation(layer, formatOperand(trace.Net[unit])), formatOperand(trace.Output[unit])}
}

// formatSlope returns the derivative by which the errors of layer are multiplied at output, followed by
// "×". It is "" for an output layer whose loss cancels or has no derivative.
func (f networkView) formatSlope(layer int, output string) string {
	activation := f.Trace.Layers[layer].Before.Activation
	switch {
	case layer == len(f.Layers)-1 && f.Config.Loss != neural.Squared:
	case activation == neural.Logistic:
		return output + "×(1 − " + output + ")×"
	case activation == neural.Tanh:
		return "(1 − " + parenthesizeNegative(output) + "²)×"
	case activation == neural.ReLU:
		return "[" + output + " > 0]×"
	}
	return ""
}

// multiplyBySlope returns expression times the slope of layer at output.
func (f networkView) multiplyBySlope(layer int, output, expression string) string {
	if slope := f.formatSlope(layer, output); slope != "" {
		return slope + "(" + expression + ")"
	}
	return expression
}

func (f networkView) deriveError(layer, unit int) derivation {
	trace := f.Trace.Layers[layer]
	output := formatOperand(trace.Output[unit])
	var expression string
	if layer == len(f.Layers)-1 {
		formatTerm := formatOperand
		if f.formatSlope(layer, output) == "" { // the error is this difference, so both have the same digits
			formatTerm = formatError
		}
		expression = formatTerm(f.Trace.TargetOutputs[unit]) + " − " + parenthesizeNegative(formatTerm(trace.Output[unit]))
	} else {
		next := f.Trace.Layers[layer+1]
		var terms []string
		for to, unitError := range next.Error {
			terms = append(terms, formatProduct(formatError(unitError), formatOperand(next.Before.Weight(unit, to))))
		}
		expression = formatSum(terms...)
	}
	return derivation{f.formatSymbol("δ", layer, unit), f.multiplyBySlope(layer, output, expression), formatError(trace.Error[unit])}
}

// listParameters returns every weight and bias, from the output layer backwards.
func (f networkView) listParameters() (parameters []parameter) {
	for layer := len(f.Layers) - 1; layer >= 0; layer-- {
		for to := range f.LayerWidths[layer+1] {
			for from := range f.LayerWidths[layer] {
				parameters = append(parameters, parameter{layer, from, to})
			}
			parameters = append(parameters, parameter{layer, biasIndex, to})
		}
	}
	return parameters
}

// measureChange returns the magnitude of the traced change in p.
func (f networkView) measureChange(p parameter) float64 {
	trace := f.Trace.Layers[p.layer]
	return math.Abs(float64(p.getValue(trace.After) - p.getValue(trace.Before)))
}

func (f networkView) compareChanges(a, b parameter) int {
	return cmp.Compare(f.measureChange(a), f.measureChange(b))
}

func (f networkView) deriveUpdate(p parameter) derivation {
	trace, rate := f.Trace.Layers[p.layer], formatRounded(f.Trace.Rate, 5)
	name := f.formatSymbol("θ", p.layer, p.to)
	if p.from != biasIndex {
		name = formatWeightName(f.getUnitNumber(p.layer-1, p.from), f.getUnitNumber(p.layer, p.to))
	}
	before, change := formatOperand(p.getValue(trace.Before)), formatProduct(rate, formatError(trace.Error[p.to]))
	switch {
	case f.Config.Optimizer == neural.Adam:
		before = formatProduct(formatRounded(f.Trace.DecayFactor, 5), before)
		deviation := float32(math.Sqrt(float64(p.getValue(trace.SecondMoment))))
		change = formatProduct(rate, formatMoment(p.getValue(trace.FirstMoment))) + " ÷ " + formatMoment(deviation+neural.AdamEpsilon)
	case f.Trace.BatchSize > 1:
		change = formatProduct(rate, formatError(p.getValue(trace.MeanGradient)))
	case p.from != biasIndex:
		change = formatProduct(change, formatOperand(f.listLayerInputs(p.layer)[p.from]))
	}
	return derivation{name, formatSum(before, change), formatOperand(p.getValue(trace.After))}
}

// buildFormulas returns the rules of the phase, each followed by its application to every unit or weight.
func (f networkView) buildFormulas(printer i18n.Printer) view.Content {
	const maxLineCount = 50 // bounds the time to render a frame
	var lines view.Lines
	switch f.phase {
	case forwardPhase:
		lines = f.listForwardLines()
	case errorPhase:
		lines = f.listErrorLines()
	case updatePhase:
		lines = f.listUpdateLines(printer)
	case untracedPhase:
		lines = view.Lines{buildRuleLine(printer.Sprintf(catalog.NetworkIdleNote))}
	}
	if omittedCount := len(lines) - maxLineCount; omittedCount > 0 {
		lines = append(lines[:maxLineCount], buildRuleLine("⋮ +"+printer.FormatInt(omittedCount)))
	}
	return lines
}

func buildRuleLine(text string) view.Line { return view.Line{{Text: text, Tone: view.MutedTone}} }

func (f networkView) listForwardLines() view.Lines {
	lines := view.Lines{buildRuleLine("netj = Σ wij×Oi + θj")}
	for layer, trace := range f.Trace.Layers {
		for unit := range trace.Net {
			lines = append(lines, f.deriveNetInput(layer, unit).buildLine(), f.deriveOutput(layer, unit).buildLine())
		}
	}
	return lines
}

func (f networkView) listErrorLines() (lines view.Lines) {
	expression := "Tj − Oj"
	for layer, trace := range slices.Backward(f.Trace.Layers) {
		lines = append(lines, buildRuleLine("δj = "+f.multiplyBySlope(layer, "Oj", expression)))
		for unit := range trace.Error {
			lines = append(lines, f.deriveError(layer, unit).buildLine())
		}
		expression = "Σ δk×wjk"
	}
	return lines
}

func (f networkView) listUpdateLines(printer i18n.Printer) view.Lines {
	lines := view.Lines{buildRuleLine("wij ← wij + η×δj×Oi,  θj ← θj + η×δj")}
	switch {
	case f.Config.Optimizer == neural.Adam:
		lines = view.Lines{buildRuleLine("w ← d×w + η×m ÷ (√v + ε)"), buildRuleLine(printer.Sprintf(catalog.NetworkAdamNote))}
	case f.Trace.BatchSize > 1:
		lines = view.Lines{buildRuleLine("w ← w + η×g"), buildRuleLine(printer.SprintfSpaced(catalog.NetworkBatchNote, printer.FormatInt(f.Trace.BatchSize)))}
	}
	for _, p := range f.listParameters() {
		lines = append(lines, f.deriveUpdate(p).buildLine())
	}
	return lines
}
