package linear

import (
	"cmp"
	"math"
	"slices"

	"idss/kb/method/simplex"
)

// A candidate is an integer column whose value in a relaxation is fractional.
type candidate struct {
	column int
	value  float64
}

// getDistances returns the signed distances to the integers below and above the value.
func (c candidate) getDistances() (down, up float64) {
	return math.Floor(c.value) - c.value, math.Ceil(c.value) - c.value
}

// An average is a running mean.
type average struct {
	sum   float64
	count int
}

// pseudocosts holds the mean increase in cost for each unit by which branching has moved a column.
type pseudocosts struct {
	down, up []average // by column
	overall  *average
}

func newPseudocosts(columnCount int) pseudocosts {
	return pseudocosts{make([]average, columnCount), make([]average, columnCount), &average{1e-6, 1}}
}

func (p pseudocosts) getAverage(column int, distance float64) *average {
	if distance < 0 {
		return &p.down[column]
	}
	return &p.up[column]
}

func (p pseudocosts) record(column int, distance, increase float64) {
	for _, mean := range []*average{p.getAverage(column, distance), p.overall} {
		mean.sum += max(0, increase) / math.Abs(distance)
		mean.count++
	}
}

func (p pseudocosts) estimateIncrease(column int, distance float64) float64 {
	mean := p.getAverage(column, distance)
	if mean.count == 0 {
		mean = p.overall
	}
	return math.Abs(distance) * mean.sum / float64(mean.count)
}

// computeScore is high if both branches on c are expected to raise the bound.
func (p pseudocosts) computeScore(c candidate) float64 {
	down, up := c.getDistances()
	least := 1e-4 * p.overall.sum / float64(p.overall.count) * min(-down, up)
	return max(least, p.estimateIncrease(c.column, down)) * max(least, p.estimateIncrease(c.column, up))
}

func (b *brancher) listFractionalColumns() (candidates []candidate) {
	for _, column := range b.integers {
		if value := b.solver.GetValue(column); math.Abs(value-math.Round(value)) > integralityTolerance {
			lower, upper := b.solver.GetBounds(column)
			if lower < value && value < upper {
				candidates = append(candidates, candidate{column, value})
			}
		}
	}
	return candidates
}

// branch divides the current node by reliability branching: the best candidates whose pseudocosts rest
// on few branches are first measured by solving both children.
func (b *brancher) branch(candidates []candidate) {
	const minReliableCount, maxProbedCount = 4, 8
	compareScores := func(x, y candidate) int {
		return cmp.Compare(b.pseudocosts.computeScore(y), b.pseudocosts.computeScore(x))
	}
	slices.SortFunc(candidates, compareScores)
	probedCount := 0
	for _, c := range candidates {
		if probedCount == maxProbedCount || min(b.pseudocosts.down[c.column].count, b.pseudocosts.up[c.column].count) >= minReliableCount {
			continue
		}
		probedCount++
		if b.probe(c) {
			return
		}
	}
	best := slices.MinFunc(candidates, compareScores)
	down, up := best.getDistances()
	// Until there is an incumbent, rounding up reaches a feasible point sooner.
	const maxEarlyRoundUp = 0.8
	seeksIncumbent := b.solution.Objective == nil && up < maxEarlyRoundUp
	isUpCheaper := b.pseudocosts.estimateIncrease(best.column, up) <= b.pseudocosts.estimateIncrease(best.column, down)
	b.divide(best, seeksIncumbent || isUpCheaper)
}

// probe solves both children of c, and records their costs. If one has no better solution, it
// restricts the current node to the other, and reports true.
func (b *brancher) probe(c candidate) (isRestricted bool) {
	lower, upper := b.solver.GetBounds(c.column)
	down, up := c.getDistances()
	children := [2]struct{ lower, upper, distance float64 }{{lower, math.Floor(c.value), down}, {math.Ceil(c.value), upper, up}}
	for i, child := range children {
		b.solver.SetBounds(c.column, child.lower, child.upper)
		switch b.solver.Solve(b.cutoff) {
		case simplex.Infeasible, simplex.CutOff:
			b.restrict(c.column, children[1-i].lower, children[1-i].upper)
			return true
		case simplex.Optimal:
			b.pseudocosts.record(c.column, child.distance, b.solver.ComputeObjective()-b.current.bound)
		case simplex.Interrupted, simplex.DualInfeasible:
		}
	}
	b.solver.SetBounds(c.column, lower, upper)
	return false
}
