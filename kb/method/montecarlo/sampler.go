package montecarlo

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"idss/kb/catalog"
)

// Bounds are the values that a draw may take. Min and Max may be infinite.
type Bounds struct {
	Min, Max  float64
	IsInteger bool
}

// ErrOutsideBounds means that a distribution has practically no values within its Bounds.
var ErrOutsideBounds = catalog.NewError(catalog.DistributionOutsideBounds)

const (
	// minMass is the least probability that must lie within the bounds.
	minMass = 1e-6
	// minRejectionMass is the probability within the bounds from which drawing again is cheaper
	// than inverting the cumulative distribution.
	minRejectionMass = 0.25
)

// A Sampler draws from a continuous distribution that is truncated to its bounds. Truncation
// rescales the density, so that no probability accumulates at a bound.
type Sampler struct {
	bounds Bounds
	// density is nil if every draw is constant.
	density  density
	constant float64
	// A draw, before rounding, lies between low and high. mass is the probability of that interval,
	// and massBelow that of the values below it.
	low, high       float64
	mass, massBelow float64
	unitUniform     distuv.Uniform
}

// NewSampler returns a sampler of family, which must not be Categorical. With integer bounds, a
// uniform distribution gives each integer the same probability, and any other is rounded.
func NewSampler(family Family, parameters []float64, bounds Bounds, source rand.Source) (*Sampler, error) {
	if err := family.Validate(parameters); err != nil {
		return nil, err
	}
	s := &Sampler{bounds: bounds, low: bounds.Min, high: bounds.Max, mass: 1, unitUniform: distuv.Uniform{Max: 1, Src: source}}
	if bounds.IsInteger {
		s.bounds.Min = math.Ceil(bounds.Min)
		s.bounds.Max = math.Floor(bounds.Max)
		s.low = s.bounds.Min - 0.5
		s.high = s.bounds.Max + 0.5
	}
	if bounds.IsInteger && family == Uniform {
		parameters = []float64{math.Ceil(parameters[0]) - 0.5, math.Floor(parameters[1]) + 0.5}
		if parameters[0] == parameters[1] {
			return nil, ErrOutsideBounds
		}
	}
	if family.isDegenerate(parameters) {
		s.constant = parameters[0]
		if s.constant < s.low || s.constant > s.high {
			return nil, ErrOutsideBounds
		}
		return s, nil
	}
	s.density = family.newDensity(parameters, source)
	if family == LogNormal {
		s.low = max(s.low, 0)
		s.high = max(s.high, 0)
	}
	s.massBelow = s.density.CDF(s.low)
	s.mass = s.density.CDF(s.high) - s.massBelow
	if s.mass < minMass || math.IsNaN(s.mass) {
		return nil, ErrOutsideBounds
	}
	return s, nil
}

// IsConstant reports whether the distribution has only one value, its first parameter.
func (s *Sampler) IsConstant() bool { return s.density == nil }

// GetTruncatedMass returns the probability that the distribution has outside its bounds.
func (s *Sampler) GetTruncatedMass() float64 { return 1 - s.mass }

// Draw returns a random value.
func (s *Sampler) Draw() float64 {
	if s.density == nil || s.mass < minRejectionMass {
		return s.Quantile(s.unitUniform.Rand())
	}
	for {
		if x := s.density.Rand(); x >= s.low && x <= s.high {
			return s.roundIntoBounds(x)
		}
	}
}

// Quantile returns the value below which the fraction p of the draws lie.
func (s *Sampler) Quantile(p float64) float64 {
	if s.density == nil {
		return s.roundIntoBounds(s.constant)
	}
	x := s.density.Quantile(min(1, s.massBelow+p*s.mass))
	return s.roundIntoBounds(min(max(x, s.low), s.high))
}

func (s *Sampler) roundIntoBounds(x float64) float64 {
	if !s.bounds.IsInteger {
		return x
	}
	return min(max(math.Round(x), s.bounds.Min), s.bounds.Max)
}

// A CategoricalSampler draws the index of an outcome.
type CategoricalSampler struct {
	probabilities []float64
	distribution  distuv.Categorical
}

// NewCategoricalSampler returns a sampler of outcomes that have probabilities, which it retains.
func NewCategoricalSampler(probabilities []float64, source rand.Source) (*CategoricalSampler, error) {
	if err := Categorical.Validate(probabilities); err != nil {
		return nil, err
	}
	return &CategoricalSampler{probabilities, distuv.NewCategorical(probabilities, source)}, nil
}

// Draw returns the index of a random outcome.
func (s *CategoricalSampler) Draw() int { return int(s.distribution.Rand()) }

// IsPossible reports whether the outcome at index has a positive probability.
func (s *CategoricalSampler) IsPossible(index int) bool { return s.probabilities[index] > 0 }

// FindMode returns the index of the most probable outcome.
func (s *CategoricalSampler) FindMode() int {
	return slices.Index(s.probabilities, slices.Max(s.probabilities))
}
