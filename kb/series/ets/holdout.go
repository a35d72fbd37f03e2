package ets

import "math"

// minHoldoutLength is the number of values to hold out for a short horizon, if the series allows.
const minHoldoutLength = 4

// An Accuracy holds the errors of a forecast.
type Accuracy struct {
	// MAE is the mean absolute error.
	MAE float64 `json:"mae"`
	// MAPE is the mean absolute percentage error, as a fraction. It is nil if an actual value is zero.
	MAPE *float64 `json:"mape,omitempty"`
}

// A Holdout compares two forecasts of the last Length values of a series, both made without them.
type Holdout struct {
	Length int      `json:"length"`
	Model  Accuracy `json:"model"`
	// Naive is the accuracy of repeating the last value or, if there is a season, the last cycle.
	Naive Accuracy `json:"naive"`
}

// EvaluateHoldout repeats Fit(values, period) without the end of values, and forecasts that end.
// model is the fit of all the values, and only sets the holdout's length and the naive forecast's
// period. The result is nil if too few values would remain.
func EvaluateHoldout(values []float64, period, horizon int, model *Model) *Holdout {
	minTrainingLength := max(MinLength, 2*period, 2*model.Period)
	length := min(max(horizon, model.Period, minHoldoutLength), len(values)/3, len(values)-minTrainingLength)
	if length < 1 {
		return nil
	}
	training, actual := values[:len(values)-length], values[len(values)-length:]
	forecasts, _ := Fit(training, period).Forecast(length)
	naive := make([]float64, length)
	for step := range naive {
		naive[step] = training[len(training)-model.Period+step%model.Period]
	}
	return &Holdout{length, MeasureAccuracy(forecasts, actual), MeasureAccuracy(naive, actual)}
}

// MeasureAccuracy returns the errors of forecasts against actual, which has the same nonzero length.
func MeasureAccuracy(forecasts, actual []float64) (accuracy Accuracy) {
	mape, n := 0.0, float64(len(actual))
	for i, value := range actual {
		absoluteError := math.Abs(forecasts[i] - value)
		if absoluteError <= 1e-13*math.Abs(value) { // rounding error
			absoluteError = 0
		}
		accuracy.MAE = min(accuracy.MAE+absoluteError/n, math.MaxFloat64)
		mape += absoluteError / math.Abs(value) / n
	}
	if !math.IsNaN(mape) && !math.IsInf(mape, 0) {
		accuracy.MAPE = &mape
	}
	return accuracy
}
