package scorecard

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A priorKind is a group of coefficients that have one prior variance in each attribute.
type priorKind int

const (
	trendPrior priorKind = iota // a number's slope
	shapePrior                  // its departures from that slope
	levelPrior                  // a category, or being missing
	priorKindCount
)

// A prior is the normal distribution of a group of coefficients, with the evidence for its variance.
type prior struct {
	variance float64
	// squareSum is that of the coefficients, and degreesOfFreedom is how many of them the data determines.
	squareSum, degreesOfFreedom float64
}

// addEvidence records a fitted coefficient and its posterior variance.
func (p *prior) addEvidence(coefficient, posteriorVariance float64) {
	p.squareSum += coefficient * coefficient
	p.degreesOfFreedom += max(0, 1-posteriorVariance/p.variance)
}

// estimateVariance is MacKay's update, moved towards typicalVariance by priorWeight degrees of freedom.
func (p *prior) estimateVariance(typicalVariance, priorWeight float64) {
	const minVariance, maxVariance = 1e-6, 50
	variance := (p.squareSum + priorWeight*typicalVariance) / (p.degreesOfFreedom + priorWeight)
	p.variance = min(max(variance, minVariance), maxVariance)
}

// A term is the contribution of one input to the log-odds of the positive outcome.
type term struct {
	*fineBins
	// effects holds each bin's log-odds. weights and gradients hold the sums over its rows of the second
	// and first derivatives of the log-likelihood.
	effects, weights, gradients []float64
	priors                      [priorKindCount]prior

	// basis has a row for each bin of a number, and a column for each coefficient. basisPriors has each
	// column's kind.
	basis       *mat.Dense
	basisPriors []priorKind
}

func newTerm(bins *fineBins) *term {
	binCount := len(bins.rowCounts)
	t := &term{fineBins: bins, effects: make([]float64, binCount), weights: make([]float64, binCount), gradients: make([]float64, binCount)}
	for kind, variance := range initialVariances {
		t.priors[kind].variance = variance
	}
	if !bins.isCategory {
		t.buildBasis()
	}
	return t
}

var initialVariances = [priorKindCount]float64{trendPrior: 0.1, shapePrior: 0.02, levelPrior: 0.2}

// buildBasis describes a number's effects by slopes in its value and in its rank, a curvature, a step at
// each limit, and an offset for missing values.
func (t *term) buildBasis() {
	binCount := t.countValueBins()
	counts, means, normalScores, curvatures := make([]float64, binCount), make([]float64, binCount), make([]float64, binCount), make([]float64, binCount)
	for i := range counts {
		counts[i] = float64(max(t.rowCounts[i], 1))
		means[i] = t.valueSums[i] / counts[i]
	}
	total, countBelow := floats.Sum(counts), 0.0
	for i, count := range counts {
		normalScores[i] = distuv.UnitNormal.Quantile((countBelow + count/2) / total)
		curvatures[i] = normalScores[i] * normalScores[i] / 4
		countBelow += count
	}
	var columns []float64
	addColumn := func(kind priorKind, values []float64, missingValue float64) {
		floats.AddConst(-stat.Mean(values, counts), values)
		columns = append(append(columns, values...), missingValue)
		t.basisPriors = append(t.basisPriors, kind)
	}
	addColumn(trendPrior, standardize(means, counts), 0)
	addColumn(trendPrior, standardize(normalScores, counts), 0)
	addColumn(shapePrior, curvatures, 0)
	for limit := 1; limit < binCount; limit++ {
		step := make([]float64, binCount)
		floats.AddConst(1/math.Sqrt(float64(binCount)), step[limit:])
		addColumn(shapePrior, step, 0)
	}
	addColumn(levelPrior, make([]float64, binCount), 1)
	t.basis = mat.DenseCopyOf(mat.NewDense(len(t.basisPriors), binCount+1, columns).T())
}

// standardize divides values, which have the frequencies counts, by their standard deviation.
func standardize(values, counts []float64) []float64 {
	if stdev := stat.PopStdDev(values, counts); stdev > 0 {
		floats.Scale(1/stdev, values)
		return values
	}
	return make([]float64, len(values))
}

