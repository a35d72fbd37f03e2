package ets

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Coverage is the nominal probability that a prediction interval contains the value.
const Coverage = 0.95

// ComputeInterval returns the limits of the prediction interval of each of the next horizon values.
// It allows for future errors and for the error in the estimated state, but not for a wrong Form.
func (m *Model) ComputeInterval(horizon int) (lower, upper []float64) {
	forecasts := m.extrapolate(m.final, horizon)
	lower, upper = make([]float64, horizon), make([]float64, horizon)
	margins := make([]float64, horizon)
	if !m.IsExact {
		margins = m.computeMargins(forecasts)
	}
	lowerBound := m.getLowerBound()
	for step, forecast := range forecasts {
		lower[step] = max(max(forecast-margins[step], lowerBound)*m.scale, -math.MaxFloat64)
		upper[step] = min((max(forecast, lowerBound)+margins[step])*m.scale, math.MaxFloat64)
	}
	return lower, upper
}

// computeMargins returns the half-width of the interval of each of forecasts.
func (m *Model) computeMargins(forecasts []float64) []float64 {
	degrees := float64(m.degreesOfFreedom)
	quantile := math.Sqrt(degrees * (1/mathext.InvRegIncBeta(degrees/2, 0.5, 1-Coverage) - 1)) // of Student's t
	// The error in an initial seasonal index decays by 1-Gamma in each cycle.
	cycleCount := float64(len(m.values)) / float64(m.Period)
	seasonVariance := math.Pow(1-m.Gamma, 2*cycleCount) * float64(m.Period-1) / float64(m.countInitialValues())
	margins := m.computeStateVariances(forecasts)
	for step, forecast := range forecasts {
		errorScale := m.getErrorScale(forecast)
		variance := margins[step] + m.sumErrorVariances(forecasts[:step+1]) + seasonVariance*errorScale*errorScale
		margins[step] = quantile * math.Sqrt(m.variance*variance)
	}
	return margins
}

// sumErrorVariances returns the variance that future errors give to the last of forecasts, to first
// order and as a multiple of m.variance.
func (m *Model) sumErrorVariances(forecasts []float64) float64 {
	last := len(forecasts) - 1
	getSeason := func(step int) float64 { return m.final.seasons[(len(m.values)+step)%m.Period] }
	sum := math.Pow(m.getErrorScale(forecasts[last]), 2)
	dampedSteps := 0.0
	for lag := 1; lag <= last; lag++ {
		dampedSteps = m.Phi * (1 + dampedSteps)
		weight := m.Alpha + m.Beta*dampedSteps
		if m.Season == Multiplicative {
			weight *= getSeason(last) / getSeason(last-lag)
		}
		if lag%m.Period == 0 {
			weight += m.Gamma
		}
		weight *= m.getErrorScale(forecasts[last-lag])
		sum += weight * weight
	}
	return sum
}

// computeStateVariances returns the variance that estimating the initial level and slope gives to
// each of forecasts, by the delta method and as a multiple of m.variance.
func (m *Model) computeStateVariances(forecasts []float64) []float64 {
	const delta = 1e-7
	n := len(m.values)
	predictions, seasons := make([]float64, n), make([]float64, m.Period)
	m.filter(m.initial, predictions, seasons)
	// A gradient holds the derivatives of the n scaled predictions, and then those of the forecasts.
	computeGradient := func(levelDelta, slopeDelta float64) []float64 {
		gradient := make([]float64, n)
		final := m.filter(state{m.initial.level + levelDelta, m.initial.slope + slopeDelta, m.initial.seasons}, gradient, seasons)
		for t, prediction := range predictions {
			gradient[t] = (gradient[t] - prediction) / delta / m.getErrorScale(prediction)
		}
		for step, forecast := range m.extrapolate(final, len(forecasts)) {
			gradient = append(gradient, (forecast-forecasts[step])/delta)
		}
		return gradient
	}
	gradients := [][]float64{computeGradient(delta, 0)}
	if m.Trend != None {
		level, slope := gradients[0], computeGradient(0, delta)
		coefficient := computeDotProduct(slope[:n], level[:n]) / computeDotProduct(level[:n], level[:n])
		for i := range slope { // orthogonal gradients have independent errors
			slope[i] -= coefficient * level[i]
		}
		gradients = append(gradients, slope)
	}
	variances := make([]float64, len(forecasts))
	for _, gradient := range gradients {
		information := computeDotProduct(gradient[:n], gradient[:n]) + minSquaredError
		for step, derivative := range gradient[n:] {
			variances[step] += derivative * derivative / information
		}
	}
	return variances
}
