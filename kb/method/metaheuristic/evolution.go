package metaheuristic

import (
	"math"
	"slices"
)

// An evolution is the genetic algorithm strategy. Each generation produces as many children as
// there are members, and selects the next members from the children and the elite.
type evolution struct {
	*Run
	selector           *selector
	members            []*Solution      // unevaluated until initPopulation
	ranked             []rankedSolution // the members, best first
	children           []*Solution
	plans              []childPlan // empty if the last step initialized a population
	bestSinceRestart   Solution    // only its score is used
	stalledGenerations int         // generations since bestSinceRestart improved
	tolerance          epsilonTolerance
	penalty            dynamicPenalty
	startCount         int

	// The last generation is retained until the next step, for TraceGeneration.
	parents, offspring []*Solution
	evicted            *Solution // the survivor that the fittest parent replaced, or nil

	rankedChildren, merged, duplicates []rankedSolution // scratch
	occupied                           []bool
}

// A rankedSolution is a member or child with its adjusted score. index refers to children if
// isChild is set, and otherwise to members.
type rankedSolution struct {
	*Solution
	index   int
	isChild bool
	excess  float64 // the violation beyond the ε tolerance
	cost    float64 // includes any dynamic penalty
}

func resolveEvolutionConfig(c *Config, s *layout) (candidateCount int, err error) {
	c.Evaluations = replaceAuto(c.Evaluations, s.defaultBudget())
	c.Population = replaceAuto(c.Population, int(max(4, min(40, c.Evaluations/25))))
	c.Restart = replaceAuto(c.Restart, s.defaultStallLimit(c.Population))
	return 2 * c.Population, c.Crossover.Validate(len(s.Genes) > 0, len(s.PermutationLengths) > 0)
}

func newEvolution(r *Run) strategy {
	n := r.config.Population
	return &evolution{
		Run: r, members: r.layout.allocateSolutions(n), children: r.layout.allocateSolutions(n), occupied: make([]bool, n),
		selector: newSelector(r.rng, r.config.Selection, n),
	}
}

func (e *evolution) population() []*Solution { return e.members[:len(e.ranked)] }

// step runs one generation of at most limit evaluations, and returns the new solutions. It
// initializes the population at the start, and again after stalling.
func (e *evolution) step(limit int) []*Solution {
	n := min(limit, len(e.members))
	isStalled := e.config.Restart > 0 && e.stalledGenerations >= e.config.Restart
	if len(e.ranked) == 0 || isStalled && n == len(e.members) {
		return e.initPopulation(n)
	}
	shrunk := e.tolerance.shrink(e.members)
	if shrunk || e.penalty.increase() {
		e.ranked = e.rankSolutions(e.ranked, e.members, false)
		e.stalledGenerations = 0
	}
	if shrunk {
		e.stalledSteps = 0 // no feasible solution may exist until the tolerance reaches 0
	}
	e.parents = append(e.parents[:0], e.members...)
	e.offspring = append(e.offspring[:0], e.children[:n]...)
	e.planChildren(n)
	e.pool.runBatch(n, func(w *worker, i int) {
		child := e.offspring[i]
		e.recombineParents(w, child.Candidate, e.plans[i])
		e.mutateChild(w, child.Candidate, e.plans[i])
		w.evaluate(child)
	})
	e.selectSurvivors()
	e.replaceMembers()
	e.stalledGenerations++
	if compareSolutions(e.ranked[0].Solution, &e.bestSinceRestart) < 0 {
		e.bestSinceRestart = *e.ranked[0].Solution
		e.stalledGenerations = 0
	}
	return e.offspring
}

// initPopulation creates and evaluates n random members. Every second start uses a dynamic
// penalty, unless an ε tolerance is active.
func (e *evolution) initPopulation(n int) []*Solution {
	e.plans = e.plans[:0]
	w := e.pool.workers[0]
	w.setSeed(e.rng.Uint64())
	for _, m := range e.members[:n] {
		w.randomizeCandidate(m.Candidate)
	}
	e.pool.runBatch(n, func(w *worker, i int) { w.evaluate(e.members[i]) })
	e.tolerance = newEpsilonTolerance(e.members[:n], min(e.progress.Budget-e.progress.Work, e.layout.defaultBudget())/int64(n))
	e.penalty = dynamicPenalty{}
	e.startCount++
	if e.startCount%2 == 0 && e.tolerance.width == 0 {
		e.penalty = newDynamicPenalty(e.members[:n], penaltyDurationFactor*e.config.Restart)
	}
	e.ranked = e.rankSolutions(e.ranked, e.members[:n], false)
	e.bestSinceRestart = *e.ranked[0].Solution
	e.stalledGenerations = 0
	return e.members[:n]
}

