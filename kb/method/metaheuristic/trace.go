package metaheuristic

import (
	"math"
	"slices"
)

// A GenerationTrace records one step of the genetic algorithm.
type GenerationTrace struct {
	Parents  []Parent // the population before the step
	Picks    []Pick   // in the order of the children that they are for
	Children []Child
}

// An Individual is a solution with its formatted chromosome.
type Individual struct {
	Solution
	Chromosome Chromosome
	Survival   Survival
}

// A Survival is what replacement did with a parent or a child.
type Survival uint8

// Results of replacement.
const (
	Survived        Survival = iota
	SurvivedAsElite          // the fittest parent, which elitism always keeps
	NotElite                 // a parent that did not compete
	Outranked                // enough others were better
	DuplicateScore           // a survivor has the same score
	CrowdedOut               // its family, a parent and the children copied from it, has a better one
	Evicted                  // it made room for the fittest parent
)

// HasSurvived reports whether the individual is in the next generation.
func (s Survival) HasSurvived() bool { return s <= SurvivedAsElite }

// A Parent is a member that is eligible for selection.
type Parent struct {
	Individual
	Index          int // in the population
	Rank           int // 0 for the fittest
	Fitness        float64
	Probability    float64 // fraction of the total fitness
	SelectionCount int     // times it was selected
}

// A Child is a copy of a parent, optionally crossed with a mate and mutated.
type Child struct {
	Individual
	Parent, Mate int       // indexes into Parents; Mate is -1 without crossover
	IsSibling    bool      // it is the second child of the previous child's pair
	Crossover    Crossover // empty without crossover
	Cuts         []int     // for each cut, the number of loci before it
	// IsFromMate says for each locus whether the operator took it from the mate. It is nil for
	// Differential and Inversion, which do not copy loci.
	IsFromMate []bool
	// Differential and Inversion describe the crossover of that name, and are otherwise undefined.
	Differential DifferentialStep
	Inversion    InversionChain
	// Recombined is the child before mutation. It was not evaluated.
	Recombined Individual
	// Crossed and Mutated are the indexes into Chromosome that crossover and mutation changed.
	Crossed, Mutated []int
}

// A DifferentialStep holds the operands of child = parent + MateWeight × (mate - parent) +
// DifferenceWeight × (To - From), which is then rounded to each gene's range.
type DifferentialStep struct {
	From, To                     int // the donors, as indexes into Parents
	MateWeight, DifferenceWeight float64
}

// An InversionChain describes the reversals of one inver-over crossover.
type InversionChain struct {
	ReversalCount int
	// Element and Neighbor are the zero-based elements that the last reversal made adjacent.
	Element, Neighbor int
}

// TraceGeneration returns the trace of the last step. It returns nil for other methods, and after
// a step that initialized a population. It replays each child from its seed, so a run that is not
// traced has no overhead.
func (r *Run) TraceGeneration() *GenerationTrace {
	e, ok := r.strategy.(*evolution)
	if !ok || len(e.plans) == 0 || r.err != nil {
		return nil
	}
	trace := &GenerationTrace{Parents: e.listParents(e.selector, len(e.parents)), Picks: slices.Clone(e.selector.picks)}
	for i := range trace.Parents {
		trace.Parents[i].Survival = e.findParentSurvival(e.parents[i], trace.Parents[i].Rank)
	}
	for _, pick := range trace.Picks {
		trace.Parents[pick.Index].SelectionCount++
	}
	for i := range e.plans {
		trace.Children = append(trace.Children, e.traceChild(i))
	}
	return trace
}

// listParents returns the limit fittest members that s has ranked, in the order of their indexes.
func (e *evolution) listParents(s *selector, limit int) (parents []Parent) {
	total := sum(s.fitness)
	for rank, m := range s.ranked[:min(limit, len(s.ranked))] {
		fitness := s.fitness[m.index]
		parents = append(parents, Parent{Individual: e.newIndividual(m.Solution), Index: m.index, Rank: rank, Fitness: fitness, Probability: fitness / total})
	}
	slices.SortFunc(parents, func(a, b Parent) int { return a.Index - b.Index })
	return parents
}

func (r *Run) newIndividual(s *Solution) Individual {
	return Individual{Solution: s.clone(), Chromosome: r.layout.formatChromosome(s.Candidate)}
}

