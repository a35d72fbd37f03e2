package i18n

import (
	"math"
	"strconv"
	"strings"

	"idss/kb/catalog"
	"idss/kb/method"
	"idss/kb/method/search"
	"idss/kb/value"
)

// StopReasons describes each reason for which a run ends by itself.
var StopReasons = map[method.StopReason]catalog.Message{
	method.BudgetExhausted: catalog.StopBudgetExhausted,
	method.MemoryExhausted: catalog.StopMemoryExhausted,
	method.TargetReached:   catalog.StopTargetReached,
	method.Converged:       catalog.StopConverged,
	method.Proved:          catalog.StopProved,
	method.Completed:       catalog.StopCompleted,
}

var measureNames = map[method.MetricName]catalog.Message{
	method.Best:           catalog.MetricBest,
	method.FeasibleMean:   catalog.MetricFeasibleMean,
	method.Bound:          catalog.MetricBound,
	method.Mean:           catalog.MetricMean,
	method.Diversity:      catalog.MetricDiversity,
	method.Loss:           catalog.MetricLoss,
	method.HeldOutLoss:    catalog.MetricHeldOutLoss,
	method.Accuracy:       catalog.MetricAccuracy,
	method.Energy:         catalog.MetricEnergy,
	search.FrontierMetric: catalog.MetricFrontier,
	search.MovesMetric:    catalog.MetricMoves,
	method.Temperature:    catalog.MetricTemperature,
	method.Acceptance:     catalog.MetricAcceptance,
	method.Clusters:       catalog.MetricClusters,
}

// FormatMeasureName returns the localized name of a run's metric.
func (p Printer) FormatMeasureName(name method.MetricName) string {
	return p.Sprintf(measureNames[name])
}

// FormatMeasures formats the metrics in progress on one line.
func (p Printer) FormatMeasures(progress method.Progress) string {
	var texts []string
	for _, m := range progress.Metrics {
		if m.Name == method.HeldOutLoss && math.IsNaN(m.Value) { // no rows were held out
			continue
		}
		if m.Name == method.Diversity || m.Name == method.Acceptance {
			m.Value = RoundToHundredths(m.Value)
		}
		texts = append(texts, p.FormatMeasureName(m.Name)+" "+FormatFloat(m.Value))
	}
	return strings.Join(texts, " · ")
}

// ListLegendEntries returns the entries of each of legends, in which a vertical bar separates them.
func (p Printer) ListLegendEntries(legends ...catalog.Message) (entries []string) {
	for _, legend := range legends {
		entries = append(entries, strings.Split(p.Sprintf(legend), "|")...)
	}
	return entries
}

// RoundToHundredths rounds x to two decimal places. The result is never a negative zero, which would
// be formatted with a sign.
func RoundToHundredths(x float64) float64 {
	if rounded := math.Round(100*x) / 100; rounded != 0 {
		return rounded
	}
	return 0
}

// FormatFloat formats x to about six significant digits, NaN as a dash, and an infinity as ∞ or -∞.
func FormatFloat(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "–"
	case math.IsInf(x, 1):
		return "∞"
	case math.IsInf(x, -1):
		return "-∞"
	case size >= 1e5 && size < 1e15:
		return value.GroupThousands(strconv.FormatFloat(x, 'f', 0, 64))
	case size >= 1e3 && size < 1e5:
		return value.GroupThousands(strconv.FormatFloat(x, 'g', 6, 64))
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}