// rankSolutions returns solutions sorted best first under the current tolerance and penalty,
// reusing buffer.
func (e *evolution) rankSolutions(buffer []rankedSolution, solutions []*Solution, areChildren bool) []rankedSolution {
	buffer = buffer[:0]
	for i, s := range solutions {
		m := rankedSolution{s, i, areChildren, s.Violation - min(s.equalityGap, e.tolerance.width), s.cost}
		if e.penalty.remainingGenerations > 0 && isFinite(s.Violation) {
			m.excess = 0
			m.cost = s.cost + e.penalty.weight*s.Violation
		}
		buffer = append(buffer, m)
	}
	slices.SortFunc(buffer, compareRanked)
	return buffer
}

// selectSurvivors sets ranked to the next generation. A child wins a tie, so that the population
// drifts across plateaus. To preserve diversity, a solution is admitted last if it repeats a score
// or if its family has a better one. A family is a member and the children that started as copies
// of it. The fittest parent is exempt, because those rules could replace it while worse ones survive.
func (e *evolution) selectSurvivors() {
	n := len(e.members)
	elite := e.ranked[:e.countElite()]
	clear(e.occupied) // indexed by family
	e.rankedChildren = e.rankSolutions(e.rankedChildren, e.offspring, true)
	children, distinct, duplicates := e.rankedChildren, e.merged[:0], e.duplicates[:0]
	for len(distinct) < n && len(children)+len(elite) > 0 {
		source := &children
		if len(children) == 0 || len(elite) > 0 && compareRanked(elite[0], children[0]) < 0 {
			source = &elite
		}
		next := (*source)[0]
		*source = (*source)[1:]
		family := e.getFamilyIndex(next)
		if e.occupied[family] || len(distinct) > 0 && hasSameScore(distinct[len(distinct)-1].Solution, next.Solution) {
			duplicates = append(duplicates, next)
		} else {
			e.occupied[family] = true
			distinct = append(distinct, next)
		}
	}
	if shortfall := n - len(distinct); shortfall > 0 {
		distinct = append(distinct, duplicates[:shortfall]...)
		slices.SortFunc(distinct, compareRanked)
	}
	e.evicted = nil
	if e.isElitist() {
		e.retainFittest(distinct)
	}
	e.ranked, e.merged, e.duplicates = distinct, e.ranked, duplicates
}

// countElite returns the number of parents that compete with the children. It exceeds Config.Elite
// if the budget left too few children to fill a generation.
func (e *evolution) countElite() int { return max(e.config.Elite, len(e.members)-len(e.offspring)) }

// isElitist reports whether the fittest parent always survives. A population of one could then
// never improve.
func (e *evolution) isElitist() bool { return e.config.Elite > 0 && len(e.members) > 1 }

// retainFittest adds the fittest parent to survivors, which is sorted best first, unless it is
// there. It evicts the most similar of the worse survivors, or else the last. Always evicting the
// last would let one lineage take over the population, one member for each improvement.
func (e *evolution) retainFittest(survivors []rankedSolution) {
	fittest := e.ranked[0]
	if slices.ContainsFunc(survivors, func(m rankedSolution) bool { return m.Solution == fittest.Solution }) {
		return
	}
	index := len(survivors) - 1
	evictedIndex, minDistance := index, math.Inf(1)
	for i := index; i >= 0 && compareRanked(fittest, survivors[i]) < 0; i-- {
		index = i
		if distance := e.computeDistance(fittest.Candidate, survivors[i].Candidate); distance < minDistance {
			evictedIndex, minDistance = i, distance
		}
	}
	e.evicted = survivors[evictedIndex].Solution
	copy(survivors[index+1:], survivors[index:evictedIndex])
	survivors[index] = fittest
}

// getFamilyIndex returns the member index of m, or of its first parent if m is a child.
func (e *evolution) getFamilyIndex(m rankedSolution) int {
	if m.isChild {
		return e.plans[m.index].parent
	}
	return m.index
}

func compareRanked(a, b rankedSolution) int { return compareScores(a.excess, b.excess, a.cost, b.cost) }

// hasSameScore reports whether a and b have equal scores within rounding error, as when one tour
// is summed from different starting points.
func hasSameScore(a, b *Solution) bool {
	return a.Violation == b.Violation && (a.cost == b.cost || math.Abs(a.cost-b.cost) <= 1e-14*math.Abs(a.cost))
}

// replaceMembers moves the surviving children into the member indexes of eliminated solutions. A
// child takes its own index if that is free.
func (e *evolution) replaceMembers() {
	clear(e.occupied)
	for _, m := range e.ranked {
		e.occupied[m.index] = e.occupied[m.index] || !m.isChild
	}
	moveTo := func(m *rankedSolution, index int) {
		e.members[index], e.children[m.index] = m.Solution, e.members[index]
		m.index = index
		m.isChild = false
		e.occupied[index] = true
	}
	for i := range e.ranked {
		if m := &e.ranked[i]; m.isChild && !e.occupied[m.index] {
			moveTo(m, m.index)
		}
	}
	free := 0
	for i := range e.ranked {
		if m := &e.ranked[i]; m.isChild {
			free += slices.Index(e.occupied[free:], false)
			moveTo(m, free)
		}
	}
}
