package explain

import (
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/series/ets"
	"idss/kb/value"
)

// A forecastExplainer explains one call of forecast.
type forecastExplainer struct {
	*nodeBuilder
	*formula.Forecast
	spec    *value.FormatSpec // of the series' items
	details *ForecastDetails
}

// addForecast queues a child that explains call, a call of forecast, if its arguments are valid. If
// its list has an unknown item, the child says which.
func (b *nodeBuilder) addForecast(call *formula.Node) {
	var args [3]value.Value
	for i, arg := range call.Args {
		args[i] = b.evalFormula(arg)
	}
	if slices.ContainsFunc(args[:len(call.Args)], func(arg value.Value) bool { return !arg.IsConcrete() }) {
		b.addUnknownItem(call.Args[0])
		return
	}
	if !b.evalFormula(call).IsConcrete() {
		return
	}
	b.addChild(func() *Node {
		forecast, _ := formula.FitForecast(args[0], args[1], args[2])
		spec := &value.FormatSpec{Type: call.Type.ItemType(), Unit: b.record.Eval().BindUnit(kb.GetFormatSpec(call.Args[0])).Unit}
		return forecastExplainer{b.newChildBuilder(), forecast, spec, buildForecastDetails(forecast)}.buildNode()
	})
}

// addUnknownItem queues a child that names the first unknown item of list, if its length is known.
func (b *nodeBuilder) addUnknownItem(list *formula.Node) {
	members, _ := b.evalUnrefined(list).ListView()
	index := slices.IndexFunc(members.Items, value.Value.IsSymbolic)
	if index >= 0 && members.HasFixedShape() {
		b.addLeaf(Unknown, b.SprintfSpaced(catalog.ForecastUnknownItem, b.FormatInt(index+1)))
	}
}

func (e forecastExplainer) buildNode() *Node {
	node := &Node{Kind: Step, Forecast: e.details, Plot: e.details.buildPlot(e.Printer)}
	valueCount := e.FormatInt(len(e.History))
	if e.Model.IsExact {
		node.Text = e.SprintfSpaced(catalog.ForecastExact, valueCount)
		e.addLeaf(Step, e.describeExactPattern())
	} else {
		node.Text = e.SprintfSpaced(catalog.ForecastFitted, e.details.Model, valueCount)
		e.addLeaf(Step, e.describeForm())
		e.addLeaf(Step, e.describeParameters())
	}
	e.addSeason()
	if e.details.IsClamped {
		e.addLeaf(Step, e.Sprintf(catalog.ForecastClamped))
	}
	e.addChild(e.buildHoldoutNode)
	if !e.Model.IsExact {
		e.addChild(e.buildIntervalNode)
	}
	return e.attachChildren(node)
}

var (
	errorNames  = map[ets.Component]catalog.Message{ets.Additive: catalog.ForecastAdditiveError, ets.Multiplicative: catalog.ForecastMultiplicativeError}
	trendNames  = map[ets.Component]catalog.Message{ets.None: catalog.ForecastNoTrend, ets.Additive: catalog.ForecastAdditiveTrend, ets.Damped: catalog.ForecastDampedTrend}
	seasonNames = map[ets.Component]catalog.Message{ets.None: catalog.ForecastNoSeason, ets.Additive: catalog.ForecastAdditiveSeason, ets.Multiplicative: catalog.ForecastMultiplicativeSeason}
)

func (e forecastExplainer) describeExactPattern() string {
	withoutDrift, withDrift := catalog.ForecastConstant, catalog.ForecastLine
	if e.Model.Period > 1 {
		withoutDrift, withDrift = catalog.ForecastRepeat, catalog.ForecastShiftedRepeat
	}
	if e.Model.Trend == ets.None {
		return e.Sprintf(withoutDrift)
	}
	return e.SprintfSpaced(withDrift, e.FormatPrecise(e.spec, e.ComputeDrift()))
}

func (e forecastExplainer) describeForm() string {
	form := e.Model.Form
	return e.Sprintf(catalog.ForecastForm, e.Sprintf(errorNames[form.Error]), e.Sprintf(trendNames[form.Trend]), e.Sprintf(seasonNames[form.Season]))
}

