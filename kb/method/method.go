// Package method defines the interface of long-running computations: training, optimization and
// search.
//
// The caller drives a run by calling Step, so it controls pausing, throttling and cancellation,
// and can read the best result so far between any two steps. A run is seeded and its budget counts
// work rather than time, so a seed gives the same result on any number of cores.
//
// Methods take callbacks and numbers. They do not depend on knowledge bases and never print.
package method

import (
	"errors"
	"fmt"
	"sync"
)

// A Run is a long-running computation. It is not safe for concurrent use.
type Run interface {
	// Step performs one generation, epoch or similar unit of work, short enough to keep a UI
	// responsive. It is a no-op once Progress reports a StopReason other than Running. An error,
	// including a recovered panic in a worker, ends the run.
	Step() error
	// Progress returns the current state. It is cheap enough to call after every step.
	Progress() Progress
}

// Progress is the current state of a run.
type Progress struct {
	Steps      int   // generations or epochs completed
	Work       int64 // evaluations or samples processed
	Budget     int64 // upper limit on Work
	StopReason StopReason
	// Metrics holds the same metrics in the same order at every step. The slice is valid until the
	// next Step.
	Metrics []Metric
}

// A Metric is a named value to plot. Value is NaN until it is available.
type Metric struct {
	Name  MetricName
	Value float64
}

// A MetricName identifies a metric, and is its column name in a saved history.
type MetricName string

// Metrics that runs report.
const (
	Best        MetricName = "best"
	Bound       MetricName = "bound"
	Mean        MetricName = "mean"
	Diversity   MetricName = "diversity"
	Loss        MetricName = "loss"
	HeldOutLoss MetricName = "held_out_loss"
	Accuracy    MetricName = "accuracy"
	Energy      MetricName = "energy"
	Temperature MetricName = "temperature"
	Acceptance  MetricName = "acceptance"
	Clusters    MetricName = "clusters"
)

// FeasibleMean is the name under which a screen shows Mean for a problem that has constraints.
const FeasibleMean MetricName = "feasible_mean"

// A StopReason is the reason that a run terminated, or Running.
type StopReason uint8

// Stop reasons. Their numeric values are stored in saved cases.
const (
	Running         StopReason = iota
	BudgetExhausted            // Work reached Budget
	TargetReached              // the result met the target
	Converged                  // the result stopped improving
	Completed                  // no candidates or steps remain
	Proved                     // the result is known to be the best, or that there is none
	MemoryExhausted            // the run reached its memory limit
)

// RunParallel calls work(0) … work(workerCount-1) concurrently and waits for all of them. It
// returns a panic as an error, because an unrecovered panic in a goroutine would exit the program
// with the terminal still in raw mode.
func RunParallel(workerCount int, work func(worker int)) error {
	errs := make([]error, workerCount)
	runRecovering := func(worker int) {
		defer func() {
			if cause := recover(); cause != nil {
				errs[worker] = fmt.Errorf("a worker failed: %v", cause)
			}
		}()
		work(worker)
	}
	var wg sync.WaitGroup
	for worker := 1; worker < workerCount; worker++ {
		wg.Go(func() { runRecovering(worker) })
	}
	runRecovering(0)
	wg.Wait()
	return errors.Join(errs...)
}
