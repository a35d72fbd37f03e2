package bootstrap

import (
	"cmp"
	"math"
	"slices"
)

// The settings of the Levenberg-Marquardt method.
const (
	maxIterations  = 60
	initialDamping = 1e-6
	maxDamping     = 1e6
	dampingFactor  = 10
	// costTolerance is the relative decrease of the sum of squares at which a fit has converged.
	costTolerance = 1e-5
	// differenceStep is the relative step of a finite difference.
	differenceStep = 1e-7
)

// A solver minimizes the sum of squares of a model's residuals, within the parameters' bounds.
type solver struct {
	model      Model
	parameters []Parameter
}

// A candidate is a vector of parameters with its fit.
type candidate struct {
	Fit
	parameters []float64
	// jacobian holds, for each parameter, the derivative of each residual. It is nil until needed.
	jacobian [][]float64
}

// computeCost returns the sum of squares of the residuals of c plus offsets.
func (c candidate) computeCost(offsets []float64) (cost float64) {
	for i, residual := range c.Residuals {
		cost += (residual + offsets[i]) * (residual + offsets[i])
	}
	return cost
}

// minimize returns the local minimum of computeCost(offsets) that it reaches from current.
func (s solver) minimize(current candidate, offsets []float64) candidate {
	damping := initialDamping
	for iteration := 0; iteration < maxIterations && damping < maxDamping; iteration++ {
		if current.jacobian == nil {
			current.jacobian = s.computeJacobian(current)
		}
		next, isFeasible := s.evaluate(s.computeNextParameters(current, offsets, damping), current)
		cost := current.computeCost(offsets)
		if !isFeasible || next.computeCost(offsets) > cost {
			damping *= dampingFactor
			continue
		}
		if cost-next.computeCost(offsets) <= costTolerance*cost {
			return next
		}
		current = next
		damping /= dampingFactor
	}
	return current
}

// evaluate returns the candidate for parameters. It reports false if they are infeasible, or give
// another number of residuals than reference has.
func (s solver) evaluate(parameters []float64, reference candidate) (candidate, bool) {
	fit, isFeasible := s.model(parameters)
	return candidate{Fit: fit, parameters: parameters}, isFeasible && len(fit.Residuals) == len(reference.Residuals)
}

// computeJacobian differentiates the residuals at c by a forward difference, or by a backward one
// where that is infeasible. If both are, the parameter's derivatives are 0.
func (s solver) computeJacobian(c candidate) [][]float64 {
	jacobian := make([][]float64, len(c.parameters))
	for j, parameter := range c.parameters {
		jacobian[j] = make([]float64, len(c.Residuals))
		size := differenceStep * cmp.Or(math.Abs(parameter), 1)
		for _, step := range []float64{size, -size} {
			shifted := slices.Clone(c.parameters)
			shifted[j] += step
			if neighbor, isFeasible := s.evaluate(shifted, c); isFeasible {
				for i, residual := range neighbor.Residuals {
					jacobian[j][i] = (residual - c.Residuals[i]) / step
				}
				break
			}
		}
	}
	return jacobian
}

// computeNextParameters solves the damped normal equations at c. A parameter stays fixed if it has
// no effect, or if the gradient points past a bound that it has reached.
func (s solver) computeNextParameters(c candidate, offsets []float64, damping float64) []float64 {
	count := len(c.parameters)
	system := make([][]float64, count)
	for j, derivatives := range c.jacobian {
		system[j] = make([]float64, count+1)
		descent := -computeDotProduct(derivatives, c.Residuals) - computeDotProduct(derivatives, offsets)
		isAtBound := descent > 0 && c.parameters[j] >= s.parameters[j].Max || descent < 0 && c.parameters[j] <= s.parameters[j].Min
		if isAtBound || computeDotProduct(derivatives, derivatives) == 0 {
			system[j][j] = 1
			continue
		}
		for k, other := range c.jacobian {
			system[j][k] = computeDotProduct(derivatives, other)
		}
		system[j][j] *= 1 + damping
		system[j][count] = descent
	}
	next := solveLinearSystem(system)
	for j, step := range next {
		next[j] = min(max(c.parameters[j]+step, s.parameters[j].Min), s.parameters[j].Max)
	}
	return next
}

func computeDotProduct(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// solveLinearSystem solves the augmented matrix system by Gauss-Jordan elimination, and modifies it.
// The damped normal equations are positive definite, and so need no pivoting.
func solveLinearSystem(system [][]float64) []float64 {
	for pivot, pivotRow := range system {
		for i, row := range system {
			if i == pivot {
				continue
			}
			factor := row[pivot] / pivotRow[pivot]
			for k := range row {
				row[k] -= factor * pivotRow[k]
			}
		}
	}
	solution := make([]float64, len(system))
	for i, row := range system {
		solution[i] = row[len(system)] / row[i]
	}
	return solution
}