// fitEffects returns the effects that maximize the penalized quadratic approximation of the likelihood,
// and the change in the intercept that goes with them. It replaces the evidence in t.priors.
func (t *term) fitEffects() (effects []float64, offset float64) {
	for kind := range t.priors {
		t.priors[kind] = prior{variance: t.priors[kind].variance}
	}
	targets := make([]float64, len(t.effects)) // each bin's working response, times its weight
	for i, effect := range t.effects {
		targets[i] = t.gradients[i] + t.weights[i]*effect
	}
	if t.isCategory {
		return t.fitLevels(targets)
	}
	return t.fitBasis(targets)
}

// fitLevels shrinks each category towards a common offset.
func (t *term) fitLevels(targets []float64) (effects []float64, offset float64) {
	levels := &t.priors[levelPrior]
	var weightedSum, weightSum float64
	for i, weight := range t.weights {
		shrinkage := 1 / (1 + weight*levels.variance)
		weightedSum += shrinkage * targets[i]
		weightSum += shrinkage * weight
	}
	offset = weightedSum / weightSum
	for i, weight := range t.weights {
		shrinkage := 1 / (1 + weight*levels.variance)
		fitted := 1 - shrinkage
		effects = append(effects, levels.variance*shrinkage*(targets[i]-weight*offset))
		levels.addEvidence(effects[i], levels.variance*(shrinkage+fitted*shrinkage*weight/weightSum))
	}
	return effects, offset
}

// fitBasis solves the ridge regression of targets on the basis and an unpenalized offset.
func (t *term) fitBasis(targets []float64) (effects []float64, offset float64) {
	binCount, coefficientCount := t.basis.Dims()
	weightSum := floats.Sum(t.weights)
	var means mat.VecDense
	means.MulVec(t.basis.T(), mat.NewVecDense(binCount, t.weights))
	means.ScaleVec(1/weightSum, &means)
	var scaled mat.Dense
	scaled.Apply(func(bin, column int, x float64) float64 { return (x - means.AtVec(column)) * math.Sqrt(t.weights[bin]) }, t.basis)
	var precision, covariance mat.SymDense
	precision.SymOuterK(1, scaled.T())
	for i, kind := range t.basisPriors {
		precision.SetSym(i, i, precision.At(i, i)+1/t.priors[kind].variance)
	}
	var cholesky mat.Cholesky
	if !cholesky.Factorize(&precision) || cholesky.InverseTo(&covariance) != nil {
		return slices.Clone(t.effects), 0
	}
	var moments, coefficients mat.VecDense
	moments.MulVec(t.basis.T(), mat.NewVecDense(binCount, targets))
	moments.AddScaledVec(&moments, -floats.Sum(targets), &means)
	coefficients.MulVec(&covariance, &moments)
	for i := range coefficientCount {
		t.priors[t.basisPriors[i]].addEvidence(coefficients.AtVec(i), covariance.At(i, i))
	}
	effects = make([]float64, binCount)
	mat.NewVecDense(binCount, effects).MulVec(t.basis, &coefficients)
	return effects, floats.Sum(targets)/weightSum - mat.Dot(&means, &coefficients)
}

// fitScale is like fitEffects, but only multiplies the effects by a positive factor, so that merged bins
// stay merged and monotone ones monotone. The factor is penalized for departing from 1, which keeps
// most of the earlier shrinkage.
func (t *term) fitScale() (effects []float64, offset float64) {
	const factorVariance, minFactor = 0.001, 0.5
	mean, gradient := stat.Mean(t.effects, t.weights), 0.0
	for i, effect := range t.effects {
		gradient += t.gradients[i] * (effect - mean)
	}
	factor := max(1+gradient/(t.measureStrength()+1/factorVariance), minFactor)
	effects = slices.Clone(t.effects)
	floats.Scale(factor, effects)
	return effects, floats.Sum(t.gradients)/floats.Sum(t.weights) + (1-factor)*mean
}

// updatePriors estimates each prior variance of terms from its own coefficients and from those of the
// same kind in all of them.
func updatePriors(terms []*term) {
	const pooledPriorWeight, termPriorWeight = 2, 3
	for kind := range priorKindCount {
		var pooled prior
		for _, t := range terms {
			pooled.squareSum += t.priors[kind].squareSum
			pooled.degreesOfFreedom += t.priors[kind].degreesOfFreedom
		}
		pooled.estimateVariance(initialVariances[kind], pooledPriorWeight)
		for _, t := range terms {
			t.priors[kind].estimateVariance(pooled.variance, termPriorWeight)
		}
	}
}
