package infer

import (
	"context"

	"idss/kb/value"
)

// workPerPoll is the number of list items and function calls between polls of an Eval's context.
// It is a power of two.
const workPerPoll = 1024

// SetContext makes e poll ctx during lists, function calls, branch-and-prune and forward chaining.
// Once ctx is done these stop early, so every value, verdict and search result is meaningless: the
// caller must check ctx.Err before it uses one, and call Reset before it uses e again.
func (e *Eval) SetContext(ctx context.Context) { e.ctx = ctx }

// Context returns the context that e polls, which is initially context.Background().
func (e *Eval) Context() context.Context { return e.ctx }

// pollCancellation reports whether e's context is done. If so it exhausts MaxWork, and with it
// every step budget, so that all enclosing loops end.
func (e *Eval) pollCancellation() bool {
	if e.ctx.Err() == nil {
		return false
	}
	e.work = max(e.work, MaxWork+1)
	return true
}

// evalCanceled replaces the formula for the remaining items of a list once the context is done or MaxWork is exceeded.
func evalCanceled(*Record) value.Value { return value.NewError(value.StepLimitExceeded) }
