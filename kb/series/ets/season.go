package ets

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"idss/kb/series"
)

// maxOtherPeriod is the longest period, apart from calendarPeriods, that detectPeriod tries.
const maxOtherPeriod = 200

// minLengthForTwoLags is the length from which detectPeriod can afford to regress on two previous values.
const minLengthForTwoLags = 48

// The significance levels of the test for a season. Detection is stricter than the test of a given
// period, and divides otherPeriodsLevel among all the periods that it tries.
const (
	givenPeriodLevel    = 0.05
	calendarPeriodLevel = 0.001
	otherPeriodsLevel   = 0.001
)

// calendarPeriods are quarters, days of the week, months, hours, weeks and days of the year.
var calendarPeriods = []int{4, 7, 12, 24, 52, 365}

// selectPeriod returns the period of the season in values, or 1. period is as in Fit.
func selectPeriod(values []float64, period int) int {
	if period == AutoPeriod {
		return detectPeriod(values)
	}
	for _, transformed := range listTransforms(values) {
		for lagCount := range 2 {
			if period > 1 && testSeason(regress(transformed, 1, lagCount), regress(transformed, period, lagCount)) < givenPeriodLevel {
				return period
			}
		}
	}
	return 1
}

// detectPeriod returns the significant period that improves the BIC most, or 1 if none is significant.
// The regressions include previous values, so that a wandering level or slope does not pass for a season.
func detectPeriod(values []float64) int {
	transforms, n := listTransforms(values), float64(len(values))
	lagCount := 1
	if len(values) >= minLengthForTwoLags {
		lagCount = 2
	}
	var nonSeasonal []regression
	for _, transformed := range transforms {
		nonSeasonal = append(nonSeasonal, regress(transformed, 1, lagCount))
	}
	bestPeriod, bestBIC := 1, math.Inf(1)
	for _, period := range listCandidatePeriods(len(values)) {
		for i, transformed := range transforms {
			seasonal, restricted := regress(transformed, period, lagCount), nonSeasonal[i]
			bic := n*math.Log(seasonal.squareSum/restricted.squareSum) + float64(period)*math.Log(n)
			if slices.Contains(calendarPeriods, period) {
				bic -= float64(period) // a smooth season of 52 weeks fits a period of 51 almost as well
			}
			if bic >= bestBIC {
				continue
			}
			isMultiple := bestPeriod > 1 && bestPeriod < period && period%bestPeriod == 0
			if isMultiple { // it must add to what its divisor explains
				restricted = regress(transformed, bestPeriod, lagCount)
			}
			isSignificant := testSeason(restricted, seasonal) < getDetectionLevel(period, len(values))
			if isSignificant || !isMultiple && isDominantSeason(transformed, period) {
				bestPeriod, bestBIC = period, bic
			}
		}
	}
	return bestPeriod
}

// listCandidatePeriods returns the periods to try in valueCount values, in ascending order. One that
// is not in calendarPeriods needs three cycles, because the swings of a trend can resemble two.
func listCandidatePeriods(valueCount int) (periods []int) {
	for period := 2; period <= valueCount/2; period++ {
		if period <= min(valueCount/3, maxOtherPeriod) || slices.Contains(calendarPeriods, period) {
			periods = append(periods, period)
		}
	}
	return periods
}

// isDominantSeason reports whether a calendar season explains most of the variation about the trend
// in three or more cycles. It finds a long, smooth season, which previous values predict almost as well.
func isDominantSeason(values []float64, period int) bool {
	const maxUnexplainedFraction = 0.25
	if !slices.Contains(calendarPeriods, period) || len(values) < max(3*period, minLengthForTwoLags) {
		return false
	}
	return regress(values, period, 0).squareSum < maxUnexplainedFraction*regress(values, 1, 0).squareSum
}

// getDetectionLevel returns the significance level at which period is detected in valueCount values.
func getDetectionLevel(period, valueCount int) float64 {
	if slices.Contains(calendarPeriods, period) {
		return calendarPeriodLevel
	}
	return otherPeriodsLevel / float64(min(valueCount/3, maxOtherPeriod))
}

