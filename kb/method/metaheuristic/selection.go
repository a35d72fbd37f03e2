package metaheuristic

import (
	"math"
	"math/rand/v2"
	"sort"
)

// A Fitness is a scheme that converts objectives to selection weights.
type Fitness string

// Fitness schemes.
const (
	// Rank decreases linearly from 2 for the best member to 0 for the worst.
	Rank Fitness = "rank"
	// Proportional is the objective itself if that is maximized and non-negative, and otherwise
	// the difference from the worst member. Infeasible members get 0, unless all are infeasible,
	// in which case their violations are compared.
	Proportional Fitness = "proportional"
)

// A Selection is a scheme for selecting parents.
type Selection string

// Selection schemes.
const (
	// Tournament takes the fitter of two members drawn at random.
	Tournament Selection = "tournament"
	// Roulette draws each parent with probability proportional to fitness.
	Roulette Selection = "roulette"
	// Universal is stochastic universal sampling: one roulette draw with evenly spaced pointers.
	Universal Selection = "sus"
	// Local arranges the members in a ring, and holds each child's tournaments among the neighbors
	// of its index.
	Local Selection = "local"
	// Truncation draws uniformly from the better half.
	Truncation Selection = "truncation"
	// ExpectedValue is roulette selection with credits. A member starts with its fitness divided
	// by the mean, is charged 0.5 per crossover or 1 per copy, and is excluded once its credit is
	// negative.
	ExpectedValue Selection = "expected"
)

// neighborhoodRadius is the number of neighbors on each side that Local considers.
const neighborhoodRadius = 2

// A selector selects parents, identified by their indexes in the population.
type selector struct {
	rng          *rand.Rand
	selection    Selection
	ranked       []rankedSolution // the members, best first
	fitness      []float64
	wheel        []float64 // cumulative fitness
	credit       []float64
	pendingPicks []Pick // drawn by Universal and not yet returned
	picks        []Pick // those returned since preparePicks
}

// A Pick is one selection of a parent.
type Pick struct {
	// Index is the index of the selected member.
	Index int
	// ChildIndex is the index of the child, or the first of two, that it is a parent of.
	ChildIndex int
	// Contestants holds the indexes of the members that Tournament or Local compared.
	Contestants [2]int
	// Draw is the random number in [0, 1) that Roulette or ExpectedValue drew, or the pointer of
	// Universal. ExpectedValue's wheel may by then lack members without credit.
	Draw float64
	// Credit is what the member has left after this pick, under ExpectedValue.
	Credit float64
}

func newSelector(rng *rand.Rand, selection Selection, n int) *selector {
	return &selector{rng: rng, selection: selection, fitness: make([]float64, n), wheel: make([]float64, n), credit: make([]float64, n)}
}

// assignFitness sets each member's fitness. It falls back to Rank if necessary, so that the total
// is positive and finite.
func (s *selector) assignFitness(ranked []rankedSolution, fitness Fitness) {
	s.ranked = ranked
	if fitness == Rank {
		s.assignRankFitness()
	} else {
		s.assignProportionalFitness()
	}
	if total := sum(s.fitness); total == 0 || !isFinite(total) {
		s.assignRankFitness()
	}
}

// assignRankFitness implements Rank. Tied members get the mean of their ranks.
func (s *selector) assignRankFitness() {
	n := len(s.ranked)
	for from, to := 0, 0; from < n; from = to {
		to++
		for to < n && compareRanked(s.ranked[from], s.ranked[to]) == 0 {
			to++
		}
		for _, m := range s.ranked[from:to] {
			s.fitness[m.index] = 2 - float64(from+to-1)/float64(max(n-1, 1))
		}
	}
}

