// Package bootstrap estimates the sampling distribution of a statistic of a nonlinear least-squares
// fit, by the residual bootstrap.
//
// Each replicate adds residuals, drawn with replacement, to the fitted values, and fits the model
// again by the Levenberg-Marquardt method, starting from the original estimate. The observations
// are never needed: if r(θ) is the residual vector and e the drawn one, the replicate's residual
// vector is r(θ) − r(estimate) + e.
package bootstrap

import (
	"errors"
	"math"
	"math/rand/v2"

	"idss/kb/catalog"
	"idss/kb/method"
)

// A Parameter is a fitted parameter of a Model.
type Parameter struct {
	Estimate float64
	// Min and Max may be infinite.
	Min, Max float64
}

// A Fit is the output of a Model for one vector of parameters.
type Fit struct {
	Residuals []float64
	Statistic float64
}

// A Model returns the fit for parameters, or false if they are infeasible.
type Model func(parameters []float64) (Fit, bool)

// Config holds the settings of a Run.
type Config struct {
	ReplicateCount int
	Seed           int64
}

// NewConfig returns the default settings.
func NewConfig() Config { return Config{ReplicateCount: 1000, Seed: 1} }

// ListSettings returns the settings, bound to the fields of c.
func (c *Config) ListSettings() []method.Setting {
	return []method.Setting{
		method.BindInt(&c.ReplicateCount, "replicates", 1, 100_000, catalog.DescribeReplicates),
		method.BindInt(&c.Seed, "seed", 0, math.MaxInt64, catalog.DescribeBootstrapSeed),
	}
}

// The errors of NewRun.
var (
	ErrInfeasibleEstimate = errors.New("bootstrap: the model is infeasible at the parameters' estimates")
	ErrTooFewResiduals    = errors.New("bootstrap: the residual count must exceed the parameter count by at least 2")
)

// replicatesPerStep keeps a step short enough to cancel.
const replicatesPerStep = 10

// A Run is a bootstrap in progress.
type Run struct {
	// Statistics holds the statistic of each finished replicate.
	Statistics []float64

	config       Config
	solver       solver
	estimate     candidate
	residualPool []float64
	rng          *rand.Rand
	statisticSum float64
}

// NewRun returns a run that has taken no step.
func NewRun(model Model, parameters []Parameter, config Config) (*Run, error) {
	r := &Run{config: config, solver: solver{model, parameters}, rng: rand.New(rand.NewPCG(uint64(config.Seed), 0))}
	for _, parameter := range parameters {
		r.estimate.parameters = append(r.estimate.parameters, parameter.Estimate)
	}
	fit, isFeasible := model(r.estimate.parameters)
	switch {
	case !isFeasible:
		return nil, ErrInfeasibleEstimate
	case len(fit.Residuals) < len(parameters)+2:
		return nil, ErrTooFewResiduals
	}
	r.estimate.Fit = fit
	r.estimate.jacobian = r.solver.computeJacobian(r.estimate)
	r.residualPool = rescaleResiduals(fit.Residuals, len(parameters))
	return r, nil
}

// rescaleResiduals centers residuals, and restores the variance that they lost to that and to the
// fitting of parameterCount parameters.
func rescaleResiduals(residuals []float64, parameterCount int) []float64 {
	count, sum := float64(len(residuals)), 0.0
	for _, residual := range residuals {
		sum += residual
	}
	factor := math.Sqrt(count / (count - float64(parameterCount) - 1))
	rescaled := make([]float64, len(residuals))
	for i, residual := range residuals {
		rescaled[i] = (residual - sum/count) * factor
	}
	return rescaled
}

// Step fits the next replicates.
func (r *Run) Step() error {
	offsets := make([]float64, len(r.residualPool))
	for range min(replicatesPerStep, r.config.ReplicateCount-len(r.Statistics)) {
		for i, residual := range r.estimate.Residuals {
			offsets[i] = r.residualPool[r.rng.IntN(len(r.residualPool))] - residual
		}
		statistic := r.solver.minimize(r.estimate, offsets).Statistic
		r.Statistics = append(r.Statistics, statistic)
		r.statisticSum += statistic
	}
	return nil
}

// Progress counts replicates. Its metric is the mean of the statistic so far.
func (r *Run) Progress() method.Progress {
	count := len(r.Statistics)
	progress := method.Progress{
		Steps: count, Work: int64(count), Budget: int64(r.config.ReplicateCount), StopReason: method.Running,
		Metrics: []method.Metric{{Name: method.Mean, Value: r.statisticSum / float64(count)}},
	}
	if count == r.config.ReplicateCount {
		progress.StopReason = method.Completed
	}
	return progress
}
