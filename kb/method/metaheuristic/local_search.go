package metaheuristic

import "math"

const (
	movesPerStep           = 32   // moves per walker
	temperatureSampleCount = 50   // worsening moves sampled to set the initial temperature
	finalTemperatureRatio  = 1e-3 // final temperature ÷ initial temperature
	annealingFraction      = 0.9  // fraction of the budget after which the temperature is 0
)

// A localSearch is the simulated annealing or hill climbing strategy, with independent walkers.
// Each walker mutates its current solution and accepts the result if it is no worse. Annealing
// also accepts a worse objective, with probability exp(-loss ÷ T). Hill climbing restarts a
// stalled walker at random.
type localSearch struct {
	*Run
	walkers      []walker
	current      []*Solution // each walker's current solution
	origins      []*Solution // each walker's solution at the start of the step
	trials       []*Solution // the step's candidates, movesPerStep per walker
	decisions    []Decision  // by trial
	trialCount   int         // number of trials that the step has evaluated
	startedCount int         // number of initialized walkers
	// temperatureRatio is the step's temperature as a fraction of the initial one.
	temperatureRatio float64
}

type walker struct {
	seed               uint64
	acceptedCount      int     // moves accepted in this step
	stalledMoves       int     // moves since the last improvement
	lossCount          int     // number of losses averaged in initialTemperature
	initialTemperature float64 // Config.Temperature, or the mean loss of the first worsening moves
}

func resolveLocalSearchConfig(c *Config, s *layout) (candidateCount int, err error) {
	c.Evaluations = replaceAuto(c.Evaluations, s.defaultBudget())
	c.Population = replaceAuto(c.Population, 2)
	c.Restart = replaceAuto(c.Restart, s.defaultStallLimit(movesPerStep))
	return (movesPerStep + 1) * c.Population, nil
}

func newLocalSearch(r *Run) strategy {
	n := r.config.Population
	l := &localSearch{
		Run: r, walkers: make([]walker, n), decisions: make([]Decision, n*movesPerStep),
		current: r.layout.allocateSolutions(n), origins: r.layout.allocateSolutions(n), trials: r.layout.allocateSolutions(n * movesPerStep),
	}
	if r.config.Temperature != Auto {
		for i := range l.walkers {
			l.walkers[i] = walker{initialTemperature: r.config.Temperature, lossCount: temperatureSampleCount}
		}
	}
	return l
}

func (l *localSearch) population() []*Solution { return l.current[:l.startedCount] }

func (l *localSearch) step(limit int) []*Solution {
	trialCount := l.beginStep(limit)
	walkerCount := countWalkers(trialCount)
	l.pool.runBatch(walkerCount, func(w *worker, i int) {
		l.advanceWalker(w, i*movesPerStep, min((i+1)*movesPerStep, trialCount))
	})
	l.setTrialCount(trialCount)
	return l.trials[:trialCount]
}

func (l *localSearch) beginStep(limit int) (trialCount int) {
	trialCount = min(limit, len(l.trials))
	for i := range countWalkers(trialCount) {
		l.walkers[i].seed = l.rng.Uint64()
	}
	l.temperatureRatio = l.computeTemperatureRatio(l.progress.Work)
	return trialCount
}

func (l *localSearch) evaluateTrial(w *worker, index int) *Solution {
	l.advanceWalker(w, index, index+1)
	l.setTrialCount(index + 1)
	return l.trials[index]
}

// setTrialCount records that the step has evaluated its first trialCount trials.
func (l *localSearch) setTrialCount(trialCount int) {
	l.trialCount = trialCount
	l.startedCount = max(l.startedCount, countWalkers(trialCount))
}

// countWalkers returns the number of walkers that make the first trialCount trials of a step.
func countWalkers(trialCount int) int { return (trialCount + movesPerStep - 1) / movesPerStep }