func (e forecastExplainer) describeParameters() string {
	formatParameter := func(symbol string, x float64) string { return symbol + " = " + strconv.FormatFloat(x, 'f', 3, 64) }
	model := e.Model
	parameters := []string{formatParameter("α", model.Alpha)}
	if model.Trend != ets.None {
		parameters = append(parameters, formatParameter("β", model.Beta))
	}
	if model.Season != ets.None {
		parameters = append(parameters, formatParameter("γ", model.Gamma))
	}
	if model.Trend == ets.Damped {
		parameters = append(parameters, formatParameter("φ", model.Phi))
	}
	message := catalog.ForecastParameters
	if model.IsStatic {
		message = catalog.ForecastStatic
	}
	return e.Sprintf(message, strings.Join(parameters, e.Sprintf(catalog.CellSeparator)))
}

// addSeason queues a child that says where the period came from, unless the call rules out a season.
func (e forecastExplainer) addSeason() {
	switch {
	case e.details.IsPeriodDetected:
		e.addLeaf(Step, e.SprintfSpaced(catalog.ForecastSeasonDetected, e.FormatInt(e.Model.Period)))
	case e.Period == ets.AutoPeriod:
		e.addLeaf(Step, e.Sprintf(catalog.ForecastNoSeasonDetected))
	case e.Model.Period > 1:
		e.addLeaf(Step, e.SprintfSpaced(catalog.ForecastSeasonConfirmed, e.FormatInt(e.Period)))
	case e.Period > 1:
		e.addLeaf(Step, e.SprintfSpaced(catalog.ForecastSeasonRejected, e.FormatInt(e.Period)))
	}
}

// minImprovement is the fraction of the naive error that a model must remove to count as better. A
// model of a random walk differs from the naive forecast only by its optimizer's tolerance.
const minImprovement = 0.01

func (e forecastExplainer) buildHoldoutNode() *Node {
	holdout := e.details.Holdout
	if holdout == nil {
		return &Node{Kind: Step, Text: e.Sprintf(catalog.ForecastNoHoldout)}
	}
	comparison, naiveLabel := catalog.ForecastIsNoBetter, catalog.ForecastNaive
	if holdout.Model.MAE < (1-minImprovement)*holdout.Naive.MAE {
		comparison = catalog.ForecastIsBetter
	}
	if e.Model.Period > 1 {
		naiveLabel = catalog.ForecastSeasonalNaive
	}
	child := e.newChildBuilder()
	child.addLeaf(Step, e.FormatField(e.Sprintf(catalog.ForecastModelLabel), e.describeAccuracy(holdout.Model)))
	child.addLeaf(Step, e.FormatField(e.Sprintf(naiveLabel), e.describeAccuracy(holdout.Naive)))
	return child.attachChildren(&Node{Kind: Step, Text: e.SprintfSpaced(catalog.ForecastHoldout, e.FormatInt(holdout.Length), e.Sprintf(comparison))})
}

func (e forecastExplainer) describeAccuracy(accuracy ets.Accuracy) string {
	text := e.SprintfSpaced(catalog.ForecastMAE, e.formatNumber(accuracy.MAE))
	if accuracy.MAPE == nil {
		return text
	}
	return e.Sprintf(catalog.Parenthesized, text, i18n.FormatFixedPercent(*accuracy.MAPE, 1))
}

// buildIntervalNode returns the prediction interval, with a child for the first and the last step.
func (e forecastExplainer) buildIntervalNode() *Node {
	child, details := e.newChildBuilder(), e.details
	for _, step := range slices.Compact([]int{0, e.Horizon - 1}) {
		child.addLeaf(Step, e.SprintfSpaced(catalog.ForecastStepInterval, e.FormatInt(step+1),
			e.formatNumber(details.Values[step]), e.formatNumber(details.Lower[step]), e.formatNumber(details.Upper[step])))
	}
	return child.attachChildren(&Node{Kind: Step, Text: e.SprintfSpaced(catalog.ForecastInterval, i18n.FormatFixedPercent(details.Coverage, 0))})
}

// formatNumber formats x, which is in the unit of the series.
func (e forecastExplainer) formatNumber(x float64) string {
	return e.FormatPrecise(e.spec, e.Round(x))
}
