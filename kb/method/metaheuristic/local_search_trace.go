package metaheuristic

import (
	"math"

	"idss/kb/method"
)

// An Outcome says whether a walker moved to a candidate, and why.
type Outcome uint8

// Outcomes. A candidate is better if it has a smaller violation, or else a better objective.
const (
	Started           Outcome = iota // the candidate is a random starting point
	Improved                         // accepted because it is better
	Tied                             // accepted because it is equally good
	AcceptedWorse                    // its objective is worse, and the draw was below the probability
	RejectedWorse                    // its objective is worse, and the draw was not below the probability
	RejectedViolation                // rejected because its violation is greater
)

// A Decision records how a walker judged one candidate.
type Decision struct {
	Outcome Outcome
	// Temperature is NaN until the walker has estimated it from a worsening move.
	Temperature     float64
	exponentialDraw float64
}

// IsAccepted reports whether the candidate became the walker's current solution.
func (d Decision) IsAccepted() bool { return d.Outcome <= AcceptedWorse }

// IsWorse reports whether the candidate has the same violation as the current solution and a worse
// objective, so that the Metropolis criterion decided.
func (d Decision) IsWorse() bool { return d.Outcome == AcceptedWorse || d.Outcome == RejectedWorse }

// GetDraw returns the random number in (0, 1] that decided, if IsWorse. The walker tests
// loss < T × e for an exponential variate e, which is the test exp(-e) < exp(-loss ÷ T) of the
// uniform variate exp(-e).
func (d Decision) GetDraw() float64 { return math.Exp(-d.exponentialDraw) }

// A Move is one candidate of Anneal or Climb.
type Move struct {
	Decision
	Evaluation  int64 // 1-based index among the run's evaluations
	WalkerIndex int
	Number      int64 // 1-based index among the walker's moves, or 0 for its first starting point
	// From is the walker's solution before the move. It equals Proposal if the outcome is Started.
	From, Proposal Solution
}

// GetLoss returns how much worse the objective of Proposal is than that of From. It is negative if
// the objective is better.
func (m *Move) GetLoss() float64 { return m.Proposal.cost - m.From.cost }

// GetProbability returns the probability with which the move was to be accepted.
func (m *Move) GetProbability() float64 {
	switch {
	case m.IsWorse():
		return math.Exp(-m.GetLoss() / m.Temperature)
	case m.IsAccepted():
		return 1
	}
	return 0
}

// GetResult returns the walker's solution after the move.
func (m *Move) GetResult() Solution {
	if m.IsAccepted() {
		return m.Proposal
	}
	return m.From
}

// ListMoves returns the last maxCount moves of the current or last step, oldest first. Their
// candidates are valid until the next Step. It returns nil unless the run is a local search.
func (r *Run) ListMoves(maxCount int) (moves []Move) {
	l, ok := r.strategy.(*localSearch)
	if !ok || r.err != nil {
		return nil
	}
	for i := max(0, l.trialCount-maxCount); i < l.trialCount; i++ {
		work := r.progress.Work - int64(l.trialCount-i)
		moves = append(moves, Move{
			Decision: l.decisions[i], Evaluation: work + 1, WalkerIndex: i / movesPerStep,
			Number: l.countSteps(work)*movesPerStep + int64(i%movesPerStep),
			From:   *l.findOrigin(i), Proposal: *l.trials[i],
		})
	}
	return moves
}

// findOrigin returns the solution from which the trial at index was derived.
func (l *localSearch) findOrigin(index int) *Solution {
	if l.decisions[index].Outcome == Started {
		return l.trials[index]
	}
	for i := index - 1; i >= index-index%movesPerStep; i-- {
		if l.decisions[i].IsAccepted() {
			return l.trials[i]
		}
	}
	return l.origins[index/movesPerStep]
}

// PeekPopulation is like Population, but copies nothing. The caller must not modify the result,
// which is valid until the next Step.
func (r *Run) PeekPopulation() []*Solution { return r.strategy.population() }

// IsLocalSearch reports whether the run makes moves. It is false for Anneal and Climb if the space
// has one candidate, which is enumerated.
func (r *Run) IsLocalSearch() bool {
	_, ok := r.strategy.(*localSearch)
	return ok
}

// PreviewStart returns the first move of a local search, which is its starting point, without
// advancing the run. It calls an Evaluator, so it must be called before the first step.
func (r *Run) PreviewStart() Move {
	w, start := r.pool.workers[0], r.layout.allocateSolutions(1)[0]
	w.setSeed(uint64(r.config.Seed))
	w.setSeed(w.rng.Uint64()) // the first walker's seed is the first draw of the run
	w.drawSolution(start)
	decision := Decision{Outcome: Started, Temperature: r.ComputeTemperature(0, 0)}
	return Move{Decision: decision, Evaluation: 1, From: *start, Proposal: *start}
}

// ComputeTemperature returns the temperature of the walker at walkerIndex after work evaluations,
// from its present estimate of the initial temperature. It is NaN if there is no estimate yet. The
// run must be a local search.
func (r *Run) ComputeTemperature(walkerIndex int, work int64) float64 {
	l := r.strategy.(*localSearch)
	return l.walkers[walkerIndex].getTemperature(l.computeTemperatureRatio(work))
}

// appendAnnealingMetrics appends, if the method is Anneal, the temperature of the last move and the
// fraction of the step's moves that were accepted.
func (r *Run) appendAnnealingMetrics(metrics []method.Metric) []method.Metric {
	l, ok := r.strategy.(*localSearch)
	if !ok || r.config.Method != Anneal {
		return metrics
	}
	temperature := math.NaN()
	if l.trialCount > 0 {
		temperature = l.decisions[l.trialCount-1].Temperature
	}
	return append(metrics, method.Metric{Name: method.Temperature, Value: temperature}, method.Metric{Name: method.Acceptance, Value: l.computeAcceptanceRate()})
}

// computeAcceptanceRate returns the fraction of the step's moves that were accepted, or NaN if there
// are none. A starting point is not a move.
func (l *localSearch) computeAcceptanceRate() float64 {
	moveCount, acceptedCount := l.trialCount, 0
	for i := range countWalkers(l.trialCount) {
		acceptedCount += l.walkers[i].acceptedCount
		if l.decisions[i*movesPerStep].Outcome == Started {
			moveCount--
		}
	}
	return float64(acceptedCount) / float64(moveCount)
}
