package linear

import (
	"container/heap"
	"math"
	"math/big"

	"idss/kb/method/simplex"
)

const (
	// integralityTolerance is the distance from an integer within which a value is tried as that integer.
	integralityTolerance = 1e-6
	// optimalityTolerance is the relative improvement on the incumbent below which a node is discarded.
	optimalityTolerance = 1e-9
	// maxOpenNodes limits the memory of branch-and-bound.
	maxOpenNodes = 2_000_000
)

// A boundChange restricts one column. Through parent it is a list of all a node's restrictions.
type boundChange struct {
	parent       *boundChange
	column       int
	lower, upper float64
}

// A node is a part of the search space.
type node struct {
	changes *boundChange
	bound   float64 // no point in the node costs less
	// distance is how far the last change moves its column from the parent's solution: positive
	// upwards, and 0 if it is not a branch.
	distance float64
}

// A nodeQueue is a heap, with the least bound first.
type nodeQueue []node

func (q nodeQueue) Len() int           { return len(q) }
func (q nodeQueue) Less(i, j int) bool { return q[i].bound < q[j].bound }
func (q nodeQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *nodeQueue) Push(item any)     { *q = append(*q, item.(node)) }
func (q *nodeQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// A brancher is the state of branch-and-bound. It dives from the open node that has the least bound,
// and minimizes like its solver.
type brancher struct {
	*search
	tight       *Program // the program, with its integer bounds tightened
	solver      *simplex.Solver
	verifier    *exactSolver
	integers    []int // the integer columns
	pseudocosts pseudocosts
	// rootLower and rootUpper hold each column's bounds in tight.
	rootLower, rootUpper []float64

	open    nodeQueue
	current node
	// costStep is the least difference between the costs of two solutions, or 0 if there is none.
	costStep float64
	// cutoff is the greatest bound of a node that may hold a better solution than the incumbent.
	cutoff float64
	// abandonedBound is the least bound of a node that could be neither solved nor divided.
	abandonedBound float64
}

// solveIntegers searches tight by branch-and-bound.
func (s *search) solveIntegers(tight *Program) {
	b := &brancher{
		search: s, tight: tight, verifier: newExactSolver(tight, s.onIteration), pseudocosts: newPseudocosts(len(tight.Columns)),
		current: node{bound: math.Inf(-1)}, cutoff: math.Inf(1), abandonedBound: math.Inf(1),
	}
	// The exact solver proves a relaxation infeasible, and names the rows that make it so.
	if status := b.verifier.solve(); status == Infeasible || status == Unbounded {
		s.solution.Status, s.solution.Conflict.Rows = status, b.verifier.infeasibleRows
		return
	}
	for i, column := range tight.Columns {
		lower, upper := column.toFloats()
		b.rootLower, b.rootUpper = append(b.rootLower, lower), append(b.rootUpper, upper)
		if column.IsInteger {
			b.integers = append(b.integers, i)
		}
	}
	if step := tight.FindStep(tight.listCostTerms()); step != nil {
		b.costStep = toFloat(step)
	}
	s.getBound = b.computeBound
	b.solver = newFloatSolver(tight, s.onIteration)
	b.explore()
}

// computeBound returns an objective that no feasible point beats.
func (b *brancher) computeBound() float64 {
	bound := min(b.current.bound, b.abandonedBound)
	if len(b.open) > 0 {
		bound = min(bound, b.open[0].bound)
	}
	if b.solution.Objective != nil {
		bound = min(bound, b.getIncumbentCost())
	}
	return b.program.toObjective(bound)
}

func (b *brancher) getIncumbentCost() float64 {
	return b.program.getSense() * toFloat(new(big.Rat).Sub(b.solution.Objective, b.program.Offset))
}

// explore solves nodes until none remains or the search is interrupted, and sets the status.
func (b *brancher) explore() {
	for b.onIteration() && len(b.open) < maxOpenNodes {
		if b.solveNode() {
			continue
		}
		if len(b.open) == 0 || b.open[0].bound > b.cutoff {
			b.conclude()
			return
		}
		b.switchTo(heap.Pop(&b.open).(node))
	}
}

func (b *brancher) conclude() {
	b.current, b.open = node{bound: math.Inf(1)}, nil
	switch {
	case b.abandonedBound < b.cutoff: // an abandoned node may hold a better solution, so nothing is proved
	case b.solution.Status == Feasible:
		b.solution.Status = Optimal
	default:
		b.solution.Status, b.solution.Conflict.Rows = Infeasible, listRows(b.program)
	}
}

// switchTo gives the solver the bounds of next.
func (b *brancher) switchTo(next node) {
	for change := b.current.changes; change != nil; change = change.parent {
		b.solver.SetBounds(change.column, b.rootLower[change.column], b.rootUpper[change.column])
	}
	for change := next.changes; change != nil; change = change.parent {
		lower, upper := b.solver.GetBounds(change.column)
		b.solver.SetBounds(change.column, max(lower, change.lower), min(upper, change.upper))
	}
	b.current = next
}

// restrict narrows the bounds of column in the current node.
func (b *brancher) restrict(column int, lower, upper float64) {
	b.current.changes = &boundChange{b.current.changes, column, lower, upper}
	b.solver.SetBounds(column, lower, upper)
}

// solveNode solves the relaxation of the current node, and reports whether it replaced that with a
// part that is still to be solved.
func (b *brancher) solveNode() (continues bool) {
	b.nodeCount++
	switch b.solver.Solve(b.cutoff) {
	case simplex.Infeasible, simplex.CutOff:
		return false
	case simplex.Interrupted, simplex.DualInfeasible:
		b.abandonedBound = min(b.abandonedBound, b.current.bound)
		return false
	case simplex.Optimal:
	}
	cost := b.solver.ComputeObjective()
	if b.current.distance != 0 {
		b.pseudocosts.record(b.current.changes.column, b.current.distance, cost-b.current.bound)
	}
	b.current.bound, b.current.distance = cost, 0
	if b.nodeCount == 1 { // rounding often gives a first solution, long before a dive does
		b.tryRounding(math.Floor)
		b.tryRounding(math.Ceil)
	}
	if cost > b.cutoff {
		return false
	}
	b.fixByReducedCost()
	if candidates := b.listFractionalColumns(); len(candidates) > 0 {
		b.branch(candidates)
		return true
	}
	b.tryRounding(math.Round)
	return cost <= b.cutoff && b.splitIntegralNode()
}

// tryRounding rounds the integer columns of the current solution, and lowers the cutoff if that
// gives a better incumbent.
func (b *brancher) tryRounding(round func(float64) float64) {
	getValue := func(column int) float64 {
		value := b.solver.GetValue(column)
		if math.Abs(value-math.Round(value)) <= integralityTolerance {
			return value
		}
		return round(value)
	}
	if b.tryIntegerValues(b.tight, b.verifier, getValue) {
		b.cutoff = b.computeCutoff(b.getIncumbentCost())
	}
}

// computeCutoff returns the greatest bound of a node that may hold a lower cost than incumbent. It
// keeps every node that could gain a whole costStep, unless that step is lost in rounding error.
func (b *brancher) computeCutoff(incumbent float64) float64 {
	const minRelativeStep = 1e-14
	tolerance := optimalityTolerance * max(1, math.Abs(incumbent))
	if b.costStep <= minRelativeStep*max(1, math.Abs(incumbent)) {
		return incumbent - tolerance
	}
	margin := min(b.costStep/2, max(b.costStep/1000, tolerance))
	return incumbent - b.costStep + margin
}

// fixByReducedCost fixes each nonbasic integer column that cannot move by 1 within the cutoff.
func (b *brancher) fixByReducedCost() {
	slack := b.cutoff - b.current.bound
	for _, column := range b.integers {
		if b.solver.GetPosition(column) == simplex.Basic || math.Abs(b.solver.GetReducedCost(column)) <= slack {
			continue
		}
		if lower, upper := b.solver.GetBounds(column); lower < upper {
			value := b.solver.GetValue(column)
			b.restrict(column, value, value)
		}
	}
}

// splitIntegralNode divides a node whose solution only seemed integral, at the column that is furthest
// from an integer among those that are not fixed. It reports whether there is one.
func (b *brancher) splitIntegralNode() bool {
	best, bestDistance := candidate{column: -1}, -1.0
	for _, column := range b.integers {
		lower, upper := b.solver.GetBounds(column)
		value := b.solver.GetValue(column)
		if distance := math.Abs(value - math.Round(value)); lower < upper && distance > bestDistance {
			best, bestDistance = candidate{column, min(math.Round(value)+0.5, upper-0.5)}, distance
		}
	}
	if best.column < 0 {
		// The verifier has settled the node's only integer point, unless it could not.
		if b.verifier.lastStatus == Unknown {
			b.abandonedBound = min(b.abandonedBound, b.current.bound)
		}
		return false
	}
	b.divide(best, true)
	return true
}

// divide splits the current node on both sides of split. It continues with one child, and queues the
// other.
func (b *brancher) divide(split candidate, divesUp bool) {
	lower, upper := b.solver.GetBounds(split.column)
	floor := math.Floor(split.value)
	first := node{&boundChange{b.current.changes, split.column, lower, floor}, b.current.bound, floor - split.value}
	second := node{&boundChange{b.current.changes, split.column, floor + 1, upper}, b.current.bound, floor + 1 - split.value}
	if divesUp {
		first, second = second, first
	}
	heap.Push(&b.open, second)
	b.current = first
	b.solver.SetBounds(split.column, first.changes.lower, first.changes.upper)
}
