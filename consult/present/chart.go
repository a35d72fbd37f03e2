package present

import (
	"cmp"
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/value"
)

// ListCharts returns the charts of sess: those of its uncertain goals, then those that the base declares.
func ListCharts(printer i18n.Printer, sess *session.Session) []view.Chart {
	charts := buildCertaintyCharts(printer, sess)
	for _, chart := range session.BuildCharts(sess) {
		charts = append(charts, BuildChart(printer, chart))
	}
	return charts
}

// BuildChart returns the view of a declared chart.
func BuildChart(printer i18n.Printer, chart session.Chart) view.Chart {
	return view.Chart{
		Title:      chart.FormatHeading(printer),
		IsEmpty:    chart.IsWorklist && chart.CountItems() == 0,
		BuildShape: func(maxRows int) figure.Shape { return chart.Kind.Lower(chart.BuildData(printer, maxRows)) },
	}
}

// buildCertaintyCharts ranks the decided uncertain goals as bars in descending order: one
// chart for each goal with certainty factors, and one for all the probabilities.
func buildCertaintyCharts(printer i18n.Printer, sess *session.Session) (charts []view.Chart) {
	addChart := func(title string, bars []figure.Bar) {
		if bars != nil {
			charts = append(charts, view.Chart{Title: title, BuildShape: func(int) figure.Shape { return figure.Bars{Rows: bars} }})
		}
	}
	var probabilities []figure.Bar
	for _, goal := range sess.Outcome().Goals {
		spec, degree := &goal.Fact.FormatSpec, goal.Verdict.Value
		if spec.HypothesisType == nil || !degree.IsConcrete() {
			continue
		}
		label := printer.FormatLabel(goal.Ref)
		if spec.HasCertaintyFactors() {
			addChart(printer.SprintfSpaced(catalog.Certainties, label), buildFactorBars(printer, spec, degree))
		} else {
			probabilities = append(probabilities, buildDegreeBar(printer, spec, label, degree))
		}
	}
	slices.SortStableFunc(probabilities, func(a, b figure.Bar) int { return cmp.Compare(b.Value, a.Value) })
	addChart(printer.Sprintf(catalog.Probabilities), probabilities)
	return charts
}

// buildFactorBars returns a bar for each hypothesis. The scale starts at -1 if any factor is negative.
func buildFactorBars(printer i18n.Printer, spec *value.FormatSpec, factors value.Value) (bars []figure.Bar) {
	ranked := i18n.RankFactors(spec, factors)
	for _, factor := range ranked {
		bar := buildDegreeBar(printer, spec, printer.FormatValue(spec.HypothesisSpec(), factor.Value), factor.Certainty)
		if ranked[len(ranked)-1].Certainty.Sign() < 0 {
			bar.Min = -1
		}
		bars = append(bars, bar)
	}
	return bars
}

func buildDegreeBar(printer i18n.Printer, spec *value.FormatSpec, label string, degree value.Value) figure.Bar {
	return figure.Bar{Label: label, Text: printer.FormatValue(spec.DegreeSpec(), degree), Value: degree.Float64(), Max: 1}
}
