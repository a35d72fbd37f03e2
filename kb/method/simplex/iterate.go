package simplex

import "math"

// iterationBuffers holds the vectors of one iteration, so that it allocates nothing.
type iterationBuffers struct {
	// These are indexed by row.
	inverseRow []float64 // the leaving row of the basis's inverse
	column     []float64 // the entering column, solved
	spike      []float64 // the entering column, before the solve with U
	scratch    []float64

	// pivotRow is the leaving row of the tableau, indexed by variable. It is zero outside pivotIndexes.
	pivotRow     []float64
	pivotIndexes []int
	candidates   []candidate
}

func newIterationBuffers(rowCount, variableCount int) iterationBuffers {
	newVector := func() []float64 { return make([]float64, rowCount) }
	return iterationBuffers{inverseRow: newVector(), column: newVector(), spike: newVector(), scratch: newVector(), pivotRow: make([]float64, variableCount)}
}

// iterate pivots a dual feasible basis until it is optimal for the working costs, or another status
// applies. cutoff is scaled.
func (s *Solver) iterate(round int, cutoff float64) Status {
	// A short solve, as of a node in branch-and-bound, needs no perturbation.
	const unperturbedIterationCount = 30
	objective := s.computeScaledObjective()
	for count := 0; ; count++ {
		if s.factor.isStale() {
			s.recompute()
		}
		if count == unperturbedIterationCount {
			s.perturbCosts(round)
		}
		row := s.chooseLeavingRow()
		switch {
		case row < 0:
			return Optimal
		case objective > cutoff:
			return CutOff
		case s.OnIteration != nil && !s.OnIteration():
			return Interrupted
		}
		increase, isInfeasible := s.pivot(row)
		if isInfeasible {
			s.infeasibleRow = row
			return Infeasible
		}
		objective += increase
	}
}

// getInfeasibility returns the signed distance from the nearest bound of variable to its value, or 0
// if that is within the bounds.
func (s *Solver) getInfeasibility(variable int) float64 {
	value := s.values[variable]
	switch {
	case value < s.lower[variable]-primalTolerance:
		return value - s.lower[variable]
	case value > s.upper[variable]+primalTolerance:
		return value - s.upper[variable]
	}
	return 0
}

// chooseLeavingRow returns the row of the steepest dual edge, or -1 if the solution is feasible.
func (s *Solver) chooseLeavingRow() int {
	bestRow, bestScore := -1, 0.0
	for row, variable := range s.basis {
		infeasibility := s.getInfeasibility(variable)
		if infeasibility != 0 && infeasibility*infeasibility > bestScore*s.edgeWeights[variable] {
			bestRow, bestScore = row, infeasibility*infeasibility/s.edgeWeights[variable]
		}
	}
	return bestRow
}

// pivot replaces the infeasible basic variable of row, and returns the increase in the objective. If
// rounding errors have grown too large, it only recomputes the solution.
func (s *Solver) pivot(row int) (increase float64, isInfeasible bool) {
	const maxPivotError = 1e-7
	it, leaving := &s.iteration, s.basis[row]
	infeasibility := s.getInfeasibility(leaving)
	s.computePivotRow(row)
	entering, flips := s.chooseEntering(infeasibility)
	if entering < 0 {
		if math.Abs(infeasibility) > 1e4*primalTolerance || s.factor.updateCount == 0 {
			return 0, true
		}
		s.recompute()
		return 0, false
	}
	clear(it.column)
	addScaled(it.column, s.columns[entering], 1)
	s.factor.solve(it.column, it.spike)
	if math.Abs(it.column[row]-it.pivotRow[entering]) > maxPivotError*math.Abs(it.column[row]) && s.factor.updateCount > 0 {
		s.recompute()
		return 0, false
	}
	dualStep := s.updateReducedCosts(entering, leaving, infeasibility)
	increase = dualStep*infeasibility + s.flipBounds(flips)
	s.updateEdgeWeights(row, entering)
	s.updateValues(row, entering, infeasibility)
	s.basis[row], s.positions[entering] = entering, Basic
	s.factor.replaceColumn(row, it.spike, it.scratch)
	return increase, false
}

