package metaheuristic

import (
	"math"
	"math/rand/v2"
	"sync/atomic"
)

// rngStream is the second half of every random seed.
const rngStream = 0x9e3779b97f4a7c15

// A worker holds the per-goroutine state for generating and evaluating candidates.
type worker struct {
	*layout
	evaluator Evaluator
	sign      float64
	source    rand.PCG
	rng       *rand.Rand

	crossoverMask  locusMask        // of the last Uniform crossover
	differential   DifferentialStep // of the last Differential crossover
	inversion      InversionChain   // of the last Inversion crossover
	indexByElement []int            // scratch for crossSegment

	_    [64]byte
	busy atomic.Bool // in use by a goroutine; padded against false sharing
	_    [64]byte
}

func newWorker(s *layout, evaluator Evaluator, sign float64) *worker {
	w := &worker{layout: s, evaluator: evaluator, sign: sign}
	w.rng = rand.New(&w.source)
	return w
}

func (w *worker) setSeed(seed uint64) { w.source.Seed(seed, rngStream) }

// drawBernoulli returns true with the given probability.
func (w *worker) drawBernoulli(probability float64) bool { return w.rng.Float64() < probability }

// evaluate scores s. A non-finite result becomes an infinite violation.
func (w *worker) evaluate(s *Solution) {
	objective, violation, equalityGap := w.evaluator(s.Candidate)
	if isFinite(objective) && isFinite(violation) {
		s.Objective = objective
		s.Violation = max(violation, 0)
		s.cost = w.sign * objective
		s.equalityGap = equalityGap
	} else {
		s.Objective = math.NaN()
		s.Violation = math.Inf(1)
		s.cost = math.Inf(1)
		s.equalityGap = 0
	}
}

// randomizeCandidate sets c to a uniformly random candidate.
func (w *worker) randomizeCandidate(c Candidate) {
	for i, g := range w.Genes {
		c.Values[i] = w.drawValue(g)
	}
	for _, permutation := range c.Permutations {
		for i := range permutation {
			j := w.rng.IntN(i + 1)
			permutation[i] = permutation[j]
			permutation[j] = int32(i)
		}
	}
}

// drawValue returns a uniformly random value of g.
func (w *worker) drawValue(g Gene) float64 {
	if n := w.countValues(g); isFinite(n) {
		return w.decode(g, w.rng.Uint64N(uint64(n)))
	}
	return g.roundToRange(g.lo + w.rng.Float64()*(g.hi-g.lo))
}
