package session

import (
	"context"
	"errors"
	"sync/atomic"

	"idss/kb/infer"
)

var errStepLimit = errors.New("step limit exceeded")

// A stepLimitContext has an error once eval has taken more than maxSteps steps. Unlike a timeout, it
// behaves the same on every machine. It is only for an infer.Eval, which polls Err and ignores Done.
type stepLimitContext struct {
	context.Context
	eval     *infer.Eval
	maxSteps int
	// The flags are atomic, as a job that reads a file may poll Err in several goroutines.
	isExceeded, isLimitRemoved atomic.Bool
}

func (c *stepLimitContext) Err() error {
	if !c.isLimitRemoved.Load() && c.eval.Steps() > c.maxSteps {
		c.isExceeded.Store(true)
	}
	if c.isExceeded.Load() {
		return errStepLimit
	}
	return c.Context.Err()
}

// TryOutcome computes and caches the outcome, unless that takes more than maxSteps steps, and
// reports whether it did. DeferJobs must be set.
func (sess *Session) TryOutcome(maxSteps int) bool {
	ctx := &stepLimitContext{Context: sess.Eval.Context(), eval: sess.Eval, maxSteps: sess.Eval.Steps() + maxSteps}
	_, err := sess.ComputeOutcome(ctx)
	ctx.isLimitRemoved.Store(true) // a clone made by the evaluation retains ctx
	return err == nil
}

// AdoptOutcome makes the outcome and the evaluation of clone those of the session, which must not
// have changed since it was cloned. clone must not be used afterwards.
func (sess *Session) AdoptOutcome(clone *Session) {
	clone.Outcome().sess = sess
	*sess = *clone
}