// computePivotRow computes inverseRow and pivotRow for row.
func (s *Solver) computePivotRow(row int) {
	it := &s.iteration
	for _, variable := range it.pivotIndexes {
		it.pivotRow[variable] = 0
	}
	clear(it.inverseRow)
	it.inverseRow[row] = 1
	s.factor.solveTransposed(it.inverseRow)
	pivotRow, indexes := it.pivotRow, it.pivotIndexes[:0]
	for i, multiplier := range it.inverseRow {
		if math.Abs(multiplier) <= minEntry {
			continue
		}
		for _, entry := range s.rows[i] {
			previous := pivotRow[entry.Index]
			if previous == 0 {
				indexes = append(indexes, entry.Index)
			}
			// The tiny term keeps a sum that cancels from being listed twice.
			pivotRow[entry.Index] = previous + multiplier*entry.Value + 1e-100
		}
	}
	it.pivotIndexes = indexes
}

// updateReducedCosts takes the dual step that makes entering's reduced cost zero, and returns it.
func (s *Solver) updateReducedCosts(entering, leaving int, infeasibility float64) (dualStep float64) {
	it := &s.iteration
	dualStep = s.reducedCosts[entering] / it.pivotRow[entering]
	if dualStep*infeasibility < 0 { // the ratio test's tolerance admitted a slightly wrong sign
		if math.Abs(s.reducedCosts[entering]) > minEntry {
			s.shiftCost(entering, -s.reducedCosts[entering])
		}
		dualStep = 0
	}
	for _, variable := range it.pivotIndexes {
		if s.positions[variable] != Basic {
			s.reducedCosts[variable] -= dualStep * it.pivotRow[variable]
		}
	}
	s.reducedCosts[entering], s.reducedCosts[leaving] = 0, -dualStep
	return dualStep
}

// flipBounds moves each of flips to its other bound, and returns the part of the objective's increase
// that is due to them.
func (s *Solver) flipBounds(flips []candidate) (increase float64) {
	if len(flips) == 0 {
		return 0
	}
	change := s.iteration.scratch
	clear(change)
	for _, flip := range flips {
		variable, previous := flip.variable, s.values[flip.variable]
		if s.positions[variable] == AtLower {
			s.positions[variable], s.values[variable] = AtUpper, s.upper[variable]
		} else {
			s.positions[variable], s.values[variable] = AtLower, s.lower[variable]
		}
		addScaled(change, s.columns[variable], s.values[variable]-previous)
		increase += s.reducedCosts[variable] * (s.values[variable] - previous)
	}
	s.factor.solve(change, nil)
	for i, variable := range s.basis {
		s.values[variable] -= change[i]
	}
	return increase
}

// updateValues moves entering until the basic variable of row reaches the bound that it violated by
// infeasibility, before any flips.
func (s *Solver) updateValues(row, entering int, infeasibility float64) {
	leaving, column := s.basis[row], s.iteration.column
	bound := s.lower[leaving]
	s.positions[leaving] = AtLower
	if infeasibility > 0 {
		bound = s.upper[leaving]
		s.positions[leaving] = AtUpper
	}
	step := (s.values[leaving] - bound) / column[row]
	for i, variable := range s.basis {
		s.values[variable] -= step * column[i]
	}
	s.values[entering] += step
	s.values[leaving] = bound
}

// updateEdgeWeights applies Forrest and Goldfarb's update. It overwrites inverseRow.
func (s *Solver) updateEdgeWeights(row, entering int) {
	const minWeight = 1e-4
	it := &s.iteration
	var weight float64
	for _, x := range it.inverseRow {
		weight += x * x
	}
	s.factor.solve(it.inverseRow, nil)
	inversePivot := 1 / it.column[row]
	for i, x := range it.column {
		if x == 0 {
			continue
		}
		ratio, variable := x*inversePivot, s.basis[i]
		s.edgeWeights[variable] += ratio * (ratio*weight - 2*it.inverseRow[i])
		if s.edgeWeights[variable] < minWeight {
			s.edgeWeights[variable] = minWeight
		}
	}
	s.edgeWeights[entering] = max(minWeight, weight*inversePivot*inversePivot)
}
