// Package simulate runs Monte Carlo simulations of a session.
//
// A trial draws an answer to each question that has a distribution, and evaluates the goals as any
// session would. The draws depend only on the seed, the question's path and the trial's index, so the
// result is the same for any number of workers and any division into batches.
//
// After the trials, a sensitivity analysis repeats the first of them with one input at a time held at
// a low, a middle and a high value. Since the other draws are unchanged, an input that has no effect
// has a swing of exactly zero.
package simulate

import (
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
)

// maxSampleCount limits the stored values, trials times numeric goals, to 400 MB.
const maxSampleCount = 50_000_000

// A Simulation is one run of trials. It is not safe for concurrent use.
type Simulation struct {
	ctx      context.Context
	settings Settings
	plan     *plan
	// medianSession has each input at its median. It holds the results of the jobs that no input
	// affects, and gives the labels and assumptions.
	medianSession *session.Session
	// givenSession has the answers as the user gave them.
	givenSession *session.Session
	workers      []*worker
	goals        []*goalResults

	completedTrialCount int
	analysis            sensitivityAnalysis
}

// goalResults holds what the trials gave for one goal.
type goalResults struct {
	fact *kb.Fact
	kind goalKind
	// sample holds the value of a numeric goal in each trial, or NaN.
	sample []float64
	// tallies has an element for each worker.
	tallies []*tally
}

// New prepares a simulation of the goals of sess, which it does not change. It runs the jobs that
// the goals need at the inputs' medians. Once ctx is done, the simulation is unusable.
func New(ctx context.Context, sess *session.Session, settings Settings) (*Simulation, error) {
	s := &Simulation{ctx: ctx, settings: settings, medianSession: sess.Clone(), givenSession: sess.Clone()}
	s.medianSession.DeferJobs = false
	s.medianSession.Eval.SetContext(ctx)
	var err error
	s.plan, err = answerWithMedians(ctx, s.medianSession, settings, false)
	if err != nil {
		return nil, err
	}
	if err := s.medianSession.Err(); err != nil {
		return nil, err
	}
	for range runtime.GOMAXPROCS(0) {
		w, err := newWorker(ctx, s.medianSession, s.plan)
		if err != nil {
			return nil, err
		}
		s.workers = append(s.workers, w)
	}
	s.vectorizeWorkers(s.medianSession)
	if err := s.allocateResults(sess.Goals); err != nil {
		return nil, err
	}
	s.analysis = newSensitivityAnalysis(s.plan, settings.TrialCount)
	return s, ctx.Err()
}

// AnswerWithMedians answers each unanswered input of sess with its median, so that an interview asks
// only the questions that a simulation needs.
func AnswerWithMedians(ctx context.Context, sess *session.Session, settings Settings) error {
	_, err := answerWithMedians(ctx, sess, settings, true)
	return err
}

// answerWithMedians returns the plan for sess, and sets the answers of its inputs to their medians.
// If keepsAnswers, it sets only those that are missing.
func answerWithMedians(ctx context.Context, sess *session.Session, settings Settings, keepsAnswers bool) (*plan, error) {
	p, err := newPlan(sess, settings)
	if err != nil {
		return nil, err
	}
	w, err := newWorker(ctx, sess, p)
	if err != nil {
		return nil, err
	}
	err = w.setUpTrial(trial{index: medianTrial})
	if inputErr, ok := errors.AsType[*InputError](err); ok {
		return nil, p.describeCycle(inputErr)
	}
	for _, in := range p.inputs {
		if keepsAnswers && !in.isMissing {
			w.sess.SetInput(in.index, in.answer)
		}
	}
	sess.Restore(w.sess.Answers(), sess.Overrides())
	return p, nil
}

func (s *Simulation) allocateResults(goals []*kb.Fact) error {
	sampleCount := 0
	for _, fact := range goals {
		goal := &goalResults{fact: fact, kind: getGoalKind(fact)}
		if goal.kind == numericGoal {
			sampleCount += s.settings.TrialCount
			if sampleCount > maxSampleCount {
				return catalog.NewError(catalog.RiskTooManySamples.Fill(maxSampleCount / 1_000_000))
			}
			goal.sample = make([]float64, s.settings.TrialCount)
		}
		for range s.workers {
			goal.tallies = append(goal.tallies, newTally())
		}
		s.goals = append(s.goals, goal)
	}
	return nil
}

// IsComplete reports whether all the trials and the sensitivity analysis have been run.
func (s *Simulation) IsComplete() bool {
	return s.completedTrialCount == s.settings.TrialCount && s.analysis.isComplete()
}

// Run completes the simulation.
func (s *Simulation) Run() error {
	for !s.IsComplete() {
		if err := s.Advance(math.MaxInt32); err != nil {
			return err
		}
	}
	return nil
}

// Advance runs about trialCount more trials, of the simulation or else of the sensitivity analysis.
// It returns the context's error, if any.
func (s *Simulation) Advance(trialCount int) error {
	first := s.completedTrialCount
	if first == s.settings.TrialCount {
		s.advanceAnalysis(trialCount)
		return s.ctx.Err()
	}
	const maxBlockSize, blocksPerWorker = 2048, 4
	end := min(first+trialCount, s.settings.TrialCount)
	blockSize := max(1, min(maxBlockSize, (end-first)/(blocksPerWorker*len(s.workers))))
	s.runTasks((end-first+blockSize-1)/blockSize, func(workerIndex, block int) {
		start := first + block*blockSize
		s.runTrials(workerIndex, start, min(start+blockSize, end))
	})
	s.completedTrialCount = end
	return s.ctx.Err()
}

func (s *Simulation) runTrial(workerIndex, trialIndex int) {
	w := s.workers[workerIndex]
	err := w.setUpTrial(trial{index: trialIndex})
	for _, goal := range s.goals {
		goal.storeSample(trialIndex, w.countResult(goal, goal.tallies[workerIndex], trialIndex, err))
	}
}

// storeSample records x as the value in the trial at trialIndex, if the goal is numeric.
func (goal *goalResults) storeSample(trialIndex int, x float64) {
	if goal.kind == numericGoal {
		goal.sample[trialIndex] = x
	}
}

// countResult adds to counts the value of goal in the trial at trialIndex, for which setUpTrial has
// just returned setUpErr. It returns the value of a numeric goal, and otherwise NaN.
func (w *worker) countResult(goal *goalResults, counts *tally, trialIndex int, setUpErr error) float64 {
	switch {
	case goal.kind == unsupportedGoal:
	case setUpErr != nil:
		counts.addInvalidTrial(setUpErr, trialIndex)
	default:
		return counts.addResult(w.sess.Eval, goal.kind, w.sess.EvalGoal(goal.fact), trialIndex)
	}
	return math.NaN()
}

// runTasks calls run for each task below taskCount, in parallel, until the context is done. A panic
// in run is raised in the caller, which can restore the terminal.
func (s *Simulation) runTasks(taskCount int, run func(workerIndex, task int)) {
	var group sync.WaitGroup
	var startedCount atomic.Int64
	panics := make(chan any, len(s.workers))
	for workerIndex := range s.workers {
		group.Go(func() {
			defer func() { panics <- recover() }()
			for s.ctx.Err() == nil {
				task := int(startedCount.Add(1)) - 1
				if task >= taskCount {
					return
				}
				run(workerIndex, task)
			}
		})
	}
	group.Wait()
	for range s.workers {
		if panicValue := <-panics; panicValue != nil {
			panic(panicValue)
		}
	}
}
