package linear

import (
	"iter"
	"math"
	"runtime"

	"idss/kb/method"
)

// maxStepWork limits the iterations and nodes of one step.
const maxStepWork = 200

// A HintSource returns another solver's answer. While it waits for one, it must call keepWaiting
// several times a second, and stop if that returns false.
type HintSource func(keepWaiting func() bool) (*Hint, error)

// A Run is a method.Run that solves a program. Its unit of work is an iteration of the simplex method,
// or a node. Its metrics are the objective of the best solution, and the bound.
type Run struct {
	*runState
	findHint HintSource
	resume   func() (struct{}, bool)
	stop     func()
}

// runState is what the coroutine of a Run uses. It does not refer to the Run, so that an abandoned Run
// is collected, which stops the coroutine.
type runState struct {
	search   *search
	progress method.Progress
	// stepEnd is the work at which the current step ends.
	stepEnd int64
	err     error
}

// ComputeDefaultBudget returns a budget of work that takes some seconds, whatever the size of program,
// but is enough for its relaxation.
func ComputeDefaultBudget(program *Program) int64 {
	size := int64(len(program.Columns) + 8*len(program.Rows) + 1)
	for _, row := range program.Rows {
		size += int64(len(row.Terms))
	}
	return max(min(5_000_000, 6e9/size), 20*int64(len(program.Rows)))
}

// NewRun returns a run that has taken no step. If findHint is not nil, the run verifies its answer
// instead of searching.
func NewRun(program *Program, budget int64, findHint HintSource) *Run {
	state := &runState{progress: method.Progress{Budget: budget}}
	state.progress.Metrics = []method.Metric{{Name: method.Best, Value: math.NaN()}, {Name: method.Bound, Value: math.NaN()}}
	state.search = newSearch(program, nil)
	return &Run{runState: state, findHint: findHint, stop: func() {}}
}

// startCoroutine is deferred to the first step, so that a run that takes none holds no goroutine.
func (r *Run) startCoroutine() {
	state, findHint := r.runState, r.findHint // the coroutine must not keep r reachable
	r.resume, r.stop = iter.Pull(func(yield func(struct{}) bool) { state.execute(findHint, yield) })
	runtime.AddCleanup(r, func(stop func()) { stop() }, r.stop)
}

// execute is the coroutine, which yields at the end of each step but the last.
func (s *runState) execute(findHint HintSource, yield func(struct{}) bool) {
	isStopped := false
	endStep := func() bool {
		isStopped = isStopped || !yield(struct{}{})
		return !isStopped
	}
	s.search.onIteration = func() bool {
		if s.progress.Work >= s.progress.Budget || isStopped || s.progress.Work >= s.stepEnd && !endStep() {
			return false
		}
		s.progress.Work++
		return true
	}
	var hint *Hint
	if findHint != nil {
		hint, s.err = findHint(endStep)
	}
	if isStopped {
		s.err = nil
	} else if s.err == nil {
		s.search.solveAndExplain(hint)
	}
}

// Step implements method.Run. The first steps are single iterations, and later ones are longer.
func (r *Run) Step() error {
	if r.progress.StopReason != method.Running {
		return nil
	}
	if r.resume == nil {
		r.startCoroutine()
	}
	r.stepEnd = r.progress.Work + min(1+r.progress.Work/20, maxStepWork)
	_, isRunning := r.resume()
	r.progress.Steps++
	solution := r.GetSolution()
	if solution.Objective != nil {
		r.progress.Metrics[0].Value = toFloat(solution.Objective)
	}
	if !math.IsInf(solution.Bound, 0) {
		r.progress.Metrics[1].Value = solution.Bound
	}
	switch {
	case isRunning:
	case solution.Status == Feasible || solution.Status == Unknown:
		r.progress.StopReason = method.BudgetExhausted
	default:
		r.progress.StopReason = method.Proved
	}
	return r.err
}

// Progress implements method.Run.
func (r *Run) Progress() method.Progress { return r.progress }

// GetSolution returns what is established so far. Its slices are never modified.
func (r *Run) GetSolution() Solution {
	solution := r.search.solution
	solution.Bound = r.search.getBound()
	return solution
}

// CountNodes returns the number of nodes that branch-and-bound has solved.
func (r *Run) CountNodes() int { return r.search.nodeCount }

// Close ends the search, and any wait for a hint. The solution so far remains.
func (r *Run) Close() { r.stop() }
