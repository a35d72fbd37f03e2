package ets

import (
	"math"
	"slices"
)

// A state is what a model remembers of a series. seasons has one index for each position in the
// period, and the item at index t of the series uses seasons[t%len(seasons)].
type state struct {
	level, slope float64
	seasons      []float64
}

// filter runs the model over its series from initial, and returns the final state. It writes each
// one-step prediction to predictions, and the final seasonal indexes to seasons.
func (m *Model) filter(initial state, predictions, seasons []float64) state {
	level, slope := initial.level, initial.slope
	copy(seasons, initial.seasons)
	isMultiplicative := m.Season == Multiplicative
	position := 0
	for t, value := range m.values {
		slope *= m.Phi
		level += slope
		var levelError float64
		if isMultiplicative {
			predictions[t] = level * seasons[position]
			levelError = value/seasons[position] - level
			seasons[position] += m.Gamma * (value/level - seasons[position])
		} else {
			predictions[t] = level + seasons[position]
			levelError = value - predictions[t]
			seasons[position] += m.Gamma * levelError
		}
		level += m.Alpha * levelError
		slope += m.Beta * levelError
		position++
		if position == len(seasons) {
			position = 0
		}
	}
	return state{level, slope, seasons}
}

// extrapolate returns the horizon values that follow the state final, unscaled and unclamped.
func (m *Model) extrapolate(final state, horizon int) []float64 {
	forecasts := make([]float64, horizon)
	level, slope := final.level, final.slope
	for step := range forecasts {
		slope *= m.Phi
		level += slope
		season := final.seasons[(len(m.values)+step)%m.Period]
		if m.Season == Multiplicative {
			forecasts[step] = level * season
		} else {
			forecasts[step] = level + season
		}
	}
	return forecasts
}

// exactTolerance is the rounding error allowed in a difference of differences of normalized values.
const exactTolerance = 2e-15

// minDriftEvidence is the number of equal nonzero differences that a detected exact season needs.
// Fewer arise by chance among small integers.
const minDriftEvidence = 4

// fitExact returns the exact model of values with the least lag that period allows, or nil.
func fitExact(values []float64, period int) *Model {
	for lag := 1; lag <= len(values)/2; lag++ {
		drift := values[lag] - values[0]
		isAllowed := lag == 1 || period%lag == 0
		if lag > 1 && period == AutoPeriod && drift != 0 {
			isAllowed = len(values)-lag >= minDriftEvidence
		}
		if isAllowed && hasConstantDrift(values, lag, drift) {
			return newExactModel(values, lag, drift)
		}
	}
	return nil
}

func hasConstantDrift(values []float64, lag int, drift float64) bool {
	for t, value := range values[lag:] {
		if math.Abs(value-values[t]-drift) > exactTolerance {
			return false
		}
	}
	return true
}

// newExactModel returns the model of values, each of which is drift more than the one lag before it.
func newExactModel(values []float64, lag int, drift float64) *Model {
	model := &Model{Form: Form{Additive, None, None, true}, Parameters: Parameters{Phi: 1}, Period: lag, IsExact: true, values: values}
	if drift != 0 {
		model.Trend = Additive
	}
	if lag > 1 {
		model.Season = Additive
	}
	slope := drift / float64(lag)
	model.final = state{slope * float64(len(values)-1), slope, slices.Clone(values[:lag])}
	for position := range lag {
		model.final.seasons[position] -= slope * float64(position)
	}
	return model
}
