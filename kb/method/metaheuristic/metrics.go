package metaheuristic

import (
	"math"

	"idss/kb/method"
)

// Progress returns the run's progress. The metrics are the best feasible objective so far, the
// mean objective of the feasible members, and the population's diversity in [0, 1]. Anneal adds
// its temperature and acceptance rate, and Route has only the first metric.
func (r *Run) Progress() method.Progress {
	best := math.NaN()
	if len(r.best) > 0 && r.best[0].IsFeasible() {
		best = r.best[0].Objective
	}
	r.metrics = append(r.metrics[:0], method.Metric{Name: method.Best, Value: best})
	if r.config.Method != Route {
		members := r.strategy.population()
		r.metrics = append(r.metrics,
			method.Metric{Name: method.Mean, Value: computeMeanObjective(members)},
			method.Metric{Name: method.Diversity, Value: r.estimateDiversity(members)},
		)
	}
	r.metrics = r.appendAnnealingMetrics(r.metrics)
	r.progress.Metrics = r.metrics
	return r.progress
}

// computeMeanObjective returns the mean objective of the feasible members, or NaN if there are
// none.
func computeMeanObjective(members []*Solution) float64 {
	var total, n float64
	for _, s := range members {
		if s.IsFeasible() {
			total += s.Objective
			n++
		}
	}
	return total / n
}

// estimateDiversity estimates the mean distance between members from up to five pairs.
func (r *Run) estimateDiversity(members []*Solution) float64 {
	half := len(members) / 2
	pairs := min(half, 5)
	total := 0.0
	for i := range pairs {
		index := i * half / pairs
		total += r.computeDistance(members[index].Candidate, members[index+half].Candidate)
	}
	return total / float64(pairs)
}

// computeDistance returns a distance in [0, 1] between a and b. Permutations are compared by their
// adjacent pairs.
func (r *Run) computeDistance(a, b Candidate) float64 {
	total, termCount := 0.0, len(a.Values)
	for i, g := range r.layout.Genes {
		if difference := math.Abs(a.Values[i] - b.Values[i]); g.kind == nominal && difference > 0 {
			total++
		} else if difference > 0 {
			total += difference / (g.hi - g.lo)
		}
	}
	for k, permutation := range a.Permutations {
		r.positions = append(r.positions[:0], permutation...)
		for i, item := range b.Permutations[k] {
			r.positions[item] = int32(i)
		}
		for i := 1; i < len(permutation); i++ {
			if difference := r.positions[permutation[i]] - r.positions[permutation[i-1]]; difference != 1 && difference != -1 {
				total++
			}
			termCount++
		}
	}
	return total / float64(max(termCount, 1))
}
