// Package ets forecasts a time series by exponential smoothing, in the error, trend and season (ETS)
// state space form.
//
// [Fit] works in three stages. A series that repeats exactly needs no estimation. Otherwise an F test
// decides whether there is a season, and with which period. Every form of model that suits the series
// is then fitted by maximum likelihood, and the one with the least AICc is selected. No stage uses
// random numbers.
package ets

import (
	"math"
	"slices"
)

// The limits on the arguments of Fit and Model.Forecast.
const (
	MinLength  = 4
	MaxLength  = 10_000
	MaxHorizon = 1_000
)

// AutoPeriod is the period argument that makes Fit detect the season.
const AutoPeriod = 0

// A Component is the kind of a model's error, trend or season, written as in ETS(M,Ad,N).
type Component string

// The kinds of component. Only a trend is Damped, and a trend is never Multiplicative.
const (
	None           Component = "N"
	Additive       Component = "A"
	Damped         Component = "Ad"
	Multiplicative Component = "M"
)

// A Form is the structure of a model.
type Form struct {
	Error, Trend, Season Component
	// IsStatic fixes the smoothing parameters at 0. A short series has too few values to estimate them.
	IsStatic bool
}

// String returns the standard name of the form, such as "ETS(M,Ad,N)".
func (f Form) String() string {
	return "ETS(" + string(f.Error) + "," + string(f.Trend) + "," + string(f.Season) + ")"
}

// Parameters holds the smoothing parameters of the level, the slope and the season, and the damping
// factor Phi, which is 1 unless the trend is damped.
type Parameters struct{ Alpha, Beta, Gamma, Phi float64 }

// A Model is a fitted model. It is immutable, and safe for concurrent use.
type Model struct {
	Form
	Parameters
	// Period is the length of the season, or 1 if there is none.
	Period int
	// IsExact is true if each value exceeds the one that is Period items before it by the same
	// amount. Such a model has no Parameters, and no error.
	IsExact bool
	// RMSE is the root mean square of the one-step errors.
	RMSE float64

	values         []float64 // the series divided by scale
	scale          float64
	initial, final state
	aicc           float64
	// variance is that of the one-step errors, which are relative if Error is Multiplicative.
	variance         float64
	degreesOfFreedom int
}

// Fit selects and fits a model of values, which must be finite and number from MinLength to
// MaxLength. period is AutoPeriod, 1 for no season, or the length of a season that values covers
// twice. A given season is omitted from the model if values shows no evidence of it.
func Fit(values []float64, period int) *Model {
	normalized, scale := normalize(values)
	model := fitExact(normalized, period)
	if model == nil {
		model = selectModel(normalized, selectPeriod(normalized, period))
	}
	model.scale = scale
	model.RMSE *= scale
	return model
}

// normalize divides values by a power of two, so that their squares neither overflow nor underflow.
func normalize(values []float64) (normalized []float64, scale float64) {
	_, exponent := math.Frexp(max(slices.Max(values), -slices.Min(values)))
	normalized = make([]float64, len(values))
	for i, value := range values {
		normalized[i] = math.Ldexp(value, 1-exponent)
	}
	return normalized, math.Ldexp(1, exponent-1)
}

// Forecast returns the next horizon values. isClamped reports whether any was raised to zero, which
// is the lower bound of an inexact model of a series with no negative value.
func (m *Model) Forecast(horizon int) (forecasts []float64, isClamped bool) {
	forecasts = m.extrapolate(m.final, horizon)
	lowerBound := m.getLowerBound()
	for i, forecast := range forecasts {
		isClamped = isClamped || forecast < lowerBound
		forecasts[i] = max(forecast, lowerBound) * m.scale
	}
	return forecasts, isClamped
}

func (m *Model) getLowerBound() float64 {
	if m.IsExact || slices.Min(m.values) < 0 {
		return math.Inf(-1)
	}
	return 0
}
