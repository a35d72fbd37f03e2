package explain

import (
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/formula"
	"idss/kb/series/ets"
)

// ForecastDetails holds the figures behind the explanation of a call of forecast.
type ForecastDetails struct {
	// Model is a name such as "ETS(M,A,M)", or "exact".
	Model string  `json:"model"`
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
	Gamma float64 `json:"gamma"`
	Phi   float64 `json:"phi"`
	// Period is 1 if the model has no season.
	Period           int  `json:"period"`
	IsPeriodDetected bool `json:"period_detected"`
	// IsClamped is true if a negative forecast was raised to zero.
	IsClamped bool         `json:"clamped"`
	Holdout   *ets.Holdout `json:"holdout,omitempty"`
	History   []float64    `json:"history"`
	Values    []float64    `json:"values"`
	// Lower and Upper are the limits of each value's prediction interval, of probability Coverage.
	Lower    []float64 `json:"lower"`
	Upper    []float64 `json:"upper"`
	Coverage float64   `json:"coverage"`
}

const exactModelName = "exact"

// buildForecastDetails returns the details of forecast, whose value must not be an error.
func buildForecastDetails(forecast *formula.Forecast) *ForecastDetails {
	model := forecast.Model
	details := &ForecastDetails{
		Model: model.String(), Alpha: model.Alpha, Beta: model.Beta, Gamma: model.Gamma, Phi: model.Phi,
		Period: model.Period, IsPeriodDetected: forecast.Period == ets.AutoPeriod && model.Period > 1,
		Holdout: ets.EvaluateHoldout(forecast.History, forecast.Period, forecast.Horizon, model),
		History: forecast.History, Coverage: ets.Coverage,
	}
	for _, item := range forecast.ToValue().Items() {
		details.Values = append(details.Values, item.Float64())
	}
	if model.IsExact {
		details.Model = exactModelName
		details.Lower, details.Upper = details.Values, details.Values
		return details
	}
	_, details.IsClamped = model.Forecast(forecast.Horizon)
	details.Lower, details.Upper = model.ComputeInterval(forecast.Horizon)
	for _, limits := range [][]float64{details.Lower, details.Upper} {
		for step, limit := range limits {
			limits[step] = forecast.Round(limit).Float64()
		}
	}
	return details
}

// minPlottedHistory is the number of past values that a plot shows, if the series has so many.
const minPlottedHistory = 36

// buildPlot returns a plot of the recent history, the forecast and its interval, against the index.
func (d *ForecastDetails) buildPlot(printer i18n.Printer) *figure.Plot {
	count := len(d.History)
	start := max(count-max(minPlottedHistory, 3*len(d.Values), 3*d.Period), 0)
	listFuturePoints := func(values []float64) []figure.Point { // joined to the last past value
		return listPoints(count, slices.Concat(d.History[count-1:], values))
	}
	plot := &figure.Plot{Series: []figure.Series{
		{Name: printer.Sprintf(catalog.ForecastHistoryLabel), Points: listPoints(start+1, d.History[start:])},
		{Name: printer.Sprintf(catalog.ForecastSeriesLabel), Points: listFuturePoints(d.Values)},
	}}
	if d.Model != exactModelName {
		gap := []figure.Point{{X: math.NaN(), Y: math.NaN()}}
		plot.Series = append(plot.Series, figure.Series{
			Name:   printer.SprintfSpaced(catalog.ForecastInterval, i18n.FormatFixedPercent(d.Coverage, 0)),
			Points: slices.Concat(listFuturePoints(d.Lower), gap, listFuturePoints(d.Upper)),
		})
	}
	return plot
}

// listPoints returns a point for each of values, at consecutive indexes from firstIndex.
func listPoints(firstIndex int, values []float64) []figure.Point {
	points := make([]figure.Point, len(values))
	for i, y := range values {
		points[i] = figure.Point{X: float64(firstIndex + i), Y: y}
	}
	return points
}
