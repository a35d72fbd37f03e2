package simulate

import (
	"math"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
)

// buildTornado returns the tornado chart of summary, or nil if no input moves the goal.
func (b viewBuilder) buildTornado(summary goalSummary) *view.Tornado {
	if len(summary.swings) == 0 || summary.swings[0].getSize() == 0 || math.IsNaN(summary.baseline) {
		return nil
	}
	low, high := summary.baseline, summary.baseline
	for _, swing := range summary.swings {
		low = min(low, swing.low.result)
		high = max(high, swing.high.result)
	}
	locate := func(x float64) float64 { return computePosition(x, low, high) }
	tornado := &view.Tornado{Baseline: locate(summary.baseline)}
	format := b.newNumberFormat(summary.fact, summary.statistics.Stdev)
	formatResult, formatSwing := format.formatValue, format.formatDifference
	tornado.Title = b.printer.SprintfSpaced(catalog.RiskTornadoMean, summary.fact.GetTitle(b.printer.Lang))
	if summary.kind == conclusionGoal {
		formatResult = func(x float64) string { return i18n.FormatFixedPercent(x, 1) }
		formatSwing = formatResult
		tornado.Title = b.printer.SprintfSpaced(catalog.RiskTornadoProbability, b.printer.Quote(b.formatConclusion(summary.fact, summary.trackedConclusion)))
	}
	for _, swing := range summary.swings {
		tornado.Bars = append(tornado.Bars, view.TornadoBar{
			Label:     b.formatLabel(swing.input.path),
			SwingText: formatSwing(swing.getSize()),
			Low:       view.Tick{Position: locate(swing.low.result), Label: b.formatLevel(swing.input, swing.low.heldLevel)},
			High:      view.Tick{Position: locate(swing.high.result), Label: b.formatLevel(swing.input, swing.high.heldLevel)},
		})
	}
	tornado.Ticks = []view.Tick{{Position: 0, Label: formatResult(low)}, {Position: 1, Label: formatResult(high)}}
	if b.analysis.omittedCount > 0 {
		tornado.Note = b.printer.Sprintf(catalog.RiskOmittedInputs, b.printer.FormatInt(b.analysis.omittedCount))
	}
	return tornado
}

// formatLevel formats the answer to in at level, when the other inputs are at their medians.
func (b viewBuilder) formatLevel(in *input, level int) string {
	if outcomes := in.distributions[0].Outcomes; outcomes != nil && len(in.distributions) == 1 {
		return b.formatAnswer(in, outcomes[level])
	}
	w := b.workers[0]
	_ = w.setUpTrial(trial{medianTrial, in, level}) // an invalid trial still has its draws
	if answer := w.sess.GetInput(in.index); answer.IsConcrete() {
		return b.formatAnswer(in, answer)
	}
	return ""
}

func (b viewBuilder) formatLabel(path string) string {
	if ref, validationErr := b.medianSession.FindFact(path); validationErr == nil {
		return b.printer.FormatLabel(ref)
	}
	return path
}