// assignProportionalFitness implements Proportional.
func (s *selector) assignProportionalFitness() {
	best := s.ranked[0]
	getCost := func(m rankedSolution) float64 {
		if best.excess > 0 {
			return m.excess
		}
		if m.excess == 0 {
			return m.cost
		}
		return math.Inf(1)
	}
	worst := math.Inf(-1)
	for _, m := range s.ranked {
		if b := getCost(m); isFinite(b) {
			worst = max(worst, b)
		}
	}
	if best.excess == 0 && best.Objective > 0 && best.cost < 0 { // maximizing
		worst = max(worst, 0)
	}
	for _, m := range s.ranked {
		s.fitness[m.index] = max(worst-getCost(m), 0)
	}
}

func sum(xs []float64) (total float64) {
	for _, x := range xs {
		total += x
	}
	return total
}

// preparePicks must be called after assignFitness and before pickCount calls of pickParent.
func (s *selector) preparePicks(pickCount int) {
	mean := sum(s.fitness) / float64(len(s.fitness))
	for i, f := range s.fitness {
		s.credit[i] = f / mean
	}
	s.picks = s.picks[:0]
	s.buildWheel()
	if s.selection == Universal {
		p, offset := s.pendingPicks[:0], s.rng.Float64()
		for i := range pickCount {
			p = append(p, s.pickOnWheel((float64(i)+offset)/float64(pickCount)))
		}
		s.rng.Shuffle(pickCount, func(i, j int) { p[i], p[j] = p[j], p[i] })
		s.pendingPicks = p
	}
}

// buildWheel computes the cumulative fitness, excluding members with negative credit.
func (s *selector) buildWheel() {
	total := 0.0
	for i, f := range s.fitness {
		if s.credit[i] >= 0 {
			total += f
		}
		s.wheel[i] = total
	}
}

// pickOnWheel picks the member at the given fraction of the cumulative fitness.
func (s *selector) pickOnWheel(fraction float64) Pick {
	position := fraction * s.wheel[len(s.wheel)-1]
	return Pick{Index: sort.Search(len(s.wheel)-1, func(i int) bool { return s.wheel[i] > position }), Draw: fraction}
}

// pickParent returns the index of a parent for the child at index, and records the pick. Under
// ExpectedValue, the parent is charged creditCost.
func (s *selector) pickParent(index int, creditCost float64) int {
	var pick Pick
	switch n := len(s.fitness); s.selection {
	case Tournament:
		pick = s.pickFitter(s.rng.IntN(n), s.rng.IntN(n))
	case Local:
		pickNeighbor := func() int { return (index + s.rng.IntN(2*neighborhoodRadius+1) + (n-1)*neighborhoodRadius) % n }
		pick = s.pickFitter(pickNeighbor(), pickNeighbor())
	case Truncation:
		pick.Index = s.ranked[s.rng.IntN(CountTruncationParents(n))].index
	case Universal:
		last := len(s.pendingPicks) - 1
		pick = s.pendingPicks[last]
		s.pendingPicks = s.pendingPicks[:last]
	case ExpectedValue:
		pick = s.pickWithCredit(creditCost)
	default:
		pick = s.pickOnWheel(s.rng.Float64())
	}
	pick.ChildIndex = index
	s.picks = append(s.picks, pick)
	return pick.Index
}

// CountTruncationParents returns how many of the best members Truncation draws from.
func CountTruncationParents(memberCount int) int { return (memberCount + 1) / 2 }

// pickWithCredit implements ExpectedValue.
func (s *selector) pickWithCredit(creditCost float64) Pick {
	pick := s.pickOnWheel(s.rng.Float64())
	if s.credit[pick.Index] < 0 {
		s.buildWheel()
		pick = s.pickOnWheel(s.rng.Float64())
	}
	s.credit[pick.Index] -= creditCost
	pick.Credit = s.credit[pick.Index]
	return pick
}

// pickFitter picks the fitter of the members a and b, or a if they tie.
func (s *selector) pickFitter(a, b int) Pick {
	pick := Pick{Index: a, Contestants: [2]int{a, b}}
	if s.fitness[b] > s.fitness[a] {
		pick.Index = b
	}
	return pick
}