// listTransforms returns values and, if they are positive, their logarithms, in which a
// multiplicative season is additive.
func listTransforms(values []float64) [][]float64 {
	if slices.Min(values) <= 0 {
		return [][]float64{values}
	}
	logarithms := make([]float64, len(values))
	for t, value := range values {
		logarithms[t] = math.Log(value)
	}
	return [][]float64{values, logarithms}
}

// A regression holds the residual sum of squares of a least-squares fit, and its degrees of freedom.
type regression struct {
	squareSum        float64
	degreesOfFreedom int
}

// regress fits values to time, to a constant for each position in period and to the lagCount
// previous values.
func regress(values []float64, period, lagCount int) regression {
	times := make([]float64, len(values))
	for t := range times {
		times[t] = float64(t)
	}
	columns := [][]float64{times[lagCount:]}
	for lag := lagCount; lag >= 0; lag-- {
		columns = append(columns, slices.Clone(values[lagCount-lag:len(values)-lag]))
	}
	for _, column := range columns {
		means := averageByPosition(column, period)
		for cycle := range slices.Chunk(column, period) {
			for position := range cycle {
				cycle[position] -= means[position]
			}
		}
	}
	residuals := columns[len(columns)-1]
	// Rounding error must not count as evidence, so residuals far below the variation are ignored.
	minSquareSum := 1e-20*computeDotProduct(residuals, residuals) + minSquaredError
	for i, regressor := range columns[:len(columns)-1] { // Gram-Schmidt orthogonalization
		for _, column := range columns[i+1:] {
			subtractProjection(column, regressor)
		}
	}
	return regression{max(computeDotProduct(residuals, residuals), minSquareSum), len(residuals) - period - len(columns) + 1}
}

// subtractProjection makes column orthogonal to regressor.
func subtractProjection(column, regressor []float64) {
	coefficient := computeDotProduct(column, regressor) / (computeDotProduct(regressor, regressor) + minSquaredError)
	for t := range column {
		column[t] -= coefficient * regressor[t]
	}
}

func computeDotProduct(xs, ys []float64) (sum float64) {
	for i, x := range xs {
		sum += x * ys[i]
	}
	return sum
}

// testSeason returns the p-value of the F test of seasonal against restricted, which has no season.
func testSeason(restricted, seasonal regression) float64 {
	if seasonal.degreesOfFreedom < 1 || seasonal.squareSum >= restricted.squareSum {
		return 1
	}
	addedCount := restricted.degreesOfFreedom - seasonal.degreesOfFreedom
	return mathext.RegIncBeta(float64(seasonal.degreesOfFreedom)/2, float64(addedCount)/2, seasonal.squareSum/restricted.squareSum)
}

// averageByPosition returns the mean of the values at each position in period, which must not
// exceed len(values).
func averageByPosition(values []float64, period int) []float64 {
	means := make([]float64, period)
	for cycle := range slices.Chunk(values, period) {
		for position, value := range cycle {
			means[position] += value
		}
	}
	for position := range means {
		means[position] /= float64((len(values) - position + period - 1) / period)
	}
	return means
}

// estimateSeasons returns the seasonal indexes of values, which must cover period twice: their mean
// deviations from a centered moving average.
func estimateSeasons(values []float64, period int, kind Component) []float64 {
	seasons := make([]float64, period)
	if kind == None {
		return seasons
	}
	deviations := series.MovingMean(values, period)
	if period%2 == 0 {
		deviations = series.MovingMean(deviations, 2)
	}
	offset := period / 2
	for t, trend := range deviations {
		deviations[t] = removeComponent(values[t+offset], trend, kind)
	}
	means := averageByPosition(deviations, period)
	overallMean := series.Mean(means)
	for position, mean := range means {
		seasons[(position+offset)%period] = removeComponent(mean, overallMean, kind)
	}
	return seasons
}

// removeComponent divides value by component if kind is Multiplicative, and otherwise subtracts it.
func removeComponent(value, component float64, kind Component) float64 {
	if kind == Multiplicative {
		return value / component
	}
	return value - component
}