// traceChild replays the child at index.
func (e *evolution) traceChild(index int) Child {
	plan, w := e.plans[index], e.pool.workers[0]
	recombined := Solution{Candidate: e.offspring[index].Candidate.clone(), Objective: math.NaN()}
	result := e.recombineParents(w, recombined.Candidate, plan)
	child := Child{
		Individual: e.newIndividual(e.offspring[index]), Recombined: e.newIndividual(&recombined),
		Parent: plan.parent, Mate: plan.mate, IsSibling: plan.isSibling, Crossover: result.operator,
		Differential: w.differential, Inversion: w.inversion,
		Crossed: e.layout.findChangedLoci(e.parents[plan.parent].Candidate, recombined.Candidate),
		Mutated: e.layout.findChangedLoci(recombined.Candidate, e.offspring[index].Candidate),
	}
	child.Survival = e.findSurvival(e.offspring[index])
	child.Cuts, child.IsFromMate = w.describeCrossover(result)
	return child
}

// describeCrossover returns Child.Cuts and Child.IsFromMate for result, the last crossover of w.
func (w *worker) describeCrossover(result crossoverResult) (cuts []int, isFromMate []bool) {
	operator := result.operator
	if !operator.isForGenes() && !operator.isForPermutations() {
		return nil, nil
	}
	isFromMate = make([]bool, w.locusCount)
	if operator == Uniform {
		for locus := range w.geneByLocus {
			isFromMate[locus] = w.crossoverMask.getBit(locus) == 1
		}
		return nil, isFromMate
	}
	for locus := range isFromMate {
		isFromMate[locus] = result.start <= locus && locus < result.end
		if operator == Order {
			isFromMate[locus] = !isFromMate[locus] && locus >= len(w.geneByLocus)
		}
	}
	if operator == OnePoint {
		return []int{result.start}, isFromMate
	}
	return []int{result.start, result.end}, isFromMate
}

func (e *evolution) findParentSurvival(parent *Solution, rank int) Survival {
	switch {
	case rank == 0 && e.isElitist():
		return SurvivedAsElite
	case rank >= e.countElite():
		return NotElite
	}
	return e.findSurvival(parent)
}

// findSurvival returns what the last replacement did with s, which competed in it.
func (e *evolution) findSurvival(s *Solution) Survival {
	switch {
	case slices.Contains(e.members, s):
		return Survived
	case s == e.evicted:
		return Evicted
	case !slices.ContainsFunc(e.duplicates, func(m rankedSolution) bool { return m.Solution == s }):
		return Outranked
	case slices.ContainsFunc(e.members, func(m *Solution) bool { return hasSameScore(m, s) }):
		return DuplicateScore
	}
	return CrowdedOut
}

// A PopulationState describes the current generation of the genetic algorithm.
type PopulationState struct {
	// Members holds the fittest members, in the order of their indexes.
	Members []Parent
	// Size is the number of members in all.
	Size int
	// IsNew is true if the last step created a random population, and RestartCount is the number of
	// such steps after the first.
	IsNew        bool
	RestartCount int
}

// GetPopulationState returns the current generation with at most limit members. It is empty for
// other methods, and before the first step.
func (r *Run) GetPopulationState(limit int) PopulationState {
	e, ok := r.strategy.(*evolution)
	if !ok || len(e.ranked) == 0 || r.err != nil {
		return PopulationState{}
	}
	s := newSelector(nil, r.config.Selection, len(e.ranked))
	s.assignFitness(e.ranked, r.config.Fitness)
	return PopulationState{
		Members: e.listParents(s, limit), Size: len(e.ranked), IsNew: len(e.plans) == 0, RestartCount: e.startCount - 1,
	}
}

// Compare returns a negative number if i is better than other, 0 if they tie, and otherwise a
// positive one. It ignores any tolerance or penalty.
func (i *Individual) Compare(other *Individual) int {
	return compareSolutions(&i.Solution, &other.Solution)
}

// AreConstraintsRelaxed reports whether the genetic algorithm's last step used a tolerance or a
// penalty, which can rank an infeasible member above a feasible one.
func (r *Run) AreConstraintsRelaxed() bool {
	e, ok := r.strategy.(*evolution)
	return ok && (e.tolerance.width > 0 || e.penalty.remainingGenerations > 0)
}