// computeTemperatureRatio returns the temperature after work evaluations, as a fraction of the
// initial one. It is constant within a step.
func (l *localSearch) computeTemperatureRatio(work int64) float64 {
	stepCount := l.countSteps(work)
	fraction := float64(stepCount*int64(len(l.trials))) / float64(l.progress.Budget) / annealingFraction
	switch {
	case l.config.Method == Climb:
		return 0
	case l.config.Cooling != Auto:
		return math.Pow(l.config.Cooling, float64(stepCount))
	case fraction >= 1:
		return 0
	}
	return math.Pow(finalTemperatureRatio, fraction)
}

// countSteps returns the number of whole steps in work evaluations.
func (l *localSearch) countSteps(work int64) int64 { return work / int64(len(l.trials)) }

// advanceWalker makes the moves of trials[from:to], which belong to one walker. Unless from is the
// walker's first trial of the step, w must be the worker that evaluated the previous trial.
func (l *localSearch) advanceWalker(w *worker, from, to int) {
	walkerIndex := from / movesPerStep
	state, current := l.walkers[walkerIndex], l.current[walkerIndex]
	if from%movesPerStep == 0 {
		w.setSeed(state.seed)
		state.acceptedCount = 0
		l.origins[walkerIndex].copyFrom(current)
		isStalled := l.config.Method == Climb && l.config.Restart > 0 && state.stalledMoves/movesPerStep >= l.config.Restart
		if walkerIndex >= l.startedCount || isStalled {
			w.drawSolution(l.trials[from])
			current.copyFrom(l.trials[from])
			l.decisions[from] = Decision{Outcome: Started, Temperature: state.getTemperature(l.temperatureRatio)}
			state.stalledMoves = 0
			from++
		}
	}
	for i := from; i < to; i++ {
		trial := l.trials[i]
		trial.Candidate.copyFrom(current.Candidate)
		w.mutateAtLeastOnce(trial.Candidate)
		w.evaluate(trial)
		l.decisions[i] = state.decideMove(w, current, trial, l.temperatureRatio)
		if l.decisions[i].IsAccepted() {
			current.copyFrom(trial)
			state.acceptedCount++
		}
	}
	l.walkers[walkerIndex] = state
}

// drawSolution sets s to a uniformly random candidate and evaluates it.
func (w *worker) drawSolution(s *Solution) {
	w.randomizeCandidate(s.Candidate)
	w.evaluate(s)
}

// decideMove decides whether to move from current to trial, by the Metropolis criterion. It also
// updates the stall count and the initial temperature estimate.
func (s *walker) decideMove(w *worker, current, trial *Solution, temperatureRatio float64) Decision {
	order := compareSolutions(trial, current)
	s.stalledMoves++
	switch {
	case order < 0:
		s.stalledMoves = 0
		return Decision{Outcome: Improved, Temperature: s.getTemperature(temperatureRatio)}
	case order == 0:
		return Decision{Outcome: Tied, Temperature: s.getTemperature(temperatureRatio)}
	case trial.Violation > current.Violation:
		return Decision{Outcome: RejectedViolation, Temperature: s.getTemperature(temperatureRatio)}
	}
	loss := trial.cost - current.cost
	if s.lossCount < temperatureSampleCount {
		s.lossCount++
		s.initialTemperature += (loss - s.initialTemperature) / float64(s.lossCount)
	}
	decision := Decision{Outcome: RejectedWorse, Temperature: s.getTemperature(temperatureRatio), exponentialDraw: w.rng.ExpFloat64()}
	if loss < decision.Temperature*decision.exponentialDraw {
		decision.Outcome = AcceptedWorse
	}
	return decision
}

// getTemperature returns the walker's temperature, or NaN if it has no estimate of the initial one.
func (s *walker) getTemperature(temperatureRatio float64) float64 {
	if s.lossCount == 0 {
		return math.NaN()
	}
	return s.initialTemperature * temperatureRatio
}
