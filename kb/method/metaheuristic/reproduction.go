package metaheuristic

// A childPlan holds the parents and random seeds of one child.
type childPlan struct {
	parent, mate int // indexes into parents; mate is -1 without crossover
	seed         uint64
	// isSibling marks the second child of a pair. It has the seed of the first, for the same cuts,
	// and so needs another for its mutation.
	isSibling    bool
	mutationSeed uint64
}

// planChildren selects the parents and seeds of n children.
func (e *evolution) planChildren(n int) {
	s := e.selector
	s.assignFitness(e.ranked, e.config.Fitness)
	s.preparePicks(e.planMatings(n))
	for i := range e.plans {
		switch plan := &e.plans[i]; {
		case plan.mate < 0:
			plan.parent = s.pickParent(i, 1)
		case plan.isSibling:
			plan.parent, plan.mate = e.plans[i-1].mate, e.plans[i-1].parent
		default:
			plan.parent = s.pickParent(i, 0.5)
			plan.mate = s.pickParent(i, 0.5)
		}
	}
}

// planMatings draws the seeds of n children and decides which are crossed. It returns the number of
// parents to select.
func (e *evolution) planMatings(n int) (pickCount int) {
	e.plans = e.plans[:0]
	isPaired := e.config.Crossover != AutoCrossover
	for len(e.plans) < n {
		plan := childPlan{mate: -1, seed: e.rng.Uint64()}
		if len(e.members) > 1 && e.rng.Float64() < e.config.CrossoverRate {
			plan.mate = 0
		}
		e.plans = append(e.plans, plan)
		hasSibling := isPaired && len(e.plans) < n
		if hasSibling {
			e.plans = append(e.plans, childPlan{mate: plan.mate, seed: plan.seed, isSibling: true, mutationSeed: e.rng.Uint64()})
		}
		pickCount++
		if hasSibling || plan.mate >= 0 {
			pickCount++
		}
	}
	return pickCount
}

// recombineParents sets child to its state before mutation: a copy of the parent, crossed with the
// mate if plan has one.
func (e *evolution) recombineParents(w *worker, child Candidate, plan childPlan) crossoverResult {
	w.setSeed(plan.seed)
	child.copyFrom(e.parents[plan.parent].Candidate)
	if plan.mate < 0 {
		return crossoverResult{}
	}
	return w.applyCrossover(e.config.Crossover, child, e.parents[plan.mate].Candidate, e.parents)
}

// mutateChild mutates child at MutationRate. With Auto, it mutates every child that equals a
// parent, so that no evaluation is spent on a copy, and 10% of the others.
func (e *evolution) mutateChild(w *worker, child Candidate, plan childPlan) {
	if plan.isSibling {
		w.setSeed(plan.mutationSeed)
	}
	if e.config.MutationRate != Auto {
		w.mutateAtRate(child, e.config.MutationRate)
	} else if plan.mate < 0 || w.drawBernoulli(0.1) ||
		child.equal(e.parents[plan.parent].Candidate) || child.equal(e.parents[plan.mate].Candidate) {
		w.mutateAtLeastOnce(child)
	}
}
