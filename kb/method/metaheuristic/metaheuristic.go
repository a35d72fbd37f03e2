// Package metaheuristic optimizes a black-box objective by a genetic algorithm, simulated
// annealing, hill climbing or exhaustive enumeration, or an order by package routing.
//
// All methods search a Space and rank candidates the same way: by constraint violation, then by
// objective. In each step, a strategy generates and evaluates a batch of candidates in parallel,
// and the Run scans the batch in order to update its best solutions. Every job has its own random
// seed, so the result does not depend on scheduling. Each method is an entry of methodSpecs, which
// gives its strategy.
package metaheuristic

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"idss/kb/method"
)

// A Problem defines a search space and an objective.
type Problem struct {
	Space    Space
	Maximize bool
	// NewEvaluator is called by New, once for each worker.
	NewEvaluator func() Evaluator
}

// An Evaluator scores candidate c, which it must neither modify nor retain. violation is 0 if c is
// feasible, and +Inf if the objective failed to evaluate. gap is the part of violation that comes
// from equality constraints on real numbers. Equal candidates must get equal scores. An Evaluator
// is called from one goroutine at a time, and only during Step and PreviewStart.
type Evaluator func(c Candidate) (objective, violation, gap float64)

// A Solution is an evaluated candidate. If the objective failed or was not finite, Objective is
// NaN and Violation is +Inf.
type Solution struct {
	Candidate
	Objective, Violation float64
	cost                 float64 // Objective, negated when maximizing
	equalityGap          float64 // the part of Violation subject to the ε tolerance
}

// IsFeasible reports whether s meets every constraint.
func (s *Solution) IsFeasible() bool { return s.Violation == 0 }

// compareSolutions returns a negative number if a is better than b, 0 if they tie, and otherwise a
// positive one.
func compareSolutions(a, b *Solution) int {
	return compareScores(a.Violation, b.Violation, a.cost, b.cost)
}

// compareScores compares violationA with violationB or, if they are equal, the cost x with the
// cost y.
func compareScores(violationA, violationB, x, y float64) int {
	if violationA != violationB {
		x, y = violationA, violationB
	}
	// Neither is NaN, and the NaN checks in cmp.Compare are measurable here.
	order := 0
	if x > y {
		order = 1
	}
	if x < y {
		order = -1
	}
	return order
}

func (s *Solution) copyFrom(from *Solution) {
	s.Candidate.copyFrom(from.Candidate)
	s.Objective = from.Objective
	s.Violation = from.Violation
	s.cost = from.cost
	s.equalityGap = from.equalityGap
}

func (s *Solution) clone() Solution {
	c := *s
	c.Candidate = s.Candidate.clone()
	return c
}

func cloneSolutions(solutions []*Solution) []Solution {
	all := make([]Solution, len(solutions))
	for i, s := range solutions {
		all[i] = s.clone()
	}
	return all
}

// A Run is an optimization in progress. It needs no cleanup.
type Run struct {
	layout   *layout
	config   Config
	sign     float64 // cost = sign × objective
	rng      *rand.Rand
	pool     *workerPool
	strategy strategy

	isSingleStepping bool
	partial          partialStep

	best         []*Solution
	stalledSteps int // steps since best[0] improved
	progress     method.Progress
	metrics      []method.Metric
	positions    []int32 // scratch for computeDistance
	err          error
}

var _ method.Run = (*Run)(nil)

// New returns a run that has evaluated nothing yet. An invalid gene is reported as a *GeneError.
func New(problem Problem, config Config) (*Run, error) {
	s, err := newLayout(problem.Space, config.Bits)
	if err != nil {
		return nil, err
	}
	config, err = config.resolveAuto(s)
	if err != nil {
		return nil, err
	}
	r := &Run{layout: s, config: config, sign: 1, rng: rand.New(rand.NewPCG(uint64(config.Seed), rngStream))}
	if problem.Maximize {
		r.sign = -1
	}
	r.progress.Budget = config.Evaluations
	r.pool = newWorkerPool(func() *worker { return newWorker(s, problem.NewEvaluator(), r.sign) })
	if s.size == 1 {
		r.strategy = newEnumeration(r)
	} else {
		r.strategy = config.Method.findSpec().newStrategy(r)
	}
	return r, nil
}

// Step runs one generation, or a comparable batch of another method.
func (r *Run) Step() error {
	if r.err == nil && r.progress.StopReason == method.Running {
		r.err = method.RunParallel(1, func(int) { r.step() }) // converts a panic to an error
	}
	return r.err
}

func (r *Run) step() {
	if r.isSingleStepping || r.partial.trialCount > 0 {
		r.stepSerially()
		return
	}
	p, startTime := &r.progress, time.Now()
	batch := r.strategy.step(int(min(p.Budget-p.Work, math.MaxInt32)))
	p.Steps++
	p.Work += int64(r.countWork(batch))
	r.stalledSteps++
	for _, s := range batch {
		r.updateBest(s)
	}
	p.StopReason = r.findStopReason()
	r.pool.tuner.recordStep(len(batch), time.Since(startTime))
}

// updateBest inserts a copy of s into best if it is distinct and among the top Keep solutions.
func (r *Run) updateBest(s *Solution) {
	keep := r.config.Keep
	if n := len(r.best); n > 0 {
		if !s.IsFeasible() || !r.best[0].IsFeasible() {
			keep = 1
		}
		if n >= keep && compareSolutions(s, r.best[keep-1]) >= 0 {
			return
		}
	}
	index, _ := slices.BinarySearchFunc(r.best, s, compareSolutions)
	for ; index < len(r.best) && compareSolutions(s, r.best[index]) == 0; index++ {
		if s.equal(r.best[index].Candidate) {
			return
		}
	}
	if index == 0 {
		r.stalledSteps = 0
	}
	if len(r.best) < keep {
		r.best = append(r.best, r.layout.allocateSolutions(1)...)
	}
	evicted := r.best[len(r.best)-1]
	evicted.copyFrom(s)
	copy(r.best[index+1:], r.best[index:])
	r.best[index] = evicted
}

// findStopReason returns why the run must stop now, or method.Running.
func (r *Run) findStopReason() method.StopReason {
	_, enumerating := r.strategy.(*enumeration)
	switch best := r.best[0]; {
	case enumerating && float64(r.progress.Work) == r.layout.size:
		return method.Completed
	case best.IsFeasible() && best.cost <= r.sign*r.config.Target:
		return method.TargetReached
	case r.progress.Work == r.progress.Budget:
		return method.BudgetExhausted
	case r.config.Stagnation > 0 && r.stalledSteps >= r.config.Stagnation:
		return method.Converged
	}
	return method.Running
}

// Best returns copies of up to Keep distinct feasible solutions, best first, or
// of the least violating one if none is feasible. It is empty before any step.
func (r *Run) Best() []Solution { return cloneSolutions(r.best) }

// IsProved reports whether every candidate was evaluated, so that Best is optimal or, if it is
// infeasible, no feasible solution exists. It is false with a continuous gene, whose bit strings
// cover only a grid.
func (r *Run) IsProved() bool {
	return r.progress.StopReason == method.Completed && r.layout.findContinuousGene() < 0
}

// Population returns copies of the current generation, the current solutions of Anneal or Climb,
// or the last batch of Enumerate.
func (r *Run) Population() []Solution { return cloneSolutions(r.strategy.population()) }

// Config returns the run's settings with Auto resolved, except for MutationRate, Temperature and
// Cooling. Passing it to New reproduces the run.
func (r *Run) Config() Config { return r.config }
