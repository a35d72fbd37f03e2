package ets

import (
	"math"
	"slices"

	"idss/kb/series"
)

// The range of the damping factor. Outside it, a damped trend is indistinguishable from the other two.
const minPhi, maxPhi = 0.8, 0.98

// minSquaredError bounds the mean squared error of a normalized series, so that its logarithm is finite.
const minSquaredError = 1e-30

// selectModel returns the model of values with the least AICc. It is seasonal unless period is 1.
func selectModel(values []float64, period int) (best *Model) {
	for _, form := range listForms(slices.Min(values) > 0, period) {
		model := &Model{Form: form, Period: period, values: values}
		if best != nil && model.countObservations()-len(model.listStartingPoint()) < 2 {
			continue // the AICc is undefined
		}
		model.estimate()
		if best == nil || model.aicc < best.aicc {
			best = model
		}
	}
	return best
}

// listForms returns the candidate forms, the simplest first. Multiplicative ones need a positive series.
func listForms(isPositive bool, period int) (forms []Form) {
	kinds := []Component{Additive}
	if isPositive {
		kinds = append(kinds, Multiplicative)
	}
	seasons := kinds
	if period == 1 {
		seasons = []Component{None}
	}
	for _, errorKind := range kinds {
		for _, season := range seasons {
			forms = append(forms,
				Form{errorKind, None, season, true}, Form{errorKind, Additive, season, true},
				Form{errorKind, None, season, false}, Form{errorKind, Additive, season, false}, Form{errorKind, Damped, season, false})
		}
	}
	return forms
}

// countObservations returns the length of the series, less the number of free seasonal indexes.
func (m *Model) countObservations() int { return len(m.values) - (m.Period - 1) }

// listStartingPoint returns the optimizer's first point, which has a coordinate for each estimated
// parameter in the order that setPoint reads them. The angles 0.6, 0.2 and 0.4 start the smoothing
// fractions at about 0.3, 0.04 and 0.15, which are typical estimates.
func (m *Model) listStartingPoint() []float64 {
	point := []float64{0}
	if m.Trend != None {
		point = append(point, 0)
	}
	if m.IsStatic {
		return point
	}
	point = append(point, 0.6)
	if m.Trend != None {
		point = append(point, 0.2)
	}
	if m.Season != None {
		point = append(point, 0.4)
	}
	if m.Trend == Damped {
		point = append(point, 1)
	}
	return point
}

// setPoint sets the parameters and the initial state from point, whose coordinates are unbounded.
// The initial level and slope are offsets from guess, in multiples of unit. The slope moves in
// quarters of it, because its error accumulates over the series.
func (m *Model) setPoint(point []float64, guess state, unit float64) {
	readCoordinate := func() float64 {
		coordinate := point[0]
		point = point[1:]
		return coordinate
	}
	readFraction := func() float64 { return (1 - math.Cos(2*readCoordinate())) / 2 }
	m.Parameters = Parameters{Phi: 1}
	m.initial = guess
	m.initial.level += unit * readCoordinate()
	if m.Trend != None {
		m.initial.slope += unit * readCoordinate() / 4
	}
	if m.IsStatic {
		return
	}
	m.Alpha = readFraction()
	if m.Trend != None {
		m.Beta = m.Alpha * readFraction()
	}
	if m.Season != None {
		m.Gamma = (1 - m.Alpha) * readFraction()
	}
	if m.Trend == Damped {
		m.Phi = minPhi + (maxPhi-minPhi)*readFraction()
	}
}

// estimate maximizes the likelihood over the parameters and the initial level and slope.
func (m *Model) estimate() {
	guess, unit := m.guessInitialState()
	predictions, seasonBuffer := make([]float64, len(m.values)), make([]float64, m.Period)
	computeLoss := func(point []float64) float64 {
		m.setPoint(point, guess, unit)
		m.final = m.filter(m.initial, predictions, seasonBuffer)
		return m.computeLoss(predictions)
	}
	point := minimize(computeLoss, m.listStartingPoint())
	loss := computeLoss(point)

	n, k := float64(m.countObservations()), float64(len(point))
	m.aicc = n*loss + 2*k + 2*k*(k+1)/(n-k-1)
	m.degreesOfFreedom = m.countObservations() - len(point)
	for t, prediction := range predictions {
		residual := m.values[t] - prediction
		m.RMSE += residual * residual
		residual /= m.getErrorScale(prediction)
		m.variance += residual * residual / float64(m.degreesOfFreedom)
	}
	m.RMSE = math.Sqrt(m.RMSE / float64(len(predictions)))
}

// getErrorScale returns the factor by which the error of prediction exceeds the model's innovation.
func (m *Model) getErrorScale(prediction float64) float64 {
	if m.Error == Multiplicative {
		return prediction
	}
	return 1
}

// computeLoss returns -2 times the log-likelihood of predictions per value, up to a constant. It is
// infinite if a multiplicative model predicts a value that is not positive.
func (m *Model) computeLoss(predictions []float64) float64 {
	needsPositive := m.Error == Multiplicative || m.Season == Multiplicative
	squareSum, logScaleSum, scaleProduct := 0.0, 0.0, 1.0
	for t, prediction := range predictions {
		if needsPositive && prediction <= 0 {
			return math.Inf(1)
		}
		residual := m.values[t] - prediction
		if m.Error == Multiplicative {
			residual /= prediction
			scaleProduct *= prediction // a logarithm for each value would dominate the running time
			if scaleProduct < 1e-100 || scaleProduct > 1e100 {
				logScaleSum += math.Log(scaleProduct)
				scaleProduct = 1
			}
		}
		squareSum += residual * residual
	}
	n := float64(len(predictions))
	loss := math.Log(max(squareSum/n, minSquaredError)) + 2*(logScaleSum+math.Log(scaleProduct))/n
	if math.IsNaN(loss) || math.IsInf(loss, 0) {
		return math.Inf(1)
	}
	return loss
}

// initialCycleCount and initialValueCount are the numbers of cycles and of values at the start of a
// series from which a model that is not static takes its initial season and its initial line.
const initialCycleCount, initialValueCount = 5, 10

// countInitialValues returns the number of values from which the initial season is estimated.
func (m *Model) countInitialValues() int {
	if m.IsStatic {
		return len(m.values)
	}
	return min(len(m.values), max(initialCycleCount*m.Period, initialValueCount))
}

// guessInitialState returns an initial state from a classical decomposition of the start of the
// series. unit is the typical change between its seasonally adjusted values.
func (m *Model) guessInitialState() (guess state, unit float64) {
	values := m.values[:m.countInitialValues()]
	guess.seasons = estimateSeasons(values, m.Period, m.Season)
	adjusted, times, changes := make([]float64, len(values)), make([]float64, len(values)), make([]float64, len(values))
	for t, value := range values {
		adjusted[t] = removeComponent(value, guess.seasons[t%m.Period], m.Season)
		times[t] = float64(t + 1)
		changes[t] = adjusted[t] - adjusted[max(t-1, 0)]
	}
	if m.Trend != None {
		guess.slope = series.FitSlope(adjusted, times)
	}
	guess.level = series.Mean(adjusted) - guess.slope*series.Mean(times)
	if m.Error == Multiplicative && guess.level <= 0 || !m.IsStatic && m.Trend == None {
		guess.level = adjusted[0]
	}
	return guess, max(series.RootMeanSquare(changes), 1e-9)
}
