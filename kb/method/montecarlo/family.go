// Package montecarlo draws random inputs and summarizes the samples that a simulation produces.
//
// A [Source] is counter-based: the numbers of a trial depend only on the seed, the input and the
// trial's index. Results therefore do not depend on how trials are divided between goroutines.
package montecarlo

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"idss/kb/catalog"
)

// A Family is a kind of probability distribution.
type Family string

// The families. Categorical has a parameter for each outcome, its probability.
const (
	Uniform     Family = "uniform"
	Triangular  Family = "triangular"
	PERT        Family = "pert"
	Normal      Family = "normal"
	LogNormal   Family = "lognormal"
	Categorical Family = "categorical"
)

// Families lists every Family.
var Families = []Family{Uniform, Triangular, PERT, Normal, LogNormal, Categorical}

// ListParameters returns the names of the parameters of f, or nil for Categorical.
func (f Family) ListParameters() []string {
	switch f {
	case Uniform:
		return []string{"min", "max"}
	case Triangular, PERT:
		return []string{"min", "mode", "max"}
	case Normal, LogNormal:
		return []string{"mean", "sd"}
	}
	return nil
}

// maxParameter keeps the squares of parameters and draws finite.
const maxParameter = 1e100

// Validate returns an error that names the first impossible element of parameters.
func (f Family) Validate(parameters []float64) error {
	if f == Categorical {
		return validateProbabilities(parameters)
	}
	names := f.ListParameters()
	for i, parameter := range parameters {
		if math.Abs(parameter) > maxParameter {
			return catalog.NewError(catalog.DistributionTooLarge.Fill(names[i], parameter))
		}
	}
	if f == Normal || f == LogNormal {
		return f.validateMoments(parameters[0], parameters[1])
	}
	for i := range len(parameters) - 1 {
		if parameters[i] > parameters[i+1] {
			return catalog.NewError(catalog.DistributionOrder.Fill(names[i], parameters[i], names[i+1], parameters[i+1]))
		}
	}
	return nil
}

func (f Family) validateMoments(mean, stdev float64) error {
	switch {
	case stdev < 0:
		return catalog.NewError(catalog.DistributionNegativeSD.Fill(stdev))
	case f == LogNormal && mean <= 0:
		return catalog.NewError(catalog.DistributionMeanNotPositive.Fill(mean))
	}
	return nil
}

func validateProbabilities(probabilities []float64) error {
	const tolerance = 1e-6
	total := 0.0
	for _, probability := range probabilities {
		if probability < 0 || probability > 1 {
			return catalog.NewError(catalog.DistributionBadProbability.Fill(probability))
		}
		total += probability
	}
	if math.Abs(total-1) > tolerance {
		return catalog.NewError(catalog.DistributionBadTotal.Fill(total))
	}
	return nil
}

// isDegenerate reports whether the continuous family f always gives parameters[0].
func (f Family) isDegenerate(parameters []float64) bool {
	if f == Normal || f == LogNormal {
		return parameters[1] == 0
	}
	return parameters[0] == parameters[len(parameters)-1]
}

// A density is a continuous distribution of package distuv.
type density interface {
	Rand() float64
	CDF(x float64) float64
	Quantile(p float64) float64
}

// newDensity returns the distribution of f with valid parameters that are not degenerate.
func (f Family) newDensity(parameters []float64, source rand.Source) density {
	switch f {
	case Uniform:
		return &distuv.Uniform{Min: parameters[0], Max: parameters[1], Src: source}
	case Triangular:
		return new(distuv.NewTriangle(parameters[0], parameters[2], parameters[1], source))
	case PERT:
		low, width := parameters[0], parameters[2]-parameters[0]
		mode := (parameters[1] - low) / width
		return &scaledBeta{distuv.Beta{Alpha: 1 + 4*mode, Beta: 5 - 4*mode, Src: source}, low, width}
	case Normal:
		return &distuv.Normal{Mu: parameters[0], Sigma: parameters[1], Src: source}
	}
	// The parameters describe the value itself, whereas distuv's describe its logarithm.
	variation := parameters[1] / parameters[0]
	logVariance := math.Log1p(variation * variation)
	return &distuv.LogNormal{Mu: math.Log(parameters[0]) - logVariance/2, Sigma: math.Sqrt(logVariance), Src: source}
}

// A scaledBeta is a beta distribution on the interval from low to low+width.
type scaledBeta struct {
	beta       distuv.Beta
	low, width float64
}

func (s *scaledBeta) Rand() float64              { return s.low + s.width*s.beta.Rand() }
func (s *scaledBeta) CDF(x float64) float64      { return s.beta.CDF((x - s.low) / s.width) }
func (s *scaledBeta) Quantile(p float64) float64 { return s.low + s.width*s.beta.Quantile(p) }
